//! The catalyst tool.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{Page, evolved};
use crate::{
    job::{CatalystProblem, Catalyze, CatalyzeOptions, Job},
    life::Point,
};

const GLIDER: &str = "bo$2bo$3o!";

fn find() -> Value {
    json!({ "catalysts": { "find": { "contact": "1..2", "duration": 2, "rest": 5, "active": 2 } } })
}

impl Page {
    fn with_catalyst_card(rle: &str) -> Self {
        let mut page = Self::with(rle);
        page.ok(json!({ "catalysts": "open" }));
        page
    }

    pub(super) fn gallery(&mut self) -> Value {
        self.ok(find());
        self.at_rest()["catalysts"]["gallery"].take()
    }

    pub(super) fn show_eater(&mut self) {
        let tiles = self.listing();
        let eater = tiles.as_array().unwrap().iter().find(|tile| tile["catalyst"]["name"] == "eater 1").unwrap();
        self.ok(json!({ "catalysts": { "show": { "tile": eater["number"], "place": 0 } } }));
    }

    pub(super) fn site(&mut self) -> BTreeSet<Point> {
        let runs = self.status()["catalysts"]["site"]["runs"].take();
        let cells = |run: &Value| {
            let [x, y, width] = ["x", "y", "width"].map(|key| run[key].as_i64().unwrap());
            (x..x + width).map(move |x| Point::new(x, y))
        };
        runs.as_array().unwrap().iter().flat_map(cells).collect()
    }
}

#[test]
fn the_gallery_holds_what_the_library_finds_and_one_is_played_kept_and_welded() {
    let mut page = Page::with_catalyst_card(GLIDER);
    let drawn = page.board().clone();
    let glider = BTreeSet::from_iter(page.board().live_cells());
    assert_eq!(page.site().len(), 23 * 23 - 5);
    let gallery = page.gallery();
    let mut options = CatalyzeOptions::default();
    options.contact = 1..=2;
    options.duration = 2;
    options.active = 2;
    let list = Catalyze::new(&CatalystProblem::on_board(&drawn, None).unwrap(), &options).unwrap().run().unwrap();
    assert_eq!(json!([gallery["count"], gallery["isExhaustive"]]), json!([list.catalysts.len(), true]));
    let tiles = page.listing();
    let places: u64 = tiles.as_array().unwrap().iter().map(|tile| tile["places"].as_u64().unwrap()).sum();
    assert_eq!(places, list.catalysts.len() as u64);

    page.refuses(json!({ "catalysts": "keep" }), "", "click a catalyst");
    page.show_eater();
    let [start, _, tinted] = page.seen();
    let eater = &start - &glider;
    assert_eq!((eater.len(), &tinted), (7, &glider));
    for generation in 1..=10 {
        page.ok(json!({ "advance": 1 }));
        let cells = evolved(&start, generation);
        assert_eq!(page.seen(), [cells.clone(), BTreeSet::new(), &cells ^ &eater]);
    }
    assert_eq!((evolved(&start, 20), page.board()), (eater, &drawn));

    let status = page.ok(json!({ "catalysts": "keep" }))["status"].take();
    assert_eq!(
        json!([status["catalysts"]["kept"]["population"], status["catalysts"]["gallery"], status["play"]]),
        json!([7, null, null])
    );
    assert_eq!(BTreeSet::from_iter(page.board().live_cells()), start);
    let status = page.ok(json!("undo"))["status"].take();
    assert_eq!((page.board(), &status["catalysts"]["gallery"], &status["canUndo"]), (&drawn, &gallery, &json!(false)));

    page.ok(json!("redo"));
    page.ok(json!({ "weld": "open" }));
    let chosen = page.ok(json!({ "weld": { "choose": { "slot": "first", "origin": "board" } } }));
    let piece = &chosen["status"]["weld"]["pieces"][0];
    assert_eq!(json!([piece["population"], piece["active"]]), json!([7, 5]));
}

#[test]
fn catalysts_lie_only_where_the_user_has_painted() {
    let mut page = Page::with_catalyst_card(GLIDER);
    page.ok(json!({ "catalysts": { "painted": true } }));
    page.refuses(find(), "", "paint where it may be");
    let stroke =
        |from: [i64; 2], to: [i64; 2]| json!({ "catalysts": { "paint": { "from": from, "to": to, "begin": true } } });
    page.ok(stroke([-1, 4], [8, 4]));
    page.ok(stroke([-1, 7], [8, 7]));
    assert_eq!(page.site().len(), 12 * 6);
    page.ok(stroke([8, 7], [8, 7]));
    let site = page.site();
    assert_eq!(site.len(), 12 * 6 - 9);
    page.refuses(stroke([0, 20], [2_000_000_000, 20]), "", "the limit is 256x256");
    page.gallery();
    page.show_eater();
    for tile in page.listing().as_array().unwrap() {
        let cells: Vec<(i64, i64)> = serde_json::from_value(tile["cells"].clone()).unwrap();
        assert!(cells.into_iter().all(|(x, y)| site.contains(&Point::new(x, y))), "{tile}");
    }
}

#[test]
fn a_gallery_goes_with_the_paint_and_undo_takes_strokes_back_before_the_reaction() {
    let mut page = Page::blank(24);
    page.paste(GLIDER, [1, 1]);
    let stroke = |y: i64| json!({ "catalysts": { "paint": { "from": [0, y], "to": [8, y], "begin": true } } });
    page.ok(stroke(4));
    page.ok(stroke(7));
    let site = page.site();
    let gallery = page.gallery();
    for change in [stroke(10), json!({ "catalysts": "clear_paint" }), json!({ "catalysts": { "painted": false } })] {
        assert!(page.ok(change)["status"]["catalysts"]["gallery"].is_null());
        assert_eq!(page.listing(), json!([]));
        assert_eq!(page.ok(json!("undo"))["status"]["catalysts"]["gallery"], gallery);
        assert_eq!((page.site(), page.cells().len()), (site.clone(), 5));
    }
    page.ok(json!("close_card"));
    assert_eq!(page.ok(json!({ "catalysts": "open" }))["status"]["catalysts"]["gallery"], gallery);

    let mut sizes =
        |way: &str| [0; 3].map(|_| (page.ok(json!(way))["status"]["population"].clone(), page.site().len()));
    assert_eq!(json!(sizes("undo")), json!([[5, 33], [5, 23 * 23 - 5], [0, 0]]));
    assert_eq!(json!(sizes("redo")), json!([[5, 23 * 23 - 5], [5, 33], [5, 66]]));
}

#[test]
fn a_selection_is_the_reaction_and_its_catalysts_keep_clear_of_other_cells() {
    let mut page = Page::with_catalyst_card("bo$2bo$3o5$9b2o$9b2o!");
    page.ok(json!({ "select": { "x": -1, "y": -1, "width": 5, "height": 5 } }));
    let site = page.site();
    assert!(site.contains(&Point::new(6, 7)) && !site.contains(&Point::new(7, 7)));
    page.gallery();
    page.show_eater();
    assert_eq!(page.seen()[0].len(), 5 + 4 + 7, "the block is played too");
    assert_eq!(page.ok(json!({ "catalysts": "keep" }))["status"]["catalysts"]["kept"]["interference"], "none");
    assert_eq!(page.board().population(), 5 + 4 + 7);
    assert_eq!(evolved(&page.board().live_cells().collect(), 20).len(), 4 + 7);
}

#[test]
fn an_edit_is_of_the_board_and_takes_the_gallery_away() {
    let mut page = Page::with_catalyst_card(GLIDER);
    page.gallery();
    page.show_eater();
    page.ok(json!({ "advance": 3 }));
    page.paint("alive", [10, 10], [10, 10], true);
    assert_eq!(page.cells(), [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2), (10, 10)]);
    let status = page.status();
    assert_eq!(json!([status["hasScene"], status["catalysts"]["gallery"]]), json!([false, null]));
    page.refuses(json!({ "catalysts": { "show": { "tile": 0, "place": 0 } } }), "", "no longer");
}

#[test]
fn a_problem_that_cannot_be_searched_says_what_to_do() {
    Page::with_catalyst_card("x = 4, y = 4\n!").refuses(find(), "", "draw or paste one");
    Page::with_catalyst_card("x = 3, y = 3, rule = B3/S23:T20,20\nbo$2bo$3o!").refuses(
        find(),
        "",
        "make the board a box",
    );
    Page::with_catalyst_card("3o300$3o!").refuses(find(), "", "select the part");
    let mut backwards = find();
    backwards["catalysts"]["find"]["contact"] = json!("9..2");
    Page::with_catalyst_card(GLIDER).refuses(backwards, "", "give the earlier one first");
}
