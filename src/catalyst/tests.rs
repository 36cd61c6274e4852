use std::collections::BTreeMap;

use fearless_simd::{Level, prelude::*};

use super::{
    codes::{CodeSet, CodeTables, beside, size, with_vectors},
    oracle::{self, LiveCells, Specimen},
    *,
};
use crate::life::{Point, Random, Rect, Rule, Topology, plain, testing};

const SMALLEST: Conditions = Conditions {
    population: None,
    required: Vec::new(),
    forbidden: Vec::new(),
    survivors: Vec::new(),
    patience: u64::MAX,
};

fn search(
    level: Level,
    given: &ProblemCells,
    limits: &CatalystLimits,
    conditions: &Conditions,
    part: (u32, u32),
) -> Vec<FoundCatalyst> {
    let Some(mut search) = CatalystSearch::on(level, given.clone(), limits, conditions.clone(), part) else {
        return Vec::new();
    };
    let mut found = BTreeMap::new();
    while !search.is_finished() {
        found.extend(search.advance(5000, usize::MAX).unwrap().into_iter().map(|find| (find.history, find)));
    }
    assert!(!search.has_gaps());
    found.into_values().collect()
}

/// Most random rules explode or have no still life, so most of these are Life with a few changes.
fn rule(random: &mut Random) -> Rule {
    let other = testing::rule(random, false);
    let change = random.bits(0.3);
    let neighbours = |code: usize| (code & !Rule::CENTRE).count_ones();
    let is_changed = |code: usize| {
        let is_alive = code & Rule::CENTRE != 0;
        (is_alive || neighbours(code) > 2) && change >> (neighbours(code) + 9 * u32::from(is_alive)) & 1 == 1
    };
    match random.below(8) {
        0 => Rule::LIFE,
        1 => other,
        _ => Rule::from_fn(|code| if is_changed(code) { other.next(code) } else { Rule::LIFE.next(code) }),
    }
}

fn problem(random: &mut Random) -> (ProblemCells, CatalystLimits) {
    // A wide problem puts the reaction across the seam of two strips.
    let width = if random.chance(0.3) { 66 + random.below(14) } else { 9 };
    let mut given = ProblemCells::new(Rect::new(-3, 2, width, 5), rule(random));
    let reaction = Rect::new(2 + random.below(2) as i64 - random.below(3) as i64, 3, 3, 4);
    let unknown = Rect::new(-3, 2, 5, 5);
    let is_marked = random.chance(0.4);
    for cell in unknown.points() {
        let is_given = is_marked && random.chance(0.03);
        given.alive.set(cell, is_given);
        given.unknown.set(cell, !is_given && random.chance(0.97));
    }
    for cell in reaction.points().filter(|_| random.chance(0.35)) {
        given.active.set(cell, true);
        given.unknown.set(cell, false);
    }
    for cell in given.rect().points().filter(|_| is_marked) {
        given.steady.set(cell, !given.unknown.get(cell) && !given.active.get(cell) && random.chance(0.02));
        given.wanted.extend((given.unknown.get(cell) && random.chance(0.05)).then_some(cell));
        given.exempt.set(cell, random.chance(0.1));
        given.existing.set(cell, given.alive.get(cell) && random.chance(0.5));
    }
    let mut number = |from: u32, to: u32| from + random.below(u64::from(to - from + 1)) as u32;
    let mut span = || {
        let span = BoxSize { width: number(1, 4), height: number(2, 5), either_way: number(0, 1) == 0 };
        (number(0, 5) == 0).then_some(span)
    };
    let bounds = span();
    let extent = span();
    let limits = CatalystLimits {
        contact: if given.is_under_way() { 1 } else { number(0, 2).max(1) }..=number(2, 5),
        duration: number(0, 8),
        rest: number(1, 4),
        active: number(1, 9),
        bounds,
        extent,
        activity: ActivityLimits::default(),
        least_period: (number(0, 7) == 0).then(|| number(1, 3)),
    };
    (given, limits)
}

/// One limit on activity, which is likely to cut a small problem's list.
fn activity(random: &mut Random, kind: u64) -> ActivityLimits {
    let mut limits = ActivityLimits::default();
    let mut number = |from: u32, choices| from + random.below(choices) as u32;
    match kind % 12 {
        0 => limits.ever_active = Some(number(2, 6)),
        1 => limits.changes = Some(number(1, 4)),
        2 => limits.changes_bounds = Some((number(1, 3), number(2, 3))),
        3 => limits.component_active = Some(number(1, 3)),
        4 => limits.component_bounds = Some((number(1, 3), number(1, 3))),
        5 => limits.component_ever_active = Some(number(1, 5)),
        6 => limits.component_extent = Some((number(1, 3), number(2, 3))),
        7 => limits.component_changes = Some(number(1, 3)),
        8 => limits.component_changes_bounds = Some((number(1, 3), number(1, 3))),
        9 => limits.cell_window = Some(number(0, 3)),
        10 => limits.cell_streak = Some(number(1, 2)),
        _ => limits.stationary = Some(number(0, 2)),
    }
    limits
}

/// Conditions that one of the catalysts keeps, or nearly keeps.
fn conditions(random: &mut Random, given: &ProblemCells, model: &Specimen) -> Conditions {
    let mut conditions = SMALLEST;
    let mut picture = |cells: &LiveCells| {
        let cell = |_| Point::new(random.below(8) as i64 - 3, 2 + random.below(5) as i64);
        Vec::from_iter((0..3).map(cell).map(|cell| (cell, cells.contains(&cell))))
    };
    let generation = model.recovery + (model.background.len() % 6) as u32;
    let first = &model.background ^ &given.active.points().collect();
    let later = (0..generation).fold(first, |cells, _| plain::step(&cells, &given.rule, &Topology::PLANE));
    let required = picture(&later);
    let forbidden = picture(&model.background);
    match random.below(8) {
        0 => conditions.population = Some(model.background.len() as u64),
        1 | 2 => {
            conditions.required.push(RequiredCells { cells: required, generation, may_be_sooner: random.chance(0.5) })
        }
        3 => conditions.forbidden.push(forbidden),
        4 => conditions.patience = 0,
        _ => {}
    }
    conditions
}

/// Checks the whole promise, and returns the length of the list.
#[track_caller]
fn check(found: &[FoundCatalyst], truth: &[Specimen], wants_least: bool, seed: u64) -> usize {
    let listed = Vec::from_iter(found.iter().map(|find| {
        let specimen = truth.iter().find(|specimen| specimen.background.iter().eq(find.background.iter()));
        let specimen = specimen.unwrap_or_else(|| panic!("seed {seed}: {find:?} is no catalyst"));
        let measures = (specimen.contact, specimen.recovery, specimen.active);
        assert_eq!((find.contact, find.recovery, find.active), measures, "seed {seed}");
        assert!(find.is_least || !wants_least, "seed {seed}");
        specimen
    }));
    let covers = |one: &Specimen, other: &Specimen| {
        one.history(other.end) == other.history(other.end)
            && (!wants_least || one.background.len() <= other.background.len())
    };
    for specimen in truth.iter().filter(|specimen| specimen.is_promised) {
        assert!(listed.iter().any(|one| covers(one, specimen)), "seed {seed}: {:?} is missed", specimen.background);
    }
    for (one, other) in listed.iter().flat_map(|one| listed.iter().map(move |other| (one, other))) {
        let is_idle = one.background != other.background && one.end <= other.end && covers(one, other);
        assert!(!is_idle, "seed {seed}: {:?} adds nothing to {:?}", other.background, one.background);
    }
    listed.len()
}

#[test]
fn trying_every_background_gives_the_same_histories_and_least_populations() {
    let seeds = std::env::var("CATALYST_SEEDS").map_or(60, |seeds| seeds.parse().unwrap());
    let mut listed = 0;
    let mut isotropic = 0;
    for seed in 0..seeds {
        let mut random = Random::keyed(seed, &[]);
        // Few problems have a catalyst and the oracle is slow, so most seeds pass over those that seem to have none.
        let seems_fruitful = |(given, limits): &(ProblemCells, CatalystLimits)| {
            let conditions = Conditions { patience: 0, ..SMALLEST };
            let search = CatalystSearch::new(given.clone(), limits, conditions, (0, 1));
            seed % 5 == 0 || search.is_some_and(|mut search| !search.advance(20_000, 1).unwrap().is_empty())
        };
        let problems = std::iter::repeat_with(|| problem(&mut random)).filter(|(given, _)| !given.active.is_empty());
        let (given, mut limits) = problems.filter(seems_fruitful).find(|(given, _)| oracle::is_quick(given)).unwrap();
        let mut truth = oracle::catalysts(&given, &limits, &SMALLEST);
        let mut asked = SMALLEST;
        if !truth.is_empty() {
            let model = random.index(truth.len());
            asked = conditions(&mut random, &given, &truth[model]);
            let measured = |limits: &CatalystLimits| {
                Vec::from_iter(
                    truth.iter().filter_map(|one| oracle::measure(one.background.clone(), &given, limits, &asked)),
                )
            };
            // An oscillator's cells differ for ever, so how long they may do so is no question for it.
            if seed % 2 == 1 && limits.least_period.is_none() {
                let before = measured(&limits).len();
                for _ in 0..4 {
                    limits.activity = activity(&mut random, seed / 2);
                    if measured(&limits).len() < before {
                        break;
                    }
                }
            }
            truth = measured(&limits);
        }
        let level = if seed % 4 == 0 { Level::baseline() } else { Level::new() };
        let count = check(&search(level, &given, &limits, &asked, (0, 1)), &truth, asked.patience > 0, seed);
        listed += count;
        isotropic += if given.rule.counts().is_none() { count } else { 0 };
    }
    assert!(listed > 60 && isotropic > 5, "only {listed} catalysts, {isotropic} in isotropic rules");
}

#[test]
fn the_tables_say_what_the_rule_does() {
    let mut random = Random::keyed(1, &[]);
    for rule in (0..4).map(|_| testing::rule(&mut random, false)) {
        let tables = CodeTables::new(&rule);
        for difference in 0..512 {
            let differs = CodeSet::from_fn(|code| rule.next(code ^ difference) != (code & Rule::CENTRE != 0));
            assert_eq!(tables.differs()[difference], differs);
        }
    }
}

#[test]
fn a_block_allows_its_neighbours_just_what_they_share_with_it() {
    // The six cells that a code shares with a block above, to the left, to the right and below, as that one has them.
    type Shift = fn(usize) -> usize;
    let shared: [(Shift, usize); 4] =
        [(|code| code << 3, 0o770), (|code| code << 1, 0o666), (|code| code >> 1, 0o333), (|code| code >> 3, 0o077)];
    for (seed, level) in (0..60).zip([Level::new(), Level::baseline()].into_iter().cycle()) {
        let mut random = Random::keyed(seed, &[]);
        let codes = Vec::from_iter((0..seed / 2).map(|_| random.index(512)));
        let set = CodeSet::from_fn(|code| codes.contains(&code));
        let (allowed, size) = with_vectors!(level, simd => {
            (beside(simd, set.load(simd)).map(|set| CodeSet(set.into())), size(set.load(simd)))
        });
        let expected = shared
            .map(|(seen, mask)| CodeSet::from_fn(|theirs| codes.iter().any(|&ours| (seen(ours) ^ theirs) & mask == 0)));
        assert_eq!(allowed, expected, "seed {seed}");
        assert!(size <= set.len() && (size == 0) == codes.is_empty());
    }
}
