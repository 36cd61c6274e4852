//! SVG, in which one unit is a pixel.

use std::io::Write;

use base64::{engine::general_purpose::STANDARD, write::EncoderWriter};

use super::{
    marks::{MarkShape, ground, shapes},
    png,
    scene::{BAND_ROWS, Scene},
    theme::Ink,
};
use crate::life::Result;

/// More cells than this make more shapes than a viewer can draw, so they are embedded as pixels. Without a grid,
/// a whole run of cells is one shape.
const MAX_CELLS_WITH_GRID: u128 = 1 << 22;
const MAX_CELLS: u128 = 1 << 25;

pub(super) fn write(scene: &Scene, out: &mut dyn Write) -> Result<()> {
    let layout = scene.layout;
    let (width, height, has_grid) = (layout.width, layout.height, layout.grid_line() > 0);
    let size = format!(r#"width="{width}" height="{height}""#);
    let namespaces = r#"xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink""#;
    writeln!(out, r#"<svg {namespaces} {size} viewBox="0 0 {width} {height}" stroke="none">"#)?;
    if let Some(name) = scene.pattern.name() {
        writeln!(out, "<title>{}</title>", escaped(name))?;
    }
    if layout.is_shaded() || layout.area.area() > if has_grid { MAX_CELLS_WITH_GRID } else { MAX_CELLS } {
        write!(out, r#"<image {size} image-rendering="pixelated" xlink:href="data:image/png;base64,"#)?;
        let mut encoder = EncoderWriter::new(&mut *out, &STANDARD);
        png::write(scene, &mut encoder)?;
        writeln!(encoder.finish()?, r#""/>"#)?;
    } else {
        writeln!(out, r#"<rect {size} fill="{}"/>"#, scene.theme.css(Ink::Dead))?;
        writeln!(out, r#"<g transform="scale({})" shape-rendering="crispEdges">"#, layout.size.pixels)?;
        write_grounds(scene, out)?;
        writeln!(out, "</g>")?;
        if has_grid {
            write_grid(scene, out)?;
        }
        write_shapes(scene, out)?;
    }
    Ok(writeln!(out, "</svg>")?)
}

/// In units of a cell: a path for each colour in each band, with a rectangle for each run of cells.
fn write_grounds(scene: &Scene, out: &mut dyn Write) -> Result<()> {
    let ink_of = |look| ground(look, scene.layout);
    for band in scene.layout.bands(BAND_ROWS) {
        let inks = [Ink::Alive, Ink::FixedDead, Ink::FixedAlive, Ink::Outside, Ink::Violation, Ink::ViolationFill];
        let mut paths = inks.map(|ink| (ink, Vec::new()));
        for (y, row) in (band.y - scene.layout.area.y..).zip(scene.looks(band).chunks(band.width as usize)) {
            let mut x = 0;
            for run in row.chunk_by(|&left, &right| ink_of(left) == ink_of(right)) {
                if let Some((_, path)) = paths.iter_mut().find(|(ink, _)| *ink == ink_of(run[0])) {
                    write!(path, "M{x} {y}h{0}v1h-{0}z", run.len())?;
                }
                x += run.len();
            }
        }
        for (ink, path) in paths.iter().filter(|(_, path)| !path.is_empty()) {
            writeln!(out, r#"<path fill="{}" d="{}"/>"#, scene.theme.css(*ink), String::from_utf8_lossy(path))?;
        }
    }
    Ok(())
}

fn write_grid(scene: &Scene, out: &mut dyn Write) -> Result<()> {
    let (layout, line) = (scene.layout, scene.layout.grid_line());
    let places = |cells: u64| (1..=cells).map(|cell| cell * layout.size.pixels - line);
    write!(out, r#"<path fill="{}" d=""#, scene.theme.css(Ink::Grid))?;
    places(layout.area.width).try_for_each(|x| write!(out, "M{x} 0h{line}v{}h-{line}z", layout.height))?;
    places(layout.area.height).try_for_each(|y| write!(out, "M0 {y}h{0}v{line}h-{0}z", layout.width))?;
    Ok(writeln!(out, r#""/>"#)?)
}

/// Each look's shapes are defined where they are first needed, and used from then on.
fn write_shapes(scene: &Scene, out: &mut dyn Write) -> Result<()> {
    let (layout, mut has_shapes) = (scene.layout, [None; 256]);
    for band in layout.bands(BAND_ROWS) {
        for (cell, look) in band.points().zip(scene.looks(band)) {
            let has_shapes = &mut has_shapes[usize::from(look.0)];
            if has_shapes.is_none() {
                let drawing: String =
                    shapes(look, layout).iter().map(|&(shape, ink)| element(shape, &scene.theme.css(ink))).collect();
                if *has_shapes.insert(!drawing.is_empty()) {
                    writeln!(out, r#"<defs><g id="c{}">{drawing}</g></defs>"#, look.0)?;
                }
            }
            if *has_shapes == Some(true) {
                let [x, y] = [cell.x - layout.area.x, cell.y - layout.area.y].map(|at| at as u64 * layout.size.pixels);
                writeln!(out, r##"<use xlink:href="#c{}" x="{x}" y="{y}"/>"##, look.0)?;
            }
        }
    }
    Ok(())
}

fn element(shape: MarkShape, colour: &str) -> String {
    let square = |at: f64, side: f64| format!("M{at} {at}h{side}v{side}h-{side}z");
    match shape {
        MarkShape::Square { at, side, radius } => {
            format!(r#"<rect x="{at}" y="{at}" width="{side}" height="{side}" rx="{radius:.2}" fill="{colour}"/>"#)
        }
        MarkShape::Outline { at, side, stroke } => {
            let (outer, hole) = (square(at, side), square(at + stroke, side - 2.0 * stroke));
            format!(r#"<path fill="{colour}" fill-rule="evenodd" d="{outer}{hole}"/>"#)
        }
        MarkShape::Cross { near, far, stroke } => {
            let strokes = format!("M{near:.2} {near:.2}L{far:.2} {far:.2}M{far:.2} {near:.2}L{near:.2} {far:.2}");
            format!(r#"<path stroke="{colour}" stroke-width="{stroke:.2}" stroke-linecap="round" d="{strokes}"/>"#)
        }
        MarkShape::Fold { side } => format!(r#"<path fill="{colour}" d="M0 0H{side:.2}L0 {side:.2}z"/>"#),
    }
}

/// Text that stays text, without the characters that XML forbids.
pub(super) fn escaped(text: &str) -> String {
    let text = text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
