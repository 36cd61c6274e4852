//! What is in view, at a byte for each cell or, when zoomed out, for each square of cells.
//!
//! | Scale | Bits of a sample, from the lowest |
//! | --- | --- |
//! | 1 | alive; fixed; violation; at fault; four that are 0, or 1 if an exact search changed the cell, or else 8 + its hint, within ±6 |
//! | more | four for the share that is alive; three for the share of violations; whether any cell is fixed |
//!
//! At scale 1, a second byte for each cell may give its [`Tint`].

use super::{
    editor::document::Document,
    hints::hints,
    message::View,
    scene::{CardScene, grid_of},
};
use crate::{
    job::Run,
    life::{BitGrid, Board, Point, Rect, ones},
};

const ALIVE: u8 = 1;
const FIXED: u8 = 2;
const VIOLATION: u8 = 4;
const AT_FAULT: u8 = 8;
const CHANGED: u8 = 16;
/// Hints cannot be seen in a view of more cells, on any screen.
const MAX_HINTED_CELLS: u128 = 1 << 19;

pub(super) struct Frame {
    /// The part of the view in which there is anything to show, in whole samples.
    pub area: Rect,
    pub scale: u32,
    wants_hints: bool,
    pub samples: Vec<u8>,
    pub tints: Option<Vec<u8>>,
    /// The lowest of the hints in it, so that the page speaks only of those that are there.
    pub best_hint: Option<i32>,
}

/// A colour behind a cell. `TINTS` in `web/board/sprites.js` is the other half.
#[derive(Clone, Copy)]
pub(super) enum Tint {
    Dropped = 1,
    Rotor,
    Lane,
    Differing,
}

/// Samples lie on a fixed lattice, so that they do not shimmer as the view moves.
fn aligned(area: Rect, scale: i64) -> Rect {
    let (down, up) = (|at: i64| at & -scale, |at: i64| (at + scale - 1) & -scale);
    if area.is_empty() { area } else { Rect::between(down(area.x), down(area.y), up(area.right()), up(area.bottom())) }
}

impl Frame {
    /// An empty one, of the part of `content` that is in view.
    fn new(content: Rect, view: View) -> Self {
        let area = aligned(content.intersection(view.area.into()), view.scale.into());
        let area = if area.is_empty() { Rect::default() } else { area };
        let samples = vec![0; (area.area() / u128::from(view.scale.pow(2))) as usize];
        Self { area, scale: view.scale, wants_hints: view.hints, samples, tints: None, best_hint: None }
    }

    /// The live cells and the fixed ones.
    pub fn of_board(board: &Board, view: View) -> Self {
        let mut frame = Self::new(board.rect_with_border(), view);
        if !frame.area.is_empty() {
            frame.add(&board.cells.cropped(frame.area), ALIVE);
            frame.add(&board.fixed.cropped(frame.area), FIXED);
        }
        frame
    }

    pub fn of_run(run: &Run, view: View) -> Self {
        let mut frame = Self::new(run.bounds().unwrap_or_default(), view);
        if !frame.area.is_empty() {
            frame.add(&run.window(frame.area), ALIVE);
        }
        frame
    }

    pub fn of_scene(scene: CardScene, view: View) -> Self {
        let mut frame = Self::new(scene.extent().grown(1), view);
        let area = frame.area;
        let cells = scene.cells;
        if !area.is_empty() {
            frame.add(&scene.live_cells_in(area), ALIVE);
            scene.beneath.inspect(|board| frame.add(&board.fixed.cropped(area), FIXED));
        }
        if !area.is_empty() && frame.scale == 1 {
            frame.add_changed(&grid_of(cells.changed.points(), area));
            frame.add_at_fault(cells.at_fault.points());
            frame.tint(&grid_of(cells.differing.points(), area), Tint::Differing);
        }
        frame
    }

    pub fn add_violations(&mut self, board: &Board) {
        self.add(&board.violations_in(self.area).cropped(self.area), VIOLATION);
    }

    /// The violations, and the hints if they can be seen.
    pub fn add_advice(&mut self, document: &Document) {
        self.add_violations(&document.board);
        if self.scale == 1 && self.wants_hints && self.area.area() <= MAX_HINTED_CELLS {
            for hint in hints(&document.board, self.area, document.symmetry) {
                self.best_hint = Some(self.best_hint.map_or(hint.delta, |best| best.min(hint.delta)));
                self.mark(hint.cell, ((8 + hint.delta.clamp(-6, 6)) as u8) << 4);
            }
        }
    }

    /// Marks cells as added or removed. This and the marks below are for scale 1 alone.
    pub fn add_changed(&mut self, cells: &BitGrid) {
        self.add(&cells.cropped(self.area), CHANGED);
    }

    pub fn add_at_fault(&mut self, cells: impl Iterator<Item = Point>) {
        let area = self.area;
        cells.filter(|&cell| area.contains(cell)).for_each(|cell| self.mark(cell, AT_FAULT));
    }

    fn mark(&mut self, cell: Point, bits: u8) {
        let Rect { x, y, width, .. } = self.area;
        self.samples[(cell.y - y) as usize * width as usize + (cell.x - x) as usize] |= bits;
    }

    pub fn tint(&mut self, cells: &BitGrid, tint: Tint) {
        let Rect { x, y, width, .. } = self.area;
        let tints = self.tints.get_or_insert_with(|| vec![0; self.samples.len()]);
        for cell in cells.cropped(self.area).points() {
            tints[(cell.y - y) as usize * width as usize + (cell.x - x) as usize] = tint as u8;
        }
    }

    /// Adds one layer, which covers the frame's area.
    fn add(&mut self, grid: &BitGrid, layer: u8) {
        if self.scale > 1 {
            self.add_shares(grid, self.scale, layer);
            return;
        }
        for (samples, (_, words)) in self.samples.chunks_exact_mut(self.area.width as usize).zip(grid.rows()) {
            for (samples, &word) in samples.chunks_mut(64).zip(words) {
                ones(word).for_each(|at| samples[at as usize] |= layer);
            }
        }
    }

    fn add_shares(&mut self, grid: &BitGrid, scale: u32, layer: u8) {
        let (levels, shift) = match layer {
            ALIVE => (15, 0),
            VIOLATION => (7, 4),
            _ => (1, 7),
        };
        // Rounded up, so that a lone cell still shows.
        let bits: Vec<u8> =
            (0..=scale * scale).map(|n| ((n * levels).div_ceil(scale * scale) << shift) as u8).collect();
        let width = (self.area.width / u64::from(scale)) as usize;
        let per_word = 64 / scale as usize;
        let mask = u64::MAX >> (64 - scale);
        let tops = (self.area.y..).step_by(scale as usize);
        for (samples, top) in self.samples.chunks_exact_mut(width).zip(tops) {
            for (column, samples) in samples.chunks_mut(per_word).enumerate() {
                let mut counts = [0u16; 32];
                for word in (top..top + i64::from(scale)).map(|y| grid.row(y)[column]).filter(|&word| word != 0) {
                    let fields = field_counts(word, scale);
                    for (count, at) in counts[..per_word].iter_mut().zip(0..) {
                        *count += (fields >> (at * scale) & mask) as u16;
                    }
                }
                samples.iter_mut().zip(counts).for_each(|(sample, count)| *sample |= bits[usize::from(count)]);
            }
        }
    }
}

/// Replaces each field of `width` bits by the number of bits set in it.
fn field_counts(word: u64, width: u32) -> u64 {
    const LOW_HALVES: [u64; 6] =
        [u64::MAX / 3, u64::MAX / 5, u64::MAX / 17, u64::MAX / 257, u64::MAX / 65537, u32::MAX as u64];
    let rounds = LOW_HALVES.iter().take(width.ilog2() as usize).enumerate();
    rounds.fold(word, |word, (round, low)| (word & low) + (word >> (1 << round) & low))
}
