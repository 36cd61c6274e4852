//! Welds, run by `bgolly`.

use serde_json::Value;
use still_life::Point;

use crate::{
    shrink::{Cells, cells, evolve_in_place},
    support::run,
};

/// The weld and its reactions, for each placement that needs a weld and has one.
fn welds(arguments: &str) -> Vec<(Cells, Vec<Cells>)> {
    let stdout = run(&format!("weld {arguments} --timeout 600 --seed 1 --json")).exits(0).stdout;
    let objects = stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let read = |rle: &Value| cells(rle.as_str().unwrap());
    let needed = objects.filter(|json| json["needed"] == true && json["status"] == "optimal");
    needed.map(|json| (read(&json["rle"]), json["reactions"].as_array().unwrap().iter().map(read).collect())).collect()
}

/// The reaction with its glider 200 generations further back.
fn from_far_back(weld: &Cells, reaction: &Cells) -> Cells {
    let glider = reaction - weld;
    let (first, later) = (glider.first().unwrap(), evolve_in_place(&glider, 4));
    let (dx, dy) = (later.first().unwrap().x - first.x, later.first().unwrap().y - first.y);
    assert_eq!((glider.len(), dx.abs(), dy.abs()), (5, 1, 1));
    glider.iter().map(|cell| Point::new(cell.x - 50 * dx, cell.y - 50 * dy)).chain(weld.iter().copied()).collect()
}

#[test]
fn each_weld_eats_both_gliders_from_far_back() {
    for (arguments, least) in [("eater-1 eater-1 --turn cw", 28), ("eater-5 eater-2 --turn flip-x --margin 3", 10)] {
        let welds = welds(arguments);
        assert!(welds.len() >= least, "{arguments}: {}", welds.len());
        for (weld, reactions) in &welds {
            reactions
                .iter()
                .for_each(|reaction| assert_eq!(evolve_in_place(&from_far_back(weld, reaction), 300), *weld));
        }
    }
}

#[test]
fn an_oscillator_welded_to_an_eater_keeps_its_period() {
    // The beacon has period 2.
    let welds = welds("xp2_318c eater-1 --turn half");
    assert!(welds.len() >= 10, "{}", welds.len());
    for (weld, reactions) in &welds {
        assert!(evolve_in_place(weld, 1) != *weld && evolve_in_place(weld, 2) == *weld);
        assert_eq!(evolve_in_place(&from_far_back(weld, &reactions[1]), 300), *weld);
    }
}
