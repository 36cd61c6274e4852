//! Writing macrocell: two-state, or in the History form of the rule when there are marks to keep.

use std::io::Write;

use rustc_hash::FxHashMap;

use super::{DRAWN_LEVEL, Layers, only_alive};
use crate::{
    format::notes::push_note,
    life::{
        Pattern, Result,
        tree::{LEAF_LEVEL, Nodes, Store},
    },
};

pub(in crate::format) fn write(pattern: &Pattern, out: &mut dyn Write) -> Result<Vec<String>> {
    let is_marked = pattern.has_marks();
    let rule = pattern.rule_for_marks();
    let mut header = format!("[M2] (still-life {})\n#R {rule}\n", env!("CARGO_PKG_VERSION"));
    if pattern.generation.bits() > 0 {
        header += &format!("#G {}\n", pattern.generation);
    }
    pattern.name.iter().for_each(|name| push_note(&mut header, "#N ", name));
    pattern.comments.iter().for_each(|comment| push_note(&mut header, "#C ", comment));
    out.write_all(header.as_bytes())?;

    let mut store;
    let (nodes, layers, level) = match &pattern.tree {
        Some(tree) if !is_marked => (tree.nodes(), only_alive(tree.root().id), tree.root().level),
        tree => {
            store = tree.as_deref().map_or_else(Store::default, Store::from_tree);
            let alive = tree.as_ref().map_or_else(|| store.plant(pattern.cells.words()), |tree| tree.root());
            let marks = [&pattern.fixed, &pattern.history, &pattern.steady, &pattern.wanted];
            let [fixed, history, steady, wanted] = marks.map(|marks| store.plant(marks.words()));
            let roots = [alive, fixed, history, steady, wanted];
            let level = roots.iter().fold(0, |level, root| root.level.max(level));
            let layers = roots.map(|root| store.raised(root, level).id);
            (&*store, layers, level)
        }
    };
    let unknown_state = if pattern.needs_bellman_form() { 5 } else { 2 };
    let mut writer = Writer {
        nodes,
        out,
        is_marked,
        unknown_state,
        written: FxHashMap::default(),
        lines: FxHashMap::default(),
        text: Vec::new(),
    };
    writer.node(layers, level)?;
    Ok(Vec::new())
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Line {
    Drawn([u8; 8]),
    Numbered(u32, [u32; 4]),
}

/// Each method writes a square unless it has been written, and returns its number.
struct Writer<'a> {
    nodes: &'a Nodes,
    out: &'a mut dyn Write,
    is_marked: bool,
    /// The number that stands for History's state 2.
    unknown_state: u32,
    written: FxHashMap<Layers, u32>,
    /// The squares within leaves, which have no ids to tell them apart.
    lines: FxHashMap<Line, u32>,
    text: Vec<u8>,
}

impl Writer<'_> {
    fn node(&mut self, layers: Layers, level: u32) -> Result<u32> {
        if layers == Layers::default() {
            return Ok(0);
        }
        if let Some(&number) = self.written.get(&layers) {
            return Ok(number);
        }
        let mut children = [0; 4];
        for (index, child) in children.iter_mut().enumerate() {
            *child = if level == LEAF_LEVEL {
                self.quarter(layers, level, (0, 0), index)?
            } else {
                self.node(layers.map(|id| self.nodes.children(id)[index]), level - 1)?
            };
        }
        let number = self.print(Line::Numbered(level, children))?;
        self.written.insert(layers, number);
        Ok(number)
    }

    /// One quarter of the square of this level that starts at `x`, `y` in some leaves. A single cell gives its state.
    fn quarter(&mut self, leaves: Layers, level: u32, (x, y): (usize, usize), index: usize) -> Result<u32> {
        let level = level - 1;
        let (x, y) = (x + ((index % 2) << level), y + ((index / 2) << level));
        let line = if level == 0 {
            return Ok(match leaves.map(|id| self.nodes.leaf(id).row(y) >> x & 1 == 1) {
                [true, true, _, true, _] => 5,
                [true, true, ..] => 3,
                [true, false, ..] => 1,
                [false, true, .., true] => 6,
                [false, true, ..] => 4,
                [false, false, true, ..] => self.unknown_state,
                [false, false, false, ..] => 0,
            });
        } else if level == DRAWN_LEVEL && !self.is_marked {
            Line::Drawn(std::array::from_fn(|dy| (self.nodes.leaf(leaves[0]).row(y + dy) >> x) as u8))
        } else {
            let mut children = [0; 4];
            for (index, child) in children.iter_mut().enumerate() {
                *child = self.quarter(leaves, level, (x, y), index)?;
            }
            Line::Numbered(level, children)
        };
        if matches!(line, Line::Drawn([0, 0, 0, 0, 0, 0, 0, 0]) | Line::Numbered(_, [0, 0, 0, 0])) {
            return Ok(0);
        }
        if let Some(&number) = self.lines.get(&line) {
            return Ok(number);
        }
        let number = self.print(line)?;
        self.lines.insert(line, number);
        Ok(number)
    }

    /// The caller enters the new number in one of the two maps.
    fn print(&mut self, line: Line) -> Result<u32> {
        self.text.clear();
        match line {
            Line::Numbered(level, [nw, ne, sw, se]) => write!(self.text, "{level} {nw} {ne} {sw} {se}")?,
            Line::Drawn(rows) => {
                for row in &rows[..rows.iter().rposition(|&row| row != 0).map_or(0, |last| last + 1)] {
                    self.text.extend((0..8 - row.leading_zeros()).map(|x| b".*"[usize::from(row >> x & 1)]));
                    self.text.push(b'$');
                }
            }
        }
        self.text.push(b'\n');
        self.out.write_all(&self.text)?;
        Ok((self.written.len() + self.lines.len()) as u32 + 1)
    }
}
