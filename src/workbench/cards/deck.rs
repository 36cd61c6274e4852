//! All the cards, and which of them is open.

use serde_json::Value;

use super::{
    card::Card, catalysts::card::CatalystCard, census::card::CensusCard, conduits::card::ConduitCard,
    search::card::SearchCard, weld::card::WeldCard,
};
use crate::{
    life::{Error, Rect, Result},
    workbench::{call::Call, editor::state::Editor, protocol::PageCommand},
};

pub(in crate::workbench) struct Deck {
    /// Each with the name under which the page sends it commands.
    cards: Vec<(&'static str, Box<dyn Card>)>,
    open: Option<usize>,
    /// Counts the changes to the open card's listing, so that the page knows when to ask for it.
    pub listings: u64,
    /// The board's version and selection at the last command. Claims may come and go when they change.
    followed: (u64, Option<Rect>),
}

impl Default for Deck {
    fn default() -> Self {
        let cards: Vec<(_, Box<dyn Card>)> = vec![
            ("search", Box::<SearchCard>::default()),
            ("weld", Box::<WeldCard>::default()),
            ("catalysts", Box::<CatalystCard>::default()),
            ("conduits", Box::<ConduitCard>::default()),
            ("census", Box::<CensusCard>::default()),
            // It links every job, which the static site's download has no room for.
            #[cfg(feature = "server")]
            ("request", Box::<super::request::RequestCard>::default()),
        ];
        Self { cards, open: None, listings: 0, followed: (0, None) }
    }
}

impl Deck {
    pub fn open_card(&self) -> Option<&dyn Card> {
        self.open.map(|open| &*self.cards[open].1)
    }

    pub fn open_name(&self) -> Option<&'static str> {
        self.open.map(|open| self.cards[open].0)
    }

    /// The card that a command is for, and the card's own command.
    pub fn addressee<'a>(&self, command: &'a Value) -> Option<(usize, &'a Value)> {
        self.cards.iter().enumerate().find_map(|(number, (name, _))| Some((number, command.get(name)?)))
    }

    pub fn command(&mut self, card: usize, command: Value, editor: &mut Editor, call: &mut Call) -> Result<()> {
        let is_other = self.open != Some(card);
        if let Some(name) = self.open_name().filter(|_| is_other && self.open_card().is_some_and(Card::holds_board)) {
            return Err(Error::invalid(format!("a {name} is on show in the board's place; keep it or close it first")));
        }
        // A card that puts something on the board ends Play by that, and the user should still be told.
        let generation = editor.generation();
        self.cards[card].1.command(command, editor, call)?;
        editor.rewind(generation, &mut call.notes);
        if is_other {
            self.close(editor, call);
            self.open = Some(card);
        }
        Ok(())
    }

    pub fn close(&mut self, editor: &mut Editor, call: &mut Call) {
        if let Some(open) = self.open.take() {
            self.cards[open].1.close(editor, call);
        }
        editor.reaction_loop = None;
        call.has_new_listing = true;
    }

    pub fn intercept(
        &mut self,
        command: PageCommand,
        editor: &mut Editor,
        call: &mut Call,
    ) -> Result<Option<PageCommand>> {
        match self.open {
            Some(open) => self.cards[open].1.intercept(command, editor, call),
            None => Ok(Some(command)),
        }
    }

    pub fn work(&mut self, steps: u64, editor: &mut Editor, call: &mut Call) -> Result<()> {
        self.open.map_or(Ok(()), |open| self.cards[open].1.work(steps, editor, call))
    }

    pub fn listing(&self, most: usize, editor: &Editor) -> Value {
        self.open_card().map_or(Value::Null, |card| card.listing(most, editor))
    }

    pub fn follow(&mut self, editor: &mut Editor, call: &mut Call) {
        if self.open.is_some_and(|open| !self.cards[open].1.follow(editor, call)) {
            self.close(editor, call);
        }
        let now = (editor.document().version, editor.document().selected_area());
        self.listings += u64::from(std::mem::replace(&mut self.followed, now) != now || call.has_new_listing);
    }
}
