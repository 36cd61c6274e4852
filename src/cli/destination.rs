//! Where a report goes: its results to a file or to standard output, and its words to standard error.

use std::{
    io::{self, IsTerminal, Seek, Write},
    mem,
    path::{Path, PathBuf},
    sync::Arc,
};

use tempfile::SpooledTempFile;

use super::{
    file::{check_writable, is_ordinary, to_named_file, to_stdout},
    flags::CommandFlags,
    interrupt, messages,
    replacing::{Completeness, Inputs},
    sequel::{self, Written},
};
use crate::{
    format::Format,
    life::{Error, ErrorKind, Result},
    picture::{PictureFormat, PictureOptions},
    request::{Extras, FilmOptions, Form, Frames, Product, Record, Report, Sequel, Source, TerminalPicture},
};

/// Results beyond this wait on disk.
const MOST_IN_MEMORY: usize = 64 << 20;

pub(super) struct Destination {
    product: Product,
    file: Option<PathBuf>,
    /// That of the file, or else of standard output. `None` if that has only JSON or lines of text.
    form: Option<Form>,
    prints_json: bool,
    plain: bool,
    look: PictureOptions,
    film: Option<FilmOptions>,
    inputs: Inputs,
    has_many_inputs: bool,
    /// The parts of a list, which wait for their file since it is written whole or not at all.
    gathered: Option<SpooledTempFile>,
    /// Under `--each`, the line of the input that the results are for.
    line: Option<u64>,
    /// Whether the present input has given anything to write.
    has_written: bool,
    /// The results of all inputs.
    result_count: u64,
    last_warning: String,
    /// Why standard output takes no more. It is told once the file has been written.
    failure_to_print: Option<Error>,
    may_replace_file: Option<bool>,
    sequel: Option<Sequel>,
    form_words: Vec<String>,
}

impl Destination {
    /// Call this first, so that a bad path is refused before any work is done.
    pub fn new(flags: &CommandFlags, product: Product, has_many_inputs: bool, inputs: Inputs) -> Result<Self> {
        let named = flags.output.output.as_deref();
        let file = named.filter(|&path| path != "-");
        file.map_or(Ok(()), check_writable)?;
        let mut form = product.form(flags.form.format, file)?;
        let mut prints_json = flags.output.json;
        if file.is_none() {
            let is_json_alone = matches!(product, Product::Overview(forms) if forms.is_json_alone());
            prints_json |= form == Some(Form::Json) || named.is_some() && is_json_alone;
            if prints_json && !matches!(flags.form.format, None | Some(Form::RLE | Form::Json)) {
                return Err(Error::invalid("--json holds only RLE; give -o FILE for another format"));
            }
            form = form.filter(|_| !prints_json);
        }
        check_form(flags, form, file)?;
        if has_many_inputs && form.is_some_and(|form| !form.can_hold_many()) {
            return Err(holds_only_one(product));
        }
        file.zip(form).map_or(Ok(()), |(file, form)| inputs.check_replaceable(file, product, form))?;
        let is_list = has_many_inputs || !matches!(product, Product::Pattern);
        Ok(Self {
            product,
            file: file.map(PathBuf::from),
            form,
            prints_json,
            plain: flags.plain,
            look: flags.form.look.options(),
            film: flags.film.filter(|_| form == Some(Form::Picture(PictureFormat::Gif))),
            inputs,
            has_many_inputs,
            gathered: (file.is_some() && is_list).then(|| SpooledTempFile::new(MOST_IN_MEMORY)),
            line: None,
            has_written: false,
            result_count: 0,
            last_warning: String::new(),
            failure_to_print: None,
            may_replace_file: None,
            sequel: None,
            form_words: flags.form_words.clone(),
        })
    }

    /// The most frames, if there is to be a film.
    pub fn frames(&self) -> Result<Option<usize>> {
        self.film.map(FilmOptions::most_frames).transpose()
    }

    /// The file that is there now, and that the results are to replace.
    pub fn replaced(&self) -> Option<Source> {
        self.file.clone().filter(|file| file.exists() && is_ordinary(file)).map(|file| file.into_os_string().into())
    }

    /// Passes on what a request has reported as it started.
    pub fn begin(&mut self, report: &mut Report, line: Option<u64>) -> Result<()> {
        if let Some(file) = self.file.as_deref().filter(|file| report.has_unread_patterns && self.inputs.include(file))
        {
            let cause = format!("{} has more patterns than the first, which -o would erase", file.display());
            return Err(Error::invalid(cause).advising("add --each, or name another file"));
        }
        self.line = line;
        self.has_written = false;
        self.pass_on(report, line.is_some())
    }

    /// Passes on what a job has found since the last call.
    pub fn keep_up(&mut self, report: &mut Report) -> Result<()> {
        self.pass_on(report, true)
    }

    /// Passes on the rest of a report. Returns whether the input has given anything to write.
    pub fn end(&mut self, mut report: Report) -> Result<bool> {
        let _deferral = self.gathered.is_some().then(interrupt::defer);
        let map = report.sketch.take_if(|sketch| matches!(sketch, TerminalPicture::Map(_)));
        self.pass_on(&mut report, self.line.is_some())?;
        if let Some(ending) = report.ending.as_ref().filter(|_| self.prints_json) {
            let extras = Extras { rle: false, line: self.line };
            self.print(false, |out| ending.write_json(out, extras))?;
        }
        // A terminal is shown the map itself.
        let is_unread = self.file.is_none() && map.is_some() && io::stdout().is_terminal();
        if let (Some(overview), Some(form)) = (&report.overview, self.form)
            && !overview.is_empty(form)
            && !(is_unread && form == Form::RLE)
        {
            let look = self.look.clone();
            self.write(true, |out| overview.write(out, form, &look))?;
        }
        map.iter().for_each(messages::sketch);
        for words in report.summary.iter().chain(&report.advice) {
            match self.line {
                Some(line) => messages::note(format_args!("line {line}: {words}")),
                None => messages::note(words),
            }
        }
        self.result_count += report.result_count();
        self.may_replace_file = report.may_replace_output;
        self.sequel = report.sequel;
        Ok(self.has_written)
    }

    /// Writes the list that has been gathered, and says how to go on if it was cut short.
    pub fn close(mut self, completeness: Completeness) -> Result<()> {
        let path = self.write_gathered(match self.may_replace_file {
            Some(true) => Completeness::Whole,
            Some(false) => Completeness::Less,
            None => completeness,
        })?;
        if let Some(sequel) = self.sequel {
            let file = self.file.filter(|file| is_ordinary(file)).zip(self.form);
            sequel::advise(sequel, file.map(|(asked, form)| Written { asked, path, form }), &self.form_words)?;
        }
        self.failure_to_print.map_or(Ok(()), Err)
    }

    /// Returns where it went.
    fn write_gathered(&mut self, completeness: Completeness) -> Result<Option<PathBuf>> {
        let Some((path, list)) = self.file.as_ref().zip(self.gathered.as_mut()) else { return Ok(None) };
        let length = list.stream_position()?;
        if length == 0 {
            return Ok(None);
        }
        let Some(path) = self.inputs.place_for_list(path, completeness, length, self.result_count) else {
            return Ok(None);
        };
        list.rewind()?;
        to_named_file(&path, |out| Ok(io::copy(list, out)?))?;
        Ok(Some(path))
    }

    /// `may_be_endless` says that the work should end if nobody reads what it gives.
    fn pass_on(&mut self, report: &mut Report, may_be_endless: bool) -> Result<()> {
        report.warnings.drain(..).for_each(messages::warning);
        report.sketch.take().iter().for_each(messages::sketch);
        let mut results = report.take_results();
        if self.plain {
            results.iter_mut().flat_map(|record| &mut record.pattern).for_each(|p| Arc::make_mut(p).clear_marks());
            report.film.iter_mut().for_each(Frames::clear_marks);
        }
        for record in &results {
            match self.product {
                Product::Pattern | Product::Patterns => self.write_result(record, report.film.as_ref())?,
                // Such a result need not have a pattern.
                Product::Lines { .. } if self.form == Some(Form::Json) => {
                    let extras = Extras { rle: true, line: self.line };
                    self.write(true, |out| record.write_json(out, extras))?;
                }
                Product::Lines { .. } | Product::Overview(_) => {}
            }
        }
        if self.prints_json && !results.is_empty() {
            let rle = self.file.is_none() || matches!(self.product, Product::Overview(_));
            let extras = Extras { rle, line: self.line };
            self.print(may_be_endless, |out| {
                Ok(results.iter().map(|record| record.write_json(out, extras)).collect::<Result<Vec<_>>>()?.concat())
            })?;
        }
        if matches!(self.product, Product::Pattern) && !self.has_many_inputs {
            results.iter().flat_map(|record| &record.pattern).for_each(|pattern| messages::preview(pattern));
        }

        let lines = mem::take(&mut report.lines);
        let write_lines = |out: &mut dyn Write| {
            lines.iter().try_for_each(|line| writeln!(out, "{line}"))?;
            Ok(Vec::new())
        };
        match (self.product, self.form) {
            _ if lines.is_empty() => Ok(()),
            (Product::Lines { .. }, Some(Form::Json) | None) => Ok(()),
            (Product::Lines { .. }, _) => self.write(may_be_endless, write_lines),
            (_, Some(_)) if self.file.is_none() => Ok(()),
            _ if self.prints_json => Ok(()),
            _ => self.print(may_be_endless, write_lines),
        }
    }

    fn write_result(&mut self, record: &Record, film: Option<&Frames>) -> Result<()> {
        let Some((pattern, form)) = record.pattern.as_deref().zip(self.form) else { return Ok(()) };
        let extras = Extras { rle: true, line: self.line };
        let film = film.zip(self.film);
        let look = self.look.clone();
        self.write(true, |out| match (form, film) {
            (Form::Pattern(format), _) => pattern.write(out, format),
            (_, Some((frames, options))) => options.write(frames, out, &look).map(|()| Vec::new()),
            (Form::Picture(format), _) => pattern.draw(out, format, &look).map(|()| Vec::new()),
            _ => record.write_json(out, extras),
        })
    }

    /// Writes to the file, or else to standard output.
    fn write(&mut self, may_be_endless: bool, write: impl FnOnce(&mut dyn Write) -> Result<Vec<String>>) -> Result<()> {
        let warnings = match (&self.file, &mut self.gathered) {
            (_, Some(list)) => {
                // A result that cannot be written leaves nothing of itself.
                let mut bytes = Vec::new();
                let warnings = write(&mut bytes)?;
                list.write_all(&bytes)?;
                warnings
            }
            (Some(path), None) => to_named_file(path, write)?,
            (None, None) => return self.print(may_be_endless, write),
        };
        self.has_written = true;
        self.warn(warnings);
        Ok(())
    }

    /// A closed pipe or terminal is passed over while an exit code or a file is still owed.
    fn print(&mut self, may_be_endless: bool, write: impl FnOnce(&mut dyn Write) -> Result<Vec<String>>) -> Result<()> {
        let is_closed = |error: &Error| match error.kind() {
            ErrorKind::Io(kind) => kind == io::ErrorKind::BrokenPipe || interrupt::has_come(),
            _ => false,
        };
        if self.failure_to_print.is_some() {
            return Ok(());
        }
        match to_stdout(write) {
            Err(error) if is_closed(&error) && (self.file.is_some() || !may_be_endless) => Ok(()),
            Err(error) if self.file.is_some() && matches!(error.kind(), ErrorKind::Io(_)) => {
                self.failure_to_print = Some(error);
                Ok(())
            }
            printed => printed.map(|warnings| self.warn(warnings)),
        }
    }

    /// The same warning is not given for one result after another.
    fn warn(&mut self, warnings: Vec<String>) {
        for warning in warnings {
            if warning != self.last_warning {
                messages::warning(&warning);
                self.last_warning = warning;
            }
        }
    }
}

/// Refuses flags that do not suit the form.
fn check_form(flags: &CommandFlags, form: Option<Form>, file: Option<&Path>) -> Result<()> {
    let is_pixels = matches!(form, Some(Form::Picture(PictureFormat::Png | PictureFormat::Gif)));
    let is_film_asked = flags.film.is_some_and(|film| film.frames.is_some() || film.fps.is_some());
    let refusal = if is_pixels && file.is_none() && io::stdout().is_terminal() {
        "a terminal cannot show this picture; give -o FILE"
    } else if flags.form.look.is_given() && !matches!(form, Some(Form::Picture(_))) {
        "--cell-size, --theme and --padding are for pictures; give -o with a .png, .svg or .gif file"
    } else if is_film_asked && form != Some(Form::Picture(PictureFormat::Gif)) {
        "--frames and --fps are for films; give -o with a .gif file"
    } else {
        return Ok(());
    };
    Err(Error::invalid(refusal))
}

/// The refusal of a form that cannot hold the results for many patterns.
fn holds_only_one(product: Product) -> Error {
    let forms = [(Form::RLE, "RLE (.rle)"), (Form::Pattern(Format::Apgcode), "apgcodes (.apg)"), (Form::Json, "JSON")];
    let fit = forms.into_iter().filter(|&(form, _)| product.form(Some(form), None).is_ok());
    let remedy = match Vec::from_iter(fit.map(|(_, name)| name)).join(" or ") {
        names if names.is_empty() => "give just one".into(),
        names => format!("many can be written only as {names}"),
    };
    Error::invalid(format!("such a file holds the result for one pattern; {remedy}"))
}
