//! The limits and tuning constants of exact problems. Work is in units of about a microsecond.

/// The most violations that a problem may start with.
pub(super) const MAX_VIOLATIONS: u64 = 1 << 16;
/// The blocks added to a system in one piece of work.
pub(super) const SEED_PIECE: usize = 2000;
/// The most cells of a board that is exported, and the most of them that may be free: a file of about 400 MB.
pub(super) const MAX_EXPORTED_CELLS: u128 = 1 << 20;
pub(super) const MAX_EXPORTED_FREE_CELLS: u64 = 1 << 16;

/// The violations that a clash search starts with. It doubles them for as long as they can be mended.
pub(super) const FIRST_INQUIRY_SEEDS: usize = 16;
/// The work after which a clash is reported as it stands.
pub(super) const INQUIRY_WORK: u64 = 2_000_000;
/// How far past the edge a clash search goes to see whether room would help.
pub(super) const INQUIRY_REACH: i64 = 12;
