//! A moment of a game as a grid and lines of text. The typedefs of `viewer.js` mirror the types here.

use joust_plugin_api::draw::Ink;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::rules::Bug;
use crate::support::text::Label;

/// The most bytes of a picture's JSON.
const LARGEST: usize = 512 << 10;
const LONGEST_SIDE: usize = 64;
const MOST_LINES: usize = 100;
/// The most characters in a cell.
const LONGEST_TEXT: usize = 12;

/// A picture whose grid is rectangular, and whose text is harmless.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Picture {
    pub grid: Vec<Vec<Option<Cell>>>,
    pub background: Option<Ink>,
    /// A label for each column, or none.
    pub columns: Vec<Label>,
    /// The same for the rows.
    pub rows: Vec<Label>,
    pub lines: Vec<Label>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Cell {
    pub shape: Shape,
    pub color: Option<Ink>,
    #[serde(skip_serializing_if = "str::is_empty")]
    pub text: Label,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub marked: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    #[default]
    Text,
    Tile,
    Disc,
    Card,
}

/// A picture as a game gives it. Wherever text goes, a number may stand, and a cell may be just text.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Given {
    grid: Vec<Vec<Value>>,
    background: Option<Ink>,
    columns: Vec<Value>,
    rows: Vec<Value>,
    lines: Vec<Value>,
}

impl Picture {
    /// The picture in a game's JSON.
    pub fn parse(json: &str) -> Result<Self, Bug> {
        at_most(LARGEST >> 10, json.len().div_ceil(1 << 10), "KiB of JSON")?;
        let Given { grid, background, columns, rows, lines } =
            serde_json::from_str(json).map_err(no_picture)?;
        let (height, width) = (grid.len(), grid.iter().map(Vec::len).max().unwrap_or(0));
        at_most(LONGEST_SIDE, height, "rows")?;
        at_most(LONGEST_SIDE, width, "columns")?;
        let lines: Vec<_> = lines.into_iter().map(text_of).collect();
        let lines: Vec<_> =
            lines.iter().flat_map(|text| text.split('\n')).map(Label::new).collect();
        at_most(MOST_LINES, lines.len(), "lines")?;
        let row = |mut cells: Vec<Value>| {
            cells.resize(width, Value::Null);
            cells.into_iter().map(Cell::parse).collect()
        };
        Ok(Self {
            grid: grid.into_iter().filter(|_| width > 0).map(row).collect::<Result<_, _>>()?,
            background,
            columns: labels(columns, width),
            rows: labels(rows, if width > 0 { height } else { 0 }),
            lines,
        })
    }

    /// The same with an empty row for each that `before` has too. Most of a large board stays as it is.
    pub fn changes_from(&self, before: &Self) -> Self {
        let mut changes = self.clone();
        for (row, _) in changes.grid.iter_mut().zip(&before.grid).filter(|(now, then)| now == then)
        {
            *row = Vec::new();
        }
        changes
    }

    /// What stands in for the picture of a game that has none: each field of some named views.
    pub fn of_views<'a>(views: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let mut lines = Vec::new();
        for (name, view) in views {
            lines.push(Label::new(&format!("{name} sees")));
            let fields: serde_json::Map<_, _> = serde_json::from_str(view).unwrap_or_default();
            let line = |(key, value)| Label::new(&format!("  {key}: {value}"));
            lines.extend(fields.into_iter().map(line).take(MOST_LINES / 2 - 1));
        }
        Self { lines, ..Self::default() }
    }
}

impl Cell {
    fn parse(given: Value) -> Result<Option<Self>, Bug> {
        let cell = match given {
            Value::Object(mut fields) => {
                let text = Label::new(&fields.remove("text").map(text_of).unwrap_or_default());
                Self { text, ..serde_json::from_value(fields.into()).map_err(no_picture)? }
            }
            text => Self { text: Label::new(&text_of(text)), ..Self::default() },
        };
        at_most(LONGEST_TEXT, cell.text.chars().count(), "characters in a cell")?;
        Ok((cell != Self::default()).then_some(cell))
    }
}

fn text_of(value: Value) -> String {
    match value {
        Value::String(text) => text,
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

/// One label for each of `count` places, unless none is given.
fn labels(mut given: Vec<Value>, count: usize) -> Vec<Label> {
    given.resize(if given.is_empty() { 0 } else { count }, Value::Null);
    given.into_iter().map(|label| Label::name(&text_of(label))).collect()
}

fn at_most(limit: usize, count: usize, what: &str) -> Result<(), Bug> {
    if count > limit {
        return Err(Bug(format!("it drew {count} {what}, and the limit is {limit}")));
    }
    Ok(())
}

#[expect(clippy::needless_pass_by_value, reason = "for `map_err`")]
fn no_picture(error: serde_json::Error) -> Bug {
    Bug(format!("it gave what is no picture: {error}"))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_loose_picture_is_made_regular() {
        let given = json!({
            "grid": [["x\u{1b}", 7], [{"shape": "disc", "color": "red", "text": 1}]],
            "columns": [0],
            "lines": ["a\nb"],
        });
        let text = |text| json!({"shape": "text", "color": null, "text": text});
        let regular = json!({
            "grid": [
                [text("x\u{fffd}"), text("7")],
                [{"shape": "disc", "color": "red", "text": "1"}, null],
            ],
            "background": null,
            "columns": ["0", ""],
            "rows": [],
            "lines": ["a", "b"],
        });
        assert_eq!(json!(Picture::parse(&given.to_string()).unwrap()), regular);
    }

    #[test]
    fn each_limit_and_mistake_is_named() {
        for (given, cause) in [
            (json!({"grid": vec![[""]; 65]}), "65 rows"),
            (json!({"grid": [vec![""; 65]]}), "65 columns"),
            (json!({"grid": [["thirteen long"]]}), "13 characters"),
            (json!({"lines": vec![""; 101]}), "101 lines"),
            (json!({"lines": ["x".repeat(LARGEST)]}), "513 KiB"),
            (json!({"grid": [[{"color": "mauve"}]]}), "mauve"),
            (json!({"line": []}), "`line`"),
        ] {
            let Bug(said) = Picture::parse(&given.to_string()).unwrap_err();
            assert!(said.contains(cause), "{said}");
        }
    }
}
