//! One search for conduits, and what has come of it.

use std::sync::Arc;

use serde::Serialize;

use crate::{
    job::Conduit,
    life::{Error, Result},
    request::{Clock, ConduitKeys, ConduitRequest, Options, Setup, Timeout, read_options},
    signal::Output,
    workbench::{
        cards::{paced::PacedRequest, tile::TilePicture},
        editor::{
            document::{Document, cut},
            piece::to_json,
        },
    },
};

/// The search stops at this many, far more than anyone looks through.
const MAX_CONDUITS: u64 = 2000;

pub(super) struct ConduitGallery {
    pub request: PacedRequest,
    /// The limits as the page gave them, from which it words the verdict.
    asked: Options,
    is_selected: bool,
    /// In the order found, so that their numbers last.
    pub conduits: Vec<Conduit>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct ConduitGalleryFacts<'a> {
    asked: &'a Options,
    is_selected: bool,
    is_finished: bool,
    is_exhaustive: bool,
    fraction: f64,
    count: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct ConduitFacts {
    number: usize,
    /// The output's name, or `None` for an eater.
    signal: Option<String>,
    generation: Option<u32>,
    output: Option<String>,
    catalysts: Vec<String>,
    repeat_time: Option<u32>,
}

#[derive(Serialize)]
pub(super) struct ConduitTile {
    conduit: ConduitFacts,
    #[serde(flatten)]
    picture: TilePicture,
}

impl ConduitGallery {
    /// The input is the board or the selection. If that is a piece, the search adds to its background.
    pub fn start(document: &Document, asked: Options) -> Result<Self> {
        if document.board.topology().grid().is_some() {
            return Err(Error::unsupported("conduits are sought on the open plane; make the board a box first"));
        }
        let board = document.reaction()?;
        let pattern = cut(&board, document.chosen_area().unwrap_or(board.rect()))?.to_pattern();
        if pattern.population() == 0 {
            return Err(Error::invalid("there is no input; choose one above, or draw a reaction"));
        }
        // Only a problem that is made from the piece keeps clear of its other reactions.
        let source = match document.piece().filter(|parts| parts.distinct_reactions().len() > 1) {
            Some(parts) => to_json(parts)?.into_bytes().into(),
            None => Arc::new(pattern).into(),
        };
        let mut request = ConduitRequest {
            pattern: Some(source),
            limits: read_options(&asked)?,
            timeout: Timeout::NEVER,
            ..Default::default()
        };
        request.limits.count = Some(MAX_CONDUITS);
        let request = PacedRequest::start(&mut request, Setup::default())?;
        Ok(Self { request, asked, is_selected: document.chosen_area().is_some(), conduits: Vec::new() })
    }

    /// Returns whether any were found.
    pub fn work(&mut self, clock: Clock) -> Result<bool> {
        self.request.work(clock)?;
        let results = self.request.running.report.take_results();
        self.conduits.extend(results.iter().filter_map(|result| Some(result.keys::<ConduitKeys>()?.conduit.clone())));
        Ok(!results.is_empty())
    }

    pub fn describe(&self, number: usize) -> ConduitFacts {
        let Conduit { output, catalysts, repeat_time, .. } = &self.conduits[number];
        let called = |name: &Option<String>| name.clone().unwrap_or_else(|| "still life".into());
        ConduitFacts {
            number,
            signal: output.as_ref().map(|output| output.name.clone()),
            generation: output.as_ref().map(|output| output.generation),
            output: output.as_ref().map(Output::to_string),
            catalysts: catalysts.iter().map(|catalyst| called(&catalyst.name)).collect(),
            repeat_time: *repeat_time,
        }
    }

    /// The best so many.
    pub fn tiles(&self, most: usize) -> Vec<ConduitTile> {
        let mut numbers = Vec::from_iter(0..self.conduits.len());
        numbers.sort_by_cached_key(|&number| self.conduits[number].rank());
        let tile = |number: usize| {
            let Conduit { pattern, reaction, .. } = &self.conduits[number];
            ConduitTile { conduit: self.describe(number), picture: TilePicture::of_reaction(pattern, reaction) }
        };
        numbers.into_iter().take(most).map(tile).collect()
    }

    pub fn facts(&self) -> ConduitGalleryFacts<'_> {
        ConduitGalleryFacts {
            asked: &self.asked,
            is_selected: self.is_selected,
            is_finished: self.request.is_over,
            is_exhaustive: self.request.running.report.exhaustive,
            fraction: self.request.progress.fraction.unwrap_or_default(),
            count: self.conduits.len(),
        }
    }
}
