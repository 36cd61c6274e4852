//! The slow search that the tests believe: try every still background, and run it with the plain stepper.

use std::collections::BTreeSet;

use super::{BoxSize, CatalystLimits, Conditions, ProblemCells, RequiredCells};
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

pub(crate) fn catalysts(stage: &ProblemCells, limits: &CatalystLimits, conditions: &Conditions) -> Vec<Specimen> {
    backgrounds(stage, usize::MAX)
        .into_iter()
        .flatten()
        .filter_map(|background| measure(background, stage, limits, conditions))
        .collect()
}

/// Decides the cells in reading order, and checks each block as soon as its last cell is decided.
/// `None` if that would take more than `most` at once.
fn backgrounds(stage: &ProblemCells, most: usize) -> Option<Vec<LiveCells>> {
    let mut partial = vec![LiveCells::from_iter(stage.alive.points())];
    for cell in stage.rect().grown(2).points() {
        if stage.unknown.get(cell) {
            let with_cell = Vec::from_iter(partial.iter().map(|cells| cells | &LiveCells::from([cell])));
            partial.extend(with_cell);
        }
        let block = cell.offset(-1, -1).block();
        let code = |cells: &LiveCells| (0..9).map(|bit| usize::from(cells.contains(&block[bit])) << bit).sum();
        partial.retain(|cells| !stage.rule.changes(code(cells)));
        (partial.len() <= most).then_some(())?;
    }
    Some(partial)
}

/// Whether there are few enough backgrounds for a test.
pub(crate) fn is_quick(stage: &ProblemCells) -> bool {
    backgrounds(stage, 4000).is_some_and(|all| all.len() < 1000)
}

pub(crate) fn measure(
    background: LiveCells,
    stage: &ProblemCells,
    limits: &CatalystLimits,
    conditions: &Conditions,
) -> Option<Specimen> {
    let step = |cells: &LiveCells| plain::step(cells, &stage.rule, &Topology::PLANE);
    let is_forbidden = |picture: &Vec<(Point, bool)>| shows(&background, picture);
    let is_allowed = |cell: &Point| stage.alive.get(*cell) || stage.unknown.get(*cell);
    (step(&background) == background
        && background.iter().all(is_allowed)
        && stage.alive.points().all(|cell| background.contains(&cell))
        && (stage.wanted.is_empty() || stage.wanted.iter().any(|cell| background.contains(cell)))
        && conditions.population.is_none_or(|most| background.len() as u64 <= most)
        && !conditions.forbidden.iter().any(is_forbidden))
    .then_some(())?;

    let is_in_zone =
        |cell: &Point| cell.block().iter().any(|cell| background.contains(cell)) && !stage.exempt.get(*cell);
    let mut states = vec![&background ^ &LiveCells::from_iter(stage.active.points())];
    let (mut touches, mut contact) = (Vec::<LiveCells>::new(), None);
    let (contact, recovery, end) = loop {
        let (now, difference) = (touches.len() as u32, &states[touches.len()] ^ &background);
        touches.push(difference.iter().copied().filter(is_in_zone).collect());
        // With no cells excused from contact, this finds the first difference that is not what the active cells
        // become alone.
        let departs = || {
            (&step(&(&states[now as usize - 1] ^ &background)) ^ &difference).iter().any(|&c| !stage.no_contact.get(c))
        };
        contact = contact.or_else(|| (now > 0 && departs()).then_some(now));
        let is_timely = contact.map_or(now < *limits.contact.end(), |contact| {
            limits.contact.contains(&contact) && now < contact + limits.duration + limits.rest
        });
        (is_timely && touches[now as usize].len() as u32 <= limits.active).then_some(())?;
        if let Some(contact) = contact.filter(|contact| now + 1 >= contact + limits.rest)
            && touches.iter().rev().take(limits.rest as usize).all(LiveCells::is_empty)
        {
            break (contact, now + 1 - limits.rest, now);
        }
        states.push(step(&states[now as usize]));
    };
    let last = limits.last_generation().max(conditions.last_required().unwrap_or(0));
    (end..last).for_each(|now| states.push(step(&states[now as usize])));
    let differences = Vec::from_iter(states.iter().map(|cells| cells ^ &background));
    let at = |generation: u32| &differences[generation as usize];

    let (ever, active) =
        (LiveCells::from_iter(touches.iter().flatten().copied()), touches.iter().map(LiveCells::len).max()? as u32);
    let is_met_by = |latest: u32| {
        conditions.required.iter().all(|&RequiredCells { cells: ref picture, generation, may_be_sooner }| {
            let mut generations = if may_be_sooner { contact } else { generation }..=generation.min(latest);
            generations.any(|generation| shows(&states[generation as usize], picture))
        })
    };
    (touches.iter().all(|cells| fits(cells, limits.bounds))
        && fits(&ever, limits.extent)
        && limits.ever_active.is_none_or(|most| ever.len() as u32 <= most)
        && (0..=end).flat_map(at).all(|&cell| !stage.steady.get(cell))
        && is_met_by(last))
    .then_some(())?;
    let with_states = |cells: &LiveCells| cells.iter().map(|&cell| (cell, background.contains(&cell))).collect();
    let (differences, is_promised) = (differences.iter().map(with_states).collect(), is_met_by(end));
    Some(Specimen { background, differences, contact, recovery, active, end, is_promised })
}

fn shows(cells: &LiveCells, picture: &[(Point, bool)]) -> bool {
    picture.iter().all(|(cell, alive)| cells.contains(cell) == *alive)
}

fn fits(cells: &LiveCells, span: Option<BoxSize>) -> bool {
    let within = |width: u32, height: u32| {
        cells.iter().all(|a| cells.iter().all(|b| a.x - b.x < width.into() && a.y - b.y < height.into()))
    };
    span.is_none_or(|span| within(span.width, span.height) || span.either_way && within(span.height, span.width))
}
