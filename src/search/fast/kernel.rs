//! Choosing a toggle for each of several violations at once, in vectors.
//!
//! A tile keeps a byte for each cell, which holds its number of live neighbours and its flags. The nine toggles that
//! could mend a violation affect the 5×5 cells around it, so five 64-bit loads fetch all that is needed. Each 64-bit
//! lane of a vector works on one violation:
//!
//! 1. A byte shuffle looks up, for all 25 cells, what one neighbour more and one fewer would cost.
//! 2. Adding rows, and rows shifted by a byte, sums those over each candidate's 3×3 block.
//! 3. Noise is added, each cost is joined to a tag that names its candidate, and the least is taken.

use fearless_simd::{i8x16, prelude::*, u8x16};

use super::{noise::Noise, tuning::Weights};
use crate::life::{NeighbourCounts, Random};

/// A cell's byte. The low four bits count its live neighbours.
pub(super) const ALIVE: u8 = 1 << 4;
pub(super) const CHANGED: u8 = 1 << 5;
/// Another tile mends this cell, or none does.
pub(super) const FOREIGN: u8 = 1 << 6;
pub(super) const FIXED: u8 = 1 << 7;

/// The violations that are looked at before any of their toggles is made. It is the same at every vector width.
pub(super) const BATCH: usize = 16;

const NOISE_WORDS: usize = 1 << 10;

/// What a rule and its weights come to. The tables are indexed by state, and then by number of neighbours.
pub(super) struct Costs {
    /// −1 for a violation, and otherwise 0.
    violation: [[i8; 16]; 2],
    one_more: [[i8; 16]; 2],
    one_fewer: [[i8; 16]; 2],
    /// The cost to the toggled cell itself, less what step 2 adds for it as if it were its own neighbour.
    own: [[i8; 16]; 2],
    weights: Weights,
    noise: Box<[u64; NOISE_WORDS + 3 * BATCH]>,
}

impl Costs {
    pub fn new(counts: NeighbourCounts, weights: Weights, noise: Noise) -> Self {
        let violates = |alive: usize, count: usize| counts.changes(alive == 1, count);
        let cost = |from: (usize, usize), to: (usize, usize)| {
            let mends = violates(from.0, from.1) && !violates(to.0, to.1);
            weights.strain[to.0][to.1] - weights.strain[from.0][from.1] - weights.mend * i8::from(mends)
        };
        let table =
            |entry: &dyn Fn(usize, usize) -> i8| [0, 1].map(|alive| std::array::from_fn(|n| entry(alive, n.min(8))));
        let one_more = table(&|alive, count| cost((alive, count), (alive, (count + 1).min(8))));
        let one_fewer = table(&|alive, count| cost((alive, count), (alive, count.saturating_sub(1))));
        let own = table(&|alive, count| {
            cost((alive, count), (1 - alive, count)).saturating_sub([one_more, one_fewer][alive][alive][count])
        });
        let mut random = Random::keyed(0, &[]);
        let noise_word =
            |_| u64::from_le_bytes(random.word().to_le_bytes().map(|byte| noise.cost(byte).clamp(-128, 127) as u8));
        Self {
            violation: table(&|alive, count| -i8::from(violates(alive, count))),
            one_more,
            one_fewer,
            own,
            weights,
            noise: Box::new(std::array::from_fn(noise_word)),
        }
    }

    /// What each of the nine places in a block adds to its toggle's cost, as rows.
    pub fn by_place(&self, undone: Option<usize>) -> [u64; 3] {
        let Weights { centre, beside, undo, .. } = self.weights;
        let mut costs = [0, beside, 0, beside, centre, beside, 0, beside, 0];
        undone.into_iter().for_each(|place| costs[place] += undo);
        [0, 3, 6].map(|first| (0..3).map(|x| u64::from(costs[first + x] as u8) << (8 * x)).sum())
    }
}

/// The violations of one batch.
#[derive(Default)]
pub(super) struct Batch {
    /// For each row of the 5×5 square and each violation, the cell bytes from the square's left edge on.
    pub rows: [[u64; BATCH]; 5],
    /// For each violation, the cost of a birth near it, in every byte.
    pub birth_costs: [u64; BATCH],
    /// The answers: in the low four bits, the place of the chosen cell in the violation's 3×3 block.
    pub choices: [u64; BATCH],
}

#[inline(always)]
fn load<S: Simd>(simd: S, words: &[u64]) -> S::i8s {
    S::u64s::from_slice(simd, &words[..S::u64s::LEN]).bitcast()
}

/// Moves each lane's bytes towards its low end.
#[inline(always)]
fn leftwards<S: Simd>(bytes: S::i8s, cells: u32) -> S::i8s {
    (bytes.bitcast::<S::u64s>() >> (8 * cells)).bitcast()
}

#[inline(always)]
fn has<S: Simd>(cells: S::i8s, flag: u8) -> S::mask8s {
    (cells & flag as i8).simd_eq(flag as i8)
}

#[inline(always)]
fn look_up<S: Simd>(simd: S, table: &[[i8; 16]; 2], cells: S::i8s) -> S::i8s {
    let count: S::u8s = (cells & 15).bitcast();
    let dead = S::i8s::block_splat(i8x16::simd_from(simd, table[0])).swizzle_dyn_within_blocks(count);
    let alive = S::i8s::block_splat(i8x16::simd_from(simd, table[1])).swizzle_dyn_within_blocks(count);
    has::<S>(cells, ALIVE).select(alive, dead)
}

/// A bit for each cell that is a violation of the tile's own.
#[inline(always)]
pub(super) fn find_violations<S: Simd>(simd: S, costs: &Costs, cells: &[u8; 64]) -> u64 {
    let mut mask = 0;
    for first in (0..64).step_by(S::u8s::LEN) {
        let cells: S::i8s = S::u8s::from_slice(simd, &cells[first..][..S::u8s::LEN]).bitcast();
        let violations = look_up(simd, &costs.violation, cells).simd_lt(0) & !has::<S>(cells, FOREIGN);
        mask |= violations.to_bitmask() << first;
    }
    mask
}

/// Chooses for the first `count` violations of a batch. `chance` is a fresh random word.
#[inline(always)]
pub(super) fn choose<S: Simd>(
    simd: S,
    costs: &Costs,
    by_place: &[u64; 3],
    chance: u64,
    batch: &mut Batch,
    count: usize,
) {
    let noise = &costs.noise[chance as usize % NOISE_WORDS..][..3 * BATCH];
    // Puts a lane's three costs in the high bytes of its four 16-bit parts, the last of them twice.
    let spread = S::u8s::block_splat(u8x16::simd_from(simd, [0, 0, 1, 1, 2, 2, 2, 2, 8, 8, 9, 9, 10, 10, 10, 10]));
    // A tag's high half breaks ties, one way round or the other.
    let tie_break = (chance >> 63) * 0x00f0_00f0_00f0_00f0;
    let change = S::i8s::splat(simd, costs.weights.change);

    for first in (0..count).step_by(S::u64s::LEN) {
        let mut rows = [change; 5];
        let (mut more, mut fewer) = (rows, rows);
        for y in 0..5 {
            rows[y] = load(simd, &batch.rows[y][first..]);
            more[y] = look_up(simd, &costs.one_more, rows[y]);
            fewer[y] = look_up(simd, &costs.one_fewer, rows[y]);
        }
        let birth_cost = load(simd, &batch.birth_costs[first..]);
        let mut least = S::i16s::splat(simd, i16::MAX);
        for y in 0..3 {
            let cells = leftwards::<S>(rows[y + 1], 1);
            let alive = has::<S>(cells, ALIVE);
            let more = more[y].saturating_add(more[y + 1]).saturating_add(more[y + 2]);
            let fewer = fewer[y].saturating_add(fewer[y + 1]).saturating_add(fewer[y + 2]);
            let mut cost = look_up(simd, &costs.own, cells).saturating_add(alive.select(-birth_cost, birth_cost));
            for x in 0..3 {
                cost = cost.saturating_add(alive.select(leftwards::<S>(fewer, x), leftwards::<S>(more, x)));
            }
            let place: S::i8s = S::u64s::splat(simd, by_place[y]).bitcast();
            cost = cost.saturating_add(place + has::<S>(cells, CHANGED).select(-change, change));
            cost = cost.saturating_add(load(simd, &noise[y * BATCH + first..])).min(i8::MAX - 1);
            cost = cells.simd_lt(0).select(S::i8s::splat(simd, i8::MAX), cost);

            let tags = (0x0022_0022_0011_0000 + y as u64 * 0x0033_0033_0033_0033) ^ tie_break;
            let keys = cost.swizzle_dyn_within_blocks(spread).bitcast::<S::u64s>() & 0xff00_ff00_ff00_ff00 | tags;
            least = least.min(keys.bitcast::<S::i16s>());
        }
        for bits in [32, 16] {
            least = least.min((least.bitcast::<S::u64s>() >> bits).bitcast::<S::i16s>());
        }
        least.bitcast::<S::u64s>().store_slice(&mut batch.choices[first..][..S::u64s::LEN]);
    }
}
