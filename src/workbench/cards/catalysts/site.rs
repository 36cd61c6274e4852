//! The reaction on a board, and the cells in which a catalyst for it may lie.

use serde::Serialize;

use super::paint::check_span;
use crate::{
    job::CatalystProblem,
    life::{BitGrid, Board, CellSet, Error, Margin, Mask, Point, Rect, Result, bounds_of},
    workbench::{
        editor::document::{Document, cut},
        scene::grid_of,
    },
};

/// Still lifes with this many dead cells between them leave each other alone.
const CLEARANCE: i64 = 2;

/// What the page shows in blue. With the board, it is all that a search is about.
#[derive(Clone, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct CatalystSite {
    pub is_painted: bool,
    pub selection: Option<Rect>,
    /// How far from the reaction a catalyst may be, unless the place is painted.
    margin: u32,
    /// Whether the board is a piece, to whose background the catalyst is added.
    pub is_piece: bool,
    /// The free live cells of the board or the selection.
    active: u64,
    /// The cells in which a catalyst may lie, as runs along rows.
    runs: Vec<Rect>,
}

impl CatalystSite {
    /// With no `painted` cells, a catalyst may be anywhere near the reaction.
    pub fn of(document: &Document, painted: Option<&CellSet>, margin: u32) -> Self {
        let cells: Vec<Point> = match outline(document, painted, margin) {
            Ok((_, unknown)) => unknown.points().collect(),
            Err(_) => painted.map_or_else(Vec::new, CellSet::sorted),
        };
        let runs = runs_of(cells);
        Self {
            is_painted: painted.is_some(),
            selection: document.chosen_area(),
            margin,
            is_piece: document.piece().is_some(),
            active: active_count(document),
            runs,
        }
    }
}

/// The cells are in reading order.
fn runs_of(cells: impl IntoIterator<Item = Point>) -> Vec<Rect> {
    let mut runs = Vec::<Rect>::new();
    for Point { x, y } in cells {
        match runs.last_mut() {
            Some(run) if (run.right(), run.y) == (x, y) => run.width += 1,
            _ => runs.push(Rect::new(x, y, 1, 1)),
        }
    }
    runs
}

/// The reaction alone, and the unknown cells, which keep clear of any live cells outside the selection.
fn outline(document: &Document, painted: Option<&CellSet>, margin: u32) -> Result<(Board, BitGrid)> {
    let board = &document.reaction()?;
    let target = document.chosen_area().unwrap_or(board.rect());
    let live = bounds_of(board.cells.cropped(target).points());
    let near = if live.is_empty() { live } else { live.grown(margin.into()) };
    let rect = painted.map_or(near, |painted| live.union(painted.bounds()));
    check_span(rect, "the reaction and the room for its catalyst", "select the part that is to meet it")?;
    let mut unknown = painted.map_or_else(|| BitGrid::new(rect).inverted(), |painted| grid_of(painted.points(), rect));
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

pub(super) fn problem(document: &Document, painted: Option<&CellSet>, margin: u32) -> Result<CatalystProblem> {
    if document.board.topology().grid().is_some() {
        return Err(Error::unsupported("catalysts are sought on the open plane; make the board a box first"));
    } else if active_count(document) == 0 {
        return Err(Error::invalid(
            "there is no reaction here; draw or paste one, such as a glider, in cells that are not fixed",
        ));
    }
    let (reaction, unknown) = outline(document, painted, margin)?;
    if unknown.is_empty() {
        return Err(Error::invalid("there is no room for a catalyst; paint where it may be"));
    }
    let Some(parts) = document.piece().filter(|parts| parts.distinct_reactions().len() > 1) else {
        return CatalystProblem::on_board(&reaction, Some(&Mask(unknown)));
    };
    // Only a problem that is made from the piece keeps clear of its other reactions.
    let frame = parts.distinct_reactions()[0].pattern.frame();
    let rect = unknown.rect();
    let beyond = [frame.x - rect.x, frame.y - rect.y, rect.right() - frame.right(), rect.bottom() - frame.bottom()];
    let [left, top, right, bottom] = beyond.map(|cells| cells.max(0) as u32);
    let mut problem = CatalystProblem::of_piece(parts, Margin { left, top, right, bottom })?;
    problem.confine(&runs_of(unknown.points()))?;
    Ok(problem)
}

fn active_count(document: &Document) -> u64 {
    let Ok(board) = &document.reaction() else { return 0 };
    let target = document.chosen_area().unwrap_or(board.rect());
    let mut active = board.cells.cropped(target);
    active.combine(&board.fixed.cropped(target), |alive, fixed| alive & !fixed);
    active.population()
}
