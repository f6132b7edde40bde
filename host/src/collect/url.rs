//! From a roster's row to the place of a repository. The row's text only ever fills in a name.

use std::fmt;
use std::path::PathBuf;

use super::roster::TEAM_COLUMNS;
use crate::entry::manifest::Member;
use crate::support::spreadsheet::column_name;
use crate::support::text::Label;

const NETWORK_SCHEMES: [&str; 4] = ["https", "http", "ssh", "git"];

/// An address with roster columns in braces.
#[derive(Clone, Debug)]
pub struct UrlPattern {
    /// Each column, after the text before it.
    fields: Vec<(String, String)>,
    end: String,
}

/// Where a repository is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Address {
    /// On a server.
    Remote(String),
    /// On this machine.
    Local(PathBuf),
}

/// Why a student has no address.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoAddress {
    /// The cell is empty.
    #[error("the roster has no {0} for it, so it has no repository")]
    Blank(String),
    /// The cell could do more than name a repository.
    #[error("the roster's {0}, {1}, cannot be part of a repository's address; correct the roster")]
    Unsafe(String, Label),
}

impl UrlPattern {
    /// Reads a pattern, which may name only these columns.
    pub fn new(pattern: &str, columns: &[String]) -> Result<Self, String> {
        let (mut fields, mut rest) = (Vec::new(), pattern);
        while let Some((before, after)) = rest.split_once('{') {
            let (title, after) = after.split_once('}').ok_or("a { is never closed")?;
            let column = column_name(title);
            if column.is_empty() || !columns.contains(&column) {
                return Err(format!(
                    "the roster has no column {title}; it has {}",
                    columns.join(", ")
                ));
            }
            fields.push((before.to_owned(), column));
            rest = after;
        }
        if fields.is_empty() {
            return Err(
                "it names no column of the roster, as https://example.edu/{username}.git does"
                    .into(),
            );
        }
        if Address::of(&pattern.replace(['{', '}'], "x")).is_none() {
            return Err(format!(
                "it is neither a path nor an address for {}",
                NETWORK_SCHEMES.join(", ")
            ));
        }
        Ok(Self { fields, end: rest.into() })
    }

    /// The address of this student's repository.
    pub fn address(&self, member: &Member) -> Result<Address, NoAddress> {
        let (mut text, mut last) = (String::new(), None);
        for (before, column) in &self.fields {
            // A student who works alone is a team of one, once they have more than an email address.
            let is_own = TEAM_COLUMNS.contains(&column.as_str()) && !member.id.contains('@');
            let cell = member.columns.get(column).or(is_own.then_some(&member.id));
            let cell = cell.ok_or_else(|| NoAddress::Blank(column.clone()))?;
            let refusal = NoAddress::Unsafe(column.clone(), Label::name(cell));
            let is_whole = self.fields.len() == 1 && before.is_empty() && self.end.is_empty();
            if is_whole && let Some(address @ Address::Remote(_)) = Address::of(cell) {
                return Ok(address);
            }
            let is_plain = |c: char| c.is_alphanumeric() || "._-+ ".contains(c);
            if cell.starts_with(['-', '.']) || !cell.chars().all(is_plain) {
                return Err(refusal);
            }
            text = format!("{text}{before}{cell}");
            last = Some(refusal);
        }
        Address::of(&(text + &self.end)).ok_or(last.unwrap_or(NoAddress::Blank(String::new())))
    }
}

impl Address {
    fn of(text: &str) -> Option<Self> {
        if let Some(path) = text.strip_prefix("file://") {
            return Some(Self::Local(path.into()));
        }
        // As for git, a colon before any slash makes it no path.
        let Some((start, rest)) = text.split_once(':').filter(|(start, _)| !start.contains('/'))
        else {
            return Some(Self::Local(text.into()));
        };
        let host = match rest.strip_prefix("//") {
            Some(host) if NETWORK_SCHEMES.contains(&start) => host,
            None if !rest.starts_with([':', '-']) => start,
            _ => return None,
        };
        let is_plain =
            host.starts_with(|c: char| c.is_alphanumeric() || c == '[') && !host.contains("@-");
        // Hosting services put a dash for each space in a team's name.
        is_plain.then(|| Self::Remote(text.replace(' ', "-")))
    }
}

/// Without the user and password of a URL, which are often a token.
impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Local(path) => path.display().fmt(f),
            Self::Remote(url) => f.write_str(&without_credentials(url)),
        }
    }
}

/// `text` without the user and password of any URL in it.
pub fn without_credentials(text: &str) -> String {
    let mut parts = text.split("://");
    let start = parts.next();
    let hosts = parts.map(|part| {
        let authority = part.split(['/', ' ']).next().unwrap_or_default();
        &part[authority.rfind('@').map_or(0, |at| at + 1)..]
    });
    start.into_iter().chain(hosts).collect::<Vec<_>>().join("://")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn address(pattern: &str, cell: &str) -> Option<Address> {
        let columns = [("user".into(), Label::new(cell))].into();
        let member = Member { columns, ..Member::default() };
        UrlPattern::new(pattern, &["user".into()]).unwrap().address(&member).ok()
    }

    #[test]
    fn a_cell_only_ever_fills_in_a_name() {
        let cells = [
            "../x",
            "/etc",
            "..",
            "--upload-pack=x",
            "ext::sh -c x",
            "file:///x",
            "ssh://-oX/y",
            "fd://1",
        ];
        for pattern in
            ["{user}", "repos/{user}", "https://example.edu/{user}.git", "{user}@example.edu:x"]
        {
            for cell in cells {
                assert_eq!(address(pattern, cell), None, "{pattern} with {cell}");
            }
        }
        let remote = |url: &str| Some(Address::Remote(url.into()));
        assert_eq!(
            address("git@example.edu:a-{User}", "team 1"),
            remote("git@example.edu:a-team-1")
        );
        assert_eq!(address("{user}", "https://example.edu/a"), remote("https://example.edu/a"));
        assert_eq!(address("file:///r/{user}", "s01"), Some(Address::Local("/r/s01".into())));
        assert!(UrlPattern::new("ext::{user}", &["user".into()]).is_err());
    }

    #[test]
    fn a_token_is_never_shown() {
        let address = address("https://me:secret@example.edu/a@b/{user}", "s01").unwrap();
        assert_eq!(address.to_string(), "https://example.edu/a@b/s01");
    }
}
