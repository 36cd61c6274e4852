//! `still-life complete`

use super::{
    Exit,
    export::ExportFlag,
    flags::{self, SeedFlag},
    input::{self, BoardFlags, Input, PatternArg},
    output::{self, OutputFlags},
    report,
    wait::TimeoutFlag,
};
use crate::{
    job::{Complete, CompleteOptions, Outcome},
    life::{Board, Layer, Margin, Mask, Pattern, Result, Symmetry},
};

/// Add as few cells as possible to make a pattern still, or prove that none will do
#[derive(clap::Args)]
#[command(after_help = "Every live cell is kept, and so is every fixed dead one (state 4, D, in LifeHistory).

Examples:
  still-life complete hook.rle -o eater.rle
  still-life complete blinker --symmetry C2
  still-life complete initials.rle --nearest
  still-life complete heart --export heart.wcnf")]
pub(super) struct CompleteArgs {
    #[command(flatten)]
    input: PatternArg,

    #[arg(long, value_name = "S", default_value = "C1", help = flags::SYMMETRY_HELP)]
    symmetry: Symmetry,

    /// Cells to add around the board: one number, or left,top,right,bottom [default: 6]
    #[arg(long, value_name = "N")]
    margin: Option<Margin>,

    /// Stop at a first good completion, with no proof that it is the smallest
    #[arg(long)]
    first: bool,

    /// If the drawing cannot be completed, drop as few of its cells as possible first
    #[arg(long, conflicts_with = "export")]
    nearest: bool,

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

impl CompleteArgs {
    pub fn execute(self) -> Result<Exit> {
        let (output, seed) = (self.output.resolve()?, self.seed.resolve()?);
        let (symmetry, first, nearest) = (self.symmetry, self.first, self.nearest);
        let options = CompleteOptions { symmetry, first, nearest, seed, ..CompleteOptions::default() };
        let optimising = self.timeout.optimising();
        let timeout = if first && !nearest { &self.timeout } else { &optimising };
        self.input.each(&self.board.rule, &output, |pattern| {
            let (has_active_cells, has_background) = reaction_parts(&pattern)?;
            let Input { board, name, comments } = self.board.prepare(pattern, self.margin, 6)?;
            // State 1 among unknown cells is also how a part of a still life is drawn, and then there is an answer.
            let may_be_still = has_active_cells && !has_background && board.scope().is_some();
            let (mut keys, advice) = (output::search_keys(&board, seed), NearestAdvice::new(&board));
            let job = Complete::new(board, &options)?;
            if let Some(exported) = self.export.write("the least population", |out| job.write_wcnf(out)) {
                return exported;
            }
            let outcome = timeout.wait("Completing", job)?;
            if nearest && outcome.board.is_some() {
                keys.insert("dropped".into(), output::points(&outcome.dropped));
                output.report(match outcome.dropped.len() as u64 {
                    0 => "no cell dropped".into(),
                    count => {
                        let cells = report::list(outcome.dropped.iter().copied(), count);
                        format!("{} dropped: {cells}", report::count(count, "cell"))
                    }
                });
            }
            let advice = advice.about(&outcome).filter(|_| !nearest);
            let is_reaction = has_active_cells && !(may_be_still && outcome.board.is_some());
            let exit = output.outcome(outcome, keys, input::described(name, comments))?;
            if is_reaction {
                report::warning(REACTION_WARNING);
            } else if let Some(advice) = advice {
                output.report(advice);
            }
            Ok(exit)
        })
    }
}

/// For a file with unknown cells, whether it has live cells that it leaves free, and ones that it fixes. They are the
/// file's own marks, whatever `--fix` makes of them.
fn reaction_parts(pattern: &Pattern) -> Result<(bool, bool)> {
    if !pattern.has_unknown_cells() {
        return Ok((false, false));
    }
    let fixed = pattern.mask(Layer::Fixed, pattern.frame())?;
    let alive = pattern.mask(Layer::Alive, pattern.frame())?;
    Ok((alive.points().any(|cell| !fixed.contains(cell)), alive.points().any(|cell| fixed.contains(cell))))
}

const REACTION_WARNING: &str = "this file has active cells (state 1) beside unknown ones (state 2), and `complete` \
    holds them still; `catalyze` finds the backgrounds that take their reaction, and `shrink` makes a finished one smaller";

/// Suggests `--nearest` after a clash that it could mend: one with a cell that it may drop.
pub(super) struct NearestAdvice {
    scope: Option<Mask>,
    is_within_reach: bool,
}

impl NearestAdvice {
    pub fn new(board: &Board) -> Self {
        // The search spreads some cells out from each drawn one, and has a limit.
        let is_within_reach =
            board.rect().area().min(16 * u128::from(board.population())) <= Complete::MAX_FREE_CELLS.into();
        let scope = board.scope();
        Self { is_within_reach: is_within_reach || scope.is_some(), scope }
    }

    pub fn about(&self, outcome: &Outcome) -> Option<&'static str> {
        let may_drop = |&cell| self.scope.as_ref().is_none_or(|scope| scope.contains(cell));
        if !outcome.conflict.iter().all(may_drop) {
            let advice = if outcome.conflict.iter().any(may_drop) { WIDEN_OR_DROP } else { WIDEN };
            return Some(advice);
        }
        (self.is_within_reach && !outcome.conflict.is_empty()).then_some(DROP)
    }
}

const DROP: &str = "`complete --nearest` drops as few drawn cells as possible, and completes the rest";
const WIDEN: &str = "the cells at fault are outside the region that may change, so widen that";
const WIDEN_OR_DROP: &str =
    "some cells at fault are outside the region that may change; widen that, or try `complete --nearest`";
