//! Searches for conduits, as whole processes. Every list is checked against the known conduits.
//!
//! `LIGHTCONE` names a build of Mitchell Riley's LightCone, and `LIGHTCONE_EXAMPLES` the folder of its examples. The
//! section `lightcone` needs both. `YARDSTICK` is as for the `stabilize` benchmark.

#[path = "../../tests/support/conduits.rs"]
mod conduits;
#[path = "../support/mod.rs"]
mod support;

use std::collections::BTreeSet;

use conduits::{Search, searches};
use still_life::{Pattern, Point};
use support::{Bench, best_of, row, timed};

fn search(bench: &Bench, search: &Search, flags: &str) -> f64 {
    std::fs::write(bench.path("input.rle"), search.input).unwrap();
    let (seconds, stdout) = timed(&mut bench.still_life(&format!("conduit input.rle {} {flags} --json", search.flags)));
    search.check(&stdout);
    seconds
}

fn probe(bench: &Bench) {
    let yardstick = bench.yardstick();
    for (case, probe) in searches().iter().filter_map(|case| Some((case, case.probe? * yardstick))) {
        let seconds = search(bench, case, "--threads 1");
        row(
            &format!("`{}`, one thread, against the probe", case.name),
            format!("{:.1}× ({seconds:.2} s; {probe:.1} s)", probe / seconds),
            "4×",
        );
    }
}

fn fx77(bench: &Bench) {
    let seconds = search(bench, &searches()[3], "--threads 1");
    row("Fx77 from the bare Herschel, exhaustively, one thread", format!("{seconds:.0} s"), "60 s");
}

fn first(bench: &Bench) {
    row(
        "`conduit herschel`, to its first conduit",
        format!("{:.2} s", bench.seconds("conduit herschel --count 1")),
        "5 s",
    );
}

fn threads(bench: &Bench) {
    let [one, two] = best_of(2, [1, 2], |threads| search(bench, &searches()[2], &format!("--threads {threads}")));
    row("Two threads against one", format!("{:.2}×", one / two), "1.8×");
}

fn memory(bench: &Bench) {
    row("Peak memory", format!("{:.0} MB", bench.peak_megabytes("conduit herschel --most 2")), "1,000 MB");
}

/// The cells of a reaction, wherever it lies.
fn shape(rle: &str) -> Vec<Point> {
    let pattern: Pattern = rle.parse().unwrap();
    let bounds = pattern.bounds().unwrap();
    pattern.live_cells().unwrap().iter().map(|cell| Point::new(cell.x - bounds.x, cell.y - bounds.y)).collect()
}

fn lightcone(bench: &Bench) {
    let (Ok(program), Ok(examples)) = (std::env::var("LIGHTCONE"), std::env::var("LIGHTCONE_EXAMPLES")) else {
        return row("LightCone's examples", "not run: set `LIGHTCONE` and `LIGHTCONE_EXAMPLES`", "1×");
    };
    // Its commit f8bb15e passes over the syringe's filter, so most of what it lists for that is not wanted.
    for name in ["thessalonic", "syringe"] {
        std::fs::copy(format!("{examples}/{name}.toml"), bench.path("search.toml")).unwrap();
        let (theirs, stdout) = timed(&mut bench.command(&program, "search.toml"));
        let winners = BTreeSet::from_iter(stdout.lines().filter_map(|line| line.strip_prefix("Winner: ")).map(shape));
        let (ours, stdout) = timed(&mut bench.still_life("conduit search.toml --threads 1 --json"));
        let objects = stdout.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
        let listed = BTreeSet::from_iter(objects.filter_map(|object| Some(shape(object["reactions"][0].as_str()?))));
        let found = format!(
            "{} of its {} results, among {}",
            winners.intersection(&listed).count(),
            winners.len(),
            listed.len()
        );
        row(
            &format!("`{name}.toml`, one thread, against LightCone"),
            format!("{:.1}× ({ours:.2} s; {theirs:.2} s); {found}", theirs / ours),
            "1×",
        );
    }
}

fn main() {
    Bench::new().run_wanted(&[
        ("probe", probe),
        ("fx77", fx77),
        ("first", first),
        ("threads", threads),
        ("memory", memory),
        ("lightcone", lightcone),
    ]);
}
