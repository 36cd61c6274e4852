//! Cells as extended Wechsler text, in Catagolue's canonical orientation.

use crate::life::{Point, Rect, Transform};

use super::{BAND, DIGITS, LONGEST_GAP};

/// The apgcode of a still life, such as `xs4_33`. The cells may come in any order, but each only once.
///
/// The text grows with the cells' spread: by a character for every 5 rows and for every 20 columns.
pub(crate) fn still_life_code(cells: &[Point]) -> String {
    format!("xs{}_{}", cells.len(), canonical(cells))
}

/// The least text of the eight orientations, by [`rank`].
pub(super) fn canonical(cells: &[Point]) -> String {
    let Some(bounds) = cells.iter().map(|cell| Rect::new(cell.x, cell.y, 1, 1)).reduce(Rect::union) else {
        return "0".into();
    };
    let mut best = String::new();
    let mut text = WechslerText::default();
    let small = Small::new(cells, bounds);
    for transform in 0..8 {
        text.clear();
        match &small {
            Some(small) => small.encode(transform, &mut text),
            None => encode_scattered(cells, bounds, Transform(transform), &mut text),
        }
        if best.is_empty() || rank(&text.written) < rank(&best) {
            std::mem::swap(&mut best, &mut text.written);
        }
    }
    best
}

/// Catagolue prefers the shortest text, and among those the first in ASCII order.
pub(super) fn rank(text: &str) -> (usize, &str) {
    (text.len(), text)
}

/// Cells that fit a square of 64, as a word for each column and a word for each row.
struct Small {
    lines: [[u64; 64]; 2],
    sides: [usize; 2],
}

impl Small {
    fn new(cells: &[Point], bounds: Rect) -> Option<Self> {
        if bounds.width.max(bounds.height) > 64 {
            return None;
        }
        let mut lines = [[0; 64]; 2];
        for cell in cells {
            let (x, y) = ((cell.x - bounds.x) as usize, (cell.y - bounds.y) as usize);
            lines[0][x] |= 1 << y;
            lines[1][y] |= 1 << x;
        }
        Some(Self { lines, sides: [bounds.width as usize, bounds.height as usize] })
    }

    fn encode(&self, orientation: u8, text: &mut WechslerText) {
        let (axis, backwards, upside_down) = (usize::from(orientation & 1), orientation & 2 != 0, orientation & 4 != 0);
        let (width, height) = (self.sides[axis], self.sides[1 - axis]);
        for (band, top) in (0..).zip((0..height).step_by(BAND as usize)) {
            for x in 0..width {
                let column = self.lines[axis][if backwards { width - 1 - x } else { x }];
                let column = if upside_down { column.reverse_bits() >> (64 - height) } else { column };
                text.push(band, x as u64, (column >> top & 31) as u8);
            }
        }
    }
}

fn encode_scattered(cells: &[Point], bounds: Rect, transform: Transform, text: &mut WechslerText) {
    let place = |&cell: &Point| {
        let cell = transform.apply(cell, bounds);
        let (x, y) = (cell.x.abs_diff(bounds.x), cell.y.abs_diff(bounds.y));
        (y / BAND, x, 1 << (y % BAND))
    };
    let mut places: Vec<(u64, u64, u8)> = cells.iter().map(place).collect();
    places.sort_unstable();
    for column in places.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        text.push(column[0].0, column[0].1, column.iter().fold(0, |bits, place| bits | place.2));
    }
}

/// WechslerText under construction, and the place that it has reached.
#[derive(Default)]
struct WechslerText {
    written: String,
    band: u64,
    x: u64,
}

impl WechslerText {
    fn clear(&mut self) {
        self.written.clear();
        self.band = 0;
        self.x = 0;
    }

    /// Adds a column, which lies after those already added.
    #[inline]
    fn push(&mut self, band: u64, x: u64, column: u8) {
        if column == 0 {
            return;
        }
        while self.band < band {
            self.written.push('z');
            self.band += 1;
            self.x = 0;
        }
        while self.x < x {
            let gap = (x - self.x).min(LONGEST_GAP);
            match gap {
                1 => self.written.push('0'),
                2 => self.written.push('w'),
                3 => self.written.push('x'),
                _ => self.written.extend(['y', DIGITS[gap as usize - 4].into()]),
            }
            self.x += gap;
        }
        self.written.push(DIGITS[usize::from(column)].into());
        self.x += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Pattern, Random};

    #[test]
    fn well_known_still_lifes_get_their_catagolue_codes() {
        for (rle, code) in [
            ("!", "xs0_0"),
            ("2o$2o!", "xs4_33"),
            ("b2o$o2bo$b2o!", "xs6_696"),
            ("b2o$o2bo$bobo$2bo!", "xs7_2596"),
            ("2o$obo$bo!", "xs5_253"),
            ("2o$obo$2bo$2b2o!", "xs7_178c"),
            ("2o$obo$b2o$3b2o$3bobo$4b2o!", "xs12_g8o653z11"),
            ("2o$o$2bo$b2o!", "xs6_39c"),
        ] {
            assert_eq!(still_life_code(&rle.parse::<Pattern>().unwrap().live_cells().unwrap()), code);
        }
    }

    #[test]
    fn the_small_path_agrees_with_the_general_one() {
        for seed in 0..300 {
            let mut random = Random::keyed(seed, &[]);
            let (area, rarity) = (Rect::new(-9, 4, 1 + random.below(64), 1 + random.below(64)), 1 + random.below(300));
            let cells: Vec<Point> = area.points().filter(|_| random.below(rarity) == 0).collect();
            let Some(bounds) = Pattern::from_cells(cells.clone(), Default::default()).unwrap().bounds() else {
                continue;
            };
            let texts = (0..8).map(|transform| {
                let mut text = WechslerText::default();
                encode_scattered(&cells, bounds, Transform(transform), &mut text);
                text.written
            });
            assert_eq!(Some(canonical(&cells)), texts.min_by(|a, b| rank(a).cmp(&rank(b))), "seed {seed}");
        }
    }
}
