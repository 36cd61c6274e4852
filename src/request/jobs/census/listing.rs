//! A census as a table, a haul, a sheet of pictures, and a pattern of its objects.

use std::{fmt, io::Write};

use serde::Serialize;

use crate::{
    census::Object,
    format::Format,
    job::SoupCensus,
    life::{Cycle, Pattern, Point, Rect, Result, Rule, Strips, Topology, Turn, bounds_of},
    picture::{
        PictureFormat, PictureOptions,
        sheet::{self, MAX_SHEET_ENTRIES, SheetEntry},
    },
    request::{Form, Overview, OverviewForms, Record, grouped, write_json_lines},
};

pub(super) const FORMS: OverviewForms = OverviewForms {
    accepts: |form| !matches!(form, Form::Pattern(Format::Apgcode) | Form::Picture(PictureFormat::Gif)),
    printed: None,
    advice: "a census is a table (.csv, .json), a haul (.txt), a sheet (.png, .svg) or its objects (.rle, .mc, ...)",
};

/// The dead cells between objects in a pattern, at least.
const GAP: u64 = 8;
/// The table's columns are no wider than this for the sake of one long apgcode.
const WIDEST_CODE: usize = 28;

#[derive(Clone)]
pub(super) struct CensusListing {
    /// What it is the census of.
    pub title: String,
    pub rule: Rule,
    /// The commonest first, each with a soup that leaves it.
    pub rows: Vec<(Object, Option<String>)>,
    pub record: Record,
    /// If it is of soups.
    pub soups: Option<SoupCensus>,
}

#[derive(Serialize)]
struct CsvRow<'a> {
    apgcode: Option<&'a str>,
    name: Option<&'a str>,
    count: u64,
    share: f64,
    population: Option<u64>,
    period: Option<u64>,
    sample: Option<&'a str>,
}

impl CensusListing {
    fn total(&self) -> f64 {
        self.rows.iter().map(|(object, _)| object.count as f64).sum()
    }

    fn write_csv(&self, out: &mut dyn Write) -> Result<()> {
        let mut table = csv::WriterBuilder::new().has_headers(false).from_writer(out);
        let total = self.total();
        let known = |number: u64| (number > 0).then_some(number);
        let heading = ["apgcode", "name", "count", "share", "population", "period", "sample"];
        table.write_record(heading).map_err(std::io::Error::from)?;
        for (Object { apgcode, name, count, population, period, .. }, sample) in &self.rows {
            let apgcode = apgcode.as_deref();
            let sample = sample.as_deref();
            let share = *count as f64 / total;
            let population = known(*population);
            let period = known(*period);
            let row = CsvRow { apgcode, name: *name, count: *count, share, population, period, sample };
            table.serialize(row).map_err(std::io::Error::from)?;
        }
        Ok(table.flush()?)
    }

    fn write_sheet(&self, out: &mut dyn Write, format: PictureFormat, look: &PictureOptions) -> Result<Vec<String>> {
        let total = self.total();
        let entry = |(object, sample): &(Object, Option<String>)| {
            // The code of what grows spells no cells, but HighLife's replicator is an example.
            let example =
                || Pattern::example(object.name?).filter(|example| example.rule() == self.rule)?.live_cells().ok();
            let cells = cells_of(object).or_else(example).unwrap_or_default();
            let Rect { x, y, width, height } = bounds_of(cells.iter().copied());
            let background =
                cells.iter().map(|cell| cell.offset(-x - width as i64 / 2, -y - height as i64 / 2)).collect();
            let code = object.apgcode.as_deref().unwrap_or_default();
            let count = format!("{} × {}", grouped(object.count), object.name.unwrap_or(code));
            let share = share(object.count, total) + &object.name.map_or_else(String::new, |_| format!(", {code}"));
            // A line is cut at the tile's edge, and half an id is of no use, so it has a line to itself.
            let caption = [count, share].into_iter().chain(sample.as_ref().map(|id| format!("soup {id}"))).collect();
            let stand_in = match code {
                _ if !cells.is_empty() => "",
                "" => "lies at an edge",
                _ if code.starts_with("ov_") => "too large to draw",
                _ => "grows for ever",
            };
            SheetEntry { background, active: Vec::new(), rotor: Vec::new(), output: Vec::new(), stand_in, caption }
        };
        sheet::write(
            &self.title,
            &Vec::from_iter(self.rows.iter().take(MAX_SHEET_ENTRIES).map(entry)),
            out,
            format,
            look,
        )?;
        let is_cut = self.rows.len() > MAX_SHEET_ENTRIES;
        Ok(Vec::from_iter(is_cut.then(|| format!("the sheet shows only the commonest {MAX_SHEET_ENTRIES}"))))
    }

    /// Still lifes and oscillators lie in rows, the commonest first. The ships lie in a column to the right of that, and fly away from
    /// it. Each goes down no slower than the one above it, so none meets another.
    fn write_objects(&self, out: &mut dyn Write, format: Format) -> Result<Vec<String>> {
        let cycles = self
            .rows
            .iter()
            .filter_map(|(object, _)| Some((object, eastbound(cells_of(object)?, object.period, self.rule)?)));
        let (mut ships, staying): (Vec<_>, Vec<_>) = cycles.partition(|(_, cycle)| cycle.moves != (0, 0));
        ships.sort_by(|(_, a), (_, b)| (a.moves.1 * b.phases.len() as i64).cmp(&(b.moves.1 * a.phases.len() as i64)));
        let envelope =
            |cycle: &Cycle| cycle.phases.iter().filter_map(Strips::bounds).fold(Rect::default(), Rect::union);
        let room = |cycle: &Cycle| {
            [envelope(cycle).width, envelope(cycle).height].map(|side| (side + GAP).next_multiple_of(10) as i64)
        };
        let width = staying.iter().map(|(_, cycle)| room(cycle).iter().product::<i64>()).sum::<i64>().isqrt() * 4 / 3;

        let mut cells = Vec::new();
        let mut comments = Vec::new();
        let mut put = |object: &Object, cycle: &Cycle, at: Point| {
            let from = envelope(cycle).corner();
            cells.extend(cycle.phases[0].points().map(|cell| cell.offset(at.x - from.x, at.y - from.y)));
            let called = object.name.or(object.apgcode.as_deref()).unwrap_or_default();
            comments.push(format!("{} x {called} at {},{}", object.count, at.x, at.y));
        };
        let mut at = Point::default();
        let mut next_row = 0;
        let mut right = 0;
        for (object, cycle) in &staying {
            if at.x >= width {
                at = Point::new(0, next_row);
            }
            put(object, cycle, at);
            at.x += room(cycle)[0];
            next_row = next_row.max(at.y + room(cycle)[1]);
            right = right.max(at.x);
        }
        at = Point::new(right, 0);
        for (object, cycle) in &ships {
            put(object, cycle, at);
            at.y += room(cycle)[1] + cycle.moves.1;
        }

        let left_out = self.rows.len() - comments.len();
        let mut pattern = Pattern::from_cells(cells, self.rule)?;
        pattern.set_comments(comments);
        let mut warnings = pattern.write(out, format)?;
        warnings.extend((left_out > 0).then(|| format!("objects whose codes spell no cells are left out: {left_out}")));
        Ok(warnings)
    }
}

fn cells_of(object: &Object) -> Option<Vec<Point>> {
    object.apgcode.as_ref()?.parse::<Pattern>().ok()?.live_cells().ok()
}

/// The phases of an object, turned to fly between east and south-east if it flies.
fn eastbound(cells: Vec<Point>, period: u64, rule: Rule) -> Option<Cycle> {
    Turn::ALL.into_iter().find_map(|turn| {
        let turned = Strips::from_points(cells.iter().map(|&cell| turn.apply(cell))).ok()?;
        let cycle = Cycle::find(turned, rule, Topology::PLANE, |age, _| age < period).ok()??;
        (0..=cycle.moves.0).contains(&cycle.moves.1).then_some(cycle)
    })
}

/// "31.2%", or for what is rare "1 in 5,000".
fn share(count: u64, total: f64) -> String {
    match count as f64 / total {
        share if share >= 0.01 => format!("{:.1}%", 100.0 * share),
        share => format!("1 in {}", grouped(share.recip().round() as u64)),
    }
}

impl Overview for CensusListing {
    fn is_empty(&self, form: Form) -> bool {
        self.rows.is_empty() && matches!(form, Form::Picture(_))
    }

    fn write(&self, out: &mut dyn Write, form: Form, look: &PictureOptions) -> Result<Vec<String>> {
        match (form, &self.soups) {
            (Form::Json, _) => return write_json_lines([self.record.clone()], out),
            (Form::Pattern(format), _) => return self.write_objects(out, format),
            (Form::Picture(format), _) => return self.write_sheet(out, format, look),
            (Form::Csv, _) => self.write_csv(out)?,
            (Form::Text, Some(census)) => out.write_all(census.to_haul()?.as_bytes())?,
            (Form::Text, None) => writeln!(out, "{self}")?,
        }
        Ok(Vec::new())
    }
}

/// The table for people.
impl fmt::Display for CensusListing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let total = self.total();
        let heading =
            ["count", "share", "apgcode", "name", if self.soups.is_some() { "sample" } else { "" }].map(String::from);
        let cells = |(object, sample): &(Object, Option<String>)| {
            let code = object.apgcode.clone().unwrap_or_else(|| format!("({} cells at an edge)", object.population));
            [
                grouped(object.count),
                share(object.count, total),
                code,
                object.name.unwrap_or_default().into(),
                sample.clone().unwrap_or_default(),
            ]
        };
        let lines = Vec::from_iter([heading].into_iter().chain(self.rows.iter().map(cells)));
        let widest = |column: usize| {
            lines.iter().map(|line| line[column].len()).filter(|&width| column != 2 || width <= WIDEST_CODE).max()
        };
        let [first, second, third, fourth] = [0, 1, 2, 3].map(|column| widest(column).unwrap_or(0));
        for (index, [count, share, code, name, sample]) in lines.iter().enumerate() {
            let line = format!("{count:>first$}  {share:>second$}  {code:third$}  {name:fourth$}  {sample}");
            write!(f, "{}{}", if index == 0 { "" } else { "\n" }, line.trim_end())?;
        }
        Ok(())
    }
}
