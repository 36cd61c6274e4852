//! Throwing out placings of the last catalyst many at a time.
//!
//! Nearly all fail within a few generations: they are destroyed, or do not save a catalyst that is being destroyed.
//! That shows in a small window around the catalyst, whose edges spoil one more ring of cells in each generation.
//! Each placing has a lane of 32 bits, so a vector holds one row of up to 16 windows.

use fearless_simd::prelude::*;

use super::{
    arena::Bitplane,
    doom::{Cone, Doom, FATAL, Threat},
    groundwork::Groundwork,
    oriented::{Oriented, Placing},
    runner::Moment,
};
use crate::{
    signal::FREEDOM,
    simulate::{Circuit, Kernel, Row, Vector},
};

const LANES: usize = 16;
const SIDE: usize = 32;
/// The most cells along one side of the middle of a window, in which a catalyst is watched.
const MAX_CORE: usize = 8;
/// The most generations after which that is still right.
const MAX_STEPS: u32 = ((SIDE - MAX_CORE) / 2) as u32;

#[repr(align(64))]
struct Windows {
    /// The windows begin at row `SIDE`. The rows around them take the part of a catalyst that lies outside.
    rows: [[u32; LANES]; 3 * SIDE],
    cores: [[u32; LANES]; MAX_CORE],
}

#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct Contender {
    placing: Placing,
    /// The weight of the threats that it is known not to avert.
    strikes: u16,
}

pub(super) struct Sieve {
    windows: Windows,
    contenders: Vec<Contender>,
    /// Those that are to be run.
    doubtful: Vec<Contender>,
}

impl Sieve {
    pub fn new() -> Self {
        let windows = Windows { rows: [[0; LANES]; 3 * SIDE], cores: [[0; LANES]; MAX_CORE] };
        Self { windows, contenders: Vec::new(), doubtful: Vec::new() }
    }

    /// Keeps those of the placings that make contact next which are not seen to break a limit.
    pub fn sift(
        &mut self,
        work: &Groundwork,
        now: &Moment,
        background: &Bitplane,
        doom: &Doom,
        placings: &mut Vec<Placing>,
    ) {
        if !placings.is_empty() {
            let scene = Scenery { work, now, background, core: (work.stamps.side - 2).min(MAX_CORE) };
            work.stepper.run(Sifting { sieve: self, scene, doom, placings });
        }
    }
}

#[derive(Clone, Copy)]
struct Scenery<'a> {
    work: &'a Groundwork,
    now: &'a Moment,
    background: &'a Bitplane,
    /// The side of a window's middle.
    core: usize,
}

struct Sifting<'a> {
    sieve: &'a mut Sieve,
    scene: Scenery<'a>,
    doom: &'a Doom,
    placings: &'a mut Vec<Placing>,
}

/// A way to fail: a catalyst is not whole in `absence` generations in a row, of the next `steps`.
#[derive(Clone, Copy)]
struct Ordeal {
    /// With none, each placing watches itself.
    watched: Option<Placing>,
    steps: u32,
    absence: u32,
}

impl Kernel for Sifting<'_> {
    /// The lists are written to before it is known whether to keep the entry, which spares branches that no processor
    /// could foresee.
    #[inline(always)]
    fn run<S: Simd>(self, simd: S, circuit: &mut impl Circuit<S>) {
        let Self { sieve: Sieve { windows, contenders, doubtful }, scene, doom, placings } = self;
        let brief = &scene.work.brief;
        let now = scene.now;
        let side = scene.work.stamps.side as i32;
        let contact = now.generation + 1;
        let allowance = (brief.transparent - now.absences.transparent.count_ones()) as u16;
        let mut count = placings.len();
        if contenders.len() <= count {
            contenders.resize(2 * count, Contender::default());
            doubtful.resize(2 * count, Contender::default());
        }
        let contenders = &mut contenders[..=count];
        let doubtful = &mut doubtful[..=count];
        contenders
            .iter_mut()
            .zip(&*placings)
            .for_each(|(contender, &placing)| *contender = Contender { placing, strikes: 0 });
        let passing = doom.threats(contact).filter(|threat| threat.weight != FATAL).count() as u16;
        let threats = doom.threats(contact).filter(|threat| threat.weight == FATAL || passing >= allowance);

        // The last ordeal is the placing's own. Its first cell dies two or three generations from now. If a signal
        // stands before that, taking it out may yet save the catalyst, but only once the signal's freedom has ended.
        let own_steps = (brief.duration + 3).min(if brief.signals.forms.is_empty() { MAX_STEPS } else { 1 + FREEDOM });
        for threat in threats.map(Some).chain([None]) {
            let mut kept = 0;
            let mut in_doubt = 0;
            let (ordeal, weight) = match threat {
                Some(&Threat { placing: watched, since, deadline, weight, cone, .. }) => {
                    let Cone { last, first } = cone.at(contact);
                    for place in 0..count {
                        let contender = contenders[place];
                        let (x, y) = (i32::from(contender.placing.corner.x), i32::from(contender.placing.corner.y));
                        let is_near = (x <= first[0]) & (y <= first[1]) & (x + side > last[0]) & (y + side > last[1]);
                        doubtful[in_doubt] = contender;
                        in_doubt += usize::from(is_near);
                        contenders[kept] = Contender { strikes: contender.strikes + weight, ..contender };
                        kept += usize::from(!is_near & (contender.strikes + weight <= allowance));
                    }
                    let steps = deadline.saturating_sub(now.generation);
                    let absence = (deadline + 1).saturating_sub(since.max(contact));
                    (watched.map(|_| Ordeal { watched, steps, absence }), weight)
                }
                None => {
                    for place in 0..count {
                        let contender = contenders[place];
                        doubtful[in_doubt] = contender;
                        in_doubt += usize::from(contender.strikes == allowance);
                        contenders[kept] = contender;
                        kept += usize::from(contender.strikes < allowance);
                    }
                    (Some(Ordeal { watched: None, steps: own_steps, absence: brief.duration + 1 }), 1)
                }
            };
            let ordeal =
                ordeal.filter(|ordeal| in_doubt > 0 && ordeal.steps <= MAX_STEPS && ordeal.absence <= ordeal.steps);
            let mut shared = [0; SIDE];
            let shared_corner =
                ordeal.and_then(|ordeal| Some((ordeal.watched?, ordeal.steps as usize))).map(|(watched, steps)| {
                    let corner = scene.aim(watched, steps, |y, mask| windows.cores[y] = [mask; LANES]);
                    scene.look(corner, shared[..scene.core + 2 * steps].iter_mut());
                    corner
                });
            for batch in doubtful[..in_doubt].chunks(2 * Vector::<S>::LEN) {
                let mut failed = 0;
                if let Some(Ordeal { steps, absence, .. }) = ordeal {
                    scene.fill(windows, batch, steps as usize, shared_corner.map(|corner| (corner, &shared)));
                    failed = evolve(simd, circuit, windows, scene.core, steps as usize, absence);
                }
                for contender in batch {
                    let strikes = contender.strikes + weight * (failed & 1) as u16;
                    contenders[kept] = Contender { strikes, ..*contender };
                    kept += usize::from(strikes <= allowance);
                    failed >>= 1;
                }
            }
            count = kept;
        }
        placings.clear();
        placings.extend(contenders[..count].iter().map(|contender| contender.placing));
    }
}

impl Scenery<'_> {
    /// Gives each contender a lane: the window that all share, with its corner, or else one around itself.
    #[inline(always)]
    fn fill(
        self,
        windows: &mut Windows,
        batch: &[Contender],
        steps: usize,
        shared: Option<((usize, usize), &[u32; SIDE])>,
    ) {
        let side = self.core + 2 * steps;
        let shapes = &self.work.shapes[..];
        if let Some((_, rows)) = shared {
            windows.rows[SIDE..].iter_mut().zip(&rows[..side]).for_each(|(lanes, &row)| *lanes = [row; LANES]);
        }
        for (lane, &Contender { placing, .. }) in (0..LANES).zip(batch) {
            let (left, top) = match shared {
                Some((corner, _)) => corner,
                None => {
                    let corner = self.aim(placing, steps, |y, mask| windows.cores[y][lane] = mask);
                    self.look(corner, windows.rows[SIDE..][..side].iter_mut().map(|lanes| &mut lanes[lane]));
                    corner
                }
            };
            let shift = (usize::from(placing.corner.x) + SIDE).wrapping_sub(left);
            let first = (usize::from(placing.corner.y) + 1 + SIDE).wrapping_sub(top);
            if shift < 2 * SIDE && first < 2 * SIDE {
                let fours = windows.rows[first..].as_chunks_mut::<4>().0;
                for (lanes, rows) in fours.iter_mut().zip(&shapes[usize::from(placing.shape)].fours) {
                    (0..4).for_each(|y| lanes[y][lane] |= (rows[y] << shift >> SIDE) as u32);
                }
            }
        }
    }

    /// Gives each row of a window's middle the cells that a catalyst has there, and returns the window's corner.
    #[inline(always)]
    fn aim(self, watched: Placing, steps: usize, mut set: impl FnMut(usize, u32)) -> (usize, usize) {
        let Oriented { width, height, rows, .. } = &self.work.shapes[usize::from(watched.shape)];
        let (dx, dy) = (1 + (width - 2).saturating_sub(self.core) / 2, 1 + (height - 2).saturating_sub(self.core) / 2);
        for y in 0..self.core {
            set(y, ((rows.get(dy + y).copied().unwrap_or(0) >> dx & ((1 << self.core) - 1)) << steps) as u32);
        }
        (usize::from(watched.corner.x) + dx - steps, usize::from(watched.corner.y) + dy - steps)
    }

    /// Reads the live cells of a window.
    #[inline(always)]
    fn look<'a>(self, (left, top): (usize, usize), rows: impl ExactSizeIterator<Item = &'a mut u32>) {
        let differing = &self.now.differing.cells;
        let side = rows.len();
        if left % 64 + side <= 64 {
            let start = self.work.arena.index(left, top);
            for ((row, differs), still) in rows.zip(&differing[start..][..side]).zip(&self.background[start..][..side])
            {
                *row = ((differs ^ still) >> (left % 64)) as u32;
            }
        } else {
            rows.zip(top..).for_each(|(row, y)| *row = (differing.row(left, y) ^ self.background.row(left, y)) as u32);
        }
    }
}

/// Returns a bit for each lane that fails.
#[inline(always)]
fn evolve<S: Simd>(
    simd: S,
    circuit: &mut impl Circuit<S>,
    windows: &mut Windows,
    core: usize,
    steps: usize,
    absence: u32,
) -> u64 {
    let lanes = 2 * Vector::<S>::LEN;
    let mut lengths = S::u32s::splat(simd, 0);
    let mut longest = lengths;
    for step in 0..steps {
        let rows = &mut windows.rows[SIDE + step..SIDE + core + 2 * steps - step];
        let (mut above, mut middle) = (row(simd, &rows[0]), row(simd, &rows[1]));
        for y in 1..rows.len() - 1 {
            let below = row(simd, &rows[y + 1]);
            circuit.next(simd, [&above, &middle, &below]).bitcast::<S::u32s>().store_slice(&mut rows[y][..lanes]);
            above = middle;
            middle = below;
        }
        let mut missing = S::u32s::splat(simd, 0);
        for (row, mask) in windows.rows[SIDE + steps..].iter().zip(&windows.cores[..core]) {
            missing |= S::u32s::from_slice(simd, &mask[..lanes]) & !S::u32s::from_slice(simd, &row[..lanes]);
        }
        lengths = missing.simd_ne(0).select(lengths + 1, S::u32s::splat(simd, 0));
        longest = longest.max(lengths);
    }
    longest.simd_ge(absence).to_bitmask()
}

/// What shifts in from the next lane lands on a window's edge, which is spoilt anyway.
#[inline(always)]
fn row<S: Simd>(simd: S, lanes: &[u32; LANES]) -> Row<S> {
    let cells: Vector<S> = S::u32s::from_slice(simd, &lanes[..2 * Vector::<S>::LEN]).bitcast();
    Row::new(simd, [cells + cells, cells, cells >> 1])
}
