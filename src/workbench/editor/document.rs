//! What is edited, undone and saved: a board with its description and its selection.

use std::sync::Arc;

use super::{drawing::Drawing, piece, selection::BoardSelection};
use crate::{
    job::PieceParts,
    life::{BitGrid, Board, Error, Pattern, Point, Rect, Result, Rule, Surface, Symmetry, Topology},
    workbench::protocol::{Brush, FixedCells},
};

const MAX_CELLS: u128 = 4096 * 4096;
const MAX_SIDE: u64 = 8192;
/// As far from the origin as Golly edits.
const MAX_COORDINATE: i64 = 1_000_000_000;
/// A pattern with no board of its own gets this many cells on each side, on a board of at least `FIRST_SIDE`.
pub(in crate::workbench) const ROOM: u64 = 6;
const FIRST_SIDE: u64 = 32;
/// Every update carries the name, so only its start is sent.
const MAX_NAME: usize = 200;
const MAX_STROKE: u64 = 1 << 16;
/// As a comment, this travels with the board through files, links and the autosave.
const PHOTO: &str = "A mosaic of a picture: live cells are the light parts.";

#[derive(Clone)]
pub(in crate::workbench) struct Document {
    pub board: Board,
    /// Shared, since every step of the history has it.
    pub about: Arc<About>,
    pub selection: Option<BoardSelection>,
    /// What drawing, Clear, Randomize and the searches keep to.
    pub symmetry: Symmetry,
    /// Set from when an exact search puts its answer on the board until a cell is next changed.
    pub drawing: Option<Arc<Drawing>>,
    /// What the last result or file said that the board is. It counts only while [`Document::piece`] gives it.
    pub piece: Option<Arc<PieceParts>>,
    /// Each board that is opened gets a number of its own.
    pub id: u64,
    /// The autosave that it is stored in. Unlike the id, this also changes when the board is wiped.
    pub record: u64,
    /// Names the board's exact state: each change gives a new one, and Undo brings back the old.
    pub version: u64,
    pub provenance: Provenance,
}

/// Tells the autosave how much would be lost with a board.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::workbench) enum Provenance {
    Opened,
    Edited,
    /// It was cleared or made random, and has been changed only by searches since.
    Scratch,
    /// Marks a draft in which all live cells were cleared or made random. It is committed as scratch.
    Wiped,
}

#[derive(Default, PartialEq)]
pub(in crate::workbench) struct About {
    pub name: Option<String>,
    pub comments: Vec<String>,
}

impl Default for Document {
    fn default() -> Self {
        Self::blank(FIRST_SIDE, FIRST_SIDE, Rule::LIFE).expect("the first board is small")
    }
}

pub(in crate::workbench) fn short_name(name: &str) -> String {
    name.chars().take(MAX_NAME).collect()
}

/// Refuses a board that is too large to edit at the speed of a click.
pub(in crate::workbench) fn check_size(rect: Rect) -> Result<()> {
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
pub(in crate::workbench) fn resized(rect: Rect, width: u64, height: u64) -> Rect {
    let start = |from: i64, old: u64, new: u64| from + (old / 2) as i64 - (new / 2) as i64;
    Rect::new(start(rect.x, rect.width, width), start(rect.y, rect.height, height), width, height)
}

/// The cells and marks within a rectangle, as a box.
pub(in crate::workbench) fn cut(board: &Board, rect: Rect) -> Result<Board> {
    check_size(rect)?;
    let mut part = Board::blank(rect, board.rule(), Topology::PLANE)?;
    part.cells = board.cells.cropped(rect);
    part.fixed = board.fixed.cropped(rect);
    Ok(part)
}

/// The cells of a board that a command may change: the selection with its images, or else all.
pub(in crate::workbench) fn scope(board: Rect, selection: Option<Rect>, symmetry: Symmetry) -> BitGrid {
    let mut scope = BitGrid::new(board);
    scope.fill(selection.unwrap_or(board), true);
    if selection.is_some() { symmetry.with_images(&scope) } else { scope }
}

impl Document {
    fn new(board: Board, about: Arc<About>) -> Self {
        Self {
            board,
            about,
            selection: None,
            symmetry: Symmetry::C1,
            drawing: None,
            piece: None,
            id: 0,
            record: 0,
            version: 0,
            provenance: Provenance::Opened,
        }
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

    /// A piece, with room for all its reactions.
    pub fn of_piece(parts: PieceParts) -> Result<Self> {
        let all = parts.reactions.iter().fold(parts.background.occupied(), |all, it| all.union(it.pattern.occupied()));
        let board = cut(&Self::open(parts.pattern())?.board, all.grown(ROOM as i64))?;
        Ok(Self { piece: Some(Arc::new(parts)), ..Self::new(board, Arc::default()) })
    }

    pub fn to_pattern(&self) -> Pattern {
        let mut pattern = self.board.to_pattern();
        pattern.name = self.about.name.clone();
        pattern.comments = self.about.comments.clone();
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

    /// The selection, if the user has drawn it. Only such a one confines a job.
    pub fn chosen_area(&self) -> Option<Rect> {
        self.selection.as_ref().filter(|selection| !selection.is_implicit).map(|selection| selection.rect)
    }

    /// The selected cells, without what they float over, or else all.
    pub fn selected(&self) -> Result<Pattern> {
        let Some(selection) = &self.selection else { return Ok(self.to_pattern()) };
        let mut pattern = cut(selection.piece().unwrap_or(&self.board), selection.rect)?.to_pattern();
        pattern.set_rule(self.board.rule())?;
        Ok(pattern)
    }

    /// The piece that the chosen area is, or else the board.
    pub fn piece(&self) -> Option<&Arc<PieceParts>> {
        self.piece
            .as_ref()
            .filter(|parts| piece::fits(parts, &self.board, self.chosen_area().unwrap_or(self.board.rect())))
    }

    /// The board as a search for catalysts takes it: a piece's first reaction is on it, and its background is fixed.
    pub fn reaction(&self) -> Result<Board> {
        let first = self.piece().and_then(|parts| Some((parts, *parts.distinct_reactions().first()?)));
        let Some((parts, reaction)) = first else { return Ok(self.board.clone()) };
        let board = cut(&self.board, self.board.rect().union(reaction.pattern.occupied()))?;
        let mut board = piece::showing(&board, parts, &reaction.pattern);
        reaction.pattern.cells.points().for_each(|cell| board.set_fixed(cell, parts.background.cells.get(cell)));
        Ok(board)
    }

    /// Makes floating cells part of the board. They stay selected.
    pub fn anchor(&mut self) {
        self.selection.iter_mut().for_each(|selection| selection.floating = None);
    }

    pub fn drop_implicit_selection(&mut self) {
        self.selection.take_if(|selection| selection.is_implicit);
    }

    pub fn is_floating(&self) -> bool {
        self.selection.as_ref().is_some_and(|selection| selection.floating.is_some())
    }

    fn scope(&self) -> BitGrid {
        scope(self.board.rect(), self.selected_area(), self.symmetry)
    }

    pub fn layer(&mut self, layer: Brush) -> &mut BitGrid {
        match layer {
            Brush::Alive => &mut self.board.cells,
            Brush::Fixed => &mut self.board.fixed,
        }
    }

    pub fn paint(&mut self, layer: Brush, from: Point, to: Point, ink: bool) {
        let rect = self.board.rect();
        let symmetry = self.symmetry;
        let (dx, dy) = (to.x - from.x, to.y - from.y);
        let steps = dx.unsigned_abs().max(dy.unsigned_abs()).clamp(1, MAX_STROKE) as i64;
        let along = |distance: i64, step: i64| (2 * distance * step + steps).div_euclid(2 * steps);
        let line = (0..=steps).map(|step| from.offset(along(dx, step), along(dy, step)));
        for cell in line.filter(|&cell| rect.contains(cell)).flat_map(|cell| symmetry.orbit(cell, rect)) {
            self.layer(layer).set(cell, ink);
        }
    }

    /// Makes the target's free cells random. At density 0, that clears them.
    pub fn randomize(&mut self, density: f64, seed: u64) -> Result<()> {
        let rect = self.board.rect();
        let symmetry = self.symmetry;
        let mut soup = Board::blank(rect, self.board.rule(), Topology::PLANE)?;
        soup.randomize(density, seed)?;
        soup.cells.combine(&symmetry.leaders(rect), |cells, leaders| cells & leaders);
        if self.board.cells.population_in(self.target()) == self.board.population() {
            self.about = Arc::default();
            self.provenance = Provenance::Wiped;
        }
        self.board.confine_to(self.scope());
        self.board.overwrite_free(symmetry.with_images(&soup.cells));
        self.board.release();
        Ok(())
    }

    pub fn fix(&mut self, which: FixedCells) {
        let mut scope = self.scope();
        if let FixedCells::Live = which {
            scope.combine(&self.board.cells, |scope, alive| scope & alive);
        }
        match which {
            FixedCells::All | FixedCells::Live => self.board.fixed.combine(&scope, |fixed, scope| fixed | scope),
            FixedCells::None => self.board.fixed.combine(&scope, |fixed, scope| fixed & !scope),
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
        let moved = |selection: BoardSelection| selection.rect.offset(rect.x - kept.x, rect.y - kept.y);
        let selection = self.selection.take().filter(|selection| !selection.is_implicit && selection.piece().is_none());
        self.selection = selection.and_then(|selection| BoardSelection::within(moved(selection), rect));
        self.board = board;
        Ok(lost)
    }

    /// Grows a box to hold `area`.
    pub fn make_room(&mut self, area: Rect) -> Result<()> {
        let rect = self.board.rect();
        if rect.encloses(area) {
            return Ok(());
        }
        if self.board.topology().grid().is_some() {
            let name = self.board.topology().surface().name();
            let Rect { width, height, .. } = area;
            return Err(Error::invalid(format!("{width}x{height} cells do not fit this {name}; make it larger first")));
        }
        self.board = cut(&self.board, rect.union(area))?;
        Ok(())
    }

    /// This document with the edit that made `after` of `before`, which differs from it by a walk's toggles.
    pub fn with_edit(&self, before: &Self, after: &Self) -> Self {
        let mut edited = after.clone();
        if after.provenance == Provenance::Scratch || after.board.topology() != before.board.topology() {
            return edited;
        }
        let rect = after.board.rect();
        let differing = |a: &BitGrid, b: &BitGrid| {
            let mut grid = a.cropped(rect);
            grid.combine(b, |a, b| a ^ b);
            grid
        };
        let mut touched = differing(&before.board.cells, &after.board.cells);
        touched.combine(&differing(&before.board.fixed, &after.board.fixed), |cells, marks| cells | marks);
        let mut toggles = differing(&self.board.cells, &after.board.cells);
        toggles.combine(&touched, |toggles, touched| toggles & !touched);
        edited.board.cells.combine(&toggles, |cells, toggles| cells ^ toggles);
        edited.version = self.version;
        edited
    }

    /// About how much memory a copy holds, at most.
    pub fn bytes(&self) -> u64 {
        let bytes = |board: &Board| 16 * board.rect().width.div_ceil(64) * board.rect().height;
        let floating = self.selection.as_ref().and_then(BoardSelection::piece).map_or(0, |piece| 2 * bytes(piece));
        let drawing = self.drawing.as_ref().map_or(0, |drawing| bytes(&drawing.board));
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
