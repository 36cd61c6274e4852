use crate::support::{Sandbox, run};

#[test]
fn is_refused_with_its_cause_and_leaves_the_output_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("kept.rle", "precious");
    sandbox.write("broken.rle", "x = 3, y = 3\nbo$\n2b?$3o!");
    for (arguments, cause) in [
        ("stabilize broken.rle", "broken.rle: line 3"),
        ("stabilize missing.rle", "missing.rle"),
        ("stabilize glider --rule Banana", "Banana"),
        ("stabilize glider --noise 2", "0 to 1"),
        ("stabilize glider --rule B3/S23:K8*,8", "Klein bottle"),
        ("stabilize glider --rule B03/S23", "B0"),
        ("stabilize glider --region 9,9,2,2", "outside the board"),
        ("stabilize glider --margin 4000000000", "too large"),
        ("stabilize glider-gun --symmetry C4", "square"),
        ("generate --size 8 --density 2", "0 to 1"),
        ("generate --size 0", "at least 1"),
        ("generate --size 40000", "limit"),
        ("generate", "--size"),
        ("run glider -g 4 --frames 3", ".gif"),
        ("stabilize glider --fps 3", ".gif"),
        ("soup --size 18446744073709551615", "too large"),
        ("run glider -g 1 --size 2 --wrap", "fit"),
    ] {
        sandbox.run(&format!("{arguments} -o kept.rle")).exits(2).says(cause);
        assert_eq!(sandbox.read("kept.rle"), "precious", "{arguments}");
    }
}

#[test]
fn an_unwritable_output_is_named() {
    run("generate --size 8 -o no/such/folder.rle").exits(2).says("cannot write no/such/folder.rle");
}

#[test]
fn a_huge_row_is_judged_but_its_hints_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("row.rle", "x = 0, y = 0\n100000002o!");
    // Both ends die, and a cell is born above and below each of the others.
    assert!(sandbox.run("check row.rle").exits(1).stdout.contains("200,000,002 violations"));
    sandbox.run("check row.rle --hints").exits(2).says("too many violations");
}

#[test]
fn check_refuses_a_region_that_misses_the_board() {
    run("check blinker --hints --region 50,50,2,2").exits(2).says("outside the board");
}
