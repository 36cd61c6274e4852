//! A verdict answers the question that was asked.

use serde_json::{Value, json};

use super::{LONG_ROW, Page};
use crate::life::{Board, Point, Random, Rect, testing};

fn stabilize(classic: bool, noise: f64) -> Value {
    json!({ "search": { "start": { "goal": { "stabilize": { "classic": classic, "noise": noise } }, "seed": 1 } } })
}

/// Each of these changes no cell. A null stands for a reload.
fn idle_steps() -> Vec<Vec<Value>> {
    let start = |goal: Value| json!({ "search": { "start": { "goal": goal, "seed": 1 } } });
    vec![
        vec![],
        vec![json!("stop")],
        vec![json!("undo"), json!("redo")],
        vec![json!("play"), json!({ "advance": 3 }), json!("use_generation")],
        vec![stabilize(false, 0.3), json!({ "work": 1000 })],
        vec![start(json!({ "shrink": {} }))],
        vec![json!({ "fix": "live" }), json!({ "fix": "none" })],
        vec![json!({ "rule": "HighLife" }), json!({ "rule": "Life" })],
        vec![json!({ "wrap": true }), json!({ "wrap": false })],
        vec![json!({ "resize": { "width": 80, "height": 40 } })],
        vec![json!({ "catalysts": "open" }), json!("close_card")],
        vec![Value::Null],
        vec![Value::Null, stabilize(false, 0.3), json!({ "work": 1000 }), Value::Null],
    ]
}

#[test]
fn the_drawing_survives_every_step_that_changes_no_cell() {
    for (goal, steps) in
        ["complete", "fewest"].into_iter().flat_map(|goal| idle_steps().into_iter().map(move |it| (goal, it)))
    {
        let mut page = Page::with(LONG_ROW);
        page.complete_somehow();
        let stopped = page.ok(json!("stop"))["status"]["findings"].take();
        assert_eq!(stopped["verdict"], "feasible");
        for step in &steps {
            if step.is_null() {
                page = page.reloaded();
            } else {
                page.send(step.clone(), "");
            }
        }
        let started = page.ok(json!({ "search": { "start": { "goal": goal, "seed": 2 } } }));
        assert_eq!(started["status"]["findings"]["question"]["drawn"], 60, "{goal} {steps:?}");
        assert_eq!(stopped["best"], page.board().population(), "the answer stays until there is a better one");
        assert_eq!(page.ok(json!("stop"))["status"]["findings"]["verdict"], "feasible", "{goal} {steps:?}");
    }
}

#[test]
fn a_search_that_is_stopped_after_each_slice_goes_on_with_its_proof() {
    let mut page = Page::example("heart");
    let drawn = page.board().clone();
    page.ok(json!({ "search": { "start": { "goal": "complete", "seed": 1 } } }));
    let mut stops = 0;
    while !page.ok(json!({ "work": 1 }))["status"]["search"].is_null() {
        assert_eq!(page.ok(json!("stop"))["status"]["findings"]["canGoOn"], true);
        page.ok(json!({ "search": { "retry": { "remedy": "go_on", "seed": 1 } } }));
        stops += 1;
        assert!(stops < 200, "it starts again each time");
    }
    let findings = page.status()["findings"].take();
    assert_eq!((stops > 0, &findings["verdict"], &findings["best"]), (true, &json!("optimal"), &json!(44)));
    page.ok(json!("undo"));
    assert_eq!(page.board(), &drawn);
}

/// The fewest cells or toggles, by trying every left half of the selection 2,2 to 9,3 on a board of 12.
fn least_by_brute_force(drawn: &Board, is_completion: bool) -> Option<u64> {
    let half = Rect::new(2, 2, 4, 2);
    let scope = Rect::new(2, 2, 8, 2);
    let sizes = (0..1u32 << half.area()).filter_map(|bits| {
        let mut board = drawn.clone();
        for (bit, cell) in half.points().enumerate() {
            [cell, Point::new(11 - cell.x, cell.y)].into_iter().for_each(|cell| board.set(cell, bits >> bit & 1 == 1));
        }
        let keeps = !is_completion || drawn.live_cells().all(|cell| board.get(cell));
        let is_still = !testing::plain_violations(&board).iter().any(|&cell| scope.grown(1).contains(cell));
        let size = if is_completion { board.cells.population_in(scope) } else { board.cells.distance(&drawn.cells) };
        (keeps && is_still).then_some(size)
    });
    sizes.min()
}

#[test]
fn cells_outside_a_selection_need_not_have_its_symmetry() {
    let mut answered = 0;
    for seed in 0..24 {
        let mut random = Random::keyed(seed, &[]);
        let mut page = Page::blank(12);
        for (top, height) in [(2, 2), (5, 1), (0, 1)] {
            let cell = [1 + random.below(10) as i64, top + random.below(height) as i64];
            page.paint("alive", cell, cell, true);
        }
        let drawn = page.board().clone();
        page.ok(json!({ "symmetry": "D2|" }));
        page.ok(json!({ "select": [2, 2, 4, 2] }));
        let goal = ["complete", "fewest"][seed as usize % 2];
        let least = least_by_brute_force(&drawn, goal == "complete");
        assert_eq!(page.solve(json!(goal))["findings"]["best"], json!(least), "seed {seed}");
        answered += u32::from(least.is_some());
    }
    assert!(answered >= 3, "{answered}");

    for goal in [json!("complete"), json!("fewest"), stabilize(false, 0.3)["search"]["start"]["goal"].take()] {
        for rle in ["#CXRLE Pos=0,0\nx = 12, y = 12\n2$3b2o3$3bo!", "#CXRLE Pos=0,0\nx = 12, y = 12\n2$3b2o3$b2o$b2o!"]
        {
            let mut page = Page::with(rle);
            page.ok(json!({ "symmetry": "D2|" }));
            page.ok(json!({ "select": [0, 0, 6, 4] }));
            assert!(page.solve(goal.clone())["findings"]["conflict"].is_null(), "{goal} {rle}");
            // A walk may leave violations along the selection's edge, next to what it cannot mend.
            let last_still_row = if goal.is_string() { 4 } else { 2 };
            assert!(testing::plain_violations(page.board()).iter().all(|cell| cell.y > last_still_row), "{goal} {rle}");
        }
    }
}

#[test]
fn an_answer_that_has_been_edited_is_a_drawing() {
    let mut page = Page::with("4o!");
    page.solve(json!("complete"));
    page.paint("alive", [10, 10], [10, 10], true);
    assert_eq!(page.solve(json!("complete"))["findings"]["question"]["drawn"], 11);
}

#[test]
fn a_paste_does_not_confine_a_search() {
    let mut page = Page::blank(16);
    page.paste("4o!", [8, 8]);
    let findings = page.solve(json!("complete"))["findings"].take();
    assert_eq!((&findings["best"], &findings["question"]["selection"]), (&json!(10), &json!(null)));
}

#[test]
fn a_verdict_goes_with_the_selection_or_the_symmetry_that_it_names() {
    let mut page = Page::with("#CXRLE Pos=0,0\nx = 16, y = 16\n7$6b4o!");
    page.ok(json!({ "select": [6, 7, 4, 1] }));
    page.ok(json!({ "symmetry": "D2|" }));
    let asked = page.solve(json!("complete"))["findings"].take();
    assert_eq!((&asked["verdict"], &asked["conflict"]["leavesSelection"]), (&json!("impossible"), &json!(true)));
    assert_eq!(asked["question"]["selection"], json!(Rect::new(6, 7, 4, 1)));
    for (change, back) in [
        (json!({ "select": null }), json!({ "select": [6, 7, 4, 1] })),
        (json!({ "symmetry": "C4" }), json!({ "symmetry": "D2|" })),
        (json!({ "fix": "all" }), json!("undo")),
    ] {
        assert!(page.ok(change)["status"]["findings"].is_null());
        assert_eq!(page.ok(back)["status"]["findings"], asked);
    }

    let findings = page.retry("whole_board")["findings"].take();
    assert_eq!((&findings["verdict"], &findings["question"]["symmetry"]), (&json!("optimal"), &json!("D2|")));
}

#[test]
fn a_margin_keeps_the_selection_and_is_one_step_with_its_search() {
    let mut page = Page::with("#CXRLE Pos=0,0\nx = 30, y = 12\n5b4o6$22b3o!");
    let start = page.board().clone();
    page.ok(json!({ "select": [1, 0, 12, 8] }));
    assert_eq!(page.solve(json!("complete"))["findings"]["conflict"]["edgeAtFault"], true);
    let status = page.retry("margin");
    assert_eq!((&status["selection"], &status["findings"]["best"]), (&json!(Rect::new(1, -4, 12, 12)), &json!(10)));
    page.ok(json!("undo"));
    assert_eq!(page.board(), &start);
}

#[test]
fn stabilize_with_no_answer_leaves_the_board_as_it_was_drawn() {
    let mut page = Page::with("#CXRLE Pos=0,0\nx = 20, y = 20, rule = LifeHistory\n8$8.3C$9.C$9.C!");
    page.randomize(1);
    let drawn = page.board().clone();
    page.start_search();
    while !page.ok(json!({ "work": 1 }))["status"]["search"].is_null() {
        assert_eq!(page.board(), &drawn, "no walk is watched in vain");
    }
    let conflict = page.status()["findings"]["conflict"].take();
    assert!(
        conflict["reason"].as_str().unwrap().contains("(9, 9) cannot survive with 4 live neighbours"),
        "{conflict}"
    );
    assert_eq!((page.board(), &conflict["canFree"]), (&drawn, &json!(true)));
    assert_eq!(page.ok(json!("undo"))["status"]["population"], 5, "the search is no step");
}

#[test]
fn freeing_is_advised_only_where_it_can_help() {
    for rle in ["3o$bo$bo!", "x = 3, y = 3, rule = LifeHistory\n3C$.C$.C!"] {
        assert_eq!(Page::with(rle).solve(json!("complete"))["findings"]["conflict"]["canFree"], false);
    }
}

#[test]
fn shrink_does_not_erase_a_pasted_or_a_selected_still_life() {
    let mut page = Page::blank(12);
    let shrink = json!({ "search": { "start": { "goal": { "shrink": {} }, "seed": 1 } } });
    page.paste("b2o$o2bo$b2o!", [5, 5]);
    page.refuses(shrink.clone(), "", "nothing here moves");
    page.ok(json!("select_all"));
    page.refuses(shrink, "", "nothing here moves");
}

#[test]
fn play_says_that_it_has_stopped_a_search_and_the_verdict_returns() {
    let mut page = Page::with(LONG_ROW);
    page.complete_somehow();
    assert!(page.ok(json!("play"))["results"][0]["notes"].to_string().contains("not proven best"));
    assert_eq!(page.ok(json!("stop"))["status"]["findings"]["verdict"], "feasible");
    assert!(testing::plain_violations(page.board()).is_empty());

    page.randomize(1);
    page.start_search();
    assert!(page.ok(json!("play"))["results"][0]["notes"].to_string().contains("stopped the search"));
}

#[test]
fn a_walk_is_known_to_have_stalled_at_noise_0() {
    let mut page = Page::blank(40);
    page.randomize(1);
    page.ok(stabilize(true, 0.0));
    let mut has_stalled = |toggles: u64| page.ok(json!({ "work": toggles }))["status"]["search"]["hasStalled"] == true;
    assert!(!has_stalled(10));
    assert!((0..20).any(|_| has_stalled(1000)));
}

#[test]
fn a_selection_is_mended_although_its_object_is_broken_elsewhere() {
    // A row of blocks, each a cell apart, of which the first and the last lack a cell.
    const BROKEN: &str = "#CXRLE Pos=0,0\nx = 20, y = 8\n3$3b2ob2ob2ob2ob2o$4bob2ob2ob2obo!";
    for (goal, best) in [("fewest", 1), ("complete", 6)] {
        let mut page = Page::with(BROKEN);
        page.ok(json!({ "select": [0, 0, 7, 8] }));
        let findings = page.solve(json!(goal))["findings"].take();
        assert_eq!((&findings["verdict"], &findings["best"]), (&json!("optimal"), &json!(best)), "{goal}");
        assert_eq!(Vec::from_iter(testing::plain_violations(page.board())), [Point::new(16, 4)]);
    }
}

#[test]
fn the_nearest_drawing_drops_one_cell_of_a_t_and_marks_it() {
    const T: &str = "#CXRLE Pos=0,0\nx = 15, y = 15, rule = LifeHistory\n6$6.3C$7.C$7.C!";
    for goal in [json!("complete"), json!("fewest"), stabilize(false, 0.33)["search"]["start"]["goal"].take()] {
        let mut page = Page::with(T);
        if goal != "complete" {
            page.paint("alive", [1, 1], [2, 1], true);
            page.paint("alive", [1, 2], [2, 2], true);
        }
        let drawn = page.board().clone();
        assert_eq!(page.solve(goal.clone())["findings"]["verdict"], "impossible");
        assert_eq!(page.retry("nearest")["findings"]["dropped"], 1, "{goal}");
        assert!(testing::plain_violations(page.board()).is_empty());
        let dropped = Vec::from_iter(drawn.fixed.points().filter(|&cell| !page.board().get(cell)));
        assert_eq!((page.tinted(1), page.board().fixed.population()), (dropped, 4));
        assert_eq!(page.board().get(Point::new(1, 1)), goal != "complete", "free cells far away stay");
        page.ok(json!("undo"));
        assert_eq!(page.board(), &drawn);
    }
}

#[test]
fn shrink_takes_a_gun_and_tints_its_rotor_and_its_lane() {
    let mut page = Page::blank(4);
    page.ok(json!({ "open": { "source": { "example": "glider-gun" }, "fresh": true } }));
    let findings = page.solve(json!({ "shrink": {} }))["findings"].take();
    assert_eq!((&findings["verdict"], &findings["best"]), (&json!("optimal"), &json!(36)));
    let rotor = page.tinted(2);
    let lane = page.tinted(3);
    assert!(rotor.contains(&Point::new(10, 5)) && !rotor.contains(&Point::new(0, 4)));
    assert!(lane.iter().any(|cell| cell.y == page.board().rect().bottom() - 1), "it runs to the edge");
}

#[test]
fn shrink_finds_the_smallest_box_and_says_when_a_short_history_breaks() {
    let mut page = Page::blank(4);
    page.ok(json!({ "open": { "source": { "example": "protein" }, "fresh": true } }));
    for (smallest_box, cells, size) in [(false, 30, 100), (true, 31, 90)] {
        let findings = page.solve(json!({ "shrink": { "smallestBox": smallest_box } }))["findings"].take();
        let [width, height] = ["width", "height"].map(|side| findings["stator"]["lastBox"][side].as_u64().unwrap());
        assert_eq!((&findings["verdict"], &findings["best"], width * height), (&json!("optimal"), &json!(cells), size));
        assert_eq!(findings["question"]["drawn"], 40);
    }

    // The glider reaches the block only after the generations that are kept.
    let mut page = Page::with("bo$2bo$3o4$6b2o$6b2o!");
    let findings = page.solve(json!({ "shrink": { "generations": 2 } }))["findings"].take();
    assert!(findings["best"] == 5 && findings["stator"]["differsAt"].as_u64().unwrap() > 2, "{findings}");
}
