//! A contact sheet: reactions side by side in one view, each with a caption.

use std::io::{self, Write};

use ab_glyph::{Font, FontRef, ScaleFont, point};

use super::{
    PictureFormat, PictureOptions, Theme,
    theme::{Colour, Ink, mix},
};
use crate::life::{Error, Point, Rect, Result};

/// A sheet is held whole, at three bytes a pixel.
const MAX_PIXELS: u64 = 1 << 25;
/// In pixels. A frame is at least so wide, and wider while all fit in a square of the side `SCREEN`.
const FRAME_WIDTH: u64 = 220;
const SCREEN: u64 = 900;
const LARGEST_CELL: u64 = 16;
const GAP: u64 = 12;
const KEY_PITCH: u64 = 76;
const LINE: u64 = 18;
const FONT_SIZE: f32 = 12.0;

/// One reaction on a sheet. Its active cells and its rotor are in reading order.
pub(crate) struct SheetEntry {
    pub background: Vec<Point>,
    /// The cells that differ at first, and those that do later.
    pub active: Vec<Point>,
    pub rotor: Vec<Point>,
    /// The signals that come out.
    pub output: Vec<Point>,
    /// Words for the frame, if there are no cells to show.
    pub stand_in: &'static str,
    /// A title, and the lines under it.
    pub caption: Vec<String>,
}

/// In pixels, from the top left corner.
enum Stroke {
    Patch(Rect, Colour),
    Words { baseline: Point, text: String, colour: Colour },
}

/// The most entries on one sheet.
pub(crate) const MAX_SHEET_ENTRIES: usize = 300;

/// Fails for a format that cannot hold a sheet.
pub(crate) fn check_format(format: PictureFormat) -> Result<()> {
    match format {
        PictureFormat::Png | PictureFormat::Svg => Ok(()),
        PictureFormat::Gif => Err(Error::unsupported("a contact sheet is a .png or an .svg file")),
    }
}

pub(crate) fn write(
    title: &str,
    entries: &[SheetEntry],
    out: &mut dyn Write,
    format: PictureFormat,
    options: &PictureOptions,
) -> Result<()> {
    check_format(format)?;
    let font = FontRef::try_from_slice(ttf_noto_sans::BOLD).map_err(Error::internal)?;
    let (page, strokes) = lay_out(title, entries, options, &font)?;
    if format == PictureFormat::Svg {
        Ok(write_svg(page, &strokes, out)?)
    } else {
        write_png(page, &strokes, &font, out)
    }
}

fn lay_out(
    title: &str,
    entries: &[SheetEntry],
    options: &PictureOptions,
    font: &FontRef,
) -> Result<(Rect, Vec<Stroke>)> {
    let cells = entries.iter().flat_map(|entry| entry.background.iter().chain(&entry.active).chain(&entry.output));
    let view = cells.map(|cell| Rect::new(cell.x, cell.y, 1, 1)).fold(Rect::default(), Rect::union);
    let view = view.grown(options.padding.unwrap_or(2).into());
    let count = entries.len() as u64;
    let frame = FRAME_WIDTH.max(SCREEN / (count.saturating_sub(1).isqrt() + 1));
    let side = match options.cell_size {
        Some(size) if size.cells > 1 => return Err(Error::unsupported("a contact sheet's cells are whole pixels")),
        Some(size) => size.pixels,
        None => (frame / view.width.max(view.height).max(1)).clamp(1, LARGEST_CELL),
    };
    let widest_line = entries.iter().flat_map(|entry| &entry.caption).map(|line| width_of(line, font)).max();
    let width = widest_line.unwrap_or(0).clamp(FRAME_WIDTH, frame).max(view.width * side);
    let height = (view.height * side).max(LINE);
    let lines = entries.iter().map(|entry| entry.caption.len() as u64).max().unwrap_or(0);
    let pitch = (width + GAP, height + lines * LINE + GAP + GAP / 2);
    let top = GAP + LINE + GAP / 2;
    let columns = (1..=count).find(|columns| columns * columns * pitch.0 >= count * pitch.1 * 4 / 3).unwrap_or(count);
    let page = Rect::new(
        0,
        0,
        GAP + (columns * pitch.0).max(4 * KEY_PITCH).max(width_of(title, font).min(SCREEN) + GAP),
        top + count.div_ceil(columns.max(1)) * pitch.1 + LINE,
    );
    if page.area() > MAX_PIXELS.into() {
        return Err(Error::too_large(format!(
            "a sheet of {}x{} pixels is too large: the limit is {MAX_PIXELS} pixels; use a smaller cell size",
            page.width, page.height
        )));
    }

    let ink = |ink| Theme::colour(options.theme, ink);
    let mut strokes = vec![Stroke::Patch(page, ink(Ink::Outside))];
    let baseline = Point::new(GAP as i64, (GAP + LINE - GAP / 2) as i64);
    strokes.push(Stroke::Words {
        baseline,
        text: shortened(title, page.width - 2 * GAP, font),
        colour: ink(Ink::Alive),
    });
    let path = mix(ink(Ink::Dead), ink(Ink::Same), 0.32);
    let key = [("active", ink(Ink::Better)), ("its path", path), ("touched", ink(Ink::Same))];
    let has_output = entries.iter().any(|entry| !entry.output.is_empty());
    let key = key.into_iter().chain(has_output.then(|| ("output", ink(Ink::Worse))));
    let has_reactions = entries.iter().any(|entry| !entry.active.is_empty());
    for (place, (text, colour)) in (0..).zip(key).filter(|_| has_reactions) {
        let (x, y) = ((GAP + place * KEY_PITCH) as i64, (page.height - GAP) as i64);
        strokes.push(Stroke::Patch(Rect::new(x, y - 10, 10, 10), colour));
        let colour = mix(ink(Ink::Outside), ink(Ink::Alive), 0.7);
        strokes.push(Stroke::Words { baseline: Point::new(x + 15, y - 1), text: text.into(), colour });
    }
    for (place, entry) in (0..).zip(entries) {
        let (x, y) = ((GAP + place % columns * pitch.0) as i64, (top + place / columns * pitch.1) as i64);
        strokes.push(Stroke::Patch(Rect::new(x, y, width, height), ink(Ink::Dead)));
        let (left, inner) = (x + (width - view.width * side) as i64 / 2, side - u64::from(side >= 5));
        let mut paint = |cells: &[Point], inset: u64, colour: &dyn Fn(&Point) -> Colour| {
            strokes.extend(cells.iter().filter(|&&cell| view.contains(cell)).map(|cell| {
                let (dx, dy) = ((cell.x - view.x) * side as i64, (cell.y - view.y) * side as i64);
                Stroke::Patch(Rect::new(left + dx, y + dy, inner, inner).grown(-(inset as i64)), colour(cell))
            }));
        };
        let is_rotor = |cell: &Point| entry.rotor.binary_search(cell).is_ok();
        paint(&entry.rotor, 0, &|_| path);
        paint(&entry.background, 0, &|cell| ink(if is_rotor(cell) { Ink::Same } else { Ink::Alive }));
        paint(&entry.active, 0, &|_| ink(Ink::Better));
        paint(&entry.output, 0, &|_| ink(Ink::Worse));
        // A cell of both has the input within the output, if there is room.
        let shared = entry.output.iter().copied().filter(|cell| inner >= 3 && entry.active.binary_search(cell).is_ok());
        paint(&Vec::from_iter(shared), (inner / 4).max(1), &|_| ink(Ink::Better));
        if !entry.stand_in.is_empty() {
            let baseline =
                Point::new(x + (width - width_of(entry.stand_in, font)) as i64 / 2, y + height as i64 / 2 + 4);
            let colour = mix(ink(Ink::Dead), ink(Ink::Alive), 0.7);
            strokes.push(Stroke::Words { baseline, text: entry.stand_in.into(), colour });
        }
        for (line, text) in (1..).zip(&entry.caption) {
            let colour = mix(ink(Ink::Outside), ink(Ink::Alive), if line == 1 { 1.0 } else { 0.7 });
            let baseline = Point::new(x, y + (height + line * LINE) as i64 - 1);
            strokes.push(Stroke::Words { baseline, text: shortened(text, width, font), colour });
        }
    }
    Ok((page, strokes))
}

fn scaled<'a>(font: &'a FontRef<'a>) -> impl ScaleFont<&'a FontRef<'a>> {
    font.as_scaled(FONT_SIZE * font.height_unscaled() / font.units_per_em().expect("the font is our own"))
}

fn width_of(text: &str, font: &FontRef) -> u64 {
    let font = scaled(font);
    text.chars().map(|letter| font.h_advance(font.glyph_id(letter))).sum::<f32>().ceil() as u64
}

/// The text on one line, ending in an ellipsis if it would be too wide.
fn shortened(text: &str, width: u64, font: &FontRef) -> String {
    // No letter that shows is narrower than a pixel.
    let mut text = String::from_iter(text.chars().filter(|letter| !letter.is_control()).take(width as usize));
    while width_of(&text, font) > width {
        text = text.trim_end_matches('…').to_owned();
        text.pop();
        text.push('…');
    }
    text
}

fn write_svg(page: Rect, strokes: &[Stroke], out: &mut dyn Write) -> io::Result<()> {
    let (Rect { width, height, .. }, css) = (page, |[r, g, b]: Colour| format!("#{r:02x}{g:02x}{b:02x}"));
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Noto Sans, Arial, sans-serif" font-weight="bold" font-size="{FONT_SIZE}">"#
    )?;
    for stroke in strokes {
        match *stroke {
            Stroke::Patch(Rect { x, y, width, height }, colour) => {
                writeln!(out, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{}"/>"#, css(colour))?;
            }
            Stroke::Words { baseline: Point { x, y }, ref text, colour } => {
                let text = text.replace('&', "&amp;").replace('<', "&lt;");
                writeln!(out, r#"<text x="{x}" y="{y}" fill="{}">{text}</text>"#, css(colour))?;
            }
        }
    }
    writeln!(out, "</svg>")
}

fn write_png(page: Rect, strokes: &[Stroke], font: &FontRef, out: &mut dyn Write) -> Result<()> {
    let (font, mut pixels) = (scaled(font), vec![Colour::default(); page.area() as usize]);
    let index = |pixel: Point| (pixel.y * page.width as i64 + pixel.x) as usize;
    for stroke in strokes {
        match *stroke {
            Stroke::Patch(rect, colour) => rect.points().for_each(|pixel| pixels[index(pixel)] = colour),
            Stroke::Words { baseline, ref text, colour } => {
                let mut x = baseline.x as f32;
                for id in text.chars().map(|letter| font.glyph_id(letter)) {
                    let glyph = id.with_scale_and_position(font.scale(), point(x, baseline.y as f32));
                    x += font.h_advance(id);
                    let Some(outline) = font.outline_glyph(glyph) else { continue };
                    let corner = outline.px_bounds().min;
                    outline.draw(|dx, dy, coverage| {
                        let pixel = Point::new(corner.x as i64 + i64::from(dx), corner.y as i64 + i64::from(dy));
                        if page.contains(pixel) {
                            pixels[index(pixel)] = mix(pixels[index(pixel)], colour, coverage.min(1.0).into());
                        }
                    });
                }
            }
        }
    }
    let mut encoder = png::Encoder::new(out, page.width as u32, page.height as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header().map_err(io::Error::from)?;
    writer.write_image_data(pixels.as_flattened()).and_then(|()| writer.finish()).map_err(io::Error::from)?;
    Ok(())
}
