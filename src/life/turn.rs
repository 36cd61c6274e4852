//! Rotations and reflections about the cell 0,0.

use std::{fmt, str::FromStr};

use super::{Error, Point, Rect, Result};

/// A rotation or a reflection about the cell 0,0. As text it is `none`, `cw`, `half`, `ccw`, `flip-x`, `flip-y`,
/// `transpose` or `antitranspose`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Turn {
    /// x,y stays.
    #[default]
    None,
    /// A quarter turn clockwise: x,y goes to −y,x.
    Cw,
    /// x,y goes to −x,−y.
    Half,
    /// A quarter turn anticlockwise: x,y goes to y,−x.
    Ccw,
    /// x,y goes to −x,y.
    FlipX,
    /// x,y goes to x,−y.
    FlipY,
    /// x,y goes to y,x.
    Transpose,
    /// x,y goes to −y,−x.
    Antitranspose,
}

const NAMES: [&str; 8] = ["none", "cw", "half", "ccw", "flip-x", "flip-y", "transpose", "antitranspose"];

impl Turn {
    /// All eight.
    pub const ALL: [Self; 8] =
        [Self::None, Self::Cw, Self::Half, Self::Ccw, Self::FlipX, Self::FlipY, Self::Transpose, Self::Antitranspose];

    /// Where a cell goes.
    pub fn apply(self, Point { x, y }: Point) -> Point {
        let (left, up) = (x.saturating_neg(), y.saturating_neg());
        let (x, y) = match self {
            Self::None => (x, y),
            Self::Cw => (up, x),
            Self::Half => (left, up),
            Self::Ccw => (y, left),
            Self::FlipX => (left, y),
            Self::FlipY => (x, up),
            Self::Transpose => (y, x),
            Self::Antitranspose => (up, left),
        };
        Point::new(x, y)
    }

    /// The one turn that does this and then another.
    pub(crate) fn then(self, next: Self) -> Self {
        // No two turns take this cell to the same place.
        let probe = Point::new(1, 2);
        let wanted = next.apply(self.apply(probe));
        Self::ALL.into_iter().find(|turn| turn.apply(probe) == wanted).expect("turns form a group")
    }

    pub(crate) fn inverse(self) -> Self {
        match self {
            Self::Cw => Self::Ccw,
            Self::Ccw => Self::Cw,
            its_own_inverse => its_own_inverse,
        }
    }

    pub(crate) fn apply_to_rect(self, rect: Rect) -> Rect {
        if rect.is_empty() {
            return Rect::default();
        }
        let [a, b] = [rect.corner(), Point::new(rect.right() - 1, rect.bottom() - 1)].map(|cell| self.apply(cell));
        Rect::between(a.x.min(b.x), a.y.min(b.y), a.x.max(b.x) + 1, a.y.max(b.y) + 1)
    }
}

impl FromStr for Turn {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let place = NAMES.iter().position(|name| name.eq_ignore_ascii_case(text));
        let unknown = || Error::invalid(format!("unknown turn {text:?}; use one of {}", NAMES.join(", ")));
        place.map(|place| Self::ALL[place]).ok_or_else(unknown)
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES[*self as usize])
    }
}
