//! The jar that a build makes: an entry's own classes and resources, and a note of which one plays.
//! `docs/reference/formats.md` describes it.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{Cursor, Read};
use std::ops::RangeInclusive;

use serde::Deserialize;
use zip::ZipArchive;

use crate::build::{LARGEST_ARTIFACT, first_errors};
use crate::languages::Purpose;
use crate::model::{GameRef, Unfit};
use crate::support::text::Label;

const NOTE: &str = "META-INF/joust.json";
/// Only a jar with a doubt or with resources has version 2.
const NOTE_VERSIONS: RangeInclusive<u32> = 1..=2;

/// A class file's version is its Java's plus this.
const VERSION_OFFSET: u32 = 44;

/// Class files by their binary names.
pub type Classes = BTreeMap<String, Vec<u8>>;

/// Such a jar's contents.
#[derive(Debug)]
pub struct BuiltJar {
    note: Note,
    /// Its class files by their binary names, and its resources by a slash and their names.
    pub files: Classes,
}

#[derive(Debug, Deserialize)]
struct Note {
    version: u32,
    /// The name of the table that it is called through.
    game: Label,
    competition: Choice,
    assignment: Choice,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Choice {
    Class(String),
    Refusal(String),
    /// What the compiler printed.
    Errors(String),
    Doubt(String),
}

impl BuiltJar {
    /// Reads a jar for this game, unless it is an ordinary one.
    pub fn open(game: GameRef, bytes: &[u8]) -> Result<Option<Self>, Unfit> {
        let mut zip = archive(bytes)?;
        let Some(index) = zip.index_for_name(NOTE) else { return Ok(None) };
        let mut room = LARGEST_ARTIFACT;
        let (_, note) = read(&mut zip, index, &mut room)?;
        let note = serde_json::from_slice::<Note>(&note).ok();
        let note = note.filter(|note| NOTE_VERSIONS.contains(&note.version)).ok_or_else(|| {
            Unfit::Refused(Label::new(&format!("its {NOTE} is damaged, or from a newer Joust")))
        })?;
        if *note.game != *game.boundary.name {
            return Err(Unfit::OtherGame(Label::name(&note.game)));
        }
        let mut files = Classes::new();
        for index in 0..zip.len() {
            let (name, bytes) = read(&mut zip, index, &mut room)?;
            if let Some(class) = name.strip_suffix(".class") {
                files.insert(class.replace('/', "."), bytes);
            } else if name != NOTE {
                files.insert(format!("/{name}"), bytes);
            }
        }
        Ok(Some(Self { note, files }))
    }

    /// The class that plays, or why none does.
    pub fn class_for(&self, purpose: Purpose) -> Result<&str, Unfit> {
        let Note { competition, assignment, .. } = &self.note;
        match if purpose == Purpose::Competition { competition } else { assignment } {
            Choice::Class(name) => Ok(name),
            Choice::Refusal(why) => Err(Unfit::Refused(Label::new(why))),
            Choice::Errors(printed) => Err(first_errors(printed)),
            Choice::Doubt(why) => Err(Unfit::Doubt(Label::new(why))),
        }
    }

    /// Fails if no class plays for either purpose. A doubt comes first, since it spares a zero.
    pub(super) fn check_playable(&self) -> Result<(), Unfit> {
        match [Purpose::Competition, Purpose::Assignment].map(|purpose| self.class_for(purpose)) {
            [Err(_), Err(unfit)] if unfit.is_doubt() => Err(unfit),
            [Err(unfit), Err(_)] => Err(unfit),
            _ => Ok(()),
        }
    }

    /// The oldest Java that can run it.
    pub fn oldest_java(&self) -> u32 {
        let version = |file: &Vec<u8>| Some(u16::from_be_bytes(*file.get(6..)?.first_chunk()?));
        let classes = self.files.iter().filter(|(name, _)| !name.starts_with('/'));
        let newest = classes.filter_map(|(_, file)| version(file)).max().unwrap_or(0);
        u32::from(newest).saturating_sub(VERSION_OFFSET)
    }
}

/// The first part of the package of each class in any jar.
pub(super) fn root_packages(bytes: &[u8]) -> Result<BTreeSet<String>, Unfit> {
    let zip = archive(bytes)?;
    let names = zip.file_names().flatten().filter(|name| is_class(name));
    Ok(names.filter_map(|name| Some(name.split_once('/')?.0.to_owned())).collect())
}

/// Whether a class in any jar is in one of these root packages, or names a class that is.
pub(super) fn uses_any(bytes: &[u8], packages: &[&str]) -> Result<bool, Unfit> {
    let (mut zip, mut room) = (archive(bytes)?, LARGEST_ARTIFACT);
    for index in 0..zip.len() {
        let (name, bytes) = read(&mut zip, index, &mut room)?;
        let constants = String::from_utf8_lossy(&bytes);
        let is_named = |package: &&str| constants.contains(&format!("{package}/"));
        if is_class(&name) && packages.iter().any(is_named) {
            return Ok(true);
        }
    }
    Ok(false)
}

#[expect(clippy::case_sensitive_file_extension_comparisons, reason = "case matters to a JVM")]
fn is_class(name: &str) -> bool {
    name.ends_with(".class")
}

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

fn archive(bytes: &[u8]) -> Result<Archive<'_>, Unfit> {
    ZipArchive::new(Cursor::new(bytes)).map_err(|_| Unfit::NotAJar)
}

/// One file's name and bytes, which are taken from `room`.
fn read(zip: &mut Archive, index: usize, room: &mut u64) -> Result<(String, Vec<u8>), Unfit> {
    let file = zip.by_index(index).map_err(|_| Unfit::NotAJar)?;
    let name = file.name().map_err(|_| Unfit::NotAJar)?.into_owned();
    let mut bytes = Vec::new();
    file.take(*room + 1).read_to_end(&mut bytes).map_err(|_| Unfit::NotAJar)?;
    let limit = || Unfit::HugeProject(Label::new(&format!("{} MiB", LARGEST_ARTIFACT >> 20)));
    *room = room.checked_sub(bytes.len() as u64).ok_or_else(limit)?;
    Ok((name, bytes))
}
