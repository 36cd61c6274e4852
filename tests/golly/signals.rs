//! The Life Lexicon's conduits, against what it says of them.

use std::collections::BTreeSet;

use still_life::{Passage, Pattern, Point, Rule, Signal, Signals, Turn};

use crate::lexicon;

/// Each with the generation of its output and its recovery time. A repeat time is the same,
const SAME: &[(&str, u32, u32)] = &[
    ("F116", 116, 138),
    ("F117", 117, 63),
    ("L156", 156, 62),
    ("Fx176", 176, 92),
    ("R190", 190, 107),
    ("Rx202", 202, 201),
];
/// or less where the next input has to wait for the output's first glider, which is taken out with the output.
const SOONER: &[(&str, u32, u32)] =
    &[("R64", 64, 61), ("L112", 112, 61), ("Fx119", 119, 231), ("Fx153", 153, 69), ("Fx158", 158, 176)];

/// What the first Herschel of a diagram does with the still lifes in it, which leaves out the ghost of the output.
fn passage(entry: &lexicon::Entry) -> Passage {
    let pattern = |cells: &BTreeSet<Point>| Pattern::from_cells(cells.iter().copied(), Rule::LIFE).unwrap();
    let mut cells = BTreeSet::from_iter(entry.cells().into_iter().map(|(x, y)| Point::new(x.into(), y.into())));
    let herschel = Signal::named("herschel").unwrap().pattern(Rule::LIFE).unwrap().live_cells().unwrap();
    let at = |corner: &Point| BTreeSet::from_iter(herschel.iter().map(|c| Point::new(c.x + corner.x, c.y + corner.y)));
    let input = cells.iter().map(at).find(|input| input.is_subset(&cells)).expect("a Herschel");
    // Whatever is not still, with all that touches it.
    let touches = |a: &Point, b: &Point| (a.x - b.x).abs() <= 1 && (a.y - b.y).abs() <= 1;
    let mut active = pattern(&cells).violations().unwrap();
    active.retain(|cell| cells.contains(cell));
    while let Some(cell) = active.pop() {
        active.extend(cells.extract_if(.., |other| touches(&cell, other)));
    }
    Signals::any(Rule::LIFE).follow(&pattern(&cells), &pattern(&(&cells | &input))).unwrap()
}

#[test]
fn herschel_conduits_give_their_outputs_and_recover_as_the_lexicon_says() {
    let entries = lexicon::entries();
    for &(name, generation, recovery_time) in SAME.iter().chain(SOONER) {
        let passage = passage(entries.iter().find(|entry| entry.name == name).unwrap());
        let output = passage.output.expect(name);
        assert_eq!((&*output.name, output.generation), ("herschel", generation), "{name}");
        let is_mirrored = [Turn::FlipX, Turn::FlipY, Turn::Transpose, Turn::Antitranspose].contains(&output.turn);
        assert_eq!(is_mirrored, name.contains('x'), "{name}");
        let repeat_time = passage.repeat_time.expect(name);
        let is_sooner = SOONER.iter().any(|&(other, ..)| other == name);
        assert!(
            if is_sooner { repeat_time < recovery_time } else { repeat_time == recovery_time },
            "{name}: {repeat_time}"
        );
    }
}

#[test]
fn hfx58b_gives_a_b_heptomino() {
    let passage = passage(lexicon::entries().iter().find(|entry| entry.name == "HFx58B").unwrap());
    let output = passage.output.unwrap();
    assert_eq!((&*output.name, output.generation, output.at), ("b-heptomino", 58, Point::new(21, 7)));
    assert_eq!(passage.leaves.to_string(), "glider SW");
}

#[test]
fn a_herschel_that_is_needed_to_clear_up_is_no_output() {
    let entries = lexicon::entries();
    for name in ["Bx125", "F171", "Bx222"] {
        let passage = passage(entries.iter().find(|entry| entry.name == name).unwrap());
        assert_eq!(passage.outputs, [], "{name}");
    }
}
