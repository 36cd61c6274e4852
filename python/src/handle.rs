//! A pattern as Python holds it: shared, and never changed.

use std::{borrow::Cow, sync::Arc};

use pyo3::prelude::*;
use still_life::{
    Generations, Layer, Pattern, Rulestring, Topology,
    request::{Form, Look},
};

use crate::{
    arrays::MaskArray,
    failure::{Failure, Result},
    geometry::{RectTuple, rect, rect_tuple},
    options,
    workers::delegate_unless,
};

/// Whatever is asked of a pattern within both of these takes a few milliseconds at most.
const QUICK_POPULATION: u128 = 1 << 12;
const QUICK_SIDE: u64 = 256;

#[pyclass(frozen, from_py_object, module = "still_life._native")]
#[derive(Clone)]
pub struct Handle(pub Arc<Pattern>);

impl From<Pattern> for Handle {
    fn from(pattern: Pattern) -> Self {
        Self(Arc::new(pattern))
    }
}

impl Handle {
    pub fn copy(&self) -> Pattern {
        Pattern::clone(&self.0)
    }

    fn ask<T: Send + 'static>(
        &self,
        py: Python,
        work: impl FnOnce(&Pattern) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let pattern = self.0.clone();
        let frame = self.0.frame();
        let is_quick = frame.width.max(frame.height) <= QUICK_SIDE && pattern.population() <= QUICK_POPULATION;
        delegate_unless(py, is_quick, move || work(&pattern))
    }

    fn edited(
        &self,
        py: Python,
        edit: impl FnOnce(&mut Pattern) -> still_life::Result<()> + Send + 'static,
    ) -> Result<Self> {
        self.ask(py, |pattern| {
            let mut pattern = pattern.clone();
            edit(&mut pattern)?;
            Ok(pattern.into())
        })
    }
}

#[pymethods]
impl Handle {
    fn rule(&self) -> String {
        self.0.rulestring().to_string()
    }

    fn population(&self) -> u128 {
        self.0.population()
    }

    fn bounds(&self) -> Option<RectTuple> {
        self.0.bounds().map(rect_tuple)
    }

    fn frame(&self) -> RectTuple {
        rect_tuple(self.0.frame())
    }

    fn generation(&self) -> String {
        self.0.generation().to_string()
    }

    fn name(&self) -> Option<&str> {
        self.0.name()
    }

    fn comments(&self) -> Vec<String> {
        self.0.comments().to_vec()
    }

    fn live_cells(&self, py: Python) -> Result<Vec<(i64, i64)>> {
        self.ask(py, |pattern| Ok(pattern.live_cells()?.into_iter().map(|cell| (cell.x, cell.y)).collect()))
    }

    fn mask(&self, py: Python, layer: &str, area: RectTuple) -> Result<MaskArray> {
        let layer = match layer {
            "alive" => Layer::Alive,
            "fixed" => Layer::Fixed,
            "unknown" => Layer::Unknown,
            _ => return Err(Failure::invalid("the layers are alive, fixed and unknown")),
        };
        self.ask(py, move |pattern| Ok((&pattern.mask(layer, rect(area))?).into()))
    }

    fn with_rule(&self, py: Python, rule: String) -> Result<Self> {
        self.edited(py, move |pattern| pattern.set_rule(rule.parse::<Rulestring>()?))
    }

    fn with_frame(&self, py: Python, frame: RectTuple) -> Result<Self> {
        self.edited(py, move |pattern| pattern.set_frame(rect(frame)))
    }

    fn described(&self, py: Python, name: Option<String>, comments: Vec<String>, generation: &str) -> Result<Self> {
        let generation: Generations = generation.parse()?;
        self.edited(py, move |pattern| {
            pattern.set_name(name.as_deref());
            pattern.set_comments(comments);
            pattern.set_generation(generation);
            Ok(())
        })
    }

    fn translated(&self, py: Python, dx: i64, dy: i64) -> Result<Self> {
        self.edited(py, move |pattern| pattern.translate(dx, dy))
    }

    fn joined(&self, py: Python, other: Self) -> Result<Self> {
        self.edited(py, move |pattern| pattern.add(&other.0))
    }

    fn turned(&self, py: Python, turn: String) -> Result<Self> {
        self.edited(py, move |pattern| pattern.turn(turn.parse()?))
    }

    /// A finite grid is centred as a whole, so that its cells stay where they are on it.
    fn wrapped(&self, py: Python, width: u64, height: u64) -> Result<Self> {
        self.edited(py, move |pattern| {
            pattern.set_frame(pattern.frame())?;
            pattern.centre_on(Topology::torus(width, height)?)
        })
    }

    fn with_live_fixed(&self, py: Python) -> Result<Self> {
        self.edited(py, Pattern::fix_live)
    }

    fn freed(&self, py: Python) -> Result<Self> {
        self.edited(py, |pattern| {
            pattern.free_all();
            Ok(())
        })
    }

    fn plain(&self, py: Python) -> Result<Self> {
        self.edited(py, |pattern| {
            pattern.clear_marks();
            Ok(())
        })
    }

    /// The file, and warnings of what it cannot hold.
    fn write(&self, py: Python, format: &str) -> Result<(Cow<'static, [u8]>, Vec<String>)> {
        let Form::Pattern(format) = format.parse()? else {
            return Err(Failure::invalid(format!("{format} is no format for a pattern's cells")));
        };
        self.ask(py, move |pattern| {
            let mut bytes = Vec::new();
            let warnings = pattern.write(&mut bytes, format)?;
            Ok((bytes.into(), warnings))
        })
    }

    fn draw(&self, py: Python, format: &str, look: &str, violations: bool, hints: bool) -> Result<Cow<'static, [u8]>> {
        let Form::Picture(format) = format.parse()? else {
            return Err(Failure::invalid(format!("the format of a picture must be png, svg or gif, not {format}")));
        };
        let mut options = options::read::<Look>(look)?.options();
        options.violations = violations;
        options.hints = hints;
        let pattern = self.0.clone();
        // A small pattern may be drawn very large.
        delegate_unless(py, false, move || {
            let mut bytes = Vec::new();
            pattern.draw(&mut bytes, format, &options)?;
            Ok(bytes.into())
        })
    }
}
