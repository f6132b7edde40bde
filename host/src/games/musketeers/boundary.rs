//! Calls into a Three Musketeers entry, and its view on the wire.
#![allow(unsafe_code)]

use joust_plugin_api::Budget;
use joust_plugin_api::abi::musketeers::{MusketeersTable, RawAgentSetup, RawPosition};
use joust_plugin_api::abi::{Lifecycle, NO_ANSWER};
use joust_plugin_api::musketeers::Position;

use crate::model::{EntryState, EntryTable, Seat};

/// Each message has the whole position.
pub(super) fn write_view(position: Position, message: &mut Vec<u8>) {
    let RawPosition { musketeers, guards, to_move } = position.into();
    message.extend_from_slice([musketeers, guards, to_move].map(u32::to_le_bytes).as_flattened());
}

fn read_view(message: &[u8]) -> Option<RawPosition> {
    let [musketeers, guards, to_move] =
        <[_; 3]>::try_from(message.as_chunks().0).ok()?.map(u32::from_le_bytes);
    Some(RawPosition { musketeers, guards, to_move })
}

impl EntryTable for MusketeersTable {
    fn lifecycle(&self) -> &Lifecycle {
        &self.lifecycle
    }

    fn can_act(&self) -> bool {
        self.choose_move.is_some()
    }

    fn begin(
        &self,
        entry: &mut EntryState,
        seat: Seat,
        seed: [u8; 32],
        budget: Budget,
        view: &[u8],
    ) -> Option<()> {
        read_view(view)?;
        let setup = RawAgentSetup { seed, budget: budget.into(), side: seat as u32 };
        if let Some(initialize) = self.initialize {
            // SAFETY: the handle is this table's, and the setup outlives the call.
            unsafe { initialize(entry.handle(), &raw const setup) };
        }
        Some(())
    }

    fn act(&self, entry: &mut EntryState, view: &[u8]) -> Option<u32> {
        let position = read_view(view)?;
        let Some(choose_move) = self.choose_move else { return Some(NO_ANSWER) };
        // SAFETY: the handle is this table's, and the position outlives the call.
        Some(unsafe { choose_move(entry.handle(), &raw const position) })
    }

    fn end(&self, entry: &mut EntryState, _: Seat, [musketeers, guards]: [i32; 2]) {
        if let Some(end_game) = self.end_game {
            // SAFETY: the handle is this table's.
            unsafe { end_game(entry.handle(), (guards > musketeers).into()) };
        }
    }
}
