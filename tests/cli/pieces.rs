//! Each result as the start of the next step.

use serde_json::Value;

use crate::support::{Sandbox, pipe, run};

const FX77: &str =
    "#CXRLE Pos=-1,-10\nx = 19, y = 24\no$3o$3bo$2b2o11b2o$15b2o6$bo$bobo$b3o$3bo7$15b2o$15bo$16b3o$18bo!";

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| line.parse().unwrap()).collect()
}

/// What a reaction has come to, by the engines and not by the code for pieces.
fn later(sandbox: &Sandbox, reaction: &Value) -> Value {
    sandbox.pipe(reaction.as_str().unwrap(), "run - -g 200 --json").exits(0).json()
}

#[test]
fn a_weld_is_shrunk_and_welded_to_a_third_piece() {
    let sandbox = Sandbox::new();
    sandbox.run("weld eater-1 eater-1 --turn cw --at 8,2 -o two.json").exits(0);
    sandbox.run("shrink two.json -o shrunk.json").exits(0).says("optimal: 18 cells");
    let three = sandbox.run("weld shrunk.json eater-1 --turn half --at 6,14 --json").exits(0).json();
    let reactions = three["reactions"].as_array().unwrap();
    assert_eq!(reactions.len(), 3);
    for reaction in reactions {
        let later = later(&sandbox, reaction);
        assert_eq!([&later["population"], &later["bounds"]], [&three["population"], &three["bounds"]]);
    }
}

#[test]
fn every_catalyst_is_welded_with_the_background_that_it_states() {
    let sandbox = Sandbox::new();
    sandbox.run("catalyze glider --active 2 -o all.json").exits(0);
    let welds = lines(&sandbox.run("weld all.json eater-1 --each --at 60,-60 --json").exits(0).stdout);
    assert_eq!(welds.len(), 18);
    assert!(welds.iter().all(|weld| weld["needed"] == false));
}

#[test]
fn a_weld_can_be_made_narrow() {
    let weld = |flags: &str| run(&format!("weld eater-1 eater-1 --turn ccw --at 12,-3 --json {flags}")).exits(0).json();
    let area = |weld: &Value| weld["bounds"]["width"].as_u64().unwrap() * weld["bounds"]["height"].as_u64().unwrap();
    let (least, narrow) = (weld(""), weld("--minimize area"));
    assert!(narrow["explanation"].as_str().unwrap().contains("least area"));
    assert!(area(&narrow) <= area(&least) && narrow["population"].as_u64() >= least["population"].as_u64());
}

#[test]
fn an_output_is_taken_out() {
    let sandbox = Sandbox::new();
    sandbox.write("fx77.rle", FX77);
    let shrunk =
        sandbox.run("shrink fx77.rle --json").exits(0).says("output: herschel flip-y at 25,-7 in generation 77");
    assert_eq!(shrunk.json()["outputs"][0]["generation"], 77);
}

#[test]
fn names_are_patterns() {
    for (name, apgcode) in [("loaf", "xs7_2596"), ("Tub", "xs4_252"), ("eater_1", "xs7_178c")] {
        assert_eq!(run(&format!("check {name} --json")).exits(0).json()["apgcode"], apgcode);
    }
    assert_eq!(run("run herschel -g 128 --json").json()["population"], 24);
    assert_eq!(run("check eater-1 --json").json()["population"], 12, "the example has its glider");
}

#[test]
fn any_list_is_filtered_sorted_and_drawn() {
    let sandbox = Sandbox::new();
    let all = sandbox.run("catalyze r-pentomino --contact 8 --active 3 --json").exits(0).stdout;
    sandbox.write("all.json", &all);
    let all = lines(&all);
    let select = |flags: &str| {
        let mut kept = lines(&sandbox.run(&format!("select all.json --json {flags}")).exits(0).stdout);
        kept.pop();
        kept
    };
    let count = |holds: &dyn Fn(&Value) -> bool| all.iter().filter(|one| one["rle"].is_string() && holds(one)).count();
    assert_eq!(select("--survives").len(), count(&|one| one["survives"] == true));
    assert_eq!(select("--to nothing").len(), count(&|one| one["leaves"] == "nothing" && one["output"].is_null()));
    assert_eq!(select("--population 7").len(), count(&|one| one["population"].as_u64() <= Some(7)));
    assert!(select("--sort size").is_sorted_by_key(|one| one["population"].as_u64()));

    let filtered = String::from_iter(all[..3].iter().map(|one| format!("{one}\n")));
    sandbox.pipe(filtered, "select - -o sheet.svg").exits(0);
    assert_eq!(sandbox.read("sheet.svg").matches(">#").count(), 3);
    sandbox.run("select all.json --to hershel").exits(2).says("unknown signal");
    sandbox.run("select all.json --survives -o all.json").exits(2).says("would erase");
}

#[test]
fn a_catalyst_for_a_weld_keeps_out_of_the_way_of_its_other_reaction() {
    let sandbox = Sandbox::new();
    sandbox.run("catalyze r-pentomino --contact 8 --active 2 -o all.json").exits(0);
    let unfinished =
        lines(&sandbox.read("all.json")).into_iter().find(|one| one["name"] == "eater 1" && one["leaves"] != "nothing");
    sandbox.write("first.json", unfinished.unwrap().to_string());
    sandbox.run("weld first.json eater-1 --at 60,-60 -o two.json").exits(0);
    let mut found = lines(&sandbox.run("catalyze two.json --active 2 --count 5 --json").exits(0).stdout);
    found.pop();
    assert!(!found.is_empty());
    for one in found {
        let later = later(&sandbox, &one["reactions"][1]);
        assert_eq!([&later["population"], &later["bounds"]], [&one["population"], &one["bounds"]]);
    }
}

#[test]
fn outputs_come_first_and_can_be_asked_for() {
    let search = "catalyze herschel --contact 23..26 --active 2 --json";
    let all = lines(&run(search).exits(0).stdout);
    let has_output = Vec::from_iter(all.iter().filter(|one| one["output"].is_object()));
    let gliders = has_output.iter().filter(|one| one["output"]["name"] == "glider").count();
    let asked = lines(&run(&format!("{search} --to glider")).exits(0).stdout);
    assert!(gliders > 0 && asked.len() == gliders + 1);
    assert!(asked[..gliders].iter().all(|one| one["output"]["lane"].is_i64()));

    let sandbox = Sandbox::new();
    sandbox.run(&format!("{search} -o all.json")).exits(0);
    assert!(lines(&sandbox.read("all.json"))[..has_output.len()].iter().all(|one| one["output"].is_object()));
    sandbox.run(&format!("{search} --to hershel")).exits(2).says("well-known signals");
}

#[test]
fn a_pattern_file_is_judged_by_running_it_and_a_grid_is_no_list() {
    run("select eater-1 --survives --to nothing")
        .exits(0)
        .says("7 cells, eater-1; no output; leaves nothing; repeat time 14");
    pipe(FX77, "select - --to herschel").exits(0).says("herschel flip-y at 25,-7, gen 77");
    run("select blinker").exits(0).says("3 cells, blinker; not run");
    let grid = run("catalyze glider --contact 1 --active 2").exits(0).stdout;
    for command in ["select -", "conduit herschel --catalysts -"] {
        pipe(&*grid, command).exits(2).says("a grid of many results").says("--json");
    }
}

#[test]
fn a_list_with_no_results_is_a_list() {
    let sandbox = Sandbox::new();
    sandbox.run("conduit glider --catalysts block --most 1 --contact 1 --to wing -o none.json").exits(1);
    sandbox.run("select none.json eater-1").exits(0).says("1 of 1 result kept");
    sandbox.run("select none.json").exits(1).says("0 of 0 results kept");
    sandbox.run("shrink none.json --each").exits(0).says("the list is empty");
    sandbox.run("weld none.json eater-1").exits(2).says("the search that wrote this found none");
    sandbox.run("conduit glider --catalysts none.json").exits(2).says("the list has no catalyst");
}

#[test]
fn a_weld_names_a_lane_that_is_in_the_way_and_changes_nothing_for_no_gain() {
    run("weld eater-1 eater-1 --at 40,40").exits(1).says("on the lane of a ship of the second piece");
    // A carrier would do for BFx59H's snake, with as many cells.
    let bfx59h = "ob2o$3o6b2obo$bo7bob2o2$2b2o$2b2o!";
    let weld = pipe(bfx59h, "weld - - --at 30,0 --seed 0 --json").exits(0).json();
    assert_eq!((&weld["needed"], &weld["changed"]), (&false.into(), &0.into()));
}

#[test]
fn a_piece_whose_reactions_are_its_background_has_no_input() {
    for command in ["catalyze -", "conduit -"] {
        pipe(r#"{"rle": "2o$2o!", "reactions": ["2o$2o!"]}"#, command).exits(2).says("this piece has no active cells");
    }
}

#[test]
fn a_sheet_has_every_reaction_of_a_piece_with_its_path() {
    let sandbox = Sandbox::new();
    sandbox.run("weld eater-1 eater-1 --turn cw --at 8,2 -o two.json").exits(0);
    let sheet = sandbox.run("select two.json --format svg").exits(0).stdout;
    assert!(sheet.contains(">1 result in B3/S23<"), "{sheet}");
    // The key has a patch of each colour just before its name.
    let cells = |name: &str| {
        let patch = sheet.lines().take_while(|line| !line.contains(name)).last().unwrap();
        sheet.matches(&format!("height=\"15\" fill={}", patch.split_once("fill=").unwrap().1)).count()
    };
    assert_eq!(cells(">active<"), 10);
    assert!(cells(">its path<") > 0 && cells(">touched<") > 0);
}
