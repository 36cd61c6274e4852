//! Finding the pattern in a text, and telling its format from what it looks like.
//!
//! Most patterns announce themselves, with `x = …`, `#Life` or `[M2]`, and may stand below a whole forum post. Bare
//! cells must make a better case, since "boo!" is RLE and "***" is plaintext: they have to be *telling*, which no
//! ordinary words are, or else be all that the file holds.

use super::{
    Format, apgcode, json,
    lines::{Lines, after, quote, trim, trim_start, whole_lines},
    logs,
    notes::{Notes, coordinates},
    plaintext, rle,
};
use crate::life::{Error, Result};

/// The most lines of other text above a pattern that announces itself, and above bare cells.
const MAX_TITLES: usize = 200;
const MAX_BARE_TITLES: usize = 8;
/// The most lines of any kind that are read above the cells, and below them.
const MAX_LINES: u64 = 1 << 20;

/// How the warning of a second pattern ends.
pub(crate) const ONLY_THE_FIRST: &str = "only the first is read";
pub(super) const NO_PATTERN: &str =
    "there is no pattern here: expected RLE, plaintext, Life 1.05, Life 1.06, macrocell or an apgcode";
const OTHER_FILES: [(&str, &str); 5] = [
    ("<svg", "this is a picture, not a pattern file"),
    ("<?xml", "this is XML, such as an SVG picture, and not a pattern file"),
    ("<!doctype html", "this is a web page; save or copy the pattern's own text"),
    ("<html", "this is a web page; save or copy the pattern's own text"),
    ("@RULE", "this is a rule table, not a pattern file"),
];

/// Reads up to the line on which the pattern starts. Life 1.06 stands for Life 1.05 too, as one reader takes both.
pub(super) fn find_pattern(lines: &mut Lines, notes: &mut Notes) -> Result<Format> {
    logs::enter(lines)?;
    refuse_other_files(lines.ahead()?)?;
    let (mut titles, mut first_title, mut broken_header) = (0, None, None);
    // `undotted` is the first line that might be a row of `#` with something other than dots for its dead cells.
    let (mut follows_hash_row, mut follows_comment, mut undotted) = (false, false, None);
    while lines.number < MAX_LINES && titles <= MAX_TITLES {
        if logs::enter(lines)? {
            titles = 0;
            first_title = None;
        }
        let number = lines.number;
        let is_hash_row = lines.peek()?.is_some_and(|line| plaintext::is_hash_row(trim(line)));
        if !std::mem::replace(&mut follows_hash_row, is_hash_row)
            && is_hash_row
            && titles <= MAX_BARE_TITLES
            && is_hash_picture(lines.ahead()?, follows_comment, undotted.is_some())
                .map_err(|error| error.on_line(number))?
        {
            notes.warnings.extend(first_title);
            return broken_header.map_or(Ok(Format::Plaintext), Err);
        }
        let Some(line) = lines.peek()? else { break };
        if let Some(format) = announced(trim(line)) {
            return Ok(format);
        }
        follows_comment = trim(line).starts_with(b"#");
        let is_undotted = line.contains(&b'#') && trim(line).iter().all(|byte| b"# -_0".contains(byte));
        undotted = undotted.or((is_undotted && !is_hash_row).then_some(number));
        let is_block = after(trim(line), "#P").is_some_and(|rest| rest.is_empty() || coordinates(rest).is_some());
        match trim_start(line) {
            _ if trim(line).is_empty() || plaintext::is_dblife_command(trim(line)) => {}
            line if let Some(rule) = rle::rule_field(trim(line)) => notes.set_rule(rule, number),
            line @ [b'#' | b'!', ..] if !is_block && line != b"!" => notes.take(line, number)?,
            line => {
                let (is_note, title) = (is_block || line == b"!", quote(trim(line)));
                let has_header = rle::mentions_header(line);
                let ahead = lines.ahead()?;
                if is_block && whole_lines(ahead).find(|line| !is_note_or_blank(line)).is_some_and(plaintext::is_row) {
                    return Ok(Format::Life106);
                } else if is_note {
                    if trim(ahead) == b"!" && titles == 0 {
                        return Ok(Format::Rle);
                    }
                    notes.take(trim(whole_lines(ahead).next().unwrap_or(b"!")), number)?;
                } else if let Some(format) = bare(ahead, titles == 0).filter(|_| titles <= MAX_BARE_TITLES) {
                    notes.warnings.extend(first_title);
                    return broken_header.map_or(Ok(format), Err);
                } else {
                    titles += 1;
                    first_title.get_or_insert(format!("line {number}: passed over {title}, above the cells"));
                    if has_header {
                        let cause =
                            "cannot read this header; it must start its line, as in \"x = 3, y = 3, rule = B3/S23\"";
                        broken_header = Some(Error::invalid(cause).on_line(number));
                    }
                }
            }
        }
        lines.skip()?;
    }
    Err(match undotted {
        Some(number) => Error::invalid("in a picture with # for live cells, write dead cells as dots").on_line(number),
        None => Error::invalid(NO_PATTERN),
    })
}

fn refuse_other_files(opening: &[u8]) -> Result<()> {
    if let Some((_, cause)) = OTHER_FILES.iter().find(|(start, _)| after(opening.trim_ascii_start(), start).is_some()) {
        return Err(Error::invalid(*cause));
    }
    if after(opening, "#MCell").is_some() {
        let game = whole_lines(opening).find_map(|line| after(line, "#GAME "));
        let family = game.map_or(String::new(), |game| format!(" (this one's rule family is {})", quote(game)));
        return Err(Error::unsupported(format!("MCell files are not supported{family}")));
    }
    if opening.iter().take(256).take_while(|&&byte| byte != b'!').any(|&byte| byte == 0) {
        return Err(Error::invalid("this is binary data, or UTF-16 with no byte-order mark, and not a pattern file"));
    }
    Ok(())
}

fn is_note_or_blank(line: &[u8]) -> bool {
    matches!(line.first(), None | Some(b'#' | b'!'))
}

/// Whether the rows of `#` and `.` that start here are a picture. If not, they are comments, such as a ruled line.
fn is_hash_picture(ahead: &[u8], follows_comment: bool, needs_dots: bool) -> Result<bool> {
    let is_in_picture = |line: &&[u8]| plaintext::is_hash_row(line) || line.is_empty() && !follows_comment;
    let rows = Vec::from_iter(whole_lines(ahead).take_while(is_in_picture));
    let mut below = whole_lines(ahead).skip(rows.len()).filter(|line| !line.is_empty());
    let has = |cell| rows.iter().any(|row| row.contains(&cell));
    let is_cells = |line: &[u8]| {
        let runs = rle::RleGuess::at([line]);
        announced(line).is_some() || apgcode::is_code(line) || runs.telling && runs.closed
    };
    let is_picture = match (has(b'#'), has(b'.')) {
        (true, true) => !below.any(is_cells),
        (true, false) => !needs_dots && (rows.len() > 1 || !follows_comment) && below.next().is_none(),
        (false, _) => false,
    };
    if is_picture && follows_comment && rows.len() > 1 && !rows[0].contains(&b'.') && rows[0].len() != rows[1].len() {
        return Err(Error::invalid(
            "this could be a comment or a row of cells; fill the rows with dots to one width, or start comments with !",
        ));
    }
    Ok(is_picture)
}

/// The format that a trimmed line opens.
pub(super) fn announced(line: &[u8]) -> Option<Format> {
    if rle::is_header(line) {
        Some(Format::Rle)
    } else if after(line, "#Life").is_some_and(|version| version.trim_ascii_start().starts_with(b"1.0")) {
        Some(Format::Life106)
    } else {
        after(line, "[M2]").map(|_| Format::Macrocell)
    }
}

/// The format of the cells that start here with no header, if any do.
fn bare(ahead: &[u8], is_first: bool) -> Option<Format> {
    let first = whole_lines(ahead).next()?;
    let runs = rle::RleGuess::at(whole_lines(ahead));
    let is_row = |line: &&[u8]| plaintext::is_row(line) || plaintext::is_counted_row(line);
    let rows: Vec<&[u8]> = whole_lines(ahead).filter(|line| !line.is_empty()).take_while(is_row).collect();
    let has = |cells: &[u8]| rows.iter().any(|row| row.iter().any(|cell| cells.contains(cell)));
    // With counts, small letters and no dots, they are the lines of RLE.
    let is_runs = has(b"23456789") && !has(b".O*");
    let rows_tell = !is_runs && (has(b".") && has(b"Oo*") || rows.len() > 1 && has(b"Oo"));
    // A comment below dblife's rows is not the `!` that ends RLE.
    let after_rows = whole_lines(ahead).filter(|line| !line.is_empty()).nth(rows.len());
    let is_dblife = rows_tell && rows.len() > 1 && after_rows.is_some_and(|line| line.starts_with(b"!"));
    if runs.telling && runs.closed && !is_dblife {
        return Some(Format::Rle);
    }
    if rows_tell && rows.len() > 1 {
        return Some(Format::Plaintext);
    }
    if whole_lines(ahead).any(|line| announced(line).is_some()) {
        return None;
    }
    let is_all =
        |fits: fn(&[u8]) -> bool| is_first && whole_lines(ahead).all(|line| is_note_or_blank(line) || fits(line));
    let is_one_word =
        is_first && trim(ahead) == first && !first.iter().any(|&byte| byte == b' ' || byte.is_ascii_uppercase());
    if apgcode::is_code(first) {
        Some(Format::Apgcode)
    } else if is_all(|line| coordinates(line).is_some() && !line.contains(&b',')) {
        Some(Format::Life106)
    } else if rows_tell || is_all(plaintext::is_row) {
        Some(Format::Plaintext)
    } else if runs.telling && runs.whole || runs.closed && is_one_word || rle::resembles(first) {
        // Where a line only resembles cells, their reader will say what is wrong with it.
        Some(Format::Rle)
    } else {
        plaintext::resembles(first).then_some(Format::Plaintext)
    }
}

/// Reads what follows a pattern, keeping its comments and warning of a second pattern.
pub(super) fn read_trailer(lines: &mut Lines, notes: &mut Notes, format: Format) -> Result<()> {
    let (own_comments, last) = (notes.comments.len(), lines.number + MAX_LINES);
    while let (number, Some(line)) = (lines.number, lines.peek()?)
        && number < last
    {
        let (runs, text) = (rle::RleGuess::at([trim(line)]), trim(line));
        let is_picture_row = plaintext::is_any_row(text) && (text.contains(&b'.') || !text.contains(&b'#'));
        let is_rows = after(text, "!Name:").is_some() || format != Format::Rle && is_picture_row;
        let is_json = json::opens(text) && text.windows(12).any(|key| key == b"\"population\"");
        if announced(text).is_some() || apgcode::is_code(text) || runs.telling && runs.closed || is_rows || is_json {
            notes.comments.truncate(own_comments);
            notes.warnings.push(format!("line {number}: a second pattern starts here; {ONLY_THE_FIRST}"));
            break;
        }
        if text.starts_with(b"#") || text.starts_with(b"!") && format == Format::Plaintext {
            notes.take_comment(trim_start(line)).map_err(|error| error.on_line(number))?;
        }
        lines.skip()?;
    }
    Ok(())
}
