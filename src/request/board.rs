//! From a pattern and its options to a board: its rule, which cells may change, and how much room they have.

use serde::Deserialize;

use super::{
    report::Report,
    source::{Setup, Source},
    values::{Region, Size},
    words::with_default,
};
use crate::{
    format::ReadOptions,
    life::{Board, Error, Layer, Margin, Pattern, Point, Rect, Result, Rulestring, Topology},
};

/// The help for `--rule`.
pub const RULE_HELP: &str = "The rule, such as HighLife, B36/S23 or B2-a/S12 [default: the file's, or Life]";

pub(super) fn margin_help(default: u32) -> String {
    with_default("Cells to add around the board: one number, or left,top,right,bottom", default)
}

#[derive(clap::Args, Deserialize, Clone, Default)]
#[serde(default)]
pub struct RuleOptions {
    #[arg(short, long, value_name = "R", help = RULE_HELP)]
    pub rule: Option<Rulestring>,

    /// Make the board a torus
    #[arg(long)]
    pub wrap: bool,
}

impl RuleOptions {
    pub(super) fn reading(&self) -> ReadOptions {
        ReadOptions { rule: self.rule, ..ReadOptions::default() }
    }

    /// The source's pattern, on a torus of the given size or of its own if it is to wrap.
    pub fn pattern(&self, source: &Source, size: Option<Size>, setup: &Setup, report: &mut Report) -> Result<Pattern> {
        let mut pattern = setup.pattern(source, &self.reading(), report)?;
        if self.wrap {
            // A finite grid is centred as a whole, so that its cells stay where they are on it.
            let frame = pattern.frame();
            pattern.set_frame(frame)?;
            let (width, height) = size.map_or((frame.width.max(1), frame.height.max(1)), |s| (s.width, s.height));
            pattern.centre_on(Topology::torus(width, height)?)?;
        }
        pattern.check_rule().map(|()| pattern)
    }

    /// An empty pattern whose board has this size, or that of the rule's grid.
    fn blank(&self, size: Option<Size>) -> Result<Pattern> {
        let mut pattern = Pattern::default();
        pattern.set_rule(self.rule.unwrap_or_default())?;
        match (size, pattern.topology().grid()) {
            (Some(Size { width, height, .. }), None) => {
                let frame = Rect::new(0, 0, width, height);
                Board::check_size(frame).and_then(|()| pattern.set_frame(frame))?;
            }
            (Some(size), Some(grid)) if (size.width, size.height) != (grid.width, grid.height) => {
                return Err(Error::invalid(format!("--size differs from the grid of rule {}", pattern.rulestring())));
            }
            (None, None) => return Err(Error::invalid("give a size with --size, or a PATTERN whose board to fill")),
            _ => {}
        }
        Ok(pattern)
    }
}

#[derive(Clone, Copy, Default, clap::ValueEnum, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fix {
    /// The cells that the file marks
    #[default]
    Marked,
    /// Those, and all live cells
    Live,
    /// No cells
    None,
}

impl Fix {
    pub(super) fn mark(self, pattern: &mut Pattern) -> Result<()> {
        match self {
            Self::Marked => {}
            Self::Live => pattern.fix_live()?,
            Self::None => pattern.free_all(),
        }
        Ok(())
    }
}

#[derive(Clone, Copy, clap::ValueEnum, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Free {
    /// The cells in History state 2, which mark what is unknown of a still background; there is no margin
    History,
}

// The options of every job that works on a board.
#[derive(clap::Args, Deserialize, Clone, Default)]
#[serde(default)]
pub struct BoardOptions {
    #[command(flatten)]
    #[serde(flatten)]
    pub rule: RuleOptions,

    /// Which cells are fixed
    #[arg(long, value_name = "WHICH", value_enum, default_value_t)]
    pub fix: Fix,

    /// Let only cells in this rectangle change; may be repeated
    #[arg(long, value_name = "X,Y,W,H", allow_hyphen_values = true)]
    pub region: Vec<Region>,

    /// Let only these cells change
    #[arg(long, value_name = "WHICH")]
    pub free: Option<Free>,
}

/// The room around a board: what was asked for, and what a box gets otherwise.
#[derive(Clone, Copy)]
pub(super) struct BoardRoom {
    pub asked: Option<Margin>,
    pub default: u32,
}

/// The name and comments that a search's answer inherits from its input.
#[derive(Clone, Default)]
pub(super) struct Description {
    name: Option<String>,
    comments: Vec<String>,
}

impl Description {
    pub fn of(pattern: &Pattern) -> Self {
        Self { name: pattern.name().map(String::from), comments: pattern.comments().to_vec() }
    }

    pub fn given_to(&self, board: &Board) -> Pattern {
        let mut pattern = board.to_pattern();
        pattern.set_name(self.name.as_deref());
        pattern.set_comments(&self.comments);
        pattern
    }
}

impl BoardOptions {
    /// The source's board. `inspect` sees the pattern as its file has it, unless the front end has made the board.
    pub(super) fn board(
        &self,
        source: &Source,
        room: BoardRoom,
        setup: &Setup,
        report: &mut Report,
        inspect: impl FnOnce(&Pattern) -> Result<()>,
    ) -> Result<(Board, Description)> {
        if let Some(board) = setup.board(source) {
            return Ok((board.clone(), Description::default()));
        }
        let pattern = setup.pattern(source, &self.rule.reading(), report)?;
        inspect(&pattern)?;
        let description = Description::of(&pattern);
        Ok((self.prepare(pattern, room, report)?, description))
    }

    pub(super) fn prepare(&self, mut pattern: Pattern, room: BoardRoom, report: &mut Report) -> Result<Board> {
        let is_unknown_only = self.free.is_some();
        if is_unknown_only && room.asked.is_some_and(|margin| margin != Margin::default()) {
            return Err(Error::invalid("--free history leaves no room for --margin: only state-2 cells may change"));
        }
        let is_open_box = pattern.topology().grid().is_none() && !self.rule.wrap && !is_unknown_only;
        let margin = room.asked.unwrap_or(if is_open_box { room.default } else { 0 }.into());
        self.fix.mark(&mut pattern)?;
        if pattern.frame().is_empty() && margin == Margin::default() {
            pattern.set_frame(Rect { width: 1, height: 1, ..pattern.frame() })?;
        }
        if self.rule.wrap {
            pattern.set_frame(pattern.frame())?;
            pattern.set_topology(Topology::PLANE)?;
        }
        let mut board = Board::from_pattern(&pattern, margin)?;
        if is_unknown_only {
            let unknown = pattern.mask(Layer::Unknown, board.rect())?;
            if unknown.points().next().is_none() {
                report.warnings.push("--free history: the pattern has no state-2 cells, so nothing may change".into());
            }
            board.confine_to_mask(&unknown);
        }
        if self.rule.wrap {
            board.wrap();
        }
        board.topology().check_rule(&board.rule())?;
        self.check_regions(board.rect())?;
        if !self.region.is_empty() {
            board.confine(&Region::rects(&self.region));
        }
        Ok(board)
    }

    /// Refuses a region that misses the board.
    pub(super) fn check_regions(&self, board: Rect) -> Result<()> {
        match self.region.iter().find(|region| region.0.intersection(board).is_empty()) {
            Some(Region(stray)) => Err(Error::invalid(format!("the region {stray} lies outside the board, {board}"))),
            None => Ok(()),
        }
    }

    /// Whether `region` and `free` let a cell of the pattern change.
    pub(super) fn allows(&self, pattern: &Pattern, cell: Point) -> bool {
        let is_unknown =
            || pattern.mask(Layer::Unknown, Rect::new(cell.x, cell.y, 1, 1)).is_ok_and(|mask| mask.contains(cell));
        (self.region.is_empty() || self.region.iter().any(|region| region.0.contains(cell)))
            && (self.free.is_none() || is_unknown())
    }
}

// The options of a job that fills either a new board or a pattern's.
#[derive(clap::Args, Deserialize, Default)]
#[serde(default)]
pub struct BoardToFill {
    /// A pattern that gives the board and its fixed cells, in place of --size
    pub pattern: Option<Source>,

    /// The board's size: 64, or 80x40
    #[arg(long, value_name = "WxH")]
    pub size: Option<Size>,

    #[arg(long, value_name = "N", help = margin_help(0))]
    pub margin: Option<Margin>,

    #[command(flatten)]
    #[serde(flatten)]
    pub options: BoardOptions,
}

impl BoardToFill {
    pub(super) fn board(&self, setup: &Setup, report: &mut Report) -> Result<Board> {
        let room = BoardRoom { asked: self.margin, default: 0 };
        match &self.pattern {
            Some(_) if self.size.is_some() => Err(Error::invalid("give either a pattern or a size")),
            Some(source) => Ok(self.options.board(source, room, setup, report, |_| Ok(()))?.0),
            None if setup.is_each => Err(Error::invalid("--each needs a PATTERN to read the patterns from")),
            None => self.options.prepare(self.options.rule.blank(self.size)?, room, report),
        }
    }
}
