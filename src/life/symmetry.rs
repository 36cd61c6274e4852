//! The ten symmetries of a rectangle of cells.

use std::{fmt, str::FromStr};

use super::{
    BitGrid, Error, Point, Rect, Result, Transform,
    transform::{FLIP_X, FLIP_Y, TRANSPOSE},
};

/// A group of rotations and reflections about a board's centre. In the usual names, the sign draws the mirror line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Symmetry {
    /// None.
    #[default]
    C1,
    /// A half turn.
    C2,
    /// Quarter turns.
    C4,
    /// `D2-`: a horizontal mirror line.
    D2Horizontal,
    /// `D2|`: a vertical mirror line.
    D2Vertical,
    /// `D2\`: a mirror line from top left to bottom right.
    D2Diagonal,
    /// `D2/`: a mirror line from bottom left to top right.
    D2Antidiagonal,
    /// `D4+`: horizontal and vertical mirror lines.
    D4Plus,
    /// `D4x`: both diagonal mirror lines.
    D4Cross,
    /// All rotations and reflections.
    D8,
}

const HALF_TURN: u8 = FLIP_X | FLIP_Y;

impl Symmetry {
    /// All ten, from the smallest group to the largest.
    pub const ALL: [Self; 10] = [
        Self::C1,
        Self::C2,
        Self::D2Horizontal,
        Self::D2Vertical,
        Self::D2Diagonal,
        Self::D2Antidiagonal,
        Self::C4,
        Self::D4Plus,
        Self::D4Cross,
        Self::D8,
    ];

    /// The usual name, one that is safe in a shell, and the group's elements with the identity first.
    fn describe(self) -> (&'static str, &'static str, &'static [u8]) {
        match self {
            Self::C1 => ("C1", "C1", &[0]),
            Self::C2 => ("C2", "C2", &[0, HALF_TURN]),
            Self::C4 => ("C4", "C4", &[0, HALF_TURN, FLIP_X | TRANSPOSE, FLIP_Y | TRANSPOSE]),
            Self::D2Horizontal => ("D2-", "D2h", &[0, FLIP_Y]),
            Self::D2Vertical => ("D2|", "D2v", &[0, FLIP_X]),
            Self::D2Diagonal => ("D2\\", "D2d", &[0, TRANSPOSE]),
            Self::D2Antidiagonal => ("D2/", "D2a", &[0, HALF_TURN | TRANSPOSE]),
            Self::D4Plus => ("D4+", "D4p", &[0, FLIP_X, FLIP_Y, HALF_TURN]),
            Self::D4Cross => ("D4x", "D4x", &[0, HALF_TURN, TRANSPOSE, HALF_TURN | TRANSPOSE]),
            Self::D8 => ("D8", "D8", &[0, 1, 2, 3, 4, 5, 6, 7]),
        }
    }

    /// The group's elements, the identity first.
    #[inline]
    pub(crate) fn transforms(self) -> impl ExactSizeIterator<Item = Transform> {
        self.describe().2.iter().map(|&moves| Transform(moves))
    }

    /// A point and its images, each once.
    pub(crate) fn orbit(self, point: Point, within: Rect) -> impl Iterator<Item = Point> {
        let images = move || self.transforms().map(move |transform| transform.apply(point, within));
        images().enumerate().filter(move |&(i, image)| !images().take(i).any(|seen| seen == image)).map(|(_, p)| p)
    }

    /// The first of a point's images in reading order, which stands for them all.
    #[inline]
    pub(crate) fn leader(self, point: Point, within: Rect) -> Point {
        if self == Self::C1 {
            return point;
        }
        self.transforms().skip(1).fold(point, |first, transform| first.min(transform.apply(point, within)))
    }

    /// The leaders of a rectangle: one cell of each orbit.
    pub(crate) fn leaders(self, within: Rect) -> BitGrid {
        let mut leaders = BitGrid::new(within);
        for y in within.y..within.bottom() {
            // In each row, the leaders lie side by side.
            let leads = |x: &i64| self.transforms().all(|t| t.apply(Point::new(*x, y), within) >= Point::new(*x, y));
            let mut columns = within.x..within.right();
            if let Some(first) = columns.find(leads) {
                leaders.fill(Rect::between(first, y, columns.rfind(leads).unwrap_or(first) + 1, y + 1), true);
            }
        }
        leaders
    }

    /// The cells together with all their images.
    pub(crate) fn with_images(self, cells: &BitGrid) -> BitGrid {
        let mut all = cells.clone();
        self.transforms().skip(1).for_each(|transform| all.combine(&transform.apply_to_grid(cells), |a, b| a | b));
        all
    }

    /// Imposes the symmetry on a board's `cells`. The `fixed` ones and their images keep those states, and the rest
    /// are as in `wanted`, which is symmetric. The error lists the fixed cells that differ from a fixed image.
    pub(crate) fn impose(self, cells: &BitGrid, fixed: &BitGrid, mut wanted: BitGrid) -> Result<BitGrid, Vec<Point>> {
        let images_of_fixed = |state: fn(u64, u64) -> u64| {
            let mut chosen = cells.clone();
            chosen.combine(fixed, state);
            self.with_images(&chosen)
        };
        let alive = images_of_fixed(|cells, fixed| cells & fixed);
        let mut dead = images_of_fixed(|cells, fixed| !cells & fixed);
        wanted.combine(&alive, |wanted, alive| wanted | alive);
        wanted.combine(&dead, |wanted, dead| wanted & !dead);
        dead.combine(&alive, |dead, alive| dead & alive);
        let clash = Vec::from_iter(dead.points().filter(|&cell| fixed.get(cell)));
        if clash.is_empty() { Ok(wanted) } else { Err(clash) }
    }

    /// Refuses a board that this symmetry does not map onto itself.
    pub(crate) fn check_fits(self, Rect { width, height, .. }: Rect) -> Result<()> {
        if width != height && self.transforms().any(Transform::transposes) {
            return Err(Error::invalid(format!(
                "symmetry {self} needs a square board, and this one is {width}x{height}"
            )));
        }
        Ok(())
    }
}

impl FromStr for Symmetry {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let is_named = |symmetry: &Self| {
            let (name, alias, _) = symmetry.describe();
            name.eq_ignore_ascii_case(text) || alias.eq_ignore_ascii_case(text)
        };
        Self::ALL.into_iter().find(is_named).ok_or_else(|| {
            let choices = "C1 C2 C4 D2- D2| D2\\ D2/ D4+ D4x D8, or the shell-safe D2h D2v D2d D2a D4p";
            Error::invalid(format!("unknown symmetry {text:?}; use one of {choices}"))
        })
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.describe().0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_leaders_are_the_first_of_each_orbit() {
        for (symmetry, side) in Symmetry::ALL.into_iter().flat_map(|symmetry| (1..8).map(move |side| (symmetry, side)))
        {
            let square = Rect::centred(side, side);
            let expected = square.points().filter(|&cell| symmetry.orbit(cell, square).min() == Some(cell));
            assert!(symmetry.leaders(square).points().eq(expected), "{symmetry} at {side}");
        }
    }

    #[test]
    fn imposing_keeps_fixed_cells_or_names_those_that_clash() {
        let mut clashes = 0;
        for seed in 0..200 {
            let (symmetry, mut random) = (Symmetry::ALL[seed as usize % 10], crate::life::Random::keyed(seed, &[]));
            let square = Rect::centred(1 + seed % 7, 1 + seed % 7);
            let [cells, fixed, wanted] =
                [0.5, 0.1, 0.2].map(|share| BitGrid::from_rows(square, |_, row| row[0] = random.bits(share)));
            let wanted = symmetry.with_images(&wanted);
            let states = |cell| symmetry.orbit(cell, square).filter(|&image| fixed.get(image)).map(|p| cells.get(p));
            let clash =
                Vec::from_iter(fixed.points().filter(|&cell| states(cell).any(|state| state != cells.get(cell))));
            let alive = square.points().filter(|&cell| states(cell).next().unwrap_or(wanted.get(cell)));
            clashes += usize::from(!clash.is_empty());
            let expected = if clash.is_empty() { Ok(Vec::from_iter(alive)) } else { Err(clash) };
            let imposed = symmetry.impose(&cells, &fixed, wanted.clone());
            assert_eq!(imposed.map(|cells| Vec::from_iter(cells.points())), expected, "seed {seed}");
        }
        assert!(clashes > 5);
    }

    #[test]
    fn each_name_gives_its_images() {
        let square = Rect::new(0, 0, 5, 5);
        for (name, expected) in [
            ("C2", vec![(1, 0), (3, 4)]),
            ("C4", vec![(1, 0), (4, 1), (0, 3), (3, 4)]),
            ("D2h", vec![(1, 0), (1, 4)]),
            ("D2|", vec![(1, 0), (3, 0)]),
            ("D2\\", vec![(1, 0), (0, 1)]),
            ("D2a", vec![(1, 0), (4, 3)]),
            ("D4p", vec![(1, 0), (3, 0), (1, 4), (3, 4)]),
            ("D4x", vec![(1, 0), (0, 1), (4, 3), (3, 4)]),
        ] {
            let mut images: Vec<Point> = name.parse::<Symmetry>().unwrap().orbit(Point::new(1, 0), square).collect();
            images.sort();
            assert_eq!(images.iter().map(|p| (p.x, p.y)).collect::<Vec<_>>(), expected, "{name}");
        }
        assert_eq!(Symmetry::D8.orbit(Point::new(1, 0), square).count(), 8);
        assert_eq!(Symmetry::D8.orbit(Point::new(2, 2), square).count(), 1);
    }
}
