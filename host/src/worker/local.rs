//! An entry that plays inside the host: fast, open to a debugger, and held to no limit.

use joust_plugin_api::Budget;

use super::Introduction;
use crate::games::Game;
use crate::model::{Call, EntryId, Fault, FaultKind, Instance, Notice, Participant, Seat};
use crate::referee::{Answer, Player};

/// A trusted entry in this process.
pub struct Local<G: Game> {
    table: G::Table,
    budget: Budget,
    participant: Participant,
    instance: Option<Instance<G::Table>>,
    /// Its seat, from the start of a game until that has ended well.
    seat: Option<Seat>,
}

impl<G: Game> Local<G> {
    /// The player for `table`, which is told `budget`.
    pub fn new(id: &EntryId, table: G::Table, budget: Budget) -> Self {
        Self { table, budget, participant: Participant::named(id), instance: None, seat: None }
    }

    /// Asks a fresh value of the entry for its name.
    pub fn introduce(table: G::Table) -> Introduction {
        let name = Instance::create(table).ok().map(|mut instance| {
            let name = instance.name();
            // A failure to drop is the entry's to answer for in a game.
            instance.destroy().ok();
            name
        });
        Introduction { name, printed: false }
    }

    #[inline]
    fn instance(&mut self) -> Result<&mut Instance<G::Table>, Fault> {
        self.instance
            .as_mut()
            .ok_or_else(|| Fault::new(FaultKind::Unknown, Call::Act, "its game has not begun"))
    }
}

impl<G: Game> Player<G> for Local<G> {
    fn begin(&mut self, game: &G, seat: Seat) -> Answer<()> {
        self.seat = Some(seat);
        let instance = self.instance.take().map_or_else(|| Instance::create(self.table), Ok)?;
        let instance = self.instance.insert(instance);
        self.participant.call_itself(&instance.name().text);
        G::call_begin(instance, seat, game.generator_seed(seat), self.budget, game.view(seat));
        Ok(instance.check(Call::Begin)?)
    }

    #[inline]
    fn act(&mut self, game: &G, seat: Seat) -> Answer<u32> {
        let instance = self.instance()?;
        let code = G::call_act(instance, game.view(seat));
        Ok(instance.check_action(code)?)
    }

    fn notify(&mut self, notice: Notice) -> Answer<()> {
        let instance = self.instance()?;
        G::call_notice(instance, notice);
        Ok(instance.check(Call::Notice(notice.kind))?)
    }

    fn end(&mut self, _: &G, scores: [i32; 2], plays_again: bool) -> Answer<()> {
        let Some(seat) = self.seat else { return Ok(()) };
        let instance = self.instance()?;
        G::call_end(instance, seat, scores);
        instance.check(Call::End)?;
        self.seat = None;
        Ok(self.instance.take_if(|_| !plays_again).map_or(Ok(()), Instance::destroy)?)
    }

    fn report(&mut self) -> Participant {
        crate::model::flush_printing(&self.table);
        if self.seat.take().is_some() {
            self.instance = None;
        }
        self.participant.clone()
    }
}
