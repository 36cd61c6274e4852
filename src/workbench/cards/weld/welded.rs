//! A weld with its pieces' reactions, as it would be among the board's other cells.

use crate::{
    job::{Piece, PieceParts, Reaction, Welded},
    life::{CellSet, Pattern, Rect, Result, Rule},
    workbench::{
        cards::{
            interference::{Encounter, Interference},
            tryout::until_output,
        },
        editor::piece::cells_of,
        scene::{LoopedReaction, ReactionLoop},
    },
};

/// The generations for which a reaction stays on show once it has settled and repeated.
const LINGER: u64 = 8;

#[derive(Clone)]
pub(super) struct WeldedPieces {
    pub weld: CellSet,
    pub parts: PieceParts,
    /// Each reaction, with the number of its piece. If there is none, the weld runs by itself, as number 2.
    acts: Vec<LoopedReaction>,
    /// The board's other live cells.
    others: CellSet,
    pub interference: Interference,
    /// Those among them that are in the way.
    pub culprits: CellSet,
}

impl WeldedPieces {
    /// `weld` stands in for the one that was found, which it differs from only if none is needed.
    pub fn new(weld: CellSet, welded: &Welded, pieces: &[Piece; 2], others: CellSet, board: Rect) -> Result<Self> {
        let rule = pieces[0].rule();
        let found = CellSet::from_iter(welded.outcome.board.iter().flat_map(|board| board.live_cells()));
        let of_first = pieces[0].parts().reactions.len().max(1);
        let mut reactions = Vec::new();
        let mut acts = Vec::new();
        let mut encounters = Vec::new();
        for (place, (pattern, output)) in welded.reactions.iter().zip(&welded.outputs).enumerate() {
            let number = usize::from(place >= of_first);
            let course = pieces[number].course();
            let mut start = cells_of(pattern).without(&found);
            let is_active = !start.is_empty();
            start.add_all(&weld);
            let encounter = match until_output(output.as_ref()) {
                Some(length) => Encounter::of(&start, length, &others, rule, Rect::default()),
                None => Encounter::of(&start, course.settles + course.settled.period + LINGER, &others, rule, board),
            };
            reactions.push(Reaction::new(Pattern::from_cells(start.points(), rule)?, output.clone()));
            acts.extend(is_active.then_some(LoopedReaction { number, start, length: encounter.length }));
            encounters.push(encounter);
        }
        if acts.is_empty() {
            acts.push(LoopedReaction { number: pieces.len(), start: weld.clone(), length: u64::MAX });
        }
        Ok(Self {
            parts: PieceParts::new(Pattern::from_cells(weld.points(), rule)?, reactions)?,
            weld,
            acts,
            others,
            interference: encounters.iter().map(|encounter| encounter.interference).max().unwrap_or_default(),
            culprits: encounters.iter().flat_map(|encounter| encounter.culprits.points()).collect(),
        })
    }

    /// Of a piece's first reaction.
    pub fn active_cells(&self, piece: usize) -> CellSet {
        let act = self.acts.iter().find(|act| act.number == piece);
        act.map_or_else(CellSet::default, |act| act.start.without(&self.weld))
    }

    pub fn reaction_loop(&self, rule: Rule, rect: Rect) -> ReactionLoop {
        ReactionLoop::new(self.weld.clone(), self.acts.clone(), &self.others, rule, rect)
    }
}
