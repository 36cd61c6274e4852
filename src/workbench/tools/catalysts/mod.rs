//! The catalyst tool: a reaction on the board, where a catalyst may be, a search, and a gallery of what it finds.

mod gallery;
mod site;

use serde::Deserialize;
use serde_json::{Value, json};

use self::{
    gallery::{CatalystGallery, GalleryLimits},
    site::CatalystSite,
};
use super::{
    Tool,
    scene::{LoopedReaction, ReactionLoop},
};
use crate::{
    job::Catalyst,
    life::{Board, CellSet, Error, Rect, Result},
    workbench::{
        Activity, Clock, Document, Workbench,
        protocol::{Cell, Notices},
        selection::Selection,
    },
};

/// The generations for which a reaction is played beyond its recovery, if it leaves nothing and if it does.
const SHORT_ENDING: u64 = 10;
const LONG_ENDING: u64 = 60;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(in crate::workbench) enum CatalystCommand {
    Open,
    /// Whether a catalyst may be only where the user has painted.
    Painted(bool),
    /// Paints a line with the opposite of what the stroke's first cell was.
    Paint {
        from: Cell,
        to: Cell,
        begin: bool,
    },
    Find(GalleryLimits),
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
pub(super) struct CatalystTool {
    site: CatalystSite,
    gallery: Option<CatalystGallery>,
    /// Whether the board is the one that the gallery was asked about. After an edit, Undo makes it so again.
    is_current: bool,
    /// The tile and the place that were last played, with their catalyst, since the tile may yet grow.
    chosen: Option<(usize, usize, Catalyst)>,
    /// The board that Keep made, and the catalyst's population.
    kept: Option<(Board, u64)>,
    /// Whether that board is the document's. After Undo, Redo makes it so again.
    is_kept: bool,
    /// The revision and the selection that all this was last brought up to.
    followed: Option<(u64, Option<Rect>)>,
}

impl CatalystTool {
    pub fn follow(&mut self, document: &Document, revision: u64) {
        let now = Some((revision, site::chosen_area(document)));
        if std::mem::replace(&mut self.followed, now) != now {
            self.site.survey(document);
            self.is_current = self.gallery.as_ref().is_some_and(|gallery| gallery.board == document.board);
            self.is_kept = self.kept.as_ref().is_some_and(|(board, _)| *board == document.board);
        }
    }

    fn gallery(&self) -> Option<&CatalystGallery> {
        self.gallery.as_ref().filter(|_| self.is_current)
    }

    /// Returns whether the gallery has changed.
    pub fn work(&mut self, clock: Clock) -> Result<bool> {
        self.gallery.as_mut().filter(|_| self.is_current).map_or(Ok(false), |gallery| gallery.work(clock))
    }

    pub fn tiles(&self, most: usize) -> Value {
        self.gallery.as_ref().map_or(json!([]), |gallery| gallery.tiles(most))
    }

    pub fn to_json(&self, is_playing: bool) -> Value {
        let playing = self.chosen.as_ref().filter(|_| is_playing).map(|(tile, place, catalyst)| {
            let places = self.gallery().and_then(|gallery| gallery.tile(*tile)).map_or(1, <[_]>::len);
            json!({ "tile": tile, "place": place, "places": places, "catalyst": gallery::describe(catalyst) })
        });
        json!({
            "site": self.site.to_json(),
            "gallery": self.gallery().map(CatalystGallery::to_json),
            "playing": playing,
            "kept": self.kept.as_ref().filter(|_| self.is_kept).map(|(_, population)| population),
        })
    }
}

impl Workbench {
    pub(in crate::workbench) fn catalysts(&mut self, command: CatalystCommand, notes: &mut Notices) -> Result<()> {
        match command {
            CatalystCommand::Open => return self.open_tool(Tool::Catalysts(Box::default()), notes),
            CatalystCommand::Find(limits) => return self.find_catalysts(limits, notes),
            CatalystCommand::Show { tile, place } => return self.show_catalyst(tile, place, notes),
            CatalystCommand::Keep => return self.keep_catalyst(notes),
            CatalystCommand::Pause(is_paused) => {
                self.catalyst_tool()?.gallery.iter_mut().for_each(|gallery| gallery.is_paused = is_paused);
                return Ok(());
            }
            CatalystCommand::Painted(is_painted) => self.catalyst_tool()?.site.is_painted = is_painted,
            CatalystCommand::Paint { from, to, begin } => {
                self.catalyst_tool()?.site.paint(from.into(), to.into(), begin)?;
            }
        }
        self.catalyst_tool()?.followed = None;
        self.tools.reaction_loop = None;
        Ok(())
    }

    fn catalyst_tool(&mut self) -> Result<&mut CatalystTool> {
        match &mut self.tools.open {
            Some(Tool::Catalysts(tool)) => Ok(tool),
            _ => Err(Error::invalid("open Catalysts first")),
        }
    }

    /// As with any search, a later generation on show becomes the board.
    fn find_catalysts(&mut self, limits: GalleryLimits, notes: &mut Notices) -> Result<()> {
        self.end_search_for_tool(notes)?;
        self.tools.reaction_loop = None;
        let mut draft = self.on_show()?;
        draft.anchor();
        draft.drop_implicit_selection();
        let gallery = CatalystGallery::new(&draft, &self.catalyst_tool()?.site, limits)?;
        self.commit(draft)?;
        self.tools.listing += 1;
        let tool = self.catalyst_tool()?;
        (tool.gallery, tool.chosen, tool.kept, tool.followed) = (Some(gallery), None, None, None);
        Ok(())
    }

    fn show_catalyst(&mut self, tile: usize, place: usize, notes: &mut Notices) -> Result<()> {
        let tool = self.catalyst_tool()?;
        let catalyst = tool.gallery().and_then(|gallery| gallery.tile(tile)?.get(place)).cloned();
        let catalyst = catalyst.ok_or_else(|| Error::invalid("this catalyst is no longer on the list"))?;
        let [background, start] = [&catalyst.pattern, &catalyst.reaction].map(|it| it.cells.points().collect());
        let leaves = &catalyst.leaves;
        let is_clean = leaves.survives && leaves.ships.is_empty() && leaves.objects.is_empty();
        let length = u64::from(catalyst.recovery) + if is_clean { SHORT_ENDING } else { LONG_ENDING };
        tool.chosen = Some((tile, place, catalyst));
        self.end_search_for_tool(notes)?;
        self.activity = Activity::Editing;
        let rule = self.document.board.rule();
        self.tools.reaction_loop =
            Some(ReactionLoop::new(background, vec![LoopedReaction { number: 0, start, length }], rule));
        Ok(())
    }

    /// The catalyst's cells are left free, given ones too, so that Shrink may move them and Weld takes them all.
    fn keep_catalyst(&mut self, notes: &mut Notices) -> Result<()> {
        let is_playing = self.tools.reaction_loop.is_some();
        let tool = self.catalyst_tool()?;
        let (Some((_, _, catalyst)), Some(gallery), true) = (&tool.chosen, tool.gallery(), is_playing) else {
            return Err(Error::invalid("click a catalyst first"));
        };
        let (cells, was_selected) = (CellSet::from_iter(catalyst.pattern.cells.points()), gallery.is_selected);
        let all = catalyst.reaction.occupied().union(cells.bounds());
        let reaction = catalyst.reaction.population();
        let mut draft = self.document.clone();
        draft.make_room(cells.bounds().grown(1))?;
        for cell in cells.points() {
            draft.board.set(cell, true);
            draft.board.set_fixed(cell, false);
        }
        draft.selection = Selection::within(all.grown(1), draft.board.rect()).filter(|_| was_selected);
        self.commit(draft)?;
        if u128::from(self.document.board.population()) > reaction {
            notes.push(
                "the catalyst was found for the selection alone; the board's other cells may get in the way".into(),
            );
        }
        self.tools.reaction_loop = None;
        self.catalyst_tool()?.kept = Some((self.document.board.clone(), cells.population()));
        Ok(())
    }
}
