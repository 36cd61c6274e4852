//! Where the search keeps each cell, and all else about a problem that never changes.
//!
//! The plane is cut into upright strips of 62 columns, which are stacked into one tall column of words. The outer two
//! bits of a word copy the strips beside it, so a cell's neighbours are always in its own word and the two next to it.
//! One strip is centred on the problem, and most reactions never leave it. The plane reaches so far past the problem
//! that nothing could go to its edge and come back in time.

use fearless_simd::{Level, prelude::*};

use super::{
    background::{Background, BlockIndex},
    codes::{CodeSet, CodeTables, IS_STILL, with_vectors},
    limits::CatalystLimits,
    problem::{CellStates, ProblemCells, mixed, zone_of},
    tally::Place,
};
use crate::life::{BitGrid, Point, Rect, Rule};

/// The columns that a strip owns.
const COLUMNS: i64 = 62;
const OWN_BITS: u64 = !(1 | 1 << 63);

/// A cell, as 64 times the index of its word, plus its bit.
pub(super) type CellIndex = u32;

/// What the problem says about the cells of one word.
#[derive(Clone, Copy, Default)]
pub(super) struct WordMarks {
    /// The cells that are run. None are in the top and bottom words of a strip.
    pub own: u64,
    /// The cells that could be in the zone.
    pub near: u64,
    pub steady: u64,
    pub exempt: u64,
    /// The cells at which a contact is never too early.
    pub untimed: u64,
    /// The place of bit 0, relative to that of the first word.
    pub place: Place,
}

pub(super) struct CellLayout {
    pub level: Level,
    pub rule: Rule,
    pub tables: CodeTables,
    pub limits: CatalystLimits,
    /// The cells that have blocks: the problem, its border, and a ring of empty space.
    area: Rect,
    /// The cell at bit 0 of word 0.
    corner: Point,
    /// The words of one strip.
    pub height: usize,
    pub marks: Vec<WordMarks>,
    /// The block of each cell. Outside the area, that is block 0.
    pub blocks: Vec<[BlockIndex; 64]>,
    /// For each block, its code if only the existing catalysts were there. Any other outcome is a contact.
    pub existing_codes: Vec<u16>,
    pub has_steady_cells: bool,
    pub is_under_way: bool,
    pub active: Vec<CellIndex>,
    pub wanted: Vec<BlockIndex>,
    /// The pictures that the background may not show: each cell's block, and whether it is alive there.
    pub forbidden: Vec<Vec<(BlockIndex, bool)>>,
    /// What the given cells alone imply, or `None` if they cannot be still.
    pub background: Option<Background>,
}

impl CellLayout {
    pub fn new(cells: &ProblemCells, limits: &CatalystLimits, level: Level) -> Self {
        let area = cells.rect().grown(2);
        let tables = CodeTables::new(&cells.rule);
        // To tell that a state has come again, all of it must be right, and not only what could come back.
        let reach = limits.last_generation() / if limits.least_period.is_some() { 1 } else { 2 };
        let plane = area.grown(i64::from(reach) + 2);
        let middle = area.x + area.width as i64 / 2 - COLUMNS / 2;
        let left = middle - COLUMNS * (middle - plane.x).max(0).unsigned_abs().div_ceil(COLUMNS as u64) as i64;
        let strips = plane.right().abs_diff(left).div_ceil(COLUMNS as u64);
        let height = plane.height as usize;
        let mut layout = Self {
            background: given_background(cells, area, &tables, level),
            level,
            rule: cells.rule,
            tables,
            limits: limits.clone(),
            area,
            corner: Point::new(left - 1, plane.y),
            height,
            marks: Vec::new(),
            blocks: Vec::new(),
            existing_codes: area.points().map(|cell| cell.code(|cell| cells.existing.get(cell)) as u16).collect(),
            is_under_way: cells.is_under_way(),
            has_steady_cells: !cells.steady.is_empty(),
            active: Vec::new(),
            wanted: Vec::new(),
            forbidden: Vec::new(),
        };
        let near = zone_of(&mixed(&cells.unknown, &cells.alive, |unknown, alive| unknown | alive));
        for word in 0..strips as usize * height {
            let start = layout.point(64 * word as CellIndex);
            let own = if (1..height - 1).contains(&(word % height)) { OWN_BITS } else { 0 };
            let [near, steady, exempt] = [&near, &cells.steady, &cells.exempt].map(|grid| grid.word_at(start));
            let untimed = if cells.may_meet_exempt_early { exempt } else { 0 };
            let place = [(start.x - layout.corner.x) as i16, (start.y - layout.corner.y) as i16];
            layout.marks.push(WordMarks { own, near, steady, exempt, untimed, place });
            layout.blocks.push(std::array::from_fn(|bit| layout.block(start.offset(bit as i64, 0))));
        }
        layout.active = cells.active.points().map(|cell| layout.index(cell)).collect();
        layout.wanted = cells.wanted.iter().map(|&cell| layout.block(cell)).collect();
        layout
    }

    pub fn forbidding(mut self, pictures: &[CellStates]) -> Self {
        let blocks = |picture: &CellStates| picture.iter().map(|&(cell, alive)| (self.block(cell), alive)).collect();
        self.forbidden = pictures.iter().map(blocks).collect();
        self
    }

    /// A cell's coordinates, relative to the corner.
    #[inline(always)]
    pub fn place(&self, index: CellIndex) -> Place {
        let [x, y] = self.marks[index as usize / 64].place;
        [x + (index % 64) as i16, y]
    }

    pub fn point(&self, index: CellIndex) -> Point {
        let word = index / 64;
        let height = self.height as u32;
        self.corner.offset(i64::from(word / height) * COLUMNS + i64::from(index % 64), i64::from(word % height))
    }

    fn index(&self, cell: Point) -> CellIndex {
        let (x, y) = (cell.x - self.corner.x - 1, cell.y - self.corner.y);
        (64 * (x / COLUMNS * self.height as i64 + y) + x % COLUMNS + 1) as CellIndex
    }

    pub fn block(&self, cell: Point) -> BlockIndex {
        let (x, y) = (cell.x - self.area.x, cell.y - self.area.y);
        if self.area.contains(cell) { (y * self.area.width as i64 + x) as BlockIndex } else { 0 }
    }

    /// The cells whose differences bear directly on the background. They decide all the others.
    pub fn area(&self) -> Rect {
        self.area
    }

    /// The problem and its border: the centres of the blocks that lie wholly in the area.
    pub fn border(&self) -> Rect {
        self.area.grown(-1)
    }
}

fn given_background(cells: &ProblemCells, area: Rect, tables: &CodeTables, level: Level) -> Option<Background> {
    let with_cell: [CodeSet; 9] = std::array::from_fn(|cell| CodeSet::from_fn(|code| code >> cell & 1 == 1));
    let codes = area.points().map(|centre| {
        let given = centre.block().into_iter().zip(&with_cell).filter(|&(cell, _)| !cells.unknown.get(cell));
        let has = |grid: &BitGrid, cell, with: &CodeSet| if grid.get(cell) { *with } else { with.not() };
        given.fold(*tables.yes(IS_STILL), |codes, (cell, with)| codes.and(&has(&cells.alive, cell, with)))
    });
    let mut background = Background::new(codes.collect(), area.width as usize);
    for (block, centre) in (0..).zip(area.points()) {
        if area.grown(-1).contains(centre) {
            background.enqueue(block);
            with_vectors!(level, simd => background.spread(simd, u32::MAX)).then_some(())?;
            background.forget_trail();
        }
    }
    Some(background)
}
