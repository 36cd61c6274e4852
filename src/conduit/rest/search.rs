//! One thread's way down the tree of placings.
//!
//! A *hit* is a cell at which a catalyst could make a first contact after some frame. A `RestFork` takes its hits in the
//! order of their generations. Those that can reach its snag in time give its branches. The others are *deferred*: a
//! branch that begins later inherits them, since it has another snag, which they may reach.

use std::{ops::Range, sync::Arc};

use fearless_simd::prelude::*;

use super::{
    catalogue::{Catalogue, Picture, TorusPlacing},
    filters::Filters,
    lineup::Lineup,
    timeline::{RunEnd, Timeline},
    torus::{Patch, TORUS_SIDE, TorusCell, TorusCells},
    unroll::unrolled,
};
use crate::{
    conduit::{
        lead::{AddedCatalyst, Lead, TreeWalk},
        tickets::Tickets,
    },
    life::ones,
    simulate::{Vector, dispatch, load},
};

/// A catalyst is not tried unless it has its required cells so many generations after it is placed, even if a later one
/// could have saved it.
const PROBATION: u32 = 4;

#[derive(Clone, Copy, Default)]
struct FrameHit {
    frame: u32,
    generation: u32,
    cell: TorusCell,
    /// Whether it has been taken up, and is kept only for a placing that failed its probation. That one may pass it with
    /// a catalyst that makes contact soon after.
    is_on_probation: bool,
}

struct RestFork {
    /// Its open frames are those that are yet to be surveyed.
    outcome: RunEnd,
    /// Places in `RestSearch::hits`: the deferred ones, and the next to take up. That and all after it are its own.
    deferred: Range<usize>,
    next_hit: usize,
    /// The hit that has been taken up last, and its placings that are yet to be tried, in `RestSearch::placings`.
    hit: FrameHit,
    untried: Range<usize>,
    first_placing: usize,
    first_tried: usize,
}

impl RestFork {
    /// How far from the snag a hit after this generation may be, if any is too far.
    #[inline(always)]
    fn cone(&self, generation: u32) -> Option<(TorusCell, u32)> {
        self.outcome.snag.map(|snag| (snag, self.outcome.generation - generation - 1))
    }
}

pub(in crate::conduit) struct RestSearch {
    catalogue: Arc<Catalogue>,
    filters: Filters,
    lineup: Lineup,
    timeline: Timeline,
    forks: Vec<RestFork>,
    hits: Vec<FrameHit>,
    placings: Vec<TorusPlacing>,
    /// By shape, the corners of the placings whose branches have been begun at this fork or one above. Every set with
    /// such a placing is met down its own branch.
    tried: Vec<TorusCells>,
    trail: Vec<TorusPlacing>,
    new_hits: Box<TorusCells>,
    tickets: Tickets,
    leads: Vec<Lead>,
    nodes: u64,
}

impl RestSearch {
    pub fn new(catalogue: Arc<Catalogue>) -> Self {
        Self {
            filters: Filters::new(&catalogue),
            lineup: Lineup::new(&catalogue),
            timeline: Timeline::new(&catalogue),
            forks: Vec::new(),
            hits: Vec::new(),
            placings: Vec::new(),
            tried: vec![TorusCells::BLANK; catalogue.shapes.len()],
            trail: Vec::new(),
            new_hits: Box::new(TorusCells::BLANK),
            tickets: Tickets::default(),
            leads: Vec::new(),
            nodes: 0,
            catalogue,
        }
    }

    fn remaining(&self) -> usize {
        self.catalogue.brief.most as usize - self.lineup.placings.len()
    }

    /// Does the next small thing.
    fn proceed(&mut self, catalogue: &Catalogue) {
        let Some(fork) = self.forks.last_mut() else { return };
        if let Some(index) = fork.untried.next() {
            self.place(catalogue, self.placings[index]);
        } else if !dispatch!(catalogue.stepper.level(), simd => self.list_placings(simd, catalogue)) {
            self.close(catalogue);
        }
    }

    /// Takes up hits until one has placings, and returns whether there was one.
    #[inline(always)]
    fn list_placings<S: Simd>(&mut self, simd: S, catalogue: &Catalogue) -> bool {
        let is_last = self.remaining() == 1;
        let with_transparent = self.lineup.has_room_for_transparent(catalogue);
        let Self { forks, hits, placings, timeline, lineup, tried, new_hits, .. } = self;
        let Some(fork) = forks.last_mut() else { return false };
        placings.truncate(fork.first_placing);
        while placings.len() == fork.first_placing {
            let Some(&hit) = hits.get(fork.next_hit) else {
                let Some(frame) = fork.outcome.open.next() else { return false };
                hits.truncate(fork.deferred.end);
                fork.next_hit = hits.len();
                timeline.survey(simd, catalogue, &lineup.background, frame, new_hits);
                let generation = timeline.frames[frame].generation();
                if generation + 1 >= *catalogue.brief.contact.start() {
                    // No fork lies below the last catalyst to inherit a hit.
                    let cone = fork.cone(generation).filter(|_| is_last);
                    list_hits(
                        simd,
                        new_hits,
                        cone,
                        FrameHit { frame: frame as u32, generation, ..FrameHit::default() },
                        hits,
                    );
                }
                continue;
            };
            fork.next_hit += 1;
            if fork.cone(hit.generation).is_some_and(|(snag, radius)| !hit.cell.is_within(radius, snag)) {
                hits[fork.deferred.end] = hit;
                fork.deferred.end += 1;
                continue;
            }
            fork.hit = FrameHit { is_on_probation: false, ..hit };
            let differing = &timeline.frames[hit.frame as usize].differing;
            let patch = Patch::around(hit.cell, [differing, &lineup.background]);
            for placing in catalogue.placings(hit.cell, patch, with_transparent) {
                let shape = catalogue.shape(placing);
                let corner = placing.corner;
                if tried[usize::from(placing.shape)].get(corner) {
                    continue;
                }
                let mut is_late = false;
                for (contacts, seen) in shape.contacts.iter().zip(timeline.seen_before(catalogue, hit.frame as usize)) {
                    is_late |= contacts.meets(simd, corner, seen);
                }
                if !is_late
                    && (shape.approaches.is_empty() || shows_any(simd, &shape.approaches, corner, differing, lineup))
                    && !shows_any(simd, &shape.forbidden, corner, differing, lineup)
                    && lineup.has_room_for(simd, catalogue, placing)
                {
                    placings.push(placing);
                }
            }
        }
        fork.untried = fork.first_placing..placings.len();
        true
    }

    fn place(&mut self, catalogue: &Catalogue, placing: TorusPlacing) {
        if self.tried[usize::from(placing.shape)].get(placing.corner) {
            return;
        }
        self.lineup.push(catalogue, placing);
        let has_opened = self.lineup.is_sound(catalogue, &mut self.timeline.spare[0])
            && self.passes_probation(catalogue, placing)
            && self.branch(catalogue, placing);
        if !has_opened {
            self.lineup.pop(catalogue);
        }
    }

    fn passes_probation(&mut self, catalogue: &Catalogue, placing: TorusPlacing) -> bool {
        let Some(fork) = self.forks.last_mut().filter(|_| catalogue.shape(placing).has_required_cells) else {
            return true;
        };
        let Timeline { frames, spare, steps, .. } = &mut self.timeline;
        let (_, later) = self.lineup.run(catalogue, &frames[fork.hit.frame as usize].differing, PROBATION, spare);
        *steps += u64::from(PROBATION);
        let passes = later.broken >> (self.lineup.placings.len() - 1) & 1 == 0;
        if !passes && !std::mem::replace(&mut fork.hit.is_on_probation, true) {
            self.hits[fork.deferred.end] = fork.hit;
            fork.deferred.end += 1;
        }
        passes
    }

    /// Runs the reaction with the placing that has just been made, and returns whether that has opened a fork.
    fn branch(&mut self, catalogue: &Catalogue, placing: TorusPlacing) -> bool {
        self.tried[usize::from(placing.shape)].toggle(placing.corner);
        self.trail.push(placing);
        let (is_own, goes_down) = self.tickets.claim(self.forks.len());
        let Some(RestFork { hit, deferred, outcome, .. }) = self.forks.last().filter(|_| goes_down) else {
            return false;
        };
        let hit = *hit;
        let deferred = deferred.clone();
        let goes_on = self.remaining() > 0;
        let outcome = self.timeline.run(catalogue, &self.lineup, hit.frame as usize, outcome.last, goes_on);
        self.nodes += u64::from(is_own);
        if let Some(generation) = outcome.rested.filter(|_| is_own) {
            self.report(catalogue, generation, outcome.last);
        }
        if goes_on {
            let first_hit = self.hits.len();
            for index in deferred {
                let earlier = self.hits[index];
                let is_stale = earlier.is_on_probation && earlier.generation + PROBATION <= hit.generation;
                if earlier.generation < hit.generation && !is_stale {
                    self.hits.push(earlier);
                }
            }
            self.open(outcome, first_hit);
        }
        goes_on
    }

    fn report(&mut self, catalogue: &Catalogue, generation: u32, last_frame: usize) {
        // A catalyst that was placed later may have changed these, so they are worked out again with the proof.
        let contacts = || self.forks.iter().map(|fork| fork.hit.generation + 1);
        let last_contact = contacts().max().unwrap_or(0);
        if !self.filters.pass(catalogue, &self.lineup, &self.timeline, last_frame, last_contact) {
            return;
        }
        let cells = unrolled(catalogue, &self.lineup, &self.timeline, last_frame);
        let added = self.lineup.placings.iter().zip(cells).zip(contacts()).map(|((&placing, cells), contact)| {
            AddedCatalyst { cells, contact, is_transparent: catalogue.shape(placing).is_transparent }
        });
        let ticket = self.tickets.current();
        let catalysts = added.collect();
        self.leads.push(Lead { ticket, catalysts, removal: None, rested: Some(generation), has_vanished: false });
    }

    fn open(&mut self, outcome: RunEnd, first_hit: usize) {
        self.forks.push(RestFork {
            outcome,
            deferred: first_hit..first_hit,
            next_hit: first_hit,
            hit: FrameHit::default(),
            untried: 0..0,
            first_placing: self.placings.len(),
            first_tried: self.trail.len(),
        });
    }

    fn close(&mut self, catalogue: &Catalogue) {
        let Some(fork) = self.forks.pop() else { return };
        self.hits.truncate(fork.deferred.start);
        for placing in self.trail.drain(fork.first_tried..) {
            self.tried[usize::from(placing.shape)].toggle(placing.corner);
        }
        self.lineup.pop(catalogue);
    }
}

impl TreeWalk for RestSearch {
    /// Every set is reported on the way down, so one pass does for any number of catalysts.
    fn begin(&mut self, _: usize, tickets: Tickets) {
        self.tickets = tickets;
        if self.remaining() > 0 {
            let outcome = self.timeline.run(&self.catalogue, &self.lineup, Timeline::START, Timeline::START, true);
            self.open(outcome, 0);
        }
    }

    fn advance(&mut self, end: u64) -> Vec<Lead> {
        let catalogue = self.catalogue.clone();
        while self.leads.is_empty() && !self.is_finished() && self.work() <= end {
            self.proceed(&catalogue);
        }
        std::mem::take(&mut self.leads)
    }

    fn is_finished(&self) -> bool {
        self.forks.is_empty()
    }

    fn work(&self) -> u64 {
        self.timeline.steps / 8
    }

    fn earliest_ticket(&self) -> u64 {
        self.tickets.current()
    }

    fn first_contact(&self) -> u32 {
        self.forks.first().map_or(0, |root| root.hit.generation + 1)
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }
}

#[inline(always)]
fn shows_any<S: Simd>(
    simd: S,
    pictures: &[Picture],
    corner: TorusCell,
    differing: &TorusCells,
    lineup: &Lineup,
) -> bool {
    let mut is_shown = false;
    for picture in pictures {
        is_shown |= picture.is_shown(simd, corner, differing, &lineup.background);
    }
    is_shown
}

/// Appends a hit `like` this for each of some cells, but for those that lie outside a cone.
#[inline(always)]
fn list_hits<S: Simd>(
    simd: S,
    cells: &TorusCells,
    cone: Option<(TorusCell, u32)>,
    like: FrameHit,
    hits: &mut Vec<FrameHit>,
) {
    let band = |middle: u8, radius: u32| match 2 * radius + 1 {
        width @ ..64 => ((1u64 << width) - 1).rotate_left(u32::from(middle).wrapping_sub(radius)),
        _ => u64::MAX,
    };
    let [columns, rows] = cone.map_or([u64::MAX; 2], |(snag, radius)| [band(snag.x, radius), band(snag.y, radius)]);
    let mut busy = 0;
    for top in (0..TORUS_SIDE).step_by(Vector::<S>::LEN) {
        busy |= (load(simd, &cells.rows()[top..]) & columns).simd_ne(0).to_bitmask() << top;
    }
    for y in ones(busy & rows).map(|y| y as usize % TORUS_SIDE) {
        for x in ones(cells.rows()[y] & columns) {
            hits.push(FrameHit { cell: TorusCell::new(x as usize, y), ..like });
        }
    }
}
