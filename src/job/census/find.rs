//! Soups one by one: all of them, or those that leave a certain object.

use super::batch::{Batch, SoupOptions, check_rule};
use crate::{
    ash::Ash,
    census::{Object, separate, tally},
    job::{Job, Stream},
    life::{Cycle, Error, Pattern, Progress, Result, Topology},
};

/// The longest period of an object that is sought, and the most cells over all its phases.
const LONGEST: u64 = 4096;
const MOST_CELLS: u64 = 1 << 20;

/// One soup, and what it leaves.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FoundSoup {
    /// Its root and its index, from which [`Pattern::soup`] makes it.
    pub id: String,
    /// What it leaves.
    pub ash: Ash,
}

/// How far an [`EachSoup`] got.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SoupsTried {
    /// Those that were not taken while the job ran.
    pub found: Vec<FoundSoup>,
    /// All that were found.
    pub count: u64,
    /// The index from which to go on.
    pub next: u64,
    /// Whether it gave up, because most soups do not settle.
    pub explodes: bool,
}

/// The job that gives soups in order, each with its ash.
///
/// ```
/// use still_life::{EachSoup, Job, Pattern, SoupOptions};
///
/// let pond = Pattern::named("pond").unwrap().as_object()?;
/// let tried = EachSoup::leaving(pond.apgcode.as_deref().unwrap(), 1, &SoupOptions::new("k_shared", 100))?.run()?;
/// assert_eq!(tried.found[0].id, "k_shared9");
/// # Ok::<(), still_life::Error>(())
/// ```
pub struct EachSoup {
    batch: Batch<()>,
    sought: Option<String>,
    most: u64,
    tried: SoupsTried,
}

impl EachSoup {
    /// Every soup.
    pub fn new(options: &SoupOptions) -> Result<Self> {
        let tried = SoupsTried { found: Vec::new(), count: 0, next: options.start, explodes: false };
        Ok(Self { batch: Batch::new(options)?, sought: None, most: u64::MAX, tried })
    }

    /// The first `count` soups that leave the object with this apgcode.
    pub fn leaving(apgcode: &str, count: u64, options: &SoupOptions) -> Result<Self> {
        Ok(Self { sought: Some(apgcode.into()), most: count, ..Self::new(options)? })
    }
}

impl Pattern {
    /// The one object that these cells are on the open plane. It is an error if they are none or several, as no
    /// census would list them.
    pub fn as_object(&self) -> Result<Object> {
        check_rule(&self.rule())?;
        let rule = self.rule();
        let mut seen = 0;
        let cycle = Cycle::find(self.strips()?.into_owned(), rule, Topology::PLANE, |age, cells| {
            seen += cells.population();
            age < LONGEST && seen < MOST_CELLS
        })?;
        let cycle = cycle.filter(|_| u128::from(MOST_CELLS) > self.population());
        let cycle = cycle.ok_or_else(|| {
            Error::invalid(format!("this is not a still life, an oscillator or a spaceship in {rule}"))
        })?;
        let parts = separate(&cycle, &rule, &Topology::PLANE)?;
        let objects = tally(parts.iter().map(|part| Object::of(part, &Topology::PLANE)));
        match &objects[..] {
            [] => Err(Error::invalid("this has no live cells")),
            [only] if only.count == 1 => Ok(only.clone()),
            _ => {
                let list = Vec::from_iter(objects.iter().take(6).map(Object::to_string)).join(", ");
                Err(Error::invalid(format!(
                    "this is {} objects ({list}), which a census counts one by one",
                    parts.len()
                )))
            }
        }
    }
}

impl Job for EachSoup {
    type Output = SoupsTried;

    fn advance(&mut self, work: u64) -> Progress {
        let Self { batch, sought, most, tried } = self;
        if tried.count < *most {
            let found = batch.advance(if sought.is_some() { work } else { work / 4 }, |run, (), index| {
                if sought.is_some() {
                    let fate = run.settle(index);
                    if !run.left().any(|number| run.objects()[number].apgcode == *sought) {
                        return (fate, None);
                    }
                }
                let ash = run.examine(index);
                (ash.fate, Some(ash))
            });
            tried.next = batch.next;
            tried.explodes = batch.explodes;
            for (index, ash) in found {
                tried.found.push(FoundSoup { id: batch.options.id(index), ash });
                tried.count += 1;
                if tried.count == *most {
                    tried.next = index + 1;
                    tried.explodes = false;
                    break;
                }
            }
        }
        let found = if sought.is_some() { format!(", {} found", tried.count) } else { String::new() };
        let progress = batch.progress(format!("{} soups{found}", batch.done()));
        Progress { finished: progress.finished || tried.count == *most, ..progress }
    }

    fn finish(self) -> Result<SoupsTried> {
        Ok(self.tried)
    }
}

impl Stream for EachSoup {
    type Item = FoundSoup;

    fn take_found(&mut self) -> Vec<FoundSoup> {
        std::mem::take(&mut self.tried.found)
    }
}
