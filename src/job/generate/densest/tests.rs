//! The densest search's answers and proofs, against trying every filling with the plain stepper.

use super::*;
use crate::{
    census::Unknowns,
    life::{Pattern, Point, Random, testing},
    pack::Packing,
};

const MOST_UNKNOWNS: usize = 9;

/// A board under any rule, grid and symmetry, with so many cells fixed that few are left to choose.
fn small_problem(seed: u64) -> (Board, Symmetry) {
    let mut random = Random::keyed(seed, &[]);
    let symmetry = if seed.is_multiple_of(2) { Symmetry::C1 } else { Symmetry::ALL[random.index(10)] };
    let rule = testing::rule(&mut random, false);
    let width = 2 + random.below(4);
    let height = if symmetry == Symmetry::C1 { 1 + random.below(4) } else { width };
    let mut board = testing::soup(&mut random, rule, width, height);
    while unknowns(&board, symmetry).len() > MOST_UNKNOWNS || random.chance(0.2) {
        let cell = board.rect().corner().offset(random.below(width) as i64, random.below(height) as i64);
        let alive = random.chance(0.15);
        for image in symmetry.orbit(cell, board.rect()) {
            board.set(image, alive);
            board.set_fixed(image, true);
        }
    }
    (board, symmetry)
}

fn unknowns(board: &Board, symmetry: Symmetry) -> Vec<Point> {
    symmetry.leaders(board.rect()).points().filter(|&cell| !board.is_fixed(cell)).collect()
}

fn most_by_brute_force(board: &Board, symmetry: Symmetry) -> Option<u64> {
    let cells = unknowns(board, symmetry);
    let mut board = board.clone();
    let populations = (0..1u32 << cells.len()).filter_map(|filling| {
        for (place, &cell) in cells.iter().enumerate() {
            symmetry.orbit(cell, board.rect()).for_each(|image| board.set(image, filling >> place & 1 == 1));
        }
        testing::plain_violations(&board).is_empty().then(|| board.population())
    });
    populations.max()
}

#[test]
fn optima_bounds_and_impossibility_agree_with_brute_force() {
    let mut optima = 0;
    let mut cut_beams = 0;
    for seed in 0..120 {
        let (input, symmetry) = small_problem(seed);
        let most = most_by_brute_force(&input, symmetry);
        let mut job = Densest::new(input.clone(), &DensestOptions { symmetry, seed }).unwrap();
        while !job.advance(1000).finished {
            assert!(job.upper_bound().is_none_or(|bound| bound >= most.unwrap()), "seed {seed}");
        }
        let outcome = job.finish().unwrap();
        let Some(most) = most.filter(|&most| most > 0) else {
            assert_eq!(outcome.status, Status::Impossible, "seed {seed}");
            continue;
        };
        let board = outcome.board.unwrap();
        assert_eq!((outcome.status, board.population()), (Status::Optimal, most), "seed {seed}");
        assert!(testing::plain_violations(&board).is_empty(), "seed {seed}");
        assert!(input.fixed.points().all(|cell| board.get(cell) == input.get(cell)), "seed {seed}");
        optima += 1;

        // These boards are too small to fill the job's own beams. One that drops paths must still give a true bound.
        let cells = unknowns(&board, symmetry);
        let dead = board.rect().points().filter(|&cell| !board.get(cell) && !board.is_fixed(cell)).count() as u64;
        let Some(mut packing) = Packing::new(Unknowns::new(&board, symmetry, cells), 25, 1, seed) else { continue };
        while !packing.is_finished() {
            packing.step();
        }
        let (_, fewest_dead) = packing.result();
        assert!(fewest_dead <= dead, "seed {seed}");
        cut_beams += usize::from(fewest_dead < dead);
    }
    assert!(optima > 40 && cut_beams > 0, "{optima} optima, {cut_beams} beams cut");
}

#[test]
fn fixed_cells_that_stall_a_walk_get_an_answer_at_once() {
    let text = "x = 20, y = 7, rule = B345/S0357History:P20,7\n$12.D4.2C$3.D$5.C5.D4.D.D2$.C13.DC$3.C9.C3.C!";
    let input = Board::from_pattern(&text.parse::<Pattern>().unwrap(), 0).unwrap();
    let mut job = Densest::new(input, &DensestOptions::default()).unwrap();
    (0..20).for_each(|_| drop(job.advance(10_000)));
    assert!(testing::plain_violations(&job.finish().unwrap().board.unwrap()).is_empty());
}
