//! The forms that an output can take, and which of them suit a job.

use std::{io::Write, path::Path, str::FromStr};

use serde::Deserialize;

use crate::{
    format::Format,
    life::{Error, Result, deserialize_by_spelling},
    picture::{CellSize, PictureFormat, PictureOptions, Theme},
};

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A pattern file.
    Pattern(Format),
    /// A picture.
    Picture(PictureFormat),
    /// An object a line.
    Json,
    /// A table.
    Csv,
    /// The job's own kind of text.
    Text,
}

impl Form {
    /// RLE.
    pub const RLE: Self = Self::Pattern(Format::Rle);

    /// Each by the name that `--format` takes. Of two names for one form, the first is the usual one.
    pub const NAMES: [(&str, Self); 14] = [
        ("rle", Self::RLE),
        ("mc", Self::Pattern(Format::Macrocell)),
        ("cells", Self::Pattern(Format::Plaintext)),
        ("life105", Self::Pattern(Format::Life105)),
        ("life106", Self::Pattern(Format::Life106)),
        ("apgcode", Self::Pattern(Format::Apgcode)),
        ("png", Self::Picture(PictureFormat::Png)),
        ("svg", Self::Picture(PictureFormat::Svg)),
        ("gif", Self::Picture(PictureFormat::Gif)),
        ("json", Self::Json),
        ("csv", Self::Csv),
        ("text", Self::Text),
        ("macrocell", Self::Pattern(Format::Macrocell)),
        ("plaintext", Self::Pattern(Format::Plaintext)),
    ];

    /// Its usual name.
    pub fn name(self) -> &'static str {
        Self::NAMES.iter().find(|entry| entry.1 == self).expect("every form has a name").0
    }

    /// The form of a pattern or a picture that a file's name asks for.
    pub fn of_pattern_file(path: &Path) -> Result<Self> {
        if let Some(format) = PictureFormat::for_path(path) {
            return Ok(Self::Picture(format));
        }
        let hint = |error| Error::unsupported(format!("{error}, or .png, .svg or .gif for a picture"));
        Format::for_path(path).map(Self::Pattern).map_err(|error| hint(error).about(path.display()))
    }

    /// The format of a picture, for a job whose other forms have been dealt with.
    pub(super) fn picture(self) -> Result<PictureFormat> {
        match self {
            Self::Picture(format) => Ok(format),
            _ => Err(Error::unsupported(format!("this cannot be written as {}", self.name()))),
        }
    }

    /// Whether files of this form can be put one after another.
    pub fn can_hold_many(self) -> bool {
        matches!(self, Self::Pattern(Format::Rle | Format::Apgcode) | Self::Json | Self::Text)
    }
}

impl FromStr for Form {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let found = Self::NAMES.iter().find(|entry| entry.0.eq_ignore_ascii_case(text));
        found.map(|entry| entry.1).ok_or_else(|| {
            let names = Self::NAMES.map(|entry| entry.0).join(", ");
            Error::invalid(format!("the format must be one of {names}, not {text}"))
        })
    }
}

/// What a job's output holds.
#[derive(Clone, Copy)]
pub enum Product {
    /// Its one result.
    Pattern,
    /// All its results, one after another.
    Patterns,
    /// The lines that it would otherwise print.
    Lines { are_apgcodes: bool },
    /// Its report's [`Overview`].
    Overview(OverviewForms),
}

/// The forms that a job's [`Overview`] can take.
#[derive(Clone, Copy)]
pub struct OverviewForms {
    /// Whether it can take a form.
    pub accepts: fn(Form) -> bool,
    /// The form in which it goes to standard output if no file is named. With `None`, it is only written to files.
    pub printed: Option<Form>,
    /// What to tell a user who has asked for another form.
    pub advice: &'static str,
}

impl Product {
    /// The form that is asked for by name, or else by a file's extension. With neither, that of standard output.
    pub fn form(self, named: Option<Form>, path: Option<&Path>) -> Result<Option<Form>> {
        let form = match (named, path, self) {
            (Some(form), ..) => form,
            (None, Some(path), _) => self.form_of_file(path)?,
            (None, None, Self::Pattern | Self::Patterns) => Form::RLE,
            (None, None, Self::Lines { .. }) => Form::Text,
            (None, None, Self::Overview(forms)) => return Ok(forms.printed),
        };
        let is_accepted = match self {
            Self::Pattern => !matches!(form, Form::Csv | Form::Text),
            Self::Patterns => form.can_hold_many() && form != Form::Text,
            Self::Lines { are_apgcodes } => {
                matches!(form, Form::Text | Form::Json) || are_apgcodes && form == Form::Pattern(Format::Apgcode)
            }
            Self::Overview(forms) => (forms.accepts)(form),
        };
        match path {
            _ if is_accepted => Ok(Some(form)),
            Some(path) => Err(self.refusal().about(path.display())),
            None => Err(self.refusal()),
        }
    }

    /// Of a form that does not suit it.
    fn refusal(self) -> Error {
        Error::unsupported(match self {
            Self::Pattern => "a pattern cannot be written as a table or text",
            Self::Patterns => "many patterns can be written only as RLE (.rle), apgcodes (.apg) or JSON (.json)",
            Self::Lines { are_apgcodes: true } => "this list has one result a line; name the file .txt, .apg or .json",
            Self::Lines { are_apgcodes: false } => "this list has one result a line; name the file .txt or .json",
            Self::Overview(forms) => forms.advice,
        })
    }

    fn form_of_file(self, path: &Path) -> Result<Form> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let extension = name.strip_suffix(".gz").unwrap_or(&name).rsplit_once('.').map(|(_, extension)| extension);
        match (extension, self) {
            (Some("json" | "jsonl"), _) => Ok(Form::Json),
            // Plaintext's extension is also the natural one for a list.
            (Some("txt") | None, Self::Lines { .. }) => Ok(Form::Text),
            (Some("txt"), Self::Overview(forms)) if (forms.accepts)(Form::Text) => Ok(Form::Text),
            (Some("csv"), Self::Overview(_)) => Ok(Form::Csv),
            (_, Self::Overview(forms)) if forms.is_json_alone() => Ok(Form::Json),
            (_, Self::Pattern) => Form::of_pattern_file(path),
            _ => Form::of_pattern_file(path).map_err(|_| self.refusal().about(path.display())),
        }
    }
}

impl OverviewForms {
    /// Whether JSON is its only form, so that a file's name does not matter.
    pub fn is_json_alone(self) -> bool {
        Form::NAMES.iter().all(|&(_, form)| (self.accepts)(form) == (form == Form::Json))
    }
}

/// All of a job's results in one file: a sheet, a map or a table.
pub trait Overview: Send + Sync {
    /// Whether there is nothing to write in this form.
    fn is_empty(&self, _form: Form) -> bool {
        false
    }

    /// Writes it in one of its job's [`OverviewForms`]. Returns any warnings.
    fn write(&self, out: &mut dyn Write, form: Form, look: &PictureOptions) -> Result<Vec<String>>;
}

/// The heading of the flags for pictures.
pub const PICTURES: &str = "Pictures";

// How a picture looks.
#[derive(clap::Args, Deserialize, Default)]
#[serde(default)]
pub struct Look {
    /// A cell's side in pixels, or a fraction such as 1/4 to shade by density [default: to fit a screen]
    #[arg(long, value_name = "PIXELS", help_heading = PICTURES)]
    pub cell_size: Option<CellSize>,

    /// The colours [default: dark]
    #[arg(long, help_heading = PICTURES)]
    pub theme: Option<ThemeName>,

    /// Empty cells to show around the board [default: 1 for a small pattern, unless --cell-size is given]
    #[arg(long, value_name = "N", help_heading = PICTURES)]
    pub padding: Option<u32>,
}

deserialize_by_spelling!(CellSize);

#[derive(Clone, Copy, PartialEq, clap::ValueEnum, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ThemeName {
    Dark,
    Light,
}

impl Look {
    /// Whether anything is asked of a picture.
    pub fn is_given(&self) -> bool {
        self.cell_size.is_some() || self.theme.is_some() || self.padding.is_some()
    }

    /// As the library takes it.
    pub fn options(&self) -> PictureOptions {
        let theme = if self.theme == Some(ThemeName::Light) { Theme::Light } else { Theme::Dark };
        PictureOptions { cell_size: self.cell_size, theme, padding: self.padding, ..PictureOptions::default() }
    }
}
