//! What goes wrong unless one more catalyst prevents it, and so where the last one must be.
//!
//! Nothing travels faster than a cell in a generation, so a catalyst that is too far away comes too late. The idea is
//! that of Mitchell Riley's LightCone.

use super::{
    groundwork::Groundwork,
    oriented::Placing,
    roster::{MAX_WATCHED, Member, Roster},
    runner::{Moment, RunHalt, Runner},
};
use crate::{
    life::{Rect, ones},
    signal::FREEDOM,
};

/// Beyond the last contact, a threat that is further off than this rules out too little to be worth the run.
const FORESIGHT: u32 = 24;
/// Any more are passed over, which only rules out less.
const MAX_THREATS: usize = 4;
/// The weight of a threat that no allowance covers.
pub(super) const FATAL: u16 = MAX_WATCHED as u16 + 1;

/// What a catalyst's zone must reach to if it is to make another whole, were its contact in generation 0. Each later
/// generation makes that one cell harder on every side.
#[derive(Clone, Copy, Default)]
pub(super) struct Cone {
    /// The zone's last column and row are at least these,
    pub last: [i32; 2],
    /// and its first column and row at most these.
    pub first: [i32; 2],
}

impl Cone {
    /// For all the cells that a member misses now to be within reach.
    fn of(member: &Member, work: &Groundwork, now: &Moment) -> Self {
        let bounds = member.bounds;
        let generation = now.generation as i32;
        let [left, top, right, bottom] =
            [bounds.x, bounds.y, bounds.right() - 1, bounds.bottom() - 1].map(|edge| edge as i32);
        let mut first = [right, bottom];
        let mut last = [left, top];
        if let Some(placing) = member.placing {
            let shape = &work.shapes[usize::from(placing.shape)];
            let mut columns = 0;
            for (y, row) in (top..).zip(&shape.rows[1..shape.height - 1]) {
                let missing = now.differing.cells.row(left as usize - 1, y as usize) & row;
                columns |= missing;
                first[1] = if missing != 0 { first[1].min(y) } else { first[1] };
                last[1] = if missing != 0 { y } else { last[1] };
            }
            first[0] = left - 1 + columns.trailing_zeros() as i32;
            last[0] = left + 62 - columns.leading_zeros() as i32;
        }
        Self { last: last.map(|edge| edge - generation), first: first.map(|edge| edge + generation) }
    }

    fn union(self, other: Self) -> Self {
        Self {
            last: [0, 1].map(|axis| self.last[axis].min(other.last[axis])),
            first: [0, 1].map(|axis| self.first[axis].max(other.first[axis])),
        }
    }

    /// For a contact in this generation.
    pub fn at(self, contact: u32) -> Self {
        Self { last: self.last.map(|edge| edge + contact as i32), first: self.first.map(|edge| edge - contact as i32) }
    }
}

/// An absence that will last too long.
#[derive(Clone, Copy, Default)]
pub(super) struct Threat {
    /// The catalyst, unless it was given.
    pub placing: Option<Placing>,
    /// The generations of the absence, by the last of which it is too long.
    pub since: u32,
    pub deadline: u32,
    /// 1 if it makes the catalyst transparent, or else `FATAL`.
    pub weight: u16,
    pub cone: Cone,
    /// A catalyst that makes contact before this generation need not avert it. It may help to make a signal, without
    /// which there is no threat.
    binds_from: u32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Doom {
    threats: [Threat; MAX_THREATS],
    count: usize,
}

impl Doom {
    /// Runs a reaction on, a little past the point at which it breaks a limit.
    pub fn foresee(
        work: &Groundwork,
        roster: &Roster,
        runner: &mut Runner,
        ahead: &mut Moment,
        cones: &mut [Cone],
    ) -> Self {
        let start = ahead.generation;
        let horizon = work.brief.horizon(ahead.removal);
        let may_take_out = ahead.removal.is_none() && !work.brief.signals.forms.is_empty();
        let mut doom = Self::default();
        let mut end = horizon.min(work.brief.contact.end() + FORESIGHT);
        while ahead.generation < end {
            let was_transparent = ahead.absences.transparent;
            let was_lost = ahead.absences.lost;
            match runner.run(work, roster, ahead, ahead.generation + 1) {
                RunHalt::Arrived => {}
                // The catalyst that was placed last may yet turn out to need saving too.
                RunHalt::Failed => end = end.min(start + work.brief.duration + 3),
                _ => break,
            }
            let absences = &ahead.absences;
            let deadline = ahead.generation;
            let is_late = deadline == horizon && ahead.removal.is_none();
            for index in ones(absences.missing).map(|index| index as usize) {
                let member = &roster.members[index];
                let length = u32::from(absences.lengths[index]);
                let cone = Cone::of(member, work, ahead);
                cones[index] = if length == 1 || deadline == start + 1 { cone } else { cones[index].union(cone) };
                let is_lost = (absences.lost & !was_lost) >> index & 1 == 1;
                let is_transparent = (absences.transparent & !was_transparent) >> index & 1 == 1;
                if (is_lost || is_transparent || is_late) && doom.count < MAX_THREATS {
                    let since = deadline + 1 - length;
                    let binds_from = match () {
                        _ if is_late => since,
                        _ if !may_take_out => 0,
                        _ if member.is_solid => since.min(deadline.saturating_sub(FREEDOM)),
                        _ => since,
                    };
                    let weight = if is_lost || is_late { FATAL } else { 1 };
                    let threat =
                        Threat { placing: member.placing, since, deadline, weight, cone: cones[index], binds_from };
                    doom.threats[doom.count] = threat;
                    doom.count += 1;
                }
            }
        }
        doom
    }

    /// Those that a catalyst has to reckon with if it makes contact in this generation.
    pub fn threats(&self, contact: u32) -> impl Iterator<Item = &Threat> {
        let is_ahead = move |threat: &&Threat| threat.weight == FATAL || threat.deadline >= contact;
        self.threats[..self.count].iter().filter(is_ahead).filter(move |threat| contact >= threat.binds_from)
    }

    /// Where the corner of such a catalyst's zone must be, if so many more may be transparent. It only ever shrinks.
    pub fn corners(&self, contact: u32, allowance: u32, side: usize) -> Rect {
        // Each edge is to be at least a limit, so those for the first column and row are negated.
        let limits = |threat: &Threat| {
            let Cone { last, first } = threat.cone.at(contact);
            [last[0] + 1 - side as i32, last[1] + 1 - side as i32, -first[0], -first[1]]
        };
        let mut least = [0, 0, -(1 << 16), -(1 << 16)];
        for (edge, least) in least.iter_mut().enumerate() {
            for limit in self.threats(contact).map(|threat| limits(threat)[edge]) {
                // The threats that a catalyst does not reach if it falls short of this limit.
                let unmet = self.threats(contact).filter(|other| limits(other)[edge] >= limit);
                if unmet.map(|other| u32::from(other.weight)).sum::<u32>() > allowance {
                    *least = limit.max(*least);
                }
            }
        }
        Rect::between(least[0].into(), least[1].into(), (1 - least[2]).into(), (1 - least[3]).into())
    }
}
