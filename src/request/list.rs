//! Any list of pieces in one file: a grid to run, a contact sheet, or JSON lines.

use std::{collections::BTreeSet, io::Write};

use super::{
    form::{Form, Overview, OverviewForms},
    record::{Record, write_json_lines},
    words::{counted, grouped},
};
use crate::{
    format::Format,
    job::{PieceParts, Reaction, reaction_grid},
    life::{CellSet, Error, Pattern, Result, Topology},
    picture::{
        PictureFormat, PictureOptions,
        sheet::{self, MAX_SHEET_ENTRIES, SheetEntry},
    },
    signal::CLEARING,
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
    /// It has a reaction. The first one's output may also be a signal that leaves debris.
    pub parts: PieceParts,
    /// The generation in which the background has recovered from that. A sheet shows the path up to this, and to the output.
    pub recovery: u32,
    /// A title, to which the number is added, and the lines under it.
    pub caption: Vec<String>,
}

pub(super) struct PieceList {
    /// The best first.
    pub entries: Vec<ListEntry>,
    /// The last object of the JSON.
    pub ending: Record,
}

impl PieceList {
    fn title(&self) -> String {
        let rules = BTreeSet::from_iter(self.entries.iter().map(|entry| entry.parts.background.rule().to_string()));
        format!("{} in {}", counted(self.entries.len() as u64, "result"), Vec::from_iter(rules).join(", "))
    }
}

/// A grid is one pattern, so it cannot stand for the list that it shows. It is told by its numbered captions.
pub(super) fn refuse_grid(pattern: &Pattern) -> Result<()> {
    let has_caption = |number: &str| pattern.comments().iter().any(|comment| comment.starts_with(number));
    if has_caption("#1: ") && has_caption("#2: ") {
        return Err(Error::invalid("this is a grid of many results, which is one pattern and no list")
            .advising("have them written with --json, or -o found.json"));
    }
    Ok(())
}

impl Overview for PieceList {
    fn is_empty(&self, form: Form) -> bool {
        form != Form::Json && self.entries.is_empty()
    }

    fn write(&self, out: &mut dyn Write, form: Form, look: &PictureOptions) -> Result<Vec<String>> {
        let numbered = (1..).zip(&self.entries);
        match form {
            Form::Pattern(format) => {
                let captioned = numbered
                    .map(|(number, entry)| (&entry.parts.reactions[0].pattern, entry.caption(number).join("; ")));
                reaction_grid(&Vec::from_iter(captioned))?.write(out, format)
            }
            Form::Json => {
                write_json_lines(self.entries.iter().map(|entry| &entry.record).chain([&self.ending]).cloned(), out)
            }
            _ => {
                let tiles = numbered.take(MAX_SHEET_ENTRIES).map(|(number, entry)| entry.on_sheet(number));
                sheet::write(&self.title(), &tiles.collect::<Result<Vec<_>>>()?, out, form.picture()?, look)?;
                let warning = format!("the sheet shows only the best {MAX_SHEET_ENTRIES}; `select` picks others");
                Ok(Vec::from_iter((self.entries.len() > MAX_SHEET_ENTRIES).then_some(warning)))
            }
        }
    }
}

impl ListEntry {
    fn caption(&self, number: usize) -> Vec<String> {
        let mut caption = self.caption.clone();
        caption[0].insert_str(0, &format!("#{number}: "));
        caption
    }

    fn on_sheet(&self, number: usize) -> Result<SheetEntry> {
        let cells_of = |pattern: &Pattern| pattern.live_cells().map(CellSet::from_iter);
        let background = cells_of(&self.parts.background)?;
        let [mut active, mut rotor, mut outputs] = <[CellSet; 3]>::default();
        for (index, Reaction { pattern, output }) in self.parts.reactions.iter().enumerate() {
            let mut differences = cells_of(pattern)?;
            let mut universe = Universe::new(differences.clone(), pattern.rule(), Topology::PLANE);
            differences.toggle_all(&background);
            active.add_all(&differences);
            let signal = output.as_ref().map(|output| cells_of(&output.pattern()?)).transpose()?.unwrap_or_default();
            outputs.add_all(&signal);
            let stands = output.as_ref().map_or(0, |output| output.generation);
            let end = if index == 0 { stands.max(self.recovery) } else { stands.saturating_add(CLEARING) };
            for generation in 0..end.min(LONGEST_PATH) {
                if generation == stands && output.as_ref().is_some_and(|output| !output.is_ship()) {
                    universe = universe.with_cells(universe.cells().without(&signal));
                }
                universe.step();
                rotor.extend(universe.changes());
            }
        }
        rotor.add_all(&active);
        Ok(SheetEntry {
            background: background.sorted(),
            active: active.sorted(),
            rotor: rotor.sorted(),
            output: outputs.sorted(),
            stand_in: "",
            caption: self.caption(number),
        })
    }
}
