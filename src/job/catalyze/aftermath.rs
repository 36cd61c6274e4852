//! What a reaction leaves: nothing, ships, still lifes and oscillators, or chaos.

use std::{collections::BTreeMap, fmt};

use crate::{
    life::{CellSet, Pattern, Point, Result, Rule, Topology},
    reaction::{Flight, Settled, settle},
    simulate::Universe,
};

/// The generations after the recovery within which a reaction must settle.
const PATIENCE: u64 = 400;

/// What a catalyst and its active cells come to, if they are left to run. It prints as a few words.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Aftermath {
    /// Whether it has settled 400 generations after the recovery. If not it is chaos, and nothing more is known.
    pub settles: bool,
    /// Whether the catalyst is then still there. The reaction may come back after the rest, and destroy it.
    pub survives: bool,
    /// The ships that leave, the earliest first.
    pub ships: Vec<Departure>,
    /// What stays, apart from a catalyst that survives, the commonest first.
    pub objects: Vec<Debris>,
}

/// A ship that leaves for good.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Departure {
    /// As for [`Repeats::apgcode`](crate::Repeats::apgcode).
    pub apgcode: Option<String>,
    /// The common name, if it is a well-known one.
    pub name: Option<&'static str>,
    /// The generations until its shape returns.
    pub period: u64,
    /// How far it has then moved, to the right and down.
    pub moves: (i64, i64),
}

/// The copies of one still life or oscillator that a reaction leaves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Debris {
    /// `None` for something that has no period of its own, such as a gun.
    pub apgcode: Option<String>,
    /// The common name, if it is a well-known one.
    pub name: Option<&'static str>,
    /// The number of copies.
    pub count: u64,
}

impl Departure {
    /// The nearest point of the compass, such as `NW`, where north is up.
    pub fn direction(&self) -> &'static str {
        let (dx, dy) = self.moves;
        let side = |along: i64, across: i64| {
            (if 5 * along.abs() < 2 * across.abs() { 1 } else { 1 + along.signum() }) as usize
        };
        [["NW", "N", "NE"], ["W", "", "E"], ["SW", "S", "SE"]][side(dy, dx)][side(dx, dy)]
    }

    fn of(flight: &Flight, rule: Rule) -> Result<Self> {
        let repeats = Pattern::from_cells(flight.cells_at(0), rule)?.repeats()?;
        let (apgcode, name) = repeats.map_or((None, None), |repeats| (repeats.apgcode, repeats.name));
        Ok(Self { apgcode, name, period: flight.period(), moves: flight.moves })
    }
}

impl Aftermath {
    pub(super) fn of(catalyst: &Pattern, reaction: &Pattern, recovery: u32) -> Result<Self> {
        let rule = catalyst.rule();
        let universe = Universe::new(reaction.cells.points().collect(), rule, Topology::PLANE);
        let Ok(Settled { period, remains, ships, stream, .. }) = settle(universe, u64::from(recovery) + PATIENCE)
        else {
            return Ok(Self::default());
        };
        let (mut universe, mut ever, mut rotor) =
            (Universe::new(remains.clone(), rule, Topology::PLANE), remains.clone(), CellSet::default());
        for _ in 0..period {
            universe.step();
            rotor.extend(universe.changes());
        }
        ever.add_all(&rotor);
        let own = CellSet::from_iter(catalyst.cells.points());
        let zone = CellSet::from_iter(own.points().flat_map(Point::block));
        let survives = ever.shared_with(&zone) == own && rotor.shared_with(&own).is_empty();

        let mut counts = BTreeMap::new();
        for group in groups(if survives { ever.without(&own) } else { ever }, 2) {
            let named = |area: &CellSet| names(&area.shared_with(&remains), rule);
            let islands = groups(group.clone(), 1).iter().map(named).collect::<Result<Option<Vec<_>>>>()?;
            let objects = match islands {
                Some(islands) => islands,
                None => vec![named(&group)?.unwrap_or_default()],
            };
            objects.into_iter().for_each(|object| *counts.entry(object).or_insert(0) += 1);
        }
        let mut objects =
            Vec::from_iter(counts.into_iter().map(|((apgcode, name), count)| Debris { apgcode, name, count }));
        objects.sort_by_key(|object| std::cmp::Reverse(object.count));
        let ships = ships.iter().chain(&stream).map(|flight| Departure::of(flight, rule)).collect::<Result<_>>()?;
        Ok(Self { settles: true, survives, ships, objects })
    }
}

/// The apgcode and name of cells that stay and repeat by themselves.
fn names(cells: &CellSet, rule: Rule) -> Result<Option<(Option<String>, Option<&'static str>)>> {
    let pattern = Pattern::from_cells(cells.points(), rule)?;
    Ok(match pattern.identify()? {
        Some(_) if cells.is_empty() => None,
        Some(identity) => Some((identity.apgcode, identity.name)),
        None => {
            pattern.repeats()?.filter(|repeats| repeats.moves == (0, 0)).map(|repeats| (repeats.apgcode, repeats.name))
        }
    })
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
