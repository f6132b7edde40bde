//! Refuses a key that is misspelt, or under the wrong heading, and says which was meant.

use serde_ignored::Path;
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

/// A key of the file.
#[derive(PartialEq, Eq)]
pub(super) struct Key {
    /// The tables that it is in, outermost first.
    tables: Vec<String>,
    /// Whether the innermost is one of a list, and so has double brackets.
    is_in_list: bool,
    name: String,
}

impl Key {
    /// The key that serde has passed over.
    pub fn at(path: &Path) -> Self {
        let (mut path, mut names, mut is_in_list) = (path, Vec::new(), false);
        loop {
            path = match *path {
                Path::Root => break,
                Path::Map { parent, ref key } => {
                    names.insert(0, key.clone());
                    parent
                }
                Path::Seq { parent, .. } => {
                    is_in_list |= names.len() == 1;
                    parent
                }
                Path::Some { parent }
                | Path::NewtypeStruct { parent }
                | Path::NewtypeVariant { parent } => parent,
            };
        }
        Self { name: names.pop().unwrap_or_default(), tables: names, is_in_list }
    }

    /// Every key of a table that has all there are.
    fn all_in(table: &Value, tables: &[String]) -> Vec<Self> {
        let mut keys = Vec::new();
        for (name, value) in table.get(0).unwrap_or(table).as_object().into_iter().flatten() {
            keys.push(Self {
                tables: tables.into(),
                is_in_list: table.is_array(),
                name: name.clone(),
            });
            keys.extend(Self::all_in(value, &[tables, std::slice::from_ref(name)].concat()));
        }
        keys
    }

    /// The byte at which it is first written.
    fn start_in(&self, document: &DeTable) -> Option<usize> {
        let mut tables = vec![document];
        for name in &self.tables {
            let values = tables.iter().filter_map(|table| table.get(name.as_str()));
            let values = values.flat_map(|value| match value.get_ref() {
                DeValue::Array(values) => values.iter().collect(),
                _ => vec![value],
            });
            tables = values.filter_map(|value| value.get_ref().as_table()).collect();
        }
        tables
            .iter()
            .find_map(|table| Some(table.get_key_value(self.name.as_str())?.0.span().start))
    }

    fn place(&self) -> String {
        match (self.tables.join("."), self.is_in_list) {
            (heading, _) if heading.is_empty() => "at the top".into(),
            (heading, true) => format!("under [[{heading}]]"),
            (heading, false) => format!("under [{heading}]"),
        }
    }
}

/// Fails if one of the `ignored` keys is not in `known`, which has the shape of a whole file.
pub(super) fn check(
    text: &str,
    document: &DeTable,
    ignored: &[Key],
    known: &Value,
) -> Result<(), String> {
    let known = Key::all_in(known, &[]);
    let unknown = ignored.iter().filter(|key| !known.contains(key));
    let Some(key) = unknown.min_by_key(|key| key.start_in(document)) else { return Ok(()) };
    let line = line_of(text, key.start_in(document).unwrap_or(0));
    Err(format!("line {line}: {}", complaint(key, &known)))
}

pub(super) fn line_of(text: &str, byte: usize) -> usize {
    1 + text.bytes().take(byte).filter(|&byte| byte == b'\n').count()
}

fn complaint(wrong: &Key, keys: &[Key]) -> String {
    let (name, place) = (&wrong.name, wrong.place());
    let plain = name.to_lowercase().replace(['-', ' '], "_");
    let word = OTHER_WORDS.iter().find(|(other, _)| *other == plain).map_or(&*plain, |it| it.1);
    let likeness = |key: &Key| strsim::jaro_winkler(word, &key.name);
    let is_here = |key: &Key| key.tables == wrong.tables;
    let best = keys
        .iter()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)).then(is_here(a).cmp(&is_here(b))));
    let Some(best @ Key { name: meant, .. }) = best.filter(|key| likeness(key) >= ALIKE) else {
        let here: Vec<_> = keys.iter().filter(|key| is_here(key)).map(|key| &*key.name).collect();
        return format!("there is no key {name}; those {place} are {}", here.join(", "));
    };
    let homes = keys.iter().filter(|key| key.name == *meant).map(Key::place);
    let homes = homes.collect::<Vec<_>>().join(" or ");
    if meant == name {
        format!("{name} belongs {homes}, not {place}")
    } else if is_here(best) {
        format!("there is no key {name}; did you mean {meant}?")
    } else {
        format!("there is no key {name}; did you mean {meant}, {homes}?")
    }
}
