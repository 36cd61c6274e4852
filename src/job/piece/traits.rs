//! Finding the good ones in a list of pieces.

use std::{fmt, str::FromStr};

use crate::{
    census::{Aftermath, Object},
    life::{Error, Result},
    signal::{Output, Passage},
};

/// What a piece is judged by.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Traits {
    /// The live cells of its background.
    pub population: u64,
    /// The signal that comes out and leaves nothing behind.
    pub output: Option<Output>,
    /// Failing that, one that comes out but leaves debris.
    pub unclean: Option<Output>,
    /// The objects that are left once that is taken out.
    pub unclean_debris: u64,
    /// Whether the reaction settles, with the background still there.
    pub survives: bool,
    /// The still lifes and oscillators that it leaves besides. `None` if it does not settle.
    pub debris: Option<u64>,
    /// The ships that leave.
    pub ships: u64,
    /// How soon it can be used again.
    pub repeat_time: Option<u32>,
}

impl Traits {
    /// Of a background of so many cells.
    pub fn of(population: u64, passage: &Passage) -> Self {
        let Aftermath { settles, survives, ships, objects, .. } = &passage.leaves;
        Self {
            population,
            output: passage.output.clone(),
            unclean: passage.unclean.as_ref().map(|unclean| unclean.signal.clone()),
            unclean_debris: passage.unclean.as_ref().map_or(0, |unclean| copies(&unclean.leaves.objects)),
            survives: *settles && *survives,
            debris: settles.then(|| copies(objects)),
            ships: ships.len() as u64,
            repeat_time: passage.repeat_time,
        }
    }

    /// The most useful is least: an output, a clean eater, a signal that leaves debris, survival, and then the rest.
    fn usefulness(&self) -> u64 {
        let is_eater = self.survives && self.debris == Some(0) && self.ships == 0;
        // A ship may be no more than what the input sheds on its way, as a Herschel does.
        let gives_active_signal = self.output.as_ref().is_some_and(|output| !output.is_ship());
        let kinds = [gives_active_signal, self.output.is_some(), is_eater, self.unclean.is_some(), self.survives];
        kinds.iter().take_while(|&&is_kind| !is_kind).count() as u64
    }

    /// The first in an order is least.
    pub fn rank(&self, order: Order) -> impl Ord + use<> {
        let debris = self.debris.unwrap_or(u64::MAX);
        let signal = self.output.as_ref().or(self.unclean.as_ref());
        let (name, number) = match order {
            Order::Use => (None, 0),
            Order::Size => (None, self.population),
            Order::Debris => (None, debris),
            Order::Survival => (None, u64::from(!self.survives)),
            Order::Repeat => (None, self.repeat_time.map_or(u64::MAX, u64::from)),
            Order::Output => match signal {
                Some(signal) => (Some(signal.name.clone()), signal.generation.into()),
                None => (None, u64::MAX),
            },
        };
        // Among those that are one step from clean, the nearest come first.
        (name.is_none(), name, number, self.usefulness(), self.unclean_debris, self.population)
    }
}

fn copies(objects: &[Object]) -> u64 {
    objects.iter().map(|object| object.count).sum()
}

/// How to sort a list of pieces. Use and then size break ties.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// Clean outputs, then clean eaters, signals that leave debris, others that survive, and the rest.
    #[default]
    Use,
    /// The fewest cells first.
    Size,
    /// The least debris first.
    Debris,
    /// Those that survive first.
    Survival,
    /// By the name and the generation of the signal that comes out.
    Output,
    /// The shortest repeat time first.
    Repeat,
}

impl Order {
    const NAMES: [(&str, Self); 6] = [
        ("use", Self::Use),
        ("size", Self::Size),
        ("debris", Self::Debris),
        ("survival", Self::Survival),
        ("output", Self::Output),
        ("repeat", Self::Repeat),
    ];
}

impl FromStr for Order {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let found = Self::NAMES.iter().find(|entry| entry.0.eq_ignore_ascii_case(text)).map(|entry| entry.1);
        let names = || Self::NAMES.map(|entry| entry.0).join(", ");
        found.ok_or_else(|| Error::invalid(format!("cannot sort by {text:?}; use one of {}", names())))
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::NAMES.iter().find(|entry| entry.1 == *self).expect("every order has a name").0)
    }
}

/// Which pieces of a list to keep. By default, all.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Selection {
    /// The names of the outputs that are wanted, in either case. `any` stands for all, and `nothing` for a clean eater.
    pub to: Vec<String>,
    /// Whether the background must survive.
    pub survives: bool,
    /// The most objects that may be left. With `to`, a signal that leaves some then counts as an output.
    pub debris: Option<u64>,
    /// The most cells of the background.
    pub population: Option<u64>,
}

impl Selection {
    /// Whether a piece is among them.
    pub fn keeps(&self, traits: &Traits) -> bool {
        let has_at_most = |most: u64| traits.debris.is_some_and(|debris| debris <= most);
        let most_debris = self.debris.unwrap_or(0);
        let unclean = traits.unclean.as_ref().filter(|_| traits.unclean_debris <= most_debris);
        let is_wanted = |name: &String| match (&*name.to_lowercase(), traits.output.as_ref().or(unclean)) {
            ("any", Some(_)) => true,
            ("nothing", None) => traits.survives && traits.ships == 0 && has_at_most(most_debris),
            (_, signal) => signal.is_some_and(|signal| signal.name.eq_ignore_ascii_case(name)),
        };
        let has_outcome =
            if self.to.is_empty() { self.debris.is_none_or(has_at_most) } else { self.to.iter().any(is_wanted) };
        has_outcome
            && (traits.survives || !self.survives)
            && self.population.is_none_or(|most| traits.population <= most)
    }
}
