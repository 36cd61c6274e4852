//! The open plane as panes, which grows as its cells spread and is cheap to clear for the next soup.

use std::{hash::BuildHasher, sync::Arc};

use rustc_hash::FxBuildHasher;

use super::{
    laps::Laps,
    pane::{Pane, PaneLayout, SIDE, STRIDE, is_empty, population},
    sites::{BLOCK, NO_EXTENT, Place, Sites, widen},
    tuning::{FIRST_SITES, MOST_SITES},
};
use crate::{
    life::{Point, Random, Rect, bounds_of, ones},
    simulate::logic::Stepper,
};

/// The generations in which both layers are stepped. Between laps, the first layer holds the cells.
pub(super) const LAP: u64 = 2 * STRIDE as u64;
/// The sites that must lie between those in use and the edge, so that a lap reaches past it with none.
const BORDER: i64 = 3 * SIDE;

/// The cells have spread further than a lattice may.
#[derive(Debug)]
pub(super) struct TooWide;

/// A pane of the first layer that has live cells.
pub(super) struct Site<'a> {
    pub rect: Rect,
    pub pane: &'a Pane,
    /// Whether it may differ from what it was a lap ago.
    pub is_awake: bool,
}

pub(super) struct Lattice {
    stepper: Stepper,
    layout: Arc<PaneLayout>,
    sites: Sites,
    /// What the first layer covers.
    area: Rect,
    steps: u64,
}

impl Lattice {
    pub fn new(stepper: Stepper) -> Self {
        Self::blank(PaneLayout::new(stepper.lanes()).into(), stepper)
    }

    fn blank(layout: Arc<PaneLayout>, stepper: Stepper) -> Self {
        Self { stepper, layout, sites: Sites::new(0, 0), area: Rect::default(), steps: 0 }
    }

    /// Another under the same rule, with these cells.
    pub fn with_cells(&self, cells: &[Point]) -> Result<Self, TooWide> {
        let mut lattice = Self::blank(self.layout.clone(), self.stepper.clone());
        lattice.make_room(bounds_of(cells.iter().copied()))?;
        cells.iter().for_each(|&cell| lattice.toggle(cell, 1));
        Ok(lattice)
    }

    pub fn stepper(&self) -> &Stepper {
        &self.stepper
    }

    /// Kills all cells.
    pub fn clear(&mut self) {
        if self.sites.panes().len() > 16 * FIRST_SITES * FIRST_SITES {
            self.sites = Sites::new(0, 0);
            self.area = Rect::default();
        }
        let sites = &mut self.sites;
        while let Some(block) = sites.used.blocks.pop() {
            let used = std::mem::take(&mut sites.used.words[block as usize]);
            for (place, _) in sites.places(block, used) {
                let index = sites.index(place);
                sites.panes_mut()[index] = Default::default();
            }
        }
        sites.awake.iter_mut().for_each(|set| set.clear());
        sites.extent = NO_EXTENT;
        self.steps = 0;
    }

    /// Whole panes around all live cells.
    #[inline]
    pub fn fence(&self) -> Rect {
        self.rect_of(self.sites.extent)
    }

    /// The panes that the next lap starts with.
    pub fn awake(&self) -> usize {
        self.sites.awake[1].len()
    }

    /// Whether there are none, so that the cells repeat every lap.
    pub fn is_asleep(&self) -> bool {
        self.sites.awake[1].blocks.is_empty()
    }

    /// The panes stepped since it was cleared.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    #[inline]
    fn rect_of(&self, [least, greatest]: [Place; 2]) -> Rect {
        let side = |axis: usize| SIDE as u64 * u64::from(greatest[axis].saturating_sub(least[axis]));
        let corner = self.area.corner().offset(SIDE * i64::from(least[0]), SIDE * i64::from(least[1]));
        if side(0) == 0 { Rect::default() } else { Rect::new(corner.x, corner.y, side(0), side(1)) }
    }

    #[inline]
    fn site(&self, place: Place, is_awake: bool) -> Site<'_> {
        let rect = self.rect_of([place, place.map(|count| count + 1)]);
        Site { rect, pane: &self.sites.panes()[self.sites.index(place)][0], is_awake }
    }

    /// Makes sure that the sites reach well past a rectangle.
    #[inline]
    pub fn make_room(&mut self, rect: Rect) -> Result<(), TooWide> {
        let inner = self.area.grown(-BORDER);
        let has_room = inner.contains(rect.corner()) && inner.contains(Point::new(rect.right(), rect.bottom()));
        if has_room || rect.is_empty() { Ok(()) } else { self.grow(rect.union(self.fence())) }
    }

    fn grow(&mut self, wanted: Rect) -> Result<(), TooWide> {
        if wanted.width.max(wanted.height) > (SIDE as u64) * MOST_SITES as u64 {
            return Err(TooWide);
        }
        // The cell 0,0, where soups lie, is in the middle of a block. Rows keep their slots.
        let unit = SIDE * BLOCK as i64;
        let span = |start: i64, side: u64| {
            let start = start + unit / 2;
            let spare = (side as i64 / 4).max(SIDE * FIRST_SITES as i64 / 2);
            let [first, last] = [start - spare, start + side as i64 + spare].map(|edge| edge.div_euclid(unit));
            (first * unit - unit / 2, (last + 1 - first) as usize)
        };
        let (x, across) = span(wanted.x, wanted.width);
        let (y, down) = span(wanted.y, wanted.height);
        let old = &self.sites;
        let mut new = Sites::new(across, down);
        let shift = [(self.area.x - x) / SIDE, (self.area.y - y) / SIDE];
        let moved = |place: Place| [0, 1].map(|axis| (i64::from(place[axis]) + shift[axis]) as u32);
        for place in old.all(&old.used) {
            let index = new.index(moved(place));
            let (block, bit) = new.bit(moved(place));
            new.panes_mut()[index] = old.panes()[old.index(place)];
            new.used.add(block, bit);
            widen(&mut new.extent, new.corners[block], bit);
        }
        for (layer, awake) in old.awake.iter().enumerate() {
            for place in old.all(awake) {
                let (block, bit) = new.bit(moved(place));
                new.awake[layer].add(block, bit);
            }
        }
        self.sites = new;
        self.area = Rect::new(x, y, across as u64 * unit as u64, down as u64 * unit as u64);
        Ok(())
    }

    /// Toggles the cells of a word, from `start` rightwards. Room must have been made for them.
    pub fn toggle(&mut self, start: Point, mut word: u64) {
        let mut x = (start.x - self.area.x) as u32;
        let y = (start.y - self.area.y) as u32;
        let side = SIDE as u32;
        while word != 0 {
            x = x.wrapping_add(word.trailing_zeros());
            word >>= word.trailing_zeros();
            let place = [x / side, y / side];
            let piece = word & ((1 << (side - x % side)) - 1);
            word ^= piece;
            let index = self.sites.index(place);
            let (block, bit) = self.sites.bit(place);
            let row = (piece << (x % side)) as u32;
            self.sites.panes_mut()[index][0][self.layout.place(y as usize)] ^= row;
            let is_top = y % side < LAP as u32;
            let is_left = row & 0xff != 0;
            self.sites.wake::<0>(
                block,
                [true, is_top, is_left, is_top && is_left].map(|is_changed| bit * u64::from(is_changed)),
            );
            // The pane no longer follows from the other layer.
            self.sites.awake[0].add(block, bit);
        }
    }

    /// Draws the fence in, around the sites that still have live cells.
    pub fn tighten_fence(&mut self) {
        let sites = &mut self.sites;
        sites.extent = NO_EXTENT;
        for &block in &sites.used.blocks {
            let live = sites.select(block, sites.used.words[block as usize], |[first, second]| {
                !(is_empty(first) & is_empty(second))
            });
            sites.used.words[block as usize] = live;
            if live != 0 {
                widen(&mut sites.extent, sites.corners[block as usize], live);
            }
        }
        sites.used.blocks.retain(|&block| sites.used.words[block as usize] != 0);
    }

    /// Runs at most so many laps, and says how many. It stops early when the fence moves or all panes sleep.
    pub fn run(&mut self, laps: u64) -> Result<u64, TooWide> {
        self.make_room(self.fence())?;
        let mut left = laps;
        self.stepper.run(Laps {
            sites: &mut self.sites,
            layout: &self.layout,
            laps: &mut left,
            steps: &mut self.steps,
        });
        Ok(laps - left)
    }

    /// The panes of the first layer that have live cells, in no order.
    pub fn sites(&self) -> impl Iterator<Item = Site<'_>> {
        let Sites { awake, used, .. } = &self.sites;
        used.blocks.iter().flat_map(move |&block| {
            let live = self.sites.select(block, used.words[block as usize], |[pane, _]| !is_empty(pane));
            self.sites
                .places(block, live)
                .map(move |(place, bit)| self.site(place, awake[1].words[block as usize] & bit != 0))
        })
    }

    /// The panes of the first layer that may differ from what they were a lap ago, with live cells or not.
    pub fn sites_awake(&self) -> impl Iterator<Item = Site<'_>> {
        self.sites.all(&self.sites.awake[1]).map(|place| self.site(place, true))
    }

    /// The bounds of the other panes that have live cells.
    pub fn bounds_asleep(&self) -> Rect {
        let Sites { awake, used, corners, .. } = &self.sites;
        let mut extent = NO_EXTENT;
        for &block in &used.blocks {
            let asleep = used.words[block as usize] & !awake[1].words[block as usize];
            let live = self.sites.select(block, asleep, |[pane, _]| !is_empty(pane));
            if live != 0 {
                widen(&mut extent, corners[block as usize], live);
            }
        }
        self.rect_of(extent)
    }

    /// The rows of a pane that have live cells, each with its first cell, in no order.
    #[inline]
    pub fn rows(&self, site: &Site) -> impl Iterator<Item = (Point, u64)> {
        let corner = site.rect.corner();
        let top = (site.rect.y - self.area.y) as usize;
        let pane = site.pane;
        let busy = pane.iter().enumerate().fold(0u32, |busy, (place, &row)| busy | u32::from(row != 0) << place);
        ones(busy.into())
            .map(move |place| (corner.offset(0, self.layout.row(place as usize, top)), pane[place as usize].into()))
    }

    /// Adds the live cells of a pane to a list.
    pub fn list_cells(&self, site: &Site, cells: &mut Vec<Point>) {
        for (start, row) in self.rows(site) {
            ones(row).for_each(|dx| cells.push(start.offset(dx, 0)));
        }
    }

    /// The live cells, in no order.
    pub fn cells(&self) -> Vec<Point> {
        let mut cells = Vec::new();
        self.sites().for_each(|site| self.list_cells(&site, &mut cells));
        cells
    }

    pub fn population(&self) -> u64 {
        self.sites.all(&self.sites.used).map(|place| u64::from(population(self.site(place, false).pane))).sum()
    }

    /// A hash of the panes that are awake. When the cells repeat, so does this.
    pub fn fingerprint(&self) -> u64 {
        let hash = |site: Site| {
            // Few rows of a pane have cells, so little is lost by folding it first.
            let mut folded = [0u32; 4];
            for four in site.pane.as_chunks::<4>().0 {
                folded = std::array::from_fn(|lane| folded[lane].rotate_left(5).wrapping_add(four[lane]));
            }
            Random::keyed(FxBuildHasher.hash_one((folded, site.rect.corner())), &[]).word()
        };
        self.sites_awake().map(hash).fold(0, u64::wrapping_add)
    }
}
