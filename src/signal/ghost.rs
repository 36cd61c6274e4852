//! Ghost Herschels, with which diagrams mark where a Herschel comes or goes.

use super::{backdrop::Backdrop, named::turned};
use crate::life::{CellSet, Point, Turn};

/// A Herschel without one cell, in reading order.
const GHOST: [Point; 6] =
    [Point::new(0, 0), Point::new(0, 1), Point::new(0, 2), Point::new(1, 2), Point::new(2, 2), Point::new(2, 3)];
/// The generations within which one must be gone.
const FADING: u32 = 16;

impl Backdrop {
    /// The ghosts among some active cells. Each is gone without a trace, and so is no part of the input.
    pub fn ghosts(&self, active: &CellSet) -> CellSet {
        let has_shape = |island: &Vec<Point>| {
            island.len() == GHOST.len() && Turn::ALL.into_iter().any(|turn| turned(island, turn) == GHOST)
        };
        let fades = |ghost: &CellSet| {
            let mut both = [active, &active.without(ghost)].map(|cells| self.universe(self.toggled(cells)));
            (0..FADING).any(|_| {
                both.iter_mut().for_each(|universe| _ = universe.step());
                both[0].cells() == both[1].cells()
            })
        };
        let mut ghosts = CellSet::default();
        let islands = active.islands().into_iter().filter(has_shape).map(CellSet::from_iter);
        islands.filter(fades).for_each(|ghost| ghosts.add_all(&ghost));
        if ghosts == *active { CellSet::default() } else { ghosts }
    }
}
