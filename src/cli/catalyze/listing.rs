//! Telling the user of catalysts as they are found, and writing the list at the end.

use std::{
    io::Write,
    time::{Duration, Instant},
};

use indicatif::HumanCount;

use super::record::{self, SearchEnd};
use crate::{
    cli::{
        Exit, interrupt,
        output::{Catalogue, CatalogueForm, print_json, read_or_not},
        report,
    },
    job::{Catalyst, Catalyze, Shard, Status, Stream},
    life::{Pattern, Point, Rect, Result},
    picture::sheet::{self, MAX_SHEET_ENTRIES, SheetEntry},
};

/// A search that ends sooner shows only its final list.
const LINES_AFTER: Duration = Duration::from_secs(1);
/// The cells between the reactions of a grid, at least.
const GRID_GAP: u64 = 40;
const HEADING: &str = "cells  contact  recovery  active  at        catalyst              leaves";

pub(super) struct Listing {
    catalogue: Catalogue,
    start: Instant,
    waiting_lines: Vec<String>,
    has_shown_lines: bool,
}

impl Listing {
    pub fn new(catalogue: Catalogue) -> Self {
        Self { catalogue, start: Instant::now(), waiting_lines: vec![], has_shown_lines: false }
    }

    /// Passes on what the search has found since the last call.
    pub fn keep_up(&mut self, job: &mut Catalyze) -> Result<()> {
        for catalyst in job.take_found() {
            self.print(&catalyst)?;
            self.waiting_lines.push(line(&catalyst));
        }
        if self.start.elapsed() > LINES_AFTER && !self.waiting_lines.is_empty() {
            if !std::mem::replace(&mut self.has_shown_lines, true) {
                report::note(HEADING);
            }
            self.waiting_lines.drain(..).for_each(report::note);
        }
        Ok(())
    }

    fn print(&self, catalyst: &Catalyst) -> Result<()> {
        if self.catalogue.json {
            let printed = print_json(&record::of(catalyst)?);
            return if self.catalogue.has_file() { read_or_not(printed) } else { printed };
        }
        Ok(())
    }

    /// Writes the catalysts, which come best first. `news` are those among them that have not been passed on.
    pub fn finish(self, catalysts: &[Catalyst], news: &[Catalyst], ending: &SearchEnd) -> Result<Exit> {
        let _deferral = interrupt::defer();
        news.iter().try_for_each(|catalyst| self.print(catalyst))?;
        if self.catalogue.json {
            read_or_not(print_json(&ending.to_json()))?;
        }
        match &self.catalogue.form {
            Some(CatalogueForm::JsonLines) => self.catalogue.write(|out| record::write_all(catalysts, ending, out))?,
            Some(CatalogueForm::Grid(format)) if !catalysts.is_empty() => {
                let grid = grid(catalysts)?;
                self.catalogue.write(|out| grid.write(out, *format))?.iter().for_each(report::warning);
            }
            Some(CatalogueForm::Sheet(format, options)) if !catalysts.is_empty() => {
                if catalysts.len() > MAX_SHEET_ENTRIES {
                    report::warning(format_args!("the sheet shows only the best {MAX_SHEET_ENTRIES}"));
                }
                let entries = (1..).zip(catalysts).take(MAX_SHEET_ENTRIES).map(entry).collect::<Result<Vec<_>>>()?;
                self.catalogue.write(|out: &mut dyn Write| sheet::write(&entries, out, *format, options))?;
            }
            _ => {}
        }
        // After the grid, which may be on the same terminal.
        if !catalysts.is_empty() {
            report::note(if self.has_shown_lines { format!("\nBest first:\n{HEADING}") } else { HEADING.into() });
            catalysts.iter().map(line).for_each(report::note);
        }
        report::note(summary(catalysts, ending));
        Ok(match ending {
            SearchEnd { is_cut_short: true, .. } => Exit::Undecided,
            // That one shard has none is no failure, and a batch system would take it for one.
            SearchEnd { count: 0, shard: Shard::WHOLE, .. } => Exit::No,
            _ => Exit::Done,
        })
    }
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
    let (found, nodes) = (report::count(ending.count, "catalyst"), HumanCount(ending.nodes));
    let scope = if ending.shard == Shard::WHOLE { String::new() } else { format!(" in shard {}", ending.shard) };
    let limits = ending.undisturbed_until.map_or("within the limits".into(), |generation| {
        format!("within the limits, of those that leave the reaction alone from their rest to generation {generation}")
    });
    let verdict = match ending {
        SearchEnd { is_cut_short: true, .. } => format!("cut short: {found}{scope} so far, and there may be more"),
        SearchEnd { is_exhaustive: false, .. } => format!("stopped at {found}{scope}; there may be more"),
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

/// The reactions in rows, best first. The first is in its own place, and the others at round numbers from theirs.
fn grid(catalysts: &[Catalyst]) -> Result<Pattern> {
    let view = catalysts.iter().filter_map(|catalyst| catalyst.reaction.bounds()).fold(Rect::default(), Rect::union);
    let pitch = (view.width.max(view.height) + GRID_GAP).next_multiple_of(10) as i64;
    let columns = (catalysts.len() - 1).isqrt() as i64 + 1;
    let (mut cells, mut comments) = (Vec::<Point>::new(), Vec::new());
    for (place, catalyst) in (0..).zip(catalysts) {
        let (dx, dy) = (place % columns * pitch, place / columns * pitch);
        cells.extend(catalyst.reaction.live_cells()?.iter().map(|cell| cell.offset(dx, dy)));
        let [title, timing, leaves] = caption(place as usize + 1, catalyst);
        comments.push(format!("{title}; {timing}; {leaves}; moved by {dx},{dy}"));
    }
    let mut pattern = Pattern::from_cells(cells, catalysts[0].pattern.rule())?;
    pattern.set_comments(comments);
    Ok(pattern)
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
    Ok(SheetEntry { background, active: differences[0].clone(), rotor, caption: caption(number, catalyst) })
}
