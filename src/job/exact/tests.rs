//! Each verdict says only what has been proven, and no wrong answer passes its check.

use super::*;
use crate::{
    exact::{Clash, Edge, Goal, Problem},
    job::{Job, Outcome, Status},
    life::{BitGrid, Board, ErrorKind, Point, Rect, Symmetry},
    search::Field,
};

fn board(rle: &str, margin: u32) -> Board {
    Board::from_pattern(&rle.parse().unwrap(), margin).unwrap()
}

/// The search for the smallest completion of three cells of a block, before it has done any work.
fn unstarted() -> (ExactSearch, Board) {
    let drawing = board("2o$o!", 4);
    let problem = Problem::completion(drawing.clone(), Symmetry::C1).unwrap();
    (ExactSearch::new(problem, Goal::Best, 1, drawing.cells.clone()), drawing)
}

fn verdict(outcome: Outcome) -> (Status, String) {
    (outcome.status, outcome.explanation.unwrap())
}

#[test]
fn a_board_that_is_not_still_is_never_an_answer() {
    let (mut search, drawing) = unstarted();
    search.minimiser.offer(drawing.cells.clone());
    assert_eq!(search.finish().unwrap_err().kind(), ErrorKind::Internal);
    assert_eq!(Outcome::still(drawing.clone(), &drawing.cells, 0).unwrap_err().kind(), ErrorKind::Internal);
}

#[test]
fn a_violation_that_was_excused_does_not_spoil_an_answer() {
    let mut drawing = board("2o10b3o$o!", 2);
    drawing.confine(&[Rect::new(-1, -1, 4, 4)]);
    let mut problem = Problem::completion(drawing.clone(), Symmetry::C1).unwrap();
    problem.excuse_out_of_reach();
    let mut search = ExactSearch::new(problem, Goal::Best, 1, drawing.cells);
    while !search.advance(1000).finished {}
    assert_eq!(search.finish().unwrap().board.map(|board| (board.population(), board.is_still())), Some((7, false)));
}

#[test]
fn a_walk_with_violations_left_is_undecided() {
    let drawing = board("2o$o!", 2);
    let outcome = Outcome::of_walk(Field::new(drawing.clone(), Symmetry::C1).unwrap(), &drawing.cells, false).unwrap();
    assert_eq!(verdict(outcome), (Status::Undecided, "the search was stopped; violations left: 1".into()));
}

#[test]
fn the_status_rises_from_undecided_to_optimal() {
    let (mut search, mut boat) = unstarted();
    let (status, words) = verdict(search.finish().unwrap());
    assert!(status == Status::Undecided && words.contains("stopped before") && !search.is_finished(), "{words}");

    [Point::new(2, 1), Point::new(1, 2)].into_iter().for_each(|cell| boat.set(cell, true));
    search.minimiser.offer(boat.cells);
    let outcome = search.finish().unwrap();
    let bound = outcome.lower_bound.unwrap();
    assert!(bound <= 4 && outcome.changed == 2, "{outcome:?}");
    let words = format!("not proven best: the least population is at least {bound}");
    assert_eq!(verdict(outcome), (Status::Feasible, words));

    let end = std::iter::repeat_with(|| search.advance(1000)).take(1000).find(|progress| progress.finished).unwrap();
    assert_eq!((end.best, end.lower_bound), (Some(4), Some(4)));
    assert_eq!(
        verdict(search.finish().unwrap()),
        (Status::Optimal, "proven the least population on this board".into())
    );
}

#[test]
fn the_nearest_completion_is_bounded_by_its_population() {
    let options = CompleteOptions { nearest: true, ..CompleteOptions::default() };
    let outcome = Complete::new(board("3o$3o!", 2), &options).unwrap().run().unwrap();
    assert_eq!(outcome.lower_bound, outcome.board.as_ref().map(Board::population));
    assert_eq!(verdict(outcome), (Status::Optimal, "proven the fewest dropped, then added, on this board".into()));
}

#[test]
fn the_fewest_drops_are_not_claimed_before_they_are_proven() {
    let drawing = board("3o$3o!", 2);
    let problem = Problem::nearest(drawing.clone(), Symmetry::C1).unwrap();
    let mut search = ExactSearch::new(problem, Goal::Best, 1, drawing.cells.clone());
    search.measure = Measure::Nearness;
    search.minimiser.offer(BitGrid::new(drawing.rect()));
    let words = "not proven best: fewer cells may have to be dropped";
    assert_eq!(verdict(search.finish().unwrap()), (Status::Feasible, words.into()));
}

#[test]
fn the_fewest_drops_are_claimed_while_the_fewest_additions_are_sought() {
    let letter = board("5o$2bo$2bo$2bo$2bo$2bo$2bo!", 4);
    let mut search =
        ExactSearch::new(Problem::nearest(letter.clone(), Symmetry::C1).unwrap(), Goal::Best, 1, letter.cells);
    search.measure = Measure::Nearness;
    while search.minimiser.proven_first_cost().is_none() {
        search.advance(100);
    }
    let words = "proven the fewest dropped, but not the fewest added";
    assert_eq!(verdict(search.finish().unwrap()), (Status::Feasible, words.into()));
}

#[test]
fn an_impossibility_is_finished_only_with_its_cells() {
    let outcome = Complete::new(board("3o$3o!", 2), &CompleteOptions::default()).unwrap().run().unwrap();
    assert_eq!((outcome.status, outcome.edge_at_fault), (Status::Impossible, Some(false)));
    assert!(!outcome.conflict.is_empty());
}

#[test]
fn the_edge_is_blamed_or_cleared_only_when_that_is_known() {
    for (edge, at_fault, words) in [
        (Edge::Absent, None, "on this board"),
        (Edge::NotAtFault, Some(false), "would not help"),
        (Edge::AtFault, Some(true), "is part of the cause, so try a larger margin or board"),
        (Edge::Undecided, None, "may be part of the cause, so try a larger margin or board"),
    ] {
        let cells = vec![Point::new(0, 0), Point::new(1, 0)];
        let outcome = Outcome::from(Clash { cells, edge, is_asymmetry: false, reason: None });
        assert_eq!((outcome.status, outcome.edge_at_fault), (Status::Impossible, at_fault));
        assert_eq!(outcome.reason.unwrap().ends_with("whatever surrounds them"), at_fault == Some(false));
        assert!(outcome.explanation.unwrap().ends_with(words), "{words}");
    }
}
