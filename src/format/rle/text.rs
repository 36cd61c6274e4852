//! Runs as text, wrapped at 70 columns with no run split between lines.
//!
//! Runs are first written with no thought of lines, which are cut a buffer at a time.

use std::io::{self, Write};

const LINE_WIDTH: usize = 70;
const FLUSH_AT: usize = 1 << 15;
/// The spare room holds the runs of one word and a row's end.
const CAPACITY: usize = FLUSH_AT + 512;

/// The two-state runs that end within eight cells of a run's start.
#[derive(Clone, Copy)]
pub(super) struct Phrase {
    /// No run takes more characters than it has cells.
    text: [u8; 8],
    length: u8,
    /// The cells that these runs cover.
    pub cells: u8,
    /// The tag of the run that follows them.
    pub next_tag: u8,
}

/// Indexed by the lowest bit of the first run's tag, then by which of the eight following cells start a run.
pub(super) static PHRASES: [[Phrase; 256]; 2] = {
    let mut phrases = [[Phrase { text: [0; 8], length: 0, cells: 0, next_tag: 0 }; 256]; 2];
    let mut index = 0;
    while index < 512 {
        let (phrase, mut edges) = (&mut phrases[index / 256][index % 256], index as u8);
        phrase.next_tag = b"bo"[index / 256];
        while edges != 0 {
            let count = edges.trailing_zeros() as u8 + 1 - phrase.cells;
            phrase.text[phrase.length as usize] = b'0' + count;
            phrase.length += (count > 1) as u8;
            phrase.text[phrase.length as usize] = phrase.next_tag;
            phrase.length += 1;
            phrase.cells += count;
            phrase.next_tag ^= b'b' ^ b'o';
            edges &= edges - 1;
        }
        index += 1;
    }
    phrases
};

pub(super) struct RunWriter<'a> {
    out: &'a mut dyn Write,
    runs: &'a mut [u8; CAPACITY],
    length: usize,
}

impl RunWriter<'_> {
    /// Writes the runs that `encode` pushes, and the closing `!`.
    #[inline(always)]
    pub fn write(out: &mut dyn Write, encode: impl FnOnce(&mut RunWriter) -> io::Result<()>) -> io::Result<()> {
        let mut text = RunWriter { out, runs: &mut [0; CAPACITY], length: 0 };
        encode(&mut text)?;
        text.push(1, b'!');
        let rest = write_full_lines(&mut text.runs[..text.length], text.out)?;
        text.runs[rest] = b'\n';
        text.out.write_all(&text.runs[..=rest])
    }

    /// Adds a run, unless its count is 0.
    #[inline(always)]
    pub fn push(&mut self, count: u64, tag: u8) {
        if !(1..10).contains(&count) {
            self.length += spell(count, tag, &mut self.runs[self.length..]);
            return;
        }
        // With no branch on the count: the tag overwrites the digit of a run of one.
        let digits = usize::from(count > 1);
        self.runs[self.length] = b'0' + count as u8;
        self.runs[self.length + digits] = tag;
        self.length += digits + 1;
    }

    #[inline(always)]
    pub fn push_phrase(&mut self, phrase: &Phrase) {
        self.runs[self.length..][..8].copy_from_slice(&phrase.text);
        self.length += usize::from(phrase.length);
    }

    #[inline(always)]
    pub fn flush_if_full(&mut self) -> io::Result<()> {
        if self.length >= FLUSH_AT {
            self.length = write_full_lines(&mut self.runs[..self.length], self.out)?;
        }
        Ok(())
    }
}

/// Returns the number of characters.
fn spell(mut count: u64, tag: u8, out: &mut [u8]) -> usize {
    let Some(digits) = count.checked_ilog10().map(|log| log as usize + 1) else { return 0 };
    for digit in out[..digits].iter_mut().rev() {
        *digit = b'0' + (count % 10) as u8;
        count /= 10;
    }
    out[digits] = tag;
    digits + 1
}

/// Moves the runs of the last line, which may yet grow, to the front, and returns their length.
fn write_full_lines(runs: &mut [u8], out: &mut dyn Write) -> io::Result<usize> {
    let (mut lines, mut start) = (Vec::with_capacity(runs.len() + runs.len() / 32), 0);
    while let Some(line) = runs[start..].first_chunk::<LINE_WIDTH>().filter(|_| runs.len() - start > LINE_WIDTH) {
        // Nearly every line ends in a tag or in one digit, and which of the two cannot be predicted.
        let mut width = LINE_WIDTH - usize::from(line[LINE_WIDTH - 1].is_ascii_digit());
        while line[width - 1].is_ascii_digit() {
            width -= 1;
        }
        lines.extend_from_slice(line);
        lines.truncate(lines.len() - (LINE_WIDTH - width));
        lines.push(b'\n');
        start += width;
    }
    out.write_all(&lines)?;
    runs.copy_within(start.., 0);
    Ok(runs.len() - start)
}
