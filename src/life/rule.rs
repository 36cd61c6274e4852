//! A rule: the next state of a cell for each of the 512 states of its 3×3 block.

use std::fmt;

use super::hensel;

/// Which dead cells are born and which live cells survive: any B/S rule, or an isotropic one in Hensel's notation.
///
/// ```
/// use still_life::Rule;
///
/// assert_eq!("HighLife".parse::<Rule>()?.to_string(), "B36/S23");
/// assert_eq!("b2-a/s12".parse::<Rule>()?.to_string(), "B2-a/S12");
/// # Ok::<(), still_life::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule {
    /// One bit for each neighbourhood code, whose bits are the 3×3 block in reading order.
    table: [u64; 8],
    counts: Option<NeighbourCounts>,
}

/// A rule that depends only on the number of live neighbours. Bit `n` stands for `n` of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct NeighbourCounts {
    pub birth: u16,
    pub survival: u16,
}

impl NeighbourCounts {
    /// Whether a cell with this many live neighbours is a violation.
    pub fn changes(self, alive: bool, neighbours: usize) -> bool {
        (if alive { !self.survival } else { self.birth }) >> neighbours & 1 == 1
    }

    const fn next(self, code: usize) -> bool {
        let allowed = if code & Rule::CENTRE == 0 { self.birth } else { self.survival };
        allowed >> (code & !Rule::CENTRE).count_ones() & 1 == 1
    }
}

impl Rule {
    /// Conway's Life, B3/S23.
    pub const LIFE: Self = Self::from_counts(1 << 3, 1 << 2 | 1 << 3);

    /// Nathan Thompson's HighLife, B36/S23.
    pub const HIGHLIFE: Self = Self::from_counts(1 << 3 | 1 << 6, 1 << 2 | 1 << 3);

    /// The bit of a neighbourhood code that is the cell itself.
    pub(crate) const CENTRE: usize = 1 << 4;

    pub(crate) const fn from_counts(birth: u16, survival: u16) -> Self {
        let counts = NeighbourCounts { birth, survival };
        let mut table = [0; 8];
        let mut code = 0;
        while code < 512 {
            table[code / 64] |= (counts.next(code) as u64) << (code % 64);
            code += 1;
        }
        Self { table, counts: Some(counts) }
    }

    /// `next` must treat a code and its rotations and reflections alike.
    pub(crate) fn from_fn(next: impl Fn(usize) -> bool) -> Self {
        let (mut table, mut counts) = ([0; 8], [0; 2]);
        for code in (0..512).filter(|&code| next(code)) {
            table[code / 64] |= 1 << (code % 64);
            counts[usize::from(code & Self::CENTRE != 0)] |= 1 << (code & !Self::CENTRE).count_ones();
        }
        let totalistic = Self::from_counts(counts[0], counts[1]);
        if totalistic.table == table { totalistic } else { Self { table, counts: None } }
    }

    /// The next state of the centre of a 3×3 block.
    #[inline]
    pub(crate) fn next(&self, code: usize) -> bool {
        self.table[code / 64 % 8] >> (code % 64) & 1 == 1
    }

    /// Whether the centre of a 3×3 block is a violation.
    #[inline]
    pub(crate) fn changes(&self, code: usize) -> bool {
        self.next(code) != (code & Self::CENTRE != 0)
    }

    /// The birth and survival counts, unless the rule also looks at where the neighbours are.
    pub(crate) fn counts(&self) -> Option<NeighbourCounts> {
        self.counts
    }

    /// Whether a cell is born with no neighbours, so that empty space does not stay empty.
    pub(crate) fn has_b0(&self) -> bool {
        self.next(0)
    }

    /// The next state of 64 cells at once. Word `i` of `block` holds bit `i` of each cell's code.
    #[inline]
    pub(crate) fn next_word(&self, block: [u64; 9]) -> u64 {
        let Some(NeighbourCounts { birth, survival }) = self.counts else {
            let code = |cell: u32| (0..9).fold(0, |code, bit| code | (block[bit] >> cell & 1) << bit) as usize;
            let busy = if self.has_b0() { u64::MAX } else { block.iter().fold(0, |any, word| any | word) };
            return super::ones(busy).fold(0, |word, cell| word | u64::from(self.next(code(cell as u32))) << cell);
        };
        let add = |a: u64, b: u64, c: u64| (a ^ b ^ c, a & b | c & (a ^ b));
        let (above, below) = (add(block[0], block[1], block[2]), add(block[6], block[7], block[8]));
        let (ones, carry) = add(above.0, below.0, block[3] ^ block[5]);
        let (pairs, quads) = add(above.1, below.1, block[3] & block[5]);
        let digits = [ones, pairs ^ carry, quads ^ (pairs & carry), quads & pairs & carry];
        let with_count_in = |allowed: u16| {
            super::ones(allowed.into()).fold(0, |word, count| {
                let digit = |place: usize| if count >> place & 1 == 1 { digits[place] } else { !digits[place] };
                word | digit(0) & digit(1) & digit(2) & digit(3)
            })
        };
        block[4] & with_count_in(survival) | !block[4] & with_count_in(birth)
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

/// The canonical form, as Golly writes it.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Every result's RLE names its rule, and working out the letters takes longer than writing the cells.
        if let Some(NeighbourCounts { birth, survival }) = self.counts {
            let digits = |counts: u16| String::from_iter(super::ones(counts.into()).map(|count| count.to_string()));
            return write!(f, "B{}/S{}", digits(birth), digits(survival));
        }
        let birth = hensel::write(|neighbours| self.next(neighbours));
        let survival = hensel::write(|neighbours| self.next(neighbours | Self::CENTRE));
        write!(f, "B{birth}/S{survival}")
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn highlife_bears_a_dead_cell_on_six_and_kills_a_live_one() {
        let six_neighbours = 0b111_000_111;
        assert!(Rule::HIGHLIFE.next(six_neighbours));
        assert!(!Rule::HIGHLIFE.next(six_neighbours | Rule::CENTRE));
        assert!(!Rule::LIFE.next(six_neighbours));
    }
}
