//! The focused walk within one tile of the board, many violations at a time.
//!
//! No list of violations is kept. A toggle can only make or leave violations in its own 3×3 block, so a *pass* looks
//! at the blocks of the last pass's toggles, and answers each violation there with a new toggle. It looks at the same
//! place of every block before the next place. Violations that follow each other are thus far apart, and can be
//! worked on together.

use fearless_simd::{Level, Simd, dispatch};

use super::{
    kernel::{self, ALIVE, BATCH, Batch, CHANGED, Costs, FIXED, FOREIGN},
    tuning,
};
use crate::{
    life::{BitGrid, Point, Random, Rect, ones},
    search::{Field, patience::Patience, seams::inset_where_joined, tone::CELL},
};

/// The cells are a square of 256², so that a position is a `u16` and needs no bounds check.
const STRIDE: usize = 256;
const BYTES: usize = STRIDE * (STRIDE + 6);

/// A violation on the border reaches cells three away, whose counts need a fourth.
const HALO: i64 = 4;
pub(super) const MAX_SIDE: u64 = (STRIDE as i64 - 2 * HALO) as u64;

/// From a cell to each place of its 3×3 block. The rest pads the table to four bits.
const PLACES: [i16; 16] = [-257, -256, -255, -1, 0, 1, 255, 256, 257, 0, 0, 0, 0, 0, 0, 0];

/// What the tiles of a round read. It does not change while they run.
pub(super) struct TileContext<'a> {
    pub field: &'a Field,
    /// The cells as the round found them.
    pub cells: &'a BitGrid,
    pub home: Option<&'a BitGrid>,
    /// Under a symmetry, the cells that are left to be mirrored.
    pub followers: Option<&'a BitGrid>,
}

pub(super) struct Tile {
    /// The cells that it may toggle. On a torus this can reach past the edge.
    rect: Rect,
    cells: Box<[u8; BYTES]>,
    tone: Option<TileTone>,
    /// The toggles of the last pass, and those of this one.
    blocks: Vec<u16>,
    toggled: Vec<u16>,
    /// The places that this pass has yet to look at, the next one last.
    places: Vec<usize>,
    passes: u64,
    patience: Patience,
    random: Random,
}

/// Each bit of a byte as the lowest bit of a byte.
const SPREAD: [u64; 256] = {
    let (mut table, mut bits) = ([0; 256], 1);
    while bits < 256 {
        table[bits] = table[bits / 2] << 8 | (bits % 2) as u64;
        bits += 1;
    }
    table
};

fn position(x: i64, y: i64) -> u16 {
    ((y + HALO) * STRIDE as i64 + x + HALO) as u16
}

impl Tile {
    pub fn load(around: &TileContext, rect: Rect, random: Random) -> Self {
        let field = around.field;
        // Where tiles meet, violations are left for a later round, whose tiles meet elsewhere.
        let own = if field.wraps() {
            rect.grown(-1)
        } else {
            inset_where_joined(rect, field.rect(), field.board.rect_with_border())
        };
        let mut tile = Self {
            rect,
            cells: vec![FOREIGN | FIXED; BYTES].try_into().expect("the length is right"),
            tone: TileTone::load(field, rect),
            blocks: Vec::new(),
            toggled: Vec::new(),
            places: Vec::new(),
            passes: 0,
            patience: Patience::new(tuning::TILE_PATIENCE),
            random,
        };
        tile.load_cells(around, own);
        // The first pass looks at blocks that cover the tile, taking every fourth so that neighbours come far apart.
        for (first_x, first_y) in (0..16).map(|phase| (phase % 4 * 3, phase / 4 * 3)) {
            for y in (first_y..rect.height as i64 + 2).step_by(12) {
                tile.blocks.extend((first_x..rect.width as i64 + 2).step_by(12).map(|x| position(x, y)));
            }
        }
        tile.shuffle_places();
        tile
    }

    fn load_cells(&mut self, around: &TileContext, own: Rect) {
        const RUN: usize = 56;
        let all = self.rect.grown(HALO);
        for x in (all.x..all.right()).step_by(RUN) {
            let word =
                |grid: &BitGrid, dx: i64, y: i64| around.field.word_of(grid, Point::new(x + dx, y), RUN as u64 + 2);
            let outside = |rect: Rect, y: i64| !rect.word_at(Point::new(x, y));
            let mut rows = [0, word(around.cells, -1, all.y - 1), word(around.cells, -1, all.y)];
            for (y, bytes) in (all.y..all.bottom()).zip(self.cells.chunks_exact_mut(STRIDE)) {
                rows = [rows[1], rows[2], word(around.cells, -1, y + 1)];
                let alive = rows[1] >> 1;
                let changed = around.home.map_or(0, |home| alive ^ word(home, 0, y));
                let followers = around.followers.map_or(0, |followers| word(followers, 0, y));
                let fixed = outside(self.rect, y) | word(&around.field.fixed, 0, y) | followers;
                let beside_followers = around.followers.map_or(0, |followers| {
                    let any = word(followers, -1, y - 1) | word(followers, -1, y) | word(followers, -1, y + 1);
                    any | any >> 1 | any >> 2
                });
                let foreign = outside(own, y) | beside_followers;
                // Each column's live cells as a two-digit number.
                let (ones, twos) = (rows[0] ^ rows[1] ^ rows[2], rows[0] & rows[1] | rows[2] & (rows[0] ^ rows[1]));
                let bytes = bytes[(x - all.x) as usize..].as_chunks_mut::<8>().0;
                for (shift, eight) in (0..RUN).step_by(8).zip(bytes) {
                    let spread = |word: u64| SPREAD[usize::from((word >> shift) as u8)];
                    let block: u64 = (0..3).map(|dx| spread(ones >> dx) + 2 * spread(twos >> dx)).sum();
                    let flags = [(alive, ALIVE - 1), (changed, CHANGED), (foreign, FOREIGN), (fixed, FIXED)];
                    let flags: u64 = flags.into_iter().map(|(word, flag)| spread(word) * u64::from(flag)).sum();
                    *eight = (block + flags).to_le_bytes();
                }
            }
        }
    }

    /// The tile's cells as they are now.
    pub fn cells(&self) -> BitGrid {
        BitGrid::from_rows(self.rect, |y, row| {
            let bytes = &self.cells[usize::from(position(0, y - self.rect.y))..];
            for (word, bytes) in row.iter_mut().zip(bytes.as_chunks::<64>().0) {
                // The product gathers the lowest bit of each byte in the top byte.
                let gather = |eight| {
                    ((u64::from_le_bytes(eight) / u64::from(ALIVE)) & SPREAD[255]).wrapping_mul(0x0102_0408_1020_4080)
                        >> 56
                };
                *word = bytes.as_chunks::<8>().0.iter().rev().fold(0, |word, &eight| word << 8 | gather(eight));
            }
        })
    }

    /// The violations that are this tile's to mend.
    pub fn violations(&self, costs: &Costs) -> u64 {
        let mut count = 0;
        let (all, level) = (self.rect.grown(HALO), Level::new());
        for row in self.cells.chunks_exact(STRIDE).take(all.height as usize) {
            for bytes in &row.as_chunks::<64>().0[..all.width.div_ceil(64) as usize] {
                count += dispatch!(level, simd => kernel::find_violations(simd, costs, bytes)).count_ones();
            }
        }
        count.into()
    }

    pub fn is_finished(&self) -> bool {
        self.blocks.is_empty()
    }

    /// Works until it has made at least `toggles` more toggles, or is finished, and returns their number.
    pub fn advance(&mut self, level: Level, costs: &Costs, toggles: u64) -> u64 {
        let mut made = 0;
        while made < toggles && !self.is_finished() {
            match self.places.pop() {
                Some(place) => made += dispatch!(level, simd => self.look_at(simd, costs, place)),
                None => self.start_pass(),
            }
        }
        made
    }

    fn start_pass(&mut self) {
        std::mem::swap(&mut self.blocks, &mut self.toggled);
        self.toggled.clear();
        self.passes += 1;
        if self.patience.has_run_out(self.passes, self.blocks.len() as u64) {
            self.blocks.clear();
        }
        // Where violations cannot be mended, more and more blocks cover the same ones.
        if self.blocks.len() as u128 > self.rect.area() {
            let mut seen = [0u64; 1 << 10];
            self.blocks.retain(|&block| {
                let (word, bit) = (&mut seen[usize::from(block / 64)], 1 << (block % 64));
                std::mem::replace(word, *word | bit) & bit == 0
            });
        }
        self.shuffle_places();
    }

    /// A fixed order would give the result a grain.
    fn shuffle_places(&mut self) {
        for place in 0..9 {
            self.places.insert(self.random.index(place + 1), place);
        }
    }

    /// Answers the violations at one place of every block, and returns the number of toggles.
    #[inline(always)]
    fn look_at<S: Simd>(&mut self, simd: S, costs: &Costs, place: usize) -> u64 {
        let Self { cells, tone, blocks, toggled, random, .. } = self;
        let by_place = costs.by_place((self.passes > 0).then_some(8 - place));
        let (mut batch, mut foci, mut found) = (Batch::default(), [0u16; 128], 0);
        let (mut groups, before) = (blocks.chunks(64), toggled.len());
        let offset = PLACES[place];
        let focus = |block: u16| block.wrapping_add_signed(offset);
        loop {
            while found < BATCH
                && let Some(group) = groups.next()
            {
                // A mask first, since a branch on each block could not be predicted.
                let mut bytes = [FOREIGN; 64];
                bytes.iter_mut().zip(group).for_each(|(byte, &block)| *byte = cells[usize::from(focus(block))]);
                for index in ones(kernel::find_violations(simd, costs, &bytes)) {
                    foci[found % 128] = focus(group[index as usize]);
                    found += 1;
                }
            }
            if found == 0 {
                break;
            }
            let count = found.min(BATCH);
            found -= count;
            let foci = &foci[found..][..count];
            for (lane, &focus) in foci.iter().enumerate() {
                let corner = usize::from(focus.wrapping_sub(2 * STRIDE as u16 + 2));
                for (y, row) in batch.rows.iter_mut().enumerate() {
                    row[lane] = u64::from_le_bytes(*bytes_at(cells, corner + y * STRIDE));
                }
                if let Some(tone) = tone {
                    batch.birth_costs[lane] = u64::from(tone.birth_cost(focus) as u8) * SPREAD[255];
                }
            }
            kernel::choose(simd, costs, &by_place, random.word(), &mut batch, count);
            for ((&focus, &choice), &middle_row) in foci.iter().zip(&batch.choices).zip(&batch.rows[2]) {
                let cell = focus.wrapping_add_signed(PLACES[choice as usize % 16]);
                let byte = cells[usize::from(cell)];
                // If an earlier toggle of the batch has touched the violation, that toggle's block now covers it.
                if byte & FIXED == 0 && cells[usize::from(focus)] == (middle_row >> 16) as u8 {
                    toggle(cells, cell, byte);
                    toggled.push(cell);
                    if let Some(tone) = tone {
                        tone.note_toggle(cell, byte & ALIVE == 0);
                    }
                }
            }
        }
        (toggled.len() - before) as u64
    }
}

#[inline(always)]
fn bytes_at<const N: usize>(cells: &mut [u8; BYTES], at: usize) -> &mut [u8; N] {
    cells[at..].first_chunk_mut().expect("the bytes go on past the last position")
}

/// Toggles a cell whose byte is `byte`, with one addition for each row of its block.
#[inline(always)]
fn toggle(cells: &mut [u8; BYTES], cell: u16, byte: u8) {
    let step = 1u32.wrapping_sub(u32::from(byte & ALIVE) / u32::from(ALIVE / 2));
    let corner = usize::from(cell.wrapping_sub(STRIDE as u16 + 1));
    for (y, neighbours, flags) in [(0, 0x01_01_01, 0), (1, 0x01_00_01, ALIVE | CHANGED), (2, 0x01_01_01, 0)] {
        let row = bytes_at(cells, corner + y * STRIDE);
        *row = (u32::from_le_bytes(*row).wrapping_add(step.wrapping_mul(neighbours)) ^ u32::from(flags) << 8)
            .to_le_bytes();
    }
}

/// A tile's own copy of the surpluses of the tone's blocks.
struct TileTone {
    block_side: u64,
    /// For each column and row of the tile's bytes, the column or row of its block in `surplus`.
    columns: [u8; STRIDE],
    rows: [u8; STRIDE],
    surplus: Vec<[i32; 64]>,
}

impl TileTone {
    fn load(field: &Field, rect: Rect) -> Option<Self> {
        let (tone, board) = (field.tone.as_ref()?, field.rect());
        // Along one axis: the block of each byte, and a coordinate on the board for each block.
        let axis = |start: i64, length: u64, origin: i64, period: u64| {
            let mut firsts = Vec::new();
            let blocks = std::array::from_fn(|index| {
                let offset =
                    (start + (index as i64 - HALO).clamp(0, length as i64 - 1) - origin).rem_euclid(period as i64);
                let first = origin + offset - offset % tone.side() as i64;
                if firsts.last() != Some(&first) {
                    firsts.push(first);
                }
                (firsts.len() - 1) as u8
            });
            (blocks, firsts)
        };
        let (columns, lefts) = axis(rect.x, rect.width, board.x, board.width);
        let (rows, tops) = axis(rect.y, rect.height, board.y, board.height);
        let row =
            |&y: &i64| std::array::from_fn(|i| lefts.get(i).map_or(0, |&x| tone.surplus(tone.index(Point::new(x, y)))));
        Some(Self { block_side: tone.side(), columns, rows, surplus: tops.iter().map(row).collect() })
    }

    #[inline(always)]
    fn surplus_at(&mut self, cell: u16) -> &mut i32 {
        let [x, y] = cell.to_le_bytes().map(usize::from);
        &mut self.surplus[usize::from(self.rows[y])][usize::from(self.columns[x])]
    }

    #[inline(always)]
    fn birth_cost(&mut self, cell: u16) -> i32 {
        tuning::tone_cost(*self.surplus_at(cell), self.block_side)
    }

    #[inline(always)]
    fn note_toggle(&mut self, cell: u16, born: bool) {
        *self.surplus_at(cell) += if born { CELL } else { -CELL };
    }
}
