//! From a PATTERN argument and its flags to a pattern or a board.

mod board;
mod each;

use std::{
    fs::File,
    io::{self, BufRead, Read},
    path::Path,
};

pub(super) use board::*;
pub(super) use each::{EachFlag, PatternArg};

use super::{flags::Size, report};
use crate::{
    format::{ReadOptions, open_named},
    life::{Board, Error, Pattern, Rect, Result, Rulestring, Topology},
};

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

    /// As in [`ReadOptions`], for the commands that work on reactions.
    #[arg(skip)]
    pub with_reaction: bool,
}

impl RuleFlags {
    fn options(&self) -> ReadOptions {
        ReadOptions { rule: self.rule, with_reaction: self.with_reaction }
    }

    /// The pattern under its rule, before any wrapping.
    pub fn read(&self, source: &Path) -> Result<Pattern> {
        let loaded = open(source).and_then(|file| Pattern::read(file, &self.options()));
        let loaded = loaded.map_err(|error| error.about(label(source)))?;
        loaded.warnings.iter().for_each(|warning| report::warning(format_args!("{}: {warning}", label(source))));
        Ok(loaded.pattern)
    }

    /// `read`, and then `wrapped`.
    pub fn pattern(&self, source: &Path, size: Option<Size>) -> Result<Pattern> {
        self.wrapped(self.read(source)?, size).map_err(|error| error.about(label(source)))
    }

    /// The pattern, on a torus of the given size or of its own if it is to wrap.
    pub fn wrapped(&self, mut pattern: Pattern, size: Option<Size>) -> Result<Pattern> {
        if self.wrap {
            // A finite grid is centred as a whole, so that its cells stay where they are on it.
            let frame = pattern.frame();
            pattern.set_frame(frame)?;
            let Size { width, height } =
                size.unwrap_or(Size { width: frame.width.max(1), height: frame.height.max(1) });
            pattern.centre_on(Topology::torus(width, height)?)?;
        }
        pattern.check_rule().map(|()| pattern)
    }

    /// An empty pattern whose board has this size, or that of the rule's grid.
    fn blank(&self, size: Option<Size>) -> Result<Pattern> {
        let mut pattern = Pattern::default();
        pattern.set_rule(self.rule.unwrap_or_default())?;
        match (size, pattern.topology().grid()) {
            (Some(Size { width, height }), None) => {
                let frame = Rect::new(0, 0, width, height);
                Board::check_size(frame).and_then(|()| pattern.set_frame(frame))?;
            }
            (Some(size), Some(grid)) if (size.width, size.height) != (grid.width, grid.height) => {
                return Err(Error::invalid(format!("--size differs from the grid of rule {}", pattern.rulestring())));
            }
            (None, None) => return Err(Error::invalid("give --size, or a PATTERN whose board to fill")),
            _ => {}
        }
        Ok(pattern)
    }
}

fn open(source: &Path) -> Result<Box<dyn BufRead>> {
    if source == "-" { Ok(Box::new(io::stdin().lock())) } else { open_named(source) }
}
