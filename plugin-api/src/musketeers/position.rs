use super::{Cell, CellSet, IllegalMove, LegalMoves, Move, Side};

/// The pieces on the board and the side to move.
///
/// It is small and [`Copy`]: playing a move gives a new position, and the old one is the undo.
/// It parses from, and displays as, the course's board file.
///
/// ```
/// use joust_plugin_api::musketeers::{Position, Side};
///
/// let position: Position = "MUSKETEER
///     X _ _ _ _
///     O _ _ _ _
///     _ _ _ _ _
///     X _ _ _ _
///     O X _ _ _"
///     .parse()?;
/// assert_eq!(position.legal_moves().len(), 3);
/// assert_eq!(position.play("B5-A5".parse()?)?.winner(), Some(Side::Guards));
/// assert!(position.play("A1-B1".parse()?).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    musketeers: CellSet,
    guards: CellSet,
    to_move: Side,
}

/// Pieces that make no position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidPosition {
    /// There are more or fewer than three musketeers.
    #[error("the board has {0} musketeers, not 3")]
    MusketeerCount(usize),
    /// A musketeer and a guard share a cell.
    #[error("{0} holds both a musketeer and a guard")]
    SharedCell(Cell),
}

impl Position {
    /// The standard start: musketeers on E1, C3 and A5, and guards everywhere else.
    pub const START: Self = {
        let musketeers = 1 << 4 | 1 << 12 | 1 << 20;
        Self::from_parts(
            CellSet::from_bits(musketeers),
            CellSet::from_bits(!musketeers),
            Side::Musketeers,
        )
    };

    /// A position from its pieces. It need not be reachable from the start.
    #[inline]
    pub fn new(
        musketeers: CellSet,
        guards: CellSet,
        to_move: Side,
    ) -> Result<Self, InvalidPosition> {
        if let Some(shared) = (musketeers & guards).iter().next() {
            return Err(InvalidPosition::SharedCell(shared));
        }
        match musketeers.len() {
            3 => Ok(Self::from_parts(musketeers, guards, to_move)),
            count => Err(InvalidPosition::MusketeerCount(count)),
        }
    }

    #[inline]
    pub(crate) const fn from_parts(musketeers: CellSet, guards: CellSet, to_move: Side) -> Self {
        Self { musketeers, guards, to_move }
    }

    /// Where the three musketeers stand.
    #[inline]
    pub const fn musketeers(&self) -> CellSet {
        self.musketeers
    }

    /// Where the guards stand.
    #[inline]
    pub const fn guards(&self) -> CellSet {
        self.guards
    }

    /// The cells without a piece.
    #[inline]
    pub fn empty(&self) -> CellSet {
        !(self.musketeers | self.guards)
    }

    /// Whose turn it is.
    #[inline]
    pub const fn to_move(&self) -> Side {
        self.to_move
    }

    /// Whose piece stands on `cell`, if any.
    #[inline]
    pub const fn piece_at(&self, cell: Cell) -> Option<Side> {
        if self.musketeers.contains(cell) {
            Some(Side::Musketeers)
        } else if self.guards.contains(cell) {
            Some(Side::Guards)
        } else {
            None
        }
    }

    /// Who has won, or `None` while the game goes on.
    #[inline]
    pub fn winner(&self) -> Option<Side> {
        let (pieces, targets) = self.pieces_and_targets();
        if self.musketeers.is_in_line() {
            Some(Side::Guards)
        } else if (pieces.neighbors() & targets).is_empty() {
            Some(Side::Musketeers)
        } else {
            None
        }
    }

    /// Every legal move, always in the same order. A finished game has none.
    #[inline]
    pub fn legal_moves(&self) -> LegalMoves {
        let (pieces, targets) = self.pieces_and_targets();
        LegalMoves::new(pieces, if self.musketeers.is_in_line() { CellSet::EMPTY } else { targets })
    }

    /// Every legal move with the position that it leads to. This is the fast way to search.
    ///
    /// ```
    /// use joust_plugin_api::musketeers::Position;
    ///
    /// let two_moves_deep: usize =
    ///     Position::START.successors().map(|(_, next)| next.legal_moves().len()).sum();
    /// assert_eq!(two_moves_deep, 16);
    /// ```
    #[inline]
    pub fn successors(&self) -> impl ExactSizeIterator<Item = (Move, Self)> + Clone + use<> {
        let position = *self;
        self.legal_moves().map(move |legal| (legal, position.after(legal)))
    }

    /// The position after `candidate`, or why it is not legal.
    pub fn play(&self, candidate: Move) -> Result<Self, IllegalMove> {
        let (pieces, targets) = self.pieces_and_targets();
        let Move { from, to } = candidate;
        if self.winner().is_some() {
            Err(IllegalMove::GameOver)
        } else if !pieces.contains(from) {
            Err(IllegalMove::NoPiece(from, self.to_move))
        } else if from.distance(to) != 1 {
            Err(IllegalMove::NotAdjacent)
        } else if targets.contains(to) {
            Ok(self.after(candidate))
        } else if self.to_move == Side::Musketeers {
            Err(IllegalMove::NoCapture(to))
        } else {
            Err(IllegalMove::Occupied(to))
        }
    }

    /// The pieces of the side to move, and the cells that they may move onto.
    #[inline]
    fn pieces_and_targets(&self) -> (CellSet, CellSet) {
        match self.to_move {
            Side::Musketeers => (self.musketeers, self.guards),
            Side::Guards => (self.guards, self.empty()),
        }
    }

    #[inline]
    fn after(&self, legal: Move) -> Self {
        let to = CellSet::from(legal.to);
        let both = to | legal.from.into();
        match self.to_move {
            Side::Musketeers => {
                Self::from_parts(self.musketeers ^ both, self.guards ^ to, Side::Guards)
            }
            Side::Guards => Self::from_parts(self.musketeers, self.guards ^ both, Side::Musketeers),
        }
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::START
    }
}
