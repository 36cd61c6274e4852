//! The architecture page's table of folders, each of which may use only those above it.

use std::{fs, path::Path};

fn sources(folder: &Path) -> Vec<(String, String)> {
    let read = |path: &Path| match path.is_dir() {
        true => sources(path),
        false => vec![(path.display().to_string(), fs::read_to_string(path).unwrap())],
    };
    fs::read_dir(folder).unwrap().flat_map(|entry| read(&entry.unwrap().path())).collect()
}

#[test]
fn each_folder_uses_only_those_above_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let page = fs::read_to_string(root.join("docs/architecture.md")).unwrap();
    let layers = Vec::from_iter(page.lines().filter_map(|line| Some(line.strip_prefix("| `src/")?.split_once('/')?.0)));
    let folders = fs::read_dir(root.join("src")).unwrap().filter(|entry| entry.as_ref().unwrap().path().is_dir());
    assert_eq!(layers.len(), folders.count());
    for (place, layer) in layers.iter().enumerate() {
        for (file, source) in sources(&root.join("src").join(layer)) {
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
