use std::fmt::Display;

use serde::Serialize;

use crate::draw::Ink;

/// A moment of a game, which Joust draws in the terminal and on the replay page.
///
/// ```
/// use joust_plugin_api::draw::Ink;
/// use joust_plugin_api::game::{Cell, Picture};
///
/// let theirs = vec![Cell::face_down(Ink::Blue); 2];
/// let ours = vec![Cell::card("K♥", Ink::Red), Cell::card("7♠", Ink::Black).marked(true)];
/// let picture = Picture::grid([theirs, ours]).on(Ink::Green).rows(["north", "south"]);
/// let picture = picture.line("Hearts are trumps.");
/// ```
///
/// It holds up to 64 by 64 cells, and 100 lines. The default has neither.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[must_use]
pub struct Picture {
    grid: Vec<Vec<Cell>>,
    background: Option<Ink>,
    columns: Vec<String>,
    rows: Vec<String>,
    lines: Vec<String>,
}

impl Picture {
    /// A picture of these rows of cells, from the top. They may differ in length.
    pub fn grid(rows: impl IntoIterator<Item: IntoIterator<Item = Cell>>) -> Self {
        Self { grid: rows.into_iter().map(Vec::from_iter).collect(), ..Self::default() }
    }

    /// Colours the board behind the cells.
    pub fn on(self, background: Ink) -> Self {
        Self { background: Some(background), ..self }
    }

    /// Labels the columns, from the left.
    pub fn columns(self, labels: impl IntoIterator<Item: Display>) -> Self {
        Self { columns: labels.into_iter().map(|label| label.to_string()).collect(), ..self }
    }

    /// Labels the rows, from the top.
    pub fn rows(self, labels: impl IntoIterator<Item: Display>) -> Self {
        Self { rows: labels.into_iter().map(|label| label.to_string()).collect(), ..self }
    }

    /// Adds a line of text below the grid.
    pub fn line(mut self, text: impl Display) -> Self {
        self.lines.push(text.to_string());
        self
    }
}

/// One place of a [`Picture`]'s grid, with up to 12 characters of text. The default is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[must_use]
pub struct Cell {
    shape: Shape,
    color: Option<Ink>,
    text: String,
    marked: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Shape {
    #[default]
    Text,
    Tile,
    Disc,
    Card,
}

impl Cell {
    /// Nothing but text, in a colour or in the usual one.
    pub fn text(text: impl Display, color: impl Into<Option<Ink>>) -> Self {
        Self { color: color.into(), ..Self::default() }.with_text(text)
    }

    /// A filled square.
    pub fn tile(color: Ink) -> Self {
        Self::of(Shape::Tile, color)
    }

    /// A round piece.
    pub fn disc(color: Ink) -> Self {
        Self::of(Shape::Disc, color)
    }

    /// A white card with this text in this colour.
    pub fn card(text: impl Display, color: Ink) -> Self {
        Self::of(Shape::Card, color).with_text(text)
    }

    /// The back of a card.
    pub fn face_down(color: Ink) -> Self {
        Self::of(Shape::Card, color)
    }

    /// The same with text on it.
    pub fn with_text(self, text: impl Display) -> Self {
        Self { text: text.to_string(), ..self }
    }

    /// The same with a highlight, as for the last move, or without.
    pub fn marked(self, marked: bool) -> Self {
        Self { marked, ..self }
    }

    fn of(shape: Shape, color: Ink) -> Self {
        Self { shape, color: Some(color), ..Self::default() }
    }
}
