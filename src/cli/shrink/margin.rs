//! A margin whose sides may be negative.

use std::str::FromStr;

use crate::life::Margin;

#[derive(Clone, Copy, Default)]
pub(super) struct SignedMargin {
    /// The sides that are positive, which the board grows by.
    pub room: Margin,
    /// Those that are negative. The board keeps them, for the rotor's sake.
    pub inset: Margin,
}

impl FromStr for SignedMargin {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let sides = match text.split(',').map(|side| side.trim().parse()).collect::<Result<Vec<i32>, _>>().as_deref() {
            Ok(&[all]) => [all; 4],
            Ok(&[left, top, right, bottom]) => [left, top, right, bottom],
            _ => return Err("a margin is one whole number of cells, or four: left,top,right,bottom"),
        };
        let margin = |[left, top, right, bottom]: [u32; 4]| Margin { left, top, right, bottom };
        let part = |clamp: fn(i32, i32) -> i32| margin(sides.map(|side| clamp(side, 0).unsigned_abs()));
        Ok(Self { room: part(i32::max), inset: part(i32::min) })
    }
}
