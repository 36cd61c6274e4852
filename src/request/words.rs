//! Numbers, cells and defaults in words.

use std::fmt::Display;

use crate::life::Point;

/// "1,024".
pub(crate) fn grouped(number: impl Into<u128>) -> String {
    let digits = number.into().to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    Vec::from_iter(groups).join(",")
}

/// "1 cell", "1,024 cells".
pub(crate) fn counted(number: impl Into<u128>, noun: &str) -> String {
    match number.into() {
        1 => format!("1 {noun}"),
        number => format!("{} {noun}s", grouped(number)),
    }
}

/// The first few of `count` cells.
pub(crate) fn listed(cells: impl Iterator<Item = Point>, count: u64) -> String {
    const SHOWN: usize = 8;
    let shown: Vec<String> = cells.take(SHOWN).map(|cell| cell.to_string()).collect();
    match count - shown.len() as u64 {
        0 => shown.join(" "),
        more => format!("{} and {} more", shown.join(" "), grouped(more)),
    }
}

/// A flag's help with its default, which is written where the job takes it from and not here again.
pub(crate) fn with_default(help: &str, default: impl Display) -> String {
    format!("{help} [default: {default}]")
}
