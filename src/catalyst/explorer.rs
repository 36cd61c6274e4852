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
    tuning::{ENTRY, FEW_CODES},
};

/// A node and all that is below it.
#[derive(Clone, Default)]
pub(super) struct Subtree {
    /// From the root.
    pub decisions: Vec<Decision>,
    /// The share of the whole search that it is taken to be.
    pub share: f64,
    /// A lower limit on the touches in one generation, if it only scouts.
    pub active: Option<u32>,
}

struct Fork {
    /// The node before the decision.
    before: Checkpoint,
    decision: Decision,
    /// Whether the opposite decision is still to be explored.
    has_other: bool,
    /// The depth of the node before.
    depth: u32,
    /// The answer that leaves the block free to be empty space, if it still is.
    idle_answer: Option<bool>,
}

impl Fork {
    /// The decisions so far that put a live cell somewhere. The others leave the subtree nearly as large as it was.
    #[inline(always)]
    fn depth_after(&self) -> u32 {
        self.depth + u32::from(self.idle_answer != Some(self.decision.answer))
    }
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
    /// It is at the depth that it was given, or at a leaf above that, and will go on as if there were nothing below.
    Cut,
    Done,
}

pub(super) struct Explorer {
    layout: Arc<CellLayout>,
    reaction: PartialReaction,
    /// Before anything is concluded.
    root: Checkpoint,
    branch: Subtree,
    forks: Vec<Fork>,
    next: Next,
    pub nodes: u64,
}

impl Explorer {
    /// `None` if the given cells cannot be still.
    pub fn new(layout: Arc<CellLayout>) -> Option<Self> {
        let reaction = PartialReaction::new(&layout, layout.background.clone()?);
        let root = reaction.checkpoint();
        Some(Self {
            layout,
            reaction,
            root,
            branch: Subtree::default(),
            forks: Vec::new(),
            next: Next::Nothing,
            nodes: 0,
        })
    }

    pub fn start(&mut self, branch: Subtree) {
        (self.branch, self.next) = (branch, Next::Enter);
        self.forks.clear();
    }

    /// The share of the whole search that it has yet to do.
    pub fn share(&self) -> f64 {
        if self.next == Next::Nothing { 0.0 } else { self.branch.share }
    }

    pub fn is_idle(&self) -> bool {
        self.next == Next::Nothing
    }

    /// From the root to where it is.
    pub fn decisions(&self) -> Vec<Decision> {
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

    /// Visits about `work` nodes at most, none of them at a depth of more than `cut`.
    pub fn advance(&mut self, work: u64, cut: Option<u32>) -> Halt {
        let level = self.layout.level;
        with_vectors!(level, simd => self.walk(simd, work, cut))
    }

    #[inline(always)]
    fn walk<S: Simd>(&mut self, simd: S, work: u64, cut: Option<u32>) -> Halt {
        let Self { reaction, forks, .. } = self;
        let (layout, limit) = (&*self.layout, self.nodes.saturating_add(work));
        while self.nodes < limit {
            let newest;
            let decisions: &[Decision] = match self.next {
                Next::Nothing => return Halt::Done,
                Next::Enter => {
                    reaction.go_back(&self.root);
                    reaction.tally.active = self.branch.active.unwrap_or(layout.limits.active);
                    self.nodes += ENTRY;
                    &self.branch.decisions
                }
                Next::Backtrack => {
                    while forks.pop_if(|fork| !fork.has_other).is_some() {}
                    let Some(fork) = forks.last_mut() else {
                        self.next = Next::Nothing;
                        continue;
                    };
                    reaction.go_back(&fork.before);
                    (fork.decision, fork.has_other) = (fork.decision.opposite(), false);
                    newest = [fork.decision];
                    &newest
                }
                Next::Descend => {
                    self.next = Next::Backtrack;
                    let depth = forks.last().map_or(0, Fork::depth_after);
                    let decision = match choose(simd, reaction, layout) {
                        Some(decision) if Some(depth) != cut => decision,
                        _ if cut.is_some() => return Halt::Cut,
                        _ => match Track::of(reaction, layout) {
                            Ok(track) => return Halt::Found(track),
                            Err(decision) => decision,
                        },
                    };
                    let may_be_empty = reaction.background.codes(decision.block).has_empty_space();
                    let idle_answer = may_be_empty.then(|| layout.tables.yes(decision.query).has_empty_space());
                    forks.push(Fork { before: reaction.checkpoint(), decision, has_other: true, depth, idle_answer });
                    newest = [decision];
                    &newest
                }
            };
            self.nodes += 1;
            let mut is_possible = true;
            for &Decision { block, query, answer } in decisions {
                is_possible = reaction.background.restrict(simd, block, layout.tables.answering(simd, query, answer))
                    && reaction.background.spread(simd, FEW_CODES);
                if !is_possible {
                    break;
                }
            }
            self.next = if is_possible && reaction.conclude(simd, layout) { Next::Descend } else { Next::Backtrack };
        }
        Halt::OutOfWork
    }
}
