//! Gives each candidate a short id that no other has.

use std::collections::{HashMap, HashSet};
use std::path::{Component, Path};

use super::Origin;
use super::earlier::{self, Known};
use crate::languages;
use crate::model::EntryId;
use crate::support::files::full_path;

/// A file's id is its name without `lib` and the extension, and a folder's is its name. Where ids
/// clash, each takes on the names of the folders above it until they differ.
/// One of the `earlier` entries keeps the id that it had, and nobody else gets that.
pub(super) fn assign(origins: &[Origin], earlier: &[Known]) -> Vec<EntryId> {
    let mut choices: Vec<Vec<EntryId>> = origins.iter().map(choices).collect();
    let mut kept = earlier::ids_of(origins, &choices, earlier);
    let mut taken: HashSet<EntryId> = earlier.iter().map(|known| known.entry.clone()).collect();
    // Grades and gradebooks know a collected entry by its id, so it is the others that give way.
    let is_collected = |index: &usize| matches!(origins[*index].bare(), Origin::Collected(_));
    let collected: Vec<usize> = (0..origins.len()).filter(is_collected).collect();
    let mut wanted: HashMap<&EntryId, usize> = HashMap::new();
    for &index in &collected {
        *wanted.entry(&choices[index][0]).or_default() += 1;
    }
    for &index in &collected {
        let id = &choices[index][0];
        if kept[index].is_none() && wanted[id] == 1 && taken.insert(id.clone()) {
            kept[index] = Some(id.clone());
        }
    }
    for ((choices, kept), origin) in choices.iter_mut().zip(&kept).zip(origins) {
        if let Some(id) = kept {
            *choices = vec![id.clone()];
        } else if choices.iter().any(|id| !taken.contains(id)) {
            choices.retain(|id| !taken.contains(id));
        } else if origin.path().is_none() {
            *choices = vec![EntryId::new(&format!("built-in/{}", choices[0]))];
        }
    }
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
    let mut distinct = |id: &EntryId| {
        let numbered = (2..).map(|number| EntryId::new(&format!("{number}-{id}")));
        std::iter::once(id.clone())
            .chain(numbered)
            .find(|id| taken.insert(id.clone()))
            .unwrap_or_default()
    };
    let kept = kept.into_iter().enumerate();
    kept.map(|(index, id)| id.unwrap_or_else(|| distinct(&choices[index][chosen[index]]))).collect()
}

/// The ids that a candidate could have, best first.
fn choices(origin: &Origin) -> Vec<EntryId> {
    let path = match origin {
        Origin::Builtin { id, .. } => return vec![EntryId::new(id)],
        Origin::Given(origin, parameters) => {
            let with_parameters = |id| EntryId::new(&format!("{id}{parameters}"));
            return choices(origin).into_iter().map(with_parameters).collect();
        }
        Origin::Named(path) | Origin::Found(path) => full_path(path),
        Origin::Collected(collected) => full_path(&collected.folder),
        Origin::Project(folder) if folder.file_name().is_some() => full_path(folder),
        Origin::Project(folder) | Origin::Empty(folder) => {
            dunce::canonicalize(folder).unwrap_or_else(|_| folder.clone())
        }
    };
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let mut id = match origin {
        Origin::Collected(collected) => collected.id.to_string(),
        Origin::Project(_) | Origin::Empty(_) => name.to_string(),
        _ => id_of_file(&path),
    };
    let mut choices = vec![EntryId::new(&id)];
    for folder in path.parent().into_iter().flat_map(Path::components).rev() {
        if let Component::Normal(name) = folder {
            id = format!("{}/{id}", name.to_string_lossy());
            choices.push(EntryId::new(&id));
        }
    }
    // Two files in one folder can only be told apart by their whole names.
    choices.push(EntryId::new(&name));
    choices
}

fn id_of_file(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    languages::entry_name(path, &stem).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ids(paths: &[&str]) -> Vec<String> {
        let origins = [Origin::Builtin { index: 0, id: "random" }]
            .into_iter()
            .chain(paths.iter().map(|path| Origin::Found(path.into())));
        assign(&origins.collect::<Vec<_>>(), &[]).iter().map(ToString::to_string).collect()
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
