//! The standings as rows of CSV.

use std::collections::{HashMap, HashSet};

use super::{RunReport, StandingRow};
use crate::gradebook::EntryStatus;
use crate::model::Tally;
use crate::report::csv;

impl RunReport {
    /// A header, and a row for every entry, ranked or not.
    pub fn csv_rows(&self) -> Vec<Vec<String>> {
        const HEADER: &str = "rank entry name status note points games wins draws losses forfeits rating rating_low \
            rating_high hall_of_fame extra_credit prints cpu_seconds";
        let header = HEADER.split(' ').map(String::from).chain(
            self.breakdown_titles().map(|title| format!("points {title}").replace(' ', "_")),
        );
        let held: HashMap<_, _> = self.held.iter().map(|one| (&one.entry, &one.reason)).collect();
        let ranked = self.everyone().map(|StandingRow { standing: row, first_fault }| {
            let reason = held.get(&row.entry).map(ToString::to_string);
            let status = if reason.is_some() { EntryStatus::Held } else { EntryStatus::Ranked };
            let fault = first_fault.as_ref().map(|report| report.fault.to_string());
            let note = reason.or(fault).unwrap_or_default();
            let Tally { wins, draws, losses } = row.tally;
            let (rank, status) = if row.is_staff() {
                (String::new(), EntryStatus::Staff)
            } else {
                (row.rank.to_string(), status)
            };
            let mut cells = vec![
                rank,
                csv::text(&row.entry),
                csv::text(&row.name),
                status.to_string(),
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
                row.extra_credit.map(|credit| format!("{credit:.3}")).unwrap_or_default(),
                row.prints.to_string(),
                row.cpu_seconds.to_string(),
            ]);
            cells.extend(self.breakdown(row).map(|tally| tally.points().to_string()));
            (cells, &row.entry, row.commit.as_ref())
        });
        let with_rank: HashSet<_> = self.rows().map(|row| &row.entry).collect();
        let waiting = self.held.iter().filter(|one| !with_rank.contains(&one.entry));
        let unranked =
            waiting.map(|one| (EntryStatus::Held, &one.entry, &one.reason, &one.commit)).chain(
                self.unranked().map(|(status, one)| (status, &one.entry, &one.reason, &one.commit)),
            );
        let unranked = unranked.map(|(status, entry, reason, commit)| {
            let cells = ["", &csv::text(entry), "", &status.to_string(), &csv::text(reason)];
            (cells.map(String::from).into(), entry, commit.as_ref())
        });
        let mut header: Vec<String> = header.collect();
        let width = header.len();
        header.extend(["final", "commit"].map(String::from));
        header.extend(self.aliases.iter().map(|_| "alias".into()));
        let rows = ranked.chain(unranked).map(|(mut row, entry, commit)| {
            row.resize(width, String::new());
            row.extend([self.is_final.to_string(), csv::commit(commit)]);
            row.extend(
                self.aliases.iter().filter_map(|all| all.get(entry)).map(|one| csv::text(one)),
            );
            row
        });
        std::iter::once(header).chain(rows).collect()
    }
}
