//! The one job that only Python has: a window of a run's cells, as an array, every so many generations.

use serde::{Deserialize, Serialize};
use still_life::{
    Generations, Job, Mask, Progress, Result, Run,
    request::{CommandShape, EngineOptions, Record, Region, Report, Request, Setup, Source, Task, Timeout},
};

#[derive(Deserialize, Default)]
#[serde(default)]
pub struct SampleRequest {
    pattern: Source,
    /// By default, the pattern's board.
    region: Option<Region>,
    /// The generations until the first sample, and from each to the next.
    generations: Generations,
    every: Generations,
    #[serde(flatten)]
    engine: EngineOptions,
    #[serde(flatten)]
    timeout: Timeout,
}

#[derive(Serialize)]
pub struct Sample {
    #[serde(skip)]
    pub cells: Mask,
}

/// A run that is extended whenever it is due, and so never finishes.
struct Sampler {
    run: Run,
    is_due: bool,
}

impl Job for Sampler {
    type Output = ();

    fn advance(&mut self, work: u64) -> Progress {
        let mut progress = self.run.advance(work);
        self.is_due = std::mem::take(&mut progress.finished);
        progress
    }

    fn finish(self) -> Result<()> {
        Ok(())
    }
}

impl Request for SampleRequest {
    fn shape() -> CommandShape {
        CommandShape::PATTERN
    }

    fn start(&self, setup: &Setup, report: &mut Report) -> Result<Task> {
        let pattern = setup.pattern(&self.pattern, &self.reading(), report)?;
        let window = self.region.map_or(pattern.frame(), |region| region.0);
        let every = self.every.clone();
        let run = Run::new(pattern, self.generations.clone(), &self.engine.options())?;
        let task = Task::of("Running", Sampler { run, is_due: false }, self.timeout.limit());
        let task = task.streaming(move |Sampler { run, is_due }, report| {
            if *is_due {
                report.results.push(Record::new(Sample { cells: run.sample(window)? }));
                run.extend(every.clone());
            }
            Ok(())
        });
        Ok(task.concluding(|_, _| Ok(())))
    }
}
