//! The fields with which every file of Joust's says what it is.

use serde::{Deserialize, Serialize};

use crate::games::{Game, GameName, with_game};
use crate::model::Rules;
use crate::support::text::Label;

/// A file format, at the version that this build writes.
pub struct Format {
    /// The value of the `format` field.
    pub name: &'static str,
    /// The value of the `version` field.
    pub version: u32,
}

/// What a file says that it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    format: Label,
    version: u32,
    /// The game that it is about.
    pub game: GameName,
    /// The version of that game's rules.
    pub rules: u32,
}

impl Format {
    /// The stamp for a new file.
    pub fn stamp<G: Game>(&self) -> Stamp {
        Stamp {
            format: Label::new(self.name),
            version: self.version,
            game: G::NAME,
            rules: G::RULES_VERSION,
        }
    }

    /// The stamp of a JSON object, if it is of this format and this build can read it.
    pub fn check(&self, json: &str) -> Result<Stamp, String> {
        // A later version may have changed everything but these two.
        #[derive(Deserialize)]
        struct Kind {
            format: Option<Label>,
            version: Option<u32>,
        }

        let Self { name, version } = *self;
        let kind: Kind = serde_json::from_str(json)
            .map_err(|error| format!("this is no {name} file: {error}"))?;
        match (kind.format.as_deref(), kind.version) {
            (None, _) => return Err(format!("this is no {name} file: it has no \"format\" field")),
            (Some(other), _) if other != name => {
                return Err(format!("this is a {other} file, not a {name} file"));
            }
            (_, Some(other)) if other != version => {
                return Err(format!(
                    "it is version {other} of {name}, and this Joust reads {version}; update Joust"
                ));
            }
            _ => {}
        }
        let stamp: Stamp = serde_json::from_str(json).map_err(|error| error.to_string())?;
        let known = with_game!(stamp.game, G => G::RULES_VERSION);
        if stamp.rules != known {
            return Err(format!(
                "it follows version {} of the rules, and this Joust {known}; update Joust",
                stamp.rules
            ));
        }
        Ok(stamp)
    }
}
