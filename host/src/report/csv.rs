//! CSV that is safe to open in a spreadsheet.

use std::path::Path;

use crate::model::Commit;
use crate::support::files::{self, FileError, InFile};

/// A cell that holds text from an entry or a file name. A spreadsheet would run one that starts
/// like a formula, so that gets an apostrophe.
pub fn text(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula { format!("'{text}") } else { text.into() }
}

/// A cell that holds a commit, if there is one.
pub fn commit(commit: Option<&Commit>) -> String {
    commit.map(ToString::to_string).unwrap_or_default()
}

/// Who a file is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// Any program: UTF-8, with every cell as it is.
    Plain,
    /// Excel, which needs a byte-order mark, and would round or reword ids and seeds.
    Excel,
}

/// The columns that hold text which may look like a number or a date.
const VERBATIM_COLUMNS: [&str; 5] = ["entry", "name", "alias", "seed", "commit"];

/// Writes the rows, the first of which is the header. Short rows are filled with empty cells.
pub fn save(path: &Path, rows: Vec<Vec<String>>, dialect: Dialect) -> Result<(), FileError> {
    let header = rows.first().cloned().unwrap_or_default();
    let start = if dialect == Dialect::Excel { "\u{feff}" } else { "" };
    // Quoting keeps a cell whole where a spreadsheet splits on semicolons instead.
    let mut writer = csv::WriterBuilder::new()
        .quote_style(csv::QuoteStyle::NonNumeric)
        .from_writer(Vec::from(start));
    for mut row in rows {
        row.resize(header.len(), String::new());
        for (cell, title) in row.iter_mut().zip(&header) {
            if dialect == Dialect::Excel && VERBATIM_COLUMNS.contains(&title.as_str()) {
                keep_as_text(cell);
            }
        }
        writer.write_record(&row).in_file(path)?;
    }
    files::write(path, writer.into_inner().in_file(path)?)
}

/// Excel leaves digits alone only inside a formula's string. No character that could end that
/// string ever gets into one.
fn keep_as_text(cell: &mut String) {
    let starts_as_number = cell.starts_with(|c: char| c.is_ascii_digit() || c == '-');
    let is_plain = cell.chars().all(|c| c.is_ascii_alphanumeric() || " .,:/%-".contains(c));
    // A formula's string holds 255 characters, and nothing so long is taken for a number.
    if starts_as_number && is_plain && cell.len() <= 255 {
        *cell = format!("=\"{cell}\"");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn excel_gets_an_alias_of_digits_as_text() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("key.csv");
        let rows = [["rank", "alias"], ["1", "007"]].map(|row| row.map(String::from).into());
        save(&path, rows.into(), Dialect::Excel).unwrap();
        assert_eq!(files::read_text(&path).unwrap().lines().nth(1), Some(r#"1,"=""007""""#));
    }
}
