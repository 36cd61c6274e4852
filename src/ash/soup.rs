//! The soup that an id and a symmetry stand for on Catagolue, as Adam P. Goucher's lifelib defines it.

use std::{fmt, str::FromStr};

use sha2::{Digest, Sha256};

use crate::life::{Error, Pattern, Point, Rect, Result, Rule, ones};

/// How the 256 bits of a soup's id are laid out. As text it is Catagolue's name, such as `C1`, `D8_1` or `8x32`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SoupSymmetry(usize);

/// What lies beside and above a square of 16×16 cells, which is the bottom right quarter.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Quarters {
    Alone,
    /// Its half turn.
    Opposite,
    /// Its mirror image above.
    Above,
    /// Its mirror images in all three.
    Mirrored,
    /// Its half turn, and in the other two the mirror images of its transpose.
    Turned,
}

#[derive(Clone, Copy)]
enum Recipe {
    /// Whether the square is its own transpose, and how many columns and rows the quarters share.
    Square {
        quarters: Quarters,
        is_diagonal: bool,
        shared: (u32, i64),
    },
    Rows(usize),
}

const fn plain(quarters: Quarters, shared: (u32, i64)) -> Recipe {
    Recipe::Square { quarters, is_diagonal: false, shared }
}

const fn diagonal(quarters: Quarters, shared: (u32, i64)) -> Recipe {
    Recipe::Square { quarters, is_diagonal: true, shared }
}

const RECIPES: [(&str, Recipe); 20] = [
    ("C1", plain(Quarters::Alone, (0, 0))),
    ("C2_1", plain(Quarters::Opposite, (1, 1))),
    ("C2_2", plain(Quarters::Opposite, (0, 1))),
    ("C2_4", plain(Quarters::Opposite, (0, 0))),
    ("C4_1", plain(Quarters::Turned, (1, 1))),
    ("C4_4", plain(Quarters::Turned, (0, 0))),
    ("D2_+1", plain(Quarters::Above, (0, 1))),
    ("D2_+2", plain(Quarters::Above, (0, 0))),
    ("D2_x", diagonal(Quarters::Alone, (0, 0))),
    ("D4_+1", plain(Quarters::Mirrored, (1, 1))),
    ("D4_+2", plain(Quarters::Mirrored, (0, 1))),
    ("D4_+4", plain(Quarters::Mirrored, (0, 0))),
    ("D4_x1", diagonal(Quarters::Turned, (1, 1))),
    ("D4_x4", diagonal(Quarters::Turned, (0, 0))),
    ("D8_1", diagonal(Quarters::Mirrored, (1, 1))),
    ("D8_4", diagonal(Quarters::Mirrored, (0, 0))),
    ("8x32", Recipe::Rows(8)),
    ("4x64", Recipe::Rows(4)),
    ("2x128", Recipe::Rows(2)),
    ("1x256", Recipe::Rows(1)),
];

/// Rows whose bit 0 is on the left.
type Square = [u16; 16];

fn transposed(square: Square) -> Square {
    std::array::from_fn(|x| (0..16).fold(0, |row, y| row | (square[y] >> x & 1) << y))
}

/// The cells of `upper` on and above the diagonal, and those of `lower` below it.
fn joined(upper: Square, lower: Square) -> Square {
    std::array::from_fn(|y| upper[y] & u16::MAX << y | lower[y] & !(u16::MAX << y))
}

impl SoupSymmetry {
    /// All twenty.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..RECIPES.len()).map(Self)
    }

    /// A rectangle at 0,0 that holds each of its soups.
    pub(super) fn bounds(self) -> Rect {
        match RECIPES[self.0].1 {
            Recipe::Rows(height) => Rect::new(0, 0, 256 / height as u64, height as u64),
            Recipe::Square { quarters: Quarters::Alone, .. } => Rect::new(0, 0, 16, 16),
            Recipe::Square { quarters: Quarters::Above, shared, .. } => Rect::new(0, 0, 16, 32 - shared.1 as u64),
            Recipe::Square { shared, .. } => Rect::new(0, 0, 32 - u64::from(shared.0), 32 - shared.1 as u64),
        }
    }

    /// Replaces `words` by the soup's cells, each word with its first cell. No two words overlap.
    pub(super) fn draw(self, id: &str, words: &mut Vec<(Point, u64)>) {
        let digest: [u8; 32] = Sha256::digest(id).into();
        let mut square: Square =
            std::array::from_fn(|y| u16::from_be_bytes([digest[2 * y], digest[2 * y + 1]]).reverse_bits());
        words.clear();
        let (name, recipe) = RECIPES[self.0];
        let (quarters, is_diagonal, shared) = match recipe {
            Recipe::Square { quarters, is_diagonal, shared } => (quarters, is_diagonal, shared),
            Recipe::Rows(height) => {
                let place =
                    |index: usize| Point::new((index % (16 / height)) as i64 * 16, (index / (16 / height)) as i64);
                return words.extend(square.into_iter().enumerate().map(|(index, row)| (place(index), row.into())));
            }
        };
        // Catagolue keeps this for all but the ids of one version of apgsearch, which left it out by mistake.
        if name == "C2_2" && !id.starts_with("l_") {
            square = transposed(square);
        }
        let mut other = if is_diagonal || quarters == Quarters::Turned { transposed(square) } else { square };
        if is_diagonal {
            (square, other) = (joined(square, other), joined(other, square));
        }
        let beside = if quarters == Quarters::Turned { other } else { square };
        let pair = |left: u16, right: u16| u64::from(left.reverse_bits()) | u64::from(right) << (16 - shared.0);
        let height = self.bounds().height as usize;
        words.extend((0..height as i64).map(|y| (Point::new(0, y), 0)));
        for y in 0..16 {
            let (above, below) = match quarters {
                Quarters::Alone => (0, square[y].into()),
                Quarters::Above => (square[y].into(), square[y].into()),
                Quarters::Opposite => (pair(square[y], 0), pair(0, square[y])),
                Quarters::Mirrored | Quarters::Turned => (pair(square[y], beside[y]), pair(beside[y], square[y])),
            };
            words[15 - y].1 |= above;
            words[height - 16 + y].1 |= below;
        }
    }
}

impl FromStr for SoupSymmetry {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        RECIPES.iter().position(|(name, _)| name.eq_ignore_ascii_case(text.trim())).map(Self).ok_or_else(|| {
            let names = RECIPES.map(|(name, _)| name).join(" ");
            Error::invalid(format!("{text:?} is not a symmetry of soups; Catagolue's are {names}"))
        })
    }
}

impl fmt::Display for SoupSymmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(RECIPES[self.0].0)
    }
}

/// Refuses an id, or the root of one, that could not stand in a haul or that Catagolue reads another way.
pub(crate) fn check_id(what: &str, text: &str) -> Result<()> {
    const LONGEST: usize = 200;
    let fault = match text.chars().find(|symbol| !symbol.is_ascii_graphic()) {
        Some(symbol) => {
            format!("{text:?} has {symbol:?} in it, and may have only ASCII letters, digits and punctuation")
        }
        None if text.is_empty() => "is empty".into(),
        None if text.len() > LONGEST => format!("has {} characters, and the limit is {LONGEST}", text.len()),
        None if text.starts_with('@') => format!("{text:?} starts with @, which apgsearch would drop"),
        None => return Ok(()),
    };
    Err(Error::invalid(format!("the {what} {fault}")))
}

impl Pattern {
    /// The soup that Catagolue knows by this id, which is a root and then an index in decimal. Its top left corner is
    /// at 0,0.
    ///
    /// ```
    /// use still_life::{Pattern, Rule};
    ///
    /// let soup = Pattern::soup("k_example42", "D8_1".parse()?, Rule::LIFE)?;
    /// assert_eq!((soup.frame().width, soup.frame().height), (31, 31));
    /// # Ok::<(), still_life::Error>(())
    /// ```
    pub fn soup(id: &str, symmetry: SoupSymmetry, rule: Rule) -> Result<Self> {
        check_id("soup's id", id)?;
        let mut words = Vec::new();
        symmetry.draw(id, &mut words);
        let mut soup = Self::from_cells(
            words.into_iter().flat_map(|(start, word)| ones(word).map(move |dx| start.offset(dx, 0))),
            rule,
        )?;
        soup.set_frame(symmetry.bounds())?;
        soup.set_name(Some(&format!("{id} in {symmetry}")));
        Ok(soup)
    }
}
