//! A program written against the public API of this release.

use std::path::Path;

use still_life::{
    Board, CellSize, Complete, CompleteOptions, Count, CountOptions, Counts, Densest, DensestOptions, Discover,
    DiscoverOptions, Discoveries, Discovery, Engine, Error, ErrorKind, Format, Generate, GenerateOptions,
    GenerateStrict, Generations, Hint, Identity, Job, Kind, Loaded, Margin, Method, Mosaic, MosaicOptions, Motif,
    Outcome, Part, Pattern, PictureFormat, PictureOptions, Point, Progress, ReadOptions, Rect, Result, Rule,
    Rulestring, Run, RunOptions, Shard, Shrink, ShrinkOptions, Stabilize, StabilizeOptions, Status, Symmetry, Theme,
    Topology,
};

pub fn main() -> Result<()> {
    patterns()?;
    boards()?;
    walks()?;
    exact_searches()?;
    censuses()?;
    runs_and_pictures()
}

fn example(name: &str) -> Pattern {
    Pattern::example(name).expect("it is built in")
}

/// Waits as a caller with a clock would.
fn wait<J: Job + Send + std::fmt::Debug>(mut job: J) -> Result<J::Output> {
    loop {
        let Progress { finished, fraction, .. } = job.advance(10_000);
        assert!(fraction.is_none_or(|fraction| (0.0..=1.0).contains(&fraction)));
        if finished {
            return job.finish();
        }
    }
}

fn population(outcome: &Outcome) -> Option<u64> {
    outcome.board.as_ref().map(Board::population)
}

fn patterns() -> Result<()> {
    let mut options = ReadOptions::default();
    options.rule = Some("HighLife:T8,6".parse::<Rulestring>()?);
    let Loaded { mut pattern, warnings, .. } = Pattern::read("#N Row\n3o!".as_bytes(), &options)?;
    assert_eq!((pattern.name(), pattern.rule(), warnings.len()), (Some("Row"), Rule::HIGHLIFE, 0));
    assert_eq!(pattern.topology().grid(), Some(Rect::new(-4, -3, 8, 6)));
    assert_eq!((pattern.is_still()?, pattern.violations()?.len(), pattern.hints()?.is_empty()), (false, 4, false));
    pattern.centre_on(Topology::torus(5, 5)?)?;
    pattern.set_rule(Rule::LIFE)?;
    pattern.set_name(Some("Blinker"));
    pattern.set_comments(["It turns."]);
    pattern.clear_marks();
    assert_eq!(pattern.rulestring().to_string(), "B3/S23:T5,5");
    assert_eq!(pattern.to_rle()?.parse::<Pattern>()?.comments(), ["It turns."]);

    let block = Pattern::from_cells([(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| Point::new(x, y)), Rule::LIFE)?;
    let mut text = Vec::new();
    let warnings: Vec<String> = block.write(&mut text, Format::for_path(Path::new("block.apg"))?)?;
    assert_eq!((&text[..], warnings.len(), block.live_cells()?.len()), (&b"xs4_33\n"[..], 0, 4));

    let error: Error = "x = 1, y = 1\nq!".parse::<Pattern>().unwrap_err();
    assert_eq!((error.kind(), error.line()), (ErrorKind::Invalid, Some(2)));
    Ok(())
}

fn boards() -> Result<()> {
    let mut board = Board::from_pattern(&example("blinker"), Margin { left: 1, top: 2, right: 3, bottom: 4 })?;
    assert_eq!((board.rect(), board.violation_count()), (Rect { x: -1, y: -2, width: 7, height: 7 }, 4));
    let Hint { cell, delta, .. } = board.hints(board.rect())[0];
    board.set(cell, !board.get(cell));
    assert_eq!(board.violations().len() as i32, 4 + delta);
    board.fix_live();
    board.set_fixed(cell, false);
    board.confine(&[Rect::new(2, 2, 2, 2)]);
    board.randomize(1.0, 0)?;
    board.release();
    assert_eq!((board.is_fixed(Point { x: 0, y: 0 }), board.live_cells().count()), (true, 8));
    board.set_rule("B36/S23".parse()?);
    board.wrap();
    assert_eq!((board.rule(), board.topology()), (Rule::HIGHLIFE, Topology::torus(7, 7)?));
    assert_eq!("1,2,3,4".parse::<Margin>()?.bottom, 4u32);
    Ok(())
}

fn walks() -> Result<()> {
    for method in [Method::Fast, Method::Classic] {
        let mut board = Board::new(16, 16, Rule::LIFE)?;
        board.randomize(0.5, 1)?;
        let mut options = StabilizeOptions::default();
        (options.method, options.noise, options.symmetry, options.seed) = (method, 0.3, "D2h".parse()?, 1);
        let mut job = Stabilize::new(board, &options)?;
        job.set_noise(1.0 / 3.0)?;
        assert!(job.best().is_none() && !job.board().is_still());
        let outcome = wait(job)?;
        assert!(outcome.status == Status::Still && outcome.steps > 0 && outcome.changed > 0);
    }
    let mut options = GenerateOptions::default();
    (options.density, options.symmetry, options.seed) = (Some(0.35), Symmetry::C2, 1);
    let board = Board::new(16, 16, Rule::LIFE)?;
    assert!(wait(Generate::new(board.clone(), &options)?)?.board.is_some_and(|board| board.is_still()));
    let strict = GenerateStrict::new(board, &GenerateOptions::default())?.run()?.board.expect("there is one");
    assert_eq!(strict.to_pattern().identify()?.and_then(|identity| identity.kind), Some(Kind::Strict));
    Ok(())
}

fn exact_searches() -> Result<()> {
    let mut options = CompleteOptions::default();
    (options.symmetry, options.first, options.seed) = (Symmetry::C1, false, 1);
    let job = Complete::new(Board::from_pattern(&"2o$o!".parse()?, 2)?, &options)?;
    assert!(job.best().is_none_or(Board::is_still));
    let block = wait(job)?;
    assert_eq!((block.status, population(&block), block.lower_bound), (Status::Optimal, Some(4), Some(4)));
    let none = Complete::new(Board::from_pattern(&example("blinker"), 0)?, &options)?.run()?;
    assert_eq!((none.status, none.edge_at_fault), (Status::Impossible, Some(true)));
    assert!(!none.conflict.is_empty() && none.explanation.is_some());

    let mut options = StabilizeOptions::default();
    options.method = Method::Exact;
    assert_eq!(Stabilize::new(Board::from_pattern(&"2o$o!".parse()?, 1)?, &options)?.run()?.changed, 1);

    let mut options = ShrinkOptions::default();
    (options.generations, options.seed) = (None, 1);
    let mut job = Shrink::new(Board::from_pattern(&"3o5b2o$8b2o!".parse()?, 2)?, &options)?;
    while !job.advance(10_000).finished {}
    assert_eq!((job.period(), job.best().map(Board::population)), (Some(2), Some(3)));
    let outcome: Outcome = job.finish()?;
    assert_eq!(outcome.status, Status::Optimal);

    let mut options = DensestOptions::default();
    (options.symmetry, options.seed) = (Symmetry::C1, 1);
    assert_eq!(population(&wait(Densest::new(Board::new(5, 5, Rule::LIFE)?, &options)?)?), Some(16));
    Ok(())
}

fn censuses() -> Result<()> {
    let Identity { kind, symmetry, apgcode, name, parts, .. } =
        "2ob2o$2ob2o!".parse::<Pattern>()?.identify()?.expect("it is still");
    assert_eq!((kind, symmetry, name), (Some(Kind::Pseudo), Some(Symmetry::D4Plus), Some("bi-block")));
    let Part { population, count, .. } = parts[0];
    assert_eq!((apgcode.as_deref(), population, count), (Some("xs8_rr"), 4, 2));

    let mut options = CountOptions::default();
    (options.rule, options.shard, options.list) = (Rule::LIFE, Shard::new(1, 1)?, true);
    let mut job = Count::new(8, &options)?;
    while !job.advance(10_000).finished {}
    let found: Vec<(Kind, String)> = job.take_found();
    let counts: Counts = job.finish()?.expect("it ran to the end");
    assert_eq!((found.len(), counts.cells(), counts.strict[8], counts.shard), (22, 8, 9, Shard::WHOLE));

    let mut options = DiscoverOptions::default();
    (options.generate.seed, options.strict) = (1, false);
    let mut job = Discover::new(Board::new(3, 3, Rule::LIFE)?, 100, &options)?;
    while !job.advance(10_000).finished {}
    let found: Vec<Discovery> = job.take_found();
    assert!(found.iter().any(|discovery| discovery.apgcode == "xs4_33" && discovery.board.is_still()));
    let Discoveries { status, is_cut_short, count, found, .. } = job.finish()?;
    assert_eq!((status, is_cut_short, count, found.len()), (Status::Impossible, false, 4, 0));
    Ok(())
}

fn runs_and_pictures() -> Result<()> {
    let mut options = RunOptions::default();
    (options.engine, options.memory) = ("hashlife".parse::<Engine>()?, 1 << 26);
    let far = wait(Run::new(example("glider"), "2^40".parse::<Generations>()?, &options)?)?;
    assert_eq!((far.generation().to_u64(), far.population()), (Some(1 << 40), 5));
    assert_eq!(far.bounds(), Some(Rect::new(1 << 38, 1 << 38, 3, 3)));

    let (mut options, mut png) = (PictureOptions::default(), Vec::new());
    (options.cell_size, options.theme, options.padding) = (Some(CellSize::pixels(8)?), Theme::Light, Some(1));
    (options.violations, options.hints) = (true, true);
    example("glider").draw(&mut png, PictureFormat::Png, &options)?;

    let mut options = MosaicOptions::default();
    (options.width, options.height, options.max_density) = (48, Some(32), Some(0.4));
    (options.rule, options.invert, options.contrast, options.seed) = (Rule::LIFE, false, 1.0, 1);
    for motif in [Motif::image(&png)?, Motif::text("I", None)?] {
        let job = Mosaic::new(&motif, &options)?;
        let _: (&Board, Option<&str>) = (job.board(), job.warning());
        assert!(wait(job)?.tone_error.is_some());
    }
    Ok(())
}
