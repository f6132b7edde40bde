//! Refuses a key that is misspelt, or under the wrong heading, and says which was meant.

use serde_json::Value;
use toml::de::{DeTable, DeValue};

/// How alike two words must be, from 0 to 1, for one to be suggested for the other.
const ALIKE: f64 = 0.8;

/// Words that people use for a key, which no likeness of spelling would find.
const OTHER_WORDS: [(&str, &str); 6] = [
    ("name", "title"),
    ("due", "deadline"),
    ("privacy", "anonymous"),
    ("wins", "win_rate"),
    ("wins_needed", "win_rate"),
    ("policy", "grades"),
];

/// A key's heading, which is empty at the top of the file, and its name.
type Key<'a> = (&'a str, &'a str);

/// Fails unless every key of `table` is in `known`, which has the shape of a whole file.
pub(super) fn check(text: &str, table: &DeTable, known: &Value) -> Result<(), String> {
    let mut keys = Vec::new();
    for (name, value) in known.as_object().into_iter().flatten() {
        keys.push(("", name.as_str()));
        let inner = value.get(0).unwrap_or(value).as_object().into_iter().flatten();
        keys.extend(inner.map(|(key, _)| (name.as_str(), key.as_str())));
    }
    let mut unknown = Vec::new();
    for (name, value) in table {
        let heading = &**name.get_ref();
        if !keys.contains(&("", heading)) {
            unknown.push((name.span().start, ("", heading)));
            continue;
        }
        let values = match value.get_ref() {
            DeValue::Array(values) => values.iter().collect(),
            _ => vec![value],
        };
        let inner = values.into_iter().filter_map(|value| value.get_ref().as_table()).flatten();
        let inner = inner.map(|(key, _)| (key.span().start, (heading, &**key.get_ref())));
        unknown.extend(inner.filter(|(_, key)| !keys.contains(key)));
    }
    let Some(&(start, key)) = unknown.iter().min() else { return Ok(()) };
    Err(format!("line {}: {}", line_of(text, start), complaint(key, &keys)))
}

pub(super) fn line_of(text: &str, byte: usize) -> usize {
    1 + text.bytes().take(byte).filter(|&byte| byte == b'\n').count()
}

fn complaint((heading, name): Key, keys: &[Key]) -> String {
    let plain = name.to_lowercase().replace(['-', ' '], "_");
    let word = OTHER_WORDS.iter().find(|(other, _)| *other == plain).map_or(&*plain, |it| it.1);
    let likeness = |key: &Key| strsim::jaro_winkler(word, key.1);
    let is_here = |key: &Key| key.0 == heading;
    let best = keys
        .iter()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)).then(is_here(a).cmp(&is_here(b))));
    let Some(&(home, meant)) = best.filter(|key| likeness(key) >= ALIKE) else {
        let there: Vec<_> = keys.iter().filter(|key| key.0 == heading).map(|key| key.1).collect();
        return format!(
            "there is no key {name}; those {} are {}",
            place(heading),
            there.join(", ")
        );
    };
    let homes = keys.iter().filter(|key| key.1 == meant).map(|key| place(key.0));
    let homes = homes.collect::<Vec<_>>().join(" or ");
    if meant == name {
        format!("{name} belongs {homes}, not {}", place(heading))
    } else if home == heading {
        format!("there is no key {name}; did you mean {meant}?")
    } else {
        format!("there is no key {name}; did you mean {meant}, {homes}?")
    }
}

fn place(heading: &str) -> String {
    match heading {
        "" => "at the top".into(),
        "gradebook" | "decision" => format!("under [[{heading}]]"),
        heading => format!("under [{heading}]"),
    }
}
