//! Each entry's rank and rating over the nights, ready to be drawn.

use std::collections::HashMap;
use std::fmt::Write;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use crate::model::EntryId;
use crate::store::{History, Place, RunLog};
use crate::support::files::{FileError, InFile};
use crate::tournament::{Results, Standings, night_of};
use crate::web::privacy::PublicRun;

/// An entry's page shows no more, so that a site does not grow for ever.
const NIGHTS_SHOWN: usize = 60;
/// The line in the standings has room for fewer.
const NIGHTS_IN_BRIEF: usize = 14;
/// A chart spans at least so many points of rating, so that a small change looks small.
const LEAST_SPAN: i64 = 100;

/// A run's history under the ids that are published.
pub struct Nights {
    /// When the results became what they are.
    pub updated: Day,
    /// Oldest first, and tonight's last. Results that are not final have none.
    days: Vec<Day>,
    places: HashMap<EntryId, Vec<Option<Place>>>,
}

/// A moment, as a date in the machine's time zone.
pub struct Day {
    /// As `2026-03-14`.
    pub numeric: String,
    /// As `14 March 2026`.
    pub long: String,
    /// As `14 Mar`.
    pub short: String,
}

/// One entry's nights, of which the last is tonight.
#[derive(Clone, Copy)]
pub struct Trend<'a> {
    days: &'a [Day],
    places: &'a [Option<Place>],
}

impl Day {
    pub fn of(moment: Timestamp) -> Self {
        let local = moment.to_zoned_datetime(TimeZone::system());
        let [numeric, long, short] =
            ["%F", "%-d %B %Y", "%-d %b"].map(|form| local.strftime(form).to_string());
        Self { numeric, long, short }
    }
}

impl Nights {
    pub fn of(
        log: &RunLog,
        results: &Results,
        standings: &Standings,
        run: &PublicRun,
    ) -> Result<Self, FileError> {
        let written = log.path().metadata().and_then(|file| file.modified()).in_file(log.path())?;
        let written = Timestamp::try_from(written).in_file(log.path())?;
        let Some(tonight) = night_of(results, standings, written) else {
            return Ok(Self {
                updated: Day::of(written),
                days: Vec::new(),
                places: HashMap::new(),
            });
        };
        // It lacks tonight if the run was killed at its very end, or is one of release 1.
        let mut history = History::read(log.folder())?;
        history.add(tonight);
        let nights = last(&history.nights, NIGHTS_SHOWN);
        let places = standings.rows.iter().map(|row| {
            let places = nights.iter().map(|night| night.places.get(&row.entry).copied());
            (run.id_of(&row.entry), places.collect())
        });
        Ok(Self {
            updated: Day::of(nights.last().map_or(written, |night| night.at)),
            days: nights.iter().map(|night| Day::of(night.at)).collect(),
            places: places.collect(),
        })
    }

    /// The night with which tonight is compared, if there was one.
    pub fn previous(&self) -> Option<&Day> {
        self.days.iter().nth_back(1)
    }

    /// A ranked entry's nights, once the run has had two.
    pub fn trend(&self, id: &EntryId) -> Option<Trend<'_>> {
        self.previous()?;
        Some(Trend { days: &self.days, places: self.places.get(id)? })
    }
}

impl Trend<'_> {
    /// How many ranks it has climbed since the night before, unless it had none then.
    pub fn climb(&self) -> Option<i64> {
        let [.., Some(before), Some(now)] = self.places else { return None };
        Some(i64::from(before.rank) - i64::from(now.rank))
    }

    /// Its latest nights.
    pub fn in_brief(&self) -> Self {
        Self { days: last(self.days, NIGHTS_IN_BRIEF), places: last(self.places, NIGHTS_IN_BRIEF) }
    }

    pub fn first_day(&self) -> &Day {
        &self.days[0]
    }

    /// The nights on which it had a rank, oldest first.
    pub fn ranked(&self) -> Vec<(&Day, Place)> {
        self.days.iter().zip(self.places).filter_map(|(day, &place)| Some((day, place?))).collect()
    }

    /// The ratings at the bottom and the top of its chart.
    pub fn scale(&self) -> [i64; 2] {
        let ratings = || self.places.iter().flatten().map(|place| i64::from(place.rating));
        let (low, high) = (ratings().min().unwrap_or(0), ratings().max().unwrap_or(0));
        let margin = (LEAST_SPAN - (high - low)).max(0) / 2;
        [(low - margin).div_euclid(10) * 10, (high + margin + 9).div_euclid(10) * 10]
    }

    /// An SVG path through its ratings, in a box of 100 by 100. A night without a rank leaves a gap.
    pub fn line(&self) -> String {
        self.path(|follows_a_night| if follows_a_night { 'L' } else { 'M' })
    }

    /// The same as a dot for each night.
    pub fn dots(&self) -> String {
        self.path(|_| 'M')
    }

    fn path(&self, command: impl Fn(bool) -> char) -> String {
        let [low, high] = self.scale();
        let mut path = String::new();
        for (night, place) in self.places.iter().enumerate() {
            let Some(place) = place else { continue };
            let x = 100.0 * night as f64 / (self.places.len() - 1) as f64;
            let y = 100.0 * (high - i64::from(place.rating)) as f64 / (high - low) as f64;
            let command = command(night > 0 && self.places[night - 1].is_some());
            // A stroke of no length shows as a dot.
            write!(path, "{command}{x:.1} {y:.1}h0").ok();
        }
        path
    }
}

fn last<T>(items: &[T], most: usize) -> &[T] {
    &items[items.len().saturating_sub(most)..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_night_without_a_rank_is_a_gap_and_makes_the_entry_new() {
        let place = |rank, rating| Some(Place { rank, rating });
        let places = [place(9, -100), place(7, 0), None, place(2, 100), place(5, 50)];
        let trend = |nights| Trend { days: &[], places: &places[..nights] };
        assert_eq!([2, 4, 5].map(|nights| trend(nights).climb()), [Some(2), None, Some(-3)]);
        assert_eq!(trend(5).line(), "M0.0 100.0h0L25.0 50.0h0M75.0 0.0h0L100.0 25.0h0");
    }
}
