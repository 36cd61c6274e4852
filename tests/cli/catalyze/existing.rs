//! Catalysts that are already there.

use super::{background, catalysts::*, listed, sandbox};

#[test]
fn their_own_contact_does_not_count() {
    // One glider is eaten by a given eater, while another comes to the unknown cells.
    let sandbox = sandbox();
    let rows = ".A19.A$2.A19.A$3A17.3A2$4.2C$4.C.C18.4B$6.C18.4B$6.2C17.4B$25.4B!";
    sandbox.write("two.rle", format!("x = 0, y = 0, rule = LifeHistory\n{rows}"));
    let (found, given) = (listed(&sandbox, "two.rle --active 2"), cells("x = 0, y = 0\n4$4b2o$4bobo$6bo$6b2o!"));
    assert!(found.iter().all(|one| background(one).is_superset(&given) && background(one) != given));
    assert!(found.iter().any(|one| one["population"] == 14 && one["contact"] == 7 && one["leaves"] == "nothing"));
}

#[test]
fn they_must_recover() {
    // As above, but the first glider destroys a given block.
    let sandbox = sandbox();
    let problem = "x = 0, y = 0, rule = LifeHistory\n.A19.A$2.A19.A$3A17.3A2$4.2C$4.2C19.4B$25.4B$25.4B$25.4B!";
    sandbox.write("block.rle", problem);
    assert!(listed(&sandbox, "block.rle --active 2").is_empty());
    sandbox.write("active.rle", problem.replace('C', "A"));
    assert!(!listed(&sandbox, "active.rle --active 2").is_empty());
    // Barrister asks nothing of its given cells.
    sandbox.write("block.toml", format!("pattern = '''\n{problem}'''"));
    assert!(!listed(&sandbox, "block.toml --active 2").is_empty());
}
