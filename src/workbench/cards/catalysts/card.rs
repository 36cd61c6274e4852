//! The catalyst card's commands.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    gallery::{CatalystGallery, CatalystSummary, GalleryFacts, GalleryLimits},
    paint::Paint,
    site::{self, CatalystSite},
};
use crate::{
    job::{Catalyst, CatalystProblem, CatalyzeOptions},
    life::{Error, Rect, Result, Symmetry},
    request::{CatalystLimitOptions, SelectionOptions},
    workbench::{
        call::{Call, from_value, to_value},
        cards::{
            card::Card,
            interference::Interference,
            tryout::{KeptPiece, Tryout},
        },
        editor::{claim::Claim, state::Editor},
        frame::Frame,
        protocol::{Cell, PageCommand},
    },
};

/// The generations for which a reaction is played beyond its recovery, if it leaves nothing and if it does.
const SHORT_ENDING: u64 = 10;
const LONG_ENDING: u64 = 60;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum CatalystCommand {
    Open,
    /// Whether a catalyst may be only where the user has painted.
    Painted(bool),
    /// Paints a line with the opposite of what the stroke's first cell was.
    Paint {
        from: Cell,
        to: Cell,
        begin: bool,
    },
    ClearPaint,
    /// How far from the reaction a catalyst may be, unless the place is painted.
    Margin(u8),
    /// Which tiles to show, and in what order.
    View(SelectionOptions),
    Find(Box<CatalystLimitOptions>),
    Pause(bool),
    /// Plays one of a tile's catalysts.
    Show {
        tile: usize,
        place: usize,
    },
    /// Puts the one that is being played on the board.
    Keep,
    /// Leaves the one that was kept, to find another for the piece that it has made.
    GoOn,
}

#[derive(Default)]
pub(in crate::workbench) struct CatalystCard {
    paint: Paint,
    /// The [`Document::id`](crate::workbench::editor::document::Document::id) of the board that the paint is on.
    board_id: u64,
    margin: Option<u8>,
    site: CatalystSite,
    /// For a piece, the limits that fit it.
    fitted: Option<Claim<CatalyzeOptions>>,
    view: SelectionOptions,
    /// The board's version and selection when the site was worked out. `None` once the paint has changed.
    surveyed: Option<(u64, Option<Rect>)>,
    /// It outlasts the card's closing.
    gallery: Option<Claim<CatalystGallery>>,
    /// The one that was last played.
    chosen: Option<ChosenCatalyst>,
    kept: Option<Claim<KeptPiece>>,
}

struct ChosenCatalyst {
    tile: usize,
    place: usize,
    /// A copy, since the tile may yet grow.
    catalyst: Catalyst,
    tryout: Tryout,
}

#[derive(Serialize)]
struct CatalystStatus<'a> {
    catalysts: CatalystCardFacts<'a>,
}

#[derive(Serialize)]
struct CatalystCardFacts<'a> {
    defaults: GalleryLimits,
    site: &'a CatalystSite,
    gallery: Option<GalleryFacts>,
    playing: Option<PlayingFacts>,
    kept: Option<&'a KeptPiece>,
}

#[derive(Serialize)]
struct PlayingFacts {
    tile: usize,
    place: usize,
    places: usize,
    catalyst: CatalystSummary,
    interference: Interference,
}

impl CatalystCard {
    /// The gallery, if it is about the board and the blue area as they are now.
    fn gallery(&self, editor: &Editor) -> Option<&CatalystGallery> {
        self.gallery.as_ref()?.get(editor.document()).filter(|gallery| gallery.site == self.site)
    }

    fn gallery_mut(&mut self, editor: &Editor) -> Option<&mut CatalystGallery> {
        self.gallery.as_mut()?.get_mut(editor.document()).filter(|gallery| gallery.site == self.site)
    }

    fn margin(&self) -> u32 {
        self.margin.map_or(CatalystProblem::DEFAULT_MARGIN, u32::from)
    }

    fn defaults(&self, editor: &Editor) -> CatalyzeOptions {
        self.fitted.as_ref().and_then(|fitted| fitted.get(editor.document())).cloned().unwrap_or_default()
    }

    fn repaint(&mut self, editor: &mut Editor) -> &mut Paint {
        editor.reaction_loop = None;
        self.surveyed = None;
        &mut self.paint
    }

    /// Brings the paint and the site up to the document. Returns whether anything has changed.
    fn survey(&mut self, editor: &Editor) -> bool {
        let document = editor.document();
        if self.board_id != document.id {
            self.board_id = document.id;
            self.paint = Paint::default();
        }
        let now = Some((document.version, document.chosen_area()));
        let is_new = std::mem::replace(&mut self.surveyed, now) != now;
        if is_new {
            self.site = CatalystSite::of(document, self.paint.cells.as_ref(), self.margin());
            if self.site.is_piece && !self.fitted.as_ref().is_some_and(|fitted| fitted.holds(document)) {
                let problem = site::problem(document, None, self.margin()).ok();
                self.fitted = problem.map(|problem| Claim::new(document, CatalyzeOptions::fitted_to(&problem)));
            }
        }
        is_new
    }

    fn find(&mut self, limits: &CatalystLimitOptions, editor: &mut Editor) -> Result<()> {
        let problem = site::problem(editor.document(), self.paint.cells.as_ref(), self.margin())?;
        let gallery = CatalystGallery::new(&problem, editor.board(), self.site.clone(), self.defaults(editor), limits)?;
        editor.reaction_loop = None;
        editor.reselect(|document| document.drop_implicit_selection());
        self.gallery = Some(Claim::new(editor.document(), gallery).naming(self.site.selection, Symmetry::C1));
        self.kept = None;
        Ok(())
    }

    fn show(&mut self, tile: usize, place: usize, editor: &mut Editor) -> Result<()> {
        let catalyst = self.gallery(editor).and_then(|gallery| gallery.tile(tile)?.get(place)).cloned();
        let catalyst = catalyst.ok_or_else(|| Error::invalid("this catalyst is no longer on the list"))?;
        let leaves = &catalyst.leaves;
        let is_clean = leaves.survives && leaves.ships.is_empty() && leaves.objects.is_empty();
        let length = u64::from(catalyst.recovery) + if is_clean { SHORT_ENDING } else { LONG_ENDING };
        let tryout = Tryout::play(catalyst.parts(), length, editor);
        self.chosen = Some(ChosenCatalyst { tile, place, catalyst, tryout });
        Ok(())
    }

    fn playing(&self, editor: &Editor) -> Option<&ChosenCatalyst> {
        self.chosen.as_ref().filter(|_| editor.reaction_loop.is_some())
    }
}

impl Card for CatalystCard {
    fn command(&mut self, command: Value, editor: &mut Editor, call: &mut Call) -> Result<()> {
        call.has_new_listing = self.survey(editor);
        match from_value(command)? {
            CatalystCommand::Open => {}
            CatalystCommand::Painted(is_painted) => self.repaint(editor).set_in_use(is_painted, editor.document()),
            CatalystCommand::ClearPaint => self.repaint(editor).clear(editor.document()),
            CatalystCommand::Paint { from, to, begin } => {
                self.repaint(editor).stroke(from.into(), to.into(), begin, editor.document())?;
            }
            CatalystCommand::Find(limits) => {
                self.find(&limits, editor)?;
                call.has_new_listing = true;
            }
            CatalystCommand::Pause(is_paused) => {
                self.gallery_mut(editor).into_iter().for_each(|gallery| gallery.is_paused = is_paused);
            }
            CatalystCommand::Show { tile, place } => self.show(tile, place, editor)?,
            CatalystCommand::Keep => {
                let chosen = self.playing(editor).ok_or_else(|| Error::invalid("click a catalyst first"))?;
                self.kept = Some(chosen.tryout.keep(editor, call)?);
            }
            CatalystCommand::GoOn => {
                self.kept = None;
                self.repaint(editor).set_in_use(false, editor.document());
            }
            CatalystCommand::Margin(margin) => {
                self.margin = Some(margin);
                self.repaint(editor);
            }
            CatalystCommand::View(view) => {
                self.view = view;
                call.has_new_listing = true;
            }
        }
        Ok(())
    }

    fn status(&self, editor: &Editor) -> Value {
        let gallery = self.gallery(editor);
        let playing = self.playing(editor).map(|&ChosenCatalyst { tile, place, ref catalyst, ref tryout }| {
            let places = gallery.and_then(|gallery| gallery.tile(tile)).map_or(1, <[_]>::len);
            PlayingFacts {
                tile,
                place,
                places,
                catalyst: CatalystSummary::of(catalyst),
                interference: tryout.interference,
            }
        });
        let kept = self.kept.as_ref().and_then(|kept| kept.get(editor.document()));
        let catalysts = CatalystCardFacts {
            defaults: GalleryLimits::of(&self.defaults(editor)),
            site: &self.site,
            gallery: gallery.map(|gallery| gallery.facts(&self.view)),
            playing,
            kept,
        };
        to_value(CatalystStatus { catalysts })
    }

    fn is_busy(&self, editor: &Editor) -> bool {
        self.gallery(editor).is_some_and(CatalystGallery::is_busy)
    }

    fn work(&mut self, _: u64, editor: &mut Editor, call: &mut Call) -> Result<()> {
        call.has_new_listing = self.gallery_mut(editor).map_or(Ok(false), |gallery| gallery.work(call.clock))?;
        Ok(())
    }

    fn listing(&self, most: usize, editor: &Editor) -> Value {
        to_value(self.gallery(editor).map_or_else(Vec::new, |gallery| gallery.tiles(&self.view, most)))
    }

    /// A reaction is meant to change, so violations and hints are beside the point.
    fn annotate(&self, _: &Editor, _: &mut Frame) {}

    fn intercept(&mut self, command: PageCommand, editor: &mut Editor, _: &mut Call) -> Result<Option<PageCommand>> {
        match command {
            PageCommand::Undo if self.can_undo(editor) => self.repaint(editor).undo(editor.document()),
            PageCommand::Redo if self.can_redo(editor) => self.repaint(editor).redo(editor.document()),
            command => return Ok(Some(command)),
        }
        Ok(None)
    }

    fn follow(&mut self, editor: &mut Editor, call: &mut Call) -> bool {
        call.has_new_listing |= self.survey(editor);
        true
    }

    fn can_undo(&self, editor: &Editor) -> bool {
        editor.playback.is_none() && self.paint.can_undo(editor.document())
    }

    fn can_redo(&self, editor: &Editor) -> bool {
        self.paint.can_redo(editor.document())
    }
}
