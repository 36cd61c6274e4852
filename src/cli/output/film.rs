//! The films of `run` and `stabilize`.

use super::{FileKind, Output, pictures::HEADING};
use crate::{
    cli::wait::TimeoutFlag,
    job::{Film, Outcome, Run, Stabilize, Subject},
    life::{Generations, Pattern, Result},
    picture::PictureFormat,
};

/// Waits for a job, and films it if the output is a GIF.
#[derive(clap::Args)]
pub(in crate::cli) struct FilmFlags {
    /// The most frames in a GIF
    #[arg(long, value_name = "N", default_value = "256", help_heading = HEADING, value_parser = clap::value_parser!(u16).range(2..=10_000))]
    frames: u16,

    /// A GIF's frames a second
    #[arg(long, value_name = "N", default_value = "12", help_heading = HEADING, value_parser = clap::value_parser!(u16).range(1..=50))]
    fps: u16,
}

impl FilmFlags {
    /// `start` makes the run, for the number of generations that it is given.
    pub fn run(
        &self,
        output: &Output,
        timeout: &TimeoutFlag,
        generations: &Generations,
        start: impl FnOnce(Generations) -> Result<Run>,
    ) -> Result<Pattern> {
        const DOING: &str = "Running";
        if output.kind != FileKind::Picture(PictureFormat::Gif) {
            return timeout.wait(DOING, start(generations.clone())?);
        }
        self.shoot(output, timeout, DOING, Film::of_run(start(0.into())?, generations.0.clone(), self.frames.into())?)
    }

    pub fn stabilize(&self, output: &Output, timeout: &TimeoutFlag, search: Stabilize) -> Result<Outcome> {
        const DOING: &str = "Stabilizing";
        if output.kind != FileKind::Picture(PictureFormat::Gif) {
            return timeout.wait(DOING, search);
        }
        self.shoot(output, timeout, DOING, Film::of_search(search, self.frames.into())?)
    }

    fn shoot<S: Subject>(
        &self,
        output: &Output,
        timeout: &TimeoutFlag,
        doing: &'static str,
        film: Film<S>,
    ) -> Result<S::Output> {
        let (result, mut reel) = timeout.wait(doing, film)?;
        if output.plain {
            reel.frames.iter_mut().for_each(Pattern::clear_marks);
        }
        // A GIF counts time in hundredths of a second.
        output.film.get_or_init(|| (reel, (100 + self.fps / 2) / self.fps));
        Ok(result)
    }
}
