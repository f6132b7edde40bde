//! The standings as rows of CSV.

use super::{Row, RunReport};
use crate::entry::Rejection;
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
        let ranked = self.everyone().map(|Row { standing: row, first_fault }| {
            let note =
                first_fault.as_ref().map(|report| report.fault.to_string()).unwrap_or_default();
            let Tally { wins, draws, losses } = row.tally;
            let (rank, status) = if row.is_staff() {
                (String::new(), "staff")
            } else {
                (row.rank.to_string(), "ranked")
            };
            let mut cells = vec![
                rank,
                csv::text(&row.entry),
                csv::text(&row.name),
                status.into(),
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
            (cells, &row.entry, row.commit.as_ref())
        });
        let unranked = self.unranked().map(|(status, Rejection { entry, reason, commit, .. })| {
            let cells = ["", &csv::text(entry), "", status, &csv::text(reason)];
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
