//! One result, which is one JSON object.

use std::{any::Any, io, io::Write, sync::Arc};

use serde::{Serialize, Serializer};

use crate::life::{ErrorKind, Pattern, Rect, Result, Rulestring};

/// A job's own keys. They stay a value of their own type until they are written, which may be never.
pub trait Keys: erased_serde::Serialize + Any + Send + Sync {}

impl<T: Serialize + Any + Send + Sync> Keys for T {}

erased_serde::serialize_trait_object!(Keys);

/// One result: perhaps a pattern, and a job's own keys.
#[derive(Clone)]
pub struct Record {
    /// It gives the keys `rule`, `population`, `bounds` and `rle`.
    pub pattern: Option<Arc<Pattern>>,
    /// The key `rule` of a result that has no pattern.
    rule: Option<Rulestring>,
    keys: Arc<dyn Keys>,
}

/// What a front end adds to a record.
#[derive(Clone, Copy, Default)]
pub struct Extras {
    /// Whether to give the pattern under `rle`, and not only describe it.
    pub rle: bool,
    /// Where the input that this result is for starts in its file.
    pub line: Option<u64>,
}

#[derive(Serialize)]
struct JsonObject<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    rule: Option<Rulestring>,
    #[serde(flatten)]
    described: Option<Described>,
    #[serde(flatten)]
    keys: &'a dyn Keys,
    #[serde(skip_serializing_if = "Option::is_none")]
    rle: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u64>,
}

#[derive(Serialize)]
struct Described {
    population: u128,
    bounds: Option<Rect>,
}

#[derive(Serialize)]
struct NoKeys {}

impl Record {
    /// The keys that come from its pattern or from a front end, and so are not among its own.
    pub(super) const PATTERN_KEYS: [&str; 5] = ["rule", "population", "bounds", "rle", "line"];

    /// These keys alone. They must serialize as a struct or a map.
    pub fn new(keys: impl Keys) -> Self {
        Self { pattern: None, rule: None, keys: Arc::new(keys) }
    }

    /// A pattern with further keys.
    pub fn of(pattern: impl Into<Arc<Pattern>>, keys: impl Keys) -> Self {
        Self { pattern: Some(pattern.into()), ..Self::new(keys) }
    }

    /// A pattern alone.
    pub fn bare(pattern: Pattern) -> Self {
        Self::of(pattern, NoKeys {})
    }

    /// What a search has come to, which need not be a pattern.
    pub fn in_rule(rule: Rulestring, pattern: Option<Pattern>, keys: impl Keys) -> Self {
        Self { pattern: pattern.map(Arc::new), rule: Some(rule), keys: Arc::new(keys) }
    }

    /// The keys, if they are of this type.
    pub fn keys<T: Keys>(&self) -> Option<&T> {
        (&*self.keys as &dyn Any).downcast_ref()
    }

    fn object(&self, rle: Option<String>, line: Option<u64>) -> JsonObject<'_> {
        let pattern = self.pattern.as_deref();
        let described = pattern.map(|pattern| Described { population: pattern.population(), bounds: pattern.bounds() });
        JsonObject { rule: pattern.map(Pattern::rulestring).or(self.rule), described, keys: &*self.keys, rle, line }
    }

    /// Writes it as a line of JSON. Returns a warning if the pattern is too large for RLE, and so is left out.
    pub fn write_json(&self, out: &mut dyn Write, extras: Extras) -> Result<Vec<String>> {
        let (rle, warnings) = match self.pattern.as_ref().filter(|_| extras.rle).map(|pattern| pattern.to_rle()) {
            Some(Err(error)) if error.kind() == ErrorKind::TooLarge => (None, vec![error.to_string()]),
            rle => (rle.transpose()?, Vec::new()),
        };
        serde_json::to_writer(&mut *out, &self.object(rle, extras.line)).map_err(io::Error::from)?;
        writeln!(out)?;
        Ok(warnings)
    }
}

/// With its pattern under `rle`.
impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.object(self.pattern.as_ref().and_then(|pattern| pattern.to_rle().ok()), None).serialize(serializer)
    }
}

/// Writes a list as JSON lines, each with its pattern.
pub fn write_json_lines(records: impl IntoIterator<Item = Record>, out: &mut dyn Write) -> Result<Vec<String>> {
    let mut warnings = Vec::new();
    for record in records {
        warnings.extend(record.write_json(out, Extras { rle: true, line: None })?);
    }
    Ok(warnings)
}

/// A pattern as the RLE text under a key.
#[derive(Clone)]
pub struct Rle(pub Pattern);

impl Serialize for Rle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0.to_rle().map_err(serde::ser::Error::custom)?)
    }
}

impl<'de> serde::Deserialize<'de> for Rle {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map(Self).map_err(serde::de::Error::custom)
    }
}
