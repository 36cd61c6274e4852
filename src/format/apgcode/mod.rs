//! Adam P. Goucher's apgcodes, by which Catagolue names objects: `xs4_33` is the block.
//!
//! The prefix is `xs` and a still life's population, or `xp` or `xq` and an oscillator's or a spaceship's period.
//! After it comes extended Wechsler text. The cells are cut into bands of five rows, which `z` separates. Each column
//! of a band is a digit in base 32, with the top cell as its lowest bit. `w` and `x` are two and three empty columns,
//! and `y` with a digit in base 36 is four to 39 of them.

mod decode;
mod encode;
mod names;

use std::io::Write;

pub(crate) use decode::is_code;
pub(super) use decode::read;
pub(crate) use encode::still_life_code;
pub(crate) use names::{code_named, common_name, growth_named};

use crate::life::{Cycle, Error, Pattern, Point, Result, Rule, Strips, Topology, bounds_of};

const BAND: u64 = 5;
const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
const LONGEST_GAP: u64 = 39;

/// The limits on what is written, which keep a code within a line that can be read back.
const MAX_SIDE: u64 = 4096;
const MAX_PERIOD: u64 = 4096;
/// Catagolue spells out a phase only if its bounds, with a ring around them, have at most this area, and its text at
/// most this length. These are lifelib's limits.
const CATAGOLUE_AREA: u128 = 40_000;
const CATAGOLUE_LENGTH: usize = 1280;
/// The most cells, over all phases, that are looked at in search of the period.
const MAX_CELLS: u64 = 1 << 22;

pub(super) fn write(pattern: &Pattern, out: &mut dyn Write) -> Result<Vec<String>> {
    let bounds = pattern.bounds().unwrap_or_default();
    if bounds.width.max(bounds.height) > MAX_SIDE || pattern.population() > MAX_CELLS.into() {
        let limit = format!("the limit is {MAX_SIDE}x{MAX_SIDE}, with {MAX_CELLS} live cells");
        return Err(Error::too_large(format!("the pattern is too large for an apgcode: {limit}")));
    }
    Topology::PLANE.check_rule(&pattern.rule)?;
    let cycle = cycle(pattern.strips()?.into_owned(), pattern.rule)?;
    let (mut code, mut warnings) = (catagolue_code(&cycle), Vec::new());
    if code.starts_with("ov_") {
        // A file must hold the cells.
        warnings.push(format!("this apgcode is too long for Catagolue, which calls the pattern {code}"));
        code = code_of(&cycle, |cells| Some(encode::canonical(cells)));
    }
    writeln!(out, "{code}")?;
    let rule = pattern.rulestring();
    if rule != Rule::LIFE.into() {
        warnings.push(format!("an apgcode cannot hold the rule {rule}; give it with --rule when you read this one"));
    }
    Ok(warnings)
}

/// Runs the cells on the open plane until their shape returns.
fn cycle(cells: Strips, rule: Rule) -> Result<Cycle> {
    let (mut generations, mut seen) = (0, 0);
    let cycle = Cycle::find(cells, rule, Topology::PLANE, |generation, cells| {
        generations = generation;
        seen += cells.population();
        generation < MAX_PERIOD && seen <= MAX_CELLS
    })?;
    cycle.ok_or_else(|| {
        let is_at_limit = generations == MAX_PERIOD || seen > MAX_CELLS;
        let within = if is_at_limit { format!(" within {generations} generations") } else { String::new() };
        Error::unsupported(format!(
            "only still lifes, oscillators and spaceships have apgcodes, and on the open plane this pattern does not \
             return to its shape{within}"
        ))
    })
}

/// The name that Catagolue gives an object: its apgcode or, if every phase is too large, a label such as `ov_p2`.
pub(crate) fn catagolue_code(cycle: &Cycle) -> String {
    code_of(cycle, catagolue_text)
}

/// The same for a still life, whose cells may come in any order.
pub(crate) fn catagolue_still_life_code(cells: &[Point]) -> String {
    joined('s', cells.len() as u64, catagolue_text(cells))
}

fn catagolue_text(cells: &[Point]) -> Option<String> {
    // A character spells at most five cells.
    let fits = cells.len() <= BAND as usize * CATAGOLUE_LENGTH
        && bounds_of(cells.iter().copied()).grown(1).area() <= CATAGOLUE_AREA;
    fits.then(|| encode::canonical(cells)).filter(|text| text.len() <= CATAGOLUE_LENGTH)
}

/// The code of the least of the phases that `spell` gives a text.
fn code_of(Cycle { phases, moves }: &Cycle, spell: impl Fn(&[Point]) -> Option<String>) -> String {
    let texts = phases.iter().filter_map(|phase| spell(&Vec::from_iter(phase.points())));
    let least = texts.min_by(|a, b| encode::rank(a).cmp(&encode::rank(b)));
    match (&phases[..], moves) {
        ([only], (0, 0)) => joined('s', only.population(), least),
        (_, (0, 0)) => joined('p', phases.len() as u64, least),
        _ => joined('q', phases.len() as u64, least),
    }
}

fn joined(kind: char, number: u64, text: Option<String>) -> String {
    text.map_or_else(|| format!("ov_{kind}{number}"), |text| format!("x{kind}{number}_{text}"))
}
