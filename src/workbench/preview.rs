//! What a list of stored boards shows of one, without opening it.

use serde_json::{Value, json};

use super::{Document, status::MAX_NAME};
use crate::life::{Pattern, Rect, Result};

/// The most samples along a thumbnail's side.
const SIDE: u64 = 96;

/// The thumbnail covers the live and the fixed cells, with each sample's share of live ones from 0 to 255.
pub(super) fn of(file: &[u8]) -> Result<Value> {
    let pattern = Pattern::read(file, &Default::default())?.pattern;
    let document = Document::open(&pattern)?;
    let area = [pattern.bounds(), pattern.fixed.bounds()].into_iter().flatten().fold(Rect::default(), Rect::union);
    let scale = area.width.max(area.height).div_ceil(SIDE).max(1);
    let counts = if area.is_empty() { Vec::new() } else { pattern.population_by_block(area, scale) };
    let fullest = counts.iter().copied().max().unwrap_or(0).max(1);
    let shades = Vec::from_iter(counts.iter().map(|count| (255 * count).div_ceil(fullest)));
    Ok(json!({
        "name": pattern.name().map(|name| name.chars().take(MAX_NAME).collect::<String>()),
        "rule": pattern.rule().to_string(),
        "population": document.board.population(),
        "isPhoto": document.about.is_photo(),
        "thumbnail": { "width": area.width.div_ceil(scale), "height": area.height.div_ceil(scale), "shades": shades },
    }))
}
