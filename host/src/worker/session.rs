//! The order of the calls into an entry, which is the same in a worker and in the host.

use joust_plugin_api::Budget;

use crate::model::{Call, Fault, FaultKind, Instance, Name, Notice, Seat, TableRef, View};

/// Whoever wants to know which call is next.
pub trait CallObserver {
    fn enter(&self, call: Call);
}

/// A loaded entry, and its value while it has one.
pub struct Session<W> {
    table: TableRef,
    budget: Budget,
    observer: W,
    instance: Option<Instance>,
}

impl<W: CallObserver> Session<W> {
    pub fn new(table: TableRef, budget: Budget, observer: W) -> Self {
        Self { table, budget, observer, instance: None }
    }

    pub fn table(&self) -> TableRef {
        self.table
    }

    pub fn observer(&self) -> &W {
        &self.observer
    }

    /// Makes the entry's value, unless it has kept one, and asks for its name.
    pub fn introduce(&mut self) -> Result<Name, Fault> {
        if self.instance.is_none() {
            self.observer.enter(Call::Create);
            self.instance = Some(Instance::create(self.table)?);
        }
        Ok(self.enter(Call::Name)?.name())
    }

    /// Starts a game, unless the view makes no sense.
    pub fn begin(&mut self, seat: Seat, seed: [u8; 32], view: &[u8]) -> Option<Result<(), Fault>> {
        let budget = self.budget;
        self.enter(Call::Begin).map_or_else(
            |fault| Some(Err(fault)),
            |instance| instance.begin(seat, seed, budget, view),
        )
    }

    /// Asks for an action, unless the view makes no sense.
    pub fn act(&mut self, view: View) -> Option<Result<u32, Fault>> {
        self.enter(Call::Act).map_or_else(|fault| Some(Err(fault)), |instance| instance.act(view))
    }

    pub fn notify(&mut self, notice: Notice) -> Result<(), Fault> {
        self.enter(Call::Notice(notice.kind))?.notify(notice)
    }

    /// Ends the game. Unless `plays_again`, the value is dropped too.
    pub fn end(&mut self, seat: Seat, scores: [i32; 2], plays_again: bool) -> Result<(), Fault> {
        self.enter(Call::End)?.end(seat, scores)?;
        if plays_again { Ok(()) } else { self.drop_value() }
    }

    pub fn drop_value(&mut self) -> Result<(), Fault> {
        self.observer.enter(Call::Drop);
        self.instance.take().map_or(Ok(()), Instance::destroy)
    }

    /// Lets go of a value that has failed. It is never dropped, since it may be in any state.
    pub fn abandon_value(&mut self) {
        self.instance = None;
    }

    fn enter(&mut self, call: Call) -> Result<&mut Instance, Fault> {
        self.observer.enter(call);
        self.instance.as_mut().ok_or_else(not_begun)
    }
}

#[cold]
fn not_begun() -> Fault {
    Fault::new(FaultKind::Unknown, Call::Act, "its game has not begun")
}
