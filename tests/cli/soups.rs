//! `census` and `soup --id`, against apgsearch's results and against each other.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use still_life::{Job, Pattern, Run, RunOptions};

use crate::support::{Ran, Sandbox, pipe, run};

type Objects = BTreeMap<String, u64>;

fn cases(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().skip(2).map(|line| line.split('\t').collect())
}

fn objects(result: &Value) -> Objects {
    let rows = result["objects"].as_array().unwrap().iter();
    rows.map(|row| (row["apgcode"].as_str().unwrap().into(), row["count"].as_u64().unwrap())).collect()
}

fn listed(text: &str) -> Objects {
    text.split(' ')
        .filter_map(|pair| pair.split_once(':'))
        .map(|(code, count)| (code.into(), count.parse().unwrap()))
        .collect()
}

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn ids_give_catagolues_soups() {
    for case in cases(include_str!("../cases/soups/soups.tsv")) {
        let [symmetry, id, cells] = case[..] else { panic!("{case:?}") };
        let mut soup = Pattern::soup(id, symmetry.parse().unwrap(), Default::default()).unwrap();
        let bounds = soup.bounds().unwrap();
        soup.translate(-bounds.x, -bounds.y).unwrap();
        assert_eq!(soup.live_cells(), cells.parse::<Pattern>().unwrap().live_cells(), "{id} in {symmetry}");
    }
}

/// apgsearch takes a boat for a glider now and then.
fn assert_a_plain_run_sides_with_us(soup: Pattern, ours: &Objects, theirs: &Objects) {
    let mut corrected = theirs.clone();
    *corrected.entry("xs5_253".into()).or_default() += 1;
    *corrected.get_mut("xq4_153").unwrap() -= 1;
    corrected.retain(|_, count| *count > 0);
    assert_eq!(*ours, corrected);
    let ash = Run::new(soup, 40_000, &RunOptions::default()).unwrap().run().unwrap();
    let flown = ash.live_cells().unwrap().iter().filter(|cell| cell.x.abs() > 2000).count() as u64;
    assert_eq!(flown, 5 * ours.get("xq4_153").unwrap_or(&0));
}

#[test]
fn soups_leave_what_apgsearch_finds() {
    let mut runs = BTreeMap::<_, Vec<_>>::new();
    for case in cases(include_str!("../cases/soups/ash.tsv")) {
        runs.entry((case[0], case[1], case[2])).or_default().push((case[3].parse::<usize>().unwrap(), listed(case[4])));
    }
    let mut disputed = Vec::new();
    for ((rule, symmetry, root), expected) in runs {
        let soups = expected.last().unwrap().0 + 1;
        let found = lines(
            &run(&format!("census --soups {soups} --root {root} --rule {rule} --symmetry {symmetry} --each --json"))
                .exits(0)
                .stdout,
        );
        for (index, theirs) in expected.iter().filter(|(index, theirs)| objects(&found[*index]) != *theirs) {
            let soup =
                Pattern::soup(&format!("{root}{index}"), symmetry.parse().unwrap(), rule.parse().unwrap()).unwrap();
            assert_a_plain_run_sides_with_us(soup, &objects(&found[*index]), theirs);
            disputed.push(*index);
        }
    }
    assert_eq!(disputed, [272, 483, 739]);
}

#[test]
fn rare_objects_and_growth_have_apgsearchs_codes() {
    for case in cases(include_str!("../cases/soups/rare.tsv")) {
        let [rule, symmetry, root, index, theirs] = case[..] else { panic!("{case:?}") };
        let census =
            run(&format!("census --soups 1 --start {index} --root {root} --rule {rule} --symmetry {symmetry} --json"));
        let (ours, theirs) = (objects(&census.exits(0).json()), listed(theirs));
        match theirs.keys().find(|code| !code.starts_with('x')) {
            Some(code) if code.starts_with("zz_") => assert_eq!(ours, listed("zz_REPLICATOR:1")),
            Some(code) => {
                assert_eq!(ours[code], 1, "{index}");
                assert!(ours["xs4_33"] < theirs["xs4_33"] / 5, "the trail of {index} is counted");
            }
            None => assert_eq!(ours, theirs, "{index}"),
        }
    }
}

#[test]
fn a_pattern_has_its_table_and_its_lifespan() {
    let table = run("census r-pentomino").exits(0).stdout;
    assert!(table.starts_with("r-pentomino: settles after 1,103 generations into 25 objects\n"), "{table}");
    assert!(table.contains("    6  24.0%  xq4_153   glider\n"), "{table}");
    let both = lines(&pipe("xs8_rr\nxp2_7\n", "census - --each --json").exits(0).stdout);
    assert_eq!((objects(&both[0]), &both[1]["lifespan"]), (listed("xs4_33:2"), &json!(0)));
    let soup = run("soup --size 40 --seed 1").stdout;
    assert_eq!(pipe(soup, "census - --wrap --json").exits(0).json()["rule"], "B3/S23:T40,40");
    assert_eq!(pipe(run("soup --id k_0").stdout, "census - --rule B2/S --json").exits(3).json()["fate"], "explodes");
}

#[test]
fn shards_threads_stops_and_hauls_all_sum_to_the_same() {
    let (sandbox, soups) = (Sandbox::new(), "census --root k_ --rule HighLife");
    let whole = sandbox.run(&format!("{soups} --soups 300 --threads 1 --json")).exits(0).json();
    assert_eq!(whole["objects"][0]["samples"].as_array().unwrap().len(), 10);
    assert_eq!(sandbox.run(&format!("{soups} --soups 300 --threads 3 --json")).json(), whole);
    for (shard, file) in [(1, "1.json"), (2, "2.txt"), (3, "3.json.gz")] {
        sandbox.run(&format!("{soups} --soups 300 --shard {shard}/3 -o {file}")).exits(0);
    }
    assert_eq!(sandbox.run("census --merge 3.json.gz 1.json 2.txt --json").exits(0).json(), whole);
    sandbox.run("census --merge 1.json 3.json.gz").exits(2).says("missing 1 of 3 shards: 2");
    sandbox.run("census --merge 1.json 2.txt 1.json").exits(2).says("k_0 is in two");

    let stopped =
        sandbox.run(&format!("{soups} --soups 300 --timeout 0 -o a.json --json")).exits(3).says("to go on").json();
    let next = stopped["next"].as_u64().unwrap();
    sandbox.run(&format!("{soups} --start {next} --soups {} -o b.json", 300 - next)).exits(0);
    assert_eq!(sandbox.run("census --merge a.json b.json --json").exits(0).json(), whole);
}

#[test]
fn sums_of_other_roots_keep_their_ranges() {
    let sandbox = Sandbox::new();
    for (root, file) in [("a", "a.json"), ("b", "b.json"), ("a1", "a1.json")] {
        sandbox.run(&format!("census --soups 11 --root {root} -o {file}")).exits(0);
    }
    let sum = sandbox.run("census --merge a.json b.json -o ab.json --json").exits(0).json();
    assert_eq!((&sum["soups"], &sum["root"], &sum["ranges"][1]["root"]), (&json!(22), &Value::Null, &json!("b")));
    sandbox.run("census --merge ab.json a1.json").exits(2).says("a10 is in two");
    sandbox.run("census --merge ab.json -o ab.txt").exits(2).says("a haul holds one run");
    sandbox.run("census --soups 1 --root c --symmetry D8_1 -o c.json").exits(0);
    sandbox.run("census --merge a.json c.json").exits(2).says("D8_1");
}

#[test]
fn apgsearchs_hauls_are_read_as_people_save_them() {
    let haul = "testing\n@VERSION v5.2\n@ROOT k_x\n@RULE b3s23\n@SYMMETRY C1\n@NUM_SOUPS 2\n@NUM_OBJECTS 9\n\n@CENSUS TABLE\n\
                xs4_33 7\nmethuselah_25k 1\nPATHOLOGICAL 1\n\n@SAMPLE_SOUPIDS\nxs4_33 1 0\n";
    let census = pipe(haul, "census --merge - --json").exits(0).json();
    assert_eq!((objects(&census), &census["unsettled"]["count"]), (listed("xs4_33:7"), &json!(1)));
    assert_eq!(census["objects"][0]["samples"], json!(["k_x0", "k_x1"]));
    assert_eq!(pipe(format!("\u{feff}{}", haul.replace('\n', " \r\n")), "census --merge - --json").json(), census);
    for (from, to, cause) in [
        ("xs4_33 7", "xs4_33 seven", "line 10"),
        ("xs4_33 7", "xs4_33 6", "cut off or edited"),
        ("@RULE b3s23\n", "", "no line @RULE"),
        ("C1", "G1", "not a symmetry of soups"),
        ("xs4_33", "xs4_f", "does not repeat"),
        ("@CENSUS TABLE", "", "no count"),
    ] {
        pipe(haul.replace(from, to), "census --merge -").exits(2).says(cause);
    }
}

#[test]
fn a_found_soup_leaves_the_object() {
    let found = lines(&run("census --find xs8_6996 --count 2 --root k_shared --json").exits(0).stdout);
    assert_eq!((found.len(), &found[0]["id"]), (2, &json!("k_shared9")));
    let soup = run(&format!("soup --id {} --json", found[1]["id"].as_str().unwrap())).exits(0).json();
    assert_eq!(soup["rle"], found[1]["rle"]);
    assert!(objects(&pipe(soup["rle"].as_str().unwrap(), "census - --json").json()).contains_key("xs8_6996"));
    run("census --find xs8_6996 --soups 9 --root k_shared").exits(1).says("found in 0 of 9 soups");
    run("census --find xs8_rr").exits(2).says("2 × block");
}

#[test]
fn the_objects_are_written_so_that_they_never_meet() {
    let (sandbox, soups) = (Sandbox::new(), "census --root k_shared --start 330 --soups 8");
    let expected = objects(&sandbox.run(&format!("{soups} -o objects.rle --json")).exits(0).json());
    assert!(expected.contains_key("xq4_6frc") && expected.contains_key("xq4_153"));
    let again = sandbox.run("census objects.rle --json").exits(0).json();
    assert_eq!(
        (objects(&again), &again["lifespan"]),
        (expected.keys().map(|code| (code.clone(), 1)).collect(), &json!(0))
    );

    let table = sandbox.run(&format!("{soups} --format csv")).exits(0).stdout;
    assert!(table.starts_with(&format!(
        "apgcode,name,count,share,population,period,sample\nxs4_33,block,{},",
        expected["xs4_33"]
    )));
    assert!(sandbox.run(&format!("{soups} --format svg")).exits(0).stdout.contains(">1 × LWSS<"));
}

#[test]
fn check_gives_a_soup_that_leaves_a_natural_object() {
    for rule in ["Life", "HighLife"] {
        let natural = run(&format!("check xs9_31ego --rule {rule} --json")).exits(0).json()["natural"].take();
        assert!(natural["of"].as_u64().unwrap() / natural["count"].as_u64().unwrap() > 1000, "{natural}");
        let soup = run(&format!("soup --id {} --rule {rule}", natural["sample"].as_str().unwrap())).exits(0).stdout;
        assert!(objects(&pipe(soup, "census - --json").json()).contains_key("xs9_31ego"));
    }
    assert_eq!(run("check xs8_rr --json").json()["natural"], Value::Null);
    assert_eq!(run("check block --rule B38/S23 --json").json()["natural"], Value::Null);
}

#[test]
fn an_exploding_rule_is_given_up() {
    let census = run("census --soups 1000000 --rule B2/S --json").exits(3).says("most soups explode").json();
    assert_eq!((&census["soups"], &census["unsettled"]["count"]), (&json!(8), &json!(8)));
}

#[test]
fn bad_options_name_their_cause() {
    for (arguments, cause) in [
        ("census", "give a PATTERN"),
        ("census block --soups 5", "either a pattern or --soups"),
        ("census --soups 5 --symmetry D8", "D8_1"),
        ("census --soups 5 --root café", "'é'"),
        ("census --soups 5 --start 9007199254740990", "must be below"),
        ("census --soups 5 --shard 1/2", "--shard needs --root"),
        ("census --soups 5 --count 2", "--count is how many"),
        ("census --soups 5 --rule B03/S23", "B0"),
        ("census --soups 5 --rule B3/S23:T16,16", "open plane"),
        ("census --find r-pentomino", "not a still life, an oscillator or a spaceship"),
        ("census --find zz_FOO", "the only such code is zz_REPLICATOR"),
        ("census --soups 3 --each -o x.csv", "name the file .txt or .json\n"),
        ("census block glider -o x.csv", "only as RLE (.rle) or JSON\n"),
        ("soup --id @1", "starts with @"),
        ("soup --id a1 --size 16", "takes only --symmetry and --rule"),
        ("soup --size 16 --symmetry C2_4", "--id"),
    ] {
        run(arguments).exits(2).says(cause);
    }
}

#[test]
fn soups_one_by_one_are_written_to_a_file_as_they_are_printed() {
    let sandbox = Sandbox::new();
    let each = "census --soups 3 --root k_ --each";
    for (file, flag) in [("each.json", " --json"), ("each.txt", "")] {
        sandbox.run(&format!("{each} -o {file}")).exits(0);
        assert_eq!(sandbox.read(file).lines().count(), 3);
        assert_eq!(sandbox.read(file), sandbox.run(&format!("{each}{flag}")).stdout);
    }
    sandbox.run(&format!("{each} -o each.apg")).exits(2).says("name the file .txt or .json");
}

/// The arguments of the command that a stopped run advises.
fn sequel(stopped: Ran) -> String {
    let stopped = stopped.exits(3);
    stopped.stderr.split_once("to go on: still-life ").expect(&stopped.stderr).1.into()
}

#[test]
fn the_advised_command_goes_on_to_the_whole_census() {
    let soups = "census --root k_ --rule HighLife --symmetry D2_+1 --soups 80";
    for (flags, file) in [("", "a.json"), ("", "a.txt"), ("--format csv", "a"), ("--shard 2/2", "a.json.gz")] {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("{soups} {flags} -o whole-{file}")).exits(0);
        let first = sequel(sandbox.run(&format!("{soups} {flags} -o {file} --timeout 0")));
        let second = sequel(sandbox.run(&format!("{first} --timeout 0")));
        sandbox.run(&second).exits(0);
        let read = |name: &str| std::fs::read(sandbox.path(name)).unwrap();
        assert_eq!(read(file), read(&format!("whole-{file}")), "{second}");
    }
}

#[test]
fn the_advice_for_a_list_has_all_its_flags_and_another_file() {
    let find = sequel(run("census --find mango --count 3 --root z;$x -r HighLife --timeout 0 -o soups.rle"));
    assert!(find.starts_with("census --find xs8_69ic --count 3 --root 'z;$x' --start "), "{find}");
    assert!(find.ends_with(" --symmetry C1 --rule B36/S23 -o soups.rest.rle\n"), "{find}");
}

#[test]
fn a_census_is_never_replaced_with_less() {
    let sandbox = Sandbox::new();
    for file in ["a.json", "a.txt"] {
        sandbox.run(&format!("census --soups 20 --root z -o {file}")).exits(0);
        let held = sandbox.read(file);
        for less in ["--soups 30 --root z --start 20", "--soups 19 --root y", "--soups 30 --root z --each", "block"] {
            sandbox
                .run(&format!("census {less} -o {file}"))
                .exits(2)
                .says("a census of 20 soups, which -o would erase");
        }
        sandbox.run(&format!("census --soups 99 --root z --timeout 0 -o {file}")).exits(3).says("left as it was");
        assert_eq!(sandbox.read(file), held);
        sandbox.run(&format!("census --soups 21 --root z -o {file}")).exits(0);
        assert_ne!(sandbox.read(file), held);
    }
}

#[test]
fn an_object_is_sought_by_the_name_that_the_census_gives_it() {
    run("census --find eater-1 --soups 1 --root k_").exits(1).says("eater 1: found in 0");
    run("census --find replicator --soups 1 --root k_").exits(1).says("replicator: found in 0").says("B36/S23");
    run("census --find bomber --root sl_ --start 109 --soups 1").exits(0).says("bomber: found in 1");
    pipe(run("census block --json").stdout, "check -").exits(2).says("this JSON is a census");
}

#[test]
fn a_sheet_says_what_it_is_of_and_has_no_blank_tile() {
    let sheet = run("census --soups 2 --root k_ --symmetry C2_4 -r HighLife --format svg").exits(0).stdout;
    assert!(sheet.contains(">2 soups of root k_ in C2_4, B36/S23: "), "{sheet}");
    let haul = "@ROOT a\n@RULE b3s23\n@SYMMETRY C1\n@NUM_SOUPS 1\n@NUM_OBJECTS 1\n@CENSUS TABLE\nzz_LINEAR 1\n";
    assert!(pipe(haul, "census --merge - --format svg").exits(0).stdout.contains(">grows for ever<"));
}
