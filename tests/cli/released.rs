//! What was made with a released version keeps working. Nothing under `tests/released/` is ever edited.

#[path = "../released/a1ecba4/program.rs"]
#[rustfmt::skip]
mod program;

use std::fs;

use serde_json::Value;

use crate::support::{
    pipe,
    published::{counted, published},
    run,
};

fn released(name: &str) -> Vec<u8> {
    fs::read(format!("{}/tests/released/a1ecba4/{name}", env!("CARGO_MANIFEST_DIR"))).expect(name)
}

#[test]
fn a_program_on_the_public_api_runs() {
    program::main().unwrap();
}

/// `files.jsonl` holds what that version's `convert --json` printed for each file.
#[test]
fn a_file_in_each_format_reads_as_it_did() {
    let then = String::from_utf8(released("files.jsonl")).unwrap();
    assert_eq!(then.lines().count(), 11);
    for then in then.lines().map(|line| line.parse::<Value>().unwrap()) {
        let file = then["file"].as_str().unwrap();
        let now = pipe(released(&format!("files/{file}")), "convert - --json").exits(0).json();
        for (key, value) in then.as_object().unwrap().iter().filter(|(key, _)| *key != "file") {
            assert_eq!(&now[key], value, "{file}: {key}");
        }
    }
}

#[test]
fn shards_merge_with_each_other_and_with_new_ones() {
    let new = run("count --cells 13 --shard 3/3 --json").exits(0).stdout.into_bytes();
    for third in [released("shards/3.json"), new] {
        let shards = [released("shards/1.json"), released("shards/2.json"), third].concat();
        let sum = pipe(shards, "count --merge - --json").exits(0).json();
        assert_eq!(counted(&sum, "strict"), published("strict")[..13]);
        assert_eq!(counted(&sum, "pseudo"), published("pseudo")[..13]);
    }
}
