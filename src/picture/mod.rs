//! Pictures of patterns, and in `motif` the pictures and words that mosaics are made of.
//!
//! A `layout` says which cells are shown and how large, and a `scene` what each of them looks like. `raster` turns
//! that into rows of pixels for PNG and GIF, and `svg` into shapes. Both take their marks from `marks`.

mod animation;
mod layout;
mod marks;
mod motif;
mod png;
mod raster;
mod scene;
pub(crate) mod sheet;
mod svg;
#[cfg(feature = "cli")]
pub(crate) mod terminal;
#[cfg(test)]
mod tests;
mod theme;
pub(crate) mod weld_map;

use std::{io::Write, path::Path};

pub use animation::Frames;
pub use layout::CellSize;
pub use motif::Motif;
pub use theme::Theme;

use self::{layout::Layout, scene::Scene};
use crate::life::{Pattern, Point, Result};

/// A file format for pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PictureFormat {
    /// Pixels.
    Png,
    /// Shapes, which scale to any size.
    Svg,
    /// Pixels, which the command line can also animate.
    Gif,
}

impl PictureFormat {
    /// The format that a file's extension asks for, if that is a picture's.
    pub fn for_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_lowercase().as_str() {
            "png" => Some(Self::Png),
            "svg" => Some(Self::Svg),
            "gif" => Some(Self::Gif),
            _ => None,
        }
    }
}

/// How to draw a pattern. Fixed cells are always shown; [`Pattern::clear_marks`] drops them.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PictureOptions {
    /// The size of a cell. By default the picture is fitted to a screen.
    pub cell_size: Option<CellSize>,
    /// The colours.
    pub theme: Theme,
    /// Cells of empty space around the board. By default there is one around a small pattern, and none if
    /// `cell_size` is given.
    pub padding: Option<u32>,
    /// Whether to mark the cells that the next generation changes. The board's border is then shown too.
    pub violations: bool,
    /// Whether to mark hints, where cells are large enough for them.
    pub hints: bool,
}

impl Pattern {
    /// Draws the pattern's board.
    ///
    /// ```
    /// use still_life::{Pattern, PictureFormat, PictureOptions};
    ///
    /// let (mut options, mut bytes) = (PictureOptions::default(), Vec::new());
    /// options.violations = true;
    /// Pattern::example("glider").unwrap().draw(&mut bytes, PictureFormat::Svg, &options)?;
    /// assert!(bytes.starts_with(b"<svg"));
    /// # Ok::<(), still_life::Error>(())
    /// ```
    pub fn draw(&self, mut writer: impl Write, format: PictureFormat, options: &PictureOptions) -> Result<()> {
        self.draw_within(&mut writer, format, options, &|_| true)
    }

    /// As `draw`, with hints only on the cells that `may_change`.
    pub(crate) fn draw_within(
        &self,
        out: &mut dyn Write,
        format: PictureFormat,
        options: &PictureOptions,
        may_change: &dyn Fn(Point) -> bool,
    ) -> Result<()> {
        let layout = Layout::new(layout::board_of(self), self, options, layout::STILL)?;
        let mut scene = Scene::new(self, &layout, options)?;
        scene.hints.retain(|hint| may_change(hint.cell));
        match format {
            PictureFormat::Png => png::write(&scene, out),
            PictureFormat::Svg => svg::write(&scene, out),
            PictureFormat::Gif => animation::write_still(&scene, out),
        }
    }
}
