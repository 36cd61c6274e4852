//! From the rule and the catalysts' cells: where a reaction would make contact with them.
//!
//! Whether a cell of a catalyst's zone goes otherwise than it would without the catalyst depends on two things: the
//! neighbours that the catalyst gives it, and those that the reaction gives it. Zone cells that answer every reaction
//! alike are of one *class*. Life has two that matter, for one neighbour and for two. So a search finds the cells at
//! which each class would make contact, whatever the catalyst, and only then the placings that have such a cell there.

use super::oriented::Oriented;
use crate::{
    life::{Point, Rule, ones},
    simulate::Counting,
};

/// For each neighbourhood code that the reaction may give a cell, whether it is a contact.
type Answers = [bool; 512];

#[derive(Clone, Copy)]
pub(super) enum ContactKind {
    Alone,
    /// Two catalysts may make contact together where neither would alone, at a cell that touches both.
    Joint,
}

impl ContactKind {
    /// From the code that a catalyst gives a cell, and the one that the reaction gives it.
    fn holds(self, rule: &Rule, own: usize, code: usize) -> bool {
        let is_dead = own & Rule::CENTRE == 0;
        match self {
            Self::Alone if is_dead => rule.next(code | own) != rule.next(code),
            Self::Alone => !rule.next(code | own) || rule.next(code),
            Self::Joint => {
                let mut others = subsets(511 & !(own | code | Rule::CENTRE)).filter(|other| !rule.next(own | other));
                is_dead
                    && !Self::Alone.holds(rule, own, code)
                    && others.any(|other| rule.next(code | own | other) != rule.next(code))
            }
        }
    }
}

pub(super) struct Classes {
    pub answers: Vec<Answers>,
    /// For each shape, the cells of its zone that can make contact, each with its class.
    pub cells: Vec<Vec<(Point, usize)>>,
    pub detector: Detector,
}

/// How to find the cells at which each class makes contact.
pub(super) enum Detector {
    /// In a rule that counts neighbours, each class is itself such a rule.
    Counts(Vec<[u64; Counting::TERMS]>),
    /// The classes of each neighbourhood code.
    Table(Vec<Vec<u16>>),
}

impl Classes {
    pub fn new(shapes: &[Oriented], rule: &Rule, kind: ContactKind) -> Self {
        // In most rules nothing is born in a zone without making contact. Until then it is seen from outside alone.
        let is_sealed = shapes.iter().flat_map(zone_cells).all(|cell| {
            cell.own & Rule::CENTRE != 0
                || subsets(cell.outside).all(|code| !(rule.next(code) && rule.next(code | cell.own)))
        });
        let count = |code: usize| (code & Rule::CENTRE, code.count_ones());
        let answers_for = |own: usize| -> Answers {
            let possible = 511 & !own & if is_sealed { !Rule::CENTRE } else { 511 };
            let contacts = Vec::from_iter(subsets(possible).filter(|&code| kind.holds(rule, own, code)));
            let is_alike = |a: usize, b: usize| a == b || rule.counts().is_some() && count(a) == count(b);
            std::array::from_fn(|code| contacts.iter().any(|&contact| is_alike(contact, code)))
        };
        let mut by_code: Vec<Option<Answers>> = vec![None; 512];
        let mut classes = Vec::<Answers>::new();
        let mut classify = |cell: ZoneCell| {
            let answers = by_code[cell.own].get_or_insert_with(|| answers_for(cell.own));
            subsets(if is_sealed { cell.outside } else { 511 & !cell.own }).find(|&code| answers[code])?;
            let class = classes.iter().position(|known| known == answers).unwrap_or_else(|| {
                classes.push(*answers);
                classes.len() - 1
            });
            Some((cell.at, class))
        };
        let cells = shapes.iter().map(|shape| zone_cells(shape).filter_map(&mut classify).collect()).collect();
        Self { detector: Detector::new(&classes, rule), answers: classes, cells }
    }
}

impl Detector {
    fn new(classes: &[Answers], rule: &Rule) -> Self {
        let terms = |answers: &Answers| {
            let counts = |centre: usize| {
                let codes = (0..512).filter(|&code| answers[code] && code & Rule::CENTRE == centre);
                codes.fold(0, |counts, code| counts | 1 << (code & !Rule::CENTRE).count_ones())
            };
            Counting::terms(counts(0), counts(Rule::CENTRE))
        };
        let classes_of =
            |code: usize| (0..).zip(classes).filter(|(_, answers)| answers[code]).map(|(class, _)| class).collect();
        match rule.counts() {
            Some(_) => Self::Counts(classes.iter().map(terms).collect()),
            None => Self::Table((0..512).map(classes_of).collect()),
        }
    }
}

struct ZoneCell {
    at: Point,
    /// The neighbourhood codes of the catalyst's cells, and of those outside its zone.
    own: usize,
    outside: usize,
}

fn zone_cells(shape: &Oriented) -> impl Iterator<Item = ZoneCell> {
    let cells = shape.zone.iter().enumerate().flat_map(|(y, &row)| ones(row).map(move |x| (x as usize, y)));
    cells.map(|(x, y)| ZoneCell {
        at: Point::new(x as i64, y as i64),
        own: Oriented::code(&shape.rows, x, y),
        outside: 511 & !Oriented::code(&shape.zone, x, y),
    })
}

fn subsets(bits: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(bits), move |&subset| (subset != 0).then(|| (subset - 1) & bits))
}
