//! What comes of the catalysts in place, once no more are to be added.

use super::Descent;
use crate::{
    conduit::{
        groundwork::Groundwork,
        lead::{AddedCatalyst, Lead},
        runner::{Moment, RunHalt},
    },
    life::{CellSet, Point},
    signal::{Removal, are_ships},
};

impl Descent {
    /// Runs the reaction at a fork to its end with no further catalyst, and again without each signal on the way.
    pub(super) fn conclude(&mut self, work: &Groundwork, depth: usize) {
        let removal = self.moments[depth].removal;
        self.ahead.copy_from(&self.moments[depth]);
        let halt = self.runner.run(work, &self.roster, &mut self.ahead, work.brief.horizon(removal));
        let last_whole = self.runner.last_whole;
        self.has_overflowed |=
            halt == RunHalt::Overflowed && removal.is_none() && self.ahead.generation < work.brief.generations;
        let is_wanted = match halt {
            _ if removal.is_some() => true,
            RunHalt::Vanished => work.brief.wants_eaters && self.ahead.generation <= work.brief.generations,
            _ => work.brief.signals.wants_ships(),
        };
        if is_wanted && comes_back(work, &self.ahead, halt) {
            self.report(work, self.ahead.absences.transparent, self.removal.clone(), halt);
        }
        if removal.is_some() || work.brief.signals.forms.is_empty() || last_whole == 0 {
            return;
        }

        self.ahead.copy_from(&self.moments[depth]);
        let mut signals = Vec::new();
        for generation in self.ahead.generation + 1..=last_whole {
            self.runner.run(work, &self.roster, &mut self.ahead, generation);
            if self.ahead.is_whole() {
                self.ahead.find_signals(
                    &work.brief.signals.forms,
                    &self.roster.background,
                    work.arena.stride,
                    &mut signals,
                );
            }
            for signal in signals.drain(..) {
                self.rest.copy_from(&self.ahead);
                let removal = take_out(work, &mut self.rest, &signal);
                let halt = self.runner.run(work, &self.roster, &mut self.rest, work.brief.horizon(Some(generation)));
                if comes_back(work, &self.rest, halt) {
                    self.report(work, self.rest.absences.transparent, Some(removal), halt);
                }
            }
        }
    }

    fn report(&mut self, work: &Groundwork, transparent: u64, removal: Option<Removal>, halt: RunHalt) {
        let added = self.roster.members.iter().enumerate().filter_map(|(index, member)| Some((index, member.placing?)));
        let catalysts = added.zip(&self.contacts).map(|((index, placing), &contact)| {
            let shape = &work.shapes[usize::from(placing.shape)];
            let corner = work.arena.outward(placing.corner.point());
            let cells = shape.cells.iter().map(|cell| cell.offset(corner.x, corner.y)).collect();
            AddedCatalyst { cells, contact, is_transparent: transparent >> index & 1 == 1 }
        });
        let ticket = self.tickets.current();
        let catalysts = catalysts.collect();
        self.leads.push(Lead { ticket, catalysts, removal, rested: None, has_vanished: halt == RunHalt::Vanished });
    }
}

pub(super) fn take_out(work: &Groundwork, moment: &mut Moment, signal: &[Point]) -> Removal {
    moment.differing.erase(signal);
    moment.removal = Some(moment.generation);
    Removal { generation: moment.generation, cells: signal.iter().map(|&cell| work.arena.outward(cell)).collect() }
}

/// Whether a run that has ended so may leave only the background and ships.
fn comes_back(work: &Groundwork, end: &Moment, halt: RunHalt) -> bool {
    match halt {
        RunHalt::Vanished | RunHalt::Overflowed => true,
        RunHalt::Arrived => end.is_whole() && are_ships(&CellSet::from_iter(end.differing.points()), work.brief.rule),
        RunHalt::Failed | RunHalt::Stuck => false,
    }
}
