//! How the model's values go through serde. Most are the text that a flag takes, so that one parser judges both.

use std::{fmt::Display, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error as _};
use serde_json::{Number, Value};

use super::{Generations, Margin, Point, Rulestring, Symmetry, Turn};

/// Parses a value's text. A number stands for its digits, and a list for its items with `separator` between them.
pub(crate) fn parse_spelling<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
    deserializer: D,
    separator: &str,
) -> Result<T, D::Error> {
    let word = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    let text = match Value::deserialize(deserializer)? {
        Value::Array(items) => Vec::from_iter(items.iter().map(word)).join(separator),
        value => word(&value),
    };
    text.parse().map_err(D::Error::custom)
}

/// Implements `Deserialize` by `FromStr`. A type may be followed by `=> separator`, if that is not a comma.
macro_rules! deserialize_by_spelling {
    ($type:ty => $separator:literal) => {
        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
                $crate::life::parse_spelling(deserializer, $separator)
            }
        }
    };
    ($($type:ty),*) => { $($crate::life::deserialize_by_spelling!($type => ",");)* };
}

/// Implements `Serialize` by `Display`.
macro_rules! serialize_by_spelling {
    ($($type:ty),*) => {$(
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }
    )*};
}

pub(crate) use deserialize_by_spelling;
pub(crate) use serialize_by_spelling;

deserialize_by_spelling!(Generations, Margin, Rulestring, Symmetry, Turn);
serialize_by_spelling!(Rulestring, Symmetry, Turn);

/// As `[x, y]`.
impl Serialize for Point {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.x, self.y).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Point {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <(i64, i64)>::deserialize(deserializer).map(|(x, y)| Self::new(x, y))
    }
}

/// As a number, which is exact however long if serde_json has its feature `arbitrary_precision`.
impl Serialize for Generations {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_string().parse::<Number>().map_err(serde::ser::Error::custom)?.serialize(serializer)
    }
}
