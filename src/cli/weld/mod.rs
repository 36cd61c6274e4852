//! `still-life weld`

mod grids;
mod layout;
mod map;

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use serde_json::json;

use super::{
    Exit,
    export::ExportFlag,
    flags::SeedFlag,
    input::{self, EachFlag, RuleFlags},
    output::{self, Json, Output, OutputFlags},
    report,
    wait::TimeoutFlag,
};
use crate::{
    job::{Outcome, Piece, Placement, SettlePiece, Weld, WeldMapOptions, WeldOptions, Welded},
    life::{Error, Margin, Pattern, Point, Result, Strips, Turn},
};

const LEAST_SETTLING_TIME: Duration = Duration::from_secs(1);

/// Find one still life that does the work of two, at one placement or at all
#[derive(clap::Args)]
#[command(mut_arg("each", |flag| flag.requires("at").help("Weld every pattern in FIRST, at one placement")))]
#[command(mut_arg("export", |flag| flag.requires("at")))]
#[command(mut_arg("wrap", |flag| flag.hide(true)))]
#[command(mut_arg("timeout", |flag| flag.help("Leave a placement as it is after this long [default: 10]")))]
#[command(
    after_help = "A piece is a pattern that settles: an eater with its glider, a catalyst with its reaction, an \
oscillator or a gun. Each piece's reaction runs while the other rests.

Without --at, every close placement is tried, and a map of them is shown. -o draws that map (.png, .svg), or lays out \
the welds with their reactions (.rle).

Examples:
  still-life weld eater-1 eater-1 --turn cw --at 8,2 -o weld.rle
  still-life weld eater-1 eater-2 -o map.png
  still-life weld catalyst.rle eater-1 --turn flip-x --json"
)]
pub(super) struct WeldArgs {
    /// The piece that stays where it is: a file, - for standard input, an apgcode, or a built-in example
    first: PathBuf,

    /// The piece that is turned about 0,0 and then moved
    second: PathBuf,

    /// Move the second piece by this much [default: every close placement]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = offset)]
    at: Option<Point>,

    /// none, cw, half, ccw, flip-x, flip-y, transpose or antitranspose [default: none with --at; otherwise all]
    #[arg(long, value_name = "T")]
    turn: Option<Turn>,

    /// Room for the weld around both backgrounds: one number, or left,top,right,bottom
    #[arg(long, value_name = "N", default_value = "4")]
    margin: Margin,

    #[command(flatten)]
    each: EachFlag,

    #[command(flatten)]
    export: ExportFlag,

    #[command(flatten)]
    rule: RuleFlags,

    #[command(flatten)]
    seed: SeedFlag,

    #[command(flatten)]
    timeout: TimeoutFlag,

    #[command(flatten)]
    output: OutputFlags,
}

fn offset(text: &str) -> Result<Point, &'static str> {
    match text.split(',').map(|number| number.trim().parse()).collect::<Result<Vec<i64>, _>>().as_deref() {
        Ok(&[x, y]) => Ok(Point::new(x, y)),
        _ => Err("an offset is two whole numbers, such as 8,-2"),
    }
}

impl WeldArgs {
    pub fn execute(mut self) -> Result<Exit> {
        self.rule.with_reaction = true;
        let (output, seed) = (self.output.resolve()?, self.seed.resolve()?);
        if self.rule.wrap {
            return Err(Error::unsupported("pieces are welded on the open plane, not on a finite grid; drop --wrap"));
        }
        let options = WeldOptions { margin: self.margin, seed };
        let stopped = || {
            let outcome = Outcome::undecided(0, "stopped before a piece had settled; give a longer --timeout");
            output.outcome(outcome, output::keys(json!({ "seed": seed })), |board| board.to_pattern())
        };
        if let (true, Some(at)) = (self.each.is_given, self.at) {
            let Some(second) = self.piece(&self.second)? else { return stopped() };
            return self.each.write(&self.first, &self.rule, &output, |pattern| {
                let Some(first) = self.settle(&pattern, &self.first)? else { return stopped() };
                self.weld_at(at, &[first, second.clone()], &options, &output)
            });
        }
        let Some(first) = self.piece(&self.first)? else { return stopped() };
        let second = if self.second == self.first { Some(first.clone()) } else { self.piece(&self.second)? };
        let Some(pieces) = second.map(|second| [first, second]) else { return stopped() };
        if let Some(at) = self.at {
            return self.weld_at(at, &pieces, &options, &output);
        }
        let (keys, timeout) = (search_keys(&pieces[0], seed), self.timeout.optimising().limit());
        let options = WeldMapOptions { weld: options, turn: self.turn, work_limit: None, timeout };
        let title = format!("{} and {}", input::label(&self.first), input::label(&self.second));
        map::execute(&pieces, &options, &title, &keys, &output)
    }

    fn piece(&self, source: &Path) -> Result<Option<Piece>> {
        self.settle(&self.rule.read(source)?, source).map_err(|error| error.about(input::label(source)))
    }

    /// `None` if it was stopped.
    fn settle(&self, pattern: &Pattern, source: &Path) -> Result<Option<Piece>> {
        // A limit that is meant for the placements of a map may be too short for any piece.
        let timeout = self.timeout.optimising().at_least(LEAST_SETTLING_TIME);
        let piece = timeout.wait("Running a piece", SettlePiece::new(pattern)?)?;
        if piece.as_ref().is_some_and(Piece::is_still) {
            report::warning(format_args!(
                "{}: this is a still life with no reaction, so none of its cells need stay; add its glider or other \
                 active cells",
                input::label(source)
            ));
        }
        Ok(piece)
    }

    fn weld_at(&self, at: Point, [first, second]: &[Piece; 2], options: &WeldOptions, output: &Output) -> Result<Exit> {
        let job = Weld::new(first, second, Placement { turn: self.turn.unwrap_or_default(), at }, options)?;
        if let Some(exported) = self.export.write("the least population", |out| job.write_wcnf(out)) {
            return exported;
        }
        let (mut keys, welded) = (search_keys(first, options.seed), self.timeout.optimising().wait("Welding", job)?);
        keys.extend(weld_keys(&welded)?);
        if !welded.needed {
            output.report("no weld is needed: the pieces work as they lie");
        }
        if !self.each.is_given && !welded.outcome.conflict.is_empty() {
            let clash = Strips::from_points(welded.outcome.conflict.iter().copied())?;
            report::diagnosis(&lying([first, second], welded.placement)?, &clash, &[]);
        }
        output.outcome(welded.outcome, keys, |board| board.to_pattern())
    }
}

/// Both pieces in their places, with their active cells.
fn lying(pieces: [&Piece; 2], placement: Placement) -> Result<Pattern> {
    let mut cells = Vec::new();
    for (piece, placement) in pieces.into_iter().zip([Placement::default(), placement]) {
        let own = piece.background().live_cells()?.into_iter().chain(piece.active_cells());
        cells.extend(own.map(|cell| placement.apply(cell)));
    }
    Pattern::from_cells(cells, pieces[0].rule())
}

fn search_keys(piece: &Piece, seed: u64) -> Json {
    output::keys(json!({ "rule": piece.rule().to_string(), "seed": seed }))
}

/// The keys that a weld has beyond those of any search.
fn weld_keys(Welded { placement: Placement { turn, at }, needed, reactions, .. }: &Welded) -> Result<Json> {
    let mut keys = output::keys(json!({ "turn": turn.to_string(), "at": [at.x, at.y], "needed": needed }));
    if !reactions.is_empty() {
        keys.insert("reactions".into(), reactions.iter().map(Pattern::to_rle).collect::<Result<_>>()?);
    }
    Ok(keys)
}
