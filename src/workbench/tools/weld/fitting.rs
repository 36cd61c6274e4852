//! Two pieces, the second of them in the hand, and their weld as they lie.

use std::{sync::Arc, time::Duration};

use serde_json::{Value, json};

use super::{
    arrangement::{Arrangement, MARGIN, middle, radius},
    chart::TurnMap,
    choice::ChosenPiece,
};
use crate::{
    job::{Job, Piece, Placement, Weld, WeldOptions, Welded},
    life::{Board, CellSet, Error, Point, Rect, Result, Topology, Turn},
    workbench::{
        Clock, Document,
        document::About,
        pace::Pace,
        protocol::Reorientation,
        status::area,
        tools::scene::{LoopedReaction, MarkedCells, ToolScene},
    },
};

/// A first weld is held back this long, since the smallest often follows, and one after the other would flicker.
const POLISH: Duration = Duration::from_millis(4);
/// The generations for which a reaction stays on show once it has settled and repeated.
const LINGER: u64 = 8;

pub(in crate::workbench::tools) struct Fitting {
    pieces: [Piece; 2],
    pub board_id: u64,
    /// The board without the pieces, if either lay on it.
    beneath: Option<Board>,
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
    /// The weld is near enough to other cells of the board to touch them.
    pub is_crowded: bool,
    /// Those of the turns that have been looked at, while the map is on.
    charts: Vec<TurnMap>,
}

impl Fitting {
    pub(super) fn new(choices: [&ChosenPiece; 2], document: &Document) -> Result<Self> {
        let Arrangement { pieces, beneath, rect, handle } = Arrangement::of(choices, document)?;
        let mut fitting = Self {
            pieces,
            board_id: document.id,
            beneath,
            rect,
            handle,
            turn: Turn::None,
            job: None,
            lower_bound: None,
            found: None,
            cells: MarkedCells::default(),
            is_crowded: false,
            charts: Vec::new(),
        };
        fitting.restart();
        Ok(fitting)
    }

    /// With the second piece placed as in `old`.
    pub(super) fn like(old: &Self, choices: [&ChosenPiece; 2], document: &Document) -> Result<Self> {
        let mut fitting = Self::new(choices, document)?;
        (fitting.turn, fitting.handle) = (old.turn, fitting.nearest_to(old.handle));
        fitting.restart();
        fitting.show_map(!old.charts.is_empty())?;
        Ok(fitting)
    }

    pub fn placement(&self) -> Placement {
        let pivot = self.turn.apply(middle(self.pieces[1].bounds()));
        Placement { turn: self.turn, at: self.handle.offset(-pivot.x, -pivot.y) }
    }

    fn nearest_to(&self, Point { x, y }: Point) -> Point {
        let (rect, inset) = (self.rect, radius(&self.pieces[1]));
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
        (self.job, self.found) = job.map_or_else(|error| (None, Some(Err(error))), |job| (Some(job), None));
        self.lower_bound = None;
        self.redraw();
    }

    /// Works on the weld for a slice at most. Returns whether there is something new to show.
    pub fn work(&mut self, clock: Clock) -> bool {
        let (shown, polished) = (self.weld().map(Board::population), clock() + POLISH);
        let Some(job) = &mut self.job else { return false };
        let mut progress = job.advance(0);
        Pace::spend_in_pieces(clock, |work| {
            progress = job.advance(work);
            !(progress.finished || shown.is_none() && progress.best.is_some() && clock() >= polished)
        });
        self.lower_bound = progress.lower_bound;
        if !progress.finished && progress.best == shown {
            return false;
        }
        self.found = Some(job.result());
        self.job.take_if(|_| progress.finished);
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
        let (mut lying, mut active) = (CellSet::default(), CellSet::default());
        for (piece, placement) in self.pieces.iter().zip([Placement::default(), self.placement()]) {
            let own = CellSet::from_iter(piece.active_cells());
            let placed = |cells: &CellSet| CellSet::from_iter(cells.points().map(|cell| placement.apply(cell)));
            lying.add_all(&placed(&piece.course().start.cells().without(&own)));
            active.add_all(&placed(&own));
        }
        let alive = self.weld().map_or_else(|| lying.clone(), |weld| weld.live_cells().collect());
        let mut changed = lying;
        changed.toggle_all(&alive);
        let at_fault = self.welded().iter().flat_map(|welded| welded.outcome.conflict.clone()).collect();
        let is_near = |board: &Board, cell: Point| {
            board.is_fixed(cell) || board.cells.population_in(Rect::new(cell.x, cell.y, 1, 1).grown(2)) > 0
        };
        self.is_crowded = self.beneath.as_ref().is_some_and(|board| alive.points().any(|cell| is_near(board, cell)));
        self.cells = MarkedCells { differing: active.without(&alive), alive, changed, at_fault };
    }

    pub fn scene(&self) -> ToolScene<'_> {
        ToolScene { rect: self.rect, beneath: self.beneath.as_ref(), cells: &self.cells }
    }

    /// The weld, and each reaction on it. With none, it is played by itself.
    pub fn reactions(&self) -> Result<(CellSet, Vec<LoopedReaction>)> {
        let (Some(welded), Some(weld)) = (self.welded(), self.weld()) else {
            let cause = if self.job.is_some() { "no weld has been found yet" } else { "there is no weld here" };
            return Err(Error::invalid(format!("{cause}; move or turn the second piece")));
        };
        let mut acts = Vec::new();
        for (number, (piece, reaction)) in self.pieces.iter().zip(&welded.reactions).enumerate() {
            let length = piece.course().settles + piece.course().settled.period + LINGER;
            if !piece.active_cells().is_empty() {
                acts.push(LoopedReaction { number, start: reaction.live_cells()?.into_iter().collect(), length });
            }
        }
        let weld = CellSet::from_iter(weld.live_cells());
        if acts.is_empty() {
            acts.push(LoopedReaction { number: self.pieces.len(), start: weld.clone(), length: u64::MAX });
        }
        Ok((weld, acts))
    }

    /// The weld in the pieces' place, or else on a board of its own.
    pub fn to_document(&self, weld: &CellSet, document: &Document) -> Result<Document> {
        let mut draft = Document { selection: None, ..document.clone() };
        match &self.beneath {
            Some(board) => draft.board = board.clone(),
            None => {
                draft.board = Board::blank(self.rect, document.board.rule(), Topology::PLANE)?;
                draft.about = Arc::new(About { name: Some("weld".into()), comments: Vec::new() });
            }
        }
        // A box keeps the scene's size, so that nothing moves on the screen.
        draft.make_room(if draft.board.topology().grid().is_some() { weld.bounds() } else { self.rect })?;
        weld.points().for_each(|cell| draft.board.set(cell, true));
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

    fn chart(&self) -> Option<&TurnMap> {
        self.charts.iter().find(|chart| chart.turn == self.turn)
    }

    /// Returns whether the map has changed. It waits while the hand has no weld to show.
    pub fn work_on_map(&mut self, clock: Clock) -> Result<bool> {
        let chart = self.charts.iter_mut().find(|chart| chart.turn == self.turn && self.found.is_some());
        chart.map_or(Ok(false), |chart| chart.work(clock))
    }

    pub fn map_json(&self) -> Option<Value> {
        self.chart().map(TurnMap::to_json)
    }

    pub fn to_json(&self) -> Value {
        let (placement, welded) = (self.placement(), self.welded());
        let verdict = welded.filter(|_| self.job.is_none()).map(|welded| welded.outcome.status.to_string());
        let added = self.cells.changed.shared_with(&self.cells.alive).population();
        json!({
            "handle": { "x": self.handle.x, "y": self.handle.y },
            "both": area(self.pieces[0].bounds().union(placement.apply_to_rect(self.pieces[1].bounds()))),
            "second": area(placement.apply_to_rect(self.pieces[1].bounds())),
            "placement": placement.to_string(),
            "margin": MARGIN,
            "isBusy": self.job.is_some() || self.chart().is_some_and(TurnMap::is_busy),
            "verdict": verdict,
            "population": self.weld().map(Board::population),
            "lowerBound": self.lower_bound,
            "isNeeded": welded.is_none_or(|welded| welded.needed),
            "added": added,
            "removed": self.cells.changed.population() - added,
            "atFault": self.cells.at_fault.population(),
            "edgeAtFault": welded.and_then(|welded| welded.outcome.edge_at_fault),
            "explanation": match &self.found {
                Some(Err(error)) => Some(error.to_string()),
                _ => welded.and_then(|welded| welded.outcome.explanation.clone()),
            },
            "isOnBoard": self.beneath.is_some(),
            "isCrowded": self.is_crowded,
            "hasMap": !self.charts.is_empty(),
        })
    }
}
