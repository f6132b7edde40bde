//! An entry in one game, inside a worker.

use super::session::{CallObserver, Session};
use super::wire::{self, Order, Request, Response};
use crate::model::{Call, Fault, Limits, TableRef, Unfit, View, flush_printing};
use crate::os::{self, Notes};

impl CallObserver for Notes {
    #[inline]
    fn enter(&self, call: Call) {
        Self::enter(*self, wire::call_code(call));
    }
}

/// An entry's code, inside a worker that has given up its rights. Each runtime has its own.
pub trait Guest {
    /// Seeds the runtime's own generators, before a game. The system's randomness has this seed too.
    fn seed(&self, _seed: [u8; 32]) {}

    /// Loads a copy of the entry. In lockstep, each game has its own.
    fn load(&self) -> Result<TableRef, Unfit>;

    /// Puts a failure that its table has just reported into its language's words.
    fn restate(&self, fault: Fault) -> Fault {
        fault
    }
}

/// A copy of the entry.
pub struct Slot<'a> {
    guest: &'a dyn Guest,
    limits: Limits,
    notes: Notes,
    session: Option<Session<Notes>>,
}

impl<'a> Slot<'a> {
    /// The copy is loaded when its game begins.
    pub fn new(guest: &'a dyn Guest, limits: Limits, notes: Notes) -> Self {
        Self { guest, limits, notes, session: None }
    }

    /// Writes out what this copy has printed into a buffer of its own.
    #[inline]
    pub fn flush_printing(&self) {
        if let Some(session) = &self.session {
            flush_printing(session.table());
        }
    }

    /// Carries out a request, unless it makes no sense.
    pub fn obey(&mut self, request: &Request, view: &[u8]) -> Option<Response> {
        if let Order::Introduce { system_seed } | Order::Begin { system_seed, .. } = &request.order
        {
            os::seed_randomness(**system_seed);
            self.guest.seed(**system_seed);
            if let Err(unfit) = self.load() {
                return Some(Response::Unfit(unfit.into()));
            }
        }
        let session = self.session.as_mut()?;
        if let Some(notice) = request.notice
            && let Err(fault) = session.notify(notice)
        {
            return Some(Response::Failed(self.guest.restate(fault).into()));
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
        Some(response.unwrap_or_else(|fault| Response::Failed(self.guest.restate(fault).into())))
    }

    fn load(&mut self) -> Result<(), Unfit> {
        if self.session.is_some() {
            return Ok(());
        }
        CallObserver::enter(&self.notes, Call::Load);
        let table = self.guest.load()?;
        self.session = Some(Session::new(table, self.limits.budget(), self.notes));
        Ok(())
    }
}
