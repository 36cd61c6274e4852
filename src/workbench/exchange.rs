//! A request becomes an update: each command goes to a card or to the editor, and then the view is drawn.

use std::time::Duration;

use serde::Serialize;
use serde_json::Value;

use super::{
    call::{Call, Notices, from_value},
    cards::deck::Deck,
    editor::{files::export, state::Editor},
    frame::Frame,
    message::{self, PageRequest, View},
    protocol::PageCommand,
    scene::CardScene,
    status::{CellFacts, PageStatus},
};
use crate::{
    life::{Rect, Result},
    request::Clock,
};

/// One tab's board, with its history and whatever is running on it.
#[derive(Default)]
pub struct Workbench {
    pub(super) editor: Editor,
    deck: Deck,
    /// The view of the last frame, unless something may have changed since.
    pub(super) shown: Option<View>,
}

#[derive(Serialize)]
struct PageUpdate {
    results: Vec<CommandResult>,
    status: PageStatus,
    frame: Option<FrameHeader>,
    cell: Option<CellFacts>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum CommandResult {
    Done { notes: Notices, value: Value, part: Option<usize> },
    Failed { error: String },
}

/// The samples and the tints are parts of the message.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct FrameHeader {
    area: Rect,
    scale: u32,
    best_hint: Option<i32>,
    part: usize,
    tints: Option<usize>,
}

impl Workbench {
    /// Answers a request with an update. `clock` gives the time since any fixed moment.
    pub fn exchange(&mut self, message: &[u8], clock: &dyn Fn() -> Duration) -> Vec<u8> {
        let mut parts = Vec::new();
        match self.answer(message, clock, &mut parts) {
            Ok(update) => message::pack(&update, &parts),
            Err(error) => message::pack(&CommandResult::Failed { error: error.to_string() }, &[]),
        }
    }

    fn answer(&mut self, message: &[u8], clock: Clock, parts: &mut Vec<Vec<u8>>) -> Result<PageUpdate> {
        let (PageRequest { commands, view, pointer }, file) = PageRequest::unpack(message)?;
        let mut attach = |bytes| {
            parts.push(bytes);
            parts.len() - 1
        };
        let mut results = Vec::new();
        for command in commands {
            let mut call = Call::new(file, clock);
            results.push(match self.execute(command, &mut call) {
                Ok(()) => {
                    CommandResult::Done { notes: call.notes, value: call.value, part: call.attachment.map(&mut attach) }
                }
                Err(error) => CommandResult::Failed { error: error.to_string() },
            });
        }
        let frame = view.filter(|&view| self.shown.replace(view) != Some(view)).map(|view| {
            let Frame { area, scale, samples, tints, best_hint, .. } = self.frame(view);
            FrameHeader { area, scale, best_hint, part: attach(samples), tints: tints.map(&mut attach) }
        });
        let is_board_in_sight = self.scene().is_none() && self.editor.playback.is_none();
        let cell = pointer.filter(|_| is_board_in_sight).and_then(|cell| CellFacts::of(&self.editor, cell.into()));
        let violations = self.editor.violations();
        let status = PageStatus::of(&self.editor, violations, &self.deck, self.scene());
        Ok(PageUpdate { results, status, frame, cell })
    }

    fn execute(&mut self, command: Value, call: &mut Call) -> Result<()> {
        let revision = self.editor.revision;
        let result = match self.deck.addressee(&command) {
            Some((card, argument)) => {
                self.shown = None;
                self.editor.begin_step();
                self.deck.command(card, argument.clone(), &mut self.editor, call)
            }
            None => from_value(command).and_then(|command| self.dispatch(command, call)),
        };
        self.deck.follow(&mut self.editor, call);
        if call.has_new_frame || self.editor.revision != revision {
            self.shown = None;
        }
        result
    }

    fn dispatch(&mut self, command: PageCommand, call: &mut Call) -> Result<()> {
        if !command.is_passive() {
            self.shown = None;
            if !command.joins_step() {
                self.editor.begin_step();
            }
        }
        let Some(command) = self.editor.offer_to_loop(command, call) else { return Ok(()) };
        let Some(command) = self.deck.intercept(command, &mut self.editor, call)? else { return Ok(()) };
        match command {
            PageCommand::Work(steps) => self.deck.work(steps, &mut self.editor, call)?,
            PageCommand::Listing(most) => call.value = self.deck.listing(most.into(), &self.editor),
            PageCommand::CloseCard => self.deck.close(&mut self.editor, call),
            PageCommand::Export(what) => {
                let shown = match self.scene() {
                    Some(scene) => scene.to_document(self.editor.board().rule())?,
                    None => self.editor.on_show()?,
                };
                call.attachment = Some(export(&shown, what, &mut call.notes)?);
            }
            command => self.editor.execute(command, call)?,
        }
        Ok(())
    }

    /// What stands in the board's place, if anything does.
    fn scene(&self) -> Option<CardScene<'_>> {
        match &self.editor.reaction_loop {
            Some(reaction_loop) => Some(reaction_loop.scene()),
            None => self.deck.open_card()?.scene(),
        }
    }

    fn frame(&self, view: View) -> Frame {
        if let Some(scene) = self.scene() {
            return Frame::of_scene(scene, view);
        }
        if let Some(playback) = &self.editor.playback {
            return Frame::of_run(&playback.run, view);
        }
        let mut frame = Frame::of_board(self.editor.board(), view);
        match self.deck.open_card() {
            _ if frame.area.is_empty() => {}
            Some(card) => card.annotate(&self.editor, &mut frame),
            None => frame.add_advice(self.editor.document()),
        }
        frame
    }
}
