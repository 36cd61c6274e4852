//! What small sets of cells do by themselves, remembered, so that each is run and named only once.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::tuning::{MOST_REMEMBERED_CELLS, MOST_SHAPES};
use crate::{
    census::{Object, Sets, separate},
    life::{Cycle, Point, Rect, Rule, Strips, Topology, bounds_of},
};

/// One object, turned one way and in one phase.
pub(super) struct Shape {
    /// Its number among [`Shapes::objects`].
    pub object: u32,
    /// Each in reading order.
    pub phases: Vec<Vec<Point>>,
    pub moves: (i64, i64),
    /// For x and for y, the least and the greatest of a cell, less the way that the shape has come at its mean speed.
    pub hull: [[f64; 2]; 2],
}

impl Shape {
    pub fn velocity(&self) -> [f64; 2] {
        [self.moves.0, self.moves.1].map(|way| way as f64 / self.phases.len() as f64)
    }
}

/// A shape at a place and a time, from which its cells in any generation follow, earlier or later.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sighting {
    pub shape: u32,
    pub origin: Point,
    pub generation: u64,
}

/// What is known of a set of cells.
#[derive(Clone)]
enum Behaviour {
    Repeats {
        period: u64,
        is_ship: bool,
        shapes: Range<u32>,
    },
    /// It does not return within so many generations.
    NotWithin(u64),
}

/// What a set of cells is hoped to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sought {
    Ship,
    Anything,
}

/// Memory never changes an answer, so a result does not depend on what the same thread saw before.
pub(super) struct Shapes {
    rule: Rule,
    /// Each is one copy, and a ship is turned to fly between east and south-east.
    pub objects: Vec<Object>,
    numbers: FxHashMap<String, u32>,
    shapes: Vec<Shape>,
    /// By cells in reading order, the first at 0,0.
    behaviours: FxHashMap<Box<[Point]>, Behaviour>,
    /// The cells in all of those keys.
    remembered_cells: usize,
    /// By the cells and the envelope of an island of 8×8, its shape if it is one object that needs no other.
    islands: FxHashMap<[u64; 2], Option<u32>>,
    key: Vec<Point>,
}

impl Shapes {
    pub fn new(rule: Rule) -> Self {
        let (numbers, behaviours, islands) = Default::default();
        Self {
            rule,
            objects: Vec::new(),
            numbers,
            shapes: Vec::new(),
            behaviours,
            remembered_cells: 0,
            islands,
            key: Vec::new(),
        }
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Forgets all shapes if there are too many. No sighting may be in use.
    pub fn limit_memory(&mut self) {
        let entries = self.shapes.len() + self.behaviours.len() + self.islands.len();
        if entries > MOST_SHAPES || self.remembered_cells > MOST_REMEMBERED_CELLS {
            self.remembered_cells = 0;
            self.shapes.clear();
            self.behaviours.clear();
            self.islands.clear();
        }
    }

    pub fn of(&self, sighting: &Sighting) -> &Shape {
        &self.shapes[sighting.shape as usize]
    }

    /// In reading order.
    pub fn cells_at(&self, sighting: &Sighting, generation: u64) -> impl ExactSizeIterator<Item = Point> + use<'_> {
        let Shape { phases, moves, .. } = self.of(sighting);
        let age = generation as i64 - sighting.generation as i64;
        let period = phases.len() as i64;
        let origin = sighting.origin.offset(age.div_euclid(period) * moves.0, age.div_euclid(period) * moves.1);
        phases[age.rem_euclid(period) as usize].iter().map(move |cell| cell.offset(origin.x, origin.y))
    }

    /// The number of an object, which has an apgcode.
    pub fn number(&mut self, object: Object) -> u32 {
        *self.numbers.entry(object.apgcode.clone().unwrap_or_default()).or_insert_with(|| {
            // Objects that are too large to spell share a code, and nothing else.
            let shared = object
                .apgcode
                .as_deref()
                .filter(|code| code.starts_with("ov_"))
                .and_then(|code| Object::coded(code, self.rule).ok());
            self.objects.push(shared.unwrap_or(object).unturned());
            self.objects.len() as u32 - 1
        })
    }

    /// The objects in these cells, which are in reading order, if by themselves they return within `longest`.
    pub fn identify(
        &mut self,
        cells: &[Point],
        generation: u64,
        longest: u64,
        sought: Sought,
    ) -> Option<impl Iterator<Item = Sighting> + use<>> {
        let origin = *cells.first()?;
        self.key.clear();
        self.key.extend(cells.iter().map(|cell| cell.offset(-origin.x, -origin.y)));
        let behaviour = match self.behaviours.get(&self.key[..]) {
            Some(Behaviour::NotWithin(tried)) if *tried < longest => self.learn(longest),
            Some(known) => known.clone(),
            None => self.learn(longest),
        };
        match behaviour {
            Behaviour::Repeats { period, is_ship, shapes }
                if period <= longest && (is_ship || sought != Sought::Ship) =>
            {
                Some(shapes.map(move |shape| Sighting { shape, origin, generation }))
            }
            _ => None,
        }
    }

    /// Runs the cells of `key`.
    fn learn(&mut self, longest: u64) -> Behaviour {
        // What has spread this far has let a ship go or exploded.
        let room = bounds_of(self.key.iter().copied());
        let widest = 2 * room.width.max(room.height) + 96;
        let keep_looking = |age, cells: &Strips| {
            age < longest && cells.bounds().is_some_and(|bounds| bounds.width.max(bounds.height) <= widest)
        };
        let find = |cells| Cycle::find(cells, self.rule, Topology::PLANE, keep_looking).ok()?;
        let cycle = Strips::from_points(self.key.iter().copied()).ok().and_then(find);
        let behaviour = cycle.and_then(|cycle| self.add(&cycle)).unwrap_or(Behaviour::NotWithin(longest));
        self.remembered_cells += self.key.len();
        self.behaviours.insert(self.key[..].into(), behaviour.clone());
        behaviour
    }

    fn add(&mut self, cycle: &Cycle) -> Option<Behaviour> {
        let first = self.shapes.len() as u32;
        for part in separate(cycle, &self.rule, &Topology::PLANE).ok()? {
            let object = self.number(Object::of(&part, &Topology::PLANE));
            let phases = Vec::from_iter(part.phases.iter().map(|phase| Vec::from_iter(phase.points())));
            let mut shape = Shape { object, phases, moves: part.moves, hull: [[f64::MAX, f64::MIN]; 2] };
            let velocity = shape.velocity();
            for (age, cell) in
                (0..).zip(&shape.phases).flat_map(|(age, phase)| phase.iter().map(move |cell| (age, cell)))
            {
                for (([least, greatest], place), speed) in shape.hull.iter_mut().zip([cell.x, cell.y]).zip(velocity) {
                    let place = place as f64 - speed * f64::from(age);
                    *least = least.min(place);
                    *greatest = greatest.max(place);
                }
            }
            self.shapes.push(shape);
        }
        let period = cycle.phases.len() as u64;
        let is_ship = cycle.moves != (0, 0);
        Some(Behaviour::Repeats { period, is_ship, shapes: first..self.shapes.len() as u32 })
    }

    /// The one object that an island of ash is, if alone it covers the same envelope. Bit `8y + x` of each is the cell
    /// x,y from `corner`.
    #[inline]
    pub fn identify_island(&mut self, island: [u64; 2], corner: Point, generation: u64) -> Option<Sighting> {
        let shape = match self.islands.get(&island) {
            Some(&known) => known,
            None => self.learn_island(island),
        }?;
        let first = i64::from(island[0].trailing_zeros());
        Some(Sighting { shape, origin: corner.offset(first % 8, first / 8), generation })
    }

    #[cold]
    fn learn_island(&mut self, [cells, envelope]: [u64; 2]) -> Option<u32> {
        const LONGEST: u64 = 8;
        let square = Rect::new(0, 0, 8, 8);
        let bit = |cell: Point| 1 << (8 * cell.y + cell.x);
        let list = Vec::from_iter(square.points().filter(|&cell| cells & bit(cell) != 0));
        let found = self.identify(&list, 0, LONGEST, Sought::Anything).map_or_else(Vec::new, Vec::from_iter);
        let covers = |sighting: &Sighting| {
            let mut ever = (0..=LONGEST).flat_map(|generation| self.cells_at(sighting, generation));
            ever.try_fold(0, |all, cell| square.contains(cell).then(|| all | bit(cell)))
        };
        let shape = match found[..] {
            [only] if self.of(&only).moves == (0, 0) && covers(&only) == Some(envelope) => Some(only.shape),
            _ => None,
        };
        self.islands.insert([cells, envelope], shape);
        shape
    }
}

/// The sets of cells that hang together by steps of at most `gap` each way, each in reading order.
pub(super) fn clusters(cells: &mut [Point], gap: i64) -> Vec<Vec<Point>> {
    cells.sort_unstable();
    let mut sets = Sets::new(cells.len());
    for (index, cell) in cells.iter().enumerate() {
        let later = cells[index + 1..].iter().zip(index as u32 + 1..).take_while(|(other, _)| other.y - cell.y <= gap);
        later
            .filter(|(other, _)| (other.x - cell.x).abs() <= gap)
            .for_each(|(_, other)| sets.join(index as u32, other));
    }
    if sets.count() == 1 {
        return vec![cells.to_vec()];
    }
    let mut clusters = Vec::from_iter((0..sets.count()).map(|_| Vec::with_capacity(8)));
    cells.iter().zip(sets.into_labels()).for_each(|(&cell, label)| clusters[label as usize].push(cell));
    clusters
}
