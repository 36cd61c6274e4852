//! Cells in numpy arrays, which the Python half has made contiguous bytes.

use std::cell::RefCell;

use numpy::{IntoPyArray, PyArray2, PyReadonlyArray2, PyUntypedArrayMethods, ndarray::Array2};
use pyo3::prelude::*;
use still_life::{Layer, Mask, Pattern, Rect, Rule, Rulestring};

use crate::{
    failure::{Failure, Result, guarded},
    handle::Handle,
};

/// Less work than this is done before another thread could make use of the GIL.
const CELLS_WORTH_THE_GIL: usize = 1 << 16;

/// A mask on its way to becoming an array, which then owns its bytes.
pub struct MaskArray(Array2<u8>);

impl From<&Mask> for MaskArray {
    fn from(mask: &Mask) -> Self {
        let shape = (mask.rect().height as usize, mask.rect().width as usize);
        Self(Array2::from_shape_vec(shape, mask.to_bytes()).expect("a mask has a byte for each cell"))
    }
}

impl<'py> IntoPyObject<'py> for MaskArray {
    type Target = PyArray2<u8>;
    type Output = Bound<'py, PyArray2<u8>>;
    type Error = std::convert::Infallible;

    fn into_pyobject(self, py: Python<'py>) -> std::result::Result<Self::Output, Self::Error> {
        Ok(self.0.into_pyarray(py))
    }
}

fn placed<'a>(cells: &'a PyReadonlyArray2<u8>, (x, y): (i64, i64)) -> Result<(Rect, &'a [u8])> {
    let bytes = cells.as_slice().ok().filter(|_| cells.is_c_contiguous());
    let area = Rect::new(x, y, cells.shape()[1] as u64, cells.shape()[0] as u64);
    Ok((area, bytes.ok_or_else(|| Failure::bug("an array is not in rows"))?))
}

/// A loop gives the same rule each time, and reading it takes longer than a small array's step.
fn parsed(text: &str) -> Result<Rule> {
    thread_local! {
        static LAST: RefCell<Option<(String, Rule)>> = const { RefCell::new(None) };
    }
    LAST.with_borrow_mut(|last| match last {
        Some((known, rule)) if known == text => Ok(*rule),
        _ => Ok(last.insert((text.into(), text.parse()?)).1),
    })
}

/// A few generations, with no engine to set up.
#[pyfunction]
pub fn step(py: Python, cells: PyReadonlyArray2<u8>, rule: &str, wrap: bool, generations: u32) -> Result<MaskArray> {
    let (area, bytes) = placed(&cells, (0, 0))?;
    let work = || {
        guarded(|| {
            let rule = parsed(rule)?;
            Ok((&(0..generations).fold(Mask::from_bytes(area, bytes)?, |mask, _| mask.stepped(rule, wrap))).into())
        })
    };
    if bytes.len() < CELLS_WORTH_THE_GIL { work() } else { py.detach(work) }
}

/// With no place given, the cells are at 0,0, or in the middle of the rule's grid.
#[pyfunction]
pub fn from_masks(
    py: Python,
    layers: [Option<PyReadonlyArray2<u8>>; 3],
    rule: &str,
    at: Option<(i64, i64)>,
) -> Result<Handle> {
    let given = [Layer::Alive, Layer::Fixed, Layer::Unknown].into_iter().zip(&layers);
    let given = given.filter_map(|(layer, cells)| Some((layer, cells.as_ref()?)));
    let given = given.map(|(layer, cells)| Ok((layer, placed(cells, (0, 0))?))).collect::<Result<Vec<_>>>()?;
    py.detach(|| {
        guarded(|| {
            let mut pattern = Pattern::default();
            let rule = rule.parse::<Rulestring>()?;
            for (layer, (area, bytes)) in given {
                pattern.set_mask(layer, &Mask::from_bytes(area, bytes)?)?;
            }
            match (at, rule.topology().filter(|topology| topology.grid().is_some())) {
                (Some((x, y)), _) => pattern.translate(x, y)?,
                (None, Some(grid)) => pattern.centre_on(grid)?,
                (None, None) => {}
            }
            pattern.set_rule(rule)?;
            Ok(pattern.into())
        })
    })
}
