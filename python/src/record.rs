//! Results that are made without the GIL, and become a `dict` once it is held.

use pyo3::{IntoPyObjectExt, prelude::*, types::PyDict};
use still_life::{Outcome, Point, Rect};

use crate::handle::Handle;

type Value = Box<dyn FnOnce(Python) -> PyResult<Py<PyAny>> + Send>;

/// Named values. The names are those of the fields of a class in the Python half.
#[derive(Default)]
pub struct Record(Vec<(&'static str, Value)>);

impl Record {
    pub fn with(mut self, name: &'static str, value: impl for<'py> IntoPyObject<'py> + Send + 'static) -> Self {
        self.0.push((name, Box::new(move |py| value.into_py_any(py))));
        self
    }
}

impl<'py> IntoPyObject<'py> for Record {
    type Target = PyDict;
    type Output = Bound<'py, PyDict>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let dict = PyDict::new(py);
        self.0.into_iter().try_for_each(|(name, value)| dict.set_item(name, value(py)?))?;
        Ok(dict)
    }
}

/// A rectangle's x, y, width and height.
pub type RectTuple = (i64, i64, u64, u64);

pub fn rect((x, y, width, height): RectTuple) -> Rect {
    Rect::new(x, y, width, height)
}

pub fn rect_tuple(Rect { x, y, width, height }: Rect) -> RectTuple {
    (x, y, width, height)
}

pub fn pairs(points: Vec<Point>) -> Vec<(i64, i64)> {
    points.into_iter().map(|point| (point.x, point.y)).collect()
}

impl From<Outcome> for Record {
    fn from(outcome: Outcome) -> Self {
        Self::default()
            .with("status", outcome.status.to_string())
            .with("changed", outcome.board.is_some().then_some(outcome.changed))
            .with("pattern", outcome.board.map(|board| Handle::from(board.to_pattern())))
            .with("steps", outcome.steps)
            .with("lower_bound", outcome.lower_bound)
            .with("conflict", pairs(outcome.conflict))
            .with("edge_at_fault", outcome.edge_at_fault)
            .with("reason", outcome.reason)
            .with("dropped", pairs(outcome.dropped))
            .with("tone_error", outcome.tone_error)
            .with("explanation", outcome.explanation)
    }
}
