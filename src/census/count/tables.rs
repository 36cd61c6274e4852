//! What the counter needs to know about 3×3 blocks, derived from the rule once for each root.

use std::cmp::Reverse;

use crate::{
    census::islands::least_birth,
    life::{Point, Rect, Rule, Symmetry, Transform, ones},
};

/// A block whose cells are each dead, alive or open has a digit in base 3 for each.
const PARTIAL_BLOCKS: usize = 3usize.pow(9);

/// The need of a block that no added cells can mend.
const HOPELESS: u32 = 63;

/// The image of a neighbourhood code.
pub(super) fn transformed(code: usize, transform: Transform) -> usize {
    let images = ones(code as u64).map(|bit| transform.apply(Point::new(bit % 3, bit / 3), Rect::new(0, 0, 3, 3)));
    images.map(|cell| 1 << (3 * cell.y + cell.x)).sum()
}

/// The code that stands for a code's rotations and reflections.
fn class(code: usize) -> usize {
    Symmetry::D8.transforms().map(|transform| transformed(code, transform)).min().unwrap_or(code)
}

/// One code for each way in which a live cell can survive, in the order in which they serve as roots.
pub(super) fn roots(rule: &Rule) -> Vec<usize> {
    let mut roots: Vec<usize> =
        (0..512).filter(|&code| code & Rule::CENTRE != 0 && rule.next(code) && class(code) == code).collect();
    let symmetries = |code| Symmetry::D8.transforms().filter(|&transform| transformed(code, transform) == code).count();
    // A pattern is reached once for each place and orientation in which it holds its root, so the best roots are rare
    // and lopsided.
    roots.sort_by_key(|&code| (code.count_zeros(), symmetries(code), Reverse(code)));
    roots
}

/// A code's three rows a byte apart, as the windows of the search have them.
pub(super) const fn spread(code: usize) -> u32 {
    (code & 0o7 | (code & 0o70) << 5 | (code & 0o700) << 10) as u32
}

/// What a block that is not yet as it must be asks for.
#[derive(Clone, Copy, Default)]
pub(super) struct Demand(u32);

impl Demand {
    fn new(need: u32, options: u32) -> Self {
        let branches = if need == HOPELESS { 0 } else { options.count_ones() + 1 - need };
        Self(options | need << 20 | branches << 26)
    }

    /// The fewest cells that mend it.
    #[inline]
    pub fn need(self) -> u32 {
        self.0 >> 20 & 63
    }

    /// The open cells that can help, spread.
    #[inline]
    pub fn options(self) -> u32 {
        self.0 & spread(511)
    }

    /// How many of the options can be the first to come alive.
    #[inline]
    pub fn branches(self) -> u32 {
        self.0 >> 26
    }
}

/// What three rows of five cells say about the three blocks that they hold.
#[derive(Clone, Copy, Default)]
pub(super) struct BlockVerdict(u32);

impl BlockVerdict {
    /// The cells that can no longer come alive, spread.
    #[inline]
    pub fn doomed(self) -> u64 {
        (self.0 & 0x1f_1f_1f).into()
    }

    /// A bit for each block that needs more cells.
    #[inline]
    pub fn unfinished(self) -> u32 {
        self.0 >> 24 & 7
    }

    /// A bit for each block whose centre, if it stays dead, is bound to be overcrowded.
    #[inline]
    pub fn crowded(self) -> u64 {
        (self.0 >> 27).into()
    }
}

pub(super) struct Tables {
    pub root: usize,
    /// For each code, a bit for each transform that makes it the root.
    pub onto_root: [u8; 512],
    /// For each code, whether its centre is dead and bound to be overcrowded.
    pub crowded: [bool; 512],
    /// The fewest cells that an island can have, at least.
    pub least_island: u32,
    /// A code's bits as digits in base 3.
    ternary: [u16; 512],
    demands: Box<[Demand; 1 << 15]>,
    verdicts: Box<[BlockVerdict; 1 << 15]>,
}

impl Tables {
    /// For the still lifes that hold `root`, and none of the `earlier` roots in any orientation.
    pub fn new(rule: &Rule, root: usize, earlier: &[usize]) -> Self {
        let mut allowed: [bool; 512] = std::array::from_fn(|code| !rule.changes(code));
        let mut onto_root = [0; 512];
        for transform in Symmetry::D8.transforms() {
            earlier.iter().for_each(|&code| allowed[transformed(code, transform)] = false);
            let image = transformed(root, transform);
            let back = Symmetry::D8.transforms().filter(|&back| transformed(image, back) == root);
            onto_root[image] = back.map(|back| 1 << back.0).sum();
        }
        let futures = |code: usize| (code..512).filter(move |&future| future & code == code && allowed[future]);
        let least_birth = least_birth(rule);
        let crowded = std::array::from_fn(|code| {
            code & Rule::CENTRE == 0 && code.count_ones() + u32::from(!allowed[code]) > least_birth
        });
        let singles: [u32; 512] = std::array::from_fn(|code| {
            let doomed = !futures(code).fold(0, |possible, future| possible | future);
            spread(doomed & 511) | u32::from(!allowed[code]) << 24 | u32::from(crowded[code]) << 27
        });
        let ternary = std::array::from_fn(|code| ones(code as u64).map(|bit| 3u16.pow(bit as u32)).sum());
        Self {
            root,
            onto_root,
            crowded,
            least_island: futures(Rule::CENTRE).map(usize::count_ones).min().unwrap_or(1),
            demands: demands(&allowed, &ternary),
            ternary,
            verdicts: table(|rows| {
                let code = |x: usize| rows >> x & 0o7 | rows >> (x + 2) & 0o70 | rows >> (x + 4) & 0o700;
                BlockVerdict(singles[code(0)] | singles[code(1)] << 1 | singles[code(2)] << 2)
            }),
        }
    }

    #[inline]
    pub fn ternary(&self, code: usize) -> u16 {
        self.ternary[code % 512]
    }

    /// For a block whose live cells are `alive`, in base 3.
    #[inline]
    pub fn demand(&self, alive: u16, open: usize) -> Demand {
        self.demands[usize::from(alive + 2 * self.ternary(open)) % (1 << 15)]
    }

    /// For three rows of five cells, in reading order.
    #[inline]
    pub fn verdict(&self, rows: u32) -> BlockVerdict {
        self.verdicts[rows as usize % (1 << 15)]
    }
}

fn table<T>(entry: impl Fn(usize) -> T) -> Box<[T; 1 << 15]> {
    (0..1 << 15).map(entry).collect::<Box<[T]>>().try_into().ok().expect("the length is right")
}

/// Derives each partial block's demand from those in which its first open cell is decided.
fn demands(allowed: &[bool; 512], ternary: &[u16; 512]) -> Box<[Demand; 1 << 15]> {
    const { assert!(PARTIAL_BLOCKS <= 1 << 15) };
    let mut demands = table(|_| Demand::default());
    let index = |alive: usize, open: usize| usize::from(ternary[alive] + 2 * ternary[open]);
    for open in 0..512 {
        for alive in (0..512).filter(|&alive| alive & open == 0 && !allowed[alive]) {
            demands[index(alive, open)] = if open == 0 {
                Demand::new(HOPELESS, 0)
            } else {
                let rest = open & (open - 1);
                let (without, with) = (demands[index(alive, rest)], demands[index(alive | open ^ rest, rest)]);
                if with.need() == HOPELESS {
                    without
                } else {
                    let options = without.options() | with.options() | spread(open ^ rest);
                    Demand::new(without.need().min(with.need() + 1), options)
                }
            };
        }
    }
    demands
}
