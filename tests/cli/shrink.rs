//! `shrink`

use serde_json::{Value, json};
use still_life::{Board, Job, Pattern, Point, Run, RunOptions, Turn};

use crate::support::{Sandbox, pipe, run};

/// A queen bee shuttle, and a beehive that it never touches.
const SHUTTLE: &str = "x = 40, y = 9\n9bo$7bobo$6bobo$2o3bo2bo11b2o8b2o$2o4bobo11b2o7bo2bo$7bobo20b2o$9bo!";
/// An eater with its glider, and an idle block.
const EATING: &str = "x = 16, y = 9\nbo$2bo$3o2$4b2o$4bobo$6bo7b2o$6b2o6b2o!";

fn result(json: &Value) -> Pattern {
    json["rle"].as_str().unwrap().parse().unwrap()
}

fn later(pattern: Pattern, generations: u64) -> Pattern {
    Run::new(pattern, generations, &RunOptions::default()).unwrap().run().unwrap()
}

#[test]
fn the_rotor_and_the_fixed_cells_are_kept() {
    let json = pipe(SHUTTLE, "shrink - --json").exits(0).says("period 30: 6 cells saved").json();
    assert_eq!([&json["status"], &json["period"], &json["population"]], [&json!("optimal"), &json!(30), &json!(20)]);
    assert_eq!((&json["settles"], &json["box"]), (&json!(0), &json!({ "x": 0, "y": 0, "width": 22, "height": 7 })));
    assert_eq!(later(result(&json), 30).live_cells(), result(&json).live_cells());

    // One fixed cell of the beehive needs three more.
    let mut pinned = Board::from_pattern(&SHUTTLE.parse().unwrap(), 0).unwrap();
    pinned.set_fixed(Point::new(30, 3), true);
    assert_eq!(pipe(pinned.to_pattern().to_rle().unwrap(), "shrink - --json").exits(0).json()["population"], 24);
}

#[test]
fn a_gun_needs_no_flag() {
    let json = run("shrink glider-gun --json").exits(0).says("period 30: no cell saved; box 36x9").json();
    assert_eq!([&json["status"], &json["population"], &json["settles"]], [&json!("optimal"), &json!(36), &json!(0)]);
}

#[test]
fn a_shrunk_eater_takes_its_glider_from_far_back() {
    for (name, population) in [("eater-1", 12), ("eater-2", 24), ("eater-5", 17)] {
        for objective in ["population", "height,width"] {
            let json = run(&format!("shrink {name} --minimize {objective} --margin 6 --json")).exits(0).json();
            assert!(objective != "population" || json["population"] == population, "{json}");
            let cells = result(&json).live_cells().unwrap();
            let (glider, eater) = cells.split_at(5);
            let far = glider.iter().map(|cell| Point::new(cell.x - 25, cell.y - 25)).chain(eater.iter().copied());
            let far = Pattern::from_cells(far, result(&json).rule()).unwrap();
            assert_eq!(later(far, 200).live_cells().unwrap(), eater, "{name}");
        }
    }
}

#[test]
fn a_fixed_cell_is_not_given_support_in_a_lane() {
    // A block in the glider's lane would be the least that holds the fixed cell.
    let mut board = Board::from_pattern(&Pattern::example("eater-1").unwrap(), 12).unwrap();
    for (x, y) in [(-10, -15), (-9, -15), (-10, -16), (-9, -16)] {
        board.set(Point::new(x, y), true);
    }
    board.set_fixed(Point::new(-10, -15), true);
    let ran = pipe(board.to_pattern().to_rle().unwrap(), "shrink - --margin 0 --all --plain --json").exits(0);
    for line in ran.stdout.lines() {
        let cells = result(&serde_json::from_str(line).unwrap()).live_cells().unwrap();
        let back = |&cell: &Point| if (-5..0).contains(&cell.y) { Point::new(cell.x - 30, cell.y - 30) } else { cell };
        assert_eq!(later(Pattern::from_cells(cells.iter().map(back), board.rule()).unwrap(), 200).population(), 11);
    }
    // Four blocks and four tubs hold that cell on an empty board.
    assert!((1..8).contains(&ran.stdout.lines().count()), "{}", ran.stdout);
}

#[test]
fn a_reaction_of_a_given_length_says_where_it_departs() {
    let sandbox = Sandbox::new();
    let ran = sandbox.pipe(EATING, "shrink - --generations 20 -o out.rle --json").exits(0);
    let json = ran.json();
    assert_eq!([&json["status"], &json["population"]], [&json!("optimal"), &json!(12)]);
    assert!(json.get("differs_at") == Some(&Value::Null) && !ran.stderr.contains("warning"), "{}", ran.stderr);
    let eater: Pattern = sandbox.run("run out.rle -g 20").exits(0).stdout.parse().unwrap();
    assert!(eater.population() == 7 && eater.is_still().unwrap());

    // In one generation the glider does not reach the eater, which is then dropped.
    let json = run("shrink eater-1 -g 1 --json").exits(0).says("warning: the result departs from the input at").json();
    assert!(json["population"] == 5 && json["differs_at"] == 7, "{json}");
    let beside_a_replicator = "x = 0, y = 0, rule = B36/S23\n2b3o30b2o$bo2bo30b2o$o3bo$o2bo$3o!";
    pipe(beside_a_replicator, "shrink - -g 5").exits(0).says("agrees with the input as far as it was run");
}

#[test]
fn objectives_symmetry_and_negative_margins_apply() {
    // The protein's fewest cells need a box of 10x10. One row fewer costs a cell, and no column can be saved.
    let mut turned = Pattern::example("protein").unwrap();
    turned.turn(Turn::Transpose).unwrap();
    for (objectives, upright, transposed) in [
        ("population", [30, 10, 10], [30, 10, 10]),
        ("width", [30, 10, 10], [31, 9, 10]),
        ("height", [31, 10, 9], [30, 10, 10]),
        ("height,width", [31, 10, 9], [31, 9, 10]),
        ("area", [31, 10, 9], [31, 9, 10]),
    ] {
        for (pattern, expected) in [("protein", upright), ("-", transposed)] {
            let command = format!("shrink {pattern} --minimize {objectives} --seed 1 --json");
            let json = pipe(turned.to_rle().unwrap(), &command).exits(0).json();
            assert_eq!(
                json!([json["population"], json["box"]["width"], json["box"]["height"]]),
                json!(expected),
                "{command}"
            );
        }
    }

    assert_eq!(run("shrink protein --margin -5 --json").exits(1).json()["status"], "impossible");
    let kept_off = pipe(SHUTTLE, "shrink - --margin 2,2,-18,2 --json").exits(0).json();
    assert_eq!(kept_off["population"], 20);
    pipe(SHUTTLE, "shrink - --margin -1,2,2,2").exits(1);
    pipe(SHUTTLE, "shrink - --symmetry C4").exits(2).says("square");
    run("shrink protein --minimize weight").exits(2).says("area");
}

#[test]
fn all_lists_each_optimum_once() {
    let sandbox = Sandbox::new();
    let ran = sandbox.run("shrink protein --all --json").exits(0).says("proven to be all");
    let mut answers = Vec::from_iter(ran.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    assert!(answers.iter().all(|json| json["population"] == 30 && json["status"] == "optimal"));
    let count = answers.len();
    answers.sort_by_key(|json| json["rle"].to_string());
    answers.dedup();
    assert_eq!(answers.len(), count);
    sandbox.run("shrink protein --all -o all.rle").exits(0);
    assert_eq!(sandbox.read("all.rle").matches('!').count(), count);
    sandbox.run("shrink protein --all -o all.png").exits(2);
}

#[test]
fn a_problem_is_exported_and_each_pattern_is_shrunk() {
    assert!(run("shrink glider-gun --export -").exits(0).stdout.contains("p wcnf"));
    run("shrink glider-gun --minimize area --export -").exits(2).says("one objective");
    let ran = pipe(format!("{SHUTTLE}\nx = 3, y = 3\nbo$2bo$3o!\n{EATING}\n"), "shrink - --each --json");
    assert_eq!(ran.exits(2).says("spaceship").stdout.lines().count(), 2);
}

#[test]
fn other_rules_and_grids_settle_too() {
    let json = run("shrink glider --wrap --margin 3 --json").exits(0).json();
    assert_eq!([&json["period"], &json["population"]], [&json!(36), &json!(5)]);
    // HighLife's bomber is a slow ship with a spark that lies apart, and the block is idle.
    let bomber = "x = 0, y = 0, rule = B36/S23\nb3o$o$o$o8bo$9bo$9bo20$40b2o$40b2o!";
    assert_eq!(pipe(bomber, "shrink - --json").exits(0).json()["population"], 9);
}

#[test]
fn what_does_not_settle_is_refused_with_what_was_seen() {
    run("shrink glider").exits(2).says("spaceship").says("--generations");
    run("shrink replicator --timeout 600").exits(2).says("has spread 1000 cells").says("--generations");
    pipe("2o$bo$o2bo!", "shrink - -r B2/S --timeout 600").exits(2).says("does not settle").says("--generations");
    run("shrink blinker --generations 0").exits(2).says("at least 1");
    run("shrink blinker --generations 100001").exits(2).says("at most 100000");
    run("shrink block").exits(0).says("still life");
}

#[test]
fn no_answer_is_blamed_on_the_margin_or_the_symmetry_that_causes_it() {
    let cramped = run("shrink eater-1 --margin -1 --json").exits(1).says("negative margin");
    assert_eq!(cramped.json()["edge_at_fault"], true);
    run("shrink xp2_318c --symmetry C2 --margin 2,2,3,2").exits(1).says("symmetry C2").says("uneven margins");
    run("shrink xp2_318c --symmetry C2 --margin 3,2,3,2").exits(0);
}
