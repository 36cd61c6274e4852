//! Bad input gets a message that says what to do.

use super::sandbox;

#[track_caller]
fn refused(cells: &str, flags: &str, words: &str) {
    let ran = sandbox().pipe(format!("x = 0, y = 0, rule = LifeHistory\n{cells}!"), &format!("catalyze - {flags}"));
    assert_eq!(ran.exits(2).says(words).stdout, "");
}

const GLIDER: &str = ".A$2.A$3A";

#[test]
fn a_problem_needs_active_cells_and_a_background_that_can_be_still() {
    refused("", "", "no active cells");
    refused("2C2B$2C2B", "", "no active cells");
    refused(&format!("{GLIDER}3$5.4B4$3C"), "", "cannot be still: the cell at (1, 8) would change");
    refused(&format!("{GLIDER}3$5.5B$5.B3CB$5.B3CB$5.5B"), "", "cannot be still");
}

#[test]
fn a_contact_that_cannot_happen_is_explained() {
    refused(&format!("{GLIDER}12$14.6B$14.6B$14.6B"), "--contact 16", "try --contact 41..49");
    refused(&format!("{GLIDER}$40.6B"), "", "never come near");
    refused("A.6B$2.6B", "--contact 5..9", "allow an earlier contact");
    refused(GLIDER, "--contact 9..5", "earlier one first");
    refused(GLIDER, "--contact 0", "allow 1 or later");
    refused(GLIDER, "--contact soon", "such as 40..50");
}

#[test]
fn the_limits_are_stated() {
    refused(GLIDER, "--margin 127", "257x257, and the limit is 256x256");
    refused(GLIDER, "--margin 4000000000", "the limit is 256x256");
    refused(GLIDER, "--duration 4294967295", "the limit is 400");
    refused(GLIDER, "--rest 0", "at least 1");
    refused(GLIDER, "--count 0", "at least 1");
    refused(GLIDER, "--rule B3/S23:T20,20", "open plane");
    refused(GLIDER, "--rule B03/S23", "B0");
    refused(GLIDER, "--region 50,50,4,4 --contact 16", "until generation 185");
    refused(GLIDER, "--region 500,50,4,4", "256x256");
    refused(GLIDER, "--region 50,50,4,4 --margin 10", "no region holds an unknown cell");
}

#[test]
fn a_requirement_needs_fixed_cells_and_a_generation() {
    let sandbox = sandbox();
    for (file, words) in [
        ("#CXRLE Gen=9\nx = 1, y = 1\no!", "no fixed cells"),
        ("x = 1, y = 1, rule = LifeHistory\nC!", "Gen=70"),
        ("#CXRLE Gen=99999999999999999999999\nx = 1, y = 1, rule = LifeHistory\nC!", "the limit is 2000"),
    ] {
        sandbox.write("cells.rle", file);
        sandbox.run("catalyze glider --require cells.rle").exits(2).says(words);
    }
}
