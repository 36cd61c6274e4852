//! Turning the cells at which a class makes contact into the placings that have a zone cell of that class there.

use super::{
    arena::BAND,
    classes::{Classes, ContactKind, Detector},
    oriented::Oriented,
};
use crate::{
    life::{Rule, ones},
    simulate::Aligned,
};

/// The most pairs of shapes, times the area of a zone, whose clashes are worked out beforehand.
const MAX_CLASH_WORK: usize = 1 << 18;

pub(super) struct Stamps {
    pub alone: ClassStamps,
    pub joint: ClassStamps,
    /// For each shape, the placings that cannot stand with it, as a stamp of `2 × side − 1` rows around its corner.
    /// They are many of those that its own struggle offers. A long list does without.
    pub clashes: Vec<Aligned>,
    /// Of the largest zone, either way round.
    pub side: usize,
    /// The number of shapes, rounded up to whole vectors.
    pub shapes: usize,
}

pub(super) struct ClassStamps {
    /// By class, row and shape. Bit `side − 1 − x` of row `side − 1 − y` is set if the zone's cell x,y is of the class.
    pub stamps: Vec<Aligned>,
    pub detector: Detector,
}

impl Stamps {
    pub fn new(shapes: &[Oriented], rule: &Rule, may_clash: bool) -> Self {
        let side = shapes.iter().map(|shape| shape.width.max(shape.height)).max().unwrap_or(1);
        let padded = shapes.len().next_multiple_of(BAND);
        let stamps = |kind| {
            let Classes { answers, cells, detector } = Classes::new(shapes, rule, kind);
            let mut stamps = Vec::from_iter(answers.iter().map(|_| Aligned::zeros(side * padded)));
            for (shape, cells) in cells.iter().enumerate() {
                for &(cell, class) in cells {
                    stamps[class][(side - 1 - cell.y as usize) * padded + shape] |= 1 << (side - 1 - cell.x as usize);
                }
            }
            ClassStamps { stamps, detector }
        };
        let listed = if may_clash || (shapes.len() * side).pow(2) > MAX_CLASH_WORK { &[] } else { shapes };
        let clashes = listed.iter().map(|shape| clashes_with(shape, shapes, (side, padded), rule)).collect();
        Self { alone: stamps(ContactKind::Alone), joint: stamps(ContactKind::Joint), clashes, side, shapes: padded }
    }
}

fn clashes_with(shape: &Oriented, others: &[Oriented], (side, padded): (usize, usize), rule: &Rule) -> Aligned {
    let span = 2 * side - 1;
    let mut stamp = Aligned::zeros(span * padded);
    for (index, other) in others.iter().enumerate() {
        for (row, column) in (0..span).flat_map(|row| (0..span).map(move |column| (row, column))) {
            // The other's cells and zone, in the coordinates of this one.
            let moved = |rows: &[u64], y: usize| {
                rows.get((y + side - 1).wrapping_sub(row)).map_or(0, |row| row << column >> (side - 1))
            };
            let clashes = (0..shape.height).any(|y| {
                let theirs = |x: usize| Oriented::code(&other.rows, x + side - 1 - column, y + side - 1 - row);
                let mut shared = ones(shape.zone[y] & moved(&other.zone, y)).map(|x| x as usize);
                shape.zone[y] & moved(&other.rows, y) != 0
                    || shared.any(|x| rule.next(Oriented::code(&shape.rows, x, y) | theirs(x)))
            });
            stamp[row * padded + index] |= u64::from(clashes) << column;
        }
    }
    stamp
}
