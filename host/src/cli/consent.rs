//! Lets the user's own entries play where there is no sandbox, once the user has agreed.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::{Arc, Mutex};

use crate::arena::{Arena, ArenaSettings, Consent, Waiver};
use crate::entry::{Candidate, Origin};
use crate::model::HostError;
use crate::os::{self, JailKind};
use crate::store::Trusted;
use crate::support::lock;
use crate::support::text::Label;

/// The sandbox that is missing, and why.
#[derive(Debug)]
enum Lack {
    ForGames(String),
    ForBuilds(String),
}

#[derive(Debug)]
struct OwnEntries {
    lack: Lack,
    trusted: Mutex<Trusted>,
}

/// The arena that `open` makes of the settings. If a sandbox that they ask for is missing, it is one
/// without that, which admits only trusted entries.
pub fn arena_for_own_entries(
    mut settings: ArenaSettings,
    open: impl Fn(&ArenaSettings) -> Result<Arena, HostError>,
) -> Result<Arena, HostError> {
    let usual = open(&settings);
    let no_jail = os::jail_support().err().filter(|_| settings.builds.jail == JailKind::Landlock);
    let lack = match (&usual, &no_jail) {
        (Err(HostError::Unconfinable(why)), _) => Lack::ForGames(why.clone()),
        (Ok(arena), Some(why)) if arena.builder().settings().jail != JailKind::None => {
            Lack::ForBuilds(why.clone())
        }
        _ => return usual,
    };
    let trusted = Trusted::read()?;
    // On a system that should have a sandbox, its lack is news, until the user has answered it.
    if os::WHY_UNCONFINABLE.is_none() && trusted.entries().is_empty() {
        return usual;
    }
    settings.waiver = Some(Waiver {
        games: matches!(lack, Lack::ForGames(_)),
        builds: no_jail.is_some(),
        consent: Arc::new(OwnEntries { lack, trusted: trusted.into() }),
    });
    open(&settings)
}

impl Consent for OwnEntries {
    fn check(&self, candidates: &[Candidate]) -> Result<(), HostError> {
        let mut trusted = lock(&self.trusted);
        let at_risk: Vec<_> =
            candidates.iter().filter(|it| self.lack.concerns(&it.origin)).collect();
        for Candidate { origin, .. } in &at_risk {
            let (Some(path), is_collected) = (origin.path(), is_collected(origin)) else {
                continue;
            };
            if trusted.contains(path) && !is_collected {
                continue;
            }
            if at_risk.len() > 1 || is_collected {
                return Err(self.lack.refusal_of_a_class());
            }
            if !agrees_to(path) {
                let entry = os::shell_word(path.as_os_str().as_encoded_bytes());
                let (Lack::ForGames(why) | Lack::ForBuilds(why)) = &self.lack;
                return Err(HostError::Untrusted { entry, why: why.clone() });
            }
            trusted.add(path);
            trusted.write()?;
        }
        Ok(())
    }
}

impl Lack {
    fn concerns(&self, origin: &Origin) -> bool {
        match (self, origin.bare()) {
            (_, Origin::Builtin { .. } | Origin::Empty(_)) => false,
            (Self::ForGames(_), _) => true,
            (Self::ForBuilds(_), Origin::Collected(_)) => origin.class().is_some(),
            (Self::ForBuilds(_), _) => !origin.path().is_some_and(is_ready_file),
        }
    }

    fn refusal_of_a_class(&self) -> HostError {
        match self {
            Self::ForGames(why) => HostError::Unconfinable(why.clone()),
            Self::ForBuilds(why) => HostError::UnconfinableBuild(why.clone()),
        }
    }
}

fn is_collected(origin: &Origin) -> bool {
    matches!(origin.bare(), Origin::Collected(_))
}

fn is_ready_file(path: &Path) -> bool {
    !path.is_dir() && !crate::languages::needs_build(path)
}

/// Asks the user, if there is one at the terminal.
fn agrees_to(entry: &Path) -> bool {
    let question = format!(
        "There is no sandbox here, so {} could do whatever you can.\nIs it your own work, which may play from now on? [y/N] ",
        Label::of_path(entry)
    );
    let mut answer = String::new();
    io::stdin().is_terminal()
        && io::stderr().is_terminal()
        && io::stderr().write_all(question.as_bytes()).is_ok()
        && io::stdin().read_line(&mut answer).is_ok()
        && ["y", "yes"].iter().any(|yes| answer.trim().eq_ignore_ascii_case(yes))
}
