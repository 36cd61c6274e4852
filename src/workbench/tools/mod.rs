//! The tools that try things out before anything is kept: Weld and Catalysts.
//!
//! A tool leaves the document alone until Keep. Meanwhile it may show a [`ToolScene`] in the board's place, and then Play,
//! Stop and the exports are about that. Its job moves on a command of its own, so that it goes on during Play.

mod catalysts;
mod scene;
mod weld;

use serde_json::{Value, json};

pub(super) use self::{
    catalysts::CatalystCommand,
    scene::{ToolScene, grid_of},
    weld::WeldCommand,
};
use self::{catalysts::CatalystTool, scene::ReactionLoop, weld::WeldTool};
use super::{
    Activity, Clock, Workbench,
    protocol::{Notices, PageCommand, Reply},
    status::area,
};
use crate::life::{Error, Result};

#[derive(Default)]
pub(super) struct Tools {
    open: Option<Tool>,
    /// The reactions that are being played.
    reaction_loop: Option<ReactionLoop>,
    /// Counts the changes to what [`Workbench::tool_listing`] gives, so that the page knows when to ask.
    listing: u64,
}

enum Tool {
    Weld(Box<WeldTool>),
    Catalysts(Box<CatalystTool>),
}

impl Workbench {
    pub(super) fn scene(&self) -> Option<ToolScene<'_>> {
        let board = self.document.board.rect();
        let fitting = self.weld_tool().and_then(WeldTool::fitting);
        match &self.tools.reaction_loop {
            Some(reaction_loop) => Some(reaction_loop.scene(fitting.map_or(board, |fitting| fitting.rect))),
            None => fitting.map(|fitting| fitting.scene()),
        }
    }

    /// Whether the board is on show as a reaction, which is meant to change, so that violations and hints are beside
    /// the point.
    pub(super) fn shows_reaction(&self) -> bool {
        matches!(self.tools.open, Some(Tool::Catalysts(_))) && self.search().is_none() && self.findings().is_none()
    }

    /// Carries out a command that means something else while a tool is open, or else gives it back.
    pub(super) fn offer_to_tool(
        &mut self,
        command: PageCommand,
        file: &[u8],
        clock: Clock,
        reply: &mut Reply,
    ) -> Result<Option<PageCommand>> {
        let is_fitting = self.weld_tool().is_some_and(|tool| tool.fitting().is_some());
        let is_kept = self.weld_tool().is_some_and(WeldTool::is_kept);
        let takes_pieces = self.weld_tool().is_some() && !is_kept;
        match (command, &mut self.tools.reaction_loop) {
            (PageCommand::Play, Some(_)) => {}
            (PageCommand::Advance(generations), Some(reaction_loop)) => {
                reaction_loop.advance(generations, clock);
                self.shown = None;
            }
            (PageCommand::Stop | PageCommand::Undo, Some(_)) => self.tools.reaction_loop = None,
            (PageCommand::Play, None) if is_fitting || is_kept => {
                self.play_weld(&mut reply.notes)?;
            }
            (command @ PageCommand::Symmetry(_), _) => return Ok(Some(command)),
            (command, _) if command.is_passive() => return Ok(Some(command)),
            (PageCommand::Paste { .. }, _) if takes_pieces => {
                self.paste_piece(file, clock, &mut reply.notes)?;
            }
            (command @ (PageCommand::Weld(_) | PageCommand::Catalysts(_) | PageCommand::CloseTool), _) => {
                return Ok(Some(command));
            }
            (command, _) if is_fitting => return self.offer_to_fitting(command, clock),
            (command, _) => {
                self.tools.reaction_loop = None;
                return Ok(Some(command));
            }
        }
        Ok(None)
    }

    /// The board is out of sight or altered, so nothing may edit it.
    fn offer_to_fitting(&mut self, command: PageCommand, clock: Clock) -> Result<Option<PageCommand>> {
        match command {
            PageCommand::Turn(turn) => self.refit(clock, |fitting| fitting.turn(turn))?,
            PageCommand::Nudge(step) => self.refit(clock, |fitting| fitting.move_by(step.into()))?,
            PageCommand::Undo => self.close_tool(),
            PageCommand::Open { .. } | PageCommand::Mosaic(_) | PageCommand::Rule(_) | PageCommand::Stop => {
                return Ok(Some(command));
            }
            _ => return Err(Error::invalid("a weld is on show in the board's place; keep it or close it first")),
        }
        Ok(None)
    }

    /// Ends whatever runs on the board, and puts any other tool away.
    fn open_tool(&mut self, tool: Tool, notes: &mut Notices) -> Result<()> {
        self.end_search_for_tool(notes)?;
        self.close_tool();
        self.tools.open = Some(tool);
        Ok(())
    }

    fn end_search_for_tool(&mut self, notes: &mut Notices) -> Result<()> {
        if let Activity::Searching(_) = self.activity {
            self.stop(notes)?;
            self.history.begin_step();
            notes.push("this has stopped the search before its end".into());
        }
        self.clear_marks();
        Ok(())
    }

    pub(super) fn close_tool(&mut self) {
        self.tools = Tools { listing: self.tools.listing + 1, ..Tools::default() };
    }

    /// Lets the open tool catch up with what a command has done to the document.
    pub(super) fn follow_with_tool(&mut self, notes: &mut Notices) {
        match &mut self.tools.open {
            Some(Tool::Weld(_)) => self.follow_with_weld(notes),
            Some(Tool::Catalysts(tool)) => tool.follow(&self.document, self.revision),
            None => {}
        }
    }

    /// One slice of the open tool's job.
    pub(super) fn tool_work(&mut self, clock: Clock) -> Result<()> {
        match &mut self.tools.open {
            Some(Tool::Weld(tool)) => {
                let Some(fitting) = tool.fitting_mut() else { return Ok(()) };
                if fitting.work(clock) {
                    self.shown = None;
                }
                self.tools.listing += u64::from(fitting.work_on_map(clock)?);
            }
            Some(Tool::Catalysts(tool)) => self.tools.listing += u64::from(tool.work(clock)?),
            None => {}
        }
        Ok(())
    }

    /// What is too long to go with every update: the weld's map, or the best so many catalysts.
    pub(super) fn tool_listing(&self, most: usize) -> Value {
        match &self.tools.open {
            Some(Tool::Weld(tool)) => json!({ "map": tool.fitting().and_then(|fitting| fitting.map_json()) }),
            Some(Tool::Catalysts(tool)) => json!({ "tiles": tool.tiles(most) }),
            None => json!({}),
        }
    }

    /// Adds the tool to the status, and makes that tell of the scene if there is one.
    pub(super) fn add_tool_status(&self, status: &mut Value) {
        let Tools { open, reaction_loop, listing } = &self.tools;
        (status["weld"], status["catalysts"]) = match open {
            Some(Tool::Weld(tool)) => (tool.to_json(reaction_loop.as_ref().map(ReactionLoop::act)), Value::Null),
            Some(Tool::Catalysts(tool)) => (Value::Null, tool.to_json(reaction_loop.is_some())),
            None => (Value::Null, Value::Null),
        };
        let scene = self.scene();
        (status["listing"], status["hasScene"]) = (json!(listing), json!(scene.is_some()));
        if let Some(ToolScene { rect, .. }) = scene {
            (status["board"], status["extent"], status["edges"]) = (area(rect), area(rect), json!("box"));
            (status["selection"], status["findings"], status["canUndo"]) = (Value::Null, Value::Null, json!(true));
            (status["play"], status["canRedo"]) =
                (json!(reaction_loop.as_ref().map(ReactionLoop::to_json)), json!(false));
            status["isPhoto"] = json!(false);
        }
    }
}
