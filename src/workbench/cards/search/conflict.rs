//! Why a question has no answer, as facts from which the page makes one sentence and offers only what can help.

use serde::Serialize;

use super::question::{Question, SearchGoal};
use crate::{
    job::Outcome,
    life::{Point, Rect},
};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Conflict {
    #[serde(skip)]
    pub cells: Vec<Point>,
    count: usize,
    area: Option<Rect>,
    /// Freeing one of the cells would let the search change it.
    can_free: bool,
    /// One of them lies in the scope, where the nearest answer may drop it.
    can_drop: bool,
    leaves_selection: bool,
    edge_at_fault: Option<bool>,
    is_asymmetric: bool,
    reason: Option<String>,
}

impl Conflict {
    pub fn new(question: &Question, outcome: &Outcome) -> Self {
        let cells = outcome.conflict.clone();
        let drawing = &question.drawing;
        let scope = question.scope();
        let mut kept = question.given();
        kept.combine(&scope, |given, in_scope| given & in_scope);
        let contradicts = |&cell: &Point| {
            let mut images = question.symmetry.orbit(cell, drawing.rect());
            drawing.rect().contains(cell)
                && kept.get(cell)
                && images.any(|image| kept.get(image) && drawing.get(image) != drawing.get(cell))
        };
        // Complete keeps a live cell, fixed or not.
        let keeps_live = question.goal == SearchGoal::Complete;
        let can_be_freed = |&cell: &Point| drawing.is_fixed(cell) && !(keeps_live && drawing.get(cell));
        Self {
            count: cells.len(),
            area: cells.iter().map(|cell| Rect::new(cell.x, cell.y, 1, 1)).reduce(Rect::union),
            can_free: cells.iter().any(can_be_freed),
            can_drop: cells.is_empty() || cells.iter().any(|&cell| kept.get(cell)),
            leaves_selection: cells.iter().any(|&cell| drawing.rect().contains(cell) && !scope.get(cell)),
            edge_at_fault: outcome.edge_at_fault,
            is_asymmetric: cells.iter().any(contradicts),
            reason: outcome.reason.clone(),
            cells,
        }
    }
}
