//! The TOML files of Mitchell Riley's LightCone, read to mean what they mean there.

use std::io::Read;

use serde::{Deserialize, de::IgnoredAny};

use super::{
    options::ConduitOptions,
    problem::{ConduitProblem, check_place},
};
use crate::{
    conduit::{Filter, Masks, Rest, Stencil, Target},
    life::{CellSet, Error, Pattern, Point, Result, Rule, bounds_of},
};

/// How far a mask may reach beyond its catalyst.
const MASK_REACH: i64 = 16;
const FOR_CATALYZE: &str = "Barrister's files are for `catalyze`";

/// One of LightCone's files, as a problem and its options. It asks for catalysts that all come to rest, whether or not
/// a signal comes out, so of the options only `to`, `most`, `transparent`, `count` and `shard` should be changed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LightConeFile {
    /// Its pattern.
    pub problem: ConduitProblem,
    /// Its catalysts, with their masks, and its limits and filters.
    pub options: ConduitOptions,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
struct FileKeys {
    pattern: String,
    #[serde(default)]
    pattern_center: (i32, i32),
    max_catalysts: Option<u32>,
    #[serde(default)]
    max_transparent: u32,
    max_limited: Option<u32>,
    first_active_range: Option<(u16, u16)>,
    active_window_range: Option<(u16, u16)>,
    min_stable_time: Option<u16>,
    max_stable_time: Option<u16>,
    continue_after_success: Option<bool>,
    #[serde(default)]
    max_stationary_time: u16,
    #[serde(default)]
    max_stationary_count: u16,
    #[serde(default)]
    catalyst: Vec<CatalystTable>,
    #[serde(default)]
    filter: Vec<FilterTable>,
    filter_mode: Option<String>,
    #[serde(default)]
    filter_match_survival_time: u16,
    filter_match_max_junk: Option<u32>,
    /// These change nothing that is found here: no state is dropped for having been seen, and the rest are for display.
    #[serde(rename = "use-bloom-filter")]
    _bloom: Option<IgnoredAny>,
    #[serde(rename = "print-summary")]
    _summary: Option<IgnoredAny>,
    #[serde(rename = "output-file")]
    _file: Option<IgnoredAny>,
    #[serde(rename = "debug")]
    _debug: Option<IgnoredAny>,
    #[serde(rename = "oracle")]
    _oracle: Option<IgnoredAny>,
    #[serde(rename = "oracle-center")]
    _centre: Option<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
struct CatalystTable {
    rle: String,
    recovery_range: Option<(u16, u16)>,
    #[serde(default)]
    transparent: bool,
    #[serde(default)]
    limited: bool,
    required: Option<String>,
    approach: Option<String>,
    #[serde(default)]
    approaches: Vec<String>,
    #[serde(default)]
    forbidden: Vec<String>,
    /// Notes of the program that drew the masks.
    #[serde(rename = "summary")]
    _summary: Option<IgnoredAny>,
    #[serde(rename = "soup", alias = "soups")]
    _soup: Option<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
struct FilterTable {
    filter: String,
    #[serde(default)]
    filter_pos: (i32, i32),
    filter_type: Option<String>,
    filter_gen: Option<u16>,
    filter_range: Option<(u16, u16)>,
}

impl LightConeFile {
    /// `None` if the file is not one of them, which is told by its content. They name no rule, and are meant for Life.
    pub fn read(bytes: &[u8], rule: Rule) -> Result<Option<Self>> {
        let mut text = Vec::new();
        encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(bytes).read_to_end(&mut text)?;
        let text = String::from_utf8_lossy(&text);
        let is_key = |line: &str| line.split_once('=').is_some_and(|(key, _)| key.trim() == "pattern");
        if !text.lines().any(|line| is_key(line) || line.trim() == "[[catalyst]]") {
            return Ok(None);
        }
        let keys: FileKeys = toml::from_str(&text).map_err(|error| {
            let line = error.span().and_then(|span| text.get(..span.start)).unwrap_or("").matches('\n').count() + 1;
            let message = error.message();
            let error = match message.strip_prefix("unknown field ").and_then(|rest| rest.split(',').next()) {
                Some(key) => Error::unsupported(format!("the key {key} is not supported in one of LightCone's files")),
                None => Error::invalid(format!("not one of LightCone's TOML files: {message}")),
            };
            let error = error.on_line(line as u64);
            if text.contains("[[catalyst]]") { error } else { error.advising(FOR_CATALYZE) }
        })?;
        Ok(Some(Self { problem: keys.problem(rule)?, options: keys.options()? }))
    }
}

impl FileKeys {
    fn problem(&self, rule: Rule) -> Result<ConduitProblem> {
        let mut pattern = drawing(&self.pattern).map_err(|error| error.about("`pattern`"))?;
        pattern.set_rule(rule)?;
        check_place(&pattern, ConduitProblem::MAX_SIDE)?;
        let active = CellSet::from_iter(pattern.live_cells()?);
        if active.is_empty() {
            return Err(Error::invalid("`pattern` has no live cells"));
        }
        let steady = CellSet::from_iter(pattern.fixed.points()).without(&active);
        let allowed = (!pattern.history.is_empty()).then(|| pattern.history.points().collect());
        Ok(ConduitProblem::bare(rule, active, steady, allowed))
    }

    fn options(&self) -> Result<ConduitOptions> {
        if self.catalyst.is_empty() {
            return Err(Error::invalid("the file has no [[catalyst]]").advising(FOR_CATALYZE));
        }
        let listed = (1..).zip(&self.catalyst);
        let listed =
            listed.map(|(number, table)| table.read().map_err(|error| error.about(format!("catalyst {number}"))));
        let (catalysts, masks) = listed.collect::<Result<_>>()?;
        // LightCone counts the generation before a contact.
        let (first, last) =
            self.first_active_range.map_or((1, 101), |(first, last)| (u32::from(first) + 1, u32::from(last) + 1));
        let window = self.active_window_range.map_or(500, |(_, longest)| longest.into());
        let calm = self.min_stable_time.unwrap_or(8).max(1).into();
        let longest_calm = self.max_stable_time.map_or(64.max(calm), u32::from);
        let end = last + window + calm + 2;
        let latest = ConduitOptions::MAX_GENERATIONS;
        if first > last {
            return Err(Error::invalid("`first-active-range` holds no generation"));
        } else if end > latest {
            return Err(Error::too_large(format!(
                "`first-active-range`, `active-window-range` and `min-stable-time` add up to {end} generations, and the \
                 limit is {latest}"
            )));
        }
        let rest = Rest {
            masks,
            last_first_contact: last,
            window,
            calm,
            longest_calm: (self.continue_after_success != Some(false)).then_some(longest_calm),
            // LightCone does not count the generation of a cell's birth.
            stationary: (self.max_stationary_time > 0)
                .then(|| (self.max_stationary_count.into(), u32::from(self.max_stationary_time) + 1)),
            most_limited: self.max_limited.unwrap_or(1),
            filters: self.filter.iter().map(|filter| filter.read(self)).collect::<Result<_>>()?,
            takes_any_filter: match self.filter_mode.as_deref() {
                None | Some("ALL") => false,
                Some("ANY") => true,
                Some(other) => {
                    return Err(Error::invalid(format!("`filter-mode` is \"ALL\" or \"ANY\", not {other:?}")));
                }
            },
            describes: true,
        };
        Ok(ConduitOptions {
            catalysts,
            most: self.max_catalysts.unwrap_or(u32::MAX).min(ConduitOptions::MAX_ADDED),
            transparent: self.max_transparent.min(ConduitOptions::MAX_ADDED),
            contact: first..=end,
            generations: end,
            rest: Some(rest),
            ..ConduitOptions::default()
        })
    }
}

impl CatalystTable {
    fn read(&self) -> Result<(Pattern, Masks)> {
        let catalyst = drawing(&self.rle).map_err(|error| error.about("`rle`"))?;
        let cells = catalyst.live_cells()?;
        // The marked cells of a drawing that holds the catalyst, moved so that it lies where it does in `rle`.
        let marked = |key: &str, rle: &str, is_marked_itself: bool| -> Result<Stencil> {
            let drawing = drawing(rle).map_err(|error| error.about(format!("`{key}`")))?;
            let own =
                Vec::from_iter(drawing.cells.points().filter(|&cell| is_marked_itself || !drawing.fixed.get(cell)));
            let holds =
                |&(dx, dy): &(i64, i64)| cells.iter().all(|cell| own.binary_search(&cell.offset(dx, dy)).is_ok());
            let offsets =
                own.iter().zip(cells.first().into_iter().cycle()).map(|(at, first)| (at.x - first.x, at.y - first.y));
            let (dx, dy) =
                { offsets }.find(holds).ok_or_else(|| Error::invalid(format!("`{key}` does not show the catalyst")))?;
            let stencil =
                Stencil::from_iter(drawing.fixed.points().map(|cell| (cell.offset(-dx, -dy), drawing.cells.get(cell))));
            let room = bounds_of(cells.iter().copied()).grown(MASK_REACH);
            match stencil.iter().all(|&(cell, _)| room.contains(cell)) {
                true => Ok(stencil),
                false => {
                    Err(Error::too_large(format!("`{key}` may reach at most {MASK_REACH} cells beyond the catalyst")))
                }
            }
        };
        let mut masks = Masks {
            forbidden: self.forbidden.iter().map(|rle| marked("forbidden", rle, false)).collect::<Result<_>>()?,
            recovery: self.recovery_range.map_or(100, |(_, longest)| longest.min(u16::MAX - 1).into()),
            is_transparent: self.transparent,
            is_limited: self.limited,
            ..Masks::default()
        };
        if !self.transparent {
            let required = self.required.iter().map(|rle| marked("required", rle, true)).collect::<Result<Vec<_>>>()?;
            masks.required = required.concat().into_iter().map(|(cell, _)| cell).collect();
            for rle in self.approach.iter().chain(&self.approaches) {
                let mut approach = marked("approach", rle, false)?;
                approach.extend(masks.required.iter().map(|&cell| (cell, false)));
                masks.approaches.push(approach);
            }
        }
        Ok((catalyst, masks))
    }
}

impl FilterTable {
    fn read(&self, file: &FileKeys) -> Result<Filter> {
        let drawing = drawing(&self.filter).map_err(|error| error.about("`filter`"))?;
        let (left, top) = file.pattern_center;
        let (x, y) = self.filter_pos;
        let moved = |cell: Point| cell.offset(i64::from(left) + i64::from(x), i64::from(top) + i64::from(y));
        let in_place =
            Target::InPlace(drawing.fixed.points().map(|cell| (moved(cell), drawing.cells.get(cell))).collect());
        let range = self.filter_gen.map(|generation| (generation, generation)).or(self.filter_range);
        let (first, last) = range.ok_or_else(|| Error::invalid("a filter needs a `filter-gen` or a `filter-range`"))?;
        let (target, first) = match self.filter_type.as_deref() {
            Some("EXACT") => (in_place, first),
            Some("EVER") | None => (in_place, 0),
            Some("MATCH") if drawing.cells.is_empty() => {
                return Err(Error::invalid("a filter of the type \"MATCH\" needs live cells"));
            }
            Some("MATCH") => {
                let survival = file.filter_match_survival_time.into();
                let most_debris = file.filter_match_max_junk.unwrap_or(100);
                (Target::Anywhere { cells: drawing.live_cells()?, survival, most_debris }, first)
            }
            Some(other) => {
                return Err(Error::invalid(format!(
                    "`filter-type` is \"EXACT\", \"EVER\" or \"MATCH\", not {other:?}"
                )));
            }
        };
        Ok(Filter { target, generations: first.into()..=last.into() })
    }
}

/// RLE in History states, with or without its header.
fn drawing(rle: &str) -> Result<Pattern> {
    let body = Vec::from_iter(rle.lines().filter(|line| !line.trim_start().starts_with(['x', '#']))).join("\n");
    let pattern: Pattern = format!("x = 0, y = 0, rule = LifeHistory\n{body}").parse()?;
    check_place(&pattern, ConduitProblem::MAX_SIDE).map(|()| pattern)
}
