//! A 3×3 block of cells, of which some are known and the others stand for unknowns.

use crate::{
    life::{Point, Topology},
    solve::{MAX_INPUTS, TruthTable},
};

/// Where one cell of a block gets its state from.
pub(crate) enum CellInput {
    Known(bool),
    Unknown(usize),
}

pub(crate) struct Block {
    pub centre: Point,
    /// The neighbourhood code of the cells that are known.
    pub known: usize,
    /// Each unknown once, with its bits of the code. Near a mirror line, or on a tiny torus, it can have several.
    pub members: Vec<(usize, usize)>,
}

impl Block {
    /// Its members are in the reading order of their first cells.
    pub fn new(centre: Point, topology: Topology, mut input: impl FnMut(Point) -> CellInput) -> Self {
        let mut block = Self { centre, known: 0, members: Vec::with_capacity(MAX_INPUTS) };
        for (bit, point) in centre.block().into_iter().enumerate() {
            match topology.fold(point).map_or(CellInput::Known(false), &mut input) {
                CellInput::Known(alive) => block.known |= usize::from(alive) << bit,
                CellInput::Unknown(unknown) => match block.members.iter_mut().find(|member| member.0 == unknown) {
                    Some((_, bits)) => *bits |= 1 << bit,
                    None => block.members.push((unknown, 1 << bit)),
                },
            }
        }
        block
    }

    /// The neighbourhood code, if `is_alive` says of each member, by its place in the block, whether it is.
    pub fn code(&self, is_alive: impl Fn(usize) -> bool) -> usize {
        let bits = self.members.iter().enumerate().map(|(place, &(_, bits))| if is_alive(place) { bits } else { 0 });
        self.known | bits.sum::<usize>()
    }

    /// What a demand on the neighbourhood code comes to for the members.
    pub(super) fn truth_table(&self, demand: &TruthTable) -> TruthTable {
        let mut codes = [self.known as u16; 1 << MAX_INPUTS];
        for (place, &(_, bits)) in self.members.iter().enumerate() {
            (0..1 << place).for_each(|lower| codes[1 << place | lower] = codes[lower] | bits as u16);
        }
        TruthTable::from_fn(self.members.len(), |code| demand.allows(codes[code].into()))
    }
}
