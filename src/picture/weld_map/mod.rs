//! The map of two pieces' placements: for each turn a grid of offsets, with what came of each.

mod figure;

use std::io::Write;

use self::figure::{Anchor, Figure};
use super::{
    PictureFormat, PictureOptions,
    theme::{Colour, Ink, Theme, mix},
};
use crate::life::{Point, Rect, Result, bounds_of};

/// Lengths in pixels.
const TILE: u64 = 26;
const BORDER: u64 = 24;
const HEADER: u64 = 44;
const PANEL_HEADER: u64 = 68;
const THUMBNAIL: u64 = 40;
const AXIS: u64 = 34;
const LEGEND_LINE: u64 = 28;
/// Tiles shrink, and then lose their signs, so that the picture is no wider than this.
const WIDEST: u64 = 3200;
const SIGNS_FROM: u64 = 16;

/// What came of one placement.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum MapTile {
    Unneeded,
    Weld { population: u64, is_proven: bool },
    Impossible,
    Undecided,
    Untried,
}

/// The placements of one turn.
pub struct OffsetGrid {
    pub(crate) name: String,
    /// The second piece's cells, turned.
    pub(crate) piece: Vec<Point>,
    pub(crate) offsets: Rect,
    /// In reading order.
    pub(crate) tiles: Vec<MapTile>,
}

impl MapTile {
    pub fn sign(self) -> String {
        match self {
            Self::Unneeded => "+".into(),
            Self::Weld { population, is_proven } => format!("{population}{}", if is_proven { "" } else { "*" }),
            Self::Impossible => "·".into(),
            Self::Undecided => "?".into(),
            Self::Untried => "-".into(),
        }
    }

    fn meaning(self) -> (u8, &'static str) {
        match self {
            Self::Unneeded => (0, "no weld needed"),
            Self::Weld { is_proven: true, .. } => (1, "cells of the smallest weld"),
            Self::Weld { is_proven: false, .. } => (2, "cells of a weld not proven smallest"),
            Self::Impossible => (3, "impossible"),
            Self::Undecided => (4, "undecided"),
            Self::Untried => (5, "not tried"),
        }
    }

    fn population(self) -> Option<u64> {
        if let Self::Weld { population, .. } = self { Some(population) } else { None }
    }

    /// One of each kind of tile that the grids have, with its meaning.
    pub fn legend(grids: &[OffsetGrid]) -> impl Iterator<Item = (Self, &'static str)> {
        let mut tiles = Vec::from_iter(grids.iter().flat_map(|grid| &grid.tiles).copied());
        tiles.sort_by_key(|tile| (tile.meaning(), tile.population()));
        tiles.dedup_by_key(|tile| tile.meaning());
        tiles.into_iter().map(|tile| (tile, tile.meaning().1))
    }
}

struct Chart {
    figure: Figure,
    theme: Theme,
    /// The least and the greatest population of a weld.
    populations: (u64, u64),
}

pub(crate) fn draw(
    title: &str,
    grids: &[OffsetGrid],
    out: &mut dyn Write,
    format: PictureFormat,
    options: &PictureOptions,
) -> Result<()> {
    let largest = |side: fn(&OffsetGrid) -> u64| grids.iter().map(side).max().unwrap_or(0);
    let (columns, rows) = (largest(|grid| grid.offsets.width), largest(|grid| grid.offsets.height));
    let across = grids.len().min(4) as u64;
    let fitted = ((WIDEST / across - AXIS - BORDER) / columns).clamp(2, TILE);
    let tile = options.cell_size.map_or(fitted, |size| size.pixels);
    let panel = ((AXIS + columns * tile).max(200) + BORDER, PANEL_HEADER + rows * tile + BORDER);
    let (width, legend) = (BORDER + across * panel.0, Vec::from_iter(MapTile::legend(grids)));

    let populations = || grids.iter().flat_map(|grid| &grid.tiles).filter_map(|tile| tile.population());
    let populations = (populations().min().unwrap_or(0), populations().max().unwrap_or(0));
    let mut chart = Chart { figure: Figure::default(), theme: options.theme, populations };
    let bright = chart.theme.colour(Ink::Alive);
    chart.figure.text((BORDER, BORDER + 6), Anchor::Start, 20, bright, &format!("Welds of {title}"));
    for (grid, place) in grids.iter().zip(0..) {
        chart.panel(grid, (BORDER + place % across * panel.0, BORDER + HEADER - 12 + place / across * panel.1), tile);
    }
    let (mut x, mut y) = (BORDER, BORDER + HEADER - 12 + (grids.len() as u64).div_ceil(across) * panel.1);
    for (tile, meaning) in legend {
        let length = TILE + 8 + Figure::text_width(meaning, 14) + BORDER;
        if x > BORDER && x + length > width {
            (x, y) = (BORDER, y + LEGEND_LINE);
        }
        chart.tile(tile, (x, y), TILE);
        chart.figure.text((x + TILE + 8, y + TILE / 2), Anchor::Start, 14, chart.muted(), meaning);
        x += length;
    }
    let width = width.max(chart.figure.right() + BORDER);
    chart.figure.write((width, y + TILE + BORDER), chart.theme.colour(Ink::Dead), out, format)
}

impl Chart {
    /// An ink thinned with the ground.
    fn wash(&self, ink: Ink, share: f64) -> Colour {
        mix(self.theme.colour(Ink::Dead), self.theme.colour(ink), share)
    }

    fn muted(&self) -> Colour {
        self.wash(Ink::Alive, 0.65)
    }

    fn panel(&mut self, grid: &OffsetGrid, (left, top): (u64, u64), side: u64) {
        let (bright, muted, piece) =
            (self.theme.colour(Ink::Alive), self.muted(), bounds_of(grid.piece.iter().copied()));
        let longest = piece.width.max(piece.height).max(1);
        let dot = (THUMBNAIL / longest).clamp(1, 4);
        let scaled = |cells: u64| if longest > THUMBNAIL { cells * THUMBNAIL / longest } else { cells * dot };
        for cell in &grid.piece {
            let (x, y) = (scaled(cell.x.abs_diff(piece.x)), scaled(cell.y.abs_diff(piece.y)));
            self.figure.square((left + AXIS + x, top + (THUMBNAIL - scaled(piece.height)) / 2 + y), dot, bright);
        }
        let name = format!("turn {}", grid.name);
        self.figure.text((left + AXIS + THUMBNAIL + 12, top + THUMBNAIL / 2), Anchor::Start, 15, bright, &name);

        let (offsets, origin) = (grid.offsets, (left + AXIS, top + PANEL_HEADER));
        let corner =
            |at: Point| (origin.0 + at.x.abs_diff(offsets.x) * side, origin.1 + at.y.abs_diff(offsets.y) * side);
        for (at, &tile) in offsets.points().zip(&grid.tiles) {
            self.tile(tile, corner(at), side);
        }
        let ends = [offsets.x, offsets.right()].map(|x| Figure::text_width(&x.to_string(), 11));
        let room = ends[0].max(ends[1]) + 5;
        let every = [1, 2, 5, 10, 20, 50].into_iter().find(|&step| step as u64 * side >= room).unwrap_or(100);
        for x in (offsets.x..offsets.right()).filter(|x| x % every == 0) {
            let place = (corner(Point::new(x, offsets.y)).0 + side / 2, origin.1 - 10);
            self.figure.text(place, Anchor::Middle, 11, muted, &x.to_string());
        }
        for y in (offsets.y..offsets.bottom()).filter(|y| y % every == 0) {
            let place = (origin.0 - 6, corner(Point::new(offsets.x, y)).1 + side / 2);
            self.figure.text(place, Anchor::End, 11, muted, &y.to_string());
        }
        self.figure.text((origin.0 - 6, origin.1 - 10), Anchor::End, 11, muted, "y\\x");
    }

    fn tile(&mut self, tile: MapTile, (x, y): (u64, u64), side: u64) {
        let (bright, (least, most)) = (self.theme.colour(Ink::Alive), self.populations);
        let (ground, sign) = match tile {
            MapTile::Unneeded => (self.wash(Ink::Same, 0.3), self.muted()),
            // The smallest welds stand out most.
            MapTile::Weld { population, .. } => (
                self.wash(Ink::Better, 0.72 - 0.45 * (population - least) as f64 / (most - least).max(1) as f64),
                bright,
            ),
            MapTile::Impossible => (self.wash(Ink::Alive, 0.06), self.wash(Ink::Alive, 0.45)),
            MapTile::Undecided => (self.wash(Ink::FixedAlive, 0.5), bright),
            MapTile::Untried => (self.theme.colour(Ink::Dead), self.wash(Ink::Alive, 0.45)),
        };
        let inner = side - (side / 12).min(2);
        self.figure.square((x, y), inner, ground);
        if side >= SIGNS_FROM {
            let text = tile.sign();
            let size = (side / 2).min(inner * 16 / 10 / text.chars().count() as u64);
            self.figure.text((x + inner / 2, y + inner / 2), Anchor::Middle, size, sign, &text);
        }
    }
}
