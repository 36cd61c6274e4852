//! The focused walk, a toggle at a time, in any rule and on any board: pick a violation, and toggle one of the nine
//! cells that it depends on, preferring those with low hints.

use super::{
    noise::Noise,
    tuning::{self, WalkerCosts},
};
use crate::{
    life::{BitGrid, Point, Random, Rect},
    search::Field,
};

/// A cell that was a violation when it was listed.
#[derive(Clone, Copy)]
struct Suspect {
    /// Counted from the corner of the board's border.
    x: u32,
    y: u32,
    /// The place in its 3×3 block of the toggle that had it listed, or `NO_CAUSE`.
    cause: u8,
}

const NO_CAUSE: u8 = 9;

pub(super) struct Walker {
    pub mood: WalkerCosts,
    pub noise: Noise,
    random: Random,
    suspects: Vec<Suspect>,
    listed: BitGrid,
}

impl Walker {
    pub fn new(field: &Field, mood: WalkerCosts, noise: Noise, random: Random) -> Self {
        Self { mood, noise, random, suspects: Vec::new(), listed: BitGrid::new(field.rect().grown(1)) }
    }

    pub fn suspect_count(&self) -> usize {
        self.suspects.len()
    }

    #[inline]
    fn list(&mut self, cell: Point, cause: u8) {
        if !self.listed.get(cell) {
            self.listed.toggle(cell);
            let corner = self.listed.rect().corner();
            self.suspects.push(Suspect { x: (cell.x - corner.x) as u32, y: (cell.y - corner.y) as u32, cause });
        }
    }

    /// Takes on the violations in `area`.
    pub fn survey(&mut self, field: &Field, area: Rect) {
        let violations = field.board.violations_in(area);
        let leaders = violations.points().filter(|&cell| field.symmetry.leader(cell, field.rect()) == cell);
        leaders.for_each(|cell| self.list(cell, NO_CAUSE));
    }

    /// Takes on the violations around a cell that has been toggled.
    #[inline]
    fn follow(&mut self, field: &Field, toggled: Point) {
        field.for_each_violation_around(toggled, |place, cell| self.list(cell, 8 - place));
    }

    #[inline]
    fn cell(&self, suspect: Suspect) -> Point {
        self.listed.rect().corner().offset(suspect.x.into(), suspect.y.into())
    }

    #[inline]
    fn acquit(&mut self, index: usize) {
        let suspect = self.suspects.swap_remove(index);
        self.listed.toggle(self.cell(suspect));
    }

    /// Makes one toggle and returns its cell, unless no violation that it has taken on is left. `home` are the cells
    /// to stay close to.
    pub fn step(&mut self, field: &mut Field, home: Option<&BitGrid>) -> Option<Point> {
        while !self.suspects.is_empty() {
            let index = self.random.index(self.suspects.len());
            let (focus, cause) = (self.cell(self.suspects[index]), self.suspects[index].cause);
            self.acquit(index);
            if field.is_violation(focus)
                && let Some((cell, hint)) = self.choose(field, home, focus, cause)
            {
                field.toggle(cell, hint);
                self.follow(field, cell);
                return Some(cell);
            }
        }
        None
    }

    #[inline]
    fn choose(&mut self, field: &mut Field, home: Option<&BitGrid>, focus: Point, cause: u8) -> Option<(Point, i32)> {
        let (mut candidates, mut count) = ([(focus, 0); 9], 0);
        field.for_each_hint::<3>(focus, |cell, hint| {
            candidates[count] = (cell, hint.unwrap_or(0));
            count += 1;
        });
        let undone = focus.block().get(usize::from(cause)).copied();
        let bytes = (u128::from(self.random.word()) << 64 | u128::from(self.random.word())).to_le_bytes();
        let cost = |&(index, &(cell, hint)): &(usize, &(Point, i32))| {
            let alive = field.board.get(cell);
            let birth = self.mood.birth
                + field.tone.as_ref().map_or(0, |tone| tuning::tone_cost(tone.surplus(tone.index(cell)), tone.side()));
            let change =
                home.map_or(0, |home| if home.get(cell) == alive { self.mood.change } else { -self.mood.change });
            let cost = field.per_image(cell, self.mood.violation * hint)
                + if alive { -birth } else { birth }
                + change
                + if undone == Some(cell) { tuning::UNDO } else { 0 }
                + self.noise.cost(bytes[index]);
            // The low bits of the byte hardly affect its noise, and break ties.
            cost << 3 | i32::from(bytes[index] & 7)
        };
        candidates[..count].iter().enumerate().min_by_key(cost).map(|(_, &candidate)| candidate)
    }
}
