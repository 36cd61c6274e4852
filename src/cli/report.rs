//! What the user is told on standard error.

use std::{
    fmt::Display,
    io::{self, IsTerminal, Write},
};

use console::{Term, style};
use indicatif::HumanCount;

use crate::{
    job::Outcome,
    life::{Error, Hint, Pattern, Point, Strips},
    picture::terminal::{self, Room},
};

/// A message that cannot be delivered is no reason to fail, as it would be for `eprintln!`.
pub(super) fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

pub(super) fn warning(message: impl Display) {
    note(format_args!("{} {message}", style("warning:").for_stderr().yellow().bold()));
}

pub(super) fn error(error: &Error) {
    let advice = error.flag_advice().map_or_else(String::new, |advice| format!("; {advice}"));
    note(format_args!("{} {error}{advice}", style("error:").for_stderr().red().bold()));
}

/// The room for a picture, if standard error is a terminal.
pub(super) fn room() -> Option<Room> {
    let (rows, columns) = io::stderr().is_terminal().then(|| Term::stderr().size())?;
    Some(Room { columns: u64::from(columns).clamp(2, 160), rows: u64::from(rows).saturating_sub(6).clamp(4, 32) })
}

pub(super) fn preview(pattern: &Pattern) {
    // A pattern that is too large to draw has been written all the same.
    if let Some(Ok(picture)) = room().map(|room| terminal::preview(pattern, room)) {
        let _ = write!(io::stderr(), "{picture}");
    }
}

/// On a terminal, draws a pattern with crosses on some cells, and with hints.
pub(super) fn diagnosis(pattern: &Pattern, crosses: &Strips, hints: &[Hint]) {
    if let Some(Ok(picture)) = room().map(|room| terminal::diagnosis(pattern, crosses, hints, room)) {
        note(picture.trim_end_matches('\n'));
    }
}

/// "1 cell", "1,024 cells".
pub(super) fn count(number: impl Into<u128>, noun: &str) -> String {
    match number.into() {
        1 => format!("1 {noun}"),
        number => {
            u64::try_from(number).map_or_else(|_| format!("{number} {noun}s"), |n| format!("{} {noun}s", HumanCount(n)))
        }
    }
}

/// The first few of `count` cells.
pub(super) fn list(cells: impl Iterator<Item = Point>, count: u64) -> String {
    const SHOWN: usize = 8;
    let shown: Vec<String> = cells.take(SHOWN).map(|cell| cell.to_string()).collect();
    match count - shown.len() as u64 {
        0 => shown.join(" "),
        more => format!("{} and {} more", shown.join(" "), HumanCount(more)),
    }
}

/// A search's result in one line.
pub(super) fn summary(outcome: &Outcome, seed: Option<u64>) -> String {
    let mut parts = Vec::from_iter(outcome.board.as_ref().map(|board| {
        let (population, rect) = (board.population(), board.rect());
        let (cells, density) = (count(population, "cell"), population as f64 / rect.area() as f64);
        format!(
            "{cells} on {}x{} (density {density:.3}), {} changed",
            rect.width,
            rect.height,
            HumanCount(outcome.changed)
        )
    }));
    parts.extend(outcome.tone_error.map(|error| format!("tone error {error:.4}")));
    parts.extend(outcome.explanation.clone());
    if outcome.conflict.is_empty() {
        parts.extend(seed.map(|seed| format!("seed {seed}")));
    } else {
        parts.push(format!("at fault: {}", list(outcome.conflict.iter().copied(), outcome.conflict.len() as u64)));
    }
    format!("{}: {}", outcome.status, parts.join("; "))
}
