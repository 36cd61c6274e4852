//! Any file: detection, gzip, patterns with no header, and many patterns in one.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    still_life::Pattern::read_each(bytes, &Default::default()).for_each(drop);
    still_life_fuzz::read_and_write_back("", bytes);
});
