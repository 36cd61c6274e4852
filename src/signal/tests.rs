use super::*;
use crate::life::{Pattern, Point, Rule, Turn};

const HERSCHEL: &str = "o$obo$3o$2bo!";

fn placed(rle: &str, x: i64, y: i64) -> Vec<Point> {
    rle.parse::<Pattern>().unwrap().live_cells().unwrap().into_iter().map(|cell| cell.offset(x, y)).collect()
}

fn fx77() -> Vec<Point> {
    placed("o$3o$3bo$2b2o11b2o$15b2o16$15b2o$15bo$16b3o$18bo!", -1, -10)
}

fn follow(signals: &Signals, background: &[Point], active: &[Point]) -> Passage {
    let pattern = |cells: &[Point]| Pattern::from_cells(cells.iter().copied(), signals.rule).unwrap();
    signals.follow(&pattern(background), &pattern(&[background, active].concat())).unwrap()
}

fn words(outputs: &[Output]) -> Vec<String> {
    outputs.iter().map(Output::to_string).collect()
}

#[test]
fn a_conduit_gives_its_signal_and_lets_a_glider_go() {
    let passage = follow(&Signals::any(Rule::LIFE), &fx77(), &placed(HERSCHEL, 0, 0));
    assert_eq!(words(&passage.outputs), ["herschel flip-y at 25,-7 in generation 77"]);
    let output = passage.output.unwrap();
    assert_eq!(output.pattern().unwrap().live_cells().unwrap(), placed("2bo$3o$obo$o!", 25, -7));
    assert_eq!(passage.leaves.to_string(), "glider SW");
    assert_eq!(passage.ships.len(), 1);

    let json = serde_json::to_value(&output).unwrap();
    assert_eq!((&json["turn"], &json["at"]), (&"flip-y".into(), &[25, -7].into()));
    assert_eq!(serde_json::from_value::<Output>(json).unwrap(), output);
}

#[test]
fn conduits_in_a_row_give_an_output_each_and_the_last_counts() {
    let second = fx77().into_iter().map(|cell| Turn::FlipY.apply(cell).offset(25, -4));
    let both = Vec::from_iter(fx77().into_iter().chain(second));
    let passage = follow(&Signals::any(Rule::LIFE), &both, &placed(HERSCHEL, 0, 0));
    assert_eq!(Vec::from_iter(passage.outputs.iter().map(|output| output.generation)), [77, 154]);
    assert_eq!(passage.output.unwrap().to_string(), "herschel at 50,0 in generation 154");
}

#[test]
fn debris_makes_a_signal_unclean() {
    let without_last_eater = Vec::from_iter(fx77().into_iter().filter(|cell| cell.y < 0));
    let passage = follow(&Signals::any(Rule::LIFE), &without_last_eater, &placed(HERSCHEL, 0, 0));
    assert_eq!((passage.outputs.len(), passage.repeat_time, passage.recovered), (0, None, None));
    let unclean = passage.unclean.unwrap();
    assert_eq!((unclean.signal.generation, unclean.leaves.to_string()), (77, "glider SW, blinker".into()));
}

#[test]
fn only_the_signals_asked_for_are_outputs_and_any_pattern_may_be_one() {
    let signals = |signal: Signal| Signals::only(&[signal], Rule::LIFE);
    let outputs = |signal| follow(&signals(signal), &fx77(), &placed(HERSCHEL, 0, 0)).outputs;
    assert_eq!(outputs("wing".parse().unwrap()), []);

    let mut universe = crate::simulate::Universe::new(
        placed(HERSCHEL, 0, 0).into_iter().collect(),
        Rule::LIFE,
        crate::life::Topology::PLANE,
    );
    (0..3).for_each(|_| _ = universe.step());
    let later = Pattern::from_cells(universe.cells().points(), Rule::LIFE).unwrap();
    let found = outputs(Signal::new("later", &later).unwrap());
    assert_eq!(Vec::from_iter(found.iter().map(|output| (&*output.name, output.generation))), [("later", 80)]);
}

#[test]
fn a_background_that_makes_no_contact_gives_nothing() {
    let passage = follow(&Signals::any(Rule::LIFE), &placed("2o$2o!", 30, -30), &placed("bo$2bo$3o!", 0, 0));
    assert_eq!((passage.outputs.len(), passage.recovered), (0, None));
    assert_eq!(passage.leaves.to_string(), "glider SE");
}

#[test]
fn a_ship_is_an_output_with_a_lane_that_moves_with_it() {
    let eaten = |dx: i64, dy: i64| {
        let active = [placed("bo$2bo$3o!", -5 + dx, -5 + dy), placed("3o$o$bo!", -20 + dx, -10 + dy)].concat();
        follow(&Signals::any(Rule::LIFE), &placed("2o$obo$2bo$2b2o!", dx, dy), &active).output.unwrap()
    };
    assert_eq!(eaten(0, 0).to_string(), "glider NW in lane -10 in generation 0");
    assert_eq!((eaten(7, 7).lane, eaten(3, 0).lane), (Some(-10), Some(-7)));
}

#[test]
fn bad_input_is_refused_by_its_cause() {
    let error = |background: &str, reaction: &str| {
        Signals::any(Rule::LIFE)
            .follow(&background.parse().unwrap(), &reaction.parse().unwrap())
            .unwrap_err()
            .to_string()
    };
    assert!(error("3o!", "3o!").contains("not a still life"));
    assert!(error("2o$2o!", "x = 3, y = 1, rule = B36/S23\n3o!").contains("B36/S23"));
    assert!("hershel".parse::<Signal>().unwrap_err().to_string().contains("herschel"));
    assert!(Signal::new("blank", &Pattern::default()).unwrap_err().to_string().contains("no live cells"));
}
