//! The library's errors, and any panic, as Python's exceptions.

use std::{
    io,
    panic::{self, AssertUnwindSafe},
};

use pyo3::{
    PyErr,
    exceptions::{PyRuntimeError, PyTypeError, PyValueError},
};
use still_life::{Error, ErrorKind, request::BadOption};

pub type Result<T> = std::result::Result<T, Failure>;

/// An exception that `?` can make of the library's error.
pub struct Failure(PyErr);

impl Failure {
    pub fn invalid(message: impl Into<String>) -> Self {
        Self(PyValueError::new_err(message.into()))
    }

    /// `subject` names the file or the argument at fault.
    pub fn about(subject: impl std::fmt::Display) -> impl Fn(Error) -> Self {
        move |error| Self::new(error.kind(), format!("{subject}: {error:#}"))
    }

    fn new(kind: ErrorKind, message: String) -> Self {
        use io::ErrorKind::{InvalidData, InvalidInput, UnexpectedEof};
        match kind {
            ErrorKind::Internal => Self(PyRuntimeError::new_err(message)),
            // These are how a damaged archive shows.
            ErrorKind::Io(InvalidData | InvalidInput | UnexpectedEof) => Self::invalid(message),
            ErrorKind::Io(kind) => Self(io::Error::new(kind, message).into()),
            _ => Self::invalid(message),
        }
    }

    pub fn bug(message: &str) -> Self {
        Self(PyRuntimeError::new_err(format!("{message}; this is a bug in still-life, please report it")))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::new(error.kind(), format!("{error:#}"))
    }
}

impl From<BadOption> for Failure {
    fn from(BadOption { message, is_wrong_type }: BadOption) -> Self {
        if is_wrong_type { Self(PyTypeError::new_err(message)) } else { Self::invalid(message) }
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}

/// Turns a panic into a `RuntimeError`. PyO3's own exception for one would pass by `except Exception`.
pub fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|cause| {
        let message = cause.downcast_ref::<String>().map(String::as_str).or(cause.downcast_ref::<&str>().copied());
        Err(Failure::bug(message.unwrap_or("the library failed")))
    })
}
