//! An image file, as grey values and opacities.

use std::io::Cursor;

use image::{DynamicImage, ImageBuffer, ImageDecoder, ImageError, ImageFormat, ImageReader, LumaA};

use super::{Motif, contrast, resample::resample};
use crate::life::{Error, Rect, Result};

pub(super) struct Photo {
    pixels: ImageBuffer<LumaA<u16>, Vec<u16>>,
    /// For each grey value, the sum of the opacities of the pixels that have it.
    histogram: Vec<u64>,
}

impl Photo {
    pub fn decode(file: &[u8]) -> Result<Self> {
        let format = image::guess_format(file).ok().filter(ImageFormat::reading_enabled);
        let format = format.ok_or_else(|| Error::invalid("this is not a PNG, JPEG, GIF or WebP image"))?;
        let damaged = |error: ImageError| Error::invalid(format!("the image is damaged or cut short: {error}"));
        let mut decoder = ImageReader::with_format(Cursor::new(file), format).into_decoder().map_err(damaged)?;
        let (width, height) = decoder.dimensions();
        check_size(width, height)?;
        if format == ImageFormat::Jpeg && !jpeg_has_end(file) {
            return Err(Error::invalid("the image is damaged or cut short: its data has no end"));
        }
        let orientation = decoder.orientation().map_err(damaged)?;
        let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
        image.apply_orientation(orientation);
        Ok(Self::new(image.into_luma_alpha16()))
    }

    pub fn of_grey(width: u32, height: u32, values: &[f32]) -> Result<Self> {
        check_size(width, height)?;
        if values.len() as u64 != u64::from(width) * u64::from(height) {
            return Err(Error::invalid(format!("{} grey values do not make {width}x{height} pixels", values.len())));
        }
        if let Some(stray) = values.iter().find(|value| !(0.0..=1.0).contains(*value)) {
            return Err(Error::invalid(format!("the grey value {stray} is not between 0 and 1")));
        }
        let grey = |x, y| (values[y as usize * width as usize + x as usize] * f32::from(u16::MAX)).round() as u16;
        Ok(Self::new(ImageBuffer::from_fn(width, height, |x, y| LumaA([grey(x, y), u16::MAX]))))
    }

    fn new(pixels: ImageBuffer<LumaA<u16>, Vec<u16>>) -> Self {
        let mut histogram = vec![0; 1 << 16];
        pixels.pixels().for_each(|&LumaA([grey, opacity])| histogram[usize::from(grey)] += u64::from(opacity));
        Self { pixels, histogram }
    }

    pub fn size(&self) -> (u32, u32) {
        self.pixels.dimensions()
    }

    /// The shades of a board, with the image in `area`. What is transparent stays empty, inverted or not.
    pub fn shades(&self, board: Rect, area: Rect, invert: bool, contrast: f64) -> Vec<u8> {
        let mut curve = contrast::curve(&self.histogram, contrast);
        curve.iter_mut().for_each(|light| *light = if invert { 1.0 - *light } else { *light } * (255.0 / 65_535.0));
        let shade = |&[grey, opacity]: &[u16; 2]| curve[usize::from(grey)] * f32::from(opacity);
        let shades = resample(self.pixels.as_chunks().0, self.pixels.width() as usize, shade, board, area);
        contrast::sharpened(shades, board, contrast)
    }
}

fn check_size(width: u32, height: u32) -> Result<()> {
    if (1..=Motif::MAX_PIXELS).contains(&(u64::from(width) * u64::from(height))) {
        return Ok(());
    }
    let limit = format!("the limit is {} pixels (16384x16384), and at least one", Motif::MAX_PIXELS);
    Err(Error::too_large(format!("the image has {width}x{height} pixels: {limit}")))
}

/// The JPEG decoder paints what is missing grey and reports nothing. A whole file has an end marker after the start of
/// its first scan; one before that belongs to a thumbnail.
fn jpeg_has_end(file: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    let mut rest = &file[2..];
    loop {
        let skipped = match *rest {
            [0xff, START_OF_SCAN, ..] => return rest.windows(2).any(|marker| marker == [0xff, 0xd9]),
            [0xff, 0xc0..=0xfe, high, low, ..] => 2 + usize::from(u16::from_be_bytes([high, low])),
            _ => 1,
        };
        let Some(after) = rest.get(skipped..) else { return false };
        rest = after;
    }
}
