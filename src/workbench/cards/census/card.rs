//! The census card's commands. Each of its three views keeps its results, and only the one on show works.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    leavings::{Leavings, LeavingsFacts},
    soups::{SoupFacts, SoupSearch},
};
use crate::{
    ash::SoupSymmetry,
    life::{Error, Pattern, Result, Symmetry},
    workbench::{
        call::{Call, from_value, to_value},
        cards::{card::Card, paced::PacedRequest},
        editor::{claim::Claim, document::Document, state::Editor},
        protocol::{Cell, PageCommand},
        scene::CardScene,
    },
};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum CensusCommand {
    Open,
    View(CensusView),
    /// Starts the job of a view, and shows that.
    Start {
        view: CensusView,
        symmetry: SoupSymmetry,
        seed: u64,
    },
    Pause(bool),
    /// Shows what the board leaves, with the copies of one kind marked.
    Mark(Option<usize>),
    MarkAt(Cell),
    /// Opens a soup of the view's search as the board.
    OpenSoup(String),
}

#[derive(Clone, Copy, Default, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum CensusView {
    #[default]
    Leaves,
    Soups,
    Find,
}

#[derive(Default)]
pub(in crate::workbench) struct CensusCard {
    view: CensusView,
    leavings: Option<Claim<Leavings>>,
    /// Whether those stand in the board's place.
    shows_ash: bool,
    census: Option<SoupSearch>,
    finding: Option<SoupSearch>,
}

#[derive(Serialize)]
struct CensusStatus<'a> {
    census: CensusFacts<'a>,
}

#[derive(Serialize)]
struct CensusFacts<'a> {
    view: CensusView,
    symmetries: Vec<String>,
    leavings: Option<LeavingsFacts<'a>>,
    soups: Option<SoupFacts<'a>>,
}

impl CensusCard {
    fn leavings(&self, editor: &Editor) -> Option<&Leavings> {
        self.leavings.as_ref().filter(|_| self.view == CensusView::Leaves)?.get(editor.document())
    }

    fn leavings_mut(&mut self, editor: &Editor) -> Option<&mut Leavings> {
        self.leavings.as_mut().filter(|_| self.view == CensusView::Leaves)?.get_mut(editor.document())
    }

    /// A search of soups goes when the rule changes, and comes back with it.
    fn soups(&self, editor: &Editor) -> Option<&SoupSearch> {
        let search = match self.view {
            CensusView::Leaves => return None,
            CensusView::Soups => &self.census,
            CensusView::Find => &self.finding,
        };
        search.as_ref().filter(|search| search.rule == editor.board().rule())
    }

    fn soups_mut(&mut self, editor: &Editor) -> Option<&mut SoupSearch> {
        self.soups(editor)?;
        if self.view == CensusView::Soups { self.census.as_mut() } else { self.finding.as_mut() }
    }

    fn request_mut(&mut self, editor: &Editor) -> Option<&mut PacedRequest> {
        match self.view {
            CensusView::Leaves => Some(&mut self.leavings_mut(editor)?.request),
            CensusView::Soups | CensusView::Find => Some(&mut self.soups_mut(editor)?.request),
        }
    }

    fn start(&mut self, view: CensusView, symmetry: SoupSymmetry, seed: u64, document: &Document) -> Result<()> {
        let rule = document.board.rule();
        match view {
            CensusView::Leaves => {
                let claim = Claim::new(document, Leavings::start(document)?);
                self.leavings = Some(claim.naming(document.chosen_area(), Symmetry::C1));
            }
            CensusView::Soups => self.census = Some(SoupSearch::start(rule, symmetry, seed, None)?),
            CensusView::Find => {
                let mut object = document.selected()?;
                object.clear_marks();
                self.finding = Some(SoupSearch::start(rule, symmetry, seed, Some(object))?);
            }
        }
        self.view = view;
        self.shows_ash = false;
        Ok(())
    }

    fn mark(&mut self, editor: &Editor, kind: impl FnOnce(&Leavings) -> Option<usize>) {
        if let Some(leavings) = self.leavings_mut(editor) {
            leavings.mark(kind(leavings));
            self.shows_ash = true;
        }
    }
}

impl Card for CensusCard {
    fn command(&mut self, command: Value, editor: &mut Editor, call: &mut Call) -> Result<()> {
        call.has_new_listing = true;
        match from_value(command)? {
            CensusCommand::Open => {}
            CensusCommand::View(view) => self.view = view,
            CensusCommand::Start { view, symmetry, seed } => self.start(view, symmetry, seed, editor.document())?,
            CensusCommand::Pause(is_paused) => {
                self.request_mut(editor).into_iter().for_each(|request| request.is_paused = is_paused);
            }
            CensusCommand::Mark(kind) => self.mark(editor, |_| kind),
            CensusCommand::MarkAt(cell) => self.mark(editor, |leavings| leavings.kind_at(cell.into())),
            CensusCommand::OpenSoup(id) => {
                let search = self.soups(editor).ok_or_else(|| Error::invalid("this soup is no longer on the list"))?;
                let mut soup = Pattern::soup(&id, search.symmetry, search.rule)?;
                soup.set_name(Some(&format!("Soup {id}")));
                // It gets room around it, as any pattern does that has no board of its own.
                soup.placed = false;
                editor.replace(Document::open(&soup)?)?;
            }
        }
        Ok(())
    }

    fn status(&self, editor: &Editor) -> Value {
        let census = CensusFacts {
            view: self.view,
            symmetries: SoupSymmetry::all().map(|symmetry| symmetry.to_string()).collect(),
            leavings: self.leavings(editor).map(Leavings::facts),
            soups: self.soups(editor).map(SoupSearch::facts),
        };
        to_value(CensusStatus { census })
    }

    fn is_busy(&self, editor: &Editor) -> bool {
        self.leavings(editor).is_some_and(|leavings| leavings.request.is_busy())
            || self.soups(editor).is_some_and(|search| search.request.is_busy())
    }

    fn work(&mut self, _: u64, editor: &mut Editor, call: &mut Call) -> Result<()> {
        if let Some(search) = self.soups_mut(editor) {
            call.has_new_listing = search.work(call.clock)?;
        } else if let Some(leavings) = self.leavings_mut(editor)
            && leavings.work(call.clock)?
        {
            self.shows_ash = editor.playback.is_none();
            call.has_new_listing = true;
            call.has_new_frame = true;
        }
        Ok(())
    }

    fn listing(&self, most: usize, editor: &Editor) -> Value {
        let of_board = self.leavings(editor).map(|leavings| leavings.tiles(most));
        to_value(of_board.or_else(|| Some(self.soups(editor)?.tiles(most))).unwrap_or_default())
    }

    fn scene(&self) -> Option<CardScene<'_>> {
        self.leavings.as_ref().filter(|_| self.shows_ash)?.regardless().scene()
    }

    /// Whatever is meant for the board brings it back into sight.
    fn intercept(&mut self, command: PageCommand, _: &mut Editor, _: &mut Call) -> Result<Option<PageCommand>> {
        let was_shown = self.scene().is_some();
        self.shows_ash &= command.is_passive();
        Ok(Some(command).filter(|command| !(was_shown && matches!(command, PageCommand::Stop | PageCommand::Undo))))
    }

    fn follow(&mut self, editor: &mut Editor, _: &mut Call) -> bool {
        self.shows_ash &= self.leavings(editor).is_some();
        true
    }

    fn close(&mut self, _: &mut Editor, _: &mut Call) {
        self.shows_ash = false;
    }
}
