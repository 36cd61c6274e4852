//! Two pieces, the second of them in the hand, and their weld as they lie.

use std::{sync::Arc, time::Duration};

use serde::Serialize;

use super::{
    arrangement::{Arrangement, MARGIN, middle, radius},
    chart::TurnMap,
    choice::ChosenPiece,
    welded::WeldedPieces,
};
use crate::{
    job::{Job, Piece, Placement, Weld, WeldOptions, Welded},
    life::{Board, CellSet, Error, Point, Rect, Result, Topology, Turn},
    request::Clock,
    workbench::{
        call::cautious_pacer,
        cards::interference::Interference,
        editor::document::{About, Document, Provenance},
        protocol::{Cell, Reorientation},
        scene::{CardScene, MarkedCells},
    },
};

/// A first weld is held back this long, since the smallest often follows, and one after the other would flicker.
const POLISH: Duration = Duration::from_millis(4);

pub(super) struct Fitting {
    pieces: [Piece; 2],
    are_on_board: [bool; 2],
    pub board_id: u64,
    /// The board without the pieces, if either lay on it.
    beneath: Option<Board>,
    /// Its live cells.
    others: CellSet,
    /// Has room for every close placement, so that it, and the view, can stay as they are.
    pub rect: Rect,
    /// Where the middle of the second piece's background is. It turns about this cell, so turns undo each other.
    handle: Point,
    turn: Turn,
    /// Until it has finished.
    job: Option<Weld>,
    lower_bound: Option<u64>,
    /// The best so far, which has been run, or else how the job ended.
    found: Option<Result<Welded>>,
    cells: MarkedCells,
    /// What Keep would keep.
    welded_pieces: Option<WeldedPieces>,
    /// Those of the turns that have been looked at, while the map is on.
    charts: Vec<TurnMap>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct FittingFacts {
    handle: Cell,
    both: Rect,
    second: Rect,
    placement: String,
    margin: i64,
    verdict: Option<String>,
    population: Option<u64>,
    lower_bound: Option<u64>,
    is_needed: bool,
    added: u64,
    removed: u64,
    at_fault: u64,
    edge_at_fault: Option<bool>,
    explanation: Option<String>,
    is_on_board: bool,
    interference: Interference,
    has_map: bool,
}

impl Fitting {
    pub fn new(choices: [&ChosenPiece; 2], document: &Document) -> Result<Self> {
        let Arrangement { pieces, are_on_board, beneath, rect, handle } = Arrangement::of(choices, document)?;
        let mut fitting = Self {
            pieces,
            are_on_board,
            board_id: document.id,
            others: beneath.iter().flat_map(Board::live_cells).collect(),
            beneath,
            rect,
            handle,
            turn: Turn::None,
            job: None,
            lower_bound: None,
            found: None,
            cells: MarkedCells::default(),
            welded_pieces: None,
            charts: Vec::new(),
        };
        fitting.restart();
        Ok(fitting)
    }

    /// With the second piece placed as in `old`.
    pub fn like(old: &Self, choices: [&ChosenPiece; 2], document: &Document) -> Result<Self> {
        let mut fitting = Self::new(choices, document)?;
        fitting.turn = old.turn;
        fitting.handle = fitting.nearest_to(old.handle);
        fitting.restart();
        fitting.show_map(!old.charts.is_empty())?;
        Ok(fitting)
    }

    pub fn placement(&self) -> Placement {
        let pivot = self.turn.apply(middle(self.pieces[1].bounds()));
        Placement { turn: self.turn, at: self.handle.offset(-pivot.x, -pivot.y) }
    }

    fn nearest_to(&self, Point { x, y }: Point) -> Point {
        let rect = self.rect;
        let inset = radius(&self.pieces[1]);
        Point::new(
            x.clamp(rect.x + inset, rect.right() - 1 - inset),
            y.clamp(rect.y + inset, rect.bottom() - 1 - inset),
        )
    }

    pub fn move_to(&mut self, handle: Point) -> Result<()> {
        let handle = self.nearest_to(handle);
        if std::mem::replace(&mut self.handle, handle) != handle {
            self.restart();
        }
        Ok(())
    }

    pub fn move_by(&mut self, step: Point) -> Result<()> {
        self.move_to(self.handle.offset(step.x, step.y))
    }

    pub fn turn(&mut self, by: Reorientation) -> Result<()> {
        let by = match by {
            Reorientation::Clockwise => Turn::Cw,
            Reorientation::Anticlockwise => Turn::Ccw,
            Reorientation::LeftRight => Turn::FlipX,
            Reorientation::TopBottom => Turn::FlipY,
        };
        self.turn = self.turn.then(by);
        self.restart();
        self.show_map(!self.charts.is_empty())
    }

    fn restart(&mut self) {
        let job = Weld::new(&self.pieces[0], &self.pieces[1], self.placement(), &WeldOptions::default());
        self.found = job.as_ref().err().cloned().map(Err);
        self.job = job.ok();
        self.lower_bound = None;
        self.redraw();
    }

    /// Works on the weld for a slice at most. Returns whether there is something new to show.
    pub fn work(&mut self, clock: Clock) -> bool {
        let shown = self.weld().map(Board::population);
        let polished = clock() + POLISH;
        let Some(job) = &mut self.job else { return false };
        let mut progress = job.advance(0);
        cautious_pacer().spend(Duration::MAX, clock, |work| {
            progress = job.advance(work);
            !(progress.finished || shown.is_none() && progress.best.is_some() && clock() >= polished)
        });
        self.lower_bound = progress.lower_bound;
        if !progress.finished && progress.best == shown {
            return false;
        }
        self.found = Some(job.result());
        // Pieces that work as they lie are left so, and no smaller weld is sought.
        if progress.finished || self.welded().is_some_and(|welded| !welded.needed) {
            self.job = None;
        }
        self.redraw();
        true
    }

    fn welded(&self) -> Option<&Welded> {
        self.found.as_ref()?.as_ref().ok()
    }

    fn weld(&self) -> Option<&Board> {
        self.welded()?.outcome.board.as_ref()
    }

    fn redraw(&mut self) {
        let mut lying = CellSet::default();
        let mut active = CellSet::default();
        for (piece, placement) in self.pieces.iter().zip([Placement::default(), self.placement()]) {
            lying.extend(piece.background().cells.points().map(|cell| placement.apply(cell)));
            let reactions = piece.parts().reactions;
            active.extend(reactions.iter().flat_map(|it| it.pattern.cells.points()).map(|cell| placement.apply(cell)));
        }
        let active = active.without(&lying);
        let is_needed = self.welded().is_none_or(|welded| welded.needed);
        let alive = self.weld().filter(|_| is_needed).map_or_else(|| lying.clone(), |weld| weld.live_cells().collect());
        let welded = self.welded().filter(|welded| welded.outcome.board.is_some());
        self.welded_pieces = welded
            .and_then(|it| WeldedPieces::new(alive.clone(), it, &self.pieces, self.others.clone(), self.rect).ok());
        let at_fault = match &self.welded_pieces {
            Some(welded) => welded.culprits.clone(),
            None => self.welded().iter().flat_map(|welded| welded.outcome.conflict.clone()).collect(),
        };
        let mut changed = lying;
        changed.toggle_all(&alive);
        self.cells = MarkedCells { differing: active.without(&alive), alive, changed, at_fault };
    }

    pub fn scene(&self) -> CardScene<'_> {
        CardScene { rect: self.rect, beneath: self.beneath.as_ref(), cells: &self.cells }
    }

    pub fn welded_pieces(&self) -> Result<&WeldedPieces> {
        self.welded_pieces.as_ref().ok_or_else(|| {
            let cause = if self.job.is_some() { "no weld has been found yet" } else { "there is no weld here" };
            Error::invalid(format!("{cause}; move or turn the second piece"))
        })
    }

    /// The weld in the pieces' place, or else on a board of its own.
    pub fn to_document(&self, document: &Document) -> Result<Document> {
        let welded = self.welded_pieces()?;
        let mut weld = welded.weld.clone();
        // With no weld needed, a piece of the board stays whole.
        if self.welded().is_some_and(|welded| !welded.needed) {
            (0..2)
                .filter(|&piece| self.are_on_board[piece])
                .for_each(|piece| weld.add_all(&welded.active_cells(piece)));
        }
        let mut draft = Document { selection: None, ..document.clone() };
        match &self.beneath {
            Some(board) => draft.board = board.clone(),
            None => {
                draft = Document { provenance: Provenance::Edited, ..Document::default() };
                draft.board = Board::blank(self.rect, document.board.rule(), Topology::PLANE)?;
                draft.about = Arc::new(About { name: Some("weld".into()), comments: Vec::new() });
            }
        }
        draft.piece = Some(Arc::new(welded.parts.clone()));
        // A box keeps the scene's size, so that nothing moves on the screen.
        draft.make_room(if draft.board.topology().grid().is_some() { weld.bounds() } else { self.rect })?;
        for cell in weld.points() {
            draft.board.set(cell, true);
            draft
                .board
                .set_fixed(cell, self.beneath.is_some() && document.board.get(cell) && document.board.is_fixed(cell));
        }
        Ok(draft)
    }

    pub fn show_map(&mut self, is_wanted: bool) -> Result<()> {
        if !is_wanted {
            self.charts.clear();
        } else if self.chart().is_none() {
            self.charts.push(TurnMap::new(&self.pieces, self.turn, middle(self.pieces[1].bounds()))?);
        }
        Ok(())
    }

    pub fn chart(&self) -> Option<&TurnMap> {
        self.charts.iter().find(|chart| chart.turn == self.turn)
    }

    /// Returns whether the map has changed. It waits while the hand has no weld to show.
    pub fn work_on_map(&mut self, clock: Clock) -> Result<bool> {
        let chart = self.charts.iter_mut().find(|chart| chart.turn == self.turn && self.found.is_some());
        chart.map_or(Ok(false), |chart| chart.work(clock))
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some() || self.chart().is_some_and(TurnMap::is_busy)
    }

    pub fn facts(&self) -> FittingFacts {
        let welded = self.welded();
        let second = self.placement().apply_to_rect(self.pieces[1].bounds());
        let added = self.cells.changed.shared_with(&self.cells.alive).population();
        FittingFacts {
            handle: self.handle.into(),
            both: self.pieces[0].bounds().union(second),
            second,
            placement: self.placement().to_string(),
            margin: MARGIN,
            verdict: welded.filter(|_| self.job.is_none()).map(|welded| welded.outcome.status.to_string()),
            population: self.welded_pieces.as_ref().map(|welded| welded.weld.population()),
            lower_bound: self.lower_bound,
            is_needed: welded.is_none_or(|welded| welded.needed),
            added,
            removed: self.cells.changed.population() - added,
            at_fault: self.cells.at_fault.population(),
            edge_at_fault: welded.and_then(|welded| welded.outcome.edge_at_fault),
            explanation: match &self.found {
                Some(Err(error)) => Some(error.to_string()),
                _ => welded.and_then(|welded| welded.outcome.explanation.clone()),
            },
            is_on_board: self.beneath.is_some(),
            interference: self.welded_pieces.as_ref().map_or(Interference::None, |welded| welded.interference),
            has_map: !self.charts.is_empty(),
        }
    }
}
