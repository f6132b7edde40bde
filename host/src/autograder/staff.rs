//! The staff's code as the zip holds it: a course's own game, and the entries that its test plays against.

use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::assessment::policy::Policy;
use crate::entry::Origin;
use crate::model::GameRef;
use crate::support::clutter::is_never_built;
use crate::support::files::{self, FileError, InFile};

const LARGEST_MIB: u64 = 64;

/// The folder whose one item is a course's own game.
pub(super) const GAME_FOLDER: &str = "game";

/// A path in the zip, and the file's contents.
pub type Packed = (String, Vec<u8>);

/// The files of a test's staff entries, whose paths start from `folder`, and the same test with
/// their paths in the zip. A project is packed as its sources, and built there.
pub fn pack_staff(
    game: GameRef,
    policy: Policy,
    folder: &Path,
) -> Result<(Policy, Vec<Packed>), FileError> {
    if !policy.is_own() {
        return Ok((policy, Vec::new()));
    }
    let (mut parts, mut known, mut packed) = (policy.parts(game), Vec::new(), Vec::new());
    for part in &mut parts {
        let origin = part.find_opponent(game, folder)?.origin;
        let Some(path) = origin.path().map(files::resolved) else { continue };
        if matches!(origin.bare(), Origin::Collected(_)) {
            return Err(FileError::new(&path, "this is a collected entry; name its project"));
        }
        let number = known.iter().position(|other| *other == path).unwrap_or(known.len());
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let place = format!("staff/{}/{name}", number + 1);
        if number == known.len() {
            packed.extend(files_of(&path, &place)?);
            known.push(path);
        }
        part.opponent = format!("{place}{}", origin.parameters());
    }
    Ok((Policy::own(parts.into_iter().zip(policy.terms().iter().copied()).collect()), packed))
}

/// The files of a course's own game. A project is packed as its sources, and built there.
pub fn pack_game(game: GameRef) -> Result<Vec<Packed>, FileError> {
    let Some(path) = game.path().map(files::resolved) else { return Ok(Vec::new()) };
    let place = Path::new(game.name).with_added_extension(path.extension().unwrap_or_default());
    files_of(&path, &format!("{GAME_FOLDER}/{}", place.display()))
}

/// Where that is, in the zip that is unpacked in `source`.
pub(super) fn packed_game(source: &Path) -> Result<PathBuf, FileError> {
    let folder = source.join(GAME_FOLDER);
    let item = fs::read_dir(&folder).in_file(&folder)?.next();
    Ok(item.ok_or("it is empty").in_file(&folder)?.in_file(&folder)?.path())
}

/// The file at `path`, or those below it that a compiler could get to see.
fn files_of(path: &Path, place: &str) -> Result<Vec<Packed>, FileError> {
    let items = WalkDir::new(path).sort_by_file_name().into_iter();
    let (mut packed, mut bytes) = (Vec::new(), 0);
    for item in items.filter_entry(|item| item.depth() == 0 || !is_never_built(item.path())) {
        let item = item.in_file(path)?;
        if !item.file_type().is_file() {
            continue;
        }
        bytes += item.metadata().in_file(path)?.len();
        if bytes > LARGEST_MIB << 20 {
            let cause = format!("it is over {LARGEST_MIB} MiB; remove what is not needed");
            return Err(FileError::new(path, cause));
        }
        let inner = item.path().iter().skip(path.iter().count()).map(|name| name.to_string_lossy());
        let name = inner.fold(place.to_owned(), |folder, name| format!("{folder}/{name}"));
        packed.push((name, fs::read(item.path()).in_file(item.path())?));
    }
    Ok(packed)
}
