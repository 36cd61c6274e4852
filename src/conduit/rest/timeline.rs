//! The generations of a reaction, as far as the first thing that goes wrong.
//!
//! A *frame* holds the cells that differ from the background in one generation, so it stays true when a catalyst is
//! added that makes contact later. Frames lie on a stack, and each names the one before it: a branch has only its own
//! generations on top, and shares the earlier ones with the branches above.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::{
    catalogue::Catalogue,
    lineup::Lineup,
    torus::{Patch, TORUS_SIDE, TorusCell, TorusCells, columns, leftwards, rightwards, vectors_around},
};
use crate::{
    conduit::{classes::Detector, step::beside},
    life::ones,
    simulate::{Circuit, Counting, Vector, dispatch, load},
};

/// A transparent catalyst is back for good if it is whole so many generations after its return.
const RETURN: u32 = 10;
/// Something that repeats may keep a catalyst from its rest for ever, and break no limit.
const LAST_GENERATION: u32 = 2000;

/// What has to be remembered along a reaction. Sets of catalysts are bits, by their places in the lineup.
#[derive(Clone, Copy)]
struct Vigil {
    generation: u32,
    missing: u32,
    /// Those that have ever been missing, and the first generation in which one was.
    stirred: u32,
    first_stirring: Option<u32>,
    /// For each that is missing, the generation in which it would be too late.
    deadlines: [u16; 32],
    /// The generations for which all have been whole.
    calm: u32,
    /// No cell can have been alive for too long before this generation.
    next_ageing: u32,
}

#[derive(Clone)]
pub(super) struct TimeFrame {
    pub differing: TorusCells,
    /// The first frame of all is blank, and is its own.
    previous: usize,
    vigil: Vigil,
    /// The cells that have ever been alive for too long.
    overaged: Vec<TorusCell>,
}

impl TimeFrame {
    #[inline(always)]
    pub fn generation(&self) -> u32 {
        self.vigil.generation
    }

    /// Whether a catalyst has been missing by now.
    pub fn has_stirred(&self, member: usize) -> bool {
        self.vigil.stirred >> member & 1 == 1
    }
}

/// How a run has ended.
pub(super) struct RunEnd {
    /// Its frames after which a further catalyst may make contact.
    pub open: Range<usize>,
    /// Its last frame, and that one's generation.
    pub last: usize,
    pub generation: u32,
    /// The cell at which something went wrong then, if one is to blame.
    pub snag: Option<TorusCell>,
    /// The generation in which all catalysts had come to rest.
    pub rested: Option<u32>,
}

/// The reaction must stop here. It has the cell that is to blame, if there is one.
struct Snagged(Option<TorusCell>);

pub(super) struct Timeline {
    pub frames: Vec<TimeFrame>,
    /// By frame and class of contact: the cells at which there could have been one by the next generation.
    seen: Vec<TorusCells>,
    pub spare: [TorusCells; 2],
    /// The generations run so far.
    pub steps: u64,
}

impl Timeline {
    /// The frame of generation 0.
    pub const START: usize = 1;

    pub fn new(catalogue: &Catalogue) -> Self {
        let vigil = Vigil {
            generation: 0,
            missing: 0,
            stirred: 0,
            first_stirring: None,
            deadlines: [0; _],
            calm: 0,
            next_ageing: 0,
        };
        let blank = TimeFrame { differing: TorusCells::BLANK, previous: 0, vigil, overaged: Vec::new() };
        let start = TimeFrame { differing: catalogue.torus_of(catalogue.brief.active.points()), ..blank.clone() };
        Self { frames: vec![blank, start], seen: Vec::new(), spare: [TorusCells::BLANK; 2], steps: 0 }
    }

    /// A frame, and those before it back to generation 0.
    pub fn back_from(&self, frame: usize) -> impl Iterator<Item = &TimeFrame> {
        let frames = std::iter::successors(Some(frame), |&frame| Some(self.frames[frame].previous));
        frames.take_while(|&frame| frame != 0).map(|frame| &self.frames[frame])
    }

    /// Runs on from a frame, in the frames after `top`. The first of them is a copy of it. Unless the run `goes_on`, it
    /// ends with a rest.
    pub fn run(&mut self, catalogue: &Catalogue, lineup: &Lineup, from: usize, top: usize, goes_on: bool) -> RunEnd {
        let rest = &catalogue.rest;
        let first = top + 1;
        let (earlier, copy) = self.pair(from, first);
        copy.clone_from(earlier);
        let everyone = (1 << lineup.placings.len()) - 1;
        let mut last = first;
        let mut rested = None;
        let snag = loop {
            let stop = self.step(catalogue, lineup, last);
            last += 1;
            let Vigil { generation, stirred, calm, .. } = self.frames[last].vigil;
            if let Err(Snagged(snag)) = stop {
                break snag;
            }
            if calm >= rest.calm && stirred == everyone {
                rested.get_or_insert(generation);
            }
            match rest.longest_calm {
                _ if rested.is_some() && !goes_on => break None,
                None if rested.is_some() => {
                    return RunEnd { open: first..first, last, generation, snag: None, rested };
                }
                longest if calm > longest.unwrap_or(0).max(rest.calm) => break None,
                _ => {}
            }
        };
        self.steps += (last - first) as u64;
        let Vigil { generation, first_stirring, .. } = self.frames[last].vigil;
        let beyond_window = first_stirring.map_or(0, |first| generation.saturating_sub(first + rest.window + 1));
        RunEnd { open: first..last - (beyond_window as usize).min(last - first), last, generation, snag, rested }
    }

    /// A frame, and a later one to write to.
    #[inline]
    fn pair(&mut self, from: usize, to: usize) -> (&TimeFrame, &mut TimeFrame) {
        if self.frames.len() <= to {
            self.frames.resize(to + 1, self.frames[0].clone());
        }
        let (earlier, later) = self.frames.split_at_mut(to);
        (&earlier[from], &mut later[0])
    }

    /// Makes the next frame, and holds it to the limits.
    #[inline]
    fn step(&mut self, catalogue: &Catalogue, lineup: &Lineup, frame: usize) -> Result<(), Snagged> {
        let rest = &catalogue.rest;
        let (before, now) = self.pair(frame, frame + 1);
        let stirring = lineup.step(catalogue, &before.differing, &mut now.differing);
        let missing = stirring.missing;
        let was_missing = before.vigil.missing;
        let generation = before.generation() + 1;
        now.previous = frame;
        now.overaged.clone_from(&before.overaged);
        now.vigil = Vigil { generation, missing, stirred: before.vigil.stirred | missing, ..before.vigil };
        let vigil = &mut now.vigil;
        vigil.calm = if missing == 0 && vigil.stirred != 0 { vigil.calm + 1 } else { 0 };
        if missing != 0 {
            vigil.first_stirring.get_or_insert(generation);
        }
        if stirring.broken != 0 {
            return Err(Snagged(lineup.broken_cell(&now.differing)));
        }
        for member in ones((missing & !was_missing).into()).map(|member| member as usize) {
            let recovery = catalogue.shape(lineup.placings[member]).recovery;
            vigil.deadlines[member] = (generation + recovery).min(u16::MAX.into()) as u16;
        }
        let is_late = |&member: &usize| u32::from(vigil.deadlines[member]) <= generation;
        let late = ones(missing.into()).map(|member| member as usize).find(is_late);
        let Vigil { first_stirring, next_ageing, .. } = *vigil;

        if generation >= next_ageing {
            self.age(catalogue, lineup, frame + 1)?;
        }
        let differing = &self.frames[frame + 1].differing;
        if let Some(member) = late {
            return Err(Snagged(lineup.missing_cell(catalogue, member, differing)));
        }
        match first_stirring {
            None if generation >= rest.last_first_contact => return Err(Snagged(None)),
            Some(first) if generation > first + rest.window && missing != 0 => {
                let mut dead = differing.clone();
                dead.mix(&lineup.background, |differs, still| differs & still);
                dead.cells().next().map_or(Ok(()), |cell| Err(Snagged(Some(cell))))?;
            }
            _ => {}
        }
        for member in ones((was_missing & !missing & lineup.transparent).into()) {
            self.check_return(catalogue, lineup, frame + 1, member as usize)?;
        }
        if generation < LAST_GENERATION { Ok(()) } else { Err(Snagged(None)) }
    }

    /// Looks for cells that have been alive for too long. The fewer frames it takes to see that none has, the longer it
    /// is until one could.
    fn age(&mut self, catalogue: &Catalogue, lineup: &Lineup, frame: usize) -> Result<(), Snagged> {
        let Some((most, oldest)) = catalogue.rest.stationary else {
            self.frames[frame].vigil.next_ageing = u32::MAX;
            return Ok(());
        };
        let mut alive = self.frames[frame].differing.clone();
        let mut age = 0;
        self.frames[frame].overaged.iter().for_each(|cell| alive.rows_mut()[usize::from(cell.y)] &= !(1 << cell.x));
        dispatch!(catalogue.stepper.level(), _simd => {
            alive.mix(&lineup.background, |differs, still| differs & !still);
            let mut earlier = frame;
            while age <= oldest && !alive.is_blank() {
                age += 1;
                earlier = self.frames[earlier].previous;
                if age <= oldest {
                    alive.mix(&self.frames[earlier].differing, |alive, was| alive & was);
                }
            }
        });
        let now = &mut self.frames[frame];
        now.vigil.next_ageing = now.generation() + oldest + 1 - age;
        if age > oldest {
            now.overaged.extend(alive.cells());
        }
        if now.overaged.len() <= most { Ok(()) } else { Err(Snagged((most == 0).then_some(now.overaged[0]))) }
    }

    /// A transparent catalyst that is whole again must not stay so with a cell that has never died.
    fn check_return(
        &mut self,
        catalogue: &Catalogue,
        lineup: &Lineup,
        frame: usize,
        member: usize,
    ) -> Result<(), Snagged> {
        let placing = lineup.placings[member];
        let stirred = || self.back_from(frame).take_while(|frame| frame.has_stirred(member));
        let points = &catalogue.shape(placing).points;
        let corner = placing.corner.point();
        let mut cells = points.iter().map(|cell| TorusCell::under(cell.offset(corner.x, corner.y)));
        let unbroken = cells.find(|&cell| !stirred().any(|frame| frame.differing.get(cell)));
        if unbroken.is_none() {
            return Ok(());
        }
        let (_, later) = lineup.run(catalogue, &self.frames[frame].differing, RETURN, &mut self.spare);
        if later.missing >> member & 1 == 0 { Err(Snagged(unbroken)) } else { Ok(()) }
    }

    /// For each class of contact, the cells at which there could have been one before the generation after a frame.
    #[inline(always)]
    pub fn seen_before(&self, catalogue: &Catalogue, frame: usize) -> &[TorusCells] {
        let classes = catalogue.classes.answers.len();
        &self.seen[self.frames[frame].previous * classes..][..classes]
    }

    /// The cells at which there could be a contact in the generation after a frame, of a class that they have not had
    /// before. The frame before it must have been surveyed.
    #[inline(always)]
    pub fn survey<S: Simd>(
        &mut self,
        simd: S,
        catalogue: &Catalogue,
        background: &TorusCells,
        frame: usize,
        hits: &mut TorusCells,
    ) {
        let classes = catalogue.classes.answers.len();
        let lanes = Vector::<S>::LEN;
        if self.seen.len() < (frame + 1) * classes {
            self.seen.resize((frame + 1) * classes, TorusCells::BLANK);
        }
        let TimeFrame { differing, previous, .. } = &self.frames[frame];
        let (earlier, later) = self.seen.split_at_mut(frame * classes);
        let before = &earlier[previous * classes..][..classes];
        let seen = &mut later[..classes];
        for top in (0..TORUS_SIDE / lanes).map(|vector| vector * lanes) {
            // What the background alone does to a placing is no contact, but a clash.
            let differs = vectors_around(simd, differing, top);
            let (above, below) = beside::<S>(differs);
            let near = above | differs[1] | below;
            let near = near | rightwards::<S>(near) | leftwards::<S>(near);
            let Detector::Counts(terms) = &catalogue.classes.detector else {
                near.store_slice(&mut hits.rows_mut()[top..][..lanes]);
                continue;
            };
            let [left, middle, right] = columns(simd, differing, background, top);
            let mut new = Vector::<S>::splat(simd, 0);
            for ((terms, before), seen) in terms.iter().zip(before).zip(&mut *seen) {
                let found = Counting::on(simd, terms).next(simd, [&left, &middle, &right]) & near;
                let before = load(simd, &before.rows()[top..]);
                (before | found).store_slice(&mut seen.rows_mut()[top..][..lanes]);
                new |= found & !before;
            }
            new.store_slice(&mut hits.rows_mut()[top..][..lanes]);
        }
        if let Detector::Table(table) = &catalogue.classes.detector {
            seen.clone_from_slice(before);
            look_up_hits(table, [differing, background], seen, hits);
        }
        for seen in seen {
            seen.wrap();
        }
    }
}

/// Keeps those of some cells that are new hits, and adds them to those seen.
fn look_up_hits(table: &[Vec<u16>], alive: [&TorusCells; 2], seen: &mut [TorusCells], hits: &mut TorusCells) {
    let near = std::mem::replace(hits, TorusCells::BLANK);
    for cell in near.cells() {
        for &class in &table[Patch::around(cell, alive).code()] {
            if !seen[usize::from(class)].get(cell) {
                seen[usize::from(class)].toggle(cell);
                hits.rows_mut()[usize::from(cell.y)] |= 1 << cell.x;
            }
        }
    }
}
