//! A weld with its pieces' reactions, as it would be among the board's other cells.

use crate::{
    life::{CellSet, Rect, Rule},
    workbench::{
        cards::interference::{Encounter, Interference},
        scene::{LoopedReaction, ReactionLoop},
    },
};

#[derive(Clone)]
pub(super) struct WeldedPieces {
    pub weld: CellSet,
    /// Of each piece that has active cells. If neither has, the weld runs by itself, as number 2.
    acts: Vec<LoopedReaction>,
    /// The board's other live cells.
    others: CellSet,
    pub interference: Interference,
    /// Those among them that are in the way.
    pub culprits: CellSet,
}

impl WeldedPieces {
    /// `reactions` are each piece's active cells, and the generations that it takes to settle.
    pub fn new(weld: CellSet, reactions: [(CellSet, u64); 2], others: CellSet, rule: Rule, board: Rect) -> Self {
        let longest = reactions[0].1.max(reactions[1].1);
        let mut acts = Vec::new();
        for (number, (mut start, length)) in reactions.into_iter().enumerate().filter(|(_, it)| !it.0.is_empty()) {
            start.add_all(&weld);
            acts.push(LoopedReaction { number, start, length });
        }
        let runs_by_itself = acts.is_empty();
        if runs_by_itself {
            acts.push(LoopedReaction { number: 2, start: weld.clone(), length: longest });
        }
        let mut interference = Interference::None;
        let mut culprits = CellSet::default();
        for act in &mut acts {
            let encounter = Encounter::of(&act.start, act.length, &others, rule, board);
            interference = interference.max(encounter.interference);
            culprits.add_all(&encounter.culprits);
            act.length = if runs_by_itself { u64::MAX } else { encounter.length };
        }
        Self { weld, acts, others, interference, culprits }
    }

    pub fn active_cells(&self, piece: usize) -> CellSet {
        let act = self.acts.iter().find(|act| act.number == piece);
        act.map_or_else(CellSet::default, |act| act.start.without(&self.weld))
    }

    pub fn reaction_loop(&self, rule: Rule, rect: Rect) -> ReactionLoop {
        ReactionLoop::new(self.weld.clone(), self.acts.clone(), &self.others, rule, rect)
    }
}
