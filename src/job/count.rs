//! Counting all still lifes up to some number of cells, whole or in shards.

use crate::{
    census::{Counter, Kind, MAX_COUNTED_CELLS, least_birth},
    job::{Job, Shard, ShardSet, Stream},
    life::{Error, Progress, Result, Rule},
};

/// The cells that the counter tries in a unit of work.
const STEPS_PER_UNIT: u64 = 12;

/// The settings of [`Count`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CountOptions {
    /// The rule.
    pub rule: Rule,
    /// The part of the search to do.
    pub shard: Shard,
    /// Whether to keep what is found for [`Count::take_found`].
    pub list: bool,
}

/// How many still lifes there are, up to rotation and reflection.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// The rule.
    pub rule: Rule,
    /// The part of the search that these counts are of.
    pub shard: Shard,
    /// The number of strict still lifes, indexed by population from 0 to that asked for.
    pub strict: Vec<u64>,
    /// Likewise for pseudo still lifes.
    pub pseudo: Vec<u64>,
    /// The number of branches that were dealt to the shards, which tells one way of splitting from another.
    pub branches: u64,
}

impl Counts {
    /// Counts that were kept elsewhere, such as in a file. Fails unless the two lists are equally long.
    pub fn new(rule: Rule, shard: Shard, branches: u64, strict: Vec<u64>, pseudo: Vec<u64>) -> Result<Self> {
        if strict.len() != pseudo.len() {
            return Err(Error::invalid("the strict and the pseudo counts go up to different populations"));
        }
        Ok(Self { rule, shard, strict, pseudo, branches })
    }

    /// The largest population that was counted.
    pub fn cells(&self) -> usize {
        self.strict.len().saturating_sub(1)
    }
}

/// Shards being added up one by one, so that an error can be laid at the door of the right one.
///
/// ```
/// use still_life::{Count, CountOptions, Job, Shard, ShardSum};
///
/// let (mut sum, mut options) = (ShardSum::default(), CountOptions::default());
/// for number in 1..=3 {
///     options.shard = Shard::new(number, 3)?;
///     sum.add(Count::new(8, &options)?.run()?.expect("it ran to the end"))?;
/// }
/// assert_eq!(sum.total()?.strict[8], 9);
/// # Ok::<(), still_life::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct ShardSum {
    sum: Option<Counts>,
    seen: ShardSet,
}

impl ShardSum {
    /// Fails if the shard is repeated or belongs to another count, and then leaves the sum as it was.
    pub fn add(&mut self, shard: Counts) -> Result<()> {
        let Some(sum) = &mut self.sum else {
            self.seen.add(shard.shard)?;
            self.sum = Some(shard);
            return Ok(());
        };
        let describe =
            |counts: &Counts| format!("{} to {} cells in {} shards", counts.rule, counts.cells(), counts.shard.of());
        let this = describe(&shard);
        let first = describe(sum);
        if this != first {
            return Err(Error::invalid(format!("mismatched shard: it is of {this}, but the first is of {first}")));
        }
        if shard.branches != sum.branches {
            return Err(Error::invalid("mismatched shard: it and the first come from versions that split differently"));
        }
        let added = |ours: &[u64], theirs: &[u64]| {
            let sums = ours.iter().zip(theirs).map(|(ours, &theirs)| ours.checked_add(theirs));
            sums.collect::<Option<Vec<u64>>>().ok_or_else(|| Error::too_large("the counts add up to more than 2^64"))
        };
        let strict = added(&sum.strict, &shard.strict)?;
        let pseudo = added(&sum.pseudo, &shard.pseudo)?;
        self.seen.add(shard.shard)?;
        sum.strict = strict;
        sum.pseudo = pseudo;
        Ok(())
    }

    /// The counts of the whole. If shards are missing, the error lists them all, as Slurm's `--array` takes them.
    pub fn total(self) -> Result<Counts> {
        self.seen.check_whole()?;
        Ok(Counts { shard: Shard::WHOLE, ..self.sum.expect("no shard is missing") })
    }
}

/// The job that enumerates all strict and pseudo still lifes up to some number of cells. Cut short, it gives `None`.
///
/// ```
/// use still_life::{Count, CountOptions, Job};
///
/// let counts = Count::new(8, &CountOptions::default())?.run()?.expect("it ran to the end");
/// assert_eq!((counts.strict[8], counts.pseudo[8]), (9, 1));
/// # Ok::<(), still_life::Error>(())
/// ```
pub struct Count {
    counter: Counter,
    cells: usize,
    options: CountOptions,
}

impl Count {
    /// The largest population that can be asked for.
    pub const MAX_CELLS: usize = MAX_COUNTED_CELLS;

    /// Fails if `cells` is out of range, or if the rule has births on fewer than two neighbours.
    pub fn new(cells: usize, options: &CountOptions) -> Result<Self> {
        let CountOptions { rule, shard, list } = *options;
        if cells == 0 {
            return Err(Error::invalid("count to at least 1 cell"));
        }
        if cells > Self::MAX_CELLS {
            return Err(Error::too_large(format!("cannot count to {cells} cells: the limit is {}", Self::MAX_CELLS)));
        }
        if least_birth(&rule) < 2 {
            let cause =
                "with B0 or B1, cells are born in the empty space around an island, so it is no object by itself";
            return Err(Error::unsupported(format!("cannot count still lifes in {rule}: {cause}")));
        }
        let counter = Counter::new(rule, cells, ((shard.number() - 1).into(), shard.of().into()), list);
        Ok(Self { counter, cells, options: options.clone() })
    }

    /// The kinds and apgcodes found since the last call, if the options ask for a list. Their order is not fixed.
    pub fn take_found(&mut self) -> Vec<(Kind, String)> {
        self.counter.take_found()
    }
}

impl Stream for Count {
    type Item = (Kind, String);

    fn take_found(&mut self) -> Vec<Self::Item> {
        Self::take_found(self)
    }
}

impl Job for Count {
    type Output = Option<Counts>;

    fn advance(&mut self, work: u64) -> Progress {
        self.counter.advance(work.saturating_mul(STEPS_PER_UNIT));
        let tally = self.counter.tally();
        let (strict, pseudo) = (tally.strict.iter().sum::<u64>(), tally.pseudo.iter().sum::<u64>());
        Progress {
            finished: self.counter.is_finished(),
            fraction: Some(self.counter.fraction()),
            detail: Some(format!("{strict} strict, {pseudo} pseudo")),
            ..Progress::default()
        }
    }

    fn finish(self) -> Result<Option<Counts>> {
        let tally = self.counter.tally();
        if tally.undecided > 0 {
            return Err(Error::internal("the counter met a still life that is neither strict nor pseudo"));
        }
        Ok(self.counter.is_finished().then(|| Counts {
            rule: self.options.rule,
            shard: self.options.shard,
            strict: tally.strict[..=self.cells].to_vec(),
            pseudo: tally.pseudo[..=self.cells].to_vec(),
            branches: self.counter.branches(),
        }))
    }
}
