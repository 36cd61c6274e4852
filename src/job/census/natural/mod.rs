//! The built-in censuses, which say how often an object arises by itself.
//!
//! Each is three columns of what `census --soups N --root sl_` writes as CSV, by the command in `docs/soups.md`.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::life::Rule;

struct BuiltIn {
    rule: Rule,
    soups: u64,
    csv: &'static str,
    /// It is made when it is first wanted.
    index: OnceLock<FxHashMap<&'static str, Natural>>,
}

static BUILT_IN: [BuiltIn; 2] = [
    BuiltIn { rule: Rule::LIFE, soups: 10_000_000, csv: include_str!("life.csv"), index: OnceLock::new() },
    BuiltIn { rule: Rule::HIGHLIFE, soups: 10_000_000, csv: include_str!("highlife.csv"), index: OnceLock::new() },
];

/// How often an object is left by the `C1` soups of the built-in census.
///
/// ```
/// use still_life::{Natural, Rule};
///
/// let block = Natural::of("xs4_33", Rule::LIFE).expect("soups leave blocks");
/// assert_eq!(block.one_in(), 3);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Natural {
    /// Its copies.
    pub count: u64,
    /// All the objects that were counted.
    pub of: u64,
    /// The id of the first soup that leaves it, for [`Pattern::soup`](crate::Pattern::soup).
    pub sample: &'static str,
}

impl BuiltIn {
    fn of(rule: Rule) -> Option<&'static Self> {
        BUILT_IN.iter().find(|census| census.rule == rule)
    }

    /// Each apgcode with its count and sample, the commonest first.
    fn rows(&self) -> impl Iterator<Item = (&'static str, u64, &'static str)> {
        self.csv.lines().skip(1).filter_map(|line| {
            let mut columns = line.split(',');
            Some((columns.next()?, columns.next()?.parse().ok()?, columns.next()?))
        })
    }
}

impl Natural {
    /// One in so many objects is this one, to the nearest whole number.
    pub fn one_in(self) -> u64 {
        (self.of + self.count / 2) / self.count
    }

    /// The soups in a rule's built-in census. Only Life and HighLife have one.
    pub fn soups(rule: Rule) -> Option<u64> {
        BuiltIn::of(rule).map(|census| census.soups)
    }

    /// `None` if no soup has left the object, or the rule has no census.
    pub fn of(apgcode: &str, rule: Rule) -> Option<Self> {
        let census = BuiltIn::of(rule)?;
        let index = census.index.get_or_init(|| {
            let of = census.rows().map(|(_, count, _)| count).sum();
            census.rows().map(|(code, count, sample)| (code, Self { count, of, sample })).collect()
        });
        index.get(apgcode).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{ash::SoupRun, life::Random};

    #[test]
    fn samples_leave_their_objects() {
        for census in &BUILT_IN {
            let rows = Vec::from_iter(census.rows());
            let mut random = Random::keyed(1, &[]);
            let mut run = SoupRun::new(census.rule, Default::default(), "sl_", Default::default());
            assert_eq!(rows.len() + 1, census.csv.lines().count());
            for (code, _, sample) in
                [0, rows.len() - 1].into_iter().chain((0..20).map(|_| random.index(rows.len()))).map(|row| rows[row])
            {
                let index = sample.strip_prefix("sl_").unwrap().parse().unwrap();
                run.settle(index);
                assert!(
                    index < census.soups
                        && run.left().any(|number| run.objects()[number].apgcode.as_deref() == Some(code)),
                    "{code} in {sample}"
                );
            }
        }
    }
}
