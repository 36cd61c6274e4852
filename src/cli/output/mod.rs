//! Results: to a file or to standard output, as a pattern, a picture or JSON.

mod catalogue;
mod diagram;
mod file;
mod film;
mod gather;
mod list;
mod pictures;

use std::{
    cell::{Cell, OnceCell, RefCell},
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
};

pub(super) use catalogue::{Catalogue, CatalogueFlags, CatalogueForm};
pub(super) use diagram::DiagramFlags;
pub(super) use file::{check_writable, read_or_not, to_file, to_stdout};
pub(super) use film::FilmFlags;
pub(super) use list::List;
use serde_json::{Map, Value, json};

use self::{gather::Gathered, pictures::PictureFlags};
use super::{Exit, interrupt, report};
use crate::{
    format::Format,
    job::{Outcome, Status},
    life::{Board, Error, ErrorKind, Pattern, Point, Result},
    picture::{Frames, PictureFormat, PictureOptions},
};

pub(super) type Json = Map<String, Value>;

/// The keys that every pattern has.
pub(super) fn describe(pattern: &Pattern) -> Json {
    let bounds = pattern.bounds().map(|b| json!({ "x": b.x, "y": b.y, "width": b.width, "height": b.height }));
    keys(json!({ "rule": pattern.rulestring().to_string(), "population": pattern.population(), "bounds": bounds }))
}

/// `None`, with a warning, if the pattern is too large for RLE.
pub(super) fn rle_for_json(pattern: &Pattern) -> Result<Option<String>> {
    match pattern.to_rle() {
        Err(error) if error.kind() == ErrorKind::TooLarge => {
            report::warning(error);
            Ok(None)
        }
        rle => rle.map(Some),
    }
}

/// The keys of a `json!` object.
pub(super) fn keys(object: Value) -> Json {
    let Value::Object(keys) = object else { unreachable!("only called with an object") };
    keys
}

pub(super) fn points(points: &[Point]) -> Value {
    points.iter().map(|point| json!([point.x, point.y])).collect()
}

pub(super) fn print_json(object: &Json) -> Result<()> {
    to_stdout(|out| {
        serde_json::to_writer(&mut *out, object).map_err(io::Error::from)?;
        Ok(writeln!(out)?)
    })
}

#[derive(clap::Args)]
pub(super) struct OutputFlags {
    /// Write the result to this file: .rle, .mc, .cells, .lif, .l06 or .apg, each also with .gz, or a .png, .svg or
    /// .gif picture [default: RLE on standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The result's format, whatever the file is called
    #[arg(long, value_name = "F", ignore_case = true)]
    format: Option<FormatName>,

    /// Print one JSON object, with the result under "rle" unless -o is given
    #[arg(long)]
    json: bool,

    /// Write two-state cells, without the fixed marks
    #[arg(long)]
    plain: bool,

    #[command(flatten)]
    picture: PictureFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FormatName {
    Rle,
    #[value(alias = "macrocell")]
    Mc,
    #[value(alias = "plaintext")]
    Cells,
    Life105,
    Life106,
    Apgcode,
    Png,
    Svg,
    Gif,
}

#[derive(Clone, Copy, PartialEq)]
enum FileKind {
    Pattern(Format),
    Picture(PictureFormat),
}

impl From<FormatName> for FileKind {
    fn from(name: FormatName) -> Self {
        match name {
            FormatName::Rle => Self::Pattern(Format::Rle),
            FormatName::Mc => Self::Pattern(Format::Macrocell),
            FormatName::Cells => Self::Pattern(Format::Plaintext),
            FormatName::Life105 => Self::Pattern(Format::Life105),
            FormatName::Life106 => Self::Pattern(Format::Life106),
            FormatName::Apgcode => Self::Pattern(Format::Apgcode),
            FormatName::Png => Self::Picture(PictureFormat::Png),
            FormatName::Svg => Self::Picture(PictureFormat::Svg),
            FormatName::Gif => Self::Picture(PictureFormat::Gif),
        }
    }
}

impl FileKind {
    fn for_path(path: &Path) -> Result<Self> {
        let hint =
            |error| Error::unsupported(format!("{}: {error}, or .png, .svg or .gif for a picture", path.display()));
        PictureFormat::for_path(path)
            .map_or_else(|| Format::for_path(path).map(Self::Pattern).map_err(hint), |format| Ok(Self::Picture(format)))
    }
}

/// Where a result will go.
pub(super) struct Output {
    file: Option<PathBuf>,
    kind: FileKind,
    json: bool,
    plain: bool,
    picture: PictureOptions,
    /// The film of the job that made the result, and each frame's delay. It is written in place of a still GIF.
    film: OnceCell<(Frames, u16)>,
    gathered: RefCell<Option<Gathered>>,
    /// Under `--each`, the line of the input that the results are for.
    line: Cell<Option<u64>>,
}

impl OutputFlags {
    /// Call this first, so that a bad path is refused before any work is done.
    pub fn resolve(&self) -> Result<Output> {
        let file = self.output.clone().filter(|path| path != "-");
        file.as_deref().map_or(Ok(()), check_writable)?;
        let kind = match (self.format, &file) {
            (Some(name), _) => name.into(),
            (None, Some(path)) => FileKind::for_path(path)?,
            (None, None) => FileKind::Pattern(Format::Rle),
        };
        if file.is_none() && self.json && kind != FileKind::Pattern(Format::Rle) {
            return Err(Error::invalid("--json holds only RLE; give -o FILE for another format"));
        }
        if file.is_none()
            && matches!(kind, FileKind::Picture(PictureFormat::Png | PictureFormat::Gif))
            && io::stdout().is_terminal()
        {
            return Err(Error::invalid("a terminal cannot show this picture; give -o FILE"));
        }
        let picture = self.picture.resolve(matches!(kind, FileKind::Picture(_)))?;
        Ok(Output {
            file,
            kind,
            json: self.json,
            plain: self.plain,
            picture,
            film: OnceCell::new(),
            gathered: None.into(),
            line: None.into(),
        })
    }

    /// As `resolve`, for many still lifes.
    pub fn resolve_list(&self) -> Result<List> {
        let file = self.output.clone().filter(|path| path != "-");
        self.picture.resolve(false)?;
        let is_list = match (self.format, &file) {
            (Some(name), _) => matches!(name, FormatName::Apgcode),
            // Plaintext's extension, `.txt`, is also the natural one for a list.
            (None, Some(path)) => {
                path.extension().is_none_or(|extension| extension == "txt")
                    || FileKind::for_path(path).is_ok_and(|kind| kind == FileKind::Pattern(Format::Apgcode))
            }
            (None, None) => true,
        };
        if !is_list {
            return Err(Error::invalid("--count writes one apgcode a line; name the file .txt or .apg"));
        }
        List::new(file, self.json, self.plain)
    }
}

impl Output {
    pub fn wants_json(&self) -> bool {
        self.json
    }

    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// The format and the options, if a picture is asked for.
    pub fn picture(&self) -> Option<(PictureFormat, &PictureOptions)> {
        if let FileKind::Picture(format) = self.kind { Some((format, &self.picture)) } else { None }
    }

    /// Writes a pattern that sums up other results, and so has no JSON and no preview of its own.
    pub fn overview(&self, pattern: &Pattern) -> Result<()> {
        let write = |out: &mut dyn Write| self.write(pattern, out);
        let warnings = self.file.as_ref().map_or_else(|| to_stdout(write), |path| file::to_named_file(path, write))?;
        warnings.iter().for_each(report::warning);
        Ok(())
    }

    /// Writes a result. `extra` are the command's own JSON keys.
    pub fn pattern(&self, mut pattern: Pattern, extra: Json) -> Result<()> {
        if self.plain {
            pattern.clear_marks();
        }
        let write = |out: &mut dyn Write| self.write(&pattern, out);
        let mut gathered = self.gathered.borrow_mut();
        let warnings = match (&self.file, &mut *gathered) {
            (Some(_), Some(gathered)) => gathered.add(write)?,
            (Some(path), None) => file::to_named_file(path, write)?,
            (None, _) if self.json => Vec::new(),
            (None, _) => to_stdout(write)?,
        };
        let is_new = |warning: &&String| gathered.as_mut().is_none_or(|gathered| gathered.is_news(warning));
        warnings.iter().filter(is_new).for_each(report::warning);
        if self.json {
            let mut object = describe(&pattern);
            object.extend(extra);
            if self.file.is_none() {
                object.extend(rle_for_json(&pattern)?.map(|rle| ("rle".into(), rle.into())));
            }
            let printed = self.print(object);
            if self.file.is_some() { read_or_not(printed) } else { printed }?;
        }
        if gathered.is_none() {
            report::preview(&pattern);
        }
        Ok(())
    }

    fn print(&self, mut object: Json) -> Result<()> {
        object.extend(self.line.get().map(|line| ("line".into(), line.into())));
        print_json(&object)
    }

    /// Says which line of the input the next results are for.
    pub fn note_line(&self, line: Option<u64>) {
        self.line.set(line);
    }

    /// Tells the user about a result.
    pub fn report(&self, summary: impl std::fmt::Display) {
        match self.line.get() {
            Some(line) => report::note(format_args!("line {line}: {summary}")),
            None => report::note(summary),
        }
    }

    fn write(&self, pattern: &Pattern, out: &mut dyn Write) -> Result<Vec<String>> {
        match (self.kind, self.film.get()) {
            (FileKind::Pattern(format), _) => return pattern.write(out, format),
            (FileKind::Picture(_), Some((reel, delay))) => reel.write(out, &self.picture, *delay)?,
            (FileKind::Picture(format), None) => pattern.draw(out, format, &self.picture)?,
        }
        Ok(Vec::new())
    }

    /// Writes what a search came to, and says so. `to_pattern` turns its board into the pattern to write.
    pub fn outcome(
        &self,
        outcome: Outcome,
        mut extra: Json,
        to_pattern: impl FnOnce(Board) -> Pattern,
    ) -> Result<Exit> {
        let summary = report::summary(&outcome, extra.get("seed").and_then(Value::as_u64));
        extra.extend(outcome_keys(&outcome));
        if let Some(board) = outcome.board {
            self.pattern(to_pattern(board), extra)?;
        } else if self.json {
            read_or_not(self.print(extra))?;
        }
        self.report(summary);
        Ok(outcome.status.into())
    }
}

/// The JSON keys of what a search came to, but for those of its pattern.
pub(super) fn outcome_keys(outcome: &Outcome) -> Json {
    let mut keys = keys(json!({ "status": outcome.status.to_string(), "steps": outcome.steps }));
    keys.extend(outcome.lower_bound.map(|bound| ("lower_bound".into(), bound.into())));
    keys.extend(outcome.edge_at_fault.map(|edge| ("edge_at_fault".into(), edge.into())));
    keys.extend(outcome.reason.clone().map(|reason| ("reason".into(), reason.into())));
    keys.extend(outcome.tone_error.map(|error| ("tone_error".into(), error.into())));
    keys.extend(outcome.board.is_some().then(|| ("changed".into(), outcome.changed.into())));
    keys.extend((outcome.status == Status::Impossible).then(|| ("conflict".into(), points(&outcome.conflict))));
    keys
}

/// The JSON keys that a search knows before it starts.
pub(super) fn search_keys(board: &Board, seed: u64) -> Json {
    let rule = crate::life::Rulestring::new(board.rule(), board.topology());
    let keys = keys(json!({ "rule": rule.to_string(), "seed": seed }));
    interrupt::note_keys(&keys);
    keys
}
