//! The order of the calls into an entry, which is the same in a worker and in the host.

use joust_plugin_api::Budget;
use joust_plugin_api::abi::NO_ANSWER;

use crate::model::{Boundary, Call, Fault, FaultKind, Instance, Name, Notice, Seat};

/// Whoever wants to know which call is next.
pub trait Witness {
    fn enter(&self, call: Call);
}

/// A loaded entry, and its value while it has one.
pub struct Session<G: Boundary, W> {
    table: G::Table,
    budget: Budget,
    witness: W,
    instance: Option<Instance<G::Table>>,
}

impl<G: Boundary, W: Witness> Session<G, W> {
    pub fn new(table: G::Table, budget: Budget, witness: W) -> Self {
        Self { table, budget, witness, instance: None }
    }

    pub fn table(&self) -> &G::Table {
        &self.table
    }

    #[inline]
    pub fn witness(&self) -> &W {
        &self.witness
    }

    /// Makes the entry's value, unless it has kept one, and asks for its name.
    pub fn introduce(&mut self) -> Result<Name, Fault> {
        if self.instance.is_none() {
            self.witness.enter(Call::Create);
            self.instance = Some(Instance::create(self.table)?);
        }
        Ok(self.enter(Call::Name)?.name())
    }

    pub fn begin(&mut self, seat: Seat, seed: [u8; 32], view: G::View<'_>) -> Result<(), Fault> {
        let budget = self.budget;
        let instance = self.enter(Call::Begin)?;
        G::call_begin(instance, seat, seed, budget, view);
        instance.check(Call::Begin)
    }

    #[inline]
    pub fn act(&mut self, view: &G::View<'_>) -> Result<u32, Fault> {
        let code = self.ask(view);
        self.check_action(code)
    }

    /// The first half of [`Self::act`]. Whatever goes wrong, it answers `NO_ANSWER`.
    #[inline]
    pub fn ask(&mut self, view: &G::View<'_>) -> u32 {
        self.witness.enter(Call::Act);
        self.instance.as_mut().map_or(NO_ANSWER, |instance| G::call_act(instance, view))
    }

    /// The second half, which passes any other answer.
    #[inline]
    pub fn check_action(&self, code: u32) -> Result<u32, Fault> {
        self.instance.as_ref().ok_or_else(not_begun)?.check_action(code)
    }

    pub fn notify(&mut self, notice: Notice) -> Result<(), Fault> {
        let call = Call::Notice(notice.kind);
        let instance = self.enter(call)?;
        G::call_notice(instance, notice);
        instance.check(call)
    }

    /// Ends the game. Unless `plays_again`, the value is dropped too.
    pub fn end(&mut self, seat: Seat, scores: [i32; 2], plays_again: bool) -> Result<(), Fault> {
        let instance = self.enter(Call::End)?;
        G::call_end(instance, seat, scores);
        instance.check(Call::End)?;
        if plays_again { Ok(()) } else { self.drop_value() }
    }

    pub fn drop_value(&mut self) -> Result<(), Fault> {
        self.witness.enter(Call::Drop);
        self.instance.take().map_or(Ok(()), Instance::destroy)
    }

    /// Lets go of a value that has failed. It is never dropped, since it may be in any state.
    pub fn abandon_value(&mut self) {
        self.instance = None;
    }

    #[inline]
    fn enter(&mut self, call: Call) -> Result<&mut Instance<G::Table>, Fault> {
        self.witness.enter(call);
        self.instance.as_mut().ok_or_else(not_begun)
    }
}

#[cold]
fn not_begun() -> Fault {
    Fault::new(FaultKind::Unknown, Call::Act, "its game has not begun")
}
