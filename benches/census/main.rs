//! Soups a second, and agreement, beside apgsearch, as whole processes.
//!
//! `APGSEARCH` names a folder of builds of apgsearch 5, each called `apgluxe-RULE-SYMMETRY`, such as
//! `apgluxe-b3s23-C1`. **Cut its uploads out before you build it.** It is run here in its testing mode, with no
//! verifying, so that it should not send anything even so.

#[path = "../support/mod.rs"]
mod support;

use std::{collections::BTreeMap, env, fs, path::Path};

use serde_json::Value;
use support::{Bench, best_of, row, timed};

const ROOT: &str = "k_bench";

fn ours(bench: &Bench, (rule, symmetry): (&str, &str), soups: u64, threads: u32) -> (f64, Value) {
    bench.json(&format!("census --soups {soups} --root {ROOT} --rule {rule} --symmetry {symmetry} --threads {threads}"))
}

/// Its seconds, and its haul as we read it.
fn theirs(bench: &Bench, (rule, symmetry): (&str, &str), soups: u64) -> (f64, Value) {
    let folder = env::var("APGSEARCH").expect("set APGSEARCH to the folder of apgsearch's builds");
    let program = Path::new(&folder).join(format!("apgluxe-{rule}-{symmetry}"));
    let arguments = format!("-n {soups} -s {ROOT} -t 1 -v 0 -p 1 -L 1");
    let seconds = timed(&mut bench.command(program.to_str().unwrap(), &arguments)).0;
    let mut files =
        fs::read_dir(bench.path("")).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let haul = files.find(|name| name.starts_with("log.")).expect("apgsearch writes a haul");
    let census = bench.json(&format!("census --merge {haul}")).1;
    fs::remove_file(bench.path(haul)).unwrap();
    (seconds, census)
}

fn counts(census: &Value) -> BTreeMap<&str, u64> {
    let rows = census["objects"].as_array().unwrap().iter();
    rows.map(|row| (row["apgcode"].as_str().unwrap(), row["count"].as_u64().unwrap())).collect()
}

fn compare(bench: &Bench, what: &str, soups_of: (&str, &str), soups: u64, runs: usize, target: &str) {
    let mut censuses = [Value::Null, Value::Null];
    let [our_seconds, their_seconds] = best_of(runs, [0, 1], |side| {
        let (seconds, census) =
            if side == 0 { ours(bench, soups_of, soups, 1) } else { theirs(bench, soups_of, soups) };
        censuses[side] = census;
        seconds
    });
    let [ours, theirs] = censuses.each_ref().map(counts);
    let differing = Vec::from_iter(ours.keys().chain(theirs.keys()).filter(|&code| ours.get(code) != theirs.get(code)));
    let same = ours.keys().filter(|code| !differing.contains(code)).count();
    let rate = |seconds: f64| soups as f64 / seconds;
    let speeds =
        format!("{:.1}× ({:.0} against {:.0})", their_seconds / our_seconds, rate(our_seconds), rate(their_seconds));
    row(&format!("{what}, soups a second over {soups}"), speeds, target);
    row("Of those, kinds of object with the same count", format!("{same} of {}", ours.len()), "");
}

fn life(bench: &Bench) {
    compare(bench, "Life, `C1`", ("b3s23", "C1"), 40_000, 2, "1.5×");
    compare(bench, "Life, `D8_1`", ("b3s23", "D8_1"), 15_000, 2, "1×");
}

fn isotropic(bench: &Bench) {
    compare(bench, "tlife, `C1`", ("b3s2-i34q", "C1"), 3_000, 1, "2×");
}

/// apgsearch takes seconds for each replicator, so it gets few soups unless `HIGHLIFE_SOUPS` says how many.
fn highlife(bench: &Bench) {
    let soups = env::var("HIGHLIFE_SOUPS").map_or(1_000, |soups| soups.parse().unwrap());
    compare(bench, "HighLife, `C1`", ("b36s23", "C1"), soups, 1, "50×");
    let seconds = ours(bench, ("b36s23", "C1"), 20_000, 1).0;
    row("HighLife, `C1`, our soups a second over 20000", format!("{:.0}", 20_000.0 / seconds), "as in Life");
}

fn scale(bench: &Bench) {
    let [one, two] = best_of(2, [1, 2], |threads| ours(bench, ("b3s23", "C1"), 60_000, threads).0);
    row("Two threads against one", format!("{:.2}×", one / two), "1.8×");
    let megabytes = bench.peak_megabytes(&format!("census --soups 200000 --root {ROOT}"));
    row("Memory at 200,000 soups", format!("{megabytes:.0} MB"), "200 MB");
    bench.seconds("soup --size 1024 --seed 1 -o large.rle");
    for (flag, grid) in [("", "the plane"), ("--wrap", "a torus")] {
        let (seconds, ash) = bench.json(&format!("census large.rle {flag}"));
        row(&format!("A 1024² soup on {grid}"), format!("{seconds:.2} s, lifespan {}", ash["lifespan"]), "");
    }
}

fn main() {
    Bench::new().run_wanted(&[("conway", life), ("isotropic", isotropic), ("highlife", highlife), ("scale", scale)]);
}
