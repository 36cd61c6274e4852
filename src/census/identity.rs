//! Saying what a still life is: its kind, symmetry, apgcode, name and parts.

use std::{cmp::Reverse, collections::BTreeMap, fmt};

use super::{Decomposition, Kind, names::common_name};
use crate::{
    format::apgcode::still_life_code,
    life::{Pattern, Point, Rect, Result, Strips, Symmetry, Topology, Transform},
};

/// An apgcode spells out the gaps too, so it is given only for bounds of at most this area: 4,096².
const MAX_APGCODE_AREA: u128 = 1 << 24;
/// The largest bounds that are turned over as a whole to find their symmetry: 8,192².
const MAX_SYMMETRY_AREA: u128 = 1 << 26;

const SHOWN_PARTS: usize = 6;
/// The longest apgcodes that a line of text shows for the whole and for a part.
const SHOWN_CODE: usize = 72;
const SHOWN_PART_CODE: usize = 32;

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
    pub parts: Vec<Part>,
}

/// A strict still life within a larger one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Part {
    /// As for [`Identity::apgcode`]. Parts that have none are told apart by population alone.
    pub apgcode: Option<String>,
    /// The common name, if it is a well-known one.
    pub name: Option<&'static str>,
    /// The live cells of one copy.
    pub population: u64,
    /// The number of copies.
    pub count: u64,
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
            let oversized = format_args!("ov_s{}", pattern.population());
            let apgcode = apgcode_within(pattern.bounds().unwrap_or_default(), &topology, oversized, || None);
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
            let anatomy = Decomposition::of(&cells, &rule, &topology);
            identity.kind = anatomy.kind();
            identity.parts = anatomy.parts(&cells).map_or_else(Vec::new, |parts| census(&parts, &topology));
        }
        Ok(identity)
    }
}

pub(crate) fn bounds(cells: &[Point]) -> Option<Rect> {
    cells.iter().map(|cell| Rect::new(cell.x, cell.y, 1, 1)).reduce(Rect::union)
}

fn apgcode(cells: &[Point], topology: &Topology) -> Option<String> {
    let oversized = format_args!("ov_s{}", cells.len());
    apgcode_within(bounds(cells).unwrap_or_default(), topology, oversized, || Some(still_life_code(cells)))
}

/// The code that `spell` gives, or else Catagolue's label for what is too large. An apgcode stands for cells on the
/// open plane, so those at a grid's edge have none.
pub(super) fn apgcode_within(
    bounds: Rect,
    topology: &Topology,
    oversized: impl fmt::Display,
    spell: impl FnOnce() -> Option<String>,
) -> Option<String> {
    let is_clear_of_edges = topology.grid().is_none_or(|grid| grid.grown(-1).encloses(bounds));
    let spelled = || if bounds.area() <= MAX_APGCODE_AREA { spell() } else { None };
    is_clear_of_edges.then(|| spelled().unwrap_or_else(|| oversized.to_string()))
}

pub(super) fn write_apgcode(apgcode: Option<&str>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    match apgcode {
        Some(code) if code.len() > SHOWN_CODE && !f.alternate() => write!(f, ", {}…", &code[..SHOWN_PART_CODE]),
        Some(code) => write!(f, ", {code}"),
        None => Ok(()),
    }
}

fn census(parts: &[Vec<Point>], topology: &Topology) -> Vec<Part> {
    if parts.len() < 2 {
        return Vec::new();
    }
    let mut counts = BTreeMap::new();
    parts.iter().for_each(|part| *counts.entry((part.len() as u64, apgcode(part, topology))).or_insert(0) += 1);
    let to_part = |((population, apgcode), count): ((u64, Option<String>), u64)| Part {
        name: apgcode.as_deref().and_then(common_name),
        apgcode,
        population,
        count,
    };
    let mut census: Vec<Part> = counts.into_iter().map(to_part).collect();
    census.sort_by_key(|part| (Reverse(part.count), Reverse(part.population)));
    census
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

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.count > 1 {
            write!(f, "{} × ", self.count)?;
        }
        match self.name.or(self.apgcode.as_deref().filter(|code| code.len() <= SHOWN_PART_CODE)) {
            Some(label) => f.write_str(label),
            None => write!(f, "{}-cell part", self.population),
        }
    }
}
