//! Every public name of this release, with its type. What matters most is that this compiles.

#![allow(clippy::type_complexity, reason = "the types are spelled out on purpose")]

use std::{
    fmt::{Debug, Display},
    hash::Hash,
    io::{self, Cursor},
    ops::{Add, RangeInclusive},
    path::Path,
    str::FromStr,
    time::Duration,
};

use still_life::{
    Aftermath, Board, Catalyst, CatalystList, CatalystProblem, Catalyze, CatalyzeOptions, CellSize,
    Complete, CompleteOptions, Count, CountOptions, Counts, Debris, Densest, DensestOptions, Departure, Discover,
    DiscoverOptions, Discoveries, Discovery, Distinct, Engine, Error, ErrorKind, Format, Generate,
    GenerateOptions, GenerateStrict, Generations, Hint, Identity, Job, Kind, Layer, Loaded, LoadedProblem, Margin,
    Mask, Method, Mosaic, MosaicOptions, Motif, Objective, Outcome, Part, Pattern, PictureFormat, PictureOptions,
    Piece, Placement, Point, Progress, ReadOptions, Rect, Repeats, Requirement, Result, Rule, Rulestring, Run,
    RunOptions, SettlePiece, Shard, ShardSum, Shrink, ShrinkOptions, Shrunk, Stabilize, StabilizeOptions, Status,
    Stream, Symmetry, Theme, Topology, Turn, Vectors, Weld, WeldMap, WeldMapOptions, WeldOptions, Welded, Welds,
};

macro_rules! traits {
    ($type:ty: $($bounds:tt)*) => {{ fn check<T: $($bounds)*>() {} check::<$type>() }};
}

/// Without `..`, a program may build the struct, so it may gain no field.
macro_rules! fields {
    ($name:ident { $($field:ident: $type:ty,)* .. }) => { let _ = |value: $name| { $(let _: $type = value.$field;)* }; };
    ($name:ident { $($field:ident: $type:ty),* }) => { let _ = |$($field: $type),*| $name { $($field),* }; };
}

/// Without `_`, a program may match every variant, so the enum may gain none.
macro_rules! variants {
    ($type:ty: $($pattern:pat_param)|*) => { let _ = |value: $type| match value { $($pattern => {})* }; };
}

/// Constants, functions and methods.
macro_rules! items {
    ($name:ident { $($item:ident: $type:ty),* }) => { $(let _: $type = $name::$item;)* };
}

/// A program's own job needs no more than these methods.
struct Countdown(u64);

impl Job for Countdown {
    type Output = u64;

    fn advance(&mut self, _work: u64) -> Progress {
        self.0 -= 1;
        let mut progress = Progress::default();
        progress.finished = self.0 == 0;
        progress
    }

    fn finish(self) -> Result<u64> {
        Ok(self.0)
    }
}

impl Stream for Countdown {
    type Item = u64;

    fn take_found(&mut self) -> Vec<u64> {
        vec![self.0]
    }
}

pub fn main() -> Result<()> {
    signatures();
    assert_eq!((Countdown(3).run()?, Countdown(3).results().collect()), (0, vec![2, 1, 0]));

    let glider = Pattern::example(Pattern::example_names().find(|&name| name == "glider").unwrap()).unwrap();
    let board = Board::from_pattern(&glider, Margin::default())?;
    assert!(board.live_cells().eq(glider.mask(Layer::Alive, board.rect())?.points()));
    let loaded: Result<Vec<Loaded>> = Pattern::read_each(&b"xs4_33\n3o!"[..], &ReadOptions::default()).collect();
    assert_eq!((loaded?.len(), u64::try_from(glider.generation())?), (2, 0));

    let mut options = CatalyzeOptions::default();
    assert_eq!((options.contact.clone(), options.duration, options.rest, options.active), (1..=16, 16, 5, 6));
    options.contact = 1..=1;
    options.active = 2;
    let list = Catalyze::new(&CatalystProblem::new(&glider, CatalystProblem::DEFAULT_MARGIN)?, &options)?.run()?;
    assert!(list.is_exhaustive && list.catalysts.iter().any(|catalyst| catalyst.name == Some("eater 1")));

    let eater = Piece::new(&Pattern::example("eater-1").unwrap())?;
    let placement = Placement { turn: Turn::Cw, at: Point::new(8, 2) };
    let welded = Weld::new(&eater, &eater, placement, &WeldOptions::default())?.run()?;
    assert_eq!((welded.needed, welded.outcome.status, welded.outcome.lower_bound), (true, Status::Optimal, Some(18)));
    Ok(())
}

fn signatures() {
    traits!(Aftermath: Clone + Debug + Default + Eq + Display + Send + Sync);
    fields!(Aftermath { settles: bool, survives: bool, ships: Vec<Departure>, objects: Vec<Debris>, .. });
    traits!(Board: Clone + Debug + Eq + Send + Sync);
    items!(Board { MAX_CELLS: u64, MAX_SIDE: u64, new: fn(u64, u64, Rule) -> Result<Board>,
        from_pattern: fn(&Pattern, u32) -> Result<Board>, to_pattern: fn(&Board) -> Pattern, rect: fn(&Board) -> Rect,
        rule: fn(&Board) -> Rule, set_rule: fn(&mut Board, Rule), topology: fn(&Board) -> Topology,
        wrap: fn(&mut Board), get: fn(&Board, Point) -> bool, set: fn(&mut Board, Point, bool),
        is_fixed: fn(&Board, Point) -> bool, set_fixed: fn(&mut Board, Point, bool), fix_live: fn(&mut Board),
        confine: fn(&mut Board, &[Rect]), release: fn(&mut Board), randomize: fn(&mut Board, f64, u64) -> Result<()>,
        population: fn(&Board) -> u64, violations: fn(&Board) -> Vec<Point>, violation_count: fn(&Board) -> u64,
        is_still: fn(&Board) -> bool, hints: fn(&Board, Rect) -> Vec<Hint>, scope: fn(&Board) -> Option<Mask>,
        confine_to_mask: fn(&mut Board, &Mask) });
    traits!(Catalyst: Clone + Debug + Send + Sync);
    fields!(Catalyst { pattern: Pattern, reaction: Pattern, status: Status, contact: u32, recovery: u32, active: u32,
        apgcode: Option<String>, name: Option<&'static str>, leaves: Aftermath, history: u128, outcome: u128, .. });
    items!(Catalyst { population: fn(&Catalyst) -> u64, differences: fn(&Catalyst, u32) -> Vec<Vec<Point>> });
    traits!(CatalystList: Clone + Debug + Send + Sync);
    fields!(CatalystList { catalysts: Vec<Catalyst>, is_exhaustive: bool, undisturbed_until: Option<u32>,
        is_cut_short: bool, rest: Vec<Catalyst>, nodes: u64, search: u128, .. });
    traits!(CatalystProblem: Clone + Debug + Send + Sync);
    items!(CatalystProblem { MAX_SIDE: u64, DEFAULT_MARGIN: u32, new: fn(&Pattern, u32) -> Result<CatalystProblem>,
        on_board: fn(&Board, Option<&Mask>) -> Result<CatalystProblem>,
        read: fn(Cursor<Vec<u8>>, &ReadOptions, Option<Margin>) -> Result<LoadedProblem>,
        unknown_cells: fn(&CatalystProblem) -> u64, confine: fn(&mut CatalystProblem, &[Rect]) -> Result<()> });
    traits!(Catalyze: Job<Output = CatalystList> + Stream<Item = Catalyst> + Debug + Send);
    items!(Catalyze { new: fn(&CatalystProblem, &CatalyzeOptions) -> Result<Catalyze> });
    traits!(CatalyzeOptions: Clone + Debug + Default + Send + Sync);
    fields!(CatalyzeOptions { contact: RangeInclusive<u32>, duration: u32, rest: u32, active: u32,
        extent: Option<(u32, u32)>, bounds: Option<(u32, u32)>, population: Option<u64>, require: Vec<Requirement>,
        first: bool, distinct: Distinct, count: Option<u64>, shard: Shard, .. });
    items!(CatalyzeOptions { MAX_GENERATIONS: u32 });
    traits!(CellSize: Copy + Debug + Eq + FromStr<Err = Error> + Send + Sync);
    items!(CellSize { pixels: fn(u64) -> Result<CellSize> });
    traits!(Complete: Job<Output = Outcome> + Send);
    items!(Complete { MAX_FREE_CELLS: u64, new: fn(Board, &CompleteOptions) -> Result<Complete>,
        best: fn(&Complete) -> Option<&Board>, write_wcnf: fn(&Complete, Vec<u8>) -> Result<()> });
    traits!(CompleteOptions: Clone + Debug + Default + Send + Sync);
    fields!(CompleteOptions { symmetry: Symmetry, first: bool, nearest: bool, seed: u64, .. });
    traits!(Count: Stream<Item = (Kind, String)> + Job<Output = Option<Counts>> + Send);
    items!(Count { MAX_CELLS: usize, new: fn(usize, &CountOptions) -> Result<Count>,
        take_found: fn(&mut Count) -> Vec<(Kind, String)> });
    traits!(CountOptions: Clone + Debug + Default + Send + Sync);
    fields!(CountOptions { rule: Rule, shard: Shard, list: bool, .. });
    traits!(Counts: Clone + Debug + Eq + Send + Sync);
    fields!(Counts { rule: Rule, shard: Shard, strict: Vec<u64>, pseudo: Vec<u64>, branches: u64, .. });
    items!(Counts { new: fn(Rule, Shard, u64, Vec<u64>, Vec<u64>) -> Result<Counts>, cells: fn(&Counts) -> usize });
    traits!(Debris: Clone + Debug + Eq + Send + Sync);
    fields!(Debris { apgcode: Option<String>, name: Option<&'static str>, count: u64, .. });
    traits!(Densest: Job<Output = Outcome> + Send);
    items!(Densest { new: fn(Board, &DensestOptions) -> Result<Densest>, upper_bound: fn(&Densest) -> Option<u64> });
    traits!(DensestOptions: Clone + Debug + Default + Send + Sync);
    fields!(DensestOptions { symmetry: Symmetry, seed: u64, .. });
    traits!(Departure: Clone + Debug + Eq + Send + Sync);
    fields!(Departure { apgcode: Option<String>, name: Option<&'static str>, period: u64, moves: (i64, i64), .. });
    items!(Departure { direction: fn(&Departure) -> &'static str });
    traits!(Discover: Stream<Item = Discovery> + Job<Output = Discoveries> + Send);
    items!(Discover { MAX_SIDE: u64, new: fn(Board, u64, &DiscoverOptions) -> Result<Discover>,
        take_found: fn(&mut Discover) -> Vec<Discovery> });
    traits!(DiscoverOptions: Clone + Debug + Default + Send + Sync);
    fields!(DiscoverOptions { generate: GenerateOptions, strict: bool, .. });
    traits!(Discoveries: Clone + Debug + Send + Sync);
    fields!(Discoveries { status: Status, is_cut_short: bool, count: u64, found: Vec<Discovery>, .. });
    items!(Discoveries { is_exhausted: fn(&Discoveries) -> bool });
    traits!(Discovery: Clone + Debug + Send + Sync);
    fields!(Discovery { apgcode: String, board: Board, .. });
    traits!(Distinct: Copy + Debug + Default + Eq + FromStr<Err = Error> + Send + Sync);
    variants!(Distinct: Distinct::History | Distinct::Outcome | _);
    traits!(Engine: Copy + Debug + Default + Eq + Display + FromStr<Err = Error> + Send + Sync);
    variants!(Engine: Engine::Auto | Engine::Dense | Engine::Tiles | Engine::HashLife | _);
    traits!(Error: Clone + Debug + Eq + Display + std::error::Error + From<io::Error> + Send + Sync);
    items!(Error { kind: fn(&Error) -> ErrorKind, line: fn(&Error) -> Option<u64> });
    traits!(ErrorKind: Copy + Debug + Eq + Send + Sync);
    variants!(ErrorKind: ErrorKind::Invalid | ErrorKind::Unsupported | ErrorKind::TooLarge |
        ErrorKind::Io(io::ErrorKind::NotFound) | ErrorKind::Internal | _);
    traits!(Format: Copy + Debug + Eq + Display + Send + Sync);
    variants!(Format: Format::Rle | Format::Macrocell | Format::Plaintext | Format::Life105 | Format::Life106 |
        Format::Apgcode | _);
    items!(Format { for_path: fn(&Path) -> Result<Format> });
    traits!(Generate: Job<Output = Outcome> + Send);
    items!(Generate { new: fn(Board, &GenerateOptions) -> Result<Generate> });
    traits!(GenerateOptions: Clone + Debug + Default + Send + Sync);
    fields!(GenerateOptions { density: Option<f64>, symmetry: Symmetry, seed: u64, .. });
    traits!(GenerateStrict: Job<Output = Outcome> + Send);
    items!(GenerateStrict { MAX_CELLS: u64, new: fn(Board, &GenerateOptions) -> Result<GenerateStrict> });
    traits!(Generations: Clone + Debug + Default + Ord + Hash + From<u64> + Add<Output = Generations> +
        FromStr<Err = Error> + Display + Send + Sync);
    items!(Generations { to_u64: fn(&Generations) -> Option<u64> });
    traits!(Hint: Copy + Debug + Eq + Send + Sync);
    fields!(Hint { cell: Point, delta: i32, .. });
    traits!(Identity: Clone + Debug + Default + Eq + Display + Send + Sync);
    fields!(Identity { kind: Option<Kind>, symmetry: Option<Symmetry>, apgcode: Option<String>,
        name: Option<&'static str>, parts: Vec<Part>, .. });
    items!(Identity { MAX_CELLS: u64 });
    traits!(Kind: Copy + Debug + Eq + Hash + Display + Send + Sync);
    variants!(Kind: Kind::Empty | Kind::Strict | Kind::Pseudo | Kind::Quasi | Kind::Constellation | _);
    traits!(Layer: Copy + Debug + Eq + Send + Sync);
    variants!(Layer: Layer::Alive | Layer::Fixed | Layer::Unknown | _);
    traits!(Loaded: Clone + Debug + Send + Sync);
    fields!(Loaded { pattern: Pattern, warnings: Vec<String>, line: u64, .. });
    traits!(LoadedProblem: Clone + Debug + Send + Sync);
    fields!(LoadedProblem { problem: CatalystProblem, options: CatalyzeOptions, warnings: Vec<String>, .. });
    traits!(Margin: Copy + Debug + Default + Eq + From<u32> + FromStr<Err = Error> + Send + Sync);
    fields!(Margin { left: u32, top: u32, right: u32, bottom: u32 });
    traits!(Mask: Clone + Debug + Eq + Send + Sync);
    items!(Mask { from_bytes: fn(Rect, &[u8]) -> Result<Mask>, to_bytes: fn(&Mask) -> Vec<u8>,
        rect: fn(&Mask) -> Rect, contains: fn(&Mask, Point) -> bool, stepped: fn(&Mask, Rule, bool) -> Mask });
    traits!(Method: Copy + Debug + Default + Eq + Send + Sync);
    variants!(Method: Method::Fast | Method::Classic | Method::Exact | _);
    traits!(Mosaic: Job<Output = Outcome> + Send);
    items!(Mosaic { MAX_CELLS: u64, new: fn(&Motif, &MosaicOptions) -> Result<Mosaic>, board: fn(&Mosaic) -> &Board,
        warning: fn(&Mosaic) -> Option<&str> });
    traits!(MosaicOptions: Clone + Debug + Default + Send + Sync);
    fields!(MosaicOptions { width: u64, height: Option<u64>, rule: Rule, max_density: Option<f64>, invert: bool,
        contrast: f64, seed: u64, .. });
    traits!(Motif: Debug + Send + Sync);
    items!(Motif { MAX_PIXELS: u64, MAX_CHARACTERS: usize, image: fn(&[u8]) -> Result<Motif>,
        grey: fn(u32, u32, &[f32]) -> Result<Motif>, text: fn(&str, Option<Vec<u8>>) -> Result<Motif> });
    traits!(Objective: Copy + Debug + Eq + Display + FromStr<Err = Error> + Send + Sync);
    variants!(Objective: Objective::Population | Objective::Area | Objective::Width | Objective::Height | _);
    traits!(Outcome: Clone + Debug + Send + Sync);
    fields!(Outcome { status: Status, board: Option<Board>, steps: u64, changed: u64, lower_bound: Option<u64>,
        conflict: Vec<Point>, edge_at_fault: Option<bool>, reason: Option<String>, dropped: Vec<Point>,
        tone_error: Option<f64>, explanation: Option<String>, .. });
    traits!(Part: Clone + Debug + Eq + Display + Send + Sync);
    fields!(Part { apgcode: Option<String>, name: Option<&'static str>, population: u64, count: u64, .. });
    traits!(Pattern: FromStr<Err = Error> + Clone + Debug + Default + Send + Sync);
    items!(Pattern { identify: fn(&Pattern) -> Result<Option<Identity>>,
        repeats: fn(&Pattern) -> Result<Option<Repeats>>, open: fn(&'static str, &ReadOptions) -> Result<Loaded>,
        example: fn(&str) -> Option<Pattern>, read: fn(Cursor<Vec<u8>>, &ReadOptions) -> Result<Loaded>,
        write: fn(&Pattern, Vec<u8>, Format) -> Result<Vec<String>>, to_rle: fn(&Pattern) -> Result<String>,
        has_unknown_cells: fn(&Pattern) -> bool, mask: fn(&Pattern, Layer, Rect) -> Result<Mask>,
        set_mask: fn(&mut Pattern, Layer, &Mask) -> Result<()>, from_cells: fn(Vec<Point>, Rule) -> Result<Pattern>,
        rule: fn(&Pattern) -> Rule, topology: fn(&Pattern) -> Topology, rulestring: fn(&Pattern) -> Rulestring,
        generation: fn(&Pattern) -> Generations, set_generation: fn(&mut Pattern, u64),
        name: fn(&Pattern) -> Option<&str>, comments: fn(&Pattern) -> &[String],
        set_name: fn(&mut Pattern, Option<&str>), set_comments: fn(&mut Pattern, [&'static str; 1]),
        population: fn(&Pattern) -> u128, bounds: fn(&Pattern) -> Option<Rect>,
        live_cells: fn(&Pattern) -> Result<Vec<Point>>, frame: fn(&Pattern) -> Rect,
        set_frame: fn(&mut Pattern, Rect) -> Result<()>, set_rule: fn(&mut Pattern, Rule) -> Result<()>,
        fix_live: fn(&mut Pattern) -> Result<()>, free_all: fn(&mut Pattern), clear_marks: fn(&mut Pattern),
        is_still: fn(&Pattern) -> Result<bool>, violations: fn(&Pattern) -> Result<Vec<Point>>,
        hints: fn(&Pattern) -> Result<Vec<Hint>>, set_topology: fn(&mut Pattern, Topology) -> Result<()>,
        centre_on: fn(&mut Pattern, Topology) -> Result<()>, translate: fn(&mut Pattern, i64, i64) -> Result<()>,
        turn: fn(&mut Pattern, Turn) -> Result<()>,
        draw: fn(&Pattern, Vec<u8>, PictureFormat, &PictureOptions) -> Result<()> });
    traits!(PictureFormat: Copy + Debug + Eq + Send + Sync);
    variants!(PictureFormat: PictureFormat::Png | PictureFormat::Svg | PictureFormat::Gif | _);
    items!(PictureFormat { for_path: fn(&Path) -> Option<PictureFormat> });
    traits!(PictureOptions: Clone + Debug + Default + Send + Sync);
    fields!(PictureOptions { cell_size: Option<CellSize>, theme: Theme, padding: Option<u32>, violations: bool,
        hints: bool, .. });
    traits!(Piece: Clone + Debug + Send + Sync);
    items!(Piece { new: fn(&Pattern) -> Result<Piece>, is_still: fn(&Piece) -> bool, rule: fn(&Piece) -> Rule,
        background: fn(&Piece) -> Pattern, active_cells: fn(&Piece) -> Vec<Point> });
    traits!(Placement: Copy + Debug + Default + Eq + Hash + Display + Send + Sync);
    fields!(Placement { turn: Turn, at: Point });
    items!(Placement { apply: fn(Placement, Point) -> Point });
    traits!(Point: Copy + Debug + Default + Hash + Ord + Display + Send + Sync);
    fields!(Point { x: i64, y: i64 });
    items!(Point { new: fn(i64, i64) -> Point });
    traits!(Progress: Clone + Debug + Default + PartialEq + Send + Sync);
    fields!(Progress { finished: bool, fraction: Option<f64>, steps: Option<u64>, violations: Option<u64>,
        best: Option<u64>, lower_bound: Option<u64>, detail: Option<String>, .. });
    traits!(ReadOptions: Clone + Debug + Default + Send + Sync);
    fields!(ReadOptions { rule: Option<Rulestring>, with_reaction: bool, .. });
    traits!(Rect: Copy + Debug + Default + Eq + Hash + Display + Send + Sync);
    fields!(Rect { x: i64, y: i64, width: u64, height: u64 });
    items!(Rect { new: fn(i64, i64, u64, u64) -> Rect, contains: fn(Rect, Point) -> bool });
    traits!(Repeats: Clone + Debug + Eq + Display + Send + Sync);
    fields!(Repeats { period: u64, moves: (i64, i64), apgcode: Option<String>, name: Option<&'static str>, .. });
    traits!(Requirement: Clone + Debug + Send + Sync);
    items!(Requirement { MAX_GENERATION: u32, at: fn(&Pattern) -> Result<Requirement>,
        by: fn(&Pattern) -> Result<Requirement> });
    traits!(Rule: Copy + Eq + Hash + Default + FromStr<Err = Error> + Display + Debug + Send + Sync);
    items!(Rule { LIFE: Rule, HIGHLIFE: Rule });
    traits!(Rulestring: Copy + Debug + Default + Eq + From<Rule> + FromStr<Err = Error> + Display + Send + Sync);
    items!(Rulestring { rule: fn(&Rulestring) -> Rule, topology: fn(&Rulestring) -> Option<Topology> });
    traits!(Run: Job<Output = Pattern> + Send);
    items!(Run { new: fn(Pattern, u64, &RunOptions) -> Result<Run>, extend: fn(&mut Run, u64),
        sample: fn(&Run, Rect) -> Result<Mask>, population: fn(&Run) -> u128, bounds: fn(&Run) -> Option<Rect>,
        generation: fn(&Run) -> Generations, snapshot: fn(&Run) -> Result<Pattern> });
    traits!(RunOptions: Clone + Debug + Default + Send + Sync);
    fields!(RunOptions { engine: Engine, memory: u64, vectors: Vectors, .. });
    traits!(SettlePiece: Job<Output = Option<Piece>> + Send);
    items!(SettlePiece { new: fn(&Pattern) -> Result<SettlePiece> });
    traits!(Shard: Copy + Debug + Eq + Default + FromStr<Err = Error> + Display + Send + Sync);
    items!(Shard { WHOLE: Shard, MAX: u32, new: fn(u32, u32) -> Result<Shard> });
    traits!(ShardSum: Clone + Debug + Default + Send + Sync);
    items!(ShardSum { add: fn(&mut ShardSum, Counts) -> Result<()>, total: fn(ShardSum) -> Result<Counts> });
    traits!(Shrink: Job<Output = Outcome> + Stream<Item = Shrunk> + Send);
    items!(Shrink { new: fn(Board, &ShrinkOptions) -> Result<Shrink>, best: fn(&Shrink) -> Option<&Board>,
        period: fn(&Shrink) -> Option<u64>, write_wcnf: fn(&mut Shrink, Vec<u8>) -> Result<()>,
        result: fn(&Shrink) -> Result<Shrunk> });
    traits!(ShrinkOptions: Clone + Debug + Default + Send + Sync);
    fields!(ShrinkOptions { generations: Option<u64>, minimize: Vec<Objective>, symmetry: Symmetry, inset: Margin,
        all: bool, seed: u64, .. });
    traits!(Shrunk: Clone + Debug + Send + Sync);
    fields!(Shrunk { outcome: Outcome, period: Option<u64>, settles: Option<u64>, bounding_box: Option<Rect>,
        input_box: Option<Rect>, is_input_still: bool, differs_at: Option<u64>, compared_until: Option<u64>, .. });
    traits!(Stabilize: Job<Output = Outcome> + Send);
    items!(Stabilize { new: fn(Board, &StabilizeOptions) -> Result<Stabilize>, board: fn(&Stabilize) -> &Board,
        best: fn(&Stabilize) -> Option<&Board>, write_wcnf: fn(&Stabilize, Vec<u8>) -> Result<()>,
        set_noise: fn(&mut Stabilize, f64) -> Result<()> });
    traits!(StabilizeOptions: Clone + Debug + Default + Send + Sync);
    fields!(StabilizeOptions { method: Method, noise: f64, symmetry: Symmetry, seed: u64, .. });
    traits!(Status: Copy + Debug + Eq + Display + Send + Sync);
    variants!(Status: Status::Still | Status::Optimal | Status::Feasible | Status::Impossible | Status::Undecided | _);
    traits!(Symmetry: Copy + Debug + Default + Eq + Hash + FromStr<Err = Error> + Display + Send + Sync);
    variants!(Symmetry: Symmetry::C1 | Symmetry::C2 | Symmetry::C4 | Symmetry::D2Horizontal | Symmetry::D2Vertical |
        Symmetry::D2Diagonal | Symmetry::D2Antidiagonal | Symmetry::D4Plus | Symmetry::D4Cross | Symmetry::D8);
    items!(Symmetry { ALL: [Symmetry; 10] });
    traits!(Theme: Copy + Debug + Default + Eq + Send + Sync);
    variants!(Theme: Theme::Dark | Theme::Light | _);
    traits!(Topology: Copy + Debug + Default + Eq + Hash + FromStr<Err = Error> + Display + Send + Sync);
    items!(Topology { PLANE: Topology, torus: fn(u64, u64) -> Result<Topology>, grid: fn(&Topology) -> Option<Rect> });
    traits!(Turn: Copy + Debug + Default + Eq + Hash + FromStr<Err = Error> + Display + Send + Sync);
    variants!(Turn: Turn::None | Turn::Cw | Turn::Half | Turn::Ccw | Turn::FlipX | Turn::FlipY | Turn::Transpose |
        Turn::Antitranspose);
    items!(Turn { ALL: [Turn; 8], apply: fn(Turn, Point) -> Point });
    traits!(Vectors: Copy + Debug + Default + FromStr<Err = Error> + Send + Sync);
    traits!(Weld: Job<Output = Welded> + Debug + Send);
    items!(Weld { new: fn(&Piece, &Piece, Placement, &WeldOptions) -> Result<Weld>, best: fn(&Weld) -> Option<&Board>,
        write_wcnf: fn(&Weld, Vec<u8>) -> Result<()> });
    traits!(WeldMap: Job<Output = Welds> + Stream<Item = Welded> + Debug + Send);
    items!(WeldMap { MAX_PLACEMENTS: u64, new: fn(&Piece, &Piece, &WeldMapOptions) -> Result<WeldMap>,
        placements: fn(&WeldMap) -> &[Placement] });
    traits!(WeldMapOptions: Clone + Debug + Default + Send + Sync);
    fields!(WeldMapOptions { weld: WeldOptions, turn: Option<Turn>, work_limit: Option<u64>,
        timeout: Option<Duration>, .. });
    traits!(WeldOptions: Clone + Debug + Default + Send + Sync);
    fields!(WeldOptions { margin: Margin, seed: u64, .. });
    traits!(Welded: Clone + Debug + Send + Sync);
    fields!(Welded { placement: Placement, needed: bool, outcome: Outcome, reactions: Vec<Pattern>, .. });
    traits!(Welds: Clone + Debug + Send + Sync);
    fields!(Welds { count: u64, exhaustive: bool, is_cut_short: bool, rest: Vec<Welded>, .. });
}
