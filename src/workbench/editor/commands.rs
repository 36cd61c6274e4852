//! The commands that are the editor's own.

use super::{examples, gallery, history::UndoStack, playback::Playback, preview, state::Editor};
use crate::{
    life::{Rect, Result, Surface},
    workbench::{
        call::{Call, to_value},
        protocol::PageCommand,
    },
};

impl Editor {
    pub fn execute(&mut self, command: PageCommand, call: &mut Call) -> Result<()> {
        let notes = &mut call.notes;
        let Rect { width, height, .. } = self.board().rect();
        let surface = self.board().topology().surface();
        match command {
            PageCommand::Paint { layer, from, to, begin } => self.paint(layer, from.into(), to.into(), begin, notes)?,
            PageCommand::Clear => self.randomize(0.0, 0, notes)?,
            PageCommand::Randomize { density, seed } => self.randomize(density, seed, notes)?,
            PageCommand::Fix(which) => self.edit(notes, |draft| draft.fix(which))?,
            PageCommand::Rule(text) => self.set_rule(text.parse()?, notes)?,
            PageCommand::Wrap(true) => self.reshape(width, height, Surface::PLAIN_TORUS, notes)?,
            PageCommand::Wrap(false) => self.reshape(width, height, Surface::Open, notes)?,
            PageCommand::Resize { width, height } => self.reshape(width.into(), height.into(), surface, notes)?,
            PageCommand::Symmetry(name) => self.set_symmetry(name.parse()?)?,
            // During Play, the first Undo returns to generation 0.
            PageCommand::Undo if self.playback.is_some() => self.playback = None,
            PageCommand::Undo => self.travel(UndoStack::undo),
            PageCommand::Redo => self.travel(UndoStack::redo),

            PageCommand::Select(area) => self.select(area.map(Rect::from)),
            PageCommand::SelectAll => self.select(Some(self.extent())),
            PageCommand::Move { to, .. } => self.float(notes, |lifted| lifted.move_to(to.into()))?,
            PageCommand::Nudge(step) => self.float(notes, |lifted| lifted.move_by(step.into()))?,
            PageCommand::Turn(turn) => self.float(notes, |lifted| lifted.turn(turn))?,
            PageCommand::Erase => self.erase(notes)?,
            PageCommand::Paste { centre } => self.paste(call.file, centre.into(), notes)?,

            PageCommand::Open(opening) => self.open(opening, call)?,
            PageCommand::Snapshot => self.snapshot(call)?,
            PageCommand::Preview => call.value = to_value(preview::of(call.file)?),
            PageCommand::Examples => call.value = to_value(examples::list()),
            PageCommand::Identify => self.identify()?,
            PageCommand::Gallery { side, seed } => {
                call.value = to_value(gallery::fresh(self.document(), side, seed, call.clock)?);
            }

            PageCommand::Play if self.playback.is_some() => {}
            PageCommand::Play => {
                self.playback = Some(Playback::start(self.document())?);
                self.reselect(|document| document.drop_implicit_selection());
            }
            PageCommand::Advance(generations) => {
                if let Some(playback) = self.playback.take() {
                    call.has_new_frame = true;
                    self.playback = Some(playback.advanced(generations, call.clock)?);
                }
            }
            PageCommand::Stop => self.playback = None,
            PageCommand::UseGeneration => self.edit(notes, |_| {})?,

            PageCommand::Export(_) | PageCommand::Work(_) | PageCommand::Listing(_) | PageCommand::CloseCard => {
                unreachable!("these may be about a card, so the workbench carries them out")
            }
        }
        Ok(())
    }

    /// While a card's reactions are played, Play and Stop are about them. Any command that is not is given back.
    pub fn offer_to_loop(&mut self, command: PageCommand, call: &mut Call) -> Option<PageCommand> {
        let Some(reaction_loop) = &mut self.reaction_loop else { return Some(command) };
        match command {
            PageCommand::Play | PageCommand::UseGeneration => {}
            PageCommand::Advance(generations) => {
                reaction_loop.advance(generations, call.clock);
                call.has_new_frame = true;
            }
            PageCommand::Stop | PageCommand::Undo => self.reaction_loop = None,
            command => {
                if !command.is_passive() {
                    self.reaction_loop = None;
                }
                return Some(command);
            }
        }
        None
    }
}
