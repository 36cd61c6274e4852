//! From a PATTERN argument and its flags to a pattern or a board.

use std::{
    fs::File,
    io::{self, BufReader, Read},
    path::{Path, PathBuf},
};

use super::{
    flags::{self, Size},
    report,
};
use crate::{
    format::{Example, Loaded, ReadOptions, apgcode},
    life::{Board, Error, Margin, Pattern, Point, Rect, Result, Rulestring, Topology},
};

const READ_BUFFER: usize = 1 << 16;

/// How messages name a PATTERN argument.
pub(super) fn label(source: &Path) -> String {
    if source == "-" { "standard input".into() } else { source.display().to_string() }
}

pub(super) fn file_or_stdin(source: &Path) -> Result<Box<dyn Read>> {
    Ok(if source == "-" { Box::new(io::stdin()) } else { Box::new(File::open(source)?) })
}

#[derive(clap::Args)]
pub(super) struct RuleFlags {
    /// The rule, such as HighLife, B36/S23 or B2-a/S12 [default: the file's, or Life]
    #[arg(short, long, value_name = "R")]
    rule: Option<Rulestring>,

    /// Make the board a torus
    #[arg(long)]
    pub wrap: bool,
}

impl RuleFlags {
    /// The pattern under its rule, before any wrapping.
    pub fn read(&self, source: &Path) -> Result<Pattern> {
        let loaded = open(source, &ReadOptions { rule: self.rule }).map_err(|error| error.about(label(source)))?;
        loaded.warnings.iter().for_each(|warning| report::warning(format_args!("{}: {warning}", label(source))));
        Ok(loaded.pattern)
    }

    /// The pattern, on a torus of the given size or of its own if it is to wrap.
    pub fn pattern(&self, source: &Path, size: Option<Size>) -> Result<Pattern> {
        let mut pattern = self.read(source)?;
        let mut prepare = || {
            if self.wrap {
                // A finite grid is centred as a whole, so that its cells stay where they are on it.
                pattern.stated = pattern.frame();
                let Rect { width, height, .. } = pattern.stated;
                let Size { width, height } = size.unwrap_or(Size { width: width.max(1), height: height.max(1) });
                pattern.centre_on(Topology::torus(width, height)?)?;
            }
            pattern.check_rule()
        };
        prepare().map_err(|error| error.about(label(source)))?;
        Ok(pattern)
    }

    /// An empty pattern whose board has this size, or that of the rule's grid.
    fn blank(&self, size: Option<Size>) -> Result<Pattern> {
        let mut pattern = Pattern::default();
        pattern.set_rule(self.rule.unwrap_or_default())?;
        match (size, pattern.topology().grid()) {
            (Some(Size { width, height }), None) => pattern.stated = Rect::new(0, 0, width, height),
            (Some(size), Some(grid)) if (size.width, size.height) != (grid.width, grid.height) => {
                return Err(Error::invalid(format!("--size differs from the grid of rule {}", pattern.rulestring())));
            }
            (None, None) => return Err(Error::invalid("give --size, or a PATTERN whose board to fill")),
            _ => {}
        }
        Ok(pattern)
    }
}

fn open(source: &Path, options: &ReadOptions) -> Result<Loaded> {
    if source == "-" {
        return Pattern::read(BufReader::with_capacity(READ_BUFFER, io::stdin().lock()), options);
    }
    match (File::open(source), source.to_str().and_then(named_pattern)) {
        (Ok(file), _) if !source.is_dir() => Pattern::read(BufReader::with_capacity(READ_BUFFER, file), options),
        (_, Some(text)) if !source.is_file() => Pattern::read(text.as_bytes(), options),
        (Ok(_), _) => Err(Error::invalid("this is a folder, not a pattern file")),
        (Err(error), _) if error.kind() == io::ErrorKind::NotFound => {
            Err(Error::invalid("no such file, apgcode or built-in example (still-life --help lists the examples)"))
        }
        (Err(error), _) => Err(error.into()),
    }
}

/// The text of the pattern that an argument names, if it is a built-in example or an apgcode.
fn named_pattern(argument: &str) -> Option<String> {
    Example::named(argument)
        .map(Example::rle)
        .or_else(|| apgcode::is_code(argument.as_bytes()).then(|| argument.into()))
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum FixChoice {
    /// The cells that the file marks
    Marked,
    /// Those, and all live cells
    Live,
    /// No cells
    None,
}

impl FixChoice {
    pub fn mark(self, pattern: &mut Pattern) -> Result<()> {
        pattern.stated = pattern.frame();
        match self {
            Self::Marked => {}
            Self::Live => pattern.fixed = pattern.fixed.union(&*pattern.strips()?)?,
            Self::None => pattern.fixed = Default::default(),
        }
        Ok(())
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Free {
    /// The cells in History state 2, as in Barrister and Silk; there is no margin
    History,
}

#[derive(clap::Args)]
pub(super) struct FixFlags {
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
        (self.region.is_empty() || self.region.iter().any(|region| region.contains(cell)))
            && (self.free.is_none() || pattern.history.get(cell))
    }
}

/// The flags of every command that works on a board.
#[derive(clap::Args)]
pub(super) struct BoardFlags {
    #[command(flatten)]
    pub rule: RuleFlags,

    #[command(flatten)]
    fixing: FixFlags,
}

/// A board to search, and the description that its result inherits.
pub(super) struct Input {
    pub board: Board,
    pub name: Option<String>,
    pub comments: Vec<String>,
}

impl BoardFlags {
    /// The pattern's board. `default_margin` applies to a box that is not given one.
    pub fn board(&self, source: &Path, margin: Option<Margin>, default_margin: u32) -> Result<Input> {
        self.prepare(self.rule.read(source)?, margin, default_margin).map_err(|error| error.about(label(source)))
    }

    fn prepare(&self, mut pattern: Pattern, margin: Option<Margin>, default_margin: u32) -> Result<Input> {
        let FixFlags { region, free, .. } = &self.fixing;
        if free.is_some() && margin.is_some_and(|margin| margin != Margin::default()) {
            return Err(Error::invalid("--free history leaves no room for --margin: only state-2 cells may change"));
        }
        let is_open_box = pattern.topology().grid().is_none() && !self.rule.wrap && free.is_none();
        let margin = margin.unwrap_or(if is_open_box { default_margin } else { 0 }.into());
        self.fixing.mark(&mut pattern)?;
        if pattern.frame().is_empty() && margin == Margin::default() {
            pattern.stated = Rect { width: 1, height: 1, ..pattern.stated };
        }
        if self.rule.wrap {
            pattern.topology = Topology::PLANE;
        }
        let mut board = Board::from_pattern(&pattern, margin)?;
        if free.is_some() {
            if pattern.history.is_empty() {
                report::warning("--free history: the pattern has no state-2 cells, so nothing may change");
            }
            board.confine_to(pattern.history.to_grid(margin.around(pattern.frame())));
        }
        if self.rule.wrap {
            board.wrap();
        }
        board.topology().check_rule(&board.rule())?;
        self.fixing.check_regions(board.rect())?;
        if !region.is_empty() {
            board.confine(region);
        }
        Ok(Input { board, name: pattern.name, comments: pattern.comments })
    }
}

/// The arguments of a command that fills either a new board or a pattern's.
#[derive(clap::Args)]
pub(super) struct BoardToFill {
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
}

impl BoardToFill {
    pub fn resolve(&self) -> Result<Board> {
        let input = match &self.pattern {
            Some(source) => self.flags.board(source, self.margin, 0)?,
            None => self.flags.prepare(self.flags.rule.blank(self.size)?, self.margin, 0)?,
        };
        Ok(input.board)
    }
}
