//! The flags that belong to Three Musketeers alone.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use joust_plugin_api::musketeers::Position;

use crate::games::musketeers::{parse_position, read_board};

/// Where a game of Three Musketeers begins.
#[derive(Debug, Args)]
pub struct PositionOptions {
    /// Three Musketeers: begin from this board file
    #[arg(long, value_name = "FILE")]
    pub board: Option<PathBuf>,
    /// Three Musketeers: begin from a board on one line, with / between its lines
    #[arg(long, value_name = "TEXT", value_parser = parse_position, conflicts_with = "board")]
    position: Option<Position>,
}

impl PositionOptions {
    pub fn position(&self) -> Result<Option<Position>> {
        Ok(self.board.as_deref().map(read_board).transpose()?.or(self.position))
    }
}
