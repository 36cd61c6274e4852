//! The diagram that `check` draws.

use std::path::PathBuf;

use super::{
    check_writable,
    pictures::{HEADING, PictureFlags},
    to_file,
};
use crate::{
    life::{Error, Pattern, Point, Result},
    picture::{PictureFormat, PictureOptions},
};

#[derive(clap::Args)]
pub(in crate::cli) struct DiagramFlags {
    /// Draw the pattern with its violations, hints and fixed cells, to a .png, .svg or .gif file
    #[arg(short, long, value_name = "FILE", help_heading = HEADING)]
    output: Option<PathBuf>,

    #[command(flatten)]
    picture: PictureFlags,
}

/// Where a checked pattern will be drawn, if anywhere.
pub(in crate::cli) struct DiagramFile {
    file: Option<(PathBuf, PictureFormat)>,
    options: PictureOptions,
}

impl DiagramFlags {
    pub fn resolve(&self, has_many: bool) -> Result<DiagramFile> {
        let options = PictureOptions { violations: true, hints: true, ..self.picture.resolve(self.output.is_some())? };
        let Some(path) = &self.output else { return Ok(DiagramFile { file: None, options }) };
        if has_many {
            return Err(Error::invalid("-o draws one pattern, but several are given"));
        }
        let not_a_picture = || Error::invalid("check draws to .png, .svg or .gif files; convert writes patterns");
        let format = PictureFormat::for_path(path).ok_or_else(|| not_a_picture().about(path.display()))?;
        check_writable(path)?;
        Ok(DiagramFile { file: Some((path.clone(), format)), options })
    }
}

impl DiagramFile {
    /// Hints go only on the cells that `may_change`.
    pub fn draw(&self, pattern: &Pattern, may_change: impl Fn(Point) -> bool) -> Result<()> {
        let Some((path, format)) = &self.file else { return Ok(()) };
        to_file(path, |out| pattern.draw_within(out, *format, &self.options, &may_change))
    }
}
