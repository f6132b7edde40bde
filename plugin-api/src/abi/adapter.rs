//! The half of a Rust entry's function table that is the same for every game.

use std::ffi::{CString, c_char};
use std::io::{self, Write};
use std::ptr;

use super::guard::{c_string, guarded, take_failure};
use super::{ABI_VERSION, Instance, Lifecycle, Table};

/// An author's type, with whatever the boundary keeps beside it.
pub(super) trait Adapter: Default {
    fn name(&self) -> String;
}

#[derive(Default)]
struct Held<A> {
    adapter: A,
    name: CString,
}

pub(super) const fn lifecycle<A: Adapter, T: Table>() -> Lifecycle {
    Lifecycle {
        version: ABI_VERSION,
        size: size_of::<T>() as u32,
        create: Some(create::<A>),
        destroy: Some(destroy::<A>),
        name: Some(name::<A>),
        take_failure: Some(take_failure),
        flush: Some(flush),
    }
}

/// Runs `call` on the state behind `instance`, and gives `None` if it panics.
///
/// # Safety
///
/// `instance` must be alive, come from the `create` of the same `A`, and be in no other call.
#[inline]
pub(super) unsafe fn with<A, R>(
    instance: *mut Instance,
    call: impl FnOnce(&mut A) -> R,
) -> Option<R> {
    // SAFETY: the caller's promise makes this the only reference to a live `Held<A>`.
    let held = unsafe { &mut *instance.cast::<Held<A>>() };
    guarded(|| call(&mut held.adapter))
}

extern "C" fn create<A: Adapter>() -> *mut Instance {
    guarded(Box::<Held<A>>::default).map_or(ptr::null_mut(), |held| Box::into_raw(held).cast())
}

unsafe extern "C" fn destroy<A>(instance: *mut Instance) {
    // SAFETY: the host destroys what `create` returned, and does so once.
    let held = unsafe { Box::from_raw(instance.cast::<Held<A>>()) };
    guarded(|| drop(held));
}

unsafe extern "C" fn name<A: Adapter>(instance: *mut Instance) -> *const c_char {
    // SAFETY: the host passes what `create` returned, in one call at a time.
    let held = unsafe { &mut *instance.cast::<Held<A>>() };
    held.name = c_string(&guarded(|| held.adapter.name()).unwrap_or_default());
    held.name.as_ptr()
}

extern "C" fn flush() {
    // Printing that cannot be written is dropped: it must not change the game.
    guarded(|| io::stdout().flush().ok());
}
