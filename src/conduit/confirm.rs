//! Holding a lead to the definition of a conduit, with none of the search's own code.

use rustc_hash::FxHashSet;

use super::{
    brief::Brief,
    lead::{AddedCatalyst, Lead},
};
use crate::{
    catalyst::digest,
    census::Aftermath,
    life::{CellSet, Pattern, Point, Rect, Result},
    reaction::Flight,
    signal::{Backdrop, Output, Passage, Trace, repeat_time},
};

/// How far from a seam a weld may change cells.
const WELD_REACH: i64 = 5;

#[derive(Clone, Debug)]
pub(crate) struct FoundConduit {
    /// Of those with one number of catalysts, a single thread finds the one with the lesser ticket first.
    pub ticket: u64,
    /// A list has one conduit for each of these digests.
    pub purpose: u128,
    pub catalysts: Vec<AddedCatalyst>,
    /// The still life that stands for all the catalysts, if they are too close to stand as they are.
    pub weld: Option<CellSet>,
    pub passage: Passage,
}

/// The conduits that a lead is, one for each output, but for those whose purpose is `served`. Theirs are added to it.
pub(super) fn confirm(brief: &Brief, lead: &Lead, served: &mut FxHashSet<u128>) -> Result<Vec<FoundConduit>> {
    let mut claim = Claim { brief, lead, catalysts: lead.catalysts.clone(), weld: None };
    if claim.is_served(served)? {
        return Ok(Vec::new());
    }
    let mut next = claim.backdrop(None).universe(claim.backdrop(None).cells);
    next.step();
    let seam = CellSet::from_iter(next.changes());
    if !seam.is_empty() {
        claim.weld = claim.welded(&seam);
        if claim.weld.is_none() {
            return Ok(Vec::new());
        }
    }
    let passages = match lead.rested {
        None => claim.passages(served)?,
        Some(generation) => {
            Vec::from_iter(claim.resting_passage(generation)?.map(|passage| (claim.purpose(None, 0), passage)))
        }
    };
    served.extend(passages.iter().map(|&(purpose, _)| purpose));
    let conduit = |(purpose, passage)| FoundConduit {
        ticket: lead.ticket,
        purpose,
        catalysts: claim.catalysts.clone(),
        weld: claim.weld.clone(),
        passage,
    };
    Ok(passages.into_iter().map(conduit).collect())
}

struct Claim<'a> {
    brief: &'a Brief,
    lead: &'a Lead,
    catalysts: Vec<AddedCatalyst>,
    weld: Option<CellSet>,
}

impl Claim<'_> {
    fn backdrop(&self, left_out: Option<usize>) -> Backdrop {
        if let (Some(weld), None) = (&self.weld, left_out) {
            return Backdrop::new(weld.clone(), self.brief.rule);
        }
        let kept = self.catalysts.iter().enumerate().filter(|&(index, _)| Some(index) != left_out);
        let cells = self.brief.background.points().chain(kept.flat_map(|(_, catalyst)| catalyst.cells.iter().copied()));
        Backdrop::new(cells.collect(), self.brief.rule)
    }

    /// Conduits are variants of each other if they give the same output, or have eaten the input by the same time.
    fn purpose(&self, output: Option<&Output>, recovered: u32) -> u128 {
        let cells = self.brief.wants_variants.then(|| self.backdrop(None).cells.sorted());
        digest(&(output.map(|output| &output.rle), output.map_or(recovered, |output| output.generation), cells))
    }

    /// Whether it is plain, before anything is run, that its purpose is served.
    fn is_served(&self, served: &FxHashSet<u128>) -> Result<bool> {
        Ok(match &self.lead.removal {
            Some(removal) => served.contains(&self.purpose(Some(&self.brief.signals.output_of(removal)?), 0)),
            None => self.lead.rested.is_some() && served.contains(&self.purpose(None, 0)),
        })
    }

    /// A still life that is the same wherever the reaction could tell, and differs only near the seam.
    fn welded(&self, seam: &CellSet) -> Option<CellSet> {
        let brief = self.brief;
        let backdrop = self.backdrop(None);
        let mut differences = brief.active.clone();
        let mut stirred = differences.clone();
        for generation in 1..=brief.horizon(self.lead.removal.as_ref().map(|removal| removal.generation)) {
            let mut universe = backdrop.universe(backdrop.toggled(&differences));
            universe.step();
            differences = backdrop.toggled(universe.cells()).without(seam);
            stirred.add_all(&differences);
            if let Some(removal) = self.lead.removal.as_ref().filter(|removal| removal.generation == generation) {
                differences = differences.without(&removal.cells.iter().copied().collect());
            }
        }
        let grown = |cells: &CellSet, by| {
            CellSet::from_iter(cells.points().flat_map(|cell| Rect::new(cell.x, cell.y, 1, 1).grown(by).points()))
        };
        let mut kept = grown(&stirred, 2);
        kept.add_all(&brief.steady);
        let free = grown(seam, WELD_REACH).without(&kept);
        let free = brief.allowed.as_ref().map_or_else(|| free.clone(), |allowed| free.shared_with(allowed));
        (brief.welder?)(&backdrop.cells, &free, brief.rule)
    }

    fn run(&self, left_out: Option<usize>) -> Option<(Backdrop, Trace)> {
        let backdrop = self.backdrop(left_out);
        let trace = backdrop.replay(&self.brief.active, self.lead.removal.clone(), self.brief.horizon(None))?;
        Some((backdrop, trace))
    }

    fn passages(&self, served: &FxHashSet<u128>) -> Result<Vec<(u128, Passage)>> {
        let brief = self.brief;
        let signals = &self.brief.signals;
        let taken = self.lead.removal.as_ref().map(|removal| signals.output_of(removal)).transpose()?;
        let Some((backdrop, trace)) =
            self.run(None).filter(|(backdrop, trace)| backdrop.contacts(&trace.differences) > 0)
        else {
            return Ok(Vec::new());
        };
        let ships = signals.ships_of(&trace, &backdrop)?;

        // Each with its flight, if it is a ship.
        let mut outputs: Vec<(Option<Output>, Option<&Flight>)> = match taken {
            Some(output) => vec![(Some(output), None)],
            None if self.lead.has_vanished => Vec::from_iter(ships.is_empty().then_some((None, None))),
            None => {
                let wanted = ships.iter().filter(|ship| ship.is_wanted && ship.output.generation <= brief.generations);
                wanted.map(|ship| (Some(ship.output.clone()), Some(&ship.flight))).collect()
            }
        };
        outputs.retain(|(output, _)| !served.contains(&self.purpose(output.as_ref(), trace.recovered)));
        // A catalyst is needed if the output does not come without it.
        for left_out in 0..self.catalysts.len() {
            if !outputs.is_empty()
                && let Some((_, Trace { end, .. })) = self.run(Some(left_out))
            {
                outputs.retain(|(output, flight)| match (output, flight) {
                    (None, _) => !end.ships.is_empty(),
                    (Some(_), None) => false,
                    (Some(_), Some(flight)) => end.ships.iter().all(|ship| !ship.cells_at(0).eq(flight.cells_at(0))),
                });
            }
        }

        let passage = |(output, flight): (Option<Output>, _)| {
            let passage = Passage {
                outputs: Vec::from_iter(output.clone()),
                ships: ships
                    .iter()
                    .map(|ship| ship.output.clone())
                    .filter(|ship| Some(ship) != output.as_ref())
                    .collect(),
                output,
                recovered: Some(trace.recovered),
                leaves: Aftermath::of_settled(&trace.end, &backdrop.cells, brief.rule)?,
                repeat_time: repeat_time(&backdrop, &trace, flight),
                unclean: None,
            };
            Ok((self.purpose(passage.output.as_ref(), trace.recovered), passage))
        };
        outputs.into_iter().map(passage).collect()
    }

    /// What comes of catalysts that are at rest in a generation, if on the open plane they are, and each has made
    /// contact. It puts them in the order of those contacts.
    fn resting_passage(&mut self, rested: u32) -> Result<Option<Passage>> {
        let brief = self.brief;
        let backdrop = self.backdrop(None);
        let start = backdrop.toggled(&brief.active);
        let mut universe = backdrop.universe(start.clone());
        let mut differences = Vec::new();
        for _ in 0..rested {
            differences.push(backdrop.toggled(universe.cells()));
            universe.step();
        }
        let zone = CellSet::from_iter(backdrop.cells.points().flat_map(Point::block));
        if universe.cells().shared_with(&zone) != backdrop.cells {
            return Ok(None);
        }
        for catalyst in &mut self.catalysts {
            let Some(contact) = backdrop.contact(&catalyst.cells, &differences) else { return Ok(None) };
            catalyst.contact = contact;
        }
        self.catalysts.sort_by_key(|catalyst| catalyst.contact);
        if !brief.rest.as_ref().is_some_and(|rest| rest.describes) {
            return Ok(Some(Passage::default()));
        }
        let pattern = |cells: &CellSet| Pattern::from_cells(cells.points(), brief.rule);
        brief.signals.follow(&pattern(&backdrop.cells)?, &pattern(&start)?).map(Some)
    }
}
