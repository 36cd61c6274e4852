//! Finding the fixed cells to blame when a problem has no answer.
//!
//! In a loose encoding the fixed cells, and the dead ones off the board, are variables that are only assumed to keep
//! their state. A conflict then names some that clash. They are released one at a time, to see which are needed. The
//! search starts from the few violations where the proof ended, so that a local clash is found as such.

use std::sync::Arc;

use super::{
    Clash, Edge, Problem,
    encoding::Encoding,
    tuning::{FIRST_INQUIRY_SEEDS, INQUIRY_REACH, INQUIRY_WORK},
};
use crate::{
    life::Point,
    solve::{ConflictReply, ConflictSearch, MAX_SLICE, VariableRole},
};

pub(crate) struct ClashSearch {
    problem: Arc<Problem>,
    /// `None` until some cells have been found to clash.
    clash: Option<Clash>,
    search: ConflictSearch<Encoding>,
    /// The violations that the search has not been given yet, the nearest last.
    unseen: Vec<Point>,
    question: Option<InquiryQuestion>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum InquiryQuestion {
    /// Which of all the fixed cells clash?
    Which,
    /// Do the fixed cells clash without the edge?
    WithoutEdge,
    /// Do the suspects clash without this one?
    Without(Point),
}

impl ClashSearch {
    /// `focus` is a cell near which the cause is likely to be.
    pub(super) fn new(problem: Arc<Problem>, focus: Option<Point>) -> Self {
        let clash = Clash::evident(&problem);
        let (question, mut unseen) = (clash.is_none().then_some(InquiryQuestion::Which), problem.violations.clone());
        if let Some(focus) = focus {
            unseen.sort_by_key(|at| std::cmp::Reverse(at.x.abs_diff(focus.x).max(at.y.abs_diff(focus.y))));
        }
        let search = ConflictSearch::new(Encoding::loose(Arc::clone(&problem)));
        let mut clash_search = Self { problem, clash, search, unseen, question };
        clash_search.widen();
        clash_search
    }

    pub fn is_finished(&self) -> bool {
        // Without a clash there is nothing to report, so it tries for longer.
        self.question.is_none() || self.search.work() > INQUIRY_WORK * if self.clash.is_some() { 1 } else { 5 }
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

    fn step(&mut self, question: InquiryQuestion) {
        let (problem, mut clash) = (&*self.problem, self.clash());
        let rect = problem.base.rect();
        let role = |cell: Point| match (problem.fixed_image(cell), question) {
            (Some(fixed), InquiryQuestion::Without(released)) if fixed == released => VariableRole::Free,
            (Some(fixed), InquiryQuestion::Without(_)) if clash.cells.binary_search(&fixed).is_err() => {
                VariableRole::Free
            }
            (Some(_), _) => VariableRole::Suspect,
            _ if rect.contains(cell) => VariableRole::Free,
            _ if question != InquiryQuestion::WithoutEdge && clash.edge != Edge::NotAtFault => VariableRole::Bystander,
            // In some rules a pattern pushes its violations outwards for ever.
            _ if rect.grown(INQUIRY_REACH).contains(cell) => VariableRole::Free,
            _ => VariableRole::Remote,
        };
        match self.search.ask(|encoding, variable| encoding.cell_of(variable).map_or(VariableRole::Free, role)) {
            ConflictReply::NotYet => return,
            ConflictReply::Conflict(variables) => {
                let cells = Vec::from_iter(variables.into_iter().filter_map(|v| self.search.source.cell_of(v)));
                clash.cells = cells.iter().filter_map(|&cell| problem.fixed_image(cell)).collect();
                clash.cells.sort_unstable();
                if clash.edge != Edge::Absent && cells.into_iter().all(|cell| rect.contains(cell)) {
                    clash.edge = Edge::NotAtFault;
                }
                self.clash = Some(clash);
            }
            ConflictReply::Solvable | ConflictReply::Unanswered
                if question == InquiryQuestion::Which && !self.unseen.is_empty() =>
            {
                return self.widen();
            }
            ConflictReply::Unanswered if question == InquiryQuestion::Which && !self.search.is_outgrown() => return,
            ConflictReply::Solvable if question == InquiryQuestion::WithoutEdge && !self.unseen.is_empty() => {
                return self.widen();
            }
            ConflictReply::Solvable if question == InquiryQuestion::WithoutEdge => {
                self.clash = Some(Clash { edge: Edge::AtFault, ..clash })
            }
            ConflictReply::Solvable | ConflictReply::Unanswered => {}
        }
        self.question = self.clash.as_ref().and_then(|Clash { cells, edge, .. }| match question {
            InquiryQuestion::Which if *edge == Edge::Undecided => Some(InquiryQuestion::WithoutEdge),
            InquiryQuestion::Which | InquiryQuestion::WithoutEdge => {
                cells.first().copied().map(InquiryQuestion::Without)
            }
            InquiryQuestion::Without(tried) => {
                cells.iter().copied().find(|&cell| cell > tried).map(InquiryQuestion::Without)
            }
        });
    }
}
