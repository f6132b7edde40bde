//! Points out entries that make the same moves. `docs/staff/copies.md` is the manual.
//!
//! This is evidence for staff. Nothing that a student sees, and no grade, depends on it.

mod classroom;
mod earlier;
mod export;
mod player;
mod probe;

use std::collections::BTreeSet;
use std::env;
use std::path::Path;

pub use self::export::{check_export, export_sources};
use self::player::{Owner, Player};
use self::probe::{Group, Prober};
use super::collection::Progress;
use super::error::CollectError;
use super::folder::Folder;
use super::likeness::MOST_NAMED;
use super::options::CollectOptions;
use crate::arena::Arena;
use crate::entry::manifest::{Likeness, Manifest, Row, STARTER, Trivial};
use crate::model::{EntryId, GameRef};
use crate::support::files::{FileError, InFile};
use crate::support::text::Label;

/// Notes in each row, and in the folder's manifest, who else makes its moves.
///
/// The first time can take minutes, so other collections may use the folder meanwhile.
pub fn find_copies(
    arena: &Arena,
    options: &CollectOptions,
    class: &mut Manifest,
    on_progress: Progress,
) -> Result<(), CollectError> {
    let (game, rows) = (arena.game(), &mut class.entries);
    let mut players = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        players.extend(Player::of_row(row, &options.out, &Owner::Row(index)));
    }
    for source in &options.earlier {
        let (folder, term) = earlier::collected(arena, options, source, on_progress)?;
        for row in &term.entries {
            let id = EntryId::new(&source.join(&*row.entry).to_string_lossy());
            players.extend(Player::of_row(row, &folder, &Owner::Earlier(id)));
        }
    }
    players.extend(Player::builtins(game));
    for path in &options.starters {
        players.extend(Player::handed_out(arena, path)?);
    }

    let mut prober = Prober::open(arena, &options.out, on_progress);
    let mut groups = prober.groups(&players)?;
    // Any other starter must be built, so it is tried only where it could explain a group.
    let unexplained = groups.iter().filter(|group| excuse(group, &players).is_none());
    let suspects = unexplained.flat_map(|group| &group.members).map(|&index| &players[index]);
    let suspects: Vec<_> = suspects.collect();
    if !suspects.is_empty() {
        let scratch = tempfile::tempdir().in_file(&env::temp_dir())?;
        let trees = classroom::starters(rows, options, scratch.path())?;
        let starters = Player::starters(game, &suspects)?;
        players.extend(starters.into_iter().chain(trees.iter().flat_map(Player::found)));
        groups = prober.groups(&players)?;
    }
    prober.keep_only(&players)?;

    // An entry's further classes and versions can be copies, but only its first is described.
    let mut first_players = vec![None; rows.len()];
    for (index, player) in players.iter().enumerate().filter(|(_, it)| prober.can_play(it)) {
        if let Owner::Row(row) = player.owner {
            first_players[row].get_or_insert(index);
        }
    }
    describe(rows, &players, &groups, &first_players);
    Ok(store(game, &options.out, class)?)
}

/// Why the members of a group may agree without having copied.
enum Excuse {
    Builtin(&'static str),
    Trivial(Trivial),
}

fn excuse(group: &Group, players: &[Player]) -> Option<Excuse> {
    let known = group.members.iter().find_map(|&index| match players[index].owner {
        Owner::Builtin(id) => Some(Excuse::Builtin(id)),
        Owner::Starter => Some(Excuse::Trivial(Trivial::Starter)),
        Owner::Row(_) | Owner::Earlier(_) => None,
    });
    known.or(group.trivial.map(Excuse::Trivial))
}

fn describe(rows: &mut [Row], players: &[Player], groups: &[Group], first: &[Option<usize>]) {
    for row in &mut *rows {
        row.likeness = Likeness::default();
        row.same_as_bundled.take_if(|name| **name != *STARTER);
    }
    let mut others = vec![BTreeSet::new(); rows.len()];
    for group in groups {
        let excuse = excuse(group, players);
        let owners = group.members.iter().map(|&index| &players[index].owner);
        for &index in &group.members {
            let own @ &Owner::Row(row) = &players[index].owner else { continue };
            match excuse {
                None => others[row]
                    .extend(owners.clone().filter(|other| *other != own).take(MOST_NAMED)),
                Some(_) if first[row] != Some(index) || rows[row].same_as_bundled.is_some() => {}
                Some(Excuse::Builtin(id)) => rows[row].same_as_bundled = Some(Label::new(id)),
                Some(Excuse::Trivial(why)) => rows[row].likeness.trivial = Some(why),
            }
        }
    }
    for (row, others) in others.into_iter().enumerate() {
        let ids = others.into_iter().filter_map(|owner| match owner {
            Owner::Row(other) => Some(rows[*other].entry.clone()),
            Owner::Earlier(id) => Some(id.clone()),
            Owner::Builtin(_) | Owner::Starter => None,
        });
        rows[row].likeness.plays_as = ids.take(MOST_NAMED).collect();
    }
}

/// Puts what was found into the folder's manifest, which may be a newer one by now.
fn store(game: GameRef, out: &Path, described: &Manifest) -> Result<(), FileError> {
    let mut folder = Folder::open(game, out, true)?;
    let Some(manifest) = &mut folder.earlier else { return Ok(()) };
    for row in &mut manifest.entries {
        let is_same = |old: &&Row| old.artifacts().eq(row.artifacts());
        if let Some(old) = described.row(&row.entry).filter(is_same) {
            row.likeness.clone_from(&old.likeness);
            row.same_as_bundled.clone_from(&old.same_as_bundled);
        }
    }
    manifest.write(out)
}
