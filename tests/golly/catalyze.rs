//! Catalysts, run in Golly.

use still_life::{Pattern, Point};

use crate::{
    bgolly::{evolve, shape},
    support::Sandbox,
};

/// What `bgolly` makes of a reaction. It drops the position, so a block far to the top left stands in for that.
fn in_golly(reaction: &Pattern, generation: u64) -> Vec<Point> {
    let landmark = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| Point::new(x - 500, y - 500));
    let marked = Pattern::from_cells(reaction.live_cells().unwrap().into_iter().chain(landmark), reaction.rule());
    let sandbox = Sandbox::new();
    sandbox.write("reaction.rle", marked.unwrap().to_rle().unwrap());
    let cells = shape(&evolve(&sandbox.path("reaction.rle"), generation));
    cells[4..].iter().map(|cell| Point::new(cell.x - 500, cell.y - 500)).collect()
}

#[test]
fn each_catalyst_recovers_and_leaves_what_is_said() {
    let problems = [
        "r-pentomino --contact 4 --active 2 --margin 5",
        "replicator --contact 4 --active 2 --margin 5",
        "r-pentomino --contact 4 --active 2 --margin 5 --count 10 --rule B3-jq4z/S234k",
    ];
    for problem in problems {
        let stdout = Sandbox::new().run(&format!("catalyze {problem} --json")).exits(0).stdout;
        let objects = stdout.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
        for object in objects.filter(|object| object["rle"].is_string()) {
            let [catalyst, reaction] =
                [&object["rle"], &object["reactions"][0]].map(|rle| rle.as_str().unwrap().parse::<Pattern>().unwrap());
            let (own, recovery) = (catalyst.live_cells().unwrap(), object["recovery"].as_u64().unwrap());
            let in_zone = |generation| {
                let is_near =
                    |cell: &Point| own.iter().any(|own| own.x.abs_diff(cell.x).max(own.y.abs_diff(cell.y)) <= 1);
                Vec::from_iter(in_golly(&reaction, generation).into_iter().filter(is_near))
            };
            assert!(in_zone(recovery) == own && in_zone(recovery + 4) == own, "{object}");
            assert!(object["contact"] == recovery || in_zone(recovery - 1) != own, "{object}");
            if object["settles"] == true && object["ships"][0].is_null() {
                assert_eq!(in_golly(&reaction, 600) == own, object["leaves"] == "nothing", "{object}");
            }
        }
    }
}
