//! Life 1.05, which places blocks of `.` and `*` with `#P`, and Life 1.06, which lists each cell's coordinates.
//!
//! As in Golly, one reader takes both, and blank lines mean nothing.

use std::{collections::BTreeMap, io::Write};

use super::{
    Format, detect, expanded,
    lines::{Lines, after, quote, trim, trim_start},
    notes::{Notes, coordinates, push_note},
    plaintext,
};
use crate::life::{COORDINATE_LIMIT, Error, Pattern, Point, Result, Rule, Strips, StripsBuilder};

/// The most words of 64 cells that are held for sorting. A full board of 23,000² cells fits.
const MAX_WORDS: usize = 1 << 23;
/// A block is one word wide, which keeps within the format's 80 columns, and at most this high.
const BLOCK_HEIGHT: i64 = 64;
/// More empty rows than this cost more than a new block does.
const MAX_GAP: i64 = 4;

pub(super) fn read(lines: &mut Lines, notes: &mut Notes) -> Result<Pattern> {
    let mut reader = BlockReader::default();
    while let (number, Some(line)) = (lines.number, lines.peek()?) {
        if !reader.take(line, number, notes).map_err(|error| error.on_line(number))? {
            break;
        }
        lines.skip()?;
    }
    Ok(Pattern { cells: reader.cells.finish()?, placed: reader.placed, ..Pattern::default() })
}

#[derive(Default)]
struct BlockReader {
    cells: Scattered,
    /// Where the next row of a block goes.
    cursor: Point,
    placed: bool,
    started: bool,
    after_gap: bool,
}

impl BlockReader {
    /// Returns whether the line belongs to the pattern.
    fn take(&mut self, line: &[u8], number: u64, notes: &mut Notes) -> Result<bool> {
        let text = trim(line);
        let after_gap = std::mem::replace(&mut self.after_gap, text.is_empty());
        let place = |text| {
            let point =
                coordinates(text).ok_or_else(|| Error::invalid(format!("expected x and y, found {}", quote(text))))?;
            let is_in_range = point.x.unsigned_abs().max(point.y.unsigned_abs()) <= COORDINATE_LIMIT as u64;
            if is_in_range { Ok(point) } else { Err(Error::out_of_range()) }
        };
        match text {
            [] => {}
            [b'0'..=b'9' | b'-' | b'+', ..] => {
                self.cells.add(place(text)?, 1)?;
                self.placed = true;
                self.started = true;
            }
            _ if detect::announced(text).is_some() => return Ok(!self.started && text.starts_with(b"#")),
            [b'#', b'P' | b'p'] => self.cursor = Point::default(),
            [b'#', b'P' | b'p', rest @ ..] if !rest[0].is_ascii_alphabetic() => {
                self.cursor = place(rest.trim_ascii())?;
                self.placed = true;
            }
            [b'#', b'N' | b'n'] => notes.set_rule(b"Life", number),
            [b'#', ..] => notes.take(trim_start(line), number)?,
            _ if after_gap && self.started && !plaintext::is_row(text) && !plaintext::resembles(text) => {
                notes.warnings.push(format!("line {number}: the cells end at {}", quote(text)));
                return Ok(false);
            }
            _ => {
                plaintext::read_row(text, "Life 1.05", |x, word| self.cells.add(self.cursor.offset(x, 0), word))?;
                self.cursor.y += 1;
                self.started = true;
            }
        }
        Ok(true)
    }
}

/// Collects cells that arrive in any order, in words whose first column is a multiple of 64.
#[derive(Default)]
struct Scattered(BTreeMap<Point, u64>);

impl Scattered {
    fn add(&mut self, start: Point, word: u64) -> Result<()> {
        let (aligned, pair) = (Point::new(start.x & !63, start.y), u128::from(word) << (start.x & 63));
        for (start, word) in [(aligned, pair as u64), (aligned.offset(64, 0), (pair >> 64) as u64)] {
            if word != 0 {
                *self.0.entry(start).or_default() |= word;
            }
        }
        if self.0.len() > MAX_WORDS {
            return Err(Error::too_large(format!("too many cells: the limit is {MAX_WORDS} stretches of up to 64")));
        }
        Ok(())
    }

    fn finish(self) -> Result<Strips> {
        let mut builder = StripsBuilder::default();
        self.0.into_iter().try_for_each(|(start, word)| builder.push_word(start, word))?;
        Ok(builder.finish())
    }
}

fn write_header(pattern: &Pattern, version: &str, out: &mut dyn Write) -> Result<()> {
    let mut header = format!("#Life {version}\n");
    pattern.name.iter().for_each(|name| push_note(&mut header, "#D Name: ", name));
    for comment in &pattern.comments {
        let is_like_name = pattern.name.is_none() && after(comment.as_bytes(), "Name:").is_some();
        push_note(&mut header, if is_like_name { "#C " } else { "#D " }, comment);
    }
    let rule = pattern.rulestring();
    if rule != Rule::LIFE.into() {
        // The format puts survival first, with no letters. Golly reads the other rules in their usual form.
        let text = rule.to_string();
        let classic =
            text[1..].split_once("/S").filter(|_| rule.rule().counts().is_some() && rule.topology().is_none());
        header += &format!("#R {}\n", classic.map_or(text.clone(), |(birth, survival)| format!("{survival}/{birth}")));
    } else if version == "1.05" {
        header += "#N\n";
    }
    Ok(out.write_all(header.as_bytes())?)
}

pub(super) fn write_105(pattern: &Pattern, out: &mut dyn Write) -> Result<Vec<String>> {
    let cells = expanded(pattern, Format::Life105)?;
    write_header(pattern, "1.05", out)?;
    let mut words = cells.words().peekable();
    while let Some(&(first, _)) = words.peek() {
        let mut band =
            Vec::from_iter(std::iter::from_fn(|| words.next_if(|(start, _)| start.y < first.y + BLOCK_HEIGHT)));
        band.sort_unstable_by_key(|(start, _)| (start.x, start.y));
        for block in band.chunk_by(|(above, _), (below, _)| above.x == below.x && below.y - above.y <= MAX_GAP + 1) {
            write_block(block, out)?;
        }
    }
    Ok(Vec::new())
}

fn write_block(rows: &[(Point, u64)], out: &mut dyn Write) -> Result<()> {
    let indent = rows.iter().fold(0, |columns, row| columns | row.1).trailing_zeros();
    let Point { x, mut y } = rows[0].0;
    let mut text = format!("#P {} {y}\n", x + i64::from(indent)).into_bytes();
    for &(start, word) in rows {
        (y..start.y).for_each(|_| text.extend(b".\n"));
        text.extend((indent..64 - word.leading_zeros()).map(|bit| b".*"[(word >> bit & 1) as usize]));
        text.push(b'\n');
        y = start.y + 1;
    }
    Ok(out.write_all(&text)?)
}

pub(super) fn write_106(pattern: &Pattern, out: &mut dyn Write) -> Result<Vec<String>> {
    let (cells, rule) = (expanded(pattern, Format::Life106)?, pattern.rulestring());
    write_header(pattern, "1.06", out)?;
    cells.points().try_for_each(|Point { x, y }| writeln!(out, "{x} {y}"))?;
    let warning = || {
        format!("Life 1.06 cannot hold the rule {rule}; it is noted in a #R line, which Golly reads but others may not")
    };
    Ok(Vec::from_iter((rule != Rule::LIFE.into()).then(warning)))
}
