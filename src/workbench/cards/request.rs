//! Any job, asked for by its options and answered by its report, just as the command and Python have them.
//!
//! It is also the shortest example of a card.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::card::Card;
use crate::{
    life::{Progress, Result},
    request::{JobKind, Options, Pacer, Running, Setup},
    workbench::{
        call::{Call, from_value, steady_pacer, to_value},
        editor::{claim::Claim, state::Editor},
    },
};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum RequestCommand {
    /// In the options, `{"attached": 0}` is the board. `seed` is for a request that names none.
    Start {
        job: String,
        options: Options,
        #[serde(default)]
        seed: u64,
    },
    /// Ends the job with what it has.
    Stop,
}

#[derive(Default)]
pub(super) struct RequestCard(Option<Claim<RequestRun>>);

struct RequestRun {
    running: Running,
    pacer: Pacer,
    progress: Progress,
    is_over: bool,
}

#[derive(Serialize)]
struct RequestStatus {
    request: Option<RequestFacts>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct RequestFacts {
    is_over: bool,
    fraction: Option<f64>,
    results: u64,
}

impl RequestCard {
    fn run(&self, editor: &Editor) -> Option<&RequestRun> {
        self.0.as_ref()?.get(editor.document())
    }

    fn unfinished(&mut self, editor: &Editor) -> Option<&mut RequestRun> {
        self.0.as_mut()?.get_mut(editor.document()).filter(|run| !run.is_over)
    }
}

impl RequestRun {
    fn finish(&mut self) -> Result<()> {
        self.is_over = true;
        self.running.finish()
    }
}

impl Card for RequestCard {
    fn command(&mut self, command: Value, editor: &mut Editor, call: &mut Call) -> Result<()> {
        call.has_new_listing = true;
        match from_value(command)? {
            RequestCommand::Start { job, options, seed } => {
                let attachments = vec![editor.board().clone().into()];
                let setup = Setup { attachments, drawn_seed: seed, has_no_files: true, ..Setup::default() };
                let running = Running::start(&mut *JobKind::named(&job)?.request(&options)?, &setup)?;
                let run = RequestRun { running, pacer: steady_pacer(), progress: Progress::default(), is_over: false };
                self.0 = Some(Claim::new(editor.document(), run));
                Ok(())
            }
            RequestCommand::Stop => self.unfinished(editor).map_or(Ok(()), RequestRun::finish),
        }
    }

    fn status(&self, editor: &Editor) -> Value {
        let request = self.run(editor).map(|run| RequestFacts {
            is_over: run.is_over,
            fraction: run.progress.fraction,
            results: run.running.report.result_count(),
        });
        to_value(RequestStatus { request })
    }

    fn is_busy(&self, editor: &Editor) -> bool {
        self.run(editor).is_some_and(|run| !run.is_over)
    }

    fn work(&mut self, _: u64, editor: &mut Editor, call: &mut Call) -> Result<()> {
        let Some(run) = self.unfinished(editor) else { return Ok(()) };
        let results = run.running.report.result_count();
        run.progress = run.running.advance(&mut run.pacer, call.clock).inspect_err(|_| run.is_over = true)?;
        call.has_new_listing = run.running.is_over() || run.running.report.result_count() != results;
        if run.running.is_over() { run.finish() } else { Ok(()) }
    }

    /// The whole report so far.
    fn listing(&self, _: usize, editor: &Editor) -> Value {
        to_value(self.run(editor).map(|run| &run.running.report))
    }
}
