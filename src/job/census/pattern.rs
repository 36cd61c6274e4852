//! The census of one pattern.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use super::batch::check_rule;
use crate::{
    ash::{Ash, Fate, settle_grid, settle_pattern},
    job::Job,
    life::{Pattern, Progress, Result},
    reaction::Sliced,
};

/// The job that runs a pattern until it has settled, and lists its objects.
///
/// ```
/// use still_life::{Census, Job, Pattern};
///
/// let ash = Census::new(&Pattern::example("r-pentomino").unwrap())?.run()?;
/// assert_eq!(ash.lifespan(), Some(1103));
/// assert_eq!(ash.objects[0].to_string(), "8 × block");
/// # Ok::<(), still_life::Error>(())
/// ```
pub struct Census {
    work: Sliced<Result<Ash>>,
    generation: Arc<AtomicU64>,
    ash: Option<Result<Ash>>,
}

impl Census {
    /// On the pattern's own grid and under its own rule, which must not have B0.
    pub fn new(pattern: &Pattern) -> Result<Self> {
        let rule = pattern.rule();
        let topology = pattern.topology();
        check_rule(&rule)?;
        let cells = pattern.strips()?.into_owned();
        let generation = Arc::<AtomicU64>::default();
        let reached = generation.clone();
        let work = Sliced::new(move |meter| async move {
            let report = |now| _ = reached.fetch_max(now, Relaxed);
            match topology.grid() {
                Some(_) => settle_grid(&cells, rule, topology, &meter, report).await,
                None => Ok(settle_pattern(&cells, rule, &meter, report).await),
            }
        });
        Ok(Self { work, generation, ash: None })
    }
}

impl Job for Census {
    type Output = Ash;

    fn advance(&mut self, work: u64) -> Progress {
        if self.ash.is_none() {
            self.ash = self.work.advance(work);
        }
        let detail = Some(format!("generation {}", self.generation.load(Relaxed)));
        Progress { finished: self.ash.is_some(), detail, ..Progress::default() }
    }

    fn finish(self) -> Result<Ash> {
        self.ash.unwrap_or_else(|| Ok(Ash::unknown(Fate::Unknown, self.generation.load(Relaxed))))
    }
}
