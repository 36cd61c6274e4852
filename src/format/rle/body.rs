//! The cells of an RLE file: counts and tags, up to the `!`.

use super::{is_header, short_runs::ShortRuns};
use crate::{
    format::{
        lines::{Lines, WINDOW, after, after_space, not_a_cell, starts_with_closer, trim},
        notes::Notes,
    },
    life::{COORDINATE_LIMIT, Error, Pattern, Point, Result, Strips, StripsBuilder},
};

/// Enough to see a whole character, a wrapper or the start of a header.
const LOOKAHEAD: usize = 64;

/// The states that a file's rule gives its cells.
#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::format) enum States {
    Two,
    /// Also for a file that states no rule.
    #[default]
    History,
    /// Golly 4's extension of History, in which the odd states are again the live ones.
    Super,
    /// LifeBellman's and Barrister's partial results: History, but that the unknown cells are in state 5.
    Bellman,
}

pub(crate) const SIX_WARNING: &str =
    "History state 6 is read as a fixed dead cell; in Golly, and in `run`, it also kills its neighbours";
pub(crate) const UNKNOWN_WARNING: &str = "LifeBellman's unknown cells (E) are taken as dead, in History state 2; \
    only `catalyze` and `--free history` decide them";

impl States {
    pub fn under(rule: Option<&str>) -> Self {
        match rule.map(str::to_lowercase) {
            Some(rule) if rule.contains("lifebellman") => Self::Bellman,
            Some(rule) if rule.contains("super") => Self::Super,
            Some(rule) if !rule.contains("history") => Self::Two,
            _ => Self::History,
        }
    }

    /// The History state that one of these stands for.
    pub fn as_history(self, state: u8) -> u8 {
        match (self, state) {
            (Self::Bellman, 5) => 2,
            (Self::Bellman, 2) => 0,
            _ => state,
        }
    }

    /// What the user should know of the states that a file has used, which are given as a bit for each.
    pub fn warnings(self, seen_states: u32) -> impl Iterator<Item = String> {
        let has = |state: u32| seen_states >> state & 1 == 1;
        let warnings = [(has(6), SIX_WARNING), (self == Self::Bellman && has(5), UNKNOWN_WARNING)];
        warnings.into_iter().filter(|(applies, _)| *applies).map(|(_, warning)| warning.into())
    }

    pub fn highest(self) -> u8 {
        match self {
            Self::Two => 2,
            Self::History | Self::Bellman => 6,
            Self::Super => 25,
        }
    }
}

pub(super) struct Body {
    /// The cells and their marks.
    pub pattern: Pattern,
    /// Whether the closing `!` was there.
    pub closed: bool,
    /// Whether there was not even a dead cell.
    pub is_blank: bool,
}

/// Why decoding stopped before the end of the bytes.
enum Stop {
    Closed,
    Comment,
    /// A wrapper or another pattern came before any `!`.
    Unclosed,
}

pub(super) fn read(lines: &mut Lines, notes: &mut Notes, states: States) -> Result<Body> {
    let mut decoder = Decoder { states, line: lines.number, ..Decoder::default() };
    let closed = loop {
        decoder.line = lines.number;
        let bytes = lines.ahead()?;
        let end = if bytes.len() < WINDOW { bytes.len() } else { bytes.len() - LOOKAHEAD };
        let (used, stop) = decoder.decode(bytes, end).map_err(|error| error.on_line(decoder.line))?;
        lines.advance(used, decoder.line - lines.number);
        match stop {
            Some(Stop::Closed) => break true,
            Some(Stop::Comment) => {
                notes.take_comment(lines.peek()?.unwrap_or(b"#")).map_err(|error| error.on_line(decoder.line))?;
                lines.skip()?;
            }
            None if used > 0 => {}
            None | Some(Stop::Unclosed) => break false,
        }
    };
    // Golly passes over a count before the `!`.
    if decoder.count != 0 && !closed {
        return Err(Error::invalid("the pattern is cut off after a count").on_line(decoder.line));
    }
    notes.warnings.extend(states.warnings(decoder.seen_states));
    if states == States::Two && decoder.saw_a && decoder.saw_b {
        return Err(too_many_states(2));
    }
    // In two-state RLE that was put in capitals, B is a plain dead cell.
    let is_two_state = states == States::Two || decoder.saw_capital_o;
    let pattern = Pattern {
        cells: decoder.cells.finish(),
        fixed: decoder.fixed.finish(),
        history: if is_two_state { Strips::default() } else { decoder.history.finish() },
        steady: decoder.steady.finish(),
        wanted: decoder.wanted.finish(),
        is_bellman: states == States::Bellman,
        ..Pattern::default()
    };
    Ok(Body { pattern, closed, is_blank: decoder.cursor == Point::default() })
}

/// Whether a `#` line among the cells belongs to the next pattern. A name does only if a header follows it soon.
fn opens_another(text: &[u8]) -> bool {
    const MOST_NOTES: usize = 100;
    let mut lines = text.split(|&byte| byte == b'\n').take(MOST_NOTES).map(trim);
    ["#CXRLE", "#R ", "#Life 1"].iter().any(|tag| after(text, tag).is_some())
        || after(text, "#N ").is_some() && lines.find(|line| !matches!(line, [] | [b'#', ..])).is_none_or(is_header)
}

fn too_many_states(state: u8) -> Error {
    Error::unsupported(format!(
        "the pattern has a cell in state {state}, which its rule lacks; for marked cells, use LifeHistory"
    ))
}

#[derive(Default)]
struct Decoder {
    states: States,
    short_runs: ShortRuns,
    cells: StripsBuilder,
    fixed: StripsBuilder,
    history: StripsBuilder,
    steady: StripsBuilder,
    wanted: StripsBuilder,
    cursor: Point,
    /// The count read so far, or 0.
    count: u64,
    line: u64,
    /// The cursor and the count as they were when the line began.
    line_start: (Point, u64),
    saw_a: bool,
    saw_b: bool,
    saw_capital_o: bool,
    /// A bit for each state that a letter has stood for.
    seen_states: u32,
}

impl Decoder {
    /// Decodes up to `end`, looking past it only to finish a symbol. Returns the number of bytes used.
    fn decode(&mut self, bytes: &[u8], end: usize) -> Result<(usize, Option<Stop>)> {
        let mut at = 0;
        while at < end {
            let (rest, starts_line) = (&bytes[at..], self.line_start == (self.cursor, self.count));
            at += 1;
            match rest[0] {
                digit @ b'0'..=b'9' => {
                    self.count = self.count.saturating_mul(10).saturating_add(u64::from(digit - b'0'))
                }
                b'\n' => {
                    self.line += 1;
                    self.line_start = (self.cursor, self.count);
                }
                b'$' => self.cursor = Point::new(0, advance(self.cursor.y, std::mem::take(&mut self.count).max(1))?),
                b'!' => return Ok((at, Some(Stop::Closed))),
                b'.' => self.push_run(0)?,
                tag @ (b'b' | b'o') => {
                    // Among long runs, the fast path would stop as soon as it had started.
                    let is_sparse = self.count >= 100 || rest[1..].iter().take(3).all(u8::is_ascii_digit);
                    self.push_run(u8::from(tag == b'o'))?;
                    if !is_sparse {
                        at += self.decode_short_runs(&bytes[..end], at)?;
                    }
                }
                b' ' | b'\t' | b'\x0c' => {}
                b'>' if starts_line => {}
                b'#' if starts_line => {
                    return Ok((at - 1, Some(if opens_another(rest) { Stop::Unclosed } else { Stop::Comment })));
                }
                b'x' | b'X' if is_header(rest) => return Ok((at - 1, Some(Stop::Unclosed))),
                b'[' | b'<' | b'`' if starts_with_closer(rest) => return Ok((at - 1, Some(Stop::Unclosed))),
                _ => at += self.decode_letter(rest)? - 1,
            }
        }
        Ok((at, None))
    }

    /// Hands over to the fast path at `start`, and returns the number of bytes that it used.
    fn decode_short_runs(&mut self, bytes: &[u8], start: usize) -> Result<usize> {
        let (stretch, from) = (self.short_runs.decode(bytes, start), self.cursor);
        self.cursor.x = advance(from.x, stretch.cells)?;
        self.line += stretch.line_ends;
        self.cells.push_words(from, stretch.words).map(|()| stretch.bytes)
    }

    /// Reads a state's letters or an unusual space, and returns its length.
    fn decode_letter(&mut self, text: &[u8]) -> Result<usize> {
        let (state, length) = match *text {
            [prefix @ b'p'..=b'y', letter @ b'A'..=b'X', ..] => {
                (((prefix - b'o') * 24).saturating_add(letter - b'@'), 2)
            }
            [b'O' | b'X', ..] if self.states != States::Super => {
                self.saw_capital_o = true;
                (1, 1)
            }
            [letter @ b'A'..=b'X', ..] => (letter - b'@', 1),
            [letter @ b'a'..=b'f', ..] if self.states != States::Two => (letter - b'`', 1),
            // Older programs drew live cells of special interest with these.
            [b'x'..=b'z', ..] => (1, 1),
            _ => return after_space(text).map(|rest| text.len() - rest.len()).ok_or_else(|| not_a_cell(text, "RLE")),
        };
        if state > self.states.highest() {
            return Err(too_many_states(state));
        }
        self.saw_a |= text[0] == b'A';
        self.saw_b |= state == 2;
        self.seen_states |= 1 << state;
        self.push_run(self.states.as_history(state)).map(|()| length)
    }

    fn push_run(&mut self, state: u8) -> Result<()> {
        let (start, length) = (self.cursor, std::mem::take(&mut self.count).max(1));
        self.cursor.x = advance(start.x, length)?;
        if state % 2 == 1 {
            self.cells.push_run(start, length)?;
        }
        match state {
            2 if self.states != States::Two => self.history.push_run(start, length),
            3 => self.fixed.push_run(start, length),
            4 | 5 => self.fixed.push_run(start, length).and_then(|()| self.steady.push_run(start, length)),
            6 => self.fixed.push_run(start, length).and_then(|()| self.wanted.push_run(start, length)),
            _ => Ok(()),
        }
    }
}

/// A pattern may span the whole coordinate range, from a position at its negative end.
fn advance(from: i64, by: u64) -> Result<i64> {
    from.checked_add_unsigned(by).filter(|&to| to <= 2 * COORDINATE_LIMIT).ok_or_else(Error::out_of_range)
}
