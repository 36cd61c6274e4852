//! A piece from a gallery, played among the board's other cells and then kept.

use std::sync::Arc;

use serde::Serialize;

use super::interference::{Encounter, Interference};
use crate::{
    job::PieceParts,
    life::{CellSet, Rect, Result},
    reaction::FREEDOM,
    signal::Output,
    workbench::{
        call::Call,
        editor::{claim::Claim, document::ROOM, piece::cells_of, selection::BoardSelection, state::Editor},
        scene::{LoopedReaction, ReactionLoop},
    },
};

pub(super) struct Tryout {
    parts: PieceParts,
    pub interference: Interference,
}

#[derive(Serialize)]
pub(super) struct KeptPiece {
    population: u64,
    interference: Interference,
}

/// The generations for which a reaction is played, if it has an output that does not leave by itself. Its way is
/// known to be clear only that far.
pub(super) fn until_output(output: Option<&Output>) -> Option<u64> {
    output.filter(|output| !output.is_ship()).map(|output| u64::from(output.generation) + u64::from(FREEDOM))
}

impl Tryout {
    /// Plays its first reaction over and over: up to its output, or else for `length` generations.
    pub fn play(parts: PieceParts, length: u64, editor: &mut Editor) -> Self {
        let board = editor.board();
        let reaction = &parts.reactions[0];
        let start = cells_of(&reaction.pattern);
        let mut others = CellSet::from_iter(board.live_cells());
        parts.reactions.iter().for_each(|reaction| others = others.without(&cells_of(&reaction.pattern)));
        let (length, crossed) = match until_output(reaction.output.as_ref()) {
            Some(length) => (length, Rect::default()),
            None => (length, board.rect()),
        };
        let Encounter { interference, length, .. } = Encounter::of(&start, length, &others, board.rule(), crossed);
        let rect = board.rect().union(start.bounds().grown(2));
        let acts = vec![LoopedReaction { number: 0, start, length }];
        editor.reaction_loop = Some(ReactionLoop::new(cells_of(&parts.background), acts, &others, board.rule(), rect));
        Self { parts, interference }
    }

    /// Puts it on the board as one step. Its cells are left free, given ones too, so that Shrink may move them.
    pub fn keep(&self, editor: &mut Editor, call: &mut Call) -> Result<Claim<KeptPiece>> {
        let cells = cells_of(&self.parts.reactions[0].pattern);
        let mut draft = editor.document().clone();
        draft.make_room(cells.bounds().grown(ROOM as i64))?;
        for cell in cells.points() {
            draft.board.set(cell, true);
            draft.board.set_fixed(cell, false);
        }
        let selection = draft.chosen_area().map(|area| area.union(cells.bounds().grown(1)));
        draft.selection = selection.and_then(|area| BoardSelection::within(area, draft.board.rect()));
        draft.piece = Some(Arc::new(self.parts.clone()));
        editor.commit(draft, &mut call.notes)?;
        let population = self.parts.background.population() as u64;
        Ok(Claim::new(editor.document(), KeptPiece { population, interference: self.interference }))
    }
}
