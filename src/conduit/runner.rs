//! Running a reaction against the catalysts that are in place.

use fearless_simd::prelude::*;

use super::{
    arena::{Arena, Bitplane, Differing},
    groundwork::Groundwork,
    roster::{Absences, Roster},
    step::step,
};
use crate::{
    life::{Point, ones},
    signal::{ANCHOR, FREEDOM, Form, stands_apart},
    simulate::{Circuit, Kernel},
};

/// A reaction is compared with itself this many generations earlier, which shows the common periods.
const LAP: u32 = 12;

/// One generation of a reaction.
pub(super) struct Moment {
    pub differing: Differing,
    pub generation: u32,
    pub absences: Absences,
    /// The generation in which a signal was taken out, if one has been.
    pub removal: Option<u32>,
}

impl Moment {
    pub fn new(arena: &Arena) -> Self {
        Self { differing: Differing::new(arena), generation: 0, absences: Absences::NONE, removal: None }
    }

    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        self.differing.copy_from(&other.differing);
        self.generation = other.generation;
        self.absences = other.absences;
        self.removal = other.removal;
    }

    pub fn is_whole(&self) -> bool {
        self.absences.missing == 0
    }

    /// Each signal that stands apart, as its cells in the arena's coordinates.
    pub fn find_signals(&self, forms: &[Form], background: &Bitplane, stride: usize, found: &mut Vec<Vec<Point>>) {
        let Differing { cells, reach } = &self.differing;
        for strip in reach.left..reach.right {
            let rows = &cells[strip * stride..][reach.top - 1..reach.bottom];
            for (y, pair) in (reach.top..).zip(rows.windows(2)) {
                // A signal's first cell has no neighbour that comes before it.
                let firsts = pair[1] & !(pair[1] << 1 | pair[0] << 1 | pair[0] | pair[0] >> 1);
                for x in ones(firsts).map(|x| 64 * strip + x as usize) {
                    let (left, top) = (x - ANCHOR.x as usize, y - ANCHOR.y as usize);
                    let window = u64::from_le_bytes(std::array::from_fn(|dy| cells.row(left, top + dy) as u8));
                    for form in forms.iter().filter(|form| window & form.zone == form.alive) {
                        let signal = form.at(Point::new(x as i64, y as i64));
                        if stands_apart(&signal, |cell| cells.get(cell) != background.get(cell)) {
                            found.push(signal);
                        }
                    }
                }
            }
        }
    }
}

/// Why a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RunHalt {
    /// It has reached the generation that was asked for.
    Arrived,
    /// A catalyst has been absent for too long.
    Failed,
    /// Only the background is left.
    Vanished,
    /// Something is left that repeats.
    Stuck,
    /// It has reached the arena's edge.
    Overflowed,
}

pub(super) struct Runner {
    spare: Bitplane,
    lap: Differing,
    /// The generations run so far.
    pub steps: u64,
    /// Of the last run: the last generation that may hold an output, or 0. In it all catalysts were whole, and none
    /// was lost in the generations for which an output is free, since taking that out would not save it.
    pub last_whole: u32,
}

impl Runner {
    pub fn new(arena: &Arena) -> Self {
        Self { spare: Bitplane::new(arena), lap: Differing::new(arena), steps: 0, last_whole: 0 }
    }

    #[inline]
    pub fn run(&mut self, work: &Groundwork, roster: &Roster, moment: &mut Moment, until: u32) -> RunHalt {
        let mut halt = RunHalt::Arrived;
        work.stepper.run(RunStretch { runner: self, work, roster, moment, until, halt: &mut halt });
        halt
    }
}

struct RunStretch<'a> {
    runner: &'a mut Runner,
    work: &'a Groundwork,
    roster: &'a Roster,
    moment: &'a mut Moment,
    until: u32,
    halt: &'a mut RunHalt,
}

impl Kernel for RunStretch<'_> {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S, circuit: &mut impl Circuit<S>) {
        let Self { runner, work, roster, moment, until, halt } = self;
        let start = moment.generation;
        let latest = work.brief.generations;
        // Bit n is for n generations ago.
        let mut were_whole = 0u32;
        let mut last_whole = 0;
        let mut last_free = 0;
        // A signal may be part of something that repeats, and is then another output in each lap.
        let may_give_more = moment.removal.is_none() && !work.brief.signals.forms.is_empty();
        let first_lap_end = if may_give_more { latest.max(start + LAP) } else { start + LAP };
        let mut lap_end = first_lap_end;
        *halt = loop {
            if moment.generation >= until {
                break RunHalt::Arrived;
            }
            let mut is_left =
                step(simd, circuit, &mut moment.differing, &roster.background, &mut runner.spare, work.arena.stride);
            if !roster.seam.is_empty() {
                is_left = moment.differing.erase(&roster.seam);
            }
            moment.generation += 1;
            if !work.arena.has_room_for(&moment.differing.reach) {
                break RunHalt::Overflowed;
            } else if !roster.observe(&moment.differing.cells, &mut moment.absences) {
                if ones(moment.absences.lost).all(|member| roster.members[member as usize].is_solid) {
                    last_whole = last_free;
                }
                break RunHalt::Failed;
            }
            let is_whole = moment.is_whole() & (moment.generation <= latest);
            were_whole = were_whole << 1 | u32::from(is_whole);
            last_whole = if is_whole { moment.generation } else { last_whole };
            last_free = if were_whole >> FREEDOM & 1 == 1 { moment.generation - FREEDOM } else { last_free };
            if !is_left {
                break RunHalt::Vanished;
            } else if moment.generation == lap_end {
                if lap_end > first_lap_end && moment.differing.equals(&runner.lap) {
                    break RunHalt::Stuck;
                }
                moment.differing.tighten();
                runner.lap.copy_from(&moment.differing);
                lap_end += LAP;
            }
        };
        runner.steps += u64::from(moment.generation - start);
        runner.last_whole = last_whole;
    }
}
