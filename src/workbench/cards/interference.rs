//! Whether a reaction that works by itself still does so among the board's other cells.

use serde::Serialize;

use crate::{
    life::{CellSet, Point, Rect, Rule, Topology},
    simulate::Universe,
};

/// The check runs within one request, so it gives up after so many changed cells, which take some milliseconds.
const MAX_CHANGES: u64 = 200_000;
/// Cells within this distance of the first fault are taken for its cause.
const NEAR: i64 = 3;
/// A ship crosses a cell in so many generations, if it is no slower than a glider.
const GENERATIONS_PER_CELL: u64 = 4;
/// The generations for which a reaction is played on once it has gone wrong.
const AFTERMATH: u64 = 30;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Interference {
    #[default]
    None,
    /// The board is too large or too lively to tell.
    Unknown,
    Certain,
}

/// What came of running a reaction among other cells.
#[derive(Default)]
pub(super) struct Encounter {
    pub interference: Interference,
    /// The other cells that are in the way.
    pub culprits: CellSet,
    /// The generations to play, to see it go wrong.
    pub length: u64,
}

impl Encounter {
    /// Runs `start` for `length` generations, and then until any ships that it makes have left the board.
    pub fn of(start: &CellSet, length: u64, others: &CellSet, rule: Rule, board: Rect) -> Self {
        let mut encounter = Self { length, ..Self::default() };
        if others.is_empty() {
            return encounter;
        }
        let mut both = start.clone();
        both.add_all(others);
        let mut runs = [start.clone(), others.clone(), both].map(|cells| Universe::new(cells, rule, Topology::PLANE));
        let mut faults = start.shared_with(others);
        let mut changes = 0;
        for generation in 0..=length + GENERATIONS_PER_CELL * board.width.max(board.height) {
            if !faults.is_empty() {
                return Self {
                    interference: Interference::Certain,
                    culprits: culprits(&faults, others),
                    length: length.max(generation + AFTERMATH),
                };
            }
            let [alone, apart, together] = runs.each_mut().map(|run| {
                run.step();
                CellSet::from_iter(run.changes())
            });
            changes += together.population();
            faults = together;
            faults.toggle_all(&alone);
            faults.toggle_all(&apart);
            // Once the reaction has come to rest by itself, what the other cells do to it later is their own doing.
            if faults.is_empty() && alone.is_empty() {
                break;
            }
            if faults.is_empty() && changes > MAX_CHANGES {
                encounter.interference = Interference::Unknown;
                break;
            }
        }
        encounter
    }
}

fn culprits(faults: &CellSet, others: &CellSet) -> CellSet {
    let around = |cell: Point| Rect::new(cell.x, cell.y, 1, 1).grown(NEAR).points();
    faults.points().flat_map(around).filter(|&cell| others.contains(cell)).collect()
}
