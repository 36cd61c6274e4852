//! Writing to standard output, or to a file whole or not at all.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use super::interrupt;
use crate::{
    format::gzipped,
    life::{Error, Result},
};

pub(super) fn to_stdout<T>(write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let _deferral = interrupt::defer_for_json();
    buffered(io::stdout().lock(), write).map_err(|error| error.about("standard output"))
}

pub(super) fn is_gzip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

/// As `to_file`, compressed if the name says so.
pub(super) fn to_named_file<T>(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    to_file(path, |out| if is_gzip(path) { gzipped(out, write) } else { write(out) })
}

fn buffered<T>(sink: impl Write, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let mut out = BufWriter::new(sink);
    let value = write(&mut out)?;
    out.flush()?;
    Ok(value)
}

/// A new file beside `path`, to be renamed over it.
fn draft_beside(path: &Path) -> Result<tempfile::NamedTempFile> {
    let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    // Made as any new file is, and not with the private permissions of a temporary one.
    let make = || tempfile::Builder::new().prefix(".still-life").make_in(folder, |draft| File::create_new(draft));
    Ok(interrupt::make_draft(make)?)
}

/// The number of the open file that a path such as `/dev/stdout` or `/dev/fd/3` stands for. It may lead on to an
/// ordinary file, such as a log, which is not ours to replace.
fn descriptor(path: &Path) -> Option<u32> {
    const MOST_LINKS: usize = 40;
    let descriptors = fs::canonicalize("/dev/fd").ok()?;
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(std::path::absolute(path).ok(), follow).take(MOST_LINKS).find_map(|step| {
        let number = step.file_name()?.to_str()?.parse().ok()?;
        (fs::canonicalize(step.parent()?).ok()? == descriptors).then_some(number)
    })
}

/// Whether it is, or would be, a file of its own, and no device, pipe or descriptor.
pub(super) fn is_ordinary(path: &Path) -> bool {
    descriptor(path).is_none() && (path.is_file() || !path.exists())
}

/// Replaces the file only once all of it is written.
pub(super) fn to_file<T>(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let attempt = || {
        match descriptor(path) {
            Some(1) => return to_stdout(write),
            Some(2) => return buffered(io::stderr().lock(), write),
            Some(_) => return buffered(File::options().append(true).open(path)?, write),
            None => {}
        }
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            // A device or a pipe must be written to, and not replaced.
            return buffered(File::create(path)?, write);
        }
        let target = if existing.is_some() { fs::canonicalize(path)? } else { path.into() };
        let draft = draft_beside(&target)?;
        let value = buffered(draft.as_file(), write)?;
        if let Some(existing) = existing {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        draft.persist(target).map_err(io::Error::from)?;
        Ok(value)
    };
    attempt().map_err(|error: Error| cannot_write(path, error))
}

/// Finds out before a long job whether its result could be written.
pub(super) fn check_writable(path: &Path) -> Result<()> {
    let verdict = match fs::metadata(path) {
        Ok(existing) if existing.is_dir() => Err(Error::invalid("it is a folder")),
        Ok(existing) if existing.permissions().readonly() => Err(Error::invalid("it is read-only")),
        Ok(existing) if !existing.is_file() || descriptor(path).is_some() => Ok(()),
        _ => draft_beside(path).map(drop),
    };
    verdict.map_err(|error| cannot_write(path, error))
}

fn cannot_write(path: &Path, error: Error) -> Error {
    error.about(format_args!("cannot write {}", path.display()))
}
