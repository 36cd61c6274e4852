//! `still_life._native`: patterns, arrays and requests, in the plain values that Python has.
//!
//! It knows no job by name. The functions and types that users see are in the Python half, `still_life/`, where
//! `_native.pyi` states this module's types.

mod arrays;
mod failure;
mod files;
mod geometry;
mod handle;
mod job;
mod options;
mod pictures;
mod sample;
mod shared;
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
        arrays::{from_masks, step},
        files::{Reader, example, example_names, format_for, open, parse},
        handle::Handle,
        job::Job,
        pictures::draw_film,
        shared::{after_fork_in_child, before_fork},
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
