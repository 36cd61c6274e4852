//! Summing censuses, from our JSON or from hauls.
//!
//! Unlike those of other jobs, a shard that was cut short is of use: it is a whole census of fewer soups. So what is
//! checked is that the soups of every shard are in the sum, whichever files they come from.

use std::{collections::BTreeSet, io::Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::keys::{SoupCensusKeys, Whole};
use crate::{
    job::{Shard, ShardSet, SoupCensus},
    life::{Error, Result},
    request::{Setup, Source},
};

/// The census of 10^12 soups takes some tens of megabytes.
const MAX_BYTES: u64 = 256 << 20;

/// The root, the soups and the number of shards of a census that was split.
type Division = (String, Whole, u32);

pub(super) fn merge(files: &[Source], setup: &Setup) -> Result<SoupCensus> {
    let mut parts = Vec::new();
    let mut divisions = BTreeSet::new();
    for file in files {
        let read = text_of(file, setup).and_then(|text| censuses_in(&text, &mut divisions));
        parts.extend(read.map_err(|error| file.blame(error))?);
    }
    let sum = SoupCensus::sum(parts)?;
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

fn censuses_in(text: &str, divisions: &mut BTreeSet<Division>) -> Result<Vec<SoupCensus>> {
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
            divisions.insert((root.clone(), whole, shard.of()));
        }
        keys.into_census()
    };
    serde_json::Deserializer::from_str(text).into_iter().map(read).collect()
}
