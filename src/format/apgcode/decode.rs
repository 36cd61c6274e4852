//! Reading an apgcode, alone or as Catagolue's addresses have it: `…/object/xs4_33/b3s23`.

use super::{BAND, DIGITS};
use crate::{
    format::{
        lines::{Lines, MAX_LINE, after, not_a_cell, trim},
        notes::Notes,
    },
    life::{Error, Pattern, Point, Result, Strips, ones},
};

struct Code<'a> {
    kind: String,
    number: &'a str,
    cells: &'a str,
    rule: Option<&'a str>,
}

impl<'a> Code<'a> {
    fn split(line: &'a [u8]) -> Option<Self> {
        let is_address = after(line, "http").is_some();
        if line.contains(&b' ')
            || !is_address && !matches!(line.first()?.to_ascii_lowercase(), b'x' | b'y' | b'z' | b'o')
        {
            return None;
        }
        let text = str::from_utf8(line).ok()?;
        let text = if is_address { text.split_once("/object/")?.1 } else { text };
        let (code, rule) = text
            .trim_end_matches('/')
            .split_once('/')
            .map_or((text.trim_end_matches('/'), None), |(code, rule)| (code, Some(rule)));
        let (prefix, cells) = code.split_once('_')?;
        let (kind, number) = prefix.split_at_checked(2)?;
        let kind = kind.to_ascii_lowercase();
        let is_known = match kind.as_str() {
            "xs" | "xp" | "xq" | "yl" => !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit()),
            "ov" | "zz" => number.is_empty(),
            _ => false,
        };
        (is_known && !code.contains('.')).then_some(Self { kind, number, cells, rule })
    }

    fn decode(&self) -> Result<Strips> {
        if !self.kind.starts_with('x') {
            return Err(Error::unsupported("only apgcodes that start with xs, xp or xq spell out their cells"));
        }
        if self.cells.contains('_') {
            return Err(Error::unsupported("apgcodes with more than two states, as in Generations, are not supported"));
        }
        let (mut points, mut cursor) = (Vec::new(), Point::default());
        let mut digits = self.cells.bytes().enumerate().map(|(at, byte)| {
            let value = DIGITS.iter().position(|&digit| digit == byte.to_ascii_lowercase());
            value.map(|value| value as i64).ok_or_else(|| not_a_cell(&self.cells.as_bytes()[at..], "an apgcode"))
        });
        let cut_off = || Error::invalid("the apgcode is cut off");
        while let Some(digit) = digits.next() {
            match digit? {
                column @ ..32 => {
                    points.extend(ones(column as u64).map(|dy| cursor.offset(0, dy)));
                    cursor.x += 1;
                }
                w_or_x @ (32 | 33) => cursor.x += w_or_x - 30,
                34 => cursor.x += 4 + digits.next().ok_or_else(cut_off)??,
                _ => cursor = Point::new(0, cursor.y + BAND as i64),
            }
        }
        if self.cells.is_empty() {
            return Err(cut_off());
        }
        if self.kind == "xs" && self.number.parse() != Ok(points.len()) {
            let (stated, found) = (self.number, points.len());
            return Err(Error::invalid(format!(
                "the apgcode promises {stated:.20} cells but has {found}; is it cut off?"
            )));
        }
        Strips::from_points(points)
    }
}

/// Whether a trimmed line is meant as an apgcode, sound or not.
pub(crate) fn is_code(line: &[u8]) -> bool {
    Code::split(line).is_some()
}

pub(in crate::format) fn read(lines: &mut Lines, notes: &mut Notes) -> Result<Pattern> {
    let (number, line) = (lines.number, lines.peek()?.unwrap_or_default());
    if line.len() >= MAX_LINE {
        return Err(Error::too_large(format!("an apgcode must be shorter than {} MiB", MAX_LINE >> 20)));
    }
    let code = Code::split(trim(line)).ok_or_else(|| Error::invalid("cannot read this apgcode").on_line(number))?;
    code.rule.iter().for_each(|rule| notes.set_rule(rule.as_bytes(), number));
    let cells = code.decode().map_err(|error| error.on_line(number))?;
    lines.skip()?;
    Ok(Pattern { cells, ..Pattern::default() })
}
