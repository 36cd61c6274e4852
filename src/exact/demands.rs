//! What each 3×3 block must do: stay still or, near a rotor, make the transitions of every history.

use rustc_hash::FxHashMap;

use crate::{
    life::{Point, Rule},
    reaction::{History, Transition},
    solve::TruthTable,
};

/// Each demand is the set of neighbourhood codes that a block may have on the board.
pub(super) struct Demands {
    pub still: TruthTable,
    /// By their centres, the blocks that do not always rest.
    busy: FxHashMap<Point, TruthTable>,
}

impl Demands {
    pub fn new(rule: &Rule, histories: &[&History]) -> Self {
        let [still, changing] =
            [false, true].map(|changes| TruthTable::from_fn(9, |code| rule.changes(code) == changes));
        let demand_of = |Transition { difference, centre_differs_next }| {
            let centre_differs = difference & 1 << 4 != 0;
            (if centre_differs == centre_differs_next { still } else { changing }).with_inverted(difference.into())
        };
        let mut busy = FxHashMap::default();
        for centre in histories.iter().flat_map(|history| history.centres()) {
            busy.entry(centre).or_insert_with(|| {
                let transitions = histories.iter().flat_map(|history| history.transitions(centre));
                transitions.map(demand_of).reduce(|a, b| a.intersection(&b)).unwrap_or(still)
            });
        }
        Self { still, busy }
    }

    /// The demand on a block, unless it is only to be still.
    pub fn if_busy(&self, centre: Point) -> Option<&TruthTable> {
        self.busy.get(&centre)
    }

    pub fn at(&self, centre: Point) -> &TruthTable {
        self.if_busy(centre).unwrap_or(&self.still)
    }

    /// In no order.
    pub fn busy_centres(&self) -> impl Iterator<Item = Point> {
        self.busy.keys().copied()
    }
}
