//! What is done to a selection harms no other cell.

use serde_json::json;

use super::Page;
use crate::life::{Point, Rect};

const BLOCK: [(i64, i64); 4] = [(4, 4), (5, 4), (4, 5), (5, 5)];

/// A glider, pasted over a block.
fn glider_over_block() -> Page {
    let mut page = Page::with("#CXRLE Pos=0,0\nx = 16, y = 16\n4$4b2o$4b2o!");
    page.paste("bo$2bo$3o!", [5, 5]);
    page
}

#[test]
fn delete_and_cut_take_only_the_floating_cells() {
    for command in ["clear", "erase"] {
        let mut page = glider_over_block();
        assert!(page.export(json!({ "selection": { "plain": false } })).0.ends_with("bo$2bo$3o!\n"));
        for _held_down in 0..2 {
            page.ok(json!(command));
            assert_eq!(page.cells(), BLOCK, "{command}");
        }
    }
}

#[test]
fn cells_still_float_after_undo_and_redo() {
    for travel in [&["undo"][..], &["undo", "undo", "redo"]] {
        let mut page = glider_over_block();
        page.ok(json!({ "move": { "to": [10, 0], "begin": true } }));
        travel.iter().for_each(|command| drop(page.ok(json!(command))));
        page.ok(json!({ "move": { "to": [10, 10], "begin": true } }));
        assert_eq!(page.cells(), [&BLOCK[..], &[(11, 10), (12, 11), (10, 12), (11, 12), (12, 12)]].concat());
    }
}

#[test]
fn a_pastes_selection_ends_at_the_next_stroke_but_a_drawn_one_does_not() {
    let mut page = glider_over_block();
    page.paint("alive", [12, 12], [12, 12], true);
    let (copy, _) = page.export(json!({ "selection": { "plain": false } }));
    assert_eq!(Page::with(&copy).board(), page.board());

    page.paste("3o!", [8, 8]);
    assert!(page.ok(json!("play"))["status"]["selection"].is_null(), "the cells will leave it");

    page.ok(json!({ "select": [0, 0, 3, 3] }));
    page.paint("alive", [1, 1], [1, 1], true);
    assert_eq!(page.status()["selection"], json!(Rect::new(0, 0, 3, 3)));
}

#[test]
fn turns_undo_each_other_at_any_edge() {
    for selection in [json!([0, 0, 7, 2]), json!([9, 1, 3, 8]), json!([2, 8, 10, 1]), json!([0, 3, 12, 2]), json!(null)]
    {
        for turns in [&["clockwise", "anticlockwise"][..], &["anticlockwise"; 4]] {
            let mut page = Page::blank(12);
            page.ok(json!({ "resize": { "width": 12, "height": 9 } }));
            page.randomize(1);
            page.ok(json!({ "select": selection }));
            let before = page.board().clone();
            turns.iter().for_each(|turn| drop(page.ok(json!({ "turn": turn }))));
            assert_eq!(page.board(), &before, "{selection} {turns:?}");
        }
    }
}

#[test]
fn cells_that_have_left_the_box_can_be_selected_and_drawn_on() {
    let mut page = Page::with("#CXRLE Pos=0,0\nx = 3, y = 3\nbo$2bo$3o!");
    page.ok(json!("play"));
    while page.ok(json!({ "advance": 40 }))["status"]["play"]["isBehind"] == true {}
    page.ok(json!("select_all"));
    assert_eq!(Page::with(&page.export(json!({ "selection": { "plain": false } })).0).cells().len(), 5);
    page.ok(json!({ "select": [10, 12, 3, 1] }));
    page.ok(json!("clear"));
    assert_eq!(page.cells(), [(11, 10), (12, 11)]);

    page.ok(json!("undo"));
    page.ok(json!("play"));
    while page.ok(json!({ "advance": 40 }))["status"]["play"]["isBehind"] == true {}
    page.paint("alive", [15, 15], [15, 15], true);
    assert!(page.board().get(Point::new(15, 15)) && page.cells().len() == 6);
}

#[test]
fn a_selection_stays_on_its_cells_when_the_board_changes_shape() {
    let mut page = Page::with("#CXRLE Pos=0,0\nx = 8, y = 8\n$b2o$b2o!");
    page.ok(json!({ "select": [1, 1, 2, 2] }));
    for change in [json!({ "resize": { "width": 16, "height": 16 } }), json!({ "wrap": true })] {
        page.ok(change);
        assert_eq!(page.0.editor.document().selected_area(), page.board().to_pattern().bounds());
    }
}
