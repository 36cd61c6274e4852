//! The workbench as the page meets it: through messages.

mod catalysts;
mod census;
mod editing;
mod files;
mod generations;
mod pieces;
#[cfg(feature = "server")]
mod request;
mod searches;
mod selection;
mod sequences;
mod storing;
mod verdicts;
mod weld;

use std::{cell::Cell, collections::BTreeSet, time::Duration};

use serde_json::{Value, json};

use super::{exchange::Workbench, message};
use crate::life::{Board, Point, Rect, Rule, Topology, plain};

/// A row of sixty, which is completed at once and proven much later.
const LONG_ROW: &str = "60o!";

struct Page(Workbench);

/// By the plain stepper, in Life.
fn evolved(cells: &BTreeSet<Point>, generations: u32) -> BTreeSet<Point> {
    (0..generations).fold(cells.clone(), |cells, _| plain::step(&cells, &Rule::LIFE, &Topology::PLANE))
}

impl Page {
    fn with(rle: &str) -> Self {
        let mut page = Self(Workbench::default());
        page.ok_with(json!({ "open": { "source": "file", "fresh": true } }), rle);
        page
    }

    fn blank(side: u32) -> Self {
        Self::with(&format!("#CXRLE Pos=0,0\nx = {side}, y = {side}\n!"))
    }

    fn exchange(&mut self, request: Value, file: &str) -> (Value, Vec<Vec<u8>>) {
        self.exchange_at(1, request, file)
    }

    /// With a clock on which everything takes so many milliseconds, so that slices are the same on any machine.
    fn exchange_at(&mut self, pace: u64, request: Value, file: &str) -> (Value, Vec<Vec<u8>>) {
        let ticks = Cell::new(0);
        let clock = || Duration::from_millis(ticks.replace(ticks.get() + pace));
        let update = self.0.exchange(&message::pack(&request, &[file.into()]), &clock);
        let (json, parts) = message::split(&update).unwrap();
        (serde_json::from_slice(json).unwrap(), parts.into_iter().map(Vec::from).collect())
    }

    fn send(&mut self, command: Value, file: &str) -> Value {
        self.exchange(json!({ "commands": [command] }), file).0
    }

    #[track_caller]
    fn ok_with(&mut self, command: Value, file: &str) -> Value {
        let update = self.send(command, file);
        assert!(update["error"].is_null() && update["results"][0]["error"].is_null(), "{update}");
        update
    }

    #[track_caller]
    fn ok(&mut self, command: Value) -> Value {
        self.ok_with(command, "")
    }

    #[track_caller]
    fn refuses(&mut self, command: Value, file: &str, cause: &str) {
        let before = self.board().clone();
        let update = self.send(command, file);
        assert!(update["results"][0]["error"].as_str().is_some_and(|error| error.contains(cause)), "{update}");
        assert_eq!(self.board(), &before);
    }

    fn board(&self) -> &Board {
        self.0.editor.board()
    }

    fn cells(&self) -> Vec<(i64, i64)> {
        self.board().live_cells().map(|cell| (cell.x, cell.y)).collect()
    }

    fn paint(&mut self, layer: &str, from: [i64; 2], to: [i64; 2], begin: bool) {
        self.ok(json!({ "paint": { "layer": layer, "from": from, "to": to, "begin": begin } }));
    }

    fn paste(&mut self, text: &str, centre: [i64; 2]) -> Value {
        self.ok_with(json!({ "paste": { "centre": centre } }), text)
    }

    fn status(&mut self) -> Value {
        self.exchange(json!({ "commands": [] }), "").0["status"].take()
    }

    /// The text of an export, and its notes.
    fn export(&mut self, what: Value) -> (String, String) {
        let (update, mut parts) = self.exchange(json!({ "commands": [{ "export": what }] }), "");
        (String::from_utf8(parts.remove(0)).unwrap(), update["results"][0]["notes"].to_string())
    }

    fn retry(&mut self, remedy: &str) -> Value {
        self.ok(json!({ "search": { "retry": { "remedy": remedy, "seed": 2 } } }));
        self.last_update()["status"].take()
    }

    /// Completes until there is an answer.
    fn complete_somehow(&mut self) {
        self.ok(json!({ "search": { "start": { "goal": "complete", "seed": 1 } } }));
        while self.ok(json!({ "work": 1 }))["status"]["findings"]["best"].is_null() {}
    }

    fn randomize(&mut self, seed: u64) {
        self.ok(json!({ "randomize": { "density": 0.5, "seed": seed } }));
    }

    fn start_search(&mut self) {
        self.ok(json!({ "search": { "start": { "goal": { "stabilize": { "classic": false, "noise": 0.33 } }, "seed": 1 } } }));
    }

    fn solve(&mut self, goal: Value) -> Value {
        self.ok(json!({ "search": { "start": { "goal": goal, "seed": 1 } } }));
        self.last_update()["status"].take()
    }

    /// The notes at the end of the search.
    fn finish_search(&mut self) -> String {
        self.last_update()["results"][0]["notes"].to_string()
    }

    fn last_update(&mut self) -> Value {
        let mut updates = std::iter::repeat_with(|| self.send(json!({ "work": 1 << 30 }), ""));
        updates.find(|update| update["status"]["search"].is_null()).unwrap()
    }

    /// The cells of the board that have this tint.
    fn tinted(&mut self, tint: u8) -> Vec<Point> {
        let rect = self.board().rect();
        self.0.shown = None;
        let view = json!({ "area": rect, "scale": 1, "hints": true });
        let tints = self.exchange(json!({ "commands": [], "view": view }), "").1.remove(1);
        rect.points().zip(tints).filter_map(|(cell, own)| (own == tint).then_some(cell)).collect()
    }

    /// The status once the open card has nothing left to do.
    fn at_rest(&mut self) -> Value {
        let mut statuses = std::iter::repeat_with(|| self.ok(json!({ "work": 0 }))["status"].take());
        statuses.find(|status| status["isBusy"] == false).unwrap()
    }

    fn listing(&mut self) -> Value {
        self.ok(json!({ "listing": 1000 }))["results"][0]["value"].take()
    }

    /// The cells of a frame around the origin that are alive, at fault, and tinted.
    fn seen(&mut self) -> [BTreeSet<Point>; 3] {
        self.0.shown = None;
        let view = json!({ "area": json!(Rect::new(-80, -80, 160, 160)), "scale": 1, "hints": false });
        let (update, parts) = self.exchange(json!({ "commands": [], "view": view }), "");
        let [x, y, width] = ["x", "y", "width"].map(|key| update["frame"]["area"][key].as_i64().unwrap());
        [(0, 1), (0, 8), (1, 255)].map(|(part, bits)| {
            let samples = (0..).zip(parts.get(part).into_iter().flatten()).filter(|(_, sample)| *sample & bits != 0);
            samples.map(|(at, _)| Point::new(x + at % width, y + at / width)).collect()
        })
    }

    /// Each sample of a frame, with the top left cell that it stands for.
    fn frame(&mut self, view: Rect, scale: i64) -> Vec<(Point, u8)> {
        let view = json!({ "area": view, "scale": scale, "hints": true });
        let (update, parts) = self.exchange(json!({ "commands": [], "view": view }), "");
        let [x, y, width] = ["x", "y", "width"].map(|key| update["frame"]["area"][key].as_i64().unwrap());
        let place = |index: i64| Point::new(x + index * scale % width, y + index * scale / width * scale);
        (0..).map(place).zip(parts[0].iter().copied()).collect()
    }
}
