//! Shrinking and welding, as whole processes. Sections: guns, boxes, eaters, p59, refusals, placements, map, threads,
//! drag, and the peer's cp-sat-guns, cp-sat-boxes and cp-sat-welds.
//!
//! Guns, boxes and p59 need Debian's `golly` package, or `GOLLY_DIR`. The peer's sections take minutes and run only when
//! they are named. They need a Python with OR-Tools (`pip install ortools`), which is `python3` unless `PYTHON` names
//! another.

#[path = "../../tests/golly/lexicon.rs"]
mod lexicon;
mod peer;
#[path = "../support/mod.rs"]
mod support;

use std::{env, fs, path::PathBuf, time::Instant};

use serde_json::Value;
use still_life::{Job, Pattern, Piece, Placement, Point, Turn, Weld, WeldMap, WeldMapOptions, WeldOptions};
use support::{Bench, best_of, median, row};

const EATERS: [&str; 3] = ["eater-1", "eater-2", "eater-5"];

fn main() {
    let bench = Bench::new();
    bench.run_wanted(&[
        ("guns", guns),
        ("boxes", boxes),
        ("eaters", eaters),
        ("p59", p59),
        ("refusals", refusals),
        ("placements", placements),
        ("map", map),
        ("threads", threads),
        ("drag", drag),
    ]);
    let peers: [support::Section; 3] =
        [("cp-sat-guns", peer::guns), ("cp-sat-boxes", peer::boxes), ("cp-sat-welds", peer::welds)];
    for (name, section) in peers {
        if env::args().any(|word| word == name || word == "cp-sat") {
            section(&bench);
        }
    }
}

/// The seconds and the output of a command that may end in any way.
fn timed(bench: &Bench, arguments: &str) -> (f64, String) {
    let start = Instant::now();
    let output = bench.still_life(arguments).args(["--seed", "1", "--json"]).output().unwrap();
    (start.elapsed().as_secs_f64(), String::from_utf8(output.stdout).unwrap())
}

fn search(bench: &Bench, arguments: &str) -> (f64, Value) {
    let (seconds, stdout) = timed(bench, arguments);
    (seconds, serde_json::from_str(&stdout).unwrap())
}

fn is_proven(json: &Value) -> bool {
    json["status"] == "optimal" || json["status"] == "impossible"
}

/// Reports on some named searches.
fn tally(what: &str, searches: impl Iterator<Item = (String, (f64, Value))>, target: &str) {
    let searches = Vec::from_iter(searches);
    let proven = searches.iter().filter(|(_, (_, json))| is_proven(json)).count();
    let middle = 1e3 * median(searches.iter().map(|(_, (seconds, _))| *seconds));
    let (name, (slowest, _)) = searches.iter().max_by(|a, b| a.1.0.total_cmp(&b.1.0)).unwrap();
    let times = format!("median {middle:.1} ms, slowest {:.1} ms ({name})", 1e3 * slowest);
    row(what, format!("{proven} of {} proven; {times}", searches.len()), target);
}

fn shrink(bench: &Bench, entry: &lexicon::Entry, flags: &str) -> (f64, Value) {
    fs::write(bench.path("entry.rle"), entry.rle()).unwrap();
    search(bench, &format!("shrink entry.rle {flags}"))
}

/// The Lexicon's complete guns. The two that are left out are diagrams of a reaction.
fn lexicon_guns() -> impl Iterator<Item = lexicon::Entry> {
    let is_gun = |name: &str| name.ends_with(" gun") && !["slide gun", "toggleable gun"].contains(&name);
    lexicon::entries().into_iter().filter(move |entry| is_gun(&entry.name))
}

fn guns(bench: &Bench) {
    let searches = lexicon_guns().map(|entry| (entry.name.clone(), shrink(bench, &entry, "")));
    tally("The Lexicon's guns", searches, "each in 3 s; aim 0.3 s");
}

fn boxes(bench: &Bench) {
    let oscillators = lexicon::oscillators().into_iter();
    let searches = oscillators.map(|entry| (entry.name.clone(), shrink(bench, &entry, "--minimize area")));
    tally("The Lexicon's oscillators, by area", searches, "each in 3 s; aim 0.1 s");
}

fn eaters(bench: &Bench) {
    let searches = EATERS.into_iter().map(|name| (name.into(), search(bench, &format!("shrink {name}"))));
    tally("Shrinking the three eaters", searches, "each in 1 s; aim 20 ms");
}

fn p59(bench: &Bench) {
    let golly = PathBuf::from(env::var_os("GOLLY_DIR").unwrap_or("/usr/share/golly".into()));
    fs::copy(golly.join("Patterns/Life/Guns/p59-gun-with-Snark-reflectors.rle"), bench.path("p59.rle")).unwrap();
    let (seconds, json) = search(bench, "shrink p59.rle --timeout 30 -o shrunk.rle");
    let saved = 2738 - json["population"].as_u64().unwrap();
    let later = |file: &str| bench.json(&format!("run {file} -g 10000")).1["population"].as_u64().unwrap();
    assert_eq!(later("shrunk.rle") + saved, later("p59.rle"), "it fires as before");
    let measured = format!("{} cells, {}, in {seconds:.2} s", json["population"], json["status"].as_str().unwrap());
    row("Golly's p59 gun, from 2,738 cells", measured, "2,655 in 30 s; aim: proven in 3 s");
}

fn refusals(bench: &Bench) {
    bench.seconds("soup --size 256 --seed 1 -o soup.rle");
    // The smallest known parent of a switch engine that lays blocks.
    fs::write(bench.path("puffer.rle"), "6bo$4bob2o$4bobo$4bo$2bo$obo!").unwrap();
    let times = ["puffer.rle", "replicator", "soup.rle -r B34/S34"].map(|input| {
        let (seconds, stdout) = timed(bench, &format!("shrink {input}"));
        assert!(stdout.is_empty(), "{input} is refused");
        format!("{input}: {seconds:.2} s")
    });
    row("Refusing what does not settle", times.join(", "), "");
}

/// The pieces and the placement of each row of `expected.tsv`, with its answer.
fn cases() -> Vec<([String; 2], Placement, String)> {
    let table = fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/weld/expected.tsv")).unwrap();
    let case = |line: &str| {
        let [first, second, turn, x, y, answer] = line.split(['\t', ',']).collect::<Vec<_>>()[..] else { panic!() };
        let at = Point::new(x.parse().unwrap(), y.parse().unwrap());
        ([first.into(), second.into()], Placement { turn: turn.parse().unwrap(), at }, answer.into())
    };
    table.lines().skip(1).map(case).collect()
}

fn weld(bench: &Bench, [first, second]: &[String; 2], Placement { turn, at }: Placement) -> (String, (f64, Value)) {
    let arguments = format!("{first} {second} --turn {turn} --at {},{}", at.x, at.y);
    let result = search(bench, &format!("weld {arguments}"));
    (arguments, result)
}

fn piece(name: &str) -> Piece {
    Piece::new(&Pattern::example(name).unwrap()).unwrap()
}

fn close_placements(first: &str, second: &str, turn: Option<Turn>) -> Vec<Placement> {
    let mut options = WeldMapOptions::default();
    options.turn = turn;
    WeldMap::new(&piece(first), &piece(second), &options).unwrap().placements().to_vec()
}

fn placements(bench: &Bench) {
    let searches = cases().into_iter().map(|(pieces, placement, answer)| {
        let (name, (seconds, json)) = weld(bench, &pieces, placement);
        assert_eq!(json["population"].as_u64(), answer.parse().ok(), "{name}");
        (name, (seconds, json))
    });
    tally("The welds of expected.tsv", searches, "each in 1 s; aim 20 ms");
    let pairs = EATERS.into_iter().flat_map(|first| EATERS.map(|second| [first, second].map(String::from)));
    let searches = pairs.flat_map(|pieces| {
        let some = close_placements(&pieces[0], &pieces[1], None).into_iter().step_by(53);
        some.map(move |placement| weld(bench, &pieces, placement))
    });
    tally("Every 53rd close placement of any two eaters", searches, "each in 1 s; aim 20 ms");
}

fn map(bench: &Bench) {
    let runs = Vec::from_iter((0..5).map(|_| timed(bench, "weld eater-1 eater-1 --turn cw --threads 1")));
    let all = Vec::from_iter(runs[0].1.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    let proven = all.iter().filter(|json| is_proven(json)).count();
    let (work, seconds) = (all.iter().filter(|json| json["rle"].is_string()).count(), median(runs.iter().map(|r| r.0)));
    let measured = format!("{proven} of {} proven, {work} work, in {seconds:.3} s", all.len());
    row("The map of two eater 1s, turned cw, one thread", measured, "3.6 s; aim 0.4 s");
}

fn threads(bench: &Bench) {
    let [one, two] = best_of(3, [1, 2], |threads| timed(bench, &format!("weld eater-1 eater-1 --threads {threads}")).0);
    row(
        "All eight turns, two threads against one",
        format!("{:.2}× ({one:.2} s, {two:.2} s)", one / two),
        "1.8×; aim 1.95×",
    );
}

/// What the page waits for when a piece is moved, in the library.
fn drag(_: &Bench) {
    let eater = piece("eater-1");
    let mut times =
        Vec::from_iter(close_placements("eater-1", "eater-1", Some(Turn::Cw)).into_iter().map(|placement| {
            let start = Instant::now();
            let mut weld = Weld::new(&eater, &eater, placement, &WeldOptions::default()).unwrap();
            while !weld.advance(100).finished && weld.best().is_none() {}
            weld.finish().unwrap();
            1e3 * start.elapsed().as_secs_f64()
        }));
    times.sort_by(f64::total_cmp);
    let measured = format!("median {:.2} ms, slowest {:.1} ms", times[times.len() / 2], times[times.len() - 1]);
    row("From a move to the first checked weld or the clash", measured, "in the page, 100 ms; aim 16 ms");
}
