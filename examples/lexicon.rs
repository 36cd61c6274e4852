//! Shrinks every oscillator and gun of Stephen Silver's Life Lexicon, by population and by box, and lists those that
//! come out smaller than drawn. It reads the Lexicon from Debian's `golly` package, or from `GOLLY_DIR`.
//!
//! `cargo run --release --example lexicon [FOLDER]` also writes the smaller ones to a folder.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/golly/lexicon.rs"]
mod lexicon;

use std::{
    env, fs,
    path::Path,
    time::{Duration, Instant},
};

use still_life::{
    Board, Job, Objective, Pattern, Rect, Result, Run, RunOptions, Shrink, ShrinkOptions, Shrunk, Status,
};

/// As for the command.
const MARGIN: u32 = 2;
const TIMEOUT: Duration = Duration::from_secs(10);

fn shrink(board: &Board, objective: Objective, is_wanted: impl Fn(&Shrunk) -> bool) -> Result<Option<Shrunk>> {
    let mut options = ShrinkOptions::default();
    options.minimize = vec![objective];
    let (mut job, deadline) = (Shrink::new(board.clone(), &options)?, Instant::now() + TIMEOUT);
    while !job.advance(1).finished && job.period().is_none() {}
    // A pattern that does not settle is no oscillator or gun.
    if !job.result().is_ok_and(|first| is_wanted(&first)) {
        return Ok(None);
    }
    while !job.advance(10_000).finished && Instant::now() < deadline {}
    job.result().map(Some)
}

/// A quick sieve, which spares the ships, puffers and methuselahs a long run. A gun keeps two blocks' worth of cells.
fn may_repeat_in_place(pattern: &Pattern) -> Result<bool> {
    if let Some(repeats) = pattern.repeats()? {
        return Ok(repeats.moves == (0, 0));
    }
    let (mut kept, mut later) = (pattern.live_cells()?, pattern.clone());
    for generations in [20, 30, 50, 200] {
        later = Run::new(later, generations, &RunOptions::default())?.run()?;
        let alive = later.live_cells()?;
        kept.retain(|cell| alive.binary_search(cell).is_ok());
    }
    Ok(kept.len() >= 8)
}

fn population(shrunk: &Shrunk) -> u64 {
    shrunk.outcome.board.as_ref().map_or(0, Board::population)
}

fn bounding_box(shrunk: &Shrunk) -> (u64, String) {
    let Rect { width, height, .. } = shrunk.bounding_box.unwrap_or_default();
    (width * height, format!("{width}×{height}"))
}

fn main() -> Result<()> {
    let (folder, mut tried, mut proven, mut smaller) = (env::args().nth(1), 0, 0, [0, 0]);
    println!("| Entry | Period | Cells as drawn | Fewest cells | Box as drawn | Smallest box, and its cells |");
    println!("| --- | ---: | ---: | ---: | --- | --- |");
    for entry in lexicon::entries() {
        // A few diagrams have letters for cells that they discuss.
        let Ok(pattern) = entry.rle().parse::<Pattern>() else { continue };
        if !may_repeat_in_place(&pattern)? {
            continue;
        }
        let board = Board::from_pattern(&pattern, MARGIN)?;
        // A diagram may leave out a spark, or a gun's first gliders, so it need not repeat from the very start.
        let repeats = |shrunk: &Shrunk| match (shrunk.period, shrunk.settles) {
            (Some(period @ 2..), Some(settles)) => 2 * settles < period || entry.name.ends_with(" gun"),
            _ => false,
        };
        let mut fixed = board.clone();
        fixed.confine(&[]);
        let Some(drawn) = shrink(&fixed, Objective::Population, repeats)? else { continue };
        let [fewest, tightest] = [Objective::Population, Objective::Area].map(|goal| shrink(&board, goal, |_| true));
        let (Some(fewest), Some(tightest)) = (fewest?, tightest?) else { continue };

        let is_proven = |shrunk: &Shrunk| shrunk.outcome.status == Status::Optimal;
        (tried, proven) = (tried + 1, proven + u32::from(is_proven(&fewest) && is_proven(&tightest)));
        let gains = [population(&fewest) < population(&drawn), bounding_box(&tightest).0 < bounding_box(&drawn).0];
        let mut columns =
            [population(&fewest).to_string(), format!("{}, {}", bounding_box(&tightest).1, population(&tightest))];
        for (index, (shrunk, goal)) in [(&fewest, "cells"), (&tightest, "box")].into_iter().enumerate() {
            smaller[index] += u32::from(gains[index]);
            columns[index] = if gains[index] { std::mem::take(&mut columns[index]) } else { "–".into() };
            columns[index] += if is_proven(shrunk) { "" } else { " (not proven)" };
            if let (true, Some(folder), Some(board)) = (gains[index], &folder, &shrunk.outcome.board) {
                let name = entry.name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "-");
                fs::create_dir_all(folder)?;
                fs::write(Path::new(folder).join(format!("{name}-{goal}.rle")), board.to_pattern().to_rle()?)?;
            }
        }
        if gains.contains(&true) {
            let (name, period, [fewest, tightest]) = (&entry.name, drawn.period.unwrap_or_default(), columns);
            println!(
                "| {name} | {period} | {} | {fewest} | {} | {tightest} |",
                population(&drawn),
                bounding_box(&drawn).1
            );
        }
    }
    let [cells, boxes] = smaller;
    println!("\nOf {tried} entries, {cells} have fewer cells and {boxes} a smaller box. {proven} are proven in both.");
    Ok(())
}
