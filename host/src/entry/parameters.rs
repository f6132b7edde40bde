//! What follows the colon in `ENTRY:KEY=VALUE,KEY=VALUE`.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use crate::model::Revision;
use crate::os;
use crate::support::digest::Digest;
use crate::support::files::FileError;
use crate::worker::GivenParameters;

const CLASS: &str = "class";

const LONGEST_KEY: usize = 40;
const LONGEST_VALUE: usize = 200;

/// An entry's parameters. They are part of its id and its revision.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Parameters(BTreeMap<String, String>);

impl Parameters {
    /// The same, naming this class of a Java entry.
    #[must_use]
    pub fn with_class(&self, name: &str) -> Self {
        let mut parameters = self.clone();
        parameters.0.insert(CLASS.into(), name.into());
        parameters
    }

    /// The keys and values that the entry itself reads: all but the class.
    pub fn for_entry(&self) -> impl Iterator<Item = (&str, &str)> {
        let all = self.0.iter().map(|(key, value)| (key.as_str(), value.as_str()));
        all.filter(|&(key, _)| key != CLASS)
    }

    /// The revision of an entry with these parameters, whose code has the revision `code`.
    pub fn revise(&self, code: Revision) -> Revision {
        if self.for_entry().next().is_none() {
            return code;
        }
        let settings: Vec<_> =
            self.for_entry().map(|(key, value)| format!("{key}={value}")).collect();
        Revision::new(&Digest::of([code.to_string(), settings.join(",")]).hex(32))
    }

    /// The Java class that should play.
    pub fn class(&self) -> Option<&str> {
        self.0.get(CLASS).map(String::as_str)
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Takes an argument apart. A file that exists under the whole of it has no parameters.
    pub fn split(argument: &Path) -> Result<(PathBuf, Self), FileError> {
        let bytes = argument.as_os_str().as_encoded_bytes();
        let Some(colon) = Self::colon_in(bytes) else {
            return Ok((argument.into(), Self::default()));
        };
        if argument.symlink_metadata().is_ok() {
            return Ok((argument.into(), Self::default()));
        }
        let parameters = Self::parse(&String::from_utf8_lossy(&bytes[colon + 1..]))
            .map_err(|why| FileError::new(argument, format!("there is no such file, and {why}")))?;
        Ok((os::path_of(&bytes[..colon]), parameters))
    }

    /// Where the parameters start in an argument, if it looks as if it has any.
    pub(super) fn colon_in(argument: &[u8]) -> Option<usize> {
        let colon = argument.iter().rposition(|&byte| byte == b':')?;
        argument[colon..].contains(&b'=').then_some(colon)
    }

    fn parse(text: &str) -> Result<Self, String> {
        let mut parameters = Self::default();
        for pair in text.split(',') {
            let Some((key, value)) = pair.split_once('=').filter(|(_, value)| !value.is_empty())
            else {
                return Err(format!("{pair:?} is no parameter; write KEY=VALUE"));
            };
            let is_in_keys = |c: char| c.is_ascii_alphanumeric() || "_-.".contains(c);
            if !(1..=LONGEST_KEY).contains(&key.len()) || !key.chars().all(is_in_keys) {
                return Err(format!(
                    "{key:?} is no key; use up to {LONGEST_KEY} letters, digits and _ - ."
                ));
            }
            if value.len() > LONGEST_VALUE || value.contains(char::is_control) {
                return Err(format!(
                    "the value of {key} must be one line of at most {LONGEST_VALUE} bytes"
                ));
            }
            if parameters.0.insert(key.into(), value.into()).is_some() {
                return Err(format!("{key} is given twice"));
            }
        }
        if parameters.0.len() > GivenParameters::MOST {
            return Err(format!("an entry takes at most {} parameters", GivenParameters::MOST));
        }
        let is_in_names = |c: char| c.is_alphanumeric() || "._$".contains(c);
        match parameters.class() {
            Some(name) if !name.chars().all(is_in_names) => {
                Err(format!("{name:?} is no name of a class; write it like competition.Digger"))
            }
            _ => Ok(parameters),
        }
    }
}

/// As they follow an entry's name, with the colon.
impl fmt::Display for Parameters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (key, value)) in self.0.iter().enumerate() {
            write!(f, "{}{key}={value}", if index == 0 { ':' } else { ',' })?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(argument: &str) -> Result<(PathBuf, String), String> {
        let parts = Parameters::split(argument.as_ref()).map_err(|error| error.to_string())?;
        Ok((parts.0, parts.1.to_string()))
    }

    #[test]
    fn parameters_follow_the_last_colon() {
        assert_eq!(split("a:b/c:class=x.Y"), Ok(("a:b/c".into(), ":class=x.Y".into())));
        assert_eq!(split("a:y=0.5,x=3"), Ok(("a".into(), ":x=3,y=0.5".into())));
        assert_eq!(split("a:b"), Ok(("a:b".into(), String::new())));
    }

    #[test]
    fn a_file_under_the_whole_name_wins() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a:speed=3");
        std::fs::write(&path, "").unwrap();
        assert_eq!(Parameters::split(&path).unwrap(), (path, Parameters::default()));
    }

    #[test]
    fn what_is_wrong_is_named() {
        for (argument, cause) in [
            ("a:top speed=3", "\"top speed\" is no key"),
            ("a:=3", "is no key"),
            ("a:speed=3\n", "must be one line"),
            ("a:class=", "write KEY=VALUE"),
            ("a:class=X,", "write KEY=VALUE"),
            ("a:class=X,class=Y", "class is given twice"),
            ("a:class=x/Y", "no name of a class"),
        ] {
            assert!(split(argument).unwrap_err().contains(cause), "{argument}");
        }
    }
}
