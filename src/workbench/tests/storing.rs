//! Every board that was on screen reaches the store.

use serde_json::{Value, json};

use super::{LONG_ROW, Page};
use crate::life::{Board, Pattern};

/// One snapshot, with its board as RLE under `rle`.
pub(super) type Stored = Value;

pub(super) fn board_of(stored: &Stored) -> Board {
    Board::from_pattern(&stored["rle"].as_str().unwrap().parse::<Pattern>().unwrap(), 0).unwrap()
}

impl Page {
    /// Takes snapshots as the page does, up to the board on screen.
    pub(super) fn store(&mut self) -> Vec<Stored> {
        let mut all = Vec::<Stored>::new();
        while all.last().is_none_or(|last| last["moment"].is_null()) {
            let (mut update, mut parts) = self.exchange(json!({ "commands": ["snapshot"] }), "");
            let mut stored = update["results"][0]["value"].take();
            stored["rle"] = String::from_utf8(parts.remove(0)).unwrap().into();
            all.push(stored);
        }
        all
    }

    /// A new workbench with what this one stores.
    pub(super) fn reloaded(&mut self) -> Self {
        let stored = self.store().pop().unwrap();
        let opening =
            json!({ "source": "file", "fresh": true, "symmetry": stored["symmetry"], "drawing": stored["drawing"] });
        let mut page = Self::blank(4);
        page.ok_with(json!({ "open": opening }), stored["rle"].as_str().unwrap());
        page
    }
}

#[test]
fn a_board_that_is_replaced_or_wiped_before_it_is_stored_keeps_a_record_of_its_own() {
    let example = json!({ "open": { "source": { "example": "block" } } });
    let random = json!({ "randomize": { "density": 0.5, "seed": 1 } });
    for commands in [vec![example], vec![json!("clear")], vec![json!("select_all"), json!("erase")], vec![random]] {
        let mut page = Page::with("3o!");
        page.paint("alive", [5, 5], [5, 5], true);
        let drawn = page.board().clone();
        commands.iter().for_each(|command| drop(page.ok(command.clone())));
        let [old, new] = page.store().try_into().unwrap();
        assert_eq!((board_of(&old), &old["isEdited"]), (drawn, &json!(true)), "{commands:?}");
        assert_eq!((&board_of(&new), &new["isEdited"]), (page.board(), &json!(false)));
        assert_ne!(old["record"], new["record"]);
        page.ok(json!("undo"));
        assert_eq!(page.store().pop().unwrap()["record"], old["record"]);
    }
}

#[test]
fn soups_share_one_record_and_text_is_the_users_own_work() {
    let mut page = Page::blank(10);
    let records = [1, 2, 3].map(|seed| {
        page.randomize(seed);
        page.start_search();
        page.finish_search();
        let [stored] = page.store().try_into().unwrap();
        assert_eq!(stored["isEdited"], false);
        stored["record"].clone()
    });
    assert!(records.iter().all(|record| *record == records[0]));
    page.ok_with(json!({ "open": { "source": "text" } }), "3o!");
    assert_eq!(page.store()[0]["isEdited"], true);
}

#[test]
fn during_stabilize_the_drawing_is_stored_with_the_strokes_made_meanwhile() {
    let mut page = Page::blank(20);
    page.randomize(1);
    let mut drawn = page.board().clone();
    page.start_search();
    page.ok(json!({ "work": 20 }));
    page.paint("fixed", [3, 3], [3, 3], true);
    let cell = crate::life::Point::new(3, 3);
    drawn.set(cell, page.board().get(cell));
    drawn.set_fixed(cell, true);
    page.ok(json!({ "work": 5 }));
    assert_ne!(page.board(), &drawn);
    assert_eq!(page.reloaded().board(), &drawn);

    let edits = page.status()["edits"].take();
    assert_ne!(page.ok(json!("stop"))["status"]["edits"], edits, "the page must store again");
    assert_eq!(page.reloaded().board(), page.board());
}

#[test]
fn a_stored_answer_opens_one_step_after_its_drawing() {
    let mut page = Page::with(LONG_ROW);
    let drawn = page.board().clone();
    page.complete_somehow();
    let mut later = page.reloaded();
    assert_eq!(later.board(), page.board());
    assert_eq!(later.ok(json!("undo"))["status"]["canUndo"], false);
    assert_eq!(later.board(), &drawn);
}
