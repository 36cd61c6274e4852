//! Making a still life denser.
//!
//! Rounds of ever greater effort pack the board as a whole, which can end in a proof. They also pack it under each
//! larger symmetry, which is quicker and often as good. A board that is too wide for that is repacked window by window.

use super::Packing;
use crate::{
    census::Unknowns,
    life::{BitGrid, Board, Point, Progress, Random, Rect, Result, Surface, Symmetry},
    search::Field,
};

/// The paths that the first round's searches keep. Each round keeps twice as many as the one before.
const FIRST_WIDTH: usize = 32;
const ROUNDS: u32 = 17;
/// The longest line of cells that a packing can take.
const WINDOW: u64 = 30;
/// About the microseconds that setting up a packing takes for each cell.
const UNITS_PER_CELL: u64 = 3;
/// The most work in one slice, since a caller may ask for what many threads would do.
const MAX_SLICE: u64 = 50_000;

pub(crate) struct Packer {
    pub best: Board,
    population: u64,
    /// The population if every free cell were alive, and a closer bound, once one is proven.
    full: u64,
    most: Option<u64>,
    symmetry: Symmetry,
    /// The cells that may not change, with their images.
    fixed: BitGrid,
    /// The symmetries under which packing the whole board may yet help.
    hopeful: Vec<Symmetry>,
    /// The rounds begun, and what is left of the last.
    rounds: u32,
    tasks: Vec<Portion>,
    under_way: Option<PackingTask>,
    random: Random,
    /// Work that was asked for and not yet done, or, if negative, done ahead.
    credit: i64,
}

#[derive(Clone, Copy)]
enum Portion {
    Whole(Symmetry),
    Window(Rect),
}

struct PackingTask {
    task: Portion,
    packing: Packing,
    /// The population if all the unknowns were alive.
    full: u64,
    /// The board that the unknowns are part of, if that is not the best one.
    base: Option<Board>,
}

impl Packer {
    pub fn new(first: Board, symmetry: Symmetry, seed: u64) -> Result<Self> {
        let Field { board, fixed, .. } = Field::of_soup(first, symmetry)?;
        let free = board.rect().area() as u64 - fixed.population();
        let is_hopeful = |larger: &Symmetry| {
            symmetry.transforms().all(|own| larger.transforms().any(|other| other == own))
                && larger.check_fits(board.rect()).is_ok()
                && free <= (Packing::MAX_UNKNOWNS * larger.transforms().len()) as u64
        };
        let mut kept = board.cells.clone();
        kept.combine(&fixed, |alive, fixed| alive & fixed);
        Ok(Self {
            population: board.population(),
            full: kept.population() + free,
            most: None,
            hopeful: Symmetry::ALL.into_iter().filter(is_hopeful).collect(),
            best: board,
            symmetry,
            fixed,
            rounds: 0,
            tasks: Vec::new(),
            under_way: None,
            random: Random::keyed(seed, &[u64::MAX]),
            credit: 0,
        })
    }

    fn is_finished(&self) -> bool {
        self.most() == Some(self.population) || self.rounds > ROUNDS
    }

    /// A population that no still life on this board exceeds, once one is proven.
    pub fn most(&self) -> Option<u64> {
        if self.population == self.full { Some(self.full) } else { self.most }
    }

    pub fn advance(&mut self, work: u64) -> Progress {
        self.credit += work.min(MAX_SLICE) as i64;
        while self.credit > 0 && !self.is_finished() {
            if let Some(attempt) = self.under_way.take_if(|attempt| attempt.packing.is_finished()) {
                self.conclude(attempt);
            } else if let Some(attempt) = &mut self.under_way {
                self.credit -= attempt.packing.step() as i64;
            } else if let Some(task) = self.tasks.pop() {
                self.under_way = self.start(task);
                let cells =
                    self.under_way.as_ref().map_or(WINDOW, |attempt| attempt.packing.unknowns.cells.len() as u64);
                self.credit -= (UNITS_PER_CELL * cells) as i64;
            } else {
                self.plan_round();
            }
        }
        let detail = self.most.map(|most| format!("at most {most}"));
        Progress { finished: self.is_finished(), best: Some(self.population), detail, ..Progress::default() }
    }

    fn plan_round(&mut self) {
        self.rounds += 1;
        if !self.hopeful.contains(&self.symmetry) {
            self.tasks.extend(windows(&self.best, &mut self.random).into_iter().rev().map(Portion::Window));
        }
        self.tasks.extend(self.hopeful.iter().copied().map(Portion::Whole));
    }

    fn start(&mut self, task: Portion) -> Option<PackingTask> {
        let (rect, width) = (self.best.rect(), FIRST_WIDTH << (self.rounds - 1));
        let attempt = match task {
            Portion::Whole(symmetry) => {
                let field = Field::of_soup(self.best.clone(), symmetry).ok().filter(|field| field.obstacle.is_none());
                let width = if symmetry == self.symmetry { width } else { width / 2 };
                field.and_then(|Field { board, fixed, .. }| {
                    let cells = Vec::from_iter(symmetry.leaders(rect).points().filter(|&cell| !fixed.get(cell)));
                    let dead = dead_among(&cells, symmetry, &board);
                    let full = board.population() + dead;
                    // There is no need to find what is only as good.
                    let most_dead = full.checked_sub(self.population + 1)?;
                    let packing = pack(&board, symmetry, cells, most_dead, width, &mut self.random)?;
                    Some(PackingTask { task, packing, full, base: Some(board) })
                })
            }
            Portion::Window(window) => {
                let (symmetry, topology) = (self.symmetry, self.best.topology());
                let is_unknown = |&cell: &Point| !self.fixed.get(cell) && symmetry.leader(cell, rect) == cell;
                let cells = Vec::from_iter(window.points().filter_map(|point| topology.fold(point)).filter(is_unknown));
                let dead = dead_among(&cells, symmetry, &self.best);
                // An equally good filling is still worth taking, since it may let another window improve.
                let packing = pack(&self.best, symmetry, cells, dead, width, &mut self.random);
                packing.map(|packing| PackingTask { task, packing, full: self.population + dead, base: None })
            }
        };
        if let (None, Portion::Whole(symmetry)) = (&attempt, task) {
            self.hopeful.retain(|&other| other != symmetry);
        }
        attempt
    }

    fn conclude(&mut self, PackingTask { task, packing, full, base }: PackingTask) {
        let (filling, fewest_dead) = packing.result();
        if let Some(values) = filling {
            if let Some(base) = base {
                self.best = base;
            }
            packing.unknowns.write(&values, &mut self.best);
            self.population = full - dead_among(&packing.unknowns.cells, packing.unknowns.symmetry, &self.best);
        }
        if let Portion::Whole(symmetry) = task {
            let most = full.saturating_sub(fewest_dead).max(self.population);
            if symmetry == self.symmetry {
                self.most = Some(self.most.map_or(most, |earlier| earlier.min(most)));
            } else if most == self.population {
                self.hopeful.retain(|&other| other != symmetry);
            }
        }
    }
}

/// The number of dead cells among some leaders and their images.
fn dead_among(leaders: &[Point], symmetry: Symmetry, board: &Board) -> u64 {
    leaders
        .iter()
        .filter(|&&cell| !board.get(cell))
        .map(|&cell| symmetry.orbit(cell, board.rect()).count() as u64)
        .sum()
}

/// Sets up a packing that goes through `cells`, which are in reading order, along whichever lines it can.
fn pack(
    board: &Board,
    symmetry: Symmetry,
    mut cells: Vec<Point>,
    most_dead: u64,
    width: usize,
    random: &mut Random,
) -> Option<Packing> {
    if random.chance(0.5) {
        cells.reverse();
    }
    let mut by_column = cells.clone();
    by_column.sort_by_key(|cell| cell.x);
    let orders = [cells, by_column].map(|cells| Unknowns::new(board, symmetry, cells));
    let unknowns = orders.into_iter().min_by_key(|unknowns| (unknowns.reach(), random.word()))?;
    Packing::new(unknowns, most_dead, width, random.word())
}

/// Squares that tile the board, from a random offset.
fn windows(board: &Board, random: &mut Random) -> Vec<Rect> {
    let (rect, wraps) = (board.rect(), board.topology().surface() == Surface::PLAIN_TORUS);
    // A window that went right round a torus would be its own neighbour.
    let [width, height] =
        [rect.width, rect.height].map(|side| WINDOW.min(side - if wraps { side.min(3) - 1 } else { 0 }));
    let [left, top] = [(rect.x, width), (rect.y, height)].map(|(start, side)| start - random.below(side) as i64);
    let row = |y| (left..rect.right()).step_by(width as usize).map(move |x| Rect::new(x, y, width, height));
    let squares = (top..rect.bottom()).step_by(height as usize).flat_map(row);
    squares.map(|square| if wraps { square } else { square.intersection(rect) }).collect()
}
