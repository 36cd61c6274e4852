//! `soup`

use serde::{Deserialize, Serialize};

use crate::{
    ash::SoupSymmetry,
    format::ReadOptions,
    life::{Error, Pattern, Result},
    request::{
        BoardToFill, CommandShape, Probability, Record, Report, Request, Seed, Setup, Source, Task, counted,
        with_default,
    },
};

const DEFAULT_DENSITY: f64 = 0.5;

/// Fill a board with random cells, around any fixed ones
#[derive(clap::Args, Deserialize, Default)]
#[serde(default)]
#[command(after_help = "Examples:
  still-life soup --size 256 -o soup.rle
  still-life soup --id k_example42 --symmetry D8_1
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

    /// Write the soup that Catagolue and `census` know by this id, in place of a random one
    #[arg(long, value_name = "ID")]
    pub id: Option<String>,

    /// That soup's symmetry, by Catagolue's name, such as C2_4, D8_1 or 8x32 [default: C1]
    #[arg(long, value_name = "S")]
    pub symmetry: Option<SoupSymmetry>,
}

#[derive(Serialize)]
struct SoupKeys {
    seed: u64,
}

#[derive(Serialize)]
struct NamedSoupKeys {
    id: String,
    symmetry: SoupSymmetry,
}

impl SoupRequest {
    fn named(&self, id: &str, report: &mut Report) -> Result<Task> {
        let BoardToFill { pattern, size, margin, options } = &self.board;
        let has_board = pattern.is_some() || size.is_some() || margin.is_some() || options.rule.wrap;
        if has_board
            || !options.region.is_empty()
            || options.free.is_some()
            || self.density.is_some()
            || self.seed.seed.is_some()
        {
            return Err(Error::invalid("--id settles every cell of the soup, so it takes only --symmetry and --rule"));
        }
        let symmetry = self.symmetry.unwrap_or_default();
        let rule = options.rule.rule.unwrap_or_default();
        let mut soup = Pattern::soup(id, symmetry, rule.rule())?;
        if let Some(grid) = rule.topology().filter(|topology| topology.grid().is_some()) {
            soup.centre_on(grid)?;
        }
        report.summary.push(format!("soup: {}; id {id} in {symmetry}", counted(soup.population(), "cell")));
        report.results.push(Record::of(soup, NamedSoupKeys { id: id.into(), symmetry }));
        Ok(Task::DONE)
    }
}

impl Request for SoupRequest {
    fn shape() -> CommandShape {
        CommandShape::PATTERN
    }

    fn subject(&mut self) -> Option<&mut Source> {
        self.board.pattern.as_mut()
    }

    fn reading(&self) -> ReadOptions {
        self.board.options.rule.reading()
    }

    fn start(&self, setup: &Setup, report: &mut Report) -> Result<Task> {
        match (&self.id, self.symmetry) {
            (Some(id), _) => return self.named(id, report),
            (None, Some(_)) => return Err(Error::invalid("--symmetry is for the soup of an --id; give one")),
            (None, None) => {}
        }
        let seed = self.seed.or_drawn(setup);
        let mut board = self.board.board(setup, report)?;
        board.randomize(self.density.map_or(DEFAULT_DENSITY, |density| density.0), seed)?;
        report.results.push(Record::of(board.to_pattern(), SoupKeys { seed }));
        report.summary.push(format!("soup: {}; seed {seed}", counted(board.population(), "cell")));
        Ok(Task::DONE)
    }
}
