//! A rule as bit-sliced logic on the machine's vectors, which every engine steps with.
//!
//! An engine writes its inner loop once, as a [`Kernel`]. [`Stepper::run`] compiles it for each kind of vector and
//! each kind of circuit, and picks among them when it is called.

mod aligned;
mod circuits;
mod diagram;
mod gates;
pub(super) mod patch;

use std::{str::FromStr, sync::Arc};

pub(crate) use aligned::Aligned;
pub(crate) use circuits::{Circuit, Counting, Row};
use circuits::{HighLife, Life};
use diagram::Diagram;
use fearless_simd::{Level, Simd, SimdBase};
pub(crate) use gates::{Vector, load};

use crate::life::{Error, Result, Rule};

/// A set of vector instructions that this machine has. As text it is `avx512`, `avx2` or `portable`.
#[derive(Clone, Copy, Debug)]
pub struct Vectors(Level);

impl Vectors {
    /// Each set by name, the best first. The portable one is whatever the target always has, such as NEON or SSE2.
    pub(crate) fn available() -> Vec<(&'static str, Self)> {
        let mut levels = Vec::new();
        #[cfg(target_arch = "x86_64")]
        {
            levels.extend(Level::new().as_avx512().map(|simd| ("avx512", Self(Level::Avx512(simd)))));
            levels.extend(Level::new().as_avx2().map(|simd| ("avx2", Self(Level::Avx2(simd)))));
        }
        levels.push(("portable", Self(Level::baseline())));
        levels
    }
}

impl Default for Vectors {
    fn default() -> Self {
        Self(Level::new())
    }
}

impl FromStr for Vectors {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (names, levels): (Vec<_>, Vec<_>) = Self::available().into_iter().unzip();
        let found = names.iter().position(|&name| name == text).map(|index| levels[index]);
        found.ok_or_else(|| Error::unsupported(format!("this machine has {}", names.join(", "))))
    }
}

/// Evaluates an expression with a level's token. Unlike the library's own macro it leaves out the levels that would
/// add to the build but not to the speed.
macro_rules! dispatch {
    ($level:expr, $simd:ident => $body:expr) => {
        match $level {
            #[cfg(target_arch = "x86_64")]
            fearless_simd::Level::Avx512($simd) => $simd.vectorize(#[inline(always)] || $body),
            #[cfg(target_arch = "x86_64")]
            fearless_simd::Level::Avx2($simd) => $simd.vectorize(#[inline(always)] || $body),
            #[cfg(target_arch = "x86_64")]
            other => {
                let $simd = other.as_sse2().expect("x86-64 always has SSE2");
                $simd.vectorize(#[inline(always)] || $body)
            }
            #[cfg(not(target_arch = "x86_64"))]
            other => fearless_simd::dispatch!(other, $simd => $body),
        }
    };
}

pub(crate) use dispatch;

/// An inner loop. `run` and all that it calls must be `#[inline(always)]`, or they miss the vector instructions.
pub(crate) trait Kernel {
    fn run<S: Simd>(self, simd: S, circuit: &mut impl Circuit<S>);
}

#[derive(Clone)]
enum Logic {
    Life,
    HighLife,
    Counting([u64; Counting::TERMS]),
    Isotropic(Arc<Diagram>),
}

/// A rule, ready to run on one set of vector instructions.
#[derive(Clone)]
pub(crate) struct Stepper {
    level: Level,
    logic: Logic,
}

impl Stepper {
    pub fn new(rule: &Rule, vectors: Vectors) -> Self {
        let logic = match rule.counts() {
            _ if *rule == Rule::LIFE => Logic::Life,
            _ if *rule == Rule::HIGHLIFE => Logic::HighLife,
            Some(counts) => Logic::Counting(Counting::terms(counts.birth, counts.survival)),
            None => Logic::Isotropic(Diagram::new(rule).into()),
        };
        Self { level: vectors.0, logic }
    }

    pub fn level(&self) -> Level {
        self.level
    }

    /// The words in a vector.
    pub fn lanes(&self) -> usize {
        fn lanes<S: Simd>(_: S) -> usize {
            Vector::<S>::LEN
        }
        dispatch!(self.level, simd => lanes(simd))
    }

    /// About how many words it steps in a microsecond.
    pub fn words_per_unit(&self) -> u64 {
        let per_lane = match self.logic {
            Logic::Life | Logic::HighLife => 500,
            Logic::Counting(_) => 200,
            Logic::Isotropic(_) => 16,
        };
        per_lane * self.lanes() as u64
    }

    pub fn run(&self, kernel: impl Kernel) {
        match &self.logic {
            Logic::Life => dispatch!(self.level, simd => kernel.run(simd, &mut Life)),
            Logic::HighLife => dispatch!(self.level, simd => kernel.run(simd, &mut HighLife)),
            Logic::Counting(terms) => dispatch!(self.level, simd => kernel.run(simd, &mut Counting::on(simd, terms))),
            Logic::Isotropic(diagram) => dispatch!(self.level, simd => kernel.run(simd, &mut diagram.on(simd))),
        }
    }
}
