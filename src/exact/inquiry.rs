//! Finding the fixed cells to blame when a problem has no answer.
//!
//! In a loose encoding the fixed cells, and the dead ones off the board, are variables that are only assumed to keep
//! their state. A conflict then names some that clash. They are released one at a time, to see which are needed. The
//! inquiry starts from the few violations where the proof ended, so that a local clash is found as such.

use std::sync::Arc;

use super::{
    Clash, Edge, Problem,
    encoding::Encoding,
    tuning::{FIRST_INQUIRY_SEEDS, INQUIRY_REACH, INQUIRY_WORK},
};
use crate::{
    life::Point,
    solve::{ConflictSearch, MAX_SLICE, Reply, Role},
};

pub(crate) struct Inquiry {
    problem: Arc<Problem>,
    /// `None` until some cells have been found to clash.
    clash: Option<Clash>,
    search: ConflictSearch<Encoding>,
    /// The violations that the search has not been given yet, the nearest last.
    unseen: Vec<Point>,
    question: Option<Question>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Question {
    /// Which of all the fixed cells clash?
    Which,
    /// Do the fixed cells clash without the edge?
    WithoutEdge,
    /// Do the suspects clash without this one?
    Without(Point),
}

impl Inquiry {
    /// `focus` is a cell near which the cause is likely to be.
    pub(super) fn new(problem: Arc<Problem>, focus: Option<Point>) -> Self {
        let clash = Clash::evident(&problem);
        let (question, mut unseen) = (clash.is_none().then_some(Question::Which), problem.violations.clone());
        if let Some(focus) = focus {
            unseen.sort_by_key(|at| std::cmp::Reverse(at.x.abs_diff(focus.x).max(at.y.abs_diff(focus.y))));
        }
        let search = ConflictSearch::new(Encoding::loose(Arc::clone(&problem)));
        let mut inquiry = Self { problem, clash, search, unseen, question };
        inquiry.widen();
        inquiry
    }

    pub fn is_finished(&self) -> bool {
        // Until some clash is known there is nothing to report, so only the caller can give up.
        self.question.is_none() || self.clash.is_some() && self.search.work() > INQUIRY_WORK
    }

    /// The smallest clash so far. Until there is one, it names no cell.
    pub fn clash(&self) -> Clash {
        let edge = if self.problem.base.topology().grid().is_some() { Edge::Absent } else { Edge::Undecided };
        self.clash.clone().unwrap_or(Clash { cells: Vec::new(), edge, is_asymmetry: false, reason: None })
    }

    pub fn advance(&mut self, work: u64) {
        let end = self.search.work() + work.min(MAX_SLICE);
        while let Some(question) = self.question.filter(|_| self.search.work() < end && !self.is_finished()) {
            self.step(question);
        }
    }

    /// Doubles the violations that the search must mend.
    fn widen(&mut self) {
        let seeds = &mut self.search.source.seeds;
        let rest = self.unseen.len().saturating_sub(seeds.len().max(FIRST_INQUIRY_SEEDS));
        seeds.extend(self.unseen.drain(rest..).rev());
    }

    fn step(&mut self, question: Question) {
        let (problem, mut clash) = (&*self.problem, self.clash());
        let rect = problem.base.rect();
        let role = |cell: Point| match (problem.fixed_image(cell), question) {
            (Some(fixed), Question::Without(released)) if fixed == released => Role::Free,
            (Some(fixed), Question::Without(_)) if clash.cells.binary_search(&fixed).is_err() => Role::Free,
            (Some(_), _) => Role::Suspect,
            _ if rect.contains(cell) => Role::Free,
            _ if question != Question::WithoutEdge && clash.edge != Edge::NotAtFault => Role::Bystander,
            // In some rules a pattern pushes its violations outwards for ever.
            _ if rect.grown(INQUIRY_REACH).contains(cell) => Role::Free,
            _ => Role::Remote,
        };
        match self.search.ask(|encoding, variable| encoding.cell_of(variable).map_or(Role::Free, role)) {
            Reply::NotYet => return,
            Reply::Conflict(variables) => {
                let cells = Vec::from_iter(variables.into_iter().filter_map(|v| self.search.source.cell_of(v)));
                clash.cells = cells.iter().filter_map(|&cell| problem.fixed_image(cell)).collect();
                clash.cells.sort_unstable();
                if clash.edge != Edge::Absent && cells.into_iter().all(|cell| rect.contains(cell)) {
                    clash.edge = Edge::NotAtFault;
                }
                self.clash = Some(clash);
            }
            Reply::Solvable | Reply::Unanswered if question == Question::Which && !self.unseen.is_empty() => {
                return self.widen();
            }
            Reply::Unanswered if question == Question::Which && !self.search.is_outgrown() => return,
            Reply::Solvable if question == Question::WithoutEdge && !self.unseen.is_empty() => return self.widen(),
            Reply::Solvable if question == Question::WithoutEdge => {
                self.clash = Some(Clash { edge: Edge::AtFault, ..clash })
            }
            Reply::Solvable | Reply::Unanswered => {}
        }
        self.question = self.clash.as_ref().and_then(|Clash { cells, edge, .. }| match question {
            Question::Which if *edge == Edge::Undecided => Some(Question::WithoutEdge),
            Question::Which | Question::WithoutEdge => cells.first().copied().map(Question::Without),
            Question::Without(tried) => cells.iter().copied().find(|&cell| cell > tried).map(Question::Without),
        });
    }
}
