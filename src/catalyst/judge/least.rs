//! The least background that has a track and keeps all that is asked.
//!
//! The exact engine knows of histories but not of limits, and its answer nearly always keeps them anyway. If it does
//! not, the ways of mending one of its faults are tried in turn, which is branch and bound.

use std::sync::{Arc, atomic::Ordering::Relaxed};

use super::{RequiredCells, Standby, TrackJudge, Witness};
use crate::{
    catalyst::{
        Picture, Replay,
        background::Decision,
        codes::IS_ALIVE,
        crew::locked,
        replay::{Touch, fit, recovery, undisturbed},
        track::{Track, digest},
        tuning::SHIFT,
    },
    exact::{Goal, Minimiser, Problem, Verdict},
    life::{Board, Error, Point, Result, Topology},
    reaction::{CellSet, Meter, Trial, Universe},
};

/// The work after which a hearing keeps its best answer on standby.
const SLOW: u64 = 1 << 15;

/// One question for the exact engine.
#[derive(Clone)]
struct Terms {
    /// It may go on past the rest, for the sake of a required picture.
    track: Arc<Track>,
    /// The last generation of it that counts. Thousands may wait that differ in this, so they share the track.
    last: u32,
    fixed: Picture,
    /// Each has a live cell.
    wanted: Vec<Vec<Point>>,
}

impl Terms {
    fn fixing(&self, cells: impl IntoIterator<Item = (Point, bool)>) -> Self {
        Self { fixed: self.fixed.iter().copied().chain(cells).collect(), ..self.clone() }
    }
}

fn outside_zone(cell: Point) -> [(Point, bool); 9] {
    cell.block().map(|cell| (cell, false))
}

impl TrackJudge {
    /// Of at most `most` cells.
    pub(super) async fn least(
        &self,
        track: &Track,
        mut most: u64,
        standby: &Standby,
        meter: &Meter,
    ) -> Result<Option<Witness>> {
        let fixed = self.clear_of_zone(track).flat_map(outside_zone).collect();
        let wanted = Vec::from_iter(Some(self.stage.wanted.clone()).filter(|cells| !cells.is_empty()));
        let mut open = vec![Terms { track: Arc::new(track.clone()), last: track.last_generation(), fixed, wanted }];
        let (mut best, mut is_least, mut spent) = (None, true, 0);
        while let Some(mut terms) = open.pop() {
            if terms.last < terms.track.last_generation() {
                terms.track = Arc::new(terms.track.up_to(terms.last));
            }
            meter.spend(SHIFT / 2).await;
            let Some(mut minimiser) = self.minimiser(&terms)? else { continue };
            let mut shown = most;
            loop {
                minimiser.advance(SHIFT);
                meter.spend(SHIFT).await;
                spent += SHIFT;
                let cost = minimiser.cost().filter(|&cost| cost <= most);
                let will_do = cost.is_some() && spent > self.conditions.patience;
                if will_do || minimiser.is_finished() || minimiser.lower_bound() > most {
                    break;
                } else if let Some(cost) = cost.filter(|&cost| spent > SLOW && cost <= shown) {
                    let board = minimiser.best().expect("it has a cost");
                    *locked(standby) = self.examine(board, track, &terms)?.ok().or(best.clone());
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
            match self.examine(board, track, &terms)? {
                Err(mends) => open.extend(mends.into_iter().rev()),
                Ok(witness) => {
                    is_least &= is_optimal;
                    most = board.population().saturating_sub(1);
                    best = Some(witness);
                    if spent > self.conditions.patience {
                        break;
                    }
                }
            }
        }
        Ok(best.map(|witness| Witness { is_least: is_least && open.is_empty(), ..witness }))
    }

    /// `None` if the terms are quickly seen to be impossible.
    fn minimiser(&self, terms: &Terms) -> Result<Option<Minimiser>> {
        let (stage, atlas) = (&self.stage, &self.atlas);
        let mut board = stage.board()?;
        let mut decisions = terms.track.decisions(atlas);
        for &(cell, alive) in &terms.fixed {
            if stage.unknown.get(cell) && !board.is_fixed(cell) {
                board.set(cell, alive);
                board.set_fixed(cell, true);
                decisions.push(Decision { block: atlas.block(cell), query: IS_ALIVE, answer: alive });
            } else if board.get(cell) != alive {
                return Ok(None);
            }
        }
        if terms.wanted.iter().any(Vec::is_empty)
            || !atlas.background.clone().is_some_and(|known| known.allows(atlas.level, &atlas.tables, &decisions))
        {
            return Ok(None);
        }
        let mut problem = Problem::smallest(board, &[&terms.track.history(atlas)])?;
        terms.wanted.iter().for_each(|cells| problem.require_one_alive(cells));
        let is_any = self.conditions.patience == 0 && self.conditions.population.is_none();
        Ok(Some(Minimiser::new(problem, if is_any { Goal::Any } else { Goal::Best }, 0)))
    }

    /// The catalyst, or else terms that between them allow every catalyst that these did, but not this board.
    fn examine(&self, board: &Board, track: &Track, terms: &Terms) -> Result<Result<Witness, Vec<Terms>>> {
        let (limits, last) = (&self.atlas.limits, track.last_generation());
        let background = Vec::from_iter(board.live_cells());
        let latest = last.max(self.conditions.last_required().unwrap_or(0));
        let replay = self.play(&background, latest);
        let touches = replay.touches(&self.stage, last);
        let recovery = recovery(&touches, track.contact, limits.rest);
        let end = recovery + limits.rest - 1;
        if !board.is_still() || !self.follows(&replay, &terms.track) || end > last {
            return Err(Error::internal("a catalyst does not have the history that it was made for"));
        }
        if end < last {
            let brushed = track.differing(end, limits.rest).into_iter().filter(|&cell| !self.stage.exempt.get(cell));
            let mut mended = terms.clone();
            mended.wanted.push(brushed.flat_map(Point::block).filter(|&cell| self.stage.unknown.get(cell)).collect());
            return Ok(Err(vec![mended]));
        }
        if !fit(&touches, limits) {
            let mends = self.too_many(touches).into_iter().map(|(_, cell)| terms.fixing(outside_zone(cell)));
            return Ok(Err(mends.collect()));
        }
        let shows = |picture: &&Picture| picture.iter().all(|&(cell, alive)| board.get(cell) == alive);
        if let Some(picture) = self.conditions.forbidden.iter().find(shows) {
            return Ok(Err(picture.iter().map(|&(cell, alive)| terms.fixing([(cell, !alive)])).collect()));
        }
        for &RequiredCells { cells: ref picture, generation, may_be_sooner } in &self.conditions.required {
            let generations = if may_be_sooner { track.contact } else { generation }..=generation;
            if !generations.clone().any(|generation| replay.shows(generation, picture)) {
                return Ok(Err(self.showing(picture, generations, &replay, terms)));
            }
        }
        self.confirm(&replay.background, last)?;
        let active = touches.chunk_by(|a, b| a.0 == b.0).map(|same| same.len() as u32).max().unwrap_or(0);
        let (background, history, contact) = (background.into(), digest(track), track.contact);
        Ok(Ok(Witness { background, history, contact, recovery, active, is_least: false }))
    }

    /// Touches that do not fit, although they would without any one of them.
    fn too_many(&self, mut touches: Vec<Touch>) -> Vec<Touch> {
        for index in (0..touches.len()).rev() {
            let touch = touches.remove(index);
            if fit(&touches, &self.atlas.limits) {
                touches.insert(index, touch);
            }
        }
        touches
    }

    /// The terms on which a picture shows in one of these generations. After the rest, nothing bounds what a background
    /// might do, so it is asked to leave the reaction undisturbed.
    fn showing(
        &self,
        picture: &Picture,
        generations: std::ops::RangeInclusive<u32>,
        replay: &Replay,
        terms: &Terms,
    ) -> Vec<Terms> {
        let is_alive = |cell: Point| self.stage.alive.get(cell) || terms.track.alive.contains(&cell);
        let (area, known) = (self.atlas.area(), terms.track.last_generation());
        let (mut longer, mut difference, mut mends) = (Track::clone(&terms.track), Vec::new(), Vec::new());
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
                mends.push(Terms { last: generation.max(known), ..terms.fixing(rests) });
            }
        }
        let longer = Arc::new(longer);
        mends.into_iter().map(|terms| Terms { track: longer.clone(), ..terms }).collect()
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
