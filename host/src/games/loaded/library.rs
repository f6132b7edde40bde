//! The rules of a game that is a Rust library. It is the staff's, so it runs inside the host.
#![allow(unsafe_code)]

use std::path::Path;
use std::ptr;

use joust_plugin_api::abi::Instance;
use joust_plugin_api::abi::rules::{Answer, RulesTable};

use super::rules::{Bug, Rules, State};
use crate::model::{Seat, Unfit, read_text, rust_table};
use crate::os::Library;

/// The symbol that `export_game!` adds to the one that entries have too.
const MARK: &[u8] = b"joust_rules_v1";

/// Whether these are the bytes of a game. A student's entry that is named in its place must not run.
pub fn is_game_library(bytes: &[u8]) -> bool {
    bytes.windows(MARK.len()).any(|window| window == MARK)
}

/// Loads a library that the user has named as a game, and gives its facts in JSON and its rules.
pub fn load_library(path: &Path) -> Result<(String, Box<dyn Rules>), String> {
    // SAFETY: the user has vouched for it, by naming it as the game.
    let library =
        unsafe { Library::open(path) }.map_err(|why| format!("it does not load: {why}"))?;
    let table: RulesTable = rust_table(library, false).map_err(|unfit| match unfit {
        Unfit::OtherAbi(_) | Unfit::OtherLayout(_) => {
            "it was built with another API; rebuild it with the one from `joust new-game`"
        }
        _ => "it exports no game",
    })?;
    let rules = Table(Box::leak(Box::new(table)));
    let facts = rules.checked((table.facts)()).map_err(|Bug(why)| why)?;
    Ok((facts.into(), Box::new(rules)))
}

#[derive(Clone, Copy)]
struct Table(&'static RulesTable);

impl Table {
    /// The answer of the call that has just returned on this thread, or its panic.
    fn checked<T>(self, answer: Answer<T>) -> Result<T, Bug> {
        answer.into_option().ok_or_else(|| {
            // SAFETY: the function takes nothing, and its strings are read before the next call.
            let failure = self.0.lifecycle.take_failure.map(|take| unsafe {
                let failure = take();
                [read_text(failure.message), read_text(failure.location)]
            });
            match failure.unwrap_or_default() {
                [message, location] if location.is_empty() => Bug(message),
                [message, location] => Bug(format!("it panicked at {location}: {message}")),
            }
        })
    }
}

impl Rules for Table {
    fn start(&self, seed: u64, size: Option<i32>) -> Result<Box<dyn State>, Bug> {
        // SAFETY: the function takes nothing.
        let handle = self.0.lifecycle.create.map_or(ptr::null_mut(), |create| unsafe { create() });
        let state = Held { table: *self, handle };
        let size = size.map(|size| size as usize).into();
        // SAFETY: the handle is this table's.
        self.checked(unsafe { (self.0.start)(handle, seed, size) })?;
        Ok(Box::new(state))
    }

    fn describe_action(&self, action: u32) -> Result<Option<String>, Bug> {
        Ok(Some(self.checked((self.0.describe_action)(action))?.into()))
    }
}

/// A match in the library. Its handle is its table's, is alive, and stays on its thread.
struct Held {
    table: Table,
    handle: *mut Instance,
}

impl State for Held {
    fn to_act(&self) -> Result<Option<i64>, Bug> {
        // SAFETY: see `Held`.
        let seat = self.table.checked(unsafe { (self.table.0.to_act)(self.handle) })?;
        Ok(seat.into_option().map(|seat| seat as i64))
    }

    fn legal_actions(&self) -> Result<Vec<i64>, Bug> {
        // SAFETY: see `Held`.
        let listed = self.table.checked(unsafe { (self.table.0.legal_actions)(self.handle) })?;
        Ok(listed.iter().map(|&action| action.into()).collect())
    }

    fn act(&mut self, action: u32) -> Result<(), Bug> {
        // SAFETY: see `Held`.
        self.table.checked(unsafe { (self.table.0.act)(self.handle, action) })
    }

    fn view(&self, seat: Seat) -> Result<String, Bug> {
        // SAFETY: see `Held`.
        Ok(self.table.checked(unsafe { (self.table.0.view)(self.handle, seat as usize) })?.into())
    }

    fn configuration(&self) -> Result<String, Bug> {
        // SAFETY: see `Held`.
        Ok(self.table.checked(unsafe { (self.table.0.configuration)(self.handle) })?.into())
    }

    fn scores(&self) -> Result<[i64; 2], Bug> {
        // SAFETY: see `Held`.
        Ok(self.table.checked(unsafe { (self.table.0.scores)(self.handle) })?.map(i64::from))
    }

    fn picture(&self, seat: Option<Seat>) -> Result<Option<String>, Bug> {
        let seat = seat.map(|seat| seat as usize).into();
        // SAFETY: see `Held`.
        let picture = self.table.checked(unsafe { (self.table.0.picture)(self.handle, seat) })?;
        Ok(picture.into_option().map(Into::into))
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        if let Some(destroy) = self.table.0.lifecycle.destroy {
            // SAFETY: see `Held`. The handle is not used again.
            unsafe { destroy(self.handle) };
        }
    }
}
