//! What a PATTERN on the command line may be: a file, an apgcode, or the name of an example, a signal or an object.

use std::{
    fs::File,
    io::{self, BufRead, BufReader},
    path::Path,
};

use super::{EXAMPLES, Example, Loaded, ReadOptions, apgcode, signal_named};
use crate::life::{Error, Pattern, Result};

impl Pattern {
    /// Reads the file with this name or, if there is none, the built-in example, signal, object or apgcode.
    pub fn open(name: impl AsRef<Path>, options: &ReadOptions) -> Result<Loaded> {
        Self::read(open_named(name.as_ref())?, options)
    }

    /// The names of the built-in examples.
    pub fn example_names() -> impl Iterator<Item = &'static str> {
        EXAMPLES.iter().map(|example| example.name)
    }
}

/// The text of a file for a name. An example comes first, so `eater-1` has its glider and `eater 1` does not.
pub(crate) fn built_in(name: &str) -> Option<String> {
    let signal = || signal_named(name).map(|(name, forms)| format!("#N {name}\n{}\n", forms[0]));
    let code = || apgcode::code_named(name).or(apgcode::is_code(name.as_bytes()).then_some(name)).map(String::from);
    Example::named(name).map(Example::rle).or_else(signal).or_else(code)
}

pub(crate) fn open_named(name: &Path) -> Result<Box<dyn BufRead>> {
    match (File::open(name), name.to_str().and_then(built_in)) {
        (Ok(file), _) if !name.is_dir() => Ok(Box::new(BufReader::new(file))),
        (_, Some(text)) if !name.is_file() => Ok(Box::new(io::Cursor::new(text))),
        (Ok(_), _) => Err(Error::invalid("this is a folder, not a pattern file")),
        (Err(error), _) if error.kind() == io::ErrorKind::NotFound => {
            Err(Error::invalid("no such file, apgcode or built-in example")
                .advising("still-life --help lists the examples"))
        }
        (Err(error), _) => Err(error.into()),
    }
}
