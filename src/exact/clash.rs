//! Why a problem has no answer, and the causes that can be seen without a search.

use super::{Block, CellInput, Problem, problem::Contradiction};
use crate::life::{Point, ones};

#[derive(Clone, Debug)]
pub(crate) struct Clash {
    /// Fixed cells that leave no answer on this board, even with all the others free. In reading order.
    pub cells: Vec<Point>,
    pub edge: Edge,
    /// Whether it is the symmetry that the cells contradict.
    pub is_asymmetry: bool,
    /// The cause in a few words, where it is as simple as that.
    pub reason: Option<String>,
}

/// The part that the board's edge plays in a clash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edge {
    /// The board is a whole finite grid, or the clash has nothing to do with its size.
    Absent,
    /// The cells clash on a board of any size.
    NotAtFault,
    /// With more room they do not.
    AtFault,
    Undecided,
}

const CENTRE: usize = 1 << 4;

impl Clash {
    /// The problem's contradiction, or else a block whose fixed cells leave it no way to do what it must.
    pub(super) fn evident(problem: &Problem) -> Option<Self> {
        let (cells, reason) = match problem.contradiction {
            Some(Contradiction::Asymmetry([a, b])) => (
                vec![a.min(b), a.max(b)],
                format!("symmetry {} needs the cells at {a} and {b} to be alike", problem.symmetry),
            ),
            Some(Contradiction::Rotor(cell)) => {
                (vec![cell], format!("the cell at {cell} would have to be both alive and dead"))
            }
            None => return problem.violations.iter().find_map(|&centre| Self::in_block(problem, centre)),
        };
        let is_asymmetry = matches!(problem.contradiction, Some(Contradiction::Asymmetry(_)));
        Some(Self { cells, edge: Edge::Absent, is_asymmetry, reason: Some(reason) })
    }

    fn in_block(problem: &Problem, centre: Point) -> Option<Self> {
        let (topology, demand, points) = (problem.base.topology(), problem.demands.at(centre), centre.block());
        let fixed_at = |bit: i64| problem.fixed_image(topology.fold(points[bit as usize])?);
        let code = Block::new(centre, topology, |cell| CellInput::Known(problem.base.get(cell))).known;
        let known = (0..9).filter(|&bit| fixed_at(bit).is_some()).map(|bit| 1 << bit).sum();
        demand.given(known, code).allows_none().then_some(())?;
        // With its centre, a clash is easier to see than the smallest one is.
        let needed = demand.given(known & CENTRE, code).minimal_conflict(known & !CENTRE, code) | known & CENTRE;
        let mut cells = Vec::from_iter(ones(needed as u64).filter_map(fixed_at));
        cells.sort_unstable();
        cells.dedup();
        let reason = match problem.demands.if_busy(centre) {
            Some(_) => format!("the cell at {centre} cannot change as it must"),
            None => describe(centre, needed, code),
        };
        let edge = if topology.grid().is_some() { Edge::Absent } else { Edge::NotAtFault };
        Some(Self { cells, edge, is_asymmetry: false, reason: Some(reason) })
    }
}

/// Why a block cannot be still, given the set of its cells that matter and its neighbourhood code.
fn describe(centre: Point, needed: usize, code: usize) -> String {
    let count = |set: usize, state: &str| match (set & needed & !CENTRE).count_ones() {
        0 => None,
        1 => Some(format!("1 {state} neighbour")),
        count => Some(format!("{count} {state} neighbours")),
    };
    let neighbours = Vec::from_iter([count(code, "live"), count(!code, "dead")].into_iter().flatten()).join(" and ");
    let cause = if neighbours.is_empty() { "in this rule".into() } else { format!("with {neighbours} that must stay") };
    match (needed & CENTRE != 0, code & CENTRE != 0) {
        (true, true) => format!("the live cell at {centre} cannot survive {cause}"),
        (true, false) => format!("the cell at {centre} cannot stay dead {cause}"),
        (false, _) => format!("the cell at {centre} can stay neither alive nor dead {cause}"),
    }
}
