//! One thread's way down the tree of placings.
//!
//! Catalysts are placed in the order of their first contacts, each in the generation before its own, so a set of them
//! is reached once and nothing is ever run twice from the start. A `Fork` holds the reaction with the catalysts so
//! far. In each generation it tries taking out each signal that stands, then each placing that makes contact next, then
//! each that could do so together with another, and then it steps on.

mod concluding;

use std::{ops::Range, sync::Arc};

use self::concluding::take_out;
use super::{
    arena::Differing,
    doom::{Cone, Doom},
    frontier::{Frontier, Hit, Survey},
    groundwork::Groundwork,
    lead::{Lead, TreeWalk},
    oriented::Placing,
    roster::{MAX_WATCHED, Roster},
    runner::{Moment, RunHalt, Runner},
    sieve::Sieve,
    tickets::Tickets,
};
use crate::{
    life::{Point, Rect},
    signal::Removal,
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Removals,
    Contacts,
    Joint,
}

/// What a fork has that the one above it has not.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Origin {
    Start,
    Removal,
    Contact(Placing),
    /// A placing that makes no contact by itself. The next must make contact with its help, in the same generation.
    Joint(Placing),
}

struct Fork {
    origin: Origin,
    /// Its ticket, if it is this thread's to report on.
    ticket: Option<u64>,
    phase: Phase,
    /// The placings of this phase that are yet to be tried, as places in `Descent::placings`.
    untried: Range<usize>,
    signals: Vec<Vec<Point>>,
    /// It has no threats unless one catalyst is left to place.
    doom: Doom,
    /// Where its entries on the two trails begin, and where this generation's hits do.
    first_touched: usize,
    first_hit: usize,
    new_hits: usize,
    first_placing: usize,
}

pub(super) struct Descent {
    groundwork: Arc<Groundwork>,
    /// Leads have so many catalysts.
    count: usize,
    forks: Vec<Fork>,
    /// The reaction at each fork.
    moments: Vec<Moment>,
    roster: Roster,
    contacts: Vec<u32>,
    removal: Option<Removal>,
    frontier: Frontier,
    hits: Vec<Hit>,
    placings: Vec<Placing>,
    runner: Runner,
    sieve: Box<Sieve>,
    sifted: Vec<Placing>,
    cones: [Cone; MAX_WATCHED],
    ahead: Moment,
    rest: Moment,
    tickets: Tickets,
    leads: Vec<Lead>,
    nodes: u64,
    has_overflowed: bool,
}

impl Descent {
    pub fn new(work: &Arc<Groundwork>) -> Self {
        let arena = &work.arena;
        Self {
            groundwork: work.clone(),
            count: 0,
            forks: Vec::new(),
            moments: vec![Moment::new(arena)],
            roster: Roster::new(work),
            contacts: Vec::new(),
            removal: None,
            frontier: Frontier::new(work),
            hits: Vec::new(),
            placings: Vec::new(),
            runner: Runner::new(arena),
            sieve: Box::new(Sieve::new()),
            sifted: Vec::new(),
            cones: [Cone::default(); MAX_WATCHED],
            ahead: Moment::new(arena),
            rest: Moment::new(arena),
            tickets: Tickets::default(),
            leads: Vec::new(),
            nodes: 0,
            has_overflowed: false,
        }
    }

    fn remaining(&self) -> usize {
        self.count - self.contacts.len()
    }

    /// Does the next small thing.
    fn proceed(&mut self, work: &Groundwork) {
        let depth = self.forks.len() - 1;
        let fork = &mut self.forks[depth];
        if let Some(index) = fork.untried.next() {
            let is_joint = fork.phase == Phase::Joint;
            self.place(work, self.placings[index], is_joint);
        } else if let Some(signal) = fork.signals.pop() {
            self.remove(work, &signal);
        } else {
            match self.forks[depth].phase {
                Phase::Removals => self.collect(work, Phase::Contacts),
                Phase::Contacts if self.remaining() >= 2 => self.collect(work, Phase::Joint),
                _ => self.step(work),
            }
        }
    }

    fn place(&mut self, work: &Groundwork, placing: Placing, is_joint: bool) {
        let depth = self.forks.len() - 1;
        if !is_joint && self.remaining() > 1 {
            self.frontier.touch(work, placing);
        }
        let (is_own, goes_down) = self.tickets.claim(self.forks.len());
        if !goes_down {
            return;
        }
        let fits = work.fits(placing, &self.roster.background);
        if !fits && (is_joint || !work.may_weld(placing, &self.roster.background)) {
            return;
        }
        self.nodes += u64::from(is_own);
        self.roster.push(work, placing, fits);
        self.contacts.push(self.moments[depth].generation + 1);
        if self.remaining() > 0 {
            self.copy_down(work);
            self.frontier.stamp_clashes(work, placing, true);
            return self.open(work, if is_joint { Origin::Joint(placing) } else { Origin::Contact(placing) }, is_own);
        } else if is_own {
            self.conclude(work, depth);
        }
        self.roster.pop(work);
        self.contacts.pop();
    }

    fn remove(&mut self, work: &Groundwork, signal: &[Point]) {
        if !self.tickets.claim(self.forks.len()).1 {
            return;
        }
        self.copy_down(work);
        let moment = &mut self.moments[self.forks.len()];
        let removal = take_out(work, moment, signal);
        if moment.differing.tighten() {
            self.removal = Some(removal);
            self.open(work, Origin::Removal, false);
        }
    }

    fn copy_down(&mut self, work: &Groundwork) {
        let depth = self.forks.len();
        if self.moments.len() == depth {
            self.moments.push(Moment::new(&work.arena));
        }
        let (above, below) = self.moments.split_at_mut(depth);
        below[0].copy_from(&above[depth - 1]);
    }

    fn open(&mut self, work: &Groundwork, origin: Origin, is_own: bool) {
        let is_last = self.remaining() == 1 && !matches!(origin, Origin::Joint(_));
        let doom = if is_last { self.foresee(work) } else { Doom::default() };
        self.forks.push(Fork {
            origin,
            ticket: is_own.then(|| self.tickets.current()),
            phase: Phase::Removals,
            untried: 0..0,
            signals: Vec::new(),
            doom,
            first_touched: self.frontier.touches(),
            first_hit: self.hits.len(),
            new_hits: self.hits.len(),
            first_placing: self.placings.len(),
        });
    }

    fn foresee(&mut self, work: &Groundwork) -> Doom {
        self.ahead.copy_from(&self.moments[self.forks.len()]);
        Doom::foresee(work, &self.roster, &mut self.runner, &mut self.ahead, &mut self.cones)
    }

    /// Lists the placings of a phase.
    fn collect(&mut self, work: &Groundwork, phase: Phase) {
        let depth = self.forks.len() - 1;
        let is_last = self.remaining() == 1;
        let fork = &mut self.forks[depth];
        let moment = &self.moments[depth];
        let contact = moment.generation + 1;
        let is_joint = phase == Phase::Joint;
        let is_timely = work.brief.contact.contains(&contact);
        self.placings.truncate(fork.first_placing);
        fork.phase = phase;
        if is_joint && !is_timely {
            return;
        }

        let side = work.stamps.side;
        let allowance = work.brief.transparent - moment.absences.transparent.count_ones();
        let corners = fork.doom.corners(contact, allowance, side);
        if corners.is_empty() {
            return self.close(work);
        }
        let area = match fork.origin {
            Origin::Joint(placing) => zone_of(work, placing),
            _ => Rect::new(corners.x, corners.y, corners.width + side as u64 - 1, corners.height + side as u64 - 1),
        };
        // No fork lies below the last catalyst to need the order of its placings.
        let background = &self.roster.background;
        let touches_all = is_last || !is_timely;
        let survey = Survey { differing: &moment.differing, background, area, corners, touches_all, is_joint };
        let known_hits = self.hits.len();
        self.frontier.survey(work, &survey, &mut self.hits, &mut self.sifted);
        if is_joint {
            self.hits.truncate(known_hits);
        }
        if let Origin::Joint(earlier) = fork.origin {
            // The other order would find the same.
            self.sifted.retain(|&placing| placing > earlier && work.fits(placing, background));
        }
        // The sieve knows of no seams.
        if is_timely && is_last && self.roster.seam.is_empty() {
            if work.brief.welder.is_some() {
                self.placings.extend(self.sifted.extract_if(.., |placing| !work.fits(*placing, background)));
            }
            let listed = self.sifted.len();
            self.sieve.sift(work, moment, background, &fork.doom, &mut self.sifted);
            self.nodes += if depth >= self.tickets.depth { (listed - self.sifted.len()) as u64 } else { 0 };
        }
        if is_timely {
            self.placings.extend(&self.sifted);
        }
        fork.untried = fork.first_placing..self.placings.len();
    }

    fn step(&mut self, work: &Groundwork) {
        let depth = self.forks.len() - 1;
        let fork = &mut self.forks[depth];
        let moment = &mut self.moments[depth];
        let removal = moment.removal;
        let last_contact = work.brief.horizon(removal).min(*work.brief.contact.end());
        // A signal that is taken out in the last generation leaves time for contacts after it.
        let last = if removal.is_none() { (last_contact + 1).min(*work.brief.contact.end()) } else { last_contact };
        if matches!(fork.origin, Origin::Joint(_)) || moment.generation + 1 >= last {
            return self.close(work);
        }
        self.frontier.toggle_hits(work, &self.hits[fork.new_hits..]);
        fork.new_hits = self.hits.len();
        let halt = self.runner.run(work, &self.roster, moment, moment.generation + 1);
        self.has_overflowed |= halt == RunHalt::Overflowed;
        fork.phase = Phase::Removals;
        if halt != RunHalt::Arrived {
            self.close(work);
        } else if removal.is_none() && moment.is_whole() && moment.generation <= work.brief.generations {
            moment.find_signals(
                &work.brief.signals.forms,
                &self.roster.background,
                work.arena.stride,
                &mut fork.signals,
            );
        }
    }

    fn close(&mut self, work: &Groundwork) {
        let Some(fork) = self.forks.pop() else { return };
        self.frontier.toggle_hits(work, &self.hits[fork.first_hit..fork.new_hits]);
        self.hits.truncate(fork.first_hit);
        self.frontier.forget_touches_since(fork.first_touched);
        self.placings.truncate(fork.first_placing);
        match fork.origin {
            Origin::Start => {}
            Origin::Removal => self.removal = None,
            Origin::Contact(placing) | Origin::Joint(placing) => {
                self.frontier.stamp_clashes(work, placing, false);
                self.roster.pop(work);
                self.contacts.pop();
            }
        }
    }
}

impl TreeWalk for Descent {
    fn begin(&mut self, count: usize, tickets: Tickets) {
        let work = &*self.groundwork.clone();
        self.count = count;
        self.tickets = tickets;
        self.moments[0] =
            Moment { differing: Differing::of(&work.arena, work.brief.active.points()), ..Moment::new(&work.arena) };
        if self.tickets.take() && self.count == 0 {
            self.conclude(work, 0);
        }
        if self.count > 0 {
            self.open(work, Origin::Start, false);
        }
    }

    fn advance(&mut self, end: u64) -> Vec<Lead> {
        let work = self.groundwork.clone();
        while self.leads.is_empty() && !self.is_finished() && self.work() <= end {
            self.proceed(&work);
        }
        std::mem::take(&mut self.leads)
    }

    fn is_finished(&self) -> bool {
        self.forks.is_empty()
    }

    fn work(&self) -> u64 {
        (self.runner.steps + self.nodes) / 16
    }

    fn earliest_ticket(&self) -> u64 {
        self.forks.iter().find_map(|fork| fork.ticket).unwrap_or(self.tickets.current())
    }

    fn first_contact(&self) -> u32 {
        self.moments[0].generation + 1
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }

    fn has_overflowed(&self) -> bool {
        self.has_overflowed
    }
}

fn zone_of(work: &Groundwork, Placing { corner, shape }: Placing) -> Rect {
    let shape = &work.shapes[usize::from(shape)];
    Rect::new(corner.x.into(), corner.y.into(), shape.width as u64, shape.height as u64)
}
