//! The language that an entry's author thinks in.

use serde::{Deserialize, Serialize};

use super::{Call, CallNames, FaultKind};
use crate::support::text::Label;

/// A language in which Joust can write a test.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "a comment would show in the flag's help")]
pub enum SourceLanguage {
    #[default]
    Rust,
    Java,
    #[value(alias = "py")]
    Python,
}

/// The words of an entry that is not native. Joust's own are Rust's.
#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    /// Its language.
    pub language: SourceLanguage,
    /// What it calls the game's calls.
    pub calls: &'static CallNames,
}

impl Dialect {
    /// What went wrong and where, such as "exception in getTurnAction".
    pub fn heading(self, kind: FaultKind, call: Call) -> Label {
        let what = if kind == FaultKind::Panic { "exception".into() } else { kind.to_string() };
        Label::new(&match call {
            Call::Load => format!("{what} while loading"),
            Call::Create => format!("{what} in the constructor"),
            _ => format!("{what} in {}", self.calls.of(call)),
        })
    }
}
