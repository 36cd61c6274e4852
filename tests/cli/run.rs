use crate::support::{Sandbox, pipe, run};

#[test]
fn the_replicator_goes_one_two_four() {
    for place in ["", "--size 100 --wrap"] {
        for (generations, population) in [(0, 12), (12, 24), (36, 48)] {
            let result = run(&format!("run replicator -g {generations} {place} --json")).exits(0).json();
            assert_eq!((&result["population"], &result["generation"]), (&population.into(), &generations.into()));
        }
    }
}

#[test]
fn the_replicator_runs_for_2_to_the_60_and_only_macrocell_holds_it() {
    let sandbox = Sandbox::new();
    let result = sandbox.run("run replicator -g 2^60 --json").exits(0).says(".mc").json();
    assert_eq!((&result["population"], &result["generation"]), (&8_321_499_136u64.into(), &(1u64 << 60).into()));
    assert!(result.get("rle").is_none());
    assert_eq!(sandbox.run("run replicator -g 2^60").exits(2).says(".mc").stdout, "");

    sandbox.run("run replicator -g 2^59 -o half.mc.gz").exits(0);
    assert_eq!(sandbox.run("run half.mc.gz -g 2^59 --json").exits(0).json(), result);
    sandbox.run("check half.mc.gz").exits(2).says("too many");
}

#[test]
fn a_population_past_2_to_the_64_is_exact() {
    let levels: String = (4..=40).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3)).collect();
    // Each 8x8 square holds three cells, which grow into a block.
    let result = pipe(format!("[M2]\n$.**$.*$\n{levels}"), "run - -g 12345 --json").exits(0).json();
    assert_eq!(result["population"].to_string(), (1u128 << 76).to_string());
}

#[test]
fn an_engine_on_the_wrong_grid_is_refused() {
    run("run glider -g 1 --engine dense").exits(2).says("--wrap");
    run("run glider -g 1 --engine tiles --size 9 --wrap").exits(2).says("torus");
    run("run glider -g 1 --engine hashlife -r B3/S23:P9,9").exits(2).says("bounded plane");
    run("run glider -g 1 -r B03/S23").exits(2).says("B0");
    run("run glider -g 1 -r B3/S23:T0,9").exits(2).says("infinite");
    run("run glider -g 1 --size 2 --wrap").exits(2).says("does not fit");
}

#[test]
fn passing_a_limit_is_an_error() {
    run("run glider -g 1 --size 10000 --wrap --engine dense --memory 1M").exits(2).says("--memory");
    run("run glider -g 1 -r B03/S23:T2000000000").exits(2).says("--memory");
    run("run r-pentomino -g 10^6 -r B34/S234 --engine tiles --memory 1MiB").exits(2).says("--memory");
    run("run glider -g 2^70").exits(2).says("coordinate range");
    run("run glider -g 2^2000").exits(2).says("2^1024");
    run("run glider -g 1 --memory 500").exits(2).says("500M");
}

#[test]
fn a_run_that_is_cut_short_writes_the_generation_that_it_reached() {
    for flags in ["--engine tiles", "--engine hashlife", "--size 5000 --wrap --engine dense"] {
        let command = |generations: &str| format!("run r-pentomino -r B34/S234 -g {generations} {flags} --json");
        let cut = run(&(command("10^9") + " --timeout 0.05")).exits(3).says("stopped at generation").json();
        assert_eq!(run(&command(&cut["generation"].to_string())).exits(0).json(), cut, "{flags}");
    }
}

#[test]
fn history_marks_follow_the_cells_or_a_warning_says_how_far() {
    let marked = |cells: &str, generations: &str| {
        pipe(format!("x = 0, y = 0, rule = LifeHistory\n{cells}"), &format!("run - -g {generations}")).exits(0)
    };
    let block = marked("2C$CD!", "10^30");
    assert!(block.stdout.ends_with("\n2C$2C!\n") && !block.stderr.contains("warning"), "{}", block.stdout);
    marked(".C$2.A$3A!", "10^9").says("marks follow the cells only up to generation");
}
