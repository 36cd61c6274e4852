//! The tuned constants and the limits of settling.

use crate::life::Rule;

/// The generations between looks for ships and for repeats. A look costs about as much as 20 generations of a soup.
/// It is a multiple of a lap and of the periods of the common oscillators.
pub(super) const INTERVAL: u64 = 96;

/// The side of a new lattice, in panes. Few soups outgrow it.
pub(super) const FIRST_SITES: usize = 32;
/// The widest that what is not a ship may spread, in panes: 12,288 cells.
pub(super) const MOST_SITES: usize = 512;

/// The most cells of the ships that are looked for everywhere and always: gliders. All others are rare.
pub(super) const SMALL_SHIP: usize = 5;
/// Larger ones are looked for only this far from all that sleeps, where little else ever comes.
pub(super) const REMOTE: i64 = 48;

/// The generations between looks for those, since each shape that is tried in vain costs as much as a short soup.
const LARGE_SHIP_INTERVAL: u64 = 4 * INTERVAL;

/// The most cells of a ship that is looked for at this age.
pub(super) fn most_ship_cells(generation: u64) -> usize {
    let is_due = generation.is_multiple_of(LARGE_SHIP_INTERVAL);
    if is_due { (generation / 48).min(4096) as usize } else { SMALL_SHIP }
}

/// The longest period of a ship that is looked for at this age.
pub(super) fn longest_ship_period(generation: u64) -> u64 {
    (8 + generation / 64).next_power_of_two().min(4096)
}

/// The widest gap within a ship that is looked for at this age. It takes turns, since a wide one also joins a ship
/// to what it is passing.
pub(super) fn ship_gap(generation: u64) -> i64 {
    let is_wide = generation >= 2048 && generation.is_multiple_of(LARGE_SHIP_INTERVAL);
    if is_wide { [2, 4, 8, 16][(generation / LARGE_SHIP_INTERVAL % 4) as usize] } else { 2 }
}

/// The generations between looks for a replicator.
pub(super) const REPLICATOR_INTERVAL: u64 = 3 * INTERVAL;
/// At so many looks in a row, a side of the fence must have moved out.
pub(super) const REPLICATOR_ADVANCES: u32 = 5;

/// The age from which the population is watched for steady growth.
pub(super) const GROWTH_AGE: u64 = 63 * INTERVAL;
/// The fewest looks over which it must have been steady, and the most that its period may take.
pub(super) const STEADY_LOOKS: usize = 32;
pub(super) const LONGEST_GROWTH_LOOKS: usize = 256;

/// The shapes that are remembered before all are forgotten,
pub(super) const MOST_SHAPES: usize = 1 << 15;
/// and their cells, which take 16 MB. What is tried as a ship late in a soup may have thousands.
pub(super) const MOST_REMEMBERED_CELLS: usize = 1 << 20;

/// When to give up.
#[derive(Clone, Copy)]
pub(super) struct RunEffort {
    pub generations: u64,
    /// In panes stepped, some 40 million a second.
    pub steps: u64,
    /// More panes than this awake at once are an explosion.
    pub awake: usize,
}

impl RunEffort {
    /// A rule that looks at where the neighbours are is slower to step, and gets fewer.
    pub fn soup(rule: &Rule) -> Self {
        Self { generations: 1 << 18, steps: if rule.counts().is_some() { 1 << 23 } else { 1 << 21 }, awake: 1024 }
    }

    /// For a pattern that starts with so many panes awake.
    pub fn pattern(awake: usize) -> Self {
        Self { generations: 1 << 20, steps: (1 << 27) + ((awake as u64) << 13), awake: 4096 + 4 * awake }
    }
}

/// The most generations that a finite grid is run.
pub(super) const MOST_GRID_GENERATIONS: u64 = 1 << 20;
