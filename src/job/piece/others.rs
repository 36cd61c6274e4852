//! The further reactions of a piece to which catalysts are added for its first.

use super::{
    parts::{PieceParts, Reaction},
    settled::{Piece, PieceRole},
};
use crate::{
    life::{CellSet, Pattern, Rect, Result, Rule},
    reaction::Course,
    signal::Output,
};

/// A reaction that no new cell may disturb.
#[derive(Clone, Debug)]
pub(in crate::job) struct OtherReaction {
    /// The cells in which it starts out different from the background.
    differences: CellSet,
    output: Option<Output>,
    course: Course,
}

impl OtherReaction {
    /// All but the first. Fails if one does not settle.
    pub fn all_of(parts: &PieceParts) -> Result<Vec<Self>> {
        let others = Vec::from_iter(parts.distinct_reactions().into_iter().skip(1).cloned());
        if others.is_empty() {
            return Ok(Vec::new());
        }
        let piece = Piece::from_parts(&PieceParts::new(parts.background.clone(), others)?)?;
        let other = |role: &PieceRole| Self {
            differences: piece.differences(role),
            output: role.output.clone(),
            course: role.course.clone(),
        };
        Ok(piece.reacting().iter().map(other).collect())
    }

    /// The cells of an area that are in its way. A cell that is three away from all that changes shares no block with it.
    pub fn way_within(&self, background: &CellSet, area: Rect) -> Result<CellSet> {
        let rotor = self.course.rotor_within(background, area.grown(2))?;
        let near = rotor.points().flat_map(|cell| Rect::new(cell.x, cell.y, 1, 1).grown(2).points());
        Ok(near.filter(|&cell| area.contains(cell)).collect())
    }

    /// The same reaction, against a background that has gained catalysts.
    pub fn against(&self, mut background: CellSet, rule: Rule) -> Result<Reaction> {
        background.toggle_all(&self.differences);
        Ok(Reaction::new(Pattern::from_cells(background.points(), rule)?, self.output.clone()))
    }
}
