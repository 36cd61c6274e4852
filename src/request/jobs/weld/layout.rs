//! A map's welds in one pattern, each followed by its reactions, to be run in Golly.

use crate::{
    job::{Piece, Placement, Welded},
    life::{Pattern, Point, Rect, Result, bounds_of},
};

/// The least room between copies.
const GAP: u64 = 6;

pub(super) fn of(pieces: &[Piece; 2], found: &[Welded]) -> Result<Pattern> {
    // Each copy with the rectangle that it needs as it runs.
    let mut entries = Vec::new();
    let bodies = pieces.each_ref().map(|piece| piece.course().body.bounds());
    for (welded, weld) in found.iter().filter_map(|welded| Some((welded, welded.outcome.board.as_ref()?))) {
        let mut copies = vec![Vec::from_iter(weld.live_cells())];
        for reaction in &welded.reactions {
            let cells = reaction.live_cells()?;
            copies.extend((!copies.contains(&cells)).then_some(cells));
        }
        let reach = bodies[0].union(welded.placement.apply_to_rect(bodies[1]));
        entries.push((welded, reach.union(bounds_of(copies.concat())), copies));
    }
    let side = entries.iter().map(|(_, reach, _)| reach.width.max(reach.height)).max().unwrap_or(0) + GAP;
    let side = side.next_multiple_of(10) as i64;
    let most_copies = entries.iter().map(|entry| entry.2.len()).max();
    let per_entry = most_copies.unwrap_or(1) as i64;
    let has_ships = pieces.iter().any(|p| p.course().leaving().count() > 0);
    let across = (entries.len() as i64 / (per_entry + 1)).isqrt() + 1;
    let corner = |entry: i64, copy: i64| match entry * per_entry + copy {
        // No two copies then share a row, a column or a diagonal, so the ships that leave one miss the others.
        place if has_ships => Point::new(4 * side * place, 2 * side * place),
        _ => Point::new((entry % across * (per_entry + 1) + copy) * side, entry / across * side),
    };

    let mut cells = Vec::new();
    let mut comments = vec!["Each weld is followed by its reactions.".to_string()];
    for ((welded, Rect { x, y, .. }, copies), entry) in entries.iter().zip(0..) {
        let Placement { turn, at } = welded.placement;
        let place = corner(entry, 0);
        let population = copies[0].len();
        let lie = if welded.needed { "" } else { ", no weld needed" };
        comments
            .push(format!("{},{}: --turn {turn} --at {},{}: {population} cells{lie}", place.x, place.y, at.x, at.y));
        for (copy, place) in copies.iter().zip((0..).map(|copy| corner(entry, copy))) {
            cells.extend(copy.iter().map(|cell| place.offset(cell.x - x, cell.y - y)));
        }
    }
    let mut pattern = Pattern::from_cells(cells, pieces[0].rule())?;
    pattern.set_comments(comments);
    Ok(pattern)
}
