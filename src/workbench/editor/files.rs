//! Boards in and out, as patterns, pictures and links.

use image::ImageFormat;

use super::{
    document::{Document, Provenance},
    examples,
    lifting::Lifted,
    link,
    state::Editor,
};
use crate::{
    format::{Format, Loaded, ReadOptions},
    life::{Pattern, Point, Result, Rule, Symmetry},
    picture::{PictureFormat, PictureOptions, Theme},
    workbench::{
        call::{Call, Notices},
        protocol::{Export, Opening, Source},
    },
};

/// A pattern as the board that opening it gives, in RLE. Fails if the workbench cannot hold it.
pub fn board_text(pattern: &Pattern) -> Result<String> {
    Document::open(pattern)?.to_pattern().to_rle()
}

/// The pattern in a text, and whether it came from a link there. One that states no rule gets `usual_rule`.
///
/// A post often has both, and the pattern is then what it is about.
pub(in crate::workbench) fn read(text: &[u8], usual_rule: Rule, notes: &mut Notices) -> Result<(Pattern, bool)> {
    let written = Pattern::read(text, &ReadOptions::default());
    let has_cells = written.as_ref().map_or_else(|error| error.line().is_some(), |it| it.pattern.population() > 0);
    let link = link::find(text);
    let Loaded { mut pattern, warnings, states_rule, .. } = match link {
        Some(link) if !has_cells => Pattern::read(link::decode(link)?.as_slice(), &ReadOptions::default())?,
        _ => written?,
    };
    if link.is_some() && has_cells {
        notes.push("this text also has a workbench link; paste that by itself to open it".into());
    }
    if !states_rule {
        pattern.set_rule(usual_rule)?;
    }
    notes.extend(warnings);
    Ok((pattern, link.is_some() && !has_cells))
}

/// By its content, since systems disagree about names: on Linux, `.rle` is a kind of image.
fn is_picture(file: &[u8]) -> bool {
    image::guess_format(file).is_ok_and(|format| ImageFormat::reading_enabled(&format))
}

impl Editor {
    pub(super) fn open(&mut self, opening: Opening, call: &mut Call) -> Result<()> {
        let Opening { source, fresh, symmetry, drawing } = opening;
        let rule = self.board().rule();
        let mut document = match source {
            Source::Blank { width, height } => Document::blank(width.into(), height.into(), rule)?,
            Source::File if is_picture(call.file) => {
                call.value = "picture".into();
                return Ok(());
            }
            Source::File => Document::open(&read(call.file, Rule::LIFE, &mut call.notes)?.0)?,
            Source::Text => {
                let document = Document::open(&read(call.file, rule, &mut call.notes)?.0)?;
                Document { provenance: Provenance::Edited, ..document }
            }
            Source::Example(name) => Document::open(&examples::preferring(&name, rule)?)?,
        };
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

    /// A link is a whole board, and so is a finite grid that has nothing to be added to.
    pub(super) fn paste(&mut self, text: &[u8], centre: Point, notes: &mut Notices) -> Result<()> {
        let rule = self.board().rule();
        let (pattern, is_link) = read(text, rule, notes)?;
        if is_link || self.document().is_blank() && pattern.topology().grid().is_some() {
            self.replace(Document::open(&pattern)?)?;
        } else {
            let draft = Lifted::paste(self.on_show()?, &pattern, centre, notes)?.land()?;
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
