use std::io;

use joust_plugin_api::abi::ABI_VERSION;
use serde::{Deserialize, Serialize};

use crate::support::text::Label;

/// Why a file cannot play. Each displays as one line that says what to do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[expect(missing_docs, reason = "each message is the documentation")]
pub enum Unfit {
    #[error("it cannot be read ({0}); check that the file is there and readable")]
    Unreadable(Label),
    #[error("it is a symbolic link; put the library itself in the folder")]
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
    #[error("it depends on {0}, which entries may not load; link that statically")]
    Dependency(Label),
    #[error(
        "it is not a Joust plugin; add the export_strategy! or export_agent! line, or in C export the table"
    )]
    NoEntry,
    #[error("it is an entry for another game, {0}; enter it in that game")]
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
    #[error(
        "it does not load ({0}); link everything that it uses into it, on a system no newer than this one"
    )]
    Unloadable(Label),
}

impl From<io::Error> for Unfit {
    fn from(error: io::Error) -> Self {
        Self::Unreadable(Label::new(&error.to_string()))
    }
}
