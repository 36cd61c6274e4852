//! Boards in and out, as patterns, pictures and links.

use image::ImageFormat;
use serde_json::json;

use super::{
    Document, UndoStack, Workbench,
    document::cut,
    link,
    protocol::{Export, Notices, Reply, Source},
    selection::Lifted,
};
use crate::{
    format::{Example, Format, Loaded, ReadOptions},
    life::{Error, Pattern, Point, Result, Rule},
    picture::{PictureFormat, PictureOptions, Theme},
};

/// A pattern that states no rule gets `usual_rule`.
pub(super) fn read(bytes: &[u8], usual_rule: Rule, notes: &mut Notices) -> Result<Pattern> {
    let Loaded { mut pattern, warnings, states_rule, .. } = Pattern::read(bytes, &ReadOptions::default())?;
    if !states_rule {
        pattern.set_rule(usual_rule)?;
    }
    notes.extend(warnings);
    Ok(pattern)
}

/// By its content, since systems disagree about names: on Linux, `.rle` is a kind of image.
fn is_picture(file: &[u8]) -> bool {
    image::guess_format(file).is_ok_and(|format| ImageFormat::reading_enabled(&format))
}

impl Workbench {
    pub(super) fn open(&mut self, source: Source, fresh: bool, file: &[u8], reply: &mut Reply) -> Result<()> {
        let usual_rule = if let Source::Text = source { self.document.board.rule() } else { Rule::LIFE };
        let mut open = |bytes: &[u8]| Document::open(&read(bytes, usual_rule, &mut reply.notes)?);
        let document = match source {
            Source::Blank { width, height } => Document::blank(width.into(), height.into(), usual_rule)?,
            Source::File if is_picture(file) => {
                reply.value = json!("picture");
                return Ok(());
            }
            Source::File | Source::Text => match link::find(file) {
                Some(link) => open(&link::decode(link)?)?,
                None => open(file)?,
            },
            Source::Example(name) => {
                open(Example::named(&name).ok_or_else(|| Error::invalid("there is no such example"))?.rle().as_bytes())?
            }
        };
        self.replace(document)?;
        if fresh {
            self.history = UndoStack::default();
        }
        Ok(())
    }

    /// A link is a whole board, and so is a finite grid that has nothing to be added to.
    pub(super) fn paste(&mut self, text: &[u8], centre: Point, notes: &mut Notices) -> Result<()> {
        if let Some(link) = link::find(text) {
            return self.replace(Document::open(&read(&link::decode(link)?, Rule::LIFE, notes)?)?);
        }
        let (pattern, under) = (read(text, self.document.board.rule(), notes)?, self.on_show()?);
        if under.is_blank() && pattern.topology().grid().is_some() {
            return self.replace(Document::open(&pattern)?);
        }
        self.commit(Lifted::paste(under, &pattern, centre, notes)?.land()?)
    }

    /// The board at generation 0, with what the autosave must know of that very moment.
    pub(super) fn snapshot(&self) -> Result<Reply> {
        let Document { id, is_edited, .. } = self.document;
        let symmetry = self.symmetry.to_string();
        let value = json!({ "boardId": id, "isEdited": is_edited, "revision": self.revision, "symmetry": symmetry });
        Ok(Reply { value, file: Some(self.document.to_pattern().to_rle()?.into_bytes()), notes: Notices::new() })
    }

    pub(super) fn export(&self, what: Export, notes: &mut Notices) -> Result<Vec<u8>> {
        match what {
            Export::Shown { plain } => rle(self.on_show()?.to_pattern(), plain, notes),
            Export::Selection { plain } => rle(self.selected()?, plain, notes),
            Export::Link => link::encode(&self.on_show()?.to_pattern().to_rle()?).map(String::into_bytes),
            Export::Apgcode => {
                let mut code = Vec::new();
                self.selected()?.write(&mut code, Format::Apgcode).map(|_| code.trim_ascii_end().into())
            }
            Export::Png { dark } => draw(&self.selected()?, PictureFormat::Png, dark),
            Export::Svg { dark } => draw(&self.selected()?, PictureFormat::Svg, dark),
        }
    }

    /// The selected part of the generation on show, without what it floats over, or else all of it.
    pub(super) fn selected(&self) -> Result<Pattern> {
        let shown = self.on_show()?;
        let Some(selection) = &shown.selection else { return Ok(shown.to_pattern()) };
        let mut pattern = cut(selection.piece().unwrap_or(&shown.board), selection.rect)?.to_pattern();
        pattern.set_rule(shown.board.rule())?;
        Ok(pattern)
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
    let (mut bytes, theme) = (Vec::new(), if dark { Theme::Dark } else { Theme::Light });
    pattern.draw(&mut bytes, format, &PictureOptions { theme, ..Default::default() })?;
    Ok(bytes)
}
