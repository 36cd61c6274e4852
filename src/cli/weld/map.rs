//! Every close placement: streamed as JSON, shown as grids, and drawn or laid out.

use std::io::{self, IsTerminal};

use super::{grids, layout, weld_keys};
use crate::{
    cli::{
        Exit,
        output::{self, Json, Output},
        report,
        wait::TimeoutFlag,
    },
    job::{Piece, Status, WeldMap, WeldMapOptions, Welded, Welds},
    life::{Error, Result},
    picture::{PictureFormat, weld_map},
};

pub(super) fn execute(
    pieces: &[Piece; 2],
    options: &WeldMapOptions,
    title: &str,
    keys: &Json,
    output: &Output,
) -> Result<Exit> {
    if matches!(output.picture(), Some((PictureFormat::Gif, _))) {
        return Err(Error::unsupported("a map is drawn as .png or .svg"));
    }
    let job = WeldMap::new(&pieces[0], &pieces[1], options)?;
    let (placements, mut all) = (job.placements().to_vec(), Vec::new());
    let mut deliver = |found: Vec<Welded>| {
        if output.wants_json() {
            let printed = found.iter().try_for_each(|welded| output::print_json(&object(welded, keys)?));
            if output.file().is_some() { output::read_or_not(printed) } else { printed }?;
        }
        all.extend(found);
        Ok(())
    };
    let mut ending = TimeoutFlag::NONE.stream("Welding", job, &mut deliver)?;
    deliver(std::mem::take(&mut ending.rest))?;
    all.sort_by_key(|welded| (welded.placement.turn as u8, welded.placement.at));

    let grids = grids::of(&placements, &all, &pieces[1]);
    let is_unread = output.file().is_none() && (output.wants_json() || io::stdout().is_terminal());
    match (output.picture(), output.file()) {
        (Some((format, picture)), file) => {
            let draw = |out: &mut dyn io::Write| weld_map::draw(title, &grids, out, format, picture);
            file.map_or_else(|| output::to_stdout(draw), |path| output::to_file(path, draw))?;
        }
        (None, _) if is_unread || ending.count == 0 => {}
        (None, _) => output.overview(&layout::of(pieces, &all)?)?,
    }
    report::note(grids::text(&grids));
    report::note(summary(&all, placements.len()));
    let is_undecided = all.iter().any(|welded| welded.outcome.status == Status::Undecided);
    Ok(match ending {
        Welds { is_cut_short: true, .. } => Exit::Undecided,
        Welds { count: 1.., .. } => Exit::Done,
        _ if is_undecided => Exit::Undecided,
        _ => Exit::No,
    })
}

/// The weld is always under `rle`, since a file holds the map.
fn object(welded: &Welded, keys: &Json) -> Result<Json> {
    let weld = welded.outcome.board.as_ref().map(|board| board.to_pattern());
    let mut object = weld.as_ref().map_or_else(Json::new, output::describe);
    object.extend(keys.clone().into_iter().chain(weld_keys(welded)?).chain(output::outcome_keys(&welded.outcome)));
    if let Some(weld) = weld {
        object.insert("rle".into(), weld.to_rle()?.into());
    }
    Ok(object)
}

fn summary(all: &[Welded], placements: usize) -> String {
    let count = |holds: fn(&Welded) -> bool| all.iter().filter(|welded| holds(welded)).count();
    let works = count(|welded| welded.outcome.board.is_some());
    let (unneeded, unproven) = (count(|welded| !welded.needed), count(|w| w.outcome.status == Status::Feasible));
    let parts = [
        (count(|welded| welded.outcome.status == Status::Impossible), "proven impossible"),
        (count(|welded| welded.outcome.status == Status::Undecided), "undecided"),
        (placements - all.len(), "not tried"),
    ];
    let parts = parts.iter().filter(|&&(count, _)| count > 0).map(|(count, what)| format!("; {count} {what}"));
    let proof = match (works, unproven) {
        (0, _) => String::new(),
        (_, 0) => ", each proven smallest".into(),
        _ => format!(", {unproven} not proven smallest"),
    };
    format!(
        "{works} of {placements} placements work ({} with a weld, {unneeded} as they lie){proof}{}",
        works - unneeded,
        String::from_iter(parts)
    )
}
