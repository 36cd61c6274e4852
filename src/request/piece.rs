//! Pieces in JSON and in words.

use serde::Serialize;

use super::record::Rle;
use crate::{job::PieceParts, signal::Output};

/// The keys that make a result a piece, besides the `rle` of its background.
#[derive(Serialize)]
pub struct ReactionKeys {
    pub reactions: Vec<Rle>,
    /// One for each reaction.
    pub outputs: Vec<Option<Output>>,
}

impl ReactionKeys {
    pub(super) fn of(parts: &PieceParts) -> Self {
        Self {
            reactions: parts.reactions.iter().map(|reaction| Rle(reaction.pattern.clone())).collect(),
            outputs: parts.reactions.iter().map(|reaction| reaction.output.clone()).collect(),
        }
    }
}

/// A line for each output.
pub(super) fn output_lines(parts: &PieceParts) -> impl Iterator<Item = String> {
    let numbered =
        (1..).zip(&parts.reactions).filter_map(|(number, reaction)| Some((number, reaction.output.as_ref()?)));
    numbered.map(|(number, output)| match parts.reactions.len() {
        1 => format!("output: {output}"),
        _ => format!("output of reaction {number}: {output}"),
    })
}
