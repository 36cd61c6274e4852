//! The weld card's commands, and what the page's other commands mean while it is open.

use std::mem;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    choice::{ChosenPiece, PieceFacts, PieceOrigin, examples_for},
    fitting::{Fitting, FittingFacts},
    welded::WeldedPieces,
};
use crate::{
    life::{Error, Result, Rule},
    workbench::{
        call::{Call, from_value, to_value},
        cards::{card::Card, interference::Interference},
        editor::{claim::Claim, state::Editor},
        protocol::{Cell, PageCommand},
        scene::{CardScene, ReactionLoop},
    },
};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum WeldCommand {
    Open,
    Choose {
        slot: PieceSlot,
        origin: PieceOrigin,
    },
    Drop(PieceSlot),
    /// Puts the second piece's handle on a cell, or as near as the scene allows.
    Move(Cell),
    Map(bool),
    Keep,
    /// Adds a piece's active cells to the weld that was kept.
    AddReaction(PieceSlot),
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum PieceSlot {
    First,
    Second,
}

#[derive(Default)]
pub(in crate::workbench) struct WeldCard {
    choices: [Option<ChosenPiece>; 2],
    step: WeldStep,
    /// The examples that work as pieces, and in which rule.
    examples: Option<(Rule, Vec<&'static str>)>,
}

#[derive(Default)]
enum WeldStep {
    #[default]
    Choosing,
    Fitting(Box<Fitting>),
    Kept {
        welded: Box<WeldedPieces>,
        /// The board that Keep made, and those that Add reaction has made of it.
        boards: Vec<Claim<()>>,
    },
}

#[derive(Serialize)]
struct WeldStatus<'a> {
    weld: WeldFacts<'a>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct WeldFacts<'a> {
    examples: &'a [&'static str],
    pieces: [Option<PieceFacts>; 2],
    fitting: Option<FittingFacts>,
    kept: Option<KeptFacts>,
    /// The piece whose reaction is on show.
    playing: Option<usize>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct KeptFacts {
    interference: Interference,
    /// For each piece, whether it has active cells that are not on the board.
    can_add: [bool; 2],
}

fn not_yet() -> Error {
    Error::invalid("choose two pieces to weld first")
}

impl WeldCard {
    fn fitting(&self) -> Option<&Fitting> {
        if let WeldStep::Fitting(fitting) = &self.step { Some(fitting) } else { None }
    }

    fn fitting_mut(&mut self) -> Result<&mut Fitting> {
        if let WeldStep::Fitting(fitting) = &mut self.step { Ok(fitting) } else { Err(not_yet()) }
    }

    fn choose(&mut self, slot: PieceSlot, origin: PieceOrigin, editor: &mut Editor, call: &mut Call) -> Result<()> {
        if let (PieceOrigin::Board, Some(_)) = (&origin, self.fitting()) {
            return Err(Error::invalid("the board is out of sight; drop a piece first"));
        }
        let choice = ChosenPiece::from(origin, editor.document(), call)?;
        self.set_choice(slot, Some(choice), editor, call)
    }

    fn set_choice(
        &mut self,
        slot: PieceSlot,
        choice: Option<ChosenPiece>,
        editor: &mut Editor,
        call: &mut Call,
    ) -> Result<()> {
        let mut choices = self.choices.clone();
        choices[slot as usize] = choice;
        self.step = match &choices {
            [Some(first), Some(second)] => {
                let mut fitting = Fitting::new([first, second], editor.document())?;
                fitting.work(call.clock);
                editor.playback = None;
                WeldStep::Fitting(fitting.into())
            }
            _ => WeldStep::Choosing,
        };
        self.choices = choices;
        editor.reaction_loop = None;
        call.has_new_listing = true;
        Ok(())
    }

    /// Moves or turns the second piece, and works on the weld at once, so that it can be in the very next frame.
    fn refit(
        &mut self,
        editor: &mut Editor,
        call: &mut Call,
        change: impl FnOnce(&mut Fitting) -> Result<()>,
    ) -> Result<()> {
        let fitting = self.fitting_mut()?;
        let turn = fitting.placement().turn;
        change(fitting)?;
        fitting.work(call.clock);
        call.has_new_listing = fitting.placement().turn != turn;
        editor.reaction_loop = None;
        Ok(())
    }

    fn keep(&mut self, editor: &mut Editor, call: &mut Call) -> Result<()> {
        let fitting = self.fitting().ok_or_else(not_yet)?;
        let welded = fitting.welded_pieces()?.clone();
        let draft = fitting.to_document(editor.document())?;
        if fitting.scene().beneath.is_some() {
            editor.commit(draft, &mut call.notes)?;
        } else {
            editor.replace(draft)?;
        }
        self.step = WeldStep::Kept { welded: welded.into(), boards: vec![Claim::new(editor.document(), ())] };
        Ok(())
    }

    fn add_reaction(&mut self, slot: PieceSlot, editor: &mut Editor, call: &mut Call) -> Result<()> {
        let WeldStep::Kept { welded, boards } = &mut self.step else { return Err(not_yet()) };
        let active = welded.active_cells(slot as usize);
        let mut draft = editor.document().clone();
        draft.make_room(active.bounds().union(draft.board.rect()))?;
        active.points().for_each(|cell| draft.board.set(cell, true));
        editor.commit(draft, &mut call.notes)?;
        boards.push(Claim::new(editor.document(), ()));
        Ok(())
    }

    /// The pieces run in the board's rule.
    fn change_rule(&mut self, editor: &mut Editor, call: &mut Call) {
        let rule = editor.board().rule();
        let mut note = |error: Error| call.note(format!("a piece was dropped, since in {rule} {error}"));
        for choice in &mut self.choices {
            *choice = choice.take().and_then(|choice| choice.in_rule(rule).map_err(&mut note).ok());
        }
        if let (WeldStep::Fitting(old), [Some(first), Some(second)]) = (mem::take(&mut self.step), &self.choices) {
            match Fitting::like(&old, [first, second], editor.document()) {
                Ok(fitting) => self.step = WeldStep::Fitting(fitting.into()),
                Err(error) => {
                    note(error);
                    self.choices[1] = None;
                }
            }
        }
        editor.reaction_loop = None;
        call.has_new_listing = true;
    }
}

impl Card for WeldCard {
    fn command(&mut self, command: Value, editor: &mut Editor, call: &mut Call) -> Result<()> {
        match from_value(command)? {
            WeldCommand::Open => {
                self.close(editor, call);
                Ok(())
            }
            WeldCommand::Choose { slot, origin } => self.choose(slot, origin, editor, call),
            WeldCommand::Drop(slot) => self.set_choice(slot, None, editor, call),
            WeldCommand::Move(handle) => self.refit(editor, call, |fitting| fitting.move_to(handle.into())),
            WeldCommand::Map(is_wanted) => {
                call.has_new_listing = true;
                self.fitting_mut()?.show_map(is_wanted)
            }
            WeldCommand::Keep => self.keep(editor, call),
            WeldCommand::AddReaction(slot) => self.add_reaction(slot, editor, call),
        }
    }

    fn status(&self, editor: &Editor) -> Value {
        let kept = match &self.step {
            WeldStep::Kept { welded, .. } => Some(KeptFacts {
                interference: welded.interference,
                can_add: [0, 1].map(|piece| welded.active_cells(piece).points().any(|cell| !editor.board().get(cell))),
            }),
            _ => None,
        };
        let weld = WeldFacts {
            examples: self.examples.as_ref().map_or(&[], |(_, names)| names),
            pieces: self.choices.each_ref().map(|choice| choice.as_ref().map(ChosenPiece::facts)),
            fitting: self.fitting().map(Fitting::facts),
            kept,
            playing: editor.reaction_loop.as_ref().map(ReactionLoop::act),
        };
        to_value(WeldStatus { weld })
    }

    fn is_busy(&self, _: &Editor) -> bool {
        self.fitting().is_some_and(Fitting::is_busy)
    }

    fn work(&mut self, _: u64, _: &mut Editor, call: &mut Call) -> Result<()> {
        if let WeldStep::Fitting(fitting) = &mut self.step {
            call.has_new_frame = fitting.work(call.clock);
            call.has_new_listing = fitting.work_on_map(call.clock)?;
        }
        Ok(())
    }

    fn listing(&self, _: usize, _: &Editor) -> Value {
        to_value(self.fitting().and_then(Fitting::chart))
    }

    fn scene(&self) -> Option<CardScene<'_>> {
        self.fitting().map(Fitting::scene)
    }

    fn holds_board(&self) -> bool {
        self.fitting().is_some()
    }

    fn intercept(&mut self, command: PageCommand, editor: &mut Editor, call: &mut Call) -> Result<Option<PageCommand>> {
        let rule = editor.board().rule();
        match (command, &self.step) {
            (PageCommand::Play, WeldStep::Kept { welded, .. }) => {
                editor.reaction_loop = Some(welded.reaction_loop(rule, editor.board().rect()));
            }
            // A paste fills the first empty place, or else takes the second piece's.
            (PageCommand::Paste { .. }, WeldStep::Choosing | WeldStep::Fitting(_)) => {
                let slot = if self.choices[0].is_none() { PieceSlot::First } else { PieceSlot::Second };
                self.choose(slot, PieceOrigin::Text, editor, call)?;
            }
            (command, WeldStep::Choosing | WeldStep::Kept { .. }) => return Ok(Some(command)),
            (PageCommand::Play, WeldStep::Fitting(fitting)) => {
                editor.reaction_loop = Some(fitting.welded_pieces()?.reaction_loop(rule, fitting.rect));
            }
            (PageCommand::Turn(turn), _) => self.refit(editor, call, |fitting| fitting.turn(turn))?,
            (PageCommand::Nudge(step), _) => self.refit(editor, call, |fitting| fitting.move_by(step.into()))?,
            (PageCommand::Undo, _) => return Ok(Some(PageCommand::CloseCard)),
            (command, _) if command.is_passive() => return Ok(Some(command)),
            (
                command @ (PageCommand::Open(_)
                | PageCommand::Rule(_)
                | PageCommand::Symmetry(_)
                | PageCommand::Stop
                | PageCommand::CloseCard),
                _,
            ) => return Ok(Some(command)),
            _ => return Err(Error::invalid("a weld is on show in the board's place; keep it or close it first")),
        }
        Ok(None)
    }

    fn follow(&mut self, editor: &mut Editor, call: &mut Call) -> bool {
        let document = editor.document();
        let rule = document.board.rule();
        match &self.step {
            WeldStep::Fitting(fitting) if fitting.board_id != document.id => return false,
            WeldStep::Kept { boards, .. } if !boards.iter().any(|board| board.holds(document)) => return false,
            _ => {}
        }
        if self.examples.as_ref().is_none_or(|&(known, _)| known != rule) {
            self.examples = Some((rule, examples_for(rule)));
        }
        if self.choices.iter().flatten().any(|choice| choice.piece.rule() != rule) {
            self.change_rule(editor, call);
        }
        true
    }

    fn close(&mut self, editor: &mut Editor, _: &mut Call) {
        self.choices = Default::default();
        self.step = WeldStep::Choosing;
        editor.reaction_loop = None;
    }
}
