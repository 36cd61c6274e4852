//! The architecture page's table of folders, each of which may use only those above it, and the order of their files.

use std::{collections::BTreeSet, fs, path::Path};

use crate::modules::{Modules, Names};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn sources(folder: &Path) -> Vec<(String, String)> {
    let read = |path: &Path| match path.is_dir() {
        true => sources(path),
        false => vec![(path.display().to_string(), fs::read_to_string(path).unwrap())],
    };
    fs::read_dir(folder).unwrap().flat_map(|entry| read(&entry.unwrap().path())).collect()
}

#[test]
fn each_folder_uses_only_those_above_it() {
    let page = fs::read_to_string(root().join("docs/architecture.md")).unwrap();
    let layers = Vec::from_iter(page.lines().filter_map(|line| Some(line.strip_prefix("| `src/")?.split_once('/')?.0)));
    let folders = fs::read_dir(root().join("src")).unwrap().filter(|entry| entry.as_ref().unwrap().path().is_dir());
    assert_eq!(layers.len(), folders.count());
    for (place, layer) in layers.iter().enumerate() {
        for (file, source) in sources(&root().join("src").join(layer)) {
            let used = folders_used(&source);
            for lower in &layers[place + 1..] {
                assert!(!used.contains(lower), "{file} uses {lower}");
            }
        }
    }
}

/// The first name of each path from `crate::`, whether it stands alone or in a group.
fn folders_used(source: &str) -> Vec<&str> {
    fn first_name(path: &str) -> &str {
        path.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
    }
    let mut names = Vec::new();
    for path in source.split("crate::").skip(1) {
        names.push(first_name(path));
        let mut depth = 0;
        for (at, symbol) in path.char_indices() {
            depth += i32::from(symbol == '{') - i32::from(symbol == '}');
            match (depth, symbol) {
                (..=0, _) => break,
                (1, '{' | ',') => names.push(first_name(&path[at + 1..])),
                _ => {}
            }
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

#[test]
fn every_way_to_write_a_path_is_seen() {
    let source =
        "use crate::{cli::x, life::{job, b}, server};\nuse crate::{\n    exact::A,\n};\ncrate::census::f({ a, b })";
    assert_eq!(folders_used(source), ["cli", "life", "server", "exact", "census"]);
}

/// The files that use themselves by way of others. What a folder's `mod.rs` defines is common to all of its files, so
/// their uses of that do not count.
fn files_in_cycles(modules: &Modules) -> Vec<String> {
    let mut uses = modules.uses();
    uses.iter_mut().for_each(|(file, used)| used.retain(|other| !file.starts_with(other)));
    let is_in_cycle = |file: &Names| {
        let (mut reached, mut pending) = (BTreeSet::new(), vec![file]);
        while let Some(next) = pending.pop() {
            pending.extend(uses[next].iter().filter(|&&other| reached.insert(other)));
        }
        reached.contains(file)
    };
    uses.keys().filter(|file| is_in_cycle(file)).map(|file| file.join("/")).collect()
}

#[test]
fn no_files_use_each_other_in_a_cycle() {
    let modules = Modules::read(&root().join("src"));
    assert!(modules.uses().values().map(BTreeSet::len).sum::<usize>() > 1000);
    assert_eq!(files_in_cycles(&modules), [""; 0]);
}

#[test]
fn a_cycle_is_seen_through_groups_and_re_exports() {
    let with_last = |last: &str| {
        let files = [
            ("lib.rs", "mod shapes;\npub use shapes::Square;"),
            ("shapes/mod.rs", "pub use round::*;\npub use square::Square;\nconst SIDES: u8 = 4;"),
            ("shapes/square.rs", "use crate::{other::{A, B}, shapes::{Circle, SIDES}};\npub struct Square;"),
            ("shapes/round/mod.rs", "pub use circle::Circle;"),
            ("shapes/round/circle.rs", &format!("pub struct Circle;\n{last}")),
        ];
        files_in_cycles(&Modules::of(files.map(|(name, text)| (name.into(), text.into())).into()))
    };
    for last in ["use crate::Square;", "use super::super::{SIDES, square::Square as S};", "fn f(_: crate::Square) {}"] {
        assert_eq!(with_last(last), ["shapes/round/circle", "shapes/square"], "{last}");
    }
    for last in
        ["use crate::shapes::SIDES;", "// crate::Square", "#[cfg(test)]\nmod tests {\n    use crate::Square;\n}"]
    {
        assert_eq!(with_last(last), [""; 0], "{last}");
    }
}
