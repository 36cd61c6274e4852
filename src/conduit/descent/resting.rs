//! Where the way down differs if the question is one of rest.
//!
//! Any number of catalysts may follow, so the light cone is used at every fork, as in LightCone. A fork is walked three
//! times: to find its first snag, to try the placings that can reach that in time, and to try the rest. The rest cannot
//! mend it, and are only tried up to the last placing that led past it, or to a snag that they could mend.

use super::{Descent, Fork, Origin, Phase};
use crate::{
    conduit::{
        brief::Groundwork,
        frontier::Survey,
        oriented::Placing,
        rest::{Masks, Omen, PROBATION, Rest, Vigil},
        roster::Member,
        runner::Halt,
    },
    life::{Point, Rect},
};

/// Something that must not happen, in the arena's coordinates.
#[derive(Clone, Copy)]
pub(super) struct Snag {
    area: Rect,
    generation: u32,
}

impl Snag {
    /// The cells of a generation that it depends on.
    fn cone(self, generation: u32) -> Rect {
        let radius = self.generation.checked_sub(generation);
        radius.map_or_else(Rect::default, |radius| self.area.grown(radius.into()))
    }
}

/// Which placings a fork tries on this walk.
#[derive(Clone, Copy)]
pub(super) enum Walk {
    /// All, on the only walk.
    Once,
    /// None.
    Ahead,
    /// All, since nothing in particular went wrong on the walk ahead.
    All,
    /// Those that can reach a snag. The generation is the last contact for the next walk.
    Near(Snag, u32),
    Far(Snag, u32),
}

impl Walk {
    pub fn takes(self, zone: Rect, contact: u32) -> bool {
        match self {
            Self::Near(snag, _) => !snag.cone(contact).intersection(zone).is_empty(),
            Self::Far(snag, _) => snag.cone(contact).intersection(zone).is_empty(),
            _ => true,
        }
    }
}

impl Descent {
    /// Lists the placings that make contact next, and that their masks allow.
    pub(super) fn collect_admitted(&mut self, work: &Groundwork) {
        let depth = self.forks.len() - 1;
        let (contact, remaining) = (self.moments[depth].generation + 1, self.remaining());
        let (fork, differing, background) =
            (&mut self.forks[depth], &self.moments[depth].differing, &self.roster.background);
        self.placings.truncate(fork.first_placing);
        fork.phase = Phase::Contacts;
        match fork.walk {
            Walk::Ahead => return,
            Walk::Far(_, last) if contact > last => return self.close(work),
            _ => {}
        }
        let Some(rest) =
            work.brief.rest.as_ref().filter(|rest| remaining > 0 && self.vigils[depth].is_open(rest, contact))
        else {
            return;
        };
        let all = Rect::new(0, 0, 1 << 16, 1 << 16);
        let survey = Survey { differing, background, area: all, corners: all, touches_all: true, is_joint: false };
        self.frontier.survey(work, &survey, &mut self.hits, &mut self.sifted);
        if contact < *work.brief.contact.start() {
            return;
        }

        let masks_of = |placing: Placing| work.shapes[usize::from(placing.shape)].masks.as_ref();
        let placed = || self.roster.members.iter().filter_map(|member| masks_of(member.placing?));
        let is_transparent_left =
            placed().filter(|masks| masks.is_transparent).count() < work.brief.transparent as usize;
        let is_limited_left = placed().filter(|masks| masks.is_limited).count() < rest.most_limited as usize;
        for &placing in &self.sifted {
            let is_alive = |cell: Point| {
                let cell = cell.offset(placing.corner.x.into(), placing.corner.y.into());
                differing.cells.get(cell) != background.get(cell)
            };
            let is_left = |masks: &Masks| {
                (is_transparent_left || !masks.is_transparent) && (is_limited_left || !masks.is_limited)
            };
            if masks_of(placing).is_some_and(|masks| is_left(masks) && masks.admit(is_alive)) {
                // It is touched again in its turn, so that those before it may still be joined by it.
                self.frontier.untouch(work, placing);
                self.placings.push(placing);
            }
        }
        fork.untried = fork.first_placing..self.placings.len();
    }

    /// Whether the catalyst that has just been placed keeps its required cells for the first few generations.
    pub(super) fn passes_probation(&mut self, work: &Groundwork, masks: &Masks) -> bool {
        let required = 1 << (self.roster.members.len() - 2);
        self.ahead.copy_from(&self.moments[self.forks.len() - 1]);
        let end = self.ahead.generation + if masks.required.is_empty() { 0 } else { PROBATION };
        while self.ahead.generation < end
            && matches!(self.runner.run(work, &self.roster, &mut self.ahead, end), Halt::Failed)
        {}
        self.ahead.absences.missing & required == 0
    }

    /// Hands what is remembered down to the fork that a placing is about to open.
    pub(super) fn note_contact(&mut self, work: &Groundwork, placing: Placing) {
        let (depth, shape) = (self.forks.len(), &work.shapes[usize::from(placing.shape)]);
        let (Some(rest), Some(masks)) = (&work.brief.rest, &shape.masks) else { return };
        if self.vigils.len() == depth {
            self.vigils.push(Vigil::new(&work.arena, rest));
        }
        let (above, below) = self.vigils.split_at_mut(depth);
        below[0].copy_from(&above[depth - 1]);
        let cells = shape.cells.iter().map(|cell| cell.offset(placing.corner.x.into(), placing.corner.y.into()));
        below[0].note_contact(self.moments[depth].generation + 1, cells.filter(|_| masks.is_transparent));
    }

    /// Judges the generation that the deepest fork has just stepped to.
    pub(super) fn keep_vigil(&mut self, work: &Groundwork, halt: Halt) {
        let depth = self.forks.len() - 1;
        let (now, Some(rest)) = (&self.moments[depth], &work.brief.rest) else { return };
        let (differing, background) = (&now.differing, &self.roster.background);
        let omen = match halt {
            Halt::Overflowed => Omen::GiveUp(None),
            Halt::Failed => Omen::TooLong,
            _ => self.vigils[depth].observe(rest, now.generation, differing, background, now.is_whole()),
        };
        let cell = |cell: Point| Rect::new(cell.x, cell.y, 1, 1);
        let area = match (omen, &self.forks[depth]) {
            (Omen::HasRested, &Fork { walk: Walk::Once | Walk::Ahead, ticket: Some(ticket), .. }) => {
                if self.may_pass_filters(work, rest) {
                    self.report(ticket, 0, None, halt);
                }
                return;
            }
            (Omen::HasRested | Omen::GoOn, _) => return,
            (Omen::GiveUp(culprit), _) => culprit.map(cell),
            (Omen::TooLong, _) => {
                let member =
                    if now.absences.lost != 0 { now.absences.lost } else { now.absences.missing }.trailing_zeros();
                match &self.roster.members[member as usize] {
                    Member { placing: Some(_), bounds, .. } => Some(bounds.grown(1)),
                    _ => self.roster.changed_cell(member, &differing.cells).map(cell),
                }
            }
        };
        self.end_walk(work, area.map(|area| Snag { area, generation: now.generation }));
    }

    /// Judges the filters whose generations all lie ahead, which is far quicker here than when a lead is confirmed.
    fn may_pass_filters(&mut self, work: &Groundwork, rest: &Rest) -> bool {
        let now = &self.moments[self.forks.len() - 1];
        let mut verdicts = rest.filters.iter().map(|filter| {
            self.ahead.copy_from(now);
            *filter.generations.start() <= now.generation
                || filter.generations.clone().any(|generation| {
                    while self.ahead.generation < generation {
                        if self.runner.run(work, &self.roster, &mut self.ahead, generation) == Halt::Overflowed {
                            return true;
                        }
                    }
                    filter.cells.iter().all(|&(cell, state)| {
                        let is_alive = |cell| self.ahead.differing.cells.get(cell) != self.roster.background.get(cell);
                        state == (work.arena.rect().contains(cell) && is_alive(work.arena.inward(cell)))
                    })
                })
        });
        if rest.takes_any_filter && !rest.filters.is_empty() {
            verdicts.any(|passes| passes)
        } else {
            verdicts.all(|passes| passes)
        }
    }

    /// Begins the deepest fork's next walk, or closes it.
    pub(super) fn end_walk(&mut self, work: &Groundwork, snag: Option<Snag>) {
        let depth = self.forks.len() - 1;
        let calm = work.brief.rest.as_ref().map_or(0, |rest| rest.calm);
        let (next, Origin::Contact(placing)) = (self.forks[depth].walk, self.forks[depth].origin) else {
            return self.close(work);
        };
        let next = match (next, snag) {
            // One that is far away may still bring the rest about before the snag.
            (Walk::Ahead, Some(snag)) => Walk::Near(snag, snag.generation.saturating_sub(calm)),
            (Walk::Ahead, None) => Walk::All,
            (Walk::Near(snag, last), _) if last > self.moments[depth - 1].generation => Walk::Far(snag, last),
            _ => return self.close(work),
        };
        if let Walk::Ahead = self.forks[depth].walk {
            for (fork, moment) in self.forks[..depth].iter_mut().zip(&self.moments) {
                if let Walk::Near(above, last) = &mut fork.walk
                    && !snag.is_some_and(|snag| above.cone(snag.generation).encloses(snag.area))
                {
                    *last = (*last).max(moment.generation + 1);
                }
            }
        }
        if self.remaining() == 0 {
            return self.close(work);
        }
        self.rewind(work);
        if let Some(fork) = self.forks.pop() {
            self.copy_down(work);
            self.note_contact(work, placing);
            self.forks.push(Fork { walk: next, phase: Phase::Removals, ..fork });
        }
    }
}
