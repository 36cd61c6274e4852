//! Settling and lanes, against published lifespans and against simply running on.

use std::collections::BTreeSet;

use super::{settle::UnsettledCause, *};
use crate::{
    life::{CellSet, Pattern, Point, Random, Rect, Rule, Topology, testing},
    simulate::Universe,
};

const GLIDER: &str = ".O./..O/OOO";
const LIGHTWEIGHT: &str = "O..O./....O/O...O/.OOOO";
const EATER: &str = "OO../O.O./..O./..OO";
const GUN: &str = "........................O/......................O.O/............OO......OO............OO/\
                   ...........O...O....OO............OO/OO........O.....O...OO/OO........O...O.OO....O.O/\
                   ..........O.....O.......O/...........O...O/............OO";

fn cells(rows: &str, x: i64, y: i64) -> Vec<Point> {
    let live_in = |(y, row): (i64, &str)| Vec::from_iter(row.match_indices('O').map(|(dx, _)| (x + dx as i64, y)));
    (y..).zip(rows.split('/')).flat_map(live_in).map(|(x, y)| Point::new(x, y)).collect()
}

fn mirrored(cells: Vec<Point>) -> Vec<Point> {
    cells.into_iter().map(|cell| Point::new(-cell.x, cell.y)).collect()
}

fn life(parts: &[Vec<Point>]) -> Universe {
    Universe::new(parts.concat().into_iter().collect(), Rule::LIFE, Topology::PLANE)
}

fn course(universe: Universe) -> Course {
    Sliced::new(|meter| async move { Course::of(universe, &meter).await }).run().unwrap()
}

/// Runs on for this long, and holds what was foretold against what happens.
fn assert_foretold(mut universe: Universe, settled: &Settled, generations: u64, case: &str) {
    let laps = generations.div_ceil(settled.period);
    let end = (settled.generation + laps * settled.period) as i64;
    (0..end).for_each(|_| _ = universe.step());
    let copies = (0..laps).flat_map(|lap| settled.stream.iter().map(move |s| s.delayed((lap * settled.period) as i64)));
    let mut foretold = settled.remains.clone();
    settled.ships.iter().cloned().chain(copies).for_each(|ship| foretold.extend(ship.cells_at(end)));
    assert_eq!(universe.cells().sorted(), foretold.sorted(), "{case}");
}

#[test]
fn methuselahs_settle_when_they_are_known_to() {
    let known = [(".OO/OO./.O.", 1103, 116, 6), (".O/...O/OO..OOO", 5206, 633, 13), ("......O/OO/.O...OOO", 130, 0, 0)];
    for (rows, lifespan, population, gliders) in known {
        let Course { settled, settles, .. } = course(life(&[cells(rows, 0, 0)]));
        assert_eq!((settles, settled.ships.len(), settled.stream.len()), (lifespan, gliders, 0));
        assert_eq!(settled.remains.population() + 5 * gliders as u64, population);
    }
}

#[test]
fn a_gun_repeats_from_the_start_within_its_known_box() {
    let Course { settled, settles, body, .. } = course(life(&[cells(GUN, 0, 0)]));
    assert_eq!((settles, settled.period, settled.stream.len(), settled.stream[0].moves), (0, 30, 1, (1, 1)));
    assert_eq!(body.bounds(), Rect::new(0, 0, 36, 9));
}

#[test]
fn soups_in_any_rule_go_on_as_foretold() {
    let (mut settled_soups, mut ships) = (0, 0);
    for seed in 0..80 {
        let mut random = Random::keyed(seed, &[]);
        let rule = testing::rule(&mut random, false);
        let soup = Rect::new(-3, -3, 6, 6).points().filter(|_| random.chance(0.5)).collect();
        let universe = Universe::new(soup, rule, Topology::PLANE);
        // Most random rules explode.
        let limit = if [Rule::LIFE, Rule::HIGHLIFE].contains(&rule) { 1500 } else { 40 };
        if let Ok(settled) = settle(universe.clone(), limit) {
            assert_foretold(universe, &settled, 1000, &format!("seed {seed}: {rule}"));
            settled_soups += 1;
            ships += settled.ships.len();
        }
    }
    assert!(settled_soups > 30 && ships > 5, "{settled_soups} soups, {ships} ships");
}

#[test]
fn ships_that_meet_far_away_are_not_said_to_leave() {
    let mut collisions = 0;
    for lag in 0..24 {
        // The lightweight ship flies east and cuts across the glider's lane, far from where both start.
        let universe = life(&[cells(GLIDER, 0, 0), cells(LIGHTWEIGHT, -92 - lag, 100)]);
        let settled = settle(universe.clone(), MAX_SETTLING).unwrap();
        assert_foretold(universe, &settled, 2000, &format!("lag {lag}"));
        collisions += u32::from(settled.ships.len() != 2 || !settled.remains.is_empty());
    }
    assert!((1..24).contains(&collisions), "{collisions}");
}

#[test]
fn streams_that_cross_are_followed_to_the_crossing() {
    let gun = brute_force::SIMKIN_GUN.parse::<Pattern>().unwrap().live_cells().unwrap();
    let (mut other, mut passing) = (life(&[mirrored(gun.clone())]), 0);
    for lag in (0..120).step_by(15) {
        let universe = life(&[gun.clone(), other.cells().points().map(|cell| cell.offset(-120, 0)).collect()]);
        if let Ok(settled) = settle(universe.clone(), 3000) {
            assert_foretold(universe, &settled, 1500, &format!("lag {lag}"));
            passing += u32::from(settled.period == 120 && settled.stream.len() == 2);
        }
        (0..15).for_each(|_| _ = other.step());
    }
    assert!((2..8).contains(&passing), "{passing}");
}

#[test]
fn gliders_may_follow_each_other_at_the_least_distance() {
    let first = Flight::of(cells(GLIDER, 0, 0), Rule::LIFE, 0, 4).unwrap();
    let universe = life(&Vec::from_iter((0..12).map(|place| Vec::from_iter(first.cells_at(-14 * place)))));
    let settled = settle(universe.clone(), 1000).unwrap();
    assert_eq!(settled.ships.len(), 12);
    assert_foretold(universe, &settled, 100, "period 14");
}

#[test]
fn what_grows_for_ever_is_refused_for_what_was_seen() {
    let cause = |rows, rule: &str, limit| {
        let universe = Universe::new(cells(rows, 0, 0).into_iter().collect(), rule.parse().unwrap(), Topology::PLANE);
        settle(universe, limit).unwrap_err().cause
    };
    assert_eq!(cause("..OOO/.O..O/O...O/O..O/OOO", "B36/S23", MAX_SETTLING), UnsettledCause::Spreads);
    assert_eq!(cause("OO/.O/O..O", "B2/S", MAX_SETTLING), UnsettledCause::TooBusy);
    assert_eq!(cause(".OO/OO./.O.", "B3/S23", 1000), UnsettledCause::NoRepeat);
}

#[test]
fn a_lane_in_goes_back_as_far_as_it_is_clear() {
    let lead = |parts: &[Vec<Point>]| {
        let course = course(life(parts));
        let window = Rect::new(-40, -40, 50, 50);
        let trials = Sliced::new(|meter| async move { course.trials(&course.lasting, window, &meter).await }).run();
        trials.unwrap().iter().map(|trial| -trial.generation).max().unwrap()
    };
    let (eater, glider) = (cells(EATER, 0, 0), cells(GLIDER, -5, -5));
    assert!(lead(&[eater.clone(), glider.clone()]) > 4 * 35);
    assert!((4 * 9..4 * 14).contains(&lead(&[eater, glider, cells("OO/OO", -20, -20)])));
}

#[test]
fn a_trial_finds_the_cells_that_go_astray() {
    let (eater, glider) = (cells(EATER, 0, 0), cells(GLIDER, -5, -5));
    let reference = CellSet::from_iter(eater.clone());
    let trial = Trial::new(life(&[eater.clone(), glider]), &reference, 0, 30);
    let faults = |other: Vec<Point>| trial.faults(&[eater.clone(), other].concat().into_iter().collect(), &reference);
    assert_eq!(faults(cells("OO/OO", 9, 9)), []);
    assert_eq!(faults(cells("O", 9, 9)), [Point::new(9, 9)]);
    assert_ne!(trial.faults(&cells("OO/OO", 0, 0).into_iter().collect(), &reference), []);
}

#[test]
fn a_trial_finds_births_in_empty_space_under_b0() {
    let torus = Topology::torus(4, 4).unwrap();
    let full = CellSet::from_iter(torus.grid().unwrap().points());
    let trial = Trial::new(Universe::new(full.clone(), "B0/S8".parse().unwrap(), torus), &full, 0, 1);
    assert_eq!((trial.faults(&full, &full).len(), trial.faults(&CellSet::default(), &full).len()), (0, 16));
}

#[test]
fn a_trial_records_what_recording_each_generation_whole_does() {
    for seed in 0..60 {
        let mut random = Random::keyed(seed, &[]);
        let rule = testing::rule(&mut random, false);
        let board = testing::soup(&mut random, rule, 2 + seed % 7, 5);
        let reference = CellSet::from_iter(board.live_cells().filter(|_| random.chance(0.8)));
        let mut universe = Universe::new(board.live_cells().collect(), rule, board.topology());
        let (trial, given) = (Trial::new(universe.clone(), &reference, -2, 9), reference.clone());
        let recording = Sliced::new(|meter| async move {
            let mut history = History::default();
            trial.record(&mut history, &given, &meter).await.map(|()| history)
        });
        let (followed, mut whole) = (recording.run().unwrap(), History::default());
        for _ in 0..9 {
            let difference = |universe: &Universe| Trial::new(universe.clone(), &reference, 0, 0).difference().sorted();
            let before = difference(&universe);
            universe.step();
            whole.record(board.topology(), |cell| reference.contains(cell), &before, &difference(&universe));
        }
        assert!(followed.rotor().eq(whole.rotor()), "seed {seed}");
        for centre in whole.centres().chain(followed.centres()) {
            let [ours, truth] = [&followed, &whole].map(|history| BTreeSet::from_iter(history.transitions(centre)));
            assert_eq!(ours, truth, "seed {seed}: {centre}");
        }
    }
}
