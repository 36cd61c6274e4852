//! The default list of catalysts for a rule.
//!
//! The candidates are the small results of a quick search by `catalyze`, and the very smallest still lifes, whose
//! recoveries stir more cells than a quick search allows. Each is placed all along a sample reaction. Its use is the
//! number of different things that it survives making of that, and that no more useful catalyst makes.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    conduit::{Brief, Crew, FoundConduit, Masks, Rest, TORUS_SIDE},
    job::{CatalystProblem, Catalyze, CatalyzeOptions, Count, CountOptions, Job},
    life::{CellSet, Error, Pattern, Point, Rect, Result, Turn},
    signal::{Backdrop, Signal, turned},
    simulate::Vectors,
};

/// The length of the list. The time of a search grows as a power of it.
const LISTED: usize = 3;
/// The most cells of a candidate, and of one that is taken without `catalyze` having found it.
const SMALL: u64 = 10;
const TINY: usize = 7;
/// The generations of the sample in which candidates make contact, and those after that in which they must recover.
const SAMPLED: u32 = 40;
const RECOVERY: u32 = 6;
const CALM: u32 = 4;

pub(super) struct Shortlisting {
    /// The question of which candidates come to rest.
    brief: Brief,
    search: Option<Catalyze>,
    trials: Option<Crew>,
    /// By candidate, the digests of what it makes of the sample.
    uses: FxHashMap<Vec<Point>, FxHashSet<u64>>,
}

impl Shortlisting {
    /// For the rule of a search. Its input is the sample only if no well-known signal lasts in that rule.
    pub fn new(search: &Brief) -> Result<Self> {
        let rule = search.rule;
        let empty = Backdrop::new(CellSet::default(), search.rule);
        let lasts = |cells: &CellSet| {
            let mut universe = empty.universe(cells.clone());
            (0..SAMPLED).for_each(|_| _ = universe.step());
            universe.changes().count() > 16
        };
        let signals = Signal::names().filter_map(Signal::named);
        let mut samples = signals.filter_map(|signal| Some(signal.pattern(rule).ok()?.cells.points().collect()));
        // The trials have a small torus, so a large input gives only the cells around its first.
        let first = search.active.sorted().first().copied().unwrap_or_default();
        let around_first = Rect::new(first.x, first.y, 1, 1).grown(TORUS_SIDE as i64 / 4);
        let sample = samples.find(lasts).unwrap_or_else(|| search.active.within(around_first));

        let mut options = CatalyzeOptions::default();
        options.contact = 1..=3;
        options.duration = RECOVERY;
        options.rest = CALM;
        options.active = 3;
        options.population = Some(SMALL);
        // A sample that is too large for that search, or that meets nothing, leaves the smallest still lifes.
        let problem = CatalystProblem::new(&Pattern::from_cells(sample.points(), rule)?, 6);
        let catalyze = problem.and_then(|problem| Catalyze::new(&problem, &options)).ok();
        let brief = Brief {
            background: CellSet::default(),
            given_durations: Vec::new(),
            active: sample,
            steady: CellSet::default(),
            allowed: None,
            most: 1,
            contact: 1..=2 * SAMPLED,
            generations: 2 * SAMPLED,
            wants_variants: true,
            welder: None,
            ..search.clone()
        };
        Ok(Self { brief, search: catalyze, trials: None, uses: FxHashMap::default() })
    }

    /// Returns the list once it is known, the most useful first.
    pub fn advance(&mut self, work: u64) -> Result<Option<Vec<Vec<Point>>>> {
        let Some(trials) = &mut self.trials else {
            if self.search.as_mut().is_none_or(|search| search.advance(work).finished) {
                self.begin_trials()?;
            }
            return Ok(None);
        };
        let found = trials.advance(work)?;
        let is_finished = trials.is_finished();
        found.into_iter().for_each(|found| self.note(found));
        is_finished.then(|| self.choose()).transpose()
    }

    fn begin_trials(&mut self) -> Result<()> {
        let rule = self.brief.rule;
        let found = self.search.take().map(Job::finish).transpose()?.into_iter().flat_map(|list| list.catalysts);
        let mut candidates = Vec::from_iter(found.map(|catalyst| catalyst.pattern));
        // Still lifes are not counted in rules with B1.
        if let Ok(mut count) = Count::new(TINY, &CountOptions { rule, list: true, ..CountOptions::default() }) {
            while !count.advance(1 << 20).finished {}
            candidates.extend(count.take_found().into_iter().filter_map(|(_, code)| code.parse().ok()));
        }
        let mut candidates =
            Vec::from_iter(candidates.iter().map(|pattern| least_turn(&Vec::from_iter(pattern.cells.points()))));
        candidates.sort_by_key(|cells| (cells.len(), cells.clone()));
        candidates.dedup();
        candidates.truncate(32);
        let masks = vec![Masks { recovery: RECOVERY, ..Masks::default() }; candidates.len()];
        let rest = Rest { masks, last_first_contact: SAMPLED, window: RECOVERY + 2, calm: CALM, ..Rest::default() };
        let brief = Brief { catalysts: candidates, rest: Some(rest), ..self.brief.clone() };
        self.trials = Some(Crew::new(brief, (0, 1), Vectors::default()));
        Ok(())
    }

    fn note(&mut self, found: FoundConduit) {
        for catalyst in found.catalysts {
            let backdrop = Backdrop::new(catalyst.cells.iter().copied().collect(), self.brief.rule);
            let mut universe = backdrop.universe(backdrop.toggled(&self.brief.active));
            (0..catalyst.contact + RECOVERY + CALM).for_each(|_| _ = universe.step());
            self.uses.entry(least_turn(&catalyst.cells)).or_default().insert(backdrop.toggled(universe.cells()).hash());
        }
    }

    fn choose(&mut self) -> Result<Vec<Vec<Point>>> {
        let mut list = Vec::new();
        let mut covered = FxHashSet::default();
        while list.len() < LISTED {
            let worth = |(cells, uses): (&Vec<Point>, &FxHashSet<u64>)| {
                (uses.difference(&covered).count(), std::cmp::Reverse((cells.len(), cells.clone())))
            };
            let Some((1.., std::cmp::Reverse((_, cells)))) = self.uses.iter().map(worth).max() else { break };
            covered.extend(self.uses.remove(&cells).into_iter().flatten());
            list.push(cells);
        }
        if list.is_empty() {
            return Err(Error::invalid(format!(
                "no small still life of {} survives a reaction, so there is no default list",
                self.brief.rule
            ))
            .advising("find some with `catalyze`, and give them with --catalysts"));
        }
        Ok(list)
    }
}

/// The same cells for every turn and place of a shape.
pub(crate) fn least_turn(cells: &[Point]) -> Vec<Point> {
    Turn::ALL.into_iter().map(|turn| turned(cells, turn)).min().unwrap_or_default()
}
