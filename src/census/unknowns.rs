//! Some free cells of a board as a list of unknowns, with the 3×3 blocks that constrain them.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::{
    exact::{Block, CellInput},
    life::{Board, Point, Rect, Rule, Symmetry, Topology},
};

pub(crate) struct Unknowns {
    pub rule: Rule,
    pub symmetry: Symmetry,
    rect: Rect,
    topology: Topology,
    /// One cell for each unknown, which stands for its images too.
    pub cells: Vec<Point>,
    /// In the order of their last unknowns, each with its members in order. Of a block and its images, only one is here.
    pub blocks: Vec<Block>,
}

impl Unknowns {
    /// `cells` are leaders. All but these and their images are as on the board, which has the symmetry.
    pub fn new(board: &Board, symmetry: Symmetry, cells: Vec<Point>) -> Self {
        let (rect, topology) = (board.rect(), board.topology());
        let images = |(&cell, unknown)| symmetry.orbit(cell, rect).map(move |image| (image, unknown));
        let unknown_at: FxHashMap<Point, usize> = cells.iter().zip(0..).flat_map(images).collect();
        let centres = cells.iter().flat_map(|cell| cell.block()).filter_map(|point| topology.fold(point));
        let block_at = |centre: Point| {
            let input =
                |cell| unknown_at.get(&cell).map_or(CellInput::Known(board.get(cell)), |&at| CellInput::Unknown(at));
            let mut block = Block::new(centre, topology, input);
            block.members.sort_unstable();
            block
        };
        let centres: BTreeSet<Point> = centres.map(|centre| symmetry.leader(centre, rect)).collect();
        let mut blocks: Vec<Block> = centres.into_iter().map(block_at).collect();
        blocks.sort_by_key(|block| (last_unknown(block), block.members.len()));
        Self { rule: board.rule(), symmetry, rect, topology, cells, blocks }
    }

    /// The number of cells that an unknown stands for.
    pub fn weight(&self, unknown: usize) -> i32 {
        self.symmetry.orbit(self.cells[unknown], self.rect).count() as i32
    }

    /// The cell that stands for the one at `point`, if there is one there.
    pub fn leader(&self, point: Point) -> Option<Point> {
        Some(self.symmetry.leader(self.topology.fold(point)?, self.rect))
    }

    /// How far apart, in their order, the unknowns of one block can be.
    pub fn reach(&self) -> usize {
        self.blocks.iter().map(|block| last_unknown(block) - block.members[0].0).max().unwrap_or(0)
    }

    /// The places in `blocks` of those that deciding this unknown completes.
    pub fn completed_by(&self, unknown: usize) -> std::ops::Range<usize> {
        let before = |unknown| self.blocks.partition_point(|block| last_unknown(block) < unknown);
        before(unknown)..before(unknown + 1)
    }

    /// Gives each unknown's cells its value.
    pub fn write(&self, values: &[bool], board: &mut Board) {
        for (&cell, &alive) in self.cells.iter().zip(values) {
            self.symmetry.orbit(cell, board.rect()).for_each(|image| board.set(image, alive));
        }
    }
}

fn last_unknown(block: &Block) -> usize {
    block.members.last().expect("a block has an unknown").0
}
