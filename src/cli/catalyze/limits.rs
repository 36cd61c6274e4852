//! The flags that say what a catalyst must do. Each overrides what a file says.

use std::{ops::RangeInclusive, path::PathBuf};

use crate::{
    cli::{flags::Size, input, report},
    format::ReadOptions,
    job::{CatalyzeOptions, Distinct, Requirement},
    life::{Pattern, Result},
};

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub(super) struct LimitFlags {
    /// Make contact in generations A to B [default: 1..16]
    #[arg(long, value_name = "[A..]B", value_parser = generations)]
    contact: Option<RangeInclusive<u32>>,

    /// Recover at most N generations after contact [default: 16]
    #[arg(long, value_name = "N")]
    duration: Option<u32>,

    /// Then be left alone for N generations [default: 5]
    #[arg(long, value_name = "N")]
    rest: Option<u32>,

    /// Have at most N differing cells in the zone in each generation [default: 6]
    #[arg(long, value_name = "N")]
    active: Option<u32>,

    /// Keep those cells, over all generations, in a box this size, either way round
    #[arg(long, value_name = "WxH")]
    extent: Option<Size>,

    /// Keep those of each generation in a box this size, as Silk does
    #[arg(long, value_name = "WxH")]
    bounds: Option<Size>,

    /// Have at most N cells
    #[arg(long, value_name = "N")]
    population: Option<u64>,

    /// Show this file's fixed cells, at its position, in its generation (Gen=). May be repeated
    #[arg(long, value_name = "FILE")]
    require: Vec<PathBuf>,

    /// As --require, in some generation from contact up to the file's
    #[arg(long, value_name = "FILE")]
    require_by: Vec<PathBuf>,

    /// Take any completion of each history, not the smallest
    #[arg(long)]
    first: bool,

    /// Keep the smallest for each `history`, or only for each `outcome`: what the active cells become [default: history]
    #[arg(long, value_name = "WHAT")]
    distinct: Option<Distinct>,

    /// Stop after N
    #[arg(long, value_name = "N")]
    count: Option<u64>,
}

fn generations(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (first, last) = text.split_once("..=").or(text.split_once("..")).unwrap_or(("", text));
    let first = if first.is_empty() { Ok(1) } else { first.trim().parse() };
    let range = first.ok().zip(last.trim().parse().ok()).map(|(first, last)| first..=last);
    range.ok_or("expected a last generation such as 16, or a first and a last such as 40..50")
}

impl LimitFlags {
    pub fn apply(&self, options: &mut CatalyzeOptions) -> Result<()> {
        let side = |cells: u64| cells.try_into().unwrap_or(u32::MAX);
        let sides = |size: Size| (side(size.width), side(size.height));
        options.contact = self.contact.clone().unwrap_or(options.contact.clone());
        options.duration = self.duration.unwrap_or(options.duration);
        options.rest = self.rest.unwrap_or(options.rest);
        options.active = self.active.unwrap_or(options.active);
        options.extent = self.extent.map(sides).or(options.extent);
        options.bounds = self.bounds.map(sides).or(options.bounds);
        options.distinct = self.distinct.unwrap_or(options.distinct);
        options.first |= self.first;
        (options.population, options.count) = (self.population, self.count);
        type Make = fn(&Pattern) -> Result<Requirement>;
        for (files, make) in [(&self.require, Requirement::at as Make), (&self.require_by, Requirement::by)] {
            for file in files {
                let (label, loaded) = (input::label(file), super::open(file));
                let loaded = loaded.and_then(|file| Pattern::read(file, &ReadOptions::default()));
                let loaded = loaded.map_err(|error| error.about(&label))?;
                loaded.warnings.iter().for_each(|warning| report::warning(format_args!("{label}: {warning}")));
                options.require.push(make(&loaded.pattern).map_err(|error| error.about(&label))?);
            }
        }
        Ok(())
    }
}

/// What to try when there is none. A default that was never given is the likeliest cause, so all are spelt out.
pub(super) fn advice(options: &CatalyzeOptions, unknown_cells: u64) -> String {
    let CatalyzeOptions { contact, duration, rest, active, .. } = options;
    format!(
        "the limits were --contact {}..{} --duration {duration} --rest {rest} --active {active}, with {}; try a wider \
         --contact, a larger --duration or --active, or more unknown cells (History state 2, if the file has any)",
        contact.start(),
        contact.end(),
        report::count(unknown_cells, "unknown cell")
    )
}
