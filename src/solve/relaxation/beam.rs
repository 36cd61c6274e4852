//! Turning a relaxation into solutions: dynamic programming across its clusters, keeping only the best paths.
//!
//! After a backward pass each row has a *residual*, its cost with the messages counted, which is never negative. A
//! solution costs the bound and the residuals of its rows. The messages have brought costs forward, so a path's
//! residuals so far foretell well how it will end.
//!
//! A path chooses a row of each cluster in turn. Its *state* is the values of the variables that later clusters have
//! too, and of paths with the same state only the cheapest is kept. The least residual of a path that is dropped for
//! want of room is a bound in its turn, and if none is dropped the search is exhaustive.
//!
//! A narrow beam often meets a dead end some way after it has dropped the paths that avoid it. Then it goes back to a
//! checkpoint, and takes that stretch again with more room.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::graph::{Cluster, Graph};
use crate::{
    life::ones,
    solve::tuning::{MAX_BEAM_WIDTH, MAX_WIDENINGS},
};

pub(super) struct Beam {
    width: usize,
    /// Paths with a greater residual are of no interest.
    slack: i32,
    /// No solution has a smaller residual, unless this search finds it.
    pub least_dropped: i64,
    /// For each variable, its place in a state.
    slots: Vec<Slot>,
    /// For each bit of a state, a random number. A state's hash is those of its set bits, combined.
    salts: Vec<u64>,
    words: usize,
    paths: Vec<Path>,
    /// Their states, one after another.
    states: Vec<u64>,
    /// For each depth so far and each of its paths, the path that it came from and the row that it chose.
    choices: Vec<Vec<(u16, u16)>>,
    /// The paths and states at the latest multiples of `stride` clusters, which is about the length of the front.
    checkpoints: VecDeque<(usize, Vec<Path>, Vec<u64>)>,
    stride: usize,
    /// The depth of the latest dead end, and how many times the beam has been widened to get past it.
    dead_end: (usize, u32),
    /// The work that may yet be spent on stretches that are taken again.
    spare_work: u64,
}

#[derive(Clone, Copy)]
struct Slot {
    bit: u32,
    /// The depths in the sweep of the first and the last cluster that have the variable.
    first: u32,
    last: u32,
}

#[derive(Clone, Copy, Default)]
struct Path {
    residual: i32,
    hash: u64,
    parent: u16,
    row: u16,
}

/// A row that some path can choose.
struct Choice {
    row: u16,
    residual: i32,
    /// What it adds to the hash of a state.
    hash: u64,
}

impl Beam {
    pub fn new(graph: &Graph, width: usize, slack: i32, spare_work: u64, mut salt: impl FnMut() -> u64) -> Self {
        let mut slots = vec![Slot { bit: 0, first: u32::MAX, last: 0 }; graph.variables.len()];
        let sweep = || (0..).zip(&graph.sweep).map(|(depth, &cluster)| (depth, &graph.clusters[cluster as usize]));
        for (depth, cluster) in sweep() {
            cluster.variables.iter().for_each(|&variable| slots[variable as usize].last = depth);
        }
        let (mut vacant, mut bits) = (Vec::new(), 0..);
        for (depth, cluster) in sweep() {
            for &variable in &cluster.variables {
                let slot = &mut slots[variable as usize];
                if slot.first == u32::MAX {
                    slot.first = depth;
                    slot.bit = vacant.pop().or_else(|| bits.next()).unwrap_or_default();
                }
            }
            let members = cluster.variables.iter().map(|&variable| slots[variable as usize]);
            vacant.extend(members.filter(|slot| slot.last == depth).map(|slot| slot.bit));
        }
        let words = (bits.start as usize).div_ceil(64).max(1);
        Self {
            width,
            slack,
            least_dropped: i64::from(slack) + 1,
            slots,
            salts: (0..bits.start).map(|_| salt()).collect(),
            words,
            paths: vec![Path::default()],
            states: vec![0; words],
            choices: Vec::new(),
            checkpoints: VecDeque::new(),
            stride: bits.start as usize / 2 + 1,
            dead_end: (0, 0),
            spare_work,
        }
    }

    pub fn is_finished(&self, graph: &Graph) -> bool {
        self.paths.is_empty() || self.choices.len() == graph.sweep.len()
    }

    /// Once it is finished, the best solution that it found, as the values of the graph's variables, with its residual.
    pub fn solution(&self, graph: &Graph) -> Option<(Vec<bool>, i64)> {
        let (residual, mut path, mut values) = (self.paths.first()?.residual, 0, vec![false; graph.variables.len()]);
        for (choices, &cluster) in self.choices.iter().zip(&graph.sweep).rev() {
            let (cluster, (parent, row)) = (&graph.clusters[cluster as usize], choices[path]);
            let code = cluster.rows.codes[usize::from(row)];
            ones(code).for_each(|bit| values[cluster.variables[bit as usize] as usize] = true);
            path = parent.into();
        }
        Some((values, residual.into()))
    }

    /// Takes the paths through one more cluster, and returns the work.
    pub fn step(&mut self, graph: &Graph) -> u64 {
        let depth = self.choices.len();
        if depth.is_multiple_of(self.stride) {
            self.checkpoints.drain(..self.checkpoints.len().saturating_sub(2 + MAX_WIDENINGS as usize));
            self.checkpoints.push_back((depth, self.paths.clone(), self.states.clone()));
        }
        let widenings = if depth <= self.dead_end.0 { self.dead_end.1 } else { 0 };
        let work = self.extend(graph, (self.width << (2 * widenings)).min(MAX_BEAM_WIDTH));
        self.spare_work = self.spare_work.saturating_sub(if widenings > 0 { work } else { 0 });
        let may_retry = widenings < MAX_WIDENINGS && self.spare_work > 0;
        if self.paths.is_empty() && may_retry && self.least_dropped <= self.slack.into() {
            self.dead_end = (self.dead_end.0.max(depth), widenings + 1);
            self.checkpoints.truncate(self.checkpoints.len().saturating_sub(2 + widenings as usize).max(1));
            let (earlier, paths, states) = self.checkpoints.pop_back().expect("the first depth has a checkpoint");
            self.paths = paths;
            self.states = states;
            self.choices.truncate(earlier);
        }
        work
    }

    fn extend(&mut self, graph: &Graph, width: usize) -> u64 {
        let depth = self.choices.len();
        let cluster = &graph.clusters[graph.sweep[depth] as usize];
        let (mut decided, mut ending, mut bits) = (0u64, 0u64, [0; 64]);
        for (place, &variable) in cluster.variables.iter().enumerate() {
            let Slot { bit, first, last } = self.slots[variable as usize];
            decided |= u64::from((first as usize) < depth) << place;
            ending |= u64::from(last as usize == depth) << place;
            bits[place] = bit as usize;
        }
        let hash_of = |code: u64| ones(code).fold(0, |hash, place| hash ^ self.salts[bits[place as usize]]);

        // Paths that agree on this cluster's decided variables have the same choices.
        let (mut menu_numbers, mut menus) = (FxHashMap::default(), Vec::new());
        let read = Vec::from_iter(ones(decided).map(|place| (place, bits[place as usize])));
        let menu_of = Vec::from_iter(self.states.chunks_exact(self.words).map(|state| {
            let code = read.iter().fold(0, |code, &(place, bit)| code | (state[bit / 64] >> (bit % 64) & 1) << place);
            *menu_numbers.entry(code).or_insert_with(|| {
                menus.push((hash_of(code & ending), Vec::new()));
                menus.len() - 1
            })
        }));
        self.each_row_among(graph, cluster, decided, &menu_numbers, |menu, row, residual| {
            let hash = hash_of(cluster.rows.codes[usize::from(row)] & !decided & !ending);
            let (leaving, choices) = &mut menus[menu];
            choices.push(Choice { row, residual, hash: hash ^ *leaving });
        });

        let mut longer = Vec::with_capacity(2 * self.paths.len());
        for ((parent, path), &menu) in (0..=u16::MAX).zip(&self.paths).zip(&menu_of) {
            for choice in &menus[menu].1 {
                let residual = path.residual + choice.residual;
                if residual <= self.slack {
                    longer.push(Path { residual, hash: path.hash ^ choice.hash, parent, row: choice.row });
                }
            }
        }
        let work = 1 + cluster.rows.codes.len() / 700 + (self.paths.len() + longer.len()) * (8 + self.words) / 256;

        let mut cleared = vec![u64::MAX; self.words];
        ones(ending).map(|place| bits[place as usize]).for_each(|bit| cleared[bit / 64] &= !(1 << (bit % 64)));
        let write_state = |path: &Path, state: &mut [u64]| {
            let old = &self.states[usize::from(path.parent) * self.words..][..self.words];
            state.iter_mut().zip(old).zip(&cleared).for_each(|((word, old), cleared)| *word = old & cleared);
            let added = ones(cluster.rows.codes[usize::from(path.row)] & !decided & !ending);
            added.map(|place| bits[place as usize]).for_each(|bit| state[bit / 64] |= 1 << (bit % 64));
        };
        if ending != 0 {
            let mut pair = vec![0; 2 * self.words];
            merge_alike(&mut longer, |a, b| {
                let (first, second) = pair.split_at_mut(self.words);
                write_state(a, first);
                write_state(b, second);
                first == second
            });
        }
        if longer.len() > width {
            let (_, dropped, _) = longer.select_nth_unstable_by_key(width, |path| (path.residual, path.hash));
            self.least_dropped = self.least_dropped.min(dropped.residual.into());
            longer.truncate(width);
        }
        let mut states = vec![0; longer.len() * self.words];
        longer.iter().zip(states.chunks_exact_mut(self.words)).for_each(|(path, state)| write_state(path, state));
        self.choices.push(longer.iter().map(|path| (path.parent, path.row)).collect());
        self.paths = longer;
        self.states = states;
        work as u64
    }

    /// Calls `visit` for each row whose decided variables have values among those wanted, with their number.
    fn each_row_among(
        &self,
        graph: &Graph,
        cluster: &Cluster,
        decided: u64,
        wanted: &FxHashMap<u64, usize>,
        mut visit: impl FnMut(usize, u16, i32),
    ) {
        // Most rows are not wanted, and a small filter says so sooner than the map.
        let filter_bit = |code: u64| (code.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 52) as usize;
        let mut filter = [0u64; 64];
        wanted.keys().map(|&code| filter_bit(code)).for_each(|bit| filter[bit / 64] |= 1 << (bit % 64));
        let messages = cluster.messages(&graph.links);
        for (row, &code) in cluster.rows.codes.iter().enumerate() {
            let bit = filter_bit(code & decided);
            if filter[bit / 64] >> (bit % 64) & 1 == 1
                && let Some(&number) = wanted.get(&(code & decided))
            {
                let ports = cluster.ports.iter().zip(messages.iter().flatten()).zip(cluster.rows.keys[row]);
                let moved = ports.map(|((port, message), key)| match port.leads_onwards {
                    true => message[usize::from(key)],
                    false => -message[usize::from(key)],
                });
                let residual = cluster.rows.costs[row] + moved.sum::<i32>() - cluster.floor;
                if residual <= self.slack {
                    visit(number, row as u16, residual);
                }
            }
        }
    }
}

/// Of the paths that have the same state, keeps the cheapest.
fn merge_alike(paths: &mut Vec<Path>, mut have_same_state: impl FnMut(&Path, &Path) -> bool) {
    const VACANT: u32 = u32::MAX;
    let (mut table, mut kept) = (vec![VACANT; (2 * paths.len()).next_power_of_two()], 0);
    let mask = table.len() - 1;
    for next in 0..paths.len() {
        let (path, mut place) = (paths[next], paths[next].hash as usize & mask);
        loop {
            if table[place] == VACANT {
                table[place] = kept as u32;
                paths[kept] = path;
                kept += 1;
                break;
            }
            let rival = &mut paths[table[place] as usize];
            if rival.hash == path.hash && have_same_state(rival, &path) {
                if path.residual < rival.residual {
                    *rival = path;
                }
                break;
            }
            place = (place + 1) & mask;
        }
    }
    paths.truncate(kept);
}
