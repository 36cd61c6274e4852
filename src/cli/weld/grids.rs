//! The map as a grid of offsets for each turn.

use std::{collections::HashMap, fmt::Write};

use console::Style;

use crate::{
    cli::report,
    job::{Piece, Placement, Status, Welded},
    life::{Rect, bounds_of},
    picture::weld_map::{MapTile, OffsetGrid},
};

/// The room between grids that stand side by side.
const GUTTER: usize = 3;

pub(super) fn of(placements: &[Placement], found: &[Welded], second: &Piece) -> Vec<OffsetGrid> {
    let tiles = HashMap::<_, _>::from_iter(found.iter().map(|welded| (welded.placement, tile(welded))));
    let grid = |same_turn: &[Placement]| {
        let (turn, cells) = (same_turn[0].turn, second.course().start.cells());
        OffsetGrid {
            name: turn.to_string(),
            piece: cells.points().map(|cell| turn.apply(cell)).collect(),
            offsets: bounds_of(same_turn.iter().map(|placement| placement.at)),
            tiles: same_turn
                .iter()
                .map(|placement| tiles.get(placement).copied().unwrap_or(MapTile::Untried))
                .collect(),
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

/// As many grids side by side as the terminal has room for, and what their signs mean.
pub(super) fn text(grids: &[OffsetGrid]) -> String {
    let drawn = Vec::from_iter(grids.iter().map(lines));
    let width = drawn.iter().flatten().map(|line| console::measure_text_width(line)).max().unwrap_or(0) + GUTTER;
    let across = (report::room().map_or(0, |room| room.columns as usize + GUTTER) / width).max(1);
    let mut text = String::new();
    for row in drawn.chunks(across) {
        for y in 0..=row.iter().map(Vec::len).max().unwrap_or(0) {
            let parts = row.iter().map(|lines| lines.get(y).map_or("", String::as_str));
            let padded = parts.map(|part| console::pad_str(part, width, console::Alignment::Left, None));
            let _ = writeln!(text, "{}", String::from_iter(padded).trim_end());
        }
    }
    let shown = MapTile::legend(grids).map(|(tile, meaning)| format!("{} {meaning}", styled(tile, 0)));
    text + &Vec::from_iter(shown).join("   ")
}

fn lines(OffsetGrid { name, offsets, tiles, .. }: &OffsetGrid) -> Vec<String> {
    let Rect { x, y, width, .. } = *offsets;
    let digits = |numbers: [i64; 2]| numbers.map(|number| number.to_string().len()).into_iter().max().unwrap_or(0);
    let longest_sign = tiles.iter().map(|tile| tile.sign().chars().count()).max().unwrap_or(0);
    let (column, side) =
        (1 + digits([x, offsets.right() - 1]).max(longest_sign), digits([y, offsets.bottom() - 1]).max(3));
    let (dim, bold) = (Style::new().for_stderr().dim(), Style::new().for_stderr().bold());
    let heading = String::from_iter((x..offsets.right()).map(|x| format!("{x:>column$}")));
    let mut lines = vec![bold.apply_to(format!("turn {name}")).to_string()];
    lines.push(dim.apply_to(format!("{:>side$}{heading}", "y\\x")).to_string());
    for (y, row) in (y..).zip(tiles.chunks(width as usize)) {
        let signs = String::from_iter(row.iter().map(|&tile| styled(tile, column)));
        lines.push(format!("{}{signs}", dim.apply_to(format!("{y:>side$}"))));
    }
    lines
}

fn styled(tile: MapTile, width: usize) -> String {
    let style = Style::new().for_stderr();
    let style = match tile {
        MapTile::Unneeded => style.blue(),
        MapTile::Weld { .. } => style.green().bold(),
        MapTile::Impossible | MapTile::Untried => style.dim(),
        MapTile::Undecided => style.yellow(),
    };
    style.apply_to(format!("{:>width$}", tile.sign())).to_string()
}
