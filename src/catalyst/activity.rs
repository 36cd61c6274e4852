//! The touches and changes so far, one by one, for the [`ActivityLimits`].
//!
//! Each of those limits that is broken stays broken as cells are added, so it is checked for each cell as that comes.

use super::{
    limits::{ActivityLimits, BoxSize},
    tally::{Hull, Place},
    tuning::LOOKAHEAD,
};

#[derive(Clone, Copy)]
struct Event {
    place: Place,
    generation: u16,
    /// For a touch, the generations in a row in which its cell has now been one.
    streak: u16,
}

#[derive(Default)]
pub(super) struct ActivityLog {
    limits: ActivityLimits,
    touches: Vec<Event>,
    changes: Vec<Event>,
    /// The first touch of each cell.
    first_touches: Vec<Event>,
    scratch: Vec<Place>,
}

/// The places of one generation. Only [`LOOKAHEAD`] generations are open at once, so they are near the end.
fn of_generation(events: &[Event], generation: u32) -> impl Iterator<Item = &Event> {
    let recent = events.iter().rev().take_while(move |event| u32::from(event.generation) + LOOKAHEAD > generation);
    recent.filter(move |event| u32::from(event.generation) == generation)
}

fn fits(places: &[Place], most: Option<u32>, size: Option<(u32, u32)>) -> bool {
    most.is_none_or(|most| places.len() <= most as usize)
        && (size.is_none() || places.iter().copied().fold(Hull::EMPTY, Hull::with).fits(size.map(BoxSize::upright)))
}

/// Whether the component that a new place makes with these events fits.
#[inline]
fn component_fits<'a>(
    scratch: &'a mut Vec<Place>,
    new: Place,
    events: impl Iterator<Item = &'a Event>,
    most: Option<u32>,
    size: Option<(u32, u32)>,
) -> bool {
    if most.is_none() && size.is_none() {
        return true;
    }
    let places = gather(scratch, new, events);
    if fits(places, most, size) {
        return true;
    }
    let mut visited = 0;
    let mut linked = 1;
    while visited < linked {
        let [x, y] = places[visited];
        visited += 1;
        let unlinked = linked..places.len();
        for index in unlinked {
            let (dx, dy) = (places[index][0].abs_diff(x), places[index][1].abs_diff(y));
            if dx.max(dy) <= 2 && dx + dy <= 3 {
                places.swap(index, linked);
                linked += 1;
            }
        }
    }
    fits(&places[..linked], most, size)
}

fn gather<'a>(scratch: &'a mut Vec<Place>, first: Place, rest: impl Iterator<Item = &'a Event>) -> &'a mut [Place] {
    scratch.clear();
    scratch.push(first);
    scratch.extend(rest.map(|event| event.place));
    scratch
}

impl ActivityLog {
    /// `None` if there is no limit to keep.
    pub fn new(limits: ActivityLimits) -> Option<Self> {
        (limits != ActivityLimits::default()).then(|| Self { limits, ..Self::default() })
    }

    /// A point to [`undo`](Self::undo) to.
    pub fn mark(&self) -> [u32; 3] {
        [&self.touches, &self.changes, &self.first_touches].map(|events| events.len() as u32)
    }

    pub fn undo(&mut self, [touches, changes, first_touches]: [u32; 3]) {
        self.touches.truncate(touches as usize);
        self.changes.truncate(changes as usize);
        self.first_touches.truncate(first_touches as usize);
    }

    /// The generations in a row, just before this one, in which a cell was a touch.
    fn streak_before(&self, generation: u32, place: Place) -> u16 {
        let Some(before) = generation.checked_sub(1) else { return 0 };
        of_generation(&self.touches, before).find(|event| event.place == place).map_or(0, |event| event.streak)
    }

    fn first_touch(&self, place: Place) -> Option<u32> {
        self.first_touches.iter().find(|event| event.place == place).map(|event| event.generation.into())
    }

    pub fn may_touch(&mut self, generation: u32, place: Place) -> bool {
        self.allows_touch(generation, place, self.first_touch(place), self.streak_before(generation, place))
    }

    fn allows_touch(&mut self, generation: u32, place: Place, first: Option<u32>, streak: u16) -> bool {
        let Self { limits, scratch, .. } = self;
        let is_timely = match first {
            Some(first) => limits.cell_window.is_none_or(|window| generation - first <= window),
            None => {
                let most = limits.component_ever_active;
                let size = limits.component_extent;
                limits.ever_active.is_none_or(|most| self.first_touches.len() < most as usize)
                    && component_fits(scratch, place, self.first_touches.iter(), most, size)
            }
        };
        let touches = of_generation(&self.touches, generation);
        is_timely
            && limits.cell_streak.is_none_or(|most| u32::from(streak) < most)
            && component_fits(scratch, place, touches, limits.component_active, limits.component_bounds)
            && (streak > 0 || self.may_change(generation, place))
    }

    /// Whether a cell may be back in its background's state.
    pub fn may_agree(&mut self, generation: u32, place: Place) -> bool {
        !self.limits.minds_changes() || self.streak_before(generation, place) == 0 || self.may_change(generation, place)
    }

    fn may_change(&mut self, generation: u32, place: Place) -> bool {
        let Self { limits, scratch, changes, .. } = self;
        let most = limits.component_changes;
        let size = limits.component_changes_bounds;
        generation == 0
            || !limits.minds_changes()
            || fits(gather(scratch, place, of_generation(changes, generation)), limits.changes, limits.changes_bounds)
                && component_fits(scratch, place, of_generation(changes, generation), most, size)
    }

    /// Enters a touch, and returns whether the limits are still kept.
    pub fn add_touch(&mut self, generation: u32, place: Place) -> bool {
        let first = self.first_touch(place);
        let streak = self.streak_before(generation, place);
        let is_allowed = self.allows_touch(generation, place, first, streak);
        let event = Event { place, generation: generation as u16, streak: streak + 1 };
        if first.is_none() {
            self.first_touches.push(event);
        }
        if event.streak == 1 && generation > 0 {
            self.changes.push(event);
        }
        self.touches.push(event);
        is_allowed
    }

    /// Enters a cell that has stopped differing, and returns whether the limits are still kept.
    pub fn add_return(&mut self, generation: u32, place: Place) -> bool {
        if !self.limits.minds_changes() || self.streak_before(generation, place) == 0 {
            return true;
        }
        let is_allowed = self.may_change(generation, place);
        self.changes.push(Event { place, generation: generation as u16, streak: 0 });
        is_allowed
    }

    /// Whether each touch of a generation is near enough to one of the cells that may have changed state, in the
    /// zone or not. This limit alone can be broken by what other cells turn out to do.
    pub fn keeps_moving<I: Iterator<Item = Place>>(&self, generation: u32, changed: impl Fn() -> I) -> bool {
        let Some(distance) = self.limits.stationary.filter(|_| generation > 0) else { return true };
        let is_near = |a: Place, b: Place| u32::from(a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1]))) <= distance;
        let mut unchanged = of_generation(&self.touches, generation).filter(|touch| touch.streak > 1);
        unchanged.all(|touch| changed().any(|place| is_near(place, touch.place)))
    }
}
