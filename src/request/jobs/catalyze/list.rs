//! The list at the end of a search: in words, as a grid to run, as a contact sheet and as JSON.

use std::{io::Write, sync::Arc};

use super::record::{SearchEnd, record};
use crate::{
    format::Format,
    job::{Catalyst, Shard, Status, reaction_grid},
    life::{Pattern, Rect, Result},
    picture::{
        PictureFormat, PictureOptions,
        sheet::{self, MAX_SHEET_ENTRIES, SheetEntry},
    },
    request::{Exit, Form, Overview, OverviewForms, Record, Report, counted, grouped, write_json_lines},
};

pub(super) const OUTPUT_HELP: &str = "Write the list to this file: a grid to run in Golly (.rle, .mc, ...), a contact \
    sheet (.png, .svg), or JSON lines (.json) [default: the grid, as RLE on standard output]";

pub(super) const FORMS: OverviewForms = OverviewForms {
    accepts: |form| match form {
        Form::Pattern(format) => format != Format::Apgcode,
        Form::Picture(format) => format != PictureFormat::Gif,
        _ => form == Form::Json,
    },
    printed: Some(Form::RLE),
    advice: "a list is a grid (.rle, .mc, .cells, .lif or .l06), a contact sheet (a .png or an .svg file) or .json",
};

/// The rows of the table that ends a search.
const SHOWN: usize = 20;
const HEADING: &str = "cells  contact  recovery  active  at        catalyst              leaves";

pub(super) struct CatalystSheet {
    /// The best first.
    pub catalysts: Vec<Catalyst>,
    pub ending: SearchEnd,
}

impl CatalystSheet {
    pub fn conclude(self, report: &mut Report) {
        if !self.catalysts.is_empty() {
            report.summary.push(HEADING.into());
            report.summary.extend(self.catalysts.iter().take(SHOWN).map(line));
        }
        if self.catalysts.len() > SHOWN {
            report.summary.push(format!("  and {} more", grouped((self.catalysts.len() - SHOWN) as u64)));
        }
        report.summary.push(summary(&self.catalysts, &self.ending));
        report.exhaustive = self.ending.exhaustive;
        report.is_satisfied = !self.ending.is_cut_short;
        report.exit = match self.ending {
            SearchEnd { is_cut_short: true, .. } => Exit::Undecided,
            // That one shard has none is no failure, and a batch system would take it for one.
            SearchEnd { count: 0, shard: Shard::WHOLE, .. } => Exit::No,
            _ => Exit::Done,
        };
        report.ending = Some(Record::new(self.ending.clone()));
        report.overview = Some(Arc::new(self));
    }
}

impl Overview for CatalystSheet {
    fn is_empty(&self, form: Form) -> bool {
        form != Form::Json && self.catalysts.is_empty()
    }

    fn write(&self, out: &mut dyn Write, form: Form, look: &PictureOptions) -> Result<Vec<String>> {
        match form {
            Form::Pattern(format) => grid(&self.catalysts)?.write(out, format),
            Form::Json => {
                write_json_lines(self.catalysts.iter().map(record).chain([Record::new(self.ending.clone())]), out)
            }
            _ => {
                let entries = (1..).zip(&self.catalysts).take(MAX_SHEET_ENTRIES).map(entry);
                sheet::write(&entries.collect::<Result<Vec<_>>>()?, out, form.picture()?, look)?;
                let is_cut = self.catalysts.len() > MAX_SHEET_ENTRIES;
                Ok(Vec::from_iter(is_cut.then(|| format!("the sheet shows only the best {MAX_SHEET_ENTRIES}"))))
            }
        }
    }
}

pub(super) fn news(catalyst: &Catalyst) -> String {
    format!("best so far: {} cells, {}, leaves {}", catalyst.population(), called(catalyst), catalyst.leaves)
}

fn called(catalyst: &Catalyst) -> String {
    const LONGEST: usize = 21;
    let name = catalyst.name.or(catalyst.apgcode.as_deref()).unwrap_or("");
    if name.len() > LONGEST { name.chars().take(LONGEST - 1).chain(['…']).collect() } else { name.into() }
}

fn corner(catalyst: &Catalyst) -> String {
    let Rect { x, y, .. } = catalyst.pattern.bounds().unwrap_or_default();
    format!("{x},{y}")
}

fn line(catalyst: &Catalyst) -> String {
    let Catalyst { contact, recovery, active, leaves, .. } = catalyst;
    let (cells, at, name) = (catalyst.population(), corner(catalyst), called(catalyst));
    format!("{cells:>5}  {contact:>7}  {recovery:>8}  {active:>6}  {at:<9} {name:<21} {leaves}")
}

fn summary(catalysts: &[Catalyst], ending: &SearchEnd) -> String {
    let (found, nodes) = (counted(ending.count, "catalyst"), grouped(ending.nodes));
    let scope = if ending.shard == Shard::WHOLE { String::new() } else { format!(" in shard {}", ending.shard) };
    let limits = ending.undisturbed_until.map_or("within the limits".into(), |generation| {
        format!("within the limits, of those that leave the reaction alone from their rest to generation {generation}")
    });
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

fn grid(catalysts: &[Catalyst]) -> Result<Pattern> {
    let captioned = (1..).zip(catalysts).map(|(number, each)| (&each.reaction, caption(number, each).join("; ")));
    reaction_grid(&Vec::from_iter(captioned))
}

fn caption(number: usize, catalyst: &Catalyst) -> [String; 3] {
    [
        format!("#{number}: {} cells, {}", catalyst.population(), called(catalyst)),
        format!("contact {}, recovery {}, active {}", catalyst.contact, catalyst.recovery, catalyst.active),
        match &catalyst.leaves {
            leaves if leaves.settles && !leaves.survives => format!("lost later, leaving {leaves:#}"),
            leaves => format!("leaves {leaves}"),
        },
    ]
}

fn entry((number, catalyst): (usize, &Catalyst)) -> Result<SheetEntry> {
    let differences = catalyst.differences(catalyst.recovery);
    let mut rotor = differences.concat();
    rotor.sort_unstable();
    rotor.dedup();
    let background = catalyst.pattern.live_cells()?;
    Ok(SheetEntry {
        background,
        active: differences[0].clone(),
        rotor,
        output: Vec::new(),
        caption: caption(number, catalyst),
    })
}
