//! The reaction on a board, and the cells in which a catalyst for it may lie.

use serde_json::{Value, json};

use crate::{
    job::CatalystProblem,
    life::{BitGrid, Board, CellSet, Error, Mask, Point, Rect, Result, bounds_of},
    workbench::{Document, document::cut, status::area, tools::scene::grid_of},
};

/// Still lifes with this many dead cells between them leave each other alone.
const CLEARANCE: i64 = 2;

#[derive(Default)]
pub(super) struct CatalystSite {
    /// If not, a catalyst may be anywhere near the reaction.
    pub is_painted: bool,
    painted: CellSet,
    /// What the stroke in progress paints.
    ink: bool,
    /// The cells in which a catalyst may lie, as runs along rows.
    runs: Vec<Rect>,
    /// The free live cells of the board or the selection.
    active: u64,
    is_selected: bool,
}

/// The selection, if the user has drawn it.
pub(super) fn chosen_area(document: &Document) -> Option<Rect> {
    document.selection.as_ref().filter(|selection| !selection.is_implicit).map(|selection| selection.rect)
}

fn check_span(rect: Rect, what: &str, advice: &str) -> Result<()> {
    let (Rect { width, height, .. }, most) = (rect, CatalystProblem::MAX_SIDE);
    if width.max(height) <= most {
        return Ok(());
    }
    Err(Error::too_large(format!("{what} would span {width}x{height} cells, and the limit is {most}x{most}; {advice}")))
}

impl CatalystSite {
    /// The brush is three cells wide, since no catalyst fits in a thinner line.
    pub fn paint(&mut self, from: Point, to: Point, begin: bool) -> Result<()> {
        if begin {
            self.ink = !self.painted.contains(from);
        }
        let stroke = bounds_of([from, to]).grown(1);
        let span = if self.ink { stroke.union(self.painted.bounds()) } else { stroke };
        check_span(span, "the painted cells", "paint nearer to the reaction")?;
        let (dx, dy) = (to.x - from.x, to.y - from.y);
        let steps = dx.abs().max(dy.abs()).max(1);
        let line = (0..=steps).map(|step| from.offset(dx * step / steps, dy * step / steps));
        let cells = CellSet::from_iter(line.flat_map(Point::block));
        if self.ink {
            self.painted.add_all(&cells);
        } else {
            self.painted = self.painted.without(&cells);
        }
        Ok(())
    }

    /// The reaction alone, and the unknown cells, which keep clear of any live cells outside the selection.
    fn outline(&self, document: &Document) -> Result<(Board, BitGrid)> {
        let (board, target) = (&document.board, chosen_area(document).unwrap_or(document.board.rect()));
        let live = bounds_of(board.cells.cropped(target).points());
        let near = if live.is_empty() { live } else { live.grown(CatalystProblem::DEFAULT_MARGIN.into()) };
        let rect = if self.is_painted { live.union(self.painted.bounds()) } else { near };
        check_span(rect, "the reaction and the room for its catalyst", "select the part that is to meet it")?;
        let mut unknown = grid_of(self.painted.points(), rect);
        if !self.is_painted {
            unknown.fill(rect, true);
        }
        let mut reaction = cut(board, rect.grown(CLEARANCE))?;
        for other in Vec::from_iter(reaction.live_cells().filter(|&cell| !target.contains(cell))) {
            unknown.fill(Rect::new(other.x, other.y, 1, 1).grown(CLEARANCE), false);
            reaction.set(other, false);
            reaction.set_fixed(other, false);
        }
        let mut given = reaction.cells.cropped(rect);
        given.combine(&reaction.fixed.cropped(rect), |alive, fixed| alive | fixed);
        unknown.combine(&given, |unknown, given| unknown & !given);
        Ok((reaction, unknown))
    }

    pub fn problem(&self, document: &Document) -> Result<CatalystProblem> {
        if document.board.topology().grid().is_some() {
            return Err(Error::unsupported("catalysts are sought on the open plane; make the board a box first"));
        } else if active_count(document) == 0 {
            return Err(Error::invalid(
                "there is no reaction here; draw or paste one, such as a glider, in cells that are not fixed",
            ));
        }
        let (reaction, unknown) = self.outline(document)?;
        if unknown.is_empty() {
            return Err(Error::invalid("there is no room for a catalyst; paint where it may be"));
        }
        CatalystProblem::on_board(&reaction, Some(&Mask(unknown)))
    }

    /// Works out what the page shows of it.
    pub fn survey(&mut self, document: &Document) {
        (self.active, self.is_selected) = (active_count(document), chosen_area(document).is_some());
        self.runs.clear();
        let cells = match self.outline(document) {
            Ok((_, unknown)) => unknown.points().collect(),
            Err(_) if self.is_painted => self.painted.sorted(),
            Err(_) => Vec::new(),
        };
        for Point { x, y } in cells {
            match self.runs.last_mut() {
                Some(run) if (run.right(), run.y) == (x, y) => run.width += 1,
                _ => self.runs.push(Rect::new(x, y, 1, 1)),
            }
        }
    }

    pub fn to_json(&self) -> Value {
        let runs = Value::from_iter(self.runs.iter().copied().map(area));
        json!({ "isPainted": self.is_painted, "isSelected": self.is_selected, "active": self.active, "runs": runs })
    }
}

fn active_count(document: &Document) -> u64 {
    let (board, target) = (&document.board, chosen_area(document).unwrap_or(document.board.rect()));
    let mut active = board.cells.cropped(target);
    active.combine(&board.fixed.cropped(target), |alive, fixed| alive & !fixed);
    active.population()
}
