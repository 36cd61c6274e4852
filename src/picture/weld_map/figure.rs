//! Squares and labels, which are written as shapes or as pixels. Lengths are in pixels.

use std::io::Write;

use ab_glyph::{Font, FontRef, PxScaleFont, ScaleFont, point};

use crate::{
    life::{Error, Result},
    picture::{
        PictureFormat,
        png::failure,
        svg::escaped,
        theme::{Colour, mix},
    },
};

/// The most pixels, each of which takes three bytes.
const MAX_PIXELS: u64 = 1 << 27;
/// From the middle of a digit down to its foot, as a share of the font's size.
const HALF_DIGIT: f32 = 0.36;

/// Which part of a label is at its place.
#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Default)]
pub(super) struct Figure {
    /// Each with its corner and side.
    squares: Vec<((u64, u64), u64, Colour)>,
    labels: Vec<Label>,
}

struct Label {
    /// Its y is that of the middle of a digit.
    place: (u64, u64),
    anchor: Anchor,
    size: u64,
    colour: Colour,
    text: String,
}

fn font() -> FontRef<'static> {
    FontRef::try_from_slice(ttf_noto_sans::BOLD).expect("the built-in font is valid")
}

/// `size` is the em's, as in SVG.
fn sized<'a>(font: &'a FontRef<'static>, size: u64) -> PxScaleFont<&'a FontRef<'static>> {
    font.as_scaled(size as f32 * font.height_unscaled() / font.units_per_em().unwrap_or(1000.0))
}

fn width(font: &PxScaleFont<&FontRef>, text: &str) -> f32 {
    text.chars().map(|character| font.h_advance(font.glyph_id(character))).sum()
}

impl Figure {
    pub fn square(&mut self, corner: (u64, u64), side: u64, colour: Colour) {
        self.squares.push((corner, side, colour));
    }

    pub fn text(&mut self, place: (u64, u64), anchor: Anchor, size: u64, colour: Colour, text: &str) {
        self.labels.push(Label { place, anchor, size, colour, text: text.into() });
    }

    pub fn text_width(text: &str, size: u64) -> u64 {
        width(&sized(&font(), size), text).ceil() as u64
    }

    /// How far the labels that run rightwards reach.
    pub fn right(&self) -> u64 {
        let running = self.labels.iter().filter(|label| matches!(label.anchor, Anchor::Start));
        running.map(|label| label.place.0 + Self::text_width(&label.text, label.size)).max().unwrap_or(0)
    }

    pub fn write(&self, size: (u64, u64), ground: Colour, out: &mut dyn Write, format: PictureFormat) -> Result<()> {
        if format == PictureFormat::Svg { self.write_svg(size, ground, out) } else { self.write_png(size, ground, out) }
    }

    fn write_svg(&self, (width, height): (u64, u64), ground: Colour, out: &mut dyn Write) -> Result<()> {
        let fill = |[red, green, blue]: Colour| format!(r##"fill="#{red:02x}{green:02x}{blue:02x}""##);
        let size = format!(r#"width="{width}" height="{height}""#);
        let style = r#"font-family="'Noto Sans', Arial, sans-serif" font-weight="bold""#;
        writeln!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}" {style}>"#)?;
        writeln!(out, "<rect {size} {}/>", fill(ground))?;
        for &((x, y), side, colour) in &self.squares {
            writeln!(out, r#"<rect x="{x}" y="{y}" width="{side}" height="{side}" {}/>"#, fill(colour))?;
        }
        for &Label { place: (x, y), anchor, size, colour, ref text } in &self.labels {
            let (foot, anchor) = (y as f32 + HALF_DIGIT * size as f32, ["start", "middle", "end"][anchor as usize]);
            let place = format!(r#"x="{x}" y="{foot:.0}" text-anchor="{anchor}""#);
            writeln!(out, r#"<text {place} font-size="{size}" {}>{}</text>"#, fill(colour), escaped(text))?;
        }
        Ok(writeln!(out, "</svg>")?)
    }

    fn write_png(&self, (columns, rows): (u64, u64), ground: Colour, out: &mut dyn Write) -> Result<()> {
        if columns * rows > MAX_PIXELS {
            let cause = format!("a map of {columns}x{rows} pixels is too large: the limit is {MAX_PIXELS} pixels");
            return Err(Error::too_large(cause).advising("give a smaller --cell-size"));
        }
        let (mut pixels, font) = (vec![ground; (columns * rows) as usize], font());
        for &((x, y), side, colour) in &self.squares {
            (y..y + side).for_each(|y| pixels[(y * columns + x) as usize..][..side as usize].fill(colour));
        }
        for &Label { place: (x, y), anchor, size, colour, ref text } in &self.labels {
            let font = sized(&font, size);
            let left = x as f32 - width(&font, text) * f32::from(anchor as u8) / 2.0;
            let mut pen = point(left.round(), (y as f32 + HALF_DIGIT * size as f32).round());
            for glyph in text.chars().map(|character| font.glyph_id(character)) {
                if let Some(outline) = font.outline_glyph(glyph.with_scale_and_position(font.scale(), pen)) {
                    let corner = outline.px_bounds().min;
                    outline.draw(|dx, dy, coverage| {
                        let (x, y) = (corner.x as u64 + u64::from(dx), corner.y as u64 + u64::from(dy));
                        if let Some(pixel) = pixels.get_mut((y * columns + x) as usize).filter(|_| x < columns) {
                            *pixel = mix(*pixel, colour, coverage.min(1.0).into());
                        }
                    });
                }
                pen.x += font.h_advance(glyph);
            }
        }
        let mut encoder = png::Encoder::new(out, columns as u32, rows as u32);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header().map_err(failure)?;
        writer.write_image_data(pixels.as_flattened()).and_then(|()| writer.finish()).map_err(failure)
    }
}
