//! PNG, streamed a row at a time.

use std::io::{self, Write};

use png::{BitDepth, ColorType, Compression, Encoder, EncodingError, Filter};

use super::{raster::Raster, scene::Scene};
use crate::life::{Error, Result};

/// With more bytes of pixels than this, speed matters more than size.
const THOROUGH_UP_TO: usize = 1 << 24;

pub(super) fn write(scene: &Scene, out: &mut dyn Write) -> Result<()> {
    let layout = scene.layout;
    let mut raster = Raster::new(layout, scene.theme);
    let has_two_colours = scene.is_plain() && layout.grid_line() == 0 && !layout.is_shaded();
    let (depth, colours) = if has_two_colours { (BitDepth::One, 2) } else { (BitDepth::Eight, raster.palette.len()) };

    let mut encoder = Encoder::new(out, layout.width as u32, layout.height as u32);
    encoder.set_color(ColorType::Indexed);
    encoder.set_depth(depth);
    encoder.set_palette(raster.palette[..colours].as_flattened().to_vec());
    let bytes = layout.width * layout.height / 8 * depth as usize;
    encoder.set_compression(if bytes <= THOROUGH_UP_TO { Compression::Balanced } else { Compression::Fast });
    encoder.set_filter(if layout.size.pixels > 1 { Filter::Up } else { Filter::NoFilter });
    let mut writer = encoder.write_header().map_err(failure)?;
    let mut stream = writer.stream_writer_with_size(1 << 16).map_err(failure)?;
    let mut packed = Vec::new();
    raster.rows(scene, |row| {
        if !has_two_colours {
            return Ok(stream.write_all(row)?);
        }
        let (whole, rest) = row.as_chunks();
        let last = (!rest.is_empty()).then(|| std::array::from_fn(|x| rest.get(x).copied().unwrap_or(0)));
        packed.clear();
        packed.extend(whole.iter().copied().chain(last).map(gather_bits));
        Ok(stream.write_all(&packed)?)
    })?;
    stream.finish().map_err(failure)?;
    writer.finish().map_err(failure)
}

/// Eight pixels that are each 0 or 1 as one byte, the first in its highest bit.
fn gather_bits(pixels: [u8; 8]) -> u8 {
    (u64::from_le_bytes(pixels).wrapping_mul(0x8040_2010_0804_0201) >> 56) as u8
}

pub(super) fn failure(error: EncodingError) -> Error {
    match error {
        EncodingError::IoError(error) => error.into(),
        other => io::Error::other(other).into(),
    }
}
