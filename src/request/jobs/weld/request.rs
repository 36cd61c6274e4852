//! Settling two pieces, and welding them at one placement or at all.

use std::{
    sync::{Arc, OnceLock},
    time::Duration,
};

use serde::{Deserialize, Serialize};

use super::{keys::WeldKeys, map};
use crate::{
    exact::Objective,
    format::ReadOptions,
    job::{Job, Outcome, Piece, Placement, SettlePiece, Weld, WeldMapOptions, WeldOptions},
    life::{Error, Margin, Pattern, Point, Result, Rule, Strips, Turn},
    request::{
        CommandShape, Description, Diagnosis, MINIMIZE_HELP, Offset, Product, Report, Request, RuleOptions,
        SearchContext, Seed, Setup, Source, Task, TerminalPicture, Timeout, output_lines, with_default,
    },
};

/// A limit that is meant for the placements of a map may be too short for any piece.
const LEAST_SETTLING_TIME: Duration = Duration::from_secs(1);

/// Find one still life that does the work of two, at one placement or at all
#[derive(clap::Args, Deserialize, Default)]
#[serde(default)]
#[command(mut_arg("wrap", |flag| flag.hide(true)))]
#[command(mut_arg("timeout", |flag| flag.help("Leave a placement as it is after this long [default: 10]")))]
#[command(
    after_help = "A piece is a pattern that settles: an eater with its glider, a catalyst with its reaction, an \
oscillator or a gun. It may also be the JSON of a result, with any number of reactions. Each reaction runs while the \
other piece rests, and a signal that comes out is taken out.

Without --at, every close placement is tried, and a map of them is shown. -o draws that map (.png, .svg), or lays out \
the welds with their reactions (.rle). --each welds every pattern in FIRST.

Examples:
  still-life weld eater-1 eater-1 --turn cw --at 8,2 -o weld.rle
  still-life weld eater-1 eater-2 -o map.png
  still-life weld catalyst.rle eater-1 --turn flip-x --json"
)]
pub struct WeldRequest {
    /// The piece that stays where it is: a file, - for standard input, an apgcode, or a built-in example
    pub first: Source,

    /// The piece that is turned about 0,0 and then moved
    pub second: Source,

    /// Move the second piece by this much [default: every close placement]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    pub at: Option<Offset>,

    /// none, cw, half, ccw, flip-x, flip-y, transpose or antitranspose [default: none with --at; otherwise all]
    #[arg(long, value_name = "T")]
    pub turn: Option<Turn>,

    #[arg(long, value_name = "N", help = with_default(
        "Room for the weld around both backgrounds: one number, or left,top,right,bottom",
        WeldOptions::DEFAULT_MARGIN,
    ))]
    pub margin: Option<Margin>,

    #[arg(long, alias = "minimise", value_name = "LIST", value_delimiter = ',', help = MINIMIZE_HELP)]
    pub minimize: Vec<Objective>,

    #[command(flatten)]
    #[serde(flatten)]
    pub rule: RuleOptions,

    #[command(flatten)]
    #[serde(flatten)]
    pub seed: Seed,

    #[command(flatten)]
    #[serde(flatten)]
    pub timeout: Timeout,

    /// Under `--each`, the second piece is read and settled only once.
    #[arg(skip)]
    #[serde(skip)]
    pub settled_second: Arc<OnceLock<Piece>>,
}

impl Request for WeldRequest {
    fn shape() -> CommandShape {
        CommandShape { export: true, ..CommandShape::PATTERN }
    }

    fn subject(&mut self) -> Option<&mut Source> {
        Some(&mut self.first)
    }

    fn reading(&self) -> ReadOptions {
        self.rule.reading()
    }

    fn other_sources(&self) -> Vec<&Source> {
        vec![&self.second]
    }

    fn product(&self) -> Product {
        if self.at.is_some() { Product::Pattern } else { Product::Overview(map::FORMS) }
    }

    fn start(&self, setup: &Setup, report: &mut Report) -> Result<Task> {
        if self.rule.wrap {
            return Err(Error::unsupported("pieces are welded on the open plane, not on a finite grid; drop --wrap"));
        }
        let first = self.read(&self.first, "the first piece", setup, report)?;
        let is_twin = self.second.is_same_file(&self.first);
        let second = match self.settled_second.get() {
            None if !is_twin => Some(self.read(&self.second, "the second piece", setup, report)?),
            _ => None,
        };
        let plan = Plan {
            at: self.at,
            turn: self.turn,
            options: WeldOptions {
                margin: self.margin.unwrap_or(WeldOptions::default().margin),
                minimize: self.minimize.clone(),
                seed: self.seed.or_drawn(setup),
            },
            time_limit: self.timeout.optimising(),
            title: format!("{} and {}", first.label, label(&self.second, "the second piece")),
        };
        let settled_second = self.settled_second.clone();
        Ok(plan.settle(first, move |plan, first| match second {
            Some(second) => Ok(plan
                .settle(second, move |plan, second| plan.weld([first, settled_second.get_or_init(|| second).clone()]))),
            None => plan.weld([first.clone(), settled_second.get().unwrap_or(&first).clone()]),
        }))
    }
}

fn label(source: &Source, otherwise: &str) -> String {
    source.label().unwrap_or_else(|| otherwise.into())
}

/// A piece that has been read.
struct PieceToSettle {
    job: SettlePiece,
    label: String,
}

impl WeldRequest {
    fn read(&self, source: &Source, which: &str, setup: &Setup, report: &mut Report) -> Result<PieceToSettle> {
        let label = label(source, which);
        let job = setup.piece(source, &self.reading(), report).and_then(|piece| match piece {
            (_, Some(parts)) => SettlePiece::from_parts(&parts),
            (pattern, None) => SettlePiece::new(&pattern),
        });
        Ok(PieceToSettle { job: job.map_err(|error| error.or_about(&label))?, label })
    }
}

struct Plan {
    at: Option<Offset>,
    turn: Option<Turn>,
    options: WeldOptions,
    time_limit: Option<Duration>,
    title: String,
}

#[derive(Serialize)]
struct PlacementKeys {
    turn: Turn,
    at: Option<Point>,
}

impl Plan {
    fn settle(self, piece: PieceToSettle, next: impl FnOnce(Self, Piece) -> Result<Task> + Send + 'static) -> Task {
        let PieceToSettle { job, label } = piece;
        let rule = job.rule();
        let limit = self.time_limit.map(|limit| limit.max(LEAST_SETTLING_TIME));
        Task::of("Running a piece", job, limit).leading_to(move |stopped, report| {
            let Some(piece) = stopped.job.finish().map_err(|error| error.or_about(&label))? else {
                let outcome =
                    Outcome::undecided(0, format!("stopped before {label} had settled; give a longer --timeout"));
                let keys = PlacementKeys { turn: self.turn.unwrap_or_default(), at: self.at.map(|at| at.0) };
                self.search(rule).conclude(outcome, keys, report);
                return Ok(Task::DONE);
            };
            if piece.is_still() {
                report.warnings.push(format!(
                    "{label}: this is a still life with no reaction, so none of its cells need stay; add its glider or \
                     other active cells"
                ));
            }
            next(self, piece)
        })
    }

    fn search(&self, rule: Rule) -> SearchContext {
        SearchContext { rule: rule.into(), seed: self.options.seed, description: Description::default() }
    }

    fn weld(self, pieces: [Piece; 2]) -> Result<Task> {
        let search = self.search(pieces[0].rule());
        let Some(Offset(at)) = self.at else {
            let Self { options: weld, turn, time_limit: timeout, .. } = self;
            let title = format!("{} in {}", self.title, search.rule);
            return map::task(pieces, &WeldMapOptions { weld, turn, work_limit: None, timeout }, title, search);
        };
        let placement = Placement { turn: self.turn.unwrap_or_default(), at };
        let task = Task::of("Welding", Weld::new(&pieces[0], &pieces[1], placement, &self.options)?, self.time_limit);
        Ok(task.exporting("the least population", |job, out| job.write_wcnf(out)).resumable(move |stopped, report| {
            let welded = stopped.job.result()?;
            if !welded.needed {
                report.summary.push("no weld is needed: the pieces work as they lie".into());
            }
            if !welded.outcome.conflict.is_empty() {
                let crosses = Strips::from_points(welded.outcome.conflict.iter().copied())?;
                let diagnosis = Diagnosis { pattern: lying(&pieces, placement)?.into(), crosses, hints: None };
                report.sketch = Some(TerminalPicture::Diagnosis(diagnosis.into()));
            }
            report.summary.extend(welded.parts().iter().flat_map(output_lines));
            let keys = WeldKeys::from(&welded);
            search.conclude(welded.outcome, keys, report);
            Ok(())
        }))
    }
}

/// Both pieces in their places, with their active cells.
fn lying(pieces: &[Piece; 2], placement: Placement) -> Result<Pattern> {
    let mut cells = Vec::new();
    for (piece, placement) in pieces.iter().zip([Placement::default(), placement]) {
        let own = piece.background().live_cells()?.into_iter().chain(piece.active_cells());
        cells.extend(own.map(|cell| placement.apply(cell)));
    }
    Pattern::from_cells(cells, pieces[0].rule())
}
