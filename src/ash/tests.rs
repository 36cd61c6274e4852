//! The lattice, the fleet and the verdicts against the plain stepper and the universe.

use std::collections::BTreeSet;

use super::{
    Ash, Fate, SoupRun, SoupSymmetry,
    lattice::{LAP, Lattice},
    plane::PlaneRun,
    settle_grid, settle_pattern,
    tuning::INTERVAL,
};
use crate::{
    life::{CellSet, Pattern, Point, Random, Rect, Rule, Topology, plain, testing},
    reaction::Sliced,
    simulate::{Universe, Vectors, logic::Stepper},
};

fn ash_of(pattern: &Pattern) -> Ash {
    let cells = pattern.cells.clone();
    let rule = pattern.rule();
    let topology = pattern.topology();
    let work = Sliced::new(move |meter| async move {
        match topology.grid() {
            Some(_) => settle_grid(&cells, rule, topology, &meter, drop).await.unwrap(),
            None => settle_pattern(&cells, rule, &meter, drop).await,
        }
    });
    work.run()
}

fn listed(ash: &Ash) -> String {
    Vec::from_iter(ash.objects.iter().map(ToString::to_string)).join(", ")
}

fn at(rle: &str, x: i64, y: i64) -> Vec<Point> {
    rle.parse::<Pattern>().unwrap().live_cells().unwrap().iter().map(|cell| cell.offset(x, y)).collect()
}

fn life(parts: &[Vec<Point>]) -> Pattern {
    Pattern::from_cells(parts.concat(), Rule::LIFE).unwrap()
}

#[test]
fn the_lattice_agrees_with_the_plain_stepper_on_every_set_of_vectors() {
    for seed in 0..12 {
        let mut random = Random::keyed(seed, &[]);
        let rule = testing::rule(&mut random, false);
        let area = Rect::new(random.below(200) as i64 - 100, random.below(200) as i64 - 100, 12, 12);
        let first: BTreeSet<Point> = area.points().filter(|_| random.chance(0.4)).collect();
        let expected = (0..2 * LAP).fold(first.clone(), |cells, _| plain::step(&cells, &rule, &Topology::PLANE));
        for (name, vectors) in Vectors::available() {
            let mut lattice = Lattice::new(Stepper::new(&rule, vectors));
            lattice.make_room(area).unwrap();
            first.iter().for_each(|&cell| lattice.toggle(cell, 1));
            (0..2).for_each(|_| drop(lattice.run(1)));
            assert_eq!(BTreeSet::from_iter(lattice.cells()), expected, "seed {seed}, {name}");
        }
    }
}

/// Runs both to the end, and says how often ships came down again.
fn assert_exact(pattern: &Pattern) -> usize {
    let mut run = PlaneRun::new(pattern.rule(), Vectors::default());
    run.start(pattern.bounds().unwrap(), pattern.cells.words()).unwrap();
    let mut universe = Universe::new(pattern.cells.points().collect(), pattern.rule(), Topology::PLANE);
    let mut generation = 0;
    let mut lifted = 0;
    let mut landings = 0;
    loop {
        let fate = run.advance();
        for _ in std::mem::replace(&mut generation, run.generation())..run.generation() {
            universe.step();
        }
        assert_eq!(CellSet::from_iter(run.cells()), *universe.cells(), "generation {generation}");
        landings += usize::from(run.lifted() < std::mem::replace(&mut lifted, run.lifted()));
        if fate.is_some() {
            break;
        }
    }
    // The objects foretell what follows.
    (0..3 * INTERVAL).for_each(|_| _ = universe.step());
    let foretold = run.ash.iter().flat_map(|object| run.shapes.cells_at(object, generation + 3 * INTERVAL));
    assert_eq!(CellSet::from_iter(foretold), *universe.cells());
    landings
}

#[test]
fn lifting_ships_changes_no_cell() {
    for (rule, symmetry, index) in
        [("B3/S23", "C1", 1), ("B3/S23", "C1", 1429), ("B3/S23", "C2_4", 360), ("B3/S2-i34q", "C1", 3)]
    {
        assert_exact(
            &Pattern::soup(&format!("k_shared{index}"), symmetry.parse().unwrap(), rule.parse().unwrap()).unwrap(),
        );
    }
}

#[test]
fn a_lifted_ship_lands_when_the_rest_catches_up() {
    // The glider is clear of the blocks, until the LWSS that flies out from between them takes the fence past it.
    let blocks = [at("2o$2o!", -100, -60), at("2o$2o!", 0, 300)].concat();
    let landings = assert_exact(&life(&[blocks, at("bo$2bo$3o!", 40, 60), at("o2bo$4bo$o3bo$b4o!", -60, 0)]));
    assert!(landings > 0);
}

#[test]
fn ships_that_will_meet_far_away_have_not_settled() {
    let southeast = at("bo$2bo$3o!", 0, 0);
    let northeast = at("3o$2bo$bo!", 1, 600);
    let pattern = life(&[southeast.clone(), northeast, at("2o$2o!", -100, 300)]);
    assert_exact(&pattern);
    assert!(ash_of(&pattern).lifespan().unwrap() > 1150);
    let passing = ash_of(&life(&[southeast, at("3o$2bo$bo!", 40, 600)]));
    assert_eq!((passing.lifespan(), &*listed(&passing)), (Some(0), "2 × glider"));
}

#[test]
fn lifespans_are_the_published_ones() {
    for (rle, lifespan) in [
        ("b2o$2o$bo!", 1103),
        ("6bo$2o$bo3b3o!", 130),
        ("3o$obo$obo!", 173),
        ("o$obo$3o$2bo!", 128),
        ("2o$2o!", 0),
        ("!", 0),
    ] {
        let pattern: Pattern = rle.parse().unwrap();
        let ash = ash_of(&pattern);
        assert_eq!(ash.lifespan(), Some(lifespan), "{rle}");
        let mut universe = Universe::new(pattern.cells.points().collect(), Rule::LIFE, Topology::PLANE);
        (0..lifespan).for_each(|_| _ = universe.step());
        assert_eq!(
            CellSet::from_iter(ash.specimens.iter().flat_map(|specimen| specimen.cells.clone())),
            *universe.cells()
        );
    }
}

#[test]
fn every_named_object_is_its_own_census() {
    for name in [
        "pulsar",
        "pentadecathlon",
        "queen bee shuttle",
        "copperhead",
        "Schick engine",
        "loafer",
        "block on table",
        "eater 2",
    ] {
        let ash = ash_of(&Pattern::named(name).unwrap());
        assert_eq!((ash.lifespan(), &*listed(&ash)), (Some(0), name));
    }
    let far = ash_of(&life(&[at("bo$2bo$3o!", 1 << 60, -(1 << 60))]));
    assert_eq!(far.specimens[0].cells, at("bo$2bo$3o!", 1 << 60, -(1 << 60)));
    assert_eq!(listed(&ash_of(&Pattern::named("traffic light").unwrap())), "4 × blinker");
}

#[test]
fn growth_is_an_object_and_its_trail_is_not() {
    let gun = Pattern::example("glider-gun").unwrap().live_cells().unwrap();
    let ash = ash_of(&life(&[gun, at("3o!", -20, 0)]));
    let codes =
        Vec::from_iter(ash.objects.iter().map(|object| object.apgcode.as_ref().unwrap().rsplit_once('_').unwrap().0));
    assert_eq!((ash.fate, codes), (Fate::Grows, vec!["xp2", "yl30_1_5"]));
    // Robert Wainwright's blinker puffer needs the ships that escort it.
    let puffer = ash_of(&"3bo$bo3bo$o$o4bo$5o4$b2o$2ob3o$b4o$2b2o2$5b2o$3bo4bo$2bo$2bo5bo$2b6o!".parse().unwrap());
    assert!(matches!(&puffer.objects[..], [only] if only.apgcode.as_ref().unwrap().starts_with("yl8_1_3_")));
    assert_eq!(listed(&ash_of(&Pattern::example("replicator").unwrap())), "replicator");
    assert_eq!(
        ash_of(&Pattern::soup("k_0", SoupSymmetry::default(), "B2/S".parse().unwrap()).unwrap()).fate,
        Fate::Explodes
    );
}

#[test]
fn a_finite_grid_has_settled_when_the_plain_stepper_first_repeats() {
    for seed in 0..16 {
        let mut random = Random::keyed(seed, &[]);
        let topology: Topology = ["T9,8", "P9,8", "K8*,7", "T7+1,8"][seed as usize % 4].parse().unwrap();
        let mut states = vec![BTreeSet::from_iter(topology.grid().unwrap().points().filter(|_| random.chance(0.4)))];
        let lifespan = loop {
            let next = plain::step(&states[states.len() - 1], &Rule::LIFE, &topology);
            match states.iter().position(|state| *state == next) {
                Some(first) => break first,
                None => states.push(next),
            }
        };
        let mut pattern = Pattern::from_cells(states[0].clone(), Rule::LIFE).unwrap();
        pattern.set_topology(topology).unwrap();
        let ash = ash_of(&pattern);
        assert_eq!(ash.lifespan(), Some(lifespan as u64), "seed {seed}");
        assert_eq!(
            BTreeSet::from_iter(ash.specimens.into_iter().flat_map(|specimen| specimen.cells)),
            states[lifespan]
        );
    }
}

#[test]
fn objects_across_the_seam_of_a_torus_have_their_names() {
    let corners = [(-12, -12), (11, -12), (-12, 11), (11, 11)].map(|(x, y)| Point::new(x, y)).to_vec();
    let mut pattern = life(&[corners, at("bo$2bo$3o!", -6, 6), at("bo$2bo$3o!", -12, 0)]);
    pattern.set_topology(Topology::torus(24, 24).unwrap()).unwrap();
    assert_eq!(listed(&ash_of(&pattern)), "2 × glider, block");
}

#[test]
fn a_soups_result_depends_on_neither_the_vectors_nor_what_came_before() {
    let census = |vectors, indices: &mut dyn Iterator<Item = u64>| {
        let mut run = SoupRun::new(Rule::HIGHLIFE, SoupSymmetry::default(), "k_", vectors);
        let mut results = Vec::from_iter(indices.map(|index| (index, run.examine(index))));
        results.sort_by_key(|&(index, _)| index);
        results
    };
    let expected = census(Vectors::default(), &mut (0..6));
    for (name, vectors) in Vectors::available() {
        assert_eq!(census(vectors, &mut (0..6).rev()), expected, "{name}");
    }
}
