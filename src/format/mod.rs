//! Pattern files, streamed between readers or writers and cells.
//!
//! Reading has four steps. `source` turns bytes into `lines`; `detect` passes over whatever stands above the pattern
//! and tells its format; that format's reader takes the cells; and `notes`, gathered on the way, describe them.
//! Where there are many patterns, `each` first cuts the lines into a part for each. `logs` rewrites what other
//! programs print as such a list.

pub(crate) mod apgcode;
mod argument;
mod detect;
mod each;
mod examples;
mod json;
mod life10x;
mod lines;
mod logs;
mod macrocell;
mod notes;
mod plaintext;
mod rle;
mod signals;
mod source;
#[cfg(test)]
mod tests;

use std::{
    borrow::Cow,
    fmt,
    io::{self, BufRead, Write},
    path::Path,
    str::FromStr,
    sync::Arc,
};

pub(crate) use argument::{built_in, open_named};
pub(crate) use detect::ONLY_THE_FIRST;
pub(crate) use examples::{EXAMPLES, Example};
use flate2::{Compression, write::GzEncoder};
pub(crate) use rle::{SIX_WARNING, UNKNOWN_WARNING};
pub(crate) use signals::{SIGNALS, signal_named};

use self::{json::JsonEntry, lines::Lines, notes::Notes};
use crate::life::{Error, Pattern, Result, Rulestring, Strips};

/// A file format for patterns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, with Golly's `#CXRLE` line and History states.
    Rle,
    /// Golly's macrocell, a tree that holds huge patterns.
    Macrocell,
    /// Rows of `.` and `O`, as in LifeWiki's `.cells` files.
    Plaintext,
    /// Life 1.05: blocks of `.` and `*`, each with its place.
    Life105,
    /// Life 1.06: the coordinates of each live cell.
    Life106,
    /// Catagolue's name for a still life, an oscillator or a spaceship, such as `xs4_33`.
    Apgcode,
}

impl Format {
    /// The format that a file's name asks for, with or without a further `.gz`.
    ///
    /// `.lif` is Life 1.05, unless the name ends in `106.lif` as on LifeWiki.
    pub fn for_path(path: &Path) -> Result<Self> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        match name.strip_suffix(".gz").unwrap_or(&name).rsplit_once('.') {
            None | Some(("", _) | (_, "rle")) => Ok(Self::Rle),
            Some((_, "mc")) => Ok(Self::Macrocell),
            Some((_, "cells" | "txt")) => Ok(Self::Plaintext),
            Some((stem, "lif" | "life")) => Ok(if stem.ends_with("106") { Self::Life106 } else { Self::Life105 }),
            Some((_, "l05")) => Ok(Self::Life105),
            Some((_, "l06")) => Ok(Self::Life106),
            Some((_, "apg" | "apgcode")) => Ok(Self::Apgcode),
            Some((_, other)) => Err(Error::unsupported(format!(
                "no pattern format has the extension .{other}; use .rle, .mc, .cells, .lif, .l06 or .apg"
            ))),
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Rle => "RLE",
            Self::Macrocell => "macrocell",
            Self::Plaintext => "plaintext",
            Self::Life105 => "Life 1.05",
            Self::Life106 => "Life 1.06",
            Self::Apgcode => "an apgcode",
        })
    }
}

/// The live cells row by row, as every format but macrocell needs them.
fn expanded(pattern: &Pattern, format: Format) -> Result<Cow<'_, Strips>> {
    pattern.strips().map_err(|_| {
        let cells = pattern.population();
        Error::too_large(format!("a pattern of {cells} cells is too large for {format}; save it as macrocell (.mc)"))
    })
}

/// Has `write` write through gzip.
pub(crate) fn gzipped<T>(out: &mut dyn Write, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    // Higher levels take several times as long over a soup, for a few percent.
    let mut encoder = std::io::BufWriter::new(GzEncoder::new(out, Compression::new(3)));
    let value = write(&mut encoder)?;
    encoder.into_inner().map_err(std::io::Error::from)?.finish()?;
    Ok(value)
}

/// How to read a pattern.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// Overrides the file's rule, but keeps its grid unless this names one.
    pub rule: Option<Rulestring>,
    /// From the JSON of a catalyst, takes it with its active cells, and not the still life alone.
    pub with_reaction: bool,
}

impl ReadOptions {
    /// The rule and grid to use for a file that states `text`. A rule that is overridden need not be a known one.
    fn rulestring(&self, text: Option<&str>) -> Result<Rulestring> {
        let Some(wanted) = self.rule else { return text.map_or(Ok(Rulestring::default()), str::parse) };
        match text.and_then(|text| text.split_once(':')) {
            Some((_, suffix)) if wanted.topology().is_none() => Ok(Rulestring::new(wanted.rule(), suffix.parse()?)),
            _ => Ok(wanted),
        }
    }
}

/// A pattern that was read, and what the user should know about its file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The pattern.
    pub pattern: Pattern,
    /// Anything in the file that was passed over, or that other programs read differently.
    pub warnings: Vec<String>,
    /// The line on which the pattern starts, below any comments.
    pub line: u64,
    /// Whether the file gave a rule, or left it to be assumed.
    pub(crate) states_rule: bool,
    /// The JSON object that held the pattern, which may say more of it.
    pub(crate) json: Option<Arc<[u8]>>,
}

fn read_lines(lines: &mut Lines, options: &ReadOptions) -> Result<Loaded> {
    while json::is_next(lines)? {
        if let JsonEntry::Pattern(mut loaded) = json::read(lines, options)? {
            let mut trailer = Notes::default();
            detect::read_trailer(lines, &mut trailer, Format::Rle)?;
            loaded.warnings.extend(trailer.warnings);
            return Ok(*loaded);
        }
        if !json::is_next(lines)? && lines.peek()?.is_none() {
            return Err(Error::invalid(json::NONE_FOUND));
        }
    }
    read_cells(lines, options)
}

fn read_cells(lines: &mut Lines, options: &ReadOptions) -> Result<Loaded> {
    let mut notes = Notes::default();
    let format = detect::find_pattern(lines, &mut notes)?;
    let line = lines.number;
    let cells = match format {
        Format::Macrocell => macrocell::read(&mut *lines, &mut notes, options)?,
        Format::Rle => rle::read(lines, &mut notes, options)?,
        Format::Plaintext => plaintext::read(lines, &mut notes)?,
        Format::Life105 | Format::Life106 => life10x::read(lines, &mut notes)?,
        Format::Apgcode => apgcode::read(lines, &mut notes)?,
    };
    detect::read_trailer(lines, &mut notes, format)?;
    notes.apply(cells, options, line)
}

/// Golly runs a B0 rule on a background that stays dead, so what it stores is at times the negative of the pattern.
fn inversion_warning(pattern: &Pattern) -> Option<String> {
    let (rule, is_odd) = (pattern.rule(), pattern.generation.bit(0));
    let when = match (rule.has_b0(), rule.next(0b111_111_111)) {
        (true, true) => "with B0 and S8",
        (true, false) if is_odd => "with B0, in odd generations,",
        _ => return None,
    };
    Some(format!("Golly stores the patterns of rules {when} inverted; here a file's live cells are the live ones"))
}

impl Pattern {
    /// Reads a pattern file in any [`Format`], gzipped or not. The format is told by the content.
    ///
    /// ```
    /// use still_life::{Pattern, ReadOptions};
    ///
    /// let loaded = Pattern::read("!Name: Block\r\nOO\r\nOO\r\n".as_bytes(), &ReadOptions::default())?;
    /// assert_eq!(loaded.pattern.name(), Some("Block"));
    /// assert_eq!(loaded.pattern.live_cells()?, "xs4_33".parse::<Pattern>()?.live_cells()?);
    /// # Ok::<(), still_life::Error>(())
    /// ```
    pub fn read(reader: impl BufRead, options: &ReadOptions) -> Result<Loaded> {
        let (mut lines, is_packed) = source::open(reader)?;
        let loaded = read_lines(&mut lines, options)?;
        if is_packed {
            // The checksum comes last, and without it damage could pass for cells.
            io::copy(&mut lines, &mut io::sink())?;
        }
        Ok(loaded)
    }

    /// Reads every pattern of a file or a stream, each as soon as it is whole: a list of apgcodes, pattern files one
    /// after another, or the command's JSON. A bad pattern is an error, and the rest follow it. The list of a search that
    /// found none has no patterns, and is no error.
    ///
    /// ```
    /// use still_life::{Pattern, ReadOptions};
    ///
    /// let all = Pattern::read_each("xs4_33\nxs4_3\nx = 3, y = 1\n3o!\n".as_bytes(), &ReadOptions::default());
    /// let populations = all.map(|read| read.map(|loaded| loaded.pattern.population()).map_err(|error| error.line()));
    /// assert!(populations.eq([Ok(4), Err(Some(2)), Ok(3)]));
    /// ```
    pub fn read_each<'a, R: BufRead + 'a>(
        reader: R,
        options: &ReadOptions,
    ) -> impl Iterator<Item = Result<Loaded>> + use<'a, R> {
        each::read(reader, options.clone())
    }

    /// Writes a pattern file. Returns warnings of what the format cannot hold, or Golly would read otherwise.
    pub fn write(&self, mut writer: impl Write, format: Format) -> Result<Vec<String>> {
        let mut warnings = match format {
            Format::Rle => rle::write(self, &mut writer).map(|()| Vec::new())?,
            Format::Macrocell => macrocell::write(self, &mut writer)?,
            Format::Plaintext => plaintext::write(self, &mut writer)?,
            Format::Life105 => life10x::write_105(self, &mut writer)?,
            Format::Life106 => life10x::write_106(self, &mut writer)?,
            Format::Apgcode => apgcode::write(self, &mut writer)?,
        };
        warnings.extend(inversion_warning(self));
        if !self.fixed.is_empty() && !matches!(format, Format::Rle | Format::Macrocell) {
            warnings.push(format!("{format} cannot hold the fixed cells, so their marks are left out; RLE keeps them"));
        }
        Ok(warnings)
    }

    /// The pattern as RLE text.
    pub fn to_rle(&self) -> Result<String> {
        let mut bytes = Vec::new();
        self.write(&mut bytes, Format::Rle)?;
        String::from_utf8(bytes).map_err(Error::internal)
    }
}

impl FromStr for Pattern {
    type Err = Error;

    /// Reads the text of a pattern file. [`Pattern::read`] also gives the warnings.
    fn from_str(text: &str) -> Result<Self> {
        Ok(Self::read(text.as_bytes(), &ReadOptions::default())?.pattern)
    }
}
