//! `weld`

use std::fs;

use serde_json::{Value, json};
use still_life::{Job, Pattern, Run, RunOptions, SettlePiece};

use crate::support::{Sandbox, pipe, run};

const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/weld");

fn pattern(rle: &Value) -> Pattern {
    rle.as_str().unwrap().parse().unwrap()
}

fn later(pattern: Pattern, generations: u64) -> Pattern {
    Run::new(pattern, generations, &RunOptions::default()).unwrap().run().unwrap()
}

fn objects(stdout: &str) -> Vec<Value> {
    stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn every_case_has_its_proven_value() {
    let sandbox = Sandbox::new();
    for name in ["eater-1", "eater-2", "eater-5"] {
        let rle = fs::read_to_string(format!("{CASES}/{name}.rle")).unwrap();
        assert_eq!(rle.parse::<Pattern>().unwrap().live_cells(), Pattern::example(name).unwrap().live_cells());
        sandbox.write(&format!("{name}.rle"), rle);
    }
    for line in fs::read_to_string(format!("{CASES}/expected.tsv")).unwrap().lines().skip(1) {
        let [first, second, turn, at, expected] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let ran = sandbox.run(&format!("weld {first}.rle {second}.rle --turn {turn} --at {at} --timeout 600 --json"));
        let (json, at) = (ran.json(), serde_json::from_str::<Value>(&format!("[{at}]")).unwrap());
        assert_eq!([&json["turn"], &json["at"], &json["needed"]], [&json!(turn), &at, &json!(true)], "{line}");
        if expected == "impossible" {
            ran.exits(1).says("at fault");
            assert!(json["status"] == "impossible" && json["conflict"][0].is_array(), "{line}");
            continue;
        }
        ran.exits(0);
        assert_eq!((&json["status"], json["population"].to_string()), (&json!("optimal"), expected.into()), "{line}");
        let (weld, reactions) = (pattern(&json["rle"]), json["reactions"].as_array().unwrap());
        assert!(weld.is_still().unwrap() && reactions.len() == 2 && reactions[0] != reactions[1], "{line}");
        for reaction in reactions.iter().map(pattern) {
            assert_eq!(reaction.population(), weld.population() + 5, "{line}");
            assert_eq!(later(reaction, 60).live_cells(), weld.live_cells(), "{line}");
        }
    }
}

#[test]
fn it_says_when_no_weld_is_needed() {
    let json = run("weld eater-1 eater-1 --at 20,0 --json").exits(0).says("no weld is needed").json();
    assert_eq!([&json["needed"], &json["turn"], &json["population"]], [&json!(false), &json!("none"), &json!(14)]);
}

#[test]
fn one_placement_takes_many_patterns_or_is_exported() {
    let ran = pipe("xp2_7\nxp2_318c\n", "weld - eater-1 --each --at 30,0 --json").exits(0);
    assert_eq!(Vec::from_iter(objects(&ran.stdout).iter().map(|json| json["line"].clone())), [1, 2]);
    let wcnf = run("weld eater-1 eater-1 --turn cw --at 8,2 --export -").exits(0).stdout;
    assert!(wcnf.contains("p wcnf") && wcnf.contains("c cell "));
    run("weld eater-1 eater-1 --export -").exits(2).says("--at");
}

#[test]
fn marks_say_what_the_background_is() {
    // The block is never touched. Marked as background it is idle and goes; left active, its cells are kept clear.
    let with_block = |block: char| {
        let rle = format!(
            "#CXRLE Pos=-5,-5\nx = 0, y = 0, rule = LifeHistory\n.A$2.A$3A3$5.2C$5.C.C$7.C$7.2C3$2{block}$2{block}!"
        );
        let json = pipe(rle, "weld - eater-1 --at 20,0 --json").exits(0).json();
        (json["population"].as_u64().unwrap(), pattern(&json["reactions"][0]).population())
    };
    assert_eq!([with_block('C'), with_block('A')], [(14, 19), (14, 23)]);
}

#[test]
fn a_map_streams_every_placement_and_shows_a_grid() {
    let sandbox = Sandbox::new();
    let ran = sandbox.run("weld eater-1 eater-1 --turn cw --timeout 600 --json -o map.rle").exits(0);
    let ran = ran.says("turn cw").says("no weld needed").says("61 of 169 placements work");
    let all = objects(&ran.stdout);
    let count = |status: &str| all.iter().filter(|json| json["status"] == status).count();
    assert_eq!((all.len(), count("optimal"), count("impossible")), (169, 61, 108));
    assert_eq!(all.iter().find(|json| json["at"] == json!([8, 2])).unwrap()["population"], 18);

    // Each weld is there three times, and two of those eat a glider.
    let cells: u128 = all.iter().filter_map(|json| json["population"].as_u64()).map(u128::from).sum();
    let laid_out: Pattern = sandbox.read("map.rle").parse().unwrap();
    assert_eq!(laid_out.population(), 3 * cells + 61 * 10);
    let end = later(laid_out, 100);
    assert!(end.population() == 3 * cells && end.is_still().unwrap());
}

#[test]
fn the_ships_of_a_laid_out_map_miss_the_other_welds() {
    let sandbox = Sandbox::new();
    sandbox.write("passing.rle", "#CXRLE Pos=0,-8\nx = 0, y = 0\n9bo$10bo$8b3o6$2o$2o!");
    sandbox.run("weld blinker passing.rle --turn none --margin 0 -o map.rle").exits(0);
    let laid_out: Pattern = sandbox.read("map.rle").parse().unwrap();
    assert_eq!(later(laid_out.clone(), 40_000).population(), laid_out.population());
}

#[test]
fn a_map_is_drawn_and_file_names_stay_text() {
    let sandbox = Sandbox::new();
    sandbox.write("a&b.rle", "3o!");
    sandbox.run("weld a&b.rle blinker --margin 1 -o map.svg").exits(0);
    let svg = sandbox.read("map.svg");
    assert!(svg.contains("a&amp;b.rle") && svg.contains("turn antitranspose") && svg.contains("impossible"));
    sandbox.run("weld blinker blinker --turn cw --margin 1 --theme light -o map.png").exits(0);
    assert!(fs::read(sandbox.path("map.png")).unwrap().starts_with(b"\x89PNG"));
    sandbox.run("weld blinker blinker -o map.gif").exits(2).says(".png or .svg");
}

#[test]
fn a_placement_that_runs_out_of_time_is_not_called_proven() {
    let ran = run("weld eater-2 eater-2 --turn half --timeout 0 --json");
    let all = objects(&ran.stdout);
    assert!(all.len() == 361 && all.iter().any(|json| json["status"] == "undecided"), "{}", ran.stderr);
    assert!(ran.stderr.contains("undecided") && !ran.stderr.contains("each proven"), "{}", ran.stderr);
}

#[test]
fn bad_input_gets_advice() {
    let eater = |rule: &str| format!("x = 0, y = 0, rule = {rule}\nbo$2bo$3o3$5b2o$5bobo$7bo$7b2o!");
    pipe(eater("B36/S23"), "weld - eater-1").exits(2).says("different rules").says("--rule");
    pipe(eater("B36/S23"), "weld - eater-1 --rule HighLife --at 30,0").exits(0);
    pipe(eater("B3/S23:T30,30"), "weld eater-1 -").exits(2).says("standard input").says("finite grid");
    run("weld eater-1 eater-1 --wrap").exits(2).says("finite grid");
    run("weld replicator replicator").exits(2).says("replicator: the pattern does not settle").says("add eaters");
    run("weld eater-1 glider").exits(2).says("glider: the piece has no background").says("mark");
    pipe("x = 0, y = 0, rule = LifeHistory\nCA$2A!", "weld - eater-1").exits(2).says("holds by itself");
    pipe("x = 0, y = 0\n3o200$200b3o!", "weld - -").exits(2).says("the limit is 100000").says("--at");
    run("weld eater-1 eater-1 --at 9999,0").exits(2).says("bring them closer");
    run("weld eater-1 eater-1 --at 9223372036854775807,0").exits(2).says("coordinate range");
    run("weld eater-1 eater-1 --at 3").exits(2).says("two whole numbers");
    run("weld eater-1 eater-1 --turn left").exits(2).says("ccw");
    run("weld block eater-1 --at 20,0").exits(0).says("block: this is a still life with no reaction");
}

#[test]
fn a_catalyst_that_is_piped_in_keeps_its_reaction() {
    let found = run("catalyze glider --contact 1 --active 2 --json").exits(0).stdout;
    let eater = found.lines().find(|line| line.contains("eater 1")).unwrap();
    assert_eq!(pipe(eater, "weld - eater-1 --each --at 30,0 --json").exits(0).json()["population"], 14);
    assert_eq!(pipe(eater, "shrink - --json").exits(0).json()["population"], 12);
    assert_eq!(pipe(eater, "check - --json").exits(0).json()["population"], 7);
    pipe("xs4_33", "weld - eater-1 --each --at 30,0").exits(0).says("no reaction");
}

#[test]
fn a_piece_that_is_stopped_before_it_settles_is_undecided() {
    let soup: Pattern = run("soup --size 64 --seed 1").stdout.parse().unwrap();
    let mut job = SettlePiece::new(&soup).unwrap();
    assert!(!job.advance(1000).finished && job.finish().unwrap().is_none());
}
