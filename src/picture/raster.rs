//! A scene as rows of pixels, each an index into a palette.

use super::{
    layout::Layout,
    marks::{ground, shapes},
    scene::{BAND_ROWS, CellStyle, Scene},
    theme::{Colour, Ink, Theme, mix},
};
use crate::life::{Pattern, Result};

/// The inks in the palette's order. Dead and alive come first, so that a plain picture needs one bit a pixel.
const INKS: [Ink; 11] = [
    Ink::Dead,
    Ink::Alive,
    Ink::FixedDead,
    Ink::FixedAlive,
    Ink::Outside,
    Ink::Grid,
    Ink::Violation,
    Ink::ViolationFill,
    Ink::Better,
    Ink::Same,
    Ink::Worse,
];
/// The inks that meet along slanted or round edges, and the number of blends that smooth each such edge.
const NEIGHBOURS: [(Ink, Ink); 9] = [
    (Ink::Alive, Ink::Dead),
    (Ink::Alive, Ink::ViolationFill),
    (Ink::Alive, Ink::FixedDead),
    (Ink::Alive, Ink::FixedAlive),
    (Ink::FixedAlive, Ink::FixedDead),
    (Ink::Violation, Ink::ViolationFill),
    (Ink::Violation, Ink::Alive),
    (Ink::Violation, Ink::FixedAlive),
    (Ink::Violation, Ink::FixedDead),
];
const BLENDS: usize = 5;
/// A pixel is sampled this many times along each side.
const SAMPLES: usize = 4;
/// The shades of free cells, and of fixed ones, from empty to full.
const SHADES: usize = 96;
/// The least shade of a pixel with any life in it, so that a lone glider shows.
const FAINTEST: f64 = 0.3;
/// The most pixels whose cells are counted at a time.
const SHADED_BAND: usize = 1 << 23;

pub(super) struct Raster {
    pub palette: Vec<Colour>,
    layout: Layout,
    theme: Theme,
    /// The pixels of a cell of each look, drawn when first needed.
    sprites: Vec<Vec<u8>>,
}

impl Raster {
    pub fn new(layout: &Layout, theme: Theme) -> Self {
        let blend = |from, to, step: usize, steps: usize| {
            mix(theme.colour(from), theme.colour(to), step as f64 / (steps - 1) as f64)
        };
        let palette = if layout.is_shaded() {
            let ramps = [(Ink::Dead, Ink::Alive), (Ink::FixedDead, Ink::FixedAlive)].into_iter();
            let shades = ramps.flat_map(|(from, to)| (0..SHADES).map(move |step| blend(from, to, step, SHADES)));
            shades.chain([theme.colour(Ink::Violation)]).collect()
        } else {
            let blends = NEIGHBOURS
                .iter()
                .flat_map(|&(from, to)| (1..=BLENDS).map(move |step| blend(from, to, step, BLENDS + 2)));
            INKS.map(|ink| theme.colour(ink)).into_iter().chain(blends).collect()
        };
        Self { palette, layout: *layout, theme, sprites: vec![Vec::new(); 256] }
    }

    /// Calls `take` with each row of pixels, from the top.
    pub fn rows(&mut self, scene: &Scene, mut take: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
        if self.layout.is_shaded() {
            return self.shaded_rows(scene, take);
        }
        let (side, mut row) = (self.layout.size.pixels as usize, vec![0; self.layout.width]);
        let flat: [u8; 256] = std::array::from_fn(|look| index_of(ground(CellStyle(look as u8), &self.layout)));
        for band in self.layout.bands(BAND_ROWS) {
            for looks in scene.looks(band).chunks(band.width as usize) {
                if side == 1 {
                    row.iter_mut().zip(looks).for_each(|(pixel, look)| *pixel = flat[usize::from(look.0)]);
                    take(&row)?;
                    continue;
                }
                for &look in looks {
                    if self.sprites[usize::from(look.0)].is_empty() {
                        self.sprites[usize::from(look.0)] = self.sprite(look);
                    }
                }
                for y in 0..side {
                    for (pixels, look) in row.chunks_exact_mut(side).zip(looks) {
                        pixels.copy_from_slice(&self.sprites[usize::from(look.0)][y * side..][..side]);
                    }
                    take(&row)?;
                }
            }
        }
        Ok(())
    }

    fn sprite(&self, look: CellStyle) -> Vec<u8> {
        let side = self.layout.size.pixels as usize;
        let (ground, shapes) = (ground(look, &self.layout), shapes(look, &self.layout));
        let pixel = |x: usize, y: usize| {
            if x.max(y) >= side - self.layout.grid_line() as usize {
                return index_of(if look.state() == Ink::Outside { Ink::Dead } else { Ink::Grid });
            }
            let place = |at: usize, sample: usize| at as f64 + (sample as f64 + 0.5) / SAMPLES as f64;
            let colour = shapes.iter().fold(self.theme.colour(ground), |below, &(shape, ink)| {
                let samples =
                    (0..SAMPLES * SAMPLES).filter(|at| shape.covers(place(x, at % SAMPLES), place(y, at / SAMPLES)));
                mix(below, self.theme.colour(ink), samples.count() as f64 / (SAMPLES * SAMPLES) as f64)
            });
            let distance = |other: &Colour| (0..3).map(|i| u32::from(colour[i].abs_diff(other[i])).pow(2)).sum::<u32>();
            (0..).zip(&self.palette).min_by_key(|(_, other)| distance(other)).map_or(0, |(index, _)| index)
        };
        (0..side * side).map(|at| pixel(at % side, at / side)).collect()
    }

    /// A pixel is as bright as its cells are dense, though a sparse picture is lifted until its densest pixel looks
    /// half full. A pixel shows any violation, and fixed cells if they are the most.
    fn shaded_rows(&self, scene: &Scene, mut take: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
        let (side, width) = (self.layout.size.cells, self.layout.width);
        let layers = [&scene.pattern.fixed, &scene.violations]
            .map(|cells| (!cells.is_empty()).then(|| Pattern { cells: cells.clone(), ..Pattern::default() }));
        let mut row = vec![0; width];
        let bands = || self.layout.bands(side.saturating_mul((SHADED_BAND / width) as u64));
        let count_alive = |band| scene.pattern.population_by_block(band, side);
        // Most pictures are one band, which is then counted only once.
        let mut first = bands().next().map(count_alive);
        let densest = first.iter().flatten().copied().chain(bands().skip(1).flat_map(count_alive)).max().unwrap_or(0);
        for band in bands() {
            let alive = first.take().unwrap_or_else(|| count_alive(band));
            let [fixed, violations] =
                layers.each_ref().map(|layer| Some(layer.as_ref()?.population_by_block(band, side)));
            let extent = |whole: u64, index: usize| side.min(whole - side * index as u64) as f64;
            for (y, populations) in alive.chunks(width).enumerate() {
                for (x, &population) in populations.iter().enumerate() {
                    let count =
                        |layer: &Option<Vec<u64>>| layer.as_ref().map_or(0.0, |counts| counts[y * width + x] as f64);
                    let cells = extent(band.width, x) * extent(band.height, y);
                    // The root undoes a screen's gamma, so that the shade looks as the cells would from afar.
                    let density = population as f64 / cells.min(2.0 * densest as f64);
                    let shade = if population == 0 { 0.0 } else { density.sqrt().clamp(FAINTEST, 1.0) };
                    let ramp = if 2.0 * count(&fixed) >= cells { SHADES } else { 0 };
                    let index = if count(&violations) > 0.0 {
                        2 * SHADES
                    } else {
                        ramp + (shade * (SHADES - 1) as f64 + 0.5) as usize
                    };
                    row[x] = index as u8;
                }
                take(&row)?;
            }
        }
        Ok(())
    }
}

fn index_of(ink: Ink) -> u8 {
    INKS.iter().position(|&listed| listed == ink).expect("every ink is listed") as u8
}
