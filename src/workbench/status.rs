//! The facts that the page puts into words. `web/link/protocol.js` gives their types.

use serde_json::{Value, json};

use super::{Activity, Workbench, hints::hints};
use crate::{
    format::EXAMPLES,
    life::{Point, Rect, Result, Rule, Surface, World},
};

/// Every update carries the name and comments, so only their start is sent.
pub(super) const MAX_NAME: usize = 200;
const MAX_COMMENTS: usize = 2000;

pub(super) fn area(Rect { x, y, width, height }: Rect) -> Value {
    json!({ "x": x, "y": y, "width": width, "height": height })
}

pub(super) fn examples() -> Value {
    let examples = EXAMPLES.iter().map(|example| json!({ "name": example.name, "about": example.about }));
    Value::from_iter(examples)
}

impl Workbench {
    pub(super) fn violations(&mut self) -> u64 {
        let known = self.counted.filter(|&(revision, _)| revision == self.revision);
        self.counted.insert(known.unwrap_or_else(|| (self.revision, self.document.board.violation_count()))).1
    }

    pub(super) fn identify(&mut self) -> Result<()> {
        let pattern = self.document.board.to_pattern();
        self.identity = match pattern.identify()? {
            Some(still_life) => Some(still_life.to_string()),
            None => pattern.repeats()?.map(|repeats| repeats.to_string()),
        };
        Ok(())
    }

    pub(super) fn status(&mut self) -> Value {
        let violations = self.violations();
        let (board, about) = (&self.document.board, &self.document.about);
        let (mut play, mut search) = (None, None);
        match &self.activity {
            Activity::Editing => {}
            Activity::Playing(playback) => {
                let (run, generation) = (&playback.run, playback.generation());
                let (population, bounds) = (run.population() as f64, run.bounds().map(area));
                play = Some(json!({
                    "generation": generation,
                    "population": population,
                    "bounds": bounds,
                    "isBehind": playback.is_behind(),
                }));
            }
            Activity::Searching(running) => {
                let (goal, detail) = (running.goal().name(), &running.progress.detail);
                let (steps, has_stalled) = (running.steps(), running.has_stalled());
                search = Some(json!({ "goal": goal, "steps": steps, "detail": detail, "hasStalled": has_stalled }));
            }
        }
        let comments = about.comments.iter().flat_map(|line| line.chars().chain(['\n']));
        json!({
            "revision": self.revision,
            "boardId": self.document.id,
            "board": area(board.rect()),
            "extent": area(self.extent()),
            "edges": match board.topology().surface() {
                Surface::Open => "box",
                Surface::Bounded => "bounded",
                _ => "torus",
            },
            "rule": board.rule().to_string(),
            "symmetry": self.symmetry.to_string(),
            "name": about.name.as_ref().map(|name| name.chars().take(MAX_NAME).collect::<String>()),
            "comments": comments.take(MAX_COMMENTS).collect::<String>(),
            "isPhoto": about.is_photo(),
            "population": board.population(),
            "hasFixed": !board.fixed.is_empty(),
            "violations": violations,
            "identity": self.identity,
            "selection": self.selected_area().map(area),
            "canUndo": self.history.can_undo() || play.is_some(),
            "canRedo": self.history.can_redo(),
            "play": play,
            "search": search,
            "findings": self.findings().map(|findings| findings.to_json(&board.cells)),
            "lastSteps": self.last_steps,
        })
    }

    /// A cell of the board or its border, at generation 0.
    pub(super) fn describe(&self, cell: Point) -> Option<Value> {
        let board = &self.document.board;
        let is_hidden = matches!(self.activity, Activity::Playing(_)) || self.scene().is_some();
        if is_hidden || !board.rect_with_border().contains(cell) {
            return None;
        }
        let code = board.code_after(cell, &[]);
        Some(json!({
            "x": cell.x,
            "y": cell.y,
            "alive": board.get(cell),
            "fixed": board.is_fixed(cell),
            "border": !board.rect().contains(cell),
            "images": self.symmetry.orbit(cell, board.rect()).count() - 1,
            "neighbours": (code & !Rule::CENTRE).count_ones(),
            "changes": board.rule().changes(code),
            "hint": hints(board, Rect::new(cell.x, cell.y, 1, 1), self.symmetry).first().map(|hint| hint.delta),
        }))
    }
}
