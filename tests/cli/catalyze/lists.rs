//! What is on the list.

use std::collections::BTreeSet;

use serde_json::Value;
use still_life::{Pattern, Point, Rule, Turn};

use super::{QUICK, background, catalysts::*, column, listed, sandbox};

#[test]
fn every_known_history_is_listed_with_no_more_cells() {
    let sandbox = sandbox();
    for case in cases() {
        case.check(&sandbox.run(&format!("catalyze {} {} --json", case.file, case.flags())).exits(0).stdout, false);
    }
}

#[test]
fn first_lists_the_same_histories() {
    let histories = |flags: &str| {
        BTreeSet::from_iter(
            listed(&sandbox(), &format!("{QUICK} {flags}")).iter().map(|one| one["history"].to_string()),
        )
    };
    assert_eq!(histories("--first"), histories(""));
}

#[test]
fn the_snark_is_found_and_reflects_the_glider() {
    let found = listed(&sandbox(), &format!("snark.rle {SNARK_LIMITS} --require snark-block.rle"));
    assert_eq!(column(&found, "population"), [31]);
    assert_eq!(found[0]["leaves"], "glider SE, eater 1 ×2, block");
}

#[test]
fn turning_a_problem_turns_its_list() {
    let (sandbox, case) =
        (sandbox(), Case { file: String::new(), contact: 14, duration: 16, rest: 5, active: 4, barrister: None });
    let problem: Pattern = text("r-6.rle").parse().unwrap();
    let histories = |turn: Turn| {
        let mut turned = problem.clone();
        turned.turn(turn).unwrap();
        sandbox.write("turned.rle", turned.to_rle().unwrap());
        let is_undone_by = |back: &Turn| back.apply(turn.apply(Point::new(1, 2))) == Point::new(1, 2);
        let back = Turn::ALL.into_iter().find(is_undone_by).unwrap();
        BTreeSet::from_iter(listed(&sandbox, &format!("turned.rle {}", case.flags())).iter().map(|object| {
            let one = case.measure(&background(object).into_iter().map(|cell| back.apply(cell)).collect(), &problem);
            (one.population, one.history().to_vec())
        }))
    };
    let upright = histories(Turn::None);
    assert_eq!(upright.len(), 21);
    Turn::ALL.into_iter().skip(1).for_each(|turn| assert!(histories(turn) == upright, "{turn}"));
}

#[test]
fn a_planted_catalyst_is_found_anywhere_on_a_wide_board() {
    // An eater with its glider, and a block far away that only makes the board wide.
    for gap in [20, 61, 62, 63, 64, 65, 66, 67, 68, 69, 70, 71, 72, 73, 74, 75, 76, 200] {
        let sandbox = sandbox();
        sandbox.write(
            "wide.rle",
            format!("x = 0, y = 0, rule = LifeHistory\n.A{gap}.2C$2.A{}.2C$3A3$5.4B$5.4B$5.4B$5.4B!", gap - 1),
        );
        let found = listed(&sandbox, "wide.rle --contact 12 --active 3");
        let planted = cells(&format!("x = 0, y = 0\n{0}b2o${0}b2o4$5b2o$5bobo$7bo$7b2o!", gap + 2));
        assert!(found.iter().any(|object| background(object) == planted && object["leaves"] == "nothing"), "{gap}");
    }
}

#[test]
fn each_limit_keeps_just_those_within_it() {
    let sandbox = sandbox();
    let all = listed(&sandbox, QUICK);
    let number = |object: &Value, key: &str| object[key].as_u64().unwrap();
    type Keeps<'a> = &'a dyn Fn(&Value) -> bool;
    let limits: [(&str, Keeps); 4] = [
        ("--contact 14 --active 4 --population 14", &|one| number(one, "population") <= 14),
        ("--contact 11..12 --active 4", &|one| (11..=12).contains(&number(one, "contact"))),
        ("--contact 14 --active 2", &|one| number(one, "active") <= 2),
        ("--contact 14 --active 4 --duration 2", &|one| number(one, "recovery") <= number(one, "contact") + 2),
    ];
    for (flags, keeps) in limits {
        let kept = Vec::from_iter(all.iter().filter(|one| keeps(one)).cloned());
        assert!(!kept.is_empty() && kept.len() < all.len(), "{flags}");
        let histories = |list: &[Value]| BTreeSet::from_iter(list.iter().map(|one| one["history"].to_string()));
        assert_eq!(histories(&listed(&sandbox, &format!("r-6.rle {flags}"))), histories(&kept), "{flags}");
    }
}

#[test]
fn distinct_outcomes_keep_the_smallest_for_each() {
    let sandbox = sandbox();
    let problem = "glider-6.rle --contact 4 --active 5";
    assert_eq!(listed(&sandbox, problem).len(), 4);
    let mut kept = Vec::from_iter(
        listed(&sandbox, &format!("{problem} --distinct outcome"))
            .iter()
            .map(|one| (one["population"].as_u64().unwrap(), one["leaves"].to_string())),
    );
    kept.sort();
    assert_eq!(kept, [(6, "\"boat\"".into()), (17, "\"nothing\"".into())]);
}

#[test]
fn required_cells_show_in_their_generation_or_by_it() {
    let (sandbox, problem) = (sandbox(), "glider-6.rle --contact 4 --active 5");
    let boat_bit = listed(&sandbox, problem).into_iter().find(|one| one["leaves"] == "boat").unwrap();
    let later = (0..20).fold(cells(boat_bit["reactions"][0].as_str().unwrap()), |cells, _| step(&cells, Rule::LIFE));
    let Point { x, y } = *(&later - &background(&boat_bit)).first().unwrap();
    let require = |flag: &str, generation: u32, state: char| {
        sandbox.write(
            "cell.rle",
            format!("#CXRLE Pos={x},{y} Gen={generation}\nx = 1, y = 1, rule = LifeHistory\n{state}!"),
        );
        column(&listed(&sandbox, &format!("{problem} {flag} cell.rle")), "population")
    };
    assert_eq!(require("--require", 200, 'C'), [6]);
    assert_eq!(require("--require", 200, 'D').len(), 3);
    assert!(require("--require-by", 200, 'C').contains(&6));
    assert_eq!(require("--require-by", 1, 'C'), [0; 0]);

    // A list says of what it is exhaustive.
    let last =
        |flags: &str| super::catalysts::lines(&sandbox.run(&format!("catalyze {problem} {flags} --json")).stdout).1;
    assert_eq!(last("--require cell.rle").get("undisturbed_until"), Some(&Value::Null));
    require("--require", 200, 'C');
    assert_eq!(last("--require cell.rle")["undisturbed_until"], 200);
    sandbox.run(&format!("catalyze {problem} --require cell.rle")).says("alone from their rest to generation 200");
}

#[test]
fn with_no_unknown_cells_the_margin_is_unknown() {
    let sandbox = sandbox();
    let eaters = |flags: &str| {
        let found = listed(&sandbox, &format!("glider --active 2 {flags}"));
        found.iter().filter(|one| one["name"] == "eater 1" && one["leaves"] == "nothing").count()
    };
    assert_eq!(eaters(""), 8);
    assert!((1..8).contains(&eaters("--margin 5")));
    assert!((1..8).contains(&eaters("--region 5,5,9,9 --contact 16")));
    assert!(eaters("--region 12,12,10,10") > 0, "the default contact fits the region");
    let far = "--region 12,12,10,10 --contact 30..70";
    assert!(eaters(far) > 0, "a region may lie beyond the default margin");
    assert_eq!(eaters(far), eaters(&format!("{far} --margin 20")));
    let none = sandbox.run(&format!("catalyze glider --active 2 {far} --margin 10")).exits(1);
    none.says("--contact 30..70 --duration 16 --rest 5 --active 2, with 1 unknown cell");
    sandbox.run("catalyse glider-6.rle --margin 3 --active 2").exits(0).says("the margin is not used");
}

#[test]
fn a_finer_limit_is_a_flag_too() {
    let found = listed(&sandbox(), "glider-6.rle --contact 4 --active 5 --component-extent 2x2 --cell-streak 1");
    assert_eq!(column(&found, "population"), [6]);
}
