//! What every job's request provides.

use super::{form::Product, report::Report, source::Setup, source::Source, task::Task};
use crate::{format::ReadOptions, life::Result};

/// A job's options. The same fields are the command's flags, through clap, and Python's keywords, through serde.
///
/// An option that is not given is `None`, and takes its default when the job starts. Options that exclude each other
/// are refused then too, so that every front end refuses them.
pub trait Request: Send {
    /// What the command adds to the request's own flags.
    fn shape() -> CommandShape
    where
        Self: Sized;

    /// The input that `--each` replaces with one pattern after another, and that errors are said to be about.
    fn subject(&mut self) -> Option<&mut Source> {
        None
    }

    /// How it reads its subject.
    fn reading(&self) -> ReadOptions {
        ReadOptions::default()
    }

    /// The further files that it reads, which an output must not replace with less.
    fn other_sources(&self) -> Vec<&Source> {
        Vec::new()
    }

    /// The files that it merges, which their sum may replace.
    fn merged_sources(&self) -> &[Source] {
        &[]
    }

    /// What its output holds.
    fn product(&self) -> Product {
        Product::Pattern
    }

    /// Checks the options, reads the inputs and sets the job up. Anything slow is left to the task.
    fn start(&self, setup: &Setup, report: &mut Report) -> Result<Task>;
}

/// The flags that belong to the command's way of reading and writing, and that suit a job.
#[derive(Clone, Copy)]
pub struct CommandShape {
    /// It takes `--each`.
    pub each: bool,
    /// It takes any number of patterns.
    pub many: bool,
    /// It takes `--export`.
    pub export: bool,
    /// A GIF of it is a film.
    pub film: bool,
    /// It takes `--plain`.
    pub plain: bool,
    /// It takes `--format` and the flags for pictures.
    pub pictures: bool,
    /// The help for `-o`.
    pub output: &'static str,
}

impl CommandShape {
    /// Of a job that makes a pattern from a pattern.
    pub const PATTERN: Self = Self {
        each: true,
        many: false,
        export: false,
        film: false,
        plain: true,
        pictures: true,
        output: "Write the result to this file: .rle, .mc, .cells, .lif, .l06 or .apg, each also with .gz, .json, or a \
                 .png, .svg or .gif picture [default: RLE on standard output]",
    };
}
