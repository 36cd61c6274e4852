//! Frames, edits, Play, files and refusals.

use std::{collections::BTreeSet, time::Duration};

use serde_json::json;

use super::Page;
use crate::life::{Point, Random, Rect, Rule, Symmetry, Topology, plain, testing};

#[test]
fn frames_agree_with_the_plain_stepper() {
    for seed in 0..60 {
        let mut random = Random::keyed(seed, &[]);
        let rule = testing::rule(&mut random, false);
        let width = 1 + random.below(150);
        let height = 1 + random.below(20);
        let mut board = testing::soup(&mut random, rule, width, height);
        board.rect().points().for_each(|cell| board.set_fixed(cell, random.chance(0.1)));
        let violations = testing::plain_violations(&board);
        let hints = board.hints(board.rect());
        let mut page = Page::with(&board.to_pattern().to_rle().unwrap());
        let view = board.rect().grown(9);

        let frame = page.frame(view, 1);
        assert_eq!(frame.len() as u128, board.rect_with_border().area());
        for (cell, sample) in frame {
            let hint = hints.iter().find(|hint| hint.cell == cell).map_or(0, |hint| 8 + hint.delta.clamp(-6, 6) as i8);
            let bits = [board.get(cell), board.is_fixed(cell), violations.contains(&cell)].map(u8::from);
            assert_eq!(sample, bits[0] | bits[1] << 1 | bits[2] << 2 | (hint as u8) << 4, "seed {seed} at {cell}");
        }
        let scale = 2 << (seed % 6);
        for (corner, sample) in page.frame(view, scale) {
            let square = Rect::new(corner.x, corner.y, scale as u64, scale as u64);
            let share = |levels: usize, test: &dyn Fn(&Point) -> bool| {
                (levels * square.points().filter(test).count()).div_ceil(square.area() as usize) as u8
            };
            let alive = share(15, &|&cell| board.get(cell));
            let fixed = share(1, &|&cell| board.is_fixed(cell));
            assert_eq!(sample, alive | share(7, &|cell| violations.contains(cell)) << 4 | fixed << 7, "seed {seed}");
        }
    }
}

#[test]
fn play_agrees_with_the_plain_stepper_and_leaves_generation_0_alone() {
    let mut page = Page::blank(12);
    page.randomize(3);
    let start = page.board().clone();
    let mut alive: BTreeSet<Point> = start.live_cells().collect();
    page.ok(json!("play"));
    for generation in 1..=25 {
        alive = plain::step(&alive, &Rule::LIFE, &Topology::PLANE);
        assert_eq!(page.ok(json!({ "advance": 1 }))["status"]["play"]["generation"], generation);
        let shown = page.frame(start.rect().grown(40), 1).into_iter().filter(|&(_, sample)| sample == 1);
        assert!(shown.map(|(cell, _)| cell).eq(alive.iter().copied()));
    }
    assert!(alive.iter().any(|&cell| !start.rect().contains(cell)), "the soup should have left its box");
    assert_eq!(page.board(), &start);

    page.paint("fixed", [0, 0], [0, 0], true);
    assert!(page.board().live_cells().eq(alive), "an edit keeps the generation on show");
    page.ok(json!("undo"));
    assert_eq!(page.board(), &start);
}

#[test]
fn a_stroke_is_one_step_and_paints_with_its_images() {
    let mut page = Page::blank(8);
    page.ok(json!({ "symmetry": "D2|" }));
    page.paint("alive", [0, 0], [2, 0], true);
    page.paint("alive", [2, 0], [2, -5], false);
    page.paint("alive", [2, 0], [2, 1], false);
    assert_eq!(page.cells(), [(0, 0), (1, 0), (2, 0), (5, 0), (6, 0), (7, 0), (2, 1), (5, 1)]);
    assert_eq!(page.ok(json!("undo"))["status"]["canUndo"], false);
    assert_eq!(page.cells(), []);
    page.ok(json!("redo"));
    assert_eq!(page.cells().len(), 8);
}

#[test]
fn a_selection_turns_and_floats_over_other_cells() {
    let mut page = Page::with("#CXRLE Pos=0,0\nx = 9, y = 9\n3o$o4$5bo!");
    page.ok(json!({ "select": [0, 0, 3, 3] }));
    for (turn, expected) in [
        ("clockwise", [(1, 0), (2, 0), (2, 1), (2, 2)]),
        ("left_right", [(0, 0), (1, 0), (0, 1), (0, 2)]),
        ("top_bottom", [(0, 0), (0, 1), (0, 2), (1, 2)]),
        ("anticlockwise", [(2, 1), (0, 2), (1, 2), (2, 2)]),
    ] {
        page.ok(json!({ "turn": turn }));
        assert_eq!(page.cells()[..4], expected, "{turn}");
    }
    page.ok(json!({ "move": { "to": [3, 3], "begin": true } }));
    page.ok(json!({ "move": { "to": [100, 6], "begin": false } }));
    assert_eq!(page.cells(), [(5, 5), (8, 7), (6, 8), (7, 8), (8, 8)]);
}

#[test]
fn a_box_grows_to_hold_a_paste_and_a_torus_refuses_it() {
    let mut page = Page::blank(4);
    let paste = json!({ "paste": { "centre": [2, 2] } });
    page.ok_with(paste.clone(), "x = 8, y = 1, rule = HighLife\n8o!");
    assert_eq!((page.board().rect(), page.board().rule()), (Rect::new(-8, -4, 20, 13), Rule::HIGHLIFE));
    page.ok(json!({ "wrap": true }));
    page.refuses(paste, "21o!", "do not fit this torus");
}

#[test]
fn what_is_refused_names_its_cause_and_leaves_the_board() {
    let mut page = Page::with("bo$2bo$3o!");
    let open = json!({ "open": { "source": "file", "fresh": false } });
    page.refuses(json!({ "rule": "B0/S23" }), "", "B0");
    page.refuses(json!({ "rule": "Life:K9*,9" }), "", "Klein bottle");
    page.refuses(json!({ "resize": { "width": 4097, "height": 4096 } }), "", "too large");
    page.refuses(json!({ "resize": { "width": 0, "height": 9 } }), "", "no cells");
    page.refuses(open.clone(), "x = 100000, y = 100000\no!", "too large");
    page.refuses(open, "#CXRLE Pos=4000000000,0\nx = 1, y = 1\no!", "a billion");
    assert_eq!(page.ok(json!("stop"))["status"]["canUndo"], false);

    let view = json!({ "area": [0, 0, 1, 4_000_000_000u32], "scale": 1, "hints": true });
    assert!(page.exchange(json!({ "commands": [], "view": view }), "").0["error"].is_string());
    for message in [&b""[..], b"\xff\xff\xff\xff{}", b"\x02\0\0\0{}"] {
        assert!(String::from_utf8_lossy(&page.0.exchange(message, &|| Duration::ZERO)).contains("error"));
    }
}

#[test]
fn a_hint_is_what_a_click_does_under_any_symmetry() {
    for seed in 0..60 {
        let mut random = Random::keyed(seed, &[]);
        let rule = testing::rule(&mut random, false);
        let side = 1 + random.below(11);
        let board = testing::soup(&mut random, rule, side, side);
        let mut page = Page::with(&board.to_pattern().to_rle().unwrap());
        page.ok(json!({ "symmetry": Symmetry::ALL[seed as usize % 10].to_string() }));
        let before = testing::plain_violations(&board).len() as i64;
        for (cell, sample) in page.frame(board.rect(), 1).into_iter().filter(|&(_, sample)| sample >> 4 > 1) {
            let told =
                page.exchange(json!({ "commands": [], "pointer": [cell.x, cell.y] }), "").0["cell"]["hint"].take();
            page.paint("alive", [cell.x, cell.y], [cell.x, cell.y], true);
            let delta = testing::plain_violations(page.board()).len() as i64 - before;
            assert_eq!((told, i64::from(sample >> 4) - 8), (json!(delta), delta.clamp(-6, 6)), "seed {seed} at {cell}");
            page.ok(json!("undo"));
        }
    }
}

#[test]
fn a_name_goes_with_the_last_of_its_cells() {
    for commands in [&["clear"][..], &["select_all", "clear"], &["select_all", "erase"], &["erase"]] {
        let mut page = Page::with("#N Block\n#C Small\n2o$2o!");
        commands.iter().for_each(|command| drop(page.ok(json!(command))));
        assert_eq!((page.status()["name"].take(), page.status()["comments"].take()), (json!(null), json!("")));
        assert_eq!(page.ok(json!("undo"))["status"]["name"], "Block");
    }
    let mut page = Page::blank(9);
    assert_eq!(page.paste("#N Block\n2o$2o!", [4, 4])["status"]["name"], "Block");
    assert!(page.ok(json!("clear"))["status"]["name"].is_null());
}
