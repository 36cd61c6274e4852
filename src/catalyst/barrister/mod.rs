//! The TOML files of Mitchell Riley's Barrister, read to mean what they mean there.

mod keys;

use std::io::Read;

use keys::Keys;
use toml::Table;

use super::{
    limits::{ActivityLimits, BoxSize, CatalystLimits, RequiredCells},
    problem::{CellStates, ProblemCells, mixed, zone_of},
};
use crate::{
    format::ReadOptions,
    life::{Error, Pattern, Result, Rulestring},
};

/// After its window, Barrister runs a reaction this much longer to see whether it repeats.
const PERIOD_SEARCH: u32 = 60;

/// All that one of the files says.
pub(crate) struct BarristerFile {
    pub cells: ProblemCells,
    pub limits: CatalystLimits,
    pub filters: Vec<RequiredCells>,
    pub forbidden: Vec<CellStates>,
    /// Whether any background will do for a history.
    pub takes_first: bool,
    /// For making one background smallest.
    pub seconds: Option<u32>,
    /// Whether only one result is wanted for each outcome.
    pub trims: bool,
    pub warnings: Vec<String>,
}

/// The text of a file that has Barrister's one necessary key, or its keys' shape.
pub(crate) fn recognise(bytes: &[u8]) -> Result<Option<String>> {
    let mut text = Vec::new();
    encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(bytes).read_to_end(&mut text)?;
    let text = String::from_utf8_lossy(&text);
    let is_key = |key: &str| key == "pattern" || key.ends_with("-range") || key.starts_with("max-");
    let has_key = text.lines().filter_map(|line| line.split_once('=')).any(|(key, _)| is_key(key.trim()));
    Ok(has_key.then(|| text.into_owned()))
}

pub(crate) fn read(text: &str, reading: &ReadOptions) -> Result<BarristerFile> {
    let table = text.parse::<Table>().map_err(|error| {
        let line = error.span().and_then(|span| text.get(..span.start)).unwrap_or("").matches('\n').count() + 1;
        Error::invalid(format!("not TOML, as Barrister's files are: {}", error.message())).on_line(line as u64)
    })?;
    let mut keys = Keys { table, reading, warnings: Vec::new() };
    let mut pattern = keys.pattern("pattern")?;
    if let Some(rule) = keys.text("rule", "a rule in quotes, such as \"B36/S23\"")?.filter(|_| reading.rule.is_none()) {
        pattern.set_rule(rule.parse::<Rulestring>().map_err(|error| error.about("`rule`"))?)?;
    }
    let cells = problem_cells(&pattern, keys.flag("exempt-existing")?.unwrap_or(true))?;
    // Filters are placed from here. With no centre, Barrister puts it at the pattern's width and height.
    let drawn = pattern.bounds().unwrap_or_default().union(pattern.history.bounds().unwrap_or_default());
    let origin =
        keys.pair("pattern-center")?.filter(|&(x, _)| x != -1).unwrap_or((drawn.width as i64, drawn.height as i64));

    let mut filters = Vec::new();
    let mut forbidden = Vec::new();
    for mut table in keys.tables("filter")? {
        filters.push(filter(&mut table, origin)?);
        keys.warnings.extend(table.finish()?);
    }
    for mut table in keys.tables("forbidden")? {
        forbidden.push(table.picture("forbidden", origin)?);
        keys.warnings.extend(table.finish()?);
    }
    let limits = limits(&mut keys)?;
    // Barrister trims only in its summary, but always reports each rotor once.
    let trims = [keys.flag("trim-results")?, keys.flag("print-summary")?].iter().all(|&flag| flag != Some(false))
        || limits.least_period.is_some();
    Ok(BarristerFile {
        cells,
        limits,
        filters,
        forbidden,
        takes_first: [keys.flag("stabilise-results")?, keys.flag("minimise-results")?].contains(&Some(false)),
        seconds: keys.number("stabilise-results-timeout")?,
        trims,
        warnings: keys.finish()?,
    })
}

/// State 4 is alive in the background but dead at first, state 5 never changes, and state 6 is nothing.
fn problem_cells(pattern: &Pattern, exempts_existing: bool) -> Result<ProblemCells> {
    let rect = pattern.occupied();
    let mut cells = ProblemCells::checked(rect, pattern.rule(), pattern.topology())?;
    let first = pattern.window(rect);
    cells.alive = mixed(&pattern.fixed.to_grid(rect), &pattern.wanted.to_grid(rect), |fixed, six| fixed & !six);
    cells.existing = cells.alive.clone();
    cells.active = mixed(&first, &cells.alive, |first, background| first ^ background);
    cells.unknown = pattern.history.to_grid(rect);
    cells.steady = mixed(&first, &pattern.steady.to_grid(rect), |alive, steady| alive & steady);
    if exempts_existing {
        cells.exempt = zone_of(&cells.alive);
        cells.may_meet_exempt_early = true;
    }
    Ok(cells)
}

fn filter(keys: &mut Keys, origin: (i64, i64)) -> Result<RequiredCells> {
    const TYPES: &str = "\"EXACT\" or \"EVER\"";
    let cells = keys.picture("filter", origin)?;
    let generation = keys.number("filter-gen")?.filter(|&generation| generation > 0);
    let generation = generation.ok_or_else(|| Error::invalid("a filter needs a `filter-gen`"))?;
    let may_be_sooner = match keys.text("filter-type", TYPES)?.as_deref() {
        None | Some("EVER") => true,
        Some("EXACT") => false,
        Some(_) => return Err(Error::invalid(format!("`filter-type` must be {TYPES}"))),
    };
    Ok(RequiredCells { cells, generation, may_be_sooner })
}

fn limits(keys: &mut Keys) -> Result<CatalystLimits> {
    let (first, last) = keys.range("first-active-range")?;
    let (shortest, window) = keys.range("active-window-range")?;
    if shortest > 0 {
        keys.warnings.push("the lower end of `active-window-range` has no effect, here as in Barrister".into());
    }
    if keys.number("changes-grace")?.is_some_and(|grace| grace > 0) {
        keys.warnings.push("`changes-grace` has no effect, here as in Barrister".into());
    }
    let rest = keys.number("min-stable-interval")?.unwrap_or(4);
    let least_period = keys.number("report-oscillators-min-period")?.unwrap_or(5);
    let least_period = keys.flag("report-oscillators")?.unwrap_or(false).then_some(least_period);
    // The window runs from the contact to the last generation of the rest.
    let duration = match least_period {
        Some(_) => Some(window.saturating_add(PERIOD_SEARCH)),
        None => window.saturating_add(1).checked_sub(rest),
    };
    Ok(CatalystLimits {
        // A contact in the first step is always in time.
        contact: first..=last.max(1),
        duration: duration
            .ok_or_else(|| Error::invalid("`active-window-range` must be long enough to hold `min-stable-interval`"))?,
        rest,
        active: keys.number("max-active-cells")?.unwrap_or(u32::MAX),
        bounds: keys.size("active-bounds")?.map(BoxSize::upright),
        extent: keys.size("ever-active-bounds")?.map(BoxSize::upright),
        activity: ActivityLimits {
            ever_active: keys.number("max-ever-active-cells")?,
            changes: keys.number("max-changes")?,
            changes_bounds: keys.size("changes-bounds")?,
            component_active: keys.number("max-component-active-cells")?,
            component_bounds: keys.size("component-active-bounds")?,
            component_ever_active: keys.number("max-component-ever-active")?,
            component_extent: keys.size("component-ever-active-bounds")?,
            component_changes: keys.number("max-component-changes")?,
            component_changes_bounds: keys.size("component-changes-bounds")?,
            cell_window: keys.number("max-cell-active-window")?,
            // Barrister does not count the first generation of a streak.
            cell_streak: keys.number("max-cell-active-streak")?.map(|more| more.saturating_add(1)),
            stationary: keys.number("max-cell-stationary-distance")?,
        },
        least_period,
    })
}
