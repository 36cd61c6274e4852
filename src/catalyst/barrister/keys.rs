//! Taking the values out of one of Barrister's TOML tables.

use toml::{Table, Value};

use crate::{
    catalyst::{limits::RequiredCells, problem::CellStates},
    format::ReadOptions,
    life::{Error, Pattern, Point, Result},
};

/// Keys for what this search does not do, each with the value that turns it off, which is accepted.
const UNSUPPORTED: &[(&str, &str)] =
    &[("continue-after-success", "false"), ("metasearch", "false"), ("pipe-results", "false"), ("debug", "false")];

/// A table whose keys are taken out as they are understood.
pub(super) struct Keys<'a> {
    pub table: Table,
    pub reading: &'a ReadOptions,
    pub warnings: Vec<String>,
}

impl<'a> Keys<'a> {
    fn take<T>(&mut self, key: &str, form: &str, read: impl FnOnce(Value) -> Option<T>) -> Result<Option<T>> {
        let value = self.table.remove(key);
        value.map(|value| read(value).ok_or_else(|| Error::invalid(format!("`{key}` must be {form}")))).transpose()
    }

    pub fn flag(&mut self, key: &str) -> Result<Option<bool>> {
        self.take(key, "true or false", |value| value.as_bool())
    }

    pub fn text(&mut self, key: &str, form: &str) -> Result<Option<String>> {
        self.take(key, form, |value| value.as_str().map(String::from))
    }

    /// -1 is as if the key were not there.
    pub fn number(&mut self, key: &str) -> Result<Option<u32>> {
        let read = |value: Value| match value.as_integer()? {
            -1 => Some(None),
            number => number.try_into().ok().map(Some),
        };
        Ok(self.take(key, "a whole number from 0", read)?.flatten())
    }

    pub fn pair(&mut self, key: &str) -> Result<Option<(i64, i64)>> {
        let number = |value: &Value| i32::try_from(value.as_integer()?).ok().map(i64::from);
        self.take(key, "two whole numbers, such as [6, 8]", |value| match value.as_array()?.as_slice() {
            [first, second] => number(first).zip(number(second)),
            _ => None,
        })
    }

    pub fn size(&mut self, key: &str) -> Result<Option<(u32, u32)>> {
        match self.pair(key)? {
            None | Some((-1, _)) => Ok(None),
            Some((width @ 0.., height @ 0..)) => Ok(Some((width as u32, height as u32))),
            Some(_) => Err(Error::invalid(format!("`{key}` must not be negative"))),
        }
    }

    pub fn range(&mut self, key: &str) -> Result<(u32, u32)> {
        Ok(self.size(key)?.unwrap_or((0, 100)))
    }

    pub fn tables(&mut self, key: &str) -> Result<Vec<Keys<'a>>> {
        let reading = self.reading;
        let keys = |value: &Value| Some(Keys { table: value.as_table()?.clone(), reading, warnings: Vec::new() });
        let form = format!("in a block headed [[{key}]]");
        Ok(self.take(key, &form, |value| value.as_array()?.iter().map(keys).collect())?.unwrap_or_default())
    }

    /// With its corner at 0,0, since Barrister knows nothing of positions.
    pub fn pattern(&mut self, key: &str) -> Result<Pattern> {
        let text = self.text(key, "a LifeHistory pattern in quotes")?;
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

    /// The cells in states 3 and 4 of a filter or a forbidden picture, in their place. No other state counts.
    pub fn picture(&mut self, key: &str, origin: (i64, i64)) -> Result<CellStates> {
        let pattern = self.pattern(key)?;
        let (x, y) = self.pair(&format!("{key}-pos"))?.unwrap_or_default();
        if pattern.fixed.population() > RequiredCells::MOST {
            return Err(Error::too_large(format!("`{key}` may have at most {} cells", RequiredCells::MOST)));
        }
        let counts = |&cell: &Point| !(pattern.wanted.get(cell) || pattern.steady.get(cell) && pattern.cells.get(cell));
        let placed = |cell: Point| (cell.offset(origin.0 + x, origin.1 + y), pattern.cells.get(cell));
        let picture = Vec::from_iter(pattern.fixed.points().filter(counts).map(placed));
        if picture.is_empty() {
            return Err(Error::invalid(format!("`{key}` has no cells in states 3 and 4, so it says nothing")));
        }
        Ok(picture)
    }

    /// Refuses the keys that are left, and returns the warnings.
    pub fn finish(self) -> Result<Vec<String>> {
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
