//! The limits and tuning constants of the solver. Work is in units of about a microsecond.

use std::ops::Range;

/// The most variables that a system may have. One pass of the solver over them all must fit a short slice.
pub(crate) const MAX_VARIABLES: usize = 1 << 16;
/// The most work in one slice, however much is asked for, so that the caller can always stop in time.
pub(crate) const MAX_SLICE: u64 = 10_000;
/// The variables opened in one piece of work.
pub(super) const OPEN_PIECE: usize = 500;

/// How long one call of the solver may try.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub conflicts: u64,
    /// Counted after the assumptions are made.
    pub decisions: u64,
    pub work: u64,
}

/// One call, which is repeated until it has an answer.
pub(super) const SOLVE: Effort = Effort { conflicts: 500, decisions: u64::MAX, work: 2000 };
/// One try at doing without a member of a core. What can be left out is usually seen at once.
pub(super) const TRIM: Effort = Effort { conflicts: 20, decisions: 30, work: 2000 };
/// The conflicts between restarts, and between the first reductions of the learned clauses.
pub(super) const RESTART_INTERVAL: u64 = 50;
pub(super) const REDUCE_INTERVAL: u64 = 2000;
/// A learned clause that spans no more decision levels is kept for ever.
pub(super) const KEPT_GLUE: u32 = 3;

/// With more assumptions than this, they are made in order of rank from the last core.
pub(super) const MANY_ASSUMPTIONS: usize = 3000;
/// Assumptions that are this many times lighter than the heaviest wait for the next stratum.
pub(super) const STRATUM_RATIO: u32 = 8;

/// The work that the solver has to itself before a relaxation is made, and how much more for each table.
pub(super) const RELAX_AFTER: u64 = 3000;
pub(super) const RELAX_AFTER_PER_TABLE: u64 = 4;
/// For how many rounds the frontier is opened before a relaxation is made, and before a hasty one.
pub(super) const RELAXED_DEPTH: u32 = 3;
pub(super) const HASTY_DEPTH: u32 = 2;
/// How many times as long a relaxation waits if an earlier objective is still unproven.
pub(super) const EARLY_RELAX_DELAY: u64 = 10;
/// The work of a relaxation's turn. The solver gets as much if its bound is the better, and otherwise this part of it.
pub(super) const RELAXED_TURN: u64 = 2000;
pub(super) const LAGGING_SHARE: u64 = 8;
/// The solver takes its share beside a beam, which leaves a thread idle, unless it is owed this much.
pub(super) const MAX_OWED: u64 = 10_000;
/// The most tables and the greatest weight that a relaxation takes, and the most rows, of 20 bytes, that it grows to.
pub(super) const MAX_CLUSTERS: usize = 30_000;
pub(super) const MAX_WEIGHT: u32 = 200;
pub(super) const MAX_ROWS: usize = 6_000_000;
/// A key is 16 bits.
pub(super) const MAX_CLUSTER_ROWS: usize = 60_000;
/// The rows that a pass visits in a unit of work.
pub(super) const ROWS_PER_WORK: u64 = 350;
/// The clusters for each lane of a wave, beyond the first two lanes, and the waves for each lane.
pub(super) const LANE_CLUSTERS: usize = 800;
pub(super) const WAVES_PER_LANE: usize = 5;
/// The fewest rows in a wave that are worth sharing with another thread.
pub(super) const SHARED_ROWS: usize = 3000;
/// In sixteenths, how much of its last change a message repeats between round trips.
pub(super) const MOMENTUM: i32 = 12;
/// The round trips before a first beam or growth.
pub(super) const FIRST_TRIPS: usize = 4;
/// Clusters grow when this many more round trips would not be enough.
pub(super) const PATIENT_TRIPS: i64 = 6;
/// The most rows that a cluster may grow to at first. It doubles with every other round of growth.
pub(super) const FIRST_CLUSTER_ROWS: usize = 3000;
/// A beam extends this many paths for each unit of the work since the last one.
pub(super) const BEAM_PATHS_PER_WORK: u64 = 12;
/// How many times a beam is made four times as wide, to get past one dead end.
pub(super) const MAX_WIDENINGS: u32 = 4;
/// The round trips and the beam of a hasty relaxation.
pub(super) const HASTY_TRIPS: usize = 6;
pub(super) const HASTY_BEAM_WIDTH: usize = 16;
/// A cluster grows if its second best row is within this of its best: an eighth of a unit.
pub(super) const UNDECIDED_LEAD: i32 = 1 << 13;
/// The clusters that grow in one piece of work.
pub(super) const GROWTH_PIECE: usize = 64;
/// The most paths of a beam at one depth, and the most choices, of 4 bytes, that it remembers.
pub(super) const MAX_BEAM_WIDTH: usize = 1 << 16;
pub(super) const MAX_BEAM_CHOICES: usize = 1 << 24;

/// The work that the solver has to itself before the annealer joins it, since most proofs are quick.
pub(super) const ANNEAL_AFTER: u64 = 60_000;
/// The work without success, for each variable, after which the annealer is stale.
pub(super) const ANNEAL_PATIENCE: u64 = 50;
/// A thriving annealer gets this many times the solver's work, and a stale one this part of it.
pub(super) const THRIVING_SHARE: u64 = 6;
pub(super) const STALE_SHARE: u64 = 4;
/// The variables of an episode, its rounds, and how many of those, at the end, hurry to remove the violations.
pub(super) const PATCH: Range<u64> = 60..260;
pub(super) const ROUNDS: u64 = 400;
pub(super) const QUENCH: u64 = 50;
/// The annealer's energy for a unit of weight. Its temperature and penalties are in the same measure.
pub(super) const UNIT_ENERGY: i32 = 256;
/// The rise in energy that halves the odds of a flip.
pub(super) const TEMPERATURE: i32 = 50;
/// What a violation costs at the start of an episode, and how much more after each round.
pub(super) const FIRST_PENALTY: Range<u64> = 32..500;
pub(super) const PENALTY_GROWTH: i32 = 16;
/// A round without violations takes one part in so many off every penalty.
pub(super) const PENALTY_DECAY: i32 = 32;

/// The work after which one question about a conflict is left open.
pub(super) const QUESTION_WORK: u64 = 100_000;
