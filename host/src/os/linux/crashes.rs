//! Signal handlers that note why a worker is dying.
#![allow(unsafe_code)]

use std::ffi::{c_int, c_void};
use std::num::NonZeroUsize;
use std::sync::OnceLock;

use nix::errno::Errno;
use nix::sys::mman::{MapFlags, ProtFlags, mmap_anonymous};
use nix::sys::signal::{SaFlags, SigAction, SigHandler, SigSet, Signal, sigaction};

use crate::os::{exit_now};
use crate::worker::journal::{LastWords, Notes};

/// The signals that an entry's own mistakes raise, and the only ones that it may send itself.
pub(super) const CRASH_SIGNALS: [Signal; 6] =
    [Signal::SIGSEGV, Signal::SIGBUS, Signal::SIGILL, Signal::SIGFPE, Signal::SIGTRAP, Signal::SIGABRT];

const HANDLER_STACK_BYTES: NonZeroUsize = NonZeroUsize::new(128 << 10).unwrap();

/// How far below the stack pointer a fault still counts as the stack's.
const STACK_SLACK: usize = 64 << 10;

pub(super) type Handler = extern "C" fn(c_int, *mut libc::siginfo_t, *mut c_void);

struct Context {
    notes: Notes,
    /// An address near the top of the stack.
    stack_top: usize,
}

static CONTEXT: OnceLock<Context> = OnceLock::new();

pub(super) fn install(notes: Notes) -> nix::Result<()> {
    CONTEXT.get_or_init(|| Context { notes, stack_top: (&raw const notes).addr() });
    // SAFETY: the new mapping is used only as the handlers' stack, and is never unmapped.
    unsafe {
        let access = ProtFlags::PROT_READ | ProtFlags::PROT_WRITE;
        let memory = mmap_anonymous(None, HANDLER_STACK_BYTES, access, MapFlags::MAP_PRIVATE)?;
        let stack = libc::stack_t { ss_sp: memory.as_ptr(), ss_flags: 0, ss_size: HANDLER_STACK_BYTES.get() };
        Errno::result(libc::sigaltstack(&raw const stack, std::ptr::null_mut()))?;
    }
    CRASH_SIGNALS.into_iter().try_for_each(|signal| handle(signal, on_crash))
}

/// Installs a handler that runs on the handlers' own stack, since the entry's may be full.
pub(super) fn handle(signal: Signal, handler: Handler) -> nix::Result<()> {
    let action = SigAction::new(SigHandler::SigAction(handler), SaFlags::SA_ONSTACK, SigSet::empty());
    // SAFETY: the handlers in this module and in `traps` allocate nothing and wait for no lock.
    unsafe { sigaction(signal, &action) }.map(drop)
}

pub(super) fn die(words: LastWords) -> ! {
    if let Some(context) = CONTEXT.get() {
        context.notes.leave_last_words(words);
    }
    exit_now(1)
}

extern "C" fn on_crash(signal: c_int, info: *mut libc::siginfo_t, state: *mut c_void) {
    // SAFETY: the kernel passes valid structures to a handler that is installed with SA_SIGINFO.
    let (address, stack_pointer) = unsafe {
        let registers = &(*state.cast::<libc::ucontext_t>()).uc_mcontext.gregs;
        ((*info).si_addr().addr(), registers[libc::REG_RSP as usize] as usize)
    };
    let stack = stack_pointer.saturating_sub(STACK_SLACK)..CONTEXT.get().map_or(0, |context| context.stack_top);
    die(if signal == libc::SIGSEGV && stack.contains(&address) {
        LastWords::StackOverflow
    } else if matches!(signal, libc::SIGSEGV | libc::SIGABRT) && Errno::last() == Errno::ENOMEM {
        // After a refused allocation Rust and C++ abort, and C follows the null pointer.
        LastWords::OutOfMemory
    } else {
        LastWords::Signal(signal)
    })
}
