//! A catalyst of the list in one of its turns.

use super::arena::{Bitplane, Spot};
use crate::{
    life::{Point, Rect, Rule, Turn, bounds_of, ones},
    signal::turned,
};

/// The most cells along one side of a catalyst.
pub(crate) const MAX_CATALYST_SIDE: u64 = 28;

/// Its coordinates start at the top left corner of its zone, which is its cells with their neighbours.
pub(super) struct Oriented {
    pub cells: Vec<Point>,
    /// Of the zone.
    pub width: usize,
    pub height: usize,
    /// The rows of its cells and of its zone.
    pub rows: Vec<u64>,
    pub zone: Vec<u64>,
    /// The rows that have its cells, four at a time.
    pub fours: Vec<[u64; 4]>,
    /// Those of all within two cells of it, which start one cell further up and to the left.
    surround: Vec<u64>,
}

/// An oriented catalyst in a place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Placing {
    pub corner: Spot,
    pub shape: u16,
}

impl Oriented {
    /// Each different turn of each.
    pub fn all(catalysts: &[Vec<Point>]) -> Vec<Self> {
        let mut all = Vec::<Self>::new();
        for shape in catalysts.iter().flat_map(|cells| Turn::ALL.map(|turn| Self::new(cells, turn))) {
            if all.iter().all(|known| known.cells != shape.cells) {
                all.push(shape);
            }
        }
        all
    }

    /// From the coordinates of a catalyst's cells to those of its shape in a turn.
    pub fn motion(cells: &[Point], turn: Turn) -> impl Fn(Point) -> Point + use<> {
        let corner = turn.apply_to_rect(bounds_of(cells.iter().copied())).corner();
        move |cell| turn.apply(cell).offset(1 - corner.x, 1 - corner.y)
    }

    pub fn new(cells: &[Point], turn: Turn) -> Self {
        let cells = Vec::from_iter(turned(cells, turn).into_iter().map(|cell| cell.offset(1, 1)));
        let Rect { width, height, .. } = bounds_of(cells.iter().copied()).grown(1);
        let mut rows = vec![0; height as usize];
        cells.iter().for_each(|cell| rows[cell.y as usize] |= 1 << cell.x);
        let grown = |rows: &[u64]| {
            let row = |y: usize| rows.iter().take(y + 1).skip(y.saturating_sub(2)).fold(0, |all, row| all | row);
            Vec::from_iter((0..rows.len() + 2).map(row).map(|row| row | row << 1 | row << 2))
        };
        let zone = Vec::from_iter(grown(&rows)[1..=height as usize].iter().map(|row| row >> 1));
        let four = |rows: &[u64]| std::array::from_fn(|y| rows.get(y).copied().unwrap_or(0));
        let fours = rows[1..rows.len() - 1].chunks(4).map(four).collect();
        Self { fours, cells, width: width as usize, height: height as usize, surround: grown(&zone), rows, zone }
    }

    /// The neighbourhood code that these rows give a cell.
    pub fn code(rows: &[u64], x: usize, y: usize) -> usize {
        let three = |y: usize| rows.get(y).map_or(0, |row| (row << 1 >> x & 7) as usize);
        three(y.wrapping_sub(1)) | three(y) << 3 | three(y + 1) << 6
    }

    /// Whether it may stand here: on no barred cell, touching no other, and still together with them.
    pub fn fits(&self, corner: Spot, background: &Bitplane, barred: &Bitplane, rule: &Rule) -> bool {
        let (left, top) = (usize::from(corner.x), usize::from(corner.y));
        if background.meets(left, top, &self.zone) || barred.meets(left, top, &self.rows) {
            return false;
        } else if !background.meets(left - 1, top - 1, &self.surround) {
            return true;
        }
        let mut others = [0, background.row(left - 1, top - 1), background.row(left - 1, top)];
        self.zone.iter().enumerate().all(|(y, &zone)| {
            others = [others[1], others[2], background.row(left - 1, top + y + 1)];
            let near = others[0] | others[1] | others[2];
            let code = |x: i64| (others[0] >> x & 7 | (others[1] >> x & 7) << 3 | (others[2] >> x & 7) << 6) as usize;
            ones(zone & (near | near >> 1 | near >> 2))
                .all(|x| !rule.next(code(x) | Self::code(&self.rows, x as usize, y)))
        })
    }
}
