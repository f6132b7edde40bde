//! An entry in one game, inside a worker.

use std::path::Path;

use super::loading;
use super::session::{Session, Witness};
use super::wire::{self, Order, Request, Response, Source};
use crate::model::{Call, GameRef, Limits, TableRef, Unfit, View, flush_printing, seed_java};
use crate::os::{self, Library, Notes};
use crate::support::text::Label;

impl Witness for Notes {
    #[inline]
    fn enter(&self, call: Call) {
        Self::enter(*self, wire::call_code(call));
    }
}

/// Where a worker's entry comes from.
pub enum Code<'a> {
    Builtin(TableRef),
    Library {
        path: &'a Path,
        layout_checked: bool,
    },
    /// The table that calls into the JVM.
    Java(TableRef),
    Unloadable(Unfit),
}

impl<'a> Code<'a> {
    /// Finds the entry, and loads the system libraries that it needs. None of its own code runs.
    pub fn find(game: GameRef, source: &'a Source) -> Result<Self, String> {
        Ok(match source {
            Source::Builtin(id) => {
                let builtin = game.builtin(id);
                Self::Builtin(builtin.ok_or_else(|| format!("there is no built-in {id}"))?.table)
            }
            Source::Library { path, needs, layout_checked } => {
                match load_system_libraries(needs)? {
                    None => Self::Library { path, layout_checked: *layout_checked },
                    Some(lacking) => Self::Unloadable(Unfit::NewerSystem(Label::new(lacking))),
                }
            }
            Source::Java { .. } => return Err("a JVM plays one game at a time".into()),
        })
    }
}

/// A copy of the entry.
pub struct Seated<'a> {
    game: GameRef,
    code: &'a Code<'a>,
    limits: Limits,
    notes: Notes,
    session: Option<Session<Notes>>,
}

impl<'a> Seated<'a> {
    /// The copy is loaded when its game begins.
    pub fn new(game: GameRef, code: &'a Code<'a>, limits: Limits, notes: Notes) -> Self {
        Self { game, code, limits, notes, session: None }
    }

    /// Writes out what this copy has printed into a buffer of its own.
    #[inline]
    pub fn flush_printing(&self) {
        if let Some(session) = &self.session {
            flush_printing(session.table());
        }
    }

    /// Carries out a request, unless it makes no sense.
    #[inline(always)]
    pub fn obey(&mut self, request: &Request, view: &[u8]) -> Option<Response> {
        if let Order::Introduce { system_seed } | Order::Begin { system_seed, .. } = &request.order
        {
            os::seed_randomness(**system_seed);
            if matches!(self.code, Code::Java(_)) {
                seed_java(**system_seed);
            }
            if let Err(unfit) = self.load() {
                return Some(Response::Unfit(unfit.into()));
            }
        }
        let session = self.session.as_mut()?;
        if let Some(notice) = request.notice
            && let Err(fault) = session.notify(notice)
        {
            return Some(Response::Failed(fault.into()));
        }
        let response = match request.order {
            Order::Act => match session.act(View::Sent(view))? {
                Ok(code) => return Some(Response::Action(code)),
                Err(fault) => Err(fault),
            },
            Order::Introduce { .. } => session.introduce().map(|name| Response::Name(name.into())),
            Order::Begin { ref generator_seed, seat, .. } => match session.introduce() {
                Ok(name) => session
                    .begin(seat, **generator_seed, view)?
                    .map(|()| Response::Name(name.into())),
                Err(fault) => Err(fault),
            },
            Order::Settle => Ok(Response::Done),
            Order::End { seat, scores, plays_again } => {
                session.end(seat, scores, plays_again).map(|()| Response::Done)
            }
            Order::Forget => {
                session.abandon_value();
                Ok(Response::Done)
            }
            Order::Probe(_) => return None,
        };
        Some(response.unwrap_or_else(|fault| Response::Failed(fault.into())))
    }

    fn load(&mut self) -> Result<(), Unfit> {
        if self.session.is_some() {
            return Ok(());
        }
        let table = match self.code {
            Code::Builtin(table) | Code::Java(table) => *table,
            Code::Library { path, layout_checked } => {
                Witness::enter(&self.notes, Call::Load);
                loading::load_in_worker(self.game, &os::next_copy(path), *layout_checked)?
            }
            Code::Unloadable(unfit) => return Err(unfit.clone()),
        };
        self.session = Some(Session::new(table, self.limits.budget(), self.notes));
        Ok(())
    }
}

/// Gives the first that this system is too old to have. One that is merely not installed is an error.
fn load_system_libraries(needs: &[String]) -> Result<Option<&str>, String> {
    for name in needs {
        match Library::system(name) {
            Ok(library) => library.watch_streams(),
            Err(why) if os::VITAL_LIBRARIES.contains(&name.as_str()) => {
                return Err(format!(
                    "an entry needs {name}, which does not load here ({why}). Install the C++ \
                     runtime, or add its folder to LD_LIBRARY_PATH"
                ));
            }
            Err(why) if os::is_missing_library(&why) => return Ok(Some(name)),
            Err(why) => return Err(format!("an entry needs {name}, which does not load ({why})")),
        }
    }
    Ok(None)
}
