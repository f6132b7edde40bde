//! The part of an export that goes back to the service.
//!
//! Canvas takes every cell that differs from its own, however old the export is, and an empty one
//! deletes the mark. So the only way to leave a cell alone is to leave out its column or its row.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::book::{Book, Student};
use crate::support::digest::Digest;
use crate::support::files::{self, FileError};

/// What Joust has filled into one export.
#[derive(Serialize, Deserialize)]
pub(super) struct Upload {
    export: String,
    export_sha256: String,
    columns: Vec<Column>,
}

#[derive(Serialize, Deserialize)]
struct Column {
    index: usize,
    changes: Changes,
}

/// What becomes of one column. A row is known by its line.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Changes {
    pub cells: BTreeMap<usize, String>,
    pub held: BTreeSet<usize>,
}

impl Upload {
    /// What is filled into `book` so far, and the bytes of the export that it is or was made from.
    /// `made_as` gives the upload that has the bytes of `book`, if Joust wrote it.
    pub fn begin(
        book: &Path,
        made_as: impl FnOnce(&[u8]) -> Result<Option<Self>, FileError>,
    ) -> Result<(Self, Vec<u8>), FileError> {
        let bytes = files::read_bytes(book)?;
        let Some(upload) = made_as(&bytes)? else {
            let export = files::resolved(book).to_string_lossy().into();
            return Ok((
                Self { export, export_sha256: sha256(&bytes), columns: Vec::new() },
                bytes,
            ));
        };
        let export = Path::new(&upload.export);
        let bytes = export.is_file().then(|| files::read_bytes(export)).transpose()?;
        let bytes = bytes.filter(|bytes| sha256(bytes) == upload.export_sha256).ok_or_else(|| {
            let cause = format!(
                "Joust made it from {}, which has changed or is gone; fill it again from the export",
                upload.export
            );
            FileError::new(book, cause)
        })?;
        Ok((upload, bytes))
    }

    pub fn forget(&mut self, column: usize) {
        self.columns.retain(|other| other.index != column);
    }

    pub fn add(&mut self, column: usize, changes: Changes) {
        self.columns.push(Column { index: column, changes });
    }

    /// Whether the student is held in any column.
    pub fn holds_back(&self, student: &Student) -> bool {
        self.columns.iter().any(|column| column.changes.held.contains(&student.line))
    }

    /// The rows that are in it, although only some of their cells were filled.
    pub fn incomplete_rows<'a>(&'a self, book: &'a Book) -> impl Iterator<Item = &'a Student> {
        let is_incomplete = |student: &&Student| {
            self.has_row(student) && self.cells_in(student.line).count() < self.columns.len()
        };
        book.students.iter().filter(is_incomplete)
    }

    /// The file.
    pub fn bytes(&self, book: &Book) -> Vec<u8> {
        let mut columns = book.columns_for_import();
        columns.extend(self.columns.iter().map(|column| column.index));
        let left_out = book.students.iter().filter(|student| !self.has_row(student));
        let left_out: BTreeSet<_> = left_out.map(|student| student.line).collect();
        let rows = book.table.rows.iter().filter(|row| !left_out.contains(&row.line));
        book.table.excerpt(&columns, rows.map(|row| (row, self.cells_in(row.line).collect())))
    }

    fn has_row(&self, student: &Student) -> bool {
        !self.holds_back(student) && self.cells_in(student.line).next().is_some()
    }

    /// Each cell that was filled, with its column.
    fn cells_in(&self, line: usize) -> impl Iterator<Item = (usize, &str)> {
        self.columns.iter().filter_map(move |Column { index, changes }| {
            Some((*index, changes.cells.get(&line)?.as_str()))
        })
    }
}

pub(super) fn sha256(bytes: &[u8]) -> String {
    Digest::of([bytes]).hex(64)
}
