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
pub(crate) use names::common_name;

use crate::life::{Cycle, Error, Pattern, Result, Rule, Strips, Topology};

const BAND: u64 = 5;
const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
const LONGEST_GAP: u64 = 39;

/// The limits on what is written, which keep a code within a line that can be read back.
const MAX_SIDE: u64 = 4096;
const MAX_PERIOD: u64 = 4096;
/// The most cells, over all phases, that are looked at in search of the period.
const MAX_CELLS: u64 = 1 << 22;

pub(super) fn write(pattern: &Pattern, out: &mut dyn Write) -> Result<Vec<String>> {
    let bounds = pattern.bounds().unwrap_or_default();
    if bounds.width.max(bounds.height) > MAX_SIDE || pattern.population() > MAX_CELLS.into() {
        let limit = format!("the limit is {MAX_SIDE}x{MAX_SIDE}, with {MAX_CELLS} live cells");
        return Err(Error::too_large(format!("the pattern is too large for an apgcode: {limit}")));
    }
    Topology::PLANE.check_rule(&pattern.rule)?;
    writeln!(out, "{}", code(pattern.strips()?.into_owned(), pattern.rule)?)?;
    let rule = pattern.rulestring();
    let warning = || format!("an apgcode cannot hold the rule {rule}; give it with --rule when you read this one");
    Ok(Vec::from_iter((rule != Rule::LIFE.into()).then(warning)))
}

/// Runs the cells on the open plane until their shape returns.
fn code(cells: Strips, rule: Rule) -> Result<String> {
    let (mut generations, mut seen) = (0, 0);
    let cycle = Cycle::find(cells, rule, Topology::PLANE, |generation, cells| {
        (generations, seen) = (generation, seen + cells.population());
        generation < MAX_PERIOD && seen <= MAX_CELLS
    })?;
    cycle.as_ref().map(cycle_code).ok_or_else(|| {
        let is_at_limit = generations == MAX_PERIOD || seen > MAX_CELLS;
        let within = if is_at_limit { format!(" within {generations} generations") } else { String::new() };
        Error::unsupported(format!(
            "only still lifes, oscillators and spaceships have apgcodes, and on the open plane this pattern does not \
             return to its shape{within}"
        ))
    })
}

/// The apgcode of the least of the phases.
pub(crate) fn cycle_code(Cycle { phases, moves }: &Cycle) -> String {
    let kind = match (&phases[..], moves) {
        ([only], (0, 0)) => return still_life_code(&Vec::from_iter(only.points())),
        (_, (0, 0)) => "xp",
        _ => "xq",
    };
    let texts = phases.iter().map(|phase| encode::canonical(&Vec::from_iter(phase.points())));
    let least = texts.min_by(|a, b| encode::rank(a).cmp(&encode::rank(b)));
    format!("{kind}{}_{}", phases.len(), least.unwrap_or_default())
}
