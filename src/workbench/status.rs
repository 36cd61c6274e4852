//! The facts that the page puts into words. `web/link/protocol.js` gives their types.

use serde::Serialize;
use serde_json::Value;

use super::{
    cards::deck::Deck,
    editor::{document::short_name, identity::BoardIdentity, state::Editor},
    hints::hints,
    scene::CardScene,
};
use crate::life::{Point, Rect, Rule, Surface, World};

/// Every update carries the comments, so only their start is sent.
const MAX_COMMENTS: usize = 2000;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct PageStatus {
    revision: u64,
    edits: u64,
    board_id: u64,
    board: Rect,
    extent: Rect,
    edges: &'static str,
    rule: String,
    symmetry: String,
    name: Option<String>,
    comments: String,
    is_photo: bool,
    population: u64,
    has_fixed: bool,
    violations: u64,
    #[serde(flatten)]
    identity: BoardIdentity,
    is_piece: bool,
    selection: Option<Rect>,
    can_undo: bool,
    can_redo: bool,
    play: Option<PlayStatus>,
    has_scene: bool,
    card: Option<&'static str>,
    is_busy: bool,
    listing: u64,
    #[serde(flatten)]
    of_card: Value,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PlayStatus {
    generation: u64,
    population: f64,
    bounds: Option<Rect>,
    is_behind: bool,
}

impl PlayStatus {
    fn of(editor: &Editor) -> Option<Self> {
        if let Some(reaction_loop) = &editor.reaction_loop {
            let alive = &reaction_loop.scene().cells.alive;
            return Some(Self {
                generation: reaction_loop.generation,
                population: alive.population() as f64,
                bounds: (!alive.is_empty()).then(|| alive.bounds()),
                is_behind: false,
            });
        }
        editor.playback.as_ref().map(|playback| Self {
            generation: playback.generation(),
            population: playback.run.population() as f64,
            bounds: playback.run.bounds(),
            is_behind: playback.is_behind(),
        })
    }
}

impl PageStatus {
    /// A scene stands in for the board.
    pub fn of(editor: &Editor, violations: u64, deck: &Deck, scene: Option<CardScene>) -> Self {
        let document = editor.document();
        let board = &document.board;
        let about = &document.about;
        let card = deck.open_card();
        let status = Self {
            revision: editor.revision,
            edits: editor.edits,
            board_id: document.id,
            board: board.rect(),
            extent: editor.extent(),
            edges: match board.topology().surface() {
                Surface::Open => "box",
                Surface::Bounded => "bounded",
                _ => "torus",
            },
            rule: board.rule().to_string(),
            symmetry: document.symmetry.to_string(),
            name: about.name.as_deref().map(short_name),
            comments: about.comments.iter().flat_map(|line| line.chars().chain(['\n'])).take(MAX_COMMENTS).collect(),
            is_photo: about.is_photo(),
            population: board.population(),
            has_fixed: !board.fixed.is_empty(),
            violations,
            identity: editor.identity().cloned().unwrap_or_default(),
            is_piece: document.piece().is_some(),
            selection: editor.selected_area(),
            can_undo: editor.can_undo() || card.is_some_and(|card| card.can_undo(editor)),
            can_redo: editor.can_redo() || card.is_some_and(|card| card.can_redo(editor)),
            play: PlayStatus::of(editor),
            has_scene: scene.is_some(),
            card: deck.open_name(),
            is_busy: card.is_some_and(|card| card.is_busy(editor)),
            listing: deck.listings,
            of_card: card.map_or(Value::Null, |card| card.status(editor)),
        };
        let Some(CardScene { rect, .. }) = scene else { return status };
        Self {
            board: rect,
            extent: rect,
            edges: "box",
            selection: None,
            can_undo: true,
            can_redo: false,
            is_photo: false,
            ..status
        }
    }
}

#[derive(Serialize)]
pub(super) struct CellFacts {
    x: i64,
    y: i64,
    alive: bool,
    fixed: bool,
    border: bool,
    images: usize,
    neighbours: u32,
    changes: bool,
    hint: Option<i32>,
}

impl CellFacts {
    /// Of a cell of the board or its border.
    pub fn of(editor: &Editor, cell: Point) -> Option<Self> {
        let board = editor.board();
        let symmetry = editor.document().symmetry;
        if !board.rect_with_border().contains(cell) {
            return None;
        }
        let code = board.code_after(cell, &[]);
        Some(Self {
            x: cell.x,
            y: cell.y,
            alive: board.get(cell),
            fixed: board.is_fixed(cell),
            border: !board.rect().contains(cell),
            images: symmetry.orbit(cell, board.rect()).count() - 1,
            neighbours: (code & !Rule::CENTRE).count_ones(),
            changes: board.rule().changes(code),
            hint: hints(board, Rect::new(cell.x, cell.y, 1, 1), symmetry).first().map(|hint| hint.delta),
        })
    }
}
