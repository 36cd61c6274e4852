//! The Life Lexicon's still lifes, and ours in `bgolly`.

use still_life::{Board, Densest, DensestOptions, Job, Pattern, Symmetry};

use crate::{
    bgolly::{evolve, shape},
    lexicon,
    support::{Sandbox, pipe},
};

#[test]
fn the_lexicons_still_lifes_are_named_and_classed_as_it_has_them() {
    let entries = lexicon::entries();
    let check = |name: &str| {
        let entry = entries.iter().find(|entry| entry.name == name).unwrap_or_else(|| panic!("no entry for {name}"));
        pipe(entry.rle(), "check - --json").exits(0).json()
    };
    for name in ["bi-block", "triple pseudo", "quad pseudo"] {
        assert_eq!(check(name)["kind"], "pseudo", "{name}");
    }
    let mut named = 0;
    for entry in entries.iter().filter(|entry| entry.period == Some(1)) {
        let json = pipe(entry.rle(), "check - --json").json();
        let Some(name) = json["name"].as_str() else { continue };
        // The Lexicon has several names for some, and ours must be one of them.
        let is_ours = |other: &&lexicon::Entry| other.name.replace(' ', "") == name.replace(' ', "");
        if let Some(ours) = entries.iter().find(is_ours) {
            assert_eq!(check(&ours.name)["apgcode"], json["apgcode"], "{name}");
            named += 1;
        }
    }
    assert!(named >= 30, "{named}");
}

#[test]
fn strict_densest_and_mosaic_results_are_still() {
    let sandbox = Sandbox::new();
    let assert_still = |what: &str| {
        let cells = shape(&sandbox.read("out.rle"));
        assert!(cells.len() > 50 && shape(&evolve(&sandbox.path("out.rle"), 1)) == cells, "{what}");
    };
    for command in ["generate --size 48 --strict --rule HighLife", "mosaic --text Life --size 160 --rule HighLife"] {
        sandbox.run(&format!("{command} --seed 1 -o out.rle")).exits(0);
        assert_still(command);
    }
    for (rule, symmetry) in [("B35/S236", Symmetry::C1), ("B3/S23:T12,12", Symmetry::C4)] {
        let blank: Pattern = format!("x = 14, y = 14, rule = {rule}\n!").parse().unwrap();
        let mut options = DensestOptions::default();
        options.symmetry = symmetry;
        let mut job = Densest::new(Board::from_pattern(&blank, 0).unwrap(), &options).unwrap();
        (0..20).for_each(|_| drop(job.advance(10_000)));
        sandbox.write("out.rle", job.finish().unwrap().board.unwrap().to_pattern().to_rle().unwrap());
        assert_still(rule);
    }
}

#[test]
fn the_lexicons_oscillators_and_ships_have_their_periods_and_names() {
    let (mut periods, mut names) = (0, 0);
    for entry in lexicon::entries().into_iter().filter(|entry| entry.period.is_some() || entry.cells().len() <= 70) {
        let oscillates = entry.stator().is_some();
        // A few diagrams have more than cells in them.
        let Some(repeats) = entry.rle().parse::<Pattern>().ok().and_then(|pattern| pattern.repeats().unwrap()) else {
            assert!(!oscillates, "{}", entry.name);
            continue;
        };
        if oscillates {
            assert_eq!((Some(repeats.period), repeats.moves), (entry.period, (0, 0)), "{}", entry.name);
            periods += 1;
        }
        names += usize::from(repeats.name == Some(&entry.name));
    }
    assert!(periods > 150 && names >= 70, "{periods} periods, {names} names");
}
