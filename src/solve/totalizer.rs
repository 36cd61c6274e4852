//! Counting true literals in unary: Bailleux and Boufkhad's totalizer, with outputs made only as they are needed.

use super::{Literal, sat::Solver};

pub(super) struct Totalizer {
    inputs: usize,
    /// Output `i` is true if more than `i` inputs are.
    outputs: Vec<Literal>,
    halves: Option<Box<[Self; 2]>>,
}

impl Totalizer {
    pub fn new(inputs: &[Literal]) -> Self {
        if inputs.len() == 1 {
            return Self { inputs: 1, outputs: inputs.to_vec(), halves: None };
        }
        let (left, right) = inputs.split_at(inputs.len() / 2);
        Self { inputs: inputs.len(), outputs: Vec::new(), halves: Some(Box::new([Self::new(left), Self::new(right)])) }
    }

    /// A literal that is true if more than `count` inputs are, unless there are not that many.
    pub fn more_than(&mut self, count: usize, solver: &mut Solver) -> Option<Literal> {
        while self.outputs.len() < self.inputs.min(count + 1) {
            let [left, right] = &mut **self.halves.as_mut()?;
            let total = self.outputs.len() + 1;
            left.more_than(total - 1, solver);
            right.more_than(total - 1, solver);
            let output = Literal::new(solver.add_variable(), true);
            for from_left in total.saturating_sub(right.inputs)..=total.min(left.inputs) {
                let shares = [(&*left, from_left), (&*right, total - from_left)];
                let causes = shares.into_iter().filter_map(|(half, share)| Some(!half.outputs[share.checked_sub(1)?]));
                solver.add_clause(causes.chain([output]));
            }
            self.outputs.push(output);
        }
        self.outputs.get(count).copied()
    }
}
