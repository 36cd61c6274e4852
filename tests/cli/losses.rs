//! An output never takes the place of an input, or of finished work, with less than that held.

use std::{fs::File, process::Command};

use crate::support::Sandbox;

const CODES: &str = "xs4_33\nxs4_3\nxs6_696\n";
const SHARD: &str = "catalyze glider --contact 1 --active 2 --shard";

#[test]
fn an_input_with_a_bad_pattern_is_kept_under_any_name() {
    let sandbox = Sandbox::new();
    sandbox.write("codes.apg", CODES);
    std::fs::hard_link(sandbox.path("codes.apg"), sandbox.path("link.apg")).unwrap();
    sandbox.run("convert codes.apg --each -o ./codes.apg").exits(2).says("the results are in ./codes.partial.apg");
    sandbox.run("convert link.apg --each -o codes.apg").exits(2).says("codes.partial-2.apg");
    let mut redirected = Command::new(env!("CARGO_BIN_EXE_still-life"));
    redirected.current_dir(sandbox.path("")).args("convert - --each -o codes.apg".split(' '));
    assert_eq!(
        redirected.stdin(File::open(sandbox.path("codes.apg")).unwrap()).output().unwrap().status.code(),
        Some(2)
    );
    assert_eq!(sandbox.read("codes.apg"), CODES);
    assert_eq!(sandbox.read("codes.partial.apg"), "xs4_33\nxs6_696\n");
}

#[test]
fn an_input_is_replaced_only_if_each_of_its_patterns_has_an_answer() {
    let sandbox = Sandbox::new();
    let drawings = "x = 2, y = 2\n2o$o!\nx = 3, y = 2\n3o$3o!\n";
    sandbox.write("drawings.rle", drawings);
    sandbox.run("complete drawings.rle --each -o drawings.rle").exits(1).says("left as it was");
    sandbox.run("complete drawings.rle -o drawings.rle").exits(2).says("more patterns than the first");
    assert_eq!(sandbox.read("drawings.rle"), drawings);
    sandbox.run("complete drawings.rle --each --nearest -o drawings.rle").exits(0);
    assert_eq!(sandbox.run("check drawings.rle --each --json").exits(0).stdout.lines().count(), 2);
}

#[test]
fn a_picture_or_a_list_does_not_replace_what_it_was_made_from() {
    let sandbox = Sandbox::new();
    sandbox.run("convert glider -o photo.png").exits(0);
    sandbox.run("convert glider -o glider.rle").exits(0);
    sandbox.run("convert glider -o problem --format rle").exits(0);
    for command in [
        "mosaic photo.png --size 16 -o photo.png",
        "catalyze glider.rle --count 1 -o glider.rle",
        "catalyze r-pentomino --contact 1 --active 1 --to glider.rle -o glider.rle",
        "conduit r-pentomino --most 0 --to glider.rle -o glider.rle",
    ] {
        sandbox.run(command).exits(2).says("is an input, which -o would erase");
    }
    sandbox.run("complete problem --export problem").exits(2).says("would overwrite");
}

#[test]
fn a_shard_that_is_stopped_does_not_replace_its_whole_self() {
    let sandbox = Sandbox::new();
    // Of so many, most are empty, and no longer than what a stopped one writes.
    for name in ["1/1 -o all.json", "1/1 -o all.json.gz", "977/1000 -o one.json"] {
        sandbox.run(&format!("{SHARD} {name}")).exits(0);
        let file = sandbox.path(name.rsplit(' ').next().unwrap());
        let whole = std::fs::read(&file).unwrap();
        let stopped = format!("catalyze glider --active 9 --timeout 0 --shard {name}");
        sandbox.run(&stopped).exits(3).says("left as it was");
        assert_eq!(std::fs::read(&file).unwrap(), whole, "{name}");
    }
    sandbox.write("less.json", "");
    sandbox.run("catalyze glider --active 9 --timeout 0 -o less.json").exits(3);
    assert!(sandbox.read("less.json").contains("\"exhaustive\":false"));
}

#[test]
fn a_merge_tells_a_filtered_list_from_an_unfinished_run_and_refuses_an_unknown_status() {
    let sandbox = Sandbox::new();
    let list = sandbox.run(&format!("{SHARD} 1/1 --json")).exits(0).stdout;
    let lines = Vec::from_iter(list.lines());
    let merge = |text: String| sandbox.pipe(text, "catalyze --merge -").exits(2);
    for filtered in [lines[..1].join("\n"), lines[1..].join("\n")] {
        assert!(!merge(filtered).says("filtered").stderr.contains("did not finish"));
    }
    merge(sandbox.pipe(&*list, "select - --json").stdout).says("filtered by `select`");
    merge(list.replace("\"optimal\"", "\"superb\"")).says("superb");
    merge(list.replace("\"optimal\"", "\"still\"")).says("optimal or feasible, not still");
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_is_written_although_standard_output_is_full() {
    let sandbox = Sandbox::new();
    for (arguments, file) in
        [("census --soups 3", "census.json"), ("catalyze glider --contact 1 --active 2 --json", "list.json")]
    {
        let mut command = Command::new(env!("CARGO_BIN_EXE_still-life"));
        command.current_dir(sandbox.path("")).args(arguments.split(' ')).args(["-o", file]);
        let ran = command.stdout(File::options().write(true).open("/dev/full").unwrap()).output().unwrap();
        assert!(ran.status.code() == Some(2) && String::from_utf8_lossy(&ran.stderr).contains("standard output"));
        assert!(sandbox.read(file).contains("\"count\""));
    }
}
