//! From the rule and the catalysts' cells: which placings make contact where.
//!
//! Whether a cell of a catalyst's zone goes otherwise than it would without the catalyst depends on two things: the
//! neighbours that the catalyst gives it, and those that the reaction gives it. Zone cells that answer every reaction
//! alike are of one *class*. Life has two that matter, for one neighbour and for two. So the search finds the cells at
//! which each class would make contact, whatever the catalyst, and a *stamp* turns each into the placings that have a
//! zone cell of that class there.
//!
//! Two catalysts may also make contact together where neither would alone, at a cell that touches both. The classes of
//! zone cells that could take part in that are kept apart, as `joint`.

use super::{
    arena::{Aligned, BAND},
    oriented::Oriented,
};
use crate::{
    life::{Rule, ones},
    simulate::Counting,
};

/// The most pairs of shapes, times the area of a zone, whose clashes are worked out beforehand.
const MAX_CLASH_WORK: usize = 1 << 18;

/// For each neighbourhood code that the reaction may give a cell, whether it is a contact.
type Answers = [bool; 512];

pub(super) struct Stamps {
    pub alone: Classes,
    pub joint: Classes,
    /// For each shape, the placings that cannot stand with it, as a stamp of `2 × side − 1` rows around its corner.
    /// They are many of those that its own struggle offers. A long list does without.
    pub clashes: Vec<Aligned>,
    /// Of the largest zone, either way round.
    pub side: usize,
    /// The number of shapes, rounded up to whole vectors.
    pub shapes: usize,
}

pub(super) struct Classes {
    /// By class, row and shape. Bit `side − 1 − x` of row `side − 1 − y` is set if the zone's cell x,y is of the class.
    pub stamps: Vec<Aligned>,
    pub detector: Detector,
}

/// How to find the cells at which each class makes contact.
pub(super) enum Detector {
    /// In a rule that counts neighbours, each class is itself such a rule.
    Counts(Vec<[u64; Counting::TERMS]>),
    /// The classes of each neighbourhood code.
    Table(Vec<Vec<u16>>),
}

impl Stamps {
    pub fn new(shapes: &[Oriented], rule: &Rule, may_clash: bool) -> Self {
        let side = shapes.iter().map(|shape| shape.width.max(shape.height)).max().unwrap_or(1);
        // In most rules nothing is born in a zone without making contact. Until then it is seen from outside alone.
        let is_sealed = shapes.iter().flat_map(zone_cells).all(|cell| {
            cell.own & Rule::CENTRE != 0
                || subsets(cell.outside).all(|code| !(rule.next(code) && rule.next(code | cell.own)))
        });
        let makes_contact = |own: usize, code: usize| match own & Rule::CENTRE {
            0 => rule.next(code | own) != rule.next(code),
            _ => !rule.next(code | own) || rule.next(code),
        };
        let may_join = |own: usize, code: usize| {
            let mut others = subsets(511 & !(own | code | Rule::CENTRE)).filter(|other| !rule.next(own | other));
            own & Rule::CENTRE == 0
                && !makes_contact(own, code)
                && others.any(|other| rule.next(code | own | other) != rule.next(code))
        };
        let padded = shapes.len().next_multiple_of(BAND);
        let classes =
            |holds: &dyn Fn(usize, usize) -> bool| Classes::new(shapes, (side, padded), rule, is_sealed, holds);
        let listed = if may_clash || (shapes.len() * side).pow(2) > MAX_CLASH_WORK { &[] } else { shapes };
        let clashes = listed.iter().map(|shape| clashes_with(shape, shapes, (side, padded), rule)).collect();
        Self { alone: classes(&makes_contact), joint: classes(&may_join), clashes, side, shapes: padded }
    }
}

impl Classes {
    /// `holds` takes the code that a catalyst gives a cell, and the one that the reaction gives it.
    fn new(
        shapes: &[Oriented],
        (side, padded): (usize, usize),
        rule: &Rule,
        is_sealed: bool,
        holds: &dyn Fn(usize, usize) -> bool,
    ) -> Self {
        let count = |code: usize| (code & Rule::CENTRE, code.count_ones());
        let answers_for = |own: usize| -> Answers {
            let possible = 511 & !own & if is_sealed { !Rule::CENTRE } else { 511 };
            let contacts = Vec::from_iter(subsets(possible).filter(|&code| holds(own, code)));
            let is_alike = |a: usize, b: usize| a == b || rule.counts().is_some() && count(a) == count(b);
            std::array::from_fn(|code| contacts.iter().any(|&contact| is_alike(contact, code)))
        };
        let mut by_code: Vec<Option<Answers>> = vec![None; 512];
        let (mut classes, mut stamps) = (Vec::<Answers>::new(), Vec::new());
        for (index, shape) in shapes.iter().enumerate() {
            for cell in zone_cells(shape) {
                let answers = by_code[cell.own].get_or_insert_with(|| answers_for(cell.own));
                if !subsets(if is_sealed { cell.outside } else { 511 & !cell.own }).any(|code| answers[code]) {
                    continue;
                }
                let class = classes.iter().position(|known| known == answers).unwrap_or_else(|| {
                    classes.push(*answers);
                    stamps.push(Aligned::zeros(side * padded));
                    classes.len() - 1
                });
                stamps[class][(side - 1 - cell.y) * padded + index] |= 1 << (side - 1 - cell.x);
            }
        }
        let terms = |answers: &Answers| {
            let counts = |centre: usize| {
                let codes = (0..512).filter(|&code| answers[code] && code & Rule::CENTRE == centre);
                codes.fold(0, |counts, code| counts | 1 << (code & !Rule::CENTRE).count_ones())
            };
            Counting::terms(counts(0), counts(Rule::CENTRE))
        };
        let classes_of =
            |code: usize| (0..).zip(&classes).filter(|(_, answers)| answers[code]).map(|(class, _)| class).collect();
        let detector = match rule.counts() {
            Some(_) => Detector::Counts(classes.iter().map(terms).collect()),
            None => Detector::Table((0..512).map(classes_of).collect()),
        };
        Self { stamps, detector }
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

struct ZoneCell {
    x: usize,
    y: usize,
    /// The neighbourhood codes of the catalyst's cells, and of those outside its zone.
    own: usize,
    outside: usize,
}

fn zone_cells(shape: &Oriented) -> impl Iterator<Item = ZoneCell> {
    let cells = shape.zone.iter().enumerate().flat_map(|(y, &row)| ones(row).map(move |x| (x as usize, y)));
    cells.map(|(x, y)| ZoneCell {
        x,
        y,
        own: Oriented::code(&shape.rows, x, y),
        outside: 511 & !Oriented::code(&shape.zone, x, y),
    })
}

fn subsets(bits: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(bits), move |&subset| (subset != 0).then(|| (subset - 1) & bits))
}
