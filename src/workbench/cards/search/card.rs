//! Starting, stopping and resuming searches. One can draw into Stabilize, while an edit ends any other.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    findings::FindingsFacts,
    job::SearchJob,
    question::{Question, Remedy, SearchGoal},
    watched::WatchedSearch,
};
use crate::{
    job::Status,
    life::{Error, Result},
    picture::Motif,
    request::{Contrast, MosaicRequest, Seed, Size},
    workbench::{
        call::{Call, from_value, to_value},
        cards::card::Card,
        editor::{
            claim::Claim,
            document::{About, Document},
            selection::BoardSelection,
            state::Editor,
        },
        frame::Frame,
        protocol::PageCommand,
    },
};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum SearchCommand {
    Start {
        goal: SearchGoal,
        seed: u64,
    },
    /// Asks the question of the findings on show again.
    Retry {
        remedy: Remedy,
        seed: u64,
    },
    Noise(f64),
    /// Keeps this text, or else the image file, for mosaics.
    Motif(Option<String>),
    /// Replaces the board with a mosaic, which is then a search like any other.
    Mosaic(MosaicSettings),
}

#[derive(Deserialize)]
struct MosaicSettings {
    width: u16,
    contrast: f64,
    invert: bool,
    seed: u64,
}

#[derive(Default)]
pub(in crate::workbench) struct SearchCard {
    /// The search under way, which is about the board as it has left it.
    running: Option<Claim<WatchedSearch>>,
    /// The last one that ended or was stopped.
    ended: Option<Claim<WatchedSearch>>,
    /// Whether the user has taken its verdict and its marks away. It can still go on.
    is_dismissed: bool,
    /// The [`Document::id`] of the board that it was started on.
    board_id: u64,
    /// The toggles of the last walk that ended.
    last_steps: u64,
    motif: Option<Arc<Motif>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct SearchStatus<'a> {
    search: Option<RunningFacts<'a>>,
    findings: Option<FindingsFacts<'a>>,
    last_steps: u64,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct RunningFacts<'a> {
    goal: &'static str,
    steps: u64,
    detail: Option<&'a str>,
    has_stalled: bool,
}

impl SearchCard {
    fn running<'a>(&'a self, editor: &Editor) -> Option<&'a WatchedSearch> {
        self.running.as_ref()?.get(editor.document())
    }

    /// The search whose findings are on show, if it has any.
    fn shown<'a>(&'a self, editor: &Editor) -> Option<&'a WatchedSearch> {
        let ended = self.ended.as_ref().filter(|_| !self.is_dismissed && editor.playback.is_none());
        self.running.as_ref().or(ended)?.get(editor.document())
    }

    /// Puts a search in its place, as being about the board as it is now.
    fn keep(&mut self, search: WatchedSearch, editor: &mut Editor) {
        let Question { goal, selection, symmetry, .. } = search.question;
        let is_running = search.is_running;
        if !is_running && goal.is_walk() {
            self.last_steps = search.steps();
            editor.end_walk();
        }
        let claim = Some(Claim::new(editor.document(), search).naming(selection, symmetry));
        self.board_id = editor.document().id;
        if is_running {
            self.running = claim;
        } else {
            self.ended = claim;
            self.is_dismissed = false;
        }
    }

    /// Lets the search under way do something, even if that fails.
    fn drive(
        &mut self,
        editor: &mut Editor,
        deed: impl FnOnce(&mut WatchedSearch, &mut Editor) -> Result<()>,
    ) -> Result<()> {
        if let Some(stale) = self.running.take_if(|claim| is_stale_walk(claim, editor)) {
            self.restart_walk(&stale.into_inner(), editor).inspect_err(|_| editor.end_walk())?;
        }
        let Some(mut search) = self.running.take().map(Claim::into_inner) else { return Ok(()) };
        let result = deed(&mut search, editor);
        self.keep(search, editor);
        result
    }

    fn stop(&mut self, editor: &mut Editor, call: &mut Call) -> Result<()> {
        self.drive(editor, |search, editor| search.stop(editor, call))
    }

    /// Ends the search under way with no verdict, since the board is no longer what it made.
    fn abandon(&mut self, editor: &mut Editor) -> Option<WatchedSearch> {
        editor.end_walk();
        self.running.take().map(Claim::into_inner)
    }

    /// A question that is refused leaves everything as it was.
    fn ask(&mut self, question: Question, seed: u64, editor: &mut Editor) -> Result<()> {
        if self.running(editor).is_some_and(|search| search.question == question) {
            return Ok(());
        }
        let can_go_on = |search: &WatchedSearch| search.can_go_on() && search.question == question;
        if let Some(stopped) = self.ended.take_if(|ended| ended.get(editor.document()).is_some_and(can_go_on)) {
            self.abandon(editor);
            let mut search = stopped.into_inner();
            search.go_on();
            self.keep(search, editor);
            return Ok(());
        }
        let mut search = WatchedSearch::new(question, seed, editor)?;
        let Question { goal, selection, .. } = search.question;
        // A change of Stabilize's method goes on in the same step of the history.
        if goal.is_walk() {
            self.running = None;
            editor.begin_walk();
        } else {
            self.abandon(editor);
        }
        search.begin(editor);
        let board = editor.board().rect();
        editor.reselect(|document| {
            if document.chosen_area() != selection || selection.is_none() {
                document.selection = selection.and_then(|area| BoardSelection::within(area, board));
            }
        });
        self.ended = None;
        self.keep(search, editor);
        Ok(())
    }

    fn start_mosaic(&mut self, settings: MosaicSettings, editor: &mut Editor, call: &mut Call) -> Result<()> {
        let motif = self.motif.as_ref().ok_or_else(|| Error::invalid("type a word or choose a picture first"))?;
        let MosaicSettings { width, contrast, invert, seed } = settings;
        let width = width.into();
        let rule = editor.board().rule();
        let mut document = Document::blank(width, motif.height_for(width), rule)?;
        let mut job = SearchJob::of(&mut MosaicRequest {
            image: Some(motif.clone().into()),
            size: Some(Size { width, height: width, is_one_number: true }),
            rule: Some(rule.into()),
            invert,
            contrast: Some(Contrast(contrast)),
            seed: Seed { seed: Some(seed) },
            ..Default::default()
        })?;
        call.notes.extend(job.take_warnings());
        document.board.cells = job.shown().ok_or_else(|| Error::internal("a mosaic has no board"))?;
        if !motif.is_text() {
            document.about = Arc::new(About::photo());
        }
        if self.running(editor).is_some_and(|search| search.question.goal == SearchGoal::Mosaic) {
            editor.supersede(document);
        } else {
            editor.replace(document)?;
        }
        let question = Question::about(editor.document(), SearchGoal::Mosaic);
        let mut search = WatchedSearch::of_job(question, seed, job);
        search.has_step = true;
        self.keep(search, editor);
        Ok(())
    }

    /// Goes on with a walk from the board as it has been edited.
    fn restart_walk(&mut self, old: &WatchedSearch, editor: &mut Editor) -> Result<()> {
        let question = Question::about(editor.document(), old.question.goal);
        let mut search = WatchedSearch::new(question, old.seed.wrapping_add(1), editor)?;
        search.earlier_steps = old.steps();
        self.keep(search, editor);
        Ok(())
    }
}

impl Card for SearchCard {
    fn command(&mut self, command: Value, editor: &mut Editor, call: &mut Call) -> Result<()> {
        match from_value(command)? {
            SearchCommand::Start { goal, seed } => self.ask(Question::about(editor.document(), goal), seed, editor),
            SearchCommand::Retry { remedy, seed } => {
                let search = self.shown(editor).filter(|search| search.findings.is_some());
                let search = search.ok_or_else(|| Error::invalid("there is no search to try again"))?;
                self.ask(search.question.with(remedy)?, seed, editor)
            }
            SearchCommand::Noise(noise) => self.drive(editor, |search, _| search.set_noise(noise)),
            SearchCommand::Motif(text) => {
                self.motif =
                    Some(text.map_or_else(|| Motif::image(call.file), |text| Motif::text(&text, None))?.into());
                Ok(())
            }
            SearchCommand::Mosaic(settings) => self.start_mosaic(settings, editor, call),
        }
    }

    fn status(&self, editor: &Editor) -> Value {
        let search = self.shown(editor);
        to_value(SearchStatus {
            // A walk that has been drawn into is still under way.
            search: self.running.as_ref().map(Claim::regardless).map(|search| RunningFacts {
                goal: search.question.goal.name(),
                steps: search.steps(),
                detail: search.progress.detail.as_deref(),
                has_stalled: search.has_stalled(),
            }),
            findings: search.and_then(|search| {
                Some(search.findings.as_ref()?.facts(&search.question, &editor.board().cells, search.can_go_on()))
            }),
            last_steps: self.last_steps,
        })
    }

    /// The page paces a search itself, since the user can slow it down and pause it.
    fn is_busy(&self, _: &Editor) -> bool {
        false
    }

    fn work(&mut self, steps: u64, editor: &mut Editor, call: &mut Call) -> Result<()> {
        self.drive(editor, |search, editor| search.work(steps, editor, call))
    }

    fn annotate(&self, editor: &Editor, frame: &mut Frame) {
        match self.shown(editor).and_then(|search| Some((&search.question, search.findings.as_ref()?))) {
            Some((question, findings)) => {
                frame.add_violations(editor.board());
                if frame.scale == 1 {
                    findings.annotate(question, &editor.board().cells, frame);
                }
            }
            None => frame.add_advice(editor.document()),
        }
    }

    fn intercept(&mut self, command: PageCommand, editor: &mut Editor, call: &mut Call) -> Result<Option<PageCommand>> {
        let is_running = self.running.is_some();
        match command {
            PageCommand::Stop if is_running => self.stop(editor, call)?,
            PageCommand::Stop if editor.playback.is_none() => self.is_dismissed = true,
            PageCommand::Play if is_running => {
                self.stop(editor, call)?;
                let status = self.shown(editor).and_then(|search| search.findings.as_ref()?.status);
                call.note(match status {
                    Some(Status::Feasible) => "Play has stopped the search; its answer is not proven best",
                    _ => "Play has stopped the search before its end",
                });
            }
            PageCommand::Undo => self.stop(editor, call)?,
            PageCommand::Redo if editor.can_redo() => self.stop(editor, call)?,
            _ => {}
        }
        Ok(Some(command))
    }

    fn follow(&mut self, editor: &mut Editor, call: &mut Call) -> bool {
        let Some(claim) = &self.running else { return true };
        let is_same_board = editor.document().id == self.board_id;
        let goal = claim.regardless().question.goal;
        if is_same_board && (goal.is_walk() || claim.holds(editor.document())) {
            return true;
        }
        self.abandon(editor);
        match goal {
            _ if !is_same_board => {}
            SearchGoal::Mosaic => {
                call.note("this edit has ended the mosaic before it had settled; Stabilize finishes it")
            }
            _ => call.note("this change has ended the search, with nothing proven"),
        }
        true
    }

    fn close(&mut self, editor: &mut Editor, call: &mut Call) {
        if self.running.is_some() {
            let note = self.stop(editor, call).err().map(|error| error.to_string());
            call.note(note.unwrap_or_else(|| "this has stopped the search before its end".into()));
        }
    }
}

/// Whether it is a walk that has been drawn into, or given another selection or symmetry.
fn is_stale_walk(search: &Claim<WatchedSearch>, editor: &Editor) -> bool {
    let question = &search.regardless().question;
    let document = editor.document();
    let has_same_terms = question.selection == document.chosen_area() && question.symmetry == document.symmetry;
    question.goal.is_walk() && !(search.holds(document) && has_same_terms)
}
