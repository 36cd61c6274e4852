//! `conduit`.

#[path = "../support/conduits.rs"]
mod conduits;

use serde_json::Value;

use crate::support::{Sandbox, pipe, run};

const FX77: &str = "#CXRLE Pos=-1,-10\nx = 0, y = 0\no$3o$3bo$2b2o11b2o$15b2o6$bo$bobo$b3o$3bo7$15b2o$15bo$16b3o$18bo!";
/// A search of a few hundredths of a second, which finds BFx59H.
const QUICK: &str = "conduit b-heptomino --catalysts block,snake --most 2 --transparent 1 --absence 35 --contact 40 \
    --region 0,-8,14,16 --to herschel";

fn lines(stdout: &str) -> Vec<Value> {
    stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_known_conduits_are_found_from_the_bare_input() {
    for search in conduits::searches() {
        // The benchmark runs them whole. Here the longer ones get just the room around their answers.
        let cells = search.known().into_iter().flat_map(|known| known.conduit.live_cells().unwrap());
        let room = String::from_iter(cells.map(|cell| format!(" --region {},{},5,5", cell.x - 2, cell.y - 2)));
        let room = if search.name == "b-to-h" { "" } else { &room };
        search.check(&pipe(search.input, &format!("conduit - {}{room} --json", search.flags)).exits(0).stdout);
    }
}

#[test]
fn a_given_conduit_is_described() {
    let ran = pipe(FX77, "conduit - --most 0 --json").exits(0);
    let described = &lines(&ran.says("herschel flip-y at 25,-7 in generation 77").says("repeat time: 51").stdout)[0];
    let catalysts = described["catalysts"].as_array().unwrap();
    assert_eq!(Vec::from_iter(catalysts.iter().map(|each| each["transparent"] == true)), [false, true, false]);
    assert_eq!(described["ships"][0]["direction"], "SW");

    run("conduit eater-1 --most 0").exits(0).says("it is an eater").says("repeat time: 14");
    let dirty = FX77.replace("7$15b2o$15bo$16b3o$18bo!", "!");
    pipe(dirty, "conduit - --most 0").exits(1).says("in generation 77 leaves glider SW, blinker");
}

#[test]
fn a_result_is_a_piece_to_build_on() {
    let sandbox = Sandbox::new();
    sandbox.write("dirty.rle", FX77.replace("7$15b2o$15bo$16b3o$18bo!", "!"));
    sandbox.run("conduit dirty.rle --most 1 --catalysts eater --contact 50..60 --to herschel -o fx77.json").exits(0);
    sandbox.run("conduit fx77.json --most 0").exits(0).says("in generation 77");
    sandbox.run("select fx77.json --to herschel -o sheet.svg").exits(0);
    assert!(sandbox.read("sheet.svg").contains("herschel"));
    sandbox.run("catalyze glider --contact 1 --active 2 -o list.json").exits(0);
    sandbox.run("conduit glider --catalysts list.json --most 1 --contact 4 --to nothing").exits(0).says("eater 1");
}

#[test]
fn shards_merge_into_the_list_of_one_run() {
    let sandbox = Sandbox::new();
    for shard in 1..=3 {
        sandbox.run(&format!("{QUICK} --shard {shard}/3 -o {shard}.json")).exits(0);
    }
    let whole = sandbox.run(QUICK).exits(0).says("herschel cw at 0,21 in generation 59");
    assert_eq!(sandbox.run("conduit --merge 1.json 2.json 3.json").exits(0).stdout, whole.stdout);
    sandbox.run("conduit --merge 1.json 3.json").exits(2).says("missing 1 of 3 shards");
    sandbox.run(&format!("{QUICK} --duration 3 --shard 2/3 -o other.json")).exits(0);
    sandbox.run("conduit --merge 1.json other.json").exits(2).says("mismatched shard");
    sandbox.run("conduit --merge 1.json 2.json 3.json -o 1.json").exits(0);
    for (from, to) in [("\"generation\":59", "\"generation\":58"), ("\"repeat_time\":53", "\"repeat_time\":5")] {
        pipe(sandbox.read("1.json").replace(from, to), "conduit --merge -").exits(2).says("not as the search wrote it");
    }
    assert_eq!(sandbox.run("conduit --merge 1.json").exits(0).stdout, whole.stdout);
}

#[test]
fn a_stop_keeps_what_was_found_and_claims_no_more() {
    let last = |ran: &crate::support::Ran| lines(&ran.stdout).pop().unwrap();
    let counted = last(&run(&format!("{QUICK} --count 1 --json")).exits(0));
    assert_eq!((&counted["count"], &counted["exhaustive"]), (&1.into(), &false.into()));
    let stopped =
        last(&run("conduit b-heptomino --catalysts block --most 9 --timeout 1 --json").exits(3).says("cut short"));
    assert!(stopped["count"].as_u64() > Some(0) && stopped["exhaustive"] == false);
    run("conduit herschel --catalysts block --most 1 --to wing").exits(1).says("none: proven").says("--most 1");
}

#[test]
fn a_bad_list_signal_or_limit_is_named() {
    for (arguments, words) in [
        ("herschel --to hershel", "herschel, b-heptomino"),
        ("herschel --catalysts block,blinker", "blinker: it is not a still life in B3/S23"),
        ("herschel --catalysts bloc", "bloc: no such file"),
        ("herschel --contact 9..3", "holds no generation"),
        ("herschel --most 31", "most may be at most 30"),
        ("herschel --transparent 1 --absence 3", "no catalyst could be transparent"),
        ("herschel --region 9000,0,5,5", "no region holds a cell"),
        ("herschel --rule B3/S23:T20,20", "open plane"),
        ("block", "no active cells"),
    ] {
        run(&format!("conduit {arguments}")).exits(2).says(words);
    }
    let file = "pattern = '3A!'\n[[catalyst]]\nrle = '2o$2o!'\n";
    pipe(format!("{file}[[filter]]\nfilter = 'D!'\nfilter-gen = 9\nfilter-type = 'MATCH'"), "conduit -")
        .exits(2)
        .says("MATCH");
    pipe(file, "conduit - --duration 3").exits(2).says("takes no option duration");
    pipe(file, "conduit - --most 1 --region -20,-20,65,45").exits(2).says("span 65×45, and LightCone's torus");
    pipe(include_str!("../cases/catalyze/rule-key.toml"), "conduit -").exits(2).says("`catalyze`");
}

#[test]
fn a_ghost_herschel_is_no_part_of_the_input() {
    let with_ghost = FX77.replace("$2b2o11b2o$15b2o6$", "$2b2o11b2o11bo$15b2o9b3o$26bo$26bo4$");
    pipe(&*with_ghost, "conduit - --most 0").exits(0).says("the ghost Herschel at 25,-7").says("repeat time: 51");
    pipe(with_ghost, "select -").exits(0).says("repeat time 51");
}

#[test]
fn every_reaction_of_a_piece_is_kept_and_still_works() {
    let sandbox = Sandbox::new();
    sandbox.run("weld eater-1 eater-1 --turn cw --at 8,2 -o two.json").exits(0);
    sandbox.run("conduit two.json --most 0 -o described.json").exits(0);
    sandbox.run("shrink described.json").exits(0).says("optimal: 18 cells");

    // A glider flies along a lane, and another, on a lane beside it, is eaten.
    let eater = "14$21b2o$21bobo$23bo$23b2o!";
    let free = "bo$2bo$3o12$21b2o$21bobo$23bo$23b2o!";
    let eaten = "9$17bo$18bo$16b3o3$21b2o$21bobo$23bo$23b2o!";
    let search = |reactions: &[&str]| {
        let piece = serde_json::json!({ "rle": eater, "reactions": reactions }).to_string();
        let ran = pipe(piece, "conduit - --most 1 --catalysts eater-1 --contact 1..8 --to nothing --variants --json");
        let mut found = lines(&ran.exits(0).stdout);
        found.pop();
        found
    };
    let found = search(&[free, eaten]);
    assert!(!found.is_empty() && found.len() < search(&[free]).len());
    for one in found {
        assert_eq!(one["reactions"].as_array().unwrap().len(), 2);
        let later = pipe(one["reactions"][1].as_str().unwrap(), "run - -g 100 --json").exits(0).json();
        assert_eq!([&later["population"], &later["bounds"]], [&one["population"], &one["bounds"]]);
    }
}

#[test]
fn a_signal_of_ones_own_stays_with_its_piece() {
    let sandbox = Sandbox::new();
    sandbox.write("tee.rle", "bo$3o!");
    sandbox
        .run("conduit r-pentomino --to tee.rle --catalysts block,eater --most 2 --contact 10..17 --region -8,-6,10,16 --count 1 -o tee.json")
        .exits(0);
    let found = lines(&sandbox.read("tee.json")).remove(0);
    let described = lines(&sandbox.run("conduit tee.json --most 0 --json").exits(0).stdout).remove(0);
    assert!(found["output"]["turn"] != "none" && described["output"] == found["output"], "{described}");
    let words = format!("tee {} at", found["output"]["turn"].as_str().unwrap());
    sandbox.run("select tee.json --to tee.rle").exits(0).says(&words);
    sandbox.run("shrink tee.json -o small.json").exits(0);
    sandbox.run("select small.json --to tee").exits(0).says(&words);
    sandbox.run("select tee.json --to te").exits(2).says("tee, wing");
}

#[test]
fn shards_of_a_lightcone_file_must_ask_for_the_same_outputs() {
    let file = "pattern = '.A$2.A$3A!'\nmax-catalysts = 1\nfirst-active-range = [0, 3]\n[[catalyst]]\nrle = '2o$2o!'\n";
    let shard = |flags: &str| pipe(file, &format!("conduit - --json --shard {flags}")).exits(0).stdout;
    pipe(shard("1/2") + &shard("2/2"), "conduit --merge -").exits(1).says("none: proven");
    pipe(shard("1/2") + &shard("2/2 --to nothing"), "conduit --merge -").exits(2).says("mismatched shard");
}

#[test]
fn options_that_are_seldom_meant_draw_a_warning() {
    run("conduit glider --catalysts block --most 1 --generations 5 --contact 6..7")
        .says("after the last for an output");
    run("conduit glider --catalysts block --most 1 --contact 1 --to block").says("block is still");
}
