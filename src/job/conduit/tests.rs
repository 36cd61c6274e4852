use super::*;
use crate::{
    job::{Job, Shard, Stream},
    life::{CellSet, Pattern, Rect, Rule, Topology, plain},
};

const B_HEPTOMINO: &str = "ob2o$3o$bo!";

fn problem(rle: &str) -> ConduitProblem {
    ConduitProblem::new(&rle.parse().unwrap()).unwrap()
}

/// Around the two catalysts of BFx59H, and the block that takes a B-heptomino's own block.
fn narrow() -> (ConduitProblem, ConduitOptions) {
    let mut problem = problem(B_HEPTOMINO);
    problem.confine(&[Rect::new(1, -7, 5, 4), Rect::new(1, 3, 4, 4), Rect::new(8, 0, 6, 4)]).unwrap();
    let options = ConduitOptions {
        catalysts: vec!["xs4_33".parse().unwrap(), "xs6_bd".parse().unwrap()],
        most: 2,
        transparent: 1,
        absence: 35,
        contact: 1..=40,
        generations: 60,
        variants: true,
        ..ConduitOptions::default()
    };
    (problem, options)
}

fn words(conduits: &[Conduit]) -> Vec<String> {
    conduits.iter().map(|conduit| format!("{} {:?}", conduit.output.as_ref().unwrap(), conduit.catalysts)).collect()
}

#[test]
fn threads_slices_and_shards_change_nothing() {
    let (problem, options) = narrow();
    let stream = |threads: usize, work: u64, shard: Shard| {
        let mut job = FindConduits::new(&problem, &ConduitOptions { shard, ..options.clone() }).unwrap();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| while !job.advance(work).finished {});
        words(&job.take_found())
    };
    let whole = stream(1, 1 << 20, Shard::WHOLE);
    assert!(whole.iter().any(|words| words.starts_with("herschel cw at 0,21 in generation 59")), "{whole:?}");
    assert!(whole[0].contains("in generation 20"));
    assert_eq!(stream(3, 1, Shard::WHOLE), whole);
    let mut parts = Vec::from_iter((1..=3).flat_map(|number| stream(1, 100, Shard::new(number, 3).unwrap())));
    parts.sort_by_key(|part| whole.iter().position(|words| words == part));
    assert_eq!(parts, whole);
}

#[test]
fn a_given_transparent_catalyst_needs_no_allowance() {
    let options = ConduitOptions { transparent: 0, most: 1, contact: 1..=1, ..narrow().1 };
    let both = problem("ob2o$3o6b2obo$bo7bob2o2$2b2o$2b2o!");
    let list = FindConduits::new(&both, &options).unwrap().run().unwrap();
    let bfx59h = list.conduits.iter().find(|conduit| conduit.catalysts.iter().all(|catalyst| catalyst.given)).unwrap();
    let facts = Vec::from_iter(bfx59h.catalysts.iter().map(|each| (each.name.as_deref().unwrap(), each.transparent)));
    assert_eq!(facts, [("block", true), ("snake", false)]);
}

#[test]
fn the_default_list_is_worked_out_for_the_rule() {
    let options = ConduitOptions { most: 1, contact: 1..=2, ..ConduitOptions::default() };
    let list = FindConduits::new(&problem(B_HEPTOMINO), &options).unwrap().run().unwrap();
    let names = Vec::from_iter(list.catalysts.iter().map(|each| each.identify().unwrap().unwrap().name.unwrap()));
    assert!(names.contains(&"eater 1") && names.contains(&"block"), "{names:?}");
}

#[test]
fn a_file_of_lightcone_is_held_to_its_masks_and_filters() {
    let file = |more: &str| {
        let text = format!(
            "first-active-range = [0, 6]\nactive-window-range = [0, 10]\nmax-catalysts = 1\npattern = '.A$2.A$3A!'\n\
             [[catalyst]]\nrle = '2o$obo$2bo$2b2o!'\nrecovery-range = [0, 6]\n{more}"
        );
        let LightConeFile { problem, options } = LightConeFile::read(text.as_bytes(), Rule::LIFE)?.unwrap();
        FindConduits::new(&problem, &options)?.run().map(|list| list.conduits)
    };
    let all = file("").unwrap();
    let eaters = all.iter().filter(|conduit| conduit.is_eater()).count();
    assert!(eaters >= 2 && eaters < all.len(), "{eaters} of {}", all.len());
    // The eater's head dies as it eats.
    assert!(file("required = '2C$A.A$2.A$2.2A!'").unwrap().iter().all(|conduit| !conduit.is_eater()));
    let filtered =
        file("[[filter]]\nfilter = '2C$C.C$2.C$2.2C!'\nfilter-pos = [4, 4]\nfilter-gen = 30\nfilter-type = 'EXACT'");
    let expected = "4$4b2o$4bobo$6bo$6b2o!".parse::<Pattern>().unwrap().live_cells().unwrap();
    assert_eq!(Vec::from_iter(filtered.unwrap().iter().map(|each| each.pattern.live_cells().unwrap())), [expected]);
    assert!(file("period = 2").unwrap_err().to_string().contains("`period` is not supported"));
}

#[test]
fn a_filter_that_matches_anywhere_keeps_the_reactions_that_show_its_cells_apart() {
    let search = |filter: &str| {
        let text = format!(
            "first-active-range = [0, 12]\nmax-catalysts = 1\npattern = '3A$A.A$A.A!'\n\
             [[catalyst]]\nrle = '2o$obo$2bo$2b2o!'\nrecovery-range = [0, 12]\n{filter}"
        );
        let LightConeFile { problem, options } = LightConeFile::read(text.as_bytes(), Rule::LIFE).unwrap().unwrap();
        let conduits = FindConduits::new(&problem, &options).unwrap().run().unwrap().conduits;
        Vec::from_iter(conduits.iter().map(|conduit| conduit.reaction.live_cells().unwrap()))
    };
    let all = search("");
    for (rle, generation) in [("3A$A$.A!", 90), ("2A$2A!", 40)] {
        let wanted = useful::least_turn(
            &rle.replace('A', "o").replace('.', "b").parse::<Pattern>().unwrap().live_cells().unwrap(),
        );
        let shows_it = |cells: &&Vec<_>| {
            let step = |cells, _| plain::step(&cells, &Rule::LIFE, &Topology::PLANE);
            let later = CellSet::from_iter((0..generation).fold(cells.iter().copied().collect(), step));
            later.islands().iter().any(|island| useful::least_turn(island) == wanted)
        };
        let expected = Vec::from_iter(all.iter().filter(shows_it).cloned());
        assert!(!expected.is_empty() && expected.len() < all.len(), "{} of {}", expected.len(), all.len());
        let filter = format!("[[filter]]\nfilter = '{rle}'\nfilter-gen = {generation}\nfilter-type = 'MATCH'");
        assert_eq!(search(&filter), expected, "{rle}");
    }
}

#[test]
fn catalysts_that_are_too_close_are_welded_if_that_is_asked_for() {
    let gliders = problem("bo$2bo$3o13$16b3o$16bo$17bo!");
    let mut options = ConduitOptions { most: 2, contact: 11..=16, generations: 25, ..ConduitOptions::default() };
    options.catalysts = vec!["xs7_178c".parse().unwrap()];
    options.to.nothing = true;
    let list = |weld| FindConduits::new(&gliders, &ConduitOptions { weld, ..options.clone() }).unwrap().run().unwrap();
    assert!(list(false).conduits.is_empty());
    let welded = &list(true).conduits[0];
    assert!(welded.welded && welded.is_eater() && welded.pattern.is_still().unwrap());
}
