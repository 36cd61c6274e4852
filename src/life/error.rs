//! The library's one error type.

use std::{fmt, io};

/// A result whose error is [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is malformed or contradicts itself.
    Invalid,
    /// The input is meaningful elsewhere, such as a rule of another family, but not here.
    Unsupported,
    /// A stated limit would be passed.
    TooLarge,
    /// Reading or writing failed.
    Io(io::ErrorKind),
    /// A result failed its own check. This is a bug in the library.
    Internal,
}

/// Why something could not be done, in words meant for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    line: Option<u64>,
    advice: Option<Box<str>>,
    /// Whether the message names the input at fault.
    names_input: bool,
}

impl Error {
    fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), line: None, advice: None, names_input: false }
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    pub(crate) fn unsupported(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Unsupported, message)
    }

    pub(crate) fn too_large(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::TooLarge, message)
    }

    pub(crate) fn out_of_range() -> Self {
        Self::too_large("the pattern leaves the coordinate range, which ends just short of ±2^62")
    }

    pub(crate) fn internal(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Internal, format!("{message}; this is a bug in still-life, please report it"))
    }

    /// Places the error on a line of the input, unless it already has one.
    pub(crate) fn on_line(mut self, line: u64) -> Self {
        self.line.get_or_insert(line);
        self
    }

    /// Says what the error is about, such as a file's name, in front of its line and cause.
    pub(crate) fn about(self, subject: impl fmt::Display) -> Self {
        Self { message: format!("{subject}: {self}"), line: None, ..self }
    }

    /// Names the input at fault, unless one has been named already.
    pub(crate) fn or_about(self, input: impl fmt::Display) -> Self {
        if self.names_input { self } else { Self { names_input: true, ..self.about(input) } }
    }

    /// Adds what to do about it, in terms of the command's flags.
    pub(crate) fn advising(self, advice: impl Into<Box<str>>) -> Self {
        Self { advice: Some(advice.into()), ..self }
    }

    /// What to do about it, in terms of the command's flags. The alternate form, `{:#}`, prints this too.
    pub fn advice(&self) -> Option<&str> {
        self.advice.as_deref()
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The line of the input at fault, counted from 1.
    pub fn line(&self) -> Option<u64> {
        self.line
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.message)?;
        match &self.advice {
            Some(advice) if f.alternate() => write!(f, "; {advice}"),
            _ => Ok(()),
        }
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        // One of ours may have passed through a reader.
        error.downcast().unwrap_or_else(|error| Self::new(ErrorKind::Io(error.kind()), error.to_string()))
    }
}
