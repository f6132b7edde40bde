//! No files of the host import each other in a circle.
//!
//! A file imports another if it names something that the other defines. Declaring a module or
//! passing an item on with `pub use` is no import.
#![expect(clippy::unwrap_used, reason = "a panic is how a test fails")]

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;

use walkdir::WalkDir;

/// A path of modules and items, such as `["store", "RunLog"]`.
type Name = Vec<String>;

/// The files that each file imports.
type Graph<'a> = BTreeMap<&'a Name, BTreeSet<&'a Name>>;

/// The modules that `os` knows as `family` and `system`, on each kind of machine.
const MACHINES: [[&str; 2]; 3] = [["unix", "linux"], ["unix", "portable"], ["windows", "portable"]];

/// What one file says, in its own words.
#[derive(Default)]
struct Source {
    used: Vec<Name>,
    passed_on: Vec<Name>,
}

impl Source {
    fn parse(text: &str) -> Self {
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
        let code = code.filter(|line| !line.trim_start().starts_with("//"));
        let mut code = code.collect::<Vec<_>>().join(" ").replace("::", "§");
        for mark in ["{", "}", ","] {
            code = code.replace(mark, &format!(" {mark} "));
        }
        let words = code.split(|c: char| !c.is_alphanumeric() && !"_§{},".contains(c));
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();

        let mut source = Self::default();
        for (index, word) in words.iter().enumerate().filter(|(_, word)| word.contains('§')) {
            let list = match words[..index] {
                [.., "pub", "use"] | [.., "pub", "crate" | "super", "use"] => &mut source.passed_on,
                _ => &mut source.used,
            };
            let path = |text: &str| text.split('§').map(String::from).collect::<Name>();
            if word.ends_with('§') && words.get(index + 1) == Some(&"{") {
                let items = words[index + 2..].iter().take_while(|&&item| item != "}");
                list.extend(
                    items.filter(|&&item| item != ",").map(|item| path(&format!("{word}{item}"))),
                );
            } else {
                list.push(path(word));
            }
        }
        source.used = source.used.iter().map(|name| source.in_full(name)).collect();
        source
    }

    /// `name` with the path of the module that it starts with, if the file has imported that.
    fn in_full(&self, name: &Name) -> Name {
        let mut modules =
            self.used.iter().map(|it| it.strip_suffix(&["self".into()]).unwrap_or(it));
        let module = modules.find(|it| it.len() > 1 && it.last() == name.first());
        module.map_or_else(|| name.clone(), |module| [module, &name[1..]].concat())
    }
}

/// The file that defines what `module` calls `name`, unless it is another crate's.
fn home<'a>(files: &'a BTreeMap<Name, Source>, module: &Name, name: &[String]) -> Option<&'a Name> {
    let (here, source) = files.get_key_value(module)?;
    let [first, rest @ ..] = name else { return Some(here) };
    let next = match first.as_str() {
        "crate" => Vec::new(),
        "self" => module.clone(),
        "super" => module[..module.len() - 1].to_vec(),
        _ => [module, &name[..1]].concat(),
    };
    if files.contains_key(&next) {
        return home(files, &next, rest);
    }
    match source.passed_on.iter().find(|path| path.last() == Some(first) && path[0] != *first) {
        Some(path) => home(files, module, path),
        None => Some(here),
    }
}

/// For each file that is in a circle, the shortest one.
fn circles(files: &BTreeMap<Name, Source>) -> BTreeSet<String> {
    let imports = |(module, source): (_, &Source)| {
        let homes = source.used.iter().filter_map(|name| home(files, module, name));
        (module, homes.filter(|&other| other != module).collect())
    };
    let graph: Graph = files.iter().map(imports).collect();
    let shown = |mut circle: Vec<&Name>| {
        let first = (0..circle.len()).min_by_key(|&index| circle[index]).unwrap();
        circle.rotate_left(first);
        circle.iter().map(|module| module.join("/")).collect::<Vec<_>>().join(" -> ")
    };
    files.keys().filter_map(|module| way_back(&graph, module)).map(shown).collect()
}

fn way_back<'a>(graph: &Graph<'a>, start: &'a Name) -> Option<Vec<&'a Name>> {
    let (mut ways, mut seen) = (VecDeque::from([vec![start]]), BTreeSet::new());
    while let Some(way) = ways.pop_front() {
        let next = &graph[way.last().unwrap()];
        if next.contains(start) {
            return Some(way);
        }
        ways.extend(
            next.iter().filter(|&&it| seen.insert(it)).map(|&it| [&way, &[it][..]].concat()),
        );
    }
    None
}

fn file(path: &str, text: &str) -> (Name, Source) {
    let parts = path.trim_end_matches(".rs").split('/').skip(1);
    let module = parts.filter(|part| !matches!(*part, "mod" | "lib")).map(String::from);
    (module.collect(), Source::parse(text))
}

#[test]
fn a_circle_is_found_behind_a_reexport() {
    let with = |last| {
        circles(&BTreeMap::from([
            file("src/lib.rs", "mod a;"),
            file("src/a/mod.rs", "mod b; mod c; pub use self::b::{B, Other};"),
            file("src/a/b.rs", "fn f() { super::c::g() }"),
            file("src/a/c.rs", last),
        ]))
    };
    assert_eq!(with("use crate::a::{Another, B};"), ["a/b -> a/c".into()].into());
    assert_eq!(with("use crate::a::{self}; fn g(_: a::B) {}"), ["a/b -> a/c".into()].into());
    assert_eq!(with("use super::Another; use std::fmt::B;"), BTreeSet::new());
}

/// The host's files, with those for this kind of machine under the names by which `os` knows them.
fn files_for([family, system]: [&str; 2]) -> BTreeMap<Name, Source> {
    let paths = WalkDir::new("src").into_iter().map(|item| item.unwrap().into_path());
    let paths = paths.filter(|path| path.extension().is_some_and(|it| it == "rs"));
    let is_for_others =
        |path: &str| MACHINES.as_flattened().iter().any(|it| path.contains(&format!("/os/{it}/")));
    let files = paths.filter_map(|path| {
        let text = fs::read_to_string(&path).unwrap();
        let text = text.replace(&format!("crate::os::{family}::"), "crate::os::family::");
        let text = text.replace(&format!("super::{family}::"), "super::family::");
        let path = path.to_str().unwrap().replace('\\', "/");
        let path = path.replace(&format!("/os/{family}/"), "/os/family/");
        let path = path.replace(&format!("/os/{system}/"), "/os/system/");
        (!is_for_others(&path)).then(|| file(&path, &text))
    });
    files.collect()
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    for machine in MACHINES {
        let circles = Vec::from_iter(circles(&files_for(machine)));
        assert!(
            circles.is_empty(),
            "with {machine:?}, each imports the next, and the last the first:\n{}",
            circles.join("\n")
        );
    }
}
