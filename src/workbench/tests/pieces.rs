//! A board carries its piece from one job to the next.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{Page, evolved};
use crate::life::Point;

impl Page {
    fn named(name: &str) -> Self {
        let mut page = Self::blank(9);
        page.ok(json!({ "open": { "source": { "example": name } } }));
        page
    }

    fn piece(&mut self) -> Value {
        self.ok(json!("identify"))["status"]["piece"].take()
    }

    fn live(&self) -> BTreeSet<Point> {
        self.board().live_cells().collect()
    }

    /// Keeps an eater for the glider, and gives its cells.
    fn keep_eater(&mut self) -> BTreeSet<Point> {
        let glider = self.live();
        self.ok(json!({ "catalysts": "open" }));
        self.gallery();
        self.show_eater();
        self.ok(json!({ "catalysts": "keep" }));
        &self.live() - &glider
    }

    fn populations(&mut self, view: Value) -> Vec<u64> {
        self.ok(json!({ "catalysts": { "view": view } }));
        let tiles = self.listing();
        tiles.as_array().unwrap().iter().map(|tile| tile["catalyst"]["population"].as_u64().unwrap()).collect()
    }
}

#[test]
fn signals_and_objects_open_by_name() {
    for (name, population) in [("herschel", 7), ("loaf", 7), ("Eater 1", 7), ("xs4_33", 4)] {
        assert_eq!(Page::named(name).cells().len(), population, "{name}");
    }
    Page::named("loaf").refuses(json!({ "open": { "source": { "example": "Cargo.toml" } } }), "", "no example");
}

#[test]
fn a_piece_lasts_as_long_as_its_cells_and_goes_through_a_file() {
    let mut page = Page::named("glider");
    assert!(page.piece().is_null());
    let eater = page.keep_eater();
    let piece = page.piece();
    assert_eq!(json!([piece["population"], piece["isEater"], piece["repeatTime"].is_u64()]), json!([7, true, true]));
    assert_eq!(evolved(&page.live(), 30), eater);

    let corner = page.board().rect().points().next().unwrap();
    page.paint("alive", [corner.x, corner.y], [corner.x, corner.y], true);
    assert!(page.piece().is_null());
    page.ok(json!("undo"));
    assert_eq!(page.piece(), piece);

    let mut other = Page::with(&page.export(json!("piece")).0);
    assert_eq!((other.piece(), other.live()), (piece.clone(), page.live()));

    let shrunk = page.solve(json!({ "shrink": {} }));
    assert_eq!(json!([shrunk["findings"]["verdict"], page.piece()]), json!(["optimal", piece]));
}

#[test]
fn the_next_catalyst_is_sought_beside_the_one_that_was_kept() {
    let mut page = Page::named("glider");
    page.keep_eater();
    let status = page.ok(json!({ "catalysts": "go_on" }))["status"].take();
    assert_eq!(json!([status["catalysts"]["site"]["isPiece"], status["catalysts"]["kept"]]), json!([true, null]));
    assert!(page.site().is_disjoint(&page.live()));
}

#[test]
fn the_gallery_is_filtered_and_sorted_without_another_search() {
    let mut page = Page::named("glider");
    page.ok(json!({ "catalysts": "open" }));
    let tiles = page.gallery()["tiles"].take();
    let by_size = page.populations(json!({ "sort": "size" }));
    assert!(by_size.is_sorted() && tiles == by_size.len(), "{by_size:?}");
    let small = page.populations(json!({ "sort": "size", "population": 6 }));
    assert!(!small.is_empty() && small.len() < by_size.len(), "{by_size:?}");
    assert_eq!(small, Vec::from_iter(by_size.into_iter().filter(|&population| population <= 6)));
    assert!(page.populations(json!({ "to": ["herschel"] })).is_empty());
    assert_eq!(page.status()["catalysts"]["gallery"]["tiles"], tiles);
}

#[test]
fn a_conduit_is_found_played_and_kept_as_a_piece() {
    let mut page = Page::named("glider");
    let glider = page.live();
    page.ok(json!({ "conduits": "open" }));
    page.refuses(json!({ "conduits": { "find": { "catalysts": ["Cargo.toml"] } } }), "", "Cargo.toml");
    page.ok(json!({ "conduits": { "find": { "to": ["nothing"], "most": 1, "catalysts": ["eater 1"] } } }));
    assert_eq!(page.at_rest()["conduits"]["gallery"]["isExhaustive"], true);
    page.refuses(json!({ "conduits": "keep" }), "", "click a conduit");
    let number = page.listing()[0]["conduit"]["number"].take();
    page.ok(json!({ "conduits": { "show": number } }));
    assert_eq!(page.live(), glider);

    let status = page.ok(json!({ "conduits": "keep" }))["status"].take();
    let eater = &page.live() - &glider;
    assert_eq!((eater.len(), evolved(&page.live(), 200)), (7, eater.clone()));
    assert_eq!(json!([page.piece()["isEater"], status["conduits"]["gallery"]]), json!([true, null]));
    assert!(page.ok(json!("undo"))["status"]["conduits"]["gallery"].is_object());
}

#[test]
fn a_conduit_for_a_piece_keeps_its_other_reaction() {
    let eater = "21b2o$21bobo$23bo$23b2o!";
    let reactions = [format!("bo$2bo$3o12${eater}"), format!("9$17bo$18bo$16b3o3${eater}")];
    let mut page = Page::with(&json!({ "rle": format!("14${eater}"), "reactions": reactions }).to_string());
    page.ok(json!({ "conduits": "open" }));
    page.ok(
        json!({ "conduits": { "find": { "to": ["nothing"], "most": 1, "contact": "8", "catalysts": ["eater"] } } }),
    );
    page.at_rest();
    page.ok(json!({ "conduits": { "show": 0 } }));
    page.ok(json!({ "conduits": "keep" }));
    let piece = page.piece();
    assert_eq!(json!([piece["population"], piece["reactions"], piece["isEater"]]), json!([14, 2, true]));
}
