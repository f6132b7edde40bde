//! What happens when the filter stops a call. The kernel never runs it: this handler gives the
//! [answer](super::answers) that honest code needs, or ends the worker.
//!
//! Nothing here is a defence. An entry that subverts the handler still cannot make the call.
#![allow(unsafe_code)]

use std::ffi::{c_int, c_void};

use nix::sys::signal::Signal;

use super::answers::{self, Answer};
use super::crashes;
use super::processor::Registers;
use crate::os::LastWords;

pub(super) fn install() -> nix::Result<()> {
    crashes::handle(Signal::SIGSYS, on_trap)
}

extern "C" fn on_trap(_: c_int, info: *mut libc::siginfo_t, state: *mut c_void) {
    // SAFETY: the kernel passes valid structures.
    let (sender, mut registers) = unsafe { (crashes::sender(info), Registers::of(state)) };
    if sender.is_some() {
        return;
    }
    crashes::worker().notes.notice_refusal();
    let number = registers.call();
    // SAFETY: these are the arguments of a call that the entry made. If its pointers are bad, the
    // worker crashes, which is the entry's own fault.
    match unsafe { answers::answer(number, registers.arguments()) } {
        Answer::Return(result) => *registers.result() = result,
        Answer::Forbidden => crashes::die(Some(LastWords::Forbidden(number)), 1),
        Answer::NoThreads => crashes::die(Some(LastWords::StartedThread), 1),
        Answer::Exit(status) => crashes::die(None, status),
    }
}
