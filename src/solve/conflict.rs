//! Finding variables that cannot all be false, in a system that would have solutions if they were free.

use super::{
    SystemSource, Variable,
    instance::Instance,
    sat::SatResult,
    tuning::{QUESTION_WORK, SOLVE},
};

/// What a question says of a variable.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum VariableRole {
    /// It is assumed false.
    Suspect,
    /// It is assumed false too, but is blamed only if that cannot be helped.
    Bystander,
    Free,
    /// It is free, but so far out that the question is dropped if it has to be opened.
    Remote,
}

pub(crate) enum ConflictReply {
    /// These assumed variables cannot all be false.
    Conflict(Vec<Variable>),
    Solvable,
    /// Ask again.
    NotYet,
    Unanswered,
}

pub(crate) struct ConflictSearch<S> {
    pub source: S,
    instance: Instance,
    /// The work at which the present question was first asked.
    asked_at: u64,
}

impl<S: SystemSource> ConflictSearch<S> {
    pub fn new(source: S) -> Self {
        Self { source, instance: Instance::default(), asked_at: 0 }
    }

    pub fn work(&self) -> u64 {
        self.instance.solver.work()
    }

    pub fn is_outgrown(&self) -> bool {
        self.source.system().is_full()
    }

    /// Works a little on whether the system has a solution in which the assumed variables are false.
    pub fn ask(&mut self, role: impl Fn(&S, Variable) -> VariableRole) -> ConflictReply {
        let reply = match self.call_solver(role) {
            ConflictReply::NotYet if self.work() - self.asked_at > QUESTION_WORK => ConflictReply::Unanswered,
            reply => reply,
        };
        if !matches!(reply, ConflictReply::NotYet) {
            self.asked_at = self.work();
        }
        reply
    }

    fn call_solver(&mut self, role: impl Fn(&S, Variable) -> VariableRole) -> ConflictReply {
        let is_ready = self.source.is_seeded() || self.source.system().is_full();
        if !is_ready {
            self.source.seed();
        }
        let system = self.source.system();
        self.instance.update(system);
        self.instance.solver.tick(16 + system.variable_count());
        if !is_ready {
            return ConflictReply::NotYet;
        }
        let roles = Vec::from_iter((0..system.variable_count() as Variable).map(|v| role(&self.source, v)));
        let is_free =
            |variable: Variable| matches!(roles[variable as usize], VariableRole::Free | VariableRole::Remote);
        let having = |wanted| (0..).zip(&roles).filter(move |&(_, &role)| role == wanted).map(|(variable, _)| variable);
        // Those assumed last are the least likely to be in a core.
        let assumed = having(VariableRole::Suspect).chain(having(VariableRole::Bystander));
        let assumed = assumed.chain(system.frontier().filter(|&variable| is_free(variable)));
        let assumptions = Vec::from_iter(assumed.map(|variable| self.instance.is_false(variable)));
        match self.instance.solver.solve(&assumptions, SOLVE) {
            SatResult::Unknown => ConflictReply::NotYet,
            SatResult::Solved if self.source.is_seeded() => ConflictReply::Solvable,
            SatResult::Solved => ConflictReply::Unanswered,
            SatResult::Core(core) => {
                let variables = core.into_iter().filter_map(|literal| self.instance.original(literal.variable()));
                let (frontier, conflict): (Vec<_>, Vec<_>) = variables.partition(|&variable| is_free(variable));
                if frontier.is_empty() {
                    ConflictReply::Conflict(conflict)
                } else if system.is_full() || frontier.iter().any(|&v| roles[v as usize] == VariableRole::Remote) {
                    ConflictReply::Unanswered
                } else {
                    frontier.into_iter().for_each(|variable| self.source.open(variable));
                    ConflictReply::NotYet
                }
            }
        }
    }
}
