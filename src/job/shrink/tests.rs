//! Every objective, symmetry and inset against brute force.

use std::collections::{BTreeMap, BTreeSet};

use super::*;
use crate::{
    life::{Pattern, Random, Rule, bounds_of, testing},
    reaction::brute_force::{BruteForceCells, backgrounds, differences, small_ash},
};

/// More than a small oscillator has live cells, and few enough to try them all.
const MOST_FREE: usize = 18;
const OBJECTIVES: [Objective; 4] = [Objective::Population, Objective::Area, Objective::Width, Objective::Height];

#[test]
fn brute_force_agrees_on_small_rotors() {
    let mut cases = 0;
    let mut improved = 0;
    let mut impossible = 0;
    let mut tied = 0;
    for seed in 0..3200 {
        let mut random = Random::keyed(seed, &[]);
        // Where survival is easy and birth is hard, small oscillators have stators.
        let sturdy =
            Rule::from_counts(random.word() as u16 & 0x1f0 | 8, (random.word() | random.word()) as u16 & 0x1fe);
        let rule = if seed % 2 == 0 { sturdy } else { testing::rule(&mut random, false) };
        let Some((input, period @ 2..)) = small_ash(&mut random, rule, 4) else { continue };
        let mut board = Board::from_pattern(&Pattern::from_cells(input.iter().copied(), rule).unwrap(), 1).unwrap();
        let rect = board.rect();
        let run = differences(&input, &input, rule, period);
        let rotor = BruteForceCells::from_iter(run.iter().flatten().copied());
        if rotor.len() == input.union(&rotor).count() && seed % 8 != 0 || !rect.encloses(bounds_of(rotor.clone())) {
            continue;
        }
        let symmetry =
            Some(Symmetry::ALL[random.index(10)]).filter(|s| random.chance(0.3) && s.check_fits(rect).is_ok());
        let options = ShrinkOptions {
            minimize: (0..random.below(3)).map(|_| OBJECTIVES[random.index(4)]).collect(),
            symmetry: symmetry.unwrap_or_default(),
            inset: Margin { left: random.below(3) as u32 * u32::from(random.chance(0.4)), ..Margin::default() },
            all: true,
            ..ShrinkOptions::default()
        };

        let barred = rect.points().filter(|cell| cell.x < rect.x + i64::from(options.inset.left));
        let mut given = BTreeMap::from_iter(barred.map(|cell| (cell, false)));
        let mut free = Vec::from_iter(rect.points().filter(|cell| !rotor.contains(cell)));
        while free.len() > MOST_FREE {
            let dead = Vec::from_iter((0..free.len()).filter(|&index| !input.contains(&free[index])));
            board.set_fixed(free.swap_remove(dead[random.index(dead.len())]), true);
        }
        given.extend(rect.points().filter(|cell| !free.contains(cell)).map(|cell| (cell, false)));
        given.extend(rotor.iter().map(|cell| (*cell, input.contains(cell))));
        let mut all = backgrounds(rule, rect, &given, &[run]);
        all.retain(|cells| {
            let stator = cells - &rotor;
            stator.iter().all(|&cell| options.symmetry.orbit(cell, rect).all(|image| stator.contains(&image)))
        });
        let costs = |cells: &BruteForceCells| {
            let Rect { width, height, .. } = bounds_of(cells | &rotor);
            let values = [cells.len() as u64, width * height, width, height];
            let value = |objective| values[OBJECTIVES.iter().position(|known| known == objective).unwrap()];
            Vec::from_iter(options.minimize.iter().chain(&OBJECTIVES[..1]).map(value))
        };
        let least = all.iter().map(costs).min();
        let best = BTreeSet::from_iter(all.into_iter().filter(|cells| Some(costs(cells)) == least));

        let case = format!("seed {seed}: {rule}, {options:?}");
        let mut job = Shrink::new(board.clone(), &options).unwrap();
        let mut listed = Vec::new();
        for Shrunk { outcome, bounding_box, period: found, settles, .. } in job.results() {
            listed.push(BruteForceCells::from_iter(outcome.board.unwrap().live_cells()));
            let bounds = bounds_of(&listed[listed.len() - 1] | &rotor);
            assert_eq!((bounding_box, found, settles), (Some(bounds), Some(period as u64), Some(0)), "{case}");
        }
        listed.sort();
        assert!(listed.iter().eq(&best), "{case}: {} listed of {}", listed.len(), best.len());
        let one = Shrink::new(board, &ShrinkOptions { all: false, ..options.clone() }).unwrap().run().unwrap();
        assert_eq!(one.status, if best.is_empty() { Status::Impossible } else { Status::Optimal }, "{case}");
        assert!(one.board.iter().all(|board| best.contains(&board.live_cells().collect())), "{case}");

        cases += 1;
        tied += u32::from(best.len() > 1);
        improved += u32::from(least.is_some_and(|least| least < costs(&input)));
        impossible += u32::from(best.is_empty());
    }
    assert!(cases >= 60 && improved >= 5 && impossible >= 3 && tied >= 2, "{cases} {improved} {impossible} {tied}");
}

#[test]
fn the_generation_of_departure_is_the_plain_steppers() {
    let mut departures = 0;
    for seed in 0..40 {
        let mut board = Board::from_pattern(&Pattern::example("eater-2").unwrap(), 2).unwrap();
        board.set(Point::new(seed % 5 - 1, -2), seed % 2 == 0);
        let kept = 1 + seed as u64 / 4;
        let input = BruteForceCells::from_iter(board.live_cells());
        let mut job =
            Shrink::new(board.clone(), &ShrinkOptions { generations: Some(kept), ..Default::default() }).unwrap();
        while !job.advance(1 << 20).finished {}
        let shrunk = job.result().unwrap();
        let answer = BruteForceCells::from_iter(shrunk.outcome.board.unwrap().live_cells());
        let [ours, theirs] = [&answer, &input].map(|cells| differences(cells, cells, board.rule(), 40));
        let redrawn = &answer ^ &input;
        let first = ours.iter().zip(&theirs).position(|(ours, theirs)| ours != theirs || !ours.is_disjoint(&redrawn));
        assert_eq!(shrunk.differs_at.filter(|&at| at <= 40), first.map(|first| first as u64), "seed {seed}");
        assert!(shrunk.differs_at.is_none_or(|at| at > kept), "seed {seed}");
        departures += u32::from(first.is_some());
    }
    assert!((10..40).contains(&departures), "{departures}");
}

#[test]
fn a_job_that_is_stopped_at_once_gives_its_input_with_the_box() {
    let stopped = |name, generations| {
        let board = Board::from_pattern(&Pattern::example(name).unwrap(), 2).unwrap();
        Shrink::new(board, &ShrinkOptions { generations, ..Default::default() }).unwrap().result().unwrap()
    };
    // In eight generations the glider moves two cells each way.
    let Shrunk { outcome, bounding_box, .. } = stopped("glider", Some(8));
    assert_eq!((outcome.status, bounding_box), (Status::Feasible, Some(Rect::new(0, 0, 5, 5))));
    assert!(outcome.explanation.unwrap().ends_with("before it began"));

    let Shrunk { outcome, bounding_box, .. } = stopped("glider-gun", Some(MAX_GENERATIONS));
    assert!(bounding_box.unwrap().width > 36 && outcome.explanation.unwrap().contains("the box is that of the first"));
    assert_eq!(stopped("glider-gun", None).outcome.status, Status::Undecided);

    // The input may lack what these ask of its stator.
    let kept = ShrinkOptions { generations: Some(8), ..Default::default() };
    for options in [ShrinkOptions { symmetry: Symmetry::C2, ..kept.clone() }, ShrinkOptions { inset: 3.into(), ..kept }]
    {
        let board = Board::from_pattern(&Pattern::example("eater-1").unwrap(), 2).unwrap();
        assert_eq!(Shrink::new(board, &options).unwrap().finish().unwrap().status, Status::Undecided);
    }
}

#[test]
fn an_answer_that_breaks_the_rotor_is_refused() {
    let input = Board::from_pattern(&"2o$o$3bo$2b2o4b2o$8b2o!".parse().unwrap(), 1).unwrap();
    let mut job = Shrink::new(input.clone(), &ShrinkOptions::default()).unwrap();
    while !job.advance(1 << 20).finished {}
    let accepts = |dropped: Rect| {
        let mut answer = input.clone();
        dropped.points().for_each(|cell| answer.set(cell, false));
        job.confirmed(&job.searching().unwrap().rotor, &answer).is_ok()
    };
    assert!(accepts(Rect::default()) && accepts(Rect::new(8, 3, 2, 2)), "the beacon needs no block");
    assert!(!accepts(Rect::new(0, 0, 1, 1)) && !accepts(Rect::new(8, 3, 1, 1)));
}

#[test]
fn an_impossibility_names_the_inset_or_the_symmetry() {
    let ended = |inset: u32, symmetry| {
        let board =
            Board::from_pattern(&"2o$o$3bo$2b2o!".parse().unwrap(), Margin { left: 0, top: 0, right: 1, bottom: 0 });
        let options =
            ShrinkOptions { inset: Margin { left: inset, ..Margin::default() }, symmetry, ..Default::default() };
        let outcome = Shrink::new(board.unwrap(), &options).unwrap().run().unwrap();
        let words = outcome.explanation.unwrap();
        (outcome.status, words.contains("negative margin"), words.contains("has symmetry"))
    };
    assert_eq!(ended(0, Symmetry::C1), (Status::Optimal, false, false));
    assert_eq!(ended(1, Symmetry::C1), (Status::Impossible, true, false));
    assert_eq!(ended(0, Symmetry::D2Vertical), (Status::Impossible, false, true));
    assert_eq!(ended(1, Symmetry::D2Vertical), (Status::Impossible, true, true));
}

#[test]
fn a_larger_margin_is_advised_only_where_it_may_help() {
    let board = Board::from_pattern(&Pattern::example("blinker").unwrap(), 2).unwrap();
    let job = Shrink::new(board, &ShrinkOptions { symmetry: Symmetry::C2, ..Default::default() }).unwrap();
    for (edge_at_fault, is_advised) in [(Some(false), false), (Some(true), true), (None, true)] {
        let outcome = job.with_cause(Outcome { edge_at_fault, ..Outcome::impossible(Vec::new(), "") });
        assert_eq!(outcome.explanation.unwrap().contains("larger ones may help"), is_advised);
    }
    assert_eq!(job.run().unwrap().explanation.unwrap(), "proven the least population on this board");
}

#[test]
fn an_objective_is_called_proven_only_once_it_is() {
    let board = Board::from_pattern(&Pattern::example("protein").unwrap(), 1).unwrap();
    let mut job = Shrink::new(board, &ShrinkOptions { minimize: vec![Objective::Area], ..Default::default() }).unwrap();
    let mut verdicts = Vec::new();
    while !job.advance(100).finished {
        let Shrunk { outcome, bounding_box, .. } = job.result().unwrap();
        let words = outcome.explanation.unwrap();
        assert!(!words.contains("but proven") || bounding_box.unwrap().area() == 90, "{words}");
        verdicts.extend((outcome.status == Status::Feasible).then_some(words));
    }
    verdicts.dedup();
    assert_eq!(verdicts, ["not proven the least area, then population", "not proven best, but proven the least area"]);
}
