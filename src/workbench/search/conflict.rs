//! Why a question has no answer, as facts from which the page makes one sentence and offers only what can help.

use serde_json::{Value, json};

use super::Question;
use crate::{
    job::Outcome,
    life::{Point, Rect},
    workbench::{protocol::SearchGoal, status::area},
};

pub(in crate::workbench) struct Conflict {
    pub cells: Vec<Point>,
    pub facts: Value,
}

impl Conflict {
    pub(super) fn new(question: &Question, outcome: &Outcome) -> Self {
        let cells = outcome.conflict.clone();
        let (drawing, scope, mut kept) = (&question.drawing, question.scope(), question.given());
        kept.combine(&scope, |given, in_scope| given | !in_scope);
        let contradicts = |&cell: &Point| {
            let mut images = question.symmetry.orbit(cell, drawing.rect());
            drawing.rect().contains(cell)
                && kept.get(cell)
                && images.any(|image| kept.get(image) && drawing.get(image) != drawing.get(cell))
        };
        // Complete keeps a live cell, fixed or not.
        let keeps_live = question.goal == SearchGoal::Complete;
        let can_be_freed = |&cell: &Point| drawing.is_fixed(cell) && !(keeps_live && drawing.get(cell));
        let facts = json!({
            "count": cells.len(),
            "area": cells.iter().map(|cell| Rect::new(cell.x, cell.y, 1, 1)).reduce(Rect::union).map(area),
            "canFree": cells.iter().any(can_be_freed),
            "leavesSelection": cells.iter().any(|&cell| drawing.rect().contains(cell) && !scope.get(cell)),
            "edgeAtFault": outcome.edge_at_fault,
            "isAsymmetric": cells.iter().any(contradicts),
            "reason": outcome.reason,
        });
        Self { cells, facts }
    }
}
