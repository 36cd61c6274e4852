//! From a pattern and its flags to a board: which cells may change, and how much room they have.

use std::path::{Path, PathBuf};

use super::{EachFlag, RuleFlags, label};
use crate::{
    cli::{
        Exit,
        flags::{self, Size},
        output::Output,
        report,
    },
    life::{Board, Error, Layer, Margin, Pattern, Point, Rect, Result, Topology},
};

#[derive(Clone, Copy, clap::ValueEnum)]
pub(in crate::cli) enum FixChoice {
    /// The cells that the file marks
    Marked,
    /// Those, and all live cells
    Live,
    /// No cells
    None,
}

impl FixChoice {
    pub fn mark(self, pattern: &mut Pattern) -> Result<()> {
        match self {
            Self::Marked => {}
            Self::Live => pattern.fix_live()?,
            Self::None => pattern.free_all(),
        }
        Ok(())
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Free {
    /// The cells in History state 2, which mark what is unknown of a still background; there is no margin
    History,
}

#[derive(clap::Args)]
pub(in crate::cli) struct FixFlags {
    /// Which cells are fixed
    #[arg(long, value_name = "WHICH", default_value = "marked")]
    fix: FixChoice,

    /// Let only cells in this rectangle change; may be repeated
    #[arg(long, value_name = "X,Y,W,H", allow_hyphen_values = true, value_parser = flags::region)]
    region: Vec<Rect>,

    /// Let only these cells change
    #[arg(long, value_name = "WHICH")]
    free: Option<Free>,
}

impl FixFlags {
    /// Applies `--fix` to the pattern's marks.
    pub fn mark(&self, pattern: &mut Pattern) -> Result<()> {
        self.fix.mark(pattern)
    }

    /// Refuses a `--region` that misses the board.
    pub fn check_regions(&self, board: Rect) -> Result<()> {
        match self.region.iter().find(|region| region.intersection(board).is_empty()) {
            Some(stray) => Err(Error::invalid(format!("the region {stray} lies outside the board, {board}"))),
            None => Ok(()),
        }
    }

    /// Whether `--region` and `--free` let a cell of the pattern change.
    pub fn allows(&self, pattern: &Pattern, cell: Point) -> bool {
        let is_unknown =
            || pattern.mask(Layer::Unknown, Rect::new(cell.x, cell.y, 1, 1)).is_ok_and(|mask| mask.contains(cell));
        (self.region.is_empty() || self.region.iter().any(|region| region.contains(cell)))
            && (self.free.is_none() || is_unknown())
    }
}

/// The flags of every command that works on a board.
#[derive(clap::Args)]
pub(in crate::cli) struct BoardFlags {
    #[command(flatten)]
    pub rule: RuleFlags,

    #[command(flatten)]
    fixing: FixFlags,
}

/// A board to search, and the description that its result inherits.
pub(in crate::cli) struct Input {
    pub board: Board,
    pub name: Option<String>,
    pub comments: Vec<String>,
}

/// Turns a search's board into a pattern with the input's description.
pub(in crate::cli) fn described(name: Option<String>, comments: Vec<String>) -> impl Fn(Board) -> Pattern {
    move |board| {
        let mut pattern = board.to_pattern();
        pattern.set_name(name.as_deref());
        pattern.set_comments(&comments);
        pattern
    }
}

impl BoardFlags {
    /// The pattern's board. `default_margin` applies to a box that is not given one.
    pub fn board(&self, source: &Path, margin: Option<Margin>, default_margin: u32) -> Result<Input> {
        self.prepare(self.rule.read(source)?, margin, default_margin).map_err(|error| error.about(label(source)))
    }

    /// As `board`, for a pattern that has been read.
    pub fn prepare(&self, mut pattern: Pattern, margin: Option<Margin>, default_margin: u32) -> Result<Input> {
        let FixFlags { region, free, .. } = &self.fixing;
        if free.is_some() && margin.is_some_and(|margin| margin != Margin::default()) {
            return Err(Error::invalid("--free history leaves no room for --margin: only state-2 cells may change"));
        }
        let is_open_box = pattern.topology().grid().is_none() && !self.rule.wrap && free.is_none();
        let margin = margin.unwrap_or(if is_open_box { default_margin } else { 0 }.into());
        self.fixing.mark(&mut pattern)?;
        if pattern.frame().is_empty() && margin == Margin::default() {
            pattern.set_frame(Rect { width: 1, height: 1, ..pattern.frame() })?;
        }
        if self.rule.wrap {
            pattern.set_frame(pattern.frame())?;
            pattern.set_topology(Topology::PLANE)?;
        }
        let mut board = Board::from_pattern(&pattern, margin)?;
        if free.is_some() {
            let unknown = pattern.mask(Layer::Unknown, board.rect())?;
            if unknown.points().next().is_none() {
                report::warning("--free history: the pattern has no state-2 cells, so nothing may change");
            }
            board.confine_to_mask(&unknown);
        }
        if self.rule.wrap {
            board.wrap();
        }
        board.topology().check_rule(&board.rule())?;
        self.fixing.check_regions(board.rect())?;
        if !region.is_empty() {
            board.confine(region);
        }
        Ok(Input { board, name: pattern.name().map(String::from), comments: pattern.comments().to_vec() })
    }
}

/// The arguments of a command that fills either a new board or a pattern's.
#[derive(clap::Args)]
#[command(mut_arg("each", |flag| flag.requires("pattern").conflicts_with("size")))]
pub(in crate::cli) struct BoardToFill {
    /// A pattern that gives the board and its fixed cells, in place of --size
    pattern: Option<PathBuf>,

    /// The board's size: 64, or 80x40
    #[arg(long, value_name = "WxH", conflicts_with = "pattern")]
    size: Option<Size>,

    /// Cells to add around the pattern's board: one number, or left,top,right,bottom
    #[arg(long, value_name = "N", conflicts_with = "size")]
    margin: Option<Margin>,

    #[command(flatten)]
    flags: BoardFlags,

    #[command(flatten)]
    each: EachFlag,
}

impl BoardToFill {
    pub fn resolve(&self) -> Result<Board> {
        let input = match &self.pattern {
            Some(source) => self.flags.board(source, self.margin, 0)?,
            None => self.flags.prepare(self.flags.rule.blank(self.size)?, self.margin, 0)?,
        };
        Ok(input.board)
    }

    /// Calls `fill` with the board, or under `--each` with that of every pattern.
    pub fn each(&self, output: &Output, mut fill: impl FnMut(Board) -> Result<Exit>) -> Result<Exit> {
        let Some(source) = &self.pattern else { return fill(self.resolve()?) };
        let work = |pattern| fill(self.flags.prepare(pattern, self.margin, 0)?.board);
        self.each.write(source, &self.flags.rule, output, work)
    }
}
