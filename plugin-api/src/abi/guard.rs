//! Stops a panic on the entry's side of the boundary and keeps it for the host.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::ffi::CString;
use std::panic::{self, AssertUnwindSafe};
use std::{env, ptr};

use super::{Failure, services};

thread_local! {
    static FAILED: Cell<bool> = const { Cell::new(false) };
    static MESSAGE: RefCell<CString> = RefCell::default();
    static LOCATION: RefCell<CString> = RefCell::default();
}

/// Runs `call`, and gives `None` if it panics.
#[inline]
pub(super) fn guarded<R>(call: impl FnOnce() -> R) -> Option<R> {
    // After a panic the host only asks for the message, so broken invariants are never seen.
    panic::catch_unwind(AssertUnwindSafe(call)).map_err(keep).ok()
}

/// Fails the call as a panic does, but names no line, since none of the author's is to blame.
#[cold]
pub(super) fn fail(message: String) -> ! {
    LOCATION.set(CString::default());
    panic::resume_unwind(Box::new(message))
}

#[cold]
fn keep(payload: Box<dyn Any + Send>) {
    let message = payload
        .downcast_ref::<&str>()
        .copied()
        .or_else(|| payload.downcast_ref::<String>().map(String::as_str))
        .unwrap_or("a panic without a message");
    MESSAGE.set(c_string(message));
    FAILED.set(true);
    // Dropping an unknown payload could panic again.
    std::mem::forget(payload);
}

pub(super) extern "C" fn take_failure() -> Failure {
    if !FAILED.take() {
        return Failure { message: ptr::null(), location: ptr::null() };
    }
    Failure {
        message: MESSAGE.with_borrow(|text| text.as_ptr()),
        location: LOCATION.with_borrow(|text| text.as_ptr()),
    }
}

/// Makes panics record their line, and print only a backtrace that the user has asked for. A cdylib
/// has its own copy of the standard library, so this leaves the host's hook alone.
pub(super) fn record_panic_locations() {
    // Where a panic aborts, nothing can be handed over, and the printed message is all there is.
    if cfg!(panic = "unwind") {
        let print = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            let location = info.location().map(ToString::to_string).unwrap_or_default();
            LOCATION.set(c_string(&location));
            let is_in_process = services::host().is_some_and(|host| (host.is_in_process)() != 0);
            if is_in_process && env::var_os("RUST_BACKTRACE").is_some_and(|wish| wish != "0") {
                print(info);
            }
        }));
    }
}

pub(super) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}
