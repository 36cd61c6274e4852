//! The solver's clauses, each watched at two literals.

use super::{Literal, Reason, Trail};
use crate::solve::tuning::KEPT_GLUE;

#[derive(Default)]
pub(super) struct Clauses {
    /// The clauses one after another, each as its length, its standing, and its literals with the watched ones first.
    arena: Vec<u32>,
    /// For each literal, the clauses to look at when it becomes false.
    watches: Vec<Vec<Watch>>,
}

const HEADER: usize = 2;

/// A clause's standing is its glue (Audemard and Simon: the decision levels that it spanned when it was learned), or
/// 0 if it was not learned. This bit is added when it takes part in a conflict.
const USED: u32 = 1 << 31;

#[derive(Clone, Copy)]
struct Watch {
    clause: u32,
    /// Another of its literals. While that is true, the clause need not be read.
    blocker: Literal,
    is_binary: bool,
}

impl Clauses {
    pub fn add_variable(&mut self) {
        self.watches.extend([Vec::new(), Vec::new()]);
    }

    /// Adds a clause of two literals or more, with its glue if it is learned, and returns its place.
    pub fn add(&mut self, literals: &[Literal], glue: Option<u32>) -> u32 {
        let (clause, is_binary) = (self.arena.len() as u32, literals.len() == 2);
        self.arena.extend([literals.len() as u32, glue.map_or(0, |glue| glue.max(1))]);
        self.arena.extend(literals.iter().map(|literal| literal.0));
        self.watches[literals[0].index()].push(Watch { clause, blocker: literals[1], is_binary });
        self.watches[literals[1].index()].push(Watch { clause, blocker: literals[0], is_binary });
        clause
    }

    #[inline]
    pub fn literals(&self, clause: u32) -> impl Iterator<Item = Literal> {
        let start = clause as usize;
        self.arena[start + HEADER..][..self.arena[start] as usize].iter().map(|&word| Literal(word))
    }

    pub fn mark_used(&mut self, clause: u32) {
        self.arena[clause as usize + 1] |= USED;
    }

    /// Draws the consequences of a literal's having become true, and returns the clause that is violated, if any.
    #[inline]
    pub fn propagate(&mut self, literal: Literal, trail: &mut Trail, ticks: &mut u64) -> Option<Reason> {
        let falsified = !literal;
        if self.watches[falsified.index()].is_empty() {
            return None;
        }
        let mut watches = std::mem::take(&mut self.watches[falsified.index()]);
        *ticks += watches.len() as u64 / 8;
        let mut conflict = None;
        watches.retain_mut(|watch| {
            if trail.value(watch.blocker) > 0 || conflict.is_some() {
                return true;
            }
            if !watch.is_binary {
                let start = watch.clause as usize;
                let length = self.arena[start] as usize;
                let (watched, others) = self.arena[start + HEADER..][..length].split_at_mut(2);
                watch.blocker = Literal(watched[0] ^ watched[1] ^ falsified.0);
                if trail.value(watch.blocker) > 0 {
                    return true;
                }
                if let Some(other) = others.iter_mut().find(|other| trail.value(Literal(**other)) >= 0) {
                    watched[0] = watch.blocker.0;
                    watched[1] = std::mem::replace(other, falsified.0);
                    self.watches[watched[1] as usize].push(*watch);
                    return false;
                }
            }
            if trail.value(watch.blocker) < 0 {
                conflict = Some(Reason::Clause(watch.clause));
            } else {
                trail.assign(watch.blocker, Reason::Clause(watch.clause));
            }
            true
        });
        self.watches[falsified.index()] = watches;
        conflict
    }

    /// With only facts on the trail, all propagated, forgets satisfied clauses and the worse half of the learned ones.
    /// Returns the ticks.
    pub fn reduce(&mut self, trail: &Trail) -> u64 {
        let old = std::mem::take(&mut self.arena);
        let next = |&start: &usize| Some(start + HEADER + old[start] as usize).filter(|&next| next < old.len());
        let starts = std::iter::successors((!old.is_empty()).then_some(0), next);
        let (mut kept, mut doubtful): (Vec<usize>, Vec<usize>) =
            starts.partition(|&start| old[start + 1] & !USED <= KEPT_GLUE);
        doubtful.sort_by_key(|&start| (old[start + 1] ^ USED, old[start]));
        kept.extend(&doubtful[..doubtful.len() / 2]);
        self.watches.iter_mut().for_each(Vec::clear);
        let mut literals = Vec::new();
        for start in kept {
            literals.clear();
            literals.extend(old[start + HEADER..][..old[start] as usize].iter().map(|&word| Literal(word)));
            if literals.iter().all(|&literal| trail.value(literal) <= 0) {
                literals.retain(|&literal| trail.value(literal) == 0);
                self.add(&literals, Some(old[start + 1] & !USED).filter(|&glue| glue > 0));
            }
        }
        old.len() as u64 / 8
    }
}
