//! The weld tool.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{Page, evolved};
use crate::{
    job::{Job, Piece, Placement, Status, Weld},
    life::{Pattern, Point, Turn},
};

const EATER: &str = "bo$2bo$3o3$5b2o$5bobo$7bo$7b2o!";
/// The handle of `eater-1` is its cell 1,1, so this is `--turn cw --at 8,2`.
const WELDABLE: [i64; 2] = [7, 3];

impl Page {
    fn choose(&mut self, slot: &str, origin: Value) -> Value {
        self.ok(json!({ "weld": { "choose": { "slot": slot, "origin": origin } } }))["status"]["weld"].take()
    }

    /// With two eaters from the examples, the second turned clockwise.
    fn fit_eaters(&mut self) {
        self.ok(json!({ "weld": "open" }));
        self.choose("first", json!({ "example": "eater-1" }));
        self.choose("second", json!({ "example": "eater-1" }));
        self.ok(json!({ "turn": "clockwise" }));
    }

    fn fit_at(&mut self, handle: [i64; 2]) -> Value {
        self.ok(json!({ "weld": { "move": handle } }));
        self.at_rest()["weld"]["fitting"].take()
    }
}

#[test]
fn a_weld_shows_without_touching_the_board_and_is_kept_as_one_step() {
    let mut page = Page::with("3o!");
    let drawn = page.board().clone();
    let revision = page.status()["revision"].take();
    page.fit_eaters();
    let fitting = page.fit_at(WELDABLE);
    assert_eq!(fitting["placement"], "turn cw at 8,2");
    assert_eq!(json!([fitting["verdict"], fitting["population"], fitting["isNeeded"]]), json!(["optimal", 18, true]));
    let [weld, _, waiting] = page.seen();
    assert_eq!((weld.len(), waiting.len(), evolved(&weld, 1)), (18, 10, weld.clone()));
    let copied: Pattern = page.export(json!({ "selection": { "plain": false } })).0.parse().unwrap();
    assert_eq!(copied.population(), 18);

    let paint = json!({ "paint": { "layer": "alive", "from": [0, 0], "to": [0, 0], "begin": true } });
    for edit in
        [json!("clear"), json!("erase"), paint, json!({ "search": { "start": { "goal": "complete", "seed": 1 } } })]
    {
        page.refuses(edit, "", "keep it or close it");
    }
    assert_eq!((page.status()["revision"].take(), page.board()), (revision, &drawn));

    page.ok(json!({ "weld": "keep" }));
    assert_eq!(BTreeSet::from_iter(page.board().live_cells()), weld);
    assert!(page.ok(json!("undo"))["status"]["weld"].is_null());
    assert_eq!((page.status()["canUndo"].take(), page.board()), (json!(false), &drawn));
}

#[test]
fn play_shows_each_reaction_in_turn_before_and_after_keep() {
    let mut page = Page::blank(8);
    page.fit_eaters();
    page.fit_at(WELDABLE);
    let [weld, _, waiting] = page.seen();
    for _ in ["fitting", "kept"] {
        page.ok(json!("play"));
        let mut gliders = BTreeSet::new();
        for piece in 0..2 {
            let [mut cells, _, glider] = page.seen();
            assert_eq!((glider.len(), &cells - &weld), (5, glider.clone()));
            gliders.extend(glider);
            while page.ok(json!({ "advance": 1 }))["status"]["weld"]["playing"] == piece {
                cells = evolved(&cells, 1);
                assert_eq!(page.seen(), [cells.clone(), BTreeSet::new(), &cells ^ &weld]);
            }
            assert_eq!(cells, weld, "the glider is eaten");
        }
        assert_eq!(gliders, waiting);
        assert!(page.ok(json!("stop"))["status"]["play"].is_null());
        page.send(json!({ "weld": "keep" }), "");
    }
    page.ok(json!({ "weld": { "add_reaction": "second" } }));
    let cells = BTreeSet::from_iter(page.board().live_cells());
    assert_eq!((cells.len(), evolved(&cells, 40)), (23, weld));
    assert_eq!(page.status()["weld"]["kept"]["canAdd"], json!([true, false]));
    assert_eq!(page.ok(json!("undo"))["status"]["weld"]["kept"]["canAdd"], json!([true, true]));
    page.paint("alive", [0, 0], [0, 0], true);
    assert!(page.status()["weld"].is_null());
}

#[test]
fn a_cell_of_the_board_in_a_gliders_lane_is_named_and_played() {
    // The block is far from both eaters, and in the way of the first one's glider.
    for (block, interference) in [("", "none"), ("2o$2o!", "certain")] {
        let mut page = Page::blank(60);
        page.paste("bo$2bo$3o13$15b2o$15bobo$17bo$17b2o!", [19, 19]);
        let before = BTreeSet::from_iter(page.board().live_cells());
        page.choose("first", json!("board"));
        if !block.is_empty() {
            page.paint("alive", [17, 17], [18, 17], true);
            page.paint("alive", [17, 18], [18, 18], true);
        }
        let others = &BTreeSet::from_iter(page.board().live_cells()) - &before;
        page.choose("second", json!({ "example": "eater-1" }));
        let fitting = page.fit_at([45, 20]);
        assert_eq!((&fitting["interference"], &page.seen()[1]), (&json!(interference), &others));
        page.ok(json!("play"));
        let [start, ..] = page.seen();
        assert!(start.is_superset(&others));
        page.ok(json!({ "advance": 30 }));
        assert_eq!(page.seen()[0], evolved(&start, 30));
    }
}

#[test]
fn where_no_weld_is_needed_keep_changes_no_cell() {
    let mut page = Page::blank(60);
    page.paste(&Pattern::example("eater-2").unwrap().to_rle().unwrap(), [14, 14]);
    page.paste(EATER, [40, 14]);
    let before = page.cells();
    for (slot, x) in [("first", 4), ("second", 30)] {
        page.ok(json!({ "select": [x, 4, 22, 22] }));
        page.choose(slot, json!("board"));
    }
    let fitting = page.at_rest()["weld"]["fitting"].take();
    assert_eq!(json!([fitting["isNeeded"], fitting["added"], fitting["removed"]]), json!([false, 0, 0]));
    page.ok(json!({ "weld": "keep" }));
    assert_eq!(page.cells(), before);
}

#[test]
fn each_piece_on_offer_works_in_the_boards_rule() {
    let mut page = Page::blank(8);
    page.ok(json!({ "weld": "open" }));
    for (rule, offered, withheld) in
        [("Life", "glider-gun", "replicator-eater"), ("HighLife", "replicator-eater", "glider-gun")]
    {
        page.ok(json!({ "weld": { "drop": "first" } }));
        let names = page.ok(json!({ "rule": rule }))["status"]["weld"]["examples"].as_array().unwrap().clone();
        assert!(names.contains(&json!(offered)) && !names.contains(&json!(withheld)), "{names:?}");
        names.into_iter().for_each(|name| drop(page.choose("first", json!({ "example": name }))));
    }
}

#[test]
fn the_map_and_the_hand_agree_with_the_library() {
    let mut page = Page::blank(8);
    page.fit_eaters();
    page.ok(json!({ "weld": { "map": true } }));
    page.at_rest();
    let map = page.listing();
    let marks = map["marks"].as_array().unwrap();
    assert_eq!((marks.len(), marks.iter().filter(|&mark| mark != "impossible").count()), (169, 61));
    let [x, y, width] = ["x", "y", "width"].map(|key| map["area"][key].as_i64().unwrap());
    let eater = Piece::new(&Pattern::example("eater-1").unwrap()).unwrap();
    for (at, mark) in (0..).zip(marks).step_by(6) {
        let handle = [x + at % width, y + at / width];
        let placement = Placement { turn: Turn::Cw, at: Point::new(handle[0] + 1, handle[1] - 1) };
        let welded = Weld::new(&eater, &eater, placement, &Default::default()).unwrap().run().unwrap();
        let fitting = page.fit_at(handle);
        let population = welded.outcome.board.map(|weld| weld.population());
        assert_eq!(fitting["placement"], placement.to_string());
        assert_eq!(fitting["population"], if welded.needed { json!(population) } else { json!(14) });
        if welded.outcome.status == Status::Impossible {
            assert_eq!(
                (mark, page.seen()[1].clone()),
                (&json!("impossible"), welded.outcome.conflict.into_iter().collect())
            );
            page.refuses(json!({ "weld": "keep" }), "", "there is no weld here");
        } else {
            assert_eq!(mark, &if welded.needed { json!(population) } else { json!("apart") });
        }
    }
}

#[test]
fn pieces_from_the_board_give_way_to_their_weld_and_nothing_else_does() {
    let mut page = Page::blank(60);
    page.paste("2o$2o!", [50, 50]);
    let block = BTreeSet::from_iter(page.board().live_cells());
    page.paste(EATER, [14, 14]);
    page.paste(EATER, [34, 14]);
    let before = page.board().clone();
    page.ok(json!({ "weld": "open" }));
    for (slot, x) in [("first", 8), ("second", 28)] {
        page.ok(json!({ "select": { "x": x, "y": 8, "width": 14, "height": 14 } }));
        page.choose(slot, json!("board"));
    }
    let fitting = page.at_rest()["weld"]["fitting"].take();
    assert_eq!(json!([fitting["placement"], fitting["isNeeded"]]), json!(["turn none at 0,0", false]));
    page.ok(json!({ "turn": "clockwise" }));
    assert_eq!(page.fit_at([49, 47])["interference"], "certain");
    let fitting = page.fit_at(WELDABLE.map(|at| at + 15));
    assert_eq!(json!([fitting["population"], fitting["interference"]]), json!([18, "none"]));
    page.ok(json!({ "weld": "keep" }));
    let cells = BTreeSet::from_iter(page.board().live_cells());
    assert!(cells.len() == 22 && cells.is_superset(&block) && page.board().is_still());
    page.ok(json!("undo"));
    assert_eq!(page.board(), &before);
}

#[test]
fn turns_undo_each_other_even_at_the_edge_and_the_scene_keeps_its_size() {
    let mut page = Page::blank(8);
    page.fit_eaters();
    let scene = page.status()["board"].take();
    let placement = page.fit_at([2_000_000_000, -2_000_000_000])["placement"].take();
    for turns in [["clockwise", "anticlockwise"], ["left_right", "left_right"], ["top_bottom", "top_bottom"]] {
        let [turned, back] = turns.map(|turn| page.ok(json!({ "turn": turn }))["status"].take());
        assert_ne!(turned["weld"]["fitting"]["placement"], placement);
        assert_eq!((&back["weld"]["fitting"]["placement"], &turned["board"]), (&placement, &scene));
    }
}

#[test]
fn a_piece_that_will_not_do_is_refused_and_the_rule_is_the_boards() {
    let mut page = Page::blank(8);
    page.ok(json!({ "weld": "open" }));
    let paste = json!({ "paste": { "centre": [0, 0] } });
    page.refuses(json!({ "weld": { "choose": { "slot": "first", "origin": "board" } } }), "", "no live cells");
    page.refuses(paste.clone(), "bo$2bo$3o!", "no background");
    page.refuses(paste.clone(), "x = 2, y = 2, rule = B36/S23\n2o$2o!", "give the board that rule");
    page.refuses(json!({ "weld": "keep" }), "", "choose two pieces");
    page.refuses(paste.clone(), "2o$2o!", "no reaction");
    page.ok_with(paste.clone(), EATER);
    assert_eq!(page.ok_with(paste, "3o!")["status"]["hasScene"], true);
    assert!(page.board().cells.is_empty());

    assert_eq!(page.ok(json!({ "rule": "B36/S23" }))["status"]["hasScene"], true);
    page.at_rest();
    assert!(page.export(json!({ "shown": { "plain": true } })).0.contains("B36/S23"));
    let update = page.ok(json!({ "rule": "B3/S2" }));
    assert!(update["results"][0]["notes"][0].as_str().unwrap().contains("a piece was dropped"));
    assert_eq!(update["status"]["weld"]["pieces"][1]["population"], 3);
    assert_eq!(update["status"]["hasScene"], false);
}
