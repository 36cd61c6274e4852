//! Moving, turning and pasting. Moved cells float over the board, so that nothing done to them harms the cells beneath.

use std::sync::Arc;

use super::{
    document::{About, Document, ROOM, check_size, cut, resized},
    selection::{BoardSelection, Floating},
};
use crate::{
    life::{Board, Error, Pattern, Point, Rect, Result, Symmetry, Topology, Transform},
    workbench::protocol::Reorientation,
};

/// A paste that leaves fewer cells than this on each side has no room for a search to work in.
const LEAST_ROOM: u64 = 2;

/// Cells in the hand, and the document without them.
pub(in crate::workbench) struct Lifted {
    under: Document,
    pub piece: Board,
    wanted: Rect,
    is_implicit: bool,
}

impl Document {
    /// Picks up the selection, or else the whole board.
    pub fn lift(mut self) -> Result<Lifted> {
        let target = self.target();
        let selection = self.selection.take();
        let is_implicit = selection.as_ref().is_none_or(|selection| selection.is_implicit);
        let Some(floating) = selection.and_then(|selection| selection.floating) else {
            let piece = cut(&self.board, target)?;
            self.board.cells.fill(target, false);
            self.board.fixed.fill(target, false);
            return Ok(Lifted { under: self, piece, wanted: target, is_implicit });
        };
        self.board.cells.paste(&floating.covered.cells, target.corner());
        self.board.fixed.paste(&floating.covered.fixed, target.corner());
        if self.board.rect() != floating.home {
            self.board = cut(&self.board, floating.home)?;
        }
        Ok(Lifted { under: self, piece: floating.piece.clone(), wanted: floating.wanted, is_implicit })
    }
}

impl Lifted {
    /// On an empty board, the pattern brings its rule and name along. On any other, a different rule draws a note.
    /// A box that is too tight for it grows.
    pub fn paste(mut under: Document, pattern: &Pattern, centre: Point, notes: &mut Vec<String>) -> Result<Self> {
        let frame = pattern.frame();
        if frame.is_empty() {
            return Err(Error::invalid("this pattern has no cells"));
        }
        check_size(Rect { x: 0, y: 0, ..frame })?;
        let mut piece = Board::from_pattern(pattern, 0)?;
        piece.set_topology(Topology::PLANE);
        if under.is_blank() {
            under.board.set_rule(pattern.rule());
            under.about = About::of(pattern);
        } else if pattern.rule() != under.board.rule() {
            notes.push(format!("the pattern's rule is {}; the board keeps {}", pattern.rule(), under.board.rule()));
        }
        let board = under.board.rect();
        let is_tight = frame.width + 2 * LEAST_ROOM > board.width || frame.height + 2 * LEAST_ROOM > board.height;
        let mut lifted = Self { under, piece, wanted: frame, is_implicit: true };
        lifted.move_to(resized(Rect::new(centre.x, centre.y, 1, 1), frame.width, frame.height).corner());
        let roomy = lifted.piece.rect().grown(ROOM as i64);
        if is_tight && lifted.under.board.topology().grid().is_none() && check_size(board.union(roomy)).is_ok() {
            lifted.under.make_room(roomy)?;
        }
        Ok(lifted)
    }

    pub fn move_to(&mut self, corner: Point) {
        self.place_near(corner);
        self.wanted = self.piece.rect();
    }

    pub fn move_by(&mut self, step: Point) {
        self.move_to(self.piece.rect().corner().offset(step.x, step.y));
    }

    pub fn turn(&mut self, turn: Reorientation) {
        let transform = turn.transform();
        self.piece.cells = transform.apply_to_grid(&self.piece.cells);
        self.piece.fixed = transform.apply_to_grid(&self.piece.fixed);
        let Rect { width, height, .. } = self.piece.rect();
        self.wanted = resized(self.wanted, width, height);
        self.place_near(self.wanted.corner());
    }

    /// Removes the cells together with their marks.
    pub fn erase(&mut self) {
        let rect = self.piece.rect();
        self.piece.cells.fill(rect, false);
        self.piece.fixed.fill(rect, false);
    }

    /// The piece stays on the board. Along a side where it is too long for that, it is centred.
    fn place_near(&mut self, corner: Point) {
        let board = self.under.board.rect();
        let Rect { width, height, .. } = self.piece.rect();
        let centred = resized(board, width, height);
        let x = if width <= board.width { corner.x.clamp(board.x, board.right() - width as i64) } else { centred.x };
        let y =
            if height <= board.height { corner.y.clamp(board.y, board.bottom() - height as i64) } else { centred.y };
        self.piece.cells.move_to(Point::new(x, y));
        self.piece.fixed.move_to(Point::new(x, y));
    }

    /// The document with the piece floating on it, selected. As in Golly, its free dead cells are transparent.
    pub fn land(self) -> Result<Document> {
        let Self { under: mut document, piece, wanted, is_implicit } = self;
        let home = document.board.rect();
        let rect = piece.rect();
        document.make_room(rect)?;
        let covered = cut(&document.board, rect)?;
        let mut both = covered.clone();
        both.cells.combine(&piece.fixed, |cells, fixed| cells & !fixed);
        both.cells.combine(&piece.cells, |cells, pasted| cells | pasted);
        both.fixed.combine(&piece.fixed, |fixed, pasted| fixed | pasted);
        document.board.cells.paste(&both.cells, rect.corner());
        document.board.fixed.paste(&both.fixed, rect.corner());
        let floating = Some(Arc::new(Floating { piece, covered, home, wanted }));
        document.selection = Some(BoardSelection { rect, is_implicit, floating });
        Ok(document)
    }
}

impl Reorientation {
    fn transform(self) -> Transform {
        let (symmetry, element) = match self {
            Self::Anticlockwise => (Symmetry::C4, 2),
            Self::Clockwise => (Symmetry::C4, 3),
            Self::LeftRight => (Symmetry::D2Vertical, 1),
            Self::TopBottom => (Symmetry::D2Horizontal, 1),
        };
        symmetry.transforms().nth(element).expect("the group has this element")
    }
}
