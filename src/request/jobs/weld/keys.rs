//! A weld's own JSON keys.

use serde::Serialize;

use crate::{
    job::{Placement, Welded},
    life::{Point, Turn},
    request::ReactionKeys,
};

#[derive(Serialize)]
pub(super) struct WeldKeys {
    pub turn: Turn,
    pub at: Point,
    pub needed: bool,
    #[serde(flatten)]
    pub reactions: Option<ReactionKeys>,
}

impl From<&Welded> for WeldKeys {
    fn from(welded: &Welded) -> Self {
        let Placement { turn, at } = welded.placement;
        Self { turn, at, needed: welded.needed, reactions: welded.parts().as_ref().map(ReactionKeys::of) }
    }
}
