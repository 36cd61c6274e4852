//! The slow search that the tests believe: try every still background, and run it with the plain stepper.

use std::collections::BTreeSet;

use super::{
    limits::{ActivityLimits, BoxSize, CatalystLimits, Conditions, RequiredCells},
    problem::ProblemCells,
};
use crate::life::{Point, Topology, plain};

pub(crate) type LiveCells = BTreeSet<Point>;

/// A catalyst, measured straight from the definitions.
#[derive(Clone, Debug)]
pub(crate) struct Specimen {
    pub background: LiveCells,
    /// For each generation that any limit could look at, the cells that differ and the state in which each rests.
    pub differences: Vec<Vec<(Point, bool)>>,
    pub contact: u32,
    pub recovery: u32,
    pub active: u32,
    /// The last generation of its rest.
    pub end: u32,
    /// Whether it shows all that is required by then.
    pub is_promised: bool,
}

impl Specimen {
    pub fn history(&self, end: u32) -> &[Vec<(Point, bool)>] {
        &self.differences[..=end as usize]
    }
}

pub(crate) fn catalysts(given: &ProblemCells, limits: &CatalystLimits, conditions: &Conditions) -> Vec<Specimen> {
    backgrounds(given, usize::MAX)
        .into_iter()
        .flatten()
        .filter_map(|background| measure(background, given, limits, conditions))
        .collect()
}

/// Decides the cells in reading order, and checks each block as soon as its last cell is decided.
/// `None` if that would take more than `most` at once.
fn backgrounds(given: &ProblemCells, most: usize) -> Option<Vec<LiveCells>> {
    let mut partial = vec![LiveCells::from_iter(given.alive.points())];
    for cell in given.rect().grown(2).points() {
        if given.unknown.get(cell) {
            let with_cell = Vec::from_iter(partial.iter().map(|cells| cells | &LiveCells::from([cell])));
            partial.extend(with_cell);
        }
        let block = cell.offset(-1, -1).block();
        let code = |cells: &LiveCells| (0..9).map(|bit| usize::from(cells.contains(&block[bit])) << bit).sum();
        partial.retain(|cells| !given.rule.changes(code(cells)));
        (partial.len() <= most).then_some(())?;
    }
    Some(partial)
}

/// Whether there are few enough backgrounds for a test.
pub(crate) fn is_quick(given: &ProblemCells) -> bool {
    backgrounds(given, 4000).is_some_and(|all| all.len() < 1000)
}

pub(crate) fn measure(
    background: LiveCells,
    given: &ProblemCells,
    limits: &CatalystLimits,
    conditions: &Conditions,
) -> Option<Specimen> {
    let step = |cells: &LiveCells| plain::step(cells, &given.rule, &Topology::PLANE);
    let is_forbidden = |picture: &Vec<(Point, bool)>| shows(&background, picture);
    let is_allowed = |cell: &Point| given.alive.get(*cell) || given.unknown.get(*cell);
    (step(&background) == background
        && background.iter().all(is_allowed)
        && given.alive.points().all(|cell| background.contains(&cell))
        && (given.wanted.is_empty() || given.wanted.iter().any(|cell| background.contains(cell)))
        && conditions.population.is_none_or(|most| background.len() as u64 <= most)
        && !conditions.forbidden.iter().any(is_forbidden))
    .then_some(())?;

    let is_in_zone =
        |cell: &Point| cell.block().iter().any(|cell| background.contains(cell)) && !given.exempt.get(*cell);
    let mut states = vec![&background ^ &LiveCells::from_iter(given.active.points())];
    let mut touches = Vec::<LiveCells>::new();
    let mut contact = None;
    let (contact, recovery, end) = loop {
        let now = touches.len() as u32;
        let difference = &states[touches.len()] ^ &background;
        touches.push(difference.iter().copied().filter(is_in_zone).collect());
        let departs = || {
            let existing = LiveCells::from_iter(given.existing.points());
            let before = &states[now as usize - 1] ^ &background;
            let is_stirred = |cell: &Point| cell.block().iter().any(|cell| before.contains(cell));
            !(&step(&(&before ^ &existing)) ^ &existing).into_iter().filter(is_stirred).eq(difference.iter().copied())
        };
        contact = contact.or_else(|| (now > 0 && (departs() || given.is_under_way())).then_some(now));
        let is_timely = contact.map_or(now < *limits.contact.end(), |contact| {
            limits.contact.contains(&contact) && now < contact + limits.duration + limits.rest
        });
        (is_timely && touches[now as usize].len() as u32 <= limits.active).then_some(())?;
        if let Some(contact) = contact.filter(|contact| now + 1 >= contact + limits.rest)
            && touches.iter().rev().take(limits.rest as usize).all(LiveCells::is_empty)
        {
            limits.least_period.is_none().then_some(())?;
            break (contact, now + 1 - limits.rest, now);
        }
        if let Some((contact, least)) = contact.zip(limits.least_period)
            && let Some(earlier) = (0..now).find(|&earlier| states[earlier as usize] == states[now as usize])
        {
            (now - earlier >= least && now <= contact + limits.duration).then_some(())?;
            break (contact, earlier.max(contact), now);
        }
        states.push(step(&states[now as usize]));
    };
    let last = limits.last_generation().max(conditions.horizon(end).unwrap_or(0));
    (end..last).for_each(|now| states.push(step(&states[now as usize])));
    let differences = Vec::from_iter(states.iter().map(|cells| cells ^ &background));
    let at = |generation: u32| &differences[generation as usize];

    let ever = LiveCells::from_iter(touches.iter().flatten().copied());
    let active = touches.iter().map(LiveCells::len).max()? as u32;
    let is_met_by = |latest: u32| {
        conditions.required.iter().all(|&RequiredCells { cells: ref picture, generation, may_be_sooner }| {
            let mut generations = if may_be_sooner { contact } else { generation }..=generation.min(latest);
            generations.any(|generation| shows(&states[generation as usize], picture))
        })
    };
    (touches.iter().all(|cells| fits(cells, limits.bounds))
        && fits(&ever, limits.extent)
        && keeps_activity(&limits.activity, &touches, &states, is_in_zone)
        && (0..=end).flat_map(at).all(|&cell| !given.steady.get(cell))
        && is_met_by(last))
    .then_some(())?;
    let with_states = |cells: &LiveCells| cells.iter().map(|&cell| (cell, background.contains(&cell))).collect();
    let differences = differences.iter().map(with_states).collect();
    let is_promised = is_met_by(end);
    Some(Specimen { background, differences, contact, recovery, active, end, is_promised })
}

fn keeps_activity(
    limits: &ActivityLimits,
    touches: &[LiveCells],
    states: &[LiveCells],
    is_in_zone: impl Fn(&Point) -> bool + Copy,
) -> bool {
    let keeps = |cells: &LiveCells, most: Option<u32>, size: Option<(u32, u32)>| {
        most.is_none_or(|most| cells.len() as u32 <= most) && fits(cells, size.map(BoxSize::upright))
    };
    let components_keep =
        |cells: &LiveCells, most, size| cells.iter().all(|&cell| keeps(&component(cell, cells), most, size));
    let ever = LiveCells::from_iter(touches.iter().flatten().copied());
    let is_brief = |cell: &Point| {
        let times =
            Vec::from_iter((0..).zip(touches).filter(|(_, cells)| cells.contains(cell)).map(|(at, _): (u32, _)| at));
        limits.cell_window.is_none_or(|most| times[times.len() - 1] - times[0] <= most)
            && limits
                .cell_streak
                .is_none_or(|most| times.chunk_by(|a, b| a + 1 == *b).all(|run| run.len() as u32 <= most))
    };
    let changes_keep = |now: usize| {
        let changed = &states[now] ^ &states[now - 1];
        let changes = changed.iter().copied().filter(is_in_zone).collect();
        let is_near =
            |a: &Point, most: u32| changed.iter().any(|b| (a.x - b.x).abs().max((a.y - b.y).abs()) <= most.into());
        keeps(&changes, limits.changes, limits.changes_bounds)
            && components_keep(&changes, limits.component_changes, limits.component_changes_bounds)
            && limits.stationary.is_none_or(|most| touches[now].iter().all(|cell| is_near(cell, most)))
    };
    keeps(&ever, limits.ever_active, None)
        && components_keep(&ever, limits.component_ever_active, limits.component_extent)
        && touches.iter().all(|cells| components_keep(cells, limits.component_active, limits.component_bounds))
        && ever.iter().all(is_brief)
        && (1..touches.len()).all(changes_keep)
}

fn component(seed: Point, cells: &LiveCells) -> LiveCells {
    let are_linked = |a: &Point, b: &Point| (a.x - b.x).pow(2) + (a.y - b.y).pow(2) <= 5;
    let grown = |part: LiveCells, _| cells.iter().copied().filter(|a| part.iter().any(|b| are_linked(a, b))).collect();
    cells.iter().fold(LiveCells::from([seed]), grown)
}

fn shows(cells: &LiveCells, picture: &[(Point, bool)]) -> bool {
    picture.iter().all(|(cell, alive)| cells.contains(cell) == *alive)
}

fn fits(cells: &LiveCells, size: Option<BoxSize>) -> bool {
    let within = |width: u32, height: u32| {
        cells.iter().all(|a| cells.iter().all(|b| a.x - b.x < width.into() && a.y - b.y < height.into()))
    };
    size.is_none_or(|size| within(size.width, size.height) || size.either_way && within(size.height, size.width))
}
