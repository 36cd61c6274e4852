//! Following reasons back from a conflict: to a clause that is worth learning, or to the assumptions at fault.

use super::{Literal, Reason, Solver, Variable};

/// How far back the search for redundant literals goes.
const MAX_DEPTH: u32 = 24;

#[derive(Default)]
pub(super) struct Scratch {
    marks: Vec<Mark>,
    marked: Vec<Variable>,
    /// A stack of the false literals of reasons.
    causes: Vec<Literal>,
    clause: Vec<Literal>,
    levels: Vec<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    None,
    /// It is in the clause, follows from those that are, or has been resolved away.
    Implied,
    NotImplied,
}

impl Scratch {
    pub fn add_variable(&mut self) {
        self.marks.push(Mark::None);
    }

    /// Marks a literal's variable, and says whether it had no mark.
    #[inline]
    fn mark(&mut self, literal: Literal, mark: Mark) -> bool {
        let slot = &mut self.marks[literal.variable() as usize];
        *slot == Mark::None && {
            *slot = mark;
            self.marked.push(literal.variable());
            true
        }
    }

    fn clear(&mut self) {
        self.marked.drain(..).for_each(|variable| self.marks[variable as usize] = Mark::None);
    }
}

impl Solver {
    /// Stacks the false literals of a reason, apart from facts.
    #[inline]
    fn push_causes(&mut self, reason: Reason) {
        let Self { trail, analysis, .. } = self;
        let matters = |literal: &Literal| trail.value(*literal) < 0 && trail.level(*literal) > 0;
        match reason {
            Reason::Decision => {}
            Reason::Clause(clause) => analysis.causes.extend(self.clauses.literals(clause).filter(matters)),
            Reason::Table(table, set) => {
                analysis.causes.extend(self.tables.falsified(table, set, trail).filter(matters));
            }
        }
        self.ticks += 1;
    }

    fn reason_of(&self, literal: Literal) -> Reason {
        self.trail.causes[literal.variable() as usize].1
    }

    /// Learns the clause at the first unique implication point, and jumps back to where it forces a literal.
    pub(super) fn learn_from(&mut self, mut reason: Reason) {
        let level = self.trail.decisions.len() as u32;
        if level == 0 {
            self.is_refuted = true;
            return;
        }
        self.conflicts += 1;
        let mut clause = std::mem::take(&mut self.analysis.clause);
        let (mut unresolved, mut place) = (0, self.trail.literals.len());
        let asserted = loop {
            if let Reason::Clause(used) = reason {
                self.clauses.mark_used(used);
            }
            self.push_causes(reason);
            while let Some(cause) = self.analysis.causes.pop() {
                if self.analysis.mark(cause, Mark::Implied) {
                    if self.trail.level(cause) == level { unresolved += 1 } else { clause.push(cause) }
                }
            }
            let is_marked = |literal: &Literal| self.analysis.marks[literal.variable() as usize] != Mark::None;
            place = self.trail.literals[..place].iter().rposition(is_marked).expect("a conflict has a latest cause");
            unresolved -= 1;
            if unresolved == 0 {
                break !self.trail.literals[place];
            }
            reason = self.reason_of(self.trail.literals[place]);
        };
        self.queue.bump(&mut self.analysis.marked);
        clause.retain(|&literal| !self.has_implied_causes(literal, 0));
        self.analysis.clear();

        clause.push(asserted);
        clause.sort_unstable_by_key(|&literal| std::cmp::Reverse(self.trail.level(literal)));
        self.analysis.levels.clear();
        self.analysis.levels.extend(clause.iter().map(|&literal| self.trail.level(literal)));
        self.analysis.levels.dedup();
        self.backtrack(self.analysis.levels.get(1).map_or(0, |&level| level as usize));
        let glue = Some(self.analysis.levels.len() as u32);
        let reason = if clause.len() > 1 { Reason::Clause(self.clauses.add(&clause, glue)) } else { Reason::Decision };
        self.trail.assign(asserted, reason);
        self.ticks += 16;
        clause.clear();
        self.analysis.clause = clause;
    }

    /// Whether a false literal is forced by others of the clause being learned (Sörensson and Biere).
    fn has_implied_causes(&mut self, literal: Literal, depth: u32) -> bool {
        if self.reason_of(literal) == Reason::Decision || depth == MAX_DEPTH {
            return false;
        }
        let start = self.analysis.causes.len();
        self.push_causes(self.reason_of(literal));
        let is_implied = (start..self.analysis.causes.len()).all(|place| {
            let cause = self.analysis.causes[place];
            if self.analysis.marks[cause.variable() as usize] == Mark::None {
                let mark = if self.has_implied_causes(cause, depth + 1) { Mark::Implied } else { Mark::NotImplied };
                self.analysis.mark(cause, mark);
            }
            self.analysis.marks[cause.variable() as usize] == Mark::Implied
        });
        self.analysis.causes.truncate(start);
        is_implied
    }

    /// An assumption that is false, with the earlier ones that make it so.
    pub(super) fn core_of(&mut self, failed: Literal) -> Vec<Literal> {
        let mut core = vec![failed];
        self.analysis.causes.extend((self.trail.level(failed) > 0).then_some(failed));
        while let Some(cause) = self.analysis.causes.pop() {
            if self.analysis.mark(cause, Mark::Implied) {
                match self.reason_of(cause) {
                    Reason::Decision => core.push(!cause),
                    reason => self.push_causes(reason),
                }
            }
        }
        self.analysis.clear();
        core.sort_by_key(|&literal| if literal == failed { u32::MAX } else { self.trail.level(literal) });
        core
    }
}
