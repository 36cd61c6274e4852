//! A weld's own JSON keys.

use serde::Serialize;

use crate::{
    job::Welded,
    life::{Point, Turn},
    request::Rle,
};

#[derive(Serialize)]
pub struct WeldKeys {
    pub turn: Turn,
    pub at: Point,
    pub needed: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub reactions: Vec<Rle>,
}

impl From<&Welded> for WeldKeys {
    fn from(Welded { placement, needed, reactions, .. }: &Welded) -> Self {
        let reactions = reactions.iter().cloned().map(Rle).collect();
        Self { turn: placement.turn, at: placement.at, needed: *needed, reactions }
    }
}
