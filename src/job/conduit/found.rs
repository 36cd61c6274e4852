//! One result of the search.

use serde::{Deserialize, Serialize};

use super::problem::check_place;
use crate::{
    census::{Object, separate},
    conduit::{AddedCatalyst, Brief, FoundConduit},
    job::{
        PieceParts, Reaction,
        piece::{OtherReaction, cell_set},
    },
    life::{CellSet, Cycle, Error, Pattern, Point, Result, Strips, Topology, Turn, bounds_of},
    signal::{Backdrop, CLEARING, FREEDOM, Output, Passage, Removal, repeat_time, turned},
};

/// For how long the catalysts of something that never comes back are watched.
const WATCHED: u32 = 400;
/// Later than any conduit is seen to recover.
const LATEST_RECOVERY: u32 = 20_000;
/// More than a pattern spans with all that can be added to it.
const MAX_RESULT_SIDE: u64 = 2048;

/// A background that takes an input and is then as it was. All but its patterns go to and from JSON.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Conduit {
    /// The still life alone, in its place.
    #[serde(skip)]
    pub pattern: Pattern,
    /// The still life with the input, ready to run.
    #[serde(skip)]
    pub reaction: Pattern,
    /// If it was made from a piece with further reactions, those. What was added stays out of their way.
    #[serde(skip)]
    pub other_reactions: Vec<Reaction>,
    /// Those that were given, and then those that were added, each in the order of their contacts.
    pub catalysts: Vec<ConduitCatalyst>,
    /// Whether those were too close to stand together, so that the pattern is a weld of them.
    pub welded: bool,
    /// `None` for an eater, or if the background does not come back.
    pub output: Option<Output>,
    /// Where a pattern is only described, its further outputs, the earliest first.
    pub other_outputs: Vec<Output>,
    /// The ships that leave besides the output.
    pub ships: Vec<Output>,
    /// The first generation from which there is only the background and those ships. `None` if that never comes, which
    /// only a description or one of LightCone's files can give.
    pub recovered: Option<u32>,
    /// Then, a signal that comes out but leaves debris.
    pub unclean: Option<Output>,
    /// What the reaction comes to with either signal taken out, in words.
    pub leaves: String,
    /// As for [`Passage::repeat_time`].
    pub repeat_time: Option<u32>,
    /// Of those with one purpose and one number of catalysts, a list keeps the least in this.
    pub(crate) branch: u64,
    /// A digest of what it is for, in hexadecimal digits, which breaks the last ties in a list.
    pub(crate) purpose: String,
}

/// One still life of a conduit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ConduitCatalyst {
    /// The common name, if it is a well-known one.
    pub name: Option<String>,
    /// As Catagolue writes it.
    pub apgcode: Option<String>,
    /// The top left corner of its bounds.
    pub at: Point,
    /// What turns the cells that its apgcode spells into these.
    pub turn: Turn,
    /// The generation of its first contact. `None` for a given one that makes none.
    pub contact: Option<u32>,
    /// Whether it is ever absent for longer than the duration.
    pub transparent: bool,
    /// Whether it was there from the start.
    pub given: bool,
}

impl ConduitCatalyst {
    fn new(cells: &[Point], contact: Option<u32>, transparent: bool, given: bool) -> Result<Self> {
        let cycle = Cycle { phases: vec![Strips::from_points(cells.iter().copied())?], moves: (0, 0) };
        let Object { name, apgcode, .. } = Object::of(&cycle, &Topology::PLANE);
        let spelt =
            apgcode.as_ref().and_then(|code| code.parse::<Pattern>().ok()?.live_cells().ok()).unwrap_or_default();
        let turn = Turn::ALL.into_iter().find(|&turn| turned(&spelt, turn) == turned(cells, Turn::None));
        let at = bounds_of(cells.iter().copied()).corner();
        Ok(Self {
            name: name.map(String::from),
            apgcode,
            at,
            turn: turn.unwrap_or_default(),
            contact,
            transparent,
            given,
        })
    }
}

impl Conduit {
    pub(super) fn new(brief: &Brief, others: &[OtherReaction], found: FoundConduit) -> Result<Self> {
        let FoundConduit { ticket, purpose, catalysts: added, weld, passage } = found;
        let cells = brief.background.points().chain(added.iter().flat_map(|catalyst| catalyst.cells.iter().copied()));
        let welded = weld.is_some();
        let backdrop = Backdrop::new(weld.unwrap_or_else(|| cells.collect()), brief.rule);
        let mut catalysts = given_catalysts(brief, &backdrop, &passage)?;
        for AddedCatalyst { cells, contact, is_transparent } in added {
            catalysts.push(ConduitCatalyst::new(&cells, Some(contact), is_transparent, false)?);
        }
        let leaves = passage.unclean.as_ref().map_or(&passage.leaves, |unclean| &unclean.leaves).to_string();
        let Passage { mut outputs, output, ships, recovered, repeat_time, unclean, .. } = passage;
        outputs.retain(|other| Some(other) != output.as_ref());
        Ok(Self {
            pattern: Pattern::from_cells(backdrop.cells.points(), brief.rule)?,
            reaction: Pattern::from_cells(backdrop.toggled(&brief.active).points(), brief.rule)?,
            other_reactions: others
                .iter()
                .map(|other| other.against(backdrop.cells.clone(), brief.rule))
                .collect::<Result<_>>()?,
            catalysts,
            welded,
            output,
            other_outputs: outputs,
            ships,
            recovered,
            unclean: unclean.map(|unclean| unclean.signal),
            leaves,
            repeat_time,
            branch: ticket,
            purpose: format!("{purpose:032x}"),
        })
    }

    /// One that was written out earlier, with its patterns. It may since have been edited, so it is run again.
    pub(crate) fn restored(self, parts: PieceParts) -> Result<Self> {
        let edited = || Error::invalid("a conduit is not as the search wrote it");
        let mut reactions = parts.reactions.into_iter();
        let reaction = reactions.next().ok_or_else(edited)?.pattern;
        let conduit = Self { pattern: parts.background, reaction, other_reactions: reactions.collect(), ..self };
        if conduit.does_as_stated()? { Ok(conduit) } else { Err(edited()) }
    }

    fn does_as_stated(&self) -> Result<bool> {
        let small = |pattern: &Pattern| check_place(pattern, MAX_RESULT_SIDE).and_then(|()| cell_set(pattern));
        let backdrop = Backdrop::new(small(&self.pattern)?, self.pattern.rule());
        let active = backdrop.toggled(&small(&self.reaction)?);
        let is_still = self.pattern.is_still()?;
        let Some(recovered) = self.recovered else { return Ok(is_still && self.output.is_none()) };
        let signal = match &self.output {
            Some(output) => Some(Removal { generation: output.generation, cells: small(&output.pattern()?)?.sorted() }),
            None => None,
        };
        let latest = signal.as_ref().map_or(0, |signal| signal.generation).max(recovered);
        if !is_still || latest > LATEST_RECOVERY {
            return Ok(false);
        }
        let is_ship = self.output.as_ref().is_some_and(Output::is_ship);
        let Some(trace) = backdrop.replay(&active, signal.clone().filter(|_| !is_ship), recovered + CLEARING) else {
            return Ok(false);
        };
        let flight = signal.filter(|_| is_ship).and_then(|Removal { generation, cells }| {
            trace.end.ships.iter().find(|ship| ship.cells_at(generation.into()).eq(cells.iter().copied()))
        });
        Ok(trace.recovered == recovered
            && flight.is_some() == is_ship
            && trace.end.ships.len() == self.ships.len() + usize::from(is_ship)
            && repeat_time(&backdrop, &trace, flight) == self.repeat_time)
    }

    /// It as a piece, which `Weld`, `Shrink` and a further search take.
    pub fn parts(&self) -> PieceParts {
        let first = Reaction::new(self.reaction.clone(), self.output.clone());
        let reactions = [first].into_iter().chain(self.other_reactions.iter().cloned()).collect();
        PieceParts { background: self.pattern.clone(), reactions }
    }

    /// The generation by which all that is worth showing has happened.
    pub(crate) fn end(&self) -> u32 {
        let last_contact = self.catalysts.iter().filter_map(|catalyst| catalyst.contact).max();
        self.recovered.or(last_contact.map(|contact| contact.saturating_add(FREEDOM))).unwrap_or(0)
    }

    /// Whether the input is swallowed, and nothing at all comes out.
    pub fn is_eater(&self) -> bool {
        self.recovered.is_some() && self.output.is_none() && self.ships.is_empty()
    }

    /// The best is least: active signals, then ships, eaters and the rest; then by catalysts and repeat time.
    pub(crate) fn rank(&self) -> impl Ord + use<> {
        let kinds =
            [self.output.as_ref().is_some_and(|output| !output.is_ship()), self.output.is_some(), self.is_eater()];
        let kind = kinds.into_iter().chain([self.unclean.is_some()]).take_while(|is_kind| !is_kind).count();
        let generation = self.output.as_ref().map(|output| output.generation).or(self.recovered);
        let size = (self.catalysts.len(), self.repeat_time.unwrap_or(u32::MAX), self.pattern.population());
        (kind, size, generation, self.branch, self.purpose.clone())
    }
}

fn given_catalysts(brief: &Brief, backdrop: &Backdrop, passage: &Passage) -> Result<Vec<ConduitCatalyst>> {
    if brief.background.is_empty() {
        return Ok(Vec::new());
    }
    let signal = passage.output.as_ref().or(passage.unclean.as_ref().map(|unclean| &unclean.signal));
    let taken = signal.filter(|signal| !signal.is_ship());
    let mut universe = backdrop.universe(backdrop.toggled(&brief.active));
    let mut history = Vec::new();
    for generation in 0..=passage.recovered.unwrap_or(WATCHED) {
        if let Some(signal) = taken.filter(|signal| signal.generation == generation) {
            universe =
                backdrop.universe(universe.cells().without(&signal.pattern()?.live_cells()?.into_iter().collect()));
        }
        history.push(backdrop.toggled(universe.cells()));
        universe.step();
    }

    let whole = Cycle { phases: vec![Strips::from_points(brief.background.points())?], moves: (0, 0) };
    let describe = |part: Cycle| {
        let cells = Vec::from_iter(part.phases[0].points());
        let own = CellSet::from_iter(cells.iter().copied());
        let longest = history.split(|differences| !differences.meets(&own)).map(<[_]>::len).max().unwrap_or(0);
        ConduitCatalyst::new(&cells, backdrop.contact(&cells, &history), longest > brief.duration as usize, true)
    };
    let mut catalysts =
        separate(&whole, &brief.rule, &Topology::PLANE)?.into_iter().map(describe).collect::<Result<Vec<_>>>()?;
    catalysts.sort_by_key(|catalyst| (catalyst.contact.unwrap_or(u32::MAX), catalyst.at));
    Ok(catalysts)
}
