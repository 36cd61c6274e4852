//! A number of generations, which HashLife can take far past any machine integer.

use std::{fmt, str::FromStr};

use num_bigint::BigUint;

use super::{Error, Result};

/// A number of generations, of any size. As text it is a whole number, or a power such as `2^60`.
///
/// ```
/// use still_life::Generations;
///
/// assert_eq!("2^10".parse::<Generations>()?, 1024.into());
/// assert_eq!("10^30".parse::<Generations>()?.to_u64(), None);
/// # Ok::<(), still_life::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Generations(pub(crate) BigUint);

impl Generations {
    /// A run may be up to two to this power. HashLife recurses once for each binary digit.
    const MAX_LOG: u64 = 1024;

    /// The number, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.0).ok()
    }

    fn too_many() -> Error {
        Error::too_large(format!("the limit is 2^{} generations", Self::MAX_LOG))
    }

    /// Refuses more than one run may take.
    pub(crate) fn checked(self) -> Result<Self> {
        if self.0 > BigUint::from(1u32) << Self::MAX_LOG { Err(Self::too_many()) } else { Ok(self) }
    }
}

impl From<u64> for Generations {
    fn from(number: u64) -> Self {
        Self(number.into())
    }
}

impl TryFrom<Generations> for u64 {
    type Error = Error;

    fn try_from(generations: Generations) -> Result<Self> {
        generations.to_u64().ok_or_else(|| Error::too_large(format!("{generations} generations do not fit 64 bits")))
    }
}

impl std::ops::Add for Generations {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl FromStr for Generations {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (base, exponent) = text.split_once('^').unwrap_or((text, "1"));
        let (Ok(base), Ok(exponent)) = (base.parse::<BigUint>(), exponent.parse::<u32>()) else {
            return Err(Error::invalid("expected a whole number such as 100, or a power such as 2^20"));
        };
        if base.bits().saturating_sub(1) * u64::from(exponent) > Self::MAX_LOG {
            return Err(Self::too_many());
        }
        Self(base.pow(exponent)).checked()
    }
}

impl fmt::Display for Generations {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
