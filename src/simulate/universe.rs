//! A pattern run one generation at a time, at a cost that follows what changes and not what is there.

use crate::life::{
    CellSet, Point, Rule, SparseWorld, Strips, Topology,
    cell_set::{LEFT_COLUMN, RIGHT_COLUMN, SIDE, cells_of},
};

const TOP_ROW: u64 = 0xff;
const BOTTOM_ROW: u64 = TOP_ROW << 56;

#[derive(Clone, Debug)]
pub(crate) struct Universe {
    cells: CellSet,
    rule: Rule,
    topology: Topology,
    /// What the last generation changed, square by square.
    changes: Vec<(Point, u64)>,
    /// The corners of the squares that the next generation may change.
    stirred: Vec<Point>,
}

impl Universe {
    /// On the open plane, the rule must not have B0.
    pub fn new(cells: CellSet, rule: Rule, topology: Topology) -> Self {
        let mut stirred = Vec::new();
        cells.squares().for_each(|square| stir(&mut stirred, square));
        Self { cells, rule, topology, changes: Vec::new(), stirred }
    }

    /// Other cells under the same rule, on the same grid.
    pub fn with_cells(&self, cells: CellSet) -> Self {
        Self::new(cells, self.rule, self.topology)
    }

    pub fn cells(&self) -> &CellSet {
        &self.cells
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn topology(&self) -> Topology {
        self.topology
    }

    /// The cells that the last generation changed, in an order that depends on nothing else.
    pub fn changes(&self) -> impl Iterator<Item = Point> {
        self.changes.iter().copied().flat_map(cells_of)
    }

    pub fn changed_squares(&self) -> &[(Point, u64)] {
        &self.changes
    }

    /// Runs one generation, and returns its work.
    pub fn step(&mut self) -> u64 {
        self.changes.clear();
        let work = if self.topology.grid().is_some() { self.find_changes_on_grid() } else { self.find_changes() };
        self.changes.iter().for_each(|&square| self.cells.toggle_square(square));
        1 + work
    }

    /// Toggles some cells between generations. They do not count among the `changes`.
    pub fn toggle_all(&mut self, cells: &CellSet) {
        self.cells.toggle_all(cells);
        if self.topology.grid().is_none() {
            cells.squares().for_each(|square| stir(&mut self.stirred, square));
        }
    }

    fn find_changes(&mut self) -> u64 {
        self.stirred.sort_unstable();
        self.stirred.dedup();
        let work = self.stirred.len() as u64 / 8;
        for corner in self.stirred.drain(..) {
            let block = neighbourhood(&self.cells, corner);
            let changes = self.rule.next_word(block) ^ block[4];
            if changes != 0 {
                self.changes.push((corner, changes));
            }
        }
        self.changes.iter().for_each(|&square| stir(&mut self.stirred, square));
        work
    }

    /// Squares do not line up with the joined edges of a finite grid, which the general stepper knows.
    fn find_changes_on_grid(&mut self) -> u64 {
        const FITS: &str = "a board is within the limits of a set of cells";
        let cells = Strips::from_points(self.cells.points()).expect(FITS);
        let changes = SparseWorld { cells: &cells, rule: self.rule, topology: self.topology }.violations().expect(FITS);
        self.changes.extend(CellSet::from_iter(changes.points()).squares());
        self.changes.sort_unstable();
        cells.word_count() + cells.population() / 16
    }
}

/// Adds the corners of the squares with a cell that has one of these in its 3×3 block.
fn stir(stirred: &mut Vec<Point>, (corner, cells): (Point, u64)) {
    // Each is written before it is known to be wanted, which spares branches that no processor could foresee.
    let (mut seen, mut count) = ([corner; 9], 0);
    for (dy, row) in [(-SIDE, TOP_ROW), (0, u64::MAX), (SIDE, BOTTOM_ROW)] {
        for (dx, column) in [(-SIDE, LEFT_COLUMN), (0, u64::MAX), (SIDE, RIGHT_COLUMN)] {
            seen[count] = corner.offset(dx, dy);
            count += usize::from(cells & row & column != 0);
        }
    }
    stirred.extend_from_slice(&seen[..count]);
}

/// Word `i` holds bit `i` of the neighbourhood code of each cell of a square.
fn neighbourhood(cells: &CellSet, corner: Point) -> [u64; 9] {
    // Written out, since the compiler does not always see through `map` on arrays.
    let column = |dx: i64| {
        let square = |dy: i64| cells.square(corner.offset(dx, dy));
        let own = square(0);
        [own << 8 | square(-SIDE) >> 56, own, own >> 8 | square(SIDE) << 56]
    };
    let (left, middle, right) = (column(-SIDE), column(0), column(SIDE));
    let mut words = [0; 9];
    for (row, words) in words.as_chunks_mut::<3>().0.iter_mut().enumerate() {
        let from_left = middle[row] << 1 & !LEFT_COLUMN | left[row] >> 7 & LEFT_COLUMN;
        *words = [from_left, middle[row], middle[row] >> 1 & !RIGHT_COLUMN | right[row] << 7 & RIGHT_COLUMN];
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Random, plain, testing};

    #[test]
    fn agrees_with_the_plain_stepper() {
        for seed in 0..100 {
            let (rule, topology, mut alive) = testing::world(&mut Random::keyed(seed, &[]), 20, 20);
            let mut universe = Universe::new(alive.iter().copied().collect(), rule, topology);
            for _ in 0..4 {
                universe.step();
                alive = plain::step(&alive, &rule, &topology);
                assert!(alive.iter().eq(&universe.cells().sorted()), "seed {seed}: {rule}{topology}");
            }
        }
    }
}
