//! The fields with which every file of Joust's says what it is.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::model::GameRef;
use crate::support::files;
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
pub struct Stamp {
    format: Label,
    /// The version of the format.
    pub version: u32,
    /// The game that it is about.
    pub game: GameRef,
    /// The version of that game's rules.
    pub rules: u32,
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

    /// The text of a new file: its stamp, and then the fields of `contents`.
    pub fn text(&self, game: GameRef, contents: &impl Serialize) -> serde_json::Result<String> {
        #[derive(Serialize)]
        struct Stamped<'a, T> {
            #[serde(flatten)]
            stamp: Stamp,
            #[serde(flatten)]
            contents: &'a T,
        }

        Ok(serde_json::to_string_pretty(&Stamped { stamp: self.stamp(game), contents })? + "\n")
    }

    /// Fails unless a JSON object is of this format, in a version that this build can read.
    pub fn check_version(&self, json: &str) -> Result<(), String> {
        // A later version may have changed everything but these two.
        #[derive(Deserialize)]
        struct Kind {
            format: Option<Label>,
            version: Option<u32>,
        }

        let Self { name, newest } = *self;
        let kind: Kind = serde_json::from_str(json)
            .map_err(|error| format!("this is no {name} file: {error}"))?;
        match (kind.format.as_deref(), kind.version) {
            (None, _) => Err(format!("this is no {name} file: it has no \"format\" field")),
            (Some(other), _) if other != name => {
                Err(format!("this is a {other} file, not a {name} file"))
            }
            (_, Some(other)) if other > newest => Err(format!(
                "it is version {other} of {name}, and this Joust reads up to {newest}; update Joust"
            )),
            _ => Ok(()),
        }
    }

    /// The stamp of such an object, if this build knows its game's rules too.
    pub fn check(&self, json: &str) -> Result<Stamp, String> {
        self.check_version(json)?;
        let stamp: Stamp = serde_json::from_str(json).map_err(|error| error.to_string())?;
        let known = stamp.game.rules_version;
        if stamp.version == 0 || stamp.rules == 0 {
            return Err("it is damaged: versions start at 1".into());
        }
        if stamp.rules > known {
            return Err(format!(
                "it follows version {} of the rules, and this Joust {known}; update Joust",
                stamp.rules
            ));
        }
        Ok(stamp)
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
            Format { name: "x", newest: 3 }.check(&json).map(|stamp| stamp.version)
        };
        assert_eq!([1, 2, 3].map(check), [Ok(1), Ok(2), Ok(3)]);
        assert!(check(4).unwrap_err().starts_with("it is version 4 of x"));
        assert!(check(0).is_err());
    }
}
