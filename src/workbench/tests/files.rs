//! Files, links and the clipboard.

use serde_json::{Value, json};

use super::Page;
use crate::{
    life::{Pattern, Point, Rect, Rule},
    workbench::editor::link,
};

const LINK: &str = "board=1.eJxTdo4I8nFVCMgvttU11jHhqlCwVTDTUagEUqY6CkWlOalAlk9mWqpHZnFJflEll4qeo7MiFwCPnw6b";
const MARKED_HIGHLIFE: &str = "#CXRLE Pos=0,0\nx = 4, y = 3, rule = B36/S23History\n$.AC$D!";

fn open(source: &str) -> Value {
    json!({ "open": { "source": source, "fresh": false } })
}

#[test]
fn a_link_opens_with_any_words_around_it_and_a_cut_one_does_not() {
    for words in [
        "#@",
        "http://127.0.0.1:8323/#@",
        "Look: https://a.example/b/#@. Nice!",
        "Hi,\r\n<http://a/#@>\r\nBo",
        "[it](http://a/#@), no?",
    ] {
        for command in [open("file"), open("text"), json!({ "paste": { "centre": [1, 1] } })] {
            let mut page = Page::with("3o!");
            page.ok_with(command, &words.replace('@', LINK));
            assert_eq!((page.cells(), page.board().rect()), (vec![(-2, 5), (-1, 5)], Rect::new(-3, 4, 6, 5)));
            assert!(page.board().is_fixed(Point::new(-1, 5)));
        }
    }
    assert!((0..LINK.len() - 6).all(|length| link::decode(&LINK[..length]).is_err()));
    assert_eq!(Page::with(&format!("#C From http://a/#{LINK}\nx = 3, y = 1\n3o!")).cells().len(), 3);
}

#[test]
fn a_link_carries_the_whole_board() {
    let mut page = Page::with(MARKED_HIGHLIFE);
    let (fragment, _) = page.export(json!("link"));
    assert_eq!(Page::with(&format!("#{fragment}")).board(), page.board());
}

#[test]
fn text_with_no_rule_keeps_the_boards() {
    for text in ["3o!", "x = 3, y = 1\n3o!", ".O.\n.O.\n.O.", "xp2_7"] {
        let mut page = Page::blank(9);
        page.ok(json!({ "rule": "HighLife" }));
        for _onto_an_empty_board_and_then_a_used_one in 0..2 {
            assert_eq!(page.paste(text, [4, 4])["results"][0]["notes"], json!([]), "{text}");
            assert_eq!(page.board().rule(), Rule::HIGHLIFE, "{text}");
        }
        assert_eq!(page.ok_with(open("text"), text)["status"]["rule"], "B36/S23");
        assert_eq!(page.ok_with(open("file"), text)["status"]["rule"], "B3/S23");
    }
}

#[test]
fn marks_can_be_left_out_and_a_note_says_when_golly_needs_that() {
    for part in ["shown", "selection"] {
        let mut page = Page::with(MARKED_HIGHLIFE);
        let (marked, notes) = page.export(json!({ part: { "plain": false } }));
        assert!(marked.contains("B36/S23History") && notes.contains("Golly 3.3"), "{marked} {notes}");
        let plain = page.export(json!({ part: { "plain": true } }));
        assert_eq!(plain, ("#CXRLE Pos=0,0\nx = 4, y = 3, rule = B36/S23\n$b2o!\n".into(), "[]".into()));
        page.ok(json!({ "rule": "Life" }));
        assert_eq!(page.export(json!({ part: { "plain": false } })).1, "[]");
    }
}

#[test]
fn every_format_but_a_saved_board_gets_room_around_it() {
    for text in
        ["[M2]\n.*$..*$***$\n4 0 0 0 1\n", "#Life 1.05\n#P -1 -1\n.*.\n..*\n***\n", "#Life 1.06\n1 0\n2 1\n0 2\n"]
    {
        let page = Page::with(text);
        let inner = page.board().rect().grown(-6);
        assert!(page.board().live_cells().all(|cell| inner.contains(cell)), "{text}");
    }
    assert_eq!(Page::with("#CXRLE Pos=5,5\nx = 2, y = 2\n2o$2o!").board().rect(), Rect::new(5, 5, 2, 2));
}

#[test]
fn a_picture_is_told_by_its_content() {
    let mut page = Page::with("3o!");
    assert_eq!(page.ok_with(open("file"), "GIF89a")["results"][0]["value"], "picture");
    assert_eq!(page.cells().len(), 3);
    // These open like Netpbm and Windows bitmaps.
    for title in ["P3 oscillator", "BM's find"] {
        assert_eq!(page.ok_with(open("file"), &format!("{title}\nx = 1, y = 1\no!"))["status"]["population"], 1);
    }
}

#[test]
fn a_post_with_cells_and_a_link_gives_its_cells() {
    for post in
        [format!("Mine:\nx = 3, y = 1\n3o!\nYours: http://a/#{LINK}"), format!("http://a/#{LINK}\nx = 3, y = 1\n3o!")]
    {
        for command in [open("file"), json!({ "paste": { "centre": [4, 4] } })] {
            let mut page = Page::blank(9);
            let notes = page.ok_with(command, &post)["results"][0]["notes"].to_string();
            assert!(page.cells().len() == 3 && notes.contains("also has a workbench link"), "{post}: {notes}");
        }
    }
    Page::blank(9).refuses(open("file"), &format!("x = 3, y = 1\n3o?!\nhttp://a/#{LINK}"), "line 2");
}

#[test]
fn an_opened_board_has_no_symmetry_of_the_last_and_undo_brings_that_back() {
    for command in [open("file"), json!({ "paste": { "centre": [1, 1] } })] {
        let mut page = Page::blank(9);
        page.ok(json!({ "symmetry": "D2|" }));
        assert_eq!(page.ok_with(command, &format!("#{LINK}"))["status"]["symmetry"], "C1");
        assert_eq!(page.ok(json!("undo"))["status"]["symmetry"], "D2|");
    }
}

#[test]
fn an_example_keeps_the_rule_if_it_works_there_and_else_says_so() {
    for (name, rule, note) in [("glider", "B36/S23", false), ("r-pentomino", "B3/S23", true)] {
        let mut page = Page::example("replicator");
        let update = page.ok(json!({ "open": { "source": { "example": name } } }));
        let is_told = update["results"][0]["notes"].to_string().contains("the rule is now Life");
        assert_eq!((&update["status"]["rule"], is_told), (&json!(rule), note));
    }
}

#[test]
fn a_pasted_gun_has_room_around_it() {
    let mut page = Page::blank(24);
    page.paste(&Pattern::example("glider-gun").unwrap().to_rle().unwrap(), [3, 3]);
    let inner = page.board().rect().grown(-6);
    assert!(page.cells().len() == 36 && page.board().live_cells().all(|cell| inner.contains(cell)));
}

#[test]
fn a_preview_shows_a_stored_board_without_opening_it() {
    let mut page = Page::blank(4);
    let preview = page.ok_with(json!("preview"), "#N Glider\nx = 9, y = 9, rule = HighLife\nbo$2bo$3o!")["results"][0]
        ["value"]
        .take();
    let thumbnail = json!({ "width": 3, "height": 3, "shades": [0, 255, 0, 0, 0, 255, 255, 255, 255] });
    assert_eq!(
        preview,
        json!({ "name": "Glider", "rule": "B36/S23", "population": 5, "isPhoto": false, "thumbnail": thumbnail })
    );
    assert_eq!(page.cells(), []);
}
