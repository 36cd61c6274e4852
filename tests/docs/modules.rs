//! Which source files use which, as far as their paths from `crate`, `super` and `self` and their `use` lines tell.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

/// The names of a path from the crate's root.
pub type Names = Vec<String>;

/// Each file, without its comments and tests, by its module.
pub struct Modules(BTreeMap<Names, File>);

struct File {
    /// The names that it defines.
    items: BTreeSet<String>,
    /// The paths that it names, from the root.
    paths: Vec<Names>,
}

impl Modules {
    pub fn read(folder: &Path) -> Self {
        Self::of(sources(folder, ""))
    }

    /// From each file's name, such as `life/mod.rs`, and its text.
    pub fn of(sources: Vec<(String, String)>) -> Self {
        let files = sources.into_iter().filter(|(name, _)| !name.ends_with("tests.rs") && name != "main.rs");
        let files = files.map(|(name, text)| {
            let names = name.trim_end_matches(".rs").split('/').filter(|name| !["mod", "lib"].contains(name));
            let module = Names::from_iter(names.map(String::from));
            let text = text.split("\n#[cfg(test)]\nmod tests {").next().unwrap();
            let code = String::from_iter(text.lines().flat_map(|line| [line.split("//").next().unwrap(), "\n"]));
            let paths = paths_in(&code).iter().map(|path| from_root(&module, path)).collect();
            (module, File { items: items_in(&code), paths })
        });
        Self(files.collect())
    }

    /// For each file, the others that define what it names.
    pub fn uses(&self) -> BTreeMap<&Names, BTreeSet<&Names>> {
        let uses = self.0.iter().map(|(module, file)| {
            let definers = file.paths.iter().filter_map(|path| self.definer(path, &mut BTreeSet::new()));
            (module, definers.filter(|&used| used != module).collect())
        });
        uses.collect()
    }

    /// Follows re-exports. `None` for what belongs to another crate.
    fn definer(&self, path: &[String], followed: &mut BTreeSet<Names>) -> Option<&Names> {
        let (module, file) = (0..=path.len()).rev().find_map(|length| self.0.get_key_value(&path[..length]))?;
        let Some(name) = path.get(module.len()).filter(|name| !["*", "self"].contains(&name.as_str())) else {
            return Some(module);
        };
        if file.items.contains(name) {
            return Some(module);
        }
        let named = file.paths.iter().filter(|other| other.last() == Some(name)).cloned();
        let globs = file.paths.iter().filter(|other| other.last().unwrap() == "*" && other.len() > module.len() + 1);
        let globbed = globs.map(|glob| [&glob[..glob.len() - 1], std::slice::from_ref(name)].concat());
        let mut others = named.chain(globbed);
        others.find_map(|other| followed.insert(other.clone()).then(|| self.definer(&other, followed))?)
    }
}

fn items_in(code: &str) -> BTreeSet<String> {
    const KINDS: [&str; 8] = ["const", "enum", "fn", "macro_rules", "static", "struct", "trait", "type"];
    let mut items = BTreeSet::new();
    for line in code.lines().filter(|line| !line.starts_with(' ')) {
        let words = Vec::from_iter(line.split(|c| !is_in_name(c)).filter(|word| !word.is_empty()));
        items.extend(words.windows(2).filter(|pair| KINDS.contains(&pair[0])).map(|pair| pair[1].to_owned()));
    }
    items
}

fn sources(folder: &Path, prefix: &str) -> Vec<(String, String)> {
    let read = |entry: fs::DirEntry| {
        let name = format!("{prefix}{}", entry.file_name().display());
        match name.ends_with(".rs") {
            true => vec![(name, fs::read_to_string(entry.path()).unwrap())],
            false if entry.path().is_dir() => sources(&entry.path(), &format!("{name}/")),
            false => Vec::new(),
        }
    };
    fs::read_dir(folder).unwrap().map(Result::unwrap).flat_map(read).collect()
}

fn is_in_name(symbol: char) -> bool {
    symbol.is_alphanumeric() || symbol == '_'
}

/// The paths as they are written, with each group spread out.
fn paths_in(code: &str) -> Vec<Names> {
    let (mut paths, mut rest) = (Vec::new(), code);
    while let Some(start) = rest.find(is_in_name) {
        let is_visibility = rest[..start].ends_with('(') && rest[start..].starts_with("in ");
        rest = &rest[start..];
        if let Some(tree) = rest.strip_prefix("use ") {
            rest = read_tree(tree, Vec::new(), &mut paths);
        } else if ["crate::", "super::", "self::"].iter().any(|root| rest.starts_with(root)) {
            rest = read_tree(rest, Vec::new(), &mut paths);
        } else if is_visibility {
            rest = rest.trim_start_matches(|c| c != ')');
        } else {
            rest = rest.trim_start_matches(is_in_name);
        }
    }
    paths
}

/// Reads `a::{b, c::d}` below `path`, and returns the text after it.
fn read_tree<'a>(text: &'a str, mut path: Names, paths: &mut Vec<Names>) -> &'a str {
    let mut rest = text.trim_start();
    if rest.starts_with('{') {
        while let Some(member) = rest.strip_prefix(['{', ',']) {
            rest = read_tree(member, path.clone(), paths).trim_start_matches(|c| c != ',' && c != '}');
        }
        return &rest[1..];
    }
    let (name, rest) = rest.split_at(rest.find(|c| !is_in_name(c) && c != '*').unwrap_or(rest.len()));
    path.push(name.into());
    match rest.strip_prefix("::").filter(|rest| !rest.starts_with('<')) {
        Some(rest) => read_tree(rest, path, paths),
        None => {
            paths.extend((!name.is_empty()).then_some(path));
            rest
        }
    }
}

fn from_root(module: &Names, written: &Names) -> Names {
    let mut path = module.clone();
    for name in written {
        match name.as_str() {
            "crate" => path.clear(),
            "super" => drop(path.pop()),
            "self" => {}
            _ => path.push(name.clone()),
        }
    }
    path
}
