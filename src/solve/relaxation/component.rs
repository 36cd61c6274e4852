//! The work on one component of a relaxation: passes, with a beam now and then, and growth when they stall.

use super::{
    beam::Beam,
    graph::{Graph, UNIT},
    growth::Growth,
    messages::Pass,
};
use crate::{
    life::Random,
    solve::{
        Variable,
        tuning::{
            BEAM_PATHS_PER_WORK, FIRST_CLUSTER_ROWS, FIRST_TRIPS, HASTY_BEAM_WIDTH, HASTY_TRIPS, MAX_BEAM_CHOICES,
            MAX_BEAM_WIDTH, MAX_CLUSTER_ROWS, MAX_ROWS, PATIENT_TRIPS,
        },
    },
};

/// A greater slack counts as this, so that sums cannot overflow.
const MAX_SLACK: i32 = 1 << 28;

pub(super) struct Component {
    graph: Graph,
    /// The least cost of a solution that is known, and one that was found here and has yet to be collected.
    pub best: u64,
    pub found: Option<Vec<bool>>,
    /// In parts of a unit, a cost that no solution better than the best is below.
    bound: i64,
    /// The bound after each round trip, a pass onwards and a pass back, since the last growth.
    trips: Vec<i64>,
    task: ComponentTask,
    /// Whether a beam is under way. It is out of its place while it works.
    is_beaming: bool,
    beam: Option<Box<BeamRun>>,
    /// The work of passes and growth, in all and since the last beam.
    work: u64,
    work_since_beam: u64,
    /// The rounds of growth, and how many of the latest have changed nothing.
    growths: u32,
    idle_growths: u32,
    most_rows: usize,
    beam_width: usize,
    widest_beam: usize,
    /// Whether it ends at its first solution, or after a few beams.
    is_hasty: bool,
    random: Random,
}

enum ComponentTask {
    /// With the number of waves that it has visited.
    Passing(Pass, usize),
    /// Until the beam has ended.
    Waiting,
    Growing(Growth),
    Done,
}

/// A beam cannot be shared between threads, so it has a copy of the graph, and passes go on beside it.
struct BeamRun {
    beam: Beam,
    graph: Graph,
    /// That of the pass that it follows.
    bound: i64,
}

impl BeamRun {
    fn advance(&mut self, work: u64) -> u64 {
        let mut done = 0;
        while done < work && !self.beam.is_finished(&self.graph) {
            done += self.beam.step(&self.graph);
        }
        done
    }
}

const NEW_TRIP: ComponentTask = ComponentTask::Passing(Pass { is_onwards: true, slack: None }, 0);

impl Component {
    /// It gets its share of the memory, among this many clusters in all.
    pub fn new(graph: Graph, all_clusters: usize, is_hasty: bool, random: Random) -> Self {
        Self {
            most_rows: MAX_ROWS / all_clusters * graph.clusters.len(),
            widest_beam: (MAX_BEAM_CHOICES / all_clusters).min(MAX_BEAM_WIDTH),
            graph,
            best: u64::MAX,
            found: None,
            bound: 0,
            trips: Vec::new(),
            task: NEW_TRIP,
            is_beaming: false,
            beam: None,
            work: 0,
            work_since_beam: 0,
            growths: 0,
            idle_growths: 0,
            beam_width: 0,
            is_hasty,
            random,
        }
    }

    pub fn variables(&self) -> &[Variable] {
        &self.graph.variables
    }

    pub fn size(&self) -> u64 {
        self.graph.clusters.len() as u64
    }

    /// No solution costs less.
    pub fn bound(&self) -> u64 {
        (self.bound as u64).div_ceil(UNIT as u64).min(self.best)
    }

    pub fn is_finished(&self) -> bool {
        matches!(self.task, ComponentTask::Done) || self.bound() == self.best
    }

    /// Whether only a beam is at work, which leaves a thread idle.
    pub fn is_in_beam(&self) -> bool {
        matches!(self.task, ComponentTask::Waiting)
    }

    /// How far above a bound a solution can be that is better than the best.
    fn slack(&self, bound: i64) -> i32 {
        ((self.best as i64 - 1) * i64::from(UNIT) - bound).clamp(0, MAX_SLACK.into()) as i32
    }

    /// Works until it has done this much or has found a solution, and returns the work.
    pub fn advance(&mut self, work: u64) -> u64 {
        let mut done = 0;
        while done < work && !self.is_finished() && self.found.is_none() {
            let left = work - done;
            let Some(mut run) = self.beam.take() else {
                done += self.step();
                continue;
            };
            let (searched, passed) = rayon::join(|| run.advance(left), || self.pass_beside_beam(left));
            done += searched + passed;
            if run.beam.is_finished(&run.graph) { self.after_beam(&run) } else { self.beam = Some(run) }
        }
        done
    }

    fn pass_beside_beam(&mut self, work: u64) -> u64 {
        let mut done = 0;
        while done < work && !self.is_finished() && !matches!(self.task, ComponentTask::Waiting) {
            done += self.step();
        }
        done
    }

    fn step(&mut self) -> u64 {
        let work = match &mut self.task {
            ComponentTask::Passing(pass, visited) => {
                let (pass, waves) = (*pass, self.graph.waves.len());
                let work = self.graph.visit_wave(if pass.is_onwards { *visited } else { waves - 1 - *visited }, pass);
                *visited += 1;
                if *visited == waves {
                    self.after_pass(pass);
                }
                work
            }
            ComponentTask::Growing(growth) => {
                let work = growth.step(&mut self.graph);
                if growth.is_finished(&self.graph) {
                    self.idle_growths = if growth.has_changed_anything() { 0 } else { self.idle_growths + 1 };
                    self.growths += 1;
                    self.trips = Vec::new();
                    self.task = NEW_TRIP;
                }
                work
            }
            ComponentTask::Waiting | ComponentTask::Done => 0,
        };
        self.work += work;
        self.work_since_beam += work;
        work
    }

    fn after_pass(&mut self, pass: Pass) {
        let Some(bound) = self.graph.bound() else {
            self.bound = i64::MAX;
            return;
        };
        self.bound = self.bound.max(bound);
        if pass.is_onwards {
            let is_pruning = self.trips.len() % 2 == 1;
            let slack = Some(self.slack(bound)).filter(|&slack| is_pruning && slack < MAX_SLACK);
            self.task = ComponentTask::Passing(Pass { is_onwards: false, slack }, 0);
            return;
        }
        self.trips.push(bound);
        let is_beam_due = match (self.is_hasty, self.has_stalled()) {
            (true, _) => self.trips.len() >= HASTY_TRIPS,
            (false, true) => 4 * self.work_since_beam >= self.work || self.has_stopped_growing(),
            (false, false) => 2 * self.work_since_beam >= self.work && self.trips.len() >= FIRST_TRIPS,
        };
        if is_beam_due && !self.is_beaming {
            self.start_beam(bound);
        }
        // A better solution lets more rows be pruned, so they multiply only once the beam has looked for one.
        let waits = self.is_beaming && (self.is_hasty || self.has_stopped_growing() || self.has_stalled());
        self.task = if waits { ComponentTask::Waiting } else { self.trip_or_growth() };
    }

    fn has_stopped_growing(&self) -> bool {
        self.idle_growths >= 2
    }

    fn start_beam(&mut self, bound: i64) {
        let earned = std::mem::take(&mut self.work_since_beam);
        let spare_work = if self.is_hasty { 2 * self.work } else { earned };
        let affordable = (earned * BEAM_PATHS_PER_WORK / self.size()) as usize;
        let width = match (self.is_hasty, self.has_stopped_growing()) {
            (true, _) => HASTY_BEAM_WIDTH,
            (false, true) => affordable.max(2 * self.beam_width),
            (false, false) => affordable,
        };
        self.beam_width = width.clamp(1, self.widest_beam);
        let slack = self.slack(bound);
        let beam = Beam::new(&self.graph, self.beam_width, slack, spare_work, || self.random.word());
        self.is_beaming = true;
        self.beam = Some(Box::new(BeamRun { beam, graph: self.graph.clone(), bound }));
    }

    fn after_beam(&mut self, &BeamRun { ref beam, ref graph, bound }: &BeamRun) {
        self.is_beaming = false;
        let (solution, least_dropped) = (beam.solution(graph), beam.least_dropped);
        let least = solution.as_ref().map_or(least_dropped, |&(_, residual)| least_dropped.min(residual));
        self.bound = self.bound.max(bound + least);
        let is_enough = self.is_hasty && (solution.is_some() || self.trips.len() >= HASTY_TRIPS + 2);
        if let Some((values, residual)) = solution {
            self.best = self.best.min((bound + residual) as u64 / UNIT as u64);
            self.found = Some(values);
        }
        let is_spent = self.has_stopped_growing() && self.beam_width == self.widest_beam;
        if is_enough || is_spent {
            self.task = ComponentTask::Done;
        } else if matches!(self.task, ComponentTask::Waiting) {
            self.task = self.trip_or_growth();
        }
    }

    /// Whether some more round trips, at the present rate, would neither close the gap nor gain two units.
    fn has_stalled(&self) -> bool {
        let [.., earlier, _, now] = self.trips[..] else { return false };
        let wanted = i64::from(self.slack(now).min(2 * UNIT));
        // After an even number, the clusters have just measured their leads.
        let is_time = !self.is_hasty && self.trips.len() > FIRST_TRIPS && self.trips.len().is_multiple_of(2);
        is_time && (now - earlier) * PATIENT_TRIPS / 2 <= wanted
    }

    fn trip_or_growth(&mut self) -> ComponentTask {
        if !self.has_stalled() {
            self.graph.extrapolate();
            return NEW_TRIP;
        }
        let rows: usize = self.graph.clusters.iter().map(|cluster| cluster.rows.codes.len()).sum();
        let most_each = (FIRST_CLUSTER_ROWS << (self.growths / 2).min(8)).min(MAX_CLUSTER_ROWS);
        ComponentTask::Growing(Growth::new(
            self.growths.is_multiple_of(2),
            most_each,
            self.most_rows.saturating_sub(rows),
        ))
    }
}
