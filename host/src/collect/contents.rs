//! Finds what in a submission is the entry.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs;
use std::path::{Component, Path, PathBuf};

use super::archive::{self, Packing};
use super::error::{Attempt, SubmissionError, if_possible};
use super::limits::MOST_NESTED_ZIPS;
use super::tree::{Tree, label};
use crate::build;
use crate::languages::{self, is_artifact, is_code};
use crate::model::Blame;
use crate::support::digest::Digest;
use crate::support::files::InFile;
use crate::support::text::Label;

/// The ready file to play, or `None` where the builder is to judge. Source comes first, since a
/// library beside it is often stale, or built for a laptop. Archives are opened until there is either.
/// `project` is the folder or file that staff have named, and the answer is then the path to build
/// or play.
pub(super) fn ready_file(tree: &mut Tree, project: Option<&str>) -> Attempt<Option<PathBuf>> {
    if let Some(project) = project {
        return named(tree, project).map(Some);
    }
    let ready = unpack(tree, 0)?;
    if ready.is_none() {
        check_lfs(tree)?;
    }
    Ok(ready)
}

/// Opens the archives of a tree that lies `depth` archives deep, until it has a project or a ready file.
fn unpack(tree: &mut Tree, depth: usize) -> Attempt<Option<PathBuf>> {
    for depth in depth.. {
        if depth < MOST_NESTED_ZIPS {
            weigh_archives(tree, depth)?;
        }
        if languages::holds_project(tree.root()) {
            break;
        }
        if let Some(file) = only_ready_file(tree)? {
            return playable(tree, &file).map(Some);
        }
        let (others, archives): (Vec<_>, Vec<_>) =
            archives(tree).partition(|path| archive::packing(path) == Some(Packing::Other));
        match (&archives[..], &others[..]) {
            ([], []) => break,
            ([], [other, ..]) => return Err(SubmissionError::OtherArchive(label(other)).into()),
            _ if depth == MOST_NESTED_ZIPS => return Err(SubmissionError::NestedZips.into()),
            _ => {}
        }
        // An archive that is all there is takes the submission's place, so that nothing lies deeper.
        let is_alone = tree.files().count() == 1;
        for path in &archives {
            open(tree, path, if is_alone { Path::new("") } else { path })?;
        }
    }
    Ok(None)
}

fn open(tree: &mut Tree, path: &Path, to: &Path) -> Attempt<()> {
    playable(tree, path)?;
    let unpacked = archive::unpack(tree.take(path)?, path, tree, to);
    let in_download =
        |error: SubmissionError| if tree.may_be_cut_short { error.of_a_download() } else { error };
    unpacked.map_err(|blame| blame.map_entry(in_download))
}

/// The full path of a file, unless Git LFS has the file itself.
fn playable(tree: &Tree, path: &Path) -> Attempt<PathBuf> {
    if tree.lfs_pointers().any(|pointer| pointer == path) {
        return Err(SubmissionError::LfsPointer(label(path)).into());
    }
    Ok(tree.root().join(path))
}

fn only_ready_file(tree: &Tree) -> Result<Option<PathBuf>, SubmissionError> {
    // The only jars beside the sources are then tools, such as junit.jar.
    if languages::holds_sources(tree.root()) {
        return Ok(None);
    }
    let ready = languages::preferred_artifacts(tree.files());
    match ready[..] {
        [one, other, ..] => Err(SubmissionError::SeveralEntries(label(one), label(other))),
        _ => Ok(ready.first().map(PathBuf::from)),
    }
}

/// Where there is code both inside and outside an archive, keeps the side that has all of it.
/// If neither has, nobody can tell which is the newer work.
fn weigh_archives(tree: &mut Tree, depth: usize) -> Attempt<()> {
    let loose = code_in(tree);
    if loose.is_empty() || archives(tree).next().is_none() {
        return Ok(());
    }
    let projects = projects(tree);
    // One that cannot be opened is most likely data if a project keeps it in a folder of its own.
    let is_beside_a_project = |path: &Path| {
        !projects.is_empty() && !path.ancestors().skip(2).any(|above| projects.contains(above))
    };
    let mut fuller: Option<(PathBuf, Tree)> = None;
    for path in archives(tree).filter(|path| !build::is_aside(path)).collect::<Vec<_>>() {
        let mut inner = tree.part(&path)?;
        let unpacked = unpack(&mut inner, depth);
        tree.charge_for(&inner);
        match unpacked {
            Ok(_) if languages::holds_project(inner.root()) => {}
            Err(Blame::Entry(error))
                if is_beside_a_project(&path)
                    && !matches!(error, SubmissionError::SeveralEntries(..)) =>
            {
                let (path, advice) = (label(&path), settle_with(&projects, &path));
                return Err(SubmissionError::doubt(&format!(
                    "{path} may hold newer work than lies beside it, but {error}. {advice}"
                ))
                .into());
            }
            Ok(_) | Err(Blame::Entry(_)) => continue,
            Err(fatal) => return Err(fatal),
        }
        let packed = code_in(&inner);
        if packed.keys().all(|digest| loose.contains_key(digest)) {
            continue;
        }
        let only_loose = loose.iter().filter(|(digest, _)| !packed.contains_key(digest));
        let rival = only_loose.map(|(_, file)| file).min();
        if let Some(rival) = rival.or(fuller.as_ref().map(|(other, _)| other)) {
            let (rival, advice) = (label(rival), settle_with(&projects, &path));
            return Err(SubmissionError::doubt(&format!(
                "it holds different work in {rival} and in {}. {advice}",
                label(&path)
            ))
            .into());
        }
        fuller = Some((path, inner));
    }
    if let Some((_, inner)) = fuller {
        *tree = inner;
    }
    Ok(())
}

fn settle_with(projects: &BTreeSet<PathBuf>, archive: &Path) -> String {
    let spelt = |path: &Path| {
        format!("project = \"{}\"", label(if path == "" { ".".as_ref() } else { path }))
    };
    let choices: Vec<_> =
        projects.first().map(PathBuf::as_path).into_iter().chain([archive]).map(spelt).collect();
    format!("Staff can say what counts in a [[decision]], with {}", choices.join(" or "))
}

/// Fails if a file that the build may need is only Git LFS's pointer to it.
fn check_lfs(tree: &Tree) -> Attempt<()> {
    let Some(first) = tree.lfs_pointers().min_by_key(|path| !is_code(path)) else { return Ok(()) };
    if !languages::holds_project(tree.root()) {
        let is_all = is_code(first) || !tree.files().any(is_code);
        return if is_all { Err(SubmissionError::LfsPointer(label(first)).into()) } else { Ok(()) };
    }
    let name = |path: &'_ Path| path.file_name().unwrap_or_default().as_encoded_bytes().to_vec();
    let pointers: HashMap<_, _> = tree.lfs_pointers().map(|path| (name(path), path)).collect();
    let mut needed = Some(first).filter(|path| is_code(path));
    for path in tree.files().filter(|path| is_code(path)).map(|path| tree.root().join(path)) {
        let code = fs::read(&path).in_file(&path)?;
        let mut quoted = code.split(|byte| b"\"/<>".contains(byte));
        needed = needed.or_else(|| quoted.find_map(|name| pointers.get(name).copied()));
    }
    needed.map_or(Ok(()), |path| {
        let error = SubmissionError::LfsPointer(label(path));
        Err(SubmissionError::doubt(&format!("{error}. Staff can write a [[decision]] with project = \".\", if the entry works without it")).into())
    })
}

/// The path to build or play for a decision's `project`.
fn named(tree: &mut Tree, project: &str) -> Attempt<PathBuf> {
    let parts = Path::new(project).components().filter(|part| *part != Component::CurDir);
    let wanted: PathBuf = parts.collect();
    let place = locate(tree, &wanted)?.ok_or_else(|| {
        SubmissionError::doubt(&format!(
            "the decision's project, {}, is not in the submission. Staff can correct the [[decision]]",
            label(project.as_ref())
        ))
    })?;
    if is_artifact(&place) {
        return playable(tree, &place);
    }
    if tree.files().any(|file| file == place) {
        // Any other file stands for its folder, or for the project whose `src` it is in.
        let folder = place.parent().unwrap_or(&place);
        tree.narrow(&folder.iter().take_while(|part| *part != "src").collect::<PathBuf>());
    } else {
        tree.narrow(&place);
    }
    if !languages::holds_project(tree.root())
        && let Some(file) = unpack(tree, 0)?
    {
        return Ok(file);
    }
    // The builder would be in doubt between the top and each project below it.
    loop {
        let mut rivals = projects(tree);
        if !rivals.remove(Path::new("")) || rivals.is_empty() {
            return Ok(tree.root().into());
        }
        rivals.iter().try_for_each(|rival| tree.remove_folder(rival))?;
    }
}

/// The file or folder of the tree that is spelt so, with each archive on the way to it opened.
/// Only the tree's own list is searched, so no path leads out.
fn locate(tree: &mut Tree, wanted: &Path) -> Attempt<Option<PathBuf>> {
    // A reason cannot spell every name exactly.
    let spelt = |path: &Path| PathBuf::from(&*Label::of_path(path));
    let find = |tree: &Tree| {
        let places: HashSet<_> = tree.files().flat_map(Path::ancestors).collect();
        let mut fitting = places.into_iter().filter(|place| spelt(place) == wanted);
        fitting.next().filter(|_| fitting.next().is_none()).map(PathBuf::from)
    };
    for _ in 0..MOST_NESTED_ZIPS {
        let on_the_way = archives(tree).find(|path| wanted.starts_with(spelt(path)));
        let only = archives(tree).next().filter(|_| tree.files().count() == 1);
        match (on_the_way, only) {
            (Some(path), _) => open(tree, &path, &path)?,
            (None, Some(path)) => open(tree, &path, Path::new(""))?,
            (None, None) => break,
        }
    }
    if let Some(place) = find(tree) {
        return Ok(Some(place));
    }
    // The reason may be about an archive that took the place of the files beside it.
    if_possible(unpack(tree, 0))?;
    Ok(find(tree))
}

/// The paths from the tree's root of the projects that the builder would choose among.
fn projects(tree: &Tree) -> BTreeSet<PathBuf> {
    let projects = languages::projects_in(tree.root());
    projects
        .iter()
        .filter_map(|path| path.strip_prefix(tree.root()).ok())
        .map(PathBuf::from)
        .collect()
}

fn archives(tree: &Tree) -> impl Iterator<Item = PathBuf> {
    tree.files().filter(|path| archive::packing(path).is_some()).map(PathBuf::from)
}

/// The tree's code, by its contents.
fn code_in(tree: &Tree) -> HashMap<Digest, PathBuf> {
    let code = tree.digests().filter(|(path, _)| is_code(path));
    code.map(|(path, digest)| (digest, path.into())).collect()
}

#[cfg(test)]
mod tests {
    use std::io::{Cursor, Write};

    use zip::ZipWriter;
    use zip::write::SimpleFileOptions;

    use super::*;

    fn code(name: &str) -> Vec<u8> {
        format!("#include \"joust.h\"\nint joust_mineopoly_v1; /* {name} */").into()
    }

    fn zip(files: &[(&str, Vec<u8>)]) -> Vec<u8> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, contents) in files {
            zip.start_file(*name, SimpleFileOptions::default()).unwrap();
            zip.write_all(contents).unwrap();
        }
        zip.finish().unwrap().into_inner()
    }

    /// The code or the library that a decision leads to, or `None` if it leaves the student held.
    fn chosen(files: &[(&str, Vec<u8>)], project: &str) -> Option<Vec<u8>> {
        let scratch = tempfile::tempdir().unwrap();
        let mut tree = Tree::new_in(scratch.path()).unwrap();
        for (name, contents) in files {
            tree.add(name.as_ref(), 0, &contents[..]).unwrap();
        }
        let path = match ready_file(&mut tree, Some(project)) {
            Ok(path) => path.unwrap(),
            Err(Blame::Entry(SubmissionError::Doubt(_))) => return None,
            Err(other) => panic!("{project}: {other:?}"),
        };
        if path.is_file() {
            return fs::read(path).ok();
        }
        let [only] = &languages::projects_in(&path)[..] else {
            panic!("{project} settles nothing")
        };
        fs::read(only.join("entry.c")).ok()
    }

    #[test]
    fn a_decision_names_a_folder_an_archive_or_a_file() {
        let two = || zip(&[("entry.c", code("top")), ("main/entry.c", code("main"))]);
        let beside = [("entry.c", code("loose")), ("work.zip", two()), ("lib/a.so", code("so"))];
        let alone = [("outer.zip", zip(&[("inner.zip", two())]))];
        let with_a_copy = [("entry.c", code("top")), ("work.zip", two())];
        for (files, project, expected) in [
            (&beside[..], ".", "loose"),
            (&beside, "entry.c", "loose"),
            (&beside, "work.zip", "top"),
            (&beside, "./work.zip/main/", "main"),
            (&beside, "work.zip/main/entry.c", "main"),
            (&beside, "lib/a.so", "so"),
            (&beside, "lib", "so"),
            (&alone, ".", "top"),
            (&alone, "main", "main"),
            (&alone, "outer.zip/inner.zip/main", "main"),
            (&with_a_copy, "main", "main"),
        ] {
            assert_eq!(chosen(files, project), Some(code(expected)), "{project}");
        }
        for project in ["other", "work.zip/other", "..", "lib/../..", "/", "/entry.c"] {
            assert_eq!(chosen(&beside, project), None, "{project}");
        }
    }
}
