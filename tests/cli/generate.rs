use std::collections::HashSet;

use still_life::{Board, Densest, DensestOptions, Job, Pattern, Point, Rule, Status};

use crate::support::{Sandbox, pipe, published::published, run};

#[test]
fn the_density_is_that_of_the_result() {
    for (flags, density) in [("", 0.05), ("--wrap", 0.2), ("--symmetry C4", 0.3), ("", 0.42), ("-r HighLife", 0.25)] {
        let result = run(&format!("generate --size 100 --density {density} {flags} --seed 1 --json")).exits(0).json();
        let reached = result["population"].as_f64().unwrap() / 1e4;
        assert!((reached - density).abs() < 0.01, "{flags}: {reached} for {density}");
        pipe(result["rle"].as_str().unwrap(), "check -").exits(0);
    }
}

#[test]
fn a_density_is_sought_on_boards_smaller_than_a_window() {
    for (seed, size) in (1..).zip(["4", "5", "9x5", "5x9", "64x5", "8x4", "2x8"].repeat(3)) {
        for grid in ["--wrap", ""] {
            pipe(run(&format!("generate --size {size} {grid} --density 0.3 --seed {seed}")).exits(0).stdout, "check -")
                .exits(0);
        }
    }
    run("generate --size 32 --density 0.9").exits(0).says("as near to 0.9");
}

#[test]
fn a_result_fills_its_board_out_to_the_edge() {
    for side in [48, 200] {
        let pattern: Pattern = run(&format!("generate --size {side} --seed 1")).exits(0).stdout.parse().unwrap();
        let is_on_rim = |cell: &&Point| [cell.x, cell.y].iter().any(|&at| at < 3 || at >= side - 3);
        let on_rim = pattern.live_cells().unwrap().iter().filter(is_on_rim).count();
        assert!(on_rim as f64 > 0.28 * (12 * (side - 3)) as f64, "{side}: {on_rim}");
    }
}

#[test]
fn a_result_is_never_empty() {
    for seed in 0..10 {
        assert!(run(&format!("generate --size 2 --seed {seed}")).exits(0).stdout.ends_with("2o$2o!\n"));
    }
    assert_ne!(run("generate --size 8 --density 0.001 --seed 1 --json").exits(0).json()["population"], 0);
}

#[test]
fn a_board_with_no_still_life_is_undecided() {
    for arguments in ["--size 1", "--size 12 --rule B2/S"] {
        assert_eq!(run(&format!("generate {arguments} --seed 1")).exits(3).stdout, "");
    }
}

#[test]
fn a_soup_goes_around_fixed_cells() {
    let ran = pipe("x = 4, y = 1, rule = LifeHistory\n.DC!", "soup - --density 1").exits(0);
    assert!(ran.stdout.ends_with("\nADCA!\n"), "{}", ran.stdout);
}

#[test]
fn a_strict_one_fills_its_box() {
    for flags in ["--seed 1", "--seed 2 --rule HighLife", "--seed 3 --symmetry C4"] {
        let json = pipe(run(&format!("generate --size 32 --strict {flags}")).exits(0).stdout, "check - --json").json();
        assert_eq!(json["kind"], "strict", "{flags}");
        assert_eq!([&json["bounds"]["width"], &json["bounds"]["height"]], [32, 32], "{flags}");
        assert!(json["population"].as_u64().unwrap() > 300, "{flags}");
    }
}

#[test]
fn many_differ_up_to_rotation_and_reflection_on_any_number_of_threads() {
    let list = run("generate --size 10 --count 300 --seed 1 --threads 2").exits(0).stdout;
    assert_eq!(run("generate --size 10 --count 300 --seed 1 --threads 1").stdout, list);
    let checked = run(&format!("check --json {list}")).exits(0).stdout;
    let code = |line: &str| line.parse::<serde_json::Value>().unwrap()["apgcode"].to_string();
    assert_eq!(checked.lines().map(code).collect::<HashSet<_>>().len(), 300);
}

#[test]
fn fixed_cells_that_cannot_be_still_are_proven_so() {
    let json = pipe("x = 1, y = 4, rule = LifeHistory\n$C!", "generate - --json").exits(1).json();
    assert_eq!(json["conflict"], serde_json::json!([[0, 1]]));
}

#[test]
fn a_list_that_falls_short_says_so_in_json() {
    let lines = run(&format!("generate --size 2 --count {} --json", u64::MAX)).exits(1).stdout;
    let objects = Vec::from_iter(lines.lines().map(|line| line.parse::<serde_json::Value>().unwrap()));
    assert_eq!((objects.len(), &objects[0]["apgcode"]), (2, &"xs4_33".into()));
    assert_eq!((&objects[1]["status"], &objects[1]["count"]), (&"impossible".into(), &1.into()));
    assert_eq!(objects[1]["exhausted"], true);
}

#[test]
fn a_small_box_runs_out() {
    let sandbox = Sandbox::new();
    sandbox.run("generate --size 3 --count 10 -o all.txt").exits(1).says("exhausted: the board has run out");
    let all = sandbox.read("all.txt");
    assert_eq!(HashSet::from_iter(all.lines()), HashSet::from(["xs4_33", "xs4_252", "xs5_253", "xs6_356"]));
    sandbox.run("generate --size 3 --count 2 -o two.png").exits(2).says("one result a line");
}

#[test]
fn the_densest_are_the_published_ones() {
    for (side, &most) in (1..=9).zip(&published("densest")).skip(1) {
        let json = run(&format!("generate --size {side} --density max --timeout 1e6 --json")).exits(0).json();
        assert_eq!(json["upper_bound"], most);
        assert_eq!((&json["population"], &json["status"]), (&most.into(), &"optimal".into()), "{side}");
        pipe(json["rle"].as_str().unwrap(), "check -").exits(0);
    }
    run("generate --size 8x1 --density max").exits(1).says("empty");
}

#[test]
fn the_densest_so_far_is_not_called_proven() {
    let mut job = Densest::new(Board::new(20, 20, Rule::LIFE).unwrap(), &DensestOptions::default()).unwrap();
    while job.upper_bound().is_none() {
        job.advance(100);
    }
    let (bound, outcome) = (job.upper_bound().unwrap(), job.finish().unwrap());
    let population = outcome.board.unwrap().population();
    assert_eq!(outcome.status, Status::Feasible);
    assert!((population..=bound).contains(&published("densest")[19]) && population > 150, "{population}, {bound}");
}
