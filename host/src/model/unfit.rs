//! The reasons for which an entry is rejected before it plays.

use std::io;

use joust_plugin_api::abi::player::PlayerTable;
use joust_plugin_api::abi::rules::RulesTable;
use joust_plugin_api::abi::{ABI_VERSION, Table};
use serde::{Deserialize, Serialize};

use crate::support::text::Label;

/// Why a file cannot play. Each displays as one line that says what to do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[expect(missing_docs, reason = "each message is the documentation")]
pub enum Unfit {
    #[error("it cannot be read ({0}); check that the file is there and readable")]
    Unreadable(Label),
    #[error("it is a symbolic link; put the library or the project itself in the folder")]
    Link,
    #[error("it is a pipe, a device or a folder, not a regular file; put the library itself there")]
    NotAFile,
    #[error("it is over the size limit of {0} MiB; build it with --release, or strip it")]
    TooLarge(u64),
    #[error("it is not a shared library; submit the file that building a cdylib makes")]
    NotALibrary,
    #[error("it is cut short or damaged; copy it again once the build has finished")]
    Damaged,
    #[error("it was built for {0}; rebuild it for {arch} {os}", arch = std::env::consts::ARCH, os = std::env::consts::OS)]
    OtherSystem(Label),
    #[error(
        "it depends on {0}, which entries may not load; do without it, or compile its source into the entry"
    )]
    Dependency(Label),
    #[error(
        "it was built with a sanitizer, which cannot run in a plugin; build it without -fsanitize"
    )]
    Sanitizer,
    #[error("it was built with OpenMP, and threads are not allowed; build it without -fopenmp")]
    OpenMp,
    #[error(
        "it was built on a newer system, and needs {0}, which this one lacks; build it on this machine, or on one no newer"
    )]
    NewerSystem(Label),
    #[error(
        "its static data does not fit into the memory limit; make its global and static arrays smaller"
    )]
    NoRoom,
    #[error(
        "its thread-local data is of a kind that a plugin has little room for; build it without -ftls-model=initial-exec and tls_model attributes, or use plain statics"
    )]
    StaticTls,
    #[error("it needs an executable stack, as a nested function in C does; move that function out")]
    ExecutableStack,
    #[error(
        "it does not load (undefined symbol: {0}); define that, or link the file that does, and link C++ with c++ rather than cc"
    )]
    Undefined(Label),
    #[error(
        "it is not a Joust plugin; add the export_strategy!, export_agent! or export_player! line, or in C export the table"
    )]
    NoEntry,
    /// The text is the name of the table that it exports.
    #[error("{}", other_table(.0))]
    OtherGame(Label),
    #[error(
        "it was built for ABI version {0}, and this host has version {ABI_VERSION}; rebuild it with the API from `joust new`"
    )]
    OtherAbi(u32),
    /// The detail is for the debug log.
    #[error(
        "its ABI does not have the layout of version {ABI_VERSION}; rebuild it with an unchanged API from `joust new`"
    )]
    OtherLayout(String),
    #[error("its table has no function that chooses an action; fill that in")]
    CannotAct,
    #[error("it does not load ({0}); build it again, as the entry from `joust new` is built")]
    Unloadable(Label),
    #[error(
        "its folder holds no plugin library (a .so file), no jar and no project; put one in it, laid out as by `joust new`"
    )]
    NoProject,
    #[error(
        "its folder holds more than one project, {0} and {1}; keep one, or name the one to play. Staff can name it as `project` in a [[decision]]"
    )]
    SeveralProjects(Label, Label),
    #[error(
        "its folder {0} holds entries in two languages; remove one. Staff can give a `commit` or a `score` in a [[decision]]"
    )]
    SeveralLanguages(Label),
    /// The text starts with the file's path.
    #[error("it has no project: {0}")]
    ForeignSource(Label),
    #[error("its project is over the limit of {0}; remove what the entry does not need")]
    HugeProject(Label),
    #[error("{0} is a symbolic link or a special file; put the file itself in the project")]
    LinkedSource(Label),
    #[error("a compiler would take {0} for an option; give it a name that starts with a letter")]
    OddFileName(Label),
    #[error("its Cargo.toml cannot be used ({0}); compare it with the one from `joust new`")]
    BadManifest(Label),
    #[error(
        "it depends on {wanted}, which the course's list of crates does not have; do without, or ask the staff to add to the list, which has {listed}"
    )]
    UnlistedCrate { wanted: Label, listed: Label },
    #[error("it depends on a crate in a folder, {0}; make that code a module of the entry")]
    OwnCrate(Label),
    /// `errors` has the compiler's own lines, made printable.
    #[error("it does not compile: {summary}")]
    DoesNotCompile { summary: Label, errors: String },
    #[error(
        "its build needs more than {0}; look for a macro, a template, a constant or an array that is too large"
    )]
    BuildOverLimit(Label),
    #[error("it is no jar, or is damaged; copy it again once the build has finished")]
    NotAJar,
    #[error(
        "it is in the package {found}, which is an earlier game with other rules; this one's is {wanted}"
    )]
    EarlierGame { found: Label, wanted: Label },
    /// A reason that only one language has, in that language's words.
    #[error("{0}")]
    Refused(Label),
    #[error("only an entry in Java or Python has a class; leave out `:class=`")]
    NoClasses,
    /// What a collection's manifest says of a row that failed or is missing.
    #[error("{0}")]
    Uncollected(Label),
    /// Joust cannot tell which code should play, or cannot try it. The text says what to do.
    #[error("{0}")]
    Doubt(Label),
}

/// What a student may read of why they are held. A reason's last sentence starts with "Staff can"
/// if it is for them alone, and only that one may name another's submission or a path of theirs.
pub fn for_student(reason: &str) -> &str {
    reason.split_once(". Staff can ").map_or(reason, |(cause, _)| cause)
}

fn other_table(name: &str) -> String {
    match name {
        RulesTable::GAME => "it is a game, and no entry; start an entry with `joust new`".into(),
        PlayerTable::GAME => "it is an entry for a course's own game; enter it in that game".into(),
        _ => format!("it is an entry for another game, {name}; enter it in that game"),
    }
}

impl Unfit {
    /// The doubt about an entry that needs a compiler or a package, which this machine lacks.
    pub fn unbuildable(why: &str) -> Self {
        Self::Doubt(Label::new(&format!(
            "the machine lacks a compiler or a package that it needs. Staff can mend that: {why}"
        )))
    }

    /// Whether this is not provably the student's doing, so that they are held and get no zero.
    pub fn is_doubt(&self) -> bool {
        // Beside their copy of the course's game, a student may have work that was not recognised.
        let is_the_game = matches!(self, Self::OtherGame(table) if **table == *RulesTable::GAME);
        is_the_game
            || matches!(
                self,
                Self::Doubt(_)
                    | Self::SeveralProjects(..)
                    | Self::SeveralLanguages(_)
                    | Self::Unreadable(_)
            )
    }

    /// Whether the file was not written whole.
    pub fn is_damage(&self) -> bool {
        matches!(self, Self::Damaged | Self::NotAJar)
    }

    /// The reason, on as many lines as it needs.
    pub fn in_full(&self) -> String {
        match self {
            Self::DoesNotCompile { errors, .. } => format!("it does not compile:\n\n{errors}\n"),
            _ => self.to_string(),
        }
    }

    /// A file that cannot be read because of what or where it is.
    pub fn unreadable(error: &io::Error) -> Self {
        Self::Unreadable(Label::new(&error.to_string()))
    }
}
