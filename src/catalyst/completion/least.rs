//! The least background that has a track and keeps all that is asked.
//!
//! The exact engine knows of histories but not of limits, and its answer nearly always keeps them anyway. If it does
//! not, the ways of mending one of its faults are tried in turn, which is branch and bound.

use std::sync::{Arc, atomic::Ordering::Relaxed};

use super::{BestSoFar, Completer, FoundCatalyst, RequiredCells};
use crate::{
    catalyst::{
        CellStates, Replay,
        background::Decision,
        codes::IS_ALIVE,
        parallel::locked,
        replay::{Touch, fit, recovery, undisturbed},
        track::{Track, digest},
        tuning::CHUNK,
    },
    exact::{Goal, Minimiser, Problem, Verdict},
    life::{Board, CellSet, Error, Point, Result, Topology},
    reaction::{Meter, Trial},
    simulate::Universe,
};

/// The work after which a completion keeps its best answer where a stop can find it.
const SLOW: u64 = 1 << 15;

/// One question for the exact engine.
#[derive(Clone)]
struct Subproblem {
    /// It may go on past the rest, for the sake of a required picture.
    track: Arc<Track>,
    /// The last generation of it that counts. Thousands may wait that differ in this, so they share the track.
    last: u32,
    fixed: CellStates,
    /// Each has a live cell.
    wanted: Vec<Vec<Point>>,
}

impl Subproblem {
    fn fixing(&self, cells: impl IntoIterator<Item = (Point, bool)>) -> Self {
        Self { fixed: self.fixed.iter().copied().chain(cells).collect(), ..self.clone() }
    }
}

fn outside_zone(cell: Point) -> [(Point, bool); 9] {
    cell.block().map(|cell| (cell, false))
}

impl Completer {
    /// Of at most `most` cells.
    pub(super) async fn least(
        &self,
        track: &Track,
        mut most: u64,
        best_so_far: &BestSoFar,
        meter: &Meter,
    ) -> Result<Option<FoundCatalyst>> {
        let fixed = self.clear_of_zone(track).flat_map(outside_zone).collect();
        let wanted = Vec::from_iter(Some(self.stage.wanted.clone()).filter(|cells| !cells.is_empty()));
        let mut open =
            vec![Subproblem { track: Arc::new(track.clone()), last: track.last_generation(), fixed, wanted }];
        let (mut best, mut is_least, mut spent) = (None, true, 0);
        while let Some(mut subproblem) = open.pop() {
            if subproblem.last < subproblem.track.last_generation() {
                subproblem.track = Arc::new(subproblem.track.up_to(subproblem.last));
            }
            meter.spend(CHUNK / 2).await;
            let Some(mut minimiser) = self.minimiser(&subproblem)? else { continue };
            let mut shown = most;
            loop {
                minimiser.advance(CHUNK);
                meter.spend(CHUNK).await;
                spent += CHUNK;
                let cost = minimiser.cost().filter(|&cost| cost <= most);
                let will_do = cost.is_some() && spent > self.conditions.patience;
                if will_do || minimiser.is_finished() || minimiser.lower_bound() > most {
                    break;
                } else if let Some(cost) = cost.filter(|&cost| spent > SLOW && cost <= shown) {
                    let board = minimiser.best().expect("it has a cost");
                    *locked(best_so_far) = self.examine(board, track, &subproblem)?.ok().or(best.clone());
                    shown = cost.saturating_sub(1);
                }
            }
            let (board, is_optimal) = match minimiser.verdict() {
                _ if minimiser.lower_bound() > most => continue,
                Verdict::Optimal(board) => (board, true),
                Verdict::Feasible(board) if board.population() <= most => (board, false),
                Verdict::Impossible => continue,
                Verdict::Feasible(_) | Verdict::Open => {
                    self.has_gaps.store(true, Relaxed);
                    is_least = false;
                    continue;
                }
            };
            match self.examine(board, track, &subproblem)? {
                Err(mends) => open.extend(mends.into_iter().rev()),
                Ok(find) => {
                    is_least &= is_optimal;
                    most = board.population().saturating_sub(1);
                    best = Some(find);
                    if spent > self.conditions.patience {
                        break;
                    }
                }
            }
        }
        Ok(best.map(|find| FoundCatalyst { is_least: is_least && open.is_empty(), ..find }))
    }

    /// `None` if it is quickly seen to be impossible.
    fn minimiser(&self, subproblem: &Subproblem) -> Result<Option<Minimiser>> {
        let (stage, layout) = (&self.stage, &self.layout);
        let mut board = stage.board()?;
        let mut decisions = subproblem.track.decisions(layout);
        for &(cell, alive) in &subproblem.fixed {
            if stage.unknown.get(cell) && !board.is_fixed(cell) {
                board.set(cell, alive);
                board.set_fixed(cell, true);
                decisions.push(Decision { block: layout.block(cell), query: IS_ALIVE, answer: alive });
            } else if board.get(cell) != alive {
                return Ok(None);
            }
        }
        if subproblem.wanted.iter().any(Vec::is_empty)
            || !layout.background.clone().is_some_and(|known| known.allows(layout.level, &layout.tables, &decisions))
        {
            return Ok(None);
        }
        let mut problem = Problem::smallest(board, &[&subproblem.track.history(layout)])?;
        subproblem.wanted.iter().for_each(|cells| problem.require_one_alive(cells));
        let is_any = self.conditions.patience == 0 && self.conditions.population.is_none();
        Ok(Some(Minimiser::new(problem, if is_any { Goal::Any } else { Goal::Best }, 0)))
    }

    /// The catalyst, or else subproblems that between them allow every catalyst that this did, but not this board.
    fn examine(
        &self,
        board: &Board,
        track: &Track,
        subproblem: &Subproblem,
    ) -> Result<Result<FoundCatalyst, Vec<Subproblem>>> {
        let (limits, last) = (&self.layout.limits, track.last_generation());
        let background = Vec::from_iter(board.live_cells());
        let latest = last.max(self.conditions.last_required().unwrap_or(0));
        let replay = self.play(&background, latest);
        let touches = replay.touches(&self.stage, last);
        let recovery = recovery(&touches, track.contact, limits.rest);
        let end = recovery + limits.rest - 1;
        if !board.is_still() || !self.follows(&replay, &subproblem.track) || end > last {
            return Err(Error::internal("a catalyst does not have the history that it was made for"));
        }
        if end < last {
            let brushed = track.differing(end, limits.rest).into_iter().filter(|&cell| !self.stage.exempt.get(cell));
            let mut mended = subproblem.clone();
            mended.wanted.push(brushed.flat_map(Point::block).filter(|&cell| self.stage.unknown.get(cell)).collect());
            return Ok(Err(vec![mended]));
        }
        if !fit(&touches, limits) {
            let mends = self.too_many(touches).into_iter().map(|(_, cell)| subproblem.fixing(outside_zone(cell)));
            return Ok(Err(mends.collect()));
        }
        let shows = |picture: &&CellStates| picture.iter().all(|&(cell, alive)| board.get(cell) == alive);
        if let Some(picture) = self.conditions.forbidden.iter().find(shows) {
            return Ok(Err(picture.iter().map(|&(cell, alive)| subproblem.fixing([(cell, !alive)])).collect()));
        }
        for &RequiredCells { cells: ref picture, generation, may_be_sooner } in &self.conditions.required {
            let generations = if may_be_sooner { track.contact } else { generation }..=generation;
            if !generations.clone().any(|generation| replay.shows(generation, picture)) {
                return Ok(Err(self.showing(picture, generations, &replay, subproblem)));
            }
        }
        self.confirm(&replay.background, last)?;
        let active = touches.chunk_by(|a, b| a.0 == b.0).map(|same| same.len() as u32).max().unwrap_or(0);
        let (background, history, contact) = (background.into(), digest(track), track.contact);
        Ok(Ok(FoundCatalyst { background, history, contact, recovery, active, is_least: false }))
    }

    /// Touches that do not fit, although they would without any one of them.
    fn too_many(&self, mut touches: Vec<Touch>) -> Vec<Touch> {
        for index in (0..touches.len()).rev() {
            let touch = touches.remove(index);
            if fit(&touches, &self.layout.limits) {
                touches.insert(index, touch);
            }
        }
        touches
    }

    /// The subproblems in which a picture shows in one of these generations. After the rest, nothing bounds what a
    /// background might do, so it is asked to leave the reaction undisturbed.
    fn showing(
        &self,
        picture: &CellStates,
        generations: std::ops::RangeInclusive<u32>,
        replay: &Replay,
        subproblem: &Subproblem,
    ) -> Vec<Subproblem> {
        let is_alive = |cell: Point| self.stage.alive.get(cell) || subproblem.track.alive.contains(&cell);
        let (area, known) = (self.layout.area(), subproblem.track.last_generation());
        let (mut longer, mut difference, mut mends) = (Track::clone(&subproblem.track), Vec::new(), Vec::new());
        for generation in 0..=*generations.end() {
            if generation <= known {
                difference.clone_from(&replay.differences[generation as usize]);
            } else {
                difference = undisturbed(&difference, is_alive, &self.stage.rule);
                longer.alive.extend(difference.iter().filter(|&&cell| is_alive(cell)));
                longer.differences.push(difference.iter().copied().filter(|&cell| area.contains(cell)).collect());
            }
            let rests = picture.iter().map(|&(cell, alive)| (cell, alive != difference.binary_search(&cell).is_ok()));
            let may_rest = |(cell, alive)| self.stage.unknown.get(cell) || self.stage.alive.get(cell) == alive;
            if generations.contains(&generation) && rests.clone().all(may_rest) {
                mends.push(Subproblem { last: generation.max(known), ..subproblem.fixing(rests) });
            }
        }
        let longer = Arc::new(longer);
        mends.into_iter().map(|mend| Subproblem { track: longer.clone(), ..mend }).collect()
    }

    /// Runs the replay again with the plain stepper.
    fn confirm(&self, background: &CellSet, last: u32) -> Result<()> {
        let mut cells = background.clone();
        self.stage.active.points().for_each(|cell| cells.toggle(cell));
        let trial = Trial::new(Universe::new(cells, self.stage.rule, Topology::PLANE), background, 0, last.into());
        match trial.faults(background, background).first() {
            Some(cell) => Err(Error::internal(format!("the plain stepper disagrees about a catalyst at {cell}"))),
            None => Ok(()),
        }
    }
}
