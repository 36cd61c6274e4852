//! The list at the end of a search.

use std::sync::Arc;

use super::record::{SearchEnd, record};
use crate::{
    job::{Catalyst, Reaction, Shard, Status},
    life::Rect,
    request::{Exit, ListEntry, PieceList, Record, Report, counted, grouped},
    signal::Output,
};

/// The rows of the table that ends a search.
const SHOWN: usize = 20;
const HEADING: &str = "cells  contact  recovery  active  at        catalyst              leaves";

/// The catalysts come best first.
pub(super) fn conclude(catalysts: &[Catalyst], ending: SearchEnd, report: &mut Report) {
    if !catalysts.is_empty() {
        report.summary.push(HEADING.into());
        report.summary.extend(catalysts.iter().take(SHOWN).map(line));
    }
    if catalysts.len() > SHOWN {
        report.summary.push(format!("  and {} more", grouped((catalysts.len() - SHOWN) as u64)));
    }
    report.summary.push(summary(catalysts, &ending));
    report.exhaustive = ending.exhaustive;
    report.is_satisfied = !ending.is_cut_short;
    report.exit = match ending {
        SearchEnd { is_cut_short: true, .. } => Exit::Undecided,
        // That one shard has none is no failure, and a batch system would take it for one.
        SearchEnd { count: 0, shard: Shard::WHOLE, .. } => Exit::No,
        _ => Exit::Done,
    };
    let ending = Record::new(ending);
    report.ending = Some(ending.clone());
    report.overview = Some(Arc::new(PieceList { entries: catalysts.iter().map(entry).collect(), ending }));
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
    let (cells, at, name) = (catalyst.population(), corner(catalyst), called(catalyst));
    format!("{cells:>5}  {contact:>7}  {recovery:>8}  {active:>6}  {at:<9} {name:<21} {}", outcome(catalyst))
}

fn summary(catalysts: &[Catalyst], ending: &SearchEnd) -> String {
    let (found, nodes) = (counted(ending.count, "catalyst"), grouped(ending.nodes));
    let scope = if ending.shard == Shard::WHOLE { String::new() } else { format!(" in shard {}", ending.shard) };
    let limits = ending.undisturbed_until.map_or("within the limits".into(), |generation| {
        format!("within the limits, of those that leave the reaction alone from their rest to generation {generation}")
    });
    let limits = match &ending.to {
        Some(wanted) => format!("{limits} giving {wanted}, of the smallest for each history"),
        None => limits,
    };
    let verdict = match ending {
        SearchEnd { is_cut_short: true, .. } => format!("cut short: {found}{scope} so far, and there may be more"),
        SearchEnd { exhaustive: false, .. } => format!("stopped at {found}{scope}; there may be more"),
        SearchEnd { count: 0, shard: Shard::WHOLE, .. } => format!("none: proven to have no catalyst {limits}"),
        _ => format!("exhaustive: {found}{scope} {limits}"),
    };
    let sizes = match catalysts.iter().filter(|catalyst| catalyst.status != Status::Optimal).count() {
        _ if catalysts.is_empty() => String::new(),
        0 => "; each is proven the smallest with its history".into(),
        unproven => format!("; {unproven} not proven the smallest with their history"),
    };
    format!("{verdict}{sizes}; {nodes} nodes")
}

fn entry(catalyst: &Catalyst) -> ListEntry {
    let Catalyst { contact, recovery, active, passage, .. } = catalyst;
    let unclean = passage.unclean.as_ref();
    let signal = passage.output.as_ref().or(unclean.map(|unclean| &unclean.signal));
    let caption = [
        format!("{} cells, {}", catalyst.population(), called(catalyst)),
        signal.map_or_else(|| format!("contact {contact}, recovery {recovery}, active {active}"), Output::caption),
        match unclean.map_or(&catalyst.leaves, |unclean| &unclean.leaves) {
            leaves if leaves.settles && !leaves.survives => format!("lost later, leaving {leaves:#}"),
            leaves => format!("leaves {leaves}"),
        },
    ];
    ListEntry {
        record: record(catalyst),
        background: catalyst.pattern.clone(),
        reaction: Reaction::new(catalyst.reaction.clone(), signal.cloned()),
        recovery: *recovery,
        caption,
    }
}
