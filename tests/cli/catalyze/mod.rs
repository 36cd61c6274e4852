//! `catalyze`.

#[path = "../../support/catalysts.rs"]
mod catalysts;

mod bad_input;
mod existing;
mod library;
mod lists;
mod peers;
mod results;
mod shards;

use serde_json::Value;

use crate::support::Sandbox;

/// A sandbox that holds the cases.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    for file in std::fs::read_dir(catalysts::CASES).unwrap() {
        let name = file.unwrap().file_name().into_string().unwrap();
        sandbox.write(&name, catalysts::text(&name));
    }
    sandbox
}

/// A search of a few hundredths of a second, with 21 results.
const QUICK: &str = "r-6.rle --contact 14 --active 4";

/// The objects of an exhaustive search, in an order of their own.
#[track_caller]
fn listed(sandbox: &Sandbox, arguments: &str) -> Vec<Value> {
    let ran = sandbox.run(&format!("catalyze {arguments} --json"));
    let (mut objects, last) = catalysts::lines(&ran.stdout);
    ran.exits(objects.is_empty().into());
    assert_eq!(last["exhaustive"], true);
    objects.sort_by_key(|object| object["rle"].to_string());
    objects
}

fn column(objects: &[Value], key: &str) -> Vec<u64> {
    objects.iter().map(|object| object[key].as_u64().unwrap()).collect()
}

fn background(object: &Value) -> catalysts::Cells {
    catalysts::cells(object["rle"].as_str().unwrap())
}
