//! What a mosaic shows: an image or some text, turned into a shade for each cell.

mod contrast;
mod photo;
mod resample;
mod text;

use std::fmt;

use self::{photo::Photo, text::Text};
use crate::life::{Rect, Result};

/// An image or a text to make a [`Mosaic`](crate::Mosaic) of.
pub struct Motif(Medium);

enum Medium {
    Photo(Photo),
    Text(Text),
}

impl Motif {
    /// The most pixels that an image may have: 16,384².
    pub const MAX_PIXELS: u64 = 1 << 28;

    /// The most characters that a text may have.
    pub const MAX_CHARACTERS: usize = 10_000;

    /// Decodes a PNG, JPEG, GIF or WebP file, of which an animation gives its first frame.
    pub fn image(file: &[u8]) -> Result<Self> {
        Ok(Self(Medium::Photo(Photo::decode(file)?)))
    }

    /// An image from its grey values, row after row, each from 0 for black to 1 for white.
    pub fn grey(width: u32, height: u32, values: &[f32]) -> Result<Self> {
        Ok(Self(Medium::Photo(Photo::of_grey(width, height, values)?)))
    }

    /// Sets lines of text, centred, in a TrueType or OpenType font file or else in Noto Sans Bold.
    pub fn text(text: &str, font: Option<Vec<u8>>) -> Result<Self> {
        Ok(Self(Medium::Text(Text::set(text, font)?)))
    }

    pub(crate) fn is_text(&self) -> bool {
        matches!(self.0, Medium::Text(_))
    }

    /// The height, in cells, that goes with a width.
    pub(crate) fn height_for(&self, width: u64) -> u64 {
        match &self.0 {
            Medium::Photo(photo) => scaled(width, photo.size().1, photo.size().0),
            Medium::Text(text) => text.height_for(width),
        }
    }

    /// For text on a board of this size, the font's size in cells.
    pub(crate) fn font_size(&self, board: Rect) -> Option<f32> {
        let Medium::Text(text) = &self.0 else { return None };
        Some(text.font_size(board))
    }

    /// A shade from 0 to 255 for each cell of a board at 0,0, row after row. The motif is centred, and as large as fits.
    pub(crate) fn shades(&self, board: Rect, invert: bool, contrast: f64) -> Vec<u8> {
        match &self.0 {
            Medium::Photo(photo) => {
                let height = self.height_for(board.width).min(board.height);
                let width = if height < self.height_for(board.width) {
                    scaled(height, photo.size().0, photo.size().1).min(board.width)
                } else {
                    board.width
                };
                let corner =
                    board.corner().offset((board.width - width) as i64 / 2, (board.height - height) as i64 / 2);
                photo.shades(board, Rect::new(corner.x, corner.y, width, height), invert, contrast)
            }
            Medium::Text(text) => {
                let mut shades = text.shades(board);
                shades.iter_mut().filter(|_| invert).for_each(|shade| *shade = !*shade);
                shades
            }
        }
    }
}

impl fmt::Debug for Motif {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Motif").field("is_text", &self.is_text()).finish_non_exhaustive()
    }
}

/// `length` times a ratio, to the nearest whole cell, and at least one.
fn scaled(length: u64, numerator: u32, denominator: u32) -> u64 {
    ((length as f64 * f64::from(numerator) / f64::from(denominator)).round() as u64).max(1)
}
