//! Any job by its request.

use serde_json::{Value, json};

use super::Page;

fn start(job: &str, options: Value) -> Value {
    json!({ "request": { "start": { "job": job, "options": options } } })
}

#[test]
fn a_request_ends_in_its_report_which_goes_with_the_board() {
    let mut page = Page::with("4o!");
    for pattern in [json!({ "attached": 0 }), json!({ "text": "4o!" })] {
        page.ok(start("complete", json!({ "pattern": pattern, "seed": 1 })));
        assert_eq!(page.at_rest()["request"]["results"], 1);
        let result = page.listing()["results"][0].take();
        assert_eq!(json!([result["status"], result["population"]]), json!(["optimal", 10]));
    }
    page.paint("alive", [9, 9], [9, 9], true);
    assert!(page.listing().is_null());
}

#[test]
fn a_request_takes_an_example_but_no_file() {
    let mut page = Page::blank(4);
    page.ok(start("check", json!({ "pattern": "block" })));
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/a1ecba4/files/gun.rle");
    for (job, options) in [
        ("check", json!({ "pattern": file })),
        ("check", json!({ "pattern": "-" })),
        ("mosaic", json!({ "image": file })),
    ] {
        page.refuses(start(job, options), "", "the workbench reads no files");
    }
}
