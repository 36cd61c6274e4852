//! The weld tool: two pieces are chosen, the second is fitted to the first, and the weld is kept.

mod arrangement;
mod chart;
mod choice;
mod fitting;

use serde::Deserialize;
use serde_json::{Value, json};

use self::{
    choice::{ChosenPiece, Origin},
    fitting::Fitting,
};
use super::{
    Tool,
    scene::{LoopedReaction, ReactionLoop},
};
use crate::{
    life::{Board, CellSet, Error, Result},
    workbench::{
        Activity, Clock, Workbench,
        protocol::{Cell, Notices},
    },
};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(in crate::workbench) enum WeldCommand {
    Open,
    Choose {
        slot: PieceSlot,
        origin: Origin,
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
pub(in crate::workbench) enum PieceSlot {
    First,
    Second,
}

#[derive(Default)]
pub(super) struct WeldTool {
    choices: [Option<ChosenPiece>; 2],
    stage: WeldToolStage,
}

#[derive(Default)]
enum WeldToolStage {
    #[default]
    Choosing,
    Fitting(Box<Fitting>),
    /// The weld is on the board, for as long as that is this one.
    Kept {
        board: Box<Board>,
        weld: CellSet,
        acts: Vec<LoopedReaction>,
    },
}

impl WeldTool {
    pub fn fitting(&self) -> Option<&Fitting> {
        if let WeldToolStage::Fitting(fitting) = &self.stage { Some(fitting) } else { None }
    }

    pub fn fitting_mut(&mut self) -> Option<&mut Fitting> {
        if let WeldToolStage::Fitting(fitting) = &mut self.stage { Some(fitting) } else { None }
    }

    pub fn is_kept(&self) -> bool {
        matches!(self.stage, WeldToolStage::Kept { .. })
    }

    /// `playing` is the piece whose reaction is on show.
    pub fn to_json(&self, playing: Option<usize>) -> Value {
        json!({
            "pieces": self.choices.each_ref().map(|choice| choice.as_ref().map(ChosenPiece::to_json)),
            "fitting": self.fitting().map(Fitting::to_json),
            "kept": if let WeldToolStage::Kept { weld, .. } = &self.stage { Some(weld.population()) } else { None },
            "playing": playing,
        })
    }
}

fn not_yet() -> Error {
    Error::invalid("choose two pieces to weld first")
}

impl Workbench {
    pub(super) fn weld_tool(&self) -> Option<&WeldTool> {
        if let Some(Tool::Weld(tool)) = &self.tools.open { Some(tool) } else { None }
    }

    fn weld_tool_mut(&mut self) -> Result<&mut WeldTool> {
        if let Some(Tool::Weld(tool)) = &mut self.tools.open { Ok(tool) } else { Err(not_yet()) }
    }

    pub(in crate::workbench) fn weld(
        &mut self,
        command: WeldCommand,
        file: &[u8],
        clock: Clock,
        notes: &mut Notices,
    ) -> Result<()> {
        match command {
            WeldCommand::Open => self.open_tool(Tool::Weld(Box::default()), notes),
            WeldCommand::Choose { slot, origin } => {
                let choice = self.choice_from(origin, file, notes)?;
                self.set_choice(slot, Some(choice), clock, notes)
            }
            WeldCommand::Drop(slot) => self.set_choice(slot, None, clock, notes),
            WeldCommand::Move(handle) => self.refit(clock, |fitting| fitting.move_to(handle.into())),
            WeldCommand::Map(is_wanted) => {
                self.tools.listing += 1;
                self.weld_tool_mut()?.fitting_mut().ok_or_else(not_yet)?.show_map(is_wanted)
            }
            WeldCommand::Keep => self.keep_weld(notes),
            WeldCommand::AddReaction(slot) => self.add_reaction(slot),
        }
    }

    /// A paste fills the first empty place, or else takes the second piece's.
    pub(super) fn paste_piece(&mut self, text: &[u8], clock: Clock, notes: &mut Notices) -> Result<()> {
        let slot = if self.weld_tool_mut()?.choices[0].is_none() { PieceSlot::First } else { PieceSlot::Second };
        self.weld(WeldCommand::Choose { slot, origin: Origin::Text }, text, clock, notes)
    }

    fn set_choice(
        &mut self,
        slot: PieceSlot,
        choice: Option<ChosenPiece>,
        clock: Clock,
        notes: &mut Notices,
    ) -> Result<()> {
        let mut choices = self.weld_tool_mut()?.choices.clone();
        choices[slot as usize] = choice;
        let mut stage = WeldToolStage::Choosing;
        if let [Some(first), Some(second)] = &choices {
            self.end_search_for_tool(notes)?;
            let mut fitting = Fitting::new([first, second], &self.document)?;
            fitting.work(clock);
            (stage, self.activity) = (WeldToolStage::Fitting(fitting.into()), Activity::Editing);
        }
        self.close_tool();
        self.tools.open = Some(Tool::Weld(WeldTool { choices, stage }.into()));
        Ok(())
    }

    /// Moves or turns the second piece, and works on the weld at once, so that it can be in the very next frame.
    pub(super) fn refit(&mut self, clock: Clock, change: impl FnOnce(&mut Fitting) -> Result<()>) -> Result<()> {
        let fitting = self.weld_tool_mut()?.fitting_mut().ok_or_else(not_yet)?;
        let turn = fitting.placement().turn;
        change(fitting)?;
        fitting.work(clock);
        let has_turned = fitting.placement().turn != turn;
        self.tools.listing += u64::from(has_turned);
        self.tools.reaction_loop = None;
        Ok(())
    }

    pub(super) fn play_weld(&mut self, notes: &mut Notices) -> Result<()> {
        let (weld, acts) = match &self.weld_tool_mut()?.stage {
            WeldToolStage::Fitting(fitting) => fitting.reactions()?,
            WeldToolStage::Kept { weld, acts, .. } => (weld.clone(), acts.clone()),
            WeldToolStage::Choosing => return Err(not_yet()),
        };
        self.end_search_for_tool(notes)?;
        self.activity = Activity::Editing;
        self.tools.reaction_loop = Some(ReactionLoop::new(weld, acts, self.document.board.rule()));
        Ok(())
    }

    fn keep_weld(&mut self, notes: &mut Notices) -> Result<()> {
        let fitting = self.weld_tool().and_then(WeldTool::fitting).ok_or_else(not_yet)?;
        let (weld, acts) = fitting.reactions()?;
        let (draft, is_crowded) = (fitting.to_document(&weld, &self.document)?, fitting.is_crowded);
        if fitting.scene().beneath.is_some() {
            self.commit(draft)?;
        } else {
            self.replace(draft)?;
            // It is the user's own work, which the list of recent boards keeps apart from what was only opened.
            self.document.is_edited = true;
        }
        if is_crowded {
            notes.push("the weld lies close to other cells of the board, which may disturb it".into());
        }
        self.tools.reaction_loop = None;
        self.weld_tool_mut()?.stage = WeldToolStage::Kept { board: self.document.board.clone().into(), weld, acts };
        Ok(())
    }

    fn add_reaction(&mut self, slot: PieceSlot) -> Result<()> {
        let WeldToolStage::Kept { weld, acts, .. } = &self.weld_tool_mut()?.stage else { return Err(not_yet()) };
        let act = acts.iter().find(|act| act.number == slot as usize);
        let active = act.ok_or_else(|| Error::invalid("this piece has no reaction"))?.start.without(weld);
        self.tools.reaction_loop = None;
        self.edit(|draft, _| {
            draft.make_room(active.bounds())?;
            active.points().for_each(|cell| draft.board.set(cell, true));
            Ok(())
        })
    }

    /// A kept weld's reactions hold only for its board, and the pieces run in the board's rule.
    pub(super) fn follow_with_weld(&mut self, notes: &mut Notices) {
        let Some(Tool::Weld(tool)) = &mut self.tools.open else { return };
        let (document, rule) = (&self.document, self.document.board.rule());
        let is_over = match &tool.stage {
            WeldToolStage::Choosing => false,
            WeldToolStage::Fitting(fitting) => fitting.board_id != document.id,
            WeldToolStage::Kept { board, .. } => **board != document.board,
        };
        if is_over {
            return self.close_tool();
        }
        if tool.choices.iter().flatten().all(|choice| choice.piece.rule() == rule) {
            return;
        }
        let mut note = |error: Error| notes.push(format!("a piece was dropped, since in {rule} {error}"));
        for choice in &mut tool.choices {
            *choice = choice.take().and_then(|choice| choice.in_rule(rule).map_err(&mut note).ok());
        }
        let refitted = match (&tool.choices, tool.fitting()) {
            ([Some(first), Some(second)], Some(old)) => Some(Fitting::like(old, [first, second], document)),
            _ => None,
        };
        tool.stage = match refitted {
            Some(Ok(fitting)) => WeldToolStage::Fitting(fitting.into()),
            Some(Err(error)) => {
                note(error);
                tool.choices[1] = None;
                WeldToolStage::Choosing
            }
            None => WeldToolStage::Choosing,
        };
        (self.tools.reaction_loop, self.tools.listing) = (None, self.tools.listing + 1);
    }
}
