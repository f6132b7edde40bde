//! The names that Canvas and Moodle give to what students upload.

use std::path::PathBuf;

use super::item::Item;
use super::matching::Directory;
use super::names::is_like_a_groups;
use super::submission::Owner;
use crate::entry::manifest::Service;
use crate::languages;

const MOODLE_MARK: &str = "_assignsubmission_file";

/// A file or folder that a service has named.
pub(super) struct Upload {
    pub owner: Owner,
    /// The name that the student gave it, or none for a folder of their files.
    pub file: String,
    pub is_late: bool,
}

impl Upload {
    /// Where a name can be read in several ways, the `class` decides.
    pub fn named(name: &str, is_folder: bool, class: &Directory) -> Option<Self> {
        match name.split_once(MOODLE_MARK) {
            Some((owner, file)) => Self::of_moodle(owner, file),
            None if is_folder => None,
            None => Self::of_canvas(name, class),
        }
    }

    /// `FULL NAME_PARTICIPANTID` or `GROUPNAME_GROUPID`, and what follows the mark.
    fn of_moodle(owner: &str, file: &str) -> Option<Self> {
        let (name, id) = owner.rsplit_once('_').filter(|(_, id)| is_number(id))?;
        let file = file.strip_prefix('_').unwrap_or(file).into();
        Some(Self { owner: Owner::at(Service::Moodle, id, name), file, is_late: false })
    }

    /// `NAME[_LATE]_USERID_ATTACHMENTID_FILE`, or `[LATE_]anon_ID_ATTACHMENTID_FILE`. A group's name
    /// may end in a number, and a file's may start with one.
    fn of_canvas(name: &str, class: &Directory) -> Option<Self> {
        let words: Vec<_> = name.split('_').collect();
        let is_id = |&at: &usize| {
            (is_number(words[at]) || words[at - 1] == "anon") && is_number(words[at + 1])
        };
        let places: Vec<_> = (1..words.len().saturating_sub(2)).filter(is_id).collect();
        let reading = |at: usize| {
            let name = words[..at].iter().filter(|word| !matches!(**word, "LATE" | "anon"));
            Self {
                owner: Owner::at(Service::Canvas, words[at], &name.copied().collect::<String>()),
                file: words[at + 2..].join("_"),
                is_late: words[..at].contains(&"LATE"),
            }
        };
        // Groups are counted from 1, while a school's Canvas has thousands of users.
        let is_count = |at: usize| {
            let most_digits = if is_like_a_groups(words[0]) { 2 } else { 1 };
            words[at].len() <= most_digits
        };
        let rank = |&at: &usize| (class.evidence_for(&reading(at).owner), !is_count(at));
        places.into_iter().rev().max_by_key(rank).map(reading)
    }
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Canvas calls a file that is handed in again `joust-1.h`, which no `#include` finds.
pub(super) fn restore_names(items: &mut Vec<(PathBuf, Item)>) {
    for index in 0..items.len() {
        let name = items[index].0.to_string_lossy().into_owned();
        let Some((stem, extension)) = name.rsplit_once('.') else { continue };
        for stem in std::iter::successors(without_suffix(stem), |stem| without_suffix(stem)) {
            let earlier_name = PathBuf::from(format!("{stem}.{extension}"));
            if items.iter().any(|(other, _)| *other == earlier_name) {
                break;
            }
            // A header may really have had either name, and a second copy of one does no harm.
            if languages::is_header(&earlier_name) {
                items.push((earlier_name, items[index].1.clone()));
            } else {
                items[index].0 = earlier_name;
            }
        }
    }
}

/// A name without its last `-N`, or the `-UUID` that Canvas turns to after `-7`.
fn without_suffix(stem: &str) -> Option<&str> {
    const UUID_DIGITS: [usize; 5] = [8, 4, 4, 4, 12];
    let without_part = |stem, &digits: &usize| {
        let (rest, part) = str::rsplit_once(stem, '-')?;
        (part.len() == digits && part.bytes().all(|byte| byte.is_ascii_hexdigit())).then_some(rest)
    };
    let counted = stem.rsplit_once('-').filter(|(_, count)| is_number(count)).map(|(rest, _)| rest);
    UUID_DIGITS.iter().try_rfold(stem, without_part).or(counted).filter(|rest| !rest.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_services_names_give_the_id_and_the_file() {
        let read = |name| {
            let Upload { owner, file, is_late } =
                Upload::named(name, false, &Directory::default())?;
            Some(format!("{} {:?} {file} {is_late}", owner.id, &*owner.name.unwrap_or_default()))
        };
        for (name, expected) in [
            ("ones_11_900_my_2_3_entry.c", r#"11 "ones" my_2_3_entry.c false"#),
            ("ones_LATE_11_900_a.zip", r#"11 "ones" a.zip true"#),
            ("ones_5011_900_20260314_a.zip", r#"5011 "ones" 20260314_a.zip false"#),
            ("team_1_5011_900_a.zip", r#"5011 "team1" a.zip false"#),
            ("team_1_LATE_11_900_a.zip", r#"11 "team1" a.zip true"#),
            ("LATE_anon_x7Kq_900_a.zip", r#"x7Kq "" a.zip true"#),
            ("S One_12_assignsubmission_file_", r#"12 "S One"  false"#),
            ("S_One_12_assignsubmission_file_a_b.c", r#"12 "S_One" a_b.c false"#),
        ] {
            assert_eq!(read(name).as_deref(), Some(expected));
        }
        assert_eq!(["s01.zip", "a_1_2", "_"].map(read), [None, None, None]);
    }
}
