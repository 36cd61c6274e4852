//! A board in the fragment of an address: `board=1.`, then its RLE, deflated, in URL-safe Base64.
//!
//! People keep links, so version 1 must stay readable for good.

use std::io::{Read, Write};

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};

use crate::{
    life::{Error, Result},
    workbench::message::MAX_MESSAGE_BYTES,
};

const PREFIX: &str = "board=1.";
/// Browsers take addresses of about twice this length.
const MAX_LENGTH: usize = 500_000;
const MARK: &[u8] = b"#board=";

pub(super) fn encode(rle: &str) -> Result<String> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    for chunk in rle.as_bytes().chunks(1 << 16) {
        encoder.write_all(chunk)?;
        check_length(encoder.get_ref().len())?;
    }
    let bytes = encoder.finish()?;
    check_length(bytes.len())?;
    Ok(format!("{PREFIX}{}", URL_SAFE_NO_PAD.encode(bytes)))
}

fn check_length(bytes: usize) -> Result<()> {
    if bytes / 3 * 4 > MAX_LENGTH {
        return Err(Error::too_large("this board is too large for a link; save it as a file instead"));
    }
    Ok(())
}

/// The fragment of a link among other words. One in a pattern's comments is only a remark about that pattern.
pub(super) fn find(text: &[u8]) -> Option<&str> {
    let lines = text.split(|byte| b"\r\n".contains(byte)).filter(|_| text.len() < 2 * MAX_LENGTH);
    let is_comment = |line: &[u8]| matches!(line.trim_ascii_start(), [b'!', ..] | [b'#', _, b' ' | b'\t', ..]);
    lines.filter(|line| !is_comment(line)).find_map(|line| {
        let fragment = &line[line.windows(MARK.len()).position(|window| window == MARK)? + 1..];
        // The full stop after the version is the only one: any other ends a sentence.
        let start = fragment.iter().position(|&byte| byte == b'.').map_or(fragment.len(), |stop| stop + 1);
        let data = fragment[start..].iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(byte));
        str::from_utf8(&fragment[..start + data.count()]).ok()
    })
}

pub(in crate::workbench) fn decode(fragment: &str) -> Result<Vec<u8>> {
    let unknown = || Error::unsupported("this link is damaged, or was made by a newer version of still-life");
    let damaged = || Error::invalid("this link is damaged; perhaps only part of it was copied");
    let bytes = URL_SAFE_NO_PAD.decode(fragment.strip_prefix(PREFIX).ok_or_else(unknown)?).map_err(|_| damaged())?;
    let mut rle = Vec::new();
    ZlibDecoder::new(bytes.as_slice()).take(MAX_MESSAGE_BYTES as u64).read_to_end(&mut rle).map_err(|_| damaged())?;
    if rle.len() == MAX_MESSAGE_BYTES || !rle.trim_ascii_end().ends_with(b"!") { Err(damaged()) } else { Ok(rle) }
}
