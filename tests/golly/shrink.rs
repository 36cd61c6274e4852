//! Shrunk oscillators and guns, run by `bgolly`.

use std::collections::BTreeSet;

use still_life::{Pattern, Point};

use crate::{
    bgolly::{evolve, shape},
    lexicon,
    support::Sandbox,
};

pub type Cells = BTreeSet<Point>;

pub fn cells(rle: &str) -> Cells {
    rle.parse::<Pattern>().unwrap().live_cells().unwrap().into_iter().collect()
}

/// `bgolly` drops the position, so a block far above and to the left, in no ship's way, keeps it.
pub fn evolve_in_place(start: &Cells, generations: u64) -> Cells {
    let (sandbox, anchor) = (Sandbox::new(), Point::new(-30_000, -20_000));
    let block = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| Point::new(anchor.x + x, anchor.y + y));
    let anchored = Pattern::from_cells(start.iter().copied().chain(block), still_life::Rule::LIFE).unwrap();
    sandbox.write("in.rle", anchored.to_rle().unwrap());
    let end = shape(&evolve(&sandbox.path("in.rle"), generations));
    end[4..].iter().map(|cell| Point::new(cell.x + anchor.x, cell.y + anchor.y)).collect()
}

#[test]
fn the_lexicons_oscillators_are_shrunk_and_keep_their_period() {
    let (sandbox, oscillators) = (Sandbox::new(), lexicon::oscillators());
    let mut shrunk = 0;
    for entry in &oscillators {
        let (name, period, population) = (&entry.name, entry.period.unwrap(), entry.cells().len());
        let json = sandbox.pipe(entry.rle(), "shrink - -o out.rle --timeout 600 --seed 1 --json").exits(0).json();
        assert_eq!((&json["status"], &json["period"]), (&"optimal".into(), &period.into()), "{name}");
        let cells = shape(&sandbox.read("out.rle"));
        assert_eq!(shape(&evolve(&sandbox.path("out.rle"), period)), cells, "{name}");
        assert_ne!(shape(&evolve(&sandbox.path("out.rle"), 1)), cells, "{name}");
        assert!(cells.len() <= population, "{name}");
        shrunk += u32::from(cells.len() < population);
    }
    assert_eq!((oscillators.len(), shrunk), (95, 27));
}

#[test]
fn each_shrunk_gun_fires_the_same_stream_for_twenty_periods() {
    let (sandbox, mut guns) = (Sandbox::new(), 0);
    let known = [("Gosper glider gun", 36), ("p45 gun", 123), ("p48 gun", 376)];
    // The other two are drawn as diagrams of a reaction, and are no complete guns.
    let is_gun = |name: &str| name.ends_with(" gun") && !["slide gun", "toggleable gun"].contains(&name);
    for entry in lexicon::entries().iter().filter(|entry| is_gun(&entry.name)) {
        // One is drawn with the glider that switches it off, in its first three columns.
        let first_column = if entry.name == "switchable gun" { 3 } else { 0 };
        let input = Cells::from_iter(cells(&entry.rle()).into_iter().filter(|cell| cell.x >= first_column));
        let rle = Pattern::from_cells(input.clone(), still_life::Rule::LIFE).unwrap().to_rle().unwrap();
        for objective in ["population", "area"] {
            let command = format!("shrink - --minimize {objective} --timeout 600 --seed 1 --json");
            let (name, json) = (&entry.name, sandbox.pipe(rle.clone(), &command).exits(0).json());
            assert_eq!(json["status"], "optimal", "{name}");
            let expected = known.iter().find(|(known, _)| known == name && objective == "population");
            assert!(expected.is_none_or(|(_, population)| json["population"] == *population), "{name}");

            let answer = cells(json["rle"].as_str().unwrap());
            let generations = 20 * json["period"].as_u64().unwrap();
            let [theirs, ours] = [&input, &answer].map(|start| evolve_in_place(start, generations));
            assert_eq!(&ours ^ &theirs, &answer ^ &input, "{name}");
            assert!(ours.len() > answer.len() + 50, "{name} fires");
        }
        guns += 1;
    }
    assert_eq!(guns, 22);
}
