//! The engines' tuning constants. None of them changes a result. Work is in units of about a microsecond.

// Dense.

/// A band of up to this many words stays in the second-level cache, and is swept a generation at a time.
pub const CACHED_WORDS: usize = 1 << 16;
/// The most generations in one sweep of a larger band.
pub const MAX_DEPTH: usize = 8;
/// A block's height, in words: three such columns fit the first-level cache.
pub const BLOCK_COLUMN_WORDS: usize = 1 << 10;
/// A block's width: it fits the second-level cache.
pub const BLOCK_COLUMNS: usize = 16;
/// A smaller band is not worth waking a thread for.
pub const MIN_BAND_WORDS: usize = 1 << 16;
/// In a band with fewer rows to a lane, the halo would be much of the work.
pub const MIN_BAND_ROWS: usize = 64;
/// More bands than threads let a fast thread help a slow one.
pub const BANDS_PER_THREAD: usize = 1;

// Tiles.

/// A round with fewer tiles awake stays on one thread.
pub const MIN_TILES_TO_SHARE: u64 = 512;

// HashLife.

/// The first leap is two to this power.
pub const FIRST_LEAP_LOG: u64 = 8;
/// A leap of up to this many new results is always followed by a longer one.
pub const CHEAP_LEAP: u64 = 1 << 22;
/// A costlier one is repeated until it is this small a part of the run, which bounds what Ctrl-C loses.
pub const LEAPS_OF_A_SIZE: u64 = 4;
pub const RESULTS_PER_UNIT: u64 = 4;
/// The results between looks at the memory.
pub const RESULTS_BETWEEN_CHECKS: u64 = 1 << 12;

// Auto.

/// HashLife is tried for this part of the work that tiles would still need.
pub const TRIAL_SHARE: f64 = 1.0 / 16.0;
/// But for no longer than this, or than half of what tiles have taken so far.
pub const LONGEST_FIRST_TRIAL: f64 = 1e6;
/// After a trial, tiles work this many times as long before the next.
pub const WORK_BETWEEN_TRIALS: f64 = 4.0;
/// Tiles are watched for this much work at a time.
pub const WATCHED_WORK: u64 = 500;
/// Changing engine costs about this much for each tile, or for each word of a tree.
pub const HANDOVER_PER_TILE: f64 = 6.0;
pub const HANDOVER_PER_WORD: f64 = 0.05;
/// A guess at a generation of tiles, for each word of a tree that they have never run.
pub const TILES_PER_WORD: f64 = 0.000_5;
/// Dense steps about this many cells in the time that the sparse engine takes for a word.
pub const DENSE_CELLS_PER_SPARSE_WORD: u128 = 1 << 17;

// Repeats on finite grids.

/// The generations between comparisons.
pub const REPEAT_INTERVAL: u64 = 1 << 14;
/// More live cells are not compared, which would take two copies of them.
pub const MAX_WATCHED_POPULATION: u128 = 1 << 19;

// History marks.

/// They are always followed for this much work, in which most reactions settle.
pub const FIRST_HISTORY_WORK: u64 = 1 << 17;
/// After that, only while the whole run looks like taking less than this.
pub const MOST_HISTORY_WORK: u64 = 1 << 23;
