//! From a file's bytes to text: unpacking gzip, and refusing what is not text at all.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::lines::Lines;
use crate::life::{Error, Result};

/// Any gzip file may unpack to this much.
const UNPACKED_ALLOWANCE: u64 = 256 << 20;
/// Past the allowance, a gzip file may unpack to this many times its size. A soup needs 5, and a bomb 1,000.
const MAX_EXPANSION: u64 = 32;

const GZIP: &[u8] = b"\x1f\x8b";
const PICTURE: &str = "this is a picture, not a pattern file";
const SIGNATURES: [(&[u8], &str); 7] = [
    (b"\x89PNG", PICTURE),
    (b"GIF87a", PICTURE),
    (b"GIF89a", PICTURE),
    (b"\xff\xd8\xff", PICTURE),
    (b"%PDF-", "this is a PDF document, not a pattern file"),
    (b"PK\x03\x04", "this is a zip archive; unpack it, and open a pattern file from it"),
    (b"{\\rtf", "this is rich text (RTF); save it as plain text"),
];

/// The lines of a file, and whether it is gzipped. If it is, only reading to the end checks them against its checksum.
pub(super) fn open<'a>(mut file: impl Read + 'a) -> Result<(Lines<'a>, bool)> {
    let mut opening = Vec::new();
    file.by_ref().take(6).read_to_end(&mut opening)?;
    if let Some((_, cause)) = SIGNATURES.iter().find(|(signature, _)| opening.starts_with(signature)) {
        return Err(Error::invalid(*cause));
    }
    let is_packed = opening.starts_with(GZIP);
    let mut bytes: Box<dyn Read + 'a> = Box::new(io::Cursor::new(opening).chain(file));
    if is_packed {
        bytes = Box::new(Unpacker { decoder: MultiGzDecoder::new(Counted { file: bytes, count: 0 }), unpacked: 0 });
    }
    let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
    Ok((Lines::new(Box::new(text)), is_packed))
}

struct Counted<'a> {
    file: Box<dyn Read + 'a>,
    count: u64,
}

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file.read(buffer).inspect(|&length| self.count += length as u64)
    }
}

struct Unpacker<'a> {
    decoder: MultiGzDecoder<Counted<'a>>,
    unpacked: u64,
}

impl Read for Unpacker<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unpacked > UNPACKED_ALLOWANCE.max(MAX_EXPANSION * self.decoder.get_ref().count) {
            let limit = format!("{} MiB, or {MAX_EXPANSION} times its size", UNPACKED_ALLOWANCE >> 20);
            let cause = format!("this gzip file is too large: it unpacks to more than the limit of {limit}");
            return Err(io::Error::other(Error::too_large(cause)));
        }
        let damaged =
            |error: io::Error| io::Error::new(error.kind(), format!("the gzip data is damaged or cut off: {error}"));
        self.decoder.read(buffer).map_err(damaged).inspect(|&length| self.unpacked += length as u64)
    }
}
