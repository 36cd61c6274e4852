//! The files of Barrister, LifeBellman and Silk.

use super::{background, catalysts::*, column, listed, sandbox};

fn barrister(keys: &str, pattern: &str, tables: &str) -> String {
    format!("# A search\n{keys}\npattern = '''\n{pattern}\n'''\n{tables}")
}

const GLIDER_KEYS: &str =
    "print-summary = false\nfirst-active-range = [0, 4]\nmax-active-cells = 5\nmin-stable-interval = 5";

fn populations(keys: &str, tables: &str) -> Vec<u64> {
    let sandbox = sandbox();
    sandbox.write("search.toml", barrister(&format!("{GLIDER_KEYS}\n{keys}"), &text("glider-6.rle"), tables));
    let mut populations = column(&listed(&sandbox, "search.toml"), "population");
    populations.sort_unstable();
    populations
}

#[test]
fn barristers_window_runs_to_the_end_of_the_rest() {
    // They recover 1, 5, 5 and 4 generations after contact. Barrister lists as many for each window.
    assert_eq!(populations("active-window-range = [0, 9]", ""), [6, 17, 17, 19]);
    assert_eq!(populations("active-window-range = [0, 8]", ""), [6, 19]);
    assert_eq!(populations("active-window-range = [0, 7]", ""), [6]);
}

#[test]
fn barristers_other_limits_apply() {
    assert_eq!(populations("max-ever-active-cells = 3\nmax-changes = -1\nmetasearch = false", ""), [6]);
    assert_eq!(populations("active-bounds = [2, 1]", ""), [6]);
    assert_eq!(populations("ever-active-bounds = [2, 2]", ""), [6]);
    for keys in ["max-component-active-cells = 1", "max-component-ever-active = 3", "max-changes = 2"] {
        assert_eq!(populations(keys, ""), [6], "{keys}");
    }
}

#[test]
fn barrister_trims_its_results_unless_told_not_to() {
    let count = |keys: &str| {
        let (sandbox, limits) = (sandbox(), GLIDER_KEYS.replace("print-summary = false", keys));
        sandbox.write("search.toml", barrister(&limits, &text("glider-6.rle"), ""));
        listed(&sandbox, "search.toml").len()
    };
    assert_eq!([count(""), count("trim-results = true"), count("trim-results = false")], [2, 2, 4]);
}

#[test]
fn each_of_these_files_has_the_eater() {
    let sandbox = sandbox();
    for (file, rule) in [
        ("head-given.toml", "B3/S23"),
        ("rule-key.toml", "B36/S23"),
        ("mid-meal.rle", "B3/S23"),
        ("far-glider.rle", "B3/S23"),
    ] {
        let is_eater = |one: &serde_json::Value| one["population"] == 7 && one["leaves"] == "nothing";
        assert!(listed(&sandbox, file).iter().any(|one| is_eater(one) && one["rule"] == rule), "{file}");
    }
}

#[test]
fn oscillators_are_reported_once_for_each_rotor() {
    // The queen bee has one block, and needs something at the other end.
    let pattern = "x = 0, y = 0, rule = LifeHistory\n9.A$7.A.A$6.A.A11.2B$2C3.A2.A11.2B$2C4.A.A11.2B$7.A.A10.2B$9.A!";
    let (sandbox, keys) =
        (sandbox(), "first-active-range = [0, 30]\nmin-stable-interval = 40\nreport-oscillators = true");
    sandbox.write("bee.toml", barrister(keys, pattern, ""));
    let found = listed(&sandbox, "bee.toml");
    assert!(!found.is_empty());
    for one in found {
        let run = |cells: Cells| (0..30).fold(cells, |cells, _| step(&cells, still_life::Rule::LIFE));
        let later = run(cells(one["reactions"][0].as_str().unwrap()));
        assert!(later != background(&one) && run(later.clone()) == later);
    }
    sandbox.write("slow.toml", barrister(&format!("{keys}\nreport-oscillators-min-period = 31"), pattern, ""));
    assert!(listed(&sandbox, "slow.toml").is_empty());
}

#[test]
fn filters_and_forbidden_cells_are_placed_from_the_centre() {
    // The cells at 6,5 with which the smallest catalysts catch the glider as a boat.
    let table = |kind: &str, more: &str| {
        format!(
            "[[{kind}]]\n{kind}-pos = [-4, 2]\n{more}\n{kind} = '''\nx = 3, y = 2, rule = LifeHistory\nD2C$2DC!\n'''"
        )
    };
    let centre = "pattern-center = [10, 3]";
    assert_eq!(populations(centre, &table("filter", "filter-gen = 30\nfilter-type = \"EXACT\""))[0], 6);
    assert!(!populations(centre, &table("filter", "filter-gen = 30")).contains(&19));
    assert!(populations(centre, &table("forbidden", ""))[0] > 6);
    // States 5 and 6 say nothing there.
    assert!(populations(centre, &table("forbidden", "").replace("2DC!", "2DC$9E$9F!"))[0] > 6);
    assert_eq!(populations(centre, &table("filter", "filter-gen = 30").replace("2DC!", "2DC$9E$9F!"))[0], 6);
}

#[test]
fn given_cells_are_exempt_unless_the_file_says_not() {
    // One glider is eaten by a given eater, while another comes to the unknown cells.
    let pattern = "x = 0, y = 0, rule = LifeHistory\n.A19.A$2.A19.A$3A17.3A2$4.2C$4.C.C18.4B$6.C18.4B$6.2C17.4B$25.4B!";
    let (sandbox, keys) =
        (sandbox(), "first-active-range = [7, 12]\nactive-window-range = [0, 8]\nmax-active-cells = 2");
    sandbox.write("exempt.toml", barrister(keys, pattern, ""));
    let eaters = cells("x = 0, y = 0\n4$4b2o$4bobo18b2o$6bo18bobo$6b2o19bo$27b2o!");
    assert!(listed(&sandbox, "exempt.toml").iter().any(|one| background(one) == eaters));
    sandbox.write("counted.toml", barrister(&format!("{keys}\nexempt-existing = false"), pattern, ""));
    assert!(!listed(&sandbox, "counted.toml --active 1").iter().any(|one| background(one) == eaters));
    sandbox.write("steady.toml", barrister(keys, &pattern.replace('C', "E"), ""));
    assert!(listed(&sandbox, "steady.toml").is_empty());
}

#[test]
fn barristers_state_four_is_alive_in_the_background() {
    let sandbox = sandbox();
    let pattern = "x = 0, y = 0, rule = LifeHistory\n.A19.CD$2.A18.2C$3A3$5.4B$5.4B$5.4B$5.4B!";
    sandbox.write("search.toml", barrister("max-active-cells = 2\nfirst-active-range = [0, 12]", pattern, ""));
    let found = listed(&sandbox, "search.toml");
    assert!(
        !found.is_empty() && found.iter().all(|one| background(one).is_superset(&cells("x = 0, y = 0\n21b2o$21b2o!")))
    );
    assert!(
        found.iter().all(|one| cells(one["reactions"][0].as_str().unwrap()).len() == background(one).len() + 5 - 1)
    );
}

#[test]
fn a_key_that_is_not_supported_is_refused_by_name() {
    let refused = |keys: &str, tables: &str, words: &str| {
        sandbox().pipe(barrister(keys, &text("glider-6.rle"), tables), "catalyze -").exits(2).says(words);
    };
    refused("debug = true\nmax-activ-cells = 3", "", "`debug`, `max-activ-cells` are not supported");
    refused("metasearch = true", "", "`metasearch` is not supported");
    refused("", "[[filter]]\nfilter = 'C!'\nfilter-gen = 3\nfilter-size = 2", "`filter-size`");
    refused("", "[[filter]]\nfilter = 'C!'", "`filter-gen`");
    refused("max-active-cells = \"six\"", "", "`max-active-cells` must be a whole number");
    refused("\nfirst-active-range = [0, 4", "", "line ");
}

#[test]
fn a_file_may_come_from_windows_and_flags_override_it() {
    let sandbox = sandbox();
    let file = barrister(GLIDER_KEYS, &text("glider-6.rle"), "").replace('\n', "\r\n");
    sandbox.write("search.txt", format!("\u{feff}{file}"));
    assert_eq!(column(&listed(&sandbox, "search.txt --active 1"), "population"), [6]);
}

#[test]
fn lifebellman_and_silk_patterns_mean_what_they_mean_there() {
    let sandbox = sandbox();
    let found = |rule: &str, rows: &str| {
        sandbox.write("problem.rle", format!("x = 0, y = 0, rule = {rule}\n.A$2.A$3A3${rows}!"));
        Vec::from_iter(listed(&sandbox, "problem.rle --contact 12 --active 2 --bounds 3x3").iter().map(background))
    };
    let eater = cells("x = 0, y = 0\n5$5b2o$5bobo$7bo$7b2o!");
    assert_eq!(found("LifeBellman", "5.2C2E$5.C.2E$5.4E$5.4E"), std::slice::from_ref(&eater));
    assert_eq!(found("LifeHistory", "5.2C2B$5.C.2B$5.4B$5.3BF"), [eater]);
    // The eater has no cell there, and the cell that it bites with cannot be alive in every generation.
    assert!(found("LifeHistory", "5.2C2B$5.C.2B$5.4B$5.F3B").is_empty());
    assert!(found("LifeHistory", "5.2E2B$5.E.2B$5.4B$5.4B").is_empty());
}

#[test]
fn complete_points_to_catalyze_whichever_cells_are_fixed() {
    let glider = "x = 8, y = 9, rule = LifeHistory\n.A$2.A$3A$3.5B$8B$8B$8B$8B$8B!";
    for which in ["marked", "live", "none"] {
        sandbox().pipe(glider, &format!("complete - --free history --fix {which}")).exits(1).says("`catalyze` finds");
    }
}
