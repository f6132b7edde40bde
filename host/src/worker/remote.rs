//! An entry that plays in a worker.

use super::process::Process;
use super::session::not_begun;
use super::transcript::Transcript;
use super::wire::{Order, Response};
use super::{Introduction, Launcher, Program};
use crate::games::Game;
use crate::model::{
    Call, EntryId, Fault, FaultKind, HostError, Limits, Notice, Participant, Seat, Unfit,
};
use crate::referee::{Answer, Failure, Player};

/// A player whose worker starts with its game, and is replaced after a fault.
pub struct Remote<'a> {
    launcher: &'a Launcher,
    program: &'a Program,
    limits: Limits,
    participant: Participant,
    process: Option<Process<'a>>,
    /// Its seat, from the start of a game until that has ended well with another to come.
    seat: Option<Seat>,
    /// The turn that printing is filed under.
    turn: u32,
    view_sent: Option<u32>,
    /// It goes with the next request, which saves a round trip.
    notice: Option<Notice>,
    transcript: Transcript,
}

impl<'a> Remote<'a> {
    /// The player for `program`.
    pub fn new(launcher: &'a Launcher, id: &EntryId, program: &'a Program, limits: Limits) -> Self {
        Self {
            launcher,
            program,
            limits,
            participant: Participant::named(id),
            process: None,
            seat: None,
            turn: 0,
            view_sent: None,
            notice: None,
            transcript: Transcript::new(
                launcher.capture.output_bytes,
                launcher.capture.output_from,
            ),
        }
    }

    /// Loads `program` in a worker and asks for its name. A fault here does not make it unfit: it
    /// forfeits the games in which that happens again.
    pub fn introduce<G: Game>(
        launcher: &Launcher,
        program: &Program,
        limits: Limits,
    ) -> Result<Result<Introduction, Unfit>, HostError> {
        let mut process = Process::start(launcher, G::NAME, program, limits)?;
        let name = match process
            .exchange(None, Order::Introduce { system_seed: [0; 32] }, |_| {})
            .map_err(|failure| *failure)
        {
            Ok(Response::Unfit(unfit)) => return Ok(Err(unfit)),
            Ok(Response::Name(name)) => Some(name),
            Ok(_) | Err(Failure::Fault(_)) => None,
            Err(Failure::Host(error)) => return Err(error),
        };
        Ok(Ok(Introduction { printed: name.is_some() && process.take_printing()?.bytes > 0, name }))
    }

    /// Sends an order, and has `expected` pick what it asked for out of the response.
    #[inline]
    fn ask<T>(
        &mut self,
        order: Order,
        view: impl FnOnce(&mut Option<u32>, &mut Vec<u8>),
        expected: impl FnOnce(Response) -> Option<T>,
    ) -> Answer<T> {
        let carried = self.notice.map(|notice| Call::Notice(notice.kind));
        self.try_ask(order, view, expected).map_err(|mut failure| {
            // A failure in a notice rewinds the game, so a worker cannot claim one that it was not sent.
            if let Failure::Fault(Fault { call: call @ Call::Notice(_), .. }) = &mut *failure
                && Some(*call) != carried
            {
                *call = Call::Act;
            }
            failure
        })
    }

    #[inline]
    fn try_ask<T>(
        &mut self,
        order: Order,
        view: impl FnOnce(&mut Option<u32>, &mut Vec<u8>),
        expected: impl FnOnce(Response) -> Option<T>,
    ) -> Answer<T> {
        let process = self.process.as_mut().ok_or_else(not_begun)?;
        let response = process
            .exchange(self.notice.take(), order, |message| view(&mut self.view_sent, message))?;
        if process.has_printed() {
            self.transcript.add(self.turn, &process.take_printing().map_err(HostError::from)?);
        }
        match response {
            // Whatever the worker claims, a call that returned can only have panicked.
            Response::Failed(fault) => Err(Fault { kind: FaultKind::Panic, ..fault }.into()),
            Response::Unfit(unfit) => {
                Err(Fault::new(FaultKind::Crash, Call::Load, &unfit.to_string()).into())
            }
            response => match expected(response) {
                Some(answer) => Ok(answer),
                None => Err(process.broke_protocol()?.into()),
            },
        }
    }

    fn order(&mut self, order: Order) -> Answer<()> {
        self.ask(order, |_, _| {}, |response| matches!(response, Response::Done).then_some(()))
    }
}

impl<G: Game> Player<G> for Remote<'_> {
    fn begin(&mut self, game: &G, seat: Seat) -> Answer<()> {
        (self.seat, self.turn, self.view_sent, self.notice) =
            (Some(seat), game.turns(), None, None);
        match &self.process {
            Some(process) => process.restart_meter(),
            None => {
                self.process =
                    Some(Process::start(self.launcher, G::NAME, self.program, self.limits)?);
            }
        }
        let system_seed = game.seed().secret("system randomness", seat as u64);
        let name = self.ask(
            Order::Begin { system_seed, generator_seed: game.generator_seed(seat), seat },
            |mark, message| game.write_view(seat, mark, message),
            |response| if let Response::Name(name) = response { Some(name) } else { None },
        )?;
        self.participant.call_itself(&name.text);
        Ok(())
    }

    fn act(&mut self, game: &G, seat: Seat) -> Answer<u32> {
        self.turn = game.turns();
        self.ask(
            Order::Act,
            |mark, message| game.write_view(seat, mark, message),
            |response| if let Response::Action(code) = response { Some(code) } else { None },
        )
    }

    fn notify(&mut self, notice: Notice) -> Answer<()> {
        self.notice = Some(notice);
        Ok(())
    }

    fn settle(&mut self) -> Answer<()> {
        if self.notice.is_some() { self.order(Order::Settle) } else { Ok(()) }
    }

    fn end(&mut self, game: &G, scores: [i32; 2], plays_again: bool) -> Answer<()> {
        let Some(seat) = self.seat else { return Ok(()) };
        self.turn = self.turn.max(game.turns());
        self.order(Order::End { seat, scores, plays_again })?;
        if let Some(process) = &self.process {
            process.check_time(Call::End)?;
        }
        if plays_again {
            self.seat = None;
        }
        Ok(())
    }

    fn report(&mut self) -> Participant {
        let mut participant = self.participant.clone();
        if let Some(process) = &mut self.process {
            match process.take_printing() {
                Ok(printing) => self.transcript.add(self.turn, &printing),
                Err(error) => log::warn!("cannot read what {} printed: {error}", participant.entry),
            }
            participant.cpu_us = process.meter().cpu.as_micros() as u64;
            if self.launcher.capture.peak_memory {
                participant.peak_memory = process.peak_memory();
            }
        }
        self.transcript.hand_to(&mut participant);
        if self.seat.take().is_some() {
            self.process = None;
        }
        participant
    }
}
