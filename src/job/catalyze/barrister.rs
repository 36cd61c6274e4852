//! The TOML files of Mitchell Riley's Barrister, read to mean what they mean there.

use std::io::Read;

use toml::{Table, Value};

use super::{
    CatalystProblem, CatalyzeOptions, Distinct, LoadedProblem, Requirement,
    problem::{blank_cells, mixed},
};
use crate::{
    catalyst::ProblemCells,
    format::ReadOptions,
    life::{BitGrid, Error, Generations, Pattern, Point, Result},
};

/// Keys for what this search does not do, each with the value that turns it off, which is accepted.
const UNSUPPORTED: &[(&str, &str)] = &[
    ("max-changes", "-1"),
    ("changes-bounds", "[-1, -1]"),
    ("changes-grace", "0"),
    ("max-component-active-cells", "-1"),
    ("max-component-ever-active", "-1"),
    ("max-component-changes", "-1"),
    ("component-active-bounds", "[-1, -1]"),
    ("component-ever-active-bounds", "[-1, -1]"),
    ("component-changes-bounds", "[-1, -1]"),
    ("max-cell-active-window", "-1"),
    ("max-cell-active-streak", "-1"),
    ("max-cell-stationary-distance", "-1"),
    ("report-oscillators", "false"),
    ("continue-after-success", "false"),
    ("metasearch", "false"),
    ("pipe-results", "false"),
    ("debug", "false"),
];

/// The text of a file that has Barrister's one necessary key, or its keys' shape.
pub(super) fn recognise(bytes: &[u8]) -> Result<Option<String>> {
    let mut text = Vec::new();
    encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(bytes).read_to_end(&mut text)?;
    let text = String::from_utf8_lossy(&text);
    let is_key = |key: &str| key == "pattern" || key.ends_with("-range") || key.starts_with("max-");
    let has_key = text.lines().filter_map(|line| line.split_once('=')).any(|(key, _)| is_key(key.trim()));
    Ok(has_key.then(|| text.into_owned()))
}

pub(super) fn read(text: &str, reading: &ReadOptions) -> Result<LoadedProblem> {
    let table = text.parse::<Table>().map_err(|error| {
        let line = error.span().and_then(|span| text.get(..span.start)).unwrap_or("").matches('\n').count() + 1;
        Error::invalid(format!("not TOML, as Barrister's files are: {}", error.message())).on_line(line as u64)
    })?;
    let mut keys = Keys { table, reading, warnings: Vec::new() };
    let pattern = keys.pattern("pattern")?;
    let stage = stage(&pattern, keys.flag("exempt-existing")?.unwrap_or(true))?;
    // Filters are placed from here. With no centre, Barrister puts it at the pattern's width and height.
    let drawn = pattern.bounds().unwrap_or_default().union(pattern.history.bounds().unwrap_or_default());
    let origin =
        keys.pair("pattern-center")?.filter(|&(x, _)| x != -1).unwrap_or((drawn.width as i64, drawn.height as i64));

    let mut options = CatalyzeOptions::default();
    read_limits(&mut keys, &mut options)?;
    read_manner(&mut keys, &mut options)?;
    for mut filter in keys.tables("filter")? {
        let mut pattern = filter.placed_pattern("filter", origin)?;
        let generation = filter.number("filter-gen")?.filter(|&generation| generation > 0);
        pattern.set_generation(u64::from(generation.ok_or_else(|| Error::invalid("a filter needs a `filter-gen`"))?));
        let requirement = match filter.table.remove("filter-type").as_ref().map_or(Some("EVER"), Value::as_str) {
            Some("EVER") => Requirement::by(&pattern),
            Some("EXACT") => Requirement::at(&pattern),
            _ => return Err(Error::invalid("`filter-type` must be \"EXACT\" or \"EVER\"")),
        };
        options.require.push(requirement.map_err(|error| error.about("`filter`"))?);
        keys.warnings.extend(filter.finish()?);
    }
    for mut forbidden in keys.tables("forbidden")? {
        let pattern = forbidden.placed_pattern("forbidden", origin)?;
        options.barrister.forbidden.push(pattern.fixed.points().map(|cell| (cell, pattern.cells.get(cell))).collect());
        keys.warnings.extend(forbidden.finish()?);
    }
    let warnings = keys.finish()?;
    Ok(LoadedProblem { problem: CatalystProblem::checked(stage, Generations::from(0u64))?, options, warnings })
}

/// State 4 is alive in the background but dead at first, state 5 never changes, and state 6 is nothing.
fn stage(pattern: &Pattern, exempts_existing: bool) -> Result<ProblemCells> {
    let rect = pattern.occupied();
    let rect = if rect.is_empty() { rect } else { rect.grown(1) };
    let mut stage = blank_cells(rect, pattern.rule(), pattern.topology())?;
    let cells = pattern.window(rect);
    stage.alive = mixed(&pattern.fixed.to_grid(rect), &pattern.wanted.to_grid(rect), |fixed, six| fixed & !six);
    stage.active = mixed(&cells, &stage.alive, |cells, background| cells ^ background);
    stage.unknown = pattern.history.to_grid(rect);
    stage.steady = mixed(&cells, &pattern.steady.to_grid(rect), |alive, steady| alive & steady);
    let mut zone = BitGrid::new(rect);
    stage.alive.points().flat_map(Point::block).for_each(|cell| zone.set(cell, true));
    if exempts_existing {
        stage.exempt = mixed(&zone, &stage.steady, |zone, steady| zone & !steady);
    }
    stage.no_contact = zone;
    Ok(stage)
}

fn read_limits(keys: &mut Keys, options: &mut CatalyzeOptions) -> Result<()> {
    let (first, last) = keys.range("first-active-range")?;
    // Barrister reads the window's lower end, and never uses it.
    let (shortest, window) = keys.range("active-window-range")?;
    if shortest > 0 {
        keys.warnings.push("the lower end of `active-window-range` has no effect, here as in Barrister".into());
    }
    options.rest = keys.number("min-stable-interval")?.unwrap_or(4);
    // The window runs from the contact to the last generation of the rest.
    options.duration = window
        .saturating_add(1)
        .checked_sub(options.rest)
        .ok_or_else(|| Error::invalid("`active-window-range` must be long enough to hold `min-stable-interval`"))?;
    options.contact = first..=last;
    options.active = keys.number("max-active-cells")?.unwrap_or(u32::MAX);
    options.bounds = keys.size("active-bounds")?;
    options.barrister.upright_extent = keys.size("ever-active-bounds")?;
    options.barrister.ever_active = keys.number("max-ever-active-cells")?;
    Ok(())
}

/// A catalyst is always completed here. Unless the file says not to bother, it is also made smallest.
fn read_manner(keys: &mut Keys, options: &mut CatalyzeOptions) -> Result<()> {
    options.first = [keys.flag("stabilise-results")?, keys.flag("minimise-results")?].contains(&Some(false));
    options.barrister.patience =
        keys.number("stabilise-results-timeout")?.map(|seconds| 1_000_000 * u64::from(seconds));
    if keys.flag("trim-results")? == Some(true) {
        options.distinct = Distinct::Outcome;
    }
    if keys.flag("print-summary")? == Some(false) {
        keys.warnings.push("`print-summary` has no effect here: the list is always written at the end".into());
    }
    Ok(())
}

/// A table whose keys are taken out as they are understood.
struct Keys<'a> {
    table: Table,
    reading: &'a ReadOptions,
    warnings: Vec<String>,
}

impl<'a> Keys<'a> {
    fn take<T>(&mut self, key: &str, form: &str, read: impl FnOnce(Value) -> Option<T>) -> Result<Option<T>> {
        let value = self.table.remove(key);
        value.map(|value| read(value).ok_or_else(|| Error::invalid(format!("`{key}` must be {form}")))).transpose()
    }

    fn flag(&mut self, key: &str) -> Result<Option<bool>> {
        self.take(key, "true or false", |value| value.as_bool())
    }

    /// -1 is as if the key were not there.
    fn number(&mut self, key: &str) -> Result<Option<u32>> {
        let read = |value: Value| match value.as_integer()? {
            -1 => Some(None),
            number => number.try_into().ok().map(Some),
        };
        Ok(self.take(key, "a whole number from 0", read)?.flatten())
    }

    fn pair(&mut self, key: &str) -> Result<Option<(i64, i64)>> {
        let number = |value: &Value| i32::try_from(value.as_integer()?).ok().map(i64::from);
        self.take(key, "two whole numbers, such as [6, 8]", |value| match value.as_array()?.as_slice() {
            [first, second] => number(first).zip(number(second)),
            _ => None,
        })
    }

    fn size(&mut self, key: &str) -> Result<Option<(u32, u32)>> {
        match self.pair(key)? {
            None | Some((-1, _)) => Ok(None),
            Some((width @ 0.., height @ 0..)) => Ok(Some((width as u32, height as u32))),
            Some(_) => Err(Error::invalid(format!("`{key}` must not be negative"))),
        }
    }

    fn range(&mut self, key: &str) -> Result<(u32, u32)> {
        Ok(self.size(key)?.unwrap_or((0, 100)))
    }

    fn tables(&mut self, key: &str) -> Result<Vec<Keys<'a>>> {
        let reading = self.reading;
        let keys = |value: &Value| Some(Keys { table: value.as_table()?.clone(), reading, warnings: Vec::new() });
        let form = format!("in a block headed [[{key}]]");
        Ok(self.take(key, &form, |value| value.as_array()?.iter().map(keys).collect())?.unwrap_or_default())
    }

    /// With its corner at 0,0, since Barrister knows nothing of positions.
    fn pattern(&mut self, key: &str) -> Result<Pattern> {
        let text = self.take(key, "a LifeHistory pattern in quotes", |value| value.as_str().map(String::from))?;
        let text = text.ok_or_else(|| Error::invalid(format!("the key `{key}` is missing")))?;
        let has_header = text.lines().any(|line| line.trim_start().starts_with('x'));
        let text = if has_header { text } else { format!("x = 0, y = 0, rule = LifeHistory\n{text}") };
        let loaded =
            Pattern::read(text.as_bytes(), self.reading).map_err(|error| error.about(format_args!("`{key}`")))?;
        self.warnings.extend(loaded.warnings.iter().map(|warning| format!("`{key}`: {warning}")));
        let mut pattern = loaded.pattern;
        pattern.translate(-pattern.stated.x, -pattern.stated.y)?;
        Ok(pattern)
    }

    fn placed_pattern(&mut self, key: &str, origin: (i64, i64)) -> Result<Pattern> {
        let (mut pattern, (x, y)) = (self.pattern(key)?, self.pair(&format!("{key}-pos"))?.unwrap_or_default());
        if pattern.fixed.is_empty() {
            return Err(Error::invalid(format!("`{key}` has no cells in states 3 and 4, so it says nothing")));
        }
        pattern.translate(origin.0 + x, origin.1 + y).map(|()| pattern)
    }

    /// Refuses the keys that are left, and returns the warnings.
    fn finish(self) -> Result<Vec<String>> {
        let is_off = |key: &str, value: &Value| {
            UNSUPPORTED.iter().any(|&(known, off)| known == key && off.parse::<Value>().is_ok_and(|off| off == *value))
        };
        let left = self.table.iter().filter(|(key, value)| !is_off(key, value)).map(|(key, _)| format!("`{key}`"));
        match Vec::from_iter(left).as_slice() {
            [] => Ok(self.warnings),
            [key] => {
                Err(Error::unsupported(format!("the key {key} is not supported; take it out to search without it")))
            }
            keys => Err(Error::unsupported(format!(
                "the keys {} are not supported; take them out to search without them",
                keys.join(", ")
            ))),
        }
    }
}
