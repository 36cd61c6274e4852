//! The conduit card's commands.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::gallery::{ConduitFacts, ConduitGallery, ConduitGalleryFacts};
use crate::{
    job::ConduitOptions,
    life::{Error, Result, Symmetry},
    request::Options,
    signal::Signal,
    workbench::{
        call::{Call, from_value, to_value},
        cards::{
            card::Card,
            interference::Interference,
            tile::TilePicture,
            tryout::{KeptPiece, Tryout},
        },
        editor::{claim::Claim, state::Editor},
        frame::Frame,
    },
};

/// The generations for which a conduit is played beyond its recovery, if nothing has to be taken out.
const ENDING: u64 = 30;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum ConduitCommand {
    /// Gives the signals with their pictures.
    Signals,
    Open,
    /// With the limits that `conduit` takes.
    Find(Options),
    Pause(bool),
    Show(usize),
    /// Puts the one that is being played on the board.
    Keep,
    /// Leaves the one that was kept, to find a conduit that takes its output.
    GoOn,
}

#[derive(Default)]
pub(in crate::workbench) struct ConduitCard {
    gallery: Option<Claim<ConduitGallery>>,
    /// The one that was last played, by its number.
    chosen: Option<(usize, Tryout)>,
    kept: Option<Claim<KeptPiece>>,
}

#[derive(Serialize)]
struct SignalTile {
    name: &'static str,
    #[serde(flatten)]
    picture: TilePicture,
}

#[derive(Serialize)]
struct ConduitStatus<'a> {
    conduits: ConduitCardFacts<'a>,
}

#[derive(Serialize)]
struct ConduitCardFacts<'a> {
    defaults: ConduitDefaults,
    gallery: Option<ConduitGalleryFacts<'a>>,
    playing: Option<PlayedConduit>,
    kept: Option<&'a KeptPiece>,
}

#[derive(Serialize)]
struct ConduitDefaults {
    most: u32,
    duration: u32,
    transparent: u32,
    absence: u32,
}

#[derive(Serialize)]
struct PlayedConduit {
    conduit: ConduitFacts,
    interference: Interference,
}

impl ConduitCard {
    fn gallery(&self, editor: &Editor) -> Option<&ConduitGallery> {
        self.gallery.as_ref()?.get(editor.document())
    }

    fn gallery_mut(&mut self, editor: &Editor) -> Option<&mut ConduitGallery> {
        self.gallery.as_mut()?.get_mut(editor.document())
    }

    fn playing(&self, editor: &Editor) -> Option<&(usize, Tryout)> {
        self.chosen.as_ref().filter(|_| editor.reaction_loop.is_some())
    }
}

impl Card for ConduitCard {
    fn command(&mut self, command: Value, editor: &mut Editor, call: &mut Call) -> Result<()> {
        match from_value(command)? {
            ConduitCommand::Open => {}
            ConduitCommand::Signals => {
                let tile = |name| {
                    let pattern = Signal::named(name)?.pattern(editor.board().rule()).ok()?;
                    Some(SignalTile { name, picture: TilePicture::of(&pattern) })
                };
                call.value = to_value(Vec::from_iter(Signal::names().filter_map(tile)));
            }
            ConduitCommand::Find(asked) => {
                let document = editor.document();
                let claim = Claim::new(document, ConduitGallery::start(document, asked)?);
                self.gallery = Some(claim.naming(document.chosen_area(), Symmetry::C1));
                self.kept = None;
                editor.reaction_loop = None;
                editor.reselect(|document| document.drop_implicit_selection());
                call.has_new_listing = true;
            }
            ConduitCommand::Pause(is_paused) => {
                self.gallery_mut(editor).into_iter().for_each(|gallery| gallery.request.is_paused = is_paused);
            }
            ConduitCommand::Show(number) => {
                let conduit = self.gallery(editor).and_then(|gallery| gallery.conduits.get(number));
                let conduit = conduit.ok_or_else(|| Error::invalid("this conduit is no longer on the list"))?;
                let length = u64::from(conduit.recovered.unwrap_or_default()) + ENDING;
                self.chosen = Some((number, Tryout::play(conduit.parts(), length, editor)));
            }
            ConduitCommand::Keep => {
                let (_, tryout) = self.playing(editor).ok_or_else(|| Error::invalid("click a conduit first"))?;
                self.kept = Some(tryout.keep(editor, call)?);
            }
            ConduitCommand::GoOn => self.kept = None,
        }
        Ok(())
    }

    fn status(&self, editor: &Editor) -> Value {
        let gallery = self.gallery(editor);
        let ConduitOptions { most, duration, transparent, absence, .. } = ConduitOptions::default();
        let conduits = ConduitCardFacts {
            defaults: ConduitDefaults { most, duration, transparent, absence },
            gallery: gallery.map(ConduitGallery::facts),
            playing: self.playing(editor).zip(gallery).map(|((number, tryout), gallery)| PlayedConduit {
                conduit: gallery.describe(*number),
                interference: tryout.interference,
            }),
            kept: self.kept.as_ref().and_then(|kept| kept.get(editor.document())),
        };
        to_value(ConduitStatus { conduits })
    }

    fn is_busy(&self, editor: &Editor) -> bool {
        self.gallery(editor).is_some_and(|gallery| gallery.request.is_busy())
    }

    fn work(&mut self, _: u64, editor: &mut Editor, call: &mut Call) -> Result<()> {
        if let Some(gallery) = self.gallery_mut(editor) {
            call.has_new_listing = gallery.work(call.clock)?;
            call.notes.append(&mut gallery.request.running.report.warnings);
        }
        Ok(())
    }

    fn listing(&self, most: usize, editor: &Editor) -> Value {
        to_value(self.gallery(editor).map_or_else(Vec::new, |gallery| gallery.tiles(most)))
    }

    /// An input is meant to change, so violations and hints are beside the point.
    fn annotate(&self, _: &Editor, _: &mut Frame) {}
}
