//! When an output may take the place of a file that is there: never so that work or an input is lost.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader, Read},
    path::{Path, PathBuf},
};

use flate2::read::MultiGzDecoder;
use same_file::Handle;
use serde::Deserialize;

use super::{file::is_gzip, messages};
use crate::{
    life::{Error, Result},
    request::{Form, Product, Request, Source},
};

const HOLDS_MORE: &str = "it holds more than this run had found";

/// How much a list has of what was asked for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Completeness {
    Whole,
    /// Some patterns of the input were bad, or had no answer.
    Gaps,
    CutShort,
    /// The job has seen that the file holds more.
    Less,
}

/// The files that a request reads.
pub(super) struct Inputs {
    read: Vec<PathBuf>,
    merged: Vec<PathBuf>,
}

impl Inputs {
    pub fn new(subjects: &[Source], request: &dyn Request) -> Self {
        let name = |source: &Source| source.name().map(PathBuf::from);
        Self {
            read: subjects.iter().chain(request.other_sources()).filter_map(name).collect(),
            merged: request.merged_sources().iter().filter_map(name).collect(),
        }
    }

    pub fn include(&self, file: &Path) -> bool {
        is_among(file, &self.read) || is_among(file, &self.merged)
    }

    /// An input may be replaced by what has become of it, and a shard by the sum that holds it, but by nothing else.
    pub fn check_replaceable(&self, file: &Path, product: Product, form: Form) -> Result<()> {
        let would_lose_input = match (product, form) {
            (Product::Pattern | Product::Patterns, Form::Pattern(_) | Form::Json) => false,
            (Product::Overview(_), Form::Json | Form::Text) => is_among(file, &self.read),
            _ => self.include(file),
        };
        if would_lose_input {
            return Err(Error::invalid(format!(
                "{} is an input, which -o would erase; name another file",
                file.display()
            )));
        }
        Ok(())
    }

    /// Where a list of `length` bytes goes. One that is not whole goes beside a file that holds more, or nowhere if it
    /// has no results.
    pub fn place_for_list(
        &self,
        file: &Path,
        completeness: Completeness,
        length: u64,
        results: u64,
    ) -> Option<PathBuf> {
        let cause = match completeness {
            Completeness::Whole => None,
            Completeness::Less => Some(HOLDS_MORE),
            _ if self.include(file) => Some("it is the input, and not all of it has a result"),
            Completeness::CutShort if holds_more(file, length) => Some(HOLDS_MORE),
            _ => None,
        };
        let Some(cause) = cause else { return Some(file.into()) };
        let beside = (results > 0).then(|| unused_name_beside(file, "partial"));
        let place = beside.as_ref().map(|beside| format!("; the results are in {}", beside.display()));
        messages::warning(format_args!(
            "{} is left as it was, since {cause}{}",
            file.display(),
            place.unwrap_or_default()
        ));
        beside
    }
}

/// By any name, link or redirection of standard input.
fn is_among(file: &Path, inputs: &[PathBuf]) -> bool {
    // Opening a pipe would wait for its other end.
    let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let Some(file) = handle(file) else { return false };
    inputs
        .iter()
        .filter_map(|input| if input == "-" { Handle::stdin().ok() } else { handle(input) })
        .any(|input| input == file)
}

/// Whether a file is longer, or is a list whose last object says that it is all there is.
fn holds_more(file: &Path, length: u64) -> bool {
    #[derive(Deserialize)]
    struct LastObject {
        exhaustive: bool,
    }

    let Some(opened) = fs::metadata(file).is_ok_and(|file| file.is_file()).then(|| File::open(file).ok()).flatten()
    else {
        return false;
    };
    let content: Box<dyn Read> = if is_gzip(file) { Box::new(MultiGzDecoder::new(opened)) } else { Box::new(opened) };
    let mut content = BufReader::new(content.take(length + 1));
    let last_line = content.by_ref().split(b'\n').map_while(Result::ok).last().unwrap_or_default();
    content.get_ref().limit() == 0 || serde_json::from_slice(&last_line).is_ok_and(|last: LastObject| last.exhaustive)
}

/// Such as `found.partial.json` for `found.json`.
pub(super) fn unused_name_beside(file: &Path, word: &str) -> PathBuf {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let unpacked = if is_gzip(file) { &name[..name.len() - ".gz".len()] } else { &name };
    let (stem, extensions) = name.split_at(unpacked.rfind('.').unwrap_or(unpacked.len()));
    let numbers = std::iter::once(String::new()).chain((2u64..).map(|number| format!("-{number}")));
    let mut names = numbers.map(|number| file.with_file_name(format!("{stem}.{word}{number}{extensions}")));
    names.find(|name| !name.exists()).expect("the numbers have no end")
}
