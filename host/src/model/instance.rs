//! One value of an entry, and the calls that every game's table shares.
#![allow(unsafe_code)]

use std::ffi::c_char;

use joust_plugin_api::Budget;
use joust_plugin_api::abi;

use super::{Call, EntryState, EntryTable, Fault, Match, Notice, Seat, TableRef};
use crate::support::text::Label;

/// No more than this is read of a name or a message.
const LONGEST_TEXT: usize = 2048;

/// What an entry answered when it was asked for its name.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Name {
    /// The name, which may be empty.
    pub text: Label,
    /// Whether that is the message of a panic.
    pub panicked: bool,
}

/// What an entry acts on.
#[derive(Clone, Copy)]
pub enum View<'a> {
    /// The bytes that the host has sent to its worker.
    Sent(&'a [u8]),
    /// The match itself, and the entry's seat.
    InHost(&'a dyn Match, Seat),
}

/// A live value of an entry, in this process.
///
/// The table's functions are taken to be what their types say. In a worker, an entry for which
/// that is false harms only itself; in the host, the user has vouched for it.
#[derive(Debug)]
pub struct Instance {
    table: TableRef,
    state: EntryState,
}

impl Instance {
    /// Has the entry make a value.
    pub fn create(table: TableRef) -> Result<Self, Fault> {
        // SAFETY: `create` takes nothing, and its result is only passed back.
        let handle =
            table.lifecycle().create.map_or(std::ptr::null_mut(), |create| unsafe { create() });
        let instance = Self { table, state: EntryState { handle, mirror: Vec::new() } };
        instance.check(Call::Create).map(|()| instance)
    }

    /// The display name. As in the course, the message of a panic here becomes the name.
    pub fn name(&mut self) -> Name {
        // SAFETY: the handle is this table's, and the name is read before the next call.
        let name =
            self.table.lifecycle().name.map(|name| unsafe { read_text(name(self.state.handle)) });
        let panic = self.take_failure().map(|(message, _)| message);
        Name { panicked: panic.is_some(), text: Label::name(&panic.or(name).unwrap_or_default()) }
    }

    /// Starts a game, unless the view makes no sense.
    pub fn begin(
        &mut self,
        seat: Seat,
        seed: [u8; 32],
        budget: Budget,
        view: &[u8],
    ) -> Option<Result<(), Fault>> {
        self.table.begin(&mut self.state, seat, seed, budget, view)?;
        Some(self.check(Call::Begin))
    }

    /// Asks for an action, unless the view makes no sense.
    pub fn act(&mut self, view: View) -> Option<Result<u32, Fault>> {
        let code = match view {
            View::Sent(view) => self.table.act(&mut self.state, view),
            View::InHost(game, seat) => self.table.act_in_host(&mut self.state, game, seat),
        }?;
        Some(if code == abi::NO_ANSWER { self.check(Call::Act).map(|()| code) } else { Ok(code) })
    }

    /// Delivers a notice.
    pub fn notify(&mut self, notice: Notice) -> Result<(), Fault> {
        self.table.notify(&mut self.state, notice);
        self.check(Call::Notice(notice.kind))
    }

    /// Ends a game.
    pub fn end(&mut self, seat: Seat, scores: [i32; 2]) -> Result<(), Fault> {
        self.table.end(&mut self.state, seat, scores);
        self.check(Call::End)
    }

    /// Drops the entry's value. One that has failed is never dropped, since it may be in any state.
    pub fn destroy(self) -> Result<(), Fault> {
        if let Some(destroy) = self.table.lifecycle().destroy {
            // SAFETY: the handle is this table's, and `self` is gone afterwards.
            unsafe { destroy(self.state.handle) };
        }
        self.check(Call::Drop)
    }

    /// Fails if the call that just returned panicked.
    fn check(&self, call: Call) -> Result<(), Fault> {
        self.take_failure()
            .map_or(Ok(()), |(message, location)| Err(Fault::panic(call, &message, &location)))
    }

    fn take_failure(&self) -> Option<(String, String)> {
        // SAFETY: the function takes nothing, and its strings are read before the next call.
        unsafe {
            let failure = self.table.lifecycle().take_failure?();
            (!failure.message.is_null())
                .then(|| (read_text(failure.message), read_text(failure.location)))
        }
    }
}

/// The start of an entry's text.
///
/// # Safety
///
/// `text` must be null, or readable up to a NUL.
pub unsafe fn read_text(text: *const c_char) -> String {
    if text.is_null() {
        return String::new();
    }
    // SAFETY: the caller's promise covers every byte up to the first NUL.
    let bytes = (0..LONGEST_TEXT).map(|index| unsafe { text.cast::<u8>().add(index).read() });
    String::from_utf8_lossy(&bytes.take_while(|&byte| byte != 0).collect::<Vec<_>>()).into_owned()
}

/// Writes out what an entry in this process has printed into a buffer of its own.
pub fn flush_printing(table: &dyn EntryTable) {
    if let Some(flush) = table.lifecycle().flush {
        // SAFETY: the function takes nothing.
        unsafe { flush() };
    }
}
