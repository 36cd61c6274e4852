//! Saying what an oscillator or a spaceship is: its period, displacement, apgcode and name.

use std::fmt;

use super::{Object, identity::write_apgcode};
use crate::life::{Cycle, Pattern, Result, SparseWorld, Strips};

/// The work, in words of 64 cells, that is done whatever the population does: a few milliseconds'.
const FIRST_WORDS: u64 = 1 << 17;
/// The most, while the population stays near the first one. That of a soup soon leaves it.
const MOST_WORDS: u64 = 1 << 22;

/// What an oscillator or a spaceship is. It prints as one line for people.
///
/// ```
/// use still_life::Pattern;
///
/// let repeats = "bo$2bo$3o!".parse::<Pattern>()?.repeats()?.expect("it is a ship");
/// assert_eq!((repeats.period, repeats.moves), (4, (1, 1)));
/// assert_eq!(repeats.to_string(), "glider: spaceship of period 4, moving by (1, 1), xq4_153");
/// # Ok::<(), still_life::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Repeats {
    /// The generations until its shape returns.
    pub period: u64,
    /// How far it has then moved, to the right and down.
    pub moves: (i64, i64),
    /// As Catagolue writes it: `ov_p` or `ov_q` and the period if it is too large. `None` if it reaches the edge of a
    /// finite grid.
    pub apgcode: Option<String>,
    /// The common name, if it is a well-known one.
    pub name: Option<&'static str>,
}

impl Pattern {
    /// What this oscillator or spaceship is. `None` for a still life, which [`identify`](Self::identify) describes,
    /// and for whatever is not seen to return to its shape.
    ///
    /// The work is bounded, to a few milliseconds for most patterns. That finds a period of 1,000 in 60×60 cells.
    pub fn repeats(&self) -> Result<Option<Repeats>> {
        self.check_rule()?;
        let cells = self.strips()?;
        let step_cost =
            |cells: &Strips| SparseWorld { cells, rule: self.rule(), topology: self.topology() }.step_cost();
        if step_cost(&cells) > MOST_WORDS / 2 {
            return Ok(None);
        }
        let span = |cells: &Strips| cells.bounds().map_or(0, |bounds| bounds.width.saturating_add(bounds.height));
        let (first, widest, mut words) = (cells.population(), span(&cells).saturating_mul(5) / 4 + 64, 0);
        let cycle = Cycle::find(cells.into_owned(), self.rule(), self.topology(), |_, cells| {
            words += step_cost(cells);
            let is_steady = || (2 * first..=9 * first / 2).contains(&(3 * cells.population()));
            // What has grown this much has all but surely let a ship go.
            span(cells) <= widest && (words <= FIRST_WORDS || words <= MOST_WORDS && is_steady())
        })?;
        let cycle = cycle.filter(|cycle| cycle.phases.len() > 1 || cycle.moves != (0, 0));
        Ok(cycle.map(|cycle| {
            let Object { period, moves, apgcode, name, .. } = Object::of(&cycle, &self.topology());
            Repeats { period, moves, apgcode, name }
        }))
    }
}

/// A long apgcode is cut short, unless the alternate form `{:#}` is asked for.
impl fmt::Display for Repeats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(name) = self.name {
            write!(f, "{name}: ")?;
        }
        match self.moves {
            (0, 0) => write!(f, "oscillator of period {}", self.period)?,
            (dx, dy) => write!(f, "spaceship of period {}, moving by ({dx}, {dy})", self.period)?,
        }
        write_apgcode(self.apgcode.as_deref(), f)
    }
}
