//! Keywords, which the Python half hands over as JSON, and the inputs that go with them.

use std::sync::Arc;

use numpy::{PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::{prelude::*, types::PyBytes};
use serde::de::DeserializeOwned;
use still_life::{
    Motif,
    request::{Options, Source, read_options},
};

use crate::{
    failure::{Failure, Result},
    handle::Handle,
};

pub fn parse(json: &str) -> Result<Options> {
    serde_json::from_str(json).map_err(|error| Failure::invalid(format!("a keyword cannot be read: {error}")))
}

pub fn read<T: DeserializeOwned>(json: &str) -> Result<T> {
    Ok(read_options(&parse(json)?)?)
}

/// What JSON cannot hold.
#[derive(FromPyObject)]
pub enum Attachment<'py> {
    Pattern(Handle),
    File(Bound<'py, PyBytes>),
    Grey(PyReadonlyArray2<'py, f32>),
}

impl Attachment<'_> {
    pub fn source(&self) -> Result<Source> {
        Ok(match self {
            Self::Pattern(handle) => handle.0.clone().into(),
            Self::File(file) => file.as_bytes().to_vec().into(),
            Self::Grey(grey) => {
                let [height, width] = [0, 1].map(|axis| grey.shape()[axis].try_into().unwrap_or(u32::MAX));
                Arc::new(Motif::grey(width, height, &Vec::from_iter(grey.as_array().iter().copied()))?).into()
            }
        })
    }
}
