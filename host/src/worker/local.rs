//! An entry that plays inside the host: fast, open to a debugger, and held to no limit.

use joust_plugin_api::Budget;

use super::Introduction;
use super::session::Session;
use crate::model::{Boundary, Course, EntryId, Notice, Participant, Seat, flush_printing};
use crate::os;
use crate::referee::{Answer, Player};

/// A trusted entry in this process.
pub struct Local<G: Boundary> {
    session: Session<G, ()>,
    participant: Participant,
    /// Its seat, from the start of a game until that has ended well.
    seat: Option<Seat>,
}

impl<G: Course> Local<G> {
    /// The player for `table`, which is told `budget`.
    pub fn new(id: &EntryId, table: G::Table, budget: Budget) -> Self {
        let participant = Participant { in_process: true, ..Participant::named(id) };
        Self { session: Session::new(table, budget, ()), participant, seat: None }
    }

    /// Asks a fresh value of the entry for its name.
    pub fn introduce(table: G::Table) -> Introduction {
        let mut session = Session::<G, ()>::new(table, G::DEFAULT_BUDGET, ());
        let name = session.introduce().ok();
        // A failure to drop is the entry's to answer for in a game.
        session.drop_value().ok();
        Introduction { name, printed: false }
    }
}

impl<G: Boundary> Player<G> for Local<G> {
    fn begin(&mut self, game: &G, seat: Seat) -> Answer<()> {
        self.seat = Some(seat);
        self.participant.call_itself(&self.session.introduce()?.text);
        Ok(self.session.begin(seat, game.generator_seed(seat), game.view(seat))?)
    }

    #[inline]
    fn act(&mut self, game: &G, seat: Seat) -> Answer<u32> {
        Ok(self.session.act(game.view(seat))?)
    }

    fn notify(&mut self, notice: Notice) -> Answer<()> {
        Ok(self.session.notify(notice)?)
    }

    fn end(&mut self, _: &G, scores: [i32; 2], plays_again: bool) -> Answer<()> {
        let Some(seat) = self.seat else { return Ok(()) };
        self.session.end(seat, scores, plays_again)?;
        self.seat = None;
        Ok(())
    }

    fn report(&mut self) -> Participant {
        flush_printing(self.session.table());
        os::flush_c_printing();
        if self.seat.take().is_some() {
            self.session.abandon_value();
        }
        self.participant.clone()
    }
}
