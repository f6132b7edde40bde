//! Connect Four, with the view and the configuration of Kaggle's `ConnectX`.
//!
//! The seats take turns to drop a disc into a column, and four in a line win. An action is a
//! column, counted from 0 at the left.
#![forbid(unsafe_code)]

mod board;

use std::time::Duration;

use joust_plugin_api::Budget;
use joust_plugin_api::draw::Ink;
use joust_plugin_api::game::{Cell, Game, Part, Picture};
use serde::Serialize;
use serde_json::json;

use self::board::{Board, COLUMNS, IN_A_ROW, ROWS};

struct ConnectFour {
    board: Board,
    /// How many discs have been dropped.
    step: usize,
    last_cell: Option<usize>,
    winning_line: Option<Vec<usize>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct View<'a> {
    board: &'a Board,
    /// What stands for the seat's own discs on the board.
    mark: u8,
    step: usize,
    remaining_overage_time: u64,
}

fn mark_of(seat: usize) -> u8 {
    seat as u8 + 1
}

impl ConnectFour {
    fn winner(&self) -> Option<usize> {
        self.winning_line.as_ref().map(|_| (self.step - 1) % 2)
    }

    fn draw_cell(&self, cell: usize) -> Cell {
        let color = match self.board.0[cell] {
            0 => Ink::White,
            mark => Self::COLORS[usize::from(mark) - 1],
        };
        let marked = self.winning_line.as_deref().unwrap_or(self.last_cell.as_slice());
        Cell::disc(color).marked(marked.contains(&cell))
    }
}

impl Game for ConnectFour {
    const NAME: &str = "connect_four";
    const TITLE: &str = "Connect Four";
    const SEATS: [&str; 2] = ["red", "yellow"];
    const COLORS: [Ink; 2] = [Ink::Red, Ink::Yellow];
    /// Agents that are written for Kaggle think for up to 2 seconds in each of their 21 moves.
    const BUDGET: Budget = Budget::new(Duration::from_mins(1), 512 << 20);
    const MOST_ACTIONS: usize = ROWS * COLUMNS;
    const TEST: &[Part] = &[Part::new(0, 90), Part::new(1, 85)];
    const FILES: &[(&str, &str)] = &[("src/board.rs", include_str!("board.rs"))];

    fn new(_seed: u64, _size: Option<usize>) -> Self {
        Self { board: Board(vec![0; ROWS * COLUMNS]), step: 0, last_cell: None, winning_line: None }
    }

    fn to_act(&self) -> Option<usize> {
        (self.winner().is_none() && self.step < ROWS * COLUMNS).then_some(self.step % 2)
    }

    fn legal_actions(&self) -> Vec<u32> {
        (0..COLUMNS).filter(|&column| self.board.0[column] == 0).map(|open| open as u32).collect()
    }

    fn act(&mut self, column: u32) {
        let cell = self.board.drop_disc(column as usize, mark_of(self.step % 2));
        self.winning_line = self.board.line_through(cell);
        self.last_cell = Some(cell);
        self.step += 1;
    }

    fn view(&self, seat: usize) -> impl Serialize {
        View {
            board: &self.board,
            mark: mark_of(seat),
            step: self.step,
            remaining_overage_time: Self::BUDGET.cpu_time.as_secs(),
        }
    }

    fn scores(&self) -> [i32; 2] {
        [0, 1].map(|seat| (self.winner() == Some(seat)).into())
    }

    fn configuration(&self) -> impl Serialize {
        json!({
            "rows": ROWS, "columns": COLUMNS, "inarow": IN_A_ROW,
            // Agents that are written for Kaggle may read these. Joust goes by `BUDGET` alone.
            "actTimeout": 2, "timeout": 2, "agentTimeout": 60, "runTimeout": 1200, "episodeSteps": 1000,
        })
    }

    fn describe_action(column: u32) -> String {
        format!("column {column}")
    }

    fn picture(&self, _seat: Option<usize>) -> Option<Picture> {
        let row = |row| (0..COLUMNS).map(move |column| self.draw_cell(row * COLUMNS + column));
        let picture = Picture::grid((0..ROWS).map(row)).on(Ink::Blue).columns(0..COLUMNS);
        Some(match (self.winner(), self.to_act()) {
            (Some(seat), _) => picture.line(format!("{} has four in a line", Self::SEATS[seat])),
            (_, Some(seat)) => picture.line(format!("{} to move", Self::SEATS[seat])),
            (None, None) => picture.line("the board is full"),
        })
    }
}

joust_plugin_api::export_game!(ConnectFour);
