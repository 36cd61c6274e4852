//! Where two pieces lie at first, and the room that they get.

use super::choice::ChosenPiece;
use crate::{
    job::{Piece, WeldOptions},
    life::{Board, Point, Rect, Result},
    workbench::editor::document::{Document, check_size},
};

pub(super) const MARGIN: i64 = WeldOptions::DEFAULT_MARGIN as i64;
/// The empty columns between two pieces that are first laid side by side.
const APART: i64 = 3;

pub(super) struct Arrangement {
    pub pieces: [Piece; 2],
    /// Whether each lay on the board with its active cells.
    pub are_on_board: [bool; 2],
    /// The board without the pieces, if either lay on it.
    pub beneath: Option<Board>,
    pub rect: Rect,
    pub handle: Point,
}

impl Arrangement {
    /// A piece that lies on the board starts where it is, and any other beside its partner.
    pub fn of(choices: [&ChosenPiece; 2], document: &Document) -> Result<Self> {
        let [first, second] = choices;
        let mut pieces = choices.map(|choice| choice.piece.clone());
        let is_second_placed = second.is_on(document) && !(first.is_on(document) && first.cells() == second.cells());
        let (ours, theirs) = (first.piece.bounds(), second.piece.bounds());
        let pivot = middle(theirs);
        let mut handle = Point::new(ours.right() + APART + pivot.x - theirs.x, middle(ours).y);
        if is_second_placed {
            if !first.is_on(document) {
                pieces[0] = first.moved_by(pivot.offset(-handle.x, -handle.y))?;
            }
            handle = pivot;
        }

        let reach = theirs.width.max(theirs.height) as i64 / 2 + APART + 1;
        let handles = pieces[0].bounds().grown(reach).union(Rect::new(handle.x, handle.y, 1, 1));
        let mut rect = handles.grown(radius(&pieces[1])).union(room_for(&pieces[0]));
        let mut beneath = None;
        for choice in choices.into_iter().filter(|choice| choice.is_on(document)) {
            rect = rect.union(document.board.rect());
            let board = beneath.get_or_insert_with(|| document.board.clone());
            for cell in choice.cells().points() {
                board.set(cell, false);
                board.set_fixed(cell, false);
            }
        }
        check_size(rect)?;
        let is_active =
            |choice: &ChosenPiece| choice.piece.active_cells().iter().all(|&cell| choice.cells().contains(cell));
        let are_on_board = [first.is_on(document) && is_active(first), is_second_placed && is_active(second)];
        Ok(Self { pieces, are_on_board, beneath, rect, handle })
    }
}

pub(super) fn middle(rect: Rect) -> Point {
    Point::new(rect.x + (rect.width as i64 - 1) / 2, rect.y + (rect.height as i64 - 1) / 2)
}

/// How far from its middle a piece reaches, with the room that a weld may take around it.
pub(super) fn radius(piece: &Piece) -> i64 {
    let Point { x, y } = middle(piece.bounds());
    let all = room_for(piece);
    (x - all.x).max(y - all.y).max(all.right() - 1 - x).max(all.bottom() - 1 - y)
}

fn room_for(piece: &Piece) -> Rect {
    piece.parts().reactions.iter().fold(piece.bounds().grown(MARGIN), |room, it| room.union(it.pattern.occupied()))
}
