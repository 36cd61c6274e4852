//! The built-in examples, and the rules in which they do what they are known for.

use serde::Serialize;

use crate::{
    format::EXAMPLES,
    life::{Error, Pattern, Result, Rule, Topology},
    simulate::Universe,
};

/// By then every example has repeated or eaten its glider, or else has come to depend on its whole rule.
const GENERATIONS: u32 = 120;

#[derive(Serialize)]
pub(super) struct ExampleEntry {
    name: &'static str,
    about: &'static str,
}

pub(super) fn list() -> Vec<ExampleEntry> {
    EXAMPLES.iter().map(|example| ExampleEntry { name: example.name, about: example.about }).collect()
}

/// The example in `rule` if it does the same there, and else in its own.
pub(in crate::workbench) fn preferring(name: &str, rule: Rule) -> Result<Pattern> {
    let mut pattern = Pattern::example(name).ok_or_else(|| Error::invalid("there is no such example"))?;
    if Topology::PLANE.check_rule(&rule).is_ok() && evolves_alike(&pattern, rule) {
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
