//! Sets of neighbourhood codes, and the tables of them that come from a rule.
//!
//! A code has the cells of a 3×3 block in reading order, so its three rows are its three octal digits. In a set, the
//! bottom row picks the word, the middle row the byte and the top row the bit. That makes it cheap to ask what a block
//! allows for the six cells that it shares with each of the four blocks beside it.

use fearless_simd::{i8x32, mask8x64, prelude::*, u8x32, u8x64, u64x4, u64x8};

use crate::life::Rule;

/// Evaluates an expression with a level's token. A set fills two AVX2 registers, and on x86 the other levels would add
/// to the build but little to the speed.
macro_rules! with_vectors {
    ($level:expr, $simd:ident => $body:expr) => {{
        #[cfg(target_arch = "x86_64")]
        match $level.as_avx2() {
            Some($simd) => $simd.vectorize(#[inline(always)] || $body),
            None => {
                let $simd = $level.as_sse2().expect("x86-64 always has SSE2");
                $simd.vectorize(#[inline(always)] || $body)
            }
        }
        #[cfg(not(target_arch = "x86_64"))]
        {
            fearless_simd::dispatch!($level, $simd => $body)
        }
    }};
}
pub(super) use with_vectors;

/// A set of the 512 codes, as it is stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct CodeSet(pub [u64; 8]);

/// A set of codes in registers.
pub(super) type CodeVector<S> = u64x8<S>;

impl CodeSet {
    /// Nine dead cells: the centre is outside the zone.
    pub const EMPTY_SPACE: Self = Self([1, 0, 0, 0, 0, 0, 0, 0]);

    pub fn from_fn(has: impl Fn(usize) -> bool) -> Self {
        let mut set = Self::default();
        (0..512).for_each(|code| set.0[code / 64] |= u64::from(has(code)) << (code % 64));
        set
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> CodeVector<S> {
        self.0.simd_into(simd)
    }

    #[inline(always)]
    pub fn len(&self) -> u32 {
        let [a, b, c, d, e, f, g, h] = self.0;
        let pair = |a: u64, b: u64| a.count_ones() + b.count_ones();
        (pair(a, b) + pair(c, d)) + (pair(e, f) + pair(g, h))
    }

    #[inline(always)]
    pub fn has_empty_space(&self) -> bool {
        self.0[0] & 1 == 1
    }

    #[inline(always)]
    pub fn has(&self, code: u16) -> bool {
        self.0[usize::from(code) / 64 % 8] >> (code % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn and(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    #[inline(always)]
    pub fn not(&self) -> Self {
        Self(self.0.map(|word| !word))
    }
}

#[inline(always)]
pub(super) fn any<S: Simd>(set: CodeVector<S>) -> bool {
    let (low, high) = set.split();
    (low | high).simd_eq(0).any_false()
}

/// A quick estimate of the number of codes, which is 0 only if there are none, and close while they are few.
#[inline(always)]
pub(super) fn size<S: Simd>(set: CodeVector<S>) -> u32 {
    let (low, high) = set.split();
    let bytes: u8x32<S> = (low | high).bitcast();
    let blanks = |bytes: u8x32<S>| (bytes.simd_eq(0).to_bitmask() as u32).count_ones();
    64 - blanks(bytes) - blanks(bytes & (bytes - 1))
}

/// Whether a set has code 0. Asked of the vector, or the compiler would load it in pieces.
#[inline(always)]
pub(super) fn has_empty_space<S: Simd>(set: CodeVector<S>) -> bool {
    (set.split().0 << 7).bitcast::<i8x32<S>>().simd_lt(0).to_bitmask() & 1 == 1
}

/// The codes that a block's set leaves possible for the blocks above, to the left, to the right and below.
#[inline(always)]
pub(super) fn beside<S: Simd>(simd: S, set: CodeVector<S>) -> [CodeVector<S>; 4] {
    let (low, high) = set.split();
    let folded = low | high;
    let bytes = |table: [u8; 16]| -> u8x32<S> { std::array::from_fn::<u8, 32, _>(|i| table[i % 16]).simd_into(simd) };

    let upper_rows = folded[0] | folded[1] | folded[2] | folded[3];
    let above = mask8x64::from_bitmask(simd, upper_rows).to_vector().bitcast();

    let lower_rows = !set.bitcast::<u8x64<S>>().simd_eq(0).to_bitmask();
    let below = CodeVector::splat(simd, lower_rows);

    // In each row, drop the right cell, and let a new left one be either way.
    let left: u8x32<S> = (folded | folded >> 32).bitcast();
    let left = left.swizzle_dyn_within_blocks(bytes([0, 0, 1, 1, 2, 2, 3, 3, 8, 8, 9, 9, 10, 10, 11, 11]));
    let left: u64x4<S> = bytes(DOUBLED).swizzle_dyn_within_blocks(left & 15 | left >> 4).bitcast();
    let left = left.zip_low(left).combine(left.zip_high(left));

    // In each row, drop the left cell, and let a new right one be either way.
    let right = low.unzip_low(high) | low.unzip_high(high);
    let right: u8x32<S> = (right | right >> 8).bitcast();
    let right = right.swizzle_dyn_within_blocks(bytes([0, 2, 4, 6, 0, 2, 4, 6, 8, 10, 12, 14, 8, 10, 12, 14]));
    let right = bytes(HALVED).swizzle_dyn_within_blocks(right & 15)
        | bytes(const { halved(2) }).swizzle_dyn_within_blocks(right >> 4);
    let right: u64x4<S> = right.bitcast();

    [above, left, right.combine(right), below]
}

/// Each bit of a nibble twice over.
const DOUBLED: [u8; 16] = {
    let mut table = [0; 16];
    let mut nibble = 0;
    while nibble < 16 {
        table[nibble as usize] = 3 * (nibble & 1 | (nibble & 2) << 1 | (nibble & 4) << 2 | (nibble & 8) << 3);
        nibble += 1;
    }
    table
};

const HALVED: [u8; 16] = halved(0);

/// Whether each pair of a nibble has a bit, from bit `place` of both nibbles of a byte.
const fn halved(place: u8) -> [u8; 16] {
    let mut table = [0; 16];
    let mut nibble = 0;
    while nibble < 16 {
        table[nibble] = (0x11 * ((nibble & 3 != 0) as u8 | ((nibble & 12 != 0) as u8) << 1)) << place;
        nibble += 1;
    }
    table
}

/// A question about the background of one block, and an index into [`CodeTables::yes`]. Below 512, it asks whether the
/// centre differs a generation after those cells of the block did.
pub(super) type Query = u16;

/// Whether the centre is alive.
pub(super) const IS_ALIVE: Query = 512;
/// Whether the centre is in the zone.
pub(super) const IS_IN_ZONE: Query = 513;
/// Always true, as that a cell of generation 0 differs.
pub(super) const ALWAYS: Query = 514;
/// Whether the block is still.
pub(super) const IS_STILL: Query = 515;
const QUERIES: usize = 516;

/// All that the search knows of a rule.
pub(super) struct CodeTables {
    yes: Box<[CodeSet; QUERIES]>,
}

impl CodeTables {
    pub fn new(rule: &Rule) -> Self {
        let mut yes = Box::new([CodeSet::default(); QUERIES]);
        let is_alive = CodeSet::from_fn(|code| code & Rule::CENTRE != 0);
        // Each difference is the last but for one cell, so the rule's table is flipped about one bit at a time.
        let mut next = vec![CodeSet::from_fn(|code| rule.next(code)); 512];
        for difference in 1..512usize {
            next[difference] = flipped(&next[difference & (difference - 1)], difference.trailing_zeros());
        }
        for (yes, next) in yes.iter_mut().zip(next) {
            *yes = CodeSet(std::array::from_fn(|word| next.0[word] ^ is_alive.0[word]));
        }
        yes[usize::from(IS_ALIVE)] = is_alive;
        yes[usize::from(IS_IN_ZONE)] = CodeSet::EMPTY_SPACE.not();
        yes[usize::from(ALWAYS)] = CodeSet::default().not();
        yes[usize::from(IS_STILL)] = yes[0].not();
        Self { yes }
    }

    /// The codes that give this answer.
    #[inline(always)]
    pub fn answering<S: Simd>(&self, simd: S, query: Query, answer: bool) -> CodeVector<S> {
        self.yes(query).load(simd) ^ u64::from(answer).wrapping_sub(1)
    }

    /// The answers about differences, which need no check of their index.
    #[inline(always)]
    pub fn differs(&self) -> &[CodeSet; 512] {
        self.yes.first_chunk().expect("they come first")
    }

    /// The codes for which the answer is yes.
    #[inline(always)]
    pub fn yes(&self, query: Query) -> &CodeSet {
        &self.yes[usize::from(query)]
    }
}

/// The set with one cell of each code toggled.
fn flipped(set: &CodeSet, cell: u32) -> CodeSet {
    CodeSet(std::array::from_fn(|word| match cell.checked_sub(6) {
        Some(high) => set.0[word ^ 1 << high],
        None => {
            let shift = 1 << cell;
            let word = set.0[word];
            let clear = u64::MAX / ((1 << shift) + 1);
            (word & clear) << shift | word >> shift & clear
        }
    }))
}
