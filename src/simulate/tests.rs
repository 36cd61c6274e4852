//! Every engine, on every set of vector instructions that the machine has, against the plain stepper.

use std::collections::BTreeSet;

use super::*;
use crate::life::{COORDINATE_LIMIT, ErrorKind, Pattern, Point, Random, SparseWorld, plain, testing};

const MEMORY: u64 = 1 << 30;

fn start(setup: &EngineSetup, engine: Engine, cells: &Strips, generations: impl Into<BigUint>) -> Simulation {
    Simulation::new(setup, engine, Cells::Strips(cells.clone()), generations.into()).unwrap()
}

/// Runs to the end in slices of this much work.
fn finish(simulation: &mut Simulation, work: u64) -> Result<Strips> {
    while simulation.left != BigUint::ZERO {
        simulation.advance(work)?;
    }
    simulation.cells()?.into_strips()
}

fn life(memory: u64) -> EngineSetup {
    EngineSetup::new(Rule::LIFE, Topology::PLANE, Vectors::default(), memory)
}

fn soup(random: &mut Random, area: Rect) -> Strips {
    Strips::from_grid(&BitGrid::from_rows(area, |_, row| row.fill_with(|| random.word())))
}

fn example(name: &str) -> Strips {
    Pattern::example(name).unwrap().cells
}

#[test]
fn every_engine_agrees_with_the_plain_stepper() {
    for seed in 0..240 {
        let mut random = Random::keyed(seed, &[]);
        let (width, height) = [(3, 3), (140, 6), (6, 70), (20, 20)][seed as usize % 4];
        let (rule, topology, alive) = testing::world(&mut random, width, height);
        let (cells, legs) = (Strips::from_points(alive.iter().copied()).unwrap(), [(); 2].map(|()| random.below(9)));
        let step = |alive: BTreeSet<Point>, _| plain::step(&alive, &rule, &topology);
        let expected = Strips::from_points((0..legs[0] + legs[1]).fold(alive, step)).unwrap();
        let engines: &[Engine] =
            if topology.grid().is_some() { &[Engine::Auto, Engine::Dense] } else { &[Engine::Tiles, Engine::HashLife] };
        let window = Rect::new(random.below(20) as i64 - 70, -9, 100, 14);

        for (name, vectors) in Vectors::available() {
            for &engine in engines {
                let mut simulation = start(&EngineSetup::new(rule, topology, vectors, MEMORY), engine, &cells, legs[0]);
                finish(&mut simulation, 1).unwrap();
                simulation.left += legs[1];
                let case = format!("seed {seed}: {rule}{topology} on {engine}, {name}");
                assert!(finish(&mut simulation, 100).unwrap() == expected, "{case}");
                assert_eq!(simulation.population(), expected.population().into(), "{case}");
                assert_eq!(simulation.bounds(), expected.bounds(), "{case}");
                assert_eq!(simulation.window(window), expected.to_grid(window), "{case}");
            }
        }
    }
}

/// The stepper of words, which its own test holds to the plain one, and which is quick enough for larger cases.
fn stepped(cells: &Strips, rule: Rule, topology: Topology, generations: u64) -> Strips {
    (0..generations).fold(cells.clone(), |cells, _| SparseWorld { cells: &cells, rule, topology }.step().unwrap())
}

#[test]
fn large_grids_agree_on_any_number_of_threads() {
    for (seed, suffix) in (0..).zip(["T8200,1100", "T4096,2048", "T2100,4201", "K2100*+1,4200", "P8200,1100"]) {
        let (topology, rule): (Topology, _) =
            (suffix.parse().unwrap(), [Rule::LIFE, Rule::HIGHLIFE][seed as usize % 2]);
        let cells = soup(&mut Random::keyed(seed, &[]), topology.grid().unwrap());
        let expected = stepped(&cells, rule, topology, 11);
        for (threads, (name, vectors)) in [1, 2, 3, 1].into_iter().zip(Vectors::available().into_iter().cycle()) {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let setup = EngineSetup::new(rule, topology, vectors, MEMORY);
            let result = pool.install(|| finish(&mut start(&setup, Engine::Dense, &cells, 11u32), 1000).unwrap());
            assert!(result.words().eq(expected.words()), "{suffix} on {threads} threads, {name}");
        }
    }
}

#[test]
fn long_runs_on_the_open_plane_agree() {
    for seed in 0..24 {
        let mut random = Random::keyed(seed, &[]);
        let rule = testing::rule(&mut random, false);
        let is_tame = [Rule::LIFE, Rule::HIGHLIFE].contains(&rule);
        let generations = random.below(if is_tame { 1500 } else { 70 });
        let area = Rect::new(random.below(1000) as i64 - 500, random.below(100) as i64 - 50, 70, 60);
        let cells = soup(&mut random, area);
        let expected = stepped(&cells, rule, Topology::PLANE, generations);
        let levels = Vectors::available();
        let setup = EngineSetup::new(rule, Topology::PLANE, levels[random.index(levels.len())].1, MEMORY);
        for engine in [Engine::Auto, Engine::Tiles, Engine::HashLife] {
            let result = finish(&mut start(&setup, engine, &cells, generations), 1 + random.below(50));
            assert!(result.unwrap() == expected, "seed {seed}: {rule} on {engine}");
        }
    }
}

#[test]
fn tiles_agree_when_threads_share_a_round() {
    let cells = soup(&mut Random::keyed(1, &[]), Rect::centred(1200, 1200));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let result = pool.install(|| finish(&mut start(&life(MEMORY), Engine::Tiles, &cells, 19u32), 1000).unwrap());
    assert!(result == stepped(&cells, Rule::LIFE, Topology::PLANE, 19));
}

#[test]
fn collecting_garbage_and_changing_engine_change_nothing() {
    let cells = soup(&mut Random::keyed(2, &[]), Rect::centred(200, 200));
    let expected = finish(&mut start(&life(MEMORY), Engine::Tiles, &cells, 20_001u32), 1000).unwrap();
    for (engine, memory) in [(Engine::HashLife, 400 << 10), (Engine::Auto, 400 << 10), (Engine::Auto, MEMORY)] {
        let result = finish(&mut start(&life(memory), engine, &cells, 20_001u32), 1000);
        assert!(result.unwrap() == expected, "{engine} in {memory} bytes");
    }
}

#[test]
fn outgrowing_the_memory_is_an_error() {
    let explosive = EngineSetup::new("B2/S".parse().unwrap(), Topology::PLANE, Vectors::default(), 200 << 10);
    let cells = soup(&mut Random::keyed(3, &[]), Rect::centred(40, 40));
    for engine in [Engine::Auto, Engine::Tiles, Engine::HashLife] {
        let error = finish(&mut start(&explosive, engine, &cells, 100_000u32), 1000).unwrap_err();
        assert!(error.to_string().contains("memory limit"), "{engine}: {error}");
    }
}

#[test]
fn a_glider_flies_to_the_end_of_the_coordinates_and_no_further() {
    let (glider, far) = (example("glider"), COORDINATE_LIMIT - 100);
    let mut moved = glider.clone();
    moved.translate(far, far);
    let generations = BigUint::from(far as u64) * 4u32;
    assert!(finish(&mut start(&life(MEMORY), Engine::Auto, &glider, generations), 1000).unwrap() == moved);
    for engine in [Engine::Auto, Engine::Tiles, Engine::HashLife] {
        let error = finish(&mut start(&life(MEMORY), engine, &moved, 1000u32), 1000).unwrap_err();
        assert_eq!((error.kind(), error), (ErrorKind::TooLarge, Error::out_of_range()), "{engine}");
    }
}

#[test]
fn what_repeats_runs_for_any_number_of_generations() {
    let (ages, blinker, glider) = (BigUint::from(10u32).pow(300), example("blinker"), example("glider"));
    for engine in [Engine::Auto, Engine::Tiles, Engine::HashLife] {
        let result = finish(&mut start(&life(MEMORY), engine, &blinker, &ages + 3u32), 1000).unwrap();
        assert!(result == stepped(&blinker, Rule::LIFE, Topology::PLANE, 1), "{engine}");
    }
    // The glider laps this torus in 84 generations, and 10^300 + 5 leaves 69 over.
    let torus = Topology::torus(21, 21).unwrap();
    let setup = EngineSetup::new(Rule::LIFE, torus, Vectors::default(), MEMORY);
    let result = finish(&mut start(&setup, Engine::Auto, &glider, &ages + 5u32), 1000).unwrap();
    assert!(result == stepped(&glider, Rule::LIFE, torus, 69));
}

#[test]
fn a_few_cells_run_on_a_vast_grid_and_move_to_dense_when_they_spread() {
    for (side, rule, generations) in [(2_000_000_000, "B3/S23", 40u64), (1500, "B2/S", 40)] {
        let (rule, torus) = (rule.parse().unwrap(), Topology::torus(side, side).unwrap());
        let mut cells = example("glider");
        cells.translate(side as i64 / 2 - 4, 0);
        let mut simulation =
            start(&EngineSetup::new(rule, torus, Vectors::default(), MEMORY), Engine::Auto, &cells, generations);
        assert!(finish(&mut simulation, 10).unwrap() == stepped(&cells, rule, torus, generations));
    }
}
