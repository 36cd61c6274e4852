//! Stephen Silver's Life Lexicon, as Golly installs it.

use std::{
    collections::{HashMap, HashSet},
    env, fs,
    path::PathBuf,
};

/// An entry that has a diagram.
pub struct Entry {
    pub name: String,
    /// If it is labelled just "(pN)".
    pub period: Option<u64>,
    /// Those of its first diagram.
    rows: Vec<String>,
}

pub fn entries() -> Vec<Entry> {
    let folder = PathBuf::from(env::var_os("GOLLY_DIR").unwrap_or("/usr/share/golly".into())).join("Help/Lexicon");
    let read = |page| fs::read(folder.join(format!("lex_{page}.htm"))).expect("install Debian's golly package");
    let text =
        String::from_utf8_lossy(&Vec::from_iter("1abcdefghijklmnopqrstuvwxyz".chars().flat_map(read))).into_owned();
    text.split(":</a><b>").skip(1).filter_map(Entry::parse).collect()
}

/// The oscillators of a period up to 60 that have 20 or more live stator cells.
pub fn oscillators() -> Vec<Entry> {
    entries().into_iter().filter(|entry| entry.stator().is_some_and(|stator| stator >= 20)).collect()
}

impl Entry {
    fn parse(html: &str) -> Option<Self> {
        let (name, rest) = html.split_once("</b>")?;
        let period = rest.strip_prefix(" (p").and_then(|label| label.split_once(')')?.0.parse().ok());
        let diagram = rest.split_once("\"lexpatt:\">")?.1.split_once('<')?.0;
        Some(Self { name: name.into(), period, rows: diagram.split_whitespace().map(String::from).collect() })
    }

    pub fn rle(&self) -> String {
        let body = self.rows.join("$\n").replace('.', "b").replace('O', "o");
        format!("x = {}, y = {}\n{body}!", self.rows[0].len(), self.rows.len())
    }

    pub fn cells(&self) -> HashSet<(i32, i32)> {
        let live_in = |(y, row): (i32, &String)| Vec::from_iter(row.match_indices('O').map(|(x, _)| (x as i32, y)));
        (0..).zip(&self.rows).flat_map(live_in).collect()
    }

    /// The number of cells that are always alive, if the diagram oscillates as labelled.
    pub fn stator(&self) -> Option<usize> {
        let period = self.period.filter(|period| (2..=60).contains(period))?;
        let (mut cells, mut stator) = (self.cells(), self.cells());
        for _ in 0..period {
            cells = step(&cells);
            stator.retain(|cell| cells.contains(cell));
        }
        (cells == self.cells()).then_some(stator.len())
    }
}

fn step(cells: &HashSet<(i32, i32)>) -> HashSet<(i32, i32)> {
    let mut in_block = HashMap::new();
    for (x, y) in cells {
        (0..9).for_each(|i| *in_block.entry((x + i % 3 - 1, y + i / 3 - 1)).or_insert(0) += 1);
    }
    in_block.into_iter().filter(|(cell, n)| *n == 3 || *n == 4 && cells.contains(cell)).map(|(cell, _)| cell).collect()
}
