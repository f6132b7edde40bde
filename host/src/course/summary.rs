//! What one night of a course did, and what it changed.

use std::fmt::{self, Display};

use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::Serialize;

use super::ledger::{Change, Ledger, State};
use crate::gradebook::Filling;
use crate::model::EntryId;
use crate::report::collection::{for_staff, left_out};
use crate::support::text::{Label, counted};

/// All that `joust course` says.
#[derive(Debug, Serialize)]
pub struct Summary<'a> {
    /// The competition's name.
    pub title: Label,
    /// Those who are held.
    pub held: Vec<&'a EntryId>,
    /// Where everyone stands now.
    #[serde(serialize_with = "entries", rename = "entries")]
    pub tonight: &'a Ledger,
    /// How many games of the competition were played. A round of `--watch` does not play it.
    pub played: Option<usize>,
    /// The public site.
    pub site: String,
    /// The students' private folders.
    pub feedback: String,
    /// The list of the students' private links, if they have any.
    pub links: Option<String>,
    /// Submissions that belong to nobody on the roster.
    pub unmatched: &'a [Label],
    /// Files among the submissions that are none.
    pub ignored: &'a [Label],
    /// Disqualified ids that have left the class, perhaps for other ids.
    pub lapsed_disqualifications: &'a [Label],
    /// What was done to each gradebook.
    pub gradebooks: &'a [Filling],
    /// The uploads that are not written until the next competition has ended.
    pub waiting_gradebooks: &'a [&'a str],
    /// When the last night ended, unless this is the first.
    pub since: Option<Timestamp>,
    /// What has changed since then.
    pub changes: Vec<Change<'a>>,
}

fn entries<S: serde::Serializer>(ledger: &Ledger, serializer: S) -> Result<S::Ok, S::Error> {
    ledger.entries.serialize(serializer)
}

impl Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&for_staff(self.tonight.held(), self.unmatched))?;
        let states = &self.tonight.entries;
        let count = |is: fn(&State) -> bool| states.values().filter(|state| is(state)).count();
        let (entries, ranked) = (counted(states.len(), "entry"), count(|it| it.rank.is_some()));
        write!(f, "{}: {entries}, {ranked} ranked", self.title)?;
        if count(|state| state.passed.is_some()) > 0 {
            write!(f, ", {} passing", count(|state| state.passed == Some(true)))?;
        }
        if !self.held.is_empty() {
            write!(f, ", {} held", self.held.len())?;
        }
        if let Some(played) = self.played {
            write!(f, "; played {}", counted(played, "game"))?;
        }
        writeln!(f, "\nSite:     {}\nFeedback: {}", self.site, self.feedback)?;
        self.links.iter().try_for_each(|links| writeln!(f, "Links:    {links}"))?;

        // These need someone's hand, so they are said every night.
        let unreachable = states.iter().filter(|(_, state)| state.unreachable);
        let unreachable: Vec<&str> = unreachable.map(|(id, _)| &**id).collect();
        if !unreachable.is_empty() {
            writeln!(f, "Not reached: {}", unreachable.join(", "))?;
        }
        for id in self.lapsed_disqualifications {
            writeln!(
                f,
                "Disqualified, but no longer in the class: {id}. If it has a new id, disqualify that."
            )?;
        }
        for line in left_out(self.ignored) {
            writeln!(f, "{line}")?;
        }
        self.gradebooks.iter().try_for_each(|filling| write!(f, "\n{filling}"))?;
        for out in self.waiting_gradebooks {
            writeln!(f, "\n{} waits for the next competition.", Label::new(out))?;
        }

        let since = self.since.map(|at| at.to_zoned_datetime(TimeZone::system()));
        match since.map(|local| local.strftime("%F %R").to_string()) {
            Some(since) if self.changes.is_empty() => {
                return writeln!(f, "\nNothing has changed since {since}.");
            }
            Some(since) => writeln!(f, "\nSince {since}:")?,
            None => writeln!(f, "\nThe first night:")?,
        }
        self.list_changes(f)
    }
}

impl Summary<'_> {
    /// Bad news comes first, and what only follows from others' results is gathered at the end.
    fn list_changes(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut changes: Vec<_> = self.changes.iter().collect();
        changes.sort_by_key(|change| urgency(change));
        let (mut moved, mut credited) = (Vec::new(), 0);
        for change in changes {
            let (mut news, places) = (news(change), places(change));
            let why = self.tonight.zeros.get(change.entry).filter(|_| has_new_zero(change));
            news.extend(why.cloned());
            match places {
                Some(places) if news.is_empty() => moved.push(format!("{} {places}", change.entry)),
                None if news.is_empty() => credited += 1,
                _ => {
                    news.extend(places.map(|places| format!("rank {places}")));
                    writeln!(f, "  {}: {}", change.entry, news.join("; "))?;
                }
            }
        }
        if !moved.is_empty() {
            writeln!(f, "  Ranks: {}", moved.join(", "))?;
        }
        if credited > 0 {
            writeln!(f, "  Only the extra credit has changed for {}.", counted(credited, "entry"))?;
        }
        Ok(())
    }
}

/// How soon staff should read of a change.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    Held,
    /// It has lost its score, or its rank and credit.
    Zero,
    Other,
}

fn urgency(change: &Change) -> Urgency {
    let gained = |field: fn(&State) -> &Option<Label>| {
        let has = |state: Option<&State>| state.is_some_and(|state| field(state).is_some());
        has(change.after) && !has(change.before)
    };
    if gained(|state| &state.held) {
        Urgency::Held
    } else if has_new_zero(change) || gained(|state| &state.reason) {
        Urgency::Zero
    } else {
        Urgency::Other
    }
}

fn has_new_zero(Change { before, after, .. }: &Change) -> bool {
    let is_zero = |state: Option<&State>| state.is_some_and(|state| state.score == Some(0.0));
    is_zero(*after) && !is_zero(*before)
}

/// "3 to 1", if the rank has changed.
fn places(Change { before, after, .. }: &Change) -> Option<String> {
    moved(before.and_then(|before| before.rank), (*after)?.rank)
}

fn moved<T: Display + PartialEq>(before: Option<T>, after: Option<T>) -> Option<String> {
    match (before, after?) {
        (Some(before), after) => (before != after).then(|| format!("{before} to {after}")),
        (None, after) => Some(after.to_string()),
    }
}

/// All else that has changed. It is empty only if the rank or the extra credit has.
fn news(change: &Change) -> Vec<String> {
    let Some(after) = change.after else { return vec!["left the class".into()] };
    let nothing = State::default();
    let before = change.before.unwrap_or(&nothing);
    let mut news = Vec::new();
    let is_new_build = after.revision.is_some() && after.revision != before.revision;
    let rebuilt = after.rebuilt.as_ref().filter(|_| is_new_build && change.before.is_some());
    let is_new_code = is_new_build && rebuilt.is_none();
    match after.commit.as_ref().filter(|_| after.commit != before.commit) {
        Some(commit) if after.revision.is_some() && !is_new_code => {
            news.push(format!("same code at {}", commit.short()));
        }
        Some(commit) => news.push(format!("now at {}", commit.short())),
        None if is_new_code => news.push("new code".into()),
        None => {}
    }
    news.extend(rebuilt.map(|why| format!("built again, since {why}")));
    match (&before.held, &after.held) {
        (None, Some(_)) => news.push("held".into()),
        (Some(_), None) => news.push("no longer held".into()),
        (before, after) if before != after => news.push("still held".into()),
        _ => {}
    }
    let is_new_trouble = after.reason != before.reason || after.commit != before.commit;
    news.extend(
        after
            .reason
            .iter()
            .filter(|_| is_new_trouble && after.held.is_none())
            .map(ToString::to_string),
    );
    let notes = after.notes.iter().filter(|note| !before.notes.contains(note));
    news.extend(notes.map(ToString::to_string));
    if before.unreachable && !after.unreachable {
        news.push("reached again".into());
    }
    news.extend(moved(before.score, after.score).map(|score| format!("score {score}")));
    match (before.passed, after.passed) {
        (Some(false), Some(true)) => news.push("now passes".into()),
        (Some(true), Some(false)) => news.push("no longer passes".into()),
        _ => {}
    }
    if change.before.is_some() && before.hall_of_fame != after.hall_of_fame {
        let way = if after.hall_of_fame { "into" } else { "out of" };
        news.push(format!("{way} the Hall of Fame"));
    }
    let is_credited = moved(before.extra_credit, after.extra_credit).is_some();
    if news.is_empty() && before.rank == after.rank && !is_credited {
        news.push("an earlier remark no longer holds".into());
    }
    news
}
