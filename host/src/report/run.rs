//! A run's standings.

use std::collections::BTreeSet;
use std::fmt::{self, Display};

use serde::Serialize;

use super::{csv, percent, table};
use crate::arena::FaultReport;
use crate::entry::Rejection;
use crate::games::{Game, GameName};
use crate::model::{Seed, Tally};
use crate::store::Shard;
use crate::support::text::{Label, counted};
use crate::tournament::{FirstFault, Results, Shortfall, Standing, Standings};

/// A wider cross-table does not fit a terminal; the JSON and the site have it at any size.
const WIDEST_CROSS_TABLE: usize = 16;

/// All that is said of a run. It serializes as the commands' JSON and displays as their tables.
#[derive(Debug, Serialize)]
pub struct RunReport {
    game: GameName,
    seed: Seed,
    rounds: u32,
    sizes: Vec<i32>,
    games: usize,
    /// How many games this command played.
    pub played: usize,
    /// How many games of the whole run are not here.
    pub missing: usize,
    #[serde(rename = "final")]
    is_final: bool,
    #[serde(flatten)]
    shard: Option<ShardProgress>,
    #[serde(skip)]
    shortfall: Option<Shortfall>,
    /// After a merge, the shards that would play those.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub unfinished_shards: BTreeSet<Shard>,
    standings: Vec<Row>,
    /// The points of each row's entry against each other's, or null where they have not met.
    cross_table: Vec<Vec<Option<f64>>>,
    rejected: Vec<Rejection>,
    disqualified: Vec<Rejection>,
    #[serde(skip)]
    title: &'static str,
    #[serde(skip)]
    seats: [&'static str; 2],
}

#[derive(Debug, Serialize)]
struct ShardProgress {
    shard: Shard,
    missing_in_shard: usize,
}

#[derive(Debug, Serialize)]
struct Row {
    #[serde(flatten)]
    standing: Standing,
    first_fault: Option<FaultReport>,
}

impl RunReport {
    /// The report of the games so far, whose ranking is `standings`.
    pub fn new<G: Game>(results: &Results<G>, standings: Standings) -> Self {
        let Standings { games, rows, cross_table, disqualified } = standings;
        let schedule = &results.schedule;
        let report = |FirstFault { slot, fault, unconfined }: &FirstFault| {
            let profiles = schedule.profiles(*slot);
            let sources = profiles.map(|profile| &profile.source);
            let revisions = profiles.map(|profile| &profile.revision);
            let rerun = schedule.rerun(sources, revisions, *unconfined);
            rerun.report_fault::<G>(fault, schedule.start(*slot))
        };
        let with_fault = |standing: Standing| {
            // Forfeits against a disqualified entry do not count.
            let first = if standing.forfeits > 0 {
                results.games.first_fault(standing.index)
            } else {
                None
            };
            Row { standing, first_fault: first.map(report) }
        };
        let shortfall = results.shortfall();
        let progress = |shard| ShardProgress { shard, missing_in_shard: results.missing().count() };
        let points = |tally: &Tally| (tally.games() > 0).then(|| tally.points());
        Self {
            game: G::NAME,
            seed: schedule.settings.seed,
            rounds: schedule.roster.rounds,
            sizes: schedule.settings.sizes.clone(),
            games,
            played: 0,
            missing: shortfall.map_or(0, |shortfall| shortfall.games),
            is_final: shortfall.is_none(),
            shard: schedule.settings.shard.map(progress),
            shortfall,
            unfinished_shards: BTreeSet::new(),
            standings: rows.into_iter().map(with_fault).collect(),
            cross_table: cross_table.iter().map(|row| row.iter().map(points).collect()).collect(),
            rejected: schedule.roster.rejected.clone(),
            disqualified,
            title: G::TITLE,
            seats: G::SEATS,
        }
    }

    /// A header, and a row for every entry, ranked or not.
    pub fn csv_rows(&self) -> Vec<Vec<String>> {
        const HEADER: &str = "rank entry name status note points games wins draws losses forfeits rating rating_low \
            rating_high hall_of_fame extra_credit prints cpu_seconds";
        let header = HEADER.split(' ').map(String::from).chain(
            self.breakdown_titles().map(|title| format!("points {title}").replace(' ', "_")),
        );
        let ranked = self.standings.iter().map(|Row { standing: row, first_fault }| {
            let note =
                first_fault.as_ref().map(|report| report.fault.to_string()).unwrap_or_default();
            let Tally { wins, draws, losses } = row.tally;
            let mut cells = vec![
                row.rank.to_string(),
                csv::text(&row.entry),
                csv::text(&row.name),
                "ranked".into(),
                csv::text(&note),
            ];
            cells.push(row.points.to_string());
            cells.extend(
                [row.games, wins, draws, losses, row.forfeits].map(|count| count.to_string()),
            );
            cells.extend(
                [row.rating, row.rating_low, row.rating_high].map(|rating| format!("{rating:.1}")),
            );
            cells.extend([
                row.hall_of_fame.to_string(),
                format!("{:.3}", row.extra_credit),
                row.prints.to_string(),
                row.cpu_seconds.to_string(),
            ]);
            cells.extend(self.breakdown(row).map(|tally| tally.points().to_string()));
            (cells, row.commit.as_ref())
        });
        let unranked = self.unranked().map(|(status, Rejection { entry, reason, commit })| {
            let cells = ["", &csv::text(entry), "", status, &csv::text(reason)];
            (cells.map(String::from).into(), commit.as_ref())
        });
        let mut header: Vec<String> = header.collect();
        let width = header.len();
        header.extend(["final", "commit"].map(String::from));
        let rows = ranked.chain(unranked).map(|(mut row, commit)| {
            row.resize(width, String::new());
            row.extend([self.is_final.to_string(), csv::commit(commit)]);
            row
        });
        std::iter::once(header).chain(rows).collect()
    }

    fn rows(&self) -> impl Iterator<Item = &Standing> {
        self.standings.iter().map(|row| &row.standing)
    }

    fn unranked(&self) -> impl Iterator<Item = (&'static str, &Rejection)> {
        let disqualified = self.disqualified.iter().map(|entry| ("disqualified", entry));
        disqualified.chain(self.rejected.iter().map(|entry| ("rejected", entry)))
    }

    fn breakdown_titles(&self) -> impl Iterator<Item = String> {
        self.seats
            .iter()
            .map(|seat| format!("as {seat}"))
            .chain(self.sizes.iter().map(|size| format!("size {size}")))
    }

    fn breakdown(&self, row: &Standing) -> impl Iterator<Item = Tally> {
        row.by_seat
            .into_iter()
            .chain(self.sizes.iter().map(|size| row.by_size.get(size).copied().unwrap_or_default()))
    }

    fn ranking_table(&self) -> String {
        let header = [
            "Rank",
            "Entry",
            "Name",
            "Points",
            "Won",
            "Drawn",
            "Lost",
            "Forfeits",
            "Rating",
            "95% interval",
            "Credit",
            "",
        ];
        let rows = self.rows().map(|row| {
            let mut cells = vec![
                format!("{}{}", if row.hall_of_fame { "* " } else { "" }, row.rank),
                row.entry.to_string(),
            ];
            cells.extend([Label::at_most(24, &row.name).to_string(), format!("{:.1}", row.points)]);
            cells.extend(
                [row.tally.wins, row.tally.draws, row.tally.losses, row.forfeits]
                    .map(|count| count.to_string()),
            );
            cells.push((row.rating.round() as i64).to_string());
            cells.push(format!(
                "{} to {}",
                row.rating_low.round() as i64,
                row.rating_high.round() as i64
            ));
            cells.extend([
                if self.is_final { format!("{:.2}", row.extra_credit) } else { "-".into() },
                if row.prints { "prints" } else { "" }.into(),
            ]);
            cells
        });
        table(header, rows, &[1, 2])
    }

    fn breakdown_table(&self) -> String {
        let header = ["Share of points".into()]
            .into_iter()
            .chain(self.breakdown_titles())
            .chain(["CPU per game".into()]);
        let rows = self.rows().map(|row| {
            let cpu = format!("{:.1} ms", 1e3 * row.cpu_seconds / f64::from(row.games.max(1)));
            let shares = self.breakdown(row).map(|tally| percent(tally.share()));
            [row.entry.to_string()].into_iter().chain(shares).chain([cpu]).collect()
        });
        table(header, rows, &[0])
    }

    fn cross_table(&self) -> String {
        let header = ["Points against".into()]
            .into_iter()
            .chain((1..=self.standings.len()).map(|number| format!("({number})")));
        let rows = self.rows().zip(&self.cross_table).zip(1..).map(|((row, against), number)| {
            let points = against
                .iter()
                .map(|points| points.map_or_else(|| "-".into(), |points| points.to_string()));
            [format!("({number}) {}", row.entry)].into_iter().chain(points).collect()
        });
        table(header, rows, &[0])
    }
}

impl Display for RunReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (entries, games) =
            (counted(self.standings.len(), "entry"), counted(self.games, "game"));
        writeln!(
            f,
            "{}: {entries}, {games} ({} played now), seed {}\n",
            self.title, self.played, self.seed
        )?;
        let legend = if self.is_final {
            "* Hall of Fame. Credit is the course's extra credit."
        } else {
            "There is no Hall of Fame and no credit until the standings are final."
        };
        writeln!(f, "{}{legend}\n", self.ranking_table())?;
        write!(f, "{}", self.breakdown_table())?;
        if self.standings.len() <= WIDEST_CROSS_TABLE {
            write!(f, "\n{}", self.cross_table())?;
        }
        for Row { standing, first_fault } in &self.standings {
            if let Some(report) = first_fault {
                let kinds: Vec<_> = standing
                    .forfeits_by_kind
                    .iter()
                    .map(|(kind, count)| format!("{count} {kind}"))
                    .collect();
                writeln!(
                    f,
                    "\n{} forfeited {} ({}). The first:",
                    standing.entry,
                    counted(standing.forfeits, "game"),
                    kinds.join(", ")
                )?;
                writeln!(f, "    {report}")?;
                if standing.called_exit() {
                    writeln!(f, "    It called exit, so it gets no extra credit.")?;
                }
            }
        }
        for (nth, (status, Rejection { entry, reason, .. })) in self.unranked().enumerate() {
            writeln!(f, "{}{entry} is {status}: {reason}", if nth == 0 { "\n" } else { "" })?;
        }
        if let Some(shortfall) = self.shortfall {
            writeln!(f, "\nThese standings are not final: {shortfall}.")?;
        }
        Ok(())
    }
}
