//! The course's board file: the side to move, then five rows of `X`, `O` and `_`.

use std::fmt;
use std::str::FromStr;

use super::{Cell, CellSet, InvalidPosition, Position, Side};

/// Text that is no board. It displays the line and the cause.
///
/// ```
/// use joust_plugin_api::musketeers::Position;
///
/// let error = "GUARD\nO O Y O O".parse::<Position>().unwrap_err();
/// assert!(error.to_string().starts_with("line 2: 'Y' is no piece"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct ParsePositionError(#[from] Cause);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Cause {
    #[error("it is empty; a board is MUSKETEER or GUARD and then five rows")]
    Empty,
    #[error("line {line}: expected the side to move, MUSKETEER or GUARD, but found {found:?}")]
    Side { line: usize, found: String },
    #[error(
        "line {line}: {symbol:?} is no piece; use X for a musketeer, O for a guard and _ for an empty cell"
    )]
    Symbol { line: usize, symbol: char },
    #[error("line {line}: the row has {cells} cells, not 5")]
    RowLength { line: usize, cells: usize },
    #[error("line {line}: the board ends after {rows} of its 5 rows")]
    MissingRows { line: usize, rows: usize },
    #[error("line {line}: there is more text after the fifth row")]
    ExtraRow { line: usize },
    #[error("lines {first} to {last}: {error}")]
    Pieces { first: usize, last: usize, error: InvalidPosition },
}

impl FromStr for Position {
    type Err = ParsePositionError;

    /// Takes any letter case, any spacing and blank lines.
    fn from_str(text: &str) -> Result<Self, ParsePositionError> {
        let mut lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, text)| !text.is_empty());
        let (mut last, side) = lines.next().ok_or(Cause::Empty)?;
        let to_move = match side.to_ascii_uppercase().as_str() {
            "MUSKETEER" | "MUSKETEERS" => Side::Musketeers,
            "GUARD" | "GUARDS" => Side::Guards,
            _ => {
                return Err(
                    Cause::Side { line: last, found: side.chars().take(30).collect() }.into()
                );
            }
        };
        let first = last + 1;
        let mut pieces = Vec::new();
        for rows in 0..5 {
            let (line, row) = lines.next().ok_or(Cause::MissingRows { line: last, rows })?;
            pieces.extend(parse_row(line, row)?);
            last = line;
        }
        if let Some((line, _)) = lines.next() {
            return Err(Cause::ExtraRow { line }.into());
        }
        let cells_of =
            |side| CellSet::ALL.iter().filter(|cell| pieces[cell.index()] == Some(side)).collect();
        Self::new(cells_of(Side::Musketeers), cells_of(Side::Guards), to_move)
            .map_err(|error| Cause::Pieces { first, last, error }.into())
    }
}

fn parse_row(line: usize, row: &str) -> Result<Vec<Option<Side>>, Cause> {
    let piece = |symbol| match symbol {
        'X' | 'x' => Ok(Some(Side::Musketeers)),
        'O' | 'o' => Ok(Some(Side::Guards)),
        '_' => Ok(None),
        _ => Err(Cause::Symbol { line, symbol }),
    };
    let pieces =
        row.chars().filter(|c| !c.is_whitespace()).map(piece).collect::<Result<Vec<_>, _>>()?;
    match pieces.len() {
        5 => Ok(pieces),
        cells => Err(Cause::RowLength { line, cells }),
    }
}

impl Position {
    /// The letter for `cell` in a board file: `X`, `O` or `_`.
    pub const fn symbol_at(&self, cell: Cell) -> char {
        match self.piece_at(cell) {
            Some(Side::Musketeers) => 'X',
            Some(Side::Guards) => 'O',
            None => '_',
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", ["MUSKETEER", "GUARD"][self.to_move() as usize])?;
        CellSet::ALL.iter().try_for_each(|cell| {
            write!(f, "{}{}", self.symbol_at(cell), if cell.column() == 4 { '\n' } else { ' ' })
        })
    }
}
