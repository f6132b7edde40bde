//! A CSV file of which a part can be written again, with its own quotes, separators and encoding.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16LE};

use crate::collect::roster::{SEPARATORS, clean};
use crate::support::files::{self, FileError, InFile};

/// A header, and the rows below it that hold anything.
pub(super) struct Table {
    pub titles: Vec<String>,
    pub rows: Vec<Row>,
    pub separator: u8,
    header: Row,
    mark: Vec<u8>,
    /// UTF-16 is read as UTF-8, and turned back. Other encodings need no turning, since CSV's own
    /// characters are ASCII in all of them.
    utf_16: Option<&'static Encoding>,
    bytes: Vec<u8>,
}

pub(super) struct Row {
    pub line: usize,
    cells: Vec<String>,
    /// Where each cell is, with its quotes. `None` if the quotes do not pair up.
    places: Option<Vec<Range<usize>>>,
}

impl Row {
    /// A cell's text. A short row ends in empty cells.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn cells(&self) -> &[String] {
        &self.cells
    }
}

impl Table {
    /// Reads the file. Its header is the first row with a title that `is_wanted`, or else the fullest.
    pub fn read(path: &Path, is_wanted: &dyn Fn(&str) -> bool) -> Result<Self, FileError> {
        Self::parse(files::read_bytes(path)?, is_wanted).in_file(path)
    }

    /// The same from its bytes.
    pub fn parse(mut mark: Vec<u8>, is_wanted: &dyn Fn(&str) -> bool) -> Result<Self, String> {
        let (encoding, length) = Encoding::for_bom(&mark).unwrap_or((UTF_8, 0));
        let mut bytes = mark.split_off(length);
        let utf_16 = Some(encoding).filter(|&encoding| encoding != UTF_8);
        if let Some(encoding) = utf_16 {
            let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes);
            bytes = text.ok_or("it is damaged: it starts as UTF-16, and is not")?.as_bytes().into();
        }
        if bytes.contains(&0) {
            return Err("this is no CSV file in UTF-8; download or save it as CSV".into());
        }
        let readings = SEPARATORS.iter().rev().filter_map(|&separator| {
            let mut rows = rows(&bytes, separator);
            let width = |row: &Row| row.cells.iter().filter(|cell| !cell.is_empty()).count();
            let is_header = |row: &Row| width(row) > 1 && row.cells.iter().any(|it| is_wanted(it));
            let widest = rows.iter().map(width).max()?;
            let found = rows.iter().position(is_header);
            let header = found.or_else(|| rows.iter().position(|row| width(row) == widest))?;
            let rank = (found.is_some(), width(&rows[header]));
            Some((rank, separator, rows.split_off(header)))
        });
        let (_, separator, mut rows) =
            readings.max_by_key(|(rank, ..)| *rank).ok_or("it is empty")?;
        if let Some(Row { line, .. }) = rows.iter().find(|row| row.places.is_none()) {
            return Err(format!("line {line}: a quote is not closed, or has text after it"));
        }
        let header = rows.remove(0);
        let titles = header.cells.clone();
        rows.retain(|row| row.cells != titles);
        let is_too_long = |row: &&Row| row.cells.iter().skip(titles.len()).any(|it| !it.is_empty());
        if let Some(Row { line, .. }) = rows.iter().find(is_too_long) {
            return Err(format!(
                "line {line}: it has more cells than the header; put quotes around a cell that holds the separator"
            ));
        }
        Ok(Self { titles, rows, separator, header, mark, utf_16, bytes })
    }

    /// A file with the header and `rows`, in only these columns. Each row comes with the new text
    /// of some of its cells.
    pub fn excerpt<'a>(
        &'a self,
        columns: &BTreeSet<usize>,
        rows: impl Iterator<Item = (&'a Row, BTreeMap<usize, &'a str>)>,
    ) -> Vec<u8> {
        let header_end = self.header.places.iter().flatten().last().map_or(0, |last| last.end);
        let is_after_header = |end: &&[u8]| self.bytes[header_end..].starts_with(end);
        let line_end = [&b"\r\n"[..], b"\r"].into_iter().find(is_after_header).unwrap_or(b"\n");
        let mut changed = Vec::new();
        for (row, texts) in [(&self.header, BTreeMap::new())].into_iter().chain(rows) {
            let cell = |column: &usize| {
                let place = row.places.as_ref().and_then(|places| places.get(*column));
                let old = place.map_or(&[][..], |place| &self.bytes[place.clone()]);
                match texts.get(column).map(|text| text.as_bytes()) {
                    Some(new) if old.starts_with(b"\"") || new.contains(&self.separator) => {
                        quoted(new)
                    }
                    new => new.unwrap_or(old).into(),
                }
            };
            changed.extend(columns.iter().map(cell).collect::<Vec<_>>().join(&self.separator));
            changed.extend(line_end);
        }
        if let Some(encoding) = self.utf_16 {
            let order = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
            changed = String::from_utf8_lossy(&changed).encode_utf16().flat_map(order).collect();
        }
        [self.mark.clone(), changed].concat()
    }
}

fn rows(bytes: &[u8], separator: u8) -> Vec<Row> {
    let mut reader = csv::ReaderBuilder::new();
    let reader = reader.has_headers(false).flexible(true).delimiter(separator).from_reader(bytes);
    let (mut rows, mut line, mut counted) = (Vec::new(), 1, 0);
    // Bytes in memory, with rows of any length, give the reader nothing to fail on.
    for record in reader.into_byte_records().flatten() {
        let after_last = record.position().map_or(0, |position| position.byte() as usize);
        let line_ends = bytes[after_last..].iter().take_while(|byte| b"\r\n".contains(byte));
        let start = after_last + line_ends.count();
        let ends_line = |&at: &usize| {
            bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'))
        };
        line += (counted..start).filter(ends_line).count();
        counted = start;
        let cells: Vec<_> =
            record.iter().map(|cell| clean(&String::from_utf8_lossy(cell))).collect();
        if cells.iter().any(|cell| cell.contains(char::is_alphanumeric)) {
            rows.push(Row { line, cells, places: places(bytes, start, &record) });
        }
    }
    rows
}

/// Finds each cell by writing it again, which gives the same bytes unless its quotes are broken.
fn places(bytes: &[u8], mut start: usize, record: &csv::ByteRecord) -> Option<Vec<Range<usize>>> {
    let place = |cell: &[u8]| {
        let rest = bytes.get(start..)?;
        let written = if rest.starts_with(b"\"") { quoted(cell) } else { cell.into() };
        let place = start..start + written.len();
        start = place.end + 1;
        rest.starts_with(&written).then_some(place)
    };
    record.iter().map(place).collect()
}

fn quoted(cell: &[u8]) -> Vec<u8> {
    let inner = cell.split(|&byte| byte == b'"').collect::<Vec<_>>().join(&b"\"\""[..]);
    [b"\"", &inner[..], b"\""].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filled(bytes: &[u8]) -> Result<Vec<u8>, String> {
        let table = Table::parse(bytes.into(), &|title| title == "mark")?;
        let rows = table.rows.iter().map(|row| (row, [(2, "7,5")].into()));
        Ok(table.excerpt(&[0, 1, 2].into(), rows))
    }

    #[test]
    fn an_excerpt_is_written_as_the_file_was() {
        let cases: [(&[u8], &[u8]); 4] = [
            (
                b"id,x,mark\r\n\r\na,\"\"\"\n,\",1\r\nb",
                b"id,x,mark\r\na,\"\"\"\n,\",\"7,5\"\r\nb,,\"7,5\"\r\n",
            ),
            (b"Title\rid;x;mark;y\r\xe9;;\"\"; z \r;;\r", b"id;x;mark\r\xe9;;\"7,5\"\r"),
            (b"\xef\xbb\xbf\"id\"\tx\tmark\na\t\t", b"\xef\xbb\xbf\"id\"\tx\tmark\na\t\t7,5\n"),
            (
                b"\xff\xfei\0;\0;\0m\0a\0r\0k\0\n\0\xe9\0",
                b"\xff\xfei\0;\0;\0m\0a\0r\0k\0\n\0\xe9\0;\0;\x007\0,\x005\0\n\0",
            ),
        ];
        for (before, after) in cases {
            assert_eq!(filled(before).as_deref(), Ok(after), "{}", before.escape_ascii());
        }
    }

    #[test]
    fn rows_that_could_be_read_in_two_ways_are_refused() {
        for (text, cause) in [
            ("id,x,mark\r\na,\"b,\r\nc,d,", "line 2: a quote"),
            ("id,x,mark\n\na,\"b,\nc,\"d\",", "line 3: a quote"),
            ("id,x,mark\ra,b,c,d", "line 2: it has more cells"),
        ] {
            assert!(filled(text.as_bytes()).unwrap_err().starts_with(cause), "{text}");
        }
    }
}
