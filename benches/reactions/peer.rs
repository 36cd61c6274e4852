//! The same problems for CP-SAT. Our whole process is held against its whole process, and against its model and search
//! alone, which leaves out starting Python and running the pattern.

use std::{
    env,
    fs::{self, File},
};

use serde_json::{Value, json};
use still_life::{Pattern, Point};

use crate::{
    lexicon::{self, Entry},
    support::{Bench, geometric_mean, row, timed},
};

/// Enough generations for a glider to cross a weld's board.
const LEAD: i64 = 100;

fn points(cells: impl IntoIterator<Item = Point>) -> Value {
    cells.into_iter().map(|cell| json!([cell.x, cell.y])).collect()
}

/// The seconds that one problem took.
#[derive(Clone, Copy)]
struct Race {
    ours: f64,
    whole: f64,
    solving: f64,
    is_proven: bool,
}

/// Where the peer proves its answer, that must be ours.
fn race(bench: &Bench, problem: &Value, name: &str, (our_seconds, ours): &(f64, Value)) -> Race {
    fs::write(bench.path("problem.json"), problem.to_string()).unwrap();
    let mut command = bench.command(&env::var("PYTHON").unwrap_or("python3".into()), "");
    command.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/reactions/cp_sat.py"));
    let (whole, answer) = timed(command.stdin(File::open(bench.path("problem.json")).unwrap()));
    let [status, population, seconds] = answer.split_whitespace().collect::<Vec<_>>()[..] else { panic!("{answer}") };
    if status != "unproven" {
        let population = population.parse().ok().filter(|_| status == "optimal");
        assert_eq!((ours["status"].as_str(), ours["population"].as_u64()), (Some(status), population), "{name}");
    }
    Race { ours: *our_seconds, whole, solving: seconds.parse().unwrap(), is_proven: status != "unproven" }
}

fn report(what: &str, races: &[Race]) {
    let mean = |of: fn(&Race) -> f64| geometric_mean(&Vec::from_iter(races.iter().map(of)));
    let (ours, whole, solving) = (mean(|race| race.ours), mean(|race| race.whole), mean(|race| race.solving));
    let ratios = format!("{:.0}×, or {:.0}× its solving alone", whole / ours, solving / ours);
    let times = format!("{:.1} ms against {:.0} and {:.0}", 1e3 * ours, 1e3 * whole, 1e3 * solving);
    let proven = format!("it proves {} of {}, and agrees", races.iter().filter(|r| r.is_proven).count(), races.len());
    row(&format!("{what} against CP-SAT, geometric mean"), format!("{ratios} ({times}); {proven}"), "30×; aim 300×");
}

fn shrink(bench: &Bench, entry: &Entry, minimize: &str) -> Race {
    let (seconds, ours) = crate::shrink(bench, entry, &format!("--minimize {minimize}"));
    let pattern: Pattern = entry.rle().parse().unwrap();
    let (frame, cells) = (pattern.frame(), points(pattern.live_cells().unwrap()));
    let [settles, period] = ["settles", "period"].map(|key| ours[key].as_u64().unwrap());
    let generations = settles + 2 * period + 4 * frame.width.max(frame.height);
    let runs = [json!({ "background": cells, "start": cells, "generations": generations })];
    let problem = json!({ "board": [-2, -2, frame.width + 4, frame.height + 4], "minimize": minimize, "runs": runs });
    race(bench, &problem, &entry.name, &(seconds, ours))
}

pub fn guns(bench: &Bench) {
    report("The guns", &Vec::from_iter(crate::lexicon_guns().map(|entry| shrink(bench, &entry, "population"))));
}

pub fn boxes(bench: &Bench) {
    let results = Vec::from_iter(lexicon::oscillators().iter().step_by(4).map(|entry| shrink(bench, entry, "area")));
    report("Every fourth oscillator, by area,", &results);
}

pub fn welds(bench: &Bench) {
    let results = crate::cases().into_iter().map(|(pieces, placement, _)| {
        let (name, ours) = crate::weld(bench, &pieces, placement);
        let (mut runs, mut both) = (Vec::new(), Vec::new());
        for (piece, placement) in pieces.iter().map(|name| crate::piece(name)).zip([Default::default(), placement]) {
            // Each example's glider comes from the top left.
            let glider = piece.active_cells().into_iter().map(|cell| Point::new(cell.x - LEAD / 4, cell.y - LEAD / 4));
            let background = piece.background().live_cells().unwrap();
            let placed = Vec::from_iter(background.into_iter().chain(glider).map(|cell| placement.apply(cell)));
            let background = &placed[..placed.len() - 5];
            both.extend_from_slice(background);
            let (background, start) = (points(background.iter().copied()), points(placed.iter().copied()));
            runs.push(json!({ "background": background, "start": start, "generations": LEAD + 50 }));
        }
        let bounds = Pattern::from_cells(both, still_life::Rule::LIFE).unwrap().bounds().unwrap();
        let board = json!([bounds.x - 4, bounds.y - 4, bounds.width + 8, bounds.height + 8]);
        race(bench, &json!({ "board": board, "minimize": "population", "runs": runs }), &name, &ours)
    });
    let results = Vec::from_iter(results);
    report("The welds of expected.tsv", &results);
    let cases = crate::cases();
    let possible = results.iter().zip(&cases).filter(|(_, case)| case.2 != "impossible").map(|(result, _)| *result);
    report("Those that have a weld", &Vec::from_iter(possible));
}
