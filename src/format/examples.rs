//! Patterns that can be named in place of a file.

use crate::life::Pattern;

pub(crate) struct Example {
    pub name: &'static str,
    pub about: &'static str,
    rule: &'static str,
    cells: &'static str,
    /// Of its top left corner, where that is not 0,0.
    position: Option<(i64, i64)>,
}

const fn life(name: &'static str, about: &'static str, cells: &'static str) -> Example {
    Example { name, about, rule: "B3/S23", cells, position: None }
}

/// A still life with its top left corner at 0,0, and the glider that it eats.
const fn eating(name: &'static str, about: &'static str, position: (i64, i64), cells: &'static str) -> Example {
    Example { position: Some(position), ..life(name, about, cells) }
}

pub(crate) const EXAMPLES: &[Example] = &[
    Example {
        name: "replicator",
        about: "HighLife's replicator, which copies itself every 12 generations",
        rule: "B36/S23",
        cells: "2b3o$bo2bo$o3bo$o2bo$3o!",
        position: None,
    },
    life("block", "The smallest still life", "2o$2o!"),
    life("beehive", "A common still life", "b2o$o2bo$b2o!"),
    life("eater", "A still life that swallows gliders and recovers", "2o$obo$2bo$2b2o!"),
    life("blinker", "The smallest oscillator", "3o!"),
    life("glider", "The smallest spaceship", "bo$2bo$3o!"),
    life("r-pentomino", "Five cells that churn for 1,103 generations", "b2o$2o$bo!"),
    life(
        "glider-gun",
        "Bill Gosper's gun, which fires a glider every 30 generations",
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
    ),
    life(
        "heart",
        "A drawing to complete into a still life",
        "2b2o3b2o$bo2bobo2bo$o4bo4bo$o9bo$bo7bo$2bo5bo$3bo3bo$4bobo$5bo!",
    ),
    life(
        "protein",
        "Dave Buckingham's oscillator of period 3, with a stator to shrink",
        "4b2o$4bo$6bo$2b4obob2o$bo5bobo2bo$bo2b2obobob2o$2obo5bo$3bo2b2obo$3bo4bo$4b4o2$4b2o$4b2o!",
    ),
    eating("eater-1", "The fishhook with its glider, to weld", (-5, -5), "bo$2bo$3o3$5b2o$5bobo$7bo$7b2o!"),
    eating(
        "eater-2",
        "Dave Buckingham's eater for four lanes, with a glider, to weld",
        (-5, -6),
        "bo$2bo$3o4$5b2obo$5b2ob3o$11bo$5b2ob3o$6bobo$6bobo$7bo!",
    ),
    eating(
        "eater-5",
        "The tub with tail and a block, with their glider, to weld",
        (-5, -10),
        "bo$2bo$3o8$12b2o$8bo3b2o$7bobo$6bobo$6bo$5b2o!",
    ),
    Example {
        name: "replicator-eater",
        about: "An eater that swallows HighLife's replicator whole",
        rule: "B36/S23",
        cells: "2b3o$bo2bo$o3bo$o2bo3b2o$3o4bobo$9bo$9b2o!",
        position: None,
    },
];

impl Example {
    pub fn named(name: &str) -> Option<&'static Self> {
        EXAMPLES.iter().find(|example| example.name.eq_ignore_ascii_case(name))
    }

    pub fn rle(&self) -> String {
        let position = self.position.map_or_else(String::new, |(x, y)| format!("#CXRLE Pos={x},{y}\n"));
        format!("{position}#N {}\nx = 0, y = 0, rule = {}\n{}\n", self.name, self.rule, self.cells)
    }
}

impl Pattern {
    /// A built-in example, such as `"glider"` or `"replicator"`, with its rule.
    pub fn example(name: &str) -> Option<Self> {
        Example::named(name)?.rle().parse().ok()
    }
}
