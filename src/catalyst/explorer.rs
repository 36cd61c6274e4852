//! One thread's depth-first walk of the tree, which can pause at any node and give away what it has not reached.

use std::sync::Arc;

use fearless_simd::prelude::*;

use super::{
    background::Decision,
    choice::choose,
    codes::with_vectors,
    layout::CellLayout,
    reaction::{Checkpoint, PartialReaction},
    track::Track,
    tuning::{ENTRY, FEW_CODES, LONGEST_CUT},
};

/// A node and all that is below it.
#[derive(Clone, Default)]
pub(super) struct Subtree {
    /// From the root.
    pub decisions: Vec<Decision>,
    /// The share of the whole search that it is taken to be.
    pub share: f64,
    /// Another limit on the touches in one generation, if it only scouts.
    pub active: Option<u32>,
}

struct DecisionFork {
    /// The node before the decision.
    before: Checkpoint,
    decision: Decision,
    /// Whether the opposite decision is still to be explored.
    has_other: bool,
    /// The answer that leaves the block free to be empty space, if it still is. That leaves the subtree nearly as
    /// large as it was, so a cut does not count it as a level.
    idle_answer: Option<bool>,
}

#[derive(Clone, Copy, PartialEq)]
enum Next {
    Enter,
    Descend,
    Backtrack,
    Nothing,
}

/// Why an explorer has stopped.
pub(super) enum Halt {
    OutOfWork,
    Found(Track),
    /// It is a level below its branch, or at a leaf above that, and will go on as if there were nothing below.
    Cut {
        is_leaf: bool,
    },
    Done,
}

pub(super) struct Explorer {
    layout: Arc<CellLayout>,
    reaction: PartialReaction,
    /// Before anything is concluded.
    start: Checkpoint,
    /// After all that follows with no decision, which may be many generations, and the limit on touches for that.
    root: Option<(Checkpoint, u32)>,
    branch: Subtree,
    forks: Vec<DecisionFork>,
    next: Next,
    pub nodes: u64,
}

impl Explorer {
    /// `None` if the given cells cannot be still.
    pub fn new(layout: Arc<CellLayout>) -> Option<Self> {
        let reaction = PartialReaction::new(&layout, layout.background.clone()?);
        let start = reaction.checkpoint();
        Some(Self {
            layout,
            reaction,
            start,
            root: None,
            branch: Subtree::default(),
            forks: Vec::new(),
            next: Next::Nothing,
            nodes: 0,
        })
    }

    pub fn start(&mut self, branch: Subtree) {
        self.branch = branch;
        self.next = Next::Enter;
        self.forks.clear();
    }

    /// The share of the whole search that it has yet to do.
    pub fn share(&self) -> f64 {
        if self.next == Next::Nothing { 0.0 } else { self.branch.share }
    }

    pub fn is_idle(&self) -> bool {
        self.next == Next::Nothing
    }

    /// The node where it is.
    pub fn here(&self) -> Subtree {
        Subtree { decisions: self.decisions(), ..Subtree::default() }
    }

    fn decisions(&self) -> Vec<Decision> {
        self.branch.decisions.iter().copied().chain(self.forks.iter().map(|fork| fork.decision)).collect()
    }

    /// Gives up the largest part that it has not begun.
    pub fn give_away(&mut self) -> Option<Subtree> {
        let place = self.forks.iter().position(|fork| fork.has_other)?;
        let mut decisions = self.decisions();
        decisions.truncate(self.branch.decisions.len() + place);
        decisions.push(self.forks[place].decision.opposite());
        self.forks[place].has_other = false;
        self.branch.share /= 2.0;
        Some(Subtree { decisions, ..self.branch })
    }

    /// Does about so much work, and returns how much that was.
    pub fn advance(&mut self, work: u64, is_cutting: bool) -> (Halt, u64) {
        let level = self.layout.level;
        let mut done = 0;
        let halt = with_vectors!(level, simd => self.walk(simd, work, &mut done, is_cutting));
        (halt, done)
    }

    #[inline(always)]
    fn walk<S: Simd>(&mut self, simd: S, work: u64, done: &mut u64, is_cutting: bool) -> Halt {
        let Self { reaction, forks, .. } = self;
        let layout = &*self.layout;
        while *done < work {
            let newest;
            let decisions: &[Decision] = match self.next {
                Next::Nothing => return Halt::Done,
                Next::Enter => {
                    let active = self.branch.active.unwrap_or(layout.limits.active);
                    self.root.take_if(|&mut (_, limit)| limit != active);
                    *done += ENTRY + layout.active.len() as u64 / 16;
                    if let Some((root, _)) = &self.root {
                        reaction.go_back(root);
                        self.nodes += ENTRY;
                        &self.branch.decisions
                    } else {
                        reaction.go_back(&self.start);
                        reaction.tally.active = active;
                        &[]
                    }
                }
                Next::Backtrack => {
                    while forks.pop_if(|fork| !fork.has_other).is_some() {}
                    let Some(fork) = forks.last_mut() else {
                        self.next = Next::Nothing;
                        continue;
                    };
                    reaction.go_back(&fork.before);
                    fork.decision = fork.decision.opposite();
                    fork.has_other = false;
                    newest = [fork.decision];
                    &newest
                }
                Next::Descend => {
                    self.next = Next::Backtrack;
                    let is_at_cut = || {
                        forks.len() == LONGEST_CUT
                            || forks.last().is_some_and(|fork| fork.idle_answer != Some(fork.decision.answer))
                    };
                    let decision = match choose(simd, reaction, layout) {
                        Some(decision) if !(is_cutting && is_at_cut()) => decision,
                        choice if is_cutting => return Halt::Cut { is_leaf: choice.is_none() },
                        _ => match Track::of(reaction, layout) {
                            Ok(track) => return Halt::Found(track),
                            Err(decision) => decision,
                        },
                    };
                    let may_be_empty = reaction.background.codes(decision.block).has_empty_space();
                    let idle_answer = may_be_empty.then(|| layout.tables.yes(decision.query).has_empty_space());
                    forks.push(DecisionFork { before: reaction.checkpoint(), decision, has_other: true, idle_answer });
                    newest = [decision];
                    &newest
                }
            };
            self.nodes += 1;
            // A node looks at every doubt, and a large reaction has thousands.
            *done += 1 + reaction.doubts.all().len() as u64 / 64;
            let mut is_possible = true;
            for &Decision { block, query, answer } in decisions {
                is_possible = reaction.background.restrict(simd, block, layout.tables.answering(simd, query, answer))
                    && reaction.background.spread(simd, FEW_CODES);
                if !is_possible {
                    break;
                }
            }
            if !(is_possible && reaction.conclude(simd, layout)) {
                self.next = Next::Backtrack;
            } else if self.root.is_some() {
                self.next = Next::Descend;
            } else {
                self.root = Some((reaction.checkpoint(), reaction.tally.active));
            }
        }
        Halt::OutOfWork
    }
}
