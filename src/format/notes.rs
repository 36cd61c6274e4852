//! What a file says about its cells, in `#` and `!` lines: name, comments, rule, position and generation.

use num_bigint::BigUint;

use super::{
    Loaded, ReadOptions, inversion_warning,
    lines::{after, quote},
};
use crate::life::{Error, Pattern, Point, Result, Rulestring};

/// The most memory that one file's comments may take.
const MAX_COMMENT_BYTES: usize = 32 << 20;
/// Reading a number takes quadratic time. This is room for 2^33000.
const MAX_GENERATION_DIGITS: usize = 10_000;
/// Golly takes whatever passes 20,000 bytes for a new line, and so for cells. A character has up to four.
const MAX_NOTE_CHARACTERS: usize = 4096;

/// How plaintext credits the author, for whom RLE has `#O`.
pub(super) const AUTHOR: &str = "Author: ";

#[derive(Default)]
pub(super) struct Notes {
    pub name: Option<String>,
    pub comments: Vec<String>,
    comment_bytes: usize,
    /// The rule as written, and its line.
    pub rule: Option<(String, u64)>,
    pub position: Option<Point>,
    generation: BigUint,
    pub warnings: Vec<String>,
}

impl Notes {
    /// Takes a line that starts with `#` or `!`, from above the cells.
    pub fn take(&mut self, line: &[u8], number: u64) -> Result<()> {
        if let Some(fields) = after(line, "#CXRLE") {
            let mut fields = fields.split(u8::is_ascii_whitespace);
            return fields.try_for_each(|field| self.take_extension(field)).map_err(|error| error.on_line(number));
        }
        let lettered = |letter| after(line, letter).filter(|rest| rest.first().is_none_or(u8::is_ascii_whitespace));
        let name = lettered("#N").or_else(|| after(line, "!Name:")).or_else(|| after(line, "#D Name:"));
        let rule = lettered("#R").or_else(|| after(line, "!Rule:")).filter(|rule| is_rule(rule));
        match (name.map(<[u8]>::trim_ascii), rule) {
            (Some(b""), _) => {}
            (Some(name), _) if self.name.is_none() => self.name = Some(text(name)),
            (_, Some(rule)) => self.set_rule(rule, number),
            // XLife's places for the corner, which Golly passes over in RLE.
            _ if lettered("#P").or_else(|| lettered("#R")).is_some_and(|rest| coordinates(rest).is_some()) => {}
            _ => self.take_comment(line).map_err(|error| error.on_line(number))?,
        }
        Ok(())
    }

    /// Takes a line that starts with `#` or `!` as a comment, whatever it says.
    pub fn take_comment(&mut self, line: &[u8]) -> Result<()> {
        let comment = match line.trim_ascii_end() {
            [b'#', b'O' | b'o', b' ' | b'\t', author @ ..] => format!("{AUTHOR}{}", text(author.trim_ascii())),
            [b'#', b'C' | b'c' | b'D' | b'd' | b'N' | b'O'] => String::new(),
            [b'#', b'C' | b'c' | b'D' | b'd' | b'N', b' ' | b'\t', rest @ ..] | [_, b' ', rest @ ..] => text(rest),
            line => text(&line[1..]),
        };
        self.comment_bytes += comment.len() + size_of::<String>();
        if self.comment_bytes > MAX_COMMENT_BYTES {
            return Err(Error::too_large(format!("the comments pass the limit of {} MiB", MAX_COMMENT_BYTES >> 20)));
        }
        self.comments.push(comment);
        Ok(())
    }

    fn take_extension(&mut self, field: &[u8]) -> Result<()> {
        let bad = |wanted| Error::invalid(format!("cannot read {}: expected {wanted}", quote(field)));
        if let Some(position) = after(field, "Pos=") {
            self.position = Some(coordinates(position).ok_or_else(|| bad("Pos=X,Y, with both between ±2^62"))?);
        } else if let Some(digits) = after(field, "Gen=") {
            let digits = Some(text(digits).replace(',', "")).filter(|digits| digits.len() <= MAX_GENERATION_DIGITS);
            let generation = digits.and_then(|digits| digits.parse().ok());
            self.generation = generation.ok_or_else(|| bad("a whole number, of at most 10,000 digits"))?;
        } else if !field.contains(&b'=') && field.iter().any(u8::is_ascii_digit) {
            return Err(bad("Pos=X,Y or Gen=N, with no spaces"));
        }
        Ok(())
    }

    pub fn set_rule(&mut self, rule: &[u8], number: u64) {
        self.rule = Some((text(rule).trim().into(), number));
    }

    pub fn rulestring(&self, options: &ReadOptions) -> Result<Rulestring> {
        match &self.rule {
            Some((rule, number)) => options.rulestring(Some(rule)).map_err(|error| error.on_line(*number)),
            None => options.rulestring(None),
        }
    }

    /// Gives bare cells their place, rule and description.
    pub fn apply(self, mut pattern: Pattern, options: &ReadOptions, line: u64) -> Result<Loaded> {
        let rulestring = self.rulestring(options)?;
        pattern.name = self.name;
        pattern.comments = self.comments;
        pattern.generation = self.generation;
        pattern.placed |= self.position.is_some();
        let corner = self.position.unwrap_or_default();
        pattern.shift(corner.x, corner.y)?;
        pattern.set_rule(rulestring)?;
        let (mut warnings, states_rule) = (self.warnings, self.rule.is_some());
        warnings.extend(inversion_warning(&pattern).filter(|_| states_rule));
        Ok(Loaded { pattern, warnings, line, states_rule, json: None })
    }
}

/// Whether the rest of a `#R` or `!Rule:` line is meant as a rule, and not as a place or a remark.
fn is_rule(rest: &[u8]) -> bool {
    let words = text(rest.trim_ascii());
    let is_remark = words.contains(' ') && !words.contains('/') && words.parse::<Rulestring>().is_err();
    !words.is_empty() && !is_remark
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

/// Two whole numbers, with spaces or a comma between them.
pub(super) fn coordinates(text: &[u8]) -> Option<Point> {
    let (x, y) = str::from_utf8(text.trim_ascii()).ok()?.split_once([' ', '\t', ','])?;
    Some(Point::new(x.parse().ok()?, y.trim_ascii_start().parse().ok()?))
}

/// Adds a name or a comment to `header`, behind `prefix`, in such a way that no reader can take it for anything else.
pub(super) fn push_note(header: &mut String, prefix: &str, note: &str) {
    let ends_line = |c: char| c.is_control() && c != '\t' || matches!(c, '\u{2028}' | '\u{2029}');
    let characters: Vec<char> = note.chars().map(|c| if ends_line(c) { ' ' } else { c }).collect();
    for piece in characters.chunks(MAX_NOTE_CHARACTERS).chain(note.is_empty().then_some(&[][..])) {
        header.push_str(format!("{prefix}{}", String::from_iter(piece)).trim_end());
        header.push('\n');
    }
}
