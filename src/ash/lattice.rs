//! The open plane as panes, which grows as its cells spread and is cheap to clear for the next soup.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::{
    pane::{CYCLE, Laps, Pane, PaneLayout, Panes, SIDE, STRIDE, USED},
    tuning::{FIRST_SITES, MOST_SITES},
};
use crate::{
    life::{Point, Random, Rect, ones},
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
    layout: Box<PaneLayout>,
    panes: Panes,
    /// What the first layer covers.
    area: Rect,
    /// Around the sites in use.
    fence: Rect,
    /// How many of those it has been drawn around.
    fenced: usize,
}

impl Lattice {
    pub fn new(stepper: Stepper) -> Self {
        let layout = Box::new(PaneLayout::new(stepper.lanes()));
        Self { stepper, layout, panes: Panes::default(), area: Rect::default(), fence: Rect::default(), fenced: 0 }
    }

    pub fn stepper(&self) -> &Stepper {
        &self.stepper
    }

    /// Kills all cells.
    pub fn clear(&mut self) {
        if self.panes.sites.len() > 16 * FIRST_SITES * FIRST_SITES {
            self.panes = Panes::default();
            self.area = Rect::default();
        }
        self.panes.retain(0, |_| false);
        self.panes.retain(1, |_| false);
        self.panes.retain(USED, |panes| {
            *panes = Default::default();
            false
        });
        self.panes.steps = 0;
        self.fence = Rect::default();
        self.fenced = 0;
    }

    /// Whole panes around all live cells.
    pub fn fence(&self) -> Rect {
        self.fence
    }

    /// The panes that the next lap starts with. With none, the cells repeat every lap.
    pub fn awake(&self) -> usize {
        self.panes.list(1).len()
    }

    /// The panes stepped since it was cleared.
    pub fn steps(&self) -> u64 {
        self.panes.steps
    }

    #[inline]
    fn rect_of(&self, site: usize) -> Rect {
        let (site, height) = (site as u32, self.panes.height as u32);
        let corner = self.area.corner().offset(SIDE * i64::from(site / height), SIDE * i64::from(site % height));
        Rect::new(corner.x, corner.y, SIDE as u64, SIDE as u64)
    }

    fn site_at(&self, cell: Point) -> usize {
        ((cell.x - self.area.x) / SIDE) as usize * self.panes.height + ((cell.y - self.area.y) / SIDE) as usize
    }

    /// Makes sure that the sites reach well past a rectangle.
    pub fn make_room(&mut self, rect: Rect) -> Result<(), TooWide> {
        if self.area.encloses(rect.grown(BORDER)) {
            return Ok(());
        }
        let wanted = rect.union(self.fence);
        if wanted.width.max(wanted.height) > (SIDE as u64) * MOST_SITES as u64 {
            return Err(TooWide);
        }
        // Corners are on multiples of whole cycles, so that rows keep their slots.
        let unit = SIDE * CYCLE as i64;
        let spare = |side: u64| (side as i64 / 4).max(SIDE * FIRST_SITES as i64 / 2);
        let span = |start: i64, side: u64| {
            let from = (start - spare(side)).div_euclid(unit);
            // An odd number of cycles keeps neighbouring columns out of each other's way in the cache.
            (from * unit, ((((start + side as i64 + spare(side)).div_euclid(unit) + 1 - from) | 1) * unit) as u64)
        };
        let ((x, width), (y, height)) = (span(wanted.x, wanted.width), span(wanted.y, wanted.height));
        let (columns, rows) = (width as usize / SIDE as usize, height as usize / SIDE as usize);
        let mut panes = Panes::new(columns, rows);
        panes.steps = self.panes.steps;
        let moved = |site: u32| {
            let rect = self.rect_of(site as usize);
            ((rect.x - x) / SIDE) as usize * rows + ((rect.y - y) / SIDE) as usize
        };
        for &site in self.panes.list(USED) {
            panes.sites[moved(site)] = self.panes.sites[site as usize];
        }
        for list in 0..=USED {
            self.panes.list(list).iter().for_each(|&site| panes.add(list, moved(site)));
        }
        self.panes = panes;
        self.area = Rect::new(x, y, width, height);
        Ok(())
    }

    /// Toggles the cells of a word, from `start` rightwards. Room must have been made for them.
    pub fn toggle(&mut self, start: Point, mut word: u64) {
        let (mut x, place) = (start.x, self.layout.place((start.y - self.area.y) as usize));
        while word != 0 {
            x += i64::from(word.trailing_zeros());
            word >>= word.trailing_zeros();
            let (site, column) = (self.site_at(Point::new(x, start.y)), (x - self.area.x) % SIDE);
            let piece = word & ((1 << (SIDE - column)) - 1);
            word ^= piece;
            self.panes.sites[site][0].0[place] ^= (piece << column) as u32;
            (0..=USED).for_each(|list| self.panes.add(list, site));
            let (is_left, is_top) = (piece << column & 0xff != 0, (start.y - self.area.y) % SIDE < 2 * STRIDE);
            let height = self.panes.height;
            for (is_read, step) in [(is_top, 1), (is_left, height), (is_top && is_left, height + 1)] {
                self.panes.add(1, if is_read { site - step } else { site });
            }
        }
        self.extend_fence();
    }

    /// Returns whether it has moved.
    fn extend_fence(&mut self) -> bool {
        let before = self.fence;
        let used = self.panes.list(USED);
        for &site in &used[std::mem::replace(&mut self.fenced, used.len())..] {
            let rect = self.rect_of(site as usize);
            if !self.fence.contains(rect.corner()) {
                self.fence = self.fence.union(rect);
            }
        }
        self.fence != before
    }

    /// Draws the fence in, around the sites that still have live cells.
    pub fn tighten_fence(&mut self) {
        self.panes.retain(USED, |[first, second]| !(first.is_empty() & second.is_empty()));
        self.fence = Rect::default();
        self.fenced = 0;
        self.extend_fence();
    }

    /// Runs at most so many laps, and says how many. It stops early when the fence moves or all panes sleep.
    pub fn run(&mut self, laps: u64) -> Result<u64, TooWide> {
        if !self.fence.is_empty() {
            self.make_room(self.fence)?;
        }
        let mut left = laps;
        while left > 0 && self.awake() > 0 {
            self.stepper.run(Laps { panes: &mut self.panes, layout: &self.layout, laps: &mut left });
            if self.extend_fence() {
                break;
            }
        }
        Ok(laps - left)
    }

    /// The panes of the first layer that have live cells, in no order.
    pub fn sites(&self) -> impl Iterator<Item = Site<'_>> {
        let site = |site: usize| Site {
            rect: self.rect_of(site),
            pane: &self.panes.sites[site][0],
            is_awake: self.panes.is_on(1, site),
        };
        self.panes
            .list(USED)
            .iter()
            .map(|&site| site as usize)
            .filter(|&site| !self.panes.sites[site][0].is_empty())
            .map(site)
    }

    /// The panes of the first layer that may differ from what they were a lap ago, with live cells or not.
    pub fn sites_awake(&self) -> impl Iterator<Item = Site<'_>> {
        let site = |site: usize| Site { rect: self.rect_of(site), pane: &self.panes.sites[site][0], is_awake: true };
        self.panes.list(1).iter().map(move |&number| site(number as usize))
    }

    /// The bounds of the other panes that have live cells.
    pub fn bounds_asleep(&self) -> Rect {
        let (height, mut least, mut greatest) = (self.panes.height as u32, [u32::MAX; 2], [0; 2]);
        for &site in self.panes.list(USED) {
            // Without a branch, as none could be predicted.
            let counts = !self.panes.is_on(1, site as usize) & !self.panes.sites[site as usize][0].is_empty();
            let mask = u32::from(counts).wrapping_neg();
            for (axis, place) in [site / height, site % height].into_iter().enumerate() {
                least[axis] = least[axis].min(place | !mask);
                greatest[axis] = greatest[axis].max((place + 1) & mask);
            }
        }
        let [[left, top], [right, bottom]] =
            [least, greatest].map(|corner| corner.map(|place| SIDE * i64::from(place)));
        Rect::between(left, top, right, bottom).offset(self.area.x, self.area.y)
    }

    /// The rows of a pane that have live cells, each with its first cell, in no order.
    #[inline]
    pub fn rows(&self, site: &Site) -> impl Iterator<Item = (Point, u64)> {
        let (corner, top, pane) = (site.rect.corner(), (site.rect.y - self.area.y) as usize, site.pane);
        let busy = pane.0.iter().enumerate().fold(0u32, |busy, (place, &row)| busy | u32::from(row != 0) << place);
        ones(busy.into())
            .map(move |place| (corner.offset(0, self.layout.row(place as usize, top)), pane.0[place as usize].into()))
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
        self.panes.list(USED).iter().map(|&site| u64::from(self.panes.sites[site as usize][0].population())).sum()
    }

    /// A hash of the panes that are awake. When the cells repeat, so does this.
    pub fn fingerprint(&self) -> u64 {
        let hash = |&site: &u32| {
            // Few rows of a pane have cells, so little is lost by folding it first.
            let (rows, mut folded) = (&self.panes.sites[site as usize][0].0, [0u32; 4]);
            for four in rows.as_chunks::<4>().0 {
                folded = std::array::from_fn(|lane| folded[lane].rotate_left(5).wrapping_add(four[lane]));
            }
            Random::keyed(FxBuildHasher.hash_one((folded, self.rect_of(site as usize).corner())), &[]).word()
        };
        self.panes.list(1).iter().map(hash).fold(0, u64::wrapping_add)
    }
}
