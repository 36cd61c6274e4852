//! What is known of one pattern once it has been run.

use std::fmt;

use serde::Serialize;

use super::{pane::SIDE, tuning::MOST_SITES};
use crate::{
    census::{Object, tally},
    life::Point,
};

/// What a pattern comes to. It prints as the rest of a sentence that starts with the pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Fate {
    /// It is proven to be nothing but objects that repeat and never meet.
    Settles,
    /// It has been seen to grow periodically, or to send a replicator on its way.
    Grows,
    /// Too much of it is active at once.
    Explodes,
    /// Something that is neither a ship nor known growth has spread too far.
    Spreads,
    /// It has used up the effort that it is allowed.
    Churns,
    /// The job was cut short.
    Unknown,
}

impl Fate {
    /// Whether it is known what the pattern leaves.
    pub fn is_known(self) -> bool {
        matches!(self, Self::Settles | Self::Grows)
    }
}

impl fmt::Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Settles => f.write_str("settles"),
            Self::Grows => f.write_str("grows for ever"),
            Self::Explodes => f.write_str("explodes, with more and more of it active"),
            Self::Spreads => {
                write!(f, "spreads over more than {} cells, which is the limit", SIDE as usize * MOST_SITES)
            }
            Self::Churns => f.write_str("has not settled within the limit of effort"),
            Self::Unknown => f.write_str("was stopped before it had settled"),
        }
    }
}

/// What one pattern leaves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ash {
    /// What it comes to. Unless that is known, there are no objects.
    pub fate: Fate,
    /// The generations after which `specimens` lie where they do. If it settles, this is its lifespan.
    pub generation: u64,
    /// The commonest first. What grows is one too, but its trail is not. A ship's `moves` give only its speed.
    pub objects: Vec<Object>,
    /// Each copy of each object.
    pub specimens: Vec<Specimen>,
}

/// One copy of an object, where it lies.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Specimen {
    /// Its place in [`Ash::objects`].
    pub object: usize,
    /// Its live cells in [`Ash::generation`], in reading order.
    pub cells: Vec<Point>,
}

impl Ash {
    pub(crate) fn unknown(fate: Fate, generation: u64) -> Self {
        Self { fate, generation, objects: Vec::new(), specimens: Vec::new() }
    }

    pub(super) fn new(fate: Fate, generation: u64, copies: Vec<(Object, Vec<Point>)>) -> Self {
        let objects = tally(copies.iter().map(|(object, _)| object.clone()));
        let mut specimens = Vec::from_iter(copies.into_iter().filter_map(|(object, mut cells)| {
            cells.sort_unstable();
            Some(Specimen { object: objects.iter().position(|kind| kind.key() == object.key())?, cells })
        }));
        specimens.sort_by_key(|specimen| (specimen.object, specimen.cells.first().copied()));
        Self { fate, generation, objects, specimens }
    }

    /// If it settles, the first generation at which it is just its objects, each doing what it does alone.
    pub fn lifespan(&self) -> Option<u64> {
        (self.fate == Fate::Settles).then_some(self.generation)
    }
}
