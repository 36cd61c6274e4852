use crate::{
    job::{Job, Piece, PieceParts, Placement, Reaction, Shrink, ShrinkOptions, Status, Weld, WeldOptions, Welded},
    life::{Board, Pattern, Point, Rule, Turn},
    signal::Signals,
};

const HERSCHEL: &str = "o$obo$3o$2bo!";
/// The smallest that gives Fx77's output.
const FX77: &str = "#CXRLE Pos=-1,-10\nx = 19, y = 24\no$3o$3bo$2b2o11b2o$15b2o16$15b2o$15bo$16b3o$18bo!";

fn cells(rle: &str) -> Vec<Point> {
    rle.parse::<Pattern>().unwrap().live_cells().unwrap()
}

fn fx77() -> Pattern {
    Pattern::from_cells([cells(FX77), cells(HERSCHEL)].concat(), Rule::LIFE).unwrap()
}

fn weld(first: &Piece, second: &Piece, turn: Turn, x: i64, y: i64) -> Welded {
    let placement = Placement { turn, at: Point::new(x, y) };
    Weld::new(first, second, placement, &WeldOptions::default()).unwrap().run().unwrap()
}

fn shrunk(parts: &PieceParts) -> PieceParts {
    let board = Board::from_pattern(parts.pattern(), 2).unwrap();
    let mut job = Shrink::of_piece(board, parts, &ShrinkOptions::default()).unwrap();
    while !job.advance(1 << 20).finished {}
    let shrunk = job.result().unwrap();
    assert_eq!(shrunk.outcome.status, Status::Optimal);
    shrunk.parts.unwrap()
}

/// Whether each reaction, run afresh, gives the output that it claims, or else is eaten.
fn works(parts: &PieceParts) -> bool {
    parts.reactions.iter().all(|Reaction { pattern, output }| {
        let passage = Signals::any(Rule::LIFE).follow(&parts.background, pattern).unwrap();
        output.as_ref().map_or(passage.is_eater(), |output| passage.outputs.contains(output))
    })
}

#[test]
fn an_output_is_found_in_a_plain_pattern_and_taken_out() {
    let mut job = Shrink::new(Board::from_pattern(&fx77(), 2).unwrap(), &ShrinkOptions::default()).unwrap();
    while !job.advance(1 << 20).finished {}
    let shrunk = job.result().unwrap();
    assert_eq!(shrunk.input_box, fx77().bounds());
    let parts = shrunk.parts.unwrap();
    assert_eq!(
        parts.reactions[0].output.as_ref().map(|output| (output.generation, output.at)),
        Some((77, Point::new(25, -7)))
    );
    assert!(works(&parts));
}

#[test]
fn a_weld_is_a_piece_that_can_be_shrunk_and_welded_again() {
    let eater = Piece::new(&Pattern::example("eater-1").unwrap()).unwrap();
    let two = weld(&eater, &eater, Turn::Cw, 8, 2).parts().unwrap();
    let smaller = shrunk(&two);
    assert_eq!((smaller.background.population(), smaller.reactions.len()), (18, 2));
    assert!(works(&smaller));

    let three = weld(&Piece::from_parts(&smaller).unwrap(), &eater, Turn::Half, 6, 14).parts().unwrap();
    assert_eq!(three.reactions.len(), 3);
    assert!(works(&three));
}

#[test]
fn outputs_move_with_their_pieces() {
    let conduit = Piece::new(&fx77()).unwrap();
    for turn in [Turn::Cw, Turn::FlipX] {
        let both = weld(&conduit, &conduit, turn, 30, 150);
        assert!(!both.needed && both.outputs.iter().all(Option::is_some));
        assert!(works(&both.parts().unwrap()), "{turn}");
    }
}

#[test]
fn an_output_that_does_not_come_is_refused() {
    let mut parts = Piece::new(&fx77()).unwrap().parts();
    parts.reactions[0].output.as_mut().unwrap().generation = 76;
    assert!(Piece::from_parts(&parts).unwrap_err().to_string().contains("does not give its output"));
}

#[test]
fn a_signal_that_goes_round_a_loop_is_left_in() {
    // Simkin's gun with both streams eaten. The stray cell keeps it from repeating from generation 0.
    let background =
        "9bo$9b3o$12bo$11b2o5$2o5b2o$2o5b2o2$4b2o$4b2o4$27b2o$27b2o2$24b2o5b2o$24b2o5b2o5$20b2o$20bo$21b3o$23bo!";
    let active = "17$14bo$12bobo$12b3o$12bo8$o!";
    let pattern = Pattern::from_cells([cells(background), cells(active)].concat(), Rule::LIFE).unwrap();
    let passage = Signals::any(Rule::LIFE).follow(&background.parse().unwrap(), &pattern).unwrap();
    assert_eq!(passage.output.unwrap().name, "herschel");

    let mut job = Shrink::new(Board::from_pattern(&pattern, 2).unwrap(), &ShrinkOptions::default()).unwrap();
    while !job.advance(1 << 20).finished {}
    let shrunk = job.result().unwrap();
    assert_eq!((shrunk.period, shrunk.settles), (Some(120), Some(1)));
    assert!(shrunk.parts.is_none());
}
