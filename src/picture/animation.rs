//! GIF, still or moving.

use std::io::{self, Write};

use gif::{Encoder, EncodingError, Frame, Repeat};

use super::{
    PictureOptions, Theme,
    layout::{self, Layout, MAX_PIXELS},
    raster::Raster,
    scene::Scene,
};
use crate::life::{Error, Pattern, Rect, Result};

/// A frame is held whole, unlike a PNG.
const MAX_FRAME_PIXELS: usize = 1 << 26;
/// How long the first and the last frame stay, in hundredths of a second.
const FIRST_HOLD: u16 = 80;
const LAST_HOLD: u16 = 200;

/// The frames of an animation.
pub struct Frames {
    /// In order.
    pub frames: Vec<Pattern>,
    /// Whether the violations of each are marked.
    pub shows_violations: bool,
}

impl Frames {
    /// Draws every frame in one view that holds them all. A frame stays for `delay` hundredths of a second.
    pub fn write(&self, out: &mut dyn Write, options: &PictureOptions, delay: u16) -> Result<()> {
        let options = PictureOptions { violations: self.shows_violations, ..options.clone() };
        let (first, last) =
            self.frames.first().zip(self.frames.last()).ok_or_else(|| Error::internal("a film is empty"))?;
        let board = self.frames.iter().filter_map(Pattern::bounds).fold(layout::board_of(first), Rect::union);
        let layout = Layout::new(board, first, &options, layout::MOVING)?;
        let (count, pixels) = (self.frames.len(), (layout.width * layout.height) as u64);
        if count as u64 * pixels > MAX_PIXELS {
            return Err(Error::too_large(format!(
                "a film of {count} frames of {}x{} pixels is too large: the limit is {MAX_PIXELS} pixels in all; use \
                 a smaller cell size or fewer frames",
                layout.width, layout.height
            )));
        }
        // An oscillator's film goes round with no pause, and without showing its first phase twice.
        let is_cycle =
            count > 2 && first.bounds() == last.bounds() && !first.cells.is_empty() && first.cells == last.cells;
        let mut screen = GifWriter::new(&layout, options.theme, out)?;
        screen.encoder.set_repeat(Repeat::Infinite).map_err(failure)?;
        for (index, frame) in self.frames[..count - usize::from(is_cycle)].iter().enumerate() {
            let hold = match index {
                _ if is_cycle => 0,
                _ if index == count - 1 => LAST_HOLD,
                0 => FIRST_HOLD,
                _ => 0,
            };
            screen.show(&Scene::new(frame, &layout, &options)?, delay.max(hold))?;
        }
        screen.finish()
    }
}

pub(super) fn write_still(scene: &Scene, out: &mut dyn Write) -> Result<()> {
    let mut screen = GifWriter::new(scene.layout, scene.theme, out)?;
    screen.show(scene, 0)?;
    screen.finish()
}

/// A GIF being written. Each frame holds only the pixels in which it differs from the one before.
struct GifWriter<'a> {
    encoder: Encoder<&'a mut dyn Write>,
    raster: Raster,
    shown: Vec<u8>,
}

impl<'a> GifWriter<'a> {
    fn new(layout: &Layout, theme: Theme, out: &'a mut dyn Write) -> Result<Self> {
        let (width, height) = (layout.width, layout.height);
        if width.max(height) > u16::MAX.into() || width * height > MAX_FRAME_PIXELS {
            return Err(Error::too_large(format!(
                "a GIF of {width}x{height} pixels is too large: the limit is {MAX_FRAME_PIXELS} pixels, and 65535 \
                 along one side; use a smaller cell size"
            )));
        }
        let raster = Raster::new(layout, theme);
        let encoder = Encoder::new(out, width as u16, height as u16, raster.palette.as_flattened()).map_err(failure)?;
        Ok(Self { encoder, raster, shown: vec![u8::MAX; width * height] })
    }

    fn show(&mut self, scene: &Scene, delay: u16) -> Result<()> {
        // No colour has this index, but the GIF's table, whose size is a power of two, has room for it.
        let unchanged = self.raster.palette.len() as u8;
        let (width, mut changed, mut y) = (scene.layout.width, Rect::default(), 0);
        let mut news = vec![unchanged; self.shown.len()];
        self.raster.rows(scene, |row| {
            let (shown, news) = (&mut self.shown[y * width..][..width], &mut news[y * width..][..width]);
            if shown != row {
                let differs = |&x: &usize| shown[x] != row[x];
                let (left, right) = ((0..width).find(differs).unwrap_or(0), (0..width).rfind(differs).unwrap_or(0));
                changed = changed.union(Rect::new(left as i64, y as i64, (right - left + 1) as u64, 1));
                (left..=right).for_each(|x| news[x] = if differs(&x) { row[x] } else { unchanged });
                shown.copy_from_slice(row);
            }
            y += 1;
            Ok(())
        })?;
        let [left, top] = [changed.x, changed.y].map(|at| at as usize);
        let [across, down] = [changed.width, changed.height].map(|side| side.max(1) as usize);
        let rows: Vec<&[u8]> = news.chunks(width).skip(top).take(down).map(|row| &row[left..][..across]).collect();
        let frame = Frame::from_indexed_pixels(across as u16, down as u16, rows.concat(), Some(unchanged));
        self.encoder.write_frame(&Frame { left: left as u16, top: top as u16, delay, ..frame }).map_err(failure)
    }

    fn finish(self) -> Result<()> {
        self.encoder.into_inner().map(drop).map_err(failure)
    }
}

fn failure(error: EncodingError) -> Error {
    match error {
        EncodingError::Io(error) => error.into(),
        other => io::Error::other(other).into(),
    }
}
