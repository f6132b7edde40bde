//! Takes out what a public page must not show.
//!
//! No search can find every way in which a student's text names them. So the only text of an entry's
//! that a page can get is its name, and under aliases not even that.

use super::paths::without_folders;
use crate::model::{EntryId, GameRef, Participant, Record, Seat, Trace};
use crate::store::{Aliases, Roster, RunLog};
use crate::support::files::FileError;
use crate::support::text::Label;
use crate::tournament::{Results, Standings};

const WITHHELD: &str = "the details are not published";

/// A stored run as the public may see it. Pages are made from this, and from nothing else of the run.
pub struct PublicRun<'a> {
    log: &'a RunLog,
    names: Names<'a>,
    stored: &'a Results,
    renamed: Option<Results>,
    /// Its ranking, under the names that are shown.
    pub standings: Standings,
}

/// What the pages call the entries of a stored roster.
#[derive(Clone, Copy)]
pub struct Names<'a> {
    pub roster: &'a Roster,
    pub aliases: Option<&'a Aliases>,
}

impl<'a> PublicRun<'a> {
    pub fn new(
        log: &'a RunLog,
        stored: &'a Results,
        standings: &Standings,
        aliases: Option<&'a Aliases>,
    ) -> Self {
        let names = Names { roster: &stored.schedule.roster, aliases };
        let renamed = aliases.map(|aliases| stored.under(aliases));
        let mut standings = renamed.as_ref().map_or_else(|| standings.clone(), Standings::of);
        for row in standings.rows.iter_mut().chain(&mut standings.staff) {
            if aliases.is_none() || row.is_staff() {
                row.name = names.own(&row.entry);
            }
        }
        Self { log, names, stored, renamed, standings }
    }

    pub fn game(&self) -> GameRef {
        self.stored.schedule.game
    }

    pub fn results(&self) -> &Results {
        self.renamed.as_ref().unwrap_or(self.stored)
    }

    pub fn is_anonymous(&self) -> bool {
        self.names.aliases.is_some()
    }

    /// Whether the pages have an alias for this stored id. One that is not in the run yet has none.
    pub fn has_alias(&self, id: &EntryId) -> bool {
        self.names.aliases.is_some_and(|aliases| aliases.get(id).is_some())
    }

    /// What the pages have in place of a stored id.
    pub fn id_of(&self, id: &EntryId) -> EntryId {
        self.names.id_of(id)
    }

    /// The game at this offset of the log.
    pub fn record(&self, offset: u64) -> Result<Record, FileError> {
        Ok(self.names.public(self.log.game_at(offset)?.record))
    }

    /// The same for the author of the entry in `seat`, who also sees what it printed, drew and did wrong.
    pub fn record_for(&self, seat: Seat, offset: u64) -> Result<Record, FileError> {
        let whole = self.log.game_at(offset)?.record;
        let (own, fault) = (whole.players[seat].clone(), whole.outcome.fault_of(seat).cloned());
        let mut record = self.names.public(whole);
        let Participant { entry, name, .. } = record.players[seat].clone();
        record.players[seat] = Participant { entry, name, ..own };
        record.outcome.fault = fault.or(record.outcome.fault);
        Ok(record)
    }
}

impl Names<'_> {
    fn id_of(self, id: &EntryId) -> EntryId {
        self.aliases.map_or_else(|| id.clone(), |aliases| aliases.of(id))
    }

    /// The name that an entry gave itself when it was admitted, or else its id.
    fn own(self, id: &EntryId) -> Label {
        let index = self.roster.find(id).filter(|_| !self.roster.nameless.contains(id));
        index.map_or_else(|| id.as_name(), |index| shown_name(id, &self.roster.entries[index].name))
    }

    /// All that the public may know of the entry with this stored id.
    pub fn participant(self, id: &EntryId) -> Participant {
        let shown = self.id_of(id);
        let name = if shown == *id { self.own(id) } else { shown.as_name() };
        Participant { name, ..Participant::named(&shown) }
    }

    /// The game without printing, drawings or the words of a fault.
    pub fn public(self, mut record: Record) -> Record {
        record.players = record.players.map(|player| self.participant(&player.entry));
        if record.players[0].name == record.players[1].name {
            for player in &mut record.players {
                player.name = Label::new(&format!("{} ({})", player.name, player.entry));
            }
        }
        if let Some(fault) = record.outcome.fault.as_mut().filter(|fault| !fault.conceded) {
            (fault.message, fault.trace) = (Label::new(WITHHELD), Trace::default());
        }
        record
    }
}

/// An entry's own name, or its id if nothing of that can be seen.
pub fn shown_name(id: &EntryId, name: &str) -> Label {
    if name.chars().all(is_invisible) { id.as_name() } else { without_folders(name) }
}

/// Spaces, accents without a letter, and what Unicode tells fonts to leave blank.
fn is_invisible(c: char) -> bool {
    c.is_whitespace()
        || matches!(c as u32,
            0xad | 0x300..=0x36f | 0x61c | 0x115f | 0x1160 | 0x17b4 | 0x17b5 | 0x180b..=0x180f
            | 0x200b..=0x200f | 0x2060..=0x206f | 0x2800 | 0x3164 | 0xfe00..=0xfe0f | 0xfeff | 0xffa0
            | 0xfff0..=0xfffb | 0x1bca0..=0x1bca3 | 0x1d173..=0x1d17a | 0xe0000..=0xe0fff)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::entry::{Profile, Source};
    use crate::games::mineopoly::Mineopoly;
    use crate::model::{Drawing, Outcome, Revision, Seed};

    #[test]
    fn a_public_game_has_no_drawings_and_tells_namesakes_apart() {
        let start = Mineopoly::start(Seed(1), 20).unwrap();
        let players = ["s01", "s02"].map(|id| Participant {
            name: Label::new("starter"),
            drawings: vec![Drawing::default()],
            ..Participant::named(&EntryId::new(id))
        });
        let outcome = Outcome::of(&mut *start.new_match(), None);
        let record = Record { start, players, outcome, actions: Vec::new() };
        let profile = |player: &Participant| Profile {
            entry: player.entry.clone(),
            name: player.name.clone(),
            revision: Revision::default(),
            source: Source::named(""),
            prints: false,
            commit: None,
            class: None,
        };
        let roster =
            Roster { entries: record.players.iter().map(profile).collect(), ..Roster::default() };
        let public = Names { roster: &roster, aliases: None }.public(record);
        let shown = public.players.map(|one| (one.name.to_string(), one.drawings.len()));
        assert_eq!(shown, [("starter (s01)".into(), 0), ("starter (s02)".into(), 0)]);
    }

    #[test]
    fn a_name_that_cannot_be_seen_gives_way_to_the_id() {
        let shown = |name| shown_name(&EntryId::new("s01"), name).to_string();
        for blank in ["", "\u{200b}", "\u{feff} \u{3164}", "\u{2800}\u{301}"] {
            assert_eq!(shown(blank), "s01", "{blank:?}");
        }
        for name in ["AC/DC", "🦀", "a\u{200d}b"] {
            assert_eq!(shown(name), name);
        }
    }
}
