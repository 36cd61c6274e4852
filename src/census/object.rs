//! The record of a named object, which every list of objects is made of.

use std::{cmp::Reverse, collections::BTreeMap, fmt};

use crate::{
    format::apgcode::{catagolue_code, common_name, is_code},
    life::{Cycle, Error, Pattern, Rect, Result, Rule, Strips, Topology},
};

/// The longest apgcode that stands for an object in a list of several.
pub(super) const SHORT_CODE: usize = 32;

/// Copies of one still life, oscillator or spaceship that cannot be split into pieces that each do alone what they do
/// together. It prints as a few words, such as `2 × block`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Object {
    /// As Catagolue writes it. `None` if it reaches the edge of a finite grid, or has no period of its own.
    pub apgcode: Option<String>,
    /// The common name, if it is a well-known one.
    pub name: Option<&'static str>,
    /// The live cells of one copy, in its smallest phase.
    pub population: u64,
    /// The generations until its shape returns, or 0 if it never does.
    pub period: u64,
    /// How far it has then moved, to the right and down.
    pub moves: (i64, i64),
    /// The number of copies.
    pub count: u64,
}

/// A strict still life within a larger one.
pub type Part = Object;
/// The copies of one still life or oscillator that a reaction leaves.
pub type Debris = Object;
/// A ship that leaves for good.
pub type Departure = Object;

impl Object {
    /// One copy of what goes through these phases.
    pub(crate) fn of(cycle: &Cycle, topology: &Topology) -> Self {
        let (period, moves) = (cycle.phases.len() as u64, cycle.moves);
        let population = cycle.phases.iter().map(Strips::population).min().unwrap_or(0);
        let bounds = cycle.phases.iter().filter_map(Strips::bounds).fold(Rect::default(), Rect::union);
        let apgcode = apgcode_within(bounds, topology, || catagolue_code(cycle));
        Self { name: apgcode.as_deref().and_then(common_name), apgcode, population, period, moves, count: 1 }
    }

    /// One copy of what an apgcode stands for. Only those that spell their cells give a population and a period.
    pub(crate) fn coded(apgcode: &str, rule: Rule) -> Result<Self> {
        const LONGEST: u64 = 1 << 16;
        const MOST_CELLS: u64 = 1 << 24;
        if !is_code(apgcode.as_bytes()) || apgcode.contains('/') {
            return Err(Error::invalid(format!("{apgcode:?} is not an apgcode")));
        }
        let named = Self { apgcode: Some(apgcode.into()), name: common_name(apgcode), count: 1, ..Self::default() };
        if !apgcode.starts_with('x') {
            return Ok(named);
        }
        let cells = apgcode.parse::<Pattern>().map_err(|error| error.about(apgcode))?.cells;
        let (first, mut seen) = (cells.population(), 0);
        let cycle = Cycle::find(cells, rule, Topology::PLANE, |age, cells| {
            seen += cells.population();
            age < LONGEST && seen < MOST_CELLS && cells.population() < 64 * first + 1024
        })?;
        let Cycle { phases, moves } =
            cycle.ok_or_else(|| Error::invalid(format!("{apgcode} does not repeat in {rule}")))?;
        let population = phases.iter().map(Strips::population).min().unwrap_or(0);
        Ok(Self { population, period: phases.len() as u64, moves, ..named }.unturned())
    }

    /// With a ship's direction forgotten: it flies between east and south-east.
    pub(crate) fn unturned(self) -> Self {
        let (dx, dy) = (self.moves.0.abs(), self.moves.1.abs());
        Self { moves: (dx.max(dy), dx.min(dy)), ..self }
    }

    /// What copies of one object have in common.
    pub(crate) fn key(&self) -> (Option<&str>, u64, u64) {
        (self.apgcode.as_deref(), self.population, self.period)
    }

    /// For a ship, the nearest point of the compass, such as `NW`, where north is up. Otherwise it is empty.
    pub fn direction(&self) -> &'static str {
        let (dx, dy) = self.moves;
        let side = |along: i64, across: i64| {
            (if 5 * along.abs() < 2 * across.abs() { 1 } else { 1 + along.signum() }) as usize
        };
        [["NW", "N", "NE"], ["W", "", "E"], ["SW", "S", "SE"]][side(dy, dx)][side(dx, dy)]
    }
}

/// Sums the copies of each object, the commonest first and then by apgcode. Those without an apgcode are told apart
/// by their population and period alone.
pub(crate) fn tally(objects: impl IntoIterator<Item = Object>) -> Vec<Object> {
    let mut kinds = BTreeMap::new();
    for object in objects {
        let (key, count) = ((object.apgcode.clone(), object.population, object.period), object.count);
        kinds.entry(key).or_insert(Object { count: 0, ..object }).count += count;
    }
    let mut objects = Vec::from_iter(kinds.into_values());
    objects.sort_by_key(|object| Reverse(object.count));
    objects
}

/// An apgcode stands for cells on the open plane, so those at a grid's edge have none.
pub(super) fn apgcode_within(bounds: Rect, topology: &Topology, code: impl FnOnce() -> String) -> Option<String> {
    topology.grid().is_none_or(|grid| grid.grown(-1).encloses(bounds)).then(code)
}

impl fmt::Display for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.count > 1 {
            write!(f, "{} × ", self.count)?;
        }
        match self.name.or(self.apgcode.as_deref().filter(|code| code.len() <= SHORT_CODE)) {
            Some(label) => f.write_str(label),
            None => write!(f, "{}-cell part", self.population),
        }
    }
}
