//! The placings that make their first contact in the next generation.

use fearless_simd::prelude::*;

use super::{
    arena::{BAND, Bitplane, Differing, Reach, Spot},
    classes::Detector,
    groundwork::Groundwork,
    oriented::Placing,
    stamps::ClassStamps,
    step::{beside, fill_alive, three_abreast},
};
use crate::{
    life::{Point, Rect, ones},
    simulate::{Aligned, Circuit, Counting, Row, Vector, dispatch, load},
};

/// A cell at which zone cells of one class make contact.
#[derive(Clone, Copy)]
pub(super) struct Hit {
    class: u16,
    at: Spot,
}

/// What has been met on the way to the present generation. The search undoes it as it backs up.
pub(super) struct Frontier {
    /// For each class, the cells that were a hit in an earlier generation, and so have no new placings to give.
    seen: Vec<Bitplane>,
    /// By word of the arena and then shape: the corners of the placings that have made contact or cannot stand,
    touched: Aligned,
    /// and of those that are being collected.
    fresh: Aligned,
    alive: Bitplane,
    /// What has been marked as touched, in that order.
    trail: Vec<TouchedWord>,
    /// What `touched` held where the clashes of the catalysts in place were stamped.
    covered: Vec<u64>,
    /// Words of corners that are being taken apart, and the placing that the first bit of each stands for.
    words: Vec<u64>,
    places: Vec<u64>,
}

/// Placings of one shape whose corners lie in one word.
#[derive(Clone, Copy)]
struct TouchedWord {
    index: usize,
    corners: u64,
}

/// What to look for.
pub(super) struct Survey<'a> {
    pub differing: &'a Differing,
    pub background: &'a Bitplane,
    /// Only hits within this count, in the arena's coordinates.
    pub area: Rect,
    /// Only placings with their corners within this count.
    pub corners: Rect,
    /// Whether they are all marked as touched at once.
    pub touches_all: bool,
    /// Whether these are the placings that could make contact together with another.
    pub is_joint: bool,
}

impl Frontier {
    pub fn new(work: &Groundwork) -> Self {
        let seen = work.stamps.alone.stamps.iter().map(|_| Bitplane::new(&work.arena)).collect();
        let words = work.arena.words() * work.stamps.shapes;
        Self {
            seen,
            touched: Aligned::zeros(words),
            fresh: Aligned::zeros(words),
            alive: Bitplane::new(&work.arena),
            trail: Vec::new(),
            covered: Vec::new(),
            words: Vec::new(),
            places: Vec::new(),
        }
    }

    #[inline]
    pub fn toggle_hits(&mut self, work: &Groundwork, hits: &[Hit]) {
        for &Hit { class, at } in hits {
            self.seen[usize::from(class)][work.arena.index(at.x.into(), at.y.into())] ^= 1 << (at.x % 64);
        }
    }

    #[inline]
    pub fn touch(&mut self, work: &Groundwork, first: Placing) {
        let index = work.arena.index(first.corner.x.into(), first.corner.y.into()) * work.stamps.shapes
            + usize::from(first.shape);
        let corners = 1 << (first.corner.x % 64);
        self.touched[index] |= corners;
        self.trail.push(TouchedWord { index, corners });
    }

    /// Rules out the placings that cannot stand with this one, or takes that back.
    pub fn stamp_clashes(&mut self, work: &Groundwork, placing: Placing, is_placed: bool) {
        let Some(stamp) = work.stamps.clashes.get(usize::from(placing.shape)) else { return };
        let side = work.stamps.side;
        let shapes = work.stamps.shapes;
        let (x, y) = (usize::from(placing.corner.x) + 1 - side, usize::from(placing.corner.y) + 1 - side);
        let start = work.arena.index(x, y) * shapes;
        let shift = x % 64;
        let strips = (x + 2 * side - 2) / 64 - x / 64 + 1;
        dispatch!(work.stepper.level(), _simd => for strip in 0..strips {
            let strip = if is_placed { strip } else { strips - 1 - strip };
            let touched = &mut self.touched[start + strip * work.arena.stride * shapes..][..stamp.len()];
            if is_placed {
                self.covered.extend_from_slice(touched);
                let (left, right) = if strip == 0 { (shift, 0) } else { (0, 64 - shift) };
                touched.iter_mut().zip(stamp.iter()).for_each(|(touched, stamp)| *touched |= stamp << left >> right);
            } else {
                let kept = self.covered.len() - touched.len();
                touched.copy_from_slice(&self.covered[kept..]);
                self.covered.truncate(kept);
            }
        });
    }

    /// A point to come back to.
    pub fn touches(&self) -> usize {
        self.trail.len()
    }

    #[inline]
    pub fn forget_touches_since(&mut self, touches: usize) {
        let touched = &mut self.touched[..];
        self.trail.drain(touches..).for_each(|TouchedWord { index, corners }| touched[index] &= !corners);
    }

    /// Appends the new hits, and replaces `placings` with the untouched ones that those give.
    pub fn survey(&mut self, work: &Groundwork, survey: &Survey, hits: &mut Vec<Hit>, placings: &mut Vec<Placing>) {
        let classes = if survey.is_joint { &work.stamps.joint } else { &work.stamps.alone };
        let known = hits.len();
        dispatch!(work.stepper.level(), simd => {
            self.find_hits(simd, work, classes, survey, hits);
            let stamped = self.stamp(simd, work, classes, &hits[known..]);
            let count = self.gather(simd, work, stamped, survey.corners);
            self.list(work, count, survey.touches_all, placings);
        });
    }

    #[inline(always)]
    fn find_hits<S: Simd>(
        &mut self,
        simd: S,
        work: &Groundwork,
        classes: &ClassStamps,
        survey: &Survey,
        hits: &mut Vec<Hit>,
    ) {
        let Survey { differing, background, area, is_joint, .. } = *survey;
        let lanes = Vector::<S>::LEN;
        let stride = work.arena.stride;
        let reach = differing.reach;
        let is_narrow = reach.right - reach.left == 1 && matches!(classes.detector, Detector::Counts(_));
        if !is_narrow {
            fill_alive(differing, background, &mut self.alive, stride);
        }
        let (top, bottom) = (reach.top.max(area.y.max(0) as usize), reach.bottom.min(area.bottom().max(0) as usize));
        for strip in reach.left..reach.right {
            let columns = area.word_at(Spot::new(64 * strip, area.y.max(0) as usize).point());
            for y in (top / lanes..bottom.div_ceil(lanes)).map(|vector| vector * lanes) {
                let index = strip * stride + y;
                let (rows, near) = match is_narrow {
                    true => narrow_rows(simd, &differing.cells, background, index),
                    false => wide_rows(simd, &differing.cells, &self.alive, index, stride),
                };
                // What the background alone does to a placing is no contact, but a clash.
                let near = near & columns;
                let inside = ((1u64 << (bottom - y).min(BAND)) - 1) >> top.saturating_sub(y) << top.saturating_sub(y);
                match &classes.detector {
                    Detector::Counts(terms) => {
                        for (class, terms) in terms.iter().enumerate() {
                            let mut found = Counting::on(simd, terms).next(simd, [&rows[0], &rows[1], &rows[2]]) & near;
                            if !is_joint {
                                found &= !load(simd, &self.seen[class][index..]);
                            }
                            for lane in ones(found.simd_ne(0).to_bitmask() & inside).map(|lane| lane as usize) {
                                for x in ones(found.as_slice()[lane]) {
                                    hits.push(Hit {
                                        class: class as u16,
                                        at: Spot::new(64 * strip + x as usize, y + lane),
                                    });
                                }
                            }
                        }
                    }
                    Detector::Table(table) => {
                        for lane in ones(near.simd_ne(0).to_bitmask() & inside).map(|lane| lane as usize) {
                            for x in ones(near.as_slice()[lane]) {
                                let at = Spot::new(64 * strip + x as usize, y + lane);
                                let is_new = |&&class: &&u16| {
                                    is_joint || self.seen[usize::from(class)][index + lane] >> x & 1 == 0
                                };
                                let classes = table[self.alive.code(at.x.into(), at.y.into())].iter();
                                hits.extend(classes.filter(is_new).map(|&class| Hit { class, at }));
                            }
                        }
                    }
                }
            }
        }
    }

    /// Returns the strips and rows of `fresh` that it has written to.
    #[inline(always)]
    fn stamp<S: Simd>(&mut self, simd: S, work: &Groundwork, classes: &ClassStamps, hits: &[Hit]) -> Reach {
        let lanes = Vector::<S>::LEN;
        let stride = work.arena.stride;
        let side = work.stamps.side;
        let shapes = work.stamps.shapes;
        let mut left = usize::MAX;
        let mut right = 0;
        let mut top = usize::MAX;
        let mut bottom = 0;
        for hit in hits {
            let (x, y) = (usize::from(hit.at.x) + 1 - side, usize::from(hit.at.y) + 1 - side);
            let stamp = &classes.stamps[usize::from(hit.class)];
            let shift = (x % 64) as u32;
            let start = work.arena.index(x, y) * shapes;
            let fresh = &mut self.fresh[start..][..stamp.len()];
            for (fresh, stamp) in fresh.chunks_exact_mut(lanes).zip(stamp.chunks_exact(lanes)) {
                (load(simd, fresh) | load(simd, stamp) << shift).store_slice(fresh);
            }
            let last = (x + side - 1) / 64;
            if last != x / 64 {
                let fresh = &mut self.fresh[start + stride * shapes..][..stamp.len()];
                fresh.iter_mut().zip(stamp.iter()).for_each(|(fresh, stamp)| *fresh |= stamp >> (64 - shift));
            }
            left = left.min(x / 64);
            right = right.max(last + 1);
            top = top.min(y);
            bottom = bottom.max(y + side);
        }
        Reach { left, right, top, bottom }
    }

    /// Moves the words of `fresh` that have untouched placings to `words`, and returns their number. Neither this nor
    /// `list` branches on the cells, which no processor could foresee.
    #[inline(always)]
    fn gather<S: Simd>(&mut self, simd: S, work: &Groundwork, stamped: Reach, corners: Rect) -> usize {
        let lanes = Vector::<S>::LEN;
        let shapes = work.stamps.shapes;
        let mut count = 0;
        for strip in stamped.left..stamped.right {
            let columns = corners.word_at(Point::new(64 * strip as i64, corners.y));
            self.make_room(count + (stamped.bottom - stamped.top) * shapes);
            let words = &mut self.words[..];
            let all_places = &mut self.places[..];
            let run = (strip * work.arena.stride + stamped.top) * shapes
                ..(strip * work.arena.stride + stamped.bottom) * shapes;
            let rows = self.fresh[run.clone()].chunks_exact_mut(shapes).zip(self.touched[run].chunks_exact(shapes));
            for (y, (fresh, touched)) in (stamped.top..).zip(rows) {
                let columns = if (corners.y..corners.bottom()).contains(&(y as i64)) { columns } else { 0 };
                let mut places =
                    Vector::<S>::from_fn(simd, |lane| (lane as u64) << 32) + ((y << 16) + 64 * strip) as u64;
                for (fresh, touched) in fresh.chunks_exact_mut(lanes).zip(touched.chunks_exact(lanes)) {
                    let new = load(simd, fresh) & !load(simd, touched) & columns;
                    Vector::<S>::splat(simd, 0).store_slice(fresh);
                    let is_new = new.simd_ne(0);
                    new.compress(is_new).store_slice(&mut words[count..][..lanes]);
                    places.compress(is_new).store_slice(&mut all_places[count..][..lanes]);
                    count += is_new.to_bitmask().count_ones() as usize;
                    places += (lanes as u64) << 32;
                }
            }
        }
        count
    }

    #[inline(always)]
    fn make_room(&mut self, words: usize) {
        if self.words.len() <= words + BAND {
            self.words.resize(2 * words + 2 * BAND, 0);
            self.places.resize(self.words.len(), 0);
        }
    }

    /// Takes the first placing off each word, and sends what is left of it to the back of the queue.
    #[inline(always)]
    fn list(&mut self, work: &Groundwork, mut count: usize, touches_all: bool, placings: &mut Vec<Placing>) {
        let placing = |place: u64| Placing {
            corner: Spot { x: place as u16, y: (place >> 16) as u16 },
            shape: (place >> 32) as u16,
        };
        if touches_all {
            let touched = &mut self.touched[..];
            let arena = work.arena;
            let shapes = work.stamps.shapes;
            self.trail.extend(self.words[..count].iter().zip(&self.places).map(|(&corners, &place)| {
                let Placing { corner, shape } = placing(place);
                let index = arena.index(corner.x.into(), corner.y.into()) * shapes + usize::from(shape);
                touched[index] |= corners;
                TouchedWord { index, corners }
            }));
        }
        let total = self.words[..count].iter().map(|word| word.count_ones() as usize).sum();
        self.make_room(total);
        let words = &mut self.words[..=total];
        let places = &mut self.places[..=total];
        placings.resize(total, Placing::default());
        for (next, listed) in placings.iter_mut().enumerate() {
            let word = words[next];
            let place = places[next];
            words[count] = word & (word - 1);
            places[count] = place;
            count += usize::from(word & (word - 1) != 0);
            *listed = placing(place + u64::from(word.trailing_zeros()));
        }
    }
}

/// The live neighbours of a vector of rows, and which of their cells have a differing cell in their block.
#[inline(always)]
fn narrow_rows<S: Simd>(simd: S, differing: &[u64], background: &[u64], index: usize) -> ([Row<S>; 3], Vector<S>) {
    let lanes = Vector::<S>::LEN;
    let differing = &differing[index - lanes..][..3 * lanes];
    let background = &background[index - lanes..][..3 * lanes];
    let differs = [load(simd, differing), load(simd, &differing[lanes..]), load(simd, &differing[2 * lanes..])];
    let alive = [
        differs[0] ^ load(simd, background),
        differs[1] ^ load(simd, &background[lanes..]),
        differs[2] ^ load(simd, &background[2 * lanes..]),
    ];
    let (above, below) = beside::<S>(alive);
    let column = Row::new(simd, [above, alive[1], below]);
    let (above, below) = beside::<S>(differs);
    let near = above | differs[1] | below;
    ([column.of_previous(), column, column.of_next()], near | near << 1 | near >> 1)
}

#[inline(always)]
fn wide_rows<S: Simd>(
    simd: S,
    differing: &[u64],
    alive: &[u64],
    index: usize,
    stride: usize,
) -> ([Row<S>; 3], Vector<S>) {
    let mut near = Vector::<S>::splat(simd, 0);
    for index in index - 1..=index + 1 {
        let [left, middle, right] = three_abreast(simd, differing, index, stride);
        near |= left | middle | right;
    }
    let rows = [
        Row::new(simd, three_abreast(simd, alive, index - 1, stride)),
        Row::new(simd, three_abreast(simd, alive, index, stride)),
        Row::new(simd, three_abreast(simd, alive, index + 1, stride)),
    ];
    (rows, near)
}
