//! Many still lifes, a line for each: its apgcode, or a JSON object.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::{Json, check_writable, describe, file::to_named_file, keys, print_json, read_or_not, to_stdout};
use crate::{
    job::{Discoveries, Discovery, Status},
    life::Result,
};

pub(in crate::cli) struct List {
    /// The file, and the lines that wait for it, since it is written whole or not at all.
    file: Option<(PathBuf, String)>,
    json: bool,
    plain: bool,
}

impl List {
    pub(super) fn new(file: Option<PathBuf>, json: bool, plain: bool) -> Result<Self> {
        file.as_deref().map_or(Ok(()), check_writable)?;
        Ok(Self { file: file.map(|path| (path, String::new())), json, plain })
    }

    /// `extra` are the JSON keys that all of them have.
    pub fn add(&mut self, found: &[Discovery], extra: &Json) -> Result<()> {
        let mut printed = String::new();
        for discovery in found {
            if self.json {
                printed += &format!("{}\n", self.object(discovery, extra)?);
            }
            let codes = self.file.as_mut().map(|(_, lines)| lines).or((!self.json).then_some(&mut printed));
            codes.into_iter().for_each(|codes| codes.extend([&discovery.apgcode, "\n"]));
        }
        let printed = to_stdout(|out| Ok(out.write_all(printed.as_bytes())?));
        if self.file.is_some() { read_or_not(printed) } else { printed }
    }

    fn object(&self, Discovery { apgcode, board }: &Discovery, extra: &Json) -> Result<Value> {
        let mut pattern = board.to_pattern();
        if self.plain {
            pattern.clear_marks();
        }
        let mut object = describe(&pattern);
        object.extend(extra.clone());
        object.insert("apgcode".into(), apgcode.as_str().into());
        if self.file.is_none() {
            object.insert("rle".into(), pattern.to_rle()?.into());
        }
        Ok(object.into())
    }

    /// A list that falls short ends with an object that says why.
    pub fn finish(self, ending: &Discoveries, mut extra: Json) -> Result<()> {
        if self.json && ending.status != Status::Still {
            extra.extend(keys(json!({ "status": ending.status.to_string(), "count": ending.count, "exhausted": ending.is_exhausted() })));
            read_or_not(print_json(&extra))?;
        }
        let file = self.file.filter(|(_, lines)| !lines.is_empty());
        file.map_or(Ok(()), |(path, lines)| to_named_file(&path, |out| Ok(out.write_all(lines.as_bytes())?)))
    }
}
