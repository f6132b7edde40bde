//! A worker that plays one game at a time, with what it has printed and drawn in that game.

use std::time::Duration;

use super::WorkerSpec;
use super::diagnosis::broke_protocol;
use super::journal::Printing;
use super::process::Process;
use super::services::ServiceLog;
use super::transcript::Transcript;
use super::wire::{self, Order, Printed, Request, Response};
use crate::model::{Call, HostError, Participant};
use crate::referee::Answer;

pub struct SoloWorker<'a> {
    pub spec: WorkerSpec<'a>,
    /// It starts with the first request.
    pub process: Option<Process<'a>>,
    /// The turn of the latest request.
    turn: u32,
    transcript: Transcript,
    service_log: ServiceLog<'a>,
}

impl<'a> SoloWorker<'a> {
    pub fn new(spec: WorkerSpec<'a>) -> Self {
        let capture = spec.launcher.capture;
        Self {
            spec,
            process: None,
            turn: 0,
            transcript: Transcript::new(capture.output_bytes, capture.output_from),
            service_log: ServiceLog::new(spec.parameters, capture),
        }
    }

    /// Sends a request, and files what that printed or drew under `turn`.
    pub fn exchange(
        &mut self,
        frame: &[u8],
        number: u32,
        turn: u32,
        call: Call,
    ) -> Answer<Response> {
        let capture = self.spec.launcher.capture;
        if (capture.output_bytes > 0 || capture.drawings)
            && let Some((request @ Request { notice: Some(_), .. }, view)) = wire::open(frame)
        {
            return self.send_in_two(request, view, turn);
        }
        self.send(frame, number, turn, call)
    }

    /// A notice travels with the next turn's request. What it prints and draws belongs to its own
    /// turn, so where that is kept, it goes ahead by itself.
    fn send_in_two(&mut self, mut request: Request, view: &[u8], turn: u32) -> Answer<Response> {
        let (number, call) = (!request.number, request.order.call());
        let ahead = Request { number, notice: request.notice.take(), order: Order::Settle };
        let mut frame = Vec::new();
        wire::frame(&mut frame, &ahead, |_| {}).map_err(HostError::Worker)?;
        match self.send(&frame, number, self.turn, call)? {
            Response::Done => {}
            failure @ Response::Failed(_) => return Ok(failure),
            _ => return Err(broke_protocol(call).into()),
        }
        frame.clear();
        wire::frame(&mut frame, &request, |tail| tail.extend(view)).map_err(HostError::Worker)?;
        self.send(&frame, request.number, turn, call)
    }

    fn send(&mut self, frame: &[u8], number: u32, turn: u32, call: Call) -> Answer<Response> {
        self.turn = turn;
        let process = match &mut self.process {
            Some(process) => process,
            none => none.insert(Process::start(self.spec)?),
        };
        let response = process.exchange(frame, number, call);
        if response.is_err() {
            self.spec.parameters.note_lost_events();
        }
        if process.has_printed() {
            self.transcript.add(turn, &process.take_printing()?);
        }
        if let Some(events) = process.take_events() {
            self.service_log.record(turn, &events)?;
        }
        response
    }

    /// Files what a warm worker printed for the request of `turn`, in place of this one.
    #[inline]
    pub fn file(&mut self, turn: u32, printed: Option<Box<Printed>>) {
        let earlier = std::mem::replace(&mut self.turn, turn);
        if let Some(printed) = printed {
            self.transcript.add(earlier, &Printing::of(&printed.in_notice));
            self.transcript.add(turn, &Printing::of(&printed.in_order));
        }
    }

    /// Ends the worker, and gives the time that it took for this game.
    pub fn end(&mut self) -> Result<Duration, HostError> {
        let Some(process) = &mut self.process else { return Ok(Duration::ZERO) };
        process.end()?;
        Ok(process.meter().used())
    }

    /// Ends a game, and moves what was used, printed and drawn into `participant`.
    pub fn hand_to(&mut self, participant: &mut Participant) {
        if let Some(process) = &mut self.process {
            match process.take_printing() {
                Ok(printing) => self.transcript.add(self.turn, &printing),
                Err(error) => log::warn!("cannot read what {} printed: {error}", participant.entry),
            }
            participant.cpu_us = process.meter().cpu.as_micros() as u64;
            if self.spec.launcher.capture.peak_memory {
                participant.peak_memory = process.peak_memory();
            }
        }
        self.transcript.hand_to(participant);
        self.service_log.hand_to(participant);
    }
}
