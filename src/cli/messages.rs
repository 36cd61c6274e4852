//! What the user is told on standard error.

use std::{
    fmt::Display,
    io::{self, IsTerminal, Write},
};

use console::{Term, style};

use super::map_text;
use crate::{
    life::{Error, Pattern},
    picture::terminal::{self, Room},
    request::{Diagnosis, TerminalPicture},
};

/// A message that cannot be delivered is no reason to fail, as it would be for `eprintln!`.
pub(super) fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

pub(super) fn warning(message: impl Display) {
    note(format_args!("{} {message}", style("warning:").for_stderr().yellow().bold()));
}

pub(super) fn error(error: &Error) {
    note(format_args!("{} {error:#}", style("error:").for_stderr().red().bold()));
}

/// The room for a picture, if standard error is a terminal.
fn room() -> Option<Room> {
    let (rows, columns) = io::stderr().is_terminal().then(|| Term::stderr().size())?;
    Some(Room { columns: u64::from(columns).clamp(2, 160), rows: u64::from(rows).saturating_sub(6).clamp(4, 32) })
}

pub(super) fn preview(pattern: &Pattern) {
    // A pattern that is too large to draw has been written all the same.
    if let Some(Ok(picture)) = room().map(|room| terminal::preview(pattern, room)) {
        let _ = write!(io::stderr(), "{picture}");
    }
}

pub(super) fn sketch(sketch: &TerminalPicture) {
    match sketch {
        TerminalPicture::Map(grids) => note(map_text::of(grids, room().map_or(0, |room| room.columns as usize))),
        TerminalPicture::Diagnosis(diagnosis) => {
            let Diagnosis { pattern, crosses, hints } = &**diagnosis;
            let hints = hints.as_deref().unwrap_or_default();
            if let Some(Ok(picture)) = room().map(|room| terminal::diagnosis(pattern, crosses, hints, room)) {
                note(picture.trim_end_matches('\n'));
            }
        }
    }
}
