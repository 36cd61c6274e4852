//! Exact problems against brute force and planted answers, over random rules, grids, fixed cells and symmetries.

use std::collections::BTreeSet;

use proptest::{prelude::*, test_runner::RngSeed};

use super::*;
use crate::{
    life::{BitGrid, Board, Point, Random, Rect, Rule, Symmetry, plain, testing},
    reaction::History,
};

fn solve(problem: Problem, goal: Goal) -> Minimiser {
    let mut search = Minimiser::new(problem, goal, 1);
    while !search.is_finished() {
        search.advance(u64::MAX);
    }
    search
}

/// Every symmetric board that has the fixed cells of this one.
fn variations(board: &Board, symmetry: Symmetry) -> impl Iterator<Item = Board> {
    let orbit = move |cell| symmetry.orbit(cell, board.rect());
    let mut start = board.clone();
    for cell in board.fixed.points() {
        orbit(cell).for_each(|image| start.set(image, board.get(cell)));
    }
    let is_consistent = board.fixed.points().all(|cell| start.get(cell) == board.get(cell));
    let leaders = symmetry.leaders(board.rect());
    let free: Vec<Point> = leaders.points().filter(|&cell| !orbit(cell).any(|image| board.is_fixed(image))).collect();
    (0..u32::from(is_consistent) << free.len()).map(move |choice| {
        let mut variation = start.clone();
        for (bit, &cell) in free.iter().enumerate() {
            orbit(cell).for_each(|image| variation.set(image, choice >> bit & 1 == 1));
        }
        variation
    })
}

fn least_distance(board: &Board, symmetry: Symmetry, target: &BitGrid) -> Option<u64> {
    variations(board, symmetry).filter(Board::is_still).map(|still| still.cells.distance(target)).min()
}

/// A board with at most 12 cells to choose.
fn small_board(random: &mut Random) -> (Board, Symmetry) {
    let symmetry = if random.chance(0.5) { Symmetry::C1 } else { Symmetry::ALL[random.index(10)] };
    let (width, height) = match symmetry.transforms().len() {
        1 => (1 + random.below(4), 1 + random.below(3)),
        order => [1 + random.below(if order == 2 { 4 } else { 5 }); 2].into(),
    };
    let mut board = testing::soup(random, Rule::LIFE, width, height);
    board.set_rule(testing::rule(random, board.topology().grid().is_some()));
    let share = [0.0, 0.15, 0.4][random.index(3)];
    board.rect().points().for_each(|cell| board.set_fixed(cell, random.chance(share)));
    (board, symmetry)
}

fn with_only_fixed(board: &Board, cells: &[Point]) -> Board {
    let mut board = board.clone();
    board.rect().points().for_each(|cell| board.set_fixed(cell, cells.contains(&cell)));
    board
}

fn clash_of(search: &Minimiser) -> Clash {
    let mut clash_search = search.clash_search();
    while !clash_search.is_finished() {
        clash_search.advance(u64::MAX);
    }
    clash_search.clash()
}

fn board_of(rle: &str, margin: u32) -> Board {
    Board::from_pattern(&rle.parse().unwrap(), margin).unwrap()
}

/// A completion or the fewest changes to some target, with the board that has all its kept cells fixed.
fn small_problem(seed: u64) -> (Problem, Board, Symmetry, BitGrid) {
    let mut random = Random::keyed(seed, &[]);
    let (mut board, symmetry) = small_board(&mut random);
    let mut target = board.cells.clone();
    if seed.is_multiple_of(3) {
        board.rect().points().for_each(|cell| board.set(cell, random.chance(0.25)));
        let problem = Problem::completion(board.clone(), symmetry).unwrap();
        board.fix_live();
        return (problem, board.clone(), symmetry, BitGrid::new(board.rect()));
    }
    if seed % 3 == 1 {
        board.rect().points().for_each(|cell| target.set(cell, random.chance(0.8)));
    }
    (Problem::closest_to(board.clone(), target.clone(), symmetry).unwrap(), board, symmetry, target)
}

/// The differences from the board in each generation, by the plain stepper.
fn differences(board: &Board, generations: usize) -> Vec<Vec<Point>> {
    let (rule, topology, first) = (board.rule(), board.topology(), BTreeSet::from_iter(board.live_cells()));
    let phases = std::iter::successors(Some(first.clone()), |cells| Some(plain::step(cells, &rule, &topology)));
    phases.take(generations + 1).map(|cells| Vec::from_iter(&cells ^ &first)).collect()
}

/// The cost of a board in each objective, with a box that holds `inner`.
fn measures(board: &Board, rotor: &BTreeSet<Point>, inner: Rect, objectives: &[Objective]) -> Vec<u64> {
    let stator = board.live_cells().filter(|cell| !rotor.contains(cell));
    let Rect { width, height, .. } = stator.fold(inner, |all, cell| all.union(Rect::new(cell.x, cell.y, 1, 1)));
    let measure = |objective: &Objective| match objective {
        Objective::Population => board.population(),
        Objective::Area => width * height,
        Objective::Width => width,
        Objective::Height => height,
    };
    objectives.iter().chain([&Objective::Population]).map(measure).collect()
}

fn config(cases: u32) -> ProptestConfig {
    let (rng_seed, max_global_rejects) = (RngSeed::Fixed(1), 100 * cases);
    ProptestConfig { cases, rng_seed, max_global_rejects, failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(config(1000))]

    #[test]
    fn brute_force_agrees_on_the_optimum_and_on_each_clash(seed: u64, threads in 1..=3usize) {
        let (problem, board, symmetry, target) = small_problem(seed);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let search = pool.install(|| solve(problem, Goal::Best));
        prop_assert_eq!(search.cost(), least_distance(&board, symmetry, &target));
        if let Verdict::Optimal(answer) = search.verdict() {
            prop_assert!(testing::plain_violations(answer).is_empty());
            prop_assert!(variations(&board, symmetry).any(|variation| variation.cells == answer.cells));
            prop_assert_eq!(search.cost(), Some(answer.cells.distance(&target)));
        } else {
            prop_assert!(matches!(search.verdict(), Verdict::Impossible));
            let Clash { cells, edge, reason, .. } = clash_of(&search);
            let is_possible = |cells: &[Point]| least_distance(&with_only_fixed(&board, cells), symmetry, &target).is_some();
            prop_assert!(cells.iter().all(|&cell| board.is_fixed(cell)) && !is_possible(&cells));
            // A clash may need more cells without the edge's help, or to be seen within one block.
            if reason.is_none() && matches!(edge, Edge::Absent | Edge::AtFault) {
                let without = |i: usize| [&cells[..i], &cells[i + 1..]].concat();
                prop_assert!((0..cells.len()).all(|i| is_possible(&without(i))));
            }
        }
    }

    #[test]
    fn brute_force_agrees_on_the_nearest_completion(seed: u64, threads in 1..=3usize) {
        let mut random = Random::keyed(seed, &[]);
        let (mut board, symmetry) = small_board(&mut random);
        let mut open = with_only_fixed(&board, &[]);
        if random.chance(0.3) {
            let region = Rect { width: board.rect().width - 1, ..board.rect() };
            board.confine(&[region]);
            board.rect().points().for_each(|cell| open.set_fixed(cell, !region.contains(cell)));
        }
        let dropped_and_added = |answer: &Board| {
            let changed = || board.rect().points().filter(|&cell| answer.get(cell) != board.get(cell));
            let dropped = changed().filter(|&cell| board.get(cell) || board.is_fixed(cell)).count();
            (dropped, changed().filter(|&cell| answer.get(cell)).count())
        };
        let least = variations(&open, symmetry).filter(Board::is_still).map(|still| dropped_and_added(&still)).min();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let search = pool.install(|| solve(Problem::nearest(board.clone(), symmetry).unwrap(), Goal::Best));
        prop_assert_eq!(search.best().map(dropped_and_added), least);
        match search.verdict() {
            Verdict::Optimal(answer) => {
                prop_assert!(testing::plain_violations(answer).is_empty());
                prop_assert!(variations(&open, symmetry).any(|variation| variation.cells == answer.cells));
            }
            verdict => prop_assert!(matches!(verdict, Verdict::Impossible)),
        }
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn brute_force_agrees_on_the_best_stators(seed: u64) {
        let mut random = Random::keyed(seed, &[]);
        let (rule, generations) = (testing::rule(&mut random, false), 1 + random.index(3));
        let symmetry = Symmetry::ALL[random.index(8).saturating_sub(4)];
        let (width, height) = (1 + random.below(5), 1 + random.below(4));
        let mut board = testing::soup(&mut random, rule, width, height);
        board.rect().points().for_each(|cell| board.set_fixed(cell, random.chance(0.1)));
        let (seen, mut history) = (differences(&board, generations), History::default());
        seen.windows(2).for_each(|pair| history.record(board.topology(), |cell| board.get(cell), &pair[0], &pair[1]));
        let rotor = BTreeSet::from_iter(seen.iter().flatten().copied());
        let mut pinned = board.clone();
        rotor.iter().for_each(|&cell| pinned.set_fixed(cell, true));
        let free = board.rect().area() as u64 - pinned.fixed.population();
        prop_assume!(!rotor.is_empty() && (3..=10).contains(&free));

        let mut objectives = vec![Objective::Population, Objective::Area, Objective::Width, Objective::Height];
        let objectives = Vec::from_iter((0..random.index(4)).map(|taken| objectives.remove(random.index(4 - taken))));
        let first = *rotor.first().unwrap();
        let shape = StatorShape { symmetry, objectives: &objectives, inner_box: Rect::new(first.x, first.y, 1, 1) };
        let is_symmetric = |other: &Board| {
            let is_in_stator = |cell: Point| other.get(cell) && !rotor.contains(&cell);
            other.live_cells().filter(|&c| is_in_stator(c)).all(|c| symmetry.orbit(c, board.rect()).all(is_in_stator))
        };
        let valid = variations(&pinned, Symmetry::C1).filter(|b| is_symmetric(b) && differences(b, generations) == seen);
        let (valid, cost) = (Vec::from_iter(valid), |b: &Board| measures(b, &rotor, shape.inner_box, &objectives));
        let least = valid.iter().map(cost).min();
        let cells = |board: &Board| Vec::from_iter(board.live_cells());
        let expected = BTreeSet::from_iter(valid.iter().filter(|b| Some(cost(b)) == least).map(cells));

        let problem = || Problem::smallest_with(board.clone(), &[&history], &shape).unwrap();
        let mut best = Minimiser::new(problem(), Goal::Best, 1);
        valid.last().into_iter().for_each(|known| best.offer(known.cells.clone()));
        while !best.is_finished() {
            best.advance(u64::MAX);
        }
        match best.verdict() {
            Verdict::Optimal(answer) => prop_assert!(expected.contains(&cells(answer))),
            verdict => prop_assert!(expected.is_empty() && matches!(verdict, Verdict::Impossible)),
        }
        let all = solve(problem(), Goal::All).take_optima();
        prop_assert_eq!(all.len(), expected.len());
        prop_assert_eq!(BTreeSet::from_iter(all.iter().map(cells)), expected);
    }

    #[test]
    fn brute_force_agrees_when_some_cell_must_be_alive(seed: u64, sets: [u32; 2]) {
        let (mut problem, board, symmetry, target) = small_problem(seed);
        let chosen = |set: u32| board.rect().points().zip(0..).filter(move |(_, bit)| set >> bit & 1 == 1);
        let sets = sets.map(|set| Vec::from_iter(chosen(set).map(|(cell, _)| cell)));
        sets.iter().for_each(|cells| problem.require_one_alive(cells));
        let is_valid = |b: &Board| b.is_still() && sets.iter().all(|cells| cells.iter().any(|&cell| b.get(cell)));
        let least = variations(&board, symmetry).filter(is_valid).map(|still| still.cells.distance(&target)).min();
        prop_assert_eq!(solve(problem, Goal::Best).cost(), least);
    }
}

proptest! {
    #![proptest_config(config(40))]

    /// These are too large for brute force. The goal `All` proves its optimum by cores alone, and `Best` mostly by the
    /// relaxation, which on a torus or under a symmetry has seams.
    #[test]
    fn both_kinds_of_proof_agree(seed: u64) {
        let mut random = Random::keyed(seed, &[]);
        let symmetry = Symmetry::ALL[random.index(14).saturating_sub(4)];
        let (rule, side) = (testing::rule(&mut random, false), 6 + symmetry.transforms().len().min(6) as u64);
        let board = testing::soup(&mut random, rule, side, side);
        let problem = || Problem::closest_to(board.clone(), board.cells.clone(), symmetry).unwrap();
        let mut cores = Minimiser::new(problem(), Goal::All, 1);
        while !matches!(cores.verdict(), Verdict::Optimal(_)) {
            cores.advance(1000);
        }
        prop_assert_eq!(solve(problem(), Goal::Best).cost(), cores.cost());
    }
}

#[test]
fn the_small_problems_are_of_every_kind() {
    let searches = Vec::from_iter((0..600).map(|seed| solve(small_problem(seed).0, Goal::Any)));
    let clashes = Vec::from_iter(searches.iter().filter(|search| search.best().is_none()).map(clash_of));
    let edges = clashes.iter().filter(|clash| clash.edge == Edge::AtFault).count();
    assert!((120..480).contains(&clashes.len()) && edges > 10, "{} {edges}", clashes.len());
}

#[test]
fn the_edge_is_blamed_when_more_room_would_help() {
    let mut verdicts = Vec::new();
    for seed in 0..60 {
        let mut random = Random::keyed(seed, &[]);
        let mut board = Board::new(4, 3, Rule::LIFE).unwrap();
        board.randomize(0.4, seed).unwrap();
        board.rect().points().for_each(|cell| board.set_fixed(cell, random.chance(0.3)));
        let roomy = Board::from_pattern(&board.to_pattern(), 12).unwrap();
        let search = solve(Problem::completion(board, Symmetry::C1).unwrap(), Goal::Any);
        if let Verdict::Impossible = search.verdict() {
            let clash = clash_of(&search);
            let room_helps = solve(Problem::completion(roomy, Symmetry::C1).unwrap(), Goal::Any).best().is_some();
            assert_eq!(clash.edge, if room_helps { Edge::AtFault } else { Edge::NotAtFault }, "seed {seed}");
            verdicts.push(room_helps);
        }
    }
    assert!(verdicts.contains(&true) && verdicts.contains(&false));
}

#[test]
fn planted_problems_are_solved_at_no_more_than_the_planted_cost() {
    for seed in 0..40 {
        let mut random = Random::keyed(seed, &[]);
        let rule = testing::rule(&mut random, false);
        let soup = testing::soup(&mut random, rule, 12, 12);
        let symmetry = Symmetry::ALL[random.index(10)];
        let planting = Problem::closest_to(soup.clone(), soup.cells, symmetry).unwrap();
        let planted = solve(planting, Goal::Any).best().unwrap().clone();
        let mut board = planted.clone();
        board.rect().points().filter(|_| random.chance(0.25)).for_each(|cell| board.set(cell, false));
        let search = solve(Problem::completion(board.clone(), symmetry).unwrap(), Goal::Best);
        let answer = search.best().unwrap();
        assert!(testing::plain_violations(answer).is_empty(), "seed {seed}");
        assert!(board.live_cells().all(|cell| answer.get(cell)), "seed {seed}");
        assert!(answer.population() <= planted.population(), "seed {seed}");
    }
}

#[test]
fn a_local_clash_in_a_large_pattern_is_reported_small() {
    let letter = board_of("x = 5, y = 7\nb3o$o3bo$o$ob3o$o3bo$o3bo$b4o!", 150);
    let mut board = letter.clone();
    let is_dot = |cell: &Point| cell.x % 9 == 0 && cell.y % 9 == 0 && cell.x.abs().max(cell.y.abs()) > 10;
    letter.rect().points().filter(is_dot).for_each(|cell| board.set(cell, true));
    let search = solve(Problem::completion(board, Symmetry::C1).unwrap(), Goal::Any);
    assert!(matches!(search.verdict(), Verdict::Impossible));
    let Clash { cells, edge, reason, .. } = clash_of(&search);
    assert_eq!((edge, reason), (Edge::NotAtFault, None), "no single block is at fault");
    assert!((4..=12).contains(&cells.len()) && cells.iter().all(|&cell| letter.get(cell)), "{cells:?}");
}

#[test]
fn a_crowded_cell_is_explained_in_words() {
    let search = solve(Problem::completion(board_of("x = 3, y = 3\nbo$3o$bo!", 6), Symmetry::C1).unwrap(), Goal::Best);
    let reason = "the live cell at (1, 1) cannot survive with 4 live neighbours that must stay";
    assert_eq!(clash_of(&search).reason.as_deref(), Some(reason));
}

#[test]
fn violations_out_of_reach_can_be_excused() {
    let mut board = board_of("x = 21, y = 1\no19bo!", 3);
    board.confine(&[Rect::new(-3, -3, 7, 7)]);
    let problem = || Problem::completion(board.clone(), Symmetry::C1).unwrap();
    assert!(matches!(solve(problem(), Goal::Best).verdict(), Verdict::Impossible));
    let mut excused = problem();
    excused.excuse_out_of_reach();
    assert_eq!(solve(excused, Goal::Best).cost(), Some(5));
}

/// The boards of the tests against brute force are settled before any thread is shared.
#[test]
fn threads_change_nothing_on_a_drawing() {
    let ring = board_of(include_str!("../../tests/cases/drawings/circle-6.rle"), 6);
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| solve(Problem::completion(ring.clone(), Symmetry::C1).unwrap(), Goal::Best))
    });
    assert_eq!((one.cost(), one.best()), (Some(58), three.best()));
}

#[test]
fn slicing_changes_nothing() {
    let line = board_of("x = 12, y = 1\n12o!", 6);
    let problem = || Problem::completion(line.clone(), Symmetry::C1).unwrap();
    let mut sliced = Minimiser::new(problem(), Goal::Best, 1);
    while !sliced.is_finished() {
        sliced.advance(7);
    }
    assert_eq!(sliced.best(), solve(problem(), Goal::Best).best());
}
