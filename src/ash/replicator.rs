//! Noticing a replicator that has got away, such as HighLife's. The line of copies behind it keeps coming back to
//! where it began, so such a pattern never settles, and nothing that it leaves is final.

use super::{
    lattice::{LAP, Lattice},
    pane::SIDE,
    shapes::clusters,
    tuning::REPLICATOR_ADVANCES,
};
use crate::life::{Point, Rect, bounds_of};

/// The cells behind the front that must be free of ash. A puffer or a ship made of replicators has some nearer.
const CLEAN: i64 = 3 * SIDE;
/// The widest gap within the leading copies.
const GAP: i64 = 8;
const MOST_CELLS: usize = 600;
/// The generations within which they must double.
const PATIENCE: u64 = 1024;
/// The laps at which they may be what is doubled.
const ORIGINALS: usize = 12;

/// Follows the sides of the fence.
#[derive(Default)]
pub(super) struct FrontWatch {
    /// How far out each side was at the last look, and at how many looks in a row it had moved out.
    sides: [(i64, u32); 4],
}

fn reaches(rect: Rect) -> [i64; 4] {
    [-rect.x, -rect.y, rect.right(), rect.bottom()]
}

impl FrontWatch {
    /// The leading cells on a side that keeps moving out, if they are a replicator with no ash near.
    pub fn look(&mut self, lattice: &Lattice) -> Option<Vec<Point>> {
        for ((last, advances), reach) in self.sides.iter_mut().zip(reaches(lattice.fence())) {
            *advances = if reach > *last { *advances + 1 } else { 0 };
            *last = reach;
        }
        let advancing = (0..4).filter(|&side| self.sides[side].1 >= REPLICATOR_ADVANCES);
        advancing.filter_map(|side| front(lattice, side)).find(|cells| replicates(cells, lattice))
    }
}

fn front(lattice: &Lattice, side: usize) -> Option<Vec<Point>> {
    let lead = lattice.sites().max_by_key(|site| (reaches(site.rect)[side], site.rect.corner()))?.rect;
    let mut cells = Vec::new();
    for site in lattice.sites().filter(|site| lead.grown(CLEAN).encloses(site.rect)) {
        if !site.is_awake {
            return None;
        }
        lattice.list_cells(&site, &mut cells);
    }
    let leading =
        clusters(&mut cells, GAP).into_iter().max_by_key(|cells| reaches(bounds_of(cells.iter().copied()))[side]);
    leading.filter(|cells| cells.len() <= MOST_CELLS)
}

/// Whether cells in reading order, by themselves, come to be nothing but two or more copies of themselves.
fn replicates(cells: &[Point], like: &Lattice) -> bool {
    let Ok(mut lattice) = like.with_cells(cells) else { return false };
    // At first there may be sparks of copies that have just cancelled out, which the next copies will not have.
    let mut originals = vec![cells.to_vec()];
    for _ in 0..PATIENCE / LAP {
        if !matches!(lattice.run(1), Ok(1)) || lattice.awake() > MOST_CELLS {
            return false;
        }
        let population = lattice.population() as usize;
        let may_be_copied =
            |original: &&Vec<Point>| [2, 3, 4, 8].iter().any(|copies| copies * original.len() == population);
        if population > 0
            && originals.iter().filter(may_be_copied).any(|original| is_copies_of(original, lattice.cells()))
        {
            return true;
        }
        if originals.len() < ORIGINALS {
            let mut cells = lattice.cells();
            cells.sort_unstable();
            originals.push(cells);
        }
    }
    false
}

fn is_copies_of(original: &[Point], mut cells: Vec<Point>) -> bool {
    cells.sort_unstable();
    while let Some(&first) = cells.first() {
        let before = cells.len();
        let back = (original[0].x - first.x, original[0].y - first.y);
        cells.retain(|cell| original.binary_search(&cell.offset(back.0, back.1)).is_err());
        if before - cells.len() != original.len() {
            return false;
        }
    }
    true
}
