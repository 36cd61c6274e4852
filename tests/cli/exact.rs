//! `complete`, `stabilize --method exact`, and the exact search's rescue of the fast method.

use std::fs;

use serde_json::{Value, json};
use still_life::{Board, Complete, CompleteOptions, Job, Point, Rect, Rule, Status};

use crate::support::{pipe, run};

const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/complete");

fn case(name: &str) -> String {
    fs::read_to_string(format!("{CASES}/{name}")).unwrap()
}

fn board(rle: &str) -> Board {
    Board::from_pattern(&rle.parse().unwrap(), 0).unwrap()
}

fn result(json: &Value) -> Board {
    board(json["rle"].as_str().unwrap())
}

fn conflict(json: &Value) -> Vec<Point> {
    let cells = json["conflict"].as_array().unwrap().iter();
    cells.map(|cell| Point::new(cell[0].as_i64().unwrap(), cell[1].as_i64().unwrap())).collect()
}

fn rle(board: &Board) -> String {
    board.to_pattern().to_rle().unwrap()
}

fn cells(Rect { x, y, width, height }: Rect) -> impl Iterator<Item = Point> {
    (y..y + height as i64).flat_map(move |y| (x..x + width as i64).map(move |x| Point::new(x, y)))
}

#[test]
fn every_case_has_its_proven_value() {
    for line in case("expected.tsv").lines().skip(1) {
        let [name, margin, expected] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let room = if margin == "free-history" { "--free history".into() } else { format!("--margin {margin}") };
        let (given, command) = (board(&case(name)), format!("complete - {room} --timeout 600 --seed 1 --json"));
        let ran = pipe(case(name), &command);
        if expected == "impossible" {
            let json = ran.exits(1).says("proven").json();
            let mut clash = Board::new(given.rect().width, given.rect().height, given.rule()).unwrap();
            for cell in conflict(&json) {
                clash.set(cell, given.get(cell));
                clash.set_fixed(cell, true);
            }
            assert!(conflict(&json).len() <= 12, "{name}: {json}");
            pipe(rle(&clash), &command).exits(1);
            continue;
        }
        let (json, population) = (ran.exits(0).says("proven").json(), json!(expected.parse::<u64>().unwrap()));
        assert_eq!(
            [&json["status"], &json["population"], &json["lower_bound"]],
            [&json!("optimal"), &population, &population]
        );
        let answer = result(&json);
        let mut kept = cells(given.rect()).filter(|&cell| given.get(cell) || given.is_fixed(cell));
        assert!(answer.is_still() && kept.all(|cell| answer.get(cell) == given.get(cell)), "{name}");
    }
}

#[test]
fn a_clash_says_whether_the_edge_is_to_blame() {
    let tight = pipe(case("line-10.rle"), "complete - --margin 1 --json").exits(1).says("try a larger margin").json();
    assert_eq!(tight["edge_at_fault"], true);
    let crowded = pipe(case("crowded.rle"), "complete - --json").exits(1).says("would not help").json();
    assert_eq!(crowded["edge_at_fault"], false);
    assert_eq!(crowded["conflict"], json!([[1, 0], [0, 1], [1, 1], [2, 1], [1, 2]]));
    pipe("x = 2, y = 1, rule = LifeHistory\nCD!", "complete - --symmetry C2").exits(1).says("contradict the symmetry");
}

#[test]
fn a_search_that_is_cut_short_writes_its_best_as_feasible() {
    let line = "x = 300, y = 1\n300o!";
    let json = pipe(line, "complete - --margin 9 --first --json").exits(0).json();
    assert_eq!(json["status"], "feasible");
    assert!(result(&json).is_still() && json["lower_bound"].as_u64().unwrap() < json["population"].as_u64().unwrap());

    let roomy = Board::from_pattern(&line.parse().unwrap(), 9).unwrap();
    let mut job = Complete::new(roomy, &CompleteOptions::default()).unwrap();
    while job.advance(1000).best.is_none() {}
    let outcome = job.finish().unwrap();
    assert_eq!(outcome.status, Status::Feasible);
    let answer = outcome.board.unwrap();
    assert!(answer.is_still() && outcome.lower_bound.unwrap() < answer.population());
}

fn drawing(name: &str) -> String {
    case(&format!("../drawings/{name}"))
}

#[test]
fn every_drawing_drops_and_adds_the_fewest_cells() {
    for line in drawing("expected.tsv").lines().skip(1) {
        let [name, dropped, population] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let json = pipe(drawing(name), "complete - --nearest --timeout 600 --json").exits(0).says("proven").json();
        let (drawn, answer) = (board(&drawing(name)), result(&json));
        let missing = Vec::from_iter(drawn.live_cells().filter(|&cell| !answer.get(cell)).map(|at| [at.x, at.y]));
        assert_eq!((&json["status"], &json["dropped"]), (&json!("optimal"), &json!(missing)), "{name}");
        assert!(answer.is_still() && missing.len().to_string() == dropped, "{name}");
        if population == "-" {
            pipe(drawing(name), "complete -").exits(1).says("must stay").says("--nearest");
        } else {
            assert_eq!(json["population"].to_string(), population, "{name}");
            let first = pipe(drawing(name), "complete - --first --seed 1 --json").exits(0).json();
            assert!(first["population"].as_f64().unwrap() <= 1.25 * population.parse::<f64>().unwrap(), "{first}");
        }
    }
}

#[test]
fn nearest_is_suggested_only_where_it_can_help() {
    let crowded = case("crowded.rle");
    pipe(crowded.clone(), "stabilize - --fix live").exits(1).says("--nearest");
    for command in ["complete - --region 5,5,2,2", "complete - --region 5,5,2,2 --nearest"] {
        assert!(!pipe(crowded.clone(), command).exits(1).stderr.contains("--nearest"), "{command}");
    }
}

#[test]
fn nearest_frees_a_fixed_cell_that_it_drops() {
    let json = pipe(case("line-5-walled.rle"), "complete - --nearest --json").exits(0).says("dropped").json();
    let (drawn, answer) = (board(&case("line-5-walled.rle")), result(&json));
    let dropped = Vec::from_iter(cells(drawn.rect()).filter(|&at| drawn.is_fixed(at) && !answer.is_fixed(at)));
    assert!(!dropped.is_empty() && dropped.iter().all(|&cell| answer.get(cell) != drawn.get(cell)), "{json}");
}

#[test]
fn a_clash_in_a_soup_is_small_and_blames_no_edge() {
    let soup = run("soup --size 400 --density 0.1 --seed 1").stdout;
    let json = pipe(soup, "complete - --json").exits(1).says("would not help").json();
    assert_eq!((conflict(&json).len(), &json["edge_at_fault"]), (5, &json!(false)));
}

#[test]
fn a_catalyst_problem_is_sent_to_catalyze() {
    let problem = "x = 6, y = 6, rule = LifeHistory\n.A$2.A$3A2$6B$6B!";
    pipe(problem, "complete - --free history").exits(1).says("active cells").says("catalyze");
    pipe(problem, "complete -").exits(0).says("active cells");
    assert!(!pipe(case("hook-unknown.rle"), "complete - --free history").exits(0).stderr.contains("active"));
}

#[test]
fn an_exported_problem_has_the_answer_as_its_optimum() {
    for (command, key) in
        [("complete - --margin 1", "population"), ("stabilize - --method exact --margin 1", "changed")]
    {
        let pattern = "x = 2, y = 1, rule = LifeHistory\nCA!";
        let file = pipe(pattern, &format!("{command} --export -")).exits(0).stdout;
        assert!(file.contains("c cell 1 -1 -1\n") && file.contains("c cell 12 2 1\n"), "{file}");
        let numbers = |line: &str| Vec::from_iter(line.split(' ').filter_map(|word| word.parse::<i64>().ok()));
        let [variables, count, hard] = numbers(file.lines().find(|line| line.starts_with('p')).unwrap())[..] else {
            panic!("{file}")
        };
        let clauses = Vec::from_iter(file.lines().filter(|line| !line.starts_with(['c', 'p'])).map(numbers));
        assert_eq!(clauses.len() as i64, count);
        let cost = |values: i64| -> i64 {
            let holds = |&literal: &i64| literal != 0 && (values >> (literal.abs() - 1) & 1 == 1) == (literal > 0);
            clauses.iter().filter(|clause| !clause[1..].iter().any(holds)).map(|clause| clause[0]).sum()
        };
        let least = (0..1 << variables).map(cost).min().unwrap();
        assert!(least < hard);
        assert_eq!(pipe(pattern, &format!("{command} --json")).exits(0).json()[key], least);
    }
    run("complete glider --export glider.rle").exits(2).says("name it .wcnf");
    run("stabilize glider --export -").exits(2).says("--method exact");
    run("complete glider --margin 200 --export -").exits(2).says("can be exported");
}

#[test]
fn symmetry_wrapping_and_regions_apply() {
    let json = run("complete glider --symmetry C2 --margin 3,3,9,9 --json").exits(0).json();
    let answer = result(&json);
    assert!(answer.is_still() && answer.live_cells().all(|cell| answer.get(Point::new(8 - cell.x, 8 - cell.y))));
    let ring = pipe("x = 9, y = 2\n9o!", "complete - --wrap --json").exits(0).json();
    assert_eq!((&ring["rule"], &ring["population"]), (&json!("B3/S23:T9,2"), &json!(9)));
    let corner = pipe("x = 1, y = 1\no!", "complete - --region -1,-1,2,2 --json").exits(0).json();
    assert_eq!(corner["bounds"], json!({ "x": -1, "y": -1, "width": 2, "height": 2 }));
}

#[test]
fn the_exact_method_makes_the_fewest_toggles() {
    let json = pipe("x = 9, y = 2\n2o6bo$o!", "stabilize - --method exact --json").exits(0).says("proven").json();
    assert_eq!([&json["status"], &json["changed"], &json["lower_bound"]], [&json!("optimal"), &json!(2), &json!(2)]);
    assert_eq!(json["population"], 4);
}

/// Blocks, three cells apart.
fn blocks(side: u64) -> Board {
    let mut board = Board::new(side, side, Rule::LIFE).unwrap();
    cells(board.rect()).for_each(|cell| board.set(cell, cell.x % 3 < 2 && cell.y % 3 < 2));
    board
}

#[test]
fn a_flaw_in_a_board_past_the_size_limit_is_mended_locally() {
    let mut flawed = blocks(1001);
    flawed.set(Point::new(501, 501), false);
    for command in ["complete", "stabilize --method exact"] {
        let json = pipe(rle(&flawed), &format!("{command} - --json")).exits(0).json();
        assert_eq!((&json["status"], &json["changed"]), (&json!("optimal"), &json!(1)));
    }
}

#[test]
fn too_many_violations_are_refused_with_advice() {
    let soup = run("soup --size 600 --seed 1").stdout;
    pipe(soup, "stabilize - --method exact").exits(2).says("a part at a time");
}

#[test]
fn a_stalled_fast_search_ends_in_an_answer_or_a_proof() {
    let json =
        pipe(case("line-10.rle"), "stabilize - --fix live --margin 1 --json").exits(1).says("larger margin").json();
    assert!(!conflict(&json).is_empty());
    let stuck = pipe(case("crowded.rle"), "stabilize - --fix live --region 0,0,1,1 --json").exits(1).json();
    assert!(!conflict(&stuck).is_empty());

    let soup = run("soup --size 40 --seed 1").stdout;
    assert!(result(&pipe(soup.clone(), "stabilize - --noise 0 --seed 1 --json").exits(0).json()).is_still());
    pipe(soup, "stabilize - --noise 0 --seed 1 --method classic").exits(3);
}

#[test]
fn the_fewest_changes_to_a_soup_past_the_solvers_limit_are_still_an_answer() {
    let soup = run("soup --size 300 --seed 1").stdout;
    let json = pipe(soup, "stabilize - --method exact --timeout 100 --seed 1 --json").exits(0).json();
    assert!(json["status"] == "feasible" && result(&json).is_still() && json["changed"].as_u64().unwrap() < 36_000);
}
