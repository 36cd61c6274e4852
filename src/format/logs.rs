//! The logs of search programs: Barrister's, LightCone's, and apgsearch's hauls.
//!
//! From the first line that only such a log has, the text is rewritten line for line as plain patterns one after
//! another. So the readers need not know of logs, and their messages still name the right line.

use std::io::{self, Cursor, Read};

use super::{
    apgcode,
    lines::{Lines, after, trim, whole_lines},
    rle,
};
use crate::life::Result;

/// Lines above a pattern. LightCone puts the pattern on the same line.
const LABELS: [&str; 7] =
    ["Winner:", "Winner!", "Completed:", "All solutions:", "Unique perturbations:", "Filtered:", "Summary!"];
/// The starts of lines that report progress, and no result.
const REMARKS: [&str; 7] = [
    "Current configuration:",
    "Current problem:",
    "Bloom filter ",
    "Oscillating! Period:",
    "Known Rotor:",
    "New Rotor:",
    FAILURE,
];
/// Barrister follows this line with an empty pattern.
const FAILURE: &str = "Completion Failed:";
const CENSUS: &str = "@CENSUS TABLE";
/// The most lines of a haul that stand above that one.
const HEADER_LINES: usize = 32;

/// Whether a log starts at the next line. If so, the rest of the text is rewritten.
pub(super) fn enter(lines: &mut Lines) -> Result<bool> {
    let starts = match lines.peek()?.map(trim) {
        // Golly's rule tables have such lines too.
        Some([b'@', ..]) => whole_lines(lines.ahead()?).take(HEADER_LINES).any(|line| line == CENSUS.as_bytes()),
        line => line.is_some_and(is_label_or_remark),
    };
    if starts {
        let log = std::mem::replace(lines, Lines::of_part(Vec::new(), 0));
        let number = log.number;
        *lines = Lines::new(Box::new(Log { lines: log, line: Cursor::default(), place: Place::Patterns, rule: None }));
        lines.number = number;
    }
    Ok(starts)
}

fn after_label(line: &[u8]) -> Option<&[u8]> {
    LABELS.iter().find_map(|label| line.strip_prefix(label.as_bytes())).map(trim)
}

fn is_label_or_remark(line: &[u8]) -> bool {
    after_label(line).is_some() || REMARKS.iter().any(|remark| line.starts_with(remark.as_bytes()))
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Patterns,
    AfterFailure,
    /// A haul's lines of an object and its count.
    Census,
    /// A haul's lines of an object and the soups that gave it.
    Samples,
}

struct Log<'a> {
    lines: Lines<'a>,
    /// What is left of the line that was last rewritten.
    line: Cursor<Vec<u8>>,
    place: Place,
    /// That of the haul.
    rule: Option<Vec<u8>>,
}

impl Log<'_> {
    /// What stands for a trimmed line, or `None` if it stays as it is.
    fn rewrite(&mut self, line: &[u8]) -> Result<Option<Vec<u8>>> {
        const BLANK: Option<Vec<u8>> = Some(Vec::new());
        if line.starts_with(b"@") {
            if let Some(rule) = after(line, "@RULE") {
                self.rule = Some(rule.trim_ascii().into());
            }
            self.place = if after(line, "@SAMPLE").is_some() { Place::Samples } else { Place::Census };
            return Ok(BLANK);
        }
        if is_label_or_remark(line) {
            self.place = if line.starts_with(FAILURE.as_bytes()) { Place::AfterFailure } else { Place::Patterns };
            let pattern = after_label(line).filter(|rest| !rest.starts_with(b"@") && !is_label_or_remark(rest));
            return Ok(Some(pattern.unwrap_or_default().into()));
        }
        let mut words = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        let Some(first) = words.next() else { return Ok(None) };
        let is_entry = first.len() < line.len()
            && (apgcode::is_code(first) || words.all(|word| word.iter().all(u8::is_ascii_digit)));
        // A haul opens with its author's token, or with "testing".
        let is_token = line == b"testing" || line.starts_with(b"payosha256:");
        let place = self.place;
        Ok(match place {
            Place::AfterFailure => {
                self.place = Place::Patterns;
                BLANK.filter(|_| line.iter().all(|byte| b"0123456789$!".contains(byte)))
            }
            Place::Census if is_entry => Some(self.census_entry(first)),
            Place::Samples if is_entry || is_token => BLANK,
            // Barrister's patterns, and the summaries of both programs, have no closing `!`.
            Place::Patterns if line.ends_with(b"$") && self.is_at_end_of_pattern()? => Some([line, b"!"].concat()),
            // The summary of a search that found nothing.
            Place::Patterns if line == b"x = 0, y = 0, rule = B3/S23" && self.is_at_end_of_pattern()? => BLANK,
            _ => None,
        })
    }

    fn census_entry(&self, object: &[u8]) -> Vec<u8> {
        // Other labels, such as PATHOLOGICAL, have no more cells than those with this prefix.
        let prefix: &[u8] = if apgcode::is_code(object) { b"" } else { b"zz_" };
        match &self.rule {
            Some(rule) => [prefix, object, b"/", rule].concat(),
            None => [prefix, object].concat(),
        }
    }

    /// Whether the next line that is not blank, if there is one, is the log's own.
    fn is_at_end_of_pattern(&mut self) -> Result<bool> {
        let ends = |line: &[u8]| is_label_or_remark(line) || rle::is_header(line);
        Ok(match self.lines.peek()?.map(trim) {
            Some([]) => whole_lines(self.lines.ahead()?).find(|line| !line.is_empty()).is_none_or(ends),
            line => line.is_none_or(ends),
        })
    }

    fn next_line(&mut self) -> Result<Vec<u8>> {
        let mut line = Vec::new();
        if self.lines.peek()?.is_some() {
            self.lines.take_line(&mut line)?;
            if let Some(rewritten) = self.rewrite(trim(&line))? {
                line = rewritten;
                line.push(b'\n');
            }
        }
        Ok(line)
    }
}

impl Read for Log<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.line.position() == self.line.get_ref().len() as u64 {
            self.line = Cursor::new(self.next_line().map_err(io::Error::other)?);
        }
        self.line.read(out)
    }
}
