//! Why a question has no answer, as facts from which the page makes one sentence and offers only what can help.

use serde_json::{Value, json};

use super::Question;
use crate::{
    life::{BitGrid, Point, Rect, Rule},
    workbench::{protocol::Goal, status::area},
};

/// Among more cells than this, no single one is looked for to name.
const MAX_SEARCHED: usize = 1000;

pub(in crate::workbench) struct Conflict {
    pub cells: Vec<Point>,
    pub facts: Value,
}

impl Conflict {
    pub(super) fn new(question: &Question, cells: Vec<Point>, edge_at_fault: Option<bool>) -> Self {
        let (drawing, scope, given) = (&question.drawing, question.scope(), question.given());
        let mut kept = given.clone();
        kept.combine(&scope, |given, in_scope| given | !in_scope);
        let contradicts = |&cell: &Point| {
            let mut images = question.symmetry.orbit(cell, drawing.rect());
            drawing.rect().contains(cell)
                && kept.get(cell)
                && images.any(|image| kept.get(image) && drawing.get(image) != drawing.get(cell))
        };
        // Complete keeps a live cell, fixed or not.
        let keeps_live = question.goal == Goal::Complete;
        let can_be_freed = |&cell: &Point| drawing.is_fixed(cell) && !(keeps_live && drawing.get(cell));
        let around = cells.iter().take(MAX_SEARCHED).copied();
        let mut around = around.clone().chain(around.flat_map(Point::block));
        let facts = json!({
            "count": cells.len(),
            "area": cells.iter().map(|cell| Rect::new(cell.x, cell.y, 1, 1)).reduce(Rect::union).map(area),
            "canFree": cells.iter().any(can_be_freed),
            "leavesSelection": cells.iter().any(|&cell| drawing.rect().contains(cell) && !scope.get(cell)),
            "edgeAtFault": edge_at_fault,
            "isAsymmetric": cells.iter().any(contradicts),
            "doomed": around.find_map(|cell| doomed(question, &kept, cell)),
        });
        Self { cells, facts }
    }
}

/// A cell that must stay as it is, but changes whatever its free neighbours do.
fn doomed(question: &Question, kept: &BitGrid, cell: Point) -> Option<Value> {
    let drawing = &question.drawing;
    let cell = drawing.topology().fold(cell)?;
    let (mut known, mut alive) = (0, 0);
    for (bit, point) in cell.block().into_iter().enumerate() {
        let point = drawing.topology().fold(point).filter(|&point| drawing.rect().contains(point));
        if point.is_none_or(|point| kept.get(point)) {
            known |= 1 << bit;
            alive |= usize::from(point.is_some_and(|point| drawing.get(point))) << bit;
        }
    }
    let always_changes = (0..512).filter(|code| code & known == alive).all(|code| drawing.rule().changes(code));
    (known & Rule::CENTRE != 0 && always_changes).then(|| {
        json!({
            "x": cell.x,
            "y": cell.y,
            "border": !drawing.rect().contains(cell),
            "alive": alive & Rule::CENTRE != 0,
            "neighbours": (alive & !Rule::CENTRE).count_ones(),
            "free": 9 - known.count_ones(),
        })
    })
}
