//! An entry that plays inside the host: fast, open to a debugger, and held to no limit.

use std::sync::{Arc, LazyLock};

use joust_plugin_api::Budget;

use super::services::{Mode, ServiceHandler, ServiceLog};
use super::session::{CallObserver, Session};
use super::{Capture, GivenParameters, Introduction};
use crate::model::{
    Call, EntryId, Fault, GameRef, HostError, Match, Notice, Participant, Seat, TableRef, View,
    flush_printing,
};
use crate::os;
use crate::referee::{Answer, Player};

/// Two players take turns on one thread, so each call must say whose it is.
impl CallObserver for ServiceHandler {
    fn enter(&self, _: Call) {
        self.activate();
    }
}

/// A trusted entry in this process.
pub struct Local<'a> {
    session: Session<ServiceHandler>,
    service_log: ServiceLog<'a>,
    participant: Participant,
    /// Its seat, from the start of a game until that has ended well.
    seat: Option<Seat>,
    /// The turn that drawing is filed under.
    turn: u32,
}

impl<'a> Local<'a> {
    /// The player for `table`, which is told `budget`.
    pub fn new(
        id: &EntryId,
        table: TableRef,
        parameters: &'a GivenParameters,
        budget: Budget,
        capture: Capture,
    ) -> Self {
        let values = Arc::clone(&parameters.values);
        let handler =
            ServiceHandler::new(Mode::InProcess, values, budget.cpu_time, capture.drawings);
        Self {
            session: Session::new(table, budget, handler),
            service_log: ServiceLog::new(parameters, capture),
            participant: Participant { in_process: true, ..Participant::named(id) },
            seat: None,
            turn: 0,
        }
    }

    /// The same with the default budget and no parameters.
    pub fn plain(game: GameRef, id: &str, table: TableRef) -> Self {
        static NONE: LazyLock<GivenParameters> =
            LazyLock::new(|| GivenParameters::new(&EntryId::default(), []));
        Self::new(&EntryId::new(id), table, &NONE, game.limits.budget(), Capture::default())
    }

    /// Asks a fresh value of the entry for its name.
    pub fn introduce(
        game: GameRef,
        table: TableRef,
        parameters: &'a GivenParameters,
    ) -> Result<Introduction, HostError> {
        let mut player = Self::new(
            &EntryId::default(),
            table,
            parameters,
            game.limits.budget(),
            Capture::default(),
        );
        let name = player.session.introduce().ok();
        // A failure to drop is the entry's to answer for in a game.
        player.session.drop_value().ok();
        player.record_events()?;
        Ok(Introduction { name, printed: false })
    }

    fn record_events(&mut self) -> Result<(), HostError> {
        match self.session.observer().events() {
            Some(events) => self.service_log.record(self.turn, &events),
            None => Ok(()),
        }
    }

    fn call<T>(
        &mut self,
        call: impl FnOnce(&mut Session<ServiceHandler>) -> Result<T, Fault>,
    ) -> Answer<T> {
        let answer: Answer<T> = call(&mut self.session).map_err(Into::into);
        self.record_events()?;
        answer
    }
}

impl Player for Local<'_> {
    fn begin(&mut self, game: &dyn Match, seat: Seat) -> Answer<()> {
        (self.seat, self.turn) = (Some(seat), game.turns());
        self.session.observer().begin_game();
        let name = self.call(Session::introduce)?;
        self.participant.call_itself(&name.text);
        let (seed, view) = (game.generator_seed(seat), game.whole_view(seat));
        self.call(|session| session.begin(seat, seed, &view).transpose())?
            .map_or_else(unreadable_view, Ok)
    }

    fn act(&mut self, game: &dyn Match, seat: Seat) -> Answer<u32> {
        self.turn = game.turns();
        self.call(|session| session.act(View::InHost(game, seat)).transpose())?
            .map_or_else(unreadable_view, Ok)
    }

    fn notify(&mut self, notice: Notice) -> Answer<()> {
        self.call(|session| session.notify(notice))
    }

    fn end(&mut self, game: &dyn Match, scores: [i32; 2], plays_again: bool) -> Answer<()> {
        let Some(seat) = self.seat else { return Ok(()) };
        self.turn = self.turn.max(game.turns());
        self.call(|session| session.end(seat, scores, plays_again))?;
        self.seat = None;
        Ok(())
    }

    fn report(&mut self) -> Participant {
        flush_printing(self.session.table());
        os::flush_c_printing();
        if self.seat.take().is_some() {
            self.session.abandon_value();
        }
        let mut participant = self.participant.clone();
        self.service_log.hand_to(&mut participant);
        participant
    }
}

fn unreadable_view<T>() -> Answer<T> {
    Err(HostError::Bug("a game cannot read its own view".into()).into())
}
