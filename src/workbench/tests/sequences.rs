//! What holds after any series of commands.

use std::collections::BTreeMap;

use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};
use serde_json::{Value, json};

use super::{Page, storing::board_of};
use crate::{
    job::{Complete, CompleteOptions, Job, Method, Stabilize, StabilizeOptions, Status},
    life::{Board, Point, Rect, Symmetry, testing},
    workbench::editor::document::{Document, scope},
};

const PASTED: &str = "bo$2bo$3o!";

fn command() -> impl Strategy<Value = Value> {
    let cell = || [-2..11i64, -2..11i64];
    let flag = any::<bool>;
    let seed = || 0..1000u64;
    let search = |goal: Value, seed: u64| json!({ "search": { "start": { "goal": goal, "seed": seed } } });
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
            .prop_map(|remedy| json!({ "search": { "retry": { "remedy": remedy, "seed": 1 } } })),
        1 => select(&Symmetry::ALL[..]).prop_map(|symmetry| json!({ "symmetry": symmetry.to_string() })),
        1 => flag().prop_map(|wrap| json!({ "wrap": wrap })),
        1 => select(&["HighLife", "Life:P7,9"][..]).prop_map(|rule| json!({ "rule": rule })),
        1 => select(&["live", "none"][..]).prop_map(|which| json!({ "fix": which })),
        1 => select(&["clockwise", "anticlockwise", "left_right"][..]).prop_map(|turn| json!({ "turn": turn })),
        1 => Just(json!({ "select": null })),
        1 => select(&["blinker", "eater"][..]).prop_map(|name| json!({ "open": { "source": { "example": name } } })),
        1 => select(&["catalysts", "weld", "conduits", "census"][..]).prop_map(|card| json!({ card: "open" })),
        1 => Just(json!({ "catalysts": { "find": { "contact": "1..1", "duration": 1, "rest": 1, "active": 1 } } })),
        1 => Just(json!({ "conduits": { "find": { "most": 1, "catalysts": ["block"] } } })),
        1 => Just(json!({ "census": { "start": { "view": "leaves", "symmetry": "C1", "seed": 1 } } })),
        1 => Just(json!({ "weld": { "choose": { "slot": "first", "origin": "board" } } })),
        3 => select(&["play", "play", "use_generation", "close_card"][..]).prop_map(Value::from),
        8 => select(&["stop", "play", "erase", "clear", "select_all", "undo", "undo", "redo"][..]).prop_map(Value::from),
    ]
}

fn name(command: &Value) -> &str {
    command.as_str().unwrap_or_else(|| command.as_object().unwrap().keys().next().unwrap())
}

/// Of Play or of a search. A list of catalysts would take long, and changes no cell.
fn pass_slice(page: &mut Page) {
    let command = if page.status()["search"].is_null() { "advance" } else { "work" };
    page.send(json!({ command: 3 }), "");
}

fn differences(a: &Board, b: &Board) -> Vec<Point> {
    let differs = |&cell: &Point| (a.get(cell), a.is_fixed(cell)) != (b.get(cell), b.is_fixed(cell));
    a.rect().union(b.rect()).points().filter(differs).collect()
}

/// Asks the library what the page says that it has asked. Each cell of the drawing is an answer's, or else marked.
fn check_proof(page: &mut Page, findings: &Value) {
    let asked = &findings["question"];
    let mut drawing = page.board().clone();
    page.0.shown = None;
    page.changed().into_iter().for_each(|cell| drawing.set(cell, !drawing.get(cell)));
    let symmetry: Symmetry = asked["symmetry"].as_str().unwrap().parse().unwrap();
    let selection = asked["selection"].as_object().map(|area| {
        let [x, y, width, height] = ["x", "y", "width", "height"].map(|key| area[key].as_i64().unwrap());
        Rect::new(x, y, width as u64, height as u64)
    });
    let scope = scope(drawing.rect(), selection, symmetry);
    let count = |board: &Board| board.live_cells().filter(|&cell| scope.get(cell)).count() as u64;
    assert_eq!(asked["drawn"], count(&drawing));
    drawing.confine_to(scope.clone());
    let excuse_out_of_reach = selection.is_some();
    let (outcome, best) = if asked["goal"] == "complete" {
        let outcome = Complete::new(drawing, &CompleteOptions { symmetry, excuse_out_of_reach, ..Default::default() })
            .unwrap()
            .run()
            .unwrap();
        let population = outcome.board.as_ref().map(count);
        (outcome, population)
    } else {
        let options = StabilizeOptions { method: Method::Exact, symmetry, excuse_out_of_reach, ..Default::default() };
        let outcome = Stabilize::new(drawing, &options).unwrap().run().unwrap();
        let toggles = (outcome.status == Status::Optimal).then_some(outcome.changed);
        (outcome, toggles)
    };
    assert_eq!((&findings["verdict"], &findings["best"]), (&json!(outcome.status.to_string()), &json!(best)));
}

/// Gives a command, lets so many slices pass, and checks what must hold of the two.
fn check_step(page: &mut Page, command: &Value, slices: u8) {
    let before = page.0.editor.on_show().unwrap();
    let symmetry = page.0.editor.document().symmetry;
    let was_editing = ["search", "play"].iter().all(|activity| page.status()[activity].is_null());
    let error = page.send(command.clone(), PASTED)["results"][0]["error"].take();
    (0..slices).for_each(|_| pass_slice(page));
    let status = page.status();
    let after = page.0.editor.document().clone();
    assert_eq!(status["violations"], testing::plain_violations(&after.board).len());
    assert!(after.board.rect().encloses(after.target()));

    let changed = differences(&before.board, &after.board);
    let is_confined = before.selection.as_ref().is_some_and(|selection| !selection.is_implicit);
    match name(command) {
        _ if !was_editing => {}
        _ if !error.is_null() => assert_eq!(changed, [], "{error}"),
        "search" if !is_confined || command["search"]["retry"].is_object() => {}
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
        assert_eq!((page.board(), page.0.editor.document().selected_area()), (&before.board, before.selected_area()));
        page.ok(json!("redo"));
        assert_eq!((page.board(), page.0.editor.document().selected_area()), (&after.board, after.selected_area()));
    }
}

/// The three rules, held against a model that knows only the commands and what the page is told.
#[derive(Default)]
struct Model {
    /// What the page has stored, by record.
    store: BTreeMap<u64, Board>,
    /// The live cells as the user last left them, before any exact search.
    drawn: Vec<Point>,
    /// The last verdict that was given, with the board that it was about.
    verdict: Option<(Value, Board)>,
}

impl Model {
    fn check_step(&mut self, page: &mut Page, command: &Value, slices: u8, is_stored: bool) {
        let before = page.0.editor.document().clone();
        let was_searching = !page.status()["search"].is_null();
        let was_walking = page.status()["search"]["goal"] == "stabilize";
        let is_done = page.send(command.clone(), PASTED)["results"][0]["error"].is_null();
        let status = page.status();

        // A job starts from generation 0, and leaves the cells alone until it has an answer.
        if is_done && ["search", "catalysts", "weld", "conduits", "census"].contains(&name(command)) {
            assert!(status["play"].is_null());
            if before.drawing.is_none() && !was_searching && command["search"]["retry"].is_null() {
                assert_eq!(page.board(), &before.board);
            }
        }

        // Whatever came between, a search of the whole board is about the cells that were drawn.
        let asked = &status["findings"]["question"];
        let is_plain = asked["selection"].is_null() && asked["hasFixed"] == false && asked["goal"] != "shrink";
        if is_done && command["search"]["start"].is_object() && asked.is_object() && is_plain && !self.drawn.is_empty()
        {
            assert_eq!(asked["drawn"], self.drawn.len());
        }
        (0..slices).for_each(|_| pass_slice(page));
        let status = page.status();
        let after = page.0.editor.document().clone();
        let goal = status["search"]["goal"].as_str().or(status["findings"]["question"]["goal"].as_str());
        if before.board.live_cells().eq(after.board.live_cells()) && !["undo", "redo", "open"].contains(&name(command))
        {
            if self.drawn.is_empty() && after.drawing.is_none() {
                self.drawn = after.board.live_cells().collect();
            }
        } else if !(name(command) == "search" && matches!(goal, Some("complete" | "fewest"))) {
            self.drawn = if after.drawing.is_some() { Vec::new() } else { after.board.live_cells().collect() };
        }

        // A verdict is on show only beside the board, the selection and the symmetry that it names.
        let findings = &status["findings"];
        if was_searching || name(command) == "search" {
            self.verdict = None;
        }
        if !findings["verdict"].is_null() {
            let asked = &findings["question"];
            assert!(asked["selection"].is_null() || asked["selection"] == status["selection"]);
            assert!(asked["symmetry"] == "C1" || asked["symmetry"] == status["symmetry"]);
            let (given, board) = self.verdict.get_or_insert_with(|| (findings.clone(), after.board.clone()));
            assert_eq!((&*given, &*board), (findings, &after.board));
        }

        // The board on screen is stored, and one that has left it is not overwritten by another.
        if is_stored {
            for stored in page.store() {
                self.store.insert(stored["record"].as_u64().unwrap(), board_of(&stored));
            }
            if status["search"]["goal"] != "stabilize" {
                assert_eq!(self.store[&after.record], after.board);
            }
            if after.record != before.record && !was_walking && !before.is_blank() {
                assert_eq!(self.store[&before.record], before.board);
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn boards_are_stored_jobs_take_what_was_drawn_and_verdicts_go_with_what_they_name(
        steps in vec((command(), select(&[0, 1, 1, 12][..]), any::<bool>()), 1..40),
    ) {
        let mut page = Page::blank(9);
        let mut model = Model::default();
        steps.iter().for_each(|(command, slices, is_stored)| model.check_step(&mut page, command, *slices, *is_stored));
    }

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
