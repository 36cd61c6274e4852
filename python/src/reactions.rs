//! The jobs on still lifes that do something: shrink, weld and catalyze.

use std::time::{Duration, Instant};

use pyo3::prelude::*;
use still_life::{
    Catalyst, CatalystProblem, Catalyze, CatalyzeOptions, Job as _, Piece, Placement, Point, Requirement, SettlePiece,
    Shrink, ShrinkOptions, Shrunk, Stream, Weld, WeldMap, WeldMapOptions, WeldOptions, Welded,
};

use crate::{
    board::{BoardSpec, Sides, margin},
    failure::{Failure, Result},
    files::read_options,
    handle::Handle,
    job::{Job, SetupNotes, single, streaming},
    record::{Record, RectTuple, rect, rect_tuple},
};

fn records<T: Into<Record>>(found: Vec<T>) -> Vec<Record> {
    found.into_iter().map(Into::into).collect()
}

impl From<Shrunk> for Record {
    fn from(shrunk: Shrunk) -> Self {
        Self::from(shrunk.outcome)
            .with("period", shrunk.period)
            .with("settles", shrunk.settles)
            .with("box", shrunk.bounding_box.map(rect_tuple))
            .with("differs_at", shrunk.differs_at)
    }
}

#[pyfunction]
pub fn shrink(
    site: BoardSpec,
    inset: Sides,
    generations: Option<u64>,
    minimize: Vec<String>,
    symmetry: String,
    all: bool,
    seed: u64,
) -> Job {
    Job::new(move |notes| {
        let mut options = ShrinkOptions::default();
        options.minimize = minimize.iter().map(|name| name.parse()).collect::<still_life::Result<_>>()?;
        (options.inset, options.generations) = (margin(inset), generations);
        (options.symmetry, options.all, options.seed) = (symmetry.parse()?, all, seed);
        let mut job = Shrink::new(site.board(notes)?, &options)?;
        notes.export(|out| job.write_wcnf(out))?;
        streaming(job, |job| records(job.take_found()), |job| Ok(job.result()?.into()))
    })
}

impl From<Welded> for Record {
    fn from(Welded { placement: Placement { turn, at }, needed, outcome, reactions, .. }: Welded) -> Self {
        Self::from(outcome)
            .with("turn", turn.to_string())
            .with("at", (at.x, at.y))
            .with("needed", needed)
            .with("reactions", Vec::from_iter(reactions.into_iter().map(Handle::from)))
    }
}

/// It gets the timeout, but at least a second, since that may be meant for the placements of a map.
fn piece(pattern: &Handle, timeout: f64, which: &'static str) -> Result<Piece> {
    let (mut job, start) = (SettlePiece::new(&pattern.0).map_err(Failure::about(which))?, Instant::now());
    while !job.advance(10_000).finished && start.elapsed().as_secs_f64() < timeout.max(1.0) {}
    let piece = job.finish().map_err(Failure::about(which))?;
    piece.ok_or_else(|| {
        Failure::invalid(format!("{which} had not settled when the time ran out; give a longer timeout"))
    })
}

fn pieces((first, second): (Handle, Handle), timeout: f64, notes: &mut SetupNotes) -> Result<(Piece, Piece)> {
    let first = piece(&first, timeout, "the first piece")?;
    notes.rule = first.rule().to_string();
    Ok((first, piece(&second, timeout, "the second piece")?))
}

fn weld_options(room: Sides, seed: u64) -> WeldOptions {
    let mut options = WeldOptions::default();
    (options.margin, options.seed) = (margin(room), seed);
    options
}

#[pyfunction]
pub fn weld(patterns: (Handle, Handle), turn: String, at: (i64, i64), timeout: f64, margin: Sides, seed: u64) -> Job {
    Job::new(move |notes| {
        let placement = Placement { turn: turn.parse()?, at: Point::new(at.0, at.1) };
        let (first, second) = pieces(patterns, timeout, notes)?;
        let job = Weld::new(&first, &second, placement, &weld_options(margin, seed))?;
        notes.export(|out| job.write_wcnf(out))?;
        single(job, |job| Ok(job.finish()?.into()))
    })
}

/// `timeout` is for each placement.
#[pyfunction]
pub fn weld_map(patterns: (Handle, Handle), turn: Option<String>, timeout: f64, margin: Sides, seed: u64) -> Job {
    Job::new(move |notes| {
        let mut options = WeldMapOptions::default();
        (options.weld, options.turn) = (weld_options(margin, seed), turn.map(|turn| turn.parse()).transpose()?);
        options.timeout = Duration::try_from_secs_f64(timeout).ok();
        let (first, second) = pieces(patterns, timeout, notes)?;
        let finish = |job: WeldMap| {
            let ending = job.finish()?;
            Ok(Record::default().with("exhaustive", ending.exhaustive).with("rest", records(ending.rest)))
        };
        streaming(WeldMap::new(&first, &second, &options)?, |job| records(job.take_found()), finish)
    })
}

impl From<Catalyst> for Record {
    fn from(catalyst: Catalyst) -> Self {
        let leaves = &catalyst.leaves;
        let ships = leaves.ships.iter().map(|s| (s.name, s.apgcode.clone(), s.direction(), s.period, s.moves));
        let objects = leaves.objects.iter().map(|debris| (debris.name, debris.apgcode.clone(), debris.count));
        Self::default()
            .with("leaves", leaves.to_string())
            .with("settles", leaves.settles)
            .with("survives", leaves.settles.then_some(leaves.survives))
            .with("ships", Vec::from_iter(ships))
            .with("objects", Vec::from_iter(objects))
            .with("status", catalyst.status.to_string())
            .with("contact", catalyst.contact)
            .with("recovery", catalyst.recovery)
            .with("active", catalyst.active)
            .with("apgcode", catalyst.apgcode)
            .with("name", catalyst.name)
            .with("history", format!("{:032x}", catalyst.history))
            .with("outcome", format!("{:032x}", catalyst.outcome))
            .with("pattern", Handle::from(catalyst.pattern))
            .with("reaction", Handle::from(catalyst.reaction))
    }
}

/// What a catalyst must do. Each that is given overrides what the problem's file says.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct LimitSpec {
    contact: Option<(u32, u32)>,
    duration: Option<u32>,
    rest: Option<u32>,
    active: Option<u32>,
    extent: Option<(u32, u32)>,
    bounds: Option<(u32, u32)>,
    population: Option<u64>,
    require: Vec<Handle>,
    require_by: Vec<Handle>,
    first: bool,
    distinct: Option<String>,
    count: Option<u64>,
    shard: String,
}

impl LimitSpec {
    fn apply(self, options: &mut CatalyzeOptions) -> Result<()> {
        options.contact = self.contact.map_or(options.contact.clone(), |(first, last)| first..=last);
        options.duration = self.duration.unwrap_or(options.duration);
        options.rest = self.rest.unwrap_or(options.rest);
        options.active = self.active.unwrap_or(options.active);
        options.extent = self.extent.or(options.extent);
        options.bounds = self.bounds.or(options.bounds);
        options.distinct = self.distinct.map_or(Ok(options.distinct), |name| name.parse())?;
        options.first |= self.first;
        (options.population, options.count, options.shard) = (self.population, self.count, self.shard.parse()?);
        for pattern in self.require {
            options.require.push(Requirement::at(&pattern.0).map_err(Failure::about("require"))?);
        }
        for pattern in self.require_by {
            options.require.push(Requirement::by(&pattern.0).map_err(Failure::about("require_by"))?);
        }
        Ok(())
    }
}

#[pyfunction]
pub fn catalyze(
    file: &[u8],
    rule: Option<String>,
    room: Option<Sides>,
    regions: Vec<RectTuple>,
    limits: LimitSpec,
) -> Job {
    let file = file.to_vec();
    Job::new(move |notes| {
        let mut loaded = CatalystProblem::read(&file[..], &read_options(rule.as_deref())?, room.map(margin))?;
        notes.warnings = loaded.warnings;
        if !regions.is_empty() {
            loaded.problem.confine(&Vec::from_iter(regions.into_iter().map(rect)))?;
        }
        limits.apply(&mut loaded.options)?;
        let finish = |job: Catalyze| {
            let list = job.finish()?;
            Ok(Record::default()
                .with("exhaustive", list.is_exhaustive)
                .with("is_satisfied", !list.is_cut_short)
                .with("nodes", list.nodes)
                .with("undisturbed_until", list.undisturbed_until)
                .with("rest", records(list.rest)))
        };
        streaming(Catalyze::new(&loaded.problem, &loaded.options)?, |job| records(job.take_found()), finish)
    })
}
