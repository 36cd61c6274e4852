//! Running a whole background against its active cells, to see what it really does.

use super::{
    activity::ActivityLog,
    limits::{BoxSize, CatalystLimits, Conditions},
    problem::{CellStates, ProblemCells},
};
use crate::{
    life::{CellSet, Point, Rule, Topology, bounds_of},
    simulate::Universe,
};

/// A differing cell in the zone, and its generation.
pub(super) type Touch = (u32, Point);

#[derive(Debug)]
pub(crate) struct Replay {
    pub background: CellSet,
    /// For each generation, in reading order.
    pub differences: Vec<Vec<Point>>,
}

impl Replay {
    /// From generation 0 to `last`.
    pub fn new(background: CellSet, active: impl Iterator<Item = Point>, rule: Rule, last: u32) -> Self {
        let mut difference = CellSet::from_iter(active);
        let mut cells = background.clone();
        cells.toggle_all(&difference);
        let mut universe = Universe::new(cells, rule, Topology::PLANE);
        let mut differences = vec![difference.sorted()];
        for _ in 0..last {
            universe.step();
            universe.changes().for_each(|cell| difference.toggle(cell));
            differences.push(difference.sorted());
        }
        Self { background, differences }
    }

    fn differs(&self, generation: u32, cell: Point) -> bool {
        self.differences[generation as usize].binary_search(&cell).is_ok()
    }

    /// Those of the generations up to and including `last`, in order.
    pub(super) fn touches(&self, cells: &ProblemCells, last: u32) -> Vec<Touch> {
        let zone = CellSet::from_iter(self.background.points().flat_map(Point::block));
        let all = (0..=last).zip(&self.differences).flat_map(|(at, cells)| cells.iter().map(move |&cell| (at, cell)));
        all.filter(|&(_, cell)| zone.contains(cell) && !cells.exempt.get(cell)).collect()
    }

    pub(super) fn shows(&self, generation: u32, picture: &CellStates) -> bool {
        picture.iter().all(|&(cell, alive)| alive == (self.background.contains(cell) != self.differs(generation, cell)))
    }

    /// The generations before `last` in which the cells were as they are then, counted back from it.
    pub(super) fn period(&self, last: u32) -> Option<u32> {
        (1..=last).find(|period| self.differences[(last - period) as usize] == self.differences[last as usize])
    }

    /// The generation in which a catalyst that was already there is seen to have survived a rest that ends in
    /// generation `end`, and the first time that it loses a cell if that is later. `None` if it is not back in time.
    pub(super) fn survival(&self, survivor: &[Point], end: u32) -> Option<u32> {
        let latest = end + Conditions::ABSENCE;
        let Some(hit) = (0..=latest).find(|&at| survivor.iter().any(|&cell| self.differs(at, cell))) else {
            return Some(latest);
        };
        let zone = CellSet::from_iter(survivor.iter().flat_map(|cell| cell.block()));
        let is_calm = |&at: &u32| !self.differences[at as usize].iter().any(|&cell| zone.contains(cell));
        (hit.max(end)..=hit.max(end) + Conditions::ABSENCE).find(is_calm)
    }

    /// Whether these touches, which are in order and none after generation `last`, keep the limits.
    pub(super) fn allows(&self, touches: &[Touch], limits: &CatalystLimits, last: u32) -> bool {
        let fits = |touches: &[Touch], size: Option<BoxSize>| {
            let bounds = bounds_of(touches.iter().map(|&(_, cell)| cell));
            size.is_none_or(|size| size.holds(bounds.width as u32, bounds.height as u32))
        };
        let mut generations = touches.chunk_by(|a, b| a.0 == b.0);
        generations.all(|same| same.len() <= limits.active as usize && fits(same, limits.bounds))
            && fits(touches, limits.extent)
            && ActivityLog::new(limits.activity).is_none_or(|log| self.keeps_activity(log, touches, last))
    }

    fn keeps_activity(&self, mut log: ActivityLog, touches: &[Touch], last: u32) -> bool {
        let origin = self.differences[0][0];
        let place = |cell: Point| [(cell.x - origin.x) as i16, (cell.y - origin.y) as i16];
        (0..=last).all(|generation| {
            let before = generation.saturating_sub(1);
            let changed = |from: u32, to: u32| {
                self.differences[from as usize].iter().filter(move |&&cell| !self.differs(to, cell)).map(|&c| place(c))
            };
            let mut own = touches.iter().filter(|&&(at, _)| at == generation);
            own.all(|&(_, cell)| log.add_touch(generation, place(cell)))
                && changed(before, generation).all(|place| log.add_return(generation, place))
                && log.keeps_moving(generation, || changed(before, generation).chain(changed(generation, before)))
        })
    }
}

/// The first generation from the contact on that begins a rest, if nothing follows the last touch.
pub(super) fn recovery(touches: &[Touch], contact: u32, rest: u32) -> u32 {
    touches.iter().fold(contact, |start, &(at, _)| if (start..start + rest).contains(&at) { at + 1 } else { start })
}

/// The next difference, in reading order, if the background is these cells and no others. They need not be still:
/// whatever completes them is taken to keep out of the way.
pub(super) fn undisturbed(difference: &[Point], is_alive: impl Fn(Point) -> bool, rule: &Rule) -> Vec<Point> {
    let differs = CellSet::from_iter(difference.iter().copied());
    let code = |cell: Point| cell.code(|cell| is_alive(cell) != differs.contains(cell));
    let mut stirred = CellSet::from_iter(difference.iter().flat_map(|cell| cell.block())).sorted();
    stirred.retain(|&cell| rule.next(code(cell)) != is_alive(cell));
    stirred
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Pattern, Rect};

    /// A glider, and an eater that takes it in generations 1 and 2.
    fn meal() -> Replay {
        let cells = |rle: &str| rle.parse::<Pattern>().unwrap().live_cells().unwrap().into_iter();
        Replay::new(cells("4$3b2o$3bo$4b3o$6bo!").collect(), cells("bo$2bo$3o!"), Rule::LIFE, 10)
    }

    #[test]
    fn touches_and_pictures_are_those_of_the_run() {
        let meal = meal();
        let mut cells = ProblemCells::new(Rect::new(-2, -2, 12, 12), Rule::LIFE);
        let touches = meal.touches(&cells, 10);
        assert_eq!((touches[0].0, touches[touches.len() - 1].0, recovery(&touches, 1, 5)), (1, 2, 3));
        cells.exempt.fill(cells.rect(), true);
        assert_eq!(meal.touches(&cells, 10), []);

        let with_glider = vec![(Point::new(1, 0), true), (Point::new(6, 7), true), (Point::new(0, 0), false)];
        assert!(meal.shows(0, &with_glider) && !meal.shows(10, &with_glider));
    }

    #[test]
    fn a_rest_begins_at_the_first_gap_that_is_long_enough() {
        let touches = [4, 5, 8, 13].map(|generation| (generation, Point::default()));
        assert_eq!([2, 3, 4, 5].map(|rest| recovery(&touches, 4, rest)), [6, 9, 9, 14]);
    }

    #[test]
    fn each_limit_refuses_by_itself() {
        let touches = [(1, Point::new(0, 0)), (1, Point::new(1, 0)), (2, Point::new(2, 1))];
        let allows = |active, bounds, extent| {
            let limits = CatalystLimits {
                contact: 1..=1,
                duration: 5,
                rest: 5,
                active,
                bounds: Some(BoxSize::upright(bounds)),
                extent: Some(BoxSize::upright(extent)),
                activity: Default::default(),
                least_period: None,
            };
            meal().allows(&touches, &limits, 2)
        };
        assert!(allows(2, (2, 1), (3, 2)));
        assert!(!allows(1, (2, 1), (3, 2)) && !allows(2, (1, 2), (3, 2)) && !allows(2, (2, 1), (3, 1)));
    }
}
