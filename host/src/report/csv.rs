//! CSV that is safe to open in a spreadsheet.

use std::path::Path;

use crate::support::files::{self, FileError, InFile};

/// A cell that holds text from an entry or a file name. A spreadsheet would run one that starts
/// like a formula, so that gets an apostrophe.
pub fn text(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula { format!("'{text}") } else { text.into() }
}

/// Writes the rows, the first of which is the header. Short rows are filled with empty cells.
pub fn save(path: &Path, rows: Vec<Vec<String>>) -> Result<(), FileError> {
    let width = rows.first().map_or(0, Vec::len);
    // Quoting keeps a cell whole where a spreadsheet splits on semicolons instead.
    let mut writer =
        csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(Vec::new());
    for mut row in rows {
        row.resize(width, String::new());
        writer.write_record(&row).in_file(path)?;
    }
    files::write(path, writer.into_inner().in_file(path)?)
}
