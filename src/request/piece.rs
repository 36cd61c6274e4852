//! Pieces in JSON and in words.

use serde::{Deserialize, Serialize};

use super::{
    record::Rle,
    report::Report,
    source::{Setup, Source},
};
use crate::{
    format::ReadOptions,
    job::{PieceParts, Wanted},
    life::Result,
    signal::{Output, Signal, Unclean},
};

/// The keys that make a result a piece, besides the `rle` of its background.
#[derive(Serialize)]
pub struct ReactionKeys {
    pub reactions: Vec<Rle>,
    /// One for each reaction.
    pub outputs: Vec<Option<Output>>,
}

impl ReactionKeys {
    pub(crate) fn of(parts: &PieceParts) -> Self {
        Self {
            reactions: parts.reactions.iter().map(|reaction| Rle(reaction.pattern.clone())).collect(),
            outputs: parts.reactions.iter().map(|reaction| reaction.output.clone()).collect(),
        }
    }
}

/// A signal that leaves debris.
#[derive(Serialize, Deserialize)]
pub struct UncleanKeys {
    #[serde(flatten)]
    pub signal: Output,
    /// The objects that are left once it is taken out.
    pub debris: u64,
    /// All that is left, in words.
    pub leaves: String,
}

impl UncleanKeys {
    pub(super) fn of(Unclean { signal, leaves }: &Unclean) -> Self {
        let debris = leaves.objects.iter().map(|object| object.count).sum();
        Self { signal: signal.clone(), debris, leaves: leaves.to_string() }
    }
}

/// A line for each output.
pub(super) fn output_lines(parts: &PieceParts) -> impl Iterator<Item = String> {
    let numbered =
        (1..).zip(&parts.reactions).filter_map(|(number, reaction)| Some((number, reaction.output.as_ref()?)));
    numbered.map(|(number, output)| match parts.reactions.len() {
        1 => format!("output: {output}"),
        _ => format!("output of reaction {number}: {output}"),
    })
}

/// The help for `--to`.
pub(super) const TO_HELP: &str =
    "List only those with one of these outputs: a signal's name, any PATTERN, `any`, or `nothing` for an eater";

/// For the stem of a file's name. An output is found again by its name, so a file must not pass for a well-known signal.
pub(super) fn own_signal_name(stem: &str) -> String {
    if Signal::named(stem).is_some() { format!("own {stem}") } else { stem.into() }
}

/// What `--to` asks for.
pub(super) fn wanted(to: &[Source], setup: &Setup, report: &mut Report) -> Result<Wanted> {
    let mut wanted = Wanted::default();
    for source in to {
        let name =
            source.name().and_then(|name| name.file_stem()).map_or("signal".into(), |name| name.to_string_lossy());
        let is_file = source.name().is_none_or(|name| !setup.has_no_files && name.is_file());
        match (&*name.to_lowercase(), Signal::named(&name)) {
            ("any", _) if !is_file => wanted.any = true,
            ("nothing", _) if !is_file => wanted.nothing = true,
            (_, Some(signal)) if !is_file => wanted.signals.push(signal),
            _ => {
                let known = || format!("the well-known signals are {}", Vec::from_iter(Signal::names()).join(", "));
                let pattern =
                    setup.pattern(source, &ReadOptions::default(), report).map_err(|error| error.advising(known()))?;
                wanted.signals.push(Signal::new(own_signal_name(&name), &pattern)?);
            }
        }
    }
    Ok(wanted)
}
