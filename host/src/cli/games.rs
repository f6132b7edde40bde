use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use serde::Serialize;

use super::console::Console;
use crate::arena::FaultReport;
use crate::entry::Source;
use crate::model::{EntryId, FaultKind, GameId, Record, Seat};
use crate::report::game::{GameJson, result_line, seated};
use crate::store::{RunLog, StoredGame};
use crate::tournament::Schedule;

/// Find games in a stored run
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  joust games results --entry alice --opponent bob
  joust games results --entry alice --fault       then: joust replay results --game ID")]
pub struct Games {
    /// The run's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Only this entry's games
    #[arg(long, value_name = "ID")]
    entry: Option<String>,
    /// Only games against this entry
    #[arg(long, value_name = "ID")]
    opponent: Option<String>,
    /// Only forfeits, by --entry if that is given, and of one kind if one is named
    #[arg(long, value_name = "KIND", num_args = 0..=1)]
    #[expect(clippy::option_option, reason = "clap's form for a flag whose value is optional")]
    fault: Option<Option<FaultKind>>,
    /// Only games that --entry lost
    #[arg(long, requires = "entry")]
    lost: bool,
    /// Also games that no longer count, such as those of a replaced entry
    #[arg(long)]
    all: bool,
}

#[derive(Serialize)]
struct Found<'a> {
    id: &'a GameId,
    entries: [&'a EntryId; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<i32>,
    attempt: u32,
    counts: bool,
    #[serde(flatten)]
    game: GameJson,
}

impl Games {
    pub fn execute(&self, console: &mut Console) -> Result<()> {
        let log = &RunLog::open(&self.folder)?;
        let schedule = Schedule::of(log)?;
        for id in self.entry.iter().chain(&self.opponent) {
            let has_had = || log.known_entries.iter().any(|known| *known.entry == **id);
            let is_known = schedule.roster.find(id).is_some() || (self.all && has_had());
            ensure!(
                is_known,
                "{}: no entry has the id {id}; `joust report` lists them",
                self.folder.display()
            );
        }
        let mut shown = Ok(());
        log.for_each_game(|_, game: StoredGame| {
            if self.matches(&game.record) && (self.all || schedule.slot_of(&game).is_some()) {
                shown = show(console, &game, log, &schedule);
            }
            Ok(if shown.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
        })?;
        shown
    }

    fn matches(&self, record: &Record) -> bool {
        let is = |id: &Option<String>, seat: Seat| {
            id.as_deref().is_none_or(|id| *id == *record.players[seat].entry)
        };
        let forfeited = |seat, kind: Option<FaultKind>| {
            record
                .outcome
                .fault_of(seat)
                .is_some_and(|fault| kind.is_none_or(|kind| kind == fault.kind))
        };
        Seat::BOTH.into_iter().any(|seat| {
            is(&self.entry, seat)
                && is(&self.opponent, seat.other())
                && self.fault.is_none_or(|kind| forfeited(seat, kind))
                && (!self.lost || record.outcome.winner == Some(seat.other()))
        })
    }
}

/// The report of a stored game's fault, if it has one.
pub fn fault_report(game: &StoredGame, log: &RunLog, schedule: &Schedule) -> Option<FaultReport> {
    let fault = game.record.outcome.fault.as_ref()?;
    let sources = game.record.players.each_ref().map(|player| {
        let known = log.known_entries.iter().find(|known| known.entry == player.entry);
        known.map_or_else(|| Source::named(&player.entry), |known| known.source.clone())
    });
    let rerun = schedule.rerun(sources.each_ref(), game.revisions.each_ref(), game.unconfined);
    Some(rerun.report_fault(fault, &game.record.start))
}

fn show(console: &mut Console, game: &StoredGame, log: &RunLog, schedule: &Schedule) -> Result<()> {
    let counts = schedule.slot_of(game).is_some();
    let record = &game.record;
    let entries = record.players.each_ref().map(|player| &player.entry);
    if console.json {
        let line = GameJson::new(record, fault_report(game, log, schedule));
        return console.json_line(&Found {
            id: &game.id,
            entries,
            size: record.start.size(),
            attempt: game.attempt,
            counts,
            game: line,
        });
    }
    let [first, second] = Seat::BOTH.map(|seat| seated(record, seat));
    let size = record.start.size().map(|size| format!(" on size {size}")).unwrap_or_default();
    let fault = record.outcome.fault.as_ref().map(|fault| format!("; {fault}")).unwrap_or_default();
    let void = if counts { "" } else { " (no longer counts)" };
    console.line(format_args!(
        "{}  {first} v {second}{size}: {}{fault}{void}",
        game.id,
        result_line(record)
    ))
}
