//! Moving costs along the links, to raise the bound: Kolmogorov's sequential tree-reweighted message passing.
//!
//! A *pass* visits the clusters onwards or backwards. A cluster adds the messages on all its links to its rows' costs,
//! gives the least of these sums to the bound, and shares out what is left among the clusters that the pass has yet
//! to visit. Whatever one end of a link gives up for a key, the other takes on, so no solution's cost changes, and
//! no row is left with less than nothing. So the sum of what the clusters gave in one pass is a lower bound.

use std::{
    array,
    cell::RefCell,
    sync::{Arc, MutexGuard},
};

use rayon::prelude::*;

use super::graph::{Cluster, ClusterRows, Graph, Link, PORTS, UNIT};
use crate::solve::tuning::{MOMENTUM, ROWS_PER_WORK, SHARED_ROWS};

/// The largest message, which a key gets if no row has it. Sums of five of these cannot overflow.
const MOST: i32 = 1 << 27;

thread_local! {
    /// Room for the sum of each row, and for the least sum of each key.
    static SCRATCH: RefCell<[Vec<i32>; 2]> = RefCell::default();
}

#[derive(Clone, Copy)]
pub(super) struct Pass {
    pub is_onwards: bool,
    /// If given, the pass also drops the rows that are more than this much dearer than their cluster's best.
    pub slack: Option<i32>,
}

impl Graph {
    /// Visits the clusters of one wave, and returns the work.
    pub fn visit_wave(&mut self, wave: usize, pass: Pass) -> u64 {
        let ((first, sizes), links) = (&self.waves[wave], &self.links);
        let mut rest = &mut self.clusters[*first..];
        let mut lanes = Vec::from_iter(sizes.iter().filter_map(|&size| rest.split_off_mut(..size)));
        let rows: usize = lanes.iter().flat_map(|lane| lane.iter()).map(|one| one.rows.costs.len() + 64).sum();
        let visit = |lane: &mut &mut [Cluster]| {
            SCRATCH.with_borrow_mut(|scratch| match pass.is_onwards {
                true => lane.iter_mut().for_each(|cluster| cluster.visit(links, pass, scratch)),
                false => lane.iter_mut().rev().for_each(|cluster| cluster.visit(links, pass, scratch)),
            });
        };
        if rows < SHARED_ROWS {
            lanes.iter_mut().for_each(visit)
        } else {
            lanes.par_iter_mut().for_each(visit)
        }
        1 + rows as u64 / ROWS_PER_WORK
    }

    /// Between round trips, moves each message on in the direction that it has been going. The next pass
    /// gives a true bound whatever the messages are.
    pub fn extrapolate(&mut self) {
        self.links.par_iter_mut().with_min_len(256).for_each(|Link { message, earlier, .. }| {
            let message = message.get_mut().expect("a panic has already ended the search");
            if earlier.is_empty() {
                earlier.clone_from(message);
            }
            for (now, earlier) in message.iter_mut().zip(earlier) {
                let change = *now - std::mem::replace(earlier, *now);
                *now = (*now + if change.abs() < 4 * UNIT { (change * MOMENTUM) >> 4 } else { 0 }).clamp(-MOST, MOST);
            }
        });
    }

    /// After a whole pass, a cost that no solution is below. `None` if no solution is left.
    pub fn bound(&self) -> Option<i64> {
        self.clusters.iter().map(|cluster| (!cluster.rows.costs.is_empty()).then_some(i64::from(cluster.floor))).sum()
    }
}

impl Cluster {
    pub fn messages<'a>(&self, links: &'a [Link]) -> [Option<MutexGuard<'a, Vec<i32>>>; PORTS] {
        array::from_fn(|port| self.ports.get(port).map(|port| links[port.link as usize].message()))
    }

    fn visit(&mut self, links: &[Link], Pass { is_onwards, slack }: Pass, [sums, least]: &mut [Vec<i32>; 2]) {
        let mut messages = self.messages(links);
        let [a, b, c, d] = messages.each_ref().map(|message| message.as_ref().map_or(&[0][..], |message| message));
        sums.clear();
        sums.extend(self.rows.costs.iter().zip(&self.rows.keys).map(|(cost, keys)| {
            let [i, j, k, l] = keys.map(usize::from);
            cost + a[i] + b[j] + c[k] + d[l]
        }));
        self.floor = sums.iter().copied().min().unwrap_or(0);
        if let Some(slack) = slack {
            self.prune(sums, slack);
        }

        let ahead = self.ports.iter().filter(|port| port.leads_onwards == is_onwards).count();
        let halvings = ahead.max(self.ports.len() - ahead).next_power_of_two().ilog2();
        for (port, message) in messages.iter_mut().flatten().enumerate() {
            if self.ports[port].leads_onwards != is_onwards {
                continue;
            }
            least.clear();
            least.resize(message.len(), self.floor + 8 * MOST);
            let least = &mut least[..];
            for (&sum, keys) in sums.iter().zip(&self.rows.keys) {
                let least = &mut least[usize::from(keys[port])];
                *least = sum.min(*least);
            }
            for (message, least) in message.iter_mut().zip(least) {
                *message = (((*least - self.floor) >> halvings) - *message).min(MOST);
            }
        }
    }

    /// A solution with some row costs at least the last pass's bound, and that row's sum above the floor.
    fn prune(&mut self, sums: &mut Vec<i32>, slack: i32) {
        let floor = self.floor;
        let lead = sums.iter().map(|&sum| if sum == floor { MOST } else { sum - floor }).min();
        self.lead = if sums.iter().filter(|&&sum| sum == floor).count() > 1 { 0 } else { lead.unwrap_or(MOST) };
        let kept = sums.iter().filter(|&&sum| sum - floor <= slack).count();
        // Rows that may be shared are cheaper to keep.
        if kept * 8 > sums.len() * if self.has_first_rows { 5 } else { 7 } {
            return;
        }
        fn select<T: Copy + Default>(column: &[T], sums: &[i32], most: i32, kept: usize) -> Vec<T> {
            let (mut selected, mut length) = (vec![T::default(); kept + 1], 0);
            for (&value, &sum) in column.iter().zip(sums) {
                selected[length] = value;
                length += usize::from(sum <= most);
            }
            selected.truncate(kept);
            selected
        }
        let (ClusterRows { codes, costs, keys }, most) = (&*self.rows, floor + slack);
        self.rows = Arc::new(ClusterRows {
            codes: select(codes, sums, most, kept),
            costs: select(costs, sums, most, kept),
            keys: select(keys, sums, most, kept),
        });
        self.has_first_rows = false;
        *sums = select(sums, sums, most, kept);
    }
}
