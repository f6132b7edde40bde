//! A picture in a terminal. It can be read without its colours, which a pipe strips.

use std::fmt::Write;

use anstyle::{Ansi256Color, Color, Style};
use joust_plugin_api::draw::Ink;
use unicode_width::UnicodeWidthStr;

use super::picture::{Cell, Picture, Shape};
use crate::model::Window;
use crate::support::text::Label;

/// The picture's lines, or as many of its columns and lines as fit a window.
pub fn draw(picture: &Picture, window: Option<Window>) -> String {
    let Picture { grid, background, columns, rows, lines } = picture;
    let Window { columns: room, rows: most_lines } =
        window.unwrap_or(Window { columns: usize::MAX, rows: usize::MAX });
    let faces = grid.iter().flatten().flatten().map(|cell| face(cell).width() + 2);
    let width = faces.chain(columns.iter().map(|label| label.width())).max().unwrap_or(3);
    let margin = rows.iter().map(|label| label.width()).max().unwrap_or(0);
    let fitting = room.saturating_sub(margin + 3) / (width + 1);
    let board = Style::new().bg_color(background.map(shade));

    let mut drawn = Vec::new();
    if !columns.is_empty() {
        let labels = columns.iter().take(fitting).map(|label| centred(label, width) + " ");
        drawn.push(format!("{:margin$}   {}", "", labels.collect::<String>()).trim_end().into());
    }
    for (nth, cells) in grid.iter().enumerate() {
        let label = rows.get(nth).map_or("", |label| label);
        let mut line = format!("{}{label}  {board} ", " ".repeat(margin - label.width()));
        for cell in cells.iter().take(fitting) {
            let (text, style) = match cell {
                Some(cell) => (framed(cell), style_of(cell, board)),
                None => (String::new(), board),
            };
            write!(line, "{style}{}{style:#}{board} ", centred(&text, width)).ok();
        }
        drawn.push(format!("{line}{board:#}"));
    }
    if !grid.is_empty() && !lines.is_empty() {
        drawn.push(String::new());
    }
    drawn.extend(lines.iter().map(|line| Label::at_most(room.max(1), line).to_string()));
    drawn.into_iter().take(most_lines).map(|line: String| line + "\n").collect()
}

/// A cell's text. One that has only a colour gets a letter for that.
fn face(cell: &Cell) -> String {
    let letter = match cell.color {
        None | Some(Ink::White) => '·',
        Some(Ink::Black) => 'K',
        Some(ink) => format!("{ink:?}").chars().next().unwrap_or('?'),
    };
    match (cell.shape, &*cell.text) {
        (Shape::Card, "") => "[##]".into(),
        (Shape::Card, text) => format!("[{text}]"),
        (Shape::Disc, "") => letter.into(),
        (Shape::Tile, "") => letter.to_ascii_lowercase().into(),
        (_, text) => text.into(),
    }
}

fn framed(cell: &Cell) -> String {
    if cell.marked { format!("({})", face(cell)) } else { face(cell) }
}

fn style_of(cell: &Cell, board: Style) -> Style {
    let style = if cell.marked { board.bold() } else { board };
    let (ink, fill) = match (cell.shape, cell.color) {
        (Shape::Card, Some(Ink::White) | None) if !cell.text.is_empty() => (Ink::Black, Ink::White),
        (Shape::Card, Some(ink)) if !cell.text.is_empty() => (ink, Ink::White),
        (Shape::Text, color) | (_, color @ None) => return style.fg_color(color.map(shade)),
        (_, Some(fill @ (Ink::White | Ink::Yellow | Ink::Orange))) => (Ink::Black, fill),
        (_, Some(fill)) => (Ink::White, fill),
    };
    style.fg_color(Some(shade(ink))).bg_color(Some(shade(fill)))
}

/// A colour of the 256 that no theme changes.
fn shade(ink: Ink) -> Color {
    Color::Ansi256(Ansi256Color(match ink {
        Ink::Red => 160,
        Ink::Orange => 208,
        Ink::Yellow => 220,
        Ink::Green => 28,
        Ink::Blue => 26,
        Ink::Purple => 91,
        Ink::White => 255,
        Ink::Black => 16,
    }))
}

fn centred(text: &str, width: usize) -> String {
    let spare = width.saturating_sub(text.width());
    format!("{}{text}{}", " ".repeat(spare / 2), " ".repeat(spare - spare / 2))
}
