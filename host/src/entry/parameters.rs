//! What follows the colon in `ENTRY:KEY=VALUE,KEY=VALUE`.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use crate::os;
use crate::support::files::FileError;

const CLASS: &str = "class";

/// Every key that an entry can be given.
const KEYS: [&str; 1] = [CLASS];

/// An entry's parameters. They are part of its id and its revision.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Parameters(BTreeMap<&'static str, String>);

impl Parameters {
    /// The parameters that name this class of a Java entry.
    pub fn of_class(name: &str) -> Self {
        Self([(CLASS, name.into())].into())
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
    pub(super) fn split(argument: &Path) -> Result<(PathBuf, Self), FileError> {
        let bytes = argument.as_os_str().as_encoded_bytes();
        let colon = bytes.iter().rposition(|&byte| byte == b':');
        let Some(colon) = colon.filter(|&colon| bytes[colon..].contains(&b'=')) else {
            return Ok((argument.into(), Self::default()));
        };
        if argument.symlink_metadata().is_ok() {
            return Ok((argument.into(), Self::default()));
        }
        let parameters = Self::parse(&String::from_utf8_lossy(&bytes[colon + 1..]))
            .map_err(|why| FileError::new(argument, format!("there is no such file, and {why}")))?;
        Ok((os::path_of(&bytes[..colon]), parameters))
    }

    fn parse(text: &str) -> Result<Self, String> {
        let mut parameters = Self::default();
        for pair in text.split(',') {
            let Some((key, value)) = pair.split_once('=').filter(|(_, value)| !value.is_empty())
            else {
                return Err(format!("{pair:?} is no parameter; write KEY=VALUE"));
            };
            let Some(&key) = KEYS.iter().find(|known| **known == key) else {
                return Err(format!(
                    "no entry has a parameter {key:?}; there is {}",
                    KEYS.join(", ")
                ));
            };
            if parameters.0.insert(key, value.into()).is_some() {
                return Err(format!("{key} is given twice"));
            }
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
            ("a:speed=3", "no entry has a parameter \"speed\"; there is class"),
            ("a:class=", "write KEY=VALUE"),
            ("a:class=X,", "write KEY=VALUE"),
            ("a:class=X,class=Y", "class is given twice"),
            ("a:class=x/Y", "no name of a class"),
        ] {
            assert!(split(argument).unwrap_err().contains(cause), "{argument}");
        }
    }
}
