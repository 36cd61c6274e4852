//! What is edited, undone and saved: a board with its description and its selection.

use std::sync::Arc;

use super::{
    protocol::{Brush, Fix},
    search::Answer,
    selection::Selection,
};
use crate::life::{BitGrid, Board, Error, Pattern, Point, Rect, Result, Rule, Surface, Symmetry, Topology};

const MAX_CELLS: u128 = 4096 * 4096;
const MAX_SIDE: u64 = 8192;
/// As far from the origin as Golly edits.
const MAX_COORDINATE: i64 = 1_000_000_000;
/// A pattern with no board of its own gets this many cells on each side, on a board of at least `FIRST_SIDE`.
pub(super) const ROOM: u64 = 6;
const FIRST_SIDE: u64 = 32;
const MAX_STROKE: u64 = 1 << 16;
/// As a comment, this travels with the board through files, links and the autosave.
const PHOTO: &str = "A mosaic of a picture: live cells are the light parts.";

#[derive(Clone)]
pub(super) struct Document {
    pub board: Board,
    /// Shared, since every step of the history has it.
    pub about: Arc<About>,
    pub selection: Option<Selection>,
    /// Set from when an exact search puts its answer on the board until the board is next changed.
    pub answer: Option<Answer>,
    /// Each board that is opened gets a number of its own, so that its autosave overwrites no other.
    pub id: u64,
    /// Whether it has been changed since it was opened.
    pub is_edited: bool,
}

#[derive(Default, PartialEq)]
pub(super) struct About {
    pub name: Option<String>,
    pub comments: Vec<String>,
}

impl Default for Document {
    fn default() -> Self {
        Self::blank(FIRST_SIDE, FIRST_SIDE, Rule::LIFE).expect("the first board is small")
    }
}

/// Refuses a board that is too large to edit at the speed of a click.
pub(super) fn check_size(rect: Rect) -> Result<()> {
    let Rect { width, height, .. } = rect;
    if rect.area() > MAX_CELLS || width.max(height) > MAX_SIDE {
        return Err(Error::too_large(format!(
            "a board of {width}x{height} is too large for the workbench, which holds as many cells as 4096x4096, \
             and {MAX_SIDE} along one side; the command line takes more"
        )));
    }
    if !Rect::default().grown(MAX_COORDINATE).encloses(rect) {
        return Err(Error::too_large("the workbench holds no cells more than a billion from the origin"));
    }
    Ok(())
}

/// A rectangle of the given size with the same middle.
pub(super) fn resized(rect: Rect, width: u64, height: u64) -> Rect {
    let start = |from: i64, old: u64, new: u64| from + (old / 2) as i64 - (new / 2) as i64;
    Rect::new(start(rect.x, rect.width, width), start(rect.y, rect.height, height), width, height)
}

/// The cells and marks within a rectangle, as a box.
pub(super) fn cut(board: &Board, rect: Rect) -> Result<Board> {
    check_size(rect)?;
    let mut part = Board::blank(rect, board.rule(), Topology::PLANE)?;
    (part.cells, part.fixed) = (board.cells.cropped(rect), board.fixed.cropped(rect));
    Ok(part)
}

/// The cells of a board that a command may change: the selection with its images, or else all.
pub(super) fn scope(board: Rect, selection: Option<Rect>, symmetry: Symmetry) -> BitGrid {
    let mut scope = BitGrid::new(board);
    scope.fill(selection.unwrap_or(board), true);
    if selection.is_some() { symmetry.with_images(&scope) } else { scope }
}

impl Document {
    fn new(board: Board, about: Arc<About>) -> Self {
        Self { board, about, selection: None, answer: None, id: 0, is_edited: false }
    }

    pub fn blank(width: u64, height: u64, rule: Rule) -> Result<Self> {
        check_size(Rect::new(0, 0, width, height))?;
        Ok(Self::new(Board::new(width, height, rule)?, Arc::default()))
    }

    /// A saved board, which states its place and its size, opens as it was. Any other pattern gets room to draw in.
    pub fn open(pattern: &Pattern) -> Result<Self> {
        pattern.check_rule()?;
        let frame = pattern.frame();
        check_size(frame)?;
        let is_board = pattern.topology().grid().is_some() || pattern.placed && !pattern.stated.is_empty();
        let mut board = Board::from_pattern(pattern, u32::from(frame.is_empty()))?;
        let side = |side: u64| FIRST_SIDE.max(side + 2 * ROOM);
        let roomy = resized(frame, side(frame.width), side(frame.height));
        if !is_board && check_size(roomy).is_ok() {
            board = cut(&board, roomy)?;
        }
        Ok(Self::new(board, About::of(pattern)))
    }

    pub fn to_pattern(&self) -> Pattern {
        let mut pattern = self.board.to_pattern();
        (pattern.name, pattern.comments) = (self.about.name.clone(), self.about.comments.clone());
        pattern
    }

    pub fn is_blank(&self) -> bool {
        self.board.cells.is_empty() && self.board.fixed.is_empty()
    }

    pub fn selected_area(&self) -> Option<Rect> {
        self.selection.as_ref().map(|selection| selection.rect)
    }

    /// The selection, or else the whole board.
    pub fn target(&self) -> Rect {
        self.selected_area().unwrap_or(self.board.rect())
    }

    fn scope(&self, symmetry: Symmetry) -> BitGrid {
        scope(self.board.rect(), self.selected_area(), symmetry)
    }

    pub fn layer(&mut self, layer: Brush) -> &mut BitGrid {
        match layer {
            Brush::Alive => &mut self.board.cells,
            Brush::Fixed => &mut self.board.fixed,
        }
    }

    pub fn paint(&mut self, layer: Brush, from: Point, to: Point, ink: bool, symmetry: Symmetry) {
        let (rect, dx, dy) = (self.board.rect(), to.x - from.x, to.y - from.y);
        let steps = dx.unsigned_abs().max(dy.unsigned_abs()).clamp(1, MAX_STROKE) as i64;
        let along = |distance: i64, step: i64| (2 * distance * step + steps).div_euclid(2 * steps);
        let line = (0..=steps).map(|step| from.offset(along(dx, step), along(dy, step)));
        for cell in line.filter(|&cell| rect.contains(cell)).flat_map(|cell| symmetry.orbit(cell, rect)) {
            self.layer(layer).set(cell, ink);
        }
    }

    /// Makes the target's free cells random. At density 0, that clears them.
    pub fn randomize(&mut self, density: f64, seed: u64, symmetry: Symmetry) -> Result<()> {
        let rect = self.board.rect();
        let mut soup = Board::blank(rect, self.board.rule(), Topology::PLANE)?;
        soup.randomize(density, seed)?;
        soup.cells.combine(&symmetry.leaders(rect), |cells, leaders| cells & leaders);
        if self.board.cells.population_in(self.target()) == self.board.population() {
            self.about = Arc::default();
        }
        self.board.confine_to(self.scope(symmetry));
        self.board.overwrite_free(symmetry.with_images(&soup.cells));
        self.board.release();
        Ok(())
    }

    pub fn fix(&mut self, which: Fix, symmetry: Symmetry) {
        let mut scope = self.scope(symmetry);
        if let Fix::Live = which {
            scope.combine(&self.board.cells, |scope, alive| scope & alive);
        }
        match which {
            Fix::All | Fix::Live => self.board.fixed.combine(&scope, |fixed, scope| fixed | scope),
            Fix::None => self.board.fixed.combine(&scope, |fixed, scope| fixed & !scope),
        }
    }

    /// Changes the board's size about its middle, and what its edges are. Returns the number of live cells cut off.
    pub fn reshape(&mut self, width: u64, height: u64, surface: Surface) -> Result<u64> {
        let kept = resized(self.board.rect(), width, height);
        let mut board = cut(&self.board, kept)?;
        if surface != Surface::Open {
            let grid = Topology::finite(surface, width, height)?;
            // Only for its refusal of grids that are no boards.
            Board::blank(board.rect(), board.rule(), grid)?;
            board.set_topology(grid);
        }
        let lost = self.board.population() - board.population();
        // A finite grid has a place of its own, to which the selection moves with its cells.
        let rect = board.rect();
        let moved = |selection: Selection| selection.rect.offset(rect.x - kept.x, rect.y - kept.y);
        let selection = self.selection.take().filter(|selection| !selection.is_implicit && selection.piece().is_none());
        (self.board, self.selection) =
            (board, selection.and_then(|selection| Selection::within(moved(selection), rect)));
        Ok(lost)
    }

    /// Grows a box to hold `area`.
    pub fn make_room(&mut self, area: Rect) -> Result<()> {
        let rect = self.board.rect();
        if rect.encloses(area) {
            return Ok(());
        }
        if self.board.topology().grid().is_some() {
            let (name, Rect { width, height, .. }) = (self.board.topology().surface().name(), area);
            return Err(Error::invalid(format!("{width}x{height} cells do not fit this {name}; make it larger first")));
        }
        self.board = cut(&self.board, rect.union(area))?;
        Ok(())
    }

    /// About how much memory a copy holds, at most.
    pub fn bytes(&self) -> u64 {
        let bytes = |board: &Board| 16 * board.rect().width.div_ceil(64) * board.rect().height;
        let floating = self.selection.as_ref().and_then(Selection::piece).map_or(0, |piece| 2 * bytes(piece));
        let drawing = self.answer.as_ref().map_or(0, |answer| bytes(&answer.question.drawing));
        bytes(&self.board)
            + floating
            + drawing
            + self.about.comments.iter().map(|line| 24 + line.len() as u64).sum::<u64>()
    }
}

impl About {
    pub fn photo() -> Self {
        Self { name: None, comments: vec![PHOTO.into()] }
    }

    /// Whether live cells must be drawn light in either theme, or else the board shows as a negative.
    pub fn is_photo(&self) -> bool {
        self.comments.first().is_some_and(|comment| comment == PHOTO)
    }

    pub fn of(pattern: &Pattern) -> Arc<Self> {
        Arc::new(Self { name: pattern.name.clone(), comments: pattern.comments.clone() })
    }
}
