//! The catalysts that are in place, and how long each has not been whole.

use super::{
    arena::{Arena, Bitplane, Spot},
    groundwork::Groundwork,
    oriented::Placing,
};
use crate::life::{Point, Rect, bounds_of};

/// The most that are watched at once: given islands, added catalysts, and the steady cells as one.
pub(crate) const MAX_WATCHED: usize = 64;

/// The rows of one strip that are compared at a time.
const ROWS: usize = 4;

struct WatchedRows {
    index: usize,
    masks: [u64; ROWS],
    member: u32,
}

pub(super) struct Member {
    /// Of its cells, in the arena's coordinates.
    pub bounds: Rect,
    /// `None` for one that was given.
    pub placing: Option<Placing>,
    /// Whether its cells are all alive in the background, so that taking a signal out cannot mend it.
    pub is_solid: bool,
    duration: u16,
    absence: u16,
    first_rows: usize,
    /// Whether the member before it is the cells around the seam that it makes.
    has_companion: bool,
    first_seam: usize,
}

/// The background, and its parts.
pub(super) struct Roster {
    pub background: Bitplane,
    pub members: Vec<Member>,
    rows: Vec<WatchedRows>,
    /// The cells that would change only because catalysts are too close together. They are held as they are.
    pub seam: Vec<Point>,
    /// How many may be transparent.
    allowance: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Absences {
    /// For each member, the generations in a row in which it has not been whole.
    pub lengths: [u16; MAX_WATCHED],
    /// A bit for each member that is not whole now,
    pub missing: u64,
    /// that has ever been absent for longer than the duration,
    pub transparent: u64,
    /// and that is absent for longer than even a transparent one may be.
    pub lost: u64,
}

impl Absences {
    pub const NONE: Self = Self { lengths: [0; MAX_WATCHED], missing: 0, transparent: 0, lost: 0 };
}

impl Roster {
    pub fn new(work: &Groundwork) -> Self {
        let brief = &work.brief;
        let arena = &work.arena;
        let background = Bitplane::of(arena, brief.background.points());
        let mut roster =
            Self { background, members: Vec::new(), rows: Vec::new(), seam: Vec::new(), allowance: brief.transparent };
        let inward = |cells: Vec<Point>| Vec::from_iter(cells.into_iter().map(|cell| arena.inward(cell)));
        let (duration, absence) = limits(work);
        for (island, &given) in brief.background.islands().into_iter().zip(&brief.given_durations) {
            roster.watch(arena, &inward(island), true, (duration.max(given as u16), absence.max(given as u16)));
        }
        if !brief.steady.is_empty() {
            let is_solid = brief.steady.without(&brief.background).is_empty();
            roster.watch(arena, &inward(brief.steady.sorted()), is_solid, (0, 0));
        }
        roster
    }

    /// Adds a member of any cells, in the arena's coordinates.
    fn watch(&mut self, arena: &Arena, cells: &[Point], is_solid: bool, (duration, absence): (u16, u16)) {
        let member = self.members.len() as u32;
        let first_rows = self.rows.len();
        for cell in cells {
            let word = arena.index(cell.x as usize, cell.y as usize);
            let holds = |rows: &WatchedRows| (rows.index..rows.index + ROWS).contains(&word);
            let place =
                self.rows[first_rows..].iter().rposition(holds).map_or(self.rows.len(), |place| first_rows + place);
            if place == self.rows.len() {
                self.rows.push(WatchedRows { index: word, masks: [0; ROWS], member });
            }
            let rows = &mut self.rows[place];
            rows.masks[word - rows.index] |= 1 << (cell.x % 64);
        }
        let bounds = bounds_of(cells.iter().copied());
        self.members.push(Member {
            bounds,
            placing: None,
            is_solid,
            duration,
            absence,
            first_rows,
            has_companion: false,
            first_seam: 0,
        });
    }

    #[inline]
    pub fn push(&mut self, work: &Groundwork, placing: Placing, fits: bool) {
        let shape = &work.shapes[usize::from(placing.shape)];
        let Spot { x, y } = placing.corner;
        self.background.toggle(placing.corner, &shape.rows);
        let members = self.members.len();
        let first_seam = self.seam.len();
        if !fits {
            let zone = Rect::new(x.into(), y.into(), shape.width as u64, shape.height as u64);
            let changes =
                |cell: &Point| work.brief.rule.changes(self.background.code(cell.x as usize, cell.y as usize));
            let seam = Vec::from_iter(zone.points().filter(changes));
            // The reaction has to keep away from it, since its cells will be others once it is welded.
            self.watch(&work.arena, &Vec::from_iter(seam.iter().flat_map(|cell| cell.block())), false, (0, 0));
            self.seam.extend(seam);
        }
        let top = y + 1;
        let watched = &shape.rows[1..shape.height - 1];
        let (duration, absence) = limits(work);
        let member = self.members.len() as u32;
        let first_rows = self.rows.len();
        let start = work.arena.index(x.into(), top.into());
        let shift = u32::from(x % 64);
        for (index, rows) in (start..).step_by(ROWS).zip(watched.chunks(ROWS)) {
            let row = |dy: usize| rows.get(dy).copied().unwrap_or(0);
            self.rows.push(WatchedRows { index, masks: std::array::from_fn(|dy| row(dy) << shift), member });
            if shift as usize + shape.width > 64 {
                let masks = std::array::from_fn(|dy| row(dy) >> (64 - shift));
                self.rows.push(WatchedRows { index: index + work.arena.stride, masks, member });
            }
        }
        let bounds = Rect::new(i64::from(x) + 1, i64::from(y) + 1, shape.width as u64 - 2, shape.height as u64 - 2);
        let has_companion = self.members.len() > members;
        self.members.push(Member {
            bounds,
            placing: Some(placing),
            is_solid: true,
            duration,
            absence,
            first_rows,
            has_companion,
            first_seam,
        });
    }

    #[inline]
    pub fn pop(&mut self, work: &Groundwork) {
        let Some(&Member { placing: Some(placing), has_companion, first_seam, .. }) = self.members.last() else {
            return;
        };
        let shape = &work.shapes[usize::from(placing.shape)];
        self.background.toggle(placing.corner, &shape.rows);
        self.seam.truncate(first_seam);
        let kept = self.members.len() - 1 - usize::from(has_companion);
        self.rows.truncate(self.members[kept].first_rows);
        self.members.truncate(kept);
    }

    /// Takes in the next generation, and returns whether the limits still hold.
    #[inline(always)]
    pub fn observe(&self, differing: &[u64], absences: &mut Absences) -> bool {
        let mut missing = 0;
        for WatchedRows { index, masks, member } in &self.rows {
            let rows = &differing[*index..][..ROWS];
            let changed = rows[0] & masks[0] | rows[1] & masks[1] | rows[2] & masks[2] | rows[3] & masks[3];
            missing |= u64::from(changed != 0) << member;
        }
        for (index, (member, length)) in self.members.iter().zip(&mut absences.lengths).enumerate() {
            *length = (*length + 1) * (missing >> index & 1) as u16;
            absences.transparent |= u64::from(*length > member.duration) << index;
            absences.lost |= u64::from(*length > member.absence) << index;
        }
        absences.missing = missing;
        absences.lost == 0 && absences.transparent.count_ones() <= self.allowance
    }
}

/// For how long a catalyst may be absent, and for how long if it is transparent.
fn limits(work: &Groundwork) -> (u16, u16) {
    let brief = &work.brief;
    (
        brief.duration as u16,
        if brief.transparent > 0 { brief.absence.max(brief.duration) } else { brief.duration } as u16,
    )
}
