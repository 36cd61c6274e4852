//! `mosaic`

use std::{str::FromStr, sync::Arc};

use serde::Deserialize;

use crate::{
    job::{Job, Mosaic, MosaicOptions},
    life::{Error, Result, Rulestring, deserialize_by_spelling},
    picture::Motif,
    request::{
        CommandShape, Description, NoMore, Probability, Report, Request, SearchContext, Seed, Setup, Size, Source,
        Task, Timeout, with_default,
    },
};

const MAX_FILE_BYTES: u64 = 1 << 29;

/// Make a still life that looks like a picture or a word
#[derive(clap::Args, Deserialize, Default)]
#[serde(default)]
#[command(after_help = "Examples:
  still-life mosaic portrait.jpg --size 400 -o portrait.png
  still-life mosaic drawing.png --size 600 --invert --theme light -o ink.png
  still-life mosaic --text 'Still\\nlife' --size 200 -o words.rle")]
pub struct MosaicRequest {
    /// A PNG, JPEG, GIF or WebP file, or - for standard input. Its light parts become live cells
    pub image: Option<Source>,

    /// Text in place of an image; \n starts a new line
    #[arg(long, allow_hyphen_values = true, value_parser = with_line_breaks)]
    pub text: Option<String>,

    /// A TrueType or OpenType font for the text [default: Noto Sans Bold]
    #[arg(long, value_name = "FILE")]
    pub font: Option<Source>,

    #[arg(long, value_name = "W", help = with_default(
        "The width in cells; the height follows the picture. With WxH, the picture is centred on a board of that size",
        MosaicOptions::default().width,
    ))]
    pub size: Option<Size>,

    /// Make the dark parts live cells, like ink on paper
    #[arg(long)]
    pub invert: bool,

    #[arg(long, value_name = "C", help = with_default(
        "none keeps the grey values as stored; or a strength from 0 (none) through 1 (equalise) to 2",
        MosaicOptions::default().contrast,
    ))]
    pub contrast: Option<Contrast>,

    /// The density of the lightest parts [default: 0.42 or what the rule reaches, and 0.5 for text]
    #[arg(long, value_name = "P")]
    pub max_density: Option<Probability>,

    /// The rule, such as HighLife or B36/S23 [default: Life]
    #[arg(short, long, value_name = "R")]
    pub rule: Option<Rulestring>,

    #[command(flatten)]
    #[serde(flatten)]
    pub seed: Seed,

    #[command(flatten)]
    #[serde(flatten)]
    pub timeout: Timeout,
}

/// A shell makes it awkward to type a real line break.
fn with_line_breaks(text: &str) -> Result<String> {
    Ok(text.replace("\\n", "\n"))
}

#[derive(Clone, Copy)]
pub struct Contrast(pub f64);

deserialize_by_spelling!(Contrast);

impl FromStr for Contrast {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "none" => Ok(Self(0.0)),
            "equalise" | "equalize" => Ok(Self(1.0)),
            number => number.parse().map(Self).map_err(|_| "expected none, equalise, or a number from 0 to 2"),
        }
    }
}

impl Request for MosaicRequest {
    fn shape() -> CommandShape {
        CommandShape { each: false, ..CommandShape::PATTERN }
    }

    fn other_sources(&self) -> Vec<&Source> {
        self.image.iter().chain(&self.font).collect()
    }

    fn start(&self, setup: &Setup, report: &mut Report) -> Result<Task> {
        let rule = self.rule.unwrap_or_default();
        if rule.topology().is_some_and(|topology| topology.grid().is_some()) {
            return Err(Error::invalid("a mosaic is a box of its own size; give the rule without a grid"));
        }
        let defaults = MosaicOptions::default();
        let options = MosaicOptions {
            width: self.size.map_or(defaults.width, |size| size.width),
            height: self.size.filter(|size| !size.is_one_number).map(|size| size.height),
            rule: rule.rule(),
            max_density: self.max_density.map(|density| density.0),
            invert: self.invert,
            contrast: self.contrast.map_or(defaults.contrast, |contrast| contrast.0),
            seed: self.seed.or_drawn(setup),
        };
        let job = Mosaic::new(&*self.motif(setup)?, &options)?;
        let is_warned = job.warning().is_some();
        report.warnings.extend(job.warning().map(String::from));
        let search = SearchContext::new(job.board(), options.seed, Description::default());
        Ok(Task::of("Settling", job, self.timeout.limit()).concluding(move |stopped, report| {
            let outcome = stopped.job.finish()?;
            if !is_warned && outcome.board.as_ref().is_some_and(|board| board.population() == 0) {
                report.warnings.push("the mosaic is empty: it is too small or too dark to hold a still life".into());
            }
            search.conclude(outcome, NoMore {}, report);
            Ok(())
        }))
    }
}

impl MosaicRequest {
    fn motif(&self, setup: &Setup) -> Result<Arc<Motif>> {
        let from_file = |source: &Source, make: &dyn Fn(Vec<u8>) -> Result<Motif>| {
            setup.bytes(source, MAX_FILE_BYTES).and_then(make).map(Arc::new).map_err(|error| source.blame(error))
        };
        match (&self.image, &self.text, &self.font) {
            (Some(image), None, None) => {
                setup.motif(image).map_or_else(|| from_file(image, &|file| Motif::image(&file)), Ok)
            }
            (None, Some(text), Some(font)) => from_file(font, &|file| Motif::text(text, Some(file))),
            (None, Some(text), None) => Motif::text(text, None).map(Arc::new),
            _ => Err(Error::invalid("give either an IMAGE, or --text and perhaps its --font")),
        }
    }
}
