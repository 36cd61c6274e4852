//! The job, as a program uses it.

use still_life::{
    Board, Catalyst, CatalystProblem, Catalyze, CatalyzeOptions, Job, Mask, Pattern, Rect, Shard, Stream,
};

use super::catalysts::text;

fn job() -> Catalyze {
    let mut options = CatalyzeOptions::default();
    options.contact = 1..=14;
    options.active = 4;
    Catalyze::new(&CatalystProblem::new(&text("r-6.rle").parse().unwrap(), 0).unwrap(), &options).unwrap()
}

fn sorted(catalysts: &[Catalyst]) -> Vec<String> {
    let mut texts = Vec::from_iter(catalysts.iter().map(|catalyst| catalyst.pattern.to_rle().unwrap()));
    texts.sort();
    texts
}

#[test]
fn slices_change_nothing_and_progress_only_grows() {
    let (mut sliced, mut streamed, mut fractions) = (job(), Vec::new(), Vec::new());
    loop {
        let progress = sliced.advance(100);
        streamed.extend(sliced.take_found());
        fractions.push(progress.fraction.unwrap());
        if progress.finished {
            break;
        }
    }
    assert!(fractions.len() > 20 && fractions.windows(2).all(|pair| pair[0] <= pair[1] + 1e-9));
    assert_eq!(fractions.last(), Some(&1.0));
    let whole = job().run().unwrap();
    assert!(whole.is_exhaustive && whole.catalysts.is_sorted_by_key(|one| one.traits().rank(still_life::Order::Use)));
    assert_eq!(sorted(&streamed), sorted(&whole.catalysts));
}

#[test]
fn the_glider_meets_its_eater_at_once_with_no_setting_touched() {
    let board = Board::from_pattern(&Pattern::example("glider").unwrap(), 0).unwrap();
    let mut job =
        Catalyze::new(&CatalystProblem::on_board(&board, None).unwrap(), &CatalyzeOptions::default()).unwrap();
    job.advance(100_000);
    let list = job.finish().unwrap();
    assert!(!list.is_exhaustive);
    assert!(list.catalysts.iter().any(|one| one.name == Some("eater 1") && one.leaves.to_string() == "nothing"));
}

#[test]
fn a_mask_says_where_the_catalyst_may_be() {
    let board = Board::from_pattern(&Pattern::example("glider").unwrap(), 0).unwrap();
    let mask = Mask::from_bytes(Rect::new(5, 5, 4, 4), &[1; 16]).unwrap();
    let problem = CatalystProblem::on_board(&board, Some(&mask)).unwrap();
    let list = Catalyze::new(&problem, &CatalyzeOptions::default()).unwrap().run().unwrap();
    assert!(list.catalysts.iter().any(|one| one.name == Some("eater 1")));
    assert!(
        list.catalysts.iter().flat_map(|one| one.pattern.live_cells().unwrap()).all(|cell| mask.rect().contains(cell))
    );
}

#[test]
fn shards_hardly_repeat_each_other() {
    let nodes = |shard: Shard| {
        let mut options = CatalyzeOptions::default();
        options.active = 3;
        options.first = true;
        options.shard = shard;
        let problem = CatalystProblem::new(&Pattern::example("glider").unwrap(), 10).unwrap();
        Catalyze::new(&problem, &options).unwrap().run().unwrap().nodes
    };
    let sum: u64 = (1..=8).map(|number| nodes(Shard::new(number, 8).unwrap())).sum();
    assert!(sum < 2 * nodes(Shard::WHOLE), "{sum}");
    assert!(nodes(Shard::new(7, 10_000).unwrap()) < 2000);
}

#[test]
fn a_rest_that_is_too_long_is_told() {
    // The second glider comes 16 generations after the first, and the third as long after that.
    let gliders = "x = 0, y = 0, rule = LifeHistory\n.A$2.A$3A2$5.A$6.A$4.3A2$9.A$10.A$8.3A2$12.4B$12.4B$12.4B$12.4B!";
    let mut options = CatalyzeOptions::default();
    options.rest = 20;
    options.active = 2;
    let problem = CatalystProblem::new(&gliders.parse().unwrap(), 0).unwrap();
    let list = Catalyze::new(&problem, &options).unwrap().run().unwrap();
    assert!(list.is_exhaustive && list.catalysts.is_empty());
    assert_eq!(list.shorter_rest, Some(14));
}
