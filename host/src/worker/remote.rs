//! An entry that plays in a worker.

use super::diagnosis::broke_protocol;
use super::history::{History, Replayed};
use super::process::Process;
use super::sharing::Sharing;
use super::solo::SoloWorker;
use super::wire::{self, Order, Request, Response};
use super::{Introduction, Precedents, SharedWorker, WorkerSpec};
use crate::model::{
    Blame, Call, Dialect, EntryId, Fault, FaultKind, HostError, Match, Notice, Participant, Seat,
    Unfit,
};
use crate::referee::{Answer, Player};
use crate::support::text::Label;

/// A player whose worker starts with its game, and ends with it. One that can play in series
/// stays, unless a fault has ended it. In a bout it asks the shared worker instead.
///
/// When a bout breaks, or there is a fault that sharing may have caused, the game **goes alone**:
/// a fresh worker is sent all of its requests again. Only the last answer is used, since the others stand.
pub struct Remote<'a> {
    participant: Participant,
    /// The class that plays and its language's words, if it is not native.
    class: Option<(&'a Label, Dialect)>,
    solo: SoloWorker<'a>,
    /// The worker of its bout, and its game's index there.
    bout: Option<(SharedWorker<'a>, u8)>,
    /// That worker once it has broken or dropped the game, through which the bout's games pass on one for playing alone.
    former_bout: Option<SharedWorker<'a>>,
    sharing: Sharing,
    precedents: &'a Precedents,
    /// While it is in a bout, that keeps the requests.
    history: History,
    /// Its seat, from the start of a game until that has ended well with another to come.
    seat: Option<Seat>,
    /// Whether its worker holds a value of the entry, with which the next game would begin.
    has_value: bool,
    /// The turn that printing is filed under.
    turn: u32,
    view_sent: Option<u32>,
    /// It goes with the next request, which saves a round trip.
    notice: Option<Notice>,
    requests_made: u32,
    /// The latest request's call and that of its notice.
    asked: (Call, Option<Call>),
    /// Whether that is unanswered.
    is_waiting: bool,
    has_ended: bool,
}

impl<'a> Remote<'a> {
    /// The player for an entry, in the game of a bout if one is given.
    pub fn new(
        id: &EntryId,
        spec: WorkerSpec<'a>,
        precedents: &'a Precedents,
        bout: Option<(SharedWorker<'a>, u8)>,
    ) -> Self {
        Self {
            participant: Participant::named(id),
            class: None,
            solo: SoloWorker::new(spec),
            bout,
            former_bout: None,
            sharing: Sharing::Nothing,
            precedents,
            history: History::default(),
            seat: None,
            has_value: false,
            turn: 0,
            view_sent: None,
            notice: None,
            requests_made: 0,
            asked: (Call::Load, None),
            is_waiting: false,
            has_ended: false,
        }
    }

    /// The same player, whose reports name this class and use its language's words.
    #[must_use]
    pub fn playing(self, class: Option<(&'a Label, Dialect)>) -> Self {
        Self { class, ..self }
    }

    /// Loads an entry in a worker and asks for its name. A fault here does not make it unfit: it
    /// forfeits the games in which that happens again.
    pub fn introduce(spec: WorkerSpec) -> Result<Introduction, Blame<Unfit>> {
        let mut process = Process::start(spec)?;
        let name = match process
            .order(1, Order::Introduce { system_seed: Box::default() })
            .map_err(|failure| *failure)
        {
            Ok(Response::Unfit(unfit)) => return Err(Blame::Entry(*unfit)),
            Ok(Response::Name(name)) => Some(*name),
            Ok(_) | Err(Blame::Entry(_)) => None,
            Err(Blame::Host(error)) => return Err(error.into()),
        };
        if let Some(events) = process.take_events() {
            spec.parameters.record(&events)?;
        }
        Ok(Introduction { printed: name.is_some() && process.take_printing()?.bytes > 0, name })
    }

    /// Makes a request, with whatever `view` appends. [`Self::answer`] must follow.
    fn post(
        &mut self,
        order: Order,
        view: impl FnOnce(&mut Option<u32>, &mut Vec<u8>),
    ) -> Answer<()> {
        self.requests_made = self.requests_made.wrapping_add(1);
        let notice = self.notice.take();
        self.asked = (order.call(), notice.map(|notice| Call::Notice(notice.kind)));
        self.is_waiting = true;
        self.history.turns.push(self.turn);
        let request = Request { number: self.requests_made, notice, order };
        let write = |frames: &mut Vec<u8>| {
            wire::frame(frames, &request, |frame| view(&mut self.view_sent, frame))
        };
        let written = match &self.bout {
            Some((shared, game)) => shared.post(*game, write),
            None => self.history.post(write),
        };
        Ok(written.map_err(HostError::Worker)?)
    }

    /// Waits for the response, and has `expected` pick what was asked for out of it.
    fn answer<T>(&mut self, expected: impl FnOnce(Response) -> Option<T>) -> Answer<T> {
        self.is_waiting = false;
        let (call, _) = self.asked;
        let response = match &self.bout {
            Some((shared, game)) => {
                if let Some((response, printed)) = shared.response(*game) {
                    self.solo.file(self.turn, printed);
                    Ok(response)
                } else {
                    if shared.has_dropped(usize::from(*game)) {
                        log::debug!("{} plays a slow game alone", self.participant.entry);
                    }
                    let substitute = shared.swap_substitute(None);
                    self.former_bout = Some(shared.clone());
                    self.go_alone(substitute)?.0.response
                }
            }
            None => self.solo.exchange(self.history.latest(), self.requests_made, self.turn, call),
        };
        let response = match response {
            Ok(Response::Failed(_) | Response::Unfit(_)) | Err(_) => {
                self.confirm(fault_in(response, self.asked)?, None)?
            }
            Ok(response) => response,
        };
        expected(response).ok_or_else(|| broke_protocol(call).into())
    }

    /// Shows the game so far to a worker that has been `used`, or else to a fresh one. It also gives
    /// the one that this replaces, which has ended.
    #[cold]
    fn go_alone(
        &mut self,
        used: Option<Process<'a>>,
    ) -> Result<(Replayed, SoloWorker<'a>), HostError> {
        let fresh = SoloWorker::new(self.solo.spec);
        let mut replaced = std::mem::replace(&mut self.solo, fresh);
        let mut unpaid = replaced.end()?;
        if let Some((shared, game)) = self.bout.take() {
            self.history.adopt(shared.requests_of(game));
            unpaid = shared.cpu_at_break();
        }
        self.sharing = if used.is_some() { Sharing::EarlierGames } else { Sharing::Nothing };
        self.solo.process = used.inspect(Process::restart_meter);
        Ok((self.history.replay(&mut self.solo, unpaid), replaced))
    }

    /// Fails with `fault` if it cannot be the doing of sharing. Otherwise the game goes alone, and
    /// this gives the response or the fault from there. `illegal` is the action that was the fault.
    #[cold]
    fn confirm(&mut self, fault: Fault, illegal: Option<u32>) -> Answer<Response> {
        let meter = self.solo.process.as_ref().map(Process::meter);
        if !self.sharing.casts_doubt_on(&fault, meter, self.precedents) {
            return self.uphold(fault);
        }
        log::debug!("{} is tried alone, after a fault: {}", self.participant.entry, fault.message);
        let bout = self.bout.as_ref().map(|(shared, _)| shared.clone());
        let verdict = self.try_alone(fault, illegal);
        // The bout's games must not each hold a worker until it is over.
        match (bout, &verdict) {
            (Some(shared), Ok(_)) => shared.end(),
            (Some(_), Err(_)) => _ = self.solo.end()?,
            (None, _) => {}
        }
        verdict
    }

    fn try_alone(&mut self, fault: Fault, illegal: Option<u32>) -> Answer<Response> {
        let (Replayed { response, is_faithful }, replaced) = self.go_alone(None)?;
        match response {
            Ok(Response::Failed(_) | Response::Unfit(_)) | Err(_) => {
                let alone = fault_in(response, self.asked)?;
                if [fault.kind, alone.kind] != [FaultKind::Timeout; 2] {
                    return self.uphold(alone);
                }
                // Time never runs out at the same point twice, and the first fits the game as it stands.
                self.solo = replaced;
                Err(fault.into())
            }
            Ok(Response::Action(code)) if Some(code) == illegal => self.uphold(fault),
            Ok(response) => {
                if is_faithful {
                    self.precedents.overturn(&fault);
                }
                Ok(response)
            }
        }
    }

    fn uphold<T>(&self, fault: Fault) -> Answer<T> {
        if self.sharing == Sharing::Nothing {
            self.precedents.uphold(&fault);
        }
        Err(fault.into())
    }

    /// Fails if the game took more than its time, which the watchdog may not have seen yet.
    fn check_time(&mut self) -> Answer<()> {
        if self.bout.as_ref().is_some_and(|(shared, _)| !shared.is_within_limits()) {
            self.done()?;
        }
        while let Some(process) = &self.solo.process
            && let Some(fault) = process.overrun(Call::End)?
        {
            self.confirm(fault, None)?;
        }
        Ok(())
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
fn fault_in(
    response: Answer<Response>,
    (call, notice): (Call, Option<Call>),
) -> Result<Fault, HostError> {
    let mut fault = match response.map_err(|failure| *failure) {
        // Whatever the worker claims, a call that returned can only have panicked.
        Ok(Response::Failed(fault)) => Fault { kind: FaultKind::Panic, ..*fault },
        Ok(Response::Unfit(unfit)) => Fault::new(FaultKind::Crash, Call::Load, &unfit.to_string()),
        Ok(_) => broke_protocol(call),
        Err(blame) => blame.of_entry()?,
    };
    // A failure in a notice rewinds the game, so a worker cannot claim one that it was not sent.
    if matches!(fault.call, Call::Notice(_)) && Some(fault.call) != notice {
        fault.call = Call::Act;
    }
    Ok(fault)
}

impl Player for Remote<'_> {
    fn begin(&mut self, game: &dyn Match, seat: Seat) -> Answer<()> {
        (self.seat, self.turn, self.view_sent, self.notice) =
            (Some(seat), game.turns(), None, None);
        self.history.clear();
        self.sharing = match (&self.bout, &self.solo.process) {
            (Some((shared, _)), _) if shared.is_warm() => Sharing::EarlierGames,
            (Some(_), _) => Sharing::Lockstep,
            _ if self.has_value || self.solo.spec.program.is_debugged() => Sharing::Requested,
            (None, Some(_)) => Sharing::EarlierGames,
            (None, None) => Sharing::Nothing,
        };
        self.has_value = true;
        if let Some(process) = &self.solo.process {
            process.restart_meter();
        }
        let system_seed = game.system_seed(seat).into();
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

    fn look(&mut self, game: &dyn Match, seat: Seat) -> Answer<()> {
        self.turn = game.turns();
        self.post(Order::Act, |mark, frame| game.write_view(seat, mark, frame))
    }

    fn act(&mut self, game: &dyn Match, seat: Seat) -> Answer<u32> {
        if !self.is_waiting {
            self.look(game, seat)?;
        }
        let code = self.answer(|response| match response {
            Response::Action(code) => Some(code),
            _ => None,
        })?;
        self.history.chosen.push(code);
        Ok(code)
    }

    fn appeal(&mut self, fault: Fault) -> Answer<u32> {
        let illegal = self.history.chosen.pop();
        let Response::Action(code) = self.confirm(fault, illegal)? else {
            return Err(broke_protocol(Call::Act).into());
        };
        self.history.chosen.push(code);
        Ok(code)
    }

    fn notify(&mut self, notice: Notice) -> Answer<()> {
        self.notice = Some(notice);
        Ok(())
    }

    fn settle(&mut self) -> Answer<()> {
        if self.notice.is_some() { self.order(Order::Settle) } else { Ok(()) }
    }

    fn end(&mut self, game: &dyn Match, scores: [i32; 2], plays_again: bool) -> Answer<()> {
        let Some(seat) = self.seat else { return Ok(()) };
        self.turn = self.turn.max(game.turns());
        self.has_ended = true;
        self.order(Order::End { seat, scores, plays_again })?;
        self.check_time()?;
        if plays_again {
            self.seat = None;
        }
        Ok(())
    }

    fn dialect(&self) -> Option<Dialect> {
        self.class.map(|(_, dialect)| dialect)
    }

    fn report(&mut self) -> Participant {
        // If its next game ends before it gives a name, this one's must not stand in.
        let nameless = Participant::named(&self.participant.entry);
        let mut participant = std::mem::replace(&mut self.participant, nameless);
        (participant.class, participant.language) =
            self.class.map(|(class, dialect)| (class.clone(), dialect.language)).unzip();
        // After an illegal move its game has had no end, at which a bout's worker looks for printing.
        let was_cut_short = self.bout.is_some() && self.seat.is_some() && !self.has_ended;
        if was_cut_short && self.order(Order::Settle).is_err() {
            log::warn!("cannot tell what {} printed", participant.entry);
        }
        if let Some((shared, game)) = &self.bout {
            participant.cpu_us = shared.cpu_for(*game, self.requests_made).as_micros() as u64;
        }
        self.solo.hand_to(&mut participant);
        if self.seat.take().is_some() {
            (self.requests_made, self.has_value) = (0, false);
            self.solo.process.take_if(|process| !process.start_afresh());
        }
        if let (Some(shared), Some(_)) = (self.former_bout.take(), &self.solo.process) {
            shared.swap_substitute(self.solo.process.take());
        }
        participant
    }
}
