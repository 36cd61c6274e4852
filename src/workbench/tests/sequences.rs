//! What holds after any series of commands.

use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};
use serde_json::{Value, json};

use super::Page;
use crate::{
    job::{Complete, CompleteOptions, Job, Method, Stabilize, StabilizeOptions, Status},
    life::{Board, Point, Rect, Symmetry, testing},
    workbench::document::{Document, scope},
};

const PASTED: &str = "bo$2bo$3o!";

fn command() -> impl Strategy<Value = Value> {
    let (cell, flag, seed) = (|| [-2..11i64, -2..11i64], any::<bool>, || 0..1000u64);
    let search = |goal: Value, seed: u64| json!({ "search": { "goal": goal, "seed": seed } });
    let layer = select(&["alive", "alive", "fixed"][..]);
    prop_oneof![
        6 => (layer, cell(), [-2..3i64, -2..3i64]).prop_map(|(layer, [x, y], [dx, dy])| {
            json!({ "paint": { "layer": layer, "from": [x, y], "to": [x + dx, y + dy], "begin": true } })
        }),
        1 => seed().prop_map(|seed| json!({ "randomize": { "density": 0.15, "seed": seed } })),
        1 => (5..11, 5..11).prop_map(|(width, height)| json!({ "resize": { "width": width, "height": height } })),
        3 => (cell(), 1..10, 1..10).prop_map(|([x, y], width, height)| json!({ "select": [x, y, width, height] })),
        2 => cell().prop_map(|to| json!({ "move": { "to": to, "begin": true } })),
        2 => cell().prop_map(|centre| json!({ "paste": { "centre": centre } })),
        1 => (flag(), seed()).prop_map(move |(classic, seed)| {
            search(json!({ "stabilize": { "classic": classic, "noise": 0.3 } }), seed)
        }),
        6 => (select(&["complete", "fewest"][..]), seed()).prop_map(move |(goal, seed)| search(json!(goal), seed)),
        1 => seed().prop_map(move |seed| search(json!({ "shrink": { "generations": 2 } }), seed)),
        2 => select(&["go_on", "whole_board", "nearest"][..])
            .prop_map(|remedy| json!({ "retry": { "remedy": remedy, "seed": 1 } })),
        1 => select(&Symmetry::ALL[..]).prop_map(|symmetry| json!({ "symmetry": symmetry.to_string() })),
        1 => flag().prop_map(|wrap| json!({ "wrap": wrap })),
        1 => select(&["HighLife", "Life:P7,9"][..]).prop_map(|rule| json!({ "rule": rule })),
        1 => select(&["live", "none"][..]).prop_map(|which| json!({ "fix": which })),
        1 => select(&["clockwise", "anticlockwise", "left_right"][..]).prop_map(|turn| json!({ "turn": turn })),
        1 => Just(json!({ "select": null })),
        8 => select(&["stop", "play", "erase", "clear", "select_all", "undo", "undo", "redo"][..]).prop_map(Value::from),
    ]
}

fn name(command: &Value) -> &str {
    command.as_str().unwrap_or_else(|| command.as_object().unwrap().keys().next().unwrap())
}

fn differences(a: &Board, b: &Board) -> Vec<Point> {
    let differs = |&cell: &Point| (a.get(cell), a.is_fixed(cell)) != (b.get(cell), b.is_fixed(cell));
    a.rect().union(b.rect()).points().filter(differs).collect()
}

/// Asks the library what the page says that it has asked. Each cell of the drawing is an answer's, or else marked.
fn check_proof(page: &mut Page, findings: &Value) {
    let (asked, mut drawing) = (&findings["question"], page.board().clone());
    page.0.shown = None;
    page.changed().into_iter().for_each(|cell| drawing.set(cell, !drawing.get(cell)));
    assert_eq!(asked["drawn"], drawing.population());
    let symmetry: Symmetry = asked["symmetry"].as_str().unwrap().parse().unwrap();
    let selection = asked["selection"].as_object().map(|area| {
        let [x, y, width, height] = ["x", "y", "width", "height"].map(|key| area[key].as_i64().unwrap());
        Rect::new(x, y, width as u64, height as u64)
    });
    drawing.confine_to(scope(drawing.rect(), selection, symmetry));
    let excuse_out_of_reach = selection.is_some();
    let (outcome, best) = if asked["goal"] == "complete" {
        let outcome = Complete::new(drawing, &CompleteOptions { symmetry, excuse_out_of_reach, ..Default::default() })
            .unwrap()
            .run()
            .unwrap();
        let population = outcome.board.as_ref().map(Board::population);
        (outcome, population)
    } else {
        let options = StabilizeOptions { method: Method::Exact, symmetry, excuse_out_of_reach, ..Default::default() };
        let outcome = Stabilize::new(drawing, &options).unwrap().run().unwrap();
        let toggles = (outcome.status == Status::Optimal).then_some(outcome.changed);
        (outcome, toggles)
    };
    // The page does not hold cells far from the selection to the symmetry.
    if !outcome.reason.is_some_and(|reason| excuse_out_of_reach && reason.starts_with("symmetry")) {
        assert_eq!((&findings["verdict"], &findings["best"]), (&json!(outcome.status.to_string()), &json!(best)));
    }
}

/// Gives a command, lets so many slices pass, and checks what must hold of the two.
fn check_step(page: &mut Page, command: &Value, slices: u8) {
    let (before, symmetry) = (page.0.on_show().unwrap(), page.0.symmetry);
    let was_editing = ["search", "play"].iter().all(|activity| page.status()[activity].is_null());
    let error = page.send(command.clone(), PASTED)["results"][0]["error"].take();
    (0..slices).for_each(|_| drop(page.send(json!({ "advance": 3 }), "")));
    let (status, after) = (page.status(), page.0.document.clone());
    assert_eq!(status["violations"], testing::plain_violations(&after.board).len());
    assert!(after.board.rect().encloses(after.target()));

    let changed = differences(&before.board, &after.board);
    let is_confined = before.selection.as_ref().is_some_and(|selection| !selection.is_implicit);
    match name(command) {
        _ if !was_editing => {}
        _ if !error.is_null() => assert_eq!(changed, [], "{error}"),
        "search" if !is_confined => {}
        "clear" | "randomize" | "erase" | "fix" | "search" => {
            let scope = scope(before.board.rect(), before.selected_area(), symmetry);
            assert!(changed.iter().all(|&cell| scope.get(cell)));
        }
        "move" | "turn" => assert!(changed.iter().all(|&c| before.target().contains(c) || after.target().contains(c))),
        "paste" => assert!(changed.iter().all(|&cell| after.target().contains(cell))),
        _ => {}
    }
    if was_editing
        && before.is_floating()
        && after.is_floating()
        && ["move", "turn", "erase", "clear"].contains(&name(command))
    {
        let beneath = |document: &Document| {
            let mut lifted = document.clone().lift().unwrap();
            lifted.erase();
            Vec::from_iter(lifted.land().unwrap().board.live_cells())
        };
        assert_eq!(beneath(&before), beneath(&after));
    }

    let findings = &status["findings"];
    let is_proof = findings["verdict"] == "optimal" || findings["verdict"] == "impossible";
    if is_proof
        && ["complete", "fewest"].iter().any(|goal| findings["question"]["goal"] == *goal)
        && findings["question"]["nearest"] == false
    {
        check_proof(page, findings);
    }
    if was_editing
        && status["search"].is_null()
        && before.board != after.board
        && !["undo", "redo"].contains(&name(command))
        && slices == 0
    {
        page.ok(json!("undo"));
        assert_eq!((page.board(), page.0.document.selected_area()), (&before.board, before.selected_area()));
        page.ok(json!("redo"));
        assert_eq!((page.board(), page.0.document.selected_area()), (&after.board, after.selected_area()));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 80, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn edits_stay_in_their_place_proofs_are_true_and_all_can_be_undone(
        steps in vec((command(), select(&[0, 0, 1, 12][..])), 1..40),
    ) {
        let mut page = Page::blank(9);
        let start = page.board().clone();
        steps.iter().for_each(|(command, slices)| check_step(&mut page, command, *slices));

        page.send(json!("stop"), "");
        let mut boards = vec![page.board().clone()];
        while page.status()["canUndo"] == true {
            page.ok(json!("undo"));
            boards.push(page.board().clone());
        }
        assert_eq!(boards.pop().unwrap(), start);
        while let Some(board) = boards.pop() {
            page.ok(json!("redo"));
            assert_eq!(page.board(), &board);
        }
    }
}
