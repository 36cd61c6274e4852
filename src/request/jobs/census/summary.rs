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
    request::{Exit, Record, Report, counted, grouped},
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

pub(super) fn conclude_soups(census: SoupCensus, shard: Option<(Shard, Whole)>, report: &mut Report) {
    let record = Record::new(SoupCensusKeys::of(&census, shard));
    let SoupCensus { rule, symmetry, ranges, unsettled, .. } = &census;
    let origin = match &ranges[..] {
        [only] if only.start == 0 => format!("of root {}", only.root),
        [only] => format!("of root {} from index {}", only.root, only.start),
        _ => format!("from {} runs", ranges.len()),
    };
    let objects = counted(census.total(), "object");
    let kinds = counted(census.objects.len() as u64, "kind");
    report
        .summary
        .push(format!("{} {origin} in {symmetry}, {rule}: {objects} of {kinds}", counted(census.soups(), "soup")));
    if let Some(first) = unsettled.samples.first() {
        report
            .summary
            .push(format!("unsettled, and so not in the table: {}, such as {first}", counted(unsettled.count, "soup")));
    }
    if census.explodes {
        conclude_explosion(*rule, report);
    }
    let rows = census.objects.iter().map(|row| (row.object.clone(), row.samples.first().cloned())).collect();
    let listing = CensusListing { rule: *rule, rows, record: record.clone(), soups: Some(census) };
    if !listing.rows.is_empty() {
        report.print(listing.clone());
    }
    report.results.push(record);
    report.overview = Some(Arc::new(listing));
}

pub(super) fn conclude_explosion(rule: Rule, report: &mut Report) {
    report.summary.push(format!("gave up: in {rule} most soups explode or never settle, so there is no ash to count"));
    report.exit = Exit::Undecided;
}

pub(super) fn conclude_cut_short(options: &SoupOptions, next: u64, report: &mut Report) {
    let end = options.start + options.soups;
    let rest = if end == SoupRange::END { String::new() } else { format!(" --soups {}", end - next) };
    report.summary.push(format!("cut short: to go on, give --root {} --start {next}{rest}", options.root));
    report.exit = Exit::Undecided;
}
