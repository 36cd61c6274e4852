//! The inner search: growing a sketch into every still life that it can become.
//!
//! As in Simon Ekström's counter, a cell is decided only when something forces the search to look at it. Open cells
//! count as dead. While some block is *unfinished*, so that its centre would change, the search branches on which of
//! its open cells is the first to come alive. When none is, the sketch is a still life, and the search goes on to each
//! way in which one more cell could be linked to it.

use super::{
    sketch::{MAX_CELLS, Sketch, SketchCell},
    tables::{Tables, spread},
};
use crate::life::ones;

/// Room for the unfinished blocks of every level of the recursion, at nine for each cell.
const STACK: usize = (9 * MAX_CELLS * (MAX_CELLS + 1) / 2).next_power_of_two();

/// What the search hands over.
pub(super) trait CountSink {
    fn still_life(&mut self, sketch: &Sketch);
    /// A sketch that is left to be grown later.
    fn paused(&mut self, sketch: &Sketch);
}

#[derive(Clone, Copy)]
pub(super) struct GrowthLimits {
    /// The largest population of interest.
    pub cells: usize,
    pub pause_at_cells: usize,
    pub pause_after_steps: u64,
}

#[derive(Clone, Copy, Default)]
struct Unfinished {
    centre: SketchCell,
    /// Its live cells, in base 3.
    alive: u16,
}

/// Where a sketch's unfinished blocks are on the stack.
#[derive(Clone, Copy)]
struct Span {
    start: usize,
    end: usize,
}

/// Scratch space that searches reuse.
pub(super) struct Stack(Box<[Unfinished; STACK]>);

impl Default for Stack {
    fn default() -> Self {
        Self(Box::new([Unfinished::default(); STACK]))
    }
}

struct Grower<'a> {
    sketch: Sketch,
    tables: &'a Tables,
    stack: &'a mut [Unfinished; STACK],
    harvest: &'a mut dyn CountSink,
    limits: GrowthLimits,
    steps: u64,
}

/// Returns the steps taken: the number of cells tried.
pub(super) fn grow(
    sketch: Sketch,
    tables: &Tables,
    limits: GrowthLimits,
    stack: &mut Stack,
    harvest: &mut dyn CountSink,
) -> u64 {
    let mut grower = Grower { sketch, tables, stack: &mut stack.0, harvest, limits, steps: 0 };
    let mut unfinished = Span { start: 0, end: 0 };
    for index in 0..grower.sketch.population {
        let Some(span) = grower.review(grower.sketch.cells[index], unfinished) else { return 1 };
        unfinished = span;
    }
    grower.mend(unfinished);
    grower.steps + 1
}

impl Grower<'_> {
    #[inline]
    fn cells_left(&self) -> u32 {
        (self.limits.cells - self.sketch.population) as u32
    }

    #[inline]
    fn must_pause(&self) -> bool {
        self.sketch.population >= self.limits.pause_at_cells || self.steps > self.limits.pause_after_steps
    }

    /// Looks at the nine blocks that hold a new live cell: closes the cells that they rule out, and stacks the
    /// unfinished blocks anew. `None` if a capped cell is overcrowded.
    #[inline(always)]
    fn review(&mut self, cell: SketchCell, before: Span) -> Option<Span> {
        let window = self.sketch.alive.window::<5>(cell);
        let [above, level, below] = [0, 5, 10].map(|shift| self.tables.verdict(window >> shift));
        if self.sketch.has_caps {
            let crowded = above.crowded() | level.crowded() << 3 | below.crowded() << 6;
            if crowded & self.sketch.capped.code(cell) as u64 != 0 {
                return None;
            }
        }
        let itself = 1 << 18;
        self.sketch.open.remove::<5>(cell, above.doomed() | level.doomed() << 8 | below.doomed() << 16 | itself);

        let mut end = before.end;
        for index in before.start..before.end {
            let block = self.stack[index % STACK];
            let is_near = |a: u8, b: u8| a.wrapping_sub(b).wrapping_add(1) < 3;
            self.stack[end % STACK] = block;
            end += usize::from(!(is_near(block.centre.x, cell.x) & is_near(block.centre.y, cell.y)));
        }
        for bit in ones((above.unfinished() | level.unfinished() << 8 | below.unfinished() << 16).into()) {
            let rows = (window >> (bit / 8 * 5 + bit % 8)) as usize;
            let alive = self.tables.ternary(rows & 0o7 | rows >> 2 & 0o70 | rows >> 4 & 0o700);
            self.stack[end % STACK] = Unfinished { centre: cell.neighbour(bit), alive };
            end += 1;
        }
        Some(Span { start: before.end, end })
    }

    /// Brings an open cell to life for as long as `then` runs, and leaves it dead.
    #[inline(always)]
    fn try_cell(&mut self, cell: SketchCell, unfinished: Span, then: impl FnOnce(&mut Self, Span)) {
        self.steps += 1;
        self.sketch.open.toggle(cell);
        let open = *self.sketch.open.around::<5>(cell);
        self.sketch.push(cell);
        if let Some(unfinished) = self.review(cell, unfinished) {
            then(self, unfinished);
        }
        self.sketch.pop(cell);
        *self.sketch.open.around_mut(cell) = open;
    }

    /// Branches on the unfinished block with the fewest options, unless the blocks need more cells than are left.
    #[inline(always)]
    fn mend(&mut self, unfinished: Span) {
        if unfinished.start == unfinished.end {
            return self.finish(unfinished);
        }
        // Blocks with no option in common need different cells. Options are compared folded into one word, where
        // cells that collide only weaken the bound.
        let (mut need, mut claimed, mut common, mut tightest) = (0, 0, u64::MAX, u32::MAX);
        let mut most = 0;
        for index in unfinished.start..unfinished.end {
            let Unfinished { centre, alive } = self.stack[index % STACK];
            let demand = self.tables.demand(alive, self.sketch.open.code(centre));
            let options = u64::from(demand.options()).rotate_left(fold(centre));
            let is_apart = options & claimed == 0;
            need += if is_apart { demand.need() } else { 0 };
            claimed |= if is_apart { options } else { 0 };
            common &= options;
            most = most.max(demand.need());
            tightest = tightest.min(demand.branches() << 16 | (STACK - 1 - index) as u32);
        }
        let left = self.cells_left();
        let useful = if left == 1 {
            common
        } else if need == left {
            claimed
        } else {
            u64::MAX
        };
        if need.max(most) <= left && useful != 0 {
            self.branch(self.stack[!tightest as usize % STACK], useful, unfinished);
        }
    }

    fn branch(&mut self, Unfinished { centre, alive }: Unfinished, useful: u64, unfinished: Span) {
        if self.must_pause() {
            return self.harvest.paused(&self.sketch);
        }
        let (open, left) = (*self.sketch.open.around::<3>(centre), self.cells_left());
        self.sketch.open.remove::<3>(centre, !useful.rotate_right(fold(centre)) & 0x07_07_07);
        loop {
            let demand = self.tables.demand(alive, self.sketch.open.code(centre));
            if demand.need() > left {
                break;
            }
            self.try_cell(centre.neighbour(demand.options().trailing_zeros().into()), unfinished, Self::mend);
        }
        *self.sketch.open.around_mut(centre) = open;
    }

    /// Hands over a still life, and grows it by each cell that can be linked to it: first those that touch it, and
    /// then those that overcrowd a dead cell beside it.
    #[inline(never)]
    fn finish(&mut self, nothing: Span) {
        if self.must_pause() {
            return self.harvest.paused(&self.sketch);
        }
        self.harvest.still_life(&self.sketch);
        if self.cells_left() == 0 {
            return;
        }
        let (before, population) = (self.sketch.clone(), self.sketch.population);
        for cell in &before.cells[..population] {
            for bit in ones(spread(self.sketch.open.code(*cell)).into()) {
                self.try_cell(cell.neighbour(bit), nothing, Self::mend);
            }
        }
        if self.cells_left() >= self.tables.least_island {
            for cell in &before.cells[..population] {
                for gap in ones(spread(!self.sketch.alive.code(*cell) & 511).into()).map(|bit| cell.neighbour(bit)) {
                    if !self.sketch.capped.get(gap) && self.sketch.open.code(gap) != 0 {
                        self.crowd(gap, nothing);
                        self.cap(gap);
                    }
                }
            }
        }
        self.sketch = before;
    }

    /// Adds cells around a dead one, in every way that is bound to overcrowd it.
    fn crowd(&mut self, gap: SketchCell, unfinished: Span) {
        let (open, options) = (*self.sketch.open.around::<3>(gap), self.sketch.open.code(gap));
        if self.cells_left() == 0 || !self.tables.crowded[self.sketch.alive.code(gap) | options] {
            return;
        }
        for bit in ones(spread(options).into()) {
            self.try_cell(gap.neighbour(bit), unfinished, |grower, unfinished| {
                if grower.tables.crowded[grower.sketch.alive.code(gap)] {
                    grower.mend(unfinished);
                } else {
                    grower.crowd(gap, unfinished);
                }
            });
        }
        *self.sketch.open.around_mut(gap) = open;
    }

    /// Rules out what `crowd` has covered.
    fn cap(&mut self, gap: SketchCell) {
        let (alive, open) = (self.sketch.alive.code(gap), self.sketch.open.code(gap));
        let enough = ones(open as u64).map(|bit| 1 << bit).filter(|bit| self.tables.crowded[alive | bit]).sum();
        self.sketch.open.remove::<3>(gap, spread(enough).into());
        if enough != open {
            self.sketch.capped.toggle(gap);
            self.sketch.has_caps = true;
        }
    }
}

/// Where the block around a cell starts when the plane is folded into a word, eight cells to a row.
#[inline]
fn fold(cell: SketchCell) -> u32 {
    8 * u32::from(cell.y) + u32::from(cell.x)
}
