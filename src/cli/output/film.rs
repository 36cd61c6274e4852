//! The films of `run` and `stabilize`.

use super::{FileKind, Output, pictures::HEADING};
use crate::{
    cli::wait::TimeoutFlag,
    job::{Film, Outcome, Run, Stabilize, Subject},
    life::{Error, Generations, Pattern, Result},
    picture::PictureFormat,
};

/// Waits for a job, and films it if the output is a GIF.
#[derive(clap::Args)]
pub(in crate::cli) struct FilmFlags {
    /// The most frames in a GIF [default: 256]
    #[arg(long, value_name = "N", help_heading = HEADING, value_parser = clap::value_parser!(u16).range(2..=10_000))]
    frames: Option<u16>,

    /// A GIF's frames a second [default: 12]
    #[arg(long, value_name = "N", help_heading = HEADING, value_parser = clap::value_parser!(u16).range(1..=50))]
    fps: Option<u16>,
}

impl FilmFlags {
    /// The most frames, if there is to be a film.
    pub fn frames(&self, output: &Output) -> Result<Option<usize>> {
        let is_film = output.kind == FileKind::Picture(PictureFormat::Gif);
        if !is_film && (self.frames.is_some() || self.fps.is_some()) {
            return Err(Error::invalid("--frames and --fps are for films; give -o with a .gif file"));
        }
        Ok(is_film.then(|| self.frames.unwrap_or(256).into()))
    }

    /// `start` makes the run, for the number of generations that it is given.
    pub fn run(
        &self,
        output: &Output,
        timeout: &TimeoutFlag,
        generations: &Generations,
        start: impl FnOnce(Generations) -> Result<Run>,
    ) -> Result<Pattern> {
        const DOING: &str = "Running";
        let Some(frames) = self.frames(output)? else { return timeout.wait(DOING, start(generations.clone())?) };
        self.shoot(output, timeout, DOING, Film::of_run(start(0.into())?, generations.clone(), frames)?)
    }

    pub fn stabilize(&self, output: &Output, timeout: &TimeoutFlag, search: Stabilize) -> Result<Outcome> {
        const DOING: &str = "Stabilizing";
        let Some(frames) = self.frames(output)? else { return timeout.wait(DOING, search) };
        self.shoot(output, timeout, DOING, Film::of_search(search, frames)?)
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
        let fps = self.fps.unwrap_or(12);
        output.film.get_or_init(|| (reel, (100 + fps / 2) / fps));
        Ok(result)
    }
}
