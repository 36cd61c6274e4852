//! A job works on the board that the user made, whichever generation is on show.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{Page, evolved};

const HERSCHEL: &str = "o$3o$obo$2bo!";

impl Page {
    pub(super) fn play_to(&mut self, generation: u64) {
        self.ok(json!("play"));
        let mut steps = generation;
        while self.ok(json!({ "advance": std::mem::take(&mut steps) }))["status"]["play"]["isBehind"] == true {}
    }

    pub(super) fn example(name: &str) -> Self {
        let mut page = Self::blank(4);
        page.ok(json!({ "open": { "source": { "example": name }, "fresh": true } }));
        page
    }
}

fn notes(update: &Value) -> String {
    update["results"][0]["notes"].to_string()
}

#[test]
fn the_gun_shrinks_to_36_cells_however_long_it_has_played() {
    let mut page = Page::example("glider-gun");
    page.play_to(47);
    let update = page.ok(json!({ "search": { "start": { "goal": { "shrink": {} }, "seed": 1 } } }));
    assert!(notes(&update).contains("to work on generation 47"), "{update}");
    let status = page.last_update()["status"].take();
    assert_eq!(json!([status["findings"]["best"], status["population"], status["play"]]), json!([36, 36, null]));
}

#[test]
fn catalysts_and_welds_take_generation_0() {
    let find = json!({ "catalysts": { "find": { "contact": "1..1", "duration": 1, "rest": 1, "active": 1 } } });
    for command in [json!({ "catalysts": "open" }), find] {
        let mut page = Page::with(HERSCHEL);
        let drawn = page.board().clone();
        page.play_to(40);
        let status = page.ok(command)["status"].take();
        assert_eq!(
            (page.board(), &status["play"], &status["catalysts"]["site"]["active"]),
            (&drawn, &json!(null), &json!(7))
        );
    }
    let mut page = Page::example("eater-1");
    page.play_to(40);
    let update = page.ok(json!({ "weld": { "choose": { "slot": "first", "origin": "board" } } }));
    assert_eq!(update["status"]["weld"]["pieces"][0]["active"], 5);
}

#[test]
fn a_generation_becomes_the_board_when_that_is_asked_for() {
    let mut page = Page::with(HERSCHEL);
    let drawn = page.board().clone();
    page.play_to(40);
    assert!(notes(&page.ok(json!("use_generation"))).contains("generation 40 is now the board"));
    assert_eq!(BTreeSet::from_iter(page.board().live_cells()), evolved(&drawn.live_cells().collect(), 40));
    page.ok(json!("undo"));
    assert_eq!(page.board(), &drawn);
}

#[test]
fn a_setting_that_is_in_force_leaves_play_alone() {
    let mut page = Page::with(HERSCHEL);
    page.play_to(9);
    for same in
        [json!({ "rule": "Life" }), json!({ "wrap": false }), json!({ "resize": { "width": 32, "height": 32 } })]
    {
        assert_eq!(page.ok(same)["status"]["play"]["generation"], 9);
    }
    assert!(page.ok(json!({ "rule": "HighLife" }))["status"]["play"].is_null());
}
