//! Text as numbered lines with a view of what comes next, and the padding that pasted lines gather.
//!
//! Lines stay bytes, because cells are ASCII and only comments need decoding.

use std::io::{self, BufRead, Read};

use crate::life::{Error, Result};

/// How far [`Lines::ahead`] sees.
pub(super) const WINDOW: usize = 1 << 16;
/// How much of a line [`Lines::peek`] shows.
pub(super) const MAX_LINE: usize = 4 << 20;
/// The most text that [`Lines::take_line`] gathers: the RLE of a soup of 26,000².
const MAX_PART: usize = 512 << 20;

/// Spaces beyond ASCII's that web pages and editors leave behind, and the end-of-file mark of DOS.
const SPACES: [&str; 7] = ["\u{a0}", "\u{feff}", "\u{200b}", "\u{ad}", "\u{202f}", "\u{3000}", "\x1a"];
/// What forums, chats and mail put before a pattern's lines, and after them.
const OPENERS: [&str; 7] = ["[code]", "code: select all", "<pre>", "<code>", "```rle", "`", ">"];
const CLOSERS: [&str; 4] = ["[/code]", "</pre>", "</code>", "`"];

/// A reader in which every line end, whether LF, CR LF or CR, is one `\n`.
pub(super) struct Lines<'a> {
    source: Box<dyn Read + 'a>,
    /// The most bytes that the next read takes. It grows, so that a small pattern needs no large buffer.
    appetite: usize,
    buffer: Vec<u8>,
    start: usize,
    /// Carriage returns held back until the next byte shows whether they belong to a line feed.
    returns: usize,
    ended: bool,
    /// The line that comes next, counted from 1.
    pub number: u64,
}

impl<'a> Lines<'a> {
    pub fn new(source: Box<dyn Read + 'a>) -> Self {
        Self { source, appetite: WINDOW / 16, buffer: Vec::new(), start: 0, returns: 0, ended: false, number: 1 }
    }

    /// Text that has been cut from other lines, where it started on line `number`.
    pub fn of_part(text: Vec<u8>, number: u64) -> Self {
        Self { buffer: text, ended: true, number, ..Self::new(Box::new(io::empty())) }
    }

    /// What comes next: a whole window or more, unless the text ends sooner.
    #[inline]
    pub fn ahead(&mut self) -> io::Result<&[u8]> {
        while self.buffer.len() - self.start < WINDOW && !self.ended {
            self.refill()?;
        }
        Ok(&self.buffer[self.start..])
    }

    /// Moves past `length` bytes, of which `line_ends` are line ends.
    #[inline]
    pub fn advance(&mut self, length: usize, line_ends: u64) {
        self.start += length;
        self.number += line_ends;
    }

    /// The rest of the current line, up to [`MAX_LINE`] bytes of it.
    #[inline]
    pub fn peek(&mut self) -> io::Result<Option<&[u8]>> {
        let mut length = 0;
        loop {
            let rest = &self.buffer[self.start + length..];
            let end = rest.iter().position(|&byte| byte == b'\n');
            length += end.unwrap_or(rest.len());
            if end.is_some() || self.ended || length >= MAX_LINE {
                return Ok((end.is_some() || length > 0).then(|| &self.buffer[self.start..][..length.min(MAX_LINE)]));
            }
            self.refill()?;
        }
    }

    /// Moves to the start of the next line.
    #[inline]
    pub fn skip(&mut self) -> io::Result<()> {
        while let Some(length) = self.peek()?.map(<[u8]>::len) {
            self.start += length;
            if self.buffer.get(self.start) == Some(&b'\n') {
                self.advance(1, 1);
                break;
            }
        }
        Ok(())
    }

    /// Moves the rest of the current line, however long, to the end of `text`, and ends it there.
    pub fn take_line(&mut self, text: &mut Vec<u8>) -> Result<()> {
        while let Some(piece) = self.peek()? {
            let length = piece.len();
            if text.len() + length > MAX_PART {
                let limit = format!("among others, or in JSON, a pattern may take at most {} MiB", MAX_PART >> 20);
                return Err(Error::too_large(limit).on_line(self.number));
            }
            text.extend_from_slice(piece);
            self.start += length;
            if length < MAX_LINE {
                break;
            }
        }
        text.push(b'\n');
        Ok(self.skip()?)
    }

    /// Makes `rest`, the end of the line that was last taken, come next.
    pub fn put_back(&mut self, rest: Vec<u8>) {
        let room = self.start.saturating_sub(rest.len());
        self.buffer.splice(room..self.start, rest);
        self.start = room;
        self.number -= 1;
    }

    /// Takes what the source has ready, so that a line from a pipe is seen as soon as it is written.
    fn refill(&mut self) -> io::Result<()> {
        self.buffer.drain(..std::mem::take(&mut self.start));
        let kept = self.buffer.len();
        self.buffer.resize(kept + self.appetite, 0);
        let read = self.source.read(&mut self.buffer[kept..]);
        self.buffer.truncate(kept + read.as_ref().map_or(0, |&length| length));
        match read {
            Ok(length) => {
                self.ended = length == 0;
                self.appetite = (2 * length).clamp(WINDOW / 16, 4 * WINDOW);
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        if self.returns > 0 || self.buffer[kept..].contains(&b'\r') {
            self.buffer.split_off(kept).into_iter().for_each(|byte| self.push_normalised(byte));
        }
        Ok(())
    }

    /// CR CR LF is one line end too: it is what CR LF becomes when it is converted a second time.
    #[inline]
    fn push_normalised(&mut self, byte: u8) {
        match (byte, self.returns) {
            (b'\r', 0 | 1) => self.returns += 1,
            (b'\r', _) => self.buffer.push(b'\n'),
            (b'\n', _) | (_, 0) => {
                self.buffer.push(byte);
                self.returns = 0;
            }
            (_, returns) => {
                self.buffer.extend(&[b'\n', b'\n', byte][2 - returns..]);
                self.returns = 0;
            }
        }
    }
}

impl Read for Lines<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.ahead()?.read(out).inspect(|&length| self.consume(length))
    }
}

impl BufRead for Lines<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.ahead()
    }

    fn consume(&mut self, length: usize) {
        self.advance(length, 0);
    }
}

/// The trimmed lines of a window, without one that its end may have cut short.
pub(super) fn whole_lines(ahead: &[u8]) -> impl Iterator<Item = &[u8]> {
    let cut = ahead.get(..WINDOW).map(|window| window.iter().rposition(|&byte| byte == b'\n').unwrap_or(WINDOW));
    ahead[..cut.unwrap_or(ahead.len())].split(|&byte| byte == b'\n').map(trim)
}

/// What follows `prefix`, in upper or lower case.
pub(super) fn after<'a>(text: &'a [u8], prefix: &str) -> Option<&'a [u8]> {
    text.split_at_checked(prefix.len())
        .filter(|parts| parts.0.eq_ignore_ascii_case(prefix.as_bytes()))
        .map(|parts| parts.1)
}

/// What follows a space of those beyond ASCII's.
pub(super) fn after_space(text: &[u8]) -> Option<&[u8]> {
    SPACES.iter().find_map(|space| text.strip_prefix(space.as_bytes()))
}

pub(super) fn starts_with_closer(text: &[u8]) -> bool {
    CLOSERS.iter().any(|closer| after(text, closer).is_some())
}

/// A line without its indentation and opening wrappers.
#[inline]
pub(super) fn trim_start(mut line: &[u8]) -> &[u8] {
    loop {
        line = line.trim_ascii_start();
        if matches!(line.first(), None | Some(b'!' | b'#' | b'*'..=b'9' | b'O')) {
            return line;
        }
        match after_space(line).or_else(|| OPENERS.iter().find_map(|opener| after(line, opener))) {
            Some(rest) => line = rest,
            None => return line,
        }
    }
}

/// A line without the padding and wrappers at either end.
#[inline]
pub(super) fn trim(line: &[u8]) -> &[u8] {
    let mut line = trim_start(line);
    loop {
        line = line.trim_ascii_end();
        if matches!(line.last(), None | Some(b'!'..=b'9' | b'O')) {
            return line;
        }
        let before = |suffix: &&str| {
            let (rest, end) = line.split_at(line.len().checked_sub(suffix.len())?);
            after(end, suffix).map(|_| rest)
        };
        match SPACES.iter().chain(&CLOSERS).find_map(before) {
            Some(rest) => line = rest,
            None => return line,
        }
    }
}

/// The error for the character at the start of `text`, which is not a cell in `format`.
pub(super) fn not_a_cell(text: &[u8], format: &str) -> Error {
    let character = String::from_utf8_lossy(&text[..text.len().min(4)]).chars().next().unwrap_or_default();
    Error::invalid(format!("{character:?} is not a cell in {format}"))
}

/// The start of some text, quoted for a message.
pub(super) fn quote(text: &[u8]) -> String {
    const SHOWN: usize = 60;
    let ellipsis = if text.len() > SHOWN { "…" } else { "" };
    format!("{:?}{ellipsis}", String::from_utf8_lossy(&text[..text.len().min(SHOWN)]))
}
