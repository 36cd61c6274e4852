//! The outputs that a search is asked for.

use std::fmt;

use crate::{
    life::Rule,
    signal::{Output, Passage, Signal, Signals},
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
        let own = |output: &Output| Signal::new(&output.name, &output.pattern().ok()?).ok();
        let signal = output.and_then(|output| Signal::named(&output.name).or_else(|| own(output)));
        Self { signals: Vec::from_iter(signal), ..Self::default() }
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
