//! A still life that looks like a picture.

use super::{Job, Outcome, generate::check_density, polished::StabilizeAndPolish};
use crate::{
    life::{BitGrid, Board, Error, Progress, Random, Rect, Result, Rule, Symmetry, check_memory},
    picture::Motif,
    search::{Field, Shading, Tone},
};

/// The density of white. Life reaches a little more, but then has no room left for detail.
const PHOTO_DENSITY: f64 = 0.42;
/// Letters are filled as densely as the search can.
const TEXT_DENSITY: f64 = 0.5;

/// Below this size, in cells, a font's strokes are too thin for still lifes.
const SMALLEST_FONT: f32 = 24.0;

/// The settings of [`Mosaic`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MosaicOptions {
    /// The board's width in cells.
    pub width: u64,
    /// The board's height, in which the motif is centred. By default it follows the motif.
    pub height: Option<u64>,
    /// The rule.
    pub rule: Rule,
    /// The density of the lightest parts. By default 0.42 for an image, or less in a rule that cannot reach that, and
    /// 0.5 for text.
    pub max_density: Option<f64>,
    /// Whether live cells are the dark parts, like ink on paper.
    pub invert: bool,
    /// From 0, which maps an image's grey values linearly, through 1, the default, which equalises them, to 2.
    pub contrast: f64,
    /// The same seed gives the same cells, on any CPU and any number of threads.
    pub seed: u64,
}

impl Default for MosaicOptions {
    fn default() -> Self {
        Self { width: 400, height: None, rule: Rule::LIFE, max_density: None, invert: false, contrast: 1.0, seed: 0 }
    }
}

/// The job that makes a still life whose density follows an image or a text.
///
/// ```
/// use still_life::{Job, Mosaic, MosaicOptions, Motif};
///
/// let mut options = MosaicOptions::default();
/// options.width = 120;
/// let outcome = Mosaic::new(&Motif::text("Hi", None)?, &options)?.run()?;
/// assert!(outcome.board.is_some_and(|board| board.population() > 1000));
/// # Ok::<(), still_life::Error>(())
/// ```
pub struct Mosaic {
    settle: StabilizeAndPolish,
    warning: Option<String>,
}

impl Mosaic {
    /// The most cells that a mosaic may have: 16,384².
    pub const MAX_CELLS: u64 = 1 << 28;

    /// Fails if a setting is out of range, or the rule has births from nothing.
    pub fn new(motif: &Motif, options: &MosaicOptions) -> Result<Self> {
        let &MosaicOptions { width, height, rule, max_density, invert, contrast, seed } = options;
        check_density(max_density)?;
        if !(0.0..=2.0).contains(&contrast) {
            return Err(Error::invalid(format!("contrast {contrast} is not between 0 and 2")));
        }
        let rect = Rect::new(0, 0, width, height.unwrap_or_else(|| motif.height_for(width.min(Self::MAX_CELLS))));
        if rect.area() > Self::MAX_CELLS.into() {
            let height = rect.height;
            let limit = format!("the limit is {} cells (16384x16384)", Self::MAX_CELLS);
            return Err(Error::too_large(format!("a mosaic of size {width}x{height} is too large: {limit}")));
        }
        check_memory("a mosaic", rect, 24)?;
        let mut board = Board::new(width, rect.height, rule)?;
        board.topology().check_rule(&rule)?;
        let densest = match max_density {
            Some(density) => density,
            None if motif.is_text() => TEXT_DENSITY,
            None => reachable_density(rule)?,
        };
        let shading = Shading { width, shades: motif.shades(rect, invert, contrast), densest };
        let warning = warning(motif, rect, &shading);

        board.cells = soup(rect, &shading, seed);
        board.confine_to(cells_where(rect, &shading, |shade| shade > 0));
        let mut field = Field::of_soup(board, Symmetry::C1)?;
        field.board.release();
        field.tone = Some(Tone::of_shading(&field.board.cells, shading));
        Ok(Self { settle: StabilizeAndPolish::new(field, None, seed), warning })
    }

    /// The board as the search has it now. It starts as noise, and is still long before the end.
    pub fn board(&self) -> &Board {
        &self.settle.field().board
    }

    /// Why the result is likely to disappoint, if it is.
    pub fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }
}

impl Job for Mosaic {
    type Output = Outcome;

    fn advance(&mut self, work: u64) -> Progress {
        self.settle.advance(work)
    }

    fn finish(self) -> Result<Outcome> {
        let empty = BitGrid::new(self.board().rect());
        let tone_error = self.settle.field().tone.as_ref().map(Tone::error);
        let outcome = self.settle.into_outcome(&empty)?;
        Ok(Outcome { tone_error: tone_error.filter(|_| outcome.board.is_some()), ..outcome })
    }
}

fn warning(motif: &Motif, board: Rect, shading: &Shading) -> Option<String> {
    if let Some(size) = motif.font_size(board).filter(|&size| size < SMALLEST_FONT) {
        let width = (board.width as f32 * SMALLEST_FONT / size).ceil();
        return Some(format!(
            "the letters are too thin to read; try a width of {width} cells or more, or shorter lines"
        ));
    }
    shading
        .shades
        .iter()
        .all(|&shade| shade == 0)
        .then(|| "the picture is all black or transparent, or if inverted all white, so the pattern is empty".into())
}

/// Each cell is alive with the probability that its shade wants.
fn soup(rect: Rect, shading: &Shading, seed: u64) -> BitGrid {
    let mut random = Random::keyed(seed, &[0, 0]);
    let full = (shading.densest * 65_536.0) as u64;
    cells_where(rect, shading, |shade| random.below(255 << 16) < u64::from(shade) * full)
}

fn cells_where(rect: Rect, shading: &Shading, mut is_in: impl FnMut(u8) -> bool) -> BitGrid {
    BitGrid::from_rows(rect, |y, row| {
        for (word, shades) in row.iter_mut().zip(shading.row(y).chunks(64)) {
            *word = shades.iter().rev().fold(0, |word, &shade| word << 1 | u64::from(is_in(shade)));
        }
    })
}

/// The default density of white: what a small white mosaic comes to in this rule.
fn reachable_density(rule: Rule) -> Result<f64> {
    if rule == Rule::LIFE {
        return Ok(PHOTO_DENSITY);
    }
    let mut board = Board::new(48, 48, rule)?;
    board.wrap();
    board.randomize(PHOTO_DENSITY, 0)?;
    let mut field = Field::of_soup(board, Symmetry::C1)?;
    field.tone = Some(Tone::new(&field.board.cells, 3, |block| PHOTO_DENSITY * block.area() as f64));
    let mut trial = StabilizeAndPolish::new(field, None, 0);
    while !trial.advance(1 << 20).finished {}
    let Field { board, violations, .. } = trial.into_field();
    if violations > 0 || board.cells.is_empty() {
        return Err(Error::unsupported(format!("the search finds no still lifes to draw with in rule {rule}")));
    }
    Ok((board.population() as f64 / board.rect().area() as f64).min(PHOTO_DENSITY))
}
