//! The size of a bounding box as weighted variables.
//!
//! The box holds an inner one in any case. For each column and row outside that, a variable says that the box reaches
//! it. A live cell implies that of its column and its row, and each of those implies the next one inwards. For the
//! area, one more variable for each cell of a corner is implied by its column's and its row's together. Like the cells,
//! these variables are made only when the search comes near them.

use super::cost::Cost;
use crate::{
    life::{Point, Rect},
    solve::{Literal, System, Variable},
};

pub(super) struct BoxVariables {
    inner: Rect,
    /// For the left, the right, the top and the bottom: the variables of the lines, from the inner box outwards.
    sides: [Vec<Variable>; 4],
    /// Each corner's variable, after those of its column and its row.
    corners: Vec<[Variable; 3]>,
}

impl BoxVariables {
    /// `None` if no cost is of the box.
    pub fn new(inner: Rect, costs: &[Cost]) -> Option<Self> {
        let is_wanted = costs.iter().any(|cost| !matches!(cost, Cost::Changes(_)));
        is_wanted.then(|| Self { inner, sides: Default::default(), corners: Vec::new() })
    }

    /// For each side, how far past it a cell lies.
    fn distances(&self, Point { x, y }: Point) -> [usize; 4] {
        let inner = self.inner;
        [inner.x - x, x + 1 - inner.right(), inner.y - y, y + 1 - inner.bottom()].map(|past| past.max(0) as usize)
    }

    /// Makes the box hold a cell whenever its variable is true.
    pub fn enclose(&mut self, cell: Point, variable: Variable, costs: &[Cost], system: &mut System) {
        for (side, distance) in self.distances(cell).into_iter().enumerate().filter(|&(_, distance)| distance > 0) {
            while self.sides[side].len() < distance {
                self.add_line(side, costs, system);
            }
            implies(&[variable], self.sides[side][distance - 1], system);
        }
    }

    fn add_line(&mut self, side: usize, costs: &[Cost], system: &mut System) {
        let is_column = side < 2;
        let weight = |cost: &Cost| match cost {
            Cost::Area => (if is_column { self.inner.height } else { self.inner.width }) as u32,
            Cost::Width => is_column.into(),
            Cost::Height => (!is_column).into(),
            Cost::Changes(_) => 0,
        };
        let line = open_variable(costs.iter().map(weight), system);
        self.sides[side].last().into_iter().for_each(|&inwards| implies(&[line], inwards, system));
        self.sides[side].push(line);
        if costs.iter().any(|cost| matches!(cost, Cost::Area)) {
            for &across in self.sides[if is_column { 2..4 } else { 0..2 }].iter().flatten() {
                let corner = open_variable(costs.iter().map(|cost| matches!(cost, Cost::Area).into()), system);
                implies(&[line, across], corner, system);
                self.corners.push([line, across, corner]);
            }
        }
    }

    /// The variables that are true if the box is just large enough for these cells, which have been enclosed.
    pub fn true_for(&self, cells: impl Iterator<Item = Point>) -> Vec<Variable> {
        let reach = cells.map(|cell| self.distances(cell)).fold([0; 4], |a, b| std::array::from_fn(|i| a[i].max(b[i])));
        let mut lines = Vec::from_iter(self.sides.iter().zip(reach).flat_map(|(side, reach)| &side[..reach]).copied());
        lines.sort_unstable();
        let is_true = |line: &Variable| lines.binary_search(line).is_ok();
        let corners = self.corners.iter().filter(|[a, b, _]| is_true(a) && is_true(b)).map(|&[.., corner]| corner);
        [Vec::from_iter(corners), lines].concat()
    }
}

fn open_variable(weights: impl Iterator<Item = u32>, system: &mut System) -> Variable {
    let variable = system.add_variable(0, weights);
    system.open(variable);
    variable
}

fn implies(causes: &[Variable], effect: Variable, system: &mut System) {
    system.add_clause(causes.iter().map(|&cause| Literal::new(cause, false)).chain([Literal::new(effect, true)]));
}
