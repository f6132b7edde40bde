//! Picks the losses that a student's page has room for.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;

use crate::arena::{Isolation, Rerun};
use crate::entry::Source;
use crate::model::{FaultKind, Forfeit, Record, Seat};
use crate::support::files::{FileError, InFile};
use crate::web::film::script_json;
use crate::web::privacy::PublicRun;
use crate::web::replay;
use crate::web::site::pages::Forfeited;
use crate::web::site::selection::{Meeting, Rows};

const REPLAY_BYTES: usize = 2_000_000;
const MOST_REPLAYS: usize = 24;
const LISTED_FORFEITS: usize = 10;
/// How many forfeits are read in search of different ones.
const READ_FORFEITS: usize = 100;
/// So many forfeits come before the other losses. More would mostly show one bug again.
const LEADING_FORFEITS: usize = 4;

/// An entry's lost games against those who have a row.
#[derive(Default)]
pub struct Losses {
    pub count: usize,
    /// How many of them were given up unplayed, and have nothing to watch.
    pub conceded: usize,
    pub forfeits_by_kind: BTreeMap<FaultKind, usize>,
    /// The seat in which it forfeited, if that was always the same.
    pub forfeit_seat: Option<Seat>,
    /// The command that tries the first forfeit's seat and board in the student's own project.
    pub command: Option<String>,
    /// Its first forfeits of each kind, no two with one message.
    pub forfeits: Vec<Forfeited>,
    pub replays: Vec<Watchable>,
}

/// A game for the page.
pub struct Watchable {
    pub meeting: Meeting,
    /// Its record as JSON, and once it is [filmed](Losses::film), its whole page as a JSON string.
    pub page: String,
}

impl Losses {
    /// Those of the entry with this roster index, for a page in `folder`. None is filmed yet.
    pub fn of(
        run: &PublicRun,
        rows: &Rows,
        entry: usize,
        folder: &Path,
    ) -> Result<Self, FileError> {
        let lost: Vec<Meeting> =
            rows.meetings(run.results(), entry).filter(Meeting::is_lost).collect();
        let conceded = lost.iter().filter(|meeting| meeting.game.conceded).count();
        let mut losses = Self { count: lost.len(), conceded, ..Self::default() };
        let [mut forfeited, beaten] = most_telling_first(lost);
        for (_, kind) in forfeited.iter().filter_map(|meeting| meeting.game.fault) {
            *losses.forfeits_by_kind.entry(kind).or_default() += 1;
        }
        let first_seat = forfeited.first().map(|first| first.seat);
        losses.forfeit_seat = first_seat.filter(|&seat| forfeited.iter().all(|it| it.seat == seat));
        losses.command = forfeited.first().map(|first| command(run, first));

        for &meeting in forfeited.iter().take(READ_FORFEITS) {
            let fault = run.record_for(meeting.seat, meeting.game.offset)?.outcome.fault;
            let is_new =
                |new: &Forfeit| losses.forfeits.iter().all(|old| old.fault.message != new.message);
            let fault = fault.filter(is_new);
            losses.forfeits.extend(fault.map(|fault| Forfeited { meeting, fault }));
        }
        losses.forfeits.truncate(LISTED_FORFEITS);

        forfeited.retain(|meeting| !meeting.game.conceded);
        let (leading, rest) = forfeited.split_at(forfeited.len().min(LEADING_FORFEITS));
        for &meeting in leading.iter().chain(&beaten).chain(rest).take(MOST_REPLAYS) {
            let record = run.record_for(meeting.seat, meeting.game.offset)?;
            let page = serde_json::to_string(&record).in_file(folder)?;
            losses.replays.push(Watchable { meeting, page });
        }
        Ok(losses)
    }

    /// Makes the replays' pages, and keeps those for which there is room.
    pub fn film(&mut self, run: &PublicRun, folder: &Path) -> Result<(), FileError> {
        let mut room = REPLAY_BYTES;
        for Watchable { meeting, .. } in std::mem::take(&mut self.replays) {
            let record = run.record_for(meeting.seat, meeting.game.offset)?;
            let page = filmed(&record, folder)?;
            if let Some(left) = room.checked_sub(page.len()) {
                room = left;
                self.replays.push(Watchable { meeting, page });
            }
        }
        Ok(())
    }

    pub fn forfeit_count(&self) -> usize {
        self.forfeits_by_kind.values().sum()
    }

    /// How many were played, and are not among the replays.
    pub fn left_out(&self) -> usize {
        self.count - self.conceded - self.replays.len()
    }
}

/// A game's whole page as a JSON string.
pub fn filmed(record: &Record, folder: &Path) -> Result<String, FileError> {
    script_json(&replay::render(record, None).in_file(folder)?).in_file(folder)
}

/// A student has no classmate's entry, so the weakest built-in stands in.
fn command(run: &PublicRun, meeting: &Meeting) -> String {
    let schedule = &run.results().schedule;
    let [own, other] = [".", run.game().builtins[0].id].map(Source::named);
    let (sources, limits) = (meeting.seat.arrange(&own, &other), schedule.settings.limits);
    let rerun = Rerun::new(sources, limits, Isolation::Confined);
    rerun.command_for_students(schedule.start(meeting.slot))
}

/// The games that the entry forfeited, kind by kind in turn, and the others, opponent by opponent.
fn most_telling_first(mut lost: Vec<Meeting>) -> [Vec<Meeting>; 2] {
    // A loss to a weak entry has the most to teach.
    lost.sort_by_key(|meeting| (meeting.game.conceded, Reverse(meeting.opponent_place)));
    let (forfeited, beaten) = lost.into_iter().partition(Meeting::is_own_forfeit);
    [
        in_turn(forfeited, |meeting| meeting.game.fault.map_or(0, |(_, kind)| kind as usize)),
        in_turn(beaten, |meeting| meeting.opponent),
    ]
}

/// The first item of every group, then the second of every group, and so on.
fn in_turn<T>(items: Vec<T>, group: fn(&T) -> usize) -> Vec<T> {
    let mut seen: BTreeMap<usize, usize> = BTreeMap::new();
    let mut turns: BTreeMap<usize, Vec<T>> = BTreeMap::new();
    for item in items {
        let turn = seen.entry(group(&item)).or_default();
        turns.entry(*turn).or_default().push(item);
        *turn += 1;
    }
    turns.into_values().flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_group_has_a_turn_before_any_has_two() {
        assert_eq!(in_turn(vec![11, 12, 13, 21, 31, 32], |n| n / 10), [11, 21, 31, 12, 32, 13]);
    }
}
