//! The TOML file that describes a course. Each key is named after the flag that it stands for.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};
use toml::de::DeTable;

use super::keys;
use super::parts::PartKeys;
use crate::build::BuildSettings;
use crate::games::versioned::Format;
use crate::languages::open_game;
use crate::model::{GameRef, HostError, Seed};
use crate::store::Prizes;
use crate::support::decimal::Decimal;
use crate::support::files::{self, FileError, InFile};
use crate::tournament::USUAL_ROUNDS;

const FORMAT: Format = Format { name: "joust-course", newest: 1 };

/// All that the file says. `template.toml` explains each key.
#[derive(Debug, Serialize, Deserialize)]
pub struct CourseFile {
    /// The file itself.
    #[serde(skip)]
    pub(super) path: PathBuf,
    format: Option<String>,
    version: Option<u32>,
    /// A bundled game's name, or the path of the course's own.
    pub(super) game: PathBuf,
    pub(super) title: Option<String>,
    #[serde(default)]
    pub(super) out: String,
    #[serde(default)]
    pub(super) class: Class,
    #[serde(default)]
    pub(super) grades: Grades,
    #[serde(default, rename = "part")]
    pub(super) parts: Vec<PartKeys>,
    #[serde(default)]
    pub(super) late: Late,
    #[serde(default)]
    pub(super) competition: Competition,
    #[serde(default)]
    pub(super) publish: Publish,
    #[serde(default)]
    pub(super) watch: Watch,
    #[serde(default)]
    pub(super) limits: LimitKeys,
    #[serde(default, rename = "gradebook")]
    pub(super) gradebooks: Vec<Gradebook>,
    #[serde(default, rename = "decision")]
    pub(super) decisions: Vec<DecisionKeys>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Class {
    pub roster: Option<String>,
    pub id_column: Option<String>,
    pub url: Option<String>,
    pub branch: Option<String>,
    pub sources: List<String>,
    pub earlier: List<String>,
    pub starter: List<String>,
    pub deadline: Option<Text>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Grades {
    pub enabled: Option<bool>,
    pub games: Option<u32>,
    pub pass_rate: List<f64>,
    pub win_rate: List<f64>,
    pub points: List<f64>,
    pub seed: Option<Text>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Competition {
    pub rounds: u32,
    pub sizes: List<i32>,
    pub staff: List<String>,
    pub gauntlet: bool,
    pub no_printing: bool,
    pub disqualify: List<Text>,
    pub hall_of_fame: usize,
    pub extra_credit: [f64; 2],
    pub seed: Option<Text>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Publish {
    pub anonymous: Option<bool>,
    pub site: Option<String>,
    pub feedback: Option<String>,
    pub url: Option<String>,
    pub private_links: bool,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Late {
    pub days: Option<u32>,
    pub percent_per_day: Option<Decimal>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Watch {
    pub interval: Option<u32>,
    pub competition_at: Option<Text>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct LimitKeys {
    pub cpu_limit: Option<f64>,
    pub memory_limit: Option<u32>,
    pub build_limit: Option<f64>,
    pub fetch_limit: Option<u32>,
    pub crates: Option<String>,
    pub packages: Option<String>,
    pub jobs: Option<u32>,
    pub bout_size: Option<u32>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Gradebook {
    pub file: String,
    pub column: String,
    #[serde(default)]
    pub from: Results,
    pub out: String,
    pub value: Option<String>,
    #[serde(rename = "match")]
    pub key: Option<String>,
    #[serde(default)]
    pub replace: bool,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct DecisionKeys {
    pub id: Text,
    pub reason: String,
    pub commit: Option<Text>,
    pub project: Option<String>,
    pub class: Option<String>,
    pub graded_class: Option<String>,
    pub score: Option<Decimal>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Results {
    #[default]
    Grades,
    Standings,
}

/// A list, whose brackets may be left out around one value.
#[derive(Debug, Serialize)]
pub(super) struct List<T>(pub Vec<T>);

/// Text, whose quotes may be left out around a whole number or a date.
#[derive(Debug, Default, Serialize)]
pub(super) struct Text(pub String);

impl CourseFile {
    /// Reads the file.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        Self::parse(&files::read_text(path)?, path)
    }

    /// The same from its text.
    pub fn parse(text: &str, path: &Path) -> Result<Self, FileError> {
        let mut file = parse::<Self>(text).in_file(path)?;
        file.path = files::full_path(path);
        if file.out.is_empty() {
            file.out = usual_out(path);
        }
        Ok(file)
    }

    /// Opens its game. That runs the game's code, and needs the file's folder to be the current one.
    pub fn open_game(&self, usual: &BuildSettings) -> Result<GameRef, HostError> {
        let crates =
            self.limits.crates.as_ref().map(PathBuf::from).or_else(|| usual.crates.clone());
        open_game(&self.game, &BuildSettings { crates, ..usual.clone() })
    }

    /// What a file says that names only a game.
    pub(super) fn usual() -> Self {
        Self {
            path: PathBuf::new(),
            format: None,
            version: None,
            game: PathBuf::new(),
            title: None,
            out: String::new(),
            class: Class::default(),
            grades: Grades::default(),
            parts: Vec::new(),
            late: Late::default(),
            competition: Competition::default(),
            publish: Publish::default(),
            watch: Watch::default(),
            limits: LimitKeys::default(),
            gradebooks: Vec::new(),
            decisions: Vec::new(),
        }
    }
}

/// Reads all of a course file, or only the keys that `T` has.
pub(super) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    // The library's own message would quote the line, which may hold a password.
    let explain = |error: toml::de::Error| {
        let start = error.span().map(|span| span.start).filter(|&start| start > 0);
        let place = start.map(|start| format!("line {}: ", keys::line_of(text, start)));
        place.unwrap_or_default() + error.message().trim_end()
    };
    let table: toml::Table = text.parse().map_err(explain)?;
    if table.get("format").is_some_and(|format| format.as_str() != Some(FORMAT.name)) {
        return Err(format!("this is no {} file", FORMAT.name));
    }
    FORMAT.check_version(table.get("version").and_then(toml::Value::as_integer).unwrap_or(1))?;

    let (document, mut ignored) = (DeTable::parse(text).map_err(explain)?, Vec::new());
    let parsed = serde_ignored::deserialize(toml::Deserializer::from(document.clone()), |path| {
        ignored.push(keys::Key::at(&path));
    });
    let every_key = CourseFile {
        parts: vec![PartKeys::default()],
        gradebooks: vec![Gradebook::default()],
        decisions: vec![DecisionKeys::default()],
        ..CourseFile::usual()
    };
    let every_key = serde_json::to_value(every_key).map_err(|error| error.to_string())?;
    keys::check(text, document.get_ref(), &ignored, &every_key)?;
    parsed.map_err(explain)
}

/// The folder that is named after the file.
pub(super) fn usual_out(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    if path.extension().is_some() { stem.into() } else { format!("{stem}-out") }
}

impl Default for Competition {
    fn default() -> Self {
        let Prizes { hall_of_fame, extra_credit } = Prizes::default();
        Self {
            rounds: USUAL_ROUNDS,
            sizes: List::default(),
            staff: List::default(),
            gauntlet: false,
            no_printing: false,
            disqualify: List::default(),
            hall_of_fame,
            extra_credit: [extra_credit.least, extra_credit.most],
            seed: None,
        }
    }
}

impl Text {
    pub fn seed(&self) -> Result<Seed, &'static str> {
        self.0.parse().map_err(|_| "seed: expected a whole number")
    }
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for List<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let values = match toml::Value::deserialize(deserializer)? {
            toml::Value::Array(values) => values,
            value => vec![value],
        };
        let list: Result<_, _> = values.into_iter().map(T::deserialize).collect();
        list.map(Self).map_err(|error| serde::de::Error::custom(error.message()))
    }
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match toml::Value::deserialize(deserializer)? {
            toml::Value::String(text) => Ok(Self(text)),
            toml::Value::Integer(number) => Ok(Self(number.to_string())),
            toml::Value::Datetime(time) => Ok(Self(time.to_string())),
            _ => Err(serde::de::Error::custom("expected text in quotes, or a whole number")),
        }
    }
}

impl Display for Text {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}
