//! The census card.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{Page, evolved};

/// It becomes four beehives in generation 14.
const ROW_OF_SEVEN: &str = "7o!";

impl Page {
    fn start_census(&mut self, view: &str) {
        self.ok(json!({ "census": "open" }));
        self.ok(json!({ "census": { "start": { "view": view, "symmetry": "C1", "seed": 1 } } }));
    }

    /// Opens a tile's soup, and gives the apgcodes of what it leaves.
    fn left_by(&mut self, tile: &Value) -> Vec<Value> {
        self.ok(json!({ "census": { "open_soup": tile["sample"] } }));
        self.start_census("leaves");
        self.at_rest();
        self.listing().as_array().unwrap().iter().map(|tile| tile["apgcode"].clone()).collect()
    }
}

#[test]
fn what_a_board_leaves_is_shown_and_marked_and_goes_with_the_board() {
    let mut page = Page::with(ROW_OF_SEVEN);
    let drawn = BTreeSet::from_iter(page.board().live_cells());
    let ash = evolved(&drawn, 14);
    page.ok(json!("play"));
    page.ok(json!({ "advance": 3 }));
    page.start_census("leaves");
    let leavings = page.at_rest()["census"]["leavings"].take();
    assert_eq!(json!([leavings["fate"], leavings["generation"], leavings["objects"]]), json!(["settles", 14, 4]));
    let tile = page.listing()[0].take();
    assert_eq!(json!([tile["name"], tile["count"], tile["oneIn"]]), json!(["beehive", 4, 6]));

    let cell = ash.first().unwrap();
    page.ok(json!({ "census": { "mark_at": [cell.x, cell.y] } }));
    assert_eq!(page.seen(), [ash.clone(), BTreeSet::new(), ash]);
    page.ok(json!("stop"));
    assert_eq!(page.seen()[0], drawn);
    page.randomize(1);
    assert!(page.status()["census"]["leavings"].is_null());
    assert_eq!(page.ok(json!("undo"))["status"]["census"]["leavings"]["objects"], 4);
}

#[test]
fn the_rarest_object_of_a_census_comes_first_and_its_soup_leaves_it() {
    let mut page = Page::blank(9);
    page.start_census("soups");
    // On a quick clock, slices of a job without an end would grow very long.
    while page.status()["census"]["soups"]["soups"].as_u64().unwrap() < 5 {
        page.exchange_at(7, json!({ "commands": [{ "work": 0 }] }), "");
    }
    assert_eq!(page.ok(json!({ "census": { "pause": true } }))["status"]["isBusy"], false);
    let tiles = page.listing();
    assert!(tiles.as_array().unwrap().iter().rev().is_sorted_by_key(|tile| !tile["count"].as_u64().unwrap()));
    assert!(page.left_by(&tiles[0]).contains(&tiles[0]["apgcode"]));

    assert!(page.ok(json!({ "census": { "view": "soups" } }))["status"]["census"]["soups"].is_object());
    assert!(page.ok(json!({ "rule": "HighLife" }))["status"]["census"]["soups"].is_null());
}

#[test]
fn a_soup_is_found_that_makes_the_object_on_the_board() {
    let mut page = Page::with("b2o$o2bo$b2o!");
    page.start_census("find");
    assert_eq!(page.at_rest()["census"]["soups"]["sought"]["name"], "beehive");
    let last = page.listing().as_array().unwrap().last().unwrap().clone();
    assert!(page.left_by(&last).contains(&json!("xs6_696")));

    page.ok(json!("clear"));
    page.refuses(
        json!({ "census": { "start": { "view": "find", "symmetry": "C1", "seed": 1 } } }),
        "",
        "no live cells",
    );
}
