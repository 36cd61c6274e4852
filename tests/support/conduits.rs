//! The searches for conduits whose answers are known.

#![allow(dead_code, reason = "the tests and the benchmark each use their own part")]

use serde_json::Value;
use still_life::Pattern;

const LIMITS: &str = include_str!("../cases/conduits/limits.tsv");
const KNOWN: &str = include_str!("../cases/conduits/known.tsv");

pub struct Search {
    pub name: &'static str,
    /// As RLE.
    pub input: &'static str,
    pub flags: String,
    /// A probe's time on one thread, in runs of the yardstick, if it finished.
    pub probe: Option<f64>,
}

/// An output that a search must list, and a conduit that gives it.
pub struct Known {
    pub generation: u64,
    pub output: Pattern,
    pub conduit: Pattern,
}

fn rows(table: &'static str) -> impl Iterator<Item = Vec<&'static str>> {
    table.lines().filter(|line| !line.starts_with('#')).skip(1).map(|line| line.split('\t').collect())
}

pub fn searches() -> Vec<Search> {
    let names = ["to", "catalysts", "most", "transparent", "duration", "absence", "contact", "generations"];
    let search = |row: Vec<&'static str>| {
        let flags = names.iter().zip(&row[3..]).map(|(name, value)| format!(" --{name} {value}"));
        Search {
            name: row[0],
            input: row[2],
            flags: format!("--rule {}{}", row[1], String::from_iter(flags)),
            probe: row[11].parse().ok(),
        }
    };
    rows(LIMITS).map(search).collect()
}

impl Search {
    pub fn known(&self) -> Vec<Known> {
        let placed = |at: &str, rle: &str| format!("#CXRLE Pos={at}\nx = 0, y = 0\n{rle}").parse().unwrap();
        let known = |row: Vec<&str>| Known {
            generation: row[1].parse().unwrap(),
            output: placed(row[2], row[3]),
            conduit: placed(row[4], row[5]),
        };
        rows(KNOWN).filter(|row| row[0] == self.name).map(known).collect()
    }

    /// Holds the JSON that it printed to what is known, and returns its last object.
    #[track_caller]
    pub fn check(&self, stdout: &str) -> Value {
        let mut objects = Vec::from_iter(stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
        let last = objects.pop().unwrap();
        assert_eq!((&last["exhaustive"], &last["count"]), (&true.into(), &objects.len().into()), "{}", self.name);
        let cells = |rle: &Value| rle.as_str().unwrap().parse::<Pattern>().unwrap().live_cells().unwrap();
        for Known { generation, output, conduit } in self.known() {
            let gives_it = |object: &&Value| {
                object["output"]["generation"] == generation
                    && cells(&object["output"]["rle"]) == output.live_cells().unwrap()
            };
            let listed =
                objects.iter().find(gives_it).unwrap_or_else(|| panic!("{}: generation {generation}", self.name));
            let parts = conduit.identify().unwrap().unwrap().parts.iter().map(|part| part.count).sum::<u64>().max(1);
            assert!(listed["catalysts"].as_array().unwrap().len() as u64 <= parts);
        }
        last
    }
}
