//! Writing RLE: two-state, or in the History form of the rule when there are marks to keep.

use std::io::{self, Write};

use super::text::{PHRASES, RunWriter};
use crate::{
    format::{
        Format, expanded,
        notes::{AUTHOR, push_note},
    },
    life::{Pattern, Point, Rect, Result, Strips, merge_rows, ones},
};

pub(in crate::format) fn write(pattern: &Pattern, out: &mut dyn Write) -> Result<()> {
    let (cells, frame) = (expanded(pattern, Format::Rle)?, pattern.frame());
    let is_marked = pattern.has_marks();

    let mut header = format!("#CXRLE Pos={},{}", frame.x, frame.y);
    if pattern.generation.bits() > 0 {
        header += &format!(" Gen={}", pattern.generation);
    }
    header.push('\n');
    pattern.name.iter().for_each(|name| push_note(&mut header, "#N ", name));
    for comment in &pattern.comments {
        match comment.strip_prefix(AUTHOR).filter(|author| author.starts_with(char::is_alphanumeric)) {
            Some(author) => push_note(&mut header, "#O ", author),
            None => push_note(&mut header, "#C ", comment),
        }
    }
    let rule = pattern.rule_for_marks();
    header += &format!("x = {}, y = {}, rule = {rule}\n", frame.width, frame.height);
    out.write_all(header.as_bytes())?;

    if is_marked {
        Ok(RunWriter::write(out, |text| encode_states(&cells, pattern, frame, text))?)
    } else {
        Ok(RunWriter::write(out, |text| encode_two_states(&cells, frame, text))?)
    }
}

/// An edge is a cell that differs from its left neighbour. Each turn of the inner loop writes the run that ends at
/// the next edge, and then looks up all those that end in the following eight cells.
#[inline(always)]
fn encode_two_states(cells: &Strips, frame: Rect, text: &mut RunWriter) -> io::Result<()> {
    let mut cursor = frame.corner();
    for (start, words) in cells.strips() {
        if start.y != cursor.y {
            text.push(start.y.abs_diff(cursor.y), b'$');
            cursor = Point::new(frame.x, start.y);
        }
        let (mut tag, mut carry) = (b'b', 0);
        for index in 0..=words.len() {
            let (x, word) = (start.x + 64 * index as i64, words.get(index).copied().unwrap_or(0));
            let mut edges = word ^ (word << 1 | carry);
            while edges != 0 {
                let edge = edges.trailing_zeros();
                text.push((x + i64::from(edge)).wrapping_sub(cursor.x) as u64, tag);
                let phrase = &PHRASES[(word >> edge & 1) as usize][usize::from((edges >> edge >> 1) as u8)];
                text.push_phrase(phrase);
                cursor.x = x + i64::from(edge) + i64::from(phrase.cells);
                tag = phrase.next_tag;
                edges &= !0x1ff << edge;
            }
            carry = word >> 63;
            text.flush_if_full()?;
        }
    }
    Ok(())
}

fn encode_states(cells: &Strips, pattern: &Pattern, frame: Rect, text: &mut RunWriter) -> io::Result<()> {
    let layers = [cells, &pattern.fixed, &pattern.history, &pattern.steady, &pattern.wanted];
    let unknown = if pattern.needs_bellman_form() { b'E' } else { b'B' };
    let mut cursor = frame.corner();
    for row in merge_rows(layers.iter().flat_map(|layer| layer.surroundings(0))) {
        if row.y != cursor.y {
            text.push(row.y.abs_diff(cursor.y), b'$');
            cursor = Point::new(frame.x, row.y);
        }
        let (mut tag, mut carries) = (b'.', [0; 5]);
        for x in (row.x..=row.right()).step_by(64) {
            let words = layers.map(|layer| if x < row.right() { layer.word_at(Point::new(x, row.y)) } else { 0 });
            for edge in ones((0..5).fold(0, |edges, i| edges | words[i] ^ (words[i] << 1 | carries[i]))) {
                text.push((x + edge).abs_diff(cursor.x), tag);
                cursor.x = x + edge;
                tag = match words.map(|word| word >> edge & 1 == 1) {
                    [true, true, _, true, _] => b'E',
                    [true, true, ..] => b'C',
                    [true, false, ..] => b'A',
                    [false, true, .., true] => b'F',
                    [false, true, ..] => b'D',
                    [false, false, true, ..] => unknown,
                    [false, false, false, ..] => b'.',
                };
            }
            carries = words.map(|word| word >> 63);
            text.flush_if_full()?;
        }
    }
    Ok(())
}
