//! Any list of pieces in one file: a grid to run, a contact sheet, or JSON lines.

use std::io::Write;

use super::{
    form::{Form, Overview, OverviewForms},
    record::{Record, write_json_lines},
    words::grouped,
};
use crate::{
    format::Format,
    job::{Reaction, reaction_grid},
    life::{CellSet, Pattern, Result, Topology},
    picture::{
        PictureFormat, PictureOptions,
        sheet::{self, MAX_SHEET_ENTRIES, SheetEntry},
    },
    simulate::Universe,
};

pub(super) const LIST_HELP: &str = "Write the list to this file: a grid to run in Golly (.rle, .mc, ...), a contact \
    sheet (.png, .svg), or JSON lines (.json) [default: the grid, as RLE on standard output]";

pub(super) const LIST_FORMS: OverviewForms = OverviewForms {
    accepts: |form| match form {
        Form::Pattern(format) => format != Format::Apgcode,
        Form::Picture(format) => format != PictureFormat::Gif,
        _ => form == Form::Json,
    },
    printed: Some(Form::RLE),
    advice: "a list is a grid (.rle, .mc, .cells, .lif or .l06), a contact sheet (a .png or an .svg file) or .json",
};

/// The most generations of a reaction whose path a sheet shows.
const LONGEST_PATH: u32 = 1000;

/// The rows of the table that ends a list.
pub(super) const TABLE_ROWS: usize = 20;

/// The line below that table, if the list is longer.
pub(super) fn rows_left_out(length: usize) -> Option<String> {
    (length > TABLE_ROWS).then(|| format!("  and {} more", grouped((length - TABLE_ROWS) as u64)))
}

/// One piece of a list.
pub(super) struct ListEntry {
    pub record: Record,
    pub background: Pattern,
    /// Its output may also be a signal that leaves debris.
    pub reaction: Reaction,
    /// The generation in which the background has recovered. A sheet shows the path up to this, or to the output.
    pub recovery: u32,
    /// A title, to which the number is added, and two lines under it.
    pub caption: [String; 3],
}

pub(super) struct PieceList {
    /// The best first.
    pub entries: Vec<ListEntry>,
    /// The last object of the JSON.
    pub ending: Record,
}

impl Overview for PieceList {
    fn is_empty(&self, form: Form) -> bool {
        form != Form::Json && self.entries.is_empty()
    }

    fn write(&self, out: &mut dyn Write, form: Form, look: &PictureOptions) -> Result<Vec<String>> {
        let numbered = (1..).zip(&self.entries);
        match form {
            Form::Pattern(format) => {
                let captioned =
                    numbered.map(|(number, entry)| (&entry.reaction.pattern, entry.caption(number).join("; ")));
                reaction_grid(&Vec::from_iter(captioned))?.write(out, format)
            }
            Form::Json => {
                write_json_lines(self.entries.iter().map(|entry| &entry.record).chain([&self.ending]).cloned(), out)
            }
            _ => {
                let tiles = numbered.take(MAX_SHEET_ENTRIES).map(|(number, entry)| entry.on_sheet(number));
                sheet::write(&tiles.collect::<Result<Vec<_>>>()?, out, form.picture()?, look)?;
                let warning = format!("the sheet shows only the best {MAX_SHEET_ENTRIES}; `select` picks others");
                Ok(Vec::from_iter((self.entries.len() > MAX_SHEET_ENTRIES).then_some(warning)))
            }
        }
    }
}

impl ListEntry {
    fn caption(&self, number: usize) -> [String; 3] {
        let [title, timing, leaves] = self.caption.clone();
        [format!("#{number}: {title}"), timing, leaves]
    }

    fn on_sheet(&self, number: usize) -> Result<SheetEntry> {
        let Reaction { pattern, output } = &self.reaction;
        let background = self.background.live_cells()?;
        let mut universe = Universe::new(pattern.live_cells()?.into_iter().collect(), pattern.rule(), Topology::PLANE);
        let mut active = CellSet::from_iter(background.iter().copied());
        active.toggle_all(universe.cells());
        let mut rotor = active.clone();
        let end = match output {
            Some(ship) if ship.is_ship() => ship.generation.max(self.recovery),
            Some(taken_out) => taken_out.generation,
            None => self.recovery,
        };
        for _ in 0..end.min(LONGEST_PATH) {
            universe.step();
            rotor.extend(universe.changes());
        }
        let output = output.as_ref().map_or(Ok(Vec::new()), |output| output.pattern()?.live_cells())?;
        Ok(SheetEntry {
            background,
            active: active.sorted(),
            rotor: rotor.sorted(),
            output,
            caption: self.caption(number),
        })
    }
}
