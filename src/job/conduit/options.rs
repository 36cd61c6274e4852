//! The limits that a conduit must keep, and how to search.

use std::ops::RangeInclusive;

use super::problem::ConduitProblem;
use crate::{
    conduit::{Brief, MARGIN, MAX_CATALYST_SIDE, MAX_WATCHED, Rest, TORUS_SIDE},
    job::{Complete, CompleteOptions, Job, Shard, Wanted},
    life::{Board, CellSet, Error, Pattern, Point, Rect, Result, Rule, Topology, bounds_of},
    signal::Signals,
    simulate::Vectors,
};

/// By default, the generations from the start of the search to the last contact, and from that to the output.
const CONTACT_SPAN: u32 = 50;
const OUTPUT_DELAY: u32 = 30;
/// The work that one weld may take.
const WELD_WORK: u64 = 50_000;

/// What [`FindConduits`](crate::FindConduits) looks for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ConduitOptions {
    /// The outputs that are wanted. If none is named, any well-known signal or ship will do.
    pub to: Wanted,
    /// The still lifes to place, in any turn. With none, the most useful ones of the rule are worked out.
    pub catalysts: Vec<Pattern>,
    /// The most catalysts to add. With 0 the problem is only described, whatever the other limits.
    pub most: u32,
    /// The generations in which each may make its first contact.
    pub contact: RangeInclusive<u32>,
    /// The generation by which the output stands.
    pub generations: u32,
    /// The most generations in a row in which a catalyst is not whole.
    pub duration: u32,
    /// So many may be absent for longer,
    pub transparent: u32,
    /// up to this.
    pub absence: u32,
    /// Whether to list every conduit, and not just one for each output.
    pub variants: bool,
    /// Whether catalysts may be too close to stand together, if a weld mends that. Nothing is promised of those.
    pub weld: bool,
    /// Stop after so many.
    pub count: Option<u64>,
    /// The part of the search to do.
    pub shard: Shard,
    /// The instructions to use, which change nothing but the speed.
    pub vectors: Vectors,
    /// The question that one of LightCone's files asks instead.
    pub(super) rest: Option<Rest>,
}

impl Default for ConduitOptions {
    fn default() -> Self {
        Self {
            to: Wanted::default(),
            catalysts: Vec::new(),
            most: 3,
            contact: 1..=CONTACT_SPAN,
            generations: CONTACT_SPAN + OUTPUT_DELAY,
            duration: 5,
            transparent: 0,
            absence: 30,
            variants: false,
            weld: false,
            count: None,
            shard: Shard::WHOLE,
            vectors: Vectors::default(),
            rest: None,
        }
    }
}

impl ConduitOptions {
    /// The most catalysts that may be added.
    pub const MAX_ADDED: u32 = 30;
    /// The longest list of catalysts.
    pub const MAX_LISTED: usize = 256;
    /// The latest generation, and the longest time, that a limit may name.
    pub const MAX_GENERATIONS: u32 = 1000;
    /// The most cells that a reaction may spread from the pattern.
    pub const MAX_SPREAD: u32 = *MARGIN.end();

    /// The defaults, but if the problem's background already gives an output, for catalysts that take that further.
    pub fn fitted_to(problem: &ConduitProblem) -> Result<Self> {
        let mut options = Self::default();
        if !problem.background.is_empty() {
            let output = problem.passage(&Wanted::any_and(problem.output.as_ref()).signals(problem.rule))?.output;
            let start = output.map_or(0, |output| output.generation.min(Self::MAX_GENERATIONS - CONTACT_SPAN));
            options.set_contact(start + 1..=start + CONTACT_SPAN);
        }
        Ok(options)
    }

    /// Sets `contact`, and `generations` to go with it.
    pub fn set_contact(&mut self, contact: RangeInclusive<u32>) {
        self.generations = contact.end().saturating_add(OUTPUT_DELAY).min(Self::MAX_GENERATIONS);
        self.contact = contact;
    }

    /// A search for eaters alone spends nothing on signals. Whatever is only described needs them all the same.
    fn signals(&self, problem: &ConduitProblem) -> Signals {
        let rule = problem.rule;
        let is_for_eaters = self.to.nothing && !self.to.any && self.to.signals.is_empty();
        if is_for_eaters && self.most > 0 && self.rest.is_none() {
            Signals::only(&[], rule)
        } else if self.most == 0 && self.to.signals.is_empty() {
            Wanted::any_and(problem.output.as_ref()).signals(rule)
        } else {
            self.to.signals(rule)
        }
    }

    /// The question for the search. Its list is empty if the default one is wanted.
    pub(super) fn brief(&self, problem: &ConduitProblem) -> Result<Brief> {
        self.check_limits()?;
        if self.rest.is_some() {
            check_fits_torus(problem)?;
        }
        let listed = (1..).zip(&self.catalysts);
        let catalysts = listed.map(|(number, catalyst)| {
            cells_of(catalyst, problem.rule).map_err(|error| {
                error.about(
                    catalyst.name().map_or_else(|| format!("catalyst {number}"), |name| format!("the catalyst {name}")),
                )
            })
        });
        let islands = problem.background.islands();
        let room = MAX_WATCHED - 1 - self.most as usize * if self.weld { 2 } else { 1 };
        if self.most > 0 && islands.len() > room {
            let cause =
                format!("the background has {} islands, and with these limits it may have {room}", islands.len());
            return Err(Error::too_large(cause).advising("keep only its last part, with the signal that enters that"));
        }
        Ok(Brief {
            rule: problem.rule,
            background: problem.background.clone(),
            given_durations: given_durations(problem, &islands, self.generations),
            active: problem.active.clone(),
            steady: problem.steady.clone(),
            allowed: if self.most == 0 { None } else { problem.room(*self.contact.end())? },
            catalysts: catalysts.collect::<Result<_>>()?,
            signals: self.signals(problem),
            wants_eaters: self.to.nothing,
            most: self.most,
            contact: self.contact.clone(),
            generations: self.generations,
            duration: self.duration,
            transparent: self.transparent,
            absence: self.absence,
            wants_variants: self.variants || self.rest.is_some(),
            welder: (self.weld && self.rest.is_none()).then_some(weld),
            rest: self.rest.clone(),
        })
    }

    fn check_limits(&self) -> Result<()> {
        let (first, last) = (*self.contact.start(), *self.contact.end());
        let latest = Self::MAX_GENERATIONS;
        let limits = [
            ("most", self.most, Self::MAX_ADDED),
            ("transparent", self.transparent, Self::MAX_ADDED),
            ("contact", last, latest),
            ("generations", self.generations, latest),
            ("duration", self.duration, latest),
            ("absence", self.absence, latest),
        ];
        if let Some((name, value, most)) = limits.into_iter().find(|&(_, value, most)| value > most) {
            return Err(Error::too_large(format!("{name} may be at most {most}, not {value}")));
        }
        let cause = match () {
            _ if self.catalysts.len() > Self::MAX_LISTED => {
                let count = self.catalysts.len();
                let most = Self::MAX_LISTED;
                return Err(Error::too_large(format!(
                    "the list has {count} different catalysts, and the limit is {most}"
                ))
                .advising("`select` picks the best of a list"));
            }
            _ if first == 0 => "contact is in generation 1 at the earliest".into(),
            _ if first > last => format!("contact {first}..{last} holds no generation"),
            _ if self.generations == 0 => "generations must be at least 1".into(),
            _ if self.count == Some(0) => "count must be at least 1".into(),
            _ if self.rest.is_none() && self.transparent > 0 && self.absence <= self.duration => format!(
                "absence {} is no longer than duration {}, so no catalyst could be transparent",
                self.absence, self.duration
            ),
            _ => return Ok(()),
        };
        Err(Error::invalid(cause))
    }
}

/// A file of LightCone's is searched on its torus, where cells that lie further apart would be taken for each other.
fn check_fits_torus(problem: &ConduitProblem) -> Result<()> {
    let drawn = problem.allowed.iter().chain([&problem.active, &problem.steady]).flat_map(CellSet::points);
    let Rect { width, height, .. } = bounds_of(drawn);
    if width.max(height) <= TORUS_SIDE as u64 {
        return Ok(());
    }
    let cause = format!(
        "the pattern and the place for catalysts span {width}×{height}, and LightCone's torus is {TORUS_SIDE}×{TORUS_SIDE}"
    );
    Err(Error::too_large(cause).advising("give `conduit` the pattern itself, with --catalysts"))
}

/// The smallest that is found within a bounded effort.
fn weld(background: &CellSet, free: &CellSet, rule: Rule) -> Option<CellSet> {
    let mut board = Board::blank(background.bounds().union(free.bounds()), rule, Topology::PLANE).ok()?;
    for cell in board.rect().points().filter(|&cell| !free.contains(cell)) {
        board.set(cell, background.contains(cell));
        board.set_fixed(cell, true);
    }
    let mut search = Complete::new(board, &CompleteOptions::default()).ok()?;
    search.advance(WELD_WORK);
    Some(search.best()?.live_cells().collect())
}

fn cells_of(catalyst: &Pattern, rule: Rule) -> Result<Vec<Point>> {
    let bounds = catalyst.bounds().ok_or_else(|| Error::invalid("it has no live cells"))?;
    if bounds.width.max(bounds.height) > MAX_CATALYST_SIDE {
        let width = bounds.width;
        let height = bounds.height;
        let most = MAX_CATALYST_SIDE;
        return Err(Error::too_large(format!("it spans {width}x{height}, and the limit is {most}x{most}")));
    }
    let cells = catalyst.live_cells()?;
    match Pattern::from_cells(cells.iter().copied(), rule)?.is_still()? {
        true => Ok(cells),
        false => Err(Error::invalid(format!("it is not a still life in {rule}"))),
    }
}

/// For each island, the longest absence from which it comes back when no catalyst is added.
fn given_durations(problem: &ConduitProblem, islands: &[Vec<Point>], generations: u32) -> Vec<u32> {
    let backdrop = problem.backdrop();
    let mut universe = backdrop.universe(backdrop.toggled(&problem.active));
    let islands = Vec::from_iter(islands.iter().map(|island| CellSet::from_iter(island.iter().copied())));
    let mut absent = vec![0; islands.len()];
    let mut longest = vec![0; islands.len()];
    for _ in 0..if islands.is_empty() { 0 } else { generations } {
        universe.step();
        for (index, island) in islands.iter().enumerate() {
            if island.without(universe.cells()).is_empty() {
                longest[index] = longest[index].max(std::mem::take(&mut absent[index]));
            } else {
                absent[index] += 1;
            }
        }
    }
    longest
}
