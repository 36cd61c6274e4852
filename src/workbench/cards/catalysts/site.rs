//! The reaction on a board, and the cells in which a catalyst for it may lie.

use serde::Serialize;

use super::paint::check_span;
use crate::{
    job::CatalystProblem,
    life::{BitGrid, Board, CellSet, Error, Mask, Point, Rect, Result, bounds_of},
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
    /// The free live cells of the board or the selection.
    active: u64,
    /// The cells in which a catalyst may lie, as runs along rows.
    runs: Vec<Rect>,
}

impl CatalystSite {
    /// With no `painted` cells, a catalyst may be anywhere near the reaction.
    pub fn of(document: &Document, painted: Option<&CellSet>) -> Self {
        let cells = match outline(document, painted) {
            Ok((_, unknown)) => unknown.points().collect(),
            Err(_) => painted.map_or_else(Vec::new, CellSet::sorted),
        };
        let mut runs = Vec::<Rect>::new();
        for Point { x, y } in cells {
            match runs.last_mut() {
                Some(run) if (run.right(), run.y) == (x, y) => run.width += 1,
                _ => runs.push(Rect::new(x, y, 1, 1)),
            }
        }
        Self { is_painted: painted.is_some(), selection: document.chosen_area(), active: active_count(document), runs }
    }
}

/// The reaction alone, and the unknown cells, which keep clear of any live cells outside the selection.
fn outline(document: &Document, painted: Option<&CellSet>) -> Result<(Board, BitGrid)> {
    let board = &document.board;
    let target = document.chosen_area().unwrap_or(board.rect());
    let live = bounds_of(board.cells.cropped(target).points());
    let near = if live.is_empty() { live } else { live.grown(CatalystProblem::DEFAULT_MARGIN.into()) };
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

pub(super) fn problem(document: &Document, painted: Option<&CellSet>) -> Result<CatalystProblem> {
    if document.board.topology().grid().is_some() {
        return Err(Error::unsupported("catalysts are sought on the open plane; make the board a box first"));
    } else if active_count(document) == 0 {
        return Err(Error::invalid(
            "there is no reaction here; draw or paste one, such as a glider, in cells that are not fixed",
        ));
    }
    let (reaction, unknown) = outline(document, painted)?;
    if unknown.is_empty() {
        return Err(Error::invalid("there is no room for a catalyst; paint where it may be"));
    }
    CatalystProblem::on_board(&reaction, Some(&Mask(unknown)))
}

fn active_count(document: &Document) -> u64 {
    let board = &document.board;
    let target = document.chosen_area().unwrap_or(board.rect());
    let mut active = board.cells.cropped(target);
    active.combine(&board.fixed.cropped(target), |alive, fixed| alive & !fixed);
    active.population()
}
