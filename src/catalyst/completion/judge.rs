//! Running a background that the exact engine offers, and saying how to mend it if it breaks a limit or a condition.

use std::{ops::RangeInclusive, sync::Arc};

use crate::{
    catalyst::{
        found::FoundCatalyst,
        layout::CellLayout,
        limits::{Conditions, RequiredCells},
        problem::{CellStates, ProblemCells},
        replay::{Replay, Touch, recovery, undisturbed},
        track::{Track, digest},
    },
    life::{Board, CellSet, Error, Point, Result, Topology},
    reaction::Trial,
    simulate::Universe,
};

/// One question for the exact engine.
#[derive(Clone)]
pub(super) struct Subproblem {
    /// It may go on past the rest, for the sake of a condition.
    pub track: Arc<Track>,
    /// The last generation of it that counts. Thousands may wait that differ in this, so they share the track.
    pub last: u32,
    pub fixed: CellStates,
    /// Each has a live cell.
    pub wanted: Vec<Vec<Point>>,
}

impl Subproblem {
    fn fixing(&self, cells: impl IntoIterator<Item = (Point, bool)>) -> Self {
        Self { fixed: self.fixed.iter().copied().chain(cells).collect(), ..self.clone() }
    }
}

fn outside_zone(cell: Point) -> [(Point, bool); 9] {
    cell.block().map(|cell| (cell, false))
}

pub(super) enum Judgement {
    Catalyst(FoundCatalyst),
    /// Subproblems that between them allow every catalyst that the last one did, but not this background.
    Mends(Vec<Subproblem>),
    /// No background with this track can be listed.
    Hopeless,
}

pub(super) struct Judge {
    pub cells: ProblemCells,
    pub layout: Arc<CellLayout>,
    pub conditions: Conditions,
}

impl Judge {
    /// All that is known to be asked of a track's background before any has been tried.
    pub fn first_subproblem(&self, track: &Track) -> Subproblem {
        let last = track.last_generation();
        Subproblem {
            track: Arc::new(track.clone()),
            last,
            fixed: self.clear_of_zone(track, last).flat_map(outside_zone).collect(),
            wanted: Vec::from_iter(Some(self.cells.wanted.clone()).filter(|cells| !cells.is_empty())),
        }
    }

    /// The cells that differ during a rest that ends in generation `end`, and so must be outside the zone.
    pub fn clear_of_zone(&self, track: &Track, end: u32) -> impl Iterator<Item = Point> {
        let limits = &self.layout.limits;
        let rest = if limits.least_period.is_some() { 0 } else { limits.rest };
        track.differing(end, rest).filter(|&cell| !self.cells.exempt.get(cell))
    }

    pub fn play(&self, background: &[Point], last: u32) -> Replay {
        Replay::new(background.iter().copied().collect(), self.cells.active.points(), self.cells.rule, last)
    }

    pub fn follows(&self, replay: &Replay, track: &Track) -> bool {
        let area = self.layout.area();
        let rests_alike = |&cell: &Point| replay.background.contains(cell) == track.alive.contains(&cell);
        replay.differences.iter().zip(&track.differences).all(|(played, tracked)| {
            played.iter().filter(|&&cell| area.contains(cell)).eq(tracked) && tracked.iter().all(rests_alike)
        })
    }

    pub fn examine(&self, board: &Board, track: &Track, subproblem: &Subproblem) -> Result<Judgement> {
        let limits = &self.layout.limits;
        let last = track.last_generation();
        let contact = track.contact;
        let background = Vec::from_iter(board.live_cells());
        let replay = self.play(&background, self.conditions.horizon(last).unwrap_or(0).max(last));
        let touches = replay.touches(&self.cells, last);
        let period = limits.least_period.and_then(|_| replay.period(last));
        let (recovery, end) = match (limits.least_period, period) {
            (Some(_), None) => return Ok(Judgement::Hopeless),
            (Some(_), Some(period)) => (contact.max(last - period), last),
            (None, _) => {
                let recovery = recovery(&touches, contact, limits.rest);
                (recovery, recovery + limits.rest - 1)
            }
        };
        if !board.is_still() || !self.follows(&replay, &subproblem.track) || end > last {
            return Err(Error::internal("a catalyst does not have the history that it was made for"));
        }
        let mends = if end < last {
            Some(vec![self.disturbing_rest(end, track, subproblem)])
        } else {
            self.mend_limits(&replay, &touches, last, subproblem)
                .or_else(|| self.mend_conditions(&replay, track, subproblem))
        };
        if let Some(mends) = mends {
            return Ok(Judgement::Mends(mends));
        }
        self.confirm(&replay.background, last)?;
        Ok(Judgement::Catalyst(FoundCatalyst {
            background: background.into(),
            history: digest(track),
            contact,
            recovery,
            period,
            active: touches.chunk_by(|a, b| a.0 == b.0).map(|same| same.len() as u32).max().unwrap_or(0),
            is_least: false,
        }))
    }

    /// Asks for a live cell beside one that differs in a rest that came too soon.
    fn disturbing_rest(&self, end: u32, track: &Track, subproblem: &Subproblem) -> Subproblem {
        let near = CellSet::from_iter(self.clear_of_zone(track, end).flat_map(Point::block));
        let mut mended = subproblem.clone();
        mended.wanted.push(near.sorted().into_iter().filter(|&cell| self.cells.unknown.get(cell)).collect());
        mended
    }

    /// Finds touched cells that together break a limit, and would not without any one of them. One must leave the zone.
    fn mend_limits(
        &self,
        replay: &Replay,
        touches: &[Touch],
        last: u32,
        subproblem: &Subproblem,
    ) -> Option<Vec<Subproblem>> {
        let limits = &self.layout.limits;
        if replay.allows(touches, limits, last) {
            return None;
        }
        let mut touches = touches.to_vec();
        let mut mends = Vec::new();
        for cell in CellSet::from_iter(touches.iter().map(|&(_, cell)| cell)).sorted() {
            let others = Vec::from_iter(touches.iter().copied().filter(|&(_, other)| other != cell));
            if replay.allows(&others, limits, last) {
                mends.push(subproblem.fixing(outside_zone(cell)));
            } else {
                touches = others;
            }
        }
        Some(mends)
    }

    fn mend_conditions(&self, replay: &Replay, track: &Track, subproblem: &Subproblem) -> Option<Vec<Subproblem>> {
        let shows =
            |picture: &&CellStates| picture.iter().all(|&(cell, alive)| replay.background.contains(cell) == alive);
        if let Some(picture) = self.conditions.forbidden.iter().find(shows) {
            return Some(picture.iter().map(|&(cell, alive)| subproblem.fixing([(cell, !alive)])).collect());
        }
        for &RequiredCells { cells: ref picture, generation, may_be_sooner } in &self.conditions.required {
            let generations = if may_be_sooner { track.contact } else { generation }..=generation;
            if !generations.clone().any(|generation| replay.shows(generation, picture)) {
                return Some(self.showing(picture, generations, replay, subproblem));
            }
        }
        let end = track.last_generation();
        let lost = self.conditions.survivors.iter().find(|survivor| replay.survival(survivor, end).is_none())?;
        Some(Vec::from_iter(self.saving(lost, end, replay, subproblem)))
    }

    /// The subproblems in which a picture shows in one of these generations. After the rest, nothing bounds what a
    /// background might do, so it is asked to leave the reaction undisturbed.
    fn showing(
        &self,
        picture: &CellStates,
        generations: RangeInclusive<u32>,
        replay: &Replay,
        subproblem: &Subproblem,
    ) -> Vec<Subproblem> {
        let known = subproblem.track.last_generation();
        let mut differences = replay.differences[..=known as usize].to_vec();
        for generation in known..*generations.end() {
            let is_alive = |cell| self.must_be_alive(cell, subproblem);
            differences.push(undisturbed(&differences[generation as usize], is_alive, &self.cells.rule));
        }
        let track = self.lengthened(subproblem, &differences);
        let mend = |generation: u32| {
            let differs = |cell| differences[generation as usize].binary_search(&cell).is_ok();
            let rests = picture.iter().map(|&(cell, alive)| (cell, alive != differs(cell)));
            let may_rest = |(cell, alive)| self.cells.unknown.get(cell) || self.cells.alive.get(cell) == alive;
            let last = generation.max(known);
            rests.clone().all(may_rest).then(|| Subproblem { track: track.clone(), last, ..subproblem.fixing(rests) })
        };
        generations.filter_map(mend).collect()
    }

    /// The subproblem in which only the existing catalysts disturb the reaction after the rest, if this one of them
    /// then survives.
    fn saving(&self, survivor: &[Point], end: u32, replay: &Replay, subproblem: &Subproblem) -> Option<Subproblem> {
        let known = subproblem.track.last_generation();
        let horizon = replay.differences.len() as u32 - 1;
        let existing = self.cells.existing.points().collect();
        let active = &replay.differences[known as usize];
        let mut alone = Replay::new(existing, active.iter().copied(), self.cells.rule, horizon - known);
        alone.differences.splice(0..0, replay.differences[..known as usize].iter().cloned());
        let last = alone.survival(survivor, end)?;
        let track = self.lengthened(subproblem, &alone.differences[..=last.max(known) as usize]);
        Some(Subproblem { last: track.last_generation(), track, ..subproblem.clone() })
    }

    fn must_be_alive(&self, cell: Point, subproblem: &Subproblem) -> bool {
        self.cells.alive.get(cell) || subproblem.track.alive.contains(&cell)
    }

    /// A subproblem's track, gone on to the end of these differences.
    fn lengthened(&self, subproblem: &Subproblem, differences: &[Vec<Point>]) -> Arc<Track> {
        let mut track = Track::clone(&subproblem.track);
        let area = self.layout.area();
        for difference in differences.iter().skip(track.differences.len()) {
            track.alive.extend(difference.iter().filter(|&&cell| self.must_be_alive(cell, subproblem)));
            track.differences.push(difference.iter().copied().filter(|&cell| area.contains(cell)).collect());
        }
        Arc::new(track)
    }

    /// Runs the replay again with the plain stepper.
    fn confirm(&self, background: &CellSet, last: u32) -> Result<()> {
        let mut cells = background.clone();
        self.cells.active.points().for_each(|cell| cells.toggle(cell));
        let trial = Trial::new(Universe::new(cells, self.cells.rule, Topology::PLANE), background, 0, last.into());
        match trial.faults(background, background).first() {
            Some(cell) => Err(Error::internal(format!("the plain stepper disagrees about a catalyst at {cell}"))),
            None => Ok(()),
        }
    }
}
