//! Reads a CSV file as people save it, and writes a part of it again in the same way.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use encoding_rs::{Encoding, UTF_8, UTF_16LE};

use super::encoding;

/// What may stand between two cells, likeliest first.
pub const SEPARATORS: [u8; 4] = *b",;\t|";

/// A header, and the rows below it that hold anything.
pub struct Spreadsheet {
    /// The header's cells.
    pub titles: Vec<String>,
    /// The same, as [`column_name`] gives them.
    pub columns: Vec<String>,
    /// Without any repeat of the header, such as joined files have.
    pub rows: Vec<CsvRow>,
    /// What stands between two cells.
    pub separator: u8,
    /// Whether the header is the one that was looked for, and not just the fullest row.
    pub is_header_found: bool,
    header: CsvRow,
    mark: Vec<u8>,
    /// UTF-16 is read as UTF-8, and turned back. Other encodings need no turning, since CSV's own
    /// characters are ASCII in all of them.
    utf_16: Option<&'static Encoding>,
    bytes: Vec<u8>,
}

/// One row.
pub struct CsvRow {
    /// The line on which it starts, from 1.
    pub line: usize,
    /// Its cells, without the spaces around them.
    pub cells: Vec<String>,
    /// Where each cell is, with its quotes. `None` if the quotes do not pair up.
    places: Option<Vec<Range<usize>>>,
}

impl CsvRow {
    /// A cell's text. A short row ends in empty cells.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    fn width(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    /// Its cells, as [`column_name`] gives them.
    pub fn as_columns(&self) -> Vec<String> {
        self.cells.iter().map(|cell| column_name(cell)).collect()
    }
}

/// A title in lower case with `_` between its words, so that `GitHub Username` is `github_username`.
pub fn column_name(title: &str) -> String {
    words(title).join("_")
}

/// The runs of letters and digits in `text`, in lower case.
pub fn words(text: &str) -> Vec<String> {
    text.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

impl Spreadsheet {
    /// Reads a file whose header has a title that `is_wanted` beside others. Its quotes must pair up.
    pub fn with_title(bytes: &[u8], is_wanted: &dyn Fn(&str) -> bool) -> Result<Self, String> {
        let is_header = |row: &CsvRow| row.width() > 1 && row.cells.iter().any(|it| is_wanted(it));
        let sheet = Self::parse(bytes, &|rows| rows.iter().position(is_header))?;
        let broken = [&sheet.header].into_iter().chain(&sheet.rows).find(|it| it.places.is_none());
        if let Some(CsvRow { line, .. }) = broken {
            return Err(format!("line {line}: a quote is not closed, or has text after it"));
        }
        sheet.check_widths().map(|()| sheet)
    }

    /// Reads a file with the separator that gives it the fullest header. That is the row which
    /// `find_header` picks, or else the fullest.
    pub fn parse(
        file: &[u8],
        find_header: &dyn Fn(&[CsvRow]) -> Option<usize>,
    ) -> Result<Self, String> {
        let (encoding, length) = Encoding::for_bom(file).unwrap_or((UTF_8, 0));
        let (mark, utf_16) = (file[..length].into(), Some(encoding).filter(|&it| it != UTF_8));
        let bytes: Vec<u8> = match utf_16 {
            Some(_) => encoding::decode_lossy(file).as_bytes().into(),
            None => file[length..].into(),
        };
        if utf_16.is_some() && encoding::decode(file).is_err() {
            return Err("it is damaged: it starts as UTF-16, and is not".into());
        }
        if bytes.contains(&0) {
            return Err("this is no CSV file in UTF-8; download or save it as CSV".into());
        }
        let readings = SEPARATORS.iter().rev().filter_map(|&separator| {
            let mut rows = rows(&bytes, separator);
            let widest = rows.iter().map(CsvRow::width).max()?;
            let found = find_header(&rows);
            let header = found.or_else(|| rows.iter().position(|row| row.width() == widest))?;
            let rank = (found.is_some(), rows[header].width(), rows[header].cells.len());
            Some((rank, separator, rows.split_off(header)))
        });
        let ((is_header_found, ..), separator, mut rows) =
            readings.max_by_key(|(rank, ..)| *rank).ok_or("it is empty")?;
        let header = rows.remove(0);
        let (titles, columns) = (header.cells.clone(), header.as_columns());
        rows.retain(|row| row.as_columns() != columns);
        Ok(Self { titles, columns, rows, separator, is_header_found, header, mark, utf_16, bytes })
    }

    /// Fails if a row has a cell that is under no title.
    pub fn check_widths(&self) -> Result<(), String> {
        let is_too_long =
            |row: &&CsvRow| row.cells.iter().skip(self.titles.len()).any(|it| !it.is_empty());
        let Some(CsvRow { line, .. }) = self.rows.iter().find(is_too_long) else { return Ok(()) };
        Err(format!(
            "line {line}: it has more cells than the header; put quotes around a cell that holds the separator"
        ))
    }

    /// The index of the first column with this name.
    pub fn column(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| column == name)
    }

    /// A file with the header and `rows`, in only these columns. Each row comes with the new text
    /// of some of its cells.
    pub fn excerpt<'a>(
        &'a self,
        columns: &BTreeSet<usize>,
        rows: impl Iterator<Item = (&'a CsvRow, BTreeMap<usize, &'a str>)>,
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

fn rows(bytes: &[u8], separator: u8) -> Vec<CsvRow> {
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
            rows.push(CsvRow { line, cells, places: places(bytes, start, &record) });
        }
    }
    rows
}

/// A cell without the spaces around it, or the quotes that a space before them leaves in place.
fn clean(cell: &str) -> String {
    let cell =
        cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'));
    let inner =
        cell.strip_prefix("=\"").or(cell.strip_prefix('"')).and_then(|rest| rest.strip_suffix('"'));
    inner.unwrap_or(cell).into()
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
        let table = Spreadsheet::with_title(bytes, &|title| title == "mark")?;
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
