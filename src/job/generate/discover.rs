//! Many still lifes of one board, no two alike.
//!
//! They are made at random for as long as that brings new ones. Then the board is searched through, which finds those
//! that chance has missed, and proves that there are no more.

use std::collections::VecDeque;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::GenerateStrict;
use crate::{
    census::{Decomposition, Fillings, Kind, Unknowns},
    format::apgcode::still_life_code,
    job::{Generate, GenerateOptions, Job, Outcome, Status, Stream},
    life::{Board, Error, Progress, Random, Result},
    search::Field,
};

/// Chance is given up when staleness reaches this. A repeat adds one, and a new still life takes off `FRESHNESS`.
const MOST_STALENESS: u64 = 200;
const FRESHNESS: u64 = 8;
/// A board is searched through only if it has at most this many cells, and only while this many steps bring a new one.
const MOST_SEARCHED_CELLS: u128 = 1 << 12;
const MOST_IDLE_STEPS: u64 = 1 << 26;
/// The steps of that search in a unit of work, and the steps that a filling counts for.
const STEPS_PER_UNIT: u64 = 32;
const STEPS_PER_FILLING: u64 = 128;
const MOST_ATTEMPTS_AT_ONCE: u64 = 256;

/// The settings of [`Discover`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct DiscoverOptions {
    /// The density, symmetry and seed.
    pub generate: GenerateOptions,
    /// Whether only strict still lifes are wanted. Those that fill the board come first.
    pub strict: bool,
}

/// A still life that differs from all before it, up to rotation and reflection.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Discovery {
    /// As Catagolue writes it.
    pub apgcode: String,
    /// The board that it is on.
    pub board: Board,
}

/// How [`Discover`] ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Discoveries {
    /// `Still` if there are as many as were asked for, `Impossible` if the board is proven to have no more, and
    /// otherwise `Undecided`.
    pub status: Status,
    /// Whether it was stopped, so that more time might bring more.
    pub is_cut_short: bool,
    /// The number found.
    pub count: u64,
    /// Those that [`Discover::take_found`] has not handed over.
    pub found: Vec<Discovery>,
}

impl Discoveries {
    /// Whether the board has run out of still lifes: it is proven to have none but those that were found.
    pub fn is_exhausted(&self) -> bool {
        self.status == Status::Impossible
    }
}

/// The job that makes random still lifes on a board, no two alike. A seed gives the same ones in the same order.
///
/// ```
/// use still_life::{Board, Discover, DiscoverOptions, Job, Rule};
///
/// let all = Discover::new(Board::new(3, 3, Rule::LIFE)?, 100, &DiscoverOptions::default())?.run()?;
/// assert_eq!((all.is_exhausted(), all.count), (true, 4), "the block, tub, boat and ship");
/// # Ok::<(), still_life::Error>(())
/// ```
pub struct Discover {
    board: Board,
    options: DiscoverOptions,
    wanted: u64,
    seen: FxHashSet<Box<str>>,
    found: Vec<Discovery>,
    state: DiscoverState,
}

enum DiscoverState {
    /// The attempts are taken in the order of their numbers, whichever ends first.
    Chance {
        attempts: VecDeque<Attempt>,
        started: u64,
        staleness: u64,
    },
    Search {
        fillings: Box<Fillings>,
        base: Box<Board>,
        idle_steps: u64,
    },
    Ended(Result<Status>),
}

enum Attempt {
    Due { seed: u64 },
    Any(Box<Generate>),
    Strict(Box<GenerateStrict>),
    Done(Result<Option<Box<Discovery>>>),
}

impl Attempt {
    fn start(board: &Board, options: &DiscoverOptions, seed: u64) -> Result<Self> {
        let generate = GenerateOptions { seed, ..options.generate.clone() };
        Ok(if options.strict {
            Self::Strict(Box::new(GenerateStrict::new(board.clone(), &generate)?))
        } else {
            Self::Any(Box::new(Generate::new(board.clone(), &generate)?))
        })
    }

    fn advanced(self, board: &Board, options: &DiscoverOptions, work: u64) -> Self {
        let done = |outcome: Result<Outcome>| {
            Self::Done(outcome.map(|outcome| outcome.board.map(|board| Box::new(Discovery::of(board)))))
        };
        match self {
            Self::Due { seed } => Self::start(board, options, seed)
                .map_or_else(|error| Self::Done(Err(error)), |attempt| attempt.advanced(board, options, work)),
            Self::Any(mut job) => match job.advance(work).finished {
                true => done(job.finish()),
                false => Self::Any(job),
            },
            Self::Strict(mut job) => match job.advance(work).finished {
                true => done(job.finish()),
                false => Self::Strict(job),
            },
            Self::Done(_) => self,
        }
    }
}

impl Discovery {
    fn of(board: Board) -> Self {
        Self { apgcode: still_life_code(&Vec::from_iter(board.live_cells())), board }
    }
}

impl Discover {
    /// The longest side that the board may have, which is that of an apgcode.
    pub const MAX_SIDE: u64 = 4096;

    /// Asks for `count` still lifes. Fails as [`Generate::new`] or [`GenerateStrict::new`] does, and if the board is
    /// too large or is a finite grid.
    pub fn new(board: Board, count: u64, options: &DiscoverOptions) -> Result<Self> {
        if board.topology().grid().is_some() {
            return Err(Error::unsupported("still lifes are told apart by apgcode, which those on a finite grid lack"));
        }
        if board.rect().width.max(board.rect().height) > Self::MAX_SIDE {
            return Err(Error::too_large(format!("an apgcode can be at most {} cells across", Self::MAX_SIDE)));
        }
        let attempts = VecDeque::from([Attempt::start(&board, options, options.generate.seed)?]);
        let state = match count {
            0 => DiscoverState::Ended(Ok(Status::Still)),
            _ => DiscoverState::Chance { attempts, started: 1, staleness: 0 },
        };
        Ok(Self {
            board,
            options: options.clone(),
            wanted: count,
            seen: FxHashSet::default(),
            found: Vec::new(),
            state,
        })
    }

    /// The still lifes found since the last call.
    pub fn take_found(&mut self) -> Vec<Discovery> {
        std::mem::take(&mut self.found)
    }

    fn count(&self) -> u64 {
        self.seen.len() as u64
    }

    /// Returns whether it is new.
    fn record(&mut self, discovery: Discovery) -> bool {
        let is_new = self.seen.insert(discovery.apgcode.as_str().into());
        self.found.extend(is_new.then_some(discovery));
        is_new
    }

    fn try_chance(
        &mut self,
        mut attempts: VecDeque<Attempt>,
        mut started: u64,
        mut staleness: u64,
        work: u64,
    ) -> DiscoverState {
        let board = &self.board;
        let options = &self.options;
        let at_once = (work / (2 * board.rect().area() as u64)).clamp(1, MOST_ATTEMPTS_AT_ONCE);
        while (attempts.len() as u64) < at_once.min((self.wanted - self.count()).saturating_add(staleness)) {
            attempts.push_back(Attempt::Due { seed: Random::keyed(options.generate.seed, &[started]).word() });
            started += 1;
        }
        // Most attempts end well within their share, so it can be generous.
        let share = work.min((work / attempts.len() as u64).saturating_mul(16)).max(1);
        attempts = attempts.into_par_iter().map(|attempt| attempt.advanced(board, options, share)).collect();
        while let Some(Attempt::Done(result)) = attempts.pop_front_if(|attempt| matches!(attempt, Attempt::Done(_))) {
            staleness = match result.map(|discovery| discovery.map(|discovery| self.record(*discovery))) {
                Ok(Some(true)) => staleness.saturating_sub(FRESHNESS),
                Ok(Some(false)) => staleness + 1,
                // Failed attempts take long, so they are tolerated only while they are rare.
                Ok(None) if self.count() > 0 => staleness + MOST_STALENESS / 2,
                Ok(None) => MOST_STALENESS,
                Err(error) => return DiscoverState::Ended(Err(error)),
            };
            if self.count() == self.wanted {
                return DiscoverState::Ended(Ok(Status::Still));
            }
            if staleness >= MOST_STALENESS {
                return self.start_search().unwrap_or_else(|error| DiscoverState::Ended(Err(error)));
            }
        }
        DiscoverState::Chance { attempts, started, staleness }
    }

    fn start_search(&self) -> Result<DiscoverState> {
        let symmetry = self.options.generate.symmetry;
        let rect = self.board.rect();
        let Field { board, fixed, obstacle, .. } = Field::of_soup(self.board.clone(), symmetry)?;
        if obstacle.is_some() {
            return Ok(DiscoverState::Ended(Ok(Status::Impossible)));
        }
        // The search would go through all densities.
        if rect.area() > MOST_SEARCHED_CELLS || self.options.generate.density.is_some() {
            return Ok(DiscoverState::Ended(Ok(Status::Undecided)));
        }
        let mut cells = Vec::from_iter(symmetry.leaders(rect).points().filter(|&cell| !fixed.get(cell)));
        // A wrong choice is noticed only one line of cells later, so sweep along the shorter side.
        if rect.width > rect.height {
            cells.sort_by_key(|cell| cell.x);
        }
        let fillings = Box::new(Fillings::new(Unknowns::new(&board, symmetry, cells)));
        Ok(DiscoverState::Search { fillings, base: Box::new(board), idle_steps: 0 })
    }

    fn search(
        &mut self,
        mut fillings: Box<Fillings>,
        mut base: Box<Board>,
        mut idle_steps: u64,
        work: u64,
    ) -> DiscoverState {
        let mut steps = work.saturating_mul(STEPS_PER_UNIT);
        while steps > 0 {
            let filling = fillings.step();
            let taken = if filling.is_some() { STEPS_PER_FILLING } else { 1 };
            steps = steps.saturating_sub(taken);
            idle_steps += taken;
            if let Some(values) = filling {
                fillings.unknowns.write(&values, &mut base);
                if let Err(error) = Outcome::check_still(&base) {
                    return DiscoverState::Ended(Err(error));
                }
                if self.is_wanted(&base) && self.record(Discovery::of(Board::clone(&base))) {
                    idle_steps = 0;
                }
            }
            if self.count() == self.wanted {
                return DiscoverState::Ended(Ok(Status::Still));
            } else if fillings.is_exhausted() {
                return DiscoverState::Ended(Ok(Status::Impossible));
            } else if idle_steps > MOST_IDLE_STEPS {
                return DiscoverState::Ended(Ok(Status::Undecided));
            }
        }
        DiscoverState::Search { fillings, base, idle_steps }
    }

    fn is_wanted(&self, board: &Board) -> bool {
        let kind = || Decomposition::of(&Vec::from_iter(board.live_cells()), &board.rule(), &board.topology()).kind();
        board.population() > 0 && (!self.options.strict || kind() == Some(Kind::Strict))
    }
}

impl Stream for Discover {
    type Item = Discovery;

    fn take_found(&mut self) -> Vec<Discovery> {
        Self::take_found(self)
    }
}

impl Job for Discover {
    type Output = Discoveries;

    fn advance(&mut self, work: u64) -> Progress {
        self.state = match std::mem::replace(&mut self.state, DiscoverState::Ended(Ok(Status::Undecided))) {
            DiscoverState::Chance { attempts, started, staleness } => {
                self.try_chance(attempts, started, staleness, work)
            }
            DiscoverState::Search { fillings, base, idle_steps } => self.search(fillings, base, idle_steps, work),
            ended @ DiscoverState::Ended(_) => ended,
        };
        Progress {
            finished: matches!(self.state, DiscoverState::Ended(_)),
            fraction: Some(self.count() as f64 / self.wanted.max(1) as f64),
            detail: Some(format!("{} found", self.count())),
            ..Progress::default()
        }
    }

    fn finish(self) -> Result<Discoveries> {
        let count = self.count();
        let is_cut_short = !matches!(self.state, DiscoverState::Ended(_));
        let status = if let DiscoverState::Ended(status) = self.state { status? } else { Status::Undecided };
        Ok(Discoveries { status, is_cut_short, count, found: self.found })
    }
}
