//! The list at the end of a search, or the description of a given conduit, in words.

use super::record::{ConduitTerms, record};
use crate::{
    job::{Conduit, ConduitCatalyst},
    request::{Exit, ListEnd, ListEntry, ListedPiece, Report, TABLE_ROWS, counted, rows_left_out},
    signal::Output,
};

/// `conduits` has the best first.
pub(super) fn conclude(conduits: &[Conduit], ending: ListEnd<ConduitTerms>, report: &mut Report) {
    let shown = &conduits[..conduits.len().min(TABLE_ROWS)];
    let width = shown.iter().map(|conduit| gives(conduit).chars().count()).max().unwrap_or(0);
    if !shown.is_empty() {
        report.summary.push(format!("{:width$}  repeat  catalysts", "output"));
    }
    report.summary.extend(shown.iter().map(|conduit| {
        let repeat = conduit.repeat_time.map_or("-".into(), |time| time.to_string());
        format!("{:width$}  {repeat:>6}  {}", gives(conduit), made_of(conduit))
    }));
    report.summary.extend(rows_left_out(conduits.len()));
    report.summary.push(verdict(&ending));
    ending.conclude(conduits.iter().map(entry).collect(), report);
}

/// For a pattern to which nothing was added.
pub(super) fn describe(conduit: &Conduit, ending: ListEnd<ConduitTerms>, report: &mut Report) {
    let mut say = |label: &str, words: String| report.summary.push(format!("{:<13}{words}", format!("{label}:")));
    if !conduit.catalysts.is_empty() {
        say("catalysts", made_of(conduit));
    }
    let idle = conduit.catalysts.iter().filter(|catalyst| catalyst.contact.is_none());
    idle.for_each(|catalyst| say("no contact", format!("{} at {},{}", called(catalyst), catalyst.at.x, catalyst.at.y)));
    match (&conduit.output, &conduit.unclean) {
        (Some(output), _) => say("output", output.to_string()),
        _ if conduit.is_eater() => say("output", "nothing; it is an eater".into()),
        (None, Some(signal)) => say("no output", format!("{signal} leaves {}", conduit.leaves)),
        (None, None) => say("no output", format!("the reaction leaves {}", conduit.leaves)),
    }
    let others = conduit.other_outputs.iter().filter(|other| !conduit.ships.contains(other));
    others.for_each(|output| say("also", output.to_string()));
    conduit.ships.iter().for_each(|ship| say("ship", ship.to_string()));
    if conduit.recovered.is_some() {
        say("repeat time", conduit.repeat_time.map_or("none; it cannot be used twice".into(), |time| time.to_string()));
    }
    ending.conclude(vec![entry(conduit)], report);
    report.exit = if conduit.output.is_some() || conduit.is_eater() { Exit::Done } else { Exit::No };
}

fn entry(conduit: &Conduit) -> ListEntry {
    let repeat = conduit.repeat_time.map_or("not to be used twice".into(), |time| format!("repeat time {time}"));
    let title = conduit.output.as_ref().map_or_else(|| gives(conduit), Output::caption);
    let made_of = (!conduit.catalysts.is_empty()).then(|| made_of(conduit));
    let mut parts = conduit.parts();
    parts.reactions[0].output = conduit.output.clone().or(conduit.unclean.clone());
    ListEntry {
        record: record(conduit),
        parts,
        recovery: conduit.end(),
        caption: [Some(title), made_of, conduit.recovered.map(|_| repeat)].into_iter().flatten().collect(),
    }
}

pub(super) fn news(conduit: &Conduit) -> String {
    format!("found {}: {}", made_of(conduit), gives(conduit))
}

fn gives(conduit: &Conduit) -> String {
    match (&conduit.output, &conduit.unclean, conduit.recovered) {
        (Some(output), ..) => output.to_string(),
        (_, _, Some(generation)) if conduit.is_eater() => format!("nothing, by generation {generation}"),
        (_, Some(signal), _) => format!("{} with debris", signal.name),
        _ => format!("no output, leaving {}", conduit.leaves),
    }
}

fn called(catalyst: &ConduitCatalyst) -> &str {
    let name = catalyst.name.as_deref().or(catalyst.apgcode.as_deref()).unwrap_or("still life");
    if name.len() > 24 { name.split_once('_').map_or(name, |(prefix, _)| prefix) } else { name }
}

/// Such as "eater 1 ×2, transparent block".
fn made_of(conduit: &Conduit) -> String {
    let mut kinds = Vec::<(String, usize)>::new();
    for catalyst in &conduit.catalysts {
        let is_back = catalyst.transparent && (conduit.recovered.is_some() || !catalyst.given);
        let words = format!("{}{}", if is_back { "transparent " } else { "" }, called(catalyst));
        match kinds.iter_mut().find(|(other, _)| *other == words) {
            Some((_, count)) => *count += 1,
            None => kinds.push((words, 1)),
        }
    }
    let counted = |(words, count): (String, usize)| if count == 1 { words } else { format!("{words} ×{count}") };
    Vec::from_iter(kinds.into_iter().map(counted)).join(", ") + if conduit.welded { ", welded" } else { "" }
}

fn verdict(ending: &ListEnd<ConduitTerms>) -> String {
    let verdict = ending.verdict(Conduit::NOUN, "within the limits");
    let list = match ending.terms.list.len() {
        0 => return verdict,
        1..=6 => ending.terms.list.join(", "),
        many => counted(many as u64, "catalyst"),
    };
    format!("{verdict}; {} of {list}", counted(ending.nodes, "placing"))
}
