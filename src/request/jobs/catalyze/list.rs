//! The list at the end of a search.

use super::record::{CatalystTerms, record};
use crate::{
    job::{Catalyst, Status},
    life::Rect,
    request::{ListEnd, ListEntry, ListedPiece, Report, TABLE_ROWS, grouped, rows_left_out},
    signal::Output,
};

const HEADING: &str = "cells  contact  recovery  active  at        catalyst              leaves";

/// The catalysts come best first.
pub(super) fn conclude(catalysts: &[Catalyst], ending: ListEnd<CatalystTerms>, report: &mut Report) {
    if !catalysts.is_empty() {
        report.summary.push(HEADING.into());
        report.summary.extend(catalysts.iter().take(TABLE_ROWS).map(line));
    }
    report.summary.extend(rows_left_out(catalysts.len()));
    report.summary.push(summary(catalysts, &ending));
    ending.conclude(catalysts.iter().map(entry).collect(), report);
}

pub(super) fn news(catalyst: &Catalyst) -> String {
    format!("best so far: {} cells, {}: {}", catalyst.population(), called(catalyst), outcome(catalyst))
}

/// What comes out, and what is left.
fn outcome(Catalyst { passage, leaves, .. }: &Catalyst) -> String {
    match (&passage.output, &passage.unclean) {
        (Some(output), _) if leaves.ships.len() == usize::from(output.is_ship()) => output.to_string(),
        (Some(output), _) if output.is_ship() => format!("{leaves}, with {output}"),
        (Some(output), _) => format!("{output}, and {leaves}"),
        (None, Some(unclean)) => format!("{}, but also {}", unclean.signal, unclean.leaves),
        (None, None) => leaves.to_string(),
    }
}

fn called(catalyst: &Catalyst) -> String {
    const LONGEST: usize = 21;
    let parts = Vec::from_iter(catalyst.made_of.iter().map(ToString::to_string));
    let name = match catalyst.name {
        Some(name) => name.into(),
        None if parts.is_empty() => catalyst.apgcode.clone().unwrap_or_default(),
        None => parts.join(", "),
    };
    if name.chars().count() > LONGEST { name.chars().take(LONGEST - 1).chain(['…']).collect() } else { name }
}

fn corner(catalyst: &Catalyst) -> String {
    let Rect { x, y, .. } = catalyst.pattern.bounds().unwrap_or_default();
    format!("{x},{y}")
}

fn line(catalyst: &Catalyst) -> String {
    let Catalyst { contact, recovery, active, .. } = catalyst;
    let cells = catalyst.population();
    let at = corner(catalyst);
    let name = called(catalyst);
    format!("{cells:>5}  {contact:>7}  {recovery:>8}  {active:>6}  {at:<9} {name:<21} {}", outcome(catalyst))
}

fn summary(catalysts: &[Catalyst], ending: &ListEnd<CatalystTerms>) -> String {
    let mut limits = String::from("within the limits");
    if let Some(generation) = ending.terms.undisturbed_until {
        limits += &format!(", of those that leave the reaction alone from their rest to generation {generation}");
    }
    if let Some(wanted) = &ending.terms.to {
        limits += &format!(" giving {wanted}, of the smallest for each history");
    }
    let sizes = match catalysts.iter().filter(|catalyst| catalyst.status != Status::Optimal).count() {
        _ if catalysts.is_empty() => String::new(),
        0 => "; each is proven the smallest with its history".into(),
        unproven => format!("; {unproven} not proven the smallest with their history"),
    };
    format!("{}{sizes}; {} nodes", ending.verdict(Catalyst::NOUN, &limits), grouped(ending.nodes))
}

fn entry(catalyst: &Catalyst) -> ListEntry {
    let Catalyst { contact, recovery, active, passage, .. } = catalyst;
    let unclean = passage.unclean.as_ref();
    let signal = passage.output.as_ref().or(unclean.map(|unclean| &unclean.signal));
    let caption = vec![
        format!("{} cells, {}", catalyst.population(), called(catalyst)),
        signal.map_or_else(|| format!("contact {contact}, recovery {recovery}, active {active}"), Output::caption),
        match unclean.map_or(&catalyst.leaves, |unclean| &unclean.leaves) {
            leaves if leaves.settles && !leaves.survives => format!("lost later, leaving {leaves:#}"),
            leaves => format!("leaves {leaves}"),
        },
    ];
    let mut parts = catalyst.parts();
    parts.reactions[0].output = signal.cloned();
    ListEntry { record: record(catalyst), parts, recovery: *recovery, caption }
}
