//! What was made with a released version keeps working. Nothing under `tests/released/` is ever edited.

#[path = "../released/a1ecba4/program.rs"]
#[rustfmt::skip]
mod first_program;
#[path = "../released/9bfe760/program.rs"]
#[rustfmt::skip]
mod second_program;

use std::{collections::BTreeMap, fs};

use serde_json::Value;

use crate::support::{
    Sandbox, pipe,
    published::{counted, published},
    run,
};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released");

fn released(name: &str) -> Vec<u8> {
    fs::read(format!("{FOLDER}/{name}")).expect(name)
}

fn text(name: &str) -> String {
    String::from_utf8(released(name)).unwrap()
}

#[test]
fn programs_on_the_public_api_run() {
    first_program::main().unwrap();
    second_program::main().unwrap();
}

/// `files.jsonl` holds what that version's `convert --json` printed for each file.
#[test]
fn a_file_in_each_format_reads_as_it_did() {
    let then = text("a1ecba4/files.jsonl");
    assert_eq!(then.lines().count(), 11);
    for then in then.lines().map(|line| line.parse::<Value>().unwrap()) {
        let file = then["file"].as_str().unwrap();
        let now = pipe(released(&format!("a1ecba4/files/{file}")), "convert - --json").exits(0).json();
        for (key, value) in then.as_object().unwrap().iter().filter(|(key, _)| *key != "file") {
            assert_eq!(&now[key], value, "{file}: {key}");
        }
    }
}

#[test]
fn shards_merge_with_each_other_and_with_new_ones() {
    let new = run("count --cells 13 --shard 3/3 --json").exits(0).stdout.into_bytes();
    for third in [released("a1ecba4/shards/3.json"), new] {
        let shards = [released("a1ecba4/shards/1.json"), released("a1ecba4/shards/2.json"), third].concat();
        let sum = pipe(shards, "count --merge - --json").exits(0).json();
        assert_eq!(counted(&sum, "strict"), published("strict")[..13]);
        assert_eq!(counted(&sum, "pseudo"), published("pseudo")[..13]);
    }
}

/// Each flag is read, with its value, before `--help` ends the command.
#[test]
fn every_flag_is_still_taken() {
    let (sandbox, flags) = (Sandbox::new(), text("9bfe760/flags.txt"));
    assert_eq!(flags.lines().count(), 64);
    // For each command, the ways to write each of its flags.
    let mut commands: BTreeMap<&str, Vec<Vec<String>>> = BTreeMap::new();
    for (flag, takers) in flags.lines().skip(1).map(|line| line.split_once(": ").unwrap()) {
        let (names, values) = flag.split_once(' ').unwrap_or((flag, ""));
        let ways = names.split(',').flat_map(|name| values.split(' ').map(move |value| format!("{name} {value}")));
        for command in takers.split(' ') {
            commands.entry(command).or_default().push(ways.clone().collect());
            if !names.starts_with("--") {
                let help = sandbox.run(&format!("{command} --help")).stdout;
                assert!(help.contains(&names.replace(',', ", ")), "{command} {names}");
            }
        }
    }
    for (command, flags) in commands {
        for round in 0..flags.iter().map(Vec::len).max().unwrap() {
            let written = Vec::from_iter(flags.iter().filter_map(|ways| ways.get(round).cloned())).join(" ");
            let ran = sandbox.run(&format!("{command} {written} --help"));
            assert_eq!(ran.code, 0, "{command} {written}: {}", ran.stderr);
        }
    }
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        assert!(run(&format!("completions {shell}")).exits(0).stdout.contains("stabilize"));
    }
    for flag in ["-V", "--version", "-h", "help check"] {
        assert!(run(flag).exits(0).stdout.contains("still-life"));
    }
}

/// Whether what is printed now has all that was printed then. A string such as `<number>` stands for any of that type.
fn keeps(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            then.iter().all(|(key, then)| now.get(key).is_some_and(|now| keeps(now, then)))
        }
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| keeps(now, then))
        }
        _ => match then.as_str() {
            Some("<bool>") => now.is_boolean(),
            Some("<number>") => now.is_number(),
            Some("<string>") => now.is_string(),
            Some("<array>") => now.is_array(),
            Some("<object>") => now.is_object(),
            _ => now == then,
        },
    }
}

/// Runs one paragraph of `commands.txt`, and says how the answer differs.
fn repeat(sandbox: &Sandbox, paragraph: &str) -> Result<(), String> {
    let [command, exit, ref printed @ ..] = Vec::from_iter(paragraph.lines())[..] else { panic!("{paragraph}") };
    let (arguments, input) = command.split_once(" <<< ").unwrap_or((command, ""));
    let ran = sandbox.pipe(input.replace("\\n", "\n"), arguments);
    let differs =
        |how: String| format!("{command}\n{how}\nexit {}\n{:.3000}{:.1000}", ran.code, ran.stdout, ran.stderr);
    if exit != format!("exit {}", ran.code) {
        return Err(differs(format!("should {exit}")));
    }
    let parse = |line: &str| line.parse().unwrap_or_else(|_| Value::from(line));
    let (mut unmatched, mut further) = (Vec::from_iter(ran.stdout.lines().map(parse)), 0);
    for line in printed {
        if let Some(count) = line.strip_suffix(" more") {
            further = count.parse().unwrap();
        } else {
            let place = unmatched.iter().position(|now| keeps(now, &parse(line)));
            unmatched.remove(place.ok_or_else(|| differs(format!("should print {line}")))?);
        }
    }
    if unmatched.len() == further { Ok(()) } else { Err(differs(format!("should print {further} further lines"))) }
}

/// Among them are those that open each file of that release, and merge its shards.
#[test]
fn every_command_answers_as_it_did() {
    let sandbox = Sandbox::new();
    for folder in ["files", "shards"] {
        fs::create_dir(sandbox.path(folder)).unwrap();
        for entry in fs::read_dir(format!("{FOLDER}/9bfe760/{folder}")).unwrap().map(Result::unwrap) {
            fs::copy(entry.path(), sandbox.path(folder).join(entry.file_name())).unwrap();
        }
    }
    let commands = text("9bfe760/commands.txt");
    let paragraphs = Vec::from_iter(commands.split("\n\n").skip(1));
    assert!(paragraphs.len() > 90);
    let faults = Vec::from_iter(paragraphs.iter().filter_map(|paragraph| repeat(&sandbox, paragraph).err()));
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn keys_may_be_added_and_nothing_else_may_change() {
    let then: Value = r#"{"a": {"b": "<number>"}, "c": [1], "d": null}"#.parse().unwrap();
    let keeps = |now: &str| keeps(&now.parse().unwrap(), &then);
    assert!(keeps(r#"{"a": {"b": 5, "new": 1}, "c": [1], "d": null, "new": 1}"#));
    assert!(!keeps(r#"{"a": {"b": 5}, "c": [1]}"#));
    assert!(!keeps(r#"{"a": {"b": "5"}, "c": [1], "d": null}"#));
    assert!(!keeps(r#"{"a": {"b": 5}, "c": [1, 2], "d": null}"#));
    assert!(!keeps(r#"{"a": {"b": 5}, "c": [2], "d": null}"#));
}
