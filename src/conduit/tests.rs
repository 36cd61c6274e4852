//! The search against trying every set of placings, with a stepper and a reading of the definitions of its own.

use std::collections::BTreeMap;

use super::*;
use crate::{
    life::{Pattern, Point, Random, Rect, Rule, Turn, testing},
    signal::{Signal, Signals, turned},
    simulate::Vectors,
};

/// Cells of a 64×48 box. The input lies in the middle.
type Rows = [u64; 48];
const MIDDLE: Point = Point::new(30, 22);

fn rows(cells: &[Point]) -> Rows {
    let mut rows = [0; 48];
    cells.iter().for_each(|cell| rows[cell.y as usize] |= 1 << cell.x);
    rows
}

fn mix(a: &Rows, b: &Rows, mix: impl Fn(u64, u64) -> u64) -> Rows {
    std::array::from_fn(|y| mix(a[y], b[y]))
}

fn meets(a: &Rows, b: &Rows) -> bool {
    a.iter().zip(b).any(|(a, b)| a & b != 0)
}

fn zone(cells: &[Point]) -> Rows {
    rows(&Vec::from_iter(cells.iter().flat_map(|cell| cell.block())))
}

fn next(cells: &Rows, rule: &Rule) -> Rows {
    std::array::from_fn(|y| match cells.get(y.wrapping_sub(1)..y + 2) {
        Some(&[a, b, c]) if a | b | c != 0 => rule.next_word([a << 1, a, a >> 1, b << 1, b, b >> 1, c << 1, c, c >> 1]),
        _ => 0,
    })
}

fn is_at_edge(cells: &Rows) -> bool {
    cells[1] | cells[46] != 0 || cells.iter().any(|row| row & (2 | 1 << 62) != 0)
}

fn cells(rle: &str) -> Vec<Point> {
    rle.parse::<Pattern>().unwrap().live_cells().unwrap()
}

fn moved(cells: &[Point], to: Point) -> Vec<Point> {
    cells.iter().map(|cell| cell.offset(to.x, to.y)).collect()
}

/// An output's generation and cells, which are none for an eater.
type Key = (u32, Vec<Point>);

struct Judge<'a> {
    brief: &'a Brief,
    given: Vec<Rows>,
    active: Rows,
}

impl Judge<'_> {
    /// The generations of a reaction that ends as its background, within the limits on absence if `is_strict`.
    fn history(&self, catalysts: &[Rows], background: &Rows, output: &Key, is_strict: bool) -> Option<Vec<Rows>> {
        let brief = self.brief;
        let signal = rows(&output.1);
        let mut history = vec![mix(background, &self.active, |a, b| a ^ b)];
        let mut absent = vec![0; self.given.len() + catalysts.len()];
        let mut transparent = 0u32;
        let steady = rows(&brief.steady.sorted());
        for generation in 1..=output.0 + if output.1.is_empty() { 0 } else { 200 } {
            let mut now = next(history.last()?, &brief.rule);
            if generation == output.0 && !output.1.is_empty() {
                let mut all = now;
                let mut alone = signal;
                now = mix(&now, &signal, |a, b| a ^ b);
                if meets(&now, &zone(&output.1)) || meets(background, &now.map(|row| !row)) {
                    return None;
                }
                let mut rest = now;
                for _ in 0..8 {
                    [all, alone, rest] = [all, alone, rest].map(|cells| next(&cells, &brief.rule));
                    if meets(&alone, &rest) || mix(&alone, &rest, |a, b| a | b) != all {
                        return None;
                    }
                }
            }
            for (index, catalyst) in self.given.iter().chain(catalysts).enumerate() {
                absent[index] = if meets(catalyst, &now.map(|row| !row)) { absent[index] + 1 } else { 0 };
                transparent |= u32::from(absent[index] > brief.duration) << index;
            }
            let is_too_long = absent.iter().any(|&length| length > brief.absence.max(brief.duration));
            let with_signal = if generation == output.0 { mix(&now, &signal, |a, b| a | b) } else { now };
            let is_unsteady = meets(&mix(&with_signal, background, |a, b| a ^ b), &steady);
            if is_at_edge(&now) {
                // It may be a ship that leaves.
                return (!is_strict).then_some(history);
            } else if is_strict && (is_too_long || is_unsteady || transparent.count_ones() > brief.transparent) {
                return None;
            }
            history.push(now);
            if now == *background {
                return (generation >= output.0).then_some(history);
            }
        }
        None
    }

    /// Each output that these catalysts give within the limits, with no ship leaving.
    fn outputs(&self, catalysts: &[Rows]) -> Vec<Key> {
        let brief = self.brief;
        let rule = &self.brief.rule;
        let union =
            |catalysts: &[Rows]| self.given.iter().chain(catalysts).fold([0; 48], |a, b| mix(&a, b, |a, b| a | b));
        let background = union(catalysts);
        let mut now = mix(&background, &self.active, |a, b| a ^ b);
        let mut candidates = Vec::new();
        let mut broken = 0;
        for generation in 1..=brief.generations {
            now = next(&now, rule);
            let differing = mix(&now, &background, |a, b| a ^ b);
            broken = if meets(&differing, &background) { broken + 1 } else { 0 };
            if now == background {
                candidates.extend(brief.wants_eaters.then_some((generation, Vec::new())));
                break;
            } else if is_at_edge(&now) || broken > (brief.absence + brief.duration) * 4 {
                break;
            }
            for (y, &row) in (0..).zip(&differing).filter(|_| broken == 0) {
                for first in crate::life::ones(row & !(row << 1)).map(|x| Point::new(x, y)) {
                    let is_alive = |cell: Point| {
                        now.get(cell.y as usize).is_some_and(|row| row.checked_shr(cell.x as u32).unwrap_or(0) & 1 == 1)
                    };
                    let stands = |form: &&crate::signal::Form| {
                        let around = form.cells.iter().flat_map(|cell| cell.block());
                        around
                            .into_iter()
                            .all(|cell| is_alive(cell.offset(first.x, first.y)) == form.cells.contains(&cell))
                    };
                    candidates
                        .extend(brief.signals.forms.iter().filter(stands).map(|form| (generation, form.at(first))));
                }
            }
        }
        candidates.retain(|output| {
            let Some(history) = self.history(catalysts, &background, output, true) else { return false };
            (0..catalysts.len()).all(|index| {
                let own = &catalysts[index];
                let others = [&catalysts[..index], &catalysts[index + 1..]].concat();
                let differs = |now: &Rows| {
                    let without = next(&mix(now, own, |a, b| a & !b), rule);
                    mix(&next(now, rule), own, |a, b| a ^ b) != without
                };
                let contact = history.iter().position(differs).map(|before| before as u32 + 1);
                let gives_it = |output: &Key| self.history(&others, &union(&others), output, false).is_some();
                let is_idle = match output.1.is_empty() {
                    true => (1..=brief.generations).any(|generation| gives_it(&(generation, Vec::new()))),
                    false => gives_it(output),
                };
                contact.is_some_and(|contact| brief.contact.contains(&contact)) && !is_idle
            })
        });
        candidates
    }
}

/// For each output, the fewest catalysts that give it.
fn brute_force(brief: &Brief) -> BTreeMap<Key, usize> {
    let given = Vec::from_iter(brief.background.islands().iter().map(|island| rows(island)));
    let judge = Judge { brief, given, active: rows(&brief.active.sorted()) };
    let allowed = brief.allowed.as_ref().unwrap();
    let mut placings = Vec::new();
    for (catalyst, turn) in brief.catalysts.iter().flat_map(|cells| Turn::ALL.map(|turn| (cells, turn))) {
        let all = allowed.bounds().points().map(|corner| moved(&turned(catalyst, turn), corner));
        placings.extend(
            all.filter(|cells| cells.iter().all(|&cell| allowed.contains(cell) && !brief.steady.contains(cell))),
        );
    }
    placings.sort();
    placings.dedup();
    let mut placings = Vec::from_iter(placings.iter().map(|cells| (rows(cells), zone(cells))));
    placings.retain(|(_, zone)| !meets(zone, &judge.active));

    let mut fewest = BTreeMap::new();
    let mut sets = vec![(0, Vec::new(), rows(&brief.background.sorted()))];
    while let Some((first, set, background)) = sets.pop() {
        for (index, (cells, zone)) in placings.iter().enumerate().skip(first) {
            let set = [&set[..], &[*cells]].concat();
            let all = mix(&background, cells, |a, b| a | b);
            let stands_with = |other: &Rows| {
                let pair =
                    [other, cells].into_iter().chain(&judge.given).fold([0; 48], |a, b| mix(&a, b, |a, b| a | b));
                next(&pair, &brief.rule) == pair
            };
            if meets(zone, &background) || next(&all, &brief.rule) != all || !set.iter().all(stands_with) {
                continue;
            }
            for output in judge.outputs(&set) {
                let count = fewest.entry(output).or_insert(set.len());
                *count = set.len().min(*count);
            }
            if set.len() < brief.most as usize {
                sets.push((index + 1, set, all));
            }
        }
    }
    fewest
}

fn search(brief: &Brief, shard: (u64, u64), vectors: Vectors, work: u64) -> Vec<FoundConduit> {
    let mut crew = Crew::new(brief.clone(), shard, vectors);
    let mut found = Vec::new();
    while !crew.is_finished() {
        found.extend(crew.advance(work).unwrap());
    }
    found
}

fn key(conduit: &FoundConduit) -> Key {
    let key = |output: &crate::signal::Output| (output.generation, output.pattern().unwrap().live_cells().unwrap());
    conduit.passage.output.as_ref().map_or((conduit.passage.recovered.unwrap(), Vec::new()), key)
}

/// A rule near enough to Life to have still lifes and reactions that end, with a problem in it.
fn open_brief(seed: u64, random: &mut Random) -> Brief {
    let (rule, catalysts, active) = loop {
        let other = testing::rule(random, false);
        let mask = [testing::rule(random, false), testing::rule(random, false)];
        let rule = Rule::from_fn(|code| {
            let is_free = (code & !Rule::CENTRE).count_ones() > 3
                || mask.iter().all(|mask| mask.next(code) != Rule::LIFE.next(code));
            if is_free { other.next(code) } else { Rule::LIFE.next(code) }
        });
        let shapes = ["2o$2o!", "bo$obo$bo!", "2o$obo$bo!", "2o$obo$2bo$2b2o!", "o!", "2o!", "ob2o$2obo!"].map(cells);
        let is_still = |cells: &Vec<Point>| next(&rows(&moved(cells, MIDDLE)), &rule) == rows(&moved(cells, MIDDLE));
        let catalysts =
            Vec::from_iter(shapes.into_iter().filter(|cells| is_still(cells) && random.chance(0.4)).take(2));
        // Most die by themselves, and so are easy to make into other outputs.
        let is_fit = |active: &Vec<Point>| {
            let later = |start: Rows, generations| (0..generations).fold(start, |cells, _| next(&cells, &rule));
            let ninth = later(rows(active), 9);
            let population = |cells: Rows| cells.iter().map(|row| row.count_ones()).sum::<u32>();
            let most = if seed.is_multiple_of(3) { 12 } else { 0 };
            population(ninth) < 30 && ninth != later(ninth, 2) && population(later(ninth, 16)) <= most
        };
        let soup = |_| Vec::from_iter(Rect::new(MIDDLE.x, MIDDLE.y, 4, 4).points().filter(|_| random.chance(0.45)));
        if let Some(active) = (0..if catalysts.is_empty() { 0 } else { 30 }).map(soup).find(is_fit) {
            break (rule, catalysts, active);
        }
    };
    let given = moved(&catalysts[0], MIDDLE.offset(6, random.below(9) as i64 - 4));
    let signals =
        ["o!", "2o!", "o$bo!", "2o$o!", "3o!", "3o$bo!"].map(|rle| Signal::new(rle, &rle.parse().unwrap()).unwrap());
    let signals = Vec::from_iter(signals.into_iter().filter(|_| random.chance(0.8)));
    let first = 1 + random.below(4) as u32;
    let steady = MIDDLE.offset(-4, random.below(9) as i64 - 3);
    Brief {
        rule,
        background: given.into_iter().filter(|_| seed % 8 == 1).collect(),
        given_durations: vec![0; 2],
        active: active.into_iter().collect(),
        steady: (seed % 5 == 2).then_some(steady).into_iter().collect(),
        allowed: None,
        catalysts,
        signals: Signals::only(&signals, rule),
        wants_eaters: true,
        most: 2,
        contact: first..=first + 4 + random.below(16) as u32,
        generations: 10 + random.below(20) as u32,
        duration: 2 + random.below(10) as u32,
        transparent: random.below(3) as u32,
        absence: 6 + random.below(14) as u32,
        wants_variants: false,
        welder: None,
        rest: None,
    }
}

/// Few sets of placings are conduits, so the room is that of some which are part of one, and of some beside those.
pub(crate) fn random_brief(seed: u64, most: u32, room: usize) -> Brief {
    let random = &mut Random::keyed(seed, &[]);
    loop {
        let brief = open_brief(seed, random);
        let mut crew = Crew::new(Brief { wants_variants: true, ..brief.clone() }, (0, 1), Vectors::default());
        let found = (0..room).flat_map(|_| crew.advance(2000).unwrap());
        let mut useful = Vec::from_iter(found.flat_map(|conduit| conduit.catalysts).map(|catalyst| catalyst.cells));
        useful.retain(|cells| cells.iter().all(|cell| Rect::new(8, 8, 48, 32).contains(*cell)));
        useful.sort();
        useful.dedup();
        if useful.len() >= 4 {
            let mut pick = |_| {
                let shift = if random.chance(0.3) {
                    Point::new(random.below(5) as i64 - 2, random.below(5) as i64 - 2)
                } else {
                    Point::default()
                };
                moved(&useful[random.index(useful.len())], shift)
            };
            return Brief { most, allowed: Some((0..room).flat_map(&mut pick).collect()), ..brief };
        }
    }
}

/// Returns how many outputs take one, two and three catalysts.
pub(crate) fn compare(brief: &Brief, vectors: Vectors, seed: u64) -> [usize; 3] {
    let expected = brute_force(brief);
    let found = search(brief, (0, 1), vectors, 1000);
    let listed = BTreeMap::from_iter(found.iter().map(|conduit| (key(conduit), conduit.catalysts.len())));
    let mut counts = [0; 3];
    for (output, &count) in &expected {
        assert!(
            listed.get(output).is_some_and(|&listed| listed <= count),
            "seed {seed}, {}: lost {output:?} of {count}",
            brief.rule
        );
        counts[count - 1] += 1;
    }
    let judge = Judge {
        brief,
        given: brief.background.islands().iter().map(|cells| rows(cells)).collect(),
        active: rows(&brief.active.sorted()),
    };
    for conduit in
        found.iter().filter(|conduit| conduit.passage.ships.is_empty() && conduit.passage.recovered < Some(40))
    {
        let catalysts = Vec::from_iter(conduit.catalysts.iter().map(|catalyst| rows(&catalyst.cells)));
        let background = judge.given.iter().chain(&catalysts).fold([0; 48], |a, b| mix(&a, b, |a, b| a | b));
        assert!(
            judge.history(&catalysts, &background, &key(conduit), true).is_some(),
            "seed {seed}: false {conduit:?}"
        );
    }
    counts
}

#[test]
fn no_output_is_lost_and_none_is_false() {
    let mut totals = [0; 3];
    let levels = Vectors::available();
    for seed in 0..8 {
        let brief = if seed % 2 == 0 { random_brief(seed, 2, 12) } else { random_brief(seed, 3, 8) };
        let counts = compare(&brief, levels[seed as usize % levels.len()].1, seed);
        totals = std::array::from_fn(|index| totals[index] + counts[index]);
    }
    assert!(totals[0] >= 5 && totals[1] >= 5, "{totals:?}");
}
