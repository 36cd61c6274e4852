//! The solver against brute force and planted solutions, on systems that have nothing to do with cells.

use std::collections::BTreeSet;

use proptest::{prelude::*, test_runner::RngSeed};

use super::{incumbent::Incumbent, relaxation::Relaxation, *};
use crate::life::Random;

/// Tables over the windows of a sheet of variables, a few clauses, and some objectives.
#[derive(Clone, Debug)]
struct Puzzle {
    width: usize,
    /// For each variable, its weight in each objective.
    weights: Vec<Vec<u32>>,
    /// In reading order, `width − 1` to a row.
    tables: Vec<(Vec<Literal>, TruthTable)>,
    clauses: Vec<Vec<Literal>>,
}

impl Puzzle {
    /// Each table allows about this share of its codes, and the `planted` values if there are any.
    fn new(random: &mut Random, [width, height]: [usize; 2], share: f64, planted: Option<&[bool]>) -> Self {
        let objectives = 1 + random.index(3);
        let weight = |random: &mut Random| [0, 1, 1, 1, 2, 3, 20][random.index(7)];
        let weights = (0..width * height).map(|_| (0..objectives).map(|_| weight(random)).collect()).collect();
        let mut tables = Vec::new();
        for corner in (0..width * (height - 1)).filter(|corner| corner % width + 1 < width) {
            let mut variables = vec![corner, corner + 1, corner + width, corner + width + 1];
            variables.extend((corner % width + 2 < width).then_some([corner + 2, corner + width + 2]).iter().flatten());
            let inputs = Vec::from_iter(variables.into_iter().map(|v| Literal::new(v as Variable, random.chance(0.5))));
            let mut allowed = Vec::from_iter((0..1 << inputs.len()).map(|_| random.chance(share)));
            planted.into_iter().for_each(|values| allowed[code(&inputs, values)] = true);
            let truth_table = TruthTable::from_fn(inputs.len(), |code| allowed[code]);
            tables.push((inputs, truth_table));
        }
        let literal = |random: &mut Random| Literal::new(random.index(width * height) as Variable, random.chance(0.5));
        let count = if planted.is_some() { 0 } else { random.index(4) };
        let clauses = (0..count).map(|_| (0..=random.index(4)).map(|_| literal(random)).collect()).collect();
        Self { width, weights, tables, clauses }
    }

    fn small(seed: u64) -> Self {
        let mut random = Random::keyed(seed, &[]);
        let (size, share) = ([2 + random.index(3), 2 + random.index(2)], [0.25, 0.5, 0.8][random.index(3)]);
        Self::new(&mut random, size, share, None)
    }

    fn is_solved_by(&self, values: &[bool]) -> bool {
        self.tables.iter().all(|(inputs, truth_table)| truth_table.allows(code(inputs, values)))
            && self.clauses.iter().all(|clause| clause.iter().any(|literal| literal.holds(values)))
    }

    fn costs(&self, values: &[bool]) -> Vec<u64> {
        let paid = || self.weights.iter().zip(values).filter(|&(_, &value)| value);
        (0..self.weights[0].len()).map(|objective| paid().map(|(w, _)| u64::from(w[objective])).sum()).collect()
    }

    fn solutions(&self) -> impl Iterator<Item = Vec<bool>> {
        let count = self.weights.len();
        let all = (0..1u32 << count).map(move |bits| Vec::from_iter((0..count).map(|place| bits >> place & 1 == 1)));
        all.filter(|values| self.is_solved_by(values))
    }

    fn with_one_objective(mut self) -> Self {
        self.weights.iter_mut().for_each(|weights| weights.truncate(1));
        self
    }
}

fn code(inputs: &[Literal], values: &[bool]) -> usize {
    inputs.iter().rev().fold(0, |code, input| code << 1 | usize::from(input.holds(values)))
}

/// Builds a puzzle no further than it is asked to.
struct LazyPuzzle {
    puzzle: Puzzle,
    system: System,
    /// For each of the system's variables and tables, the puzzle's.
    variables: Vec<Variable>,
    tables: Vec<usize>,
    is_seeded: bool,
}

impl LazyPuzzle {
    fn new(puzzle: &Puzzle) -> Self {
        let system = System::new(puzzle.weights[0].len());
        Self { puzzle: puzzle.clone(), system, variables: Vec::new(), tables: Vec::new(), is_seeded: false }
    }

    fn whole(puzzle: &Puzzle) -> Self {
        let mut source = Self::new(puzzle);
        let all = Vec::from_iter((0..puzzle.weights.len()).map(|v| Literal::new(v as Variable, true)));
        source.translate(&all);
        source.seed();
        all.into_iter().for_each(|literal| source.open(literal.variable()));
        source
    }

    fn translate(&mut self, literals: &[Literal]) -> Vec<Literal> {
        let translate = |literal: &Literal| {
            let known = self.variables.iter().position(|&variable| variable == literal.variable());
            let variable = known.map(|place| place as Variable).unwrap_or_else(|| {
                self.variables.push(literal.variable());
                self.system.add_variable(0, self.puzzle.weights[literal.variable() as usize].clone())
            });
            Literal::new(variable, literal.value())
        };
        literals.iter().map(translate).collect()
    }

    fn add_tables(&mut self, is_wanted: impl Fn(&[Literal], &TruthTable) -> bool) {
        for (number, (inputs, truth_table)) in self.puzzle.tables.clone().into_iter().enumerate() {
            if is_wanted(&inputs, &truth_table) && !self.tables.contains(&number) {
                let (inputs, truth_table) = (self.translate(&inputs), self.system.add_truth_table(truth_table));
                self.system.add_table(&inputs, truth_table);
                self.tables.push(number);
            }
        }
    }

    fn values(&self, solution: &[bool]) -> Vec<bool> {
        let mut values = vec![false; self.puzzle.weights.len()];
        self.variables.iter().zip(solution).for_each(|(&variable, &value)| values[variable as usize] = value);
        values
    }
}

impl SystemSource for LazyPuzzle {
    fn system(&self) -> &System {
        &self.system
    }

    fn is_seeded(&self) -> bool {
        self.is_seeded
    }

    fn seed(&mut self) {
        let all_false = vec![false; self.puzzle.weights.len()];
        self.add_tables(|inputs, truth_table| !truth_table.allows(code(inputs, &all_false)));
        for clause in self.puzzle.clauses.clone() {
            let clause = self.translate(&clause);
            self.system.add_clause(clause);
        }
        self.is_seeded = true;
    }

    fn open(&mut self, variable: Variable) {
        self.system.open(variable);
        let original = self.variables[variable as usize];
        self.add_tables(|inputs, _| inputs.iter().any(|input| input.variable() == original));
    }

    fn layout(&self) -> TableLayout {
        let mut order = Vec::from_iter(0..self.tables.len() as u32);
        order.sort_by_key(|&table| self.tables[table as usize]);
        let (row, mut neighbours) = (self.puzzle.width - 1, Vec::new());
        for (table, &number) in (0..).zip(&self.tables) {
            let beside = ((number + 1) % row != 0).then_some((number + 1, true));
            for (next, is_abreast) in beside.into_iter().chain([(number + row, false)]) {
                let other = self.tables.iter().position(|&other| other == next);
                neighbours.extend(other.map(|other| Neighbours { tables: [table, other as u32], is_abreast }));
            }
        }
        let order = order.into_iter().map(|table| (table, (self.tables[table as usize] % row) as i64)).collect();
        TableLayout { order, neighbours }
    }
}

fn finished(source: LazyPuzzle, goal: Goal, slice: u64) -> Optimiser<LazyPuzzle> {
    let mut optimiser = Optimiser::new(source, goal, 1);
    while !optimiser.is_finished() {
        optimiser.advance(slice);
    }
    optimiser
}

/// The least cost, by the relaxation alone, from a known solution.
fn relaxed_optimum(puzzle: &Puzzle, known: &[bool]) -> u64 {
    let (source, mut incumbent) = (LazyPuzzle::whole(puzzle), Incumbent::default());
    let (system, facts) = (source.system(), vec![None; known.len()]);
    incumbent.update(system);
    incumbent.absorb(system, known, 0..known.len() as Variable);
    let mut relaxation = Relaxation::new(system, &source.layout(), &facts, &incumbent, false, 1).unwrap();
    while !relaxation.is_finished() {
        relaxation.advance(1000);
        relaxation.exchange(system, &mut incumbent);
    }
    assert!(puzzle.is_solved_by(&incumbent.values));
    assert_eq!(puzzle.costs(&incumbent.values), [relaxation.bound()]);
    relaxation.bound()
}

/// A puzzle too large for brute force, and a solution of it.
fn planted(seed: u64, size: [usize; 2], share: f64) -> (Puzzle, Vec<bool>) {
    let mut random = Random::keyed(seed, &[]);
    let values = Vec::from_iter((0..size[0] * size[1]).map(|_| random.chance(0.5)));
    (Puzzle::new(&mut random, size, share, Some(&values)).with_one_objective(), values)
}

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(config(1000))]

    #[test]
    fn brute_force_agrees_on_objectives_in_order(seed: u64) {
        let puzzle = Puzzle::small(seed);
        let least = puzzle.solutions().map(|values| puzzle.costs(&values)).min();
        let optimiser = finished(LazyPuzzle::new(&puzzle), Goal::Best, u64::MAX);
        prop_assert_eq!(optimiser.is_impossible(), least.is_none());
        prop_assert_eq!(optimiser.best().map(|(_, costs)| costs.to_vec()), least.clone());
        if let Some((solution, _)) = optimiser.best() {
            let values = optimiser.source().values(solution);
            prop_assert!(puzzle.is_solved_by(&values));
            prop_assert_eq!(Some(puzzle.costs(&values)), least.clone());
            prop_assert_eq!(Some(optimiser.bounds()), least);
        }
    }

    #[test]
    fn every_optimum_is_listed_once(seed: u64) {
        let mut puzzle = Puzzle::small(seed);
        puzzle.weights.iter_mut().for_each(|weights| *weights.last_mut().unwrap() = 1);
        let least = puzzle.solutions().map(|values| puzzle.costs(&values)).min();
        let expected = BTreeSet::from_iter(puzzle.solutions().filter(|values| Some(puzzle.costs(values)) == least));
        let mut optimiser = finished(LazyPuzzle::new(&puzzle), Goal::All, u64::MAX);
        let listed = optimiser.take_optima();
        prop_assert_eq!(listed.len(), expected.len());
        prop_assert_eq!(BTreeSet::from_iter(listed.iter().map(|found| optimiser.source().values(found))), expected);
    }

    #[test]
    fn brute_force_agrees_with_the_relaxation(seed: u64) {
        let (puzzle, known) = planted(seed, [4, 3], 0.4);
        let least = puzzle.solutions().map(|values| puzzle.costs(&values)[0]).min();
        prop_assert_eq!(Some(relaxed_optimum(&puzzle, &known)), least);
    }

    #[test]
    fn a_conflict_is_reported_just_when_there_is_one(seed: u64, assumed: u16) {
        let puzzle = Puzzle::small(seed);
        let is_assumed = |variable: Variable| assumed >> variable & 1 == 1;
        let is_solvable = |falses: &[Variable]| puzzle.solutions().any(|s| falses.iter().all(|&v| !s[v as usize]));
        let mut search = ConflictSearch::new(LazyPuzzle::new(&puzzle));
        let role = |source: &LazyPuzzle, v: Variable| {
            if is_assumed(source.variables[v as usize]) { VariableRole::Suspect } else { VariableRole::Free }
        };
        match std::iter::repeat_with(|| search.ask(role)).find(|reply| !matches!(reply, ConflictReply::NotYet)).unwrap() {
            ConflictReply::Conflict(found) => {
                let conflict = Vec::from_iter(found.iter().map(|&v| search.source.variables[v as usize]));
                prop_assert!(conflict.iter().all(|&variable| is_assumed(variable)) && !is_solvable(&conflict));
            }
            reply => {
                let all = Vec::from_iter((0..puzzle.weights.len() as Variable).filter(|&v| is_assumed(v)));
                prop_assert!(matches!(reply, ConflictReply::Solvable) && is_solvable(&all));
            }
        }
    }
}

proptest! {
    #![proptest_config(config(30))]

    /// The goal `All` never makes a relaxation, so its bound is the cores' alone.
    #[test]
    fn the_cores_and_the_relaxation_agree(seed: u64) {
        let (puzzle, known) = planted(seed, [9, 7], 0.6);
        let mut cores = Optimiser::new(LazyPuzzle::new(&puzzle), Goal::All, 1);
        while cores.take_optima().is_empty() {
            cores.advance(100);
        }
        prop_assert_eq!(cores.bounds(), [relaxed_optimum(&puzzle, &known)]);
    }

    #[test]
    fn slices_and_threads_change_nothing(seed: u64) {
        let (puzzle, _) = planted(seed, [10, 10], 0.6);
        let solve = |threads, slice| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| finished(LazyPuzzle::new(&puzzle), Goal::Best, slice).best().unwrap().0.to_vec())
        };
        prop_assert_eq!(solve(1, u64::MAX), solve(3, 7));
    }
}

#[test]
fn the_small_puzzles_are_of_both_kinds() {
    let solvable = (0..200).filter(|&seed| Puzzle::small(seed).solutions().next().is_some()).count();
    assert!((40..180).contains(&solvable), "{solvable}");
}

/// No short proof of this exists, so it takes the solver through restarts and reductions.
#[test]
fn seven_pigeons_fit_seven_holes_but_eight_do_not() {
    for pigeons in [7, 8] {
        let mut solver = sat::Solver::default();
        let sits = Vec::from_iter((0..pigeons).map(|_| [(); 7].map(|()| Literal::new(solver.add_variable(), true))));
        for (pigeon, holes) in sits.iter().enumerate() {
            solver.add_clause(*holes);
            for others in &sits[..pigeon] {
                holes.iter().zip(others).for_each(|(&one, &other)| solver.add_clause([!one, !other]));
            }
        }
        let mut answers = std::iter::repeat_with(|| solver.solve(&[], tuning::SOLVE));
        let answer = answers.find(|answer| !matches!(answer, sat::SatResult::Unknown)).unwrap();
        assert_eq!(matches!(answer, sat::SatResult::Solved), pigeons == 7);
    }
}

#[test]
fn the_annealer_alone_comes_close_to_the_optimum() {
    let (puzzle, known) = planted(1, [10, 10], 0.7);
    let (source, mut incumbent) = (LazyPuzzle::whole(&puzzle), Incumbent::default());
    incumbent.update(source.system());
    let mut annealer = annealer::Annealer::new(1);
    (0..100).for_each(|_| _ = annealer.episode(source.system(), &mut incumbent));
    let least = relaxed_optimum(&puzzle, &known);
    assert!(puzzle.is_solved_by(&incumbent.values));
    assert!(incumbent.score.costs[0] <= least + least / 4, "{} against {least}", incumbent.score.costs[0]);
}

#[test]
fn inverting_inputs_permutes_a_truth_table() {
    let mut random = Random::keyed(1, &[]);
    let allowed = Vec::from_iter((0..512).map(|_| random.chance(0.5)));
    let table = TruthTable::from_fn(9, |code| allowed[code]);
    for set in 0..512 {
        assert_eq!(table.with_inverted(set), TruthTable::from_fn(9, |code| allowed[code ^ set]));
    }
}
