//! What is in view, at a byte for each cell or, when zoomed out, for each square of cells.
//!
//! | Scale | Bits of a sample, from the lowest |
//! | --- | --- |
//! | 1 | alive; fixed; violation; at fault; four that are 0, or 1 if an exact search changed the cell, or else 8 + its hint, within ±6 |
//! | more | four for the share that is alive; three for the share of violations; whether any cell is fixed |
//!
//! At scale 1, a second byte for each cell may give its [`Tint`].

use super::{
    Activity, Workbench,
    hints::hints,
    message::View,
    tools::{ToolScene, grid_of},
};
use crate::life::{BitGrid, Point, Rect, ones};

const ALIVE: u8 = 1;
const FIXED: u8 = 2;
const VIOLATION: u8 = 4;
const AT_FAULT: u8 = 8;
const CHANGED: u8 = 16;
/// Hints cannot be seen in a view of more cells, on any screen.
const MAX_HINTED_CELLS: u128 = 1 << 19;

#[derive(Default)]
pub(super) struct Frame {
    /// The part of the view in which there is anything to show, in whole samples.
    pub area: Rect,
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

impl Workbench {
    pub(super) fn frame(&self, view: View) -> Frame {
        let board = &self.document.board;
        let scene = self.scene();
        let content = match (scene, &self.activity) {
            (Some(scene), _) => scene.extent().grown(1),
            (_, Activity::Playing(playback)) => playback.run.bounds().unwrap_or_default(),
            _ => board.rect_with_border(),
        };
        let area = aligned(content.intersection(view.area.into()), view.scale.into());
        if area.is_empty() {
            return Frame::default();
        }
        let samples = vec![0; (area.area() / u128::from(view.scale.pow(2))) as usize];
        let mut frame = Frame { area, samples, ..Frame::default() };
        if let Some(scene) = scene {
            frame.add_scene(scene, view.scale);
            return frame;
        }
        if let Activity::Playing(playback) = &self.activity {
            frame.add(&playback.run.window(area), view.scale, ALIVE);
            return frame;
        }
        let cells = board.cells.cropped(area);
        frame.add(&cells, view.scale, ALIVE);
        frame.add(&board.fixed.cropped(area), view.scale, FIXED);
        if self.shows_reaction() {
            return frame;
        }
        frame.add(&board.violations_in(area).cropped(area), view.scale, VIOLATION);
        if view.scale == 1 {
            if let Some(findings) = self.findings() {
                let at_fault = findings.conflict.iter().flat_map(|conflict| &conflict.cells);
                at_fault.filter(|&&cell| area.contains(cell)).for_each(|&cell| frame.mark(cell, AT_FAULT));
                findings.dropped(&board.cells).inspect(|dropped| frame.tint(dropped, Tint::Dropped));
                if let Some(stator) = &findings.stator {
                    frame.tint(&stator.rotor, Tint::Rotor);
                    frame.tint(&stator.lanes, Tint::Lane);
                }
                let mut changed = findings.question.drawing.cells.cropped(area);
                changed.combine(&cells, |before, now| before ^ now);
                frame.add(&changed, 1, CHANGED);
            } else if view.hints && area.area() <= MAX_HINTED_CELLS {
                for hint in hints(board, area, self.symmetry) {
                    frame.best_hint = Some(frame.best_hint.map_or(hint.delta, |best| best.min(hint.delta)));
                    frame.mark(hint.cell, ((8 + hint.delta.clamp(-6, 6)) as u8) << 4);
                }
            }
        }
        frame
    }
}

/// Samples lie on a fixed lattice, so that they do not shimmer as the view moves.
fn aligned(area: Rect, scale: i64) -> Rect {
    let (down, up) = (|at: i64| at & -scale, |at: i64| (at + scale - 1) & -scale);
    if area.is_empty() { area } else { Rect::between(down(area.x), down(area.y), up(area.right()), up(area.bottom())) }
}

impl Frame {
    fn add_scene(&mut self, scene: ToolScene, scale: u32) {
        let (area, cells) = (self.area, scene.cells);
        self.add(&scene.live_cells_in(area), scale, ALIVE);
        scene.beneath.inspect(|board| self.add(&board.fixed.cropped(area), scale, FIXED));
        if scale == 1 {
            self.add(&grid_of(cells.changed.points(), area), 1, CHANGED);
            self.add(&grid_of(cells.at_fault.points(), area), 1, AT_FAULT);
            self.tint(&grid_of(cells.differing.points(), area), Tint::Differing);
        }
    }

    fn mark(&mut self, cell: Point, bits: u8) {
        let Rect { x, y, width, .. } = self.area;
        self.samples[(cell.y - y) as usize * width as usize + (cell.x - x) as usize] |= bits;
    }

    fn tint(&mut self, cells: &BitGrid, tint: Tint) {
        let (Rect { x, y, width, .. }, tints) =
            (self.area, self.tints.get_or_insert_with(|| vec![0; self.samples.len()]));
        for cell in cells.cropped(self.area).points() {
            tints[(cell.y - y) as usize * width as usize + (cell.x - x) as usize] = tint as u8;
        }
    }

    /// Adds one layer, which covers the frame's area.
    fn add(&mut self, grid: &BitGrid, scale: u32, layer: u8) {
        if scale > 1 {
            return self.add_shares(grid, scale, layer);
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
        let (width, per_word) = ((self.area.width / u64::from(scale)) as usize, 64 / scale as usize);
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
