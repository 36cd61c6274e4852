//! Stabilize and the exact searches.

use serde_json::json;

use super::{LONG_ROW, Page};
use crate::life::{Point, Rect, Symmetry, testing};

/// A row of four, whose smallest completion has 10 cells, and far from it a blinker.
const ROW_AND_BLINKER: &str = "#CXRLE Pos=0,0\nx = 30, y = 13\n6$5b4o15b3o!";

#[test]
fn a_search_with_edits_in_it_is_one_step_and_keeps_its_symmetry() {
    let mut page = Page::blank(20);
    page.ok(json!({ "symmetry": "C4" }));
    page.randomize(1);
    let soup = page.board().clone();
    page.start_search();
    page.ok(json!({ "work": 5 }));
    page.paint("alive", [3, 3], [3, 9], true);
    assert_eq!(page.finish_search(), "[]");
    assert!(testing::plain_violations(page.board()).is_empty() && page.board().population() > 0);
    assert_eq!(Symmetry::C4.with_images(&page.board().cells), page.board().cells);
    page.ok(json!("undo"));
    assert_eq!(page.board(), &soup);
}

#[test]
fn a_selection_settles_in_the_midst_of_a_soup_and_nothing_else_changes() {
    for (seed, corner) in [(0, 10), (1, 0), (2, 7), (3, 16)] {
        let mut page = Page::blank(36);
        page.ok(json!({ "wrap": seed % 2 == 1 }));
        page.randomize(seed);
        let soup = page.board().clone();
        let selection = Rect::new(soup.rect().x + corner, soup.rect().y + corner, 20, 20);
        page.ok(json!({ "select": selection }));
        page.start_search();
        assert!(page.finish_search().contains("the selection has settled"), "seed {seed}");
        let mut outside = soup.rect().points().filter(|&cell| !selection.contains(cell));
        assert!(outside.all(|cell| page.board().get(cell) == soup.get(cell)));
        assert!(!testing::plain_violations(page.board()).iter().any(|&cell| selection.grown(-1).contains(cell)));
    }
}

#[test]
fn an_impossible_search_marks_its_cause_and_changes_nothing() {
    let mut page = Page::with("#CXRLE Pos=0,0\nx = 3, y = 3, rule = LifeHistory\n3D$DCD$3D!");
    page.start_search();
    assert_eq!(page.last_update()["status"]["findings"]["verdict"], "impossible");
    assert_eq!(page.cells(), [(1, 1)]);
    assert!(page.frame(Rect::new(0, 0, 3, 3), 1).iter().any(|&(_, sample)| sample & 8 != 0));
}

impl Page {
    fn marked(&mut self, is_marked: fn(u8) -> bool) -> Vec<Point> {
        let frame = self.frame(self.board().rect(), 1);
        frame.into_iter().filter_map(|(cell, sample)| is_marked(sample).then_some(cell)).collect()
    }

    pub(super) fn changed(&mut self) -> Vec<Point> {
        self.marked(|sample| sample >> 4 == 1)
    }
}

#[test]
fn a_selection_is_completed_beside_a_blinker_and_its_new_cells_are_marked() {
    let mut page = Page::with(ROW_AND_BLINKER);
    let start = page.board().clone();
    page.ok(json!({ "select": [0, 0, 14, 13] }));
    let status = page.solve(json!("complete"));
    let found = ["verdict", "best", "lowerBound", "added", "removed"].map(|key| status["findings"][key].clone());
    assert_eq!(json!(found), json!(["optimal", 10, 10, 6, 0]));
    assert_eq!(testing::plain_violations(page.board()).len(), 4);
    let added: Vec<Point> = page.board().live_cells().filter(|&cell| !start.get(cell)).collect();
    assert_eq!(page.changed(), added);

    assert!(page.ok(json!("stop"))["status"]["findings"].is_null());
    assert_eq!(page.changed(), []);
    assert_eq!(page.ok(json!("undo"))["status"]["canUndo"], false);
    assert_eq!(page.board(), &start);
}

#[test]
fn a_selection_too_small_to_mend_what_it_reaches_is_impossible() {
    let mut page = Page::with(ROW_AND_BLINKER);
    page.ok(json!({ "select": [6, 4, 1, 1] }));
    let status = page.solve(json!("fewest"));
    assert_eq!((&status["findings"]["verdict"], &status["canUndo"]), (&json!("impossible"), &json!(false)));
    let clash = page.marked(|sample| sample & 8 != 0);
    assert!(!clash.is_empty() && clash.iter().all(|cell| (4..9).contains(&cell.x)), "{clash:?}");
}

#[test]
fn fewest_changes_and_shrink_mark_what_they_remove() {
    let mut page = Page::with("#CXRLE Pos=0,0\nx = 12, y = 5\n$b2o$b2o6bo!");
    assert_eq!(page.solve(json!("fewest"))["findings"]["best"], 1);
    assert_eq!(page.changed(), [Point::new(9, 2)]);
    page.refuses(json!({ "search": { "start": { "goal": { "shrink": {} }, "seed": 1 } } }), "", "nothing here moves");

    page.paint("alive", [8, 2], [10, 2], true);
    let status = page.solve(json!({ "shrink": {} }));
    assert_eq!((&status["findings"]["best"], &status["findings"]["removed"]), (&json!(3), &json!(4)));
    assert_eq!(page.cells(), [(8, 2), (9, 2), (10, 2)]);
}

#[test]
fn shrink_says_why_not_without_naming_flags() {
    for (rle, cause) in [("bo$2bo$3o!", "spaceship"), ("bo2bo$o$o3bo$4o!", "moves by (-2, 0)")] {
        let mut page = Page::with(rle);
        page.ok(json!({ "search": { "start": { "goal": { "shrink": {} }, "seed": 1 } } }));
        let error = page.last_update()["results"][0]["error"].to_string();
        assert!(error.contains(cause) && !error.contains("--") && !error.contains('`'), "{error}");
    }
}

#[test]
fn a_stopped_search_keeps_its_best_answer_and_claims_no_proof() {
    let mut page = Page::with(LONG_ROW);
    page.complete_somehow();
    let findings = page.ok(json!("stop"))["status"]["findings"].take();
    assert_eq!((&findings["verdict"], &findings["best"]), (&json!("feasible"), &json!(page.board().population())));
    assert!(findings["lowerBound"].as_u64().unwrap() < findings["best"].as_u64().unwrap());
    assert!(testing::plain_violations(page.board()).is_empty());
}

#[test]
fn an_edit_ends_an_exact_search_and_is_a_step_of_its_own() {
    let mut page = Page::with(LONG_ROW);
    let start = page.board().clone();
    page.complete_somehow();
    let answer = page.board().clone();
    let update = page.ok(json!({ "paint": { "layer": "alive", "from": [0, 0], "to": [0, 0], "begin": true } }));
    assert!(update["results"][0]["notes"].to_string().contains("ended the search"));
    let status = page.ok(json!({ "work": 1 }))["status"].take();
    assert!(status["search"].is_null() && status["findings"].is_null());
    for earlier in [answer, start] {
        page.ok(json!("undo"));
        assert_eq!(page.board(), &earlier);
    }
}

#[test]
fn an_edit_that_ends_a_mosaic_says_so() {
    let mut page = Page::blank(4);
    page.ok(json!({ "search": { "motif": "Hi" } }));
    for width in [80, 60] {
        page.ok(json!({ "search": { "mosaic": { "width": width, "contrast": 1, "invert": false, "seed": 1 } } }));
        page.ok(json!({ "work": 5 }));
    }
    let update = page.ok(json!({ "paint": { "layer": "alive", "from": [0, 0], "to": [0, 0], "begin": true } }));
    assert!(update["results"][0]["notes"].to_string().contains("ended the mosaic"), "{update}");
    page.ok(json!("undo"));
    assert_eq!(page.ok(json!("undo"))["status"]["board"]["width"], 4, "the mosaic is one step with its settings");
}
