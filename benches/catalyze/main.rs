//! Catalyst searches, as whole processes. Every list is checked against the known catalysts.
//!
//! `BARRISTER` names a build of Mitchell Riley's Barrister, to run beside ours. Without it, its times are those of
//! `limits.tsv`, scaled by the yardstick. `YARDSTICK` is as for the `stabilize` benchmark. If `BARRISTER_INPUTS` also
//! names its folder `inputs`, both run its own examples.

#[path = "../../tests/support/catalysts.rs"]
mod catalysts;
#[path = "../support/mod.rs"]
mod support;

use catalysts::{Case, SNARK_LIMITS, cases, lines, text};
use support::{Bench, best_of, row, timed};

/// Large enough that starting and sharing it out count for little.
const LONG: &str = "r-6.rle --contact 14 --active 7";

/// The seconds that a search takes, and its JSON.
fn search(bench: &Bench, arguments: &str) -> (f64, String) {
    timed(&mut bench.still_life(&format!("catalyze {arguments} --json")))
}

fn nodes(stdout: &str) -> f64 {
    lines(stdout).1["nodes"].as_f64().unwrap()
}

fn lists(bench: &Bench) {
    for case in cases() {
        let (seconds, stdout) = search(bench, &format!("{} {}", case.file, case.flags()));
        case.check(&stdout, false);
        row(
            &format!("`{}`: all {} catalysts, proven smallest", case.file, lines(&stdout).0.len()),
            format!("{seconds:.2} s"),
            "10 s",
        );
    }
    let (seconds, stdout) = search(bench, &format!("snark.rle {SNARK_LIMITS} --require snark-block.rle"));
    assert!(lines(&stdout).0.iter().any(|one| one["population"] == 31 && one["ships"][0]["direction"] == "SE"));
    row("The Snark", format!("{seconds:.2} s"), "30 s");
}

/// Barrister is not asked to complete its results, which ours always does.
fn barrister_seconds(bench: &Bench, program: &str, case: &Case) -> f64 {
    let Case { contact, duration, rest, active, .. } = case;
    let (window, pattern) = (duration + rest - 1, text(&case.file));
    let file = format!(
        "first-active-range = [0, {contact}]\nactive-window-range = [0, {window}]\nmin-stable-interval = {rest}\n\
         max-active-cells = {active}\nstabilise-results = false\nprint-summary = false\npattern = '''\n{pattern}'''\n"
    );
    std::fs::write(bench.path("search.toml"), file).unwrap();
    let (seconds, stdout) = timed(&mut bench.command(program, "search.toml"));
    assert!(stdout.contains("Winner"));
    seconds
}

fn barrister(bench: &Bench) {
    let program = std::env::var("BARRISTER").map_err(|_| bench.yardstick());
    let (mut ours, mut theirs) = (0.0, 0.0);
    for (case, yardsticks) in cases().iter().filter_map(|case| Some((case, case.barrister?))) {
        let (seconds, stdout) = search(bench, &format!("{} {} --first --threads 1", case.file, case.flags()));
        case.check(&stdout, true);
        ours += seconds;
        theirs += match &program {
            Ok(program) => barrister_seconds(bench, program, case),
            Err(yardstick) => yardstick * yardsticks,
        };
    }
    let source = if program.is_ok() { "Barrister" } else { "Barrister's recorded times" };
    let measured = format!("{:.1}× ({ours:.2} s; {theirs:.1} s)", theirs / ours);
    row(&format!("The six Life problems, one thread, against {source}"), measured, "4×");
}

/// Barrister's examples. Those that would take it hours have a shorter `first-active-range` and fewer active cells.
const EXAMPLES: [(&str, Option<(&str, u32)>); 9] = [
    ("eater2", None),
    ("glancingtest", None),
    ("glider", None),
    ("minimal", None),
    ("snark", None),
    ("herschel", Some(("[0, 8]", 7))),
    ("hf", Some(("[0, 5]", 6))),
    ("hiverobber", Some(("[6, 14]", 6))),
    ("r", Some(("[1, 10]", 5))),
];

/// Barrister completes nothing, and ours takes the first completion of each history.
fn examples(bench: &Bench) {
    let (Ok(program), Ok(folder)) = (std::env::var("BARRISTER"), std::env::var("BARRISTER_INPUTS")) else {
        return row("Barrister's own examples", "not run: set `BARRISTER` and `BARRISTER_INPUTS`", "25×");
    };
    let (mut all_ours, mut all_theirs) = (0.0, 0.0);
    for (name, cut) in EXAMPLES {
        let mut keys = vec!["stabilise-results = false".to_owned(), "print-summary = false".to_owned()];
        if let Some((contact, active)) = cut {
            keys.extend([format!("first-active-range = {contact}"), format!("max-active-cells = {active}")]);
        }
        let file = std::fs::read_to_string(format!("{folder}/{name}.toml")).unwrap();
        let is_kept = |line: &&str| !keys.iter().any(|key| key.split(' ').next() == line.split(' ').next());
        let lines = keys.iter().map(String::as_str).chain(file.lines().filter(is_kept));
        std::fs::write(bench.path("example.toml"), Vec::from_iter(lines).join("\n")).unwrap();
        let ours = search(bench, "example.toml --threads 1").0;
        let (theirs, stdout) = timed(&mut bench.command(&program, "example.toml"));
        assert!(stdout.contains("Winner"));
        row(&format!("Barrister's `{name}`"), format!("{:.1}× ({ours:.2} s; {theirs:.1} s)", theirs / ours), "");
        all_ours += ours;
        all_theirs += theirs;
    }
    row("Barrister's own examples together, one thread", format!("{:.1}×", all_theirs / all_ours), "25×");
}

fn threads(bench: &Bench) {
    let [one, two] = best_of(2, [1, 2], |threads| search(bench, &format!("{LONG} --threads {threads}")).0);
    row("Two threads against one", format!("{:.2}×", one / two), "1.8×");
}

fn shards(bench: &Bench) {
    let runs = Vec::from_iter((1..=16).map(|shard| search(bench, &format!("{LONG} --threads 1 --shard {shard}/16"))));
    let unevenness = |sizes: Vec<f64>| 16.0 * sizes.iter().copied().fold(0.0, f64::max) / sizes.iter().sum::<f64>();
    let seconds = unevenness(runs.iter().map(|run| run.0).collect());
    let nodes = unevenness(runs.iter().map(|run| nodes(&run.1)).collect());
    row("The slowest of 16 shards against their mean (and in nodes)", format!("{seconds:.2}× ({nodes:.2}×)"), "2×");
    let glider =
        |flags: String| self::nodes(&search(bench, &format!("glider --active 5 --first --threads 1 {flags}")).1);
    let sum: f64 = (1..=640).map(|shard| glider(format!("--shard {shard}/640"))).sum();
    row("The nodes of 640 shards against one run's", format!("{:.2}×", sum / glider(String::new())), "2×");
}

fn memory(bench: &Bench) {
    row("Peak memory", format!("{:.0} MB", bench.peak_megabytes(&format!("catalyze {LONG}"))), "200 MB");
}

fn rules(bench: &Bench) {
    let rules = ["B3/S23", "B36/S23", "B34z/S23"];
    let seconds_a_node = best_of(2, rules, |rule| {
        let (seconds, stdout) = search(bench, &format!("r-6.rle --contact 14 --first --threads 1 --rule {rule}"));
        seconds / nodes(&stdout)
    });
    row("Nodes a second in Life, one thread", format!("{:.2} million", 1e-6 / seconds_a_node[0]), "");
    for (rule, seconds) in rules.iter().zip(seconds_a_node).skip(1) {
        row(&format!("{rule} against Life, in nodes a second"), format!("{:.2}", seconds_a_node[0] / seconds), "0.5");
    }
}

fn main() {
    let bench = Bench::new();
    for file in cases().iter().map(|case| case.file.as_str()).chain(["snark.rle", "snark-block.rle"]) {
        std::fs::write(bench.path(file), text(file)).unwrap();
    }
    bench.run_wanted(&[
        ("lists", lists),
        ("barrister", barrister),
        ("examples", examples),
        ("threads", threads),
        ("shards", shards),
        ("memory", memory),
        ("rules", rules),
    ]);
}
