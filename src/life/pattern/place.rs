//! Moving and turning a pattern, and putting it on a grid.

use super::{Pattern, listed};
use crate::life::{Error, Rect, Result, Strips, Surface, Topology, Turn};

impl Pattern {
    /// Puts the cells on another grid, which they must fit. They stay where they are, unless they never had a
    /// position: then they are centred, as in Golly.
    pub fn set_topology(&mut self, topology: Topology) -> Result<()> {
        if self.placed || topology.grid().is_none() { self.move_onto(topology, 0, 0) } else { self.centre_on(topology) }
    }

    /// Moves the pattern's board to the middle of a grid, which its cells must fit.
    pub fn centre_on(&mut self, topology: Topology) -> Result<()> {
        let board = self.stated.union(self.occupied());
        // A board that is larger than the grid may still have cells that fit.
        let fits = topology.grid().is_none_or(|grid| board.width <= grid.width && board.height <= grid.height);
        let from = if fits { board } else { self.occupied() };
        let to = Rect::centred(from.width, from.height);
        self.move_onto(topology, to.x - from.x, to.y - from.y)
    }

    fn move_onto(&mut self, topology: Topology, dx: i64, dy: i64) -> Result<()> {
        let cells = self.occupied().offset(dx, dy);
        if let Some(grid) = topology.grid().filter(|grid| !grid.encloses(cells)) {
            return Err(Error::invalid(format!("the pattern, {cells}, does not fit its grid, {grid}")));
        }
        self.shift(dx, dy)?;
        self.placed |= topology.grid().is_some();
        self.topology = topology;
        Ok(())
    }

    /// Adds another pattern's live cells and marks, each in its place. Fails if the rules or the grids differ.
    pub fn add(&mut self, other: &Self) -> Result<()> {
        let (ours, theirs) = (self.rulestring(), other.rulestring());
        if ours != theirs {
            return Err(Error::invalid(format!("the patterns are in different rules, {ours} and {theirs}")));
        }
        let mut other = other.clone();
        let cells = self.strips()?.union(&*other.strips()?)?;
        self.stated = self.frame().union(other.frame());
        for (ours, theirs) in self.marks_mut().into_iter().zip(other.marks_mut()) {
            *ours = ours.union(theirs)?;
        }
        // Only a dead cell that is not fixed can be unknown.
        self.history = self.history.without(&cells)?.without(&self.fixed)?;
        self.set_strips(cells);
        self.placed = true;
        Ok(())
    }

    /// Moves the cells, the marks and the board. On a finite grid they must stay within it.
    pub fn translate(&mut self, dx: i64, dy: i64) -> Result<()> {
        if !self.stated.union(self.occupied()).saturating_offset(dx, dy).is_within_limit() {
            return Err(Error::out_of_range());
        }
        self.move_onto(self.topology, dx, dy)?;
        self.placed = true;
        Ok(())
    }

    /// Turns the cells, the marks and the board about the cell 0,0. A finite grid turns as a whole and keeps its place;
    /// one with a shift or a twist cannot.
    ///
    /// ```
    /// use still_life::{Pattern, Point, Turn};
    ///
    /// let mut pair: Pattern = "2o!".parse()?;
    /// pair.turn(Turn::Ccw)?;
    /// pair.translate(5, 0)?;
    /// assert_eq!(pair.live_cells()?, [Point::new(5, -1), Point::new(5, 0)]);
    /// # Ok::<(), still_life::Error>(())
    /// ```
    pub fn turn(&mut self, turn: Turn) -> Result<()> {
        if turn == Turn::None {
            return Ok(());
        }
        let (frame, surface) = (turn.apply_to_rect(self.frame()), self.topology.surface());
        let topology = match surface {
            Surface::Open => Topology::PLANE,
            Surface::Bounded | Surface::PLAIN_TORUS => Topology::finite(surface, frame.width, frame.height)?,
            _ => return Err(Error::unsupported(format!("a pattern on a {} cannot be turned", surface.name()))),
        };
        let to = topology.grid().unwrap_or(frame);
        if !to.is_within_limit() {
            return Err(Error::out_of_range());
        }
        let turned = |cells: &Strips| {
            let cells = listed(cells, "cells")?.into_iter();
            Strips::from_points(cells.map(|cell| turn.apply(cell).offset(to.x - frame.x, to.y - frame.y)))
        };
        let cells = turned(&*self.strips()?)?;
        let marks = self.marks_mut().into_iter().map(|marks| turned(marks)).collect::<Result<Vec<_>>>()?;
        self.set_strips(cells);
        self.marks_mut().into_iter().zip(marks).for_each(|(old, new)| *old = new);
        self.stated = to;
        self.topology = topology;
        self.placed = true;
        Ok(())
    }

    /// Moves everything, with no regard to a grid.
    pub(crate) fn shift(&mut self, dx: i64, dy: i64) -> Result<()> {
        let all = self.stated.union(self.occupied());
        if !all.saturating_offset(dx, dy).is_within_limit() {
            return Err(Error::out_of_range());
        }
        // A tree cannot be moved, so it is expanded first.
        if let Some(tree) = self.tree.as_ref().filter(|_| (dx, dy) != (0, 0)) {
            self.set_strips(tree.to_strips()?);
        }
        self.cells.translate(dx, dy);
        self.marks_mut().into_iter().for_each(|marks| marks.translate(dx, dy));
        self.stated = self.stated.offset(dx, dy);
        Ok(())
    }
}
