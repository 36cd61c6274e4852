//! A signal: an active pattern with a name.

use std::{fmt, str::FromStr};

use crate::{
    format::{SIGNALS, signal_named},
    life::{Error, Pattern, Point, Result, Rule, Turn, bounds_of},
};

/// The most cells along one side of a signal.
const MAX_SIDE: u64 = 48;

/// An active pattern with a name, in any turn and place. As text it is its name.
///
/// ```
/// use still_life::{Rule, Signal};
///
/// let herschel: Signal = "Herschel".parse()?;
/// assert_eq!(herschel.pattern(Rule::LIFE)?.population(), 7);
/// assert_eq!(Signal::new("hook", &"2o$obo$2bo!".parse()?)?.name(), "hook");
/// # Ok::<(), still_life::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signal {
    name: String,
    /// Each in reading order, with its top left corner at 0,0.
    pub(super) forms: Vec<Vec<Point>>,
}

impl Signal {
    /// The names of the well-known ones.
    pub fn names() -> impl Iterator<Item = &'static str> {
        SIGNALS.iter().map(|&(name, _)| name)
    }

    /// A well-known one, in either case.
    pub fn named(name: &str) -> Option<Self> {
        let (name, forms) = signal_named(name)?;
        let cells = |rle: &&str| rle.parse::<Pattern>().and_then(|form| form.live_cells()).expect("the table is RLE");
        Some(Self { name: name.into(), forms: forms.iter().map(cells).collect() })
    }

    /// The live cells of any pattern.
    pub fn new(name: impl Into<String>, pattern: &Pattern) -> Result<Self> {
        let name = name.into();
        match pattern.bounds() {
            None => Err(Error::invalid(format!("the signal {name} has no live cells"))),
            Some(bounds) if bounds.width.max(bounds.height) > MAX_SIDE => Err(Error::too_large(format!(
                "the signal {name} spans {}x{}, and the limit is {MAX_SIDE}x{MAX_SIDE}",
                bounds.width, bounds.height
            ))),
            Some(_) => Ok(Self { name, forms: vec![turned(&pattern.live_cells()?, Turn::None)] }),
        }
    }

    /// What outputs call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its cells, unturned, with their top left corner at 0,0.
    pub fn pattern(&self, rule: Rule) -> Result<Pattern> {
        Pattern::from_cells(self.forms[0].iter().copied(), rule)
    }
}

/// In reading order, with the top left corner at 0,0.
pub(crate) fn turned(cells: &[Point], turn: Turn) -> Vec<Point> {
    let corner = turn.apply_to_rect(bounds_of(cells.iter().copied())).corner();
    let mut cells = Vec::from_iter(cells.iter().map(|&cell| turn.apply(cell).offset(-corner.x, -corner.y)));
    cells.sort_unstable();
    cells
}

impl FromStr for Signal {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let known = || Vec::from_iter(Self::names()).join(", ");
        Self::named(name).ok_or_else(|| Error::invalid(format!("unknown signal {name:?}; use one of {}", known())))
    }
}

impl fmt::Display for Signal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}
