//! Solving and minimising systems of constraints over Boolean variables. It knows nothing of cells.
//!
//! A [`System`] has table constraints, clauses, and weighted objectives in order of importance. Its [`SystemSource`]
//! builds it only as far as the search needs. The [`Optimiser`] runs two things side by side:
//!
//! - the `search`, in which the `sat` solver finds a first solution or shows that there is none, `cores` raise a lower
//!   bound, and the `annealer` looks for better solutions;
//! - the `relaxation`, which gives the better bounds and solutions where the tables are loose.
//!
//! The `incumbent` keeps the best parts of what any of them finds. Why a system has no solution is a separate
//! question, for a [`ConflictSearch`].

mod annealer;
mod conflict;
mod cores;
mod incumbent;
mod instance;
mod literal;
mod optimiser;
mod relaxation;
mod sat;
mod search;
mod system;
#[cfg(test)]
mod tests;
mod totalizer;
mod truth_table;
mod tuning;
mod wcnf;

pub(crate) use conflict::{ConflictReply, ConflictSearch, VariableRole};
pub(crate) use literal::{Literal, Variable};
pub(crate) use optimiser::{Goal, Optimiser};
pub(crate) use system::{Neighbours, System, SystemSource, TableLayout};
pub(crate) use truth_table::{MAX_INPUTS, TruthTable};
pub(crate) use tuning::{MAX_SLICE, MAX_VARIABLES};
