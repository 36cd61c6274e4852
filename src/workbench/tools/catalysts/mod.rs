//! The catalyst tool: a reaction on the board, where a catalyst may be, a search, and a gallery of what it finds.

mod hunt;
mod site;

use serde::Deserialize;
use serde_json::{Value, json};

use self::{
    hunt::{Hunt, HuntLimits},
    site::Site,
};
use super::{
    Tool,
    scene::{Act, Showreel},
};
use crate::{
    job::Catalyst,
    life::{Board, Error, Rect, Result},
    reaction::CellSet,
    workbench::{
        Activity, Clock, Document, Workbench,
        protocol::{Cell, Notes},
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
    Find(HuntLimits),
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
    site: Site,
    hunt: Option<Hunt>,
    /// Whether the board is the one that the hunt was asked about. After an edit, Undo makes it so again.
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
            self.is_current = self.hunt.as_ref().is_some_and(|hunt| hunt.board == document.board);
            self.is_kept = self.kept.as_ref().is_some_and(|(board, _)| *board == document.board);
        }
    }

    fn hunt(&self) -> Option<&Hunt> {
        self.hunt.as_ref().filter(|_| self.is_current)
    }

    /// Returns whether the gallery has changed.
    pub fn work(&mut self, clock: Clock) -> Result<bool> {
        self.hunt.as_mut().filter(|_| self.is_current).map_or(Ok(false), |hunt| hunt.work(clock))
    }

    pub fn tiles(&self, most: usize) -> Value {
        self.hunt.as_ref().map_or(json!([]), |hunt| hunt.tiles(most))
    }

    pub fn to_json(&self, is_playing: bool) -> Value {
        let playing = self.chosen.as_ref().filter(|_| is_playing).map(|(tile, place, catalyst)| {
            let places = self.hunt().and_then(|hunt| hunt.tile(*tile)).map_or(1, <[_]>::len);
            json!({ "tile": tile, "place": place, "places": places, "catalyst": hunt::describe(catalyst) })
        });
        json!({
            "site": self.site.to_json(),
            "hunt": self.hunt().map(Hunt::to_json),
            "playing": playing,
            "kept": self.kept.as_ref().filter(|_| self.is_kept).map(|(_, population)| population),
        })
    }
}

impl Workbench {
    pub(in crate::workbench) fn catalysts(&mut self, command: CatalystCommand, notes: &mut Notes) -> Result<()> {
        match command {
            CatalystCommand::Open => return self.open_tool(Tool::Catalysts(Box::default()), notes),
            CatalystCommand::Find(limits) => return self.find_catalysts(limits, notes),
            CatalystCommand::Show { tile, place } => return self.show_catalyst(tile, place, notes),
            CatalystCommand::Keep => return self.keep_catalyst(),
            CatalystCommand::Pause(is_paused) => {
                self.catalyst_tool()?.hunt.iter_mut().for_each(|hunt| hunt.is_paused = is_paused);
                return Ok(());
            }
            CatalystCommand::Painted(is_painted) => self.catalyst_tool()?.site.is_painted = is_painted,
            CatalystCommand::Paint { from, to, begin } => {
                self.catalyst_tool()?.site.paint(from.into(), to.into(), begin)?;
            }
        }
        self.catalyst_tool()?.followed = None;
        self.tools.showreel = None;
        Ok(())
    }

    fn catalyst_tool(&mut self) -> Result<&mut CatalystTool> {
        match &mut self.tools.open {
            Some(Tool::Catalysts(tool)) => Ok(tool),
            _ => Err(Error::invalid("open Catalysts first")),
        }
    }

    /// As with any search, a later generation on show becomes the board.
    fn find_catalysts(&mut self, limits: HuntLimits, notes: &mut Notes) -> Result<()> {
        self.end_search_for_tool(notes)?;
        self.tools.showreel = None;
        let mut draft = self.on_show()?;
        draft.anchor();
        draft.drop_implicit_selection();
        let hunt = Hunt::new(&draft, &self.catalyst_tool()?.site, limits)?;
        self.commit(draft)?;
        self.tools.listing += 1;
        let tool = self.catalyst_tool()?;
        (tool.hunt, tool.chosen, tool.kept, tool.followed) = (Some(hunt), None, None, None);
        Ok(())
    }

    fn show_catalyst(&mut self, tile: usize, place: usize, notes: &mut Notes) -> Result<()> {
        let tool = self.catalyst_tool()?;
        let catalyst = tool.hunt().and_then(|hunt| hunt.tile(tile)?.get(place)).cloned();
        let catalyst = catalyst.ok_or_else(|| Error::invalid("this catalyst is no longer on the list"))?;
        let [background, start] = [&catalyst.pattern, &catalyst.reaction].map(|it| it.cells.points().collect());
        let leaves = &catalyst.leaves;
        let is_clean = leaves.survives && leaves.ships.is_empty() && leaves.objects.is_empty();
        let length = u64::from(catalyst.recovery) + if is_clean { SHORT_ENDING } else { LONG_ENDING };
        tool.chosen = Some((tile, place, catalyst));
        self.end_search_for_tool(notes)?;
        self.activity = Activity::Editing;
        let rule = self.document.board.rule();
        self.tools.showreel = Some(Showreel::new(background, vec![Act { number: 0, start, length }], rule));
        Ok(())
    }

    /// The catalyst's cells are left free, given ones too, so that Shrink may move them and Weld takes them all.
    fn keep_catalyst(&mut self) -> Result<()> {
        let is_playing = self.tools.showreel.is_some();
        let tool = self.catalyst_tool()?;
        let (Some((_, _, catalyst)), Some(hunt), true) = (&tool.chosen, tool.hunt(), is_playing) else {
            return Err(Error::invalid("click a catalyst first"));
        };
        let (cells, was_selected) = (CellSet::from_iter(catalyst.pattern.cells.points()), hunt.is_selected);
        let all = catalyst.reaction.occupied().union(cells.bounds());
        let mut draft = self.document.clone();
        draft.make_room(cells.bounds().grown(1))?;
        for cell in cells.points() {
            draft.board.set(cell, true);
            draft.board.set_fixed(cell, false);
        }
        draft.selection = Selection::within(all.grown(1), draft.board.rect()).filter(|_| was_selected);
        self.commit(draft)?;
        self.tools.showreel = None;
        self.catalyst_tool()?.kept = Some((self.document.board.clone(), cells.population()));
        Ok(())
    }
}
