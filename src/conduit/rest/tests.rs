//! The search against trying every set of placings with the plain stepper.

use std::collections::BTreeSet;

use crate::{
    conduit::{Brief, Crew, Masks, Rest},
    life::{CellSet, Point, Random, Rect, Rule, Topology, plain},
    signal::Signals,
    simulate::Vectors,
};

type Points = BTreeSet<Point>;

const BLOCK: [Point; 4] = [Point::new(0, 0), Point::new(1, 0), Point::new(0, 1), Point::new(1, 1)];
const RECOVERY: u32 = 5;
const WINDOW: u32 = 6;
const CALM: u32 = 3;

fn brief(rule: Rule, active: &Points, most: u32, last_first_contact: u32) -> Brief {
    let masks = vec![Masks { recovery: RECOVERY, ..Masks::default() }];
    let rest =
        Rest { masks, last_first_contact, window: WINDOW, calm: CALM, longest_calm: Some(CALM), ..Rest::default() };
    Brief {
        rule,
        background: CellSet::default(),
        given_durations: Vec::new(),
        active: active.iter().copied().collect(),
        steady: CellSet::default(),
        allowed: None,
        catalysts: vec![BLOCK.to_vec()],
        signals: Signals::only(&[], rule),
        wants_eaters: false,
        most,
        contact: 1..=1000,
        generations: 1000,
        duration: 0,
        transparent: 0,
        absence: 0,
        wants_variants: true,
        welder: None,
        rest: Some(rest),
    }
}

/// The cells of each answer, in order.
fn search(brief: &Brief, shard: (u64, u64), vectors: Vectors) -> Vec<Points> {
    let mut crew = Crew::new(brief.clone(), shard, vectors);
    let mut found = Vec::new();
    while !crew.is_finished() {
        found.extend(crew.advance(300).unwrap());
    }
    found.into_iter().map(|found| found.catalysts.into_iter().flat_map(|catalyst| catalyst.cells).collect()).collect()
}

/// Whether blocks all come to rest within the limits, each having been stirred.
fn rests(brief: &Brief, blocks: &[Points]) -> bool {
    let rest = brief.rest.as_ref().unwrap();
    let step = |cells: &Points| plain::step(cells, &brief.rule, &Topology::PLANE);
    let background = Points::from_iter(blocks.iter().flatten().copied());
    let zones =
        Vec::from_iter(blocks.iter().map(|block| Points::from_iter(block.iter().flat_map(|cell| cell.block()))));
    let mut cells = Points::from_iter(brief.active.points());
    if step(&background) != background || zones.iter().any(|zone| !zone.is_disjoint(&cells)) {
        return false;
    }
    cells.extend(&background);
    let mut absences = vec![0; blocks.len()];
    let mut is_stirred = vec![false; blocks.len()];
    let mut first = None;
    let mut calm = 0;
    for generation in 1.. {
        cells = step(&cells);
        for (index, (block, zone)) in blocks.iter().zip(&zones).enumerate() {
            absences[index] = if &cells & zone == *block { 0 } else { absences[index] + 1 };
            is_stirred[index] |= absences[index] > 0;
        }
        let is_whole = absences.iter().all(|&absence| absence == 0);
        first = first.or((!is_whole).then_some(generation));
        calm = if is_whole && first.is_some() { calm + 1 } else { 0 };
        let is_late = match first {
            None => generation >= rest.last_first_contact,
            Some(first) => generation > first + WINDOW && !background.is_subset(&cells),
        };
        if is_late || absences.iter().any(|&absence| absence > RECOVERY) {
            return false;
        } else if calm >= CALM && !is_stirred.contains(&false) {
            return true;
        } else if calm > CALM {
            return false;
        }
    }
    unreachable!()
}

fn block_at(corner: Point) -> Points {
    BLOCK.iter().map(|cell| cell.offset(corner.x, corner.y)).collect()
}

#[test]
fn it_lists_each_block_that_rests_and_only_pairs_that_do() {
    let mut singles = 0;
    let mut pairs = 0;
    for seed in 0..24 {
        let rule: Rule = ["B3/S23", "B36/S23", "B34z/S23", "B38/S238"][seed as usize % 4].parse().unwrap();
        let mut random = Random::keyed(seed, &[]);
        let active = Points::from_iter(Rect::new(0, 0, 5, 5).points().filter(|_| random.below(2) == 0));
        let brief = brief(rule, &active, 2, 8);
        let levels = Vectors::available();
        let found = search(&brief, (0, 1), levels[seed as usize / 4 % levels.len()].1);

        let every_block = Rect::new(0, 0, 5, 5).grown(8).points().map(block_at);
        let expected = BTreeSet::from_iter(every_block.filter(|block| rests(&brief, std::slice::from_ref(block))));
        let (one, two): (Vec<_>, Vec<_>) = found.iter().cloned().partition(|cells| cells.len() == 4);
        assert_eq!(BTreeSet::from_iter(one), expected, "seed {seed}");
        for cells in &two {
            let first = block_at(*cells.first().unwrap());
            assert!(rests(&brief, &[cells - &first, first]), "seed {seed}: {cells:?}");
        }
        singles += expected.len();
        pairs += two.len();

        let shards = (0..3).flat_map(|shard| search(&brief, (shard, 3), Vectors::default()));
        assert_eq!(BTreeSet::from_iter(shards), BTreeSet::from_iter(found), "seed {seed}");
    }
    assert!(singles > 20 && pairs > 5, "{singles}, {pairs}");
}

#[test]
fn a_catalyst_beyond_the_seam_of_the_torus_is_put_where_the_reaction_is() {
    let glider = Points::from([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].map(|(x, y)| Point::new(x, y)));
    let eater = [(0, 0), (1, 0), (0, 1), (2, 1), (2, 2), (2, 3), (3, 3)].map(|(x, y)| Point::new(x, y));
    let brief = Brief { catalysts: vec![eater.to_vec()], ..brief(Rule::LIFE, &glider, 1, 180) };
    let found = search(&brief, (0, 1), Vectors::default());
    for distance in 4..48 {
        let wanted = Points::from_iter(eater.map(|cell| cell.offset(distance, distance)));
        assert!(found.contains(&wanted), "{distance}");
    }
}

#[test]
fn a_cell_may_be_alive_for_just_so_long() {
    // The block that lies far from a glider is alive from generation 0 on.
    let cells = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].map(|(x, y)| Point::new(x, y));
    let active = Points::from_iter(cells.into_iter().chain(block_at(Point::new(-9, -9))));
    let eater = [(4, 4), (5, 4), (4, 5), (6, 5), (6, 6), (6, 7), (7, 7)].map(|(x, y)| Point::new(x, y));
    let mut brief = Brief { catalysts: vec![eater.to_vec()], ..brief(Rule::LIFE, &active, 1, 4) };
    let zone = Points::from_iter(eater.iter().flat_map(|cell| cell.block()));
    let mut cells = Points::from_iter(active.iter().copied().chain(eater));
    let stirred = (1..20).filter(|_| {
        cells = plain::step(&cells, &Rule::LIFE, &Topology::PLANE);
        &cells & &zone != Points::from(eater)
    });
    let rested = stirred.max().unwrap() + CALM;
    let mut finds_eater = |stationary| {
        brief.rest.as_mut().unwrap().stationary = Some(stationary);
        search(&brief, (0, 1), Vectors::default()).contains(&Points::from(eater))
    };
    assert_eq!([(0, rested + 1), (0, rested), (3, 6), (4, 6)].map(&mut finds_eater), [true, false, false, true]);
}
