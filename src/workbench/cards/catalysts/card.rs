//! The catalyst card's commands.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    gallery::{CatalystFacts, CatalystGallery, GalleryFacts, GalleryLimits},
    paint::Paint,
    site::{self, CatalystSite},
};
use crate::{
    job::{Catalyst, CatalyzeOptions},
    life::{CellSet, Error, Rect, Result, Symmetry},
    request::CatalystLimitOptions,
    workbench::{
        call::{Call, from_value, to_value},
        cards::{
            card::Card,
            interference::{Encounter, Interference},
        },
        editor::{claim::Claim, selection::Selection, state::Editor},
        frame::Frame,
        protocol::{Cell, PageCommand},
        scene::{LoopedReaction, ReactionLoop},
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
    Find(Box<CatalystLimitOptions>),
    Pause(bool),
    /// Plays one of a tile's catalysts.
    Show {
        tile: usize,
        place: usize,
    },
    /// Puts the one that is being played on the board.
    Keep,
}

#[derive(Default)]
pub(in crate::workbench) struct CatalystCard {
    paint: Paint,
    /// The [`Document::id`](crate::workbench::editor::document::Document::id) of the board that the paint is on.
    board_id: u64,
    site: CatalystSite,
    /// The board's version and selection when the site was worked out. `None` once the paint has changed.
    surveyed: Option<(u64, Option<Rect>)>,
    /// It outlasts the card's closing.
    gallery: Option<Claim<CatalystGallery>>,
    /// The one that was last played.
    chosen: Option<ChosenCatalyst>,
    kept: Option<Claim<KeptCatalyst>>,
}

struct ChosenCatalyst {
    tile: usize,
    place: usize,
    /// A copy, since the tile may yet grow.
    catalyst: Catalyst,
    interference: Interference,
}

#[derive(Serialize)]
struct KeptCatalyst {
    population: u64,
    interference: Interference,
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
    kept: Option<&'a KeptCatalyst>,
}

#[derive(Serialize)]
struct PlayingFacts {
    tile: usize,
    place: usize,
    places: usize,
    catalyst: CatalystFacts,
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
            self.site = CatalystSite::of(document, self.paint.cells.as_ref());
        }
        is_new
    }

    fn find(&mut self, limits: &CatalystLimitOptions, editor: &mut Editor) -> Result<()> {
        let problem = site::problem(editor.document(), self.paint.cells.as_ref())?;
        let gallery = CatalystGallery::new(&problem, editor.board(), self.site.clone(), limits)?;
        editor.reaction_loop = None;
        editor.reselect(|document| document.drop_implicit_selection());
        self.gallery = Some(Claim::new(editor.document(), gallery).naming(self.site.selection, Symmetry::C1));
        self.kept = None;
        Ok(())
    }

    fn show(&mut self, tile: usize, place: usize, editor: &mut Editor) -> Result<()> {
        let catalyst = self.gallery(editor).and_then(|gallery| gallery.tile(tile)?.get(place)).cloned();
        let catalyst = catalyst.ok_or_else(|| Error::invalid("this catalyst is no longer on the list"))?;
        let [background, start] = [&catalyst.pattern, &catalyst.reaction].map(|it| it.cells.points().collect());
        let leaves = &catalyst.leaves;
        let is_clean = leaves.survives && leaves.ships.is_empty() && leaves.objects.is_empty();
        let length = u64::from(catalyst.recovery) + if is_clean { SHORT_ENDING } else { LONG_ENDING };
        let board = editor.board();
        let others = CellSet::from_iter(board.live_cells()).without(&start);
        let Encounter { interference, length, .. } = Encounter::of(&start, length, &others, board.rule(), board.rect());
        let acts = vec![LoopedReaction { number: 0, start, length }];
        editor.reaction_loop = Some(ReactionLoop::new(background, acts, &others, board.rule(), board.rect()));
        self.chosen = Some(ChosenCatalyst { tile, place, catalyst, interference });
        Ok(())
    }

    fn playing(&self, editor: &Editor) -> Option<&ChosenCatalyst> {
        self.chosen.as_ref().filter(|_| editor.reaction_loop.is_some())
    }

    /// The catalyst's cells are left free, given ones too, so that Shrink may move them and Weld takes them all.
    fn keep(&mut self, editor: &mut Editor, call: &mut Call) -> Result<()> {
        let &ChosenCatalyst { ref catalyst, interference, .. } =
            self.playing(editor).ok_or_else(|| Error::invalid("click a catalyst first"))?;
        let cells = CellSet::from_iter(catalyst.pattern.cells.points());
        let all = catalyst.reaction.occupied().union(cells.bounds());
        let mut draft = editor.document().clone();
        draft.make_room(cells.bounds().grown(1))?;
        for cell in cells.points() {
            draft.board.set(cell, true);
            draft.board.set_fixed(cell, false);
        }
        draft.selection = self.site.selection.and_then(|_| Selection::within(all.grown(1), draft.board.rect()));
        editor.commit(draft, &mut call.notes)?;
        self.kept = Some(Claim::new(editor.document(), KeptCatalyst { population: cells.population(), interference }));
        Ok(())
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
            CatalystCommand::Keep => self.keep(editor, call)?,
        }
        Ok(())
    }

    fn status(&self, editor: &Editor) -> Value {
        let gallery = self.gallery(editor);
        let playing = self.playing(editor).map(|&ChosenCatalyst { tile, place, ref catalyst, interference }| {
            let places = gallery.and_then(|gallery| gallery.tile(tile)).map_or(1, <[_]>::len);
            PlayingFacts { tile, place, places, catalyst: CatalystFacts::of(catalyst), interference }
        });
        let kept = self.kept.as_ref().and_then(|kept| kept.get(editor.document()));
        let catalysts = CatalystCardFacts {
            defaults: GalleryLimits::of(&CatalyzeOptions::default()),
            site: &self.site,
            gallery: gallery.map(CatalystGallery::facts),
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
        to_value(self.gallery(editor).map_or_else(Vec::new, |gallery| gallery.tiles(most)))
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
