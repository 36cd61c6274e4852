//! What a weld must do: rest, and take each piece's reaction while the other piece rests.
//!
//! Beside a still piece, a reaction's history is its own, recorded once and only carried to its place. Beside an
//! oscillator or a gun the two differences are laid over each other, so that history is recorded for each placement.

use std::{collections::BTreeMap, sync::Arc};

use super::Placement;
use crate::{
    job::{
        Piece,
        piece::{PieceRole, Recording},
    },
    life::{Board, CellSet, Error, Point, Rect, Result},
    reaction::{History, MAX_SETTLING, Meter, Trial, least_common_multiple},
};

/// Rotors that are further apart than this are not said to meet.
const FURTHEST_MEETING: i64 = 16;

/// A piece in its place.
#[derive(Clone)]
pub(super) struct PlacedPiece {
    pub piece: Piece,
    pub placement: Placement,
}

pub(super) struct WeldHistories {
    pub histories: Vec<History>,
    /// The cells that show, with no search, that there is no weld.
    pub clash: Vec<Point>,
    /// Whether ships of the two pieces may meet far away, where they are not followed.
    pub lanes_converge: bool,
    /// The state in which each rotor cell rests, as far as the histories reach.
    rotor: BTreeMap<Point, bool>,
    /// Each piece's rotor, on the board and its border.
    rotors: [CellSet; 2],
    /// Trials of one piece, which are carried to their place only when there is a weld to run.
    own_trials: Vec<(Arc<Recording>, Placement)>,
    shared_trials: Vec<Trial>,
}

impl PlacedPiece {
    pub fn cells(&self, cells: impl IntoIterator<Item = Point>) -> impl Iterator<Item = Point> {
        cells.into_iter().map(|cell| self.placement.apply(cell))
    }

    fn own(&self, window: Rect) -> Rect {
        self.placement.inverse().apply_to_rect(window)
    }

    fn is_still_at_rest(&self) -> bool {
        self.piece.resting().course.is_still()
    }

    fn is_gun(&self) -> bool {
        !self.piece.resting().course.settled.stream.is_empty()
    }

    /// The piece at rest, from some generation on.
    async fn resting_from(&self, generation: u64, meter: &Meter) -> Trial {
        let mut universe = self.piece.resting().course.start.clone();
        for _ in 0..generation {
            meter.spend(universe.step()).await;
        }
        Trial::new(universe, self.piece.background_cells(), 0, 0).carried(|cell| self.placement.apply(cell))
    }
}

impl WeldHistories {
    /// `lying` is the board with both backgrounds on it.
    pub async fn of(sides: &[PlacedPiece; 2], lying: &Board, meter: &Meter) -> Result<Self> {
        let mut both = Self {
            histories: Vec::new(),
            clash: Vec::new(),
            lanes_converge: false,
            rotor: BTreeMap::new(),
            rotors: Default::default(),
            own_trials: Vec::new(),
            shared_trials: Vec::new(),
        };
        let [first, second] = sides;
        let mut beside_running = Vec::new();
        for (side, other, is_first) in [(first, second, true), (second, first, false)] {
            // Two pieces that never rest have one history at rest, which the first of them records.
            let resting = (!side.is_still_at_rest()).then(|| (side.piece.resting(), is_first));
            for (role, is_due) in resting.into_iter().chain(side.piece.reacting().iter().map(|role| (role, true))) {
                let recording = side.piece.recording(role, side.own(lying.rect().grown(2)), meter).await?;
                let history = recording.history.carried(|cell| side.placement.apply(cell), lying.rect().grown(1));
                for (cell, alive) in history.rotor() {
                    both.rotors[usize::from(!is_first)].insert(cell);
                    both.clash.extend((*both.rotor.entry(cell).or_insert(alive) != alive).then_some(cell));
                }
                if other.is_still_at_rest() {
                    both.histories.push(history);
                    both.own_trials.push((recording, side.placement));
                } else {
                    beside_running.push((side, role, other, is_due, history));
                }
            }
        }
        if sides.iter().all(PlacedPiece::is_still_at_rest) {
            both.histories.push(History::default());
        }
        if both.clash.is_empty() {
            for (side, role, other, ..) in beside_running.into_iter().filter(|&(.., is_due, _)| is_due) {
                both.add_beside(side, role, other, lying, meter).await?;
            }
            both.clash = both.clash_within_a_block(lying);
        } else {
            both.histories.extend(beside_running.into_iter().map(|(.., history)| history));
        }
        both.clash.sort_unstable();
        both.clash.dedup();
        Ok(both)
    }

    /// Adds the history of a role beside a piece that never rests.
    async fn add_beside(
        &mut self,
        side: &PlacedPiece,
        role: &PieceRole,
        other: &PlacedPiece,
        lying: &Board,
        meter: &Meter,
    ) -> Result<()> {
        let (ours, theirs) = (&role.course, &other.piece.resting().course);
        let fences =
            [side.placement.apply_to_rect(ours.settled.fence), other.placement.apply_to_rect(theirs.settled.fence)];
        let mut window = fences.into_iter().fold(lying.rect().grown(2), Rect::union);
        let lanes_converge = |window: Rect| {
            ours.lanes_beyond(side.own(window)).map(|lane| lane.carried(|cell| side.placement.apply(cell))).any(
                |lane| {
                    let mut others =
                        theirs.lanes_beyond(other.own(window)).map(|l| l.carried(|c| other.placement.apply(c)));
                    others.any(|other| lane.crosses(other) && !lane.has_velocity_of(other))
                },
            )
        };
        if lanes_converge(window) {
            // Lanes along rows, columns and diagonals cross within this, unless they run side by side.
            window = window.grown((window.width + window.height) as i64);
            self.lanes_converge |= lanes_converge(window);
        }

        let period = ours.settled.period;
        let their_period = theirs.settled.period;
        let both = least_common_multiple(period, their_period);
        if both > MAX_SETTLING {
            return Err(Error::too_large(format!(
                "periods {period} and {their_period} repeat together after {both} generations, and the limit is \
                 {MAX_SETTLING}; weld a catalyst of one piece, with its reaction, in place of the whole"
            )));
        }
        let their_steady = theirs.steady_from(other.own(window))?;
        let length = ours.steady_from(side.own(window))?.max(their_steady) + both;
        // A gun has been firing for ever, although its file may not show that.
        let long_ago = if other.is_gun() { their_steady.next_multiple_of(their_period) } else { 0 };
        let mut trials = Vec::new();
        for trial in ours.trials(side.piece.background_cells(), side.own(window), meter).await? {
            let mut trial = trial.carried(|cell| side.placement.apply(cell));
            if trial.generation == ours.last_start() as i64 {
                trial.length = length - ours.last_start();
            }
            if trial.generation >= 0 && long_ago > 0 {
                trials.push((trial.clone(), trial.generation as u64));
            }
            let phase = trial.generation.rem_euclid(their_period as i64) as u64;
            trials.push((trial, long_ago + phase));
        }

        let mut history = History::default();
        let reference = self.live_rotor();
        for (trial, their_generation) in trials {
            let trial = trial.beside(other.resting_from(their_generation, meter).await);
            trial.clone().record(&mut history, &reference, meter).await?;
            self.shared_trials.push(trial);
        }
        for (cell, alive) in history.rotor() {
            self.rotor.entry(cell).or_insert(alive);
        }
        self.histories.push(history);
        Ok(())
    }

    pub fn live_rotor(&self) -> CellSet {
        self.rotor.iter().filter(|&(_, &alive)| alive).map(|(&cell, _)| cell).collect()
    }

    fn suits(&self, centre: Point, code: usize, board: &Board) -> bool {
        let rule = board.rule();
        self.histories.iter().flat_map(|history| history.transitions(centre)).all(|made| made.suits(code, &rule))
    }

    /// The rotor cells of the first block that no choice of its other cells suits, if there is such a block.
    fn clash_within_a_block(&self, board: &Board) -> Vec<Point> {
        let centres = CellSet::from_iter(self.histories.iter().flat_map(History::centres)).sorted();
        let is_torn = |&centre: &Point| {
            // Cells off the board count as free too, so that the clash holds at any margin.
            let is_free = |cell| !self.rotor.contains_key(&cell);
            let free = centre.code(is_free);
            let alive = centre.code(|cell| self.rotor.get(&cell) == Some(&true));
            let mut choices =
                std::iter::successors(Some(0), |&set: &usize| (set != free).then(|| set.wrapping_sub(free) & free));
            !choices.any(|choice| self.suits(centre, alive | choice, board))
        };
        let Some(centre) = centres.into_iter().find(is_torn) else { return Vec::new() };
        let is_rotor = |cell: &Point| self.rotor.contains_key(cell) || *cell == centre;
        centre.block().into_iter().filter(is_rotor).collect()
    }

    /// The piece, if any, that is at the clash only with a ship that comes or goes.
    pub fn lane_at_fault(&self, sides: &[PlacedPiece; 2]) -> Option<usize> {
        sides.iter().zip(&self.rotors).position(|(PlacedPiece { piece, placement }, rotor)| {
            let is_in_body = |&cell: &Point| {
                piece.roles().iter().any(|role| role.course.body.contains(placement.inverse().apply(cell)))
            };
            let own = Vec::from_iter(self.clash.iter().copied().filter(|&cell| rotor.contains(cell)));
            !own.is_empty() && !own.iter().any(is_in_body)
        })
    }

    /// The cells of each rotor that are nearest to the other, or that share a block with it, in reading order.
    pub fn meeting(&self) -> Vec<Point> {
        let [first, second] = &self.rotors;
        let within = |distance: i64| {
            let is_near = |cell: Point, other: &CellSet| {
                Rect::new(cell.x, cell.y, 1, 1).grown(distance).points().any(|near| other.contains(near))
            };
            let cells = first.points().filter(|&cell| is_near(cell, second));
            CellSet::from_iter(cells.chain(second.points().filter(|&cell| is_near(cell, first)))).sorted()
        };
        (2..=FURTHEST_MEETING).map(within).find(|cells| !cells.is_empty()).unwrap_or_default()
    }

    /// Whether a board has all the histories.
    pub fn holds_on(&self, board: &Board) -> bool {
        let mut centres = self.histories.iter().flat_map(History::centres).chain(board.violations());
        self.rotor.iter().all(|(&cell, &alive)| board.get(cell) == alive)
            && centres.all(|centre| self.suits(centre, centre.code(|cell| board.get(cell)), board))
    }

    /// Runs a weld through every trial with the plain stepper.
    pub fn confirm(&self, sides: &[PlacedPiece; 2], weld: &Board) -> Result<()> {
        let cells = CellSet::from_iter(weld.live_cells());
        let reference = self.live_rotor();
        let own = self.own_trials.iter().flat_map(|(recording, placement)| {
            recording.trials.iter().map(|trial| trial.carried(|cell| placement.apply(cell)))
        });
        let mut trials = own.chain(self.shared_trials.iter().cloned());
        let rests = !sides.iter().all(PlacedPiece::is_still_at_rest) || weld.is_still();
        if rests && trials.all(|trial| trial.faults(&cells, &reference).is_empty()) {
            return Ok(());
        }
        Err(Error::internal("a weld changed a piece's history"))
    }
}
