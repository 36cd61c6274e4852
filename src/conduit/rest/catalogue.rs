//! All that the threads share: each catalyst's masks in every turn, and which placings a contact may belong to.

use fearless_simd::{prelude::*, u64x8};

use super::torus::{BAND, Patch, RowMask, TORUS_SIDE, TorusCell, TorusCells, from_column, is_any, vector};
use crate::{
    conduit::{
        brief::Brief,
        classes::{Classes, ContactKind},
        oriented::Oriented,
        question::{Masks, Rest, Stencil},
    },
    life::{CellSet, Point, Turn, bounds_of},
    simulate::{Stepper, Vectors},
};

/// A [`Stencil`] in rows.
pub(super) struct Picture {
    known: RowMask,
    alive: RowMask,
}

impl Picture {
    #[inline(always)]
    pub fn is_shown<S: Simd>(
        &self,
        simd: S,
        corner: TorusCell,
        differing: &TorusCells,
        background: &TorusCells,
    ) -> bool {
        let mut wrong = u64x8::splat(simd, 0);
        for ((top, known), alive) in (usize::from(corner.y)..).step_by(BAND).zip(&self.known.0).zip(&self.alive.0) {
            let cells = from_column(vector(simd, differing.band(top)) ^ vector(simd, background.band(top)), corner.x);
            wrong |= (cells ^ vector(simd, alive)) & vector(simd, known);
        }
        !is_any(wrong)
    }
}

/// A catalyst in one turn. Its coordinates start at the corner of a box that holds all its masks.
pub(super) struct MaskedShape {
    pub points: Vec<Point>,
    pub cells: RowMask,
    /// Its cells with their neighbours.
    pub zone: RowMask,
    pub required: RowMask,
    /// The cells of its zone, by the class of contact that they can make.
    pub contacts: Vec<RowMask>,
    pub approaches: Vec<Picture>,
    pub forbidden: Vec<Picture>,
    pub recovery: u32,
    pub is_transparent: bool,
    pub is_limited: bool,
    pub has_required_cells: bool,
}

/// A shape in a place.
#[derive(Clone, Copy, Default)]
pub(super) struct TorusPlacing {
    pub corner: TorusCell,
    pub shape: u16,
}

/// A shape that may make contact at a cell if the cells around that are so.
#[derive(Clone, Copy)]
struct Trigger {
    known: Patch,
    alive: Patch,
    shape: u16,
    /// The shape's cell that makes the contact.
    at: TorusCell,
}

/// The triggers for one neighbourhood code.
#[derive(Clone, Default)]
struct Triggers {
    /// Those of transparent shapes come last,
    all: Vec<Trigger>,
    /// after so many.
    opaque: usize,
}

pub(in crate::conduit) struct Catalogue {
    pub(super) brief: Brief,
    pub(super) rest: Rest,
    pub(super) stepper: Stepper,
    /// The place on the plane of the torus's cell 0,0.
    origin: Point,
    pub(super) shapes: Vec<MaskedShape>,
    pub(super) classes: Classes,
    triggers: Vec<Triggers>,
    /// The cells that no catalyst may have.
    pub(super) barred: TorusCells,
}

impl Catalogue {
    /// The torus lies evenly around all that is drawn, which must fit it. The brief has no background.
    pub fn new(brief: Brief, rest: Rest, vectors: Vectors) -> Self {
        let drawn = brief.allowed.iter().chain([&brief.active, &brief.steady]).flat_map(CellSet::points);
        let drawn = bounds_of(drawn);
        let side = TORUS_SIDE as i64;
        let origin = drawn.corner().offset((drawn.width as i64 - side) / 2, (drawn.height as i64 - side) / 2);
        let (oriented, masks) = in_every_turn(&brief.catalysts, &rest.masks);
        let mut catalogue = Self {
            stepper: Stepper::new(&brief.rule, vectors),
            classes: Classes::new(&oriented, &brief.rule, ContactKind::Alone),
            brief,
            rest,
            origin,
            shapes: Vec::new(),
            triggers: vec![Triggers::default(); 512],
            barred: TorusCells::BLANK,
        };
        oriented.iter().zip(&masks).for_each(|(oriented, masks)| catalogue.add(oriented, masks));

        let Brief { active, steady, allowed, .. } = &catalogue.brief;
        let mut barred = catalogue.torus_of(active.points().flat_map(Point::block).chain(steady.points()));
        if let Some(allowed) = allowed {
            barred.mix(&catalogue.torus_of(allowed.points()), |barred, allowed| barred | !allowed);
        }
        barred.wrap();
        Self { barred, ..catalogue }
    }

    /// Of cells of the plane.
    pub(super) fn torus_of(&self, cells: impl Iterator<Item = Point>) -> TorusCells {
        TorusCells::of(cells.map(|cell| cell.offset(-self.origin.x, -self.origin.y)))
    }

    #[inline(always)]
    pub(super) fn shape(&self, placing: TorusPlacing) -> &MaskedShape {
        &self.shapes[usize::from(placing.shape)]
    }

    /// On the plane, in reading order, with the first within the torus's own square.
    pub(super) fn cells_of(&self, placing: TorusPlacing) -> Vec<Point> {
        let points = &self.shape(placing).points;
        let corner = placing.corner.point();
        let first = TorusCell::under(points[0].offset(corner.x, corner.y)).point();
        let (dx, dy) = (self.origin.x + first.x - points[0].x, self.origin.y + first.y - points[0].y);
        points.iter().map(|cell| cell.offset(dx, dy)).collect()
    }

    fn add(&mut self, oriented: &Oriented, masks: &Masks) {
        let zone = || oriented.cells.iter().flat_map(|cell| cell.block());
        let bounds = bounds_of(zone().chain(masks.cells()));
        let inward = |cell: Point| cell.offset(-bounds.x, -bounds.y);
        let masks = masks.carried(inward);
        let height = bounds.height as usize;
        let contacts = &self.classes.cells[self.shapes.len()];
        let contacts = Vec::from_iter(contacts.iter().map(|&(cell, class)| (inward(cell), class)));
        for &(cell, class) in &contacts {
            self.add_triggers(cell, class, &masks);
        }

        let picture = |stencil: &Stencil| Picture {
            known: RowMask::of(stencil.iter().map(|&(cell, _)| cell), height),
            alive: RowMask::of(live_cells(stencil), height),
        };
        let of_class =
            |wanted| RowMask::of(contacts.iter().filter(|&&(_, class)| class == wanted).map(|&(cell, _)| cell), height);
        let points = Vec::from_iter(oriented.cells.iter().copied().map(inward));
        self.shapes.push(MaskedShape {
            cells: RowMask::of(points.iter().copied(), height),
            points,
            zone: RowMask::of(zone().map(inward), height),
            required: RowMask::of(masks.required.iter().copied(), height),
            contacts: (0..self.classes.answers.len()).map(of_class).collect(),
            approaches: masks.approaches.iter().map(picture).collect(),
            forbidden: masks.forbidden.iter().map(picture).collect(),
            recovery: masks.recovery,
            is_transparent: masks.is_transparent,
            is_limited: masks.is_limited,
            has_required_cells: !masks.required.is_empty(),
        });
    }

    /// For one cell of the next shape's zone. An approach is looked for only where its own live cells make contact.
    fn add_triggers(&mut self, cell: Point, class: usize, masks: &Masks) {
        let shape = self.shapes.len() as u16;
        let at = TorusCell::under(cell);
        let answers = &self.classes.answers[class];
        let relative = |other: Point| other.offset(-cell.x, -cell.y);
        let trigger = |stencil: &Stencil| Trigger {
            known: Patch::of(stencil.iter().map(|&(cell, _)| relative(cell))),
            alive: Patch::of(live_cells(stencil).map(relative)),
            shape,
            at,
        };
        let approaches = masks.approaches.iter().map(trigger).filter(|trigger| answers[trigger.alive.code()]);
        for trigger in approaches.chain(masks.approaches.is_empty().then(|| trigger(&Stencil::new()))) {
            for code in (0..512).filter(|&code| answers[code] && code & trigger.known.code() == trigger.alive.code()) {
                let Triggers { all, opaque } = &mut self.triggers[code];
                all.insert(if masks.is_transparent { all.len() } else { *opaque }, trigger);
                *opaque += usize::from(!masks.is_transparent);
            }
        }
    }

    /// The placings that may make contact at a cell with this patch around it. One may come more than once.
    #[inline(always)]
    pub(super) fn placings(
        &self,
        cell: TorusCell,
        patch: Patch,
        with_transparent: bool,
    ) -> impl Iterator<Item = TorusPlacing> {
        let Triggers { all, opaque } = &self.triggers[patch.code()];
        let triggers = if with_transparent { &all[..] } else { &all[..*opaque] };
        triggers.iter().filter(move |trigger| patch.0 & trigger.known.0 == trigger.alive.0).map(move |trigger| {
            let corner = TorusCell::under(cell.point().offset(-i64::from(trigger.at.x), -i64::from(trigger.at.y)));
            TorusPlacing { corner, shape: trigger.shape }
        })
    }
}

/// Each different turn of each catalyst, and the masks that go with it.
fn in_every_turn(catalysts: &[Vec<Point>], masks: &[Masks]) -> (Vec<Oriented>, Vec<Masks>) {
    let mut all = Vec::<(Oriented, Masks)>::new();
    for (cells, masks) in catalysts.iter().zip(masks) {
        for turn in Turn::ALL {
            let shape = Oriented::new(cells, turn);
            let masks = masks.carried(Oriented::motion(cells, turn));
            if all.iter().all(|(known, its_masks)| known.cells != shape.cells || *its_masks != masks) {
                all.push((shape, masks));
            }
        }
    }
    all.into_iter().unzip()
}

fn live_cells(stencil: &Stencil) -> impl Iterator<Item = Point> {
    stencil.iter().filter(|(_, is_alive)| *is_alive).map(|&(cell, _)| cell)
}
