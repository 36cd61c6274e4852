//! What Shrink has to show beside its answer: the cells whose history it keeps, and what has become of the box.

use serde_json::{Value, json};

use crate::{
    job::{Shrink, Shrunk},
    life::{BitGrid, Point, Rect},
    workbench::status::area,
};

pub(in crate::workbench) struct StatorFindings {
    /// Without the lanes.
    pub rotor: BitGrid,
    pub lanes: BitGrid,
    first_box: Option<Rect>,
    last_box: Option<Rect>,
    differs_at: Option<u64>,
}

impl StatorFindings {
    /// `None` until the pattern has been run.
    pub(super) fn of(shrink: &Shrink, board: Rect) -> Option<Self> {
        let grid = |cells: Vec<Point>| {
            let mut grid = BitGrid::new(board);
            cells.into_iter().for_each(|cell| grid.set(cell, true));
            grid
        };
        let (rotor, lanes) = shrink.rotor_and_lanes()?;
        let first_box = shrink.input_box();
        Some(Self { rotor: grid(rotor), lanes: grid(lanes), first_box, last_box: None, differs_at: None })
    }

    pub(super) fn conclude(&mut self, shrunk: &Shrunk) {
        (self.last_box, self.differs_at) = (shrunk.bounding_box, shrunk.differs_at);
    }

    pub fn to_json(&self) -> Value {
        json!({
            "hasLanes": !self.lanes.is_empty(),
            "firstBox": self.first_box.map(area),
            "lastBox": self.last_box.map(area),
            "differsAt": self.differs_at,
        })
    }
}
