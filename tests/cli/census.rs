//! Naming and counting.

use std::collections::HashSet;

use serde_json::json;

use crate::support::{
    Sandbox, pipe,
    published::{counted, published},
    run,
};

#[test]
fn check_names_what_it_sees() {
    for (rle, name, apgcode, symmetry) in [
        ("2o$2o!", "block", "xs4_33", "D8"),
        ("b2o$o2bo$b2o!", "beehive", "xs6_696", "D4+"),
        ("2o$obo$2bo$2b2o!", "eater 1", "xs7_178c", "C1"),
    ] {
        let json = pipe(rle, "check - --json").exits(0).json();
        let found = ["kind", "name", "apgcode", "symmetry"].map(|key| json[key].clone());
        assert_eq!(found, ["strict", name, apgcode, symmetry]);
    }
    let json = pipe("2o8b2o$2o8b2o!", "check - --json").exits(0).json();
    assert_eq!(json["kind"], "constellation");
    assert_eq!(json["parts"], json!([{ "apgcode": "xs4_33", "name": "block", "population": 4, "count": 2 }]));
    assert_eq!(run("check glider --json").exits(1).json()["kind"], json!(null));
}

#[test]
fn check_names_oscillators_and_ships() {
    let repeats = |arguments: &str| run(&format!("check {arguments} --json")).json()["repeats"].clone();
    assert_eq!(repeats("blinker"), json!({ "period": 2, "moves": [0, 0], "apgcode": "xp2_7", "name": "blinker" }));
    assert_eq!(repeats("glider"), json!({ "period": 4, "moves": [1, 1], "apgcode": "xq4_153", "name": "glider" }));
    assert_eq!(repeats("glider -r Life:T20"), repeats("glider"));
    assert_eq!(repeats("blinker -r Life:P3"), json!({ "period": 2, "moves": [0, 0], "apgcode": null, "name": null }));
    for arguments in ["block", "r-pentomino", "glider-gun", "replicator", "glider -r Life:P20"] {
        assert_eq!(repeats(arguments), json!(null), "{arguments}");
    }
    assert!(run("check protein").exits(1).stdout.contains("\n  protein: oscillator of period 3, xp3_"));
}

#[test]
fn what_is_too_large_for_an_apgcode_is_labelled_as_on_catagolue() {
    assert_eq!(pipe("2o$2o5000$5000b2o$5000b2o!", "check - --json").exits(0).json()["apgcode"], "ov_s8");
    assert_eq!(pipe("3o5000$5000b3o!", "check - --json").exits(1).json()["repeats"]["apgcode"], "ov_p2");
    // On each side of lifelib's limits: 1,280 characters, and 40,000 cells with a ring around the bounds.
    let apgcode = |rle: String| pipe(rle, "check - --json").exits(0).json()["apgcode"].as_str().unwrap().to_owned();
    let two_blocks = |height: u32| format!("2o$2o{}$196b2o$196b2o!", height - 3);
    assert!(apgcode(two_blocks(198)).starts_with("xs8_"));
    assert_eq!(apgcode(two_blocks(199)), "ov_s8");
    let row_of_blocks = |count: usize| format!("{0}${0}!", "2ob".repeat(count));
    assert_eq!(apgcode(row_of_blocks(712)).split_once('_').unwrap().1.len(), 1280);
    assert_eq!(apgcode(row_of_blocks(713)), "ov_s2852");
    let spelled = pipe(row_of_blocks(713), "convert - --format apgcode").exits(0).says("ov_s2852").stdout;
    assert_eq!(pipe(spelled, "convert - --json").json()["population"], 2852);
    let blocks = format!("{0}${0}2$", "2ob".repeat(300)).repeat(300) + "!";
    assert_eq!(pipe(blocks, "check - --json").exits(0).json()["apgcode"], "ov_s360000");
}

#[test]
fn every_missing_shard_is_listed() {
    let shards = [4, 6, 9].map(|shard| run(&format!("count --cells 8 --shard {shard}/1000 --json")).exits(0).stdout);
    pipe(shards.concat(), "count --merge -").exits(2).says("missing 997 of 1000 shards: 1-3,5,7-8,10-1000\n");
}

#[test]
fn the_counts_are_the_published_ones() {
    let life = run("count --cells 15 --json").exits(0).json();
    assert_eq!(counted(&life, "strict"), published("strict")[..15]);
    assert_eq!(counted(&life, "pseudo"), published("pseudo")[..15]);
    let highlife = run("count --cells 15 --rule HighLife --json").exits(0).json();
    assert_eq!(counted(&highlife, "strict"), published("highlife_strict")[..15]);
}

#[test]
fn the_list_has_each_still_life_once() {
    let list = run("count --cells 10 --list --only strict").exits(0).stdout;
    let codes: HashSet<&str> = list.lines().collect();
    let expected = published("strict")[..10].iter().sum::<u64>() as usize;
    assert_eq!((list.lines().count(), codes.len()), (expected, expected));
    for line in run(&format!("check --json {list}")).exits(0).stdout.lines() {
        let json: serde_json::Value = line.parse().unwrap();
        assert_eq!((&json["kind"], &json["apgcode"]), (&json!("strict"), &json["file"]));
    }
}

#[test]
fn shards_add_up_and_a_wrong_set_is_refused() {
    let sandbox = Sandbox::new();
    for shard in 1..=3 {
        sandbox.run(&format!("count --cells 13 --shard {shard}/3 -o {shard}.json")).exits(0);
    }
    sandbox.run("count --cells 12 --shard 3/3 -o other.json").exits(0);
    let sum = sandbox.run("count --merge 3.json 1.json 2.json --json").exits(0).json();
    assert_eq!(counted(&sum, "strict"), published("strict")[..13]);
    assert_eq!(counted(&sum, "pseudo"), published("pseudo")[..13]);
    sandbox.run("count --merge 1.json 2.json").exits(2).says("missing");
    sandbox.run("count --merge 1.json 2.json 3.json 2.json").exits(2).says("repeated");
    sandbox.run("count --merge 1.json 2.json other.json").exits(2).says("mismatched");
}

#[test]
fn a_count_that_is_cut_short_or_meaningless_has_no_total() {
    assert_eq!(run("count --cells 34 --timeout 0.05").exits(3).stdout, "");
    run("count --cells 8 --rule B13/S23").exits(2).says("B1");
    run("count --cells 8 --shard 0/4").exits(2).says("from 1");
}
