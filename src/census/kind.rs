//! Whether a still life is one object or several.

use std::fmt;

use super::{islands::Islands, split::Split};
use crate::life::{Point, Rule, Topology};

/// How the islands of a still life hang together. An island is live cells connected through the eight neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// There are no live cells.
    Empty,
    /// The islands cannot be split into two or more sets that are each still.
    Strict,
    /// They can, but they are linked by dead cells with more neighbours than the rule's least birth count.
    Pseudo,
    /// They are linked only if shared dead neighbours of any kind count.
    Quasi,
    /// They are not all linked.
    Constellation,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Empty => "empty",
            Self::Strict => "strict",
            Self::Pseudo => "pseudo",
            Self::Quasi => "quasi",
            Self::Constellation => "constellation",
        })
    }
}

/// A still life taken apart.
pub(crate) struct Decomposition {
    islands: Islands,
    split: Split,
}

impl Decomposition {
    /// `cells` must be still, under a rule without B0. The work is linear in them, but for a fixed allowance.
    pub fn of(cells: &[Point], rule: &Rule, topology: &Topology) -> Self {
        let islands = Islands::find(&[cells], (0, 0), rule, topology);
        Self { split: Split::find(&islands, rule), islands }
    }

    /// `None` if the allowance ran out before a split was found or ruled out.
    pub fn kind(&self) -> Option<Kind> {
        match (self.split.count, self.islands.crowded_together, self.islands.touching) {
            (0, ..) => Some(Kind::Empty),
            (_, false, false) => Some(Kind::Constellation),
            (_, false, true) => Some(Kind::Quasi),
            (1, true, _) => self.split.is_complete.then_some(Kind::Strict),
            (_, true, _) => Some(Kind::Pseudo),
        }
    }

    /// The same cells as strict still lifes, unless the allowance ran out. There may be other ways to split them.
    pub fn parts(&self, cells: &[Point]) -> Option<Vec<Vec<Point>>> {
        let mut parts = vec![Vec::new(); self.split.count];
        for (&cell, &island) in cells.iter().zip(&self.islands.of_cell) {
            parts[self.split.of_island[island as usize] as usize].push(cell);
        }
        self.split.is_complete.then_some(parts)
    }
}
