//! A piece that has been run, which is what a weld joins.

use std::{
    fmt,
    sync::{Arc, Mutex, PoisonError},
};

use super::{
    parts::{PieceParts, Reaction, cell_set},
    running::{RunReaction, run_reaction},
};
use crate::{
    job::Job,
    life::{CellSet, Error, Pattern, Point, Progress, Rect, Result, Rule, Topology},
    reaction::{Course, History, Meter, Sliced, Trial, Unsettled},
    signal::Output,
    simulate::Universe,
};

/// The most live cells of a piece.
const MAX_POPULATION: u128 = 1 << 16;
/// Lanes are recorded this much further than is asked, for the next placement's sake.
const SLACK: i64 = 12;
const FIXED_IN_FILES: &str = "in a History rule, that is state 3";

/// A pattern that settles, such as an eater with its glider, a catalyst with its reaction, an oscillator or a gun.
///
/// It is made from [`PieceParts`], or from a pattern. A pattern's background is what it marks as fixed and alive or, with
/// no such marks, what is alive both at the start and once it has settled. Its other live cells are active. If a
/// well-known signal comes out, that is taken out. A piece is run once, when it is made, and is cheap to clone.
///
/// ```
/// use still_life::{Pattern, Piece};
///
/// let piece = Piece::new(&Pattern::example("eater-1").unwrap())?;
/// assert_eq!((piece.background().population(), piece.active_cells().len()), (7, 5));
/// # Ok::<(), still_life::Error>(())
/// ```
#[derive(Clone)]
pub struct Piece(Arc<SettledPiece>);

struct SettledPiece {
    background: CellSet,
    bounds: Rect,
    /// What the background does alone.
    resting: PieceRole,
    /// What it does with the active cells of each reaction.
    reacting: Vec<PieceRole>,
}

/// One of the things that a piece does.
pub(in crate::job) struct PieceRole {
    pub course: Course,
    pub output: Option<Output>,
    last_recording: Mutex<Option<Arc<Recording>>>,
}

/// All that a role does within a window, in the piece's own place.
pub(in crate::job) struct Recording {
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
    running: Sliced<Result<SettledPiece>>,
    ending: Option<Result<SettledPiece>>,
}

impl SettlePiece {
    /// Fails if the pattern is on a finite grid, or too large. Any other fault shows only as it is run, so that error
    /// comes from [`finish`](Job::finish).
    pub fn new(pattern: &Pattern) -> Result<Self> {
        let start = universe_of(pattern)?;
        let marked = CellSet::from_iter(start.cells().points().filter(|&cell| pattern.fixed.get(cell)));
        let running = Sliced::new(|meter| async move { SettledPiece::of_pattern(start, marked, &meter).await });
        Ok(Self { rule: pattern.rule(), running, ending: None })
    }

    /// As [`new`](Self::new), for a piece whose background and reactions are known.
    pub fn from_parts(parts: &PieceParts) -> Result<Self> {
        let background = universe_of(&parts.background)?;
        let reactions = parts.distinct_reactions().into_iter();
        let reactions = reactions.map(|reaction| Ok((universe_of(&reaction.pattern)?, reaction.output.clone())));
        let reactions = reactions.collect::<Result<_>>()?;
        let running = Sliced::new(|meter| async move { SettledPiece::of_parts(background, reactions, &meter).await });
        Ok(Self { rule: parts.background.rule(), running, ending: None })
    }

    pub(crate) fn rule(&self) -> Rule {
        self.rule
    }
}

fn universe_of(pattern: &Pattern) -> Result<Universe> {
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
    Ok(Universe::new(cell_set(pattern)?, pattern.rule(), Topology::PLANE))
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

    /// Fails if a reaction does not settle or give its output, or the background does not hold by itself.
    pub fn from_parts(parts: &PieceParts) -> Result<Self> {
        Ok(SettlePiece::from_parts(parts)?.run()?.expect("it ran to the end"))
    }

    /// Its background and its reactions, with the outputs that were found.
    pub fn parts(&self) -> PieceParts {
        let reaction =
            |role: &PieceRole| Reaction::new(self.pattern_of(role.course.start.cells()), role.output.clone());
        PieceParts { background: self.background(), reactions: self.reacting().iter().map(reaction).collect() }
    }

    /// Whether nothing in it ever changes, so that it asks nothing of a weld.
    pub fn is_still(&self) -> bool {
        self.reacting().is_empty() && self.course().is_still()
    }

    /// The rule.
    pub fn rule(&self) -> Rule {
        self.0.resting.course.start.rule()
    }

    /// The background alone.
    pub fn background(&self) -> Pattern {
        self.pattern_of(&self.0.background)
    }

    fn pattern_of(&self, cells: &CellSet) -> Pattern {
        Pattern::from_cells(cells.points(), self.rule()).expect("the cells come from a pattern")
    }

    /// The live cells of its first reaction that are not part of the background, in reading order.
    pub fn active_cells(&self) -> Vec<Point> {
        self.course().start.cells().without(&self.0.background).sorted()
    }

    pub(in crate::job) fn background_cells(&self) -> &CellSet {
        &self.0.background
    }

    /// Of the background.
    pub(crate) fn bounds(&self) -> Rect {
        self.0.bounds
    }

    /// Of its first reaction, or else of its background.
    pub(crate) fn course(&self) -> &Course {
        &self.roles()[0].course
    }

    pub(in crate::job) fn resting(&self) -> &PieceRole {
        &self.0.resting
    }

    pub(in crate::job) fn reacting(&self) -> &[PieceRole] {
        &self.0.reacting
    }

    /// Its reactions or, if it has none, its rest.
    pub(in crate::job) fn roles(&self) -> &[PieceRole] {
        if self.reacting().is_empty() { std::slice::from_ref(self.resting()) } else { self.reacting() }
    }

    /// The cells in which a role starts out different from the background.
    pub(in crate::job) fn differences(&self, role: &PieceRole) -> CellSet {
        let mut cells = role.course.start.cells().clone();
        cells.toggle_all(&self.0.background);
        cells
    }

    /// All that a role of this piece does within a window, and perhaps more.
    pub(in crate::job) async fn recording(
        &self,
        role: &PieceRole,
        window: Rect,
        meter: &Meter,
    ) -> Result<Arc<Recording>> {
        let last = || role.last_recording.lock().unwrap_or_else(PoisonError::into_inner);
        // Lanes that are much too long would slow every check.
        let fits =
            |last: &Arc<Recording>| last.window.encloses(window) && window.grown(4 * SLACK).encloses(last.window);
        if let Some(recording) = last().clone().filter(fits) {
            return Ok(recording);
        }
        let window = window.grown(SLACK);
        let mut history = History::default();
        let trials = role.course.trials(&self.0.background, window, meter).await?;
        for trial in &trials {
            trial.clone().record(&mut history, &self.0.background, meter).await?;
        }
        Ok(Arc::clone(last().insert(Arc::new(Recording { window, trials, history }))))
    }
}

impl PieceRole {
    fn new(course: Course, output: Option<Output>) -> Self {
        Self { course, output, last_recording: Mutex::default() }
    }
}

fn unsettled_piece(unsettled: Unsettled) -> Error {
    Error::invalid(format!("{unsettled}; for a piece, take away what keeps going, or add eaters for it"))
}

impl SettledPiece {
    async fn of_parts(background: Universe, reactions: Vec<(Universe, Option<Output>)>, meter: &Meter) -> Result<Self> {
        let cells = background.cells().clone();
        let resting = Course::of_repeating(background, meter).await.filter(|_| !cells.is_empty());
        let resting =
            resting.ok_or_else(|| Error::invalid("the piece's background is empty, or does not hold by itself"))?;
        let mut reacting = Vec::new();
        for (start, output) in reactions {
            let RunReaction { course, output, .. } =
                run_reaction(start, Some(&cells), output, unsettled_piece, meter).await?;
            reacting.push(PieceRole::new(course, output));
        }
        Ok(Self { bounds: cells.bounds(), background: cells, resting: PieceRole::new(resting, None), reacting })
    }

    async fn of_pattern(start: Universe, marked: CellSet, meter: &Meter) -> Result<Self> {
        let known = Some(&marked).filter(|marked| !marked.is_empty());
        let RunReaction { course, output, .. } = run_reaction(start, known, None, unsettled_piece, meter).await?;
        let background = if marked.is_empty() { course.lasting.clone() } else { marked.clone() };
        if background.is_empty() {
            return Err(Error::invalid(
                "the piece has no background: no cell is alive both at the start and once it has settled; \
                 add its still life, or mark that as fixed",
            )
            .advising(FIXED_IN_FILES));
        }
        let bounds = background.bounds();
        if background == *course.start.cells() && course.settles == 0 {
            return Ok(Self { background, bounds, resting: PieceRole::new(course, None), reacting: Vec::new() });
        }
        let Some(resting) = Course::of_repeating(course.start.with_cells(background.clone()), meter).await else {
            let which = if marked.is_empty() { "are alive at the start and at the end" } else { "are marked as fixed" };
            return Err(Error::invalid(format!(
                "the piece has no background that holds by itself: the cells that {which} neither stay still nor \
                 oscillate; mark just its whole still life as fixed"
            ))
            .advising(FIXED_IN_FILES));
        };
        Ok(Self {
            background,
            bounds,
            resting: PieceRole::new(resting, None),
            reacting: vec![PieceRole::new(course, output)],
        })
    }
}

impl fmt::Debug for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Piece").field("rule", &self.rule()).field("bounds", &self.0.bounds).finish_non_exhaustive()
    }
}
