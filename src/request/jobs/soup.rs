//! `soup`

use serde::{Deserialize, Serialize};

use crate::{
    format::ReadOptions,
    life::Result,
    request::{
        BoardToFill, Probability, Record, Report, Request, Seed, Setup, Shape, Source, Task, counted, with_default,
    },
};

const DEFAULT_DENSITY: f64 = 0.5;

/// Fill a board with random cells, around any fixed ones
#[derive(clap::Args, Deserialize, Default)]
#[serde(default)]
#[command(after_help = "Examples:
  still-life soup --size 256 -o soup.rle
  still-life soup --size 80x40 --density 0.2 --wrap | still-life run - -g 100")]
pub struct SoupRequest {
    #[command(flatten)]
    #[serde(flatten)]
    pub board: BoardToFill,

    #[arg(long, value_name = "P", help = with_default("The chance that a free cell is alive", DEFAULT_DENSITY))]
    pub density: Option<Probability>,

    #[command(flatten)]
    #[serde(flatten)]
    pub seed: Seed,
}

#[derive(Serialize)]
struct SoupKeys {
    seed: u64,
}

impl Request for SoupRequest {
    fn shape() -> Shape {
        Shape::PATTERN
    }

    fn subject(&mut self) -> Option<&mut Source> {
        self.board.pattern.as_mut()
    }

    fn reading(&self) -> ReadOptions {
        self.board.options.rule.reading()
    }

    fn start(&self, setup: &Setup, report: &mut Report) -> Result<Task> {
        let seed = self.seed.or_drawn(setup);
        let mut board = self.board.board(setup, report)?;
        board.randomize(self.density.map_or(DEFAULT_DENSITY, |density| density.0), seed)?;
        report.results.push(Record::of(board.to_pattern(), SoupKeys { seed }));
        report.summary.push(format!("soup: {}; seed {seed}", counted(board.population(), "cell")));
        Ok(Task::DONE)
    }
}
