//! Deadlines as staff write them. One that could mean two moments is refused.

use std::fmt;
use std::str::FromStr;

use jiff::Timestamp;
use jiff::civil::{Date, Time};
use jiff::fmt::strtime::BrokenDownTime;
use jiff::tz::{Offset, TimeZone};

const FORM: &str =
    "write it like 2026-03-14 23:59, and perhaps a zone such as +01:00, UTC or America/Chicago";

/// The last moment that is in time, and the zone in which it was given.
#[derive(Clone, Debug)]
pub struct Deadline {
    /// The moment.
    pub at: Timestamp,
    /// The zone, which extensions share unless they name their own.
    pub zone: TimeZone,
}

/// Why some text is no deadline.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message is the documentation")]
pub enum BadTime {
    #[error("it is no date and time; {FORM}")]
    Unreadable,
    #[error("either number could be the month; {FORM}")]
    DayOrMonth,
    #[error("its time zone is unknown, or short for several; {FORM}")]
    Zone,
    #[error(
        "the clocks change then, so that time comes twice or never; add an offset such as -05:00"
    )]
    ClocksChange,
}

impl Deadline {
    /// Reads a date, then perhaps a time, then perhaps a zone. A day lasts to its end.
    pub fn parse(text: &str, usual_zone: &TimeZone) -> Result<Self, BadTime> {
        let (digits, rest) = split_run(text.trim(), "-/.");
        let (date, rest) = match date_in_words(text.trim()) {
            Some(found) => found,
            None => (parse_date(digits)?, rest),
        };
        let rest = rest.trim_start_matches(['T', 't', ',']).trim_start();
        let (time, rest) = parse_time(rest.strip_prefix("at ").unwrap_or(rest))?;
        let zone = if rest.is_empty() { usual_zone.clone() } else { parse_zone(rest)? };
        let moment = zone.to_ambiguous_timestamp(date.to_datetime(time));
        if moment.is_ambiguous() {
            return Err(BadTime::ClocksChange);
        }
        Ok(Self { at: moment.unambiguous().map_err(|_| BadTime::Unreadable)?, zone })
    }
}

impl FromStr for Deadline {
    type Err = BadTime;

    fn from_str(text: &str) -> Result<Self, BadTime> {
        Self::parse(text, &TimeZone::system())
    }
}

impl fmt::Display for Deadline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.at.to_zoned_datetime(self.zone.clone()).strftime("%F %T %:z").fmt(f)
    }
}

/// Splits off the digits and `marks` at the start.
fn split_run<'a>(text: &'a str, marks: &str) -> (&'a str, &'a str) {
    let end = text.find(|c: char| !c.is_ascii_digit() && !marks.contains(c));
    text.split_at(end.unwrap_or(text.len()))
}

fn number<T: FromStr>(digits: &str) -> Result<T, BadTime> {
    digits.parse().map_err(|_| BadTime::Unreadable)
}

/// A date that names its month in English, at the start of `text`, and what follows it.
fn date_in_words(text: &str) -> Option<(Date, &str)> {
    const WEEKDAYS: [&str; 5] = ["", "%A, ", "%a, ", "%A ", "%a "];
    const DATES: [&str; 8] = [
        "%d %B %Y",
        "%d %b %Y",
        "%d-%b-%Y",
        "%B %d, %Y",
        "%b %d, %Y",
        "%b. %d, %Y",
        "%B %d %Y",
        "%b %d %Y",
    ];
    let mut formats =
        WEEKDAYS.iter().flat_map(|weekday| DATES.map(|date| [weekday, date].concat()));
    formats.find_map(|format| {
        let (parts, length) = BrokenDownTime::parse_prefix(format, text).ok()?;
        // In `21-Mar-26` either number could be the year.
        Some((parts.to_date().ok().filter(|date| date.year() > 999)?, text.get(length..)?))
    })
}

fn parse_date(text: &str) -> Result<Date, BadTime> {
    let [first, second, third] = text.split(['-', '/', '.']).collect::<Vec<_>>()[..] else {
        return Err(BadTime::Unreadable);
    };
    let date = |year, month, day| {
        Date::new(number(year).ok()?, number(month).ok()?, number(day).ok()?).ok()
    };
    if first.len() == 4 {
        return date(first, second, third).ok_or(BadTime::Unreadable);
    }
    if third.len() != 4 {
        return Err(BadTime::Unreadable);
    }
    // A spreadsheet saves dates in its country's order.
    match (date(third, first, second), date(third, second, first)) {
        (Some(one), Some(other)) if one != other => Err(BadTime::DayOrMonth),
        (one, other) => one.or(other).ok_or(BadTime::Unreadable),
    }
}

/// The time at the start of `text`, and what follows it.
fn parse_time(text: &str) -> Result<(Time, &str), BadTime> {
    let (clock, rest) = split_run(text, ":.");
    let rest = rest.trim_start();
    if clock.is_empty() {
        return Ok((Time::constant(23, 59, 59, 0), rest));
    }
    let (hour, minutes) = clock.split_once(':').ok_or(BadTime::Unreadable)?;
    let hour: u8 = number(hour)?;
    let (word, after) = rest.split_once(' ').unwrap_or((rest, ""));
    let (hour, rest) = match (word.to_ascii_lowercase().as_str(), hour) {
        ("am", 1..=12) => (hour % 12, after),
        ("pm", 1..=12) => (hour % 12 + 12, after),
        ("am" | "pm", _) => return Err(BadTime::Unreadable),
        _ => (hour, rest),
    };
    let time = format!("{hour:02}:{minutes}").parse().map_err(|_| BadTime::Unreadable)?;
    Ok((time, rest.trim_start()))
}

fn parse_zone(text: &str) -> Result<TimeZone, BadTime> {
    if ["Z", "UTC", "GMT"].iter().any(|name| text.eq_ignore_ascii_case(name)) {
        return Ok(TimeZone::UTC);
    }
    if let Some(digits) = text.strip_prefix(['+', '-']) {
        let digits = digits.replacen(':', "", 1);
        if !matches!(digits.len(), 2 | 4) || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(BadTime::Zone);
        }
        let hhmm: i32 = number(&format!("{}{digits:0<4}", &text[..1]))?;
        if (hhmm % 100).abs() >= 60 {
            return Err(BadTime::Zone);
        }
        let offset = Offset::from_seconds(hhmm / 100 * 3600 + hhmm % 100 * 60);
        return offset.map(TimeZone::fixed).map_err(|_| BadTime::Zone);
    }
    // The database knows EST, but as a zone without summer time, which few who write it mean.
    if !text.contains('/') {
        return Err(BadTime::Zone);
    }
    TimeZone::get(text.trim_matches(['[', ']'])).map_err(|_| BadTime::Zone)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn in_chicago(text: &str) -> Result<String, BadTime> {
        let zone = TimeZone::posix("CST6CDT,M3.2.0,M11.1.0").unwrap();
        Deadline::parse(text, &zone).map(|deadline| deadline.at.to_string())
    }

    #[test]
    fn every_way_to_write_one_moment_gives_it() {
        for text in [
            "2026-03-14 23:59",
            " 2026/3/14 23:59:00 ",
            "3/14/2026 11:59 PM",
            "14.03.2026, 23:59",
            "14 Mar 2026 23:59",
            "14-MAR-2026 23:59",
            "Mar 14, 2026 at 11:59pm",
            "Saturday, 14 March 2026, 11:59 PM",
            "2026-03-15T04:59:00Z",
            "2026-03-15 4:59am utc",
            "2026-03-15T10:29+05:30",
            "2026-03-15 01:29:00.000 -0330",
        ] {
            assert_eq!(in_chicago(text).as_deref(), Ok("2026-03-15T04:59:00Z"), "{text}");
        }
        assert_eq!(in_chicago("2026-01-10").as_deref(), Ok("2026-01-11T05:59:59Z"));
    }

    #[test]
    fn what_could_mean_two_moments_is_refused() {
        assert_eq!(in_chicago("03/04/2026 12:00"), Err(BadTime::DayOrMonth));
        assert_eq!(in_chicago("2026-03-14 23:59 EST"), Err(BadTime::Zone));
        assert_eq!(in_chicago("2026-03-14 23:59 -05:60"), Err(BadTime::Zone));
        assert_eq!(in_chicago("2026-03-08 02:30"), Err(BadTime::ClocksChange));
        assert_eq!(in_chicago("2026-11-01 01:30"), Err(BadTime::ClocksChange));
        for text in [
            "",
            "friday",
            "26-03-14",
            "2026-02-30",
            "2026-03-14 25:00",
            "46095.99",
            "14-Mar-26",
            "Mar 14 23:59",
            "Friday, 14 March 2026",
        ] {
            assert_eq!(in_chicago(text), Err(BadTime::Unreadable), "{text}");
        }
    }
}
