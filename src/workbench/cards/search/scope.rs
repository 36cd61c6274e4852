//! The board that a search gets when only a selection may change.
//!
//! A search ends only when its whole board is still, and violations out of the selection's reach would forbid that.
//! A walk may therefore change its own copy of the cells around them. An exact search must count every change, so it
//! is told to excuse them. The same goes for cells outside the selection that lack the symmetry.

use super::question::{Question, SearchGoal};
use crate::life::{BitGrid, Board, Point, Rect, Symmetry};

/// Cells within this distance of each other have a neighbour in common.
const NEAR: i64 = 2;
/// Cells within this distance of the selection are kept as a start for a walk.
const FAR: i64 = 8;

pub(super) fn problem(question: &Question) -> Board {
    let mut board = question.drawing.clone();
    let Some(selection) = question.selection else { return board };
    let goal = question.goal;
    let scope = &question.scope();
    let surroundings = Surroundings { board: &question.drawing, selection, symmetry: question.symmetry };
    let mut unreachable = board.violations_in(board.rect().grown(1)).cropped(board.rect().grown(1));
    unreachable.combine(&surroundings.within(1), |violations, in_reach| violations & !in_reach);
    if goal.is_walk() {
        let mut lopsided = question.symmetry.with_images(&board.cells);
        lopsided.combine(&board.cells, |any_image, alive| any_image & !alive);
        lopsided.combine(scope, |lopsided, in_scope| lopsided & !in_scope);
        unreachable.combine(&lopsided.cropped(unreachable.rect()), |violations, lopsided| violations | lopsided);
    }
    let mut free = scope.clone();
    match goal {
        SearchGoal::Complete | SearchGoal::Fewest => {
            board.cells.combine(&surroundings.within(NEAR).cropped(board.rect()), |cells, near| cells & near);
        }
        _ if unreachable.is_empty() => {}
        SearchGoal::Stabilize { .. } => {
            let mut scratch = surroundings.scratch(unreachable);
            scratch.combine(scope, |scratch, scope| scratch & !scope);
            board.cells.combine(&surroundings.within(FAR).cropped(board.rect()), |cells, kept| cells & kept);
            board.fixed.combine(&scratch, |fixed, scratch| fixed & !scratch);
            free.combine(&scratch, |free, scratch| free | scratch);
        }
        // What stands apart now may come near in a later generation.
        SearchGoal::Shrink { .. } | SearchGoal::Mosaic => {}
    }
    board.confine_to(free);
    board
}

/// Whether a board has no violation that the question's search could have mended.
fn is_settled(question: &Question, board: &Board) -> bool {
    let Some(selection) = question.selection else { return board.is_still() };
    let mut violations = board.violations_in(board.rect().grown(1)).cropped(board.rect().grown(1));
    let surroundings = Surroundings { board, selection, symmetry: question.symmetry };
    violations.combine(&surroundings.within(1), |violations, in_reach| violations & in_reach);
    violations.is_empty()
}

/// Whether a board is an answer to Complete or to Fewest changes, if perhaps not the best.
pub(super) fn is_answer(question: &Question, board: &Board) -> bool {
    let has_plain_goal = matches!(question.goal, SearchGoal::Complete | SearchGoal::Fewest) && !question.nearest;
    if !has_plain_goal || board.rect() != question.drawing.rect() {
        return false;
    }
    let mut inside = question.scope();
    inside.combine(&board.cells, |in_scope, alive| in_scope & alive);
    question.symmetry.with_images(&inside) == inside
        && question.dropped(&board.cells).is_empty()
        && is_settled(question, board)
}

struct Surroundings<'a> {
    board: &'a Board,
    selection: Rect,
    symmetry: Symmetry,
}

impl Surroundings<'_> {
    /// The cells of the board and the ring around it that are so close to the selection or to an image of it.
    fn within(&self, distance: i64) -> BitGrid {
        let rect = self.board.rect();
        let wraps = self.board.topology().fold(rect.corner().offset(-1, 0)).is_some_and(|cell| rect.contains(cell));
        let laps: &[i64] = if wraps { &[-1, 0, 1] } else { &[0] };
        let mut grid = BitGrid::new(rect.grown(1));
        let area = self.selection.grown(distance);
        for (across, down) in laps.iter().flat_map(|across| laps.iter().map(move |down| (across, down))) {
            grid.fill(area.offset(across * rect.width as i64, down * rect.height as i64), true);
        }
        self.symmetry.with_images(&grid)
    }

    /// The cells around the violations out of reach, and all that are not near.
    fn scratch(&self, mut unreachable: BitGrid) -> BitGrid {
        let mut scratch = BitGrid::new(self.board.rect());
        unreachable.combine(&self.within(2 * NEAR + 1), |unreachable, close| unreachable & close);
        unreachable.points().for_each(|cell| scratch.fill(square(cell, NEAR + 1), true));
        scratch.combine(&self.within(NEAR).cropped(self.board.rect()), |scratch, near| scratch | !near);
        self.symmetry.with_images(&scratch)
    }
}

fn square(centre: Point, radius: i64) -> Rect {
    Rect::new(centre.x, centre.y, 1, 1).grown(radius)
}
