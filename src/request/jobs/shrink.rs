//! `shrink`

use serde::{Deserialize, Serialize};

use crate::{
    exact::Objective,
    format::ReadOptions,
    job::{PieceParts, Shrink, ShrinkOptions, Shrunk, Status, Stream},
    life::{Board, Generations, Rect, Result, Symmetry, deserialize_by_spelling},
    request::{
        BoardOptions, BoardRoom, CommandShape, Description, Exit, MINIMIZE_HELP, PATTERN_HELP, Product, ReactionKeys,
        Report, Request, Rle, SYMMETRY_HELP, SearchContext, Seed, Setup, SignedMargin, Source, Stopped, Task, Timeout,
        counted, output_lines, with_default,
    },
};

const DEFAULT_MARGIN: u32 = 2;

/// Find the smallest stator that keeps an oscillator, a gun or a reaction working
#[derive(clap::Args, Deserialize, Default)]
#[serde(default)]
#[command(
    after_help = "The pattern is run until it settles. Every cell that changes keeps its history, and the lanes \
of ships stay clear, out and in. The other free cells are chosen afresh.

Examples:
  still-life shrink protein -o smaller.rle
  still-life shrink gun.rle --minimize area
  still-life shrink oscillator.rle --margin 4,4,-1,4 --symmetry D2- --all
  still-life shrink conduit.rle --generations 120"
)]
pub struct ShrinkRequest {
    #[arg(help = PATTERN_HELP)]
    pub pattern: Source,

    #[arg(long, alias = "minimise", value_name = "LIST", value_delimiter = ',', help = MINIMIZE_HELP)]
    pub minimize: Vec<Objective>,

    /// Keep only this many generations, of a pattern that need not settle [default: all, for ever]
    #[arg(short, long, value_name = "N")]
    pub generations: Option<Generations>,

    #[arg(long, value_name = "S", default_value_t, help = SYMMETRY_HELP.replace("result's", "stator's"))]
    pub symmetry: Symmetry,

    #[arg(long, value_name = "N", allow_hyphen_values = true, help = with_default(
        "Cells to add around the board, or if negative to keep the stator off: one number, or left,top,right,bottom",
        DEFAULT_MARGIN,
    ))]
    pub margin: Option<SignedMargin>,

    /// Write every best answer
    #[arg(long)]
    pub all: bool,

    #[command(flatten)]
    #[serde(flatten)]
    pub board: BoardOptions,

    #[command(flatten)]
    #[serde(flatten)]
    pub seed: Seed,

    #[command(flatten)]
    #[serde(flatten)]
    pub timeout: Timeout,

    /// For a board that the page has made, the piece that it is.
    #[arg(skip)]
    #[serde(skip)]
    pub parts: Option<PieceParts>,
}

deserialize_by_spelling!(Objective);

#[derive(Serialize)]
pub struct ShrinkKeys {
    pub settles: Option<u64>,
    #[serde(rename = "box")]
    pub bounding_box: Option<Rect>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub period: Option<u64>,
    /// It is there, though perhaps null, if a number of generations was given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub differs_at: Option<Option<u64>>,
    #[serde(flatten)]
    pub piece: Option<ShrunkPieceKeys>,
}

#[derive(Serialize)]
pub struct ShrunkPieceKeys {
    pub background: Rle,
    #[serde(flatten)]
    pub reactions: ReactionKeys,
}

impl Request for ShrinkRequest {
    fn shape() -> CommandShape {
        CommandShape { export: true, ..CommandShape::PATTERN }
    }

    fn subject(&mut self) -> Option<&mut Source> {
        Some(&mut self.pattern)
    }

    fn reading(&self) -> ReadOptions {
        self.board.rule.reading()
    }

    fn product(&self) -> Product {
        if self.all { Product::Patterns } else { Product::Pattern }
    }

    fn start(&self, setup: &Setup, report: &mut Report) -> Result<Task> {
        let options = ShrinkOptions {
            generations: self.generations.as_ref().map(|length| length.to_u64().unwrap_or(u64::MAX)),
            minimize: self.minimize.clone(),
            symmetry: self.symmetry,
            inset: self.margin.unwrap_or_default().inset,
            all: self.all,
            seed: self.seed.or_drawn(setup),
        };
        let room = BoardRoom { asked: self.margin.map(|margin| margin.room), default: DEFAULT_MARGIN };
        let (board, description, parts) = match setup.board(&self.pattern) {
            Some(board) => (board.clone(), Description::default(), self.parts.clone()),
            None => {
                let (pattern, parts) = setup.piece(&self.pattern, &self.reading(), report)?;
                let description = Description::of(&pattern);
                (self.board.prepare(pattern, room, report)?, description, parts)
            }
        };
        let reporter = Reporter {
            search: SearchContext::new(&board, options.seed, description),
            population: board.population(),
            is_limited: options.generations.is_some(),
            wants_all: options.all,
        };
        let job = match &parts {
            Some(parts) => Shrink::of_piece(board, parts, &options)?,
            None => Shrink::new(board, &options)?,
        };
        let mut task = Task::of("Shrinking", job, self.timeout.optimising());
        if self.all {
            let reporter = reporter.clone();
            task = task.streaming(move |job, report| {
                job.take_found().iter().for_each(|shrunk| reporter.list(shrunk, report));
                Ok(())
            });
        } else {
            task = task.exporting("the least population", |job, out| job.write_wcnf(out));
        }
        Ok(task.resumable(move |stopped, report| reporter.conclude(stopped, report)))
    }
}

#[derive(Clone)]
struct Reporter {
    search: SearchContext,
    /// Of the input.
    population: u64,
    /// Whether only so many generations are kept.
    is_limited: bool,
    wants_all: bool,
}

impl Reporter {
    fn keys(&self, shrunk: &Shrunk) -> ShrinkKeys {
        let Shrunk { settles, bounding_box, period, differs_at, .. } = *shrunk;
        let piece = shrunk.parts.as_ref().map(|parts| ShrunkPieceKeys {
            background: Rle(parts.background.clone()),
            reactions: ReactionKeys::of(parts),
        });
        ShrinkKeys { settles, bounding_box, period, differs_at: self.is_limited.then_some(differs_at), piece }
    }

    /// Reports one of all the best answers.
    fn list(&self, shrunk: &Shrunk, report: &mut Report) {
        report.results.push(self.search.record(&shrunk.outcome, self.keys(shrunk)));
        tell_of_departure(shrunk, &format!("answer {}", report.result_count()), report);
    }

    fn conclude(&self, Stopped { job, is_finished }: Stopped<&Shrink>, report: &mut Report) -> Result<()> {
        let best = job.result()?;
        report.summary.extend(best.outcome.board.as_ref().map(|answer| self.saving(&best, answer)));
        report.summary.extend(best.parts.iter().flat_map(output_lines));
        if best.is_input_still {
            report.warnings.push("this is a still life, so only its fixed cells and what they need are kept".into());
        }
        report.exhaustive = is_finished && matches!(best.outcome.status, Status::Optimal | Status::Impossible);
        match report.result_count() {
            0 => {
                tell_of_departure(&best, "the result", report);
                let keys = self.keys(&best);
                self.search.conclude(best.outcome, keys, report);
            }
            listed => {
                let more =
                    if is_finished { "and proven to be all on this board" } else { "but stopped before the end" };
                report.summary.push(format!("optimal: {} listed, {more}", counted(listed, "best answer")));
            }
        }
        if self.wants_all && !report.exhaustive {
            report.exit = Exit::Undecided;
        }
        Ok(())
    }

    fn saving(&self, best: &Shrunk, answer: &Board) -> String {
        let kind = match (best.period, best.settles) {
            (Some(period), Some(0)) => format!("period {period}"),
            (Some(period), Some(settles)) => format!("period {period} from generation {settles}"),
            _ => "reaction".into(),
        };
        let before = self.population;
        let cells = match answer.population() {
            after if after < before => format!("{} saved, of {before}", counted(before - after, "cell")),
            after if after > before => format!("{} added, to {before}", counted(after - before, "cell")),
            _ => "no cell saved".into(),
        };
        let size = |rect: Rect| format!("{}x{}", rect.width, rect.height);
        match (best.input_box.map(size), best.bounding_box.map(size)) {
            (Some(first), Some(last)) if first != last => format!("{kind}: {cells}; box {first} to {last}"),
            (_, Some(same)) => format!("{kind}: {cells}; box {same}"),
            _ => format!("{kind}: {cells}"),
        }
    }
}

fn tell_of_departure(shrunk: &Shrunk, subject: &str, report: &mut Report) {
    if let Some(generation) = shrunk.differs_at {
        report.warnings.push(format!(
            "{subject} departs from the input at generation {generation}; for one that never does, drop --generations"
        ));
    } else if let Some(generation) = shrunk.compared_until {
        report
            .summary
            .push(format!("{subject} agrees with the input as far as it was run, to generation {generation}"));
    }
}
