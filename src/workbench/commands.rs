//! Which part of the workbench carries out each command.

use super::{
    Activity, Clock, History, Workbench, gallery, preview,
    protocol::{Command, Reply},
    status,
};
use crate::{
    life::{Rect, Result, Surface},
    picture::Motif,
};

impl Workbench {
    pub(super) fn execute(&mut self, command: Command, file: &[u8], clock: Clock) -> Result<Reply> {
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

    fn dispatch(&mut self, command: Command, file: &[u8], clock: Clock, reply: &mut Reply) -> Result<()> {
        let notes = &mut reply.notes;
        match command {
            Command::Paint { layer, from, to, begin } => {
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
            Command::Clear => self.randomize(0.0, 0)?,
            Command::Randomize { density, seed } => self.randomize(density, seed)?,
            Command::Fix(which) => self.edit(|draft, symmetry| {
                draft.fix(which, symmetry);
                Ok(())
            })?,
            Command::Rule(text) => self.set_rule(text.parse()?, notes)?,
            Command::Wrap(wrap) => {
                let Rect { width, height, .. } = self.document.board.rect();
                self.reshape(width, height, if wrap { Surface::PLAIN_TORUS } else { Surface::Open }, notes)?;
            }
            Command::Resize { width, height } => {
                self.reshape(width.into(), height.into(), self.document.board.topology().surface(), notes)?;
            }
            Command::Symmetry(name) => self.set_symmetry(name.parse()?)?,
            // During Play, the first Undo returns to generation 0.
            Command::Undo if matches!(self.activity, Activity::Playing(_)) => self.activity = Activity::Editing,
            Command::Undo => self.travel(History::undo),
            Command::Redo if !self.history.can_redo() => {}
            Command::Redo => self.travel(History::redo),

            Command::Select(area) => self.select(area.map(Rect::from)),
            Command::SelectAll => self.select(Some(self.extent())),
            Command::Move { to, .. } => self.float(|lifted| lifted.move_to(to.into()))?,
            Command::Nudge(step) => self.float(|lifted| lifted.move_by(step.into()))?,
            Command::Turn(turn) => self.float(|lifted| lifted.turn(turn))?,
            Command::Erase => self.erase()?,
            Command::Paste { centre } => self.paste(file, centre.into(), notes)?,

            Command::Open { source, fresh } => self.open(source, fresh, file, reply)?,
            Command::Export(what) => reply.file = Some(self.export(what, notes)?),
            Command::Snapshot => *reply = self.snapshot()?,
            Command::Preview => reply.value = preview::of(file)?,
            Command::Examples => reply.value = status::examples(),
            Command::Identify => self.identify()?,
            Command::Gallery { side, seed } => {
                reply.value = gallery::fresh(self.document.board.rule(), self.symmetry, side, seed, clock)?;
            }

            Command::Motif(Some(text)) => self.motif = Some(Motif::text(&text, None)?),
            Command::Motif(None) => self.motif = Some(Motif::image(file)?),
            Command::Mosaic(settings) => self.start_mosaic(settings, notes)?,
            Command::Search { goal, seed } => self.start_search(goal, seed)?,
            Command::Retry { remedy, seed } => self.retry(remedy, seed)?,
            Command::Noise(noise) => {
                if let Activity::Searching(search) = &mut self.activity {
                    search.set_noise(noise)?;
                }
            }
            Command::Play => self.play(notes)?,
            Command::Advance(steps) => self.advance(steps, clock, notes)?,
            Command::Stop => self.stop(notes)?,

            Command::Weld(command) => self.weld(command, file, clock, notes)?,
            Command::Catalysts(command) => self.catalysts(command, notes)?,
            Command::CloseTool => self.close_tool(),
            Command::ToolWork => self.tool_work(clock)?,
            Command::ToolListing(most) => reply.value = self.tool_listing(most.into()),
        }
        Ok(())
    }
}
