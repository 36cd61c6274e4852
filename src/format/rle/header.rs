//! RLE's header line: `x = 3, y = 3, rule = B3/S23`.

use super::glance::RleGuess;
use crate::{
    format::lines::{after, after_space, quote},
    life::{Error, Result},
};

#[derive(Default)]
pub(super) struct Header<'a> {
    pub width: u64,
    pub height: u64,
    pub rule: Option<&'a [u8]>,
    /// The cells that follow on the same line, as they do when a paste loses its line ends.
    pub cells: &'a [u8],
}

fn skip_spaces(mut text: &[u8]) -> &[u8] {
    while let Some(rest) = after_space(text.trim_ascii_start()) {
        text = rest;
    }
    text.trim_ascii_start()
}

/// The key of a `key = value` field at the start of `text`, and all that follows its sign.
fn field(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let (key, rest) = text.split_at(text.iter().take(16).take_while(|byte| byte.is_ascii_alphabetic()).count());
    let value = skip_spaces(rest).strip_prefix(b"=")?;
    (!key.is_empty()).then(|| (key, skip_spaces(value)))
}

fn skip_separators(text: &[u8]) -> &[u8] {
    let text = skip_spaces(text);
    skip_spaces(text.strip_prefix(b",").or(text.strip_prefix(b";")).unwrap_or(text))
}

pub(in crate::format) fn is_header(line: &[u8]) -> bool {
    matches!(field(line), Some((b"x" | b"X", _))) && !is_prose(line)
}

/// Whether a line is a sentence that only starts as a header does, such as "x = 5 is the best size".
fn is_prose(text: &[u8]) -> bool {
    const LOOKED_AT: usize = 256;
    let mut rest = text[..text.len().min(LOOKED_AT)].split(|&byte| byte == b'\n').next().unwrap_or_default();
    if field(rest).is_none() {
        return false;
    }
    while let Some((b"x" | b"X" | b"y" | b"Y", value)) = field(rest) {
        rest = skip_separators(&value[value.iter().take_while(|byte| byte.is_ascii_digit()).count()..]);
    }
    let words = rest.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    let opens_with_words = words.take(2).filter(|word| word.iter().all(u8::is_ascii_lowercase)).count() == 2;
    let may_hold_more = (0..rest.len()).any(|at| after(&rest[at..], "rule").is_some() || b"=$".contains(&rest[at]));
    opens_with_words && !may_hold_more && !RleGuess::at([rest]).whole
}

/// The rule on a line that has only that field, as when mail wraps a header.
pub(in crate::format) fn rule_field(line: &[u8]) -> Option<&[u8]> {
    field(line).filter(|(key, _)| key.eq_ignore_ascii_case(b"rule")).map(|(_, rule)| rule)
}

/// Whether a line of other text has a header's fields in it, which must not be passed over as a title.
pub(in crate::format) fn mentions_header(line: &[u8]) -> bool {
    !is_prose(line)
        && (0..line.len().min(256)).any(|at| {
            ["x", "rule"]
                .iter()
                .filter_map(|key| after(&line[at..], key))
                .any(|rest| matches!(skip_spaces(rest).first(), Some(b'=' | b':')))
        })
}

impl<'a> Header<'a> {
    /// Golly does not rely on the size, so one that makes no sense counts as none. Unknown fields are passed over.
    pub fn parse(line: &'a [u8]) -> Result<Self> {
        let (mut header, mut rest) = (Self::default(), line);
        while let Some((key, tail)) = field(rest) {
            let is_rule = after(key, "rule").is_some() || key.eq_ignore_ascii_case(b"r");
            let length = if is_rule {
                rule_length(tail)
            } else {
                tail.iter().take_while(|byte| byte.is_ascii() && !b" \t,;".contains(byte)).count()
            };
            let (value, tail) = tail.split_at(length);
            let size = || match str::from_utf8(value).map(str::parse::<u64>) {
                Ok(Ok(size)) => Ok(size),
                _ if value.iter().all(|byte| byte.is_ascii_digit() || *byte == b'-') => Ok(0),
                _ => Err(bad_header(line)),
            };
            match key {
                b"x" | b"X" => header.width = size()?,
                b"y" | b"Y" => header.height = size()?,
                _ if is_rule => header.rule = Some(value).filter(|rule| !rule.is_empty()),
                _ => {}
            }
            rest = skip_separators(tail);
        }
        if !rest.is_empty() && !starts_cells(rest) {
            return Err(bad_header(line));
        }
        Ok(Self { cells: rest, ..header })
    }
}

fn bad_header(line: &[u8]) -> Error {
    Error::invalid(format!("expected a header such as \"x = 3, y = 3, rule = B3/S23\", found {}", quote(line)))
}

fn starts_cells(text: &[u8]) -> bool {
    let word = text.split(u8::is_ascii_whitespace).next().unwrap_or_default();
    let glance = RleGuess::at([word]);
    glance.closed || glance.telling && glance.whole
}

/// A rule may have commas and spaces in it, so it runs up to the next field, the cells or the end of the line.
fn rule_length(text: &[u8]) -> usize {
    const LONGEST_RULE: usize = 1024;
    let ends_at = |&at: &usize| {
        let rest = skip_separators(&text[at..]);
        b" \t,;".contains(&text[at]) && (rest.is_empty() || field(rest).is_some() || starts_cells(rest))
    };
    (0..text.len().min(LONGEST_RULE)).find(ends_at).unwrap_or(text.len())
}
