//! Any request as an iterator over its results.

use std::{borrow::Cow, mem, path::PathBuf, sync::Arc, sync::atomic::Ordering::SeqCst};

use pyo3::{IntoPyObjectExt, prelude::*};
use still_life::{
    Progress,
    request::{Extras, Form, JobKind, Look, Product, Record, Report, Request, Running, Setup},
};

use crate::{
    arrays::MaskArray,
    failure::{Failure, Result},
    handle::Handle,
    options::{self, Attachment},
    sample::{Sample, SampleRequest},
    shared::Shared,
    workers::delegate,
};

type Bytes = Cow<'static, [u8]>;

/// The Python half's part in a job.
#[derive(FromPyObject)]
pub struct Callbacks {
    /// Makes a result of a record's JSON and its pattern or array.
    convert: Py<PyAny>,
    /// Is told of the progress after each slice, and says whether to go on.
    goes_on: Py<PyAny>,
    warn: Py<PyAny>,
}

#[pyclass(frozen, subclass, generic, module = "still_life._native")]
pub struct Job {
    shared: Arc<Shared>,
    product: Product,
    threads: usize,
    callbacks: Callbacks,
}

#[pymethods]
impl Job {
    /// Starts the request, and works until its input is known to be good.
    #[new]
    fn new(
        py: Python,
        request: (String, String, Vec<Attachment>),
        seed: u64,
        film: Option<&str>,
        threads: usize,
        callbacks: Callbacks,
    ) -> Result<Self> {
        let (name, keywords, attachments) = request;
        let mut request: Box<dyn Request> = match &*name {
            "sample" => Box::new(options::read::<SampleRequest>(&keywords)?),
            name => JobKind::named(name)?.request(&options::parse(&keywords)?)?,
        };
        let film = film.map(options::read::<still_life::request::FilmOptions>).transpose()?;
        let setup = Setup {
            attachments: attachments.iter().map(Attachment::source).collect::<Result<_>>()?,
            drawn_seed: seed,
            frames: film.map(|film| film.most_frames()).transpose()?,
            ..Setup::default()
        };
        let product = request.product();
        let shared = delegate(py, threads, move || Ok(Shared::new(Running::start(&mut *request, &setup)?)))?;
        let job = Self { shared, product, threads, callbacks };
        job.pass_on_warnings(py)?;
        while !job.has_ended()? && job.shared.inbox().is_preparing {
            job.work(py)?;
        }
        Ok(job)
    }

    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    /// This is not in Python, where Ctrl-C could land between taking a result and returning it.
    fn __next__(&self, py: Python) -> Result<Option<Py<PyAny>>> {
        loop {
            self.pass_on_warnings(py)?;
            let inbox = self.shared.inbox();
            let Some(record) = inbox.results.front().cloned() else {
                let has_ended = inbox.ending.is_some();
                drop(inbox);
                if has_ended {
                    return self.has_ended().map(|_| None);
                }
                self.work(py)?;
                continue;
            };
            let count = inbox.count;
            drop(inbox);
            let result = self.convert(py, &record)?;
            // Another thread may have had it in the meantime.
            let mut inbox = self.shared.inbox();
            if inbox.count == count {
                inbox.results.pop_front();
                inbox.count += 1;
                return Ok(Some(result));
            }
        }
    }

    /// The results that have been handed over.
    #[getter]
    fn count(&self) -> u64 {
        self.shared.inbox().count
    }

    /// The report as JSON, without its results, once the job has ended and they have all been handed over.
    fn _report(&self) -> Option<String> {
        let inbox = self.shared.inbox();
        let report = inbox.ending.as_ref()?.as_ref().ok().filter(|_| inbox.results.is_empty())?;
        serde_json::to_string(report).ok()
    }

    /// The problem as WCNF. The job does no more work.
    fn _export(&self, py: Python) -> Result<Bytes> {
        self.shared.is_stopped.store(true, SeqCst);
        self.shared.delegate(py, self.threads, |_, work| {
            let (running, _) = work.as_mut().ok_or(Failure::invalid("the time ran out before there was a problem"))?;
            let mut wcnf = Vec::new();
            running.export(&mut wcnf)?;
            Ok(wcnf.into())
        })
    }

    /// All the results in one file, whose form is named or follows from its path, with any warnings.
    fn _overview(
        &self,
        py: Python,
        form: Option<&str>,
        path: Option<PathBuf>,
        look: &str,
    ) -> Result<(Bytes, Vec<String>)> {
        let form = self.product.form(form.map(str::parse::<Form>).transpose()?, path.as_deref())?;
        let look = options::read::<Look>(look)?.options();
        let overview = self.at_end(py, |report| report.overview.clone())?.zip(form);
        let (overview, form) = overview.filter(|(overview, form)| !overview.is_empty(*form)).ok_or_else(|| {
            Failure::invalid("there is nothing to write in one file: this job has found nothing, or makes no such file")
        })?;
        delegate(py, self.threads, move || {
            let mut file = Vec::new();
            let warnings = overview.write(&mut file, form, &look)?;
            Ok((file.into(), warnings))
        })
    }

    /// The frames of the film, if there is one, and whether they show violations.
    fn _film(&self, py: Python) -> Result<Option<(Vec<Handle>, bool)>> {
        let film = self.at_end(py, |report| report.film.take())?;
        Ok(film.map(|film| (film.frames.into_iter().map(Handle::from).collect(), film.shows_violations)))
    }
}

impl Job {
    /// Fails if the job has.
    fn has_ended(&self) -> Result<bool> {
        match &self.shared.inbox().ending {
            Some(Err(error)) => Err(error.clone().into()),
            ending => Ok(ending.is_some()),
        }
    }

    fn work(&self, py: Python) -> Result<()> {
        let slice = self.shared.delegate(py, self.threads, |shared, work| Ok(shared.slice(work)))?;
        self.pass_on_warnings(py)?;
        if let Some((Progress { fraction, steps, violations, best, lower_bound, detail, .. }, worked)) = slice {
            let progress = (worked.as_secs_f64(), fraction, steps, violations, best, lower_bound, detail);
            let is_last = self.shared.inbox().ending.is_some();
            if !self.callbacks.goes_on.call1(py, (progress, is_last))?.is_truthy(py)? {
                self.shared.is_stopped.store(true, SeqCst);
            }
        }
        Ok(())
    }

    fn pass_on_warnings(&self, py: Python) -> PyResult<()> {
        let warnings = mem::take(&mut self.shared.inbox().warnings);
        if warnings.is_empty() { Ok(()) } else { self.callbacks.warn.call1(py, (warnings,)).map(drop) }
    }

    /// Works to the end, leaving the results to be handed over.
    fn at_end<T>(&self, py: Python, part: impl FnOnce(&mut Report) -> Option<T>) -> Result<Option<T>> {
        while !self.has_ended()? {
            self.work(py)?;
        }
        Ok(self.shared.inbox().ending.as_mut().and_then(|ending| part(ending.as_mut().ok()?)))
    }

    fn convert(&self, py: Python, record: &Record) -> Result<Py<PyAny>> {
        let mut json = Vec::new();
        record.write_json(&mut json, Extras::default())?;
        let cells = match record.keys::<Sample>() {
            Some(sample) => py.detach(|| MaskArray::from(&sample.cells)).into_py_any(py)?,
            None => record.pattern.clone().map(Handle).into_py_any(py)?,
        };
        Ok(self.callbacks.convert.call1(py, (Bytes::from(json), cells))?)
    }
}
