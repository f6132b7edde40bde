use std::fmt;
use std::str::FromStr;

/// One of the 25 cells, from A1 at the top left to E5 at the bottom right.
///
/// ```
/// use joust_plugin_api::musketeers::Cell;
///
/// let cell: Cell = "c2".parse()?;
/// assert_eq!((cell.column(), cell.row(), cell.index()), (2, 1, 7));
/// assert_eq!(cell.to_string(), "C2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell(pub(super) u8);

impl Cell {
    /// The cell in `column` and `row`, both counted from 0, if it is on the board.
    #[inline]
    pub const fn new(column: usize, row: usize) -> Option<Self> {
        if column < 5 && row < 5 { Some(Self((row * 5 + column) as u8)) } else { None }
    }

    /// The cell with this [`index`](Self::index), if there is one.
    #[inline]
    pub const fn from_index(index: usize) -> Option<Self> {
        if index < 25 { Some(Self(index as u8)) } else { None }
    }

    /// The cell's number, row by row: 0 for A1, 4 for E1 and 24 for E5.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The column: 0 for A to 4 for E.
    #[inline]
    pub const fn column(self) -> usize {
        self.index() % 5
    }

    /// The row: 0 for the top one to 4 for the bottom one.
    #[inline]
    pub const fn row(self) -> usize {
        self.index() / 5
    }

    /// How many steps up, down, left or right it is to `other`.
    #[inline]
    pub const fn distance(self, other: Self) -> usize {
        self.column().abs_diff(other.column()) + self.row().abs_diff(other.row())
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'A' + self.column() as u8), self.row() + 1)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Text that names no cell.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a cell is a column from A to E and a row from 1 to 5, such as C3")]
#[non_exhaustive]
pub struct ParseCellError;

impl FromStr for Cell {
    type Err = ParseCellError;

    fn from_str(text: &str) -> Result<Self, ParseCellError> {
        let &[column, row] = text.trim().as_bytes() else { return Err(ParseCellError) };
        let column = column.to_ascii_uppercase().wrapping_sub(b'A');
        Self::new(column.into(), row.wrapping_sub(b'1').into()).ok_or(ParseCellError)
    }
}
