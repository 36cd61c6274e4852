//! The jobs that run, make, mend and count.

use numpy::{PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::{prelude::*, types::PyBytes};
use still_life::{
    Complete, CompleteOptions, Count, CountOptions, Counts, Densest, DensestOptions, Discover, DiscoverOptions,
    Generate, GenerateOptions, GenerateStrict, Generations, Job as _, Method, Mosaic, MosaicOptions, Motif, Outcome,
    Rule, Rulestring, Run, RunOptions, ShardSum, Stabilize, StabilizeOptions, Status,
};

use crate::{
    board::BoardSpec,
    failure::{Failure, Result, guarded},
    handle::Handle,
    job::{Job, SetupNotes, Started, single, streaming},
    record::Record,
    workers::{ALL_CORES, delegate},
};

fn search(job: impl still_life::Job<Output = Outcome> + Send + 'static) -> Started {
    single(job, |job| Ok(job.finish()?.into()))
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct EngineSpec {
    name: String,
    memory: Option<u64>,
    vectors: Option<String>,
}

impl TryFrom<EngineSpec> for RunOptions {
    type Error = Failure;

    fn try_from(engine: EngineSpec) -> Result<Self> {
        let mut options = Self::default();
        options.engine = engine.name.parse()?;
        options.memory = engine.memory.unwrap_or(options.memory);
        options.vectors = engine.vectors.map_or(Ok(options.vectors), |name| name.parse())?;
        Ok(options)
    }
}

#[pyfunction]
pub fn run(pattern: Handle, generations: String, engine: EngineSpec) -> Job {
    Job::new(move |_| {
        let generations: Generations = generations.parse()?;
        let wanted = pattern.0.generation() + generations.clone();
        single(Run::new(pattern.copy(), generations, &engine.try_into()?)?, move |run| {
            let is_whole = run.generation() == wanted;
            Ok(Record::default().with("pattern", Handle::from(run.finish()?)).with("is_whole", is_whole))
        })
    })
}

#[pyfunction]
pub fn soup(py: Python, site: BoardSpec, density: f64, seed: u64) -> Result<(Handle, Vec<String>)> {
    delegate(py, ALL_CORES, move || {
        let mut notes = SetupNotes::default();
        let mut board = site.board(&mut notes)?;
        board.randomize(density, seed)?;
        Ok((board.to_pattern().into(), notes.warnings))
    })
}

#[pyfunction]
pub fn stabilize(site: BoardSpec, method: String, noise: f64, symmetry: String, seed: u64) -> Job {
    Job::new(move |notes| {
        let mut options = StabilizeOptions::default();
        options.method = match &*method {
            "fast" => Method::Fast,
            "classic" => Method::Classic,
            "exact" => Method::Exact,
            _ => return Err(Failure::invalid(format!("the methods are fast, classic and exact, not {method}"))),
        };
        (options.noise, options.symmetry, options.seed) = (noise, symmetry.parse()?, seed);
        let job = Stabilize::new(site.board(notes)?, &options)?;
        notes.export(|out| job.write_wcnf(out))?;
        search(job)
    })
}

#[pyfunction]
pub fn complete(site: BoardSpec, first: bool, nearest: bool, symmetry: String, seed: u64) -> Job {
    Job::new(move |notes| {
        let mut options = CompleteOptions::default();
        (options.first, options.nearest, options.symmetry, options.seed) = (first, nearest, symmetry.parse()?, seed);
        let job = Complete::new(site.board(notes)?, &options)?;
        notes.export(|out| job.write_wcnf(out))?;
        search(job)
    })
}

fn generate_options(density: Option<f64>, symmetry: &str, seed: u64) -> Result<GenerateOptions> {
    let mut options = GenerateOptions::default();
    (options.density, options.symmetry, options.seed) = (density, symmetry.parse()?, seed);
    Ok(options)
}

#[pyfunction]
pub fn generate(site: BoardSpec, density: Option<f64>, strict: bool, symmetry: String, seed: u64) -> Job {
    Job::new(move |notes| {
        let (options, board) = (generate_options(density, &symmetry, seed)?, site.board(notes)?);
        if strict { search(GenerateStrict::new(board, &options)?) } else { search(Generate::new(board, &options)?) }
    })
}

#[pyfunction]
pub fn densest(site: BoardSpec, symmetry: String, seed: u64) -> Job {
    Job::new(move |notes| {
        let mut options = DensestOptions::default();
        (options.symmetry, options.seed) = (symmetry.parse()?, seed);
        single(Densest::new(site.board(notes)?, &options)?, |job| {
            let upper_bound = job.upper_bound();
            Ok(Record::from(job.finish()?).with("upper_bound", upper_bound))
        })
    })
}

#[pyfunction]
pub fn discover(site: BoardSpec, count: u64, density: Option<f64>, strict: bool, symmetry: String, seed: u64) -> Job {
    Job::new(move |notes| {
        let mut options = DiscoverOptions::default();
        (options.generate, options.strict) = (generate_options(density, &symmetry, seed)?, strict);
        let take_found = |job: &mut Discover| {
            let record = |found: still_life::Discovery| {
                Record::default().with("pattern", Handle::from(found.board.to_pattern())).with("apgcode", found.apgcode)
            };
            job.take_found().into_iter().map(record).collect()
        };
        streaming(Discover::new(site.board(notes)?, count, &options)?, take_found, |job| {
            let ending = job.finish()?;
            let is_satisfied = ending.status == Status::Still;
            Ok(Record::default().with("exhaustive", ending.is_exhausted()).with("is_satisfied", is_satisfied))
        })
    })
}

/// What a mosaic is made of.
#[derive(FromPyObject)]
pub enum MosaicSource<'py> {
    File(Bound<'py, PyBytes>),
    Text(String, Option<Bound<'py, PyBytes>>),
    Grey(PyReadonlyArray2<'py, f32>),
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Tones {
    max_density: Option<f64>,
    invert: bool,
    contrast: f64,
}

#[pyfunction]
pub fn mosaic(subject: MosaicSource, size: (u64, Option<u64>), tones: Tones, rule: &str, seed: u64) -> Result<Job> {
    let mut options = MosaicOptions::default();
    options.rule = open_rule(rule, "a mosaic is a box of its own size; give the rule without a grid")?;
    (options.width, options.height, options.seed) = (size.0, size.1, seed);
    (options.max_density, options.invert, options.contrast) = (tones.max_density, tones.invert, tones.contrast);
    let motif: Box<dyn FnOnce() -> still_life::Result<Motif> + Send> = match subject {
        MosaicSource::File(file) => {
            let file = file.as_bytes().to_vec();
            Box::new(move || Motif::image(&file))
        }
        MosaicSource::Text(text, font) => {
            let font = font.map(|font| font.as_bytes().to_vec());
            Box::new(move || Motif::text(&text, font))
        }
        MosaicSource::Grey(grey) => {
            let [height, width] = [0, 1].map(|axis| grey.shape()[axis].try_into().unwrap_or(u32::MAX));
            let values = Vec::from_iter(grey.as_array().iter().copied());
            Box::new(move || Motif::grey(width, height, &values))
        }
    };
    Ok(Job::new(move |notes| {
        let job = Mosaic::new(&motif()?, &options)?;
        notes.warnings.extend(job.warning().map(String::from));
        notes.rule = options.rule.to_string();
        search(job)
    }))
}

fn open_rule(rule: &str, refusal: &str) -> Result<Rule> {
    let rule: Rulestring = rule.parse()?;
    let has_grid = rule.topology().is_some_and(|topology| topology.grid().is_some());
    if has_grid { Err(Failure::invalid(refusal)) } else { Ok(rule.rule()) }
}

/// The rule, the shard, the branches, and the strict and the pseudo still lifes by population from 0.
type CountsTuple = (String, String, u64, Vec<u64>, Vec<u64>);

fn counts_tuple(counts: Counts) -> CountsTuple {
    (counts.rule.to_string(), counts.shard.to_string(), counts.branches, counts.strict, counts.pseudo)
}

#[pyfunction]
pub fn count(cells: usize, rule: String, shard: String, list: bool) -> Job {
    Job::new(move |_| {
        let mut options = CountOptions::default();
        options.rule = open_rule(&rule, &format!("cannot count in {rule}: counts are of the open plane"))?;
        (options.shard, options.list) = (shard.parse()?, list);
        let take_found = |job: &mut Count| {
            let found = job.take_found().into_iter();
            found.map(|(kind, code)| Record::default().with("kind", kind.to_string()).with("apgcode", code)).collect()
        };
        streaming(Count::new(cells, &options)?, take_found, |job| {
            let counts = job.finish()?;
            Ok(Record::default().with("exhaustive", counts.is_some()).with("counts", counts.map(counts_tuple)))
        })
    })
}

#[pyfunction]
pub fn sum_shards(shards: Vec<CountsTuple>) -> Result<CountsTuple> {
    guarded(|| {
        let mut sum = ShardSum::default();
        for (rule, shard, branches, strict, pseudo) in shards {
            sum.add(Counts::new(rule.parse()?, shard.parse()?, branches, strict, pseudo)?)?;
        }
        Ok(counts_tuple(sum.total()?))
    })
}
