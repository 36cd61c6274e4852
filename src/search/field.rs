//! A board under search: which cells may change, what toggling one would do, and how many violations are left.
//!
//! Under a symmetry the board is kept symmetric, and a toggle changes a cell together with its images.

use super::Tone;
use crate::life::{BitGrid, Board, Effect, HintTable, Point, Rect, Result, Surface, Symmetry, World, ones};

/// A reason, plain from the start, why no toggles can make a board still.
#[derive(Debug)]
pub(crate) enum Obstacle {
    /// Cells that may not change, and differ from an image that may not either.
    Asymmetry(Vec<Point>),
    /// Violations with no free cell in their 3×3 block.
    OutOfReach(Vec<Point>),
}

pub(crate) struct Field {
    pub board: Board,
    /// The cells that may not change, with their images.
    pub fixed: BitGrid,
    pub(super) symmetry: Symmetry,
    table: HintTable,
    pub violations: u64,
    /// The toggles made. A cell and its images count as one.
    pub steps: u64,
    pub obstacle: Option<Obstacle>,
    /// The densities to steer for, kept up to date with the cells.
    pub tone: Option<Tone>,
}

impl Field {
    /// Under a symmetry, a drawing gains its images, unless they would choke the board.
    pub fn new(board: Board, symmetry: Symmetry) -> Result<Self> {
        Self::prepare(board, symmetry, true)
    }

    /// Under a symmetry, one part of a soup is copied to the others, so that it keeps its density.
    pub fn of_soup(board: Board, symmetry: Symmetry) -> Result<Self> {
        Self::prepare(board, symmetry, false)
    }

    /// A copy of a part of a still field. Where the copy is cut off it has violations, which are not counted.
    pub(super) fn of_part(board: Board, whole: &Self, tone: Tone) -> Self {
        let (fixed, table) = (board.all_fixed().into_owned(), whole.table.clone());
        Self { board, fixed, symmetry: Symmetry::C1, table, violations: 0, steps: 0, obstacle: None, tone: Some(tone) }
    }

    fn prepare(board: Board, symmetry: Symmetry, is_drawing: bool) -> Result<Self> {
        board.topology().check_rule(&board.rule())?;
        symmetry.check_fits(board.rect())?;
        let fixed = board.all_fixed();
        // A fresh grid takes no memory until it is written to; a copy would.
        let fixed = if fixed.is_empty() { BitGrid::new(board.rect()) } else { fixed.into_owned() };
        let table = HintTable::new(&board.rule());
        let mut field = Self { board, fixed, symmetry, table, violations: 0, steps: 0, obstacle: None, tone: None };
        field.obstacle = field.impose_symmetry(is_drawing).or_else(|| field.violations_out_of_reach());
        field.recount();
        Ok(field)
    }

    /// Catches up with cells that were changed directly.
    pub(super) fn recount(&mut self) {
        self.violations = self.board.violation_count();
        self.tone.iter_mut().for_each(|tone| tone.recount_in(&self.board.cells, self.board.rect()));
    }

    fn impose_symmetry(&mut self, is_drawing: bool) -> Option<Obstacle> {
        if self.symmetry == Symmetry::C1 {
            return None;
        }
        let (symmetry, cells) = (self.symmetry, &self.board.cells);
        let mut wanted = symmetry.with_images(cells);
        if !is_drawing || u128::from(wanted.population()) * 2 > cells.rect().area() {
            wanted = symmetry.leaders(cells.rect());
            wanted.combine(cells, |leaders, cells| leaders & cells);
            wanted = symmetry.with_images(&wanted);
        }
        match symmetry.impose(cells, &self.fixed, wanted) {
            Ok(cells) => self.board.cells = cells,
            Err(clash) => return Some(Obstacle::Asymmetry(clash)),
        }
        self.fixed = self.symmetry.with_images(&self.fixed);
        None
    }

    fn violations_out_of_reach(&self) -> Option<Obstacle> {
        if self.fixed.is_empty() {
            return None;
        }
        let violations = self.board.violations_in(self.board.rect_with_border());
        let stuck = violations.points().filter(|cell| cell.block().into_iter().all(|p| self.free_cell(p).is_none()));
        let stuck: Vec<Point> = stuck.collect();
        (!stuck.is_empty()).then_some(Obstacle::OutOfReach(stuck))
    }

    #[inline]
    pub fn rect(&self) -> Rect {
        self.board.rect()
    }

    pub(super) fn wraps(&self) -> bool {
        self.board.topology().surface() == Surface::PLAIN_TORUS
    }

    /// The cell at `point`, after wrapping, if it is on the board and may change.
    #[inline]
    pub(super) fn free_cell(&self, point: Point) -> Option<Point> {
        let cell = if self.rect().contains(point) { point } else { self.board.topology().fold(point)? };
        (self.rect().contains(cell) && !self.fixed.get(cell)).then_some(cell)
    }

    /// At least `width` cells of a grid of the board's size, from `start` rightwards and round a torus.
    #[inline(always)]
    pub(super) fn word_of(&self, grid: &BitGrid, start: Point, width: u64) -> u64 {
        let rect = self.rect();
        if !self.wraps() || rect.contains(start) && start.x + width as i64 <= rect.right() {
            return grid.word_at(start);
        }
        self.word_round_torus(grid, start, width)
    }

    #[inline(never)]
    fn word_round_torus(&self, grid: &BitGrid, start: Point, width: u64) -> u64 {
        let rect = self.rect();
        let start = self.board.topology().fold(start).unwrap_or(start);
        let laps = (0..).map(|lap| start.offset(-lap * rect.width as i64, 0));
        laps.take_while(|lap| lap.x + width as i64 > rect.x).fold(0, |word, lap| word | grid.word_at(lap))
    }

    pub(super) fn is_violation(&self, cell: Point) -> bool {
        let [above, level, below] = self.square(cell, 3);
        World::rule(&self.board).changes((above & 7 | (level & 7) << 3 | (below & 7) << 6) as usize)
    }

    /// The rows of the square of cells around `centre`, with room for up to N. Further cells may follow in each.
    #[inline(always)]
    fn square<const N: usize>(&self, centre: Point, side: usize) -> [u64; N] {
        let (corner, mut rows) = (centre.offset(-(side as i64 / 2), -(side as i64 / 2)), [0; N]);
        let is_across_edge = self.wraps() && !self.rect().grown(-(side as i64 / 2)).contains(centre);
        for (dy, row) in (0..).zip(&mut rows[..side]) {
            let (cells, start) = (&self.board.cells, corner.offset(0, dy));
            *row = if is_across_edge { self.word_round_torus(cells, start, side as u64) } else { cells.word_at(start) };
        }
        rows
    }

    /// Calls `visit` with each violation in a cell's 3×3 block, and its place there in reading order.
    #[inline]
    pub(super) fn for_each_violation_around(&self, cell: Point, mut visit: impl FnMut(u8, Point)) {
        let rows = self.square::<5>(cell, 5).map(|row| row as usize);
        let violates = |place: usize| {
            let row = |dy: usize| (rows[place / 3 + dy] >> (place % 3) & 7) << (3 * dy);
            u64::from(World::rule(&self.board).changes(row(0) | row(1) | row(2))) << place
        };
        for place in ones((0..9).map(violates).sum()) {
            if let Some(violation) = self.board.topology().fold(cell.offset(place % 3 - 1, place / 3 - 1)) {
                visit(place as u8, violation);
            }
        }
    }

    /// What toggling each of the N×N cells around `centre` would do, were it a cell on its own on the open plane.
    #[inline]
    fn plain_effects<const N: usize>(&self, centre: Point) -> [[Effect; N]; N] {
        self.table.effects(&self.square::<10>(centre, N + 4))
    }

    /// Calls `visit` with each free cell of the N×N square around `centre` and its hint, if it has one.
    #[inline]
    pub(super) fn for_each_hint<const N: usize>(&mut self, centre: Point, mut visit: impl FnMut(Point, Option<i32>)) {
        let half = N as i64 / 2;
        let effects = self.plain_effects::<N>(centre);
        // Nearly every step of a search is in a box or far from the edges, and needs none of the care further down.
        let is_box = self.board.topology().surface() == Surface::Open;
        if self.symmetry == Symmetry::C1 && (is_box || self.rect().grown(-1 - half).contains(centre)) {
            for (y, row) in effects.iter().enumerate() {
                let start = centre.offset(-half, y as i64 - half);
                let fixed = self.fixed.word_at(start) | !self.rect().word_at(start);
                for (x, effect) in row.iter().enumerate() {
                    if fixed >> x & 1 == 0 {
                        visit(start.offset(x as i64, 0), (effect.before > 0).then_some(effect.delta.into()));
                    }
                }
            }
            return;
        }
        for (dy, row) in (-half..).zip(effects) {
            for (dx, effect) in (-half..).zip(row) {
                let Some(cell) = self.free_cell(centre.offset(dx, dy)) else { continue };
                let hint = if !self.is_entangled(cell) {
                    (effect.before > 0).then(|| i32::from(effect.delta) * self.orbit_size(cell))
                } else {
                    let (is_candidate, hint) = self.try_out(cell);
                    is_candidate.then_some(hint)
                };
                visit(cell, hint);
            }
        }
    }

    /// A cell's share of an amount that counts its images too.
    #[inline]
    pub(super) fn per_image(&self, cell: Point, amount: i32) -> i32 {
        if self.symmetry == Symmetry::C1 { amount } else { amount / self.orbit_size(cell) }
    }

    #[inline]
    fn orbit_size(&self, cell: Point) -> i32 {
        if self.symmetry == Symmetry::C1 {
            return 1;
        }
        let transforms = self.symmetry.transforms();
        (transforms.len() / transforms.filter(|transform| transform.apply(cell, self.rect()) == cell).count()) as i32
    }

    /// Whether part of a cell's 3×3 block does not exist, or occurs in it twice.
    fn has_odd_block(&self, cell: Point) -> bool {
        match self.board.topology().surface() {
            Surface::Open => false,
            Surface::Bounded => !self.rect().grown(-1).contains(cell),
            _ => self.rect().width.min(self.rect().height) < 3,
        }
    }

    /// Whether the table cannot give a cell's hint: its block is odd, or overlaps that of one of its images.
    fn is_entangled(&self, cell: Point) -> bool {
        let rect = self.rect();
        let is_near = |distance: u64, side: u64| distance <= 2 || self.wraps() && side - distance <= 2;
        self.has_odd_block(cell)
            || self.symmetry.transforms().map(|transform| transform.apply(cell, rect)).any(|image| {
                image != cell
                    && is_near(image.x.abs_diff(cell.x), rect.width)
                    && is_near(image.y.abs_diff(cell.y), rect.height)
            })
    }

    /// Toggles a cell's images one after another, adding up their effects, and puts them back. Returns whether the cell
    /// has a violation in its block, and the sum.
    fn try_out(&mut self, cell: Point) -> (bool, i32) {
        let (mut is_candidate, mut hint) = (None, 0);
        for image in self.symmetry.orbit(cell, self.rect()) {
            let (before, after) = if self.has_odd_block(image) {
                self.board.recount(&[image])
            } else {
                let [[Effect { before, delta }]] = self.plain_effects(image);
                (before.into(), i32::from(before) + i32::from(delta))
            };
            is_candidate.get_or_insert(before > 0);
            hint += after - before;
            self.board.cells.toggle(image);
        }
        self.toggle_orbit(cell);
        (is_candidate == Some(true), hint)
    }

    #[inline]
    fn toggle_orbit(&mut self, cell: Point) {
        if self.symmetry == Symmetry::C1 {
            return self.board.cells.toggle(cell);
        }
        self.symmetry.orbit(cell, self.rect()).for_each(|image| self.board.cells.toggle(image));
    }

    /// Takes a step. `hint` is the cell's.
    #[inline]
    pub(super) fn toggle(&mut self, cell: Point, hint: i32) {
        self.take_back(cell);
        self.violations = self.violations.strict_add_signed(hint.into());
        self.steps += 1;
    }

    /// Takes a step at a free cell that need not be near a violation.
    pub(super) fn toggle_anywhere(&mut self, cell: Point) {
        let (_, hint) = self.try_out(cell);
        self.toggle(cell, hint);
    }

    /// Toggles a cell, and leaves it to the caller to restore the number of violations.
    #[inline]
    pub(super) fn take_back(&mut self, cell: Point) {
        self.toggle_orbit(cell);
        let (born, rect) = (self.board.get(cell), self.board.rect());
        match &mut self.tone {
            Some(tone) if self.symmetry == Symmetry::C1 => tone.note_toggle(cell, born),
            Some(tone) => self.symmetry.orbit(cell, rect).for_each(|image| tone.note_toggle(image, born)),
            None => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Random, testing};

    #[test]
    fn hints_of_whole_orbits_agree_with_a_recount() {
        for seed in 0..150 {
            let mut random = Random::keyed(seed, &[]);
            let (rule, side) = (testing::rule(&mut random, false), 1 + random.below(11));
            let symmetry = Symmetry::ALL[random.index(10)];
            let mut field = Field::new(testing::soup(&mut random, rule, side, side), symmetry).unwrap();
            let (board, before) = (field.board.clone(), testing::plain_violations(&field.board));
            let centre = board.rect().corner().offset(random.below(side) as i64, random.below(side) as i64);
            field.for_each_hint::<3>(centre, |cell, hint| {
                let mut toggled = board.clone();
                symmetry.orbit(cell, board.rect()).for_each(|image| toggled.cells.toggle(image));
                let delta = testing::plain_violations(&toggled).len() as i32 - before.len() as i32;
                let is_near =
                    cell.block().iter().filter_map(|&p| board.topology().fold(p)).any(|p| before.contains(&p));
                assert_eq!(hint, is_near.then_some(delta), "seed {seed}");
            });
            assert_eq!(field.board, board);
        }
    }
}
