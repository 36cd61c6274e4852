//! The least background that has a track and keeps all that is asked.
//!
//! The exact engine knows of histories but not of limits, and its answer nearly always keeps them anyway. If it does
//! not, the ways of mending one of its faults are tried in turn, which is branch and bound.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use super::judge::{Judge, Judgement, Subproblem};
use crate::{
    catalyst::{
        background::Decision,
        codes::IS_ALIVE,
        found::{BestSoFar, FoundCatalyst, locked},
        track::Track,
        tuning::CHUNK,
    },
    exact::{Goal, Minimiser, Problem, Verdict},
    life::Result,
    reaction::Meter,
};

/// The work after which a completion keeps its best answer where a stop can find it.
const SLOW: u64 = 1 << 15;

/// The smallest catalyst for a track, unless all have more than `most` cells. It sets `has_gaps` if the exact engine
/// gives up on a subproblem, since a catalyst may then be missing from the list.
pub(super) async fn least(
    judge: &Judge,
    track: &Track,
    mut most: u64,
    best_so_far: &BestSoFar,
    has_gaps: &AtomicBool,
    meter: &Meter,
) -> Result<Option<FoundCatalyst>> {
    let mut open = vec![judge.first_subproblem(track)];
    let mut best = None;
    let mut is_least = true;
    let mut spent = 0;
    while let Some(mut subproblem) = open.pop() {
        if subproblem.last < subproblem.track.last_generation() {
            subproblem.track = Arc::new(subproblem.track.up_to(subproblem.last));
        }
        meter.spend(CHUNK / 2 + judge.cells.rect().area() as u64 / 16).await;
        let Some(mut minimiser) = minimiser(judge, &subproblem)? else { continue };
        let mut worth_keeping = most;
        loop {
            minimiser.advance(CHUNK);
            meter.spend(CHUNK).await;
            spent += CHUNK;
            let cost = minimiser.cost().filter(|&cost| cost <= most);
            let will_do = cost.is_some() && spent > judge.conditions.patience;
            if will_do || minimiser.is_finished() || minimiser.lower_bound() > most {
                break;
            } else if let Some(cost) = cost.filter(|&cost| spent > SLOW && cost <= worth_keeping) {
                let board = minimiser.best().expect("it has a cost");
                *locked(best_so_far) = match judge.examine(board, track, &subproblem)? {
                    Judgement::Catalyst(find) => Some(find),
                    Judgement::Mends(_) | Judgement::Hopeless => best.clone(),
                };
                worth_keeping = cost.saturating_sub(1);
            }
        }
        let (board, is_optimal) = match minimiser.verdict() {
            _ if minimiser.lower_bound() > most => continue,
            Verdict::Optimal(board) => (board, true),
            Verdict::Feasible(board) if board.population() <= most => (board, false),
            Verdict::Impossible => continue,
            Verdict::Feasible(_) | Verdict::Open => {
                has_gaps.store(true, Relaxed);
                is_least = false;
                continue;
            }
        };
        match judge.examine(board, track, &subproblem)? {
            Judgement::Hopeless => return Ok(None),
            Judgement::Mends(mends) => open.extend(mends.into_iter().rev()),
            Judgement::Catalyst(find) => {
                is_least &= is_optimal;
                most = board.population().saturating_sub(1);
                best = Some(find);
                if spent > judge.conditions.patience {
                    break;
                }
            }
        }
    }
    Ok(best.map(|find| FoundCatalyst { is_least: is_least && open.is_empty(), ..find }))
}

/// `None` if the subproblem is quickly seen to be impossible.
fn minimiser(judge: &Judge, subproblem: &Subproblem) -> Result<Option<Minimiser>> {
    let Judge { cells, layout, conditions } = judge;
    let mut board = cells.board()?;
    let mut decisions = subproblem.track.decisions(layout);
    for &(cell, alive) in &subproblem.fixed {
        if cells.unknown.get(cell) && !board.is_fixed(cell) {
            board.set(cell, alive);
            board.set_fixed(cell, true);
            decisions.push(Decision { block: layout.block(cell), query: IS_ALIVE, answer: alive });
        } else if board.get(cell) != alive {
            return Ok(None);
        }
    }
    if subproblem.wanted.iter().any(Vec::is_empty)
        || !layout.background.clone().is_some_and(|known| known.allows(layout.level, &layout.tables, &decisions))
    {
        return Ok(None);
    }
    let mut problem = Problem::smallest(board, &[&subproblem.track.history(layout)])?;
    subproblem.wanted.iter().for_each(|cells| problem.require_one_alive(cells));
    let is_any = conditions.patience == 0 && conditions.population.is_none();
    Ok(Some(Minimiser::new(problem, if is_any { Goal::Any } else { Goal::Best }, 0)))
}
