//! What a reaction leaves: nothing, ships, still lifes and oscillators, or chaos.

use std::fmt;

use super::{Object, object::tally, separate::separate};
use crate::{
    life::{CellSet, Cycle, Point, Result, Rule, Strips, Topology},
    reaction::{Flight, Settled},
    simulate::Universe,
};

/// What a catalyst and its active cells come to, if they are left to run. It prints as a few words.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Aftermath {
    /// Whether it has settled 400 generations after the recovery. If not it is chaos, and nothing more is known.
    pub settles: bool,
    /// Whether the catalyst is then still there, or keeps recovering from a reaction that keeps hitting it. The
    /// reaction may instead come back after the rest, and destroy it.
    pub survives: bool,
    /// The ships that leave, the earliest first.
    pub ships: Vec<Object>,
    /// What stays, the commonest first. A catalyst that survives is left out, unless it is now part of an oscillator.
    pub objects: Vec<Object>,
}

impl Aftermath {
    /// Of a pattern on the open plane that has been run to its end.
    pub(crate) fn of_settled(settled: &Settled, catalyst: &CellSet, rule: Rule) -> Result<Self> {
        let Settled { period, remains, ships, stream, .. } = settled;
        let zone = CellSet::from_iter(catalyst.points().flat_map(Point::block));
        let mut universe = Universe::new(remains.clone(), rule, Topology::PLANE);
        let (mut ever, mut survives) = (remains.clone(), false);
        for _ in 0..*period {
            survives |= universe.cells().shared_with(&zone) == *catalyst;
            universe.step();
            ever.extend(universe.changes());
        }

        let is_catalyst = |cycle: &Cycle| {
            survives && matches!(&cycle.phases[..], [cells] if cells.points().all(|cell| catalyst.contains(cell)))
        };
        let mut objects = Vec::new();
        for area in groups(ever, 2) {
            let cells = Strips::from_points(area.shared_with(remains).points())?;
            let population = cells.population();
            match Cycle::find(cells, rule, Topology::PLANE, |age, _| age < *period)? {
                Some(cycle) if cycle.moves == (0, 0) => {
                    let parts = separate(&cycle, &rule, &Topology::PLANE)?;
                    let debris = parts.iter().filter(|part| !is_catalyst(part));
                    objects.extend(debris.map(|part| Object::of(part, &Topology::PLANE)));
                }
                // A gun's own ship, on its way to the fence, is among the ships.
                Some(_) => {}
                None => objects.push(Object { population, count: 1, ..Object::default() }),
            }
        }
        let ships = ships.iter().chain(stream).map(|flight| ships_of(flight, rule)).collect::<Result<Vec<_>>>()?;
        Ok(Self { settles: true, survives, ships: ships.concat(), objects: tally(objects) })
    }
}

/// Ships that fly close together may have been taken for one.
fn ships_of(flight: &Flight, rule: Rule) -> Result<Vec<Object>> {
    let phases = (0..flight.period() as i64).map(|age| Strips::from_points(flight.cells_at(age)));
    let cycle = Cycle { phases: phases.collect::<Result<_>>()?, moves: flight.moves };
    Ok(separate(&cycle, &rule, &Topology::PLANE)?.iter().map(|ship| Object::of(ship, &Topology::PLANE)).collect())
}

/// The sets of cells that hang together by steps of at most `step` each way.
fn groups(mut cells: CellSet, step: i64) -> Vec<CellSet> {
    let mut groups = Vec::new();
    for seed in cells.sorted() {
        if cells.contains(seed) {
            let group = CellSet::from_iter(cells.cluster(seed, step, usize::MAX).into_iter().flatten());
            cells.toggle_all(&group);
            groups.push(group);
        }
    }
    groups
}

/// "nothing", "chaos", or such as "glider NW, block ×2". The alternate form does not say if the catalyst is lost.
impl fmt::Display for Aftermath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 4;
        const LONGEST_APGCODE: usize = 24;
        if !self.settles {
            return f.write_str("chaos");
        }
        let called = |name: Option<&str>, apgcode: &Option<String>, kind: &str| {
            let called = name.or(apgcode.as_deref()).unwrap_or(kind);
            match called.split_once('_') {
                Some((prefix, _)) if called.len() > LONGEST_APGCODE => format!("{prefix}_…"),
                _ => called.to_owned(),
            }
        };
        let mut things = Vec::<(String, u64)>::new();
        for ship in &self.ships {
            let words = format!("{} {}", called(ship.name, &ship.apgcode, "ship"), ship.direction());
            match things.iter_mut().find(|(other, _)| *other == words) {
                Some((_, count)) => *count += 1,
                None => things.push((words, 1)),
            }
        }
        things.extend(self.objects.iter().map(|object| (called(object.name, &object.apgcode, "object"), object.count)));
        let more: u64 = things.iter().skip(SHOWN).map(|&(_, count)| count).sum();
        let counted = |(words, count): (String, u64)| if count == 1 { words } else { format!("{words} ×{count}") };
        let list = Vec::from_iter(things.into_iter().take(SHOWN).map(counted)).join(", ");
        f.write_str(if list.is_empty() { "nothing" } else { &list })?;
        if more > 0 {
            write!(f, " and {more} more")?;
        }
        if self.survives || f.alternate() { Ok(()) } else { f.write_str(" (catalyst lost later)") }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{life::Pattern, reaction::settle};

    fn leaves(catalyst: &str, reaction: &str) -> String {
        let cells = |rle: &str| CellSet::from_iter(rle.parse::<Pattern>().unwrap().live_cells().unwrap());
        let settled = settle(Universe::new(cells(reaction), Rule::LIFE, Topology::PLANE), 400).unwrap();
        Aftermath::of_settled(&settled, &cells(catalyst), Rule::LIFE).unwrap().to_string()
    }

    #[test]
    fn objects_are_those_that_check_finds() {
        let carrier_and_block = "2o$o2bob2o$2b2ob2o!";
        let parts = carrier_and_block.parse::<Pattern>().unwrap().identify().unwrap().unwrap().to_string();
        assert!(parts.ends_with("parts: aircraft carrier, block"), "{parts}");
        assert_eq!(leaves("!", carrier_and_block), "block, aircraft carrier");
        assert_eq!(leaves("!", "3o$bo!"), "blinker ×4");
        assert_eq!(leaves("!", "10o!"), "pentadecathlon");
    }

    #[test]
    fn a_catalyst_that_is_hit_again_and_again_survives() {
        let blocks = "3$2o18b2o$2o18b2o!";
        let shuttle = "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!";
        assert_eq!(leaves(blocks, shuttle), "xp30_w33z8kqrqk8zzzw33");
        assert!(leaves("2o$2o!", "2o$2o2$3o!").contains("lost later"));
    }
}
