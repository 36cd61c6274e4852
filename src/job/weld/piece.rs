//! One of the two things that a weld joins.

use std::{
    fmt,
    sync::{Arc, Mutex, PoisonError},
};

use crate::{
    job::Job,
    life::{CellSet, Error, Pattern, Point, Progress, Rect, Result, Rule, Topology},
    reaction::{Course, History, Meter, Sliced, Trial},
    simulate::Universe,
};

/// The most live cells of a piece.
const MAX_POPULATION: u128 = 1 << 16;
/// Lanes are recorded this much further than is asked, for the next placement's sake.
const SLACK: i64 = 12;
const FIXED_IN_FILES: &str = "in a History rule, that is state 3";

/// A pattern that settles, such as an eater with its glider, a catalyst with its reaction, an oscillator or a gun.
///
/// Its background is what it marks as fixed and alive or, with no such marks, what is alive both at the start and once
/// it has settled. Its other live cells are active. A piece is run once, when it is made, and is cheap to clone.
///
/// ```
/// use still_life::{Pattern, Piece};
///
/// let piece = Piece::new(&Pattern::example("eater-1").unwrap())?;
/// assert_eq!((piece.background().population(), piece.active_cells().len()), (7, 5));
/// # Ok::<(), still_life::Error>(())
/// ```
#[derive(Clone)]
pub struct Piece(Arc<Parts>);

struct Parts {
    background: CellSet,
    bounds: Rect,
    /// What the background does alone.
    resting: PieceRole,
    /// What it does with the active cells, if there are any.
    reacting: Option<PieceRole>,
}

/// One of the things that a piece does.
pub(super) struct PieceRole {
    pub course: Course,
    last_recording: Mutex<Option<Arc<Recording>>>,
}

/// All that a role does within a window, in the piece's own place.
pub(super) struct Recording {
    window: Rect,
    pub trials: Vec<Trial>,
    pub history: History,
}

/// The job that makes a [`Piece`], for a caller who may not wait for a large pattern to settle. Cut short, it gives
/// `None`.
///
/// ```
/// use still_life::{Job, Pattern, SettlePiece};
///
/// let mut job = SettlePiece::new(&Pattern::example("eater-1").unwrap())?;
/// assert!(job.advance(1_000_000).finished && job.finish()?.is_some());
/// # Ok::<(), still_life::Error>(())
/// ```
pub struct SettlePiece {
    rule: Rule,
    running: Sliced<Result<Parts>>,
    ending: Option<Result<Parts>>,
}

impl SettlePiece {
    /// Fails if the pattern is on a finite grid, or too large. Any other fault shows only as it is run, so that error
    /// comes from [`finish`](Job::finish).
    pub fn new(pattern: &Pattern) -> Result<Self> {
        if pattern.topology().grid().is_some() {
            return Err(Error::unsupported(format!(
                "a piece must be on the open plane, but its rule, {}, names a finite grid; drop the rule's suffix",
                pattern.rulestring()
            )));
        }
        pattern.check_rule()?;
        if pattern.population() > MAX_POPULATION {
            return Err(Error::too_large(format!(
                "a piece may have at most {MAX_POPULATION} cells; cut out the part that is to be welded"
            )));
        }
        let cells = CellSet::from_iter(pattern.live_cells()?);
        let marked = CellSet::from_iter(cells.points().filter(|&cell| pattern.fixed.get(cell)));
        let start = Universe::new(cells, pattern.rule(), Topology::PLANE);
        let running = Sliced::new(|meter| async move { Parts::of(start, marked, &meter).await });
        Ok(Self { rule: pattern.rule(), running, ending: None })
    }

    pub(crate) fn rule(&self) -> Rule {
        self.rule
    }
}

impl Job for SettlePiece {
    type Output = Option<Piece>;

    fn advance(&mut self, work: u64) -> Progress {
        if self.ending.is_none() {
            self.ending = self.running.advance(work);
        }
        Progress { finished: self.ending.is_some(), ..Progress::default() }
    }

    fn finish(self) -> Result<Option<Piece>> {
        Ok(self.ending.transpose()?.map(Arc::new).map(Piece))
    }
}

impl Piece {
    /// Fails if the pattern is on a finite grid, does not settle, or has no background that holds by itself.
    pub fn new(pattern: &Pattern) -> Result<Self> {
        Ok(SettlePiece::new(pattern)?.run()?.expect("it ran to the end"))
    }

    /// Whether nothing in it ever changes, so that it asks nothing of a weld.
    pub fn is_still(&self) -> bool {
        self.reacting().is_none() && self.course().is_still()
    }

    /// The rule.
    pub fn rule(&self) -> Rule {
        self.0.resting.course.start.rule()
    }

    /// The background alone.
    pub fn background(&self) -> Pattern {
        Pattern::from_cells(self.0.background.points(), self.rule()).expect("the cells come from a pattern")
    }

    /// The live cells that are not part of the background, in reading order.
    pub fn active_cells(&self) -> Vec<Point> {
        self.course().start.cells().without(&self.0.background).sorted()
    }

    pub(super) fn background_cells(&self) -> &CellSet {
        &self.0.background
    }

    /// Of the background.
    pub(crate) fn bounds(&self) -> Rect {
        self.0.bounds
    }

    /// Of the pattern as it was given.
    pub(crate) fn course(&self) -> &Course {
        &self.reacting().unwrap_or(self.resting()).course
    }

    pub(super) fn resting(&self) -> &PieceRole {
        &self.0.resting
    }

    pub(super) fn reacting(&self) -> Option<&PieceRole> {
        self.0.reacting.as_ref()
    }

    /// All that a role of this piece does within a window, and perhaps more.
    pub(super) async fn recording(&self, role: &PieceRole, window: Rect, meter: &Meter) -> Result<Arc<Recording>> {
        let last = || role.last_recording.lock().unwrap_or_else(PoisonError::into_inner);
        // Lanes that are much too long would slow every check.
        let fits =
            |last: &Arc<Recording>| last.window.encloses(window) && window.grown(4 * SLACK).encloses(last.window);
        if let Some(recording) = last().clone().filter(fits) {
            return Ok(recording);
        }
        let (window, mut history) = (window.grown(SLACK), History::default());
        let trials = role.course.trials(&self.0.background, window, meter).await?;
        for trial in &trials {
            trial.clone().record(&mut history, &self.0.background, meter).await?;
        }
        Ok(Arc::clone(last().insert(Arc::new(Recording { window, trials, history }))))
    }
}

impl Parts {
    async fn of(start: Universe, marked: CellSet, meter: &Meter) -> Result<Self> {
        let course = Course::of(start, meter).await.map_err(|unsettled| {
            Error::invalid(format!("{unsettled}; for a piece, take away what keeps going, or add eaters for it"))
        })?;
        let background = if marked.is_empty() { course.lasting.clone() } else { marked.clone() };
        if background.is_empty() {
            return Err(Error::invalid(
                "the piece has no background: no cell is alive both at the start and once it has settled; \
                 add its still life, or mark that as fixed",
            )
            .advising(FIXED_IN_FILES));
        }
        let role = |course| PieceRole { course, last_recording: Mutex::default() };
        let bounds = background.bounds();
        if background == *course.start.cells() && course.settles == 0 {
            return Ok(Self { background, bounds, resting: role(course), reacting: None });
        }
        let Some(resting) = Course::of_repeating(course.start.with_cells(background.clone()), meter).await else {
            let which = if marked.is_empty() { "are alive at the start and at the end" } else { "are marked as fixed" };
            return Err(Error::invalid(format!(
                "the piece has no background that holds by itself: the cells that {which} neither stay still nor \
                 oscillate; mark just its whole still life as fixed"
            ))
            .advising(FIXED_IN_FILES));
        };
        Ok(Self { background, bounds, resting: role(resting), reacting: Some(role(course)) })
    }
}

impl fmt::Debug for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Piece").field("rule", &self.rule()).field("bounds", &self.0.bounds).finish_non_exhaustive()
    }
}
