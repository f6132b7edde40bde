//! Results as tables for people, as JSON and as CSV. Nothing here prints.

pub mod collection;
pub mod comparison;
pub mod csv;
pub mod finals;
pub mod game;
pub mod grade;
pub mod grade_file;
mod gradebook;
pub mod moment;
mod rematch;
pub mod run;
pub mod series;

use comfy_table::{CellAlignment, Table, presets};

/// A table without lines. Columns are aligned right, apart from those whose indices are in `left`.
pub fn table<H: ToString>(
    header: impl IntoIterator<Item = H>,
    rows: impl IntoIterator<Item = Vec<String>>,
    left: &[usize],
) -> String {
    let mut table = Table::new();
    table
        .load_style(presets::NOTHING)
        .set_header(header.into_iter().map(|title| title.to_string()))
        .add_rows(rows);
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        column.set_cell_alignment(if left.contains(&index) {
            CellAlignment::Left
        } else {
            CellAlignment::Right
        });
    }
    table.trim_fmt() + "\n"
}

/// A share as a percentage, or a dash if there is none.
pub fn percent(share: Option<f64>) -> String {
    share.map_or_else(|| "-".into(), |share| format!("{:.1}%", 100.0 * share))
}
