//! A map of welds as text, with a grid of offsets for each turn.

use std::fmt::Write;

use console::Style;

use crate::{
    life::Rect,
    picture::weld_map::{MapTile, OffsetGrid},
};

/// The room between grids that stand side by side.
const GUTTER: usize = 3;

/// As many grids side by side as fit in so many columns, and what their signs mean.
pub(super) fn of(grids: &[OffsetGrid], columns: usize) -> String {
    let drawn = Vec::from_iter(grids.iter().map(lines));
    let width = drawn.iter().flatten().map(|line| console::measure_text_width(line)).max().unwrap_or(0) + GUTTER;
    let across = ((columns + GUTTER) / width).max(1);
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
    let column = 1 + digits([x, offsets.right() - 1]).max(longest_sign);
    let side = digits([y, offsets.bottom() - 1]).max(3);
    let dim = Style::new().for_stderr().dim();
    let heading = String::from_iter((x..offsets.right()).map(|x| format!("{x:>column$}")));
    let mut lines = vec![Style::new().for_stderr().bold().apply_to(format!("turn {name}")).to_string()];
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
