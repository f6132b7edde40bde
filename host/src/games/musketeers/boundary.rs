//! Calls into a Three Musketeers entry, and its view on the wire.
#![allow(unsafe_code)]

use joust_plugin_api::Budget;
use joust_plugin_api::abi::NO_ANSWER;
use joust_plugin_api::abi::musketeers::{MusketeersTable, RawAgentSetup, RawPosition};

use super::Musketeers;
use crate::model::{Boundary, Instance, Seat, Seed};

impl Boundary for Musketeers {
    type Table = MusketeersTable;
    type View<'a> = RawPosition;
    /// Each message has the whole position.
    type Mirror = ();

    fn is_playable(table: &MusketeersTable) -> bool {
        table.choose_move.is_some()
    }

    fn view(&self, _: Seat) -> RawPosition {
        self.position().into()
    }

    fn generator_seed(&self, seat: Seat) -> [u8; 32] {
        self.seed.secret("agent generator", seat as u64)
    }

    fn seed(&self) -> Seed {
        self.seed
    }

    fn write_view(&self, seat: Seat, _: &mut Option<u32>, message: &mut Vec<u8>) {
        let RawPosition { musketeers, guards, to_move } = self.view(seat);
        message
            .extend_from_slice([musketeers, guards, to_move].map(u32::to_le_bytes).as_flattened());
    }

    fn read_view((): &mut (), message: &[u8]) -> Option<RawPosition> {
        let [musketeers, guards, to_move] =
            <[_; 3]>::try_from(message.as_chunks().0).ok()?.map(u32::from_le_bytes);
        Some(RawPosition { musketeers, guards, to_move })
    }

    fn call_begin(
        entry: &mut Instance<MusketeersTable>,
        seat: Seat,
        seed: [u8; 32],
        budget: Budget,
        _: RawPosition,
    ) {
        let setup = RawAgentSetup { seed, budget: budget.into(), side: seat as u32 };
        if let Some(initialize) = entry.table().initialize {
            // SAFETY: the handle is this table's, and the setup outlives the call.
            unsafe { initialize(entry.handle(), &raw const setup) };
        }
    }

    fn call_act(entry: &mut Instance<MusketeersTable>, position: &RawPosition) -> u32 {
        let Some(choose_move) = entry.table().choose_move else { return NO_ANSWER };
        // SAFETY: the handle is this table's, and the position outlives the call.
        unsafe { choose_move(entry.handle(), position) }
    }

    fn call_end(entry: &mut Instance<MusketeersTable>, _: Seat, [musketeers, guards]: [i32; 2]) {
        if let Some(end_game) = entry.table().end_game {
            // SAFETY: the handle is this table's.
            unsafe { end_game(entry.handle(), (guards > musketeers).into()) };
        }
    }
}
