//! Exact answers, run by `bgolly`.

use crate::{
    bgolly::{evolve, shape},
    support::Sandbox,
};

#[test]
fn completions_are_still_in_other_rules_and_on_a_torus() {
    let sandbox = Sandbox::new();
    for flags in ["", "-r HighLife", "-r B3/S123", "-r B35/S236 --symmetry C2", "-r B3/S2-a34", "--wrap --margin 3"] {
        sandbox.run(&format!("complete blinker {flags} -o out.rle")).exits(0);
        let cells = shape(&sandbox.read("out.rle"));
        assert!(cells.len() >= 3 && shape(&evolve(&sandbox.path("out.rle"), 1)) == cells, "{flags}");
    }
}
