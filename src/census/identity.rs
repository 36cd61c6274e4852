//! Saying what a still life is: its kind, symmetry, apgcode, name and parts.

use std::{cmp::Reverse, fmt};

use super::{
    Decomposition, Kind, Object,
    object::{SHORT_CODE, apgcode_within, tally},
};
use crate::{
    format::apgcode::{catagolue_still_life_code, common_name},
    life::{Cycle, Pattern, Point, Rect, Result, Strips, Symmetry, Topology, Transform},
};

/// The largest bounds that are turned over as a whole to find their symmetry: 8,192².
const MAX_SYMMETRY_AREA: u128 = 1 << 26;

const SHOWN_PARTS: usize = 6;
/// The longest apgcode that a line of text shows for the whole.
const SHOWN_CODE: usize = 72;

/// What a still life is. It prints as one line for people.
///
/// ```
/// use still_life::{Kind, Pattern};
///
/// let identity = "2ob2o$2ob2o!".parse::<Pattern>()?.identify()?.expect("it is still");
/// assert_eq!((identity.kind, identity.name), (Some(Kind::Pseudo), Some("bi-block")));
/// assert_eq!(identity.to_string(), "bi-block: pseudo still life, symmetry D4+, xs8_rr; parts: 2 × block");
/// # Ok::<(), still_life::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Identity {
    /// Under the pattern's own rule and on its own grid. `None` if that was not decided.
    pub kind: Option<Kind>,
    /// About the bounds of the live cells. `None` if there are none, or too many.
    pub symmetry: Option<Symmetry>,
    /// As Catagolue writes it: `ov_s` and the population if it is too large. `None` if it reaches the edge of a finite
    /// grid.
    pub apgcode: Option<String>,
    /// The common name, if it is a well-known one.
    pub name: Option<&'static str>,
    /// If it splits, the strict still lifes of one such split, the commonest first.
    pub parts: Vec<Object>,
}

impl Pattern {
    /// What this still life is, or `None` if it is not still.
    ///
    /// The work is bounded: about a microsecond for each live cell, up to [`Identity::MAX_CELLS`] of them.
    pub fn identify(&self) -> Result<Option<Identity>> {
        self.is_still()?.then(|| Identity::of(self)).transpose()
    }
}

impl Identity {
    /// A still life of more cells than this, about 800² at random, gets no kind or parts, and is too large for an
    /// apgcode.
    pub const MAX_CELLS: u64 = 1 << 18;

    /// For a pattern that is known to be still.
    pub(crate) fn of(pattern: &Pattern) -> Result<Self> {
        let (rule, topology) = (pattern.rule(), pattern.topology());
        if pattern.population() > Self::MAX_CELLS.into() {
            let bounds = pattern.bounds().filter(|bounds| bounds.area() <= MAX_SYMMETRY_AREA);
            let symmetry = bounds.map(|bounds| pattern.strips().map(|cells| dense_symmetry(&cells, bounds)));
            let oversized = || format!("ov_s{}", pattern.population());
            let apgcode = apgcode_within(pattern.bounds().unwrap_or_default(), &topology, oversized);
            return Ok(Self { symmetry: symmetry.transpose()?, apgcode, ..Self::default() });
        }
        let cells = pattern.live_cells()?;
        let apgcode = apgcode(&cells, &topology);
        let mut identity = Self {
            symmetry: bounds(&cells).map(|bounds| sparse_symmetry(&cells, bounds)),
            name: apgcode.as_deref().and_then(common_name),
            apgcode,
            ..Self::default()
        };
        // Under B0, taking an island away leaves a hole in which cells are born, so the kinds mean nothing.
        if !rule.has_b0() {
            let decomposition = Decomposition::of(&cells, &rule, &topology);
            identity.kind = decomposition.kind();
            let parts = decomposition.parts(&cells).filter(|parts| parts.len() > 1).unwrap_or_default();
            let object =
                |part| Ok(Object::of(&Cycle { phases: vec![Strips::from_points(part)?], moves: (0, 0) }, &topology));
            identity.parts = tally(parts.into_iter().map(object).collect::<Result<Vec<_>>>()?);
            identity.parts.sort_by_key(|part| (Reverse(part.count), Reverse(part.population)));
        }
        Ok(identity)
    }
}

pub(crate) fn bounds(cells: &[Point]) -> Option<Rect> {
    cells.iter().map(|cell| Rect::new(cell.x, cell.y, 1, 1)).reduce(Rect::union)
}

fn apgcode(cells: &[Point], topology: &Topology) -> Option<String> {
    apgcode_within(bounds(cells).unwrap_or_default(), topology, || catagolue_still_life_code(cells))
}

pub(super) fn write_apgcode(apgcode: Option<&str>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    match apgcode {
        Some(code) if code.len() > SHOWN_CODE && !f.alternate() => write!(f, ", {}…", &code[..SHORT_CODE]),
        Some(code) => write!(f, ", {code}"),
        None => Ok(()),
    }
}

/// The largest group of which every element `keeps` the cells.
fn symmetry(bounds: Rect, keeps: impl Fn(Transform) -> bool) -> Symmetry {
    let fits = |transform: Transform| !transform.transposes() || bounds.width == bounds.height;
    let kept = [0, 1, 2, 3, 4, 5, 6, 7].map(|moves| moves == 0 || fits(Transform(moves)) && keeps(Transform(moves)));
    let holds = |symmetry: &Symmetry| symmetry.transforms().all(|transform| kept[usize::from(transform.0)]);
    Symmetry::ALL.into_iter().rfind(holds).unwrap_or_default()
}

/// For cells in reading order.
fn sparse_symmetry(cells: &[Point], bounds: Rect) -> Symmetry {
    symmetry(bounds, |transform| cells.iter().all(|&cell| cells.binary_search(&transform.apply(cell, bounds)).is_ok()))
}

fn dense_symmetry(cells: &Strips, bounds: Rect) -> Symmetry {
    // A few cells rule out most transforms, at no cost.
    let may_keep = |transform: Transform| cells.points().take(64).all(|cell| cells.get(transform.apply(cell, bounds)));
    let grid = std::cell::LazyCell::new(|| cells.to_grid(bounds));
    symmetry(bounds, |transform| may_keep(transform) && transform.apply_to_grid(&grid) == *grid)
}

/// A long apgcode is cut short, unless the alternate form `{:#}` is asked for.
impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(name) = self.name {
            write!(f, "{name}: ")?;
        }
        match self.kind {
            Some(Kind::Empty) => return f.write_str("empty"),
            Some(Kind::Constellation) => f.write_str("constellation")?,
            Some(kind) => write!(f, "{kind} still life")?,
            None => f.write_str("still life of undecided kind")?,
        }
        if let Some(symmetry) = self.symmetry {
            write!(f, ", symmetry {symmetry}")?;
        }
        write_apgcode(self.apgcode.as_deref(), f)?;
        for (index, part) in self.parts.iter().take(SHOWN_PARTS).enumerate() {
            write!(f, "{}{part}", if index == 0 { "; parts: " } else { ", " })?;
        }
        match self.parts.iter().skip(SHOWN_PARTS).map(|part| part.count).sum::<u64>() {
            0 => Ok(()),
            more => write!(f, " and {more} more"),
        }
    }
}
