//! Calls into an entry for a loaded game, and the one built-in that can play them all.
#![allow(unsafe_code)]

use std::ffi::c_char;

use joust_plugin_api::Budget;
use joust_plugin_api::abi::player::{PlayerTable, RawPlayerSetup, RawTurn};
use joust_plugin_api::abi::{Lifecycle, NO_ANSWER};
use joust_plugin_api::player::{Player, PlayerRng};
use rand::seq::IndexedRandom;
use serde::de::IgnoredAny;

use super::view;
use crate::model::{Builtin, EntryState, EntryTable, Match, Seat};

impl EntryTable for PlayerTable {
    fn lifecycle(&self) -> &Lifecycle {
        &self.lifecycle
    }

    fn can_act(&self) -> bool {
        self.act.is_some()
    }

    fn begin(
        &self,
        entry: &mut EntryState,
        seat: Seat,
        seed: [u8; 32],
        budget: Budget,
        configuration: &[u8],
    ) -> Option<()> {
        let configuration = c_text(entry, configuration);
        let setup =
            RawPlayerSetup { seed, budget: budget.into(), configuration, seat: seat as u32 };
        if let Some(begin) = self.begin {
            // SAFETY: the handle is this table's, and the setup and its text outlive the call.
            unsafe { begin(entry.handle(), &raw const setup) };
        }
        Some(())
    }

    fn act(&self, entry: &mut EntryState, view: &[u8]) -> Option<u32> {
        let legal = view::legal_actions(view)?;
        let turn = RawTurn {
            view: c_text(entry, view),
            legal_actions: legal.as_ptr(),
            legal_action_count: legal.len() as u32,
        };
        let Some(act) = self.act else { return Some(NO_ANSWER) };
        // SAFETY: the handle is this table's, and the turn and all that it points to outlive the call.
        Some(unsafe { act(entry.handle(), &raw const turn) })
    }

    fn act_in_host(&self, entry: &mut EntryState, game: &dyn Match, seat: Seat) -> Option<u32> {
        let mut view = Vec::new();
        game.write_view(seat, &mut Some(0), &mut view);
        self.act(entry, &view)
    }

    fn end(&self, entry: &mut EntryState, _: Seat, [first, second]: [i32; 2]) {
        if let Some(end) = self.end {
            // SAFETY: the handle is this table's.
            unsafe { end(entry.handle(), first, second) };
        }
    }
}

/// A copy of `json` that ends in NUL, and lasts until the next one.
fn c_text(entry: &mut EntryState, json: &[u8]) -> *const c_char {
    entry.mirror.clear();
    entry.mirror.extend_from_slice(json);
    entry.mirror.push(0);
    entry.mirror.as_ptr().cast()
}

joust_plugin_api::__json!(SerdeJson);

/// The built-in `random`.
pub static RANDOM: Builtin =
    Builtin { id: "random", revision: 1, table: &PlayerTable::of::<Random, SerdeJson>() };

#[derive(Default)]
struct Random;

impl Player for Random {
    type Configuration = IgnoredAny;
    type View = IgnoredAny;

    fn name(&self) -> String {
        "Random".into()
    }

    fn act(&mut self, _: IgnoredAny, legal_actions: &[u32], rng: &mut PlayerRng) -> u32 {
        legal_actions.choose(rng).copied().unwrap_or(NO_ANSWER)
    }
}
