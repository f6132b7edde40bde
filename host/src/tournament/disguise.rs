//! A run as it would be had each entry been entered under its alias.
//!
//! Ids decide the order of ties and of games, and are hashed into the games' ids. Renaming comes
//! first, so that none of that can give one away.

use super::{Results, Slot};
use crate::entry::{Profile, Rejection, Source};
use crate::model::Revision;
use crate::store::{Aliases, Roster};
use crate::support::text::Label;

impl Results {
    /// The same games between entries of which nothing is known but their aliases.
    #[must_use]
    pub fn under(&self, aliases: &Aliases) -> Self {
        let stored = &self.schedule.roster;
        let roster = disguised(stored, aliases);
        let moved: Vec<_> =
            stored.entries.iter().map(|one| roster.find(&aliases.of(&one.entry))).collect();
        let games = self.games.moved(|slot| {
            let [first, second] = slot.seated().map(|entry| moved[entry]);
            Some(Slot::of([first?, second?], slot.number / 2))
        });
        Self { schedule: self.schedule.for_roster(roster), games }
    }
}

fn disguised(stored: &Roster, aliases: &Aliases) -> Roster {
    let profile = |own: &Profile| {
        let entry = aliases.of(&own.entry);
        Profile {
            name: if stored.staff.contains(&own.entry) {
                own.name.clone()
            } else {
                entry.as_name()
            },
            revision: Revision::default(),
            source: Source::named(""),
            prints: own.prints,
            commit: None,
            class: None,
            entry,
        }
    };
    let rejection = |own: &Rejection| Rejection {
        entry: aliases.of(&own.entry),
        reason: Label::new("it could not play; the reason is not published"),
        commit: None,
        held: false,
    };
    let mut roster = Roster {
        entries: stored.entries.iter().map(profile).collect(),
        rejected: stored.rejected.iter().map(rejection).collect(),
        disqualified: stored.disqualified.iter().map(|id| aliases.of(id)).collect(),
        ..stored.terms()
    };
    roster.entries.sort_by(|a, b| a.entry.cmp(&b.entry));
    roster.rejected.sort_by(|a, b| a.entry.cmp(&b.entry));
    roster
}
