//! Patterns with marks run by Golly's table for LifeHistory.

use std::process::Command;

use proptest::{prelude::*, test_runner::RngSeed};
use still_life::{Format, Job, Pattern, Run, RunOptions};

use crate::{bgolly::golly_file, support::Sandbox};

/// Macrocell keeps every state and the position, and equal patterns have the same nodes.
fn nodes(pattern: &Pattern) -> String {
    let mut bytes = Vec::new();
    pattern.write(&mut bytes, Format::Macrocell).unwrap();
    String::from_utf8(bytes).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_state_evolves_as_in_golly(
        rows in prop_oneof![
            prop::collection::vec("(\\.|\\.|\\.|\\.|A|A|A|B|C|D|E){12}", 12),
            prop::collection::vec("([.A]{3}[.ABCDE]{2}[.ABCDEF]){2}", 12),
        ],
        grid in prop::sample::select(vec!["", "", ":T12,12", ":P12,12", ":K12*,12"]),
        generations in prop_oneof![1..5u64, 5..300u64],
    ) {
        let text = format!("#CXRLE Pos=-6,-6\nx = 12, y = 12, rule = LifeHistory{grid}\n{}!\n", rows.join("$"));
        let sandbox = Sandbox::new();
        sandbox.write("in.rle", &text);
        let mut bgolly = Command::new("bgolly");
        bgolly.args(["-q", "-q", "-a", "RuleLoader", "-i", "1", "-m", &generations.to_string(), "-s"]);
        bgolly.arg(golly_file("Rules/")).arg("-o").arg(sandbox.path("out.mc")).arg(sandbox.path("in.rle"));
        prop_assert!(bgolly.output().expect("install Debian's golly package").status.success());

        let ours = Run::new(text.parse().unwrap(), generations, &RunOptions::default()).unwrap().run().unwrap();
        let theirs: Pattern = sandbox.read("out.mc").parse().unwrap();
        prop_assert_eq!(nodes(&ours), nodes(&theirs), "{}\n{}", ours.to_rle().unwrap(), theirs.to_rle().unwrap());
    }
}
