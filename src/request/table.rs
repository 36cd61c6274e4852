//! The table of all jobs, from which the command takes its grammar, and Python and the page their requests.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::{
    contract::{CommandShape, Request},
    jobs::*,
};
use crate::life::{Error, Result};

/// In the order of the command's help.
pub const JOBS: &[JobKind] = &[
    JobKind::of::<GenerateRequest>("generate"),
    JobKind::of::<SoupRequest>("soup"),
    JobKind::of::<StabilizeRequest>("stabilize"),
    JobKind::of::<CompleteRequest>("complete"),
    JobKind::of::<ShrinkRequest>("shrink"),
    JobKind::of::<WeldRequest>("weld"),
    JobKind::of::<CatalyzeRequest>("catalyze"),
    JobKind::of::<ConduitRequest>("conduit"),
    JobKind::of::<SelectRequest>("select"),
    JobKind::of::<CheckRequest>("check"),
    JobKind::of::<CensusRequest>("census"),
    JobKind::of::<CountRequest>("count"),
    JobKind::of::<MosaicRequest>("mosaic"),
    JobKind::of::<RunRequest>("run"),
    JobKind::of::<ConvertRequest>("convert"),
];

/// Options by name, as JSON has them.
pub type Options = Map<String, Value>;

/// One job, and the ways to make a request for it.
pub struct JobKind {
    pub name: &'static str,
    pub shape: fn() -> CommandShape,
    from_options: fn(&Options) -> Result<Box<dyn Request>, BadOption>,
    #[cfg(feature = "cli")]
    pub(crate) add_flags: fn(clap::Command) -> clap::Command,
    #[cfg(feature = "cli")]
    pub(crate) from_flags: fn(&clap::ArgMatches) -> Result<Box<dyn Request>, clap::Error>,
}

impl JobKind {
    const fn of<R: Request + clap::Args + DeserializeOwned + 'static>(name: &'static str) -> Self {
        Self {
            name,
            shape: R::shape,
            from_options: |options| Ok(Box::new(read_options::<R>(options)?)),
            #[cfg(feature = "cli")]
            add_flags: R::augment_args,
            #[cfg(feature = "cli")]
            from_flags: |flags| Ok(Box::new(R::from_arg_matches(flags)?)),
        }
    }

    pub fn named(name: &str) -> Result<&'static Self> {
        JOBS.iter().find(|job| job.name == name).ok_or_else(|| Error::invalid(format!("there is no job {name}")))
    }

    pub fn request(&self, options: &Options) -> Result<Box<dyn Request>, BadOption> {
        (self.from_options)(options)
    }
}

/// An option whose value will not do.
pub struct BadOption {
    /// It names the option.
    pub message: String,
    /// Whether no value of that type would.
    pub is_wrong_type: bool,
}

impl From<BadOption> for Error {
    fn from(bad: BadOption) -> Self {
        Self::invalid(bad.message)
    }
}

/// Reads options that all have defaults.
pub fn read_options<T: DeserializeOwned>(options: &Options) -> Result<T, BadOption> {
    T::deserialize(options).map_err(|error| {
        // Serde does not say which key of a flattened struct is at fault, so each is tried alone.
        let fault = options.iter().find_map(|(name, value)| {
            let alone = Options::from_iter([(name.clone(), value.clone())]);
            T::deserialize(&alone).err().map(|error| BadOption::new(name, value, &error.to_string()))
        });
        fault.unwrap_or(BadOption { message: error.to_string(), is_wrong_type: false })
    })
}

impl BadOption {
    fn new(name: &str, value: &Value, cause: &str) -> Self {
        let bits = cause.rsplit_once("expected u").map(|(_, bits)| bits.parse().unwrap_or(usize::BITS));
        let digits = value.to_string();
        let is_whole = value.is_number() && !digits.contains(['.', 'e']);
        let is_huge = is_whole && !value.is_u64() && !value.is_i64();
        let message = match bits {
            Some(_) if !is_whole => format!("{name} must be a whole number, not {value}"),
            Some(_) if digits.starts_with('-') => format!("{name} must be at least 0, not {value}"),
            Some(bits) => format!("{name} must be at most {}, not {value}", u64::MAX >> (64 - bits)),
            None if is_huge => format!("{name} is out of range: {value}"),
            None => format!("{name}: {cause}"),
        };
        let is_wrong_type = if bits.is_some() { !is_whole } else { !is_huge && cause.starts_with("invalid type") };
        Self { message, is_wrong_type }
    }
}
