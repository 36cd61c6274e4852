//! Kinds and counts against their definitions, applied by brute force with the plain stepper.

use std::collections::BTreeSet;

use super::*;
use crate::{
    format::apgcode::still_life_code,
    life::{Pattern, Point, Random, Rect, Rule, Symmetry, Topology, plain, testing},
};

type PlainCells = BTreeSet<Point>;

fn is_still(cells: &PlainCells, rule: &Rule, topology: &Topology) -> bool {
    plain::violations(cells, rule, topology).is_empty()
}

/// The sets into which cells fall if those around each `hub` belong together.
fn groups(cells: &PlainCells, topology: &Topology, is_hub: impl Fn(Point, usize) -> bool) -> Vec<PlainCells> {
    let around = |hub: Point| hub.block().into_iter().filter_map(|point| topology.fold(point));
    let mut groups: Vec<PlainCells> = cells.iter().map(|&cell| PlainCells::from([cell])).collect();
    for hub in cells.iter().flat_map(|&cell| around(cell)).collect::<PlainCells>() {
        let alive: Vec<Point> = around(hub).filter(|cell| cells.contains(cell)).collect();
        if is_hub(hub, alive.len()) {
            let linked =
                groups.extract_if(.., |group| alive.iter().any(|cell| group.contains(cell))).flatten().collect();
            groups.push(linked);
        }
    }
    groups
}

/// Whether the islands can be added to `sets`, or to new ones, so that there are several and each is still.
fn splits(islands: &[PlainCells], sets: &[PlainCells], rule: &Rule, topology: &Topology) -> bool {
    let Some((island, rest)) = islands.split_first() else {
        return sets.len() > 1 && sets.iter().all(|set| is_still(set, rule, topology));
    };
    (0..=sets.len()).any(|chosen| {
        let mut sets = sets.to_vec();
        sets.resize(sets.len().max(chosen + 1), PlainCells::new());
        sets[chosen].extend(island);
        splits(rest, &sets, rule, topology)
    })
}

fn plain_kind(cells: &PlainCells, rule: &Rule, topology: &Topology) -> Kind {
    let births = (0..512usize).filter(|&code| code & Rule::CENTRE == 0 && rule.next(code));
    let least_birth = births.map(|code| code.count_ones() as usize).min().unwrap_or(9);
    if cells.is_empty() {
        Kind::Empty
    } else if !splits(&groups(cells, topology, |hub, _| cells.contains(&hub)), &[], rule, topology) {
        Kind::Strict
    } else if groups(cells, topology, |hub, alive| cells.contains(&hub) || alive > least_birth).len() == 1 {
        Kind::Pseudo
    } else if groups(cells, topology, |_, _| true).len() == 1 {
        Kind::Quasi
    } else {
        Kind::Constellation
    }
}

fn kind_of(rle: &str) -> Option<Kind> {
    rle.parse::<Pattern>().unwrap().identify().unwrap().unwrap().kind
}

#[test]
fn each_kind_has_its_example() {
    assert_eq!(kind_of("!"), Some(Kind::Empty));
    assert_eq!(kind_of("2o$o$2bo$b2o!"), Some(Kind::Strict), "the carrier's two islands need each other");
    assert_eq!(kind_of("2ob2o$2ob2o!"), Some(Kind::Pseudo));
    assert_eq!(kind_of("2o$2o2$3b2o$3b2o!"), Some(Kind::Quasi));
    assert_eq!(kind_of("2o2b2o$2o2b2o!"), Some(Kind::Constellation));
    assert_eq!("3o!".parse::<Pattern>().unwrap().identify().unwrap(), None);
}

#[test]
fn kinds_and_parts_agree_with_trying_every_partition() {
    let mut seen = Vec::new();
    for seed in 0..1500 {
        let mut random = Random::keyed(seed, &[]);
        // Where every live cell survives, small islands abound, and it takes only mending the births to be still.
        let births = testing::rule(&mut random, false);
        let rule = Rule::from_fn(|code| code & Rule::CENTRE != 0 || code.count_ones() > 1 && births.next(code));
        let topology = if seed % 4 == 0 { Topology::torus(6, 6).unwrap() } else { Topology::PLANE };
        let area = Rect::centred(6, 6);
        let mut cells: PlainCells = area.points().filter(|_| random.chance(0.4)).collect();
        for _ in 0..30 {
            let Some(birth) = plain::violations(&cells, &rule, &topology).pop_first() else { break };
            let cell = topology.fold(birth.block()[random.index(9)]).filter(|&cell| area.contains(cell));
            cells = &cells ^ &PlainCells::from_iter(cell);
        }
        if !is_still(&cells, &rule, &topology) || groups(&cells, &topology, |hub, _| cells.contains(&hub)).len() > 6 {
            continue;
        }
        let list = Vec::from_iter(cells.clone());
        let (decomposition, kind) = (Decomposition::of(&list, &rule, &topology), plain_kind(&cells, &rule, &topology));
        assert_eq!(decomposition.kind(), Some(kind), "seed {seed}");
        for part in decomposition.parts(&list).unwrap().into_iter().map(PlainCells::from_iter) {
            assert!(is_still(&part, &rule, &topology), "seed {seed}");
            assert_eq!(plain_kind(&part, &rule, &topology), Kind::Strict, "seed {seed}");
        }
        seen.push(kind);
    }
    for kind in [Kind::Strict, Kind::Pseudo, Kind::Quasi, Kind::Constellation] {
        assert!(seen.iter().filter(|&&other| other == kind).count() >= 10, "too few are {kind}");
    }
}

#[test]
fn every_symmetry_is_recognised_in_small_and_large_patterns() {
    let everything_stays = Rule::from_counts(0, 511);
    for symmetry in Symmetry::ALL {
        for side in [12, 601] {
            let (square, mut random) = (Rect::new(-7, 3, side, side), Random::keyed(side, &[]));
            let leaders = symmetry.leaders(square);
            let cells = leaders.points().filter(|_| random.chance(0.8)).flat_map(|cell| symmetry.orbit(cell, square));
            let identity = Pattern::from_cells(cells, everything_stays).unwrap().identify().unwrap().unwrap();
            assert_eq!(identity.symmetry, Some(symmetry));
            assert_eq!(identity.kind.is_some(), side == 12, "the larger one is past the limit");
        }
    }
}

/// Every shape of up to five cells in which no cell is more than two from the others.
fn small_shapes() -> Vec<PlainCells> {
    let (mut all, mut latest, mut seen) = (Vec::new(), vec![PlainCells::from([Point::default()])], BTreeSet::new());
    for _ in 1..5 {
        let mut next = Vec::new();
        for shape in &latest {
            let near: PlainCells =
                shape.iter().flat_map(|cell| Rect::new(cell.x - 2, cell.y - 2, 5, 5).points()).collect();
            let grown = (&near - shape).into_iter().map(|cell| shape | &PlainCells::from([cell]));
            next.extend(grown.filter(|shape| seen.insert(still_life_code(&Vec::from_iter(shape.clone())))));
        }
        all.append(&mut latest);
        latest = next;
    }
    all.append(&mut latest);
    all
}

fn listed(rule: Rule, cells: usize) -> Vec<(String, Kind)> {
    let mut counter = Counter::new(rule, cells, (0, 1), true);
    while !counter.is_finished() {
        counter.advance(100);
    }
    let mut found: Vec<_> = counter.take_found().into_iter().map(|(kind, code)| (code, kind)).collect();
    found.sort_by(|a, b| a.0.cmp(&b.0));
    found
}

fn expected<'a>(shapes: impl Iterator<Item = &'a PlainCells>, rule: &Rule) -> Vec<(String, Kind)> {
    let survives = |shape: &PlainCells, cell: &Point| {
        rule.next(cell.block().iter().rev().fold(0, |code, point| code << 1 | usize::from(shape.contains(point))))
    };
    let mut expected: Vec<_> = shapes
        .filter(|shape| shape.iter().all(|cell| survives(shape, cell)) && is_still(shape, rule, &Topology::PLANE))
        .map(|shape| (still_life_code(&Vec::from_iter(shape.clone())), plain_kind(shape, rule, &Topology::PLANE)))
        .filter(|(_, kind)| matches!(kind, Kind::Strict | Kind::Pseudo))
        .collect();
    expected.sort_by(|a, b| a.0.cmp(&b.0));
    expected.dedup();
    expected
}

#[test]
fn the_counter_lists_what_brute_force_finds_in_other_rules() {
    let (shapes, mut total) = (small_shapes(), 0);
    let named = ["B2/S0", "B3/S012345678", "B/S01", "B36/S125", "B4/S0123", "B2-a/S12", "B2ce3/S01", "B34/S034"];
    let random = (0..16).map(|seed| testing::rule(&mut Random::keyed(seed, &[]), false));
    let random = random.map(|rule| Rule::from_fn(|code| rule.next(code) && (code.count_ones() > 1 || code == 16)));
    for rule in named.iter().map(|name| name.parse().unwrap()).chain(random) {
        let expected = expected(shapes.iter(), &rule);
        assert_eq!(listed(rule, 5), expected, "{rule}");
        total += expected.len();
    }
    assert!(total > 150, "too few to tell: {total}");
}

#[test]
fn the_counter_lists_every_larger_still_life_of_a_small_box() {
    let area = Rect::new(0, 0, 4, 4);
    let subset =
        |bits: u32| area.points().zip(0..).filter(|(_, bit)| bits >> bit & 1 == 1).map(|(cell, _)| cell).collect();
    let shapes: Vec<PlainCells> = (1..1u32 << 16).filter(|bits| bits.count_ones() <= 9).map(subset).collect();
    for rule in ["B36/S125", "B3/S1234", "B2/S0345", "B35/S236", "B2-a/S12"].map(|name| name.parse().unwrap()) {
        let (listed, expected) = (listed(rule, 9), expected(shapes.iter(), &rule));
        assert!(listed.windows(2).all(|pair| pair[0].0 != pair[1].0), "{rule} repeats one");
        assert!(!expected.is_empty() && expected.iter().all(|found| listed.contains(found)), "{rule}");
    }
}
