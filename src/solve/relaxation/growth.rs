//! Tightening a relaxation: a cluster that cannot make up its mind takes in the variables of its next neighbour.
//!
//! Its rows become the pairs of rows that agree. The links stay, but their ends now share more variables, so they
//! must agree on more. Each message is carried over, so the bound goes on from where it was.

use std::sync::{Arc, Mutex};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::graph::{Cluster, ClusterRows, Graph, Link};
use crate::{
    life::ones,
    solve::tuning::{GROWTH_PIECE, UNDECIDED_LEAD},
};

/// One round of growth, which is done in pieces.
pub(super) struct Growth {
    is_abreast: bool,
    /// The most rows that a cluster may come to have, and that all may gain.
    most_rows: usize,
    spare_rows: usize,
    /// For each cluster that has had its turn, whether it grew.
    has_grown: Vec<bool>,
    /// How many links have been given their new keys.
    relinked: usize,
}

impl Growth {
    pub fn new(is_abreast: bool, most_rows: usize, spare_rows: usize) -> Self {
        Self { is_abreast, most_rows, spare_rows, has_grown: Vec::new(), relinked: 0 }
    }

    pub fn is_finished(&self, graph: &Graph) -> bool {
        self.has_grown.len() == graph.clusters.len() && self.relinked == graph.links.len()
    }

    pub fn has_changed_anything(&self) -> bool {
        self.has_grown.contains(&true)
    }

    /// Does a piece, and returns its work.
    pub fn step(&mut self, graph: &mut Graph) -> u64 {
        if self.has_grown.len() < graph.clusters.len() { self.join_some(graph) } else { self.relink_some(graph) }
    }

    /// A cluster takes in only a later one, which is then still as it was.
    fn join_some(&mut self, graph: &mut Graph) -> u64 {
        let first = self.has_grown.len();
        let piece = &graph.clusters[first..graph.clusters.len().min(first + GROWTH_PIECE)];
        let most_rows = self.most_rows.min(self.spare_rows);
        let joined = Vec::from_par_iter(piece.par_iter().map(|cluster| {
            let onwards = cluster.ports.iter().filter(|port| port.leads_onwards);
            let mut links = onwards.map(|port| &graph.links[port.link as usize]);
            let link = links.find(|link| link.is_abreast == self.is_abreast)?;
            let neighbour = &graph.clusters[link.ends[1].0];
            (cluster.lead.min(neighbour.lead) < UNDECIDED_LEAD).then(|| join(cluster, neighbour, link, most_rows))?
        }));
        let mut work = 1;
        for (cluster, joined) in graph.clusters[first..].iter_mut().zip(joined) {
            self.has_grown.push(joined.is_some());
            if let Some((variables, rows)) = joined {
                self.spare_rows = (self.spare_rows + cluster.rows.codes.len()).saturating_sub(rows.codes.len());
                work += 2 + rows.codes.len() as u64 / 100;
                cluster.variables = variables;
                cluster.rows = Arc::new(rows);
                cluster.has_first_rows = false;
            }
        }
        work
    }

    fn relink_some(&mut self, graph: &mut Graph) -> u64 {
        let piece = self.relinked..graph.links.len().min(self.relinked + 2 * GROWTH_PIECE);
        self.relinked = piece.end;
        let changed =
            Vec::from_iter(piece.filter(|&link| graph.links[link].ends.iter().any(|end| self.has_grown[end.0])));
        let relinked =
            Vec::from_par_iter(changed.par_iter().map(|&link| new_keys(&graph.links[link], &graph.clusters)));
        let mut work = 1;
        for (link, (keys, message)) in changed.into_iter().zip(relinked) {
            for (&(cluster, port), keys) in graph.links[link].ends.iter().zip(keys) {
                let rows = Arc::make_mut(&mut graph.clusters[cluster].rows);
                work += 2 + keys.len() as u64 / 200;
                rows.keys.iter_mut().zip(keys).for_each(|(old, new)| old[port] = new);
            }
            graph.links[link].message = Mutex::new(message);
            graph.links[link].earlier = Vec::new();
        }
        work
    }
}

/// A cluster's variables and rows with its neighbour's taken in, unless that adds nothing or too much.
fn join(cluster: &Cluster, neighbour: &Cluster, link: &Link, most_rows: usize) -> Option<(Vec<u32>, ClusterRows)> {
    let mut variables = cluster.variables.clone();
    variables.extend(neighbour.variables.iter().filter(|variable| !cluster.variables.contains(variable)));
    if variables.len() == cluster.variables.len() || variables.len() > u64::BITS as usize {
        return None;
    }
    let ([(_, port), (_, their_port)], ours, theirs) = (link.ends, &*cluster.rows, &*neighbour.rows);
    // Their codes are sorted by key, by counting.
    let mut starts = vec![0; link.message().len() + 2];
    theirs.keys.iter().for_each(|keys| starts[usize::from(keys[their_port]) + 2] += 1);
    let count: usize = ours.keys.iter().map(|keys| starts[usize::from(keys[port]) + 2]).sum();
    if count > most_rows {
        return None;
    }
    (1..starts.len()).for_each(|key| starts[key] += starts[key - 1]);
    let (projection, mut sorted) = (Projection::new(&neighbour.variables, &variables), vec![0; theirs.codes.len()]);
    for (&code, keys) in theirs.codes.iter().zip(&theirs.keys) {
        let next = &mut starts[usize::from(keys[their_port]) + 1];
        sorted[*next] = projection.apply(code);
        *next += 1;
    }
    let mut rows = ClusterRows {
        codes: Vec::with_capacity(count),
        costs: Vec::with_capacity(count),
        keys: Vec::with_capacity(count),
    };
    for ((&code, &cost), &keys) in ours.codes.iter().zip(&ours.costs).zip(&ours.keys) {
        let key = usize::from(keys[port]);
        for &their_code in &sorted[starts[key]..starts[key + 1]] {
            rows.codes.push(code | their_code);
            rows.costs.push(cost);
            rows.keys.push(keys);
        }
    }
    Some((variables, rows))
}

/// For all the variables that a link's ends share now: the keys of the rows at each end, and the message.
fn new_keys(link: &Link, clusters: &[Cluster]) -> ([Vec<u16>; 2], Vec<i32>) {
    let [(first, port), (second, _)] = link.ends.map(|(cluster, port)| (&clusters[cluster], port));
    let shared = Vec::from_iter(first.variables.iter().copied().filter(|variable| second.variables.contains(variable)));
    // Key 0 is for values that the first end does not have. The next pass rules it out.
    let (old_message, mut message, mut keys) = (link.message(), vec![0], KeyTable::new(shared.len()));
    let projection = Projection::new(&first.variables, &shared);
    let first_keys = Vec::from_iter(first.rows.codes.iter().zip(&first.rows.keys).map(|(&code, old_keys)| {
        let key = keys.slot(projection.apply(code));
        if *key == 0 {
            *key = message.len() as u16;
            message.push(old_message[usize::from(old_keys[port])]);
        }
        *key
    }));
    let projection = Projection::new(&second.variables, &shared);
    let second_keys = Vec::from_iter(second.rows.codes.iter().map(|&code| *keys.slot(projection.apply(code))));
    ([first_keys, second_keys], message)
}

/// From the values of the shared variables to their key, which is 0 at first.
enum KeyTable {
    Dense(Vec<u16>),
    Sparse(FxHashMap<u64, u16>),
}

impl KeyTable {
    fn new(variables: usize) -> Self {
        if variables <= 16 { Self::Dense(vec![0; 1 << variables]) } else { Self::Sparse(FxHashMap::default()) }
    }

    #[inline]
    fn slot(&mut self, code: u64) -> &mut u16 {
        match self {
            Self::Dense(keys) => &mut keys[code as usize],
            Self::Sparse(keys) => keys.entry(code).or_default(),
        }
    }
}

/// Turns codes over one list of variables into codes over another, six bits at a time.
struct Projection(Vec<[u64; 64]>);

impl Projection {
    fn new(from: &[u32], onto: &[u32]) -> Self {
        let table = |variables: &[u32]| {
            let mut table = [0; 64];
            for bit in ones((1 << variables.len()) - 1).map(|bit| bit as usize) {
                let image = onto.iter().position(|&other| other == variables[bit]).map_or(0, |place| 1 << place);
                (0..1 << bit).for_each(|lower| table[1 << bit | lower] = table[lower] | image);
            }
            table
        };
        Self(from.chunks(6).map(table).collect())
    }

    #[inline]
    fn apply(&self, code: u64) -> u64 {
        self.0.iter().fold((0, code), |(image, rest), table| (image | table[rest as usize % 64], rest >> 6)).0
    }
}
