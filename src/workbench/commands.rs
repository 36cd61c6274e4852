//! Which part of the workbench carries out each command.

use super::{
    Activity, Clock, UndoStack, Workbench, gallery, preview,
    protocol::{PageCommand, Reply},
    status,
};
use crate::{
    life::{Rect, Result, Surface},
    picture::Motif,
};

impl Workbench {
    pub(super) fn execute(&mut self, command: PageCommand, file: &[u8], clock: Clock) -> Result<Reply> {
        let mut reply = Reply::default();
        let (is_passive, is_edit) = (command.is_passive(), command.is_edit());
        let was_solving = self.is_solving();
        if !(command.joins_step() || is_passive || self.search().is_some()) {
            self.history.begin_step();
        }
        if !is_passive {
            self.shown = None;
        }
        if let Some(command) = self.offer_to_tool(command, file, clock, &mut reply)? {
            self.dispatch(command, file, clock, &mut reply)?;
        }
        self.follow_with_tool(&mut reply.notes);
        if was_solving && is_edit && !self.is_solving() {
            reply.notes.push("this edit has ended the search, with nothing proven".into());
        }
        self.check_symmetry(&mut reply.notes);
        Ok(reply)
    }

    fn dispatch(&mut self, command: PageCommand, file: &[u8], clock: Clock, reply: &mut Reply) -> Result<()> {
        let notes = &mut reply.notes;
        match command {
            PageCommand::Paint { layer, from, to, begin } => {
                let mut ink = self.ink;
                self.edit(|draft, symmetry| {
                    if begin {
                        ink = !draft.layer(layer).get(from.into());
                    }
                    draft.drop_implicit_selection();
                    draft.paint(layer, from.into(), to.into(), ink, symmetry);
                    Ok(())
                })?;
                self.ink = ink;
            }
            PageCommand::Clear => self.randomize(0.0, 0)?,
            PageCommand::Randomize { density, seed } => self.randomize(density, seed)?,
            PageCommand::Fix(which) => self.edit(|draft, symmetry| {
                draft.fix(which, symmetry);
                Ok(())
            })?,
            PageCommand::Rule(text) => self.set_rule(text.parse()?, notes)?,
            PageCommand::Wrap(wrap) => {
                let Rect { width, height, .. } = self.document.board.rect();
                self.reshape(width, height, if wrap { Surface::PLAIN_TORUS } else { Surface::Open }, notes)?;
            }
            PageCommand::Resize { width, height } => {
                self.reshape(width.into(), height.into(), self.document.board.topology().surface(), notes)?;
            }
            PageCommand::Symmetry(name) => self.set_symmetry(name.parse()?)?,
            // During Play, the first Undo returns to generation 0.
            PageCommand::Undo if matches!(self.activity, Activity::Playing(_)) => self.activity = Activity::Editing,
            PageCommand::Undo => self.travel(UndoStack::undo),
            PageCommand::Redo if !self.history.can_redo() => {}
            PageCommand::Redo => self.travel(UndoStack::redo),

            PageCommand::Select(area) => self.select(area.map(Rect::from)),
            PageCommand::SelectAll => self.select(Some(self.extent())),
            PageCommand::Move { to, .. } => self.float(|lifted| lifted.move_to(to.into()))?,
            PageCommand::Nudge(step) => self.float(|lifted| lifted.move_by(step.into()))?,
            PageCommand::Turn(turn) => self.float(|lifted| lifted.turn(turn))?,
            PageCommand::Erase => self.erase()?,
            PageCommand::Paste { centre } => self.paste(file, centre.into(), notes)?,

            PageCommand::Open { source, fresh } => self.open(source, fresh, file, reply)?,
            PageCommand::Export(what) => reply.file = Some(self.export(what, notes)?),
            PageCommand::Snapshot => *reply = self.snapshot()?,
            PageCommand::Preview => reply.value = preview::of(file)?,
            PageCommand::Examples => reply.value = status::examples(),
            PageCommand::Identify => self.identify()?,
            PageCommand::Gallery { side, seed } => {
                reply.value = gallery::fresh(self.document.board.rule(), self.symmetry, side, seed, clock)?;
            }

            PageCommand::Motif(Some(text)) => self.motif = Some(Motif::text(&text, None)?),
            PageCommand::Motif(None) => self.motif = Some(Motif::image(file)?),
            PageCommand::Mosaic(settings) => self.start_mosaic(settings, notes)?,
            PageCommand::Search { goal, seed } => self.start_search(goal, seed)?,
            PageCommand::Retry { remedy, seed } => self.retry(remedy, seed)?,
            PageCommand::Noise(noise) => {
                if let Activity::Searching(search) = &mut self.activity {
                    search.set_noise(noise)?;
                }
            }
            PageCommand::Play => self.play(notes)?,
            PageCommand::Advance(steps) => self.advance(steps, clock, notes)?,
            PageCommand::Stop => self.stop(notes)?,

            PageCommand::Weld(command) => self.weld(command, file, clock, notes)?,
            PageCommand::Catalysts(command) => self.catalysts(command, notes)?,
            PageCommand::CloseTool => self.close_tool(),
            PageCommand::ToolWork => self.tool_work(clock)?,
            PageCommand::ToolListing(most) => reply.value = self.tool_listing(most.into()),
        }
        Ok(())
    }
}
