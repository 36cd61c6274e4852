//! Problems with known answers that take so many conflicts that learned clauses are deleted on the way.

use super::*;
use crate::life::Random;

/// Short enough that a search is cut and resumed many times.
const SLICE: Effort = Effort { conflicts: 300, decisions: u64::MAX, work: 1 << 40 };

fn solver_with(variables: usize) -> Solver {
    let mut solver = Solver::default();
    (0..variables).for_each(|_| _ = solver.add_variable());
    solver
}

/// `None` if there is a solution.
fn core(solver: &mut Solver, assumptions: &[Literal]) -> Option<Vec<Literal>> {
    loop {
        match solver.solve(assumptions, SLICE) {
            SatResult::Solved => return None,
            SatResult::Core(core) => return Some(core),
            SatResult::Unknown => {}
        }
    }
}

#[test]
fn eight_pigeons_do_not_fit_seven_holes_and_any_seven_do() {
    const HOLES: usize = 7;
    let sits = |pigeon: usize, hole: usize| Literal::new((pigeon * (HOLES + 1) + hole) as Variable, true);
    let is_present = |pigeon: usize| sits(pigeon, HOLES);
    let mut solver = solver_with((HOLES + 1) * (HOLES + 1));
    for pigeon in 0..=HOLES {
        solver.add_clause((0..HOLES).map(|hole| sits(pigeon, hole)).chain([!is_present(pigeon)]));
        for (other, hole) in (0..pigeon).flat_map(|other| (0..HOLES).map(move |hole| (other, hole))) {
            solver.add_clause([!sits(pigeon, hole), !sits(other, hole)]);
        }
    }
    let all = Vec::from_iter((0..=HOLES).map(is_present));
    assert_eq!(core(&mut solver, &all).map(|core| core.len()), Some(HOLES + 1));
    assert!(solver.reductions >= 2, "{}", solver.reductions);

    // What has been kept and what has been deleted must leave the easier questions as they were.
    for absent in 0..=HOLES {
        let present = Vec::from_iter((0..=HOLES).filter(|&pigeon| pigeon != absent));
        assert!(core(&mut solver, &Vec::from_iter(present.iter().map(|&pigeon| is_present(pigeon)))).is_none());
        let holes_of = |pigeon| Vec::from_iter((0..HOLES).filter(|&hole| solver.holds(sits(pigeon, hole))));
        let mut holes = Vec::from_iter(present.into_iter().flat_map(holes_of));
        holes.sort_unstable();
        assert!(holes.into_iter().eq(0..HOLES), "without pigeon {absent}");
    }
}

/// Each constraint is a parity of three variables, given as a table or as four clauses. The planted values keep all
/// of them, and clauses that were wrongly learned or shortened would cut that solution off.
#[test]
fn planted_parities_are_solved() {
    const VARIABLES: usize = 280;
    let mut reductions = 0;
    for seed in 0..4 {
        let mut random = Random::keyed(seed, &[]);
        let planted = Vec::from_iter((0..VARIABLES).map(|_| random.chance(0.5)));
        let mut solver = solver_with(VARIABLES);
        solver.add_truth_table(&TruthTable::from_fn(3, |code| code.count_ones() % 2 == 1));
        let mut constraints = Vec::new();
        while constraints.len() < VARIABLES {
            let [a, b, c] = [(); 3].map(|()| Literal::new(random.index(VARIABLES) as Variable, true));
            if a == b || b == c || a == c {
                continue;
            }
            let is_odd = a.holds(&planted) ^ b.holds(&planted) ^ c.holds(&planted);
            let c = if is_odd { c } else { !c };
            if random.chance(0.5) {
                solver.add_table(&[a, b, c], 0);
            } else {
                [[a, b, c], [a, !b, !c], [!a, b, !c], [!a, !b, c]].into_iter().for_each(|row| solver.add_clause(row));
            }
            constraints.push([a, b, c]);
        }
        assert!(core(&mut solver, &[]).is_none(), "seed {seed}");
        assert!(
            constraints.iter().all(|&[a, b, c]| solver.holds(a) ^ solver.holds(b) ^ solver.holds(c)),
            "seed {seed}"
        );
        reductions += solver.reductions;
    }
    assert!(reductions >= 2, "{reductions}");
}
