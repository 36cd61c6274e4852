//! What a background does with an input.

use super::{
    Output, Signals,
    backdrop::{Backdrop, Followed},
    repeat::repeat_time,
    trace::{Removal, Trace},
};
use crate::{
    census::Aftermath,
    life::{CellSet, Error, Margin, Pattern, Result},
    reaction::Flight,
};

/// The most live cells of a reaction that is followed.
const MAX_CELLS: u128 = 1 << 16;

/// What a background does with an input. Generations count from the reaction's own.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Passage {
    /// Every output, the earliest first. Conduits in a row give one after each. A background that never makes contact
    /// gives none.
    pub outputs: Vec<Output>,
    /// The output that the rest of this tells of: the earliest of those for which the most islands of the background
    /// make contact. `None` if there is none, or if more make contact when nothing is taken out, as in an eater.
    pub output: Option<Output>,
    /// With that output taken out, the first generation from which there is only the background and ships that leave.
    /// `None` if that never comes, or if there is no contact.
    pub recovered: Option<u32>,
    /// If it does come, the ships other than the output, the earliest first.
    pub ships: Vec<Output>,
    /// What the reaction comes to with that output taken out. A ship is never taken out.
    pub leaves: Aftermath,
    /// The least T such that two inputs T or more generations apart both give the output, or are both eaten. `None` if
    /// the background cannot be used twice.
    pub repeat_time: Option<u32>,
    /// If the background does not come back, the signal that is nearest to being an output.
    pub unclean: Option<Unclean>,
}

/// A signal that stands and is free to go, after which the catalysts survive but debris is left. One more catalyst may
/// make it an output.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unclean {
    /// The signal.
    pub signal: Output,
    /// What the reaction comes to with it taken out.
    pub leaves: Aftermath,
}

impl Passage {
    /// Whether the input is swallowed, and nothing at all comes out.
    pub fn is_eater(&self) -> bool {
        self.recovered.is_some() && self.output.is_none() && self.ships.is_empty()
    }
}

/// One way in which a reaction comes back.
struct Way {
    output: Option<Output>,
    /// The output, if it is a ship.
    ship: Option<Flight>,
    trace: Trace,
    leaves: Aftermath,
    contacts: usize,
}

impl Signals {
    /// Runs a reaction, which is a still background with active cells, and says what comes of it. It is followed for
    /// up to 10,000 generations, but for only 400 once it has destroyed the background or turned to chaos beside it.
    ///
    /// ```
    /// use still_life::{Pattern, Rule, Signals};
    ///
    /// let eater: Pattern = "5$5b2o$5bobo$7bo$7b2o!".parse()?;
    /// let reaction: Pattern = "bo$2bo$3o3$5b2o$5bobo$7bo$7b2o!".parse()?;
    /// let passage = Signals::any(Rule::LIFE).follow(&eater, &reaction)?;
    /// assert!(passage.is_eater());
    /// assert_eq!(passage.repeat_time, Some(14));
    /// # Ok::<(), still_life::Error>(())
    /// ```
    pub fn follow(&self, background: &Pattern, reaction: &Pattern) -> Result<Passage> {
        self.follow_to(background, reaction, None)
    }

    /// As [`follow`](Self::follow), but if a stated output is among the outputs, the passage tells of that one.
    pub(crate) fn follow_to(
        &self,
        background: &Pattern,
        reaction: &Pattern,
        stated: Option<&Output>,
    ) -> Result<Passage> {
        let backdrop = Backdrop::new(self.cells_of(background)?, self.rule);
        if !background.is_still()? {
            return Err(Error::invalid("the background is not a still life"));
        }
        let whole = backdrop.follow(backdrop.toggled(&self.cells_of(reaction)?));
        let leaves = |followed: &Followed| match &followed.end {
            Some(end) => Aftermath::of_settled(end, &backdrop.cells, self.rule),
            None => Ok(Aftermath::default()),
        };

        let mut ways = Vec::new();
        let mut unclean = None;
        for (generation, differences) in (0..).zip(&whole.differences).filter(|(_, now)| backdrop.is_whole(now)) {
            for (form, cells) in self.standing(differences, &backdrop.cells) {
                let removal = Removal { generation, cells: cells.clone() };
                let Some(rest) = backdrop.take_out(&whole.differences, removal) else { continue };
                let (Some(end), contacts @ 1..) = (&rest.end, backdrop.contacts(&rest.differences)) else { continue };
                let output = Output::new(&form.name, form.turn, generation, &cells, self.rule)?;
                let leaves = leaves(&rest)?;
                let debris = end.remains.population();
                match backdrop.trace(&rest) {
                    Some(trace) => ways.push(Way { output: Some(output), ship: None, trace, leaves, contacts }),
                    None if leaves.survives && unclean.as_ref().is_none_or(|&(least, _)| debris < least) => {
                        unclean = Some((debris, Unclean { signal: output, leaves }));
                    }
                    None => {}
                }
            }
        }
        let leaves = leaves(&whole)?;
        if let Some(trace) = backdrop.trace(&whole)
            && let contacts @ 1.. = backdrop.contacts(&trace.differences)
        {
            let way = |output, ship| Way { output, ship, trace: trace.clone(), leaves: leaves.clone(), contacts };
            let mut ships = self.ships_of(&trace, &backdrop)?;
            ships.retain(|ship| ship.is_wanted);
            ways.extend(ships.into_iter().map(|ship| way(Some(ship.output), Some(ship.flight))));
            ways.push(way(None, None));
        }

        ways.sort_by_key(|way| way.output.as_ref().map_or(u32::MAX, |output| output.generation));
        let outputs = ways.iter().filter_map(|way| way.output.clone()).collect();
        let is_stated = |way: &Way| {
            let both = way.output.as_ref().zip(stated);
            both.is_some_and(|(output, stated)| (output.generation, &output.rle) == (stated.generation, &stated.rle))
        };
        let Some(way) = ways.into_iter().min_by_key(|way| std::cmp::Reverse((is_stated(way), way.contacts))) else {
            return Ok(Passage { leaves, unclean: unclean.map(|(_, unclean)| unclean), ..Passage::default() });
        };
        let ships = self.ships_of(&way.trace, &backdrop)?.into_iter().map(|ship| ship.output);
        Ok(Passage {
            outputs,
            ships: ships.filter(|ship| Some(ship) != way.output.as_ref()).collect(),
            output: way.output,
            recovered: Some(way.trace.recovered),
            leaves: way.leaves,
            repeat_time: repeat_time(&backdrop, &way.trace, way.ship.as_ref()),
            unclean: None,
        })
    }

    /// The output that was taken out. Its cells must be one of the signals.
    pub(crate) fn output_of(&self, Removal { generation, cells }: &Removal) -> Result<Output> {
        let form = self.forms.iter().find(|form| form.at(cells[0]) == *cells);
        let form = form.ok_or_else(|| Error::internal("what was taken out is no signal"))?;
        Output::new(&form.name, form.turn, *generation, cells, self.rule)
    }

    /// The earliest first.
    pub(crate) fn ships_of(&self, trace: &Trace, backdrop: &Backdrop) -> Result<Vec<Leaver>> {
        let leaver = |flight: &Flight| {
            let (output, is_wanted) = Output::of_ship(flight, trace, backdrop, self)?;
            Ok(Leaver { flight: flight.clone(), output, is_wanted })
        };
        let mut ships = trace.end.ships.iter().map(leaver).collect::<Result<Vec<_>>>()?;
        ships.sort_by_key(|ship| (ship.output.generation, ship.output.at));
        Ok(ships)
    }

    fn cells_of(&self, pattern: &Pattern) -> Result<CellSet> {
        if pattern.topology().grid().is_some() {
            return Err(Error::unsupported("signals are followed on the open plane, not on a torus or another grid"));
        } else if pattern.rule() != self.rule {
            return Err(Error::invalid(format!(
                "the pattern's rule is {}, and the signals' {}",
                pattern.rule(),
                self.rule
            )));
        } else if pattern.population() > MAX_CELLS {
            return Err(Error::too_large(format!("signals are followed among at most {MAX_CELLS} live cells")));
        } else if !Margin::from(1 << 20).around(pattern.bounds().unwrap_or_default()).is_within_limit() {
            return Err(Error::out_of_range());
        }
        pattern.check_rule()?;
        Ok(pattern.live_cells()?.into_iter().collect())
    }
}

/// A ship that leaves.
pub(crate) struct Leaver {
    pub flight: Flight,
    pub output: Output,
    /// Whether it is among the signals.
    pub is_wanted: bool,
}
