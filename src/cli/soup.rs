//! `still-life soup`

use super::{
    Exit,
    flags::{self, SeedFlag},
    input::BoardToFill,
    output::{self, OutputFlags},
    report,
};
use crate::life::Result;

/// Fill a board with random cells, around any fixed ones
#[derive(clap::Args)]
#[command(after_help = "Examples:
  still-life soup --size 256 -o soup.rle
  still-life soup --size 80x40 --density 0.2 --wrap | still-life run - -g 100")]
pub(super) struct SoupArgs {
    #[command(flatten)]
    board: BoardToFill,

    /// The chance that a free cell is alive
    #[arg(long, value_name = "P", default_value = "0.5", value_parser = flags::probability)]
    density: f64,

    #[command(flatten)]
    seed: SeedFlag,

    #[command(flatten)]
    output: OutputFlags,
}

impl SoupArgs {
    pub fn execute(self) -> Result<Exit> {
        let (output, seed) = (self.output.resolve()?, self.seed.resolve()?);
        self.board.each(&output, |mut board| {
            let keys = output::search_keys(&board, seed);
            board.randomize(self.density, seed)?;
            output.pattern(board.to_pattern(), keys)?;
            output.report(format_args!("soup: {}; seed {seed}", report::count(board.population(), "cell")));
            Ok(Exit::Done)
        })
    }
}
