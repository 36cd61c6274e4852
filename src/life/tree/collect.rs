//! Garbage collection: mark what is wanted, then slide it down.

use super::{Id, Store};

/// Where each node went, by kind and old index.
pub(crate) struct Moves([Vec<Id>; 2]);

impl Moves {
    /// A node's new id, if it was kept.
    pub fn of(&self, id: Id) -> Option<Id> {
        Some(self.0[usize::from(id.is_leaf())][id.index()]).filter(|&new| new != Id::NONE)
    }
}

impl Store {
    /// Drops every node that is not part of `wanted` or, if `with_results`, of their results and those of their
    /// parts. A result stays on record whenever it survives.
    pub fn collect(&mut self, wanted: impl IntoIterator<Item = Id>, with_results: bool) -> Moves {
        // The tables go first, which makes room for the marks.
        let mut nodes = std::mem::take(self).nodes;
        let mut moves = Moves([nodes.branches.len(), nodes.leaves.len()].map(|len| vec![Id::NONE; len]));
        let mut stack: Vec<Id> = wanted.into_iter().chain([Id::EMPTY]).collect();
        while let Some(id) = stack.pop() {
            let mark = &mut moves.0[usize::from(id.is_leaf())][id.index()];
            if std::mem::replace(mark, Id::EMPTY) == Id::NONE && !id.is_leaf() {
                let branch = nodes.branches[id.index()];
                stack.extend(branch.children);
                stack.extend((with_results && branch.result != Id::NONE).then_some(branch.result));
            }
        }

        let [branch_moves, leaf_moves] = &mut moves.0;
        leaf_moves[0] = Id::EMPTY;
        slide_down(&mut nodes.leaves, leaf_moves, Id::of_leaf);
        slide_down(&mut nodes.branches, branch_moves, |index| Id(index as u32));
        for branch in &mut nodes.branches {
            branch.children = branch.children.map(|child| moves.of(child).expect("children are marked"));
            if branch.result != Id::NONE {
                branch.result = moves.of(branch.result).unwrap_or(Id::NONE);
            }
        }
        *self = Self::of(nodes);
        moves
    }
}

/// Keeps the marked items in their order, and replaces each mark by the item's new id.
fn slide_down<T: Copy>(items: &mut Vec<T>, marks: &mut [Id], id: impl Fn(usize) -> Id) {
    let mut kept = 0;
    for (index, mark) in marks.iter_mut().enumerate().filter(|(_, mark)| **mark != Id::NONE) {
        items[kept] = items[index];
        *mark = id(kept);
        kept += 1;
    }
    items.truncate(kept);
    items.shrink_to_fit();
}
