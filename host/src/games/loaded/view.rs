//! What an entry is sent: one JSON object, which for an action starts with `legal_actions`.

use std::collections::BTreeMap;
use std::fmt::Write;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::rules::Bug;
use crate::model::Code;

/// The most bytes of a view with its legal actions, or of a configuration.
pub const LARGEST: usize = 64 << 10;

const KEY: &str = "legal_actions";
const START: &str = r#"{"legal_actions":["#;

#[derive(Deserialize)]
struct Keys {
    #[serde(default, rename = "legal_actions", deserialize_with = "is_there")]
    has_legal_actions: bool,
}

fn is_there<'de, D: serde::Deserializer<'de>>(value: D) -> Result<bool, D::Error> {
    IgnoredAny::deserialize(value).map(|_| true)
}

/// A game's configuration, if it can be sent.
pub fn configuration(json: String) -> Result<String, Bug> {
    keys_of(&json)?;
    Ok(json)
}

/// A game's view with these legal actions, in place of any that it lists itself.
pub fn with_legal_actions(legal: &[Code], mut json: String) -> Result<String, Bug> {
    if keys_of(&json)?.has_legal_actions {
        let mut fields: BTreeMap<String, &RawValue> =
            serde_json::from_str(&json).map_err(no_json)?;
        fields.remove(KEY);
        json = serde_json::to_string(&fields).map_err(no_json)?;
    }
    let mut view = String::with_capacity(START.len() + 4 * legal.len() + json.len());
    view += START;
    for (nth, action) in legal.iter().enumerate() {
        write!(view, "{}{action}", if nth == 0 { "" } else { "," }).ok();
    }
    let fields = json.trim_start()[1..].trim_start();
    view.extend([if fields.starts_with('}') { "]" } else { "]," }, fields]);
    check_size(&view)?;
    Ok(view)
}

/// The legal actions of a view that [`with_legal_actions`] made.
pub fn legal_actions(view: &[u8]) -> Option<Vec<Code>> {
    let rest = view.strip_prefix(START.as_bytes())?;
    let list = &rest[..rest.iter().position(|&byte| byte == b']')?];
    str::from_utf8(list).ok()?.split(',').map(|action| action.parse().ok()).collect()
}

fn keys_of(json: &str) -> Result<Keys, Bug> {
    check_size(json)?;
    if !json.trim_start().starts_with('{') {
        let start: String = json.chars().take(40).collect();
        return Err(Bug(format!("it gave {start}, which is no JSON object with named fields")));
    }
    serde_json::from_str(json).map_err(no_json)
}

fn check_size(json: &str) -> Result<(), Bug> {
    if json.len() > LARGEST {
        let (bytes, limit) = (json.len(), LARGEST >> 10);
        return Err(Bug(format!("it gave {bytes} bytes of JSON, and the limit is {limit} KiB")));
    }
    Ok(())
}

#[expect(clippy::needless_pass_by_value, reason = "for `map_err`")]
fn no_json(error: serde_json::Error) -> Bug {
    Bug(format!("it gave text that is no JSON: {error}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hosts_legal_actions_come_first_and_only_once() {
        for (own, sent) in [
            ("{}", r#"{"legal_actions":[7,0]}"#),
            (r#" { "a": [1] }"#, r#"{"legal_actions":[7,0],"a": [1] }"#),
            (r#"{"legal_actions":null,"a":1}"#, r#"{"legal_actions":[7,0],"a":1}"#),
        ] {
            assert_eq!(with_legal_actions(&[7, 0], own.into()).unwrap(), sent);
            assert_eq!(legal_actions(sent.as_bytes()).unwrap(), [7, 0]);
        }
        for bad in ["[]", "null", "", r#"{"a":NaN}"#, "{} {}"] {
            assert!(with_legal_actions(&[0], bad.into()).is_err(), "{bad}");
        }
    }
}
