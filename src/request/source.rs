//! A request's inputs: named files, or what a front end already has in hand.

use std::{
    ffi::OsString,
    fs::File,
    io::{self, BufRead, Cursor, Read},
    path::{Path, PathBuf},
    sync::Arc,
};

use serde::Deserialize;

use super::report::Report;
use crate::{
    format::{Loaded, ONLY_THE_FIRST, ReadOptions, apgcode::code_named, built_in, open_named},
    job::PieceParts,
    life::{Board, Error, Pattern, Result},
    picture::Motif,
};

/// The help for a PATTERN.
pub const PATTERN_HELP: &str = "A file, - for standard input, an apgcode, or a built-in example";

/// An input. In JSON it is a name, `{"text": …}`, or `{"attached": N}` for one of the [`Setup`]'s.
#[derive(Clone, Default, Deserialize)]
#[serde(from = "SourceSpelling")]
pub struct Source {
    name: Option<PathBuf>,
    content: Content,
}

#[derive(Clone, Default)]
enum Content {
    /// It is found by the name.
    #[default]
    Named,
    Attached(usize),
    File(Arc<[u8]>),
    Pattern(Arc<Pattern>),
    /// One pattern of a file that has many.
    Entry(Arc<Loaded>),
    /// A search takes it as it is, with no margin and its own scope.
    Board(Arc<Board>),
    Motif(Arc<Motif>),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a file's name or text, or a pattern")]
enum SourceSpelling {
    Name(PathBuf),
    Text { text: String },
    Attached { attached: usize },
}

impl From<SourceSpelling> for Source {
    fn from(spelling: SourceSpelling) -> Self {
        match spelling {
            SourceSpelling::Name(name) => name.into_os_string().into(),
            SourceSpelling::Text { text } => text.into_bytes().into(),
            SourceSpelling::Attached { attached } => Self::unnamed(Content::Attached(attached)),
        }
    }
}

/// This is how clap makes one.
impl From<OsString> for Source {
    fn from(name: OsString) -> Self {
        Self { name: Some(name.into()), content: Content::Named }
    }
}

impl From<Vec<u8>> for Source {
    fn from(file: Vec<u8>) -> Self {
        Self::unnamed(Content::File(file.into()))
    }
}

impl From<Arc<Pattern>> for Source {
    fn from(pattern: Arc<Pattern>) -> Self {
        Self::unnamed(Content::Pattern(pattern))
    }
}

impl From<Board> for Source {
    fn from(board: Board) -> Self {
        Self::unnamed(Content::Board(board.into()))
    }
}

impl From<Arc<Motif>> for Source {
    fn from(motif: Arc<Motif>) -> Self {
        Self::unnamed(Content::Motif(motif))
    }
}

impl Source {
    fn unnamed(content: Content) -> Self {
        Self { name: None, content }
    }

    /// One of the patterns that have been read from this source.
    pub fn entry(&self, loaded: Loaded) -> Self {
        Self { name: self.name.clone(), content: Content::Entry(loaded.into()) }
    }

    /// The warnings that came with it, if it has been read already.
    pub(super) fn warnings(&self) -> &[String] {
        if let Content::Entry(loaded) = &self.content { &loaded.warnings } else { &[] }
    }

    /// What the user called it.
    pub fn name(&self) -> Option<&Path> {
        self.name.as_deref()
    }

    /// How messages call it, with its line if it is one of many.
    pub fn label(&self) -> Option<String> {
        let name = self.name()?;
        let name = if name == "-" { "standard input".into() } else { name.display().to_string() };
        Some(match &self.content {
            Content::Entry(loaded) => format!("{name}: line {}", loaded.line),
            _ => name,
        })
    }

    /// Says that an error is about this source, unless it has been said to be about another.
    pub fn blame(&self, error: Error) -> Error {
        match self.label() {
            Some(label) => error.or_about(label),
            None => error,
        }
    }

    /// A message about this source.
    pub(super) fn concerning(&self, message: &str) -> String {
        // A message that has a line of its own needs no other.
        let whole = Self { name: self.name.clone(), content: Content::Named };
        let label = if message.starts_with("line ") { whole.label() } else { self.label() };
        label.map_or_else(|| message.into(), |label| format!("{label}: {message}"))
    }

    /// Whether both are the same file, which can perhaps be read only once.
    pub(super) fn is_same_file(&self, other: &Self) -> bool {
        matches!((&self.content, &other.content), (Content::Named, Content::Named)) && self.name == other.name
    }
}

/// What a front end gives a request besides its options.
#[derive(Clone, Default)]
pub struct Setup {
    /// What the request refers to by number.
    pub attachments: Vec<Source>,
    /// The seed for a request that names none. It should be below 2^53, so that every JSON reader keeps it exact.
    pub drawn_seed: u64,
    /// Whether the command has `--each`.
    pub is_each: bool,
    /// The most frames of a film, if the job is to be filmed.
    pub frames: Option<usize>,
    /// Whether a name may only be an example or an apgcode, as for a request that comes from a page.
    pub has_no_files: bool,
    /// The file that the results are to replace.
    pub replaced: Option<Source>,
}

impl Setup {
    fn content<'a>(&'a self, source: &'a Source) -> &'a Content {
        match source.content {
            Content::Attached(number) if let Some(attached) = self.attachments.get(number) => &attached.content,
            _ => &source.content,
        }
    }

    /// The text of a pattern file, or of a built-in example or an apgcode.
    pub fn open(&self, source: &Source) -> Result<Box<dyn BufRead>> {
        let text = |pattern: &Pattern| Ok(Box::new(Cursor::new(pattern.to_rle()?)) as Box<dyn BufRead>);
        match (self.content(source), source.name()) {
            (Content::Named, Some(name)) if self.has_no_files => match name.to_str().and_then(built_in) {
                Some(text) => Ok(Box::new(Cursor::new(text))),
                None => Err(Error::invalid("the workbench reads no files; give the text, an apgcode or an example")),
            },
            (Content::Named, Some(name)) if name == "-" => Ok(Box::new(io::stdin().lock())),
            (Content::Named, Some(name)) => open_named(name),
            (Content::File(bytes), _) => Ok(Box::new(Cursor::new(bytes.clone()))),
            (Content::Pattern(pattern), _) => text(pattern),
            (Content::Entry(loaded), _) if let Some(json) = &loaded.json => Ok(Box::new(Cursor::new(json.clone()))),
            (Content::Entry(loaded), _) => text(&loaded.pattern),
            (Content::Board(board), _) => text(&board.to_pattern()),
            _ => Err(Error::invalid("give a pattern")),
        }
    }

    /// The name, unless it is that of a file.
    pub(super) fn built_in_name<'a>(&self, source: &'a Source) -> Option<&'a str> {
        let is_named = matches!(source.content, Content::Named);
        source.name().filter(|name| is_named && (self.has_no_files || !name.is_file()))?.to_str()
    }

    /// Where one object is wanted, a name such as `eater-1` means the object, and not the example with its glider.
    pub(super) fn object(&self, source: &Source) -> Source {
        match self.built_in_name(source).and_then(code_named) {
            Some(code) => Source { name: source.name.clone(), content: Content::File(code.as_bytes().into()) },
            None => source.clone(),
        }
    }

    /// A file that is not a pattern, and so has no built-in stand-in.
    pub(super) fn open_file(&self, source: &Source) -> Result<Box<dyn BufRead>> {
        match (self.content(source), source.name()) {
            (Content::Named, Some(name)) if name != "-" && !self.has_no_files => {
                let file = File::open(name).map_err(|error| Error::invalid(error.to_string()))?;
                Ok(Box::new(io::BufReader::new(file)))
            }
            _ => self.open(source),
        }
    }

    /// All of a file that is not a pattern.
    pub(super) fn bytes(&self, source: &Source, most: u64) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        if self.open_file(source)?.take(most + 1).read_to_end(&mut bytes)? as u64 > most {
            return Err(Error::too_large(format!("the file is larger than the limit of {} MiB", most >> 20)));
        }
        Ok(bytes)
    }

    /// The source's first pattern, with its warnings put in the report.
    pub fn pattern(&self, source: &Source, options: &ReadOptions, report: &mut Report) -> Result<Pattern> {
        let in_rule = |mut pattern: Pattern| {
            options.rule.map_or(Ok(()), |rule| pattern.set_rule(rule))?;
            Ok(pattern)
        };
        match self.content(source) {
            Content::Pattern(pattern) => in_rule(Pattern::clone(pattern)),
            Content::Board(board) => in_rule(board.to_pattern()),
            _ => Ok(self.loaded(source, options, report)?.pattern),
        }
    }

    /// As `pattern`, for a job that takes a piece. If the source is one, the pattern is [`PieceParts::pattern`].
    pub fn piece(
        &self,
        source: &Source,
        options: &ReadOptions,
        report: &mut Report,
    ) -> Result<(Pattern, Option<PieceParts>)> {
        if let Content::Pattern(_) | Content::Board(_) = self.content(source) {
            return Ok((self.pattern(source, options, report)?, None));
        }
        let loaded = self.loaded(source, options, report)?;
        let parts = PieceParts::of(&loaded).map_err(|error| source.blame(error))?;
        Ok((parts.as_ref().map_or(loaded.pattern, |parts| parts.pattern().clone()), parts))
    }

    fn loaded(&self, source: &Source, options: &ReadOptions, report: &mut Report) -> Result<Loaded> {
        if let Content::Entry(loaded) = self.content(source) {
            return Ok(Loaded::clone(loaded));
        }
        let loaded = self.open(source).and_then(|file| Pattern::read(file, options));
        let loaded = loaded.map_err(|error| source.blame(error))?;
        report.warn_about(source, &loaded.warnings);
        Ok(loaded)
    }

    /// The board that a front end has prepared itself.
    pub(super) fn board<'a>(&'a self, source: &'a Source) -> Option<&'a Board> {
        if let Content::Board(board) = self.content(source) { Some(board) } else { None }
    }

    pub(super) fn motif(&self, source: &Source) -> Option<Arc<Motif>> {
        if let Content::Motif(motif) = self.content(source) { Some(motif.clone()) } else { None }
    }
}

const WITHOUT_EACH: &str = ", without --each";

impl Report {
    /// Adds the warnings that reading a source has given.
    pub(super) fn warn_about(&mut self, source: &Source, warnings: &[String]) {
        for warning in warnings {
            let is_first_of_many = warning.ends_with(ONLY_THE_FIRST) && !matches!(source.content, Content::Entry(_));
            self.has_unread_patterns |= is_first_of_many;
            self.warnings.push(source.concerning(warning) + if is_first_of_many { WITHOUT_EACH } else { "" });
        }
    }
}
