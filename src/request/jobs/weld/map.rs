//! Every close placement: streamed, shown as grids, and drawn or laid out.

use std::{
    collections::HashMap,
    io::Write,
    sync::{Arc, Mutex, PoisonError},
};

use super::{keys::WeldKeys, layout};
use crate::{
    job::{Job, Piece, Placement, Status, Stream, WeldMap, WeldMapOptions, Welded},
    life::{Result, bounds_of},
    picture::{
        PictureFormat, PictureOptions,
        weld_map::{self, MapTile, OffsetGrid},
    },
    request::{Exit, Form, Overview, OverviewForms, Record, SearchContext, Task, TerminalPicture, write_json_lines},
};

pub(super) const FORMS: OverviewForms = OverviewForms {
    accepts: |form| {
        matches!(form, Form::Pattern(_) | Form::Json | Form::Picture(PictureFormat::Png | PictureFormat::Svg))
    },
    printed: Some(Form::RLE),
    advice: "a map is drawn as .png or .svg, laid out as .rle or another pattern file, or listed as .json",
};

struct Map {
    pieces: [Piece; 2],
    title: String,
    search: SearchContext,
    /// In the order of their placements.
    found: Vec<Welded>,
    grids: Arc<[OffsetGrid]>,
}

pub(super) fn task(pieces: [Piece; 2], options: &WeldMapOptions, title: String, search: SearchContext) -> Result<Task> {
    let job = WeldMap::new(&pieces[0], &pieces[1], options)?;
    let placements = job.placements().to_vec();
    let streamed = Arc::new(Mutex::new(Vec::new()));
    let task = Task::of("Welding", job, None).streaming({
        let streamed = streamed.clone();
        let search = search.clone();
        move |job, report| {
            let found = job.take_found();
            report.results.extend(found.iter().map(|welded| record(welded, &search)));
            streamed.lock().unwrap_or_else(PoisonError::into_inner).extend(found);
            Ok(())
        }
    });
    Ok(task.concluding(move |stopped, report| {
        let ending = stopped.job.finish()?;
        report.results.extend(ending.rest.iter().map(|welded| record(welded, &search)));
        let mut found = std::mem::take(&mut *streamed.lock().unwrap_or_else(PoisonError::into_inner));
        found.extend(ending.rest);
        found.sort_by_key(|welded| (welded.placement.turn as u8, welded.placement.at));
        let is_undecided = found.iter().any(|welded| welded.outcome.status == Status::Undecided);
        report.exhaustive = ending.exhaustive;
        report.exit = match ending.count {
            _ if ending.is_cut_short => Exit::Undecided,
            1.. => Exit::Done,
            0 if is_undecided => Exit::Undecided,
            0 => Exit::No,
        };
        report.summary.push(summary(&found, placements.len()));
        let grids = grids(&placements, &found, &pieces[1]);
        report.sketch = Some(TerminalPicture::Map(grids.clone()));
        report.overview = Some(Arc::new(Map { pieces, title, search, found, grids }));
        Ok(())
    }))
}

fn record(welded: &Welded, search: &SearchContext) -> Record {
    search.record(&welded.outcome, WeldKeys::from(welded))
}

impl Overview for Map {
    fn is_empty(&self, form: Form) -> bool {
        matches!(form, Form::Pattern(_)) && self.found.iter().all(|welded| welded.outcome.board.is_none())
    }

    fn write(&self, out: &mut dyn Write, form: Form, look: &PictureOptions) -> Result<Vec<String>> {
        match form {
            Form::Pattern(format) => layout::of(&self.pieces, &self.found)?.write(out, format),
            Form::Json => write_json_lines(self.found.iter().map(|welded| record(welded, &self.search)), out),
            _ => weld_map::draw(&self.title, &self.grids, out, form.picture()?, look).map(|()| Vec::new()),
        }
    }
}

fn grids(placements: &[Placement], found: &[Welded], second: &Piece) -> Arc<[OffsetGrid]> {
    let tiles = HashMap::<_, _>::from_iter(found.iter().map(|welded| (welded.placement, tile(welded))));
    let cells = second.course().start.cells();
    let grid = |same_turn: &[Placement]| {
        let turn = same_turn[0].turn;
        OffsetGrid {
            name: turn.to_string(),
            piece: cells.points().map(|cell| turn.apply(cell)).collect(),
            offsets: bounds_of(same_turn.iter().map(|placement| placement.at)),
            tiles: same_turn.iter().map(|placement| *tiles.get(placement).unwrap_or(&MapTile::Untried)).collect(),
        }
    };
    placements.chunk_by(|a, b| a.turn == b.turn).map(grid).collect()
}

fn tile(Welded { needed, outcome, .. }: &Welded) -> MapTile {
    match &outcome.board {
        Some(_) if !needed => MapTile::Unneeded,
        Some(weld) => MapTile::Weld { population: weld.population(), is_proven: outcome.status == Status::Optimal },
        None if outcome.status == Status::Impossible => MapTile::Impossible,
        None => MapTile::Undecided,
    }
}

fn summary(all: &[Welded], placements: usize) -> String {
    let count = |holds: fn(&Welded) -> bool| all.iter().filter(|welded| holds(welded)).count();
    let works = count(|welded| welded.outcome.board.is_some());
    let unneeded = count(|welded| !welded.needed);
    let proof = match count(|welded| welded.outcome.status == Status::Feasible) {
        _ if works == 0 => String::new(),
        0 => ", each proven smallest".into(),
        unproven => format!(", {unproven} not proven smallest"),
    };
    let others = [
        (count(|welded| welded.outcome.status == Status::Impossible), "proven impossible"),
        (count(|welded| welded.outcome.status == Status::Undecided), "undecided"),
        (placements - all.len(), "not tried"),
    ];
    let others = others.iter().filter(|&&(count, _)| count > 0).map(|(count, what)| format!("; {count} {what}"));
    format!(
        "{works} of {placements} placements work ({} with a weld, {unneeded} as they lie){proof}{}",
        works - unneeded,
        String::from_iter(others)
    )
}
