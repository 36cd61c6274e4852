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

/// The cells of a pattern, moved by so much each way and rolled onto LightCone's torus.
fn rolled(rle: &str, by: i64) -> BTreeSet<Point> {
    let cells = rle.parse::<Pattern>().unwrap().live_cells().unwrap();
    cells.iter().map(|cell| Point::new((cell.x + by).rem_euclid(64), (cell.y + by).rem_euclid(64))).collect()
}

/// Whether the syringe's block is back in its place. LightCone's commit f8bb15e passes over that filter.
fn passes_syringe_filter(bench: &Bench, rle: &str) -> bool {
    std::fs::write(bench.path("winner.rle"), format!("x = 0, y = 0\n{rle}")).unwrap();
    let later = rolled(&timed(&mut bench.still_life("run winner.rle -g 170")).1, 0);
    [(30, 34), (31, 34), (30, 35), (31, 35)].into_iter().all(|(x, y)| later.contains(&Point::new(x, y)))
}

fn lightcone(bench: &Bench) {
    let (Ok(program), Ok(examples)) = (std::env::var("LIGHTCONE"), std::env::var("LIGHTCONE_EXAMPLES")) else {
        return row("LightCone's examples", "not run: set `LIGHTCONE` and `LIGHTCONE_EXAMPLES`", "1×");
    };
    // Each with its `pattern-center`, which LightCone prints at 32,32.
    for (name, centre) in [("thessalonic", 30), ("syringe", 25), ("p88", 0)] {
        std::fs::copy(format!("{examples}/{name}.toml"), bench.path("search.toml")).unwrap();
        let (theirs, stdout) = timed(&mut bench.command(&program, "search.toml"));
        let winners = stdout.lines().filter_map(|line| line.strip_prefix("Winner: "));
        let winners = winners.filter(|rle| name != "syringe" || passes_syringe_filter(bench, rle));
        let winners = BTreeSet::from_iter(winners.map(|rle| rolled(rle, 0)));
        let (ours, stdout) = timed(&mut bench.still_life("conduit search.toml --threads 1 --json"));
        let objects = stdout.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
        let listed = objects.filter_map(|object| Some(rolled(object["reactions"][0].as_str()?, 32 - centre)));
        let listed = BTreeSet::from_iter(listed);
        let shared = winners.intersection(&listed).count();
        let found = format!("{shared} of its {} results, among {}", winners.len(), listed.len());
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
