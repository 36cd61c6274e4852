//! What a list of stored boards shows of one, without opening it.

use serde::Serialize;

use super::document::{Document, short_name};
use crate::life::{Pattern, Rect, Result};

/// The most samples along a thumbnail's side.
const SIDE: u64 = 96;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Preview {
    name: Option<String>,
    rule: String,
    population: u64,
    is_photo: bool,
    thumbnail: Thumbnail,
}

/// It covers the live and the fixed cells, with each sample's share of live ones from 0 to 255.
#[derive(Serialize)]
struct Thumbnail {
    width: u64,
    height: u64,
    shades: Vec<u64>,
}

pub(super) fn of(file: &[u8]) -> Result<Preview> {
    let pattern = Pattern::read(file, &Default::default())?.pattern;
    let document = Document::open(&pattern)?;
    let area = [pattern.bounds(), pattern.fixed.bounds()].into_iter().flatten().fold(Rect::default(), Rect::union);
    let scale = area.width.max(area.height).div_ceil(SIDE).max(1);
    let counts = if area.is_empty() { Vec::new() } else { pattern.population_by_block(area, scale) };
    let fullest = counts.iter().copied().max().unwrap_or(0).max(1);
    let shades = Vec::from_iter(counts.iter().map(|count| (255 * count).div_ceil(fullest)));
    Ok(Preview {
        name: pattern.name().map(short_name),
        rule: pattern.rule().to_string(),
        population: document.board.population(),
        is_photo: document.about.is_photo(),
        thumbnail: Thumbnail { width: area.width.div_ceil(scale), height: area.height.div_ceil(scale), shades },
    })
}
