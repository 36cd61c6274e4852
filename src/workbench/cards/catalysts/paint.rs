//! The cells in which the user has let a catalyst lie, with a history of strokes.

use crate::{
    job::CatalystProblem,
    life::{CellSet, Error, Point, Rect, Result, bounds_of},
    workbench::editor::{claim::Claim, document::Document},
};

const MAX_STROKES: usize = 1000;

/// Each earlier state is claimed for the board that it was painted on. So Undo takes strokes and edits of the board
/// back in the order in which they were made.
#[derive(Default)]
pub(super) struct Paint {
    /// `None` if a catalyst may be anywhere near the reaction.
    pub cells: Option<CellSet>,
    /// What was painted when the user last chose Anywhere near.
    set_aside: CellSet,
    /// What the stroke in progress paints.
    ink: bool,
    past: Vec<Claim<Option<CellSet>>>,
    future: Vec<Claim<Option<CellSet>>>,
}

pub(super) fn check_span(rect: Rect, what: &str, advice: &str) -> Result<()> {
    let Rect { width, height, .. } = rect;
    let most = CatalystProblem::MAX_SIDE;
    if width.max(height) <= most {
        return Ok(());
    }
    Err(Error::too_large(format!("{what} would span {width}x{height} cells, and the limit is {most}x{most}; {advice}")))
}

impl Paint {
    fn begin_step(&mut self, document: &Document) {
        self.future.clear();
        self.past.push(Claim::new(document, self.cells.clone()));
        self.past.drain(..self.past.len().saturating_sub(MAX_STROKES));
    }

    pub fn set_in_use(&mut self, is_in_use: bool, document: &Document) {
        if is_in_use != self.cells.is_some() {
            self.begin_step(document);
            match self.cells.take() {
                Some(cells) => self.set_aside = cells,
                None => self.cells = Some(self.set_aside.clone()),
            }
        }
    }

    pub fn clear(&mut self, document: &Document) {
        self.begin_step(document);
        self.cells = Some(CellSet::default());
    }

    /// The brush is three cells wide, since no catalyst fits in a thinner line.
    pub fn stroke(&mut self, from: Point, to: Point, begin: bool, document: &Document) -> Result<()> {
        let mut cells = self.cells.clone().unwrap_or_default();
        if begin {
            self.ink = !cells.contains(from);
        }
        let stroke = bounds_of([from, to]).grown(1);
        let span = if self.ink { stroke.union(cells.bounds()) } else { stroke };
        check_span(span, "the painted cells", "paint nearer to the reaction")?;
        let (dx, dy) = (to.x - from.x, to.y - from.y);
        let steps = dx.abs().max(dy.abs()).max(1);
        let line = (0..=steps).map(|step| from.offset(dx * step / steps, dy * step / steps));
        let brushed = CellSet::from_iter(line.flat_map(Point::block));
        if self.ink {
            cells.add_all(&brushed);
        } else {
            cells = cells.without(&brushed);
        }
        if begin {
            self.begin_step(document);
        }
        self.cells = Some(cells);
        Ok(())
    }

    pub fn can_undo(&self, document: &Document) -> bool {
        self.past.last().is_some_and(|step| step.holds(document))
    }

    pub fn can_redo(&self, document: &Document) -> bool {
        self.future.last().is_some_and(|step| step.holds(document))
    }

    pub fn undo(&mut self, document: &Document) {
        if let Some(earlier) = self.past.pop() {
            self.future.push(Claim::new(document, std::mem::replace(&mut self.cells, earlier.into_inner())));
        }
    }

    pub fn redo(&mut self, document: &Document) {
        if let Some(later) = self.future.pop() {
            self.past.push(Claim::new(document, std::mem::replace(&mut self.cells, later.into_inner())));
        }
    }
}
