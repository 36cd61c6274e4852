//! The outputs that a search is asked for.

use std::fmt;

use crate::{
    life::{Pattern, Rule, Turn},
    signal::{Output, Passage, Signal, Signals, turned},
};

/// The outputs that are wanted. If none is named, every result is.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Wanted {
    /// These signals.
    pub signals: Vec<Signal>,
    /// Any well-known signal, and any ship.
    pub any: bool,
    /// Nothing at all, as from an eater.
    pub nothing: bool,
}

impl Wanted {
    /// Whether none is named.
    pub fn is_empty(&self) -> bool {
        self.signals.is_empty() && !self.any && !self.nothing
    }

    /// What finds a stated output again, or else any.
    pub(crate) fn of_output(output: Option<&Output>) -> Self {
        let own = |output: &Output| {
            let pattern = output.pattern().ok()?;
            let back = Turn::ALL.into_iter().find(|&back| output.turn.then(back) == Turn::None)?;
            // This refuses one that is too large to be worth turning.
            Signal::new(&output.name, &pattern).ok()?;
            let unturned = Pattern::from_cells(turned(&pattern.live_cells().ok()?, back), pattern.rule()).ok()?;
            Signal::new(&output.name, &unturned).ok()
        };
        let signal = output.and_then(|output| Signal::named(&output.name).or_else(|| own(output)));
        Self { signals: Vec::from_iter(signal), ..Self::default() }
    }

    /// What finds a stated output again, and any other.
    pub(crate) fn any_and(output: Option<&Output>) -> Self {
        Self { any: true, ..Self::of_output(output) }
    }

    /// The signals to look for.
    pub(crate) fn signals(&self, rule: Rule) -> Signals {
        if self.any || self.signals.is_empty() {
            Signals::any_and(&self.signals, rule)
        } else {
            Signals::only(&self.signals, rule)
        }
    }

    /// For a reaction that was followed with [`signals`](Self::signals).
    pub(crate) fn includes(&self, passage: &Passage) -> bool {
        let wants_signal = self.any || !self.signals.is_empty();
        self.is_empty() || wants_signal && passage.output.is_some() || self.nothing && passage.is_eater()
    }
}

/// Such as `herschel or nothing`.
impl fmt::Display for Wanted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = self.signals.iter().map(Signal::name).chain(self.any.then_some("a signal"));
        f.write_str(&Vec::from_iter(names.chain(self.nothing.then_some("nothing"))).join(" or "))
    }
}
