//! The constants of the catalyst search, which were tuned on the benchmark's problems.

/// The generations that are open at once. More would refute few more branches.
pub(super) const LOOKAHEAD: u32 = 3;
/// A block with more codes than this keeps a change to itself.
pub(super) const FEW_CODES: u32 = 3;

/// What makes a doubt worse to branch on, in sixteenths of a doubling of its block's codes.
pub(super) const LATER_GENERATION: i32 = 64;
pub(super) const MAY_BE_EMPTY_SPACE: i32 = 26;
pub(super) const AGREED_BEFORE: i32 = 13;

/// The branches that a search is cut into for its threads. A few are always far larger than the rest.
pub(super) const BRANCHES: usize = 256;
/// The most decisions that one level of a cut adds to a branch, which bounds its memory on a huge board.
pub(super) const LONGEST_CUT: usize = 1024;
/// The nodes that it commonly takes to cut one branch a level deeper.
pub(super) const CUT_NODES: u64 = ENTRY + 8;
/// The nodes that a group of shards may spend on cutting before each deal.
pub(super) const LEAST_ALLOWANCE: u64 = 4 * CUT_NODES;
pub(super) const MOST_ALLOWANCE: u64 = LEAST_ALLOWANCE << 9;
/// The most that it may spend before any estimate has shown the search to be large.
pub(super) const MOST_FIRST_ALLOWANCE: u64 = LEAST_ALLOWANCE << 7;
/// An allowance is at most this part of a shard's nodes. All estimates and deals together take about 30 allowances.
pub(super) const ALLOWANCE_PARTS: u64 = 40;
/// The deals that this allows for, which are those of 65,536 shards.
pub(super) const MANY_DEALS: u64 = 16;
/// A guess at the nodes of a search: so many with no active cell, and so many times more for each.
pub(super) const GUESS: (u64, u64) = (256, 6);
/// The limits on active cells with which a search is first tried, each with the least true limit that is worth it.
pub(super) const SCOUTS: [(u32, u32); 2] = [(3, 6), (2, 4)];
/// The work that a thread does before it looks at what the others need.
pub(super) const CHUNK: u64 = 256;
/// The work of going to a branch, in nodes.
pub(super) const ENTRY: u64 = 16;

/// The tracks whose verdicts are remembered.
pub(super) const MOST_VERDICTS: usize = 1 << 14;
