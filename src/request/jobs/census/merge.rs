//! Summing censuses, from our JSON or from hauls.
//!
//! Unlike those of other jobs, a shard that was cut short is of use: it is a whole census of fewer soups. So what is
//! checked is that the soups of every shard are in the sum, whichever files they come from.

use std::{collections::BTreeSet, io::Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::keys::{SoupCensusKeys, Whole};
use crate::{
    job::{Shard, ShardSet, SoupCensus, SoupRange},
    life::{Error, Result},
    request::{Setup, Source, counted},
};

/// The census of 10^12 soups takes some tens of megabytes.
const MAX_BYTES: u64 = 256 << 20;

/// The root and the soups of a census that was split, and one of its shards.
type Division = (String, Whole, Shard);

fn read(files: &[Source], setup: &Setup) -> Result<(SoupCensus, Vec<Division>)> {
    let mut parts = Vec::new();
    let mut divisions = Vec::new();
    for file in files {
        let read = text_of(file, setup).and_then(|text| censuses_in(&text, &mut divisions));
        parts.extend(read.map_err(|error| file.blame(error))?);
    }
    Ok((SoupCensus::sum(parts)?, divisions))
}

/// A census that is to go on, and the shard that it is.
pub(super) fn merge_so_far(files: &[Source], setup: &Setup) -> Result<(SoupCensus, Option<(Shard, Whole)>)> {
    let (sum, divisions) = read(files, setup)?;
    match (&sum.ranges[..], &divisions[..]) {
        ([_], &[(_, whole, shard)]) => Ok((sum, Some((shard, whole)))),
        ([_], _) => Ok((sum, None)),
        (ranges, _) => Err(Error::invalid(format!(
            "--soups goes on from one run of soups, and these files have {}; count further soups apart, and merge then",
            ranges.len()
        ))),
    }
}

/// The census of soups that the output is to replace.
pub(super) struct Replaced {
    file: Source,
    census: SoupCensus,
}

impl Replaced {
    /// `None` if the file holds anything else.
    pub fn of(setup: &Setup) -> Option<Self> {
        let file = setup.replaced.clone()?;
        let (census, _) = read(std::slice::from_ref(&file), setup).ok()?;
        Some(Self { file, census })
    }

    /// Whether a census has no fewer soups, and lacks none of those of a root that it is about.
    pub fn is_outdone_by(&self, new: &SoupCensus) -> bool {
        let old = &self.census;
        let is_kept = |old: &SoupRange| {
            let mut of_root = new.ranges.iter().filter(|range| range.root == old.root).peekable();
            old.soups == 0
                || of_root.peek().is_none()
                || of_root.any(|range| range.start <= old.start && old.next() <= range.next())
        };
        let is_alike = (new.rule, new.symmetry) == (old.rule, old.symmetry);
        new.soups() >= old.soups() && (!is_alike || old.ranges.iter().all(is_kept))
    }

    pub fn refusal(&self) -> Error {
        let soups = counted(self.census.soups(), "soup");
        let error = Error::invalid(format!("it holds a census of {soups}, which -o would erase"));
        self.file.blame(error.advising("name another file, or add to this one with --merge FILE --soups N"))
    }
}

pub(super) fn merge(files: &[Source], setup: &Setup) -> Result<SoupCensus> {
    let (sum, divisions) = read(files, setup)?;
    let divisions = BTreeSet::from_iter(divisions.into_iter().map(|(root, whole, shard)| (root, whole, shard.of())));
    for (root, whole, of) in divisions {
        let mut seen = ShardSet::default();
        for number in 1..=of {
            let shard = Shard::new(number, of)?;
            let Whole { start, soups } = whole.part(shard);
            let mut ranges = sum.ranges.iter().filter(|range| range.root == root);
            if soups == 0 || ranges.any(|range| range.start <= start && start.saturating_add(soups) <= range.next()) {
                seen.add(shard)?;
            }
        }
        let remedy = "one that was cut short counts as missing until the rest of its soups are given too";
        seen.check_whole().map_err(|error| Error::invalid(format!("{error}; {remedy}")))?;
    }
    Ok(sum)
}

fn text_of(file: &Source, setup: &Setup) -> Result<String> {
    let bytes = setup.bytes(file, MAX_BYTES)?;
    let mut text = Vec::new();
    let content: Box<dyn Read> =
        if bytes.starts_with(b"\x1f\x8b") { Box::new(MultiGzDecoder::new(&bytes[..])) } else { Box::new(&bytes[..]) };
    let mut content = DecodeReaderBytesBuilder::new().strip_bom(true).build(content.take(MAX_BYTES));
    content.read_to_end(&mut text).map_err(|error| Error::invalid(error.to_string()))?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}

fn censuses_in(text: &str, divisions: &mut Vec<Division>) -> Result<Vec<SoupCensus>> {
    if text.trim().is_empty() {
        return Err(Error::invalid("the file is empty; if its run was killed, run it again"));
    }
    if !text.trim_start().starts_with('{') {
        return Ok(vec![SoupCensus::from_haul(text)?]);
    }
    let read = |keys: serde_json::Result<SoupCensusKeys>| {
        let keys =
            keys.map_err(|error| Error::invalid(format!("not the JSON that `census --soups` writes: {error}")))?;
        if let (Some(root), Some(whole), Some(shard)) = (&keys.root, keys.whole, keys.shard) {
            divisions.push((root.clone(), whole, shard));
        }
        keys.into_census()
    };
    serde_json::Deserializer::from_str(text).into_iter().map(read).collect()
}
