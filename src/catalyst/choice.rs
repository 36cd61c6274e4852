//! Choosing the question to branch on: about the earliest doubt, and of those the one that is nearly decided.

use fearless_simd::prelude::*;

use super::{
    background::Decision,
    codes::IS_IN_ZONE,
    doubts::Doubt,
    layout::CellLayout,
    reaction::{NextStates, PartialReaction},
    tuning::{AGREED_BEFORE, LATER_GENERATION, MAY_BE_EMPTY_SPACE},
};
use crate::life::Rule;

/// The logarithm to base 2 in sixteenths, plus a constant, as a float's bits give it.
#[inline(always)]
fn logarithm(number: u32) -> i32 {
    ((number as f32).to_bits() >> 19) as i32
}

/// `None` if the history is complete.
#[inline(always)]
pub(super) fn choose<S: Simd>(simd: S, reaction: &PartialReaction, layout: &CellLayout) -> Option<Decision> {
    if reaction.tally.has_looped {
        return None;
    }
    let doubts = reaction.doubts.all();
    let mut best = u64::MAX;
    for (index, doubt) in (0..).zip(doubts) {
        let codes = reaction.background.codes(doubt.block);
        let cost = LATER_GENERATION * i32::from(doubt.generation)
            + logarithm(codes.len())
            + MAY_BE_EMPTY_SPACE * i32::from(codes.has_empty_space())
            + AGREED_BEFORE * i32::from(usize::from(doubt.query) & Rule::CENTRE == 0);
        best = best.min((cost as u64) << 32 | index);
    }
    let Doubt { block, query, .. } = *doubts.get(best as u32 as usize)?;
    let states = NextStates::of(simd, reaction.background.codes(block), layout.tables.yes(query));
    // Small catalysts have few touches, and are wanted first.
    Some(Decision { block, query: if states.agrees { query } else { IS_IN_ZONE }, answer: false })
}
