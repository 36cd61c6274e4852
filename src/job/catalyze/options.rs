//! The limits that a catalyst must keep, and how to search.

use std::ops::RangeInclusive;

use super::problem::CatalystProblem;
use crate::{
    catalyst::{ActivityLimits, BoxSize, CatalystLimits, CellStates, Conditions, RequiredCells},
    job::{Shard, Wanted},
    life::{Error, Generations, Pattern, Result},
};

/// The work that one catalyst may take to be proven smallest: about ten seconds.
const PATIENCE: u64 = 10_000_000;

/// The settings of [`Catalyze`](super::Catalyze).
///
/// The *zone* is the background's live cells and their neighbours. The *contact* is the first generation in which the
/// background changes what the active cells do. The *recovery* is the first generation from then on that begins a rest.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CatalyzeOptions {
    /// The generations in which the contact may come. By default 1 to 16.
    pub contact: RangeInclusive<u32>,
    /// The most generations from the contact to the recovery. By default 16.
    pub duration: u32,
    /// The generations in a row with no differing cell in the zone that make a rest. By default 5.
    pub rest: u32,
    /// The most differing cells in the zone in one generation. By default 6.
    pub active: u32,
    /// The width and height of a box that holds those cells of all generations, either way round.
    pub extent: Option<(u32, u32)>,
    /// The width and height of a box that holds those of any one generation, this way round.
    pub bounds: Option<(u32, u32)>,
    /// Limits on changes, on components, and on how long a cell may differ.
    pub activity: ActivityLimits,
    /// Seeks oscillators of at least this period in place of catalysts: backgrounds on which the reaction, within the
    /// duration and without ever resting, comes back to an earlier state.
    pub oscillators: Option<u32>,
    /// The most live cells in a catalyst.
    pub population: Option<u64>,
    /// Cells that the reaction must show.
    pub require: Vec<Requirement>,
    /// Takes any background for a history, which need not be the smallest.
    pub first: bool,
    /// What no two catalysts on the list share.
    pub distinct: Distinct,
    /// Lists only those with one of these outputs.
    pub to: Wanted,
    /// Stops after this many.
    pub count: Option<u64>,
    /// The part of the search to do.
    pub shard: Shard,
    pub(super) barrister: BarristerOptions,
}

/// The settings that only Barrister's files have.
#[derive(Clone, Debug, Default)]
pub(super) struct BarristerOptions {
    /// As `extent`, this way round.
    pub upright_extent: Option<(u32, u32)>,
    pub forbidden: Vec<CellStates>,
    pub patience: Option<u64>,
}

impl Default for CatalyzeOptions {
    fn default() -> Self {
        Self {
            contact: 1..=16,
            duration: 16,
            rest: 5,
            active: 6,
            extent: None,
            bounds: None,
            activity: ActivityLimits::default(),
            oscillators: None,
            population: None,
            require: Vec::new(),
            first: false,
            distinct: Distinct::History,
            to: Wanted::default(),
            count: None,
            shard: Shard::WHOLE,
            barrister: BarristerOptions::default(),
        }
    }
}

/// What tells two catalysts apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Distinct {
    /// The cells that differ, generation by generation, up to the end of the rest.
    #[default]
    History,
    /// What the active cells become, in the same place at the same time, if they are left alone after the rest.
    Outcome,
}

impl std::fmt::Display for Distinct {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::History => "history",
            Self::Outcome => "outcome",
        })
    }
}

impl std::str::FromStr for Distinct {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text {
            "history" => Ok(Self::History),
            "outcome" => Ok(Self::Outcome),
            _ => Err(Error::invalid("catalysts are distinct by `history` or by `outcome`")),
        }
    }
}

/// Cells that a reaction must show, alive or dead.
///
/// If that is after the end of a catalyst's rest, see [`CatalystList::undisturbed_until`](super::CatalystList).
#[derive(Clone, Debug)]
pub struct Requirement {
    picture: CellStates,
    generation: Generations,
    may_be_sooner: bool,
}

impl Requirement {
    /// The latest generation in which cells may be required.
    pub const MAX_GENERATION: u32 = 2000;

    /// The pattern's fixed cells, at its position, in its generation.
    pub fn at(pattern: &Pattern) -> Result<Self> {
        if pattern.fixed.is_empty() {
            return Err(Error::invalid(
                "it has no fixed cells, so it requires nothing; in a History rule, draw the cells that must be alive \
                 in state 3 and those that must be dead in state 4",
            ));
        }
        if pattern.fixed.population() > RequiredCells::MOST {
            return Err(Error::too_large(format!("at most {} cells can be required at once", RequiredCells::MOST)));
        }
        if pattern.generation.bits() == 0 {
            return Err(Error::invalid(
                "it does not say in which generation its cells must show; start it with a line such as \
                 `#CXRLE Pos=12,8 Gen=70`",
            ));
        }
        let cells = pattern.strips()?;
        let picture = pattern.fixed.points().map(|cell| (cell, cells.get(cell))).collect();
        Ok(Self { picture, generation: pattern.generation(), may_be_sooner: false })
    }

    /// As [`at`](Self::at), in any generation from the contact up to the pattern's.
    pub fn by(pattern: &Pattern) -> Result<Self> {
        Ok(Self { may_be_sooner: true, ..Self::at(pattern)? })
    }

    /// One of Barrister's, whose problems start in generation 0.
    pub(super) fn of_filter(RequiredCells { cells, generation, may_be_sooner }: RequiredCells) -> Self {
        Self { picture: cells, generation: u64::from(generation).into(), may_be_sooner }
    }

    /// Its generation, counted from the problem's.
    fn generation_in(&self, problem: &CatalystProblem) -> Result<u32> {
        let own = &self.generation.0;
        let start = &problem.generation.0;
        let most = Self::MAX_GENERATION;
        if own <= start {
            return Err(Error::invalid(format!(
                "cells are required in generation {own}, but the reaction starts in generation {start}"
            )));
        }
        u32::try_from(own - start).ok().filter(|&generation| generation <= most).ok_or_else(|| {
            Error::too_large(format!("cells are required in generation {own}, but the limit is {most} after the start"))
        })
    }
}

impl CatalyzeOptions {
    /// The most that the last contact, the duration and the rest may add up to.
    pub const MAX_GENERATIONS: u32 = 400;

    pub(super) fn limits(&self) -> Result<CatalystLimits> {
        let (first, last) = (*self.contact.start(), *self.contact.end());
        if last == 0 {
            return Err(Error::invalid("there is no contact in generation 0, which is given; allow 1 or later"));
        } else if first > last {
            return Err(Error::invalid(format!("no generation is from {first} to {last}; give the earlier one first")));
        } else if self.rest == 0 {
            return Err(Error::invalid("a rest must last at least 1 generation"));
        } else if self.count == Some(0) {
            return Err(Error::invalid("the count must be at least 1"));
        }
        let total = u64::from(last) + u64::from(self.duration) + u64::from(self.rest);
        if total > Self::MAX_GENERATIONS.into() {
            return Err(Error::too_large(format!(
                "the last contact, the duration and the rest add up to {total} generations, and the limit is {}; \
                 shorten one, or start from a later generation of the reaction",
                Self::MAX_GENERATIONS
            )));
        }
        let either_way = |size| BoxSize { either_way: true, ..BoxSize::upright(size) };
        let extent = self.extent.map(either_way).or(self.barrister.upright_extent.map(BoxSize::upright));
        // Counting the cells takes time, which is wasted if the extent cannot hold more.
        let room = extent.map_or(u64::MAX, |size| u64::from(size.width) * u64::from(size.height));
        let mut activity = self.activity;
        activity.ever_active = activity.ever_active.filter(|&most| u64::from(most) < room);
        Ok(CatalystLimits {
            contact: first.max(1)..=last,
            duration: self.duration,
            rest: self.rest,
            active: self.active,
            bounds: self.bounds.map(BoxSize::upright),
            extent,
            activity,
            least_period: self.oscillators,
        })
    }

    pub(super) fn conditions(&self, problem: &CatalystProblem) -> Result<Conditions> {
        let required = self.require.iter().map(|requirement| {
            let generation = requirement.generation_in(problem)?;
            let may_be_sooner = requirement.may_be_sooner;
            Ok(RequiredCells { cells: requirement.picture.clone(), generation, may_be_sooner })
        });
        Ok(Conditions {
            population: self.population,
            required: required.collect::<Result<_>>()?,
            forbidden: self.barrister.forbidden.clone(),
            survivors: problem.survivors.clone(),
            patience: if self.first { 0 } else { self.barrister.patience.unwrap_or(PATIENCE) },
        })
    }
}
