//! Every tuning constant of the fast method.
//!
//! A toggle's cost is in eighths of a nat: at the default noise, a toggle that costs 8 more than another is e times
//! less likely to be chosen.

use crate::life::{NeighbourCounts, Rule};

/// Tiles take on a board with at least this many violations, and keep it down to this many, if also there is one in
/// this many cells.
pub const FEWEST_VIOLATIONS_FOR_TILES: u64 = 100;
pub const FEWEST_VIOLATIONS_FOR_A_ROUND: u64 = 8;
pub const MOST_CELLS_PER_VIOLATION: u64 = 16_384;

/// A large soup is a board of at least this many cells, of which at least this share are violations.
pub const FEWEST_CELLS_OF_SOUP: u128 = 128 * 128;
pub const VIOLATIONS_OF_SOUP: f64 = 0.4;
/// Its first round leaves this many cells along a box's edge to later rounds.
pub const RIM: i64 = 4;

/// A tile is left once its toggles per pass have reached no new low for this many passes.
pub const TILE_PATIENCE: u64 = 300;

/// The costs of the walker, which knows only hints.
#[derive(Clone, Copy)]
pub struct WalkerCosts {
    /// For each violation added.
    pub violation: i32,
    /// For making a cell differ from the input; undoing that earns it back.
    pub change: i32,
    /// For a birth; a death earns it back.
    pub birth: i32,
}

/// The walker goes on to the next of these each time that it stalls. The input is let go of first, and the population
/// last.
pub const MOODS: [WalkerCosts; 6] = [
    WalkerCosts { violation: 12, change: 3, birth: 0 },
    WalkerCosts { violation: 11, change: 0, birth: 0 },
    WalkerCosts { violation: 17, change: 0, birth: 0 },
    WalkerCosts { violation: 7, change: 0, birth: 0 },
    WalkerCosts { violation: 13, change: 0, birth: 6 },
    WalkerCosts { violation: 11, change: 0, birth: 16 },
];

/// For undoing the toggle that caused the violation in hand, in the walker.
pub const UNDO: i32 = 10;

/// The steps without a new low that make a stall.
pub fn walker_patience(cells: u64, violations: u64) -> u64 {
    5_000 + 50 * cells.min(4_000) + 8 * violations
}

/// The cost of a birth in a block with this surplus, in sixteenths of a cell; a death earns it back.
#[inline]
pub fn tone_cost(surplus: i32, block_side: u64) -> i32 {
    (if block_side <= 8 { surplus * 5 / 16 } else { surplus / 16 }).clamp(-24, 24)
}

/// The costs in tiles, which know each cell's state and number of neighbours.
#[derive(Clone, Copy, Debug)]
pub struct Weights {
    /// How unwelcome a dead and a live cell are with each number of neighbours. A toggle costs what it adds to these.
    pub strain: [[i8; 9]; 2],
    /// Taken off for each violation mended, beyond its strain.
    pub mend: i8,
    /// For making a cell differ from the input.
    pub change: i8,
    /// For undoing the toggle that led to this one.
    pub undo: i8,
    /// For toggling the violation itself, and a cell beside it, rather than one at its corner.
    pub centre: i8,
    pub beside: i8,
}

impl Weights {
    // These two were fitted by an evolution strategy, for the fewest toggles that stabilize a half-full soup. The share
    // of changed cells, of straight runs of five and of empty 5×5 squares were held near the applet's, since the
    // quickest way of all is to draw stripes around large holes.
    const LIFE: Self = Self {
        strain: [[-18, -1, 10, 21, -4, -4, -4, -8, 8], [-4, -1, -13, -10, 8, 44, 21, 29, 30]],
        mend: 15,
        change: 7,
        undo: 39,
        centre: 14,
        beside: 3,
    };
    const HIGHLIFE: Self = Self {
        strain: [[-7, -7, -2, 12, -3, -2, 9, 5, -26], [-5, 7, -12, -11, 1, 50, 18, 24, -24]],
        mend: 22,
        change: 3,
        undo: 29,
        centre: 2,
        beside: 2,
    };

    /// The weights for the first round of a large soup. Life's wear away whatever borders on emptiness, so they suit
    /// neither a drawing nor a board's rim.
    pub fn for_soup(rule: &Rule, stays_close: bool) -> Option<Self> {
        (*rule == Rule::LIFE && stays_close).then_some(Self::LIFE)
    }

    /// Fitted weights hold only for a walk that stays close to its input. Others go by hints alone.
    pub fn new(rule: &Rule, counts: NeighbourCounts, stays_close: bool) -> Self {
        if *rule == Rule::HIGHLIFE && stays_close {
            return Self::HIGHLIFE;
        }
        let strain = [false, true].map(|alive| std::array::from_fn(|n| 11 * i8::from(counts.changes(alive, n))));
        Self { strain, mend: 0, change: 2 * i8::from(stays_close), undo: 10, centre: 0, beside: 0 }
    }
}

/// About the microseconds that a whole tile of soup takes.
pub const WORK_PER_TILE: u64 = 2_000;
