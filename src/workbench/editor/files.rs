//! Boards in and out, as patterns, pictures and links.

use std::sync::Arc;

use image::ImageFormat;

use super::{
    document::{Document, Provenance},
    examples,
    lifting::Lifted,
    link, piece,
    state::Editor,
};
use crate::{
    format::{Format, Loaded, ReadOptions},
    job::PieceParts,
    life::{Error, Pattern, Point, Result, Rule, Symmetry},
    picture::{PictureFormat, PictureOptions, Theme},
    workbench::{
        call::{Call, Notices},
        protocol::{BoardSource, Export, Opening},
    },
};

/// No text that is longer is looked up as a name.
const LONGEST_NAME: usize = 40;

/// A pattern as the board that opening it gives, in RLE. Fails if the workbench cannot hold it.
pub fn board_text(pattern: &Pattern) -> Result<String> {
    Document::open(pattern)?.to_pattern().to_rle()
}

/// What a text holds.
pub(in crate::workbench) struct Reading {
    pub pattern: Pattern,
    /// If it is a result's JSON.
    pub piece: Option<PieceParts>,
    is_link: bool,
}

impl Reading {
    fn into_document(self) -> Result<Document> {
        self.piece.map_or_else(|| Document::open(&self.pattern), Document::of_piece)
    }
}

/// A pattern that states no rule gets `usual_rule`. A name, such as `loaf`, stands for its pattern.
///
/// A post often has both a pattern and a link, and the pattern is then what it is about.
pub(in crate::workbench) fn read(text: &[u8], usual_rule: Rule, notes: &mut Notices) -> Result<Reading> {
    let name = str::from_utf8(text.trim_ascii()).ok().filter(|name| name.len() <= LONGEST_NAME && !name.contains('_'));
    if let Some(pattern) = name.and_then(|name| examples::preferring(name, usual_rule).ok()) {
        return Ok(Reading { pattern, piece: None, is_link: false });
    }
    let written = Pattern::read(text, &ReadOptions::default());
    let has_cells = written.as_ref().map_or_else(|error| error.line().is_some(), |it| it.pattern.population() > 0);
    let link = link::find(text);
    let loaded = match link {
        Some(link) if !has_cells => Pattern::read(link::decode(link)?.as_slice(), &ReadOptions::default())?,
        _ => written?,
    };
    let piece = PieceParts::of(&loaded)?;
    let Loaded { mut pattern, warnings, states_rule, .. } = loaded;
    if link.is_some() && has_cells {
        notes.push("this text also has a workbench link; paste that by itself to open it".into());
    }
    if !states_rule {
        pattern.set_rule(usual_rule)?;
    }
    notes.extend(warnings);
    let pattern = piece.as_ref().map_or(pattern, |parts| parts.pattern().clone());
    Ok(Reading { pattern, piece, is_link: link.is_some() && !has_cells })
}

/// By its content, since systems disagree about names: on Linux, `.rle` is a kind of image.
fn is_picture(file: &[u8]) -> bool {
    image::guess_format(file).is_ok_and(|format| ImageFormat::reading_enabled(&format))
}

impl Editor {
    pub(super) fn open(&mut self, opening: Opening, call: &mut Call) -> Result<()> {
        let Opening { source, fresh, symmetry, drawing, piece } = opening;
        let rule = self.board().rule();
        let mut document = match source {
            BoardSource::Blank { width, height } => Document::blank(width.into(), height.into(), rule)?,
            BoardSource::File if is_picture(call.file) => {
                call.value = "picture".into();
                return Ok(());
            }
            BoardSource::File => read(call.file, Rule::LIFE, &mut call.notes)?.into_document()?,
            BoardSource::Text => {
                let document = read(call.file, rule, &mut call.notes)?.into_document()?;
                Document { provenance: Provenance::Edited, ..document }
            }
            BoardSource::Example(name) => Document::open(&examples::preferring(&name, rule)?)?,
        };
        if let Some(json) = piece {
            document.piece = PieceParts::of(&Pattern::read(json.as_bytes(), &ReadOptions::default())?)?.map(Arc::new);
        }
        let symmetry = symmetry.as_deref().unwrap_or("C1").parse::<Symmetry>()?;
        if symmetry.check_fits(document.board.rect()).is_ok() {
            document.symmetry = symmetry;
        }
        match drawing {
            Some(drawing) => self.restore(document, &drawing.rle, drawing.answered_by, fresh)?,
            None => {
                self.replace(document)?;
                if fresh {
                    self.forget();
                }
            }
        }
        if fresh {
            self.stored_revision = self.revision;
        } else {
            self.note_rule(rule, &mut call.notes);
        }
        Ok(())
    }

    /// A link is a whole board, and so is a piece or a finite grid that has nothing to be added to.
    pub(super) fn paste(&mut self, text: &[u8], centre: Point, notes: &mut Notices) -> Result<()> {
        let rule = self.board().rule();
        let reading = read(text, rule, notes)?;
        let is_whole = reading.piece.is_some() || reading.pattern.topology().grid().is_some();
        if reading.is_link || is_whole && self.document().is_blank() {
            self.replace(reading.into_document()?)?;
        } else {
            let draft = Lifted::paste(self.on_show()?, &reading.pattern, centre, notes)?.land()?;
            self.commit_shown(draft, notes)?;
        }
        self.note_rule(rule, notes);
        Ok(())
    }

    fn note_rule(&self, before: Rule, notes: &mut Notices) {
        let now = self.board().rule();
        if now != before {
            notes.push(format!("the rule is now {}, which is this pattern's; it was {}", called(now), called(before)));
        }
    }
}

fn called(rule: Rule) -> String {
    match rule {
        Rule::LIFE => "Life".into(),
        Rule::HIGHLIFE => "HighLife".into(),
        _ => rule.to_string(),
    }
}

pub(in crate::workbench) fn export(shown: &Document, what: Export, notes: &mut Notices) -> Result<Vec<u8>> {
    match what {
        Export::Shown { plain } => rle(shown.to_pattern(), plain, notes),
        Export::Selection { plain } => rle(shown.selected()?, plain, notes),
        Export::Piece => {
            let parts = shown.piece().ok_or_else(|| Error::invalid("this board is not a piece as it is now"))?;
            piece::to_json(parts).map(String::into_bytes)
        }
        Export::Link => link::encode(&shown.to_pattern().to_rle()?).map(String::into_bytes),
        Export::Apgcode => {
            let mut code = Vec::new();
            shown.selected()?.write(&mut code, Format::Apgcode).map(|_| code.trim_ascii_end().into())
        }
        Export::Png { dark } => draw(&shown.selected()?, PictureFormat::Png, dark),
        Export::Svg { dark } => draw(&shown.selected()?, PictureFormat::Svg, dark),
    }
}

fn rle(mut pattern: Pattern, plain: bool, notes: &mut Notices) -> Result<Vec<u8>> {
    if plain {
        pattern.clear_marks();
    } else if !pattern.fixed.is_empty() && pattern.rule() != Rule::LIFE {
        notes.push(format!(
            "the fixed cells make this {}History, which LifeViewer reads but Golly 3.3 does not; \
             for Golly, the File menu has Copy and Save without marks",
            pattern.rule()
        ));
    }
    pattern.to_rle().map(String::into_bytes)
}

fn draw(pattern: &Pattern, format: PictureFormat, dark: bool) -> Result<Vec<u8>> {
    let theme = if dark { Theme::Dark } else { Theme::Light };
    let mut bytes = Vec::new();
    pattern.draw(&mut bytes, format, &PictureOptions { theme, ..Default::default() })?;
    Ok(bytes)
}
