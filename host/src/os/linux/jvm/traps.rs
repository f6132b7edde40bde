//! What happens when a JVM's filter stops a call. The kernel never runs it.
//!
//! A JVM makes calls of its own, and an entry must never lose for those. So only an attempt at
//! something that is plainly forbidden, on the entry's thread, forfeits. Any other gets an error.
#![allow(unsafe_code)]

use std::ffi::{c_int, c_void};
use std::sync::atomic::AtomicI32;
use std::sync::atomic::Ordering::Relaxed;

use nix::sys::signal::Signal;
use nix::unistd::gettid;

use super::jdk_files;
use crate::os::LastWords;
use crate::os::system::answers::{self, Answer};
use crate::os::system::processor::{Registers, call_name};
use crate::os::system::{crashes, forbidden};

static ENTRY_THREAD: AtomicI32 = AtomicI32::new(0);

pub(super) fn install() -> nix::Result<()> {
    ENTRY_THREAD.store(gettid().as_raw(), Relaxed);
    crashes::handle(Signal::SIGSYS, on_trap)
}

extern "C" fn on_trap(_: c_int, info: *mut libc::siginfo_t, state: *mut c_void) {
    // SAFETY: the kernel passes valid structures.
    let (sender, mut registers) = unsafe { (crashes::sender(info), Registers::of(state)) };
    if sender.is_some() {
        return;
    }
    let (number, arguments) = (registers.call(), registers.arguments());
    let name = call_name(number).unwrap_or_default();
    // SAFETY: these are the arguments of a call that was made. If its pointers are bad, the worker
    // crashes, which is the entry's own fault.
    let answer = unsafe {
        jdk_files::answer(name, arguments).unwrap_or_else(|| answers::answer(number, arguments))
    };
    let forfeits = gettid().as_raw() == ENTRY_THREAD.load(Relaxed);
    *registers.result() = match answer {
        Answer::Return(result) => result,
        Answer::NoThreads if forfeits => crashes::die(Some(LastWords::StartedThread), 1),
        Answer::Forbidden if forfeits && forbidden::intent(name).is_some() => {
            crashes::die(Some(LastWords::Forbidden(number)), 1)
        }
        _ => -i64::from(libc::ENOSYS),
    };
}
