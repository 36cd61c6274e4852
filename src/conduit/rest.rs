//! Another question than that for an output, and the one that LightCone asks: which catalysts all come to rest?
//!
//! Here each catalyst comes with masks that say how it may be approached and which cells it keeps, and is whole only if
//! its neighbours are dead too. What the reaction goes on to do is no concern, so there is no limit on time but these.

use std::ops::RangeInclusive;

use super::arena::{Arena, BAND, Bitplane, Differing, Reach};
use crate::life::{Point, ones};

/// The generations for which a catalyst must keep its required cells to be tried at all, even if a later one could have
/// saved it.
pub(super) const PROBATION: u32 = 4;
/// A transparent catalyst that is back for so long without each of its cells having died is not transparent.
const RETURN: u32 = 10;

/// Cells, each with whether it is alive.
pub(crate) type Stencil = Vec<(Point, bool)>;

/// What is asked of one catalyst of the list. The cells lie as its own do.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Masks {
    /// These never change.
    pub required: Vec<Point>,
    /// Just before its contact, the cells around it match one of these, if there are any,
    pub approaches: Vec<Stencil>,
    /// and none of these.
    pub forbidden: Vec<Stencil>,
    /// The most generations in a row in which it is not whole.
    pub recovery: u32,
    pub is_transparent: bool,
    pub is_limited: bool,
}

impl Masks {
    /// Under a motion of the plane. Live cells come first, since they are the likeliest not to match.
    pub(super) fn carried(&self, motion: impl Fn(Point) -> Point) -> Self {
        let carried = |stencils: &[Stencil]| {
            let mut stencils = stencils.to_vec();
            for stencil in &mut stencils {
                stencil.iter_mut().for_each(|(cell, _)| *cell = motion(*cell));
                stencil.sort_unstable_by_key(|&(cell, is_alive)| (!is_alive, cell));
            }
            stencils.sort_unstable();
            stencils
        };
        let mut required = Vec::from_iter(self.required.iter().copied().map(&motion));
        required.sort_unstable();
        Self { required, approaches: carried(&self.approaches), forbidden: carried(&self.forbidden), ..*self }
    }

    /// Whether the cells around it allow it.
    pub(super) fn admit(&self, is_alive: impl Fn(Point) -> bool) -> bool {
        let matches = |stencil: &Stencil| stencil.iter().all(|&(cell, state)| is_alive(cell) == state);
        (self.approaches.is_empty() || self.approaches.iter().any(matches)) && !self.forbidden.iter().any(matches)
    }
}

/// Cells that the reaction must show in one of these generations.
#[derive(Clone, Debug)]
pub(crate) struct Filter {
    pub cells: Stencil,
    pub generations: RangeInclusive<u32>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Rest {
    /// For each catalyst of the list.
    pub masks: Vec<Masks>,
    pub last_first_contact: u32,
    /// The generations from the first contact within which the catalysts are active.
    pub window: u32,
    /// All are whole for so many generations in a row.
    pub calm: u32,
    /// No further catalyst is placed after a calm of more generations than this.
    pub longest_calm: u32,
    /// No more than so many cells, other than a catalyst's, are ever alive for more than so many generations in a row.
    pub stationary: Option<(u64, u32)>,
    pub most_limited: u32,
    pub filters: Vec<Filter>,
    /// Whether one filter is enough.
    pub takes_any_filter: bool,
    /// Whether each find is followed to its end, to say what comes of it.
    pub describes: bool,
}

/// What a generation means for the question.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Omen {
    GoOn,
    HasRested,
    /// With the cell that is to blame, if one is.
    GiveUp(Option<Point>),
    /// The catalysts are still active after the window.
    TooLong,
}

/// What has to be remembered along a reaction to answer it.
pub(super) struct Vigil {
    first_contact: Option<u32>,
    calm: u32,
    has_rested: bool,
    /// The cells of transparent catalysts that have never died, and for how long those catalysts have been whole.
    unbroken: Vec<Point>,
    back_for: u32,
    /// The binary digits of the generations for which each cell has been alive.
    ages: Vec<Bitplane>,
    overaged: Vec<Point>,
    reach: Reach,
}

impl Vigil {
    pub fn new(arena: &Arena, rest: &Rest) -> Self {
        let digits = rest.stationary.map_or(0, |(_, age)| (age + 1).ilog2() + 1);
        Self {
            first_contact: None,
            calm: 0,
            has_rested: false,
            unbroken: Vec::new(),
            back_for: 0,
            ages: (0..digits).map(|_| Bitplane::new(arena)).collect(),
            overaged: Vec::new(),
            reach: Reach::default(),
        }
    }

    pub fn copy_from(&mut self, other: &Self) {
        for (ours, theirs) in self.ages.iter_mut().zip(&other.ages) {
            let stride = ours.stride;
            self.reach.runs(stride).for_each(|run| ours[run].fill(0));
            other.reach.runs(stride).for_each(|run| ours[run.clone()].copy_from_slice(&theirs[run]));
        }
        self.unbroken.clone_from(&other.unbroken);
        self.overaged.clone_from(&other.overaged);
        self.first_contact = other.first_contact;
        self.calm = other.calm;
        self.has_rested = other.has_rested;
        self.back_for = other.back_for;
        self.reach = other.reach;
    }

    /// A catalyst makes contact in this generation. `must_die` are its cells, if it is transparent.
    pub fn note_contact(&mut self, generation: u32, must_die: impl Iterator<Item = Point>) {
        self.first_contact.get_or_insert(generation);
        self.unbroken.extend(must_die);
        self.calm = 0;
        self.back_for = 0;
        self.has_rested = false;
    }

    /// Takes in the next generation.
    pub fn observe(
        &mut self,
        rest: &Rest,
        generation: u32,
        differing: &Differing,
        background: &Bitplane,
        is_whole: bool,
    ) -> Omen {
        self.calm = if is_whole && self.first_contact.is_some() { self.calm + 1 } else { 0 };
        self.unbroken.retain(|&cell| !differing.cells.get(cell));
        self.back_for = if is_whole && !self.unbroken.is_empty() { self.back_for + 1 } else { 0 };
        let standing = rest.stationary.filter(|&(most, age)| self.age(differing, background, age) > most);
        let is_over = match self.first_contact {
            None => generation >= rest.last_first_contact,
            Some(_) => self.calm > rest.longest_calm.max(rest.calm),
        };
        if let Some((most, _)) = standing {
            Omen::GiveUp(self.overaged.first().copied().filter(|_| most == 0))
        } else if self.back_for >= RETURN.min(rest.calm) {
            Omen::GiveUp(self.unbroken.first().copied())
        } else if is_over {
            Omen::GiveUp(None)
        } else if !is_whole && self.first_contact.is_some_and(|first| generation > first + rest.window) {
            Omen::TooLong
        } else if self.calm >= rest.calm && !std::mem::replace(&mut self.has_rested, true) {
            Omen::HasRested
        } else {
            Omen::GoOn
        }
    }

    /// Whether a further catalyst may make contact in this generation.
    pub fn is_open(&self, rest: &Rest, contact: u32) -> bool {
        self.first_contact.is_none_or(|first| contact <= first + rest.window + 1) && self.calm <= rest.longest_calm
    }

    /// Returns the number of cells that have ever been alive for too long.
    fn age(&mut self, differing: &Differing, background: &Bitplane, oldest: u32) -> u64 {
        let (old, new) = (std::mem::replace(&mut self.reach, differing.reach), differing.reach);
        let both = match old == Reach::default() {
            true => new,
            false => Reach {
                left: old.left.min(new.left),
                right: old.right.max(new.right),
                top: old.top.min(new.top),
                bottom: old.bottom.max(new.bottom),
            },
        };
        for run in both.runs(background.stride) {
            for start in run.step_by(BAND) {
                let (differs, still) = (&differing.cells[start..][..BAND], &background[start..][..BAND]);
                let alive: [u64; BAND] = std::array::from_fn(|row| differs[row] & !still[row]);
                let (mut carry, mut is_oldest) = (alive, alive);
                for (digit, ages) in self.ages.iter_mut().enumerate() {
                    let wanted = u64::from((oldest + 1) >> digit & 1).wrapping_neg();
                    for (row, age) in ages[start..][..BAND].iter_mut().enumerate() {
                        let sum = (*age ^ carry[row]) & alive[row];
                        carry[row] &= *age;
                        is_oldest[row] &= !(sum ^ wanted);
                        *age = sum;
                    }
                }
                if is_oldest != [0; BAND] {
                    let cells = (start..)
                        .zip(is_oldest)
                        .flat_map(|(index, row)| ones(row).map(move |x| background.cell(index, x)));
                    let new = Vec::from_iter(cells.filter(|cell| !self.overaged.contains(cell)));
                    self.overaged.extend(new);
                }
            }
        }
        self.overaged.len() as u64
    }
}
