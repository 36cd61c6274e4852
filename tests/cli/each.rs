//! `--each`, and one command's output as another's input.

use serde_json::Value;

use crate::support::{Ran, Sandbox, pipe, published::published, run};

fn column(ran: &Ran, key: &str) -> Vec<Value> {
    ran.stdout.lines().map(|line| line.parse::<Value>().unwrap()[key].clone()).collect()
}

#[test]
fn a_list_is_checked_line_by_line() {
    let list = run("count --cells 9 --list --only strict").exits(0).stdout;
    let checked = pipe(list.clone(), "check - --each --json").exits(0);
    assert_eq!(column(&checked, "apgcode"), Vec::from_iter(list.lines()));
    assert_eq!(column(&checked, "line"), Vec::from_iter(1..=published("strict")[..9].iter().sum::<u64>()));
    assert_eq!(
        pipe(list, "check - --json").exits(0).says("only the first is read, without --each").json()["still"],
        true
    );
}

#[test]
fn json_goes_from_command_to_command() {
    let made = run("generate --size 12 --count 5 --rule HighLife --seed 1 --json").exits(0);
    let checked = pipe(made.stdout.clone(), "check - --each --json").exits(0);
    let ran = pipe(checked.stdout.clone(), "run - -g 3 --each --json").exits(0);
    assert_eq!(column(&checked, "rle"), column(&made, "rle"));
    assert_eq!(column(&ran, "population"), column(&made, "population"));
    assert_eq!(column(&ran, "rule"), ["B36/S23"; 5]);
    assert_eq!(pipe(made.stdout, "check - --json").exits(0).says("--each").json()["rule"], "B36/S23");
    let exhausted = run("generate --size 3 --count 10 --json").exits(1).stdout;
    assert_eq!(pipe(exhausted, "check - --each --json").exits(0).stdout.lines().count(), 4);
}

#[test]
fn a_bad_one_is_reported_and_the_rest_go_on() {
    let list = "xs4_33\nxs4_3\nxp2_7\nxs4_33/b03s23\nxs5_253\n";
    let checked = pipe(list, "check - --each --json").exits(2);
    assert_eq!(column(&checked, "still"), [true, false, true]);
    checked.says("standard input: line 2: the apgcode promises").says("standard input: line 4: ");
    assert!(pipe("xs4_33\nxp2_7", "check - --each").exits(1).stdout.contains("standard input: line 2: not still"));
    pipe("", "check - --each").exits(2).says("no pattern");
}

#[test]
fn all_results_go_to_one_file() {
    let sandbox = Sandbox::new();
    sandbox.write("codes.txt", "xs4_33\nxq4_153\nxp2_7\n");
    sandbox.run("convert codes.txt --each -o all.rle.gz").exits(0);
    sandbox.run("run all.rle.gz --each -g 1 -o all.apg").exits(0).says(": generation 1: 5 cells");
    assert_eq!(sandbox.read("all.apg"), sandbox.read("codes.txt"));
    sandbox.run("convert codes.txt --each -o all.png").exits(2).says("only as RLE");
    sandbox.run("check codes.txt --each -o all.png").exits(2).says("one pattern");
    sandbox.pipe("xs4_3", "convert - --each -o all.apg").exits(2);
    assert_eq!(sandbox.read("all.apg"), sandbox.read("codes.txt"), "with no result, the old file stays");
}

#[test]
fn every_search_gives_what_it_gives_for_each_pattern_alone() {
    let patterns = ["x = 3, y = 1\n3o!\n", "x = 4, y = 4\n2o$o$3bo$2b2o!\n"];
    for command in
        ["soup - --margin 2", "generate - --margin 2", "stabilize - --margin 2", "complete - --margin 2", "shrink -"]
    {
        let command = format!("{command} --seed 1 --json");
        let alone = patterns.map(|pattern| pipe(pattern, &command).exits(0).json()["population"].clone());
        assert_eq!(column(&pipe(patterns.concat(), &format!("{command} --each")).exits(0), "population"), alone);
    }
    run("soup --size 8 --each").exits(2);
}

#[test]
fn the_last_line_needs_no_end() {
    for flags in ["--json", "--format apgcode", "--format rle", "--format cells", "--format life106"] {
        let text = run(&format!("convert xs4_33 {flags}")).exits(0).stdout;
        assert_eq!(pipe(text.trim_end(), "check - --each --json").exits(0).json()["name"], "block", "{flags}");
    }
}
