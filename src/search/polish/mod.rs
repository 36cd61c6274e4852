//! Bringing a still life closer to its tone, while it stays a still life.
//!
//! A `pass` visits small windows all over the board. For each, `window` lists every filling that keeps the board
//! still, and the best is put in: by the tone's blocks, and for a picture also by how it looks to the `eye`.

mod eye;
mod pass;
mod tuning;
mod window;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use self::{
    eye::Eye,
    pass::{WindowPass, tone},
    window::Triples,
};
use super::{Field, seams::inset_where_joined};
use crate::life::{BitGrid, Board, Random, Rect, Symmetry};

/// A plain box is polished in parts of this size, on all threads. It is a multiple of twice any block's side.
const PART: u64 = 128;

pub(crate) struct Polisher {
    /// Still at all times, and with a tone.
    pub field: Field,
    triples: Triples,
    seed: u64,
    round: u64,
    rounds: u64,
    schedule: PolishOrder,
}

enum PolishOrder {
    /// One pass over the field itself.
    InPlace(WindowPass),
    /// The parts left in this round, and the cells as the round found them.
    InParts(Vec<Rect>, BitGrid),
}

impl PolishOrder {
    fn new(field: &Field, seed: u64, round: u64) -> Self {
        let board = field.rect();
        if field.symmetry != Symmetry::C1 || field.board.topology().grid().is_some() {
            return Self::InPlace(WindowPass::new(board, None, Random::keyed(!seed, &[round])));
        }
        // Every other round, the parts are shifted by half.
        let shift = (round % 2 * PART / 2) as i64;
        let starts = |from: i64, to: i64| (from - shift..to).step_by(PART as usize);
        let corners = starts(board.y, board.bottom()).flat_map(|y| starts(board.x, board.right()).map(move |x| (x, y)));
        let parts = corners.map(|(x, y)| Rect::new(x, y, PART, PART).intersection(board));
        Self::InParts(parts.collect(), field.board.cells.clone())
    }
}

impl Polisher {
    pub fn new(field: Field, seed: u64) -> Self {
        let (triples, schedule) = (Triples::new(&field.board.rule()), PolishOrder::new(&field, seed, 0));
        let for_picture = (tuning::CELLS_TO_POLISH / field.rect().area()) as u64;
        let rounds = match tone(&field).shading {
            Some(_) => for_picture.clamp(tuning::FEWEST_ROUNDS, tuning::MOST_ROUNDS),
            None => tuning::ROUNDS_FOR_DENSITY,
        };
        Self { field, triples, seed, round: 0, rounds, schedule }
    }

    pub fn is_finished(&self) -> bool {
        self.round >= self.rounds
    }

    /// A rough share of the work done.
    pub fn fraction(&self) -> f64 {
        let left = match &self.schedule {
            PolishOrder::InPlace(_) => 1.0,
            PolishOrder::InParts(waiting, _) => {
                waiting.iter().map(|part| part.area()).sum::<u128>() as f64 / self.field.rect().area() as f64
            }
        };
        ((self.round as f64 + 1.0 - left) / self.rounds as f64).min(1.0)
    }

    pub fn advance(&mut self, work: u64) {
        let round_is_over = match &mut self.schedule {
            PolishOrder::InPlace(pass) => {
                pass.advance(&mut self.field, &self.triples, work);
                pass.is_finished()
            }
            PolishOrder::InParts(waiting, cells_before) => {
                let count = (work / tuning::WORK_PER_PART).clamp(1, 256) as usize;
                let parts = waiting.split_off(waiting.len().saturating_sub(count)).into_par_iter().with_max_len(1);
                let polish = |part: Rect| {
                    let keys = [self.round, part.x.abs_diff(self.field.rect().x), part.y.abs_diff(self.field.rect().y)];
                    let random = Random::keyed(!self.seed, &keys);
                    // Nothing here names a vector, but the compiler makes good use of the wider instruction sets.
                    dispatch!(Level::new(), _ => polish_part(&self.field, cells_before, &self.triples, part, random))
                };
                for (steps, cells) in parts.map(polish).collect::<Vec<_>>() {
                    self.field.board.cells.paste(&cells, cells.rect().corner());
                    self.field.steps += steps;
                    self.field.tone.iter_mut().for_each(|tone| tone.recount_in(&self.field.board.cells, cells.rect()));
                }
                waiting.is_empty()
            }
        };
        if round_is_over {
            self.round += 1;
            self.schedule = PolishOrder::new(&self.field, self.seed, self.round);
        }
    }
}

/// Polishes a copy of one part of `cells`, and returns the steps taken and its cells.
#[inline(always)]
fn polish_part(field: &Field, cells: &BitGrid, triples: &Triples, part: Rect, random: Random) -> (u64, BitGrid) {
    // Toggles in neighbouring parts stay three cells apart, so that no cell sees both.
    let (scope, copied) = (inset_where_joined(part, field.rect(), field.rect()), part.grown(1));
    if scope.is_empty() {
        return (0, cells.cropped(part));
    }
    let mut board = Board::blank(copied, field.board.rule(), field.board.topology()).expect("a part is a small box");
    board.cells = cells.cropped(copied);
    board.fixed = field.fixed.cropped(copied);
    board.confine(&[scope]);
    let mut copy = Field::of_part(board, field, tone(field).part(&cells.cropped(part)));
    #[expect(clippy::manual_map, reason = "a closure would not be compiled for the wider instruction sets")]
    let eye = match &tone(field).shading {
        Some(shading) => Some(Eye::new(cells, shading, part)),
        None => None,
    };
    WindowPass::new(scope, eye, random).advance(&mut copy, triples, u64::MAX);
    (copy.steps, copy.board.cells.cropped(part))
}
