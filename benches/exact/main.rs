//! Exact answers, as whole processes. Sections: cases, drawings, letters, threads, lines, first, large, anytime,
//! lexicon, slices and cp-sat.
//!
//! `lexicon` needs Debian's `golly` package, or `GOLLY_DIR`. `cp-sat` takes two minutes and runs only when it is named.
//! It needs a Python with OR-Tools (`pip install ortools`), which is `python3` unless `PYTHON` names another.

mod drawings;
#[path = "../../tests/golly/lexicon.rs"]
mod lexicon;
#[path = "../support/mod.rs"]
mod support;

use std::{
    env,
    fs::{self, File},
    time::Instant,
};

use serde_json::Value;
use still_life::{Board, Complete, CompleteOptions, Job, Method, Point, Rect, Rule, Stabilize, StabilizeOptions};
use support::{Bench, best_of, geometric_mean, median, row, timed};

const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/complete");
const DRAWINGS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/drawings");
const WINDOWS: [u32; 6] = [5, 8, 10, 12, 16, 20];

fn main() {
    let bench = Bench::new();
    for case in fs::read_dir(CASES).unwrap().map(Result::unwrap) {
        fs::copy(case.path(), bench.path(case.file_name())).unwrap();
    }
    bench.run_wanted(&[
        ("cases", cases),
        ("drawings", drawings),
        ("letters", letters),
        ("threads", threads),
        ("lines", lines),
        ("first", first),
        ("large", large),
        ("anytime", anytime),
        ("lexicon", lexicon),
        ("slices", slices),
    ]);
    if env::args().any(|word| word == "cp-sat") {
        cp_sat(&bench);
    }
}

fn board(bench: &Bench, name: &str, margin: u32) -> Board {
    Board::from_pattern(&fs::read_to_string(bench.path(name)).unwrap().parse().unwrap(), margin).unwrap()
}

fn save(bench: &Bench, name: &str, board: &Board) {
    fs::write(bench.path(name), board.to_pattern().to_rle().unwrap()).unwrap();
}

fn cells(Rect { x, y, width, height }: Rect) -> impl Iterator<Item = Point> {
    (y..y + height as i64).flat_map(move |y| (x..x + width as i64).map(move |x| Point::new(x, y)))
}

fn line(bench: &Bench, length: u32) -> String {
    let name = format!("line-{length}.rle");
    fs::write(bench.path(&name), format!("x = {length}, y = 1\n{length}o!")).unwrap();
    name
}

/// The seconds and the object of a search that may end in any way.
fn search(bench: &Bench, arguments: &str) -> (f64, Value) {
    let start = Instant::now();
    let output = bench.still_life(arguments).args(["--seed", "1", "--json"]).output().unwrap();
    (start.elapsed().as_secs_f64(), serde_json::from_slice(&output.stdout).unwrap())
}

fn verdict((seconds, json): &(f64, Value)) -> String {
    match json["status"].as_str().unwrap() {
        "optimal" => format!("{}, proven in {seconds:.3} s", json["population"]),
        "impossible" => format!("impossible, proven in {seconds:.3} s"),
        _ => format!("{}, lower bound {}, NOT proven in {seconds:.1} s", json["population"], json["lower_bound"]),
    }
}

fn cases(bench: &Bench) {
    for case in fs::read_to_string(bench.path("expected.tsv")).unwrap().lines().skip(1) {
        let [name, margin, expected] = case.split('\t').collect::<Vec<_>>()[..] else { panic!("{case}") };
        let room = if margin == "free-history" { "--free history".into() } else { format!("--margin {margin}") };
        let result = search(bench, &format!("complete {name} {room} --timeout 60"));
        let aim = if name == "line-30.rle" { "; aim 1 s" } else { "" };
        row(name, verdict(&result), &format!("{expected}, proven in 60 s{aim}"));
    }
}

/// Writes the tests' drawings and some more, and returns their files.
fn drawing_files(bench: &Bench) -> Vec<String> {
    let table = fs::read_to_string(format!("{DRAWINGS}/expected.tsv")).unwrap();
    let names = table.lines().skip(1).map(|line| line.split('\t').next().unwrap());
    let ours = names.map(|name| (name.to_owned(), fs::read_to_string(format!("{DRAWINGS}/{name}")).unwrap()));
    let all = ours.chain(drawings::others().into_iter().map(|(name, rle)| (format!("{name}.rle"), rle)));
    all.inspect(|(name, rle)| fs::write(bench.path(name), rle).unwrap()).map(|(name, _)| name).collect()
}

fn drawings(bench: &Bench) {
    for name in drawing_files(bench) {
        let can_be_completed = search(bench, &format!("complete {name} --first")).1["status"] != "impossible";
        let command = format!("complete {name} --threads 1 {}", if can_be_completed { "" } else { "--nearest" });
        let (best, first) = (search(bench, &command), search(bench, &format!("{command} --first")));
        let [least, found] = [&best, &first].map(|(_, json)| json["population"].as_f64().unwrap());
        let dropped = best.1["dropped"].as_array().map_or(String::new(), |cells| format!("{} dropped, ", cells.len()));
        let quickly = format!("--first {:.0}% more in {:.0} ms", 100.0 * (found / least - 1.0), 1e3 * first.0);
        row(&name, format!("{dropped}{}; {quickly}", verdict(&best)), "1.8 s, aim 0.2 s; 25% in 20 ms");
    }
}

fn letters(bench: &Bench) {
    let results = ('A'..='Z').map(|letter| {
        fs::write(bench.path("letter.rle"), drawings::word(&letter.to_string())).unwrap();
        search(bench, "complete letter.rle --threads 1")
    });
    let (times, statuses): (Vec<f64>, Vec<Value>) = results.map(|(time, json)| (time, json["status"].clone())).unzip();
    let [optimal, impossible] = ["optimal", "impossible"].map(|word| statuses.iter().filter(|&s| s == word).count());
    let slowest = 1e3 * times.into_iter().fold(0.0, f64::max);
    row("A to Z", format!("{optimal} optimal, {impossible} impossible, slowest {slowest:.0} ms"), "0.5 s; aim 50 ms");
}

/// On the drawings that take one thread long enough for the start of the process to count for little.
fn threads(bench: &Bench) {
    const HARD_SECONDS: f64 = 0.06;
    let times = drawing_files(bench).into_iter().map(|name| {
        (best_of(5, [1, 2], |threads| search(bench, &format!("complete {name} --threads {threads}")).0), name)
    });
    let hard = times.filter(|([one, _], _)| *one > HARD_SECONDS);
    let (ratios, each): (Vec<_>, Vec<_>) =
        hard.map(|([one, two], name)| (one / two, format!("{name} {:.2}×", one / two))).unzip();
    let measured = format!("{:.2}× ({})", geometric_mean(&ratios), each.join(", "));
    row("Two threads against one, geometric mean", measured, "1.4×; aim 1.9×");
}

fn lines(bench: &Bench) {
    let result = search(bench, &format!("complete {} --margin 5 --timeout 30", line(bench, 60)));
    row("A line of 60, margin 5", verdict(&result), "aim: proven");
}

fn first(bench: &Bench) {
    let milliseconds = |arguments: &str| 1e3 * median((0..9).map(|_| bench.seconds(arguments)));
    let times = WINDOWS.map(|side| milliseconds(&format!("complete window-{side}.rle --first")));
    let (times, start) = (times.map(|time| format!("{time:.1}")).join(", "), milliseconds("check block"));
    row("--first on the window cases", format!("{times} ms (`check block`: {start:.1} ms)"), "20 ms; aim 2 ms");
}

fn large(bench: &Bench) {
    bench.seconds("generate --size 2048 --seed 1 -o still.rle");
    let still = board(bench, "still.rle", 0);
    for corner in [100, 500, 900] {
        let mut window = Board::new(60, 60, Rule::LIFE).unwrap();
        for cell in cells(window.rect()) {
            window.set(cell, still.get(Point::new(cell.x + corner, cell.y + corner)));
            window.set_fixed(cell, true);
        }
        save(bench, "window.rle", &window);
        let result = search(bench, "complete window.rle --timeout 20");
        row(&format!("The 60×60 window at {corner},{corner}"), verdict(&result), "proven in 5 s; aim 0.5 s");
    }
    let (mut holed, hole) = (still, Rect::new(1000, 1000, 12, 12));
    cells(hole).for_each(|cell| holed.set(cell, false));
    cells(holed.rect()).for_each(|cell| holed.set_fixed(cell, !hole.contains(cell)));
    save(bench, "hole.rle", &holed);
    let result = search(bench, "complete hole.rle --margin 0 -o mended.rle");
    row("A 12×12 hole in 2048², the rest fixed", verdict(&result), "proven in 2 s; aim 0.2 s");
}

/// Where a longer run brings no proof either, its lower bound stands in for the minimum, which overstates the excess.
fn anytime(bench: &Bench) {
    for length in [30, 40, 60] {
        let command = format!("complete {} --margin 5 --timeout", line(bench, length));
        let [early, late] = [1, 15].map(|seconds| search(bench, &format!("{command} {seconds}")).1);
        let (best, bound) = (early["population"].as_f64().unwrap(), late["lower_bound"].as_f64().unwrap());
        let against = if late["status"] == "optimal" { "minimum" } else { "lower bound" };
        let measured = format!("{best}, {:.1}% above the {against} {bound}", 100.0 * (best / bound - 1.0));
        row(&format!("A line of {length} after 1 s"), measured, "within 5%; aim 1%");
    }
}

fn lexicon(bench: &Bench) {
    let oscillators = lexicon::oscillators();
    let (mut total, mut proven, mut shrunk, mut slowest) = (0.0, 0, 0, (0.0, ""));
    for entry in &oscillators {
        fs::write(bench.path("oscillator.rle"), entry.rle()).unwrap();
        let (seconds, json) = search(bench, "shrink oscillator.rle");
        total += seconds;
        proven += u32::from(json["status"] == "optimal");
        shrunk += u32::from(json["population"] != entry.cells().len());
        if seconds > slowest.0 {
            slowest = (seconds, &entry.name);
        }
    }
    let measured =
        format!("{proven} proven, {shrunk} smaller, in {total:.2} s; slowest {:.2} s ({})", slowest.0, slowest.1);
    row(&format!("The Lexicon's {} oscillators", oscillators.len()), measured, "all proven in 30 s; aim 3 s");
}

/// How long Stop may have to wait, when a job is asked for the least work.
fn slices(bench: &Bench) {
    fn longest(what: &str, mut job: impl Job) {
        let (start, mut longest, mut is_finished) = (Instant::now(), 0.0f64, false);
        while !is_finished && start.elapsed().as_secs() < 4 {
            let slice = Instant::now();
            is_finished = job.advance(1).finished;
            longest = longest.max(slice.elapsed().as_secs_f64());
        }
        row(&format!("The longest slice, {what}"), format!("{:.0} ms", 1e3 * longest), "100 ms");
    }
    let line = board(bench, &line(bench, 60), 6);
    longest("completing a line of 60", Complete::new(line, &CompleteOptions::default()).unwrap());
    for side in [32, 330] {
        let (mut soup, mut options) = (Board::new(side, side, Rule::LIFE).unwrap(), StabilizeOptions::default());
        soup.randomize(0.5, 1).unwrap();
        options.method = Method::Exact;
        longest(&format!("fewest changes to a {side}² soup"), Stabilize::new(soup, &options).unwrap());
    }
}

fn cp_sat(bench: &Bench) {
    let python = env::var("PYTHON").unwrap_or("python3".into());
    let ratios = WINDOWS.map(|side| {
        let name = format!("window-{side}.rle");
        let board = board(bench, &name, 6);
        let letter = |cell: Point| {
            let state = if board.get(cell) { "O" } else { [".", "x"][usize::from(board.is_fixed(cell))] };
            [if cell.x == board.rect().x { "\n" } else { "" }, state]
        };
        fs::write(bench.path("board.txt"), cells(board.rect()).flat_map(letter).collect::<String>()).unwrap();
        let mut peer = bench.command(&python, "");
        peer.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/exact/cp_sat.py"));
        let (theirs, answer) = timed(peer.stdin(File::open(bench.path("board.txt")).unwrap()));
        let ours = search(bench, &format!("complete {name}"));
        row(&name, format!("{}; CP-SAT: {}, {theirs:.1} s", verdict(&ours), answer.trim()), "");
        theirs / ours.0
    });
    let mean = geometric_mean(&ratios);
    row("The window cases against CP-SAT, geometric mean", format!("{mean:.0}×"), "30×; aim 300×");
}
