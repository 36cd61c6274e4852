//! Plaintext (`.cells`): `!` comments, then a row of `.` and `O` on each line.
//!
//! Two kinds of picture are read with it: David Bell's dblife files (`.l`), whose rows have counts, as in `5.2O`, and
//! those typed with `#` for a live cell.

use std::io::Write;

use super::{
    lines::{Lines, MAX_LINE, after, not_a_cell, quote, trim, trim_start},
    notes::{Notes, push_note},
};
use crate::life::{COORDINATE_LIMIT, Error, Pattern, Point, Rect, Result, Rule, StripsBuilder};

/// The most cells, dead or alive, that are written. Each takes a byte.
const MAX_CELLS: u128 = 1 << 30;
/// Golly breaks a longer line in two.
const GOLLY_LINE: u64 = 20_000;

fn is_cell(byte: &u8) -> bool {
    matches!(byte, b'.' | b'O' | b'o' | b'*')
}

pub(super) fn is_row(line: &[u8]) -> bool {
    !line.is_empty() && line.iter().all(is_cell)
}

/// Whether a line has only `#` and `.`.
pub(super) fn is_hash_row(line: &[u8]) -> bool {
    !line.is_empty() && line.iter().all(|byte| matches!(byte, b'#' | b'.'))
}

/// Whether a line is a row with counts. None is 1 or starts with 0, so a slip such as `.0O` is not taken for one.
pub(super) fn is_counted_row(line: &[u8]) -> bool {
    let is_count = |digits: &[u8]| digits.iter().all(u8::is_ascii_digit) && !matches!(digits, [b'0', ..] | [b'1']);
    // With no early exit this is vectorised, so that plain rows lose no time.
    let has_digits = line.iter().fold(false, |found, byte| found | byte.is_ascii_digit());
    has_digits && line.last().is_some_and(is_cell) && line.split(is_cell).all(is_count)
}

pub(super) fn is_any_row(line: &[u8]) -> bool {
    is_row(line) || is_hash_row(line) || is_counted_row(line)
}

/// Whether a line moves dblife's cursor to the corner, as `5k10h@!` does. Golly passes over it too.
pub(super) fn is_dblife_command(line: &[u8]) -> bool {
    let moves = line.strip_suffix(b"!").unwrap_or(line).strip_suffix(b"@");
    moves.is_some_and(|moves| moves.iter().all(|byte| byte.is_ascii_digit() || b"hjkl".contains(byte)))
}

/// Whether a line is more likely a row with a fault than words.
pub(super) fn resembles(line: &[u8]) -> bool {
    let cells = line.iter().filter(|byte| is_cell(byte)).count();
    let others = line.iter().filter(|byte| !byte.is_ascii_whitespace()).count() - cells;
    !is_row(line)
        && cells > others
        && line.iter().filter(|byte| byte.is_ascii_lowercase() && !is_cell(byte)).count() < 2
}

/// Calls `push` with the column and the bits of each 64 cells of a row.
pub(super) fn read_row(row: &[u8], format: &str, push: impl FnMut(i64, u64) -> Result<()>) -> Result<()> {
    if let Some(stray) = row.iter().position(|byte| !is_cell(byte)) {
        return Err(not_a_cell(&row[stray..], &format!("{format}, which has . for dead and O or * for alive")));
    }
    push_row(row, push)
}

fn push_row(row: &[u8], mut push: impl FnMut(i64, u64) -> Result<()>) -> Result<()> {
    if row.len() > MAX_LINE / 2 {
        return Err(Error::too_large(format!("a row may have at most {} cells", MAX_LINE / 2)));
    }
    let bits = |cells: &[u8]| cells.iter().rev().fold(0, |word, &cell| word << 1 | u64::from(cell != b'.'));
    (0..).step_by(64).zip(row.chunks(64)).try_for_each(|(x, cells)| push(x, bits(cells)))
}

/// Adds a row of any kind, and returns its width.
fn add_row(row: &[u8], y: i64, cells: &mut StripsBuilder) -> Result<u64> {
    if is_counted_row(row) && row.len() <= MAX_LINE / 2 {
        return row.split_inclusive(is_cell).try_fold(0, |x: u64, run| {
            let digits = str::from_utf8(&run[..run.len() - 1]).unwrap_or_default();
            let count = if digits.is_empty() { 1 } else { digits.parse().unwrap_or(u64::MAX) };
            let end =
                x.checked_add(count).filter(|&end| end <= COORDINATE_LIMIT as u64).ok_or_else(Error::out_of_range)?;
            if !run.ends_with(b".") {
                cells.push_run(Point::new(x as i64, y), count)?;
            }
            Ok(end)
        });
    }
    let push = |x, word| cells.push_word(Point::new(x, y), word);
    if is_hash_row(row) { push_row(row, push) } else { read_row(row, "plaintext", push) }?;
    Ok(row.len() as u64)
}

pub(super) fn read(lines: &mut Lines, notes: &mut Notes) -> Result<Pattern> {
    let (mut cells, mut shape, mut y) = (StripsBuilder::default(), Outline::default(), 0);
    // Whether the live cells are drawn with `#`, once there has been one.
    let mut uses_hashes = None;
    while let (number, Some(line)) = (lines.number, lines.peek()?) {
        let (row, after_gap) = (trim(line), y > shape.height);
        let is_hashes = is_hash_row(row) && row.contains(&b'#') && (uses_hashes != Some(false) || row.contains(&b'.'));
        // Spaced out, or with a slip in it, such a row must not pass for a comment.
        let is_like_hashes = uses_hashes != Some(false) && row.len() > 1 && row.starts_with(b"#") && {
            2 * row.iter().filter(|byte| b"#. ".contains(byte)).count() > row.len()
        };
        match row.first().map(|&first| if is_hashes || is_like_hashes { b'.' } else { first }).as_ref() {
            None => y += 1,
            Some(b'!' | b'#') if after_gap || after(row, "!Name:").is_some() => break,
            Some(b'#') if after(row, "#P").is_some() => {
                return Err(Error::invalid("a #P block needs the line \"#Life 1.05\" at the top").on_line(number));
            }
            Some(b'!' | b'#') => notes.take_comment(trim_start(line)).map_err(|error| error.on_line(number))?,
            Some(first)
                if y > 0
                    && (after_gap || !is_cell(first) && row.contains(&b' '))
                    && !is_any_row(row)
                    && !is_like_hashes
                    && !resembles(row) =>
            {
                notes.warnings.push(format!("line {number}: the cells end at {}", quote(row)));
                break;
            }
            Some(_) => {
                let width = add_row(row, y, &mut cells).map_err(|error| error.on_line(number))?;
                if row.iter().any(|byte| b"#Oo*".contains(byte)) && *uses_hashes.get_or_insert(is_hashes) != is_hashes {
                    return Err(Error::invalid("some live cells are drawn with # and some are not").on_line(number));
                }
                y += 1;
                shape.add(line.len() - trim_start(line).len(), row, width, y, number);
            }
        }
        lines.skip()?;
    }
    if let Some(number) = shape.other_indent.filter(|_| shape.ragged || !shape.dotted) {
        let cause = "the rows are indented unevenly, so their columns are unclear; write dead cells as dots";
        return Err(Error::invalid(cause).on_line(number));
    }
    let stated = Rect::new(0, 0, shape.width, shape.height as u64);
    Ok(Pattern { cells: cells.finish(), stated, ..Pattern::default() })
}

/// The outline of the rows so far. Uneven indentation might stand for dead cells, unless the rows line up without it.
#[derive(Default)]
struct Outline {
    width: u64,
    height: i64,
    indent: usize,
    /// The first line that is indented otherwise.
    other_indent: Option<u64>,
    ragged: bool,
    dotted: bool,
}

impl Outline {
    fn add(&mut self, indent: usize, row: &[u8], width: u64, height: i64, number: u64) {
        if self.height == 0 {
            self.indent = indent;
            self.width = width;
        }
        self.other_indent = self.other_indent.or((indent != self.indent).then_some(number));
        self.ragged |= width != self.width;
        self.dotted = self.dotted || row.contains(&b'.');
        self.width = self.width.max(width);
        self.height = height;
    }
}

pub(super) fn write(pattern: &Pattern, out: &mut dyn Write) -> Result<Vec<String>> {
    let fits = |area: &Rect| area.area() <= MAX_CELLS && area.width <= MAX_LINE as u64 / 2;
    let bounds = pattern.bounds().unwrap_or_default();
    let Some(area) = [pattern.frame(), bounds].into_iter().find(fits) else {
        let cause =
            format!("a pattern of {}x{} is too large for plaintext; use .rle or .mc", bounds.width, bounds.height);
        return Err(Error::too_large(cause));
    };
    let area = Rect { width: area.width.max(1), height: area.height.max(1), ..area };
    let (cells, rule, mut warnings, mut header) = (pattern.strips()?, pattern.rulestring(), Vec::new(), String::new());
    pattern.name.iter().for_each(|name| push_note(&mut header, "!Name: ", name));
    if rule != Rule::LIFE.into() {
        header += &format!("!Rule: {rule}\n");
        warnings.push(format!("plaintext cannot hold the rule {rule}; it is noted in a comment, which Golly ignores"));
    }
    for comment in &pattern.comments {
        let is_like_key = ["Name:", "Rule:", " "].iter().any(|key| after(comment.as_bytes(), key).is_some());
        push_note(&mut header, if is_like_key || comment.starts_with(char::is_control) { "! " } else { "!" }, comment);
    }
    if area.width > GOLLY_LINE {
        warnings.push(format!("Golly misreads plaintext that is more than {GOLLY_LINE} cells wide"));
    }
    out.write_all(header.as_bytes())?;

    let (mut words, mut line) = (vec![0; area.width.div_ceil(64) as usize], Vec::new());
    for y in area.y..area.bottom() {
        cells.read_row(Point::new(area.x, y), &mut words);
        line.clear();
        line.extend((0..area.width as usize).map(|x| b".O"[(words[x / 64] >> (x % 64) & 1) as usize]));
        line.push(b'\n');
        out.write_all(&line)?;
    }
    Ok(warnings)
}
