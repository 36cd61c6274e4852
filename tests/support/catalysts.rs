//! The catalyst problems of `tests/cases/catalyze`, and a plain check of what `catalyze` lists for them.

#![allow(dead_code, reason = "each test suite uses its own part")]

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;
use still_life::{Pattern, Point, Rule};

pub const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/catalyze");
pub const SNARK_LIMITS: &str = "--contact 40..50 --duration 16 --active 8 --extent 6x6";

pub type Cells = BTreeSet<Point>;

/// A row of `limits.tsv`.
pub struct Case {
    pub file: String,
    pub contact: usize,
    pub duration: usize,
    pub rest: usize,
    pub active: usize,
    /// Barrister's time, in runs of the yardstick. It has none for a rule other than Life.
    pub barrister: Option<f64>,
}

pub fn text(file: &str) -> String {
    std::fs::read_to_string(format!("{CASES}/{file}")).unwrap()
}

fn rows(file: &str) -> Vec<Vec<String>> {
    text(file).lines().skip(1).map(|line| line.split('\t').map(String::from).collect()).collect()
}

pub fn cases() -> Vec<Case> {
    let case = |row: Vec<String>| {
        let [contact, duration, rest, active] = [1, 2, 3, 4].map(|column| row[column].parse().unwrap());
        Case { file: row[0].clone(), contact, duration, rest, active, barrister: row[5].parse().ok() }
    };
    rows("limits.tsv").into_iter().map(case).collect()
}

pub fn cells(rle: &str) -> Cells {
    rle.parse::<Pattern>().unwrap().live_cells().unwrap().into_iter().collect()
}

/// The catalysts' objects and the last one.
pub fn lines(stdout: &str) -> (Vec<Value>, Value) {
    let mut objects = Vec::from_iter(stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    let last = objects.pop().expect("there is always a last object");
    assert_eq!(last["count"], objects.len());
    (objects, last)
}

fn block(cell: &Point) -> impl Iterator<Item = Point> + use<> {
    let Point { x, y } = *cell;
    (0..9).map(move |place| Point::new(x + place % 3 - 1, y + place / 3 - 1))
}

/// In Life or HighLife.
pub fn step(cells: &Cells, rule: Rule) -> Cells {
    let mut counts = BTreeMap::new();
    cells.iter().flat_map(block).for_each(|cell| *counts.entry(cell).or_insert(0) += 1);
    let lives = |&(cell, count): &(Point, u32)| match cells.contains(&cell) {
        true => count == 3 || count == 4,
        false => count == 3 || count == 6 && rule == Rule::HIGHLIFE,
    };
    counts.into_iter().filter(lives).map(|(cell, _)| cell).collect()
}

/// What a background does to the active cells, straight from the definitions.
pub struct Measured {
    pub population: usize,
    pub contact: usize,
    pub recovery: usize,
    pub active: usize,
    /// For each generation, the cells that differ and the state in which each rests.
    differences: Vec<Vec<(Point, bool)>>,
    /// The generations up to the end of its rest.
    length: usize,
}

impl Measured {
    pub fn history(&self) -> &[Vec<(Point, bool)>] {
        &self.differences[..self.length]
    }

    pub fn has_history_of(&self, other: &Self) -> bool {
        self.differences.starts_with(other.history())
    }
}

impl Case {
    pub fn flags(&self) -> String {
        let Self { contact, duration, rest, active, .. } = self;
        format!("--contact {contact} --duration {duration} --rest {rest} --active {active}")
    }

    /// Fails unless the background is a catalyst within the limits.
    pub fn measure(&self, background: &Cells, problem: &Pattern) -> Measured {
        let (rule, active) = (problem.rule(), Cells::from_iter(problem.live_cells().unwrap()));
        assert_eq!(step(background, rule), *background);
        let run = |first| std::iter::successors(Some(first), |cells| Some(step(cells, rule)));
        let states = run(background | &active).take(self.contact + self.duration + self.rest);
        let differences = Vec::from_iter(states.map(|cells| &cells ^ background));
        let contact = differences.iter().zip(run(active)).position(|(with, alone)| *with != alone).unwrap();
        let zone = Cells::from_iter(background.iter().flat_map(block));
        let touches = Vec::from_iter(differences.iter().map(|cells| cells.intersection(&zone).count()));
        let is_rest = |touches: &[usize]| touches.iter().all(|&count| count == 0);
        let recovery = contact + touches[contact..].windows(self.rest).position(is_rest).unwrap();
        let active = *touches[..=recovery].iter().max().unwrap();
        assert!(contact <= self.contact && recovery <= contact + self.duration && active <= self.active);
        let with_states = |cells: &Cells| cells.iter().map(|&cell| (cell, background.contains(&cell))).collect();
        let (differences, length) = (differences.iter().map(with_states).collect(), recovery + self.rest);
        Measured { population: background.len(), contact, recovery, active, differences, length }
    }

    /// Checks that all that is listed is true, and that every history of `known.tsv` is there, at no more cells unless
    /// any completion was asked for.
    pub fn check(&self, stdout: &str, is_first: bool) {
        let (problem, (objects, last)) = (text(&self.file).parse::<Pattern>().unwrap(), lines(stdout));
        assert_eq!(last["exhaustive"], true);
        let listed = Vec::from_iter(objects.iter().map(|object| {
            let one = self.measure(&cells(object["rle"].as_str().unwrap()), &problem);
            let stated =
                ["population", "contact", "recovery", "active"].map(|key| object[key].as_u64().unwrap() as usize);
            assert_eq!(stated, [one.population, one.contact, one.recovery, one.active]);
            assert!(is_first || object["status"] == "optimal");
            one
        }));
        assert_eq!(BTreeSet::from_iter(listed.iter().map(Measured::history)).len(), listed.len());
        let known = Vec::from_iter(rows("known.tsv").into_iter().filter(|row| row[0] == self.file));
        assert!(!known.is_empty());
        for row in known {
            let known = self.measure(&cells(&format!("#CXRLE Pos={}\nx = 0, y = 0\n{}", row[2], row[3])), &problem);
            let covers =
                |one: &Measured| one.has_history_of(&known) && (is_first || one.population <= known.population);
            assert!(listed.iter().any(covers), "{row:?} is missed");
        }
    }
}
