//! The lines, the grid and the contact sheet, and what a search leaves when it is stopped.

use super::{QUICK, background, catalysts::*, listed, sandbox};

const GLIDER: &str = "glider-6.rle --contact 4 --active 5";

#[test]
fn the_lines_end_best_first_and_the_grid_holds_each_reaction() {
    let sandbox = sandbox();
    let ran = sandbox.run(&format!("catalyze {GLIDER} -o found.rle")).exits(0).says("exhaustive: 4 catalysts");
    let table =
        Vec::from_iter(ran.stderr.lines().rev().skip(1).take(4).map(|line| line.split_whitespace().next().unwrap()));
    assert_eq!((table, ran.stdout.as_str()), (vec!["6", "19", "17", "17"], ""));
    let grid = sandbox.read("found.rle");
    assert_eq!(cells(&grid).len(), 6 + 17 + 17 + 19 + 4 * 5);
    // Three gliders are eaten, and one becomes a boat.
    assert_eq!(sandbox.run("run found.rle -g 100 --json").json()["population"], 6 + 17 + 17 + 19 + 5);
    assert_eq!(sandbox.run(&format!("catalyze {GLIDER}")).stdout, grid);
}

#[test]
fn a_reaction_is_its_catalyst_with_the_active_cells() {
    for object in listed(&sandbox(), QUICK) {
        assert_eq!(&cells(object["reactions"][0].as_str().unwrap()) ^ &background(&object), cells(&text("r-6.rle")));
    }
}

#[test]
fn it_says_what_each_reaction_leaves() {
    let found = listed(&sandbox(), QUICK);
    let eater_at = |x: i64, y: i64| {
        let is_there = |one: &&serde_json::Value| one["bounds"]["x"] == x && one["bounds"]["y"] == y;
        found.iter().filter(is_there).find(|one| one["name"] == "eater 1").unwrap()
    };
    assert_eq!(eater_at(7, 4)["leaves"], "nothing");
    assert_eq!(eater_at(7, 11)["leaves"], "blinker, beehive");
    assert_eq!(
        eater_at(7, 11)["objects"][1],
        serde_json::json!({ "name": "beehive", "apgcode": "xs6_696", "count": 1 })
    );
    assert_eq!(eater_at(5, 11)["leaves"], "nothing (catalyst lost later)");
    assert_eq!((&eater_at(6, 12)["leaves"], &eater_at(6, 12)["settles"]), (&"chaos".into(), &false.into()));
}

#[test]
fn a_contact_sheet_has_a_caption_for_each() {
    let sandbox = sandbox();
    sandbox.run(&format!("catalyze {GLIDER} -o found.svg --theme light")).exits(0);
    let sheet = sandbox.read("found.svg");
    assert_eq!((sheet.matches(">#").count(), sheet.matches(">leaves nothing<").count()), (4, 3));
    assert!(sheet.contains(">active<"), "it has a key");
    sandbox.run(&format!("catalyze {GLIDER} -o found.png")).exits(0);
    assert!(std::fs::read(sandbox.path("found.png")).unwrap().starts_with(b"\x89PNG"));
    sandbox.run(&format!("catalyze {GLIDER} -o found.gif")).exits(2).says(".png or an .svg");
}

#[test]
fn none_is_a_proven_answer_and_writes_no_file() {
    let sandbox = sandbox();
    sandbox.run("catalyze glider-6.rle --contact 4 --active 3 --population 5 -o found.rle").exits(1).says("proven");
    assert!(!sandbox.path("found.rle").exists());
}

#[test]
fn a_count_stops_the_search() {
    let (found, last) = lines(&sandbox().run("catalyze r-pentomino --count 3 --json").exits(0).stdout);
    assert_eq!((found.len(), &last["exhaustive"]), (3, &false.into()));
}

#[cfg(unix)]
#[test]
fn a_search_that_is_stopped_keeps_all_that_it_found() {
    use std::{
        io::{BufRead, BufReader, Read},
        process::{Command, Stdio},
    };

    let sandbox = sandbox();
    let mut command = Command::new(env!("CARGO_BIN_EXE_still-life"));
    command.current_dir(sandbox.path("")).args("catalyze glider --active 12 --json -o found.rle".split(' '));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let (mut reader, mut stdout) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    reader.read_line(&mut stdout).unwrap();
    assert!(Command::new("sh").args(["-c", &format!("kill -TERM {}", child.id())]).status().unwrap().success());
    reader.read_to_string(&mut stdout).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(3));
    let (found, last) = lines(&stdout);
    assert_eq!(last["exhaustive"], false);
    let population: usize = found.iter().map(|one| background(one).len() + 5).sum();
    assert!(population > 0 && cells(&sandbox.read("found.rle")).len() == population);
}
