//! Properties of all the formats together: round trips, untidy copies, and damaged files.

use super::*;
use crate::life::{ErrorKind, Point, Random, Rect, Rule, Strips, testing};

const ALL_FORMATS: [Format; 5] = [Format::Rle, Format::Macrocell, Format::Life105, Format::Life106, Format::Plaintext];

/// Notes that look like something else to one format or another.
const NOTES: [&str; 12] = [
    "Found in 1970.",
    "Жизнь à 生命",
    "  .O.  indented",
    "",
    "Author: John Conway",
    "x = 1, y = 1, rule = B1/S",
    "Name: another",
    "Rule: B2/S",
    "XRLE Pos=7,7",
    "[[ ZOOM 4 ]] [/code]",
    "#R 23/36",
    "3o$3o!",
];

fn random_pattern(random: &mut Random) -> Pattern {
    let (rule, topology, cells) = testing::world(random, 150, 80);
    let name = random.chance(0.5).then(|| NOTES[random.index(2)].into());
    let comments = (0..random.below(4)).map(|_| NOTES[random.index(NOTES.len())].into()).collect();
    Pattern { topology, name, comments, ..Pattern::from_cells(cells, rule).unwrap() }
}

fn written(pattern: &Pattern, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    pattern.write(&mut bytes, format).unwrap();
    bytes
}

fn packed(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    gzipped(&mut packed, |out| Ok(out.write_all(bytes)?)).unwrap();
    packed
}

fn read(bytes: impl AsRef<[u8]>) -> Result<Loaded> {
    Pattern::read(bytes.as_ref(), &ReadOptions::default())
}

fn shape(pattern: &Pattern) -> Vec<Point> {
    let bounds = pattern.bounds().unwrap_or_default();
    pattern.live_cells().unwrap().iter().map(|cell| cell.offset(-bounds.x, -bounds.y)).collect()
}

#[test]
fn round_trips_keep_all_that_the_format_holds() {
    for seed in 0..150 {
        let pattern = random_pattern(&mut Random::keyed(seed, &[]));
        for format in ALL_FORMATS {
            let Loaded { pattern: back, warnings, .. } = read(written(&pattern, format)).unwrap();
            assert_eq!(warnings, Vec::from_iter(inversion_warning(&pattern)), "seed {seed}, {format}");
            assert_eq!(
                (back.rulestring(), shape(&back)),
                (pattern.rulestring(), shape(&pattern)),
                "seed {seed}, {format}"
            );
            assert_eq!((back.name(), back.comments()), (pattern.name(), pattern.comments()), "seed {seed}, {format}");
            if format != Format::Plaintext || pattern.topology().grid().is_some() {
                assert_eq!(back.bounds(), pattern.bounds(), "seed {seed}, {format}");
            }
        }
    }
}

#[test]
fn untidy_copies_read_as_the_clean_file_does() {
    let untidy: [fn(&str) -> Vec<u8>; 11] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r").into(),
        |text| text.replace('\n', "\r\r\n").into(),
        |text| format!("\u{feff}{}", text.trim_end()).into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\n\n \u{a0}\t{}", text.replace('\n', " \n \u{a0}\t")).into(),
        |text| format!("> {}", text.replace('\n', "\n> ")).into(),
        |text| format!("[code]{}[/code]", text.trim_end()).into(),
        |text| format!("```\n{text}```\n\nIs this known?\n").into(),
        |text| format!("Look what I found!\n\nCode: Select all\n{text}").into(),
        |text| packed(text.as_bytes()),
    ];
    for seed in 0..40 {
        let pattern = random_pattern(&mut Random::keyed(seed, &[1]));
        for format in ALL_FORMATS.into_iter().filter(|_| pattern.population() > 4) {
            let clean = String::from_utf8(written(&pattern, format)).unwrap();
            let expected = read(&clean).unwrap().pattern.to_rle().unwrap();
            for (index, change) in untidy.iter().enumerate() {
                let found = read(change(&clean)).and_then(|loaded| loaded.pattern.to_rle());
                assert_eq!(found.as_ref(), Ok(&expected), "seed {seed}, {format}, change {index}");
            }
        }
    }
}

#[test]
fn files_one_after_another_read_as_each_does_alone() {
    for seed in 0..100 {
        let mut random = Random::keyed(seed, &[4]);
        let files = [(); 4].map(|()| {
            let pattern = Pattern { name: Some("Next".into()), ..random_pattern(&mut random) };
            written(&pattern, ALL_FORMATS[random.index(ALL_FORMATS.len())])
        });
        let text = |read: Result<Loaded>| read.and_then(|loaded| loaded.pattern.to_rle());
        let together = Vec::from_iter(Pattern::read_each(&files.concat()[..], &ReadOptions::default()).map(text));
        assert_eq!(together, files.each_ref().map(read).map(text), "seed {seed}");
    }
}

#[test]
fn symbols_may_straddle_the_reading_window() {
    let mut random = Random::keyed(1, &[]);
    let cells: Vec<Point> = Rect::new(0, 0, 700, 700).points().filter(|_| random.chance(0.4)).collect();
    let text = Pattern::from_cells(cells.clone(), Rule::LIFE).unwrap().to_rle().unwrap();
    let (header, body) = text.split_at(text.find("S23\n").unwrap() + 4);
    for body in [body.replace('\n', ""), body.replace('\n', "\r\n"), body.replace('o', "\u{a0}o\r")] {
        assert_eq!(read(header.to_owned() + &body).unwrap().pattern.live_cells().unwrap(), cells);
    }
}

#[test]
fn a_glider_in_many_guises() {
    let glider = shape(&Pattern::example("glider").unwrap());
    for (text, rule) in [
        ("X = 3, Y = 3, RULE = B36/S23\nBO$2BO$3O!", "B36/S23"),
        ("BO$2BO$3O!", "B3/S23"),
        ("x = 5 is the best size\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!", "B36/S23"),
        ("x = 5, y = 7 would be better.\n\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!", "B36/S23"),
        ("x = 3, y = 3, rule = Day & Night bo$2bo$3o!", "B3678/S34678"),
        ("x=3 y=3 rule=B36/S23:T8,8, fps = 5\nbo$2bo$3o!", "B36/S23:T8,8"),
        ("x = 3, y = 3,\nrule = 23/36\nbo$2bo$3o!", "B36/S23"),
        ("x = -1, y = 99999999999999999999999\nb o$2 b\n#C between\no$3\no!", "B3/S23"),
        ("x = 3, y = 3\n\n#r 23/36\n\nbo$\n#N between\n2bo$3o!", "B36/S23"),
        ("x = 9000000000000000000, y = 1\nbo$2bo$3o!", "B3/S23"),
        ("#R B36/S23\n#R -1 -1\nx = 3, y = 3\nbo$2bo$3o!", "B36/S23"),
        ("x = 3, y = 3, rule = LifeSuper\nHG$2.O$IpAA!", "B3/S23"),
        ("x = 3, y = 3, rule = lifehistory\n.a$2dc$3e!", "B3/S23"),
        ("boo!\n*****\nxs4_33\nx = 3, y = 3\nbo$2bo$3o!", "B3/S23"),
        ("Bob\nbo$2bo$3o!", "B3/S23"),
        ("Glider\n\t.*.\n\t..*\n\t***\n\nIt moves.", "B3/S23"),
        (".o.\n    ..o\n    ooo", "B3/S23"),
        ("#P 0 2\n***\n#P 1 0\n*\n\n.*\n", "B3/S23"),
        ("#LIFE 1.06\n2\t1\n1 0\n0 2\n+1 2\n2  2\n1 0\n", "B3/S23"),
        ("1 0\n2 1\n0 2\n1 2\n2 2\n", "B3/S23"),
        (".#.\n..#\n###", "B3/S23"),
        ("# Glider\n\n!\n  .#\n  ..#\n  ###\n\nIt moves.", "B3/S23"),
        ("########\n# Glider\n########\n\n.#.\n..#\n###\n# Conway's", "B3/S23"),
        ("#...#\n#####\nx = 3, y = 3\nbo$2bo$3o!", "B3/S23"),
        ("#####\n.O.\n..O\nOOO\n#####", "B3/S23"),
        ("! dblife\n5k10h@!\n12.O\n13.O\n11.3O", "B3/S23"),
        ("! dblife\n.O\n..O\n3O", "B3/S23"),
        ("x = 3, y = 3\nbo$2bo$3o5!", "B3/S23"),
        ("XQ4_456/b36s23", "B36/S23"),
        ("https://example.org/object/xq4_456/b3s23", "B3/S23"),
    ] {
        let pattern = read(text).unwrap_or_else(|error| panic!("{text}: {error}")).pattern;
        assert_eq!((shape(&pattern), pattern.rulestring().to_string()), (glider.clone(), rule.into()), "{text}");
    }
    let capitals = read("X = 3, Y = 3\nBO$2BO$3O!").unwrap().pattern;
    assert!(capitals.to_rle().unwrap().ends_with("B3/S23\nbo$2bo$3o!\n"));
    assert_eq!(
        read(b"#C Caf\xe9\nx = 1, y = 1\no! \xff\n#C below").unwrap().pattern.comments(),
        ["Caf\u{fffd}", "below"]
    );
}

#[test]
fn no_row_of_a_picture_passes_for_a_comment_or_a_title() {
    for (text, rle) in [
        ("##\n##", "2o$2o!"),
        ("###", "3o!"),
        ("#.#\n\n###\n...", "obo2$3o!"),
        ("....\n.##.\n.##.", "2o$2o!"),
        ("! dblife\n4.2O\n4.2O\n.\nOO\nOO", "4b2o$4b2o2$2o$2o!"),
        ("! dblife\nOO\nOO\n\n70.2O\n70.2O", "2o$2o2$70b2o$70b2o!"),
        ("! dblife\n2O\n2O", "2o$2o!"),
        ("! dblife\n3.2o\n3.2o\n! the end", "2o$2o!"),
    ] {
        let loaded = read(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!((shape(&loaded.pattern), loaded.warnings), (shape(&rle.parse().unwrap()), vec![]), "{text}");
    }
}

#[test]
fn what_golly_would_invert_draws_a_warning() {
    for (generation, rule, is_inverted) in [(0, "B03/S238", true), (0, "B03/S23", false), (1, "B03/S23", true)] {
        let loaded = read(format!("#CXRLE Gen={generation}\nx = 1, y = 1, rule = {rule}:T4,4\no!")).unwrap();
        assert_eq!(loaded.warnings.iter().any(|warning| warning.contains("inverted")), is_inverted, "{rule}");
        assert_eq!(loaded.pattern.write(Vec::new(), Format::Rle).unwrap(), loaded.warnings);
    }
}

#[test]
fn the_states_of_a_catalyst_problem_are_kept() {
    let cells = |text: &str| read(text).unwrap().pattern.to_rle().unwrap().lines().last().unwrap().to_owned();
    assert_eq!(cells("x = 7, y = 1, rule = LifeHistory\nA.BCDEF!"), "A.BCDEF!");
    assert_eq!(cells("x = 0, y = 0, rule = LifeBellman\nA.CE!"), "A.CB!");
    let written = read("x = 0, y = 0, rule = LifeBellman\nA.CDE!").unwrap().pattern.to_rle().unwrap();
    assert!(written.ends_with("rule = LifeBellman\nA.CDE!\n"), "{written}");
}

#[test]
fn unknown_cells_draw_a_warning_and_a_trail_does_not() {
    for (text, warns) in [
        ("x = 0, y = 0, rule = LifeBellman\nA.CE!", true),
        ("[M2]\n#R LifeBellman\n1 1 0 3 5", true),
        ("x = 0, y = 0, rule = LifeBellman\nA.C!", false),
        ("x = 0, y = 0, rule = LifeHistory\nABCE!", false),
    ] {
        assert_eq!(read(text).unwrap().warnings, Vec::from_iter(warns.then_some(UNKNOWN_WARNING)), "{text}");
    }
}

#[test]
fn words_that_start_like_a_header_are_a_title_above_bare_cells() {
    let loaded = read("x = 5 is the best size\nbo$2bo$3o!").unwrap();
    assert!(loaded.pattern.population() == 5 && loaded.warnings[0].contains("passed over"));
    assert!(read("x = 3, y = 3 and the rule is HighLife\nbo$2bo$3o!").is_err());
}

#[test]
fn a_second_pattern_draws_a_warning() {
    let seconds = ["x = 1, y = 1, rule = B1/S\no!", "#N Other\nx = 1, y = 1\no!", "#Life 1.06\n9 9"];
    for first in ["x = 3, y = 1\n3o!", "x = 3, y = 1\n3o", "3o!", "!Name: row\nOOO\n...", "#Life 1.05\n#P 0 0\n***"] {
        for second in seconds {
            let Loaded { pattern, warnings, .. } = read(format!("{first}\n\n{second}\n")).unwrap();
            assert_eq!((pattern.population(), pattern.rule()), (3, Rule::LIFE), "{first} {second}");
            assert!(warnings.iter().any(|warning| warning.contains("second pattern")), "{first} {second}");
        }
    }
    for text in ["!Name: a\nOO\n!Name: b\nOO", "xs4_33\nxs6_696", "2o! 3o$o!", "!a\n.2O\n\n!b\n.2O", ".#\n\n# two\n#."]
    {
        assert!(read(text).unwrap().warnings[0].contains("second pattern"), "{text}");
    }
}

#[test]
fn refusals_name_their_cause() {
    let block = packed(b"x = 2, y = 2\n2o$2o!");
    let mut wrong_checksum = block.clone();
    wrong_checksum[block.len() - 5] ^= 1;
    for (bytes, cause) in [
        (&b""[..], "no pattern"),
        (b"Bob!", "no pattern"),
        (b"boo boo!\n", "no pattern"),
        (b"Dear Bob,\n\n***\n\nI owe you $20 for 2 books...\n...\n", "no pattern"),
        (b"# Notes\n#C only comments\n", "no pattern"),
        (b"P1\n2 2\n0 1\n1 0\n", "no pattern"),
        (b"\x89PNG\r\n\x1a\n", "picture"),
        (b"<svg>\nx = 1, y = 1\no!</svg>", "picture"),
        (b"BM\x36\0\0\0", "binary"),
        (b"#MCell 4.2\n#GAME Generations\n#L AA", "Generations"),
        (&block[..block.len() - 9], "gzip"),
        (&wrong_checksum, "gzip"),
        (b"x = 3, y = 3\n", "cut off"),
        (b"x = 3, y = 3\r\rbo$2", "line 3: the pattern is cut off"),
        (b"x = 3, y = 3\nbo$\n2b\xc3\xb6!", "line 3: '\u{f6}' is not a cell"),
        (b"bo$2bo$3o$2bq$\n3o!", "line 1: 'q' is not a cell"),
        (b"x = 3, y = 3, rule B36/S23\n3o!", "expected a header"),
        (b"Glider: x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!", "line 1: cannot read this header"),
        (b"x = 2, y = 1, rule = B3/S23\nAC!", "state 3"),
        (b"x = 2, y = 1, rule = 345/2/4\nAG!", "Generations"),
        (b"x = 1, y = 1, rule = B3/S23Investigator\nA!", "suffix Investigator"),
        (b".#.\n..O\n###", "line 2: some live cells are drawn with #"),
        (b".O.\n..O\n##.", "line 3: some live cells are drawn with #"),
        (b"##.\n#0#\n.#.", "line 2: '#' is not a cell"),
        (b"# Glider\n########\n.#.\n..#\n###", "line 2: this could be a comment or a row"),
        (b"# Notes\n#\n", "no pattern"),
        (b"# #\n###\n###", "line 1: in a picture with #"),
        (b"-#-\n--#\n###", "line 1: in a picture with #"),
        (b" #\n  #\n###", "indented unevenly"),
        (b"! dblife\n.O\n2.O3\n3O", "line 3"),
        (b"! dblife\n.O\n99999999999999999999.O", "coordinate range"),
        (b"#CXRLE Pos=1, 2\n3o!", "Pos=X,Y"),
        (b"!Name: spaces\n O\n  O\nOOO", "line 3: the rows are indented unevenly"),
        (b".O.\n.0O\nOOO", "line 2: '0' is not a cell"),
        (b"#Life 1.06\n1 2 3", "line 2: expected x and y"),
        (b"#Life 1.06\n0 9223372036854775807", "coordinate range"),
        (b"xs5_33", "promises 5 cells"),
        (b"yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "xs, xp or xq"),
    ] {
        let message = read(bytes).map(|loaded| loaded.pattern.to_rle()).expect_err(cause).to_string();
        assert!(message.contains(cause), "{}: {message}", bytes.escape_ascii());
    }
    assert_eq!(read("100000000000000o!").unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn apgcodes_name_the_least_phase() {
    for (rle, code) in [
        ("3o!", "xp2_7"),
        ("bo$2bo$3o!", "xq4_153"),
        ("b3o$3o!", "xp2_7e"),
        ("bo2bo$o$o3bo$4o!", "xq4_6frc"),
        ("2bo4bo$2ob4ob2o$2bo4bo!", "xp15_4r4z4r4"),
    ] {
        assert_eq!(written(&rle.parse().unwrap(), Format::Apgcode), format!("{code}\n").as_bytes());
    }
    let error = Pattern::example("r-pentomino").unwrap().write(Vec::new(), Format::Apgcode).unwrap_err();
    assert!(error.to_string().contains("does not return"));
}

#[test]
fn an_apgcode_spells_its_cells_in_some_orientation() {
    for seed in 0..100 {
        let mut random = Random::keyed(seed, &[2]);
        let (area, rarity) = (Rect::new(0, 0, 1 + random.below(150), 1 + random.below(70)), 1 + random.below(400));
        let cells: Vec<Point> = area.points().filter(|_| random.below(rarity) == 0).collect();
        let back = shape(&apgcode::still_life_code(&cells).parse().unwrap());
        let mut images = (0..8).map(|transform| {
            let image = cells.iter().map(|&cell| crate::life::Transform(transform).apply(cell, area));
            shape(&Pattern::from_cells(image, Rule::LIFE).unwrap())
        });
        assert!(images.any(|image| image == back), "seed {seed}");
    }
}

#[test]
fn notes_cannot_become_cells() {
    let note = "a\nx = 9, y = 1\r9o!\u{2028}OOO\n5 5".to_owned() + &"o".repeat(30_000);
    let block = Pattern { name: Some(note.clone()), comments: vec![note], ..Pattern::example("block").unwrap() };
    for format in ALL_FORMATS {
        let bytes = written(&block, format);
        assert!(bytes.split(|&byte| byte == b'\n').all(|line| line.len() < 20_000));
        assert_eq!(shape(&read(bytes).unwrap().pattern), shape(&block), "{format}");
    }
}

#[test]
fn damaged_files_never_panic() {
    let splinters: Vec<&str> = "9223372036854775807|4611686018427387640|-|\n|\r|#P |#R |#CXRLE Pos=|x = |, rule = |:T|:K4*,|$|!|pA|é|y|_|/| |[M2]|4 1 1 1 1\n".split('|').collect();
    for seed in 0..6000 {
        let mut random = Random::keyed(seed, &[3]);
        let (rule, topology, cells) = testing::world(&mut random, 20, 6);
        let fixed = Strips::from_points(cells.iter().copied().filter(|_| seed % 5 == 0).step_by(3)).unwrap();
        let pattern = Pattern { topology, fixed, ..Pattern::from_cells(cells, rule).unwrap() };
        let mut bytes = match ALL_FORMATS.get(random.index(ALL_FORMATS.len() + 1)) {
            Some(&format) => written(&pattern, format),
            None => apgcode::still_life_code(&shape(&pattern)).replacen("xs", "xp", 1).into(),
        };
        for _ in 0..1 + random.below(4) {
            let start = random.index(bytes.len() + 1);
            let end = bytes.len().min(start + random.index(4));
            let noise = [random.word() as u8];
            let splinter = splinters.get(random.index(splinters.len() + 4)).map_or(&noise[..], |text| text.as_bytes());
            bytes.splice(start..end, splinter.iter().copied());
        }
        assert!(Pattern::read_each(&bytes[..], &ReadOptions::default()).take(1000).count() < 1000, "it ends");
        if let Ok(Loaded { pattern, .. }) = read(&bytes) {
            let back =
                read(pattern.to_rle().unwrap()).unwrap_or_else(|error| panic!("{}: {error}", bytes.escape_ascii()));
            assert_eq!((back.pattern.population(), back.pattern.bounds()), (pattern.population(), pattern.bounds()));
        }
    }
}
