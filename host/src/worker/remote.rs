//! An entry that plays in a worker.

use std::time::Duration;

use super::diagnosis::broke_protocol;
use super::process::Process;
use super::services::Notebook;
use super::transcript::Transcript;
use super::wire::{self, Order, Request, Response};
use super::{Introduction, SharedWorker, WorkerPlan};
use crate::games::Game;
use crate::model::{Call, EntryId, Fault, FaultKind, HostError, Notice, Participant, Seat, Unfit};
use crate::referee::{Answer, Failure, Player};

/// A player whose worker starts with its game, and ends with it. A JVM stays for the next game,
/// unless a fault has ended it.
///
/// In a bout it asks the shared worker instead. If that breaks, one of its own is sent all of the
/// game's requests again. Only the last answer is used, since the others stand.
pub struct Remote<'a> {
    plan: WorkerPlan<'a>,
    participant: Participant,
    process: Option<Process<'a>>,
    /// The worker of its bout, and its game's index there.
    bout: Option<(SharedWorker<'a>, u8)>,
    /// Its seat, from the start of a game until that has ended well with another to come.
    seat: Option<Seat>,
    /// The turn that printing is filed under.
    turn: u32,
    view_sent: Option<u32>,
    /// It goes with the next request, which saves a round trip.
    notice: Option<Notice>,
    requests_made: u32,
    /// The frame of the latest request, until its own worker has had it.
    unsent: Vec<u8>,
    /// The latest request's call and that of its notice, while it is unanswered.
    awaited: Option<(Call, Option<Call>)>,
    /// The actions that it chose in the bout.
    chosen: Vec<u32>,
    has_ended: bool,
    transcript: Transcript,
    notebook: Notebook<'a>,
}

impl<'a> Remote<'a> {
    /// The player for an entry, in the game of a bout if one is given.
    pub fn new(id: &EntryId, plan: WorkerPlan<'a>, bout: Option<(SharedWorker<'a>, u8)>) -> Self {
        let capture = plan.launcher.capture;
        Self {
            plan,
            participant: Participant::named(id),
            process: None,
            bout,
            seat: None,
            turn: 0,
            view_sent: None,
            notice: None,
            requests_made: 0,
            unsent: Vec::new(),
            awaited: None,
            chosen: Vec::new(),
            has_ended: false,
            transcript: Transcript::new(capture.output_bytes, capture.output_from),
            notebook: Notebook::new(plan.parameters, capture),
        }
    }

    /// Loads an entry in a worker and asks for its name. A fault here does not make it unfit: it
    /// forfeits the games in which that happens again.
    pub fn introduce(plan: WorkerPlan) -> Result<Result<Introduction, Unfit>, HostError> {
        let mut process = Process::start(plan)?;
        let name = match process
            .order(1, Order::Introduce { system_seed: Box::default() })
            .map_err(|failure| *failure)
        {
            Ok(Response::Unfit(unfit)) => return Ok(Err(*unfit)),
            Ok(Response::Name(name)) => Some(*name),
            Ok(_) | Err(Failure::Fault(_)) => None,
            Err(Failure::Host(error)) => return Err(error),
        };
        if let Some(news) = process.take_news() {
            plan.parameters.hear(&news)?;
        }
        Ok(Ok(Introduction { printed: name.is_some() && process.take_printing()?.bytes > 0, name }))
    }

    /// Makes a request, with whatever `view` appends. [`Self::answer`] must follow.
    #[inline(always)]
    fn post(
        &mut self,
        order: Order,
        view: impl FnOnce(&mut Option<u32>, &mut Vec<u8>),
    ) -> Answer<()> {
        self.requests_made = self.requests_made.wrapping_add(1);
        let notice = self.notice.take();
        self.awaited = Some((order.call(), notice.map(|notice| Call::Notice(notice.kind))));
        let request = Request { number: self.requests_made, turn: self.turn, notice, order };
        let write = |frames: &mut Vec<u8>| {
            wire::frame(frames, &request, |frame| view(&mut self.view_sent, frame))
        };
        let written = match &self.bout {
            Some((shared, game)) => shared.post(*game, write),
            None => write(&mut self.unsent),
        };
        Ok(written.map_err(HostError::from)?)
    }

    /// Waits for the response, and has `expected` pick what was asked for out of it.
    #[inline(always)]
    fn answer<T>(&mut self, expected: impl FnOnce(Response) -> Option<T>) -> Answer<T> {
        let (call, notice) = self.awaited.take().unwrap_or((Call::Act, None));
        let response = match self.bout.as_ref().and_then(|(shared, game)| shared.response(*game)) {
            Some(response) => Ok(response),
            None => self.ask_alone(call),
        };
        match response {
            Ok(Response::Failed(_) | Response::Unfit(_)) | Err(_) => {
                Err(failure_in(response, call, notice).into())
            }
            Ok(response) => expected(response).ok_or_else(|| broke_protocol(call).into()),
        }
    }

    /// Has its own worker answer the latest request.
    #[inline(always)]
    fn ask_alone(&mut self, call: Call) -> Answer<Response> {
        if let Some((shared, game)) = self.bout.take() {
            return self.catch_up(&shared.requests_of(game), shared.cpu_at_break(), call);
        }
        let mut frame = std::mem::take(&mut self.unsent);
        let response = self.exchange(&frame, self.requests_made, self.turn, call);
        frame.clear();
        self.unsent = frame;
        response
    }

    /// Sends a new worker the requests that a broken bout had, and gives the last response or the
    /// first failure. `unpaid` is the time that the bout took.
    #[cold]
    fn catch_up(
        &mut self,
        mut frames: &[u8],
        mut unpaid: Duration,
        call: Call,
    ) -> Answer<Response> {
        let (mut chosen, mut response) =
            (std::mem::take(&mut self.chosen).into_iter(), Response::Done);
        while let Some(frame) = wire::next_frame(&mut frames)
            && let Some((Request { number, turn, .. }, _)) = wire::open(frame)
        {
            response = self.exchange(frame, number, turn, call)?;
            match (&response, &self.process) {
                (Response::Failed(_) | Response::Unfit(_), _) => break,
                // Unless it works out its answers again, it has had the bout's time on top of this game's.
                (&Response::Action(code), Some(process))
                    if chosen.next().is_some_and(|stands| stands != code) =>
                {
                    process.charge(std::mem::take(&mut unpaid));
                }
                _ => {}
            }
        }
        Ok(response)
    }

    /// Sends its own worker a request, and files what that printed or drew under `turn`.
    #[inline(always)]
    fn exchange(&mut self, frame: &[u8], number: u32, turn: u32, call: Call) -> Answer<Response> {
        let process = match &mut self.process {
            Some(process) => process,
            none => none.insert(Process::start(self.plan)?),
        };
        let response = process.exchange(frame, number, call);
        if process.has_printed() {
            self.transcript.add(turn, &process.take_printing().map_err(HostError::from)?);
        }
        if let Some(news) = process.take_news() {
            self.notebook.hear(turn, &news)?;
        }
        response
    }

    fn done(&mut self) -> Answer<()> {
        self.answer(|response| matches!(response, Response::Done).then_some(()))
    }

    fn order(&mut self, order: Order) -> Answer<()> {
        self.post(order, |_, _| {})?;
        self.done()
    }
}

/// What went wrong in a request for `call`, which may have carried a `notice`.
#[cold]
fn failure_in(response: Answer<Response>, call: Call, notice: Option<Call>) -> Failure {
    let mut fault = match response.map_err(|failure| *failure) {
        // Whatever the worker claims, a call that returned can only have panicked.
        Ok(Response::Failed(fault)) => Fault { kind: FaultKind::Panic, ..*fault },
        Ok(Response::Unfit(unfit)) => Fault::new(FaultKind::Crash, Call::Load, &unfit.to_string()),
        Ok(_) => broke_protocol(call),
        Err(Failure::Fault(fault)) => fault,
        Err(host @ Failure::Host(_)) => return host,
    };
    // A failure in a notice rewinds the game, so a worker cannot claim one that it was not sent.
    if matches!(fault.call, Call::Notice(_)) && Some(fault.call) != notice {
        fault.call = Call::Act;
    }
    Failure::Fault(fault)
}

impl<G: Game> Player<G> for Remote<'_> {
    fn begin(&mut self, game: &G, seat: Seat) -> Answer<()> {
        (self.seat, self.turn, self.view_sent, self.notice) =
            (Some(seat), game.turns(), None, None);
        if let Some(process) = &self.process {
            process.restart_meter();
        }
        let system_seed = game.seed().secret("system randomness", seat as u64).into();
        let order =
            Order::Begin { system_seed, generator_seed: game.generator_seed(seat).into(), seat };
        self.post(order, |mark, frame| game.write_view(seat, mark, frame))?;
        let name = self.answer(|response| match response {
            Response::Name(name) => Some(name),
            _ => None,
        })?;
        self.participant.call_itself(&name.text);
        Ok(())
    }

    #[inline(always)]
    fn look(&mut self, game: &G, seat: Seat) -> Answer<()> {
        self.turn = game.turns();
        self.post(Order::Act, |mark, frame| game.write_view(seat, mark, frame))
    }

    fn act(&mut self, game: &G, seat: Seat) -> Answer<u32> {
        if self.awaited.is_none() {
            self.look(game, seat)?;
        }
        let code = self.answer(|response| match response {
            Response::Action(code) => Some(code),
            _ => None,
        })?;
        if self.bout.is_some() {
            self.chosen.push(code);
        }
        Ok(code)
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
        self.has_ended = true;
        self.order(Order::End { seat, scores, plays_again })?;
        if self.bout.as_ref().is_some_and(|(shared, _)| !shared.is_within_limits()) {
            self.done()?;
        }
        if let Some(process) = &self.process {
            process.check_time(Call::End)?;
        }
        if plays_again {
            self.seat = None;
        }
        Ok(())
    }

    fn report(&mut self) -> Participant {
        // If its next game ends before it gives a name, this one's must not stand in.
        let nameless = Participant::named(&self.participant.entry);
        let mut participant = std::mem::replace(&mut self.participant, nameless);
        // After an illegal move its game has had no end, at which a bout's worker looks for printing.
        let was_cut_short = self.bout.is_some() && self.seat.is_some() && !self.has_ended;
        if was_cut_short && self.order(Order::Settle).is_err() {
            log::warn!("cannot tell what {} printed", participant.entry);
        }
        if let Some((shared, _)) = &self.bout {
            participant.cpu_us = shared.cpu_for(self.requests_made).as_micros() as u64;
        }
        if let Some(process) = &mut self.process {
            match process.take_printing() {
                Ok(printing) => self.transcript.add(self.turn, &printing),
                Err(error) => log::warn!("cannot read what {} printed: {error}", participant.entry),
            }
            participant.cpu_us = process.meter().cpu.as_micros() as u64;
            if self.plan.launcher.capture.peak_memory {
                participant.peak_memory = process.peak_memory();
            }
        }
        self.transcript.hand_to(&mut participant);
        self.notebook.hand_to(&mut participant);
        if self.seat.take().is_some() {
            self.requests_made = 0;
            if !self.process.as_mut().is_some_and(Process::start_afresh) {
                self.process = None;
            }
        }
        participant
    }
}
