//! Gives each candidate a short id that no other has.

use std::collections::{HashMap, HashSet};
use std::path::{Component, Path, PathBuf};

use super::{Candidate, Origin};
use crate::games::Game;
use crate::model::EntryId;

/// A file's id is its name without `lib` and the extension. Where ids clash, each file takes on
/// folder names until they differ.
pub(super) fn assign<G: Game>(origins: Vec<Origin>) -> Vec<Candidate> {
    let choices: Vec<Vec<EntryId>> = origins.iter().map(choices::<G>).collect();
    let mut chosen = vec![0; origins.len()];
    loop {
        let mut holders: HashMap<&EntryId, Vec<usize>> = HashMap::new();
        for (index, &choice) in chosen.iter().enumerate() {
            holders.entry(&choices[index][choice]).or_default().push(index);
        }
        let clashing = holders.into_values().filter(|holders| holders.len() > 1).flatten();
        let movable: Vec<usize> =
            clashing.filter(|&index| chosen[index] + 1 < choices[index].len()).collect();
        if movable.is_empty() {
            break;
        }
        for index in movable {
            chosen[index] += 1;
        }
    }

    // Names that differ only in characters that a label drops are still the same here.
    let mut taken = HashSet::new();
    let distinct = |id: &EntryId| {
        let numbered = (2..).map(|number| EntryId::new(&format!("{number}-{id}")));
        std::iter::once(id.clone())
            .chain(numbered)
            .find(|id| taken.insert(id.clone()))
            .unwrap_or_default()
    };
    let ids = choices.iter().zip(chosen).map(|(choices, choice)| &choices[choice]).map(distinct);
    ids.zip(origins).map(|(id, origin)| Candidate { id, origin }).collect()
}

/// The ids that a candidate could have, best first.
fn choices<G: Game>(origin: &Origin) -> Vec<EntryId> {
    let path = match origin {
        Origin::Builtin(index) => return vec![EntryId::new(G::builtins()[*index].id)],
        Origin::Named(path) | Origin::Found(path) => full_path(path),
    };
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let mut id =
        stem.strip_prefix("lib").filter(|rest| !rest.is_empty()).unwrap_or(&stem).to_owned();
    let mut choices = vec![EntryId::new(&id)];
    for folder in path.parent().into_iter().flat_map(Path::components).rev() {
        if let Component::Normal(name) = folder {
            id = format!("{}/{id}", name.to_string_lossy());
            choices.push(EntryId::new(&id));
        }
    }
    // Two files in one folder can only be told apart by their whole names.
    choices.push(EntryId::new(&path.file_name().unwrap_or_default().to_string_lossy()));
    choices
}

/// The file's name in its real folder. A link is not followed.
pub(super) fn full_path(path: &Path) -> PathBuf {
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    match (folder.canonicalize(), path.file_name()) {
        (Ok(folder), Some(name)) => folder.join(name),
        _ => path.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::mineopoly::Mineopoly;

    fn ids(paths: &[&str]) -> Vec<String> {
        let origins = [Origin::Builtin(0)]
            .into_iter()
            .chain(paths.iter().map(|path| Origin::Found(path.into())));
        assign::<Mineopoly>(origins.collect())
            .iter()
            .map(|candidate| candidate.id.to_string())
            .collect()
    }

    #[test]
    fn only_clashing_ids_take_folder_names() {
        let paths =
            ["/none/a/x/libe.so", "/none/b/x/libe.so", "/none/b/librandom.so", "/none/b/libz.so"];
        assert_eq!(ids(&paths), ["random", "a/x/e", "b/x/e", "b/random", "z"]);
    }

    #[test]
    fn files_in_one_folder_stay_apart() {
        assert_eq!(ids(&["/none/libe.so", "/none/e.so"]), ["random", "libe.so", "e.so"]);
        assert_eq!(
            ids(&["/none/\x01.so", "/none/\x02.so"]),
            ["random", "\u{fffd}.so", "2-\u{fffd}.so"]
        );
    }
}
