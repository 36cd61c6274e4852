//! Welds against brute force, and against themselves seen from elsewhere.

use std::collections::BTreeMap;

use super::*;
use crate::{
    job::{Job, Piece, Status, Stream},
    life::{Pattern, Point, Random, Rule, Strips, Turn, bounds_of, testing},
    reaction::brute_force::{BruteForceCells, SIMKIN_GUN, backgrounds, differences, small_ash},
};

/// Longer than any two small pieces take to settle and to repeat together.
const GENERATIONS: usize = 30;

fn weld(first: &Piece, second: &Piece, placement: Placement, margin: u32) -> Welded {
    Weld::new(first, second, placement, &WeldOptions { margin: margin.into(), seed: 1, minimize: Vec::new() })
        .unwrap()
        .run()
        .unwrap()
}

fn population(welded: &Welded) -> Option<u64> {
    assert!(welded.is_proven(), "{welded:?}");
    welded.outcome.board.as_ref().map(|board| board.population())
}

fn example(name: &str) -> Piece {
    Piece::new(&Pattern::example(name).unwrap()).unwrap()
}

/// A background, it with a few active cells or none, and the piece. No ship comes or goes.
fn small_piece(random: &mut Random, rule: Rule) -> Option<(BruteForceCells, BruteForceCells, Piece)> {
    let (background, period) = small_ash(random, rule, 3)?;
    let near = Vec::from_iter(bounds_of(background.iter().copied()).grown(1).points());
    let mut start = background.clone();
    start.extend((0..random.below(3)).map(|_| near[random.index(near.len())]));
    let run = differences(&start, &background, rule, 8);
    (period <= 3 && run[8].len() < 12 && run[6..8].contains(&run[8])).then_some(())?;
    let mut pattern = Pattern::from_cells(start.iter().copied(), rule).unwrap();
    pattern.fixed = Strips::from_points(background.iter().copied()).unwrap();
    let piece = Piece::new(&pattern).unwrap();
    (piece.course().lanes_beyond(piece.bounds()).count() == 0).then_some((background, start, piece))
}

#[test]
fn brute_force_agrees_on_small_pieces_in_random_rules() {
    let mut seen = BTreeMap::new();
    for seed in 0..600 {
        let mut random = Random::keyed(seed, &[]);
        let rule = testing::rule(&mut random, false);
        let mut pieces = (0..12).filter_map(|_| small_piece(&mut random, rule));
        let (Some(first), Some(second)) = (pieces.next(), pieces.next()) else { continue };
        let at = Point::new(random.below(9) as i64 - 3, random.below(9) as i64 - 3);
        let placement = Placement { turn: Turn::ALL[random.index(8)], at };
        let margin = random.below(2) as u32;
        let placed =
            |cells: &BruteForceCells| BruteForceCells::from_iter(cells.iter().map(|&cell| placement.apply(cell)));
        let sides = [(first.0, first.1), (placed(&second.0), placed(&second.1))];

        let resting = sides.each_ref().map(|(background, _)| differences(background, background, rule, GENERATIONS));
        let reacting = sides.each_ref().map(|(background, start)| differences(start, background, rule, GENERATIONS));
        let mut given = BTreeMap::new();
        let mut is_torn = false;
        for (side, (background, _)) in sides.iter().enumerate() {
            for cell in resting[side].iter().chain(&reacting[side]).flatten() {
                is_torn |= *given.entry(*cell).or_insert(background.contains(cell)) != background.contains(cell);
            }
        }
        let lying = &sides[0].0 | &sides[1].0;
        let area = bounds_of(lying.iter().copied()).grown(margin.into());
        if area.points().filter(|cell| !given.contains_key(cell)).count() > 24 {
            continue;
        }
        let together = |(a, b): (&Vec<BruteForceCells>, &Vec<BruteForceCells>)| {
            Vec::from_iter(a.iter().zip(b).map(|(a, b)| a | b))
        };
        let runs = [(&resting[0], &resting[1]), (&reacting[0], &resting[1]), (&resting[0], &reacting[1])].map(together);
        let reach = runs.iter().flatten().fold(area, |reach, cells| reach.union(bounds_of(cells.iter().copied())));
        reach.points().filter(|&cell| !area.contains(cell)).for_each(|cell| _ = given.insert(cell, false));
        let all = if is_torn { Vec::new() } else { backgrounds(rule, reach, &given, &runs) };

        let welded = weld(&first.2, &second.2, placement, margin);
        let case = format!("seed {seed}: {rule}");
        assert_eq!(population(&welded), all.iter().map(|cells| cells.len() as u64).min(), "{case}");
        assert_eq!(welded.needed, !all.contains(&lying), "{case}");
        assert!(welded.outcome.board.iter().all(|board| all.contains(&board.live_cells().collect())), "{case}");
        let oscillates = resting.iter().any(|run| !run[1].is_empty());
        *seen.entry((oscillates, welded.needed, all.is_empty())).or_insert(0) += 1;
    }
    assert!(seen.len() == 6 && seen.values().all(|&count| count >= 2), "{seen:?}");
}

#[test]
fn swapping_the_pieces_or_turning_both_changes_no_population() {
    let names = ["eater-1", "eater-5", "blinker", "eater-1"];
    let mut welds = 0;
    for seed in 0..40 {
        let mut random = Random::keyed(seed, &[]);
        let [first, second] = [(); 2].map(|()| names[random.index(names.len())]);
        // The pieces then stand back to back, where welds are common.
        let turn = [Turn::Half, Turn::Antitranspose, Turn::Cw, Turn::FlipX][random.index(4)];
        let at = Point::new(4 + random.below(5) as i64, 2 + random.below(4) as i64);
        let placement = Placement { turn, at };
        let both = Turn::ALL[random.index(8)];
        let welded = weld(&example(first), &example(second), placement, 2);
        let swapped = weld(&example(second), &example(first), placement.inverse(), 2);

        let [mut turned_first, mut turned_second] = [first, second].map(|name| Pattern::example(name).unwrap());
        turned_second.turn(placement.turn).and_then(|()| turned_second.translate(at.x, at.y)).unwrap();
        turned_first.turn(both).and_then(|()| turned_second.turn(both)).unwrap();
        let [turned_first, turned_second] = [turned_first, turned_second].map(|pattern| Piece::new(&pattern).unwrap());
        let turned = weld(&turned_first, &turned_second, Placement::default(), 2);

        let answers = [&welded, &swapped, &turned].map(|welded| (population(welded), welded.needed));
        assert_eq!(answers, [answers[0]; 3], "seed {seed}");
        welds += u32::from(welded.needed && answers[0].0.is_some());
    }
    assert!(welds >= 5, "{welds}");
}

#[test]
fn a_far_piece_in_the_others_lane_has_no_weld() {
    let eater = example("eater-1");
    let gun = example("glider-gun");
    let at = |x, y| Placement { turn: Turn::None, at: Point::new(x, y) };
    assert_eq!(weld(&eater, &eater, at(-90, -90), 4).outcome.status, Status::Impossible);
    assert!(!weld(&eater, &eater, at(-90, -60), 4).needed);
    assert_eq!(weld(&gun, &example("blinker"), at(123, 110), 4).outcome.status, Status::Impossible);
    assert!(!weld(&gun, &example("blinker"), at(123, 80), 4).needed);
}

#[test]
fn the_streams_of_two_guns_must_miss_each_other_beyond_the_board() {
    let gun = Piece::new(&SIMKIN_GUN.parse().unwrap()).unwrap();
    let placement = Placement { turn: Turn::FlipX, at: Point::new(-30, 0) };
    let mut other = gun.course().start.clone();
    let mut passing = 0;
    let mut colliding = 0;
    for phase in 0..60 {
        let mut cells = gun.course().start.cells().clone();
        cells.extend(other.cells().points().map(|cell| placement.apply(cell)));
        let mut both = other.with_cells(cells.clone());
        let population_now = cells.population();
        (0..600).for_each(|_| _ = both.step());
        let passes = both.cells().population() == population_now + 2 * 5 * 5;
        if passes && passing < 2 || !passes && colliding < 2 {
            let second = Piece::new(&Pattern::from_cells(other.cells().points(), Rule::LIFE).unwrap()).unwrap();
            assert_eq!(population(&weld(&gun, &second, placement, 1)).is_some(), passes, "phase {phase}");
            *if passes { &mut passing } else { &mut colliding } += 1;
        }
        other.step();
    }
    assert!(passing > 0 && colliding > 0, "{passing} pass");
}

#[test]
fn a_map_that_is_stopped_keeps_what_it_has() {
    let eater = example("eater-1");
    let mut map = WeldMap::new(&eater, &eater, &WeldMapOptions::default()).unwrap();
    let taken = map.results().take(3).count();
    let ending = map.finish().unwrap();
    assert!(taken == 3 && ending.is_cut_short && !ending.exhaustive);

    let options = WeldMapOptions { turn: Some(Turn::Half), work_limit: Some(0), ..Default::default() };
    let ending = WeldMap::new(&eater, &eater, &options).unwrap().run().unwrap();
    assert!(ending.rest.len() == 169 && !ending.is_cut_short && !ending.exhaustive);
}
