//! Hints for what a click really does: under a symmetry, it paints a cell's images too.

use crate::life::{Board, Hint, HintTable, Point, Rect, Symmetry, World};

/// Toggles at least this far apart have no neighbour in common, so their effects add up.
const APART: u64 = 3;

pub(super) fn hints(board: &Board, area: Rect, symmetry: Symmetry) -> Vec<Hint> {
    let mut hints = board.hints(area);
    if symmetry == Symmetry::C1 {
        return hints;
    }
    let table = HintTable::new(&board.rule());
    let rect = board.rect();
    let away_from_edges = board.topology().grid().map(|grid| grid.grown(-1));
    let alone = |cell: &Point| {
        let mut rows = [0; 5];
        for (dy, row) in (-2..).zip(&mut rows) {
            board.read_joined_row(cell.offset(-2, dy), std::slice::from_mut(row));
        }
        i32::from(table.effects::<1>(&rows)[0][0].delta)
    };
    let mut toggled = Vec::new();
    for hint in &mut hints {
        toggled.clear();
        toggled.extend(symmetry.orbit(hint.cell, rect).filter(|&image| board.get(image) == board.get(hint.cell)));
        let is_apart = |a: &Point, b: &Point| a == b || a.x.abs_diff(b.x).max(a.y.abs_diff(b.y)) >= APART;
        let is_plain = |cell: &Point| {
            away_from_edges.is_none_or(|inner| inner.contains(*cell)) && toggled.iter().all(|to| is_apart(cell, to))
        };
        hint.delta = if toggled.iter().all(is_plain) {
            toggled.iter().map(alone).sum()
        } else {
            let (before, after) = board.recount(&toggled);
            after - before
        };
    }
    hints
}
