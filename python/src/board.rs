//! From a pattern and its keyword arguments to a board, as the command goes from a file and its flags.

use pyo3::prelude::*;
use still_life::{Board, Layer, Margin, Rect, Topology};

use crate::{
    failure::{Failure, Result},
    handle::Handle,
    job::SetupNotes,
    record::{RectTuple, rect},
};

/// Left, top, right and bottom.
pub type Sides = [u32; 4];

pub fn margin([left, top, right, bottom]: Sides) -> Margin {
    Margin { left, top, right, bottom }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct BoardSpec {
    pattern: Handle,
    margin: Sides,
    wrap: bool,
    regions: Vec<RectTuple>,
    only_unknown: bool,
}

impl BoardSpec {
    pub fn board(self, notes: &mut SetupNotes) -> Result<Board> {
        let (mut pattern, margin) = (self.pattern.copy(), margin(self.margin));
        if pattern.frame().width.min(pattern.frame().height) == 0 && margin == Margin::default() {
            pattern.set_frame(Rect { width: 1, height: 1, ..pattern.frame() })?;
        }
        if self.wrap {
            pattern.set_frame(pattern.frame())?;
            pattern.set_topology(Topology::PLANE)?;
        }
        let mut board = Board::from_pattern(&pattern, margin)?;
        if self.only_unknown {
            let unknown = pattern.mask(Layer::Unknown, board.rect())?;
            if unknown.points().next().is_none() {
                notes.warnings.push("the pattern has no unknown cells (state 2), so nothing may change".into());
            }
            board.confine_to_mask(&unknown);
        }
        if self.wrap {
            board.wrap();
        }
        let (regions, whole) = (Vec::from_iter(self.regions.into_iter().map(rect)), board.rect());
        if let Some(stray) = regions.iter().find(|&&region| !overlap(region, whole)) {
            return Err(Failure::invalid(format!("the region {stray} lies outside the board, {whole}")));
        }
        if !regions.is_empty() {
            board.confine(&regions);
        }
        notes.rule = format!("{}{}", board.rule(), board.topology());
        Ok(board)
    }
}

fn overlap(a: Rect, b: Rect) -> bool {
    let ends_after = |start: i64, length: u64, other: i64| start.saturating_add_unsigned(length) > other;
    [(a, b), (b, a)].iter().all(|(a, b)| ends_after(a.x, a.width, b.x) && ends_after(a.y, a.height, b.y))
}
