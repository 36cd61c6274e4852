//! `still_life._native`: the library's public API, in the plain values that Python has.
//!
//! Defaults, the checking of arguments and the types that users see are all in the Python half, `still_life/`, where
//! `_native.pyi` states this module's types.

mod arrays;
mod board;
mod failure;
mod files;
mod handle;
mod job;
mod reactions;
mod record;
mod searches;
mod workers;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::{
        ffi::OsString,
        io::{self, Write},
    };

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        arrays::{from_masks, sample, step},
        files::{Reader, example, example_names, format_for, open, parse},
        handle::Handle,
        job::Job,
        reactions::{catalyze, shrink, weld, weld_map},
        searches::{complete, count, densest, discover, generate, mosaic, run, soup, stabilize, sum_shards},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `still-life` command, and returns its exit code.
    #[pyfunction]
    fn command(py: Python, arguments: Vec<OsString>) -> u8 {
        py.detach(|| {
            let code = still_life::cli::main_with(arguments);
            let _ = io::stdout().flush();
            code
        })
    }
}
