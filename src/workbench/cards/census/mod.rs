//! The census card: what the board leaves, what random soups leave, and a soup that leaves a given object.

pub(super) mod card;
mod leavings;
mod rarity;
mod soups;
