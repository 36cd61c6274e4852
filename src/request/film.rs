//! The films of `run` and `stabilize`.

use std::io::Write;

use serde::Deserialize;

use super::{form::PICTURES, words::with_default};
use crate::{
    life::{Error, Pattern, Result},
    picture::{Frames, PictureOptions},
};

const DEFAULT_FRAMES: u16 = 256;
const DEFAULT_FPS: u16 = 12;

// How a job is filmed.
#[derive(clap::Args, Deserialize, Clone, Copy, Default)]
#[serde(default)]
pub struct FilmOptions {
    #[arg(long, value_name = "N", help_heading = PICTURES, help = with_default("The most frames in a GIF", DEFAULT_FRAMES))]
    pub frames: Option<u16>,

    #[arg(long, value_name = "N", help_heading = PICTURES, help = with_default("A GIF's frames a second", DEFAULT_FPS))]
    pub fps: Option<u16>,
}

impl FilmOptions {
    /// The most frames. Fails if either option is out of range.
    pub fn most_frames(self) -> Result<usize> {
        match (self.frames.unwrap_or(DEFAULT_FRAMES), self.fps.unwrap_or(DEFAULT_FPS)) {
            (frames @ 2..=10_000, 1..=50) => Ok(frames.into()),
            (2..=10_000, _) => Err(Error::invalid("--fps must be from 1 to 50")),
            _ => Err(Error::invalid("--frames must be from 2 to 10000")),
        }
    }

    /// Writes frames as a GIF.
    pub fn write(self, film: &Frames, out: &mut dyn Write, look: &PictureOptions) -> Result<()> {
        self.most_frames()?;
        // A GIF counts time in hundredths of a second.
        let fps = self.fps.unwrap_or(DEFAULT_FPS);
        film.write(out, look, (100 + fps / 2) / fps)
    }
}

impl Frames {
    /// Drops the marks from every frame.
    pub fn clear_marks(&mut self) {
        self.frames.iter_mut().for_each(Pattern::clear_marks);
    }
}
