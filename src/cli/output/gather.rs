//! Many results in one output.

use std::io::{self, Seek, Write};

use tempfile::SpooledTempFile;

use super::{FileKind, Output, file::to_named_file};
use crate::{
    cli::interrupt,
    format::Format,
    life::{Error, Result},
};

/// Results beyond this wait on disk.
const MOST_IN_MEMORY: usize = 64 << 20;

/// The results that wait for their file, which is written whole or not at all.
pub(super) struct Gathered {
    text: SpooledTempFile,
    last_warning: String,
}

impl Gathered {
    /// A result that cannot be written leaves nothing of itself.
    pub fn add<T>(&mut self, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
        let mut bytes = Vec::new();
        let value = write(&mut bytes)?;
        self.text.write_all(&bytes)?;
        Ok(value)
    }

    /// The same warning is not given for one result after another.
    pub fn is_news(&mut self, warning: &str) -> bool {
        std::mem::replace(&mut self.last_warning, warning.into()) != warning
    }
}

impl Output {
    /// Lets `work` write any number of patterns, one after another. A signal only asks it to stop.
    pub fn gather<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        if !matches!(self.kind, FileKind::Pattern(Format::Rle | Format::Apgcode)) {
            return Err(Error::invalid("many patterns can be written only as RLE (.rle) or as apgcodes (.apg)"));
        }
        if self.gathered.borrow().is_some() {
            return work();
        }
        let _deferral = interrupt::defer();
        self.gathered
            .replace(Some(Gathered { text: SpooledTempFile::new(MOST_IN_MEMORY), last_warning: String::new() }));
        let (value, gathered) = (work(), self.gathered.take());
        if let (Ok(_), Some(path), Some(Gathered { mut text, .. })) = (&value, &self.file, gathered)
            && text.stream_position()? > 0
        {
            text.rewind()?;
            to_named_file(path, |out| Ok(io::copy(&mut text, out)?))?;
        }
        value
    }
}
