//! What a census has come to, in words and as an exit code.

use std::sync::Arc;

use super::{
    keys::{SoupCensusKeys, Whole},
    listing::CensusListing,
};
use crate::{
    ash::{Ash, Fate},
    job::{Shard, SoupCensus, SoupOptions, SoupRange},
    life::Rule,
    request::{Exit, Record, Report, Sequel, counted, grouped},
};

pub(super) fn verdict(ash: &Ash) -> String {
    let objects = counted(ash.objects.iter().map(|object| object.count).sum::<u64>(), "object");
    match ash.fate {
        Fate::Settles if ash.objects.is_empty() => format!("dies out after {}", counted(ash.generation, "generation")),
        Fate::Settles => format!("settles after {} into {objects}", counted(ash.generation, "generation")),
        Fate::Grows => format!("grows for ever; {objects}, not counting any trail"),
        fate => format!("{fate}, at generation {}", grouped(ash.generation)),
    }
}

/// Returns the census as its one result.
pub(super) fn conclude_soups(census: SoupCensus, shard: Option<(Shard, Whole)>, report: &mut Report) -> Record {
    let record = Record::new(SoupCensusKeys::of(&census, shard));
    let SoupCensus { rule, symmetry, ranges, unsettled, .. } = &census;
    let origin = match &ranges[..] {
        [only] if only.start == 0 => format!("of root {}", only.root),
        [only] => format!("of root {} from index {}", only.root, only.start),
        _ => format!("from {} runs", ranges.len()),
    };
    let objects = counted(census.total(), "object");
    let kinds = counted(census.objects.len() as u64, "kind");
    let title = format!("{} {origin} in {symmetry}, {rule}: {objects} of {kinds}", counted(census.soups(), "soup"));
    report.summary.push(title.clone());
    if let Some(first) = unsettled.samples.first() {
        report
            .summary
            .push(format!("unsettled, and so not in the table: {}, such as {first}", counted(unsettled.count, "soup")));
    }
    if census.explodes {
        conclude_explosion(*rule, report);
    }
    let rows = census.objects.iter().map(|row| (row.object.clone(), row.samples.first().cloned())).collect();
    let listing = CensusListing { title, rule: *rule, rows, record: record.clone(), soups: Some(census) };
    if !listing.rows.is_empty() {
        report.print(listing.clone());
    }
    report.results.push(record.clone());
    report.overview = Some(Arc::new(listing));
    record
}

pub(super) fn conclude_explosion(rule: Rule, report: &mut Report) {
    report.summary.push(format!("gave up: in {rule} most soups explode or never settle, so there is no ash to count"));
    report.exit = Exit::Undecided;
}

/// `own` are the arguments that say what to do with the soups.
pub(super) fn conclude_cut_short(options: &SoupOptions, next: u64, own: Vec<String>, report: &mut Report) {
    let SoupOptions { rule, symmetry, root, start, soups, .. } = options;
    let mut arguments = [vec!["census".into()], own].concat();
    let mut give = |flag: &str, value: String| match value.starts_with('-') {
        true => arguments.push(format!("{flag}={value}")),
        false => arguments.extend([flag.into(), value]),
    };
    if start + soups < SoupRange::END {
        give("--soups", (start + soups - next).to_string());
    }
    give("--root", root.clone());
    give("--start", next.to_string());
    give("--symmetry", symmetry.to_string());
    give("--rule", rule.to_string());
    report.summary.push(format!("cut short before the soup with index {next}"));
    report.sequel = Some(Sequel { arguments, merging: None });
    report.exit = Exit::Undecided;
}
