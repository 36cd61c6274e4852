//! Splitting islands into objects, without trying all subsets of them.
//!
//! A split gives each island a colour, so that no contact sees a birth in any one colour.
//!
//! 1. Two islands that are alone at a contact, where one of them would cause a birth, always have one colour. Joining
//!    such pairs leaves few *clumps*.
//! 2. The largest clump is the anchor. Each other clump in turn is put on trial: it is given a second colour, and
//!    backtracking recolours only those clumps that a birth forces it to look at.
//! 3. If the trial succeeds, the recoloured clumps come off, and each colour is split further by itself. If it fails,
//!    the clump is bound to the anchor for good, which shortens its neighbours' trials.
//!
//! A trial may use any number of colours, since there are still lifes that split in three or four but not in two.

use super::{
    islands::{CrowdedCell, Islands},
    sets::Sets,
};
use crate::life::Rule;

/// The contacts that a trial may examine at first. Those that need more are tried again after the easy ones.
const FIRST_ALLOWANCE: u64 = 1 << 8;
/// The contacts that all trials together may examine, beyond `FIRST_ALLOWANCE` for each clump: a fifth of a second.
const TOTAL_ALLOWANCE: u64 = 1 << 22;
/// Keeps the recursion within a small stack.
const MAX_TRIAL_CLUMPS: usize = 1000;
/// Joining pairs makes new pairs, but later sweeps find too few to pay.
const PAIR_SWEEPS: usize = 4;

/// The colour of the anchor, and of every clump that has not been looked at.
const ANCHOR: u32 = 0;

pub(super) struct Split {
    /// The part of each island. Each part does alone what it does in the whole.
    pub of_island: Vec<u32>,
    pub count: usize,
    /// Whether every part is proven strict. If not, the allowance ran out.
    pub is_complete: bool,
}

impl Split {
    pub fn find(islands: &Islands, rule: &Rule) -> Self {
        let clumps = join_pairs(islands, rule);
        let (count, clump_of) = (clumps.count(), clumps.into_labels());
        if count <= 1 {
            return Self { of_island: clump_of, count, is_complete: true };
        }
        let mut clumps = vec![Clump::default(); count];
        islands.of_cell.iter().for_each(|&island| clumps[clump_of[island as usize] as usize].cells += 1);
        let contacts: Vec<CrowdedCell> = (islands.contacts.iter())
            .map(|contact| contact.map(|island| Some(clump_of[island? as usize])))
            .filter(|contact| shares(contact).nth(1).is_some())
            .collect();
        for contact in &contacts {
            shares(contact).for_each(|(clump, _)| clumps[clump as usize].contacts.push(contact));
        }
        let allowance = TOTAL_ALLOWANCE + FIRST_ALLOWANCE * count as u64;
        let mut splitter = Splitter { rule, clumps, parts: 1, trail: Vec::new(), allowance, trial_allowance: 0 };
        let (mut waiting, mut is_complete) = (vec![(0..count as u32).collect::<Vec<_>>()], true);
        while let Some(part) = waiting.pop() {
            is_complete &= splitter.pare(part, &mut waiting);
        }
        let of_island = clump_of.iter().map(|&clump| splitter.clumps[clump as usize].part).collect();
        Self { of_island, count: splitter.parts as usize, is_complete }
    }
}

/// Each distinct member of a contact, with the neighbourhood code that its cells alone make.
fn shares(contact: &CrowdedCell) -> impl Iterator<Item = (u32, usize)> {
    let cells_of = |member| (0..9).map(|bit| usize::from(contact[bit] == member) << bit).sum::<usize>();
    let mut left = 511 & !cells_of(None);
    std::iter::from_fn(move || {
        let member = *contact.get(left.trailing_zeros() as usize)?;
        let code = cells_of(member);
        left &= !code;
        Some((member?, code))
    })
}

fn join_pairs(islands: &Islands, rule: &Rule) -> Sets {
    let mut clumps = Sets::new(islands.count);
    for _ in 0..PAIR_SWEEPS {
        let before = clumps.count();
        for contact in &islands.contacts {
            let contact = contact.map(|island| Some(clumps.find(island?)));
            let mut shares = shares(&contact);
            if let (Some(a), Some(b), None) = (shares.next(), shares.next(), shares.next())
                && (rule.next(a.1) || rule.next(b.1))
            {
                clumps.join(a.0, b.0);
            }
        }
        if clumps.count() == before || clumps.count() == 1 {
            break;
        }
    }
    clumps
}

#[derive(Clone, Default)]
struct Clump<'a> {
    cells: u32,
    contacts: Vec<&'a CrowdedCell>,
    part: u32,
    /// Set if the clump is bound to its part's anchor, or coloured by the trial under way.
    colour: Option<u32>,
}

/// What a colouring does to the contacts.
enum Births {
    None,
    /// There is a birth among clumps that all have their colours.
    Certain,
    /// There is a birth unless this uncoloured clump, or one of so many others, leaves the anchor.
    Unless {
        suspect: u32,
        others: usize,
    },
}

/// A trial used up its allowance.
struct TooHard;

struct Splitter<'a> {
    rule: &'a Rule,
    clumps: Vec<Clump<'a>>,
    parts: u32,
    /// The clumps that the trial under way has coloured.
    trail: Vec<u32>,
    allowance: u64,
    trial_allowance: u64,
}

impl Splitter<'_> {
    /// Takes off a part whatever can come off, and adds that to `waiting`. Returns whether the rest is proven strict.
    fn pare(&mut self, mut unsettled: Vec<u32>, waiting: &mut Vec<Vec<u32>>) -> bool {
        let anchor =
            *unsettled.iter().max_by_key(|&&clump| self.clumps[clump as usize].cells).expect("no part is empty");
        let part = self.clumps[anchor as usize].part;
        let is_unsettled = |clump: &Clump| clump.part == part && clump.colour.is_none();
        self.clumps[anchor as usize].colour = Some(ANCHOR);
        let mut trial_allowance = FIRST_ALLOWANCE;
        loop {
            unsettled.retain(|&clump| is_unsettled(&self.clumps[clump as usize]));
            if unsettled.is_empty() || self.allowance == 0 {
                return unsettled.is_empty();
            }
            let mut queue = unsettled.clone();
            queue.extend(self.neighbours(anchor));
            while let Some(clump) = queue.pop() {
                if !is_unsettled(&self.clumps[clump as usize]) {
                    continue;
                }
                match self.try_to_free(clump, trial_allowance) {
                    Ok(true) => waiting.extend(self.take_off_trail()),
                    Ok(false) => {
                        self.clumps[clump as usize].colour = Some(ANCHOR);
                        queue.extend(self.neighbours(clump));
                    }
                    Err(TooHard) => self.trail.drain(..).for_each(|clump| self.clumps[clump as usize].colour = None),
                }
            }
            trial_allowance = trial_allowance.saturating_mul(8);
        }
    }

    fn neighbours(&self, clump: u32) -> impl Iterator<Item = u32> {
        let members = self.clumps[clump as usize].contacts.iter().flat_map(|contact| shares(contact));
        members.map(|(member, _)| member).filter(|&member| self.clumps[member as usize].colour.is_none())
    }

    /// Whether some split parts the clump from the anchor. If so, it is left on the trail.
    fn try_to_free(&mut self, clump: u32, allowance: u64) -> Result<bool, TooHard> {
        let allowance = allowance.min(self.allowance);
        self.trial_allowance = allowance;
        let verdict = self.try_colour(clump, ANCHOR + 1, ANCHOR + 1);
        self.allowance -= allowance - self.trial_allowance;
        verdict
    }

    /// Whether the trial can succeed with this clump in this colour. The colours in use end at `last_colour`.
    fn try_colour(&mut self, clump: u32, colour: u32, last_colour: u32) -> Result<bool, TooHard> {
        self.clumps[clump as usize].colour = Some(colour);
        self.trail.push(clump);
        match self.look_for_births()? {
            Births::None => return Ok(true),
            Births::Certain => {}
            Births::Unless { suspect, .. } => {
                for colour in (ANCHOR + 1..=last_colour).rev().chain([ANCHOR, last_colour + 1]) {
                    if self.try_colour(suspect, colour, last_colour.max(colour))? {
                        return Ok(true);
                    }
                }
            }
        }
        self.clumps[clump as usize].colour = None;
        self.trail.pop();
        Ok(false)
    }

    /// Of the births that the colouring causes, the one with the fewest uncoloured clumps.
    fn look_for_births(&mut self) -> Result<Births, TooHard> {
        let part = self.clumps[self.trail[0] as usize].part;
        let mut tightest = Births::None;
        let recoloured = self.trail.iter().rev().map(|&clump| &self.clumps[clump as usize]);
        for contact in recoloured.filter(|clump| clump.colour != Some(ANCHOR)).flat_map(|clump| &clump.contacts) {
            self.trial_allowance = self.trial_allowance.checked_sub(1).ok_or(TooHard)?;
            let members = contact.map(|member| member.filter(|&member| self.clumps[member as usize].part == part));
            let colours = members.map(|member| Some(self.clumps[member? as usize].colour.unwrap_or(ANCHOR)));
            if shares(&colours).any(|(_, code)| self.rule.next(code)) {
                let mut suspects =
                    shares(&members).map(|(clump, _)| clump).filter(|&c| self.clumps[c as usize].colour.is_none());
                let Some(suspect) = suspects.next() else { return Ok(Births::Certain) };
                let others = suspects.count();
                if !matches!(tightest, Births::Unless { others: fewest, .. } if fewest <= others) {
                    tightest = Births::Unless { suspect, others };
                }
            }
        }
        if self.trail.len() >= MAX_TRIAL_CLUMPS { Err(TooHard) } else { Ok(tightest) }
    }

    /// Makes a new part of each colour on the trail, and returns their clumps.
    fn take_off_trail(&mut self) -> Vec<Vec<u32>> {
        let mut parts: Vec<Vec<u32>> = Vec::new();
        for number in self.trail.drain(..) {
            let clump = &mut self.clumps[number as usize];
            if let Some(colour) = clump.colour.take().filter(|&colour| colour != ANCHOR) {
                parts.resize(parts.len().max(colour as usize), Vec::new());
                parts[colour as usize - 1].push(number);
                clump.part = self.parts + colour - 1;
            }
        }
        self.parts += parts.len() as u32;
        parts
    }
}
