//! Signal handlers that note why a worker is dying.
#![allow(unsafe_code)]

use std::ffi::{c_int, c_void};
use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use nix::errno::Errno;
use nix::sys::mman::{MapFlags, ProtFlags, mmap_anonymous};
use nix::sys::signal::{SaFlags, SigAction, SigHandler, SigSet, Signal, sigaction};

use super::fork_server::COPIED_FROM;
use super::memory::STACK_BYTES;
use super::processor::Registers;
use crate::os::{self, Confinement, LastWords, Notes};

/// The signals that an entry's own mistakes raise, and the only ones that it may send itself.
pub(super) const CRASH_SIGNALS: [Signal; 6] = [
    Signal::SIGSEGV,
    Signal::SIGBUS,
    Signal::SIGILL,
    Signal::SIGFPE,
    Signal::SIGTRAP,
    Signal::SIGABRT,
];

/// What the host sends a worker whose time is up.
pub const LAST_CALL: Signal = Signal::SIGABRT;

const HANDLER_STACK_BYTES: NonZeroUsize = NonZeroUsize::new(128 << 10).unwrap();

/// How far below the stack pointer a fault still counts as the stack's.
const STACK_SLACK: usize = 64 << 10;

/// A stack that stops growing before this depth has run into the memory limit, and not its own.
const NEARLY_FULL_STACK: usize = STACK_BYTES as usize * 7 / 8;

pub(super) type Handler = extern "C" fn(c_int, *mut libc::siginfo_t, *mut c_void);

/// What the handlers know of their worker.
pub(super) struct Worker {
    pub notes: Notes,
    pub id: libc::pid_t,
    pub time_limit: Duration,
    pub memory_limit: u64,
    pub is_filtered: bool,
    host: libc::pid_t,
    /// An address near the top of the stack.
    stack_top: usize,
}

impl Worker {
    /// Whether a process or thread id in a call means this worker.
    pub fn is(&self, id: libc::pid_t) -> bool {
        id == 0 || id == self.id || COPIED_FROM.get() == Some(&id)
    }
}

static WORKER: OnceLock<Worker> = OnceLock::new();

pub(super) fn worker() -> &'static Worker {
    WORKER.get().unwrap_or_else(|| os::exit_now(1))
}

pub(super) fn install(confinement: &Confinement, notes: Notes) -> nix::Result<()> {
    WORKER.get_or_init(|| Worker {
        notes,
        id: std::process::id() as _,
        time_limit: confinement.time,
        memory_limit: confinement.memory_bytes,
        is_filtered: confinement.filtered,
        host: confinement.host as _,
        stack_top: (&raw const notes).addr(),
    });
    // SAFETY: the new mapping is used only as the handlers' stack, and is never unmapped.
    unsafe {
        let access = ProtFlags::PROT_READ | ProtFlags::PROT_WRITE;
        let memory = mmap_anonymous(None, HANDLER_STACK_BYTES, access, MapFlags::MAP_PRIVATE)?;
        let stack = libc::stack_t {
            ss_sp: memory.as_ptr(),
            ss_flags: 0,
            ss_size: HANDLER_STACK_BYTES.get(),
        };
        Errno::result(libc::sigaltstack(&raw const stack, std::ptr::null_mut()))?;
    }
    handle(Signal::SIGXFSZ, on_full_journal)?;
    CRASH_SIGNALS.into_iter().try_for_each(|signal| handle(signal, on_crash))
}

/// Installs a handler that runs on the handlers' own stack, since the entry's may be full.
pub(super) fn handle(signal: Signal, handler: Handler) -> nix::Result<()> {
    let flags = SaFlags::SA_ONSTACK | SaFlags::SA_NODEFER | SaFlags::SA_RESTART;
    let action = SigAction::new(SigHandler::SigAction(handler), flags, SigSet::empty());
    // SAFETY: a handler allocates nothing and waits for no lock, unless the worker is dying anyway.
    unsafe { sigaction(signal, &action) }.map(drop)
}

/// Ends the worker with `status`, after one try at writing out what the entry has printed. If that
/// try crashes, the first words stand.
pub(super) fn die(words: Option<LastWords>, status: c_int) -> ! {
    static IS_DYING: AtomicBool = AtomicBool::new(false);
    if !IS_DYING.swap(true, Relaxed) {
        if let Some(words) = words {
            worker().notes.leave_last_words(words);
        }
        os::flush_printing();
    }
    // The filter traps `exit_group`, so that it comes here. There is only this thread to end.
    if worker().is_filtered {
        // SAFETY: the call has no preconditions.
        unsafe { libc::syscall(libc::SYS_exit, status) };
    }
    os::exit_now(status)
}

/// The process that sent a signal, unless the kernel raised it.
///
/// # Safety
///
/// `info` must be the second argument of a running handler.
pub(super) unsafe fn sender(info: *mut libc::siginfo_t) -> Option<libc::pid_t> {
    // SAFETY: the caller's promise, and a signal with such a code has a sender.
    unsafe { ((*info).si_code <= libc::SI_USER).then(|| (*info).si_pid()) }
}

extern "C" fn on_crash(signal: c_int, info: *mut libc::siginfo_t, state: *mut c_void) {
    // SAFETY: the kernel passes valid structures.
    let (sender, address, stack_pointer) =
        unsafe { (sender(info), (*info).si_addr().addr(), Registers::of(state).stack_pointer()) };
    let worker = worker();
    // A stranger's signal is not the entry's crash.
    if sender.is_some_and(|sender| sender != worker.id && sender != worker.host) {
        return;
    }
    let stack = stack_pointer.saturating_sub(STACK_SLACK)..worker.stack_top;
    let words = if signal != libc::SIGSEGV || sender.is_some() || !stack.contains(&address) {
        LastWords::Signal(os::Signal(signal))
    } else if worker.stack_top - address < NEARLY_FULL_STACK {
        LastWords::OutOfMemory
    } else {
        LastWords::StackOverflow
    };
    die(Some(words), 1)
}

/// Drops printing for which there is no room. Were the write to fail, Rust's `println!` would panic.
extern "C" fn on_full_journal(_: c_int, _: *mut libc::siginfo_t, state: *mut c_void) {
    // SAFETY: the kernel passes a valid context.
    let mut registers = unsafe { Registers::of(state) };
    // Under the filter, `write` is the only call that can fail so, and this is its length.
    let length = registers.arguments()[2];
    if worker().is_filtered && *registers.result() == -i64::from(libc::EFBIG) {
        *registers.result() = length;
    }
}
