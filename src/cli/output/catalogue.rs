//! Where a list of reactions goes: a grid of patterns, a contact sheet, or JSON lines.

use std::{io::Write, path::PathBuf};

use super::{check_writable, file::to_named_file, pictures::PictureFlags, to_stdout};
use crate::{
    format::Format,
    life::{Error, Result},
    picture::{PictureFormat, PictureOptions, sheet},
};

#[derive(clap::Args)]
pub(in crate::cli) struct CatalogueFlags {
    /// Write the list to this file: a grid to run in Golly (.rle, .mc, ...), a contact sheet (.png, .svg), or JSON
    /// lines (.json) [default: the grid, as RLE on standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Print a JSON object for each as it is found, and a last one with the count
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    picture: PictureFlags,
}

pub(in crate::cli) enum CatalogueForm {
    Grid(Format),
    Sheet(PictureFormat, PictureOptions),
    JsonLines,
}

pub(in crate::cli) struct Catalogue {
    file: Option<PathBuf>,
    /// What is written at the end, if anything.
    pub form: Option<CatalogueForm>,
    pub json: bool,
}

impl CatalogueFlags {
    /// Call this first, so that a bad path is refused before any work is done.
    pub fn resolve(&self) -> Result<Catalogue> {
        let file = self.output.clone().filter(|path| path != "-");
        let picture = file.as_deref().and_then(PictureFormat::for_path);
        let options = self.picture.resolve(picture.is_some())?;
        let Some(path) = &file else {
            return Ok(Catalogue {
                file,
                form: (!self.json).then_some(CatalogueForm::Grid(Format::Rle)),
                json: self.json,
            });
        };
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let form = match (picture, Format::for_path(path)) {
            (Some(format), _) => sheet::check_format(format).map(|()| CatalogueForm::Sheet(format, options)),
            _ if extension == "json" || extension == "jsonl" => Ok(CatalogueForm::JsonLines),
            (_, Ok(Format::Apgcode) | Err(_)) => Err(Error::unsupported(
                "name the file .rle, .mc, .cells, .lif or .l06 for a grid, .png or .svg for a contact sheet, or .json",
            )),
            (_, Ok(format)) => Ok(CatalogueForm::Grid(format)),
        };
        let form = form.map_err(|error| error.about(path.display()))?;
        check_writable(path)?;
        Ok(Catalogue { file, form: Some(form), json: self.json })
    }
}

impl Catalogue {
    pub fn has_file(&self) -> bool {
        self.file.is_some()
    }

    pub fn write<T>(&self, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
        match &self.file {
            Some(path) => to_named_file(path, write),
            None => to_stdout(write),
        }
    }
}
