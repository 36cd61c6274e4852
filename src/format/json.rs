//! The command's own JSON, so that one command can read what another has printed.

use serde::{Deserialize, de::IgnoredAny};

use super::{
    Loaded, ReadOptions,
    lines::{Lines, trim},
};
use crate::life::{Error, Result};

/// Whether a trimmed line opens an object, on one line or spread over many as `jq` prints it.
pub(super) fn opens(line: &[u8]) -> bool {
    line == b"{" || line.starts_with(b"{\"")
}

pub(super) const ARRAY: &str = "this is a JSON array; give its objects one after another, as `jq '.[]'` does";

pub(super) fn opens_array(line: &[u8]) -> bool {
    line == b"[" || line.starts_with(b"[{\"")
}

/// Passes over blank lines, and says whether an object comes next.
pub(super) fn is_next(lines: &mut Lines) -> Result<bool> {
    const MOST_BLANK_LINES: usize = 100;
    for _ in 0..MOST_BLANK_LINES {
        match lines.peek()?.map(trim) {
            Some([]) => lines.skip()?,
            Some(line) if opens_array(line) => return Err(Error::invalid(ARRAY)),
            line => return Ok(line.is_some_and(opens)),
        }
    }
    Ok(false)
}

pub(super) const NONE_FOUND: &str = "there is no pattern here: the search that wrote this found none";

/// What an object holds.
pub(super) enum JsonEntry {
    Pattern(Box<Loaded>),
    /// The last object of a list.
    ListEnd,
    /// The report of a search that has no answer.
    NoAnswer,
}

pub(super) fn read(lines: &mut Lines, options: &ReadOptions) -> Result<JsonEntry> {
    #[derive(Deserialize)]
    struct Printed {
        rle: Option<String>,
        reactions: Option<Vec<String>>,
        apgcode: Option<String>,
        rule: Option<String>,
        population: Option<IgnoredAny>,
        status: Option<IgnoredAny>,
        count: Option<IgnoredAny>,
        objects: Option<IgnoredAny>,
        next: Option<IgnoredAny>,
    }

    let line = lines.number;
    let mut object = Vec::new();
    lines.take_line(&mut object)?;
    if trim(&object) == b"{" {
        while let Some(is_last) = lines.peek()?.map(|line| line.starts_with(b"}")) {
            lines.take_line(&mut object)?;
            if is_last {
                break;
            }
        }
    }
    let refuse = |cause: String| Error::invalid(cause).on_line(line);
    let printed = serde_json::from_slice(trim(&object)).map_err(|error| {
        // The parser's own line is counted from the object's start.
        let cause = error.to_string();
        refuse(format!("cannot read this JSON: {}", cause.split(" at line ").next().unwrap_or_default()))
    })?;
    let text = match printed {
        Printed { reactions: Some(mut one), .. } if options.with_reaction && one.len() == 1 => one.remove(0),
        Printed { rle: Some(rle), .. } => rle,
        Printed { apgcode: Some(apgcode), rule: Some(rule), .. } => format!("#R {rule}\n{apgcode}"),
        Printed { apgcode: Some(apgcode), .. } => apgcode,
        Printed { population: None, status: Some(_), .. } => return Ok(JsonEntry::NoAnswer),
        Printed { population: None, objects: Some(_), .. } => {
            let error = refuse("this JSON is a census, which holds no pattern".into());
            return Err(error.advising("`census` writes its objects as a pattern with -o objects.rle"));
        }
        Printed { population: None, count, next, .. } if count.is_some() || next.is_some() => {
            return Ok(JsonEntry::ListEnd);
        }
        _ => return Err(refuse("this JSON has no pattern under \"rle\"; was it written to a file with -o?".into())),
    };
    let loaded = super::read_cells(&mut Lines::of_part(text.into_bytes(), 1), options);
    let json = Some(trim(&object).into());
    let loaded = loaded.map_err(|error| error.about("its pattern").on_line(line))?;
    Ok(JsonEntry::Pattern(Loaded { line, json, ..loaded }.into()))
}
