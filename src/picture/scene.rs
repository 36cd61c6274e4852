//! What each cell of a picture looks like.

use super::{
    PictureOptions,
    layout::Layout,
    theme::{Ink, Theme},
};
use crate::life::{Hint, Pattern, Point, Rect, Result, Strips, ones};

/// The rows of cells that are fetched at a time.
pub(super) const BAND_ROWS: u64 = 64;

/// A cell's state and marks, numbered so that they can index a table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct CellStyle(pub u8);

impl CellStyle {
    const STATES: [Ink; 5] = [Ink::Dead, Ink::Alive, Ink::FixedDead, Ink::FixedAlive, Ink::Outside];
    const FIXED: u8 = 2;
    const OUTSIDE: u8 = 4;
    const VIOLATION: u8 = 5;
    /// Times the hint plus 10, which is from 1 to 19.
    const HINT: u8 = 10;

    pub fn state(self) -> Ink {
        Self::STATES[usize::from(self.0 % Self::VIOLATION)]
    }

    pub fn is_violation(self) -> bool {
        self.0 % Self::HINT >= Self::VIOLATION
    }

    pub fn hint(self) -> Option<i32> {
        (self.0 >= Self::HINT).then(|| i32::from(self.0 / Self::HINT) - 10)
    }
}

pub(super) struct Scene<'a> {
    pub pattern: &'a Pattern,
    pub layout: &'a Layout,
    pub theme: Theme,
    pub violations: Strips,
    /// In reading order.
    pub hints: Vec<Hint>,
    /// Whether the space around the board has its own colour. In a plain picture it is just more dead cells.
    shows_edge: bool,
}

impl<'a> Scene<'a> {
    pub fn new(pattern: &'a Pattern, layout: &'a Layout, options: &PictureOptions) -> Result<Self> {
        Ok(Self {
            pattern,
            layout,
            theme: options.theme,
            violations: if options.violations { pattern.violation_set()? } else { Strips::default() },
            hints: if options.hints && layout.has_marks() { pattern.hints()? } else { Vec::new() },
            shows_edge: layout.area != layout.board && (options.violations || pattern.topology().grid().is_some()),
        })
    }

    /// Whether there are only live and dead cells.
    pub fn is_plain(&self) -> bool {
        !self.shows_edge && self.violations.is_empty() && self.hints.is_empty() && self.pattern.fixed.is_empty()
    }

    /// The looks of a band of the layout's area, in reading order.
    pub fn looks(&self, band: Rect) -> Vec<CellStyle> {
        let (width, board) = (band.width as usize, self.layout.board);
        let (cells, mut looks) = (self.pattern.window(band), Vec::with_capacity(band.area() as usize + 64));
        let mut marked = vec![0; width.div_ceil(64)];
        for (y, words) in cells.rows() {
            let start = looks.len();
            for bytes in words.iter().map(|word| word.to_le_bytes()) {
                looks.extend(bytes.map(spread_bits).as_flattened().iter().map(|&alive| CellStyle(alive)));
            }
            looks.truncate(start + width);
            let row = &mut looks[start..];
            if !self.pattern.fixed.is_empty() {
                self.pattern.fixed.read_row(Point::new(band.x, y), &mut marked);
                mark(row, &marked, CellStyle::FIXED);
            }
            if self.shows_edge {
                let outside = (band.x..).zip(row.iter_mut()).filter(|&(x, _)| !board.contains(Point::new(x, y)));
                outside.for_each(|(_, look)| *look = CellStyle(CellStyle::OUTSIDE));
            }
            if !self.violations.is_empty() {
                self.violations.read_row(Point::new(band.x, y), &mut marked);
                mark(row, &marked, CellStyle::VIOLATION);
            }
        }
        let hints = self.hints[self.hints.partition_point(|hint| hint.cell.y < band.y)..].iter();
        for hint in hints.take_while(|hint| hint.cell.y < band.bottom()).filter(|hint| band.contains(hint.cell)) {
            let index = (hint.cell.y - band.y) as usize * width + (hint.cell.x - band.x) as usize;
            looks[index].0 += CellStyle::HINT * (hint.delta.clamp(-9, 9) + 10) as u8;
        }
        looks
    }
}

/// A byte for each bit, lowest first.
fn spread_bits(bits: u8) -> [u8; 8] {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    let own_bit = (u64::from(bits) * EACH_BYTE) & 0x8040_2010_0804_0201;
    ((own_bit + 0x7f * EACH_BYTE) >> 7 & EACH_BYTE).to_le_bytes()
}

fn mark(row: &mut [CellStyle], marked: &[u64], by: u8) {
    for (looks, &word) in row.chunks_mut(64).zip(marked) {
        for x in ones(word) {
            looks.get_mut(x as usize).into_iter().for_each(|look| look.0 += by);
        }
    }
}
