//! The built-in examples, and the rules in which they do what they are known for.

use serde::Serialize;

use crate::{
    format::{EXAMPLES, built_in},
    life::{Error, Pattern, Result, Rule, Topology},
    signal::Signal,
    simulate::Universe,
};

/// By then every example has repeated or eaten its glider, or else has come to depend on its whole rule.
const GENERATIONS: u32 = 120;
/// Anything longer is an apgcode.
const LONGEST_NAME: usize = 40;

#[derive(Serialize)]
pub(super) struct ExampleEntry {
    name: &'static str,
    about: &'static str,
}

pub(super) fn list() -> Vec<ExampleEntry> {
    EXAMPLES.iter().map(|example| ExampleEntry { name: example.name, about: example.about }).collect()
}

/// The example, signal or object with this name: in `rule` if it does the same there, and else in its own. A signal
/// is only a shape, and so belongs to any rule.
pub(in crate::workbench) fn preferring(name: &str, rule: Rule) -> Result<Pattern> {
    let unknown =
        || Error::invalid("there is no example, signal or object of this name; try herschel, loaf or eater 3");
    let mut pattern: Pattern = built_in(name).ok_or_else(unknown)?.parse()?;
    let is_signal = Signal::named(name).is_some() && Pattern::example(name).is_none();
    if pattern.name().is_none() && name.len() <= LONGEST_NAME {
        pattern.set_name(Some(name));
    }
    if Topology::PLANE.check_rule(&rule).is_ok() && (is_signal || evolves_alike(&pattern, rule)) {
        pattern.set_rule(rule)?;
    }
    Ok(pattern)
}

fn evolves_alike(pattern: &Pattern, rule: Rule) -> bool {
    let start = |rule| Universe::new(pattern.cells.points().collect(), rule, Topology::PLANE);
    let [mut own, mut other] = [pattern.rule(), rule].map(start);
    (0..GENERATIONS).all(|_| {
        own.step();
        other.step();
        own.cells() == other.cells()
    })
}
