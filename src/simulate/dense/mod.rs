//! The engine for finite grids, which steps every cell.
//!
//! It knows only the plain torus. Any other grid is a torus with one more ring of cells, which is filled from the
//! edges joined to it before each generation and wiped afterwards.

mod band;
mod torus;

use band::Shape;
use num_bigint::BigUint;
use torus::Torus;

use super::{Cells, EngineSetup, Evolver, Stride, capped, logic::Stepper};
use crate::life::{BitGrid, Point, Rect, Result, Strips, StripsBuilder, Surface, bits};

/// What a row or a column costs in links and their places, on a grid with joined edges.
const RING_BYTES: u64 = 48;

pub(super) struct Dense {
    torus: Torus,
    stepper: Stepper,
    /// The cells that the torus stands for: the grid, and its ring if it has one.
    frame: Rect,
    /// Each cell of the ring that stands for another, after that other. `None` if there is no ring.
    links: Option<Vec<[(u32, u32); 2]>>,
}

impl Dense {
    fn plan(setup: &EngineSetup, grid: Rect) -> (Rect, Shape) {
        let frame = grid.grown((setup.topology.surface() != Surface::PLAIN_TORUS).into());
        let (lanes, threads) = (setup.stepper.lanes(), rayon::current_num_threads());
        let shape = Shape::plan(frame.width as usize, frame.height as usize, lanes, threads);
        (frame, if frame == grid { shape } else { Shape { depth: 1, ..shape } })
    }

    /// The memory that a grid takes.
    pub fn bytes(setup: &EngineSetup, grid: Rect) -> u64 {
        // No layout is worked out for a grid that could overflow it.
        if grid.area() / 8 > u128::from(setup.memory) {
            return (grid.area() / 8) as u64;
        }
        let (frame, shape) = Self::plan(setup, grid);
        let ring = if frame == grid { 0 } else { RING_BYTES * (frame.width + frame.height) };
        8 * shape.band_words() * shape.bands() as u64 + ring
    }

    pub fn new(setup: &EngineSetup, grid: Rect, cells: &Strips) -> Result<Self> {
        let bytes = Self::bytes(setup, grid);
        if bytes > setup.memory {
            return Err(setup.out_of_memory(format_args!("a grid of {}x{} cells", grid.width, grid.height)));
        }
        let (frame, shape) = Self::plan(setup, grid);
        let torus = Torus::new(shape, |y, row| cells.read_row(frame.corner().offset(0, y as i64), row));
        let links = (frame != grid).then(|| {
            let across = (frame.x..frame.right()).flat_map(|x| [frame.y, grid.bottom()].map(|y| Point::new(x, y)));
            let down = (grid.y..grid.bottom()).flat_map(|y| [frame.x, grid.right()].map(|x| Point::new(x, y)));
            let place = |cell: Point| ((cell.x - frame.x) as u32, (cell.y - frame.y) as u32);
            across.chain(down).filter_map(|cell| Some([place(setup.topology.fold(cell)?), place(cell)])).collect()
        });
        Ok(Self { torus, stepper: setup.stepper.clone(), frame, links })
    }

    fn sweep(&mut self, generations: usize) {
        let (Shape { width, height, .. }, torus) = (self.torus.shape, &mut self.torus);
        let Some(links) = &self.links else { return torus.sweep(&self.stepper, generations) };
        if !links.is_empty() {
            let xs: Vec<_> = (0..width).map(|x| torus.locate_x(x)).collect();
            let ys: Vec<_> = (0..height).map(|y| torus.locate_y(y)).collect();
            let locate = |(x, y): (u32, u32)| (xs[x as usize], ys[y as usize]);
            links.iter().for_each(|&[from, to]| torus.copy_cell(locate(from), locate(to)));
        }
        torus.sweep(&self.stepper, generations);
        [0, height - 1].into_iter().for_each(|y| torus.clear_row(y));
        [0, width - 1].into_iter().for_each(|x| torus.clear_column(x));
    }
}

impl Evolver for Dense {
    fn advance(&mut self, wanted: &BigUint, work: u64) -> Result<Stride> {
        let (shape, links) = (self.torus.shape, self.links.as_ref().map_or(0, Vec::len) as u64);
        // In sixteenths of a unit, since a small grid takes much less than one.
        let cost = 2 + 16 * shape.band_words() * shape.bands() as u64 / self.stepper.words_per_unit() + links / 8;
        let depth = shape.depth as u64;
        let generations = (work.saturating_mul(16) / cost / depth).max(1).saturating_mul(depth).min(capped(wanted));
        for done in (0..generations).step_by(shape.depth) {
            self.sweep(depth.min(generations - done) as usize);
        }
        Ok(Stride { generations: generations.into(), work: (generations * cost).div_ceil(16) })
    }

    fn population(&self) -> u128 {
        self.torus.survey().0.into()
    }

    fn bounds(&self) -> Option<Rect> {
        self.torus.survey().1.map(|bounds| bounds.offset(self.frame.x, self.frame.y))
    }

    fn window(&self, rect: Rect) -> BitGrid {
        let (mut grid, inside, frame) = (BitGrid::new(rect), rect.intersection(self.frame), self.frame);
        if !inside.is_empty() {
            self.torus.read_rows((inside.y - frame.y) as usize..(inside.bottom() - frame.y) as usize, |y, cells| {
                let row = grid.row_mut(frame.y + y as i64);
                bits::merge_from(cells, rect.x - frame.x, row);
                bits::truncate(row, rect.width);
            });
        }
        grid
    }

    fn cells(&self) -> Result<Cells> {
        let (mut builder, mut stored) = (StripsBuilder::default(), Ok(()));
        self.torus.read_rows(0..self.torus.shape.height, |y, cells| {
            if stored.is_ok() {
                stored = builder.push_words(self.frame.corner().offset(0, y as i64), cells);
            }
        });
        stored.map(|()| Cells::Strips(builder.finish()))
    }
}
