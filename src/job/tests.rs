//! What holds for every local search, checked by the plain stepper.

use super::*;
use crate::life::{Board, Random, Rule, Symmetry, testing};

fn assert_valid(input: &Board, outcome: &Outcome, symmetry: Symmetry, seed: u64) {
    let board = outcome.board.as_ref().unwrap();
    assert!(testing::plain_violations(board).is_empty(), "seed {seed}");
    let changed = || input.rect().points().filter(|&cell| input.get(cell) != board.get(cell));
    assert!(changed().all(|cell| !input.is_fixed(cell)), "seed {seed}");
    assert_eq!(changed().count() as u64, outcome.changed, "seed {seed}");
    assert!(
        board.live_cells().all(|cell| symmetry.orbit(cell, board.rect()).all(|image| board.get(image))),
        "seed {seed}"
    );
}

/// A soup around a few cells of a still life, which are fixed, so that there is an answer.
fn planted(random: &mut Random, symmetry: Symmetry) -> Board {
    let rule =
        [Rule::LIFE, Rule::HIGHLIFE, "B3/S2-i34q".parse().unwrap(), "B2-a/S12".parse().unwrap()][random.index(4)];
    let side = 1 + random.below(24);
    let options = StabilizeOptions { symmetry, seed: random.word(), ..StabilizeOptions::default() };
    let mut board =
        Stabilize::new(testing::soup(random, rule, side, side), &options).unwrap().run().unwrap().board.unwrap();
    board.rect().points().for_each(|cell| board.set_fixed(cell, random.chance(0.01)));
    board.randomize(0.5, random.word()).unwrap();
    board
}

#[test]
fn both_methods_honour_fixed_cells_wrapping_and_every_symmetry() {
    for seed in 0..60 {
        let symmetry = Symmetry::ALL[seed as usize % 10];
        let input = planted(&mut Random::keyed(seed, &[]), symmetry);
        for method in [Method::Fast, Method::Classic] {
            let options = StabilizeOptions { method, symmetry, seed, ..StabilizeOptions::default() };
            assert_valid(&input, &Stabilize::new(input.clone(), &options).unwrap().run().unwrap(), symmetry, seed);
        }
    }
}

#[test]
fn generate_honours_them_too() {
    for seed in 0..30 {
        let symmetry = Symmetry::ALL[seed as usize % 10];
        let mut random = Random::keyed(seed, &[]);
        let mut input = testing::soup(&mut random, Rule::LIFE, 20 + seed, 20 + seed);
        input.set_fixed(input.rect().corner().offset(4, 7), true);
        let options = GenerateOptions { density: [None, Some(0.15), Some(0.4)][random.index(3)], symmetry, seed };
        assert_valid(&input, &Generate::new(input.clone(), &options).unwrap().run().unwrap(), symmetry, seed);
    }
}

#[test]
fn classic_gives_the_same_cells_a_toggle_at_a_time() {
    let input = testing::soup(&mut Random::keyed(1, &[]), Rule::LIFE, 20, 20);
    let start = || Stabilize::new(input.clone(), &StabilizeOptions { method: Method::Classic, ..Default::default() });
    let mut job = start().unwrap();
    let mut slices = 1;
    while !job.advance(1).finished {
        slices += 1;
    }
    let sliced = job.finish().unwrap();
    let whole = start().unwrap().run().unwrap();
    assert_eq!((sliced.board, slices), (whole.board, whole.steps));
}

#[test]
fn polishing_gives_the_same_cells_on_any_number_of_threads() {
    let generate = |threads, slice| {
        let options = GenerateOptions { density: Some(0.2), ..GenerateOptions::default() };
        let mut job = Generate::new(Board::new(270, 140, Rule::LIFE).unwrap(), &options).unwrap();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| while !job.advance(slice).finished {});
        job.finish().unwrap().board.unwrap()
    };
    assert!(generate(1, 500) == generate(3, 1 << 20));
}
