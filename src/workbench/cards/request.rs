//! Any job, asked for by its options and answered by its report, just as the command and Python have them.
//!
//! It is also the shortest example of a card.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{card::Card, paced::PacedRequest};
use crate::{
    life::Result,
    request::{JobKind, Options, Setup},
    workbench::{
        call::{Call, from_value, to_value},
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
pub(super) struct RequestCard(Option<Claim<PacedRequest>>);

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
    fn run(&self, editor: &Editor) -> Option<&PacedRequest> {
        self.0.as_ref()?.get(editor.document())
    }

    fn unfinished(&mut self, editor: &Editor) -> Option<&mut PacedRequest> {
        self.0.as_mut()?.get_mut(editor.document()).filter(|run| !run.is_over)
    }
}

impl Card for RequestCard {
    fn command(&mut self, command: Value, editor: &mut Editor, call: &mut Call) -> Result<()> {
        call.has_new_listing = true;
        match from_value(command)? {
            RequestCommand::Start { job, options, seed } => {
                let attachments = vec![editor.board().clone().into()];
                let setup = Setup { attachments, drawn_seed: seed, ..Setup::default() };
                let run = PacedRequest::start(&mut *JobKind::named(&job)?.request(&options)?, setup)?;
                self.0 = Some(Claim::new(editor.document(), run));
                Ok(())
            }
            RequestCommand::Stop => self.unfinished(editor).map_or(Ok(()), PacedRequest::finish),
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
        self.run(editor).is_some_and(PacedRequest::is_busy)
    }

    fn work(&mut self, _: u64, editor: &mut Editor, call: &mut Call) -> Result<()> {
        call.has_new_listing = self.unfinished(editor).map_or(Ok(false), |run| run.work(call.clock))?;
        Ok(())
    }

    /// The whole report so far.
    fn listing(&self, _: usize, editor: &Editor) -> Value {
        to_value(self.run(editor).map(|run| &run.running.report))
    }
}
