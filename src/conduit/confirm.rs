//! Holding a lead to the definition of a conduit, with none of the search's own code.

use rustc_hash::FxHashSet;

use super::{
    brief::{Brief, Groundwork},
    descent::Lead,
    rest::Rest,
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

/// A catalyst of the list in its place.
#[derive(Clone, Debug)]
pub(crate) struct AddedCatalyst {
    /// In reading order.
    pub cells: Vec<Point>,
    pub contact: u32,
    pub is_transparent: bool,
}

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
pub(super) fn confirm(work: &Groundwork, lead: &Lead, served: &mut FxHashSet<u128>) -> Result<Vec<FoundConduit>> {
    let brief = &work.brief;
    let catalysts = Vec::from_iter(lead.placings.iter().map(|&(placing, contact, is_transparent)| {
        let (shape, corner) = (&work.shapes[usize::from(placing.shape)], work.arena.outward(placing.corner.point()));
        let cells = shape.cells.iter().map(|cell| cell.offset(corner.x, corner.y)).collect();
        let is_transparent = shape.masks.as_ref().map_or(is_transparent, |masks| masks.is_transparent);
        AddedCatalyst { cells, contact, is_transparent }
    }));
    let mut claim = Claim { brief, lead, catalysts: &catalysts, weld: None };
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
    let passages = match &brief.rest {
        None => claim.passages(served)?,
        Some(rest) => Vec::from_iter(claim.resting_passage(rest)?.map(|passage| (claim.purpose(None, 0), passage))),
    };
    served.extend(passages.iter().map(|&(purpose, _)| purpose));
    let conduit = |(purpose, passage)| FoundConduit {
        ticket: lead.ticket,
        purpose,
        catalysts: catalysts.clone(),
        weld: claim.weld.clone(),
        passage,
    };
    Ok(passages.into_iter().map(conduit).collect())
}

struct Claim<'a> {
    brief: &'a Brief,
    lead: &'a Lead,
    catalysts: &'a [AddedCatalyst],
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
            None => self.brief.rest.is_some() && served.contains(&self.purpose(None, 0)),
        })
    }

    /// A still life that is the same wherever the reaction could tell, and differs only near the seam.
    fn welded(&self, seam: &CellSet) -> Option<CellSet> {
        let (brief, backdrop) = (self.brief, self.backdrop(None));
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
        let (brief, signals) = (self.brief, &self.brief.signals);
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

    /// What comes of catalysts that rest, if they are seen to, and the reaction passes the filters.
    fn resting_passage(&self, rest: &Rest) -> Result<Option<Passage>> {
        let (brief, backdrop) = (self.brief, self.backdrop(None));
        let start = backdrop.toggled(&brief.active);
        let zone = CellSet::from_iter(backdrop.cells.points().flat_map(Point::block));
        let (mut universe, mut is_passed) = (backdrop.universe(start.clone()), vec![false; rest.filters.len()]);
        let filtered = rest.filters.iter().map(|filter| *filter.generations.end()).max().unwrap_or(0);
        for generation in 0..=filtered.max(self.lead.generation) {
            let cells = universe.cells();
            if generation == self.lead.generation && cells.shared_with(&zone) != backdrop.cells {
                return Ok(None);
            }
            for (filter, is_passed) in rest.filters.iter().zip(&mut is_passed) {
                let is_shown = || filter.cells.iter().all(|&(cell, is_alive)| cells.contains(cell) == is_alive);
                *is_passed |= filter.generations.contains(&generation) && is_shown();
            }
            universe.step();
        }
        if is_passed.contains(&false) && !(rest.takes_any_filter && is_passed.contains(&true)) {
            return Ok(None);
        } else if !rest.describes {
            return Ok(Some(Passage::default()));
        }
        let pattern = |cells: &CellSet| Pattern::from_cells(cells.points(), brief.rule);
        brief.signals.follow(&pattern(&backdrop.cells)?, &pattern(&start)?).map(Some)
    }
}
