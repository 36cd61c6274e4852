//! `still-life shrink`

mod margin;

use serde_json::json;

use self::margin::SignedMargin;
use super::{
    Exit,
    export::ExportFlag,
    flags::{self, SeedFlag},
    input::{self, BoardFlags, Input, PatternArg},
    output::{self, Json, Output, OutputFlags},
    report,
    wait::TimeoutFlag,
};
use crate::{
    exact::Objective,
    job::{Job, Shrink, ShrinkOptions, Shrunk, Stream},
    life::{Board, Generations, Pattern, Progress, Rect, Result, Symmetry},
};

/// Find the smallest stator that keeps an oscillator, a gun or a reaction working
#[derive(clap::Args)]
#[command(
    after_help = "The pattern is run until it settles. Every cell that changes keeps its history, and the lanes \
of ships stay clear, out and in. The other free cells are chosen afresh.

Examples:
  still-life shrink protein -o smaller.rle
  still-life shrink gun.rle --minimize area
  still-life shrink oscillator.rle --margin 4,4,-1,4 --symmetry D2- --all
  still-life shrink conduit.rle --generations 120"
)]
pub(super) struct ShrinkArgs {
    #[command(flatten)]
    input: PatternArg,

    /// What to make least, in order of importance: population, area, width or height. Population breaks ties
    #[arg(long, alias = "minimise", value_name = "LIST", value_delimiter = ',', default_value = "population")]
    minimize: Vec<Objective>,

    /// Keep only this many generations, of a pattern that need not settle [default: all, for ever]
    #[arg(short, long, value_name = "N")]
    generations: Option<Generations>,

    #[arg(long, value_name = "S", default_value = "C1", help = flags::SYMMETRY_HELP.replace("result's", "stator's"))]
    symmetry: Symmetry,

    /// Cells to add around the board, or if negative to keep the stator off: one number, or left,top,right,bottom
    /// [default: 2]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    margin: Option<SignedMargin>,

    /// Write every best answer
    #[arg(long, conflicts_with = "export")]
    all: bool,

    #[command(flatten)]
    export: ExportFlag,

    #[command(flatten)]
    board: BoardFlags,

    #[command(flatten)]
    seed: SeedFlag,

    #[command(flatten)]
    timeout: TimeoutFlag,

    #[command(flatten)]
    output: OutputFlags,
}

/// A job whose end has all that is reported, and not just the outcome.
struct FullShrink {
    job: Shrink,
    is_finished: bool,
}

impl Job for FullShrink {
    /// With whether it has come to its end.
    type Output = (Shrunk, bool);

    fn advance(&mut self, work: u64) -> Progress {
        let progress = self.job.advance(work);
        self.is_finished = progress.finished;
        progress
    }

    fn finish(self) -> Result<Self::Output> {
        Ok((self.job.result()?, self.is_finished))
    }
}

impl ShrinkArgs {
    pub fn execute(mut self) -> Result<Exit> {
        self.board.rule.with_reaction = true;
        let (output, seed) = (self.output.resolve()?, self.seed.resolve()?);
        let options = ShrinkOptions {
            generations: self.generations.as_ref().map(|length| length.to_u64().unwrap_or(u64::MAX)),
            minimize: self.minimize.clone(),
            symmetry: self.symmetry,
            inset: self.margin.unwrap_or_default().inset,
            all: self.all,
            seed,
        };
        self.input.each(&self.board.rule, &output, |pattern| {
            let shrink = || self.shrink(pattern, &options, &output);
            if self.all { output.gather(shrink) } else { shrink() }
        })
    }

    fn shrink(&self, pattern: Pattern, options: &ShrinkOptions, output: &Output) -> Result<Exit> {
        let Input { board, name, comments } = self.board.prepare(pattern, self.margin.map(|margin| margin.room), 2)?;
        let (keys, before) = (output::search_keys(&board, options.seed), board.population());
        let (described, mut listed) = (input::described(name, comments), 0u64);
        let with_keys = |shrunk: &Shrunk| Json::from_iter(keys.clone().into_iter().chain(self.keys(shrunk)));
        let mut job = Shrink::new(board, options)?;
        if let Some(exported) = self.export.write("the least population", |out| job.write_wcnf(out)) {
            return exported;
        }
        let job = FullShrink { job, is_finished: false };
        let (best, is_finished) =
            self.timeout.optimising().wait_and("Shrinking", job, |FullShrink { job, .. }| {
                job.take_found().into_iter().try_for_each(|shrunk| {
                    let mut keys = with_keys(&shrunk);
                    keys.extend(output::outcome_keys(&shrunk.outcome));
                    listed += 1;
                    warn_of_departure(&shrunk, &format!("answer {listed}"), output);
                    shrunk
                        .outcome
                        .board
                        .into_iter()
                        .try_for_each(|board| output.pattern(described(board), keys.clone()))
                })
            })?;
        if let Some(answer) = &best.outcome.board {
            output.report(saving(&best, before, answer));
        }
        if best.is_input_still {
            report::warning("this is a still life, so only its fixed cells and what they need are kept");
        }
        if listed == 0 {
            warn_of_departure(&best, "the result", output);
            let keys = with_keys(&best);
            let exit = output.outcome(best.outcome, keys, described)?;
            return Ok(if self.all && exit == Exit::Done { Exit::Undecided } else { exit });
        }
        let more = if is_finished { "and proven to be all on this board" } else { "but stopped before the end" };
        output.report(format_args!("optimal: {} listed, {more}", report::count(listed, "best answer")));
        Ok(if is_finished { Exit::Done } else { Exit::Undecided })
    }

    fn keys(&self, shrunk: &Shrunk) -> Json {
        let bounds = shrunk.bounding_box.map(|b| json!({ "x": b.x, "y": b.y, "width": b.width, "height": b.height }));
        let mut keys = output::keys(json!({ "settles": shrunk.settles, "box": bounds }));
        keys.extend(shrunk.period.map(|period| ("period".into(), period.into())));
        keys.extend(self.generations.is_some().then(|| ("differs_at".into(), shrunk.differs_at.into())));
        keys
    }
}

fn saving(best: &Shrunk, before: u64, answer: &Board) -> String {
    let kind = match (best.period, best.settles) {
        (Some(period), Some(0)) => format!("period {period}"),
        (Some(period), Some(settles)) => format!("period {period} from generation {settles}"),
        _ => "reaction".into(),
    };
    let cells = match (before.saturating_sub(answer.population()), answer.population().saturating_sub(before)) {
        (0, 0) => "no cell saved".into(),
        (0, added) => format!("{} added, to {before}", report::count(added, "cell")),
        (saved, _) => format!("{} saved, of {before}", report::count(saved, "cell")),
    };
    let size = |rect: Rect| format!("{}x{}", rect.width, rect.height);
    match (best.input_box.map(size), best.bounding_box.map(size)) {
        (Some(first), Some(last)) if first != last => format!("{kind}: {cells}; box {first} to {last}"),
        (_, Some(same)) => format!("{kind}: {cells}; box {same}"),
        _ => format!("{kind}: {cells}"),
    }
}

fn warn_of_departure(shrunk: &Shrunk, subject: &str, output: &Output) {
    if let Some(generation) = shrunk.differs_at {
        report::warning(format_args!(
            "{subject} departs from the input at generation {generation}; for one that never does, drop --generations"
        ));
    } else if let Some(generation) = shrunk.compared_until {
        output.report(format_args!("{subject} agrees with the input as far as it was run, to generation {generation}"));
    }
}
