//! The smallest weld at one placement.

use std::{fmt, io::Write};

use super::{
    Placement,
    histories::{PlacedPiece, WeldHistories},
};
use crate::{
    exact::{Goal, Objective, Problem, StatorShape},
    job::{Job, Outcome, Piece, PieceParts, Reaction, Status, exact::ExactSearch},
    life::{Board, CellSet, Error, Margin, Pattern, Progress, Result, Symmetry, Topology, bounds_of},
    reaction::Sliced,
    signal::Output,
};

/// The longest side of a weld's board.
const MAX_SIDE: u64 = 4096;

/// The settings of [`Weld`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WeldOptions {
    /// The room for the weld around the bounds of both backgrounds. The default is 4.
    pub margin: Margin,
    /// What to make least, in order of importance. A box is that of the weld alone. Population breaks ties.
    pub minimize: Vec<Objective>,
    /// Steers the search for better answers. Every seed leads to the same least population.
    pub seed: u64,
}

impl WeldOptions {
    pub(crate) const DEFAULT_MARGIN: u32 = 4;
}

impl Default for WeldOptions {
    fn default() -> Self {
        Self { margin: Self::DEFAULT_MARGIN.into(), minimize: Vec::new(), seed: 0 }
    }
}

/// What came of one placement.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Welded {
    /// Of the second piece.
    pub placement: Placement,
    /// False if the pieces work as they lie. The weld is then no larger than they are, and may be smaller.
    pub needed: bool,
    /// Its board is the weld alone, and its `changed` counts from the two backgrounds as they lie.
    pub outcome: Outcome,
    /// The weld with the active cells of each of the first piece's reactions, and then of the second's. A piece that
    /// has none gives the weld as it is. Empty if there is no weld.
    pub reactions: Vec<Pattern>,
    /// The signal that comes out of each of those.
    pub outputs: Vec<Option<Output>>,
}

/// The job that finds the smallest background on which each of two pieces does what it does on its own.
///
/// Each piece's reaction runs while the other piece rests. An oscillator or a gun runs throughout.
///
/// ```
/// use still_life::{Job, Pattern, Piece, Placement, Point, Turn, Weld, WeldOptions};
///
/// let eater = Piece::new(&Pattern::example("eater-1").unwrap())?;
/// let placement = Placement { turn: Turn::Cw, at: Point::new(8, 2) };
/// let welded = Weld::new(&eater, &eater, placement, &WeldOptions::default())?.run()?;
/// assert_eq!((welded.needed, welded.outcome.board.map(|weld| weld.population())), (true, Some(18)));
/// # Ok::<(), still_life::Error>(())
/// ```
pub struct Weld {
    sides: [PlacedPiece; 2],
    /// Both backgrounds as they lie.
    lying: Board,
    options: WeldOptions,
    needed: bool,
    state: WeldState,
}

enum WeldState {
    Recording(Sliced<Result<WeldHistories>>),
    Searching(Box<WeldSearch>),
    Ended(Box<Result<Outcome>>),
}

struct WeldSearch {
    recorded: WeldHistories,
    search: ExactSearch,
}

impl Weld {
    /// The first piece stays where it is. Fails if the pieces differ in rule, or lie too far apart.
    pub fn new(first: &Piece, second: &Piece, placement: Placement, options: &WeldOptions) -> Result<Self> {
        check_rules(first, second)?;
        let bounds = [first.bounds(), placement.apply_to_rect(second.bounds())];
        if !bounds[1].is_within_limit() {
            return Err(Error::out_of_range());
        }
        let rect = options.margin.around(bounds[0].union(bounds[1]));
        if rect.width.max(rect.height) > MAX_SIDE {
            return Err(Error::too_large(format!(
                "the pieces and the margin span {}x{} cells, and the limit is {MAX_SIDE} each way; bring them closer",
                rect.width, rect.height
            )));
        }
        let mut lying = Board::blank(rect, first.rule(), Topology::PLANE)?;
        let sides = [(first, Placement::default()), (second, placement)];
        let sides = sides.map(|(piece, placement)| PlacedPiece { piece: piece.clone(), placement });
        for side in &sides {
            side.cells(side.piece.background_cells().points()).for_each(|cell| lying.set(cell, true));
        }
        let recording = record(sides.clone(), lying.clone());
        Ok(Self { sides, lying, options: options.clone(), needed: true, state: WeldState::Recording(recording) })
    }

    /// The smallest weld so far, which has yet to be run. It changes only when [`Progress::best`] does.
    pub fn best(&self) -> Option<&Board> {
        let WeldState::Searching(searching) = &self.state else { return None };
        searching.search.minimiser.best()
    }

    /// Writes the problem as WCNF, for any MaxSAT solver. The file's optimum is the least population, and a comment
    /// `c cell V X Y` names each cell's variable.
    pub fn write_wcnf(&self, mut writer: impl Write) -> Result<()> {
        let recorded = record(self.sides.clone(), self.lying.clone()).run()?;
        self.problem(&recorded)?.write_wcnf(&mut writer)
    }

    fn problem(&self, recorded: &WeldHistories) -> Result<Problem> {
        let inner_box = recorded.live_rotor().bounds();
        let shape = StatorShape { symmetry: Symmetry::C1, objectives: &self.options.minimize, inner_box };
        Problem::smallest_with(self.lying.clone(), &Vec::from_iter(&recorded.histories), &shape)
    }

    fn start(&mut self, recorded: WeldHistories) -> Result<WeldState> {
        let ended = |outcome| Ok(WeldState::Ended(Box::new(Ok(outcome))));
        if !recorded.clash.is_empty() {
            let reason = "the two histories contradict each other";
            let lane = recorded.lane_at_fault(&self.sides).map_or_else(String::new, |side| {
                format!(
                    " on the lane of a ship of the {} piece, which is kept clear for ever, in and out",
                    ["first", "second"][side]
                )
            });
            let outcome =
                Outcome::impossible(recorded.clash, format!("proven to have no weld, at any margin; {reason}{lane}"));
            return ended(Outcome { reason: Some(reason.into()), edge_at_fault: Some(false), ..outcome });
        }
        if recorded.lanes_converge {
            return ended(Outcome::undecided(0, "ships of the two pieces fly side by side, and may meet far away"));
        }
        let problem = self.problem(&recorded)?;
        let mut search = ExactSearch::new(problem, Goal::Best, self.options.seed, self.lying.cells.clone());
        self.needed = !recorded.holds_on(&self.lying);
        if !self.needed {
            search.minimiser.offer(self.lying.cells.clone());
        }
        Ok(WeldState::Searching(Box::new(WeldSearch { recorded, search })))
    }

    /// Whether the pieces work as they lie, and are then as small as this.
    fn gains_nothing(&self, weld: &Board) -> bool {
        let has_same_box = || bounds_of(weld.live_cells()) == bounds_of(self.lying.live_cells());
        !self.needed
            && weld.population() == self.lying.population()
            && (self.options.minimize.is_empty() || has_same_box())
    }

    /// As [`finish`](Job::finish), but the job can go on.
    pub(crate) fn result(&self) -> Result<Welded> {
        let mut outcome = match &self.state {
            WeldState::Recording(_) => Outcome::undecided(0, "stopped while the pieces' histories were being recorded"),
            WeldState::Ended(outcome) => (**outcome).clone()?,
            WeldState::Searching(searching) => searching.search.finish_with(|weld| {
                let weld = if self.gains_nothing(&weld) { self.lying.clone() } else { weld };
                searching.recorded.confirm(&self.sides, &weld)?;
                Ok(Outcome::checked(weld, &self.lying.cells, 0))
            })?,
        };
        if let (WeldState::Searching(searching), Status::Impossible) = (&self.state, outcome.status)
            && outcome.conflict.is_empty()
        {
            // The transitions clash whatever states the rotors rest in, so the search had no cell to blame.
            outcome.conflict = searching.recorded.meeting();
            outcome.reason = Some("no cells between the two rotors suit both histories".into());
        }
        let mut reactions = Vec::new();
        let mut outputs = Vec::new();
        for (weld, side) in outcome.board.iter().flat_map(|weld| self.sides.iter().map(move |side| (weld, side))) {
            for role in side.piece.roles() {
                let mut cells = CellSet::from_iter(weld.live_cells());
                side.cells(side.piece.differences(role).points()).for_each(|cell| cells.toggle(cell));
                reactions.push(Pattern::from_cells(cells.points(), weld.rule())?);
                let carried = |output: &Output| output.carried(side.placement.turn, |cell| side.placement.apply(cell));
                outputs.push(role.output.as_ref().map(carried).transpose()?);
            }
        }
        Ok(Welded { placement: self.sides[1].placement, needed: self.needed, outcome, reactions, outputs })
    }
}

fn record(sides: [PlacedPiece; 2], lying: Board) -> Sliced<Result<WeldHistories>> {
    Sliced::new(|meter| async move { WeldHistories::of(&sides, &lying, &meter).await })
}

pub(super) fn check_rules(first: &Piece, second: &Piece) -> Result<()> {
    let rules = [first.rule(), second.rule()];
    if rules[0] == rules[1] {
        return Ok(());
    }
    Err(Error::invalid(format!("the pieces are in different rules, {} and {}", rules[0], rules[1]))
        .advising("give --rule to run both in one"))
}

impl Job for Weld {
    type Output = Welded;

    fn advance(&mut self, mut work: u64) -> Progress {
        if let WeldState::Recording(recording) = &mut self.state {
            let Some(recorded) = recording.advance(work) else {
                return Progress { detail: Some("recording the histories".into()), ..Progress::default() };
            };
            self.state = recorded
                .and_then(|recorded| self.start(recorded))
                .unwrap_or_else(|e| WeldState::Ended(Box::new(Err(e))));
            work = 0;
        }
        match &mut self.state {
            WeldState::Searching(searching) => searching.search.advance(work),
            _ => Progress { finished: true, ..Progress::default() },
        }
    }

    fn finish(self) -> Result<Welded> {
        self.result()
    }
}

impl Welded {
    /// The weld as a piece, if there is one.
    pub fn parts(&self) -> Option<PieceParts> {
        let reactions = self.reactions.iter().zip(&self.outputs);
        let reactions = reactions.map(|(pattern, output)| Reaction::new(pattern.clone(), output.clone())).collect();
        Some(PieceParts { background: self.outcome.board.as_ref()?.to_pattern(), reactions })
    }

    /// Whether more work could not change it.
    pub(super) fn is_proven(&self) -> bool {
        matches!(self.outcome.status, Status::Optimal | Status::Impossible)
    }
}

impl fmt::Debug for Weld {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Weld").field("placement", &self.sides[1].placement).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Point, Turn};

    #[test]
    fn a_weld_must_oscillate_if_a_piece_does() {
        let [beacon, eater] =
            ["xp2_318c".parse().ok(), Pattern::example("eater-1")].map(|piece| Piece::new(&piece.unwrap()).unwrap());
        let placement = Placement { turn: Turn::Half, at: Point::new(6, 6) };
        let welded = Weld::new(&beacon, &eater, placement, &WeldOptions::default()).unwrap().run().unwrap();
        assert!(welded.is_proven() && !welded.outcome.board.unwrap().is_still());
    }

    #[test]
    fn a_weld_must_be_still_and_do_both_jobs() {
        let eater = Piece::new(&Pattern::example("eater-1").unwrap()).unwrap();
        let placement = Placement { turn: Turn::Cw, at: Point::new(9, 2) };
        let mut job = Weld::new(&eater, &eater, placement, &WeldOptions::default()).unwrap();
        assert!(!job.result().unwrap().is_proven());
        while !job.advance(1 << 20).finished {}
        let welded = job.result().unwrap();
        assert!(welded.is_proven() && !welded.needed);

        let WeldState::Searching(searching) = &job.state else { panic!("the histories do not clash") };
        let verdicts =
            |board: &Board| (searching.recorded.confirm(&job.sides, board).is_ok(), searching.recorded.holds_on(board));
        assert_eq!(verdicts(&job.lying), (true, true));
        let mut with_stray_cell = job.lying.clone();
        with_stray_cell.set(Point::new(12, -4), true);
        assert_eq!(verdicts(&with_stray_cell), (false, false));
        let mut with_one_eater = job.lying.clone();
        eater.background_cells().points().for_each(|cell| with_one_eater.set(cell, false));
        assert!(with_one_eater.is_still());
        assert_eq!(verdicts(&with_one_eater), (false, false));
    }
}
