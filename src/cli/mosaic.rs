//! `still-life mosaic`

use std::{
    io::Read,
    path::{Path, PathBuf},
};

use super::{
    Exit,
    flags::{self, SeedFlag, Size},
    input,
    output::{self, OutputFlags},
    report,
    wait::TimeoutFlag,
};
use crate::{
    job::{Mosaic, MosaicOptions},
    life::{Error, Result, Rulestring},
    picture::Motif,
};

const MAX_FILE_BYTES: u64 = 1 << 29;

/// Make a still life that looks like a picture or a word
#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("motif").required(true),
    after_help = "Examples:
  still-life mosaic portrait.jpg --size 400 -o portrait.png
  still-life mosaic drawing.png --size 600 --invert --theme light -o ink.png
  still-life mosaic --text 'Still\\nlife' --size 200 -o words.rle"
)]
pub(super) struct MosaicArgs {
    /// A PNG, JPEG, GIF or WebP file, or - for standard input. Its light parts become live cells
    #[arg(group = "motif")]
    image: Option<PathBuf>,

    /// Text in place of an image; \n starts a new line
    #[arg(long, group = "motif", allow_hyphen_values = true)]
    text: Option<String>,

    /// A TrueType or OpenType font for the text [default: Noto Sans Bold]
    #[arg(long, value_name = "FILE", conflicts_with = "image")]
    font: Option<PathBuf>,

    /// The width in cells; the height follows the picture. With WxH, the picture is centred on a board of that size
    #[arg(long, value_name = "W", default_value = "400", value_parser = size)]
    size: (u64, Option<u64>),

    /// Make the dark parts live cells, like ink on paper
    #[arg(long)]
    invert: bool,

    /// none keeps the grey values as stored; or a strength from 0 (none) through 1 (equalise) to 2
    #[arg(long, value_name = "C", default_value = "equalise", value_parser = contrast)]
    contrast: f64,

    /// The density of the lightest parts [default: 0.42 or what the rule reaches, and 0.5 for text]
    #[arg(long, value_name = "P", value_parser = flags::probability)]
    max_density: Option<f64>,

    /// The rule, such as HighLife or B36/S23
    #[arg(short, long, value_name = "R", default_value = "Life")]
    rule: Rulestring,

    #[command(flatten)]
    seed: SeedFlag,

    #[command(flatten)]
    timeout: TimeoutFlag,

    #[command(flatten)]
    output: OutputFlags,
}

fn size(text: &str) -> Result<(u64, Option<u64>), &'static str> {
    let Size { width, height } = text.parse()?;
    Ok((width, text.trim().parse::<u64>().is_err().then_some(height)))
}

fn contrast(text: &str) -> Result<f64, &'static str> {
    match text {
        "none" => Ok(0.0),
        "equalise" | "equalize" => Ok(1.0),
        number => number.parse().map_err(|_| "expected none, equalise, or a number from 0 to 2"),
    }
}

fn read(source: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if input::file_or_stdin(source)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_BYTES {
        return Err(Error::too_large(format!("the file is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20)));
    }
    Ok(bytes)
}

impl MosaicArgs {
    pub fn execute(self) -> Result<Exit> {
        let (output, seed) = (self.output.resolve()?, self.seed.resolve()?);
        if self.rule.topology().is_some() {
            return Err(Error::invalid("a mosaic is a box of its own size; give the rule without a grid"));
        }
        let Self { size: (width, height), max_density, invert, contrast, .. } = self;
        let options = MosaicOptions { width, height, rule: self.rule.rule(), max_density, invert, contrast, seed };
        let job = Mosaic::new(&self.motif()?, &options)?;
        let is_warned = job.warning().map(report::warning).is_some();
        let keys = output::search_keys(job.board(), seed);
        let outcome = self.timeout.wait("Settling", job)?;
        if !is_warned && outcome.board.as_ref().is_some_and(|board| board.population() == 0) {
            report::warning("the mosaic is empty: it is too small or too dark to hold a still life");
        }
        output.outcome(outcome, keys, |board| board.to_pattern())
    }

    fn motif(&self) -> Result<Motif> {
        if let Some(path) = &self.image {
            return read(path).and_then(|file| Motif::image(&file)).map_err(|error| error.about(input::label(path)));
        }
        let font = self.font.as_deref().map(|path| read(path).map_err(|error| error.about(input::label(path))));
        let motif = Motif::text(&self.text.as_deref().unwrap_or_default().replace("\\n", "\n"), font.transpose()?);
        motif.map_err(|error| if let Some(path) = &self.font { error.about(input::label(path)) } else { error })
    }
}
