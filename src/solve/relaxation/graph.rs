//! The clusters of a relaxation and the links between them, as they are first made from a system's tables.

use std::sync::{Arc, Mutex, MutexGuard};

use rustc_hash::FxHashMap;

use crate::solve::{
    MAX_INPUTS, Neighbours, System, TruthTable, Variable,
    tuning::{LANE_CLUSTERS, WAVES_PER_LANE},
};

/// Costs and messages are integers, in this many parts of a unit of weight, so that a bound is exact.
pub(super) const UNIT: i32 = 1 << 16;

/// The most links of a cluster.
pub(super) const PORTS: usize = 4;

#[derive(Clone)]
pub(super) struct Graph {
    /// The system's variables that it decides. Clusters name them by their places here.
    pub variables: Vec<Variable>,
    /// Wave by wave. A wave has a few lanes, side by side, with no link between them, so they can work at once.
    pub clusters: Vec<Cluster>,
    /// For each wave, where its first cluster is, and how many each of its lanes has.
    pub waves: Vec<(usize, Vec<usize>)>,
    /// The clusters in the layout's order, which agrees with that of the waves on every link.
    pub sweep: Vec<u32>,
    pub links: Vec<Link>,
}

/// A few variables, with a list of the values that they can have together.
#[derive(Clone)]
pub(super) struct Cluster {
    /// Variable `i` is bit `i` of a code.
    pub variables: Vec<u32>,
    /// Alike clusters share them at first, which keeps them in the processor's cache.
    pub rows: Arc<ClusterRows>,
    pub has_first_rows: bool,
    pub ports: Vec<Port>,
    /// What it last gave to the bound.
    pub floor: i32,
    /// How much dearer its second best row was than its best, when that was last looked at.
    pub lead: i32,
}

/// The combinations that a cluster allows, as three columns.
#[derive(Clone, Default)]
pub(super) struct ClusterRows {
    pub codes: Vec<u64>,
    pub costs: Vec<i32>,
    /// For each port, the number that stands for the values of the variables that the link's ends share.
    pub keys: Vec<[u16; PORTS]>,
}

#[derive(Clone, Copy)]
pub(super) struct Port {
    pub link: u32,
    pub leads_onwards: bool,
}

pub(super) struct Link {
    /// The earlier cluster and the later one, each with its port.
    pub ends: [(usize, usize); 2],
    pub is_abreast: bool,
    /// For each key, the cost that the end which spoke last has moved to the other.
    pub message: Mutex<Vec<i32>>,
    /// The message as it was a round trip ago, or nothing if its keys were others then.
    pub earlier: Vec<i32>,
}

/// A copy is only read, so it needs no earlier message.
impl Clone for Link {
    fn clone(&self) -> Self {
        Self { message: Mutex::new(self.message().clone()), earlier: Vec::new(), ..*self }
    }
}

impl Link {
    /// Its ends never work at once, so nobody waits here.
    pub fn message(&self) -> MutexGuard<'_, Vec<i32>> {
        self.message.lock().expect("a panic has already ended the search")
    }
}

/// All that a first cluster's rows depend on.
#[derive(PartialEq, Eq, Hash)]
struct RowsKey {
    /// What the facts leave of the table.
    truth_table: TruthTable,
    /// For each variable: its input, the value that makes that true, and the weight that is charged here.
    inputs: [(u8, bool, u8); MAX_INPUTS],
    variables: usize,
    /// For each port and variable, its bit in the key, if it is shared.
    key_bits: [[u16; MAX_INPUTS]; PORTS],
}

impl RowsKey {
    fn rows(&self) -> ClusterRows {
        let mut rows = ClusterRows::default();
        for table_code in self.truth_table.codes() {
            let (mut code, mut cost, mut keys) = (0, 0, [0; PORTS]);
            for (place, &(input, value, weight)) in self.inputs[..self.variables].iter().enumerate() {
                let is_true = u16::from((table_code >> input & 1 == 1) == value);
                code |= u64::from(is_true) << place;
                cost += i32::from(is_true * u16::from(weight)) * UNIT;
                keys.iter_mut().zip(&self.key_bits).for_each(|(key, bits)| *key |= is_true * bits[place]);
            }
            rows.codes.push(code);
            rows.costs.push(cost);
            rows.keys.push(keys);
        }
        rows
    }
}

/// Makes the graphs of the components of one system.
pub(super) struct GraphBuilder<'a> {
    system: &'a System,
    facts: &'a [Option<bool>],
    /// For each table and variable of the system, its place in its graph.
    table_places: Vec<usize>,
    variable_places: Vec<Option<u32>>,
    known_rows: FxHashMap<RowsKey, Arc<ClusterRows>>,
}

impl<'a> GraphBuilder<'a> {
    /// Variables with facts are left out. No other weighs more than 255.
    pub fn new(system: &'a System, facts: &'a [Option<bool>]) -> Self {
        let (table_places, variable_places) = (vec![0; system.tables.len()], vec![None; system.variables.len()]);
        Self { system, facts, table_places, variable_places, known_rows: FxHashMap::default() }
    }

    /// One cluster for each of these tables, which are in the layout's order.
    pub fn build(&mut self, tables: &[(u32, i64)], neighbours: &[&Neighbours]) -> Graph {
        tables.iter().enumerate().for_each(|(place, &(table, _))| self.table_places[table as usize] = place);
        let (mut variables, mut clusters, mut keys) = (Vec::new(), Vec::new(), Vec::new());
        let no_rows = Arc::new(ClusterRows::default());
        for &(table, _) in tables {
            let (members, key) = self.describe(table, &mut variables);
            clusters.push(Cluster {
                variables: members,
                rows: no_rows.clone(),
                has_first_rows: true,
                ports: Vec::new(),
                floor: 0,
                lead: 0,
            });
            keys.push(key);
        }
        let mut links = Vec::new();
        for &&Neighbours { tables, is_abreast } in neighbours {
            let [a, b] = tables.map(|table| self.table_places[table as usize]);
            let ends = [a.min(b), a.max(b)].map(|end| (end, clusters[end].ports.len()));
            let mut size = 1;
            for (place, variable) in clusters[ends[0].0].variables.iter().enumerate() {
                if let Some(other_place) = clusters[ends[1].0].variables.iter().position(|other| other == variable) {
                    keys[ends[0].0].key_bits[ends[0].1][place] = size;
                    keys[ends[1].0].key_bits[ends[1].1][other_place] = size;
                    size *= 2;
                }
            }
            if size > 1 {
                for ((end, _), leads_onwards) in ends.into_iter().zip([true, false]) {
                    clusters[end].ports.push(Port { link: links.len() as u32, leads_onwards });
                }
                links.push(Link { ends, is_abreast, message: Mutex::new(vec![0; size.into()]), earlier: Vec::new() });
            }
        }
        for (cluster, key) in clusters.iter_mut().zip(keys) {
            cluster.rows = Arc::clone(self.known_rows.entry(key).or_insert_with_key(|key| Arc::new(key.rows())));
        }
        in_waves(variables, clusters, links, &Vec::from_iter(tables.iter().map(|&(_, along)| along)))
    }

    /// A table's variables without facts. Each one's weight is charged to the first table that has it.
    fn describe(&mut self, table: u32, variables: &mut Vec<Variable>) -> (Vec<u32>, RowsKey) {
        let table = &self.system.tables[table as usize];
        let (mut truth_table, mut inputs) = (*self.system.truth_table_of(table), [(0, false, 0); MAX_INPUTS]);
        let mut members = Vec::with_capacity(MAX_INPUTS);
        for (input, literal) in table.inputs().iter().enumerate() {
            let variable = literal.variable() as usize;
            if let Some(fact) = self.facts[variable] {
                truth_table = truth_table.with_input(input, fact == literal.value());
                continue;
            }
            let mut weight = 0;
            let place = *self.variable_places[variable].get_or_insert_with(|| {
                weight = self.system.last_objective()[variable] as u8;
                variables.push(variable as Variable);
                variables.len() as u32 - 1
            });
            inputs[members.len()] = (input as u8, literal.value(), weight);
            members.push(place);
        }
        let key = RowsKey { truth_table, inputs, variables: members.len(), key_bits: Default::default() };
        (members, key)
    }
}

/// Cuts the front into lanes by the clusters' places `along` it, and the sweep into waves. Each lane runs a wave behind
/// the one that it has links from.
fn in_waves(variables: Vec<Variable>, clusters: Vec<Cluster>, mut links: Vec<Link>, along: &[i64]) -> Graph {
    let (count, lanes, mut sorted) = (clusters.len(), 2 + clusters.len() / 2 / LANE_CLUSTERS * 2, along.to_vec());
    sorted.sort_unstable();
    let mut turns = Vec::<(usize, usize)>::new();
    for (place, cluster) in clusters.iter().enumerate() {
        let lane = sorted.partition_point(|&other| other < along[place]) * lanes / count;
        let earlier = cluster.ports.iter().filter(|port| !port.leads_onwards);
        let earlier = earlier.map(|port| turns[links[port.link as usize].ends[0].0]);
        let after = earlier.map(|(wave, their_lane)| wave + usize::from(their_lane != lane));
        turns.push((after.fold(place * lanes * WAVES_PER_LANE / count, usize::max), lane));
    }
    let mut numbered = Vec::from_iter(clusters.into_iter().enumerate());
    numbered.sort_by_key(|&(place, _)| turns[place]);
    let (mut sweep, mut waves) = (vec![0; count], Vec::new());
    for (new_place, &(place, _)) in numbered.iter().enumerate() {
        let (wave, lane) = turns[place];
        sweep[place] = new_place as u32;
        waves.resize_with(wave + 1, || (new_place, vec![0; lanes]));
        waves[wave].1[lane] += 1;
    }
    links.iter_mut().flat_map(|link| &mut link.ends).for_each(|(end, _)| *end = sweep[*end] as usize);
    Graph { variables, clusters: numbered.into_iter().map(|(_, cluster)| cluster).collect(), waves, sweep, links }
}
