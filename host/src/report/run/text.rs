//! The standings as tables for a terminal.

use std::fmt::{self, Display};

use super::{Held, RunReport, StandingRow};
use crate::entry::Rejection;
use crate::report::{percent, table};
use crate::support::text::{Label, counted};

/// A wider cross-table does not fit a terminal; the JSON and the site have it at any size.
const WIDEST_CROSS_TABLE: usize = 16;

impl RunReport {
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
            let rank = if row.is_staff() {
                "staff".into()
            } else {
                format!("{}{}", if row.hall_of_fame { "* " } else { "" }, row.rank)
            };
            let mut cells = vec![rank, row.entry.to_string()];
            cells.extend([Label::at_most(24, &row.name).to_string(), format!("{:.1}", row.points)]);
            cells.extend(
                [row.tally.wins, row.tally.draws, row.tally.losses, row.forfeits]
                    .map(|count| count.to_string()),
            );
            let [rating, low, high] = row.whole_ratings();
            cells.extend([rating.to_string(), format!("{low} to {high}")]);
            let has_credit = self.is_final && !row.is_staff();
            cells.extend([
                match row.extra_credit {
                    None => "held".into(),
                    Some(credit) if has_credit => format!("{credit:.2}"),
                    Some(_) => "-".into(),
                },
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

    /// How many of the ranked entries have a column in the cross-table.
    fn opponents(&self) -> usize {
        if self.gauntlet { 0 } else { self.standings.len() }
    }

    fn cross_table(&self) -> String {
        let header = ["Points against".into()]
            .into_iter()
            .chain((1..=self.opponents()).map(|number| format!("({number})")))
            .chain(self.staff.iter().map(|row| row.standing.entry.to_string()));
        let rows = self.standings.iter().enumerate().map(|(own, row)| {
            let points = (0..self.opponents())
                .chain(self.points.staff())
                .map(|other| self.points.against(own, other))
                .map(|points| points.map_or_else(|| "-".into(), |points| points.to_string()));
            [format!("({}) {}", own + 1, row.standing.entry)].into_iter().chain(points).collect()
        });
        table(header, rows, &[0])
    }

    /// Who took part, in words.
    fn field(&self) -> String {
        let entries = counted(self.standings.len(), "entry");
        match self.staff.len() {
            0 => entries,
            staff if self.gauntlet => {
                format!("{entries} in a gauntlet against {staff} of the staff's")
            }
            staff => format!("{entries} and {staff} of the staff's"),
        }
    }
}

impl Display for RunReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Held { entry, reason, .. } in &self.held {
            writeln!(f, "{entry} is held: {reason}")?;
        }
        if !self.held.is_empty() {
            writeln!(f, "Settling that can also move the others' ranks and credit.\n")?;
        }
        if let Some(title) = &self.title {
            writeln!(f, "{title}")?;
        }
        let (entries, games) = (self.field(), counted(self.games, "game"));
        writeln!(
            f,
            "{}: {entries}, {games} ({} played now), seed {}\n",
            self.game.title, self.played, self.seed
        )?;
        let legend = if self.is_final {
            "* Hall of Fame. Credit is the course's extra credit."
        } else {
            "There is no Hall of Fame and no credit until the standings are final."
        };
        writeln!(f, "{}{legend}", self.ranking_table())?;
        for row in self.rows() {
            if let Some(tie_break) = row.tie_break {
                writeln!(f, "{} is ahead of the next rank by {tie_break}.", row.entry)?;
            }
        }
        writeln!(f)?;
        write!(f, "{}", self.breakdown_table())?;
        if self.opponents() + self.staff.len() <= WIDEST_CROSS_TABLE {
            write!(f, "\n{}", self.cross_table())?;
        }
        for StandingRow { standing, first_fault } in self.everyone() {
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
                if standing.called_exit() && !standing.is_staff() {
                    writeln!(f, "    It called exit, so it gets no extra credit.")?;
                }
            }
        }
        for (nth, (status, Rejection { entry, reason, .. })) in self.unranked().enumerate() {
            writeln!(f, "{}{entry} is {status}: {reason}", if nth == 0 { "\n" } else { "" })?;
        }
        if let Some(aliases) = &self.aliases {
            let rows = aliases.iter().map(|(id, alias)| vec![id.to_string(), alias.to_string()]);
            write!(f, "\n{}", table(["Entry", "Alias"], rows, &[0, 1]))?;
        }
        if !self.feedback_folders.is_empty() {
            let rows =
                self.feedback_folders.iter().map(|(id, name)| vec![id.to_string(), name.clone()]);
            write!(f, "\n{}", table(["Entry", "Feedback folder"], rows, &[0, 1]))?;
        }
        if let Some(shortfall) = self.shortfall {
            writeln!(f, "\nThese standings are not final: {shortfall}.")?;
        }
        Ok(())
    }
}
