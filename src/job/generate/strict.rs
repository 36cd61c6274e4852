//! One strict still life that fills its board.
//!
//! A random still life is mostly one large strict part, with a few small ones lodged in it. Those are taken out, which
//! leaves the large part still. Each gap is then made anew, together with its rim, until none is left.

use crate::{
    census::{Decomposition, bounds},
    job::{Generate, GenerateOptions, Job, Outcome, Status},
    life::{BitGrid, Board, Error, Point, Progress, Random, Rect, Result},
};

/// A gap is an empty square that reaches this far from its centre, and is made anew with a rim of this width.
const GAP_REACH: i64 = 2;
const RIM: i64 = 2;
/// A density counts as met within this share of the board.
const DENSITY_TOLERANCE: f64 = 0.015;
/// The rounds in a row that may bring no gain, once there is an answer and before.
const IDLE_ROUNDS: u64 = 24;
const FRUITLESS_ROUNDS: u64 = 2_000;
/// Without an answer, every so-manyth round starts afresh.
const RESTART_ROUNDS: u64 = 100;
/// A round that mends gaps is abandoned after this many toggles for each cell that it may change.
const TOGGLES_PER_CELL: u64 = 300;
/// Rounds advance by this much work at a time, so that where one is abandoned does not depend on the caller's slices.
const PIECE: u64 = 1 << 12;
/// The most work in one slice, since a caller may ask for what many threads would do.
const MAX_SLICE: u64 = 200_000;

/// The job that makes one random strict still life, which reaches every side of the board and has no large gap, as
/// far as the board and the rule allow.
///
/// ```
/// use still_life::{Board, GenerateOptions, GenerateStrict, Job, Kind, Rule};
///
/// let outcome = GenerateStrict::new(Board::new(20, 20, Rule::LIFE)?, &GenerateOptions::default())?.run()?;
/// let identity = outcome.board.expect("there is one").to_pattern().identify()?.expect("it is still");
/// assert_eq!(identity.kind, Some(Kind::Strict));
/// # Ok::<(), still_life::Error>(())
/// ```
pub struct GenerateStrict {
    input: Board,
    options: GenerateOptions,
    random: Random,
    /// `None` once the job is finished.
    round: Option<Mending>,
    idle_rounds: u64,
    best: Option<Draft>,
    /// Why the first round had no result.
    failure: Option<Result<Outcome>>,
    steps: u64,
    /// Work that was asked for and not yet done, or, if negative, done ahead.
    credit: i64,
}

struct Mending {
    job: Generate,
    steps: u64,
    most_steps: u64,
}

/// A still life on its way to being the answer.
struct Draft {
    cells: BitGrid,
    /// The places at which it should be made anew.
    flaws: BitGrid,
    /// The number of those, or of cells by which it misses the density.
    shortfall: u64,
    is_strict: bool,
}

impl GenerateStrict {
    /// The most cells that the board may have: 1,024².
    pub const MAX_CELLS: u64 = 1 << 20;

    /// Fails as [`Generate::new`] does, and if the board is too large or the rule has B0.
    pub fn new(board: Board, options: &GenerateOptions) -> Result<Self> {
        if board.rect().area() > Self::MAX_CELLS.into() {
            let limit = Self::MAX_CELLS;
            return Err(Error::too_large(format!("a strict still life's board can have {limit} cells (1024x1024)")));
        }
        if board.rule().has_b0() {
            return Err(Error::unsupported("with B0, no island stands by itself, so no still life is strict"));
        }
        let round = Mending { job: Generate::new(board.clone(), options)?, steps: 0, most_steps: u64::MAX };
        Ok(Self {
            input: board,
            options: options.clone(),
            random: Random::keyed(options.seed, &[u64::MAX]),
            round: Some(round),
            idle_rounds: 0,
            best: None,
            failure: None,
            steps: 0,
            credit: 0,
        })
    }

    /// Takes in what a round has made, and returns the next round, if one is needed.
    fn follow(&mut self, outcome: Result<Outcome>) -> Option<Mending> {
        let draft = match outcome {
            Ok(Outcome { board: Some(board), .. }) => self.appraise(board.cells),
            failure if self.best.is_none() || failure.is_err() => {
                self.failure = Some(failure);
                return None;
            }
            _ => None,
        };
        self.idle_rounds += 1;
        if let Some(draft) = draft {
            // Drafts that are not strict all rank alike, since nothing measures how near to strict they are.
            let strict_best = self.best.as_ref().filter(|best| best.is_strict);
            if draft.is_strict && strict_best.is_none_or(|best| draft.shortfall < best.shortfall) {
                self.idle_rounds = 0;
            }
            if strict_best.is_none_or(|best| draft.is_strict && draft.shortfall <= best.shortfall) {
                self.best = Some(draft);
            }
        }
        let best = self.best.as_ref()?;
        // A large board has fewer rounds to waste.
        let fruitless = FRUITLESS_ROUNDS.min(IDLE_ROUNDS + (1 << 23) / self.input.rect().area() as u64);
        if best.flaws.is_empty() || self.idle_rounds > if best.is_strict { IDLE_ROUNDS } else { fruitless } {
            return None;
        }
        let mut scope = self.options.symmetry.with_images(&widened(&best.flaws, GAP_REACH + RIM));
        if !best.is_strict && self.idle_rounds.is_multiple_of(RESTART_ROUNDS) {
            scope.fill(scope.rect(), true);
        }
        let mut board = self.input.clone();
        let most_steps = TOGGLES_PER_CELL * scope.population();
        board.cells = best.cells.clone();
        board.confine_to(scope);
        let job = Generate::new(board, &GenerateOptions { seed: self.random.word(), ..self.options.clone() });
        Some(Mending { job: job.expect("the first round accepted this board and these options"), steps: 0, most_steps })
    }

    /// Cuts a still life down to its largest part, if that keeps its symmetry and fixed cells, and finds its flaws.
    fn appraise(&mut self, cells: BitGrid) -> Option<Draft> {
        let board = &self.input;
        let points = Vec::from_iter(cells.points());
        let parts = Decomposition::of(&points, &board.rule(), &board.topology()).parts(&points)?;
        let largest = parts.iter().max_by_key(|part| part.len())?;
        let mut main = BitGrid::new(board.rect());
        let fixed = board.all_fixed();
        largest.iter().for_each(|&cell| main.set(cell, true));

        let mut strays = cells.clone();
        strays.combine(&fixed, |alive, fixed| alive & fixed);
        strays.combine(&self.options.symmetry.with_images(&main), |kept, images| kept | images);
        strays.combine(&main, |needed, main| needed & !main);
        let mut flaws = BitGrid::new(board.rect());
        if !strays.is_empty() {
            // Parts that have to stay can be joined only where the largest one ends.
            let mut seam = widened(&main, 3);
            seam.combine(&cells, |near, alive| near & alive);
            seam.combine(&main, |near, main| near & !main);
            let places = Vec::from_iter(if seam.is_empty() { strays.points() } else { seam.points() });
            (0..=places.len() / 64).for_each(|_| flaws.set(places[self.random.index(places.len())], true));
            return Some(Draft { cells, flaws, shortfall: 0, is_strict: false });
        }

        flaws = widened(&main, GAP_REACH);
        flaws.combine(&fixed, |near, fixed| !near & !fixed);
        // Squares that lie largely off the board are empty too often to count.
        let rect = board.rect();
        let reached = bounds(largest)?;
        sides(rect).into_iter().for_each(|side| flaws.fill(side, false));
        let mut shortfall = flaws.population();
        if let Some(density) = self.options.density {
            let miss = (largest.len() as f64 - density * rect.area() as f64).abs();
            shortfall = (miss - DENSITY_TOLERANCE * rect.area() as f64).max(0.0) as u64;
            if shortfall == 0 {
                flaws.fill(rect, false);
            } else {
                (0..=shortfall / 16).for_each(|_| flaws.set(largest[self.random.index(largest.len())], true));
            }
        }
        for side in sides(rect).into_iter().filter(|side| side.intersection(reached).is_empty()) {
            let places = Vec::from_iter(side.points().filter(|&cell| !fixed.get(cell)));
            if !places.is_empty() {
                flaws.set(places[self.random.index(places.len())], true);
                shortfall += 1;
            }
        }
        Some(Draft { cells: main, flaws, shortfall, is_strict: true })
    }
}

/// The outermost rows and columns.
fn sides(rect: Rect) -> [Rect; 4] {
    let (row, column) = (Rect { height: 1, ..rect }, Rect { width: 1, ..rect });
    [row, column, Rect { y: rect.bottom() - 1, ..row }, Rect { x: rect.right() - 1, ..column }]
}

/// The cells within `reach` of a live one.
fn widened(cells: &BitGrid, reach: i64) -> BitGrid {
    let smear = |cells: &BitGrid, dx: i64, dy: i64| {
        BitGrid::from_rows(cells.rect(), |y, row| {
            for (word, x) in row.iter_mut().zip((cells.rect().x..).step_by(64)) {
                *word = (-reach..=reach).fold(0, |any, by| any | cells.word_at(Point::new(x + by * dx, y + by * dy)));
            }
        })
    };
    smear(&smear(cells, 1, 0), 0, 1)
}

impl Job for GenerateStrict {
    type Output = Outcome;

    fn advance(&mut self, work: u64) -> Progress {
        self.credit += work.min(MAX_SLICE) as i64;
        while self.credit > 0
            && let Some(round) = &mut self.round
        {
            let progress = round.job.advance(PIECE);
            let taken = progress.steps.unwrap_or(0) - round.steps;
            round.steps += taken;
            self.steps += taken;
            self.credit -= taken.max(1) as i64;
            if let Some(round) = self.round.take_if(|round| progress.finished || round.steps > round.most_steps) {
                self.round = self.follow(round.job.finish());
                self.credit -= self.input.rect().area() as i64 / 4;
            }
        }
        Progress {
            finished: self.round.is_none(),
            steps: Some(self.steps),
            best: self.best.as_ref().filter(|best| best.is_strict).map(|best| best.cells.population()),
            ..Progress::default()
        }
    }

    fn finish(self) -> Result<Outcome> {
        let Self { input: mut board, steps, .. } = self;
        match (self.failure.transpose()?, self.best) {
            (Some(failure), _) if failure.status == Status::Impossible => Ok(failure),
            (_, Some(Draft { cells, is_strict: true, .. })) => {
                let input = std::mem::replace(&mut board.cells, cells);
                Outcome::still(board, &input, steps)
            }
            _ if self.round.is_some() => Ok(Outcome::undecided(steps, "the search was stopped")),
            _ => Ok(Outcome::undecided(steps, "found no strict still life in this rule and on this board")),
        }
    }
}
