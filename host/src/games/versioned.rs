//! Reads and writes Joust's own JSON files, each of which starts by saying what it is.

use std::fs::{self, File};
use std::io::{BufReader, ErrorKind};
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::loaded;
use crate::model::{GameRef, Plugin};
use crate::support::encoding;
use crate::support::files::{self, FileError, InFile};
use crate::support::text::Label;

/// A file format. Every version of it opens, up to the newest.
pub struct Format {
    /// The value of the `format` field.
    pub name: &'static str,
    /// The highest value of the `version` field that this build knows.
    pub newest: u32,
}

/// What a file says that it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "RawStamp", try_from = "RawStamp")]
pub struct Stamp {
    format: Label,
    /// The version of the format.
    pub version: u32,
    /// The game that it is about.
    pub game: GameRef,
    /// The version of that game's rules.
    pub rules: u32,
}

/// A stamp as a file has it.
#[derive(Serialize, Deserialize)]
struct RawStamp {
    format: Label,
    version: u32,
    game: String,
    rules: u32,
    /// All that is known of a course's own game without its code. It says nothing of where that is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    plugin: Option<Plugin>,
}

impl From<Stamp> for RawStamp {
    fn from(Stamp { format, version, game, rules }: Stamp) -> Self {
        Self { format, version, game: game.to_string(), rules, plugin: game.plugin().cloned() }
    }
}

impl TryFrom<RawStamp> for Stamp {
    type Error = String;

    fn try_from(
        RawStamp { format, version, game, rules, plugin }: RawStamp,
    ) -> Result<Self, String> {
        Ok(Self { format, version, game: find(&game, plugin)?, rules })
    }
}

fn find(name: &str, plugin: Option<Plugin>) -> Result<GameRef, String> {
    plugin.map_or_else(|| super::named(name), |plugin| loaded::stored(name, plugin))
}

/// The game that a file or a log is about, if it starts with a stamp.
pub fn game_of(path: &Path) -> Option<GameRef> {
    let file = path.is_file().then(|| File::open(path).ok())??;
    let mut values = serde_json::Deserializer::from_reader(BufReader::new(file)).into_iter();
    values.next()?.ok().map(|stamp: Stamp| stamp.game)
}

/// A file's stamp, and then the fields of its contents.
#[derive(Debug, Serialize, Deserialize)]
pub struct Stamped<T> {
    /// What it is.
    #[serde(flatten)]
    pub stamp: Stamp,
    /// What it holds.
    #[serde(flatten)]
    pub contents: T,
}

/// The text of a file whose first fields are its stamp.
pub fn to_text(file: &impl Serialize) -> serde_json::Result<String> {
    Ok(serde_json::to_string_pretty(file)? + "\n")
}

/// Replaces the file at `path` with such a one.
pub fn write(path: &Path, file: &impl Serialize) -> Result<(), FileError> {
    files::write(path, to_text(file).in_file(path)?)
}

impl Format {
    /// The format of a file that starts as Joust's do.
    pub fn name_at(path: &Path) -> Option<String> {
        let start: String = files::start_of(path, 64).split_whitespace().collect();
        let (name, _) = start.strip_prefix(r#"{"format":""#)?.split_once('"')?;
        name.starts_with("joust-").then(|| name.into())
    }

    /// The stamp for a new file. It has version 1, which the most releases can read, until it needs more.
    pub fn stamp(&self, game: GameRef) -> Stamp {
        Stamp { format: Label::new(self.name), version: 1, game, rules: game.rules_version }
    }

    /// A new file with these contents.
    pub fn stamped<T>(&self, game: GameRef, contents: T) -> Stamped<T> {
        Stamped { stamp: self.stamp(game), contents }
    }

    /// What the file at `path` holds, unless there is none.
    pub fn read<T: DeserializeOwned>(&self, path: &Path) -> Result<Option<T>, FileError> {
        match path.metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Ok(found) if !found.is_file() => Err(FileError::new(path, "it is not a regular file")),
            _ => {
                let text = encoding::decode(&fs::read(path).in_file(path)?);
                text.and_then(|text| self.parse(&text)).map(Some).in_file(path)
            }
        }
    }

    /// What a JSON object holds, if this build knows its format, its version and its game's rules.
    pub fn parse<T: DeserializeOwned>(&self, json: &str) -> Result<T, String> {
        self.check(json)?;
        serde_json::from_str(json).map_err(|error| error.to_string())
    }

    /// Fails unless this build knows all three.
    pub fn check(&self, json: &str) -> Result<(), String> {
        // A later version may have changed everything but these two.
        #[derive(Deserialize)]
        struct Kind {
            format: Option<Label>,
            version: Option<u32>,
        }

        // A gradebook's file is about no game.
        #[derive(Deserialize)]
        struct Subject {
            game: Option<String>,
            rules: Option<u32>,
            plugin: Option<Plugin>,
        }

        let name = self.name;
        let Kind { format, version } = serde_json::from_str(json)
            .map_err(|error| format!("this is no {name} file: {error}"))?;
        match format.as_deref() {
            None => return Err(format!("this is no {name} file: it has no \"format\" field")),
            Some(other) if other != name => {
                return Err(format!("this is a {other} file, not a {name} file"));
            }
            Some(_) => self.check_version(version.ok_or("it has no \"version\" field")?.into())?,
        }
        let Subject { game, rules, plugin } =
            serde_json::from_str(json).map_err(|error| error.to_string())?;
        let game = game.map(|name| find(&name, plugin)).transpose()?;
        match (game.map(|game| game.rules_version), rules) {
            (Some(_), None | Some(0)) => Err("it is damaged: its rules have no version".into()),
            (Some(known), Some(rules)) if rules > known => Err(format!(
                "it follows version {rules} of the rules, and this Joust {known}; update Joust"
            )),
            _ => Ok(()),
        }
    }

    /// Fails unless this build reads that version.
    pub fn check_version(&self, version: i64) -> Result<(), String> {
        let Self { name, newest } = *self;
        match version {
            ..=0 => Err("it is damaged: versions start at 1".into()),
            _ if version > newest.into() => Err(format!(
                "it is version {version} of {name}, and this Joust reads up to {newest}; update Joust"
            )),
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn older_versions_open_and_newer_ones_are_refused_by_name() {
        let check = |version: u32| {
            let json =
                format!(r#"{{"format":"x","version":{version},"game":"mineopoly","rules":1}}"#);
            Format { name: "x", newest: 3 }.parse(&json).map(|stamp: Stamp| stamp.version)
        };
        assert_eq!([1, 2, 3].map(check), [Ok(1), Ok(2), Ok(3)]);
        assert!(check(4).unwrap_err().starts_with("it is version 4 of x"));
        assert!(check(0).is_err());
    }
}
