//! The one way in which a job joins the page.

use serde_json::Value;

use crate::{
    life::Result,
    workbench::{call::Call, editor::state::Editor, frame::Frame, protocol::PageCommand, scene::CardScene},
};

/// A job with its settings and its results. One card is open at a time, and the others keep their state.
///
/// A card reads [`Editor::document`], which is the board that the user made, and keeps whatever it has found in a
/// [`Claim`](crate::workbench::editor::claim::Claim), so that it goes when the board changes. It changes the board
/// through [`Editor::commit`] or [`Editor::replace`], which see to Undo and to the autosave.
pub(in crate::workbench) trait Card: Send {
    /// Carries out a command that the page has sent under the card's name. If it succeeds, the card is open.
    fn command(&mut self, command: Value, editor: &mut Editor, call: &mut Call) -> Result<()>;

    /// An object whose fields join the status while the card is open.
    fn status(&self, editor: &Editor) -> Value;

    /// While this is true, the page asks for one slice of work after another.
    fn is_busy(&self, editor: &Editor) -> bool;

    /// Works for a slice. Only a walk heeds `steps`, so that it can be watched.
    fn work(&mut self, steps: u64, editor: &mut Editor, call: &mut Call) -> Result<()>;

    /// What is too long to go with every update. The page asks for it after [`Call::has_new_listing`].
    fn listing(&self, _most: usize, _editor: &Editor) -> Value {
        Value::Null
    }

    /// Adds marks to a frame of the board.
    fn annotate(&self, editor: &Editor, frame: &mut Frame) {
        frame.add_advice(editor.document());
    }

    /// What it shows in the board's place.
    fn scene(&self) -> Option<CardScene<'_>> {
        None
    }

    /// Whether it has work that closing would lose, so that other cards are refused.
    fn holds_board(&self) -> bool {
        false
    }

    /// Carries out a command that means something else while the card is open, or else gives it back.
    fn intercept(&mut self, command: PageCommand, _: &mut Editor, _: &mut Call) -> Result<Option<PageCommand>> {
        Ok(Some(command))
    }

    /// Catches up with whatever a command has done. Returns whether the card stays open.
    fn follow(&mut self, _: &mut Editor, _: &mut Call) -> bool {
        true
    }

    /// The card has been closed, or another has been opened.
    fn close(&mut self, _: &mut Editor, _: &mut Call) {}

    /// Whether it has a step of its own, for which it intercepts Undo.
    fn can_undo(&self, _: &Editor) -> bool {
        false
    }

    fn can_redo(&self, _: &Editor) -> bool {
        false
    }
}
