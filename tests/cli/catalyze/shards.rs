//! Threads, shards and merging.

use super::{QUICK, listed, sandbox};

fn files(numbers: impl IntoIterator<Item = u32>) -> String {
    Vec::from_iter(numbers.into_iter().map(|number| format!("{number}.json"))).join(" ")
}

#[test]
fn any_number_of_threads_or_shards_gives_the_same_list() {
    let sandbox = sandbox();
    for (flags, shards) in [("", 2), ("", 7), ("--first", 3), ("--distinct outcome", 3)] {
        let whole = listed(&sandbox, &format!("{QUICK} {flags} --threads 1"));
        assert!(whole.len() > 10);
        assert_eq!(listed(&sandbox, &format!("{QUICK} {flags} --threads {shards}")), whole);
        for shard in 1..=shards {
            sandbox.run(&format!("catalyze {QUICK} {flags} --shard {shard}/{shards} -o {shard}.json")).exits(0);
        }
        assert_eq!(listed(&sandbox, &format!("--merge {}", files(1..=shards))), whole, "{flags} {shards}");
    }
}

#[test]
fn a_merge_names_what_is_missing_or_does_not_belong() {
    let (sandbox, search) = (sandbox(), "catalyze r-6.rle --contact 14 --active 3");
    for shard in 1..=5 {
        sandbox.write(
            &format!("{shard}.json"),
            sandbox.run(&format!("{search} --shard {shard}/5 --json")).exits(0).stdout,
        );
    }
    let merge = |files: &str| sandbox.run(&format!("catalyze --merge {files}"));
    merge(&files([1, 5])).exits(2).says("missing 3 of 5 shards: 2-4");
    merge(&files([1, 2, 2])).exits(2).says("2.json: shard 2/5 is repeated");
    let all = String::from_iter((1..=5).map(|shard| sandbox.read(&format!("{shard}.json"))));
    assert_eq!(sandbox.pipe(all, "catalyze --merge -").exits(0).stdout, sandbox.run(search).stdout);

    sandbox.run(&format!("{search} --rest 4 --shard 2/5 -o other.json")).exits(0);
    merge("1.json other.json").exits(2).says("other.json: mismatched shard");
    let whole = sandbox.read("5.json");
    for killed in [
        "",
        &whole[..whole.len() - 9],
        &sandbox.run("catalyze r-6.rle --contact 14 --active 9 --shard 5/5 --timeout 0 --json").exits(3).stdout,
    ] {
        sandbox.write("5.json", killed);
        merge(&files(1..=5)).exits(2).says("missing 1 of 5 shards: 5").says("5.json did not finish");
    }
    merge("r-6.rle").exits(2).says("not the JSON");
}
