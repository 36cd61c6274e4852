//! Where the panes lie in memory, and which are awake or in use.
//!
//! A *site* has a pane in each layer. Sites lie column after column. They are grouped in *blocks* of 8×8, so that a
//! set of them is a word for each block, whose bit `8 × column + row` is a site. Most soups never leave one block, and
//! whole sets of neighbours are woken by a few shifts.

use super::pane::{CYCLE, Pane, SLOTS};
use crate::{life::ones, simulate::Aligned};

/// The side of a block, in sites.
pub(super) const BLOCK: usize = 8;

const TOP_ROW: u64 = 0x0101_0101_0101_0101;
const BOTTOM_ROW: u64 = TOP_ROW << 7;

/// A site by its column and its row.
pub(super) type Place = [u32; 2];

#[derive(Default)]
pub(super) struct SiteSet {
    /// For each block.
    pub words: Vec<u64>,
    /// The blocks whose words are not zero.
    pub blocks: Vec<u32>,
}

impl SiteSet {
    #[inline(always)]
    pub fn add(&mut self, block: usize, sites: u64) {
        if self.words[block] == 0 && sites != 0 {
            self.blocks.push(block as u32);
        }
        self.words[block] |= sites;
    }

    pub fn clear(&mut self) {
        self.blocks.drain(..).for_each(|block| self.words[block as usize] = 0);
    }

    pub fn len(&self) -> usize {
        self.blocks.iter().map(|&block| self.words[block as usize].count_ones() as usize).sum()
    }
}

#[derive(Default)]
pub(super) struct Sites {
    rows: Aligned<u32>,
    /// From one column to the next.
    pub stride: u32,
    /// The first site of each block, and the blocks in a column of them.
    pub corners: Vec<Place>,
    blocks_down: usize,
    /// For each layer, the sites whose pane is to be stepped.
    pub awake: [SiteSet; 2],
    /// Every site that has a live cell in either layer, and some that had.
    pub used: SiteSet,
    /// The least column and row of those, and the first past them. It is inside out while there are none.
    pub extent: [Place; 2],
}

pub(super) const NO_EXTENT: [Place; 2] = [[u32::MAX; 2], [0; 2]];

/// Widens an extent to hold some sites of the block with this corner, which must not be none.
#[inline(always)]
pub(super) fn widen([least, greatest]: &mut [Place; 2], corner: Place, sites: u64) {
    let rows = [32, 16, 8].into_iter().fold(sites, |rows, shift| rows | rows >> shift) as u8;
    let (first, last) = ([sites.trailing_zeros() / 8, rows.trailing_zeros()], [sites.ilog2() / 8, rows.ilog2()]);
    for axis in 0..2 {
        least[axis] = least[axis].min(corner[axis] + first[axis]);
        greatest[axis] = greatest[axis].max(corner[axis] + last[axis] + 1);
    }
}

impl Sites {
    pub fn new(blocks_across: usize, blocks_down: usize) -> Self {
        // The spare rows keep neighbouring columns out of each other's way in the cache.
        let stride = BLOCK * blocks_down + CYCLE;
        let blocks = blocks_across * blocks_down;
        let set = || SiteSet { words: vec![0; blocks], blocks: Vec::new() };
        let corner = |block: usize| [block / blocks_down, block % blocks_down].map(|count| (BLOCK * count) as u32);
        Self {
            rows: Aligned::zeros(BLOCK * blocks_across * stride * 2 * SLOTS),
            stride: stride as u32,
            corners: (0..blocks).map(corner).collect(),
            blocks_down,
            awake: [set(), set()],
            used: set(),
            extent: NO_EXTENT,
        }
    }

    /// For each site, by its [`index`](Self::index).
    #[inline(always)]
    pub fn panes(&self) -> &[[Pane; 2]] {
        self.rows.as_chunks().0.as_chunks().0
    }

    #[inline(always)]
    pub fn panes_mut(&mut self) -> &mut [[Pane; 2]] {
        self.rows.as_chunks_mut().0.as_chunks_mut().0
    }

    #[inline(always)]
    pub fn index(&self, [column, row]: Place) -> usize {
        (column * self.stride + row) as usize
    }

    /// A site's block, and its bit in that.
    #[inline]
    pub fn bit(&self, place: Place) -> (usize, u64) {
        let [column, row] = place.map(|count| count as usize);
        (column / BLOCK * self.blocks_down + row / BLOCK, 1 << (column % BLOCK * BLOCK + row % BLOCK))
    }

    /// Some sites of a block, each with its bit.
    #[inline]
    pub fn places(&self, block: u32, sites: u64) -> impl Iterator<Item = (Place, u64)> + use<> {
        let [column, row] = self.corners[block as usize];
        ones(sites).map(move |bit| ([column + bit as u32 / 8, row + bit as u32 % 8], 1 << bit))
    }

    pub fn all<'a>(&'a self, set: &'a SiteSet) -> impl Iterator<Item = Place> {
        set.blocks.iter().flat_map(|&block| self.places(block, set.words[block as usize])).map(|(place, _)| place)
    }

    /// Those of some sites of a block whose panes pass a test.
    #[inline]
    pub fn select(&self, block: u32, sites: u64, test: impl Fn(&[Pane; 2]) -> bool) -> u64 {
        let panes = self.panes();
        let mut passed = 0;
        for (place, bit) in self.places(block, sites) {
            passed |= bit * u64::from(test(&panes[self.index(place)]));
        }
        passed
    }

    /// Notes that the panes of a layer have changed at some sites of a block, and wakes those that read them: at the
    /// same sites; at the ones over, beside and diagonally next to those whose rows, columns or corners have. For the
    /// first layer those lie up and left, and for the second down and right.
    #[inline(always)]
    pub fn wake<const LAYER: usize>(&mut self, block: usize, [changed, rows, columns, corners]: [u64; 4]) {
        if changed & !self.used.words[block] != 0 {
            self.used.add(block, changed);
            widen(&mut self.extent, self.corners[block], changed);
        }
        // Each gives what stays in the block, and what goes into the next.
        let over = |sites: u64| match LAYER {
            0 => [(sites & !TOP_ROW) >> 1, (sites & TOP_ROW) << 7],
            _ => [(sites & !BOTTOM_ROW) << 1, (sites & BOTTOM_ROW) >> 7],
        };
        let beside = |sites: u64| if LAYER == 0 { [sites >> 8, sites << 56] } else { [sites << 8, sites >> 56] };
        let [near, near_over] = over(rows);
        let [far, far_over] = over(corners);
        let [far, next] = beside(columns | far);
        let [far_over, diagonal] = beside(far_over);
        let awake = &mut self.awake[1 - LAYER];
        awake.add(block, changed | near | far);
        if near_over | far_over | next | diagonal != 0 {
            let towards = |step: usize| if LAYER == 0 { block - step } else { block + step };
            for (step, sites) in [(1, near_over | far_over), (self.blocks_down, next), (self.blocks_down + 1, diagonal)]
            {
                if sites != 0 {
                    awake.add(towards(step), sites);
                }
            }
        }
    }
}
