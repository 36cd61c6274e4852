//! Reading patterns, and the names of formats.

use std::{
    fs::File,
    io::BufReader,
    path::PathBuf,
    sync::mpsc::{self, Receiver},
    thread,
};

use pyo3::prelude::*;
use still_life::{Loaded, Pattern, ReadOptions, request::Form};

use crate::{
    failure::{Failure, Result, guarded},
    handle::Handle,
    workers::{delegate_unless, receive},
};

const QUICK_BYTES: usize = 1 << 16;
/// The patterns that are read ahead of the caller.
const READ_AHEAD: usize = 16;

/// The name of the format, of a pattern or a picture, that a file's name asks for.
#[pyfunction]
pub fn format_for(path: PathBuf) -> Result<&'static str> {
    Ok(Form::of_pattern_file(&path)?.name())
}

fn read_options(rule: Option<&str>) -> Result<ReadOptions> {
    let mut options = ReadOptions::default();
    options.rule = rule.map(str::parse).transpose()?;
    Ok(options)
}

/// A pattern with the warnings about its file.
type Opened = (Handle, Vec<String>);

fn opened(loaded: Loaded) -> Opened {
    (loaded.pattern.into(), loaded.warnings)
}

#[pyfunction]
pub fn open(py: Python, name: PathBuf, rule: Option<&str>) -> Result<Opened> {
    let options = read_options(rule)?;
    // An example or an apgcode has no file.
    let is_quick = name.metadata().map_or(true, |file| file.is_file() && file.len() <= QUICK_BYTES as u64);
    delegate_unless(py, is_quick, move || {
        Pattern::open(&name, &options).map(opened).map_err(Failure::about(name.display()))
    })
}

#[pyfunction]
pub fn parse(py: Python, file: &[u8], rule: Option<&str>) -> Result<Opened> {
    let file = file.to_vec();
    let options = read_options(rule)?;
    delegate_unless(py, file.len() <= QUICK_BYTES, move || Ok(opened(Pattern::read(&file[..], &options)?)))
}

#[pyfunction]
pub fn example(name: &str) -> Option<Handle> {
    Pattern::example(name).map(Handle::from)
}

#[pyfunction]
pub fn example_names() -> Vec<&'static str> {
    Pattern::example_names().collect()
}

/// Every pattern of a file. The library's reader cannot move between threads, so it has one to itself.
#[pyclass(frozen, module = "still_life._native")]
pub struct Reader(std::sync::Mutex<Receiver<Result<Opened>>>);

#[pymethods]
impl Reader {
    #[new]
    fn new(path: PathBuf, rule: Option<&str>) -> Result<Self> {
        let options = read_options(rule)?;
        let (sender, receiver) = mpsc::sync_channel(READ_AHEAD);
        let read = move || {
            let about = Failure::about(path.display());
            let ending = guarded(|| {
                let file = BufReader::new(File::open(&path).map_err(|error| about(error.into()))?);
                // Sending fails once the caller has lost interest.
                let _ = Pattern::read_each(file, &options)
                    .try_for_each(|read| sender.send(read.map(opened).map_err(&about)).map_err(drop));
                Ok(())
            });
            let _ = ending.map_err(|failure| sender.send(Err(failure)));
        };
        thread::Builder::new().spawn(read).map_err(PyErr::from)?;
        Ok(Self(receiver.into()))
    }

    /// `None` at the end. After a bad pattern's exception, the rest follow.
    fn read(&self, py: Python) -> Result<Option<Opened>> {
        let mut receiver = self.0.try_lock().map_err(|_| Failure::invalid("another thread is reading this file"))?;
        receive(py, &mut receiver)?.transpose()
    }
}
