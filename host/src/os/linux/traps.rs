//! What happens when the filter stops a call. The kernel never runs it: this handler makes up a
//! harmless answer for the few that honest code makes, and ends the worker for the rest.
//!
//! Nothing here is a defence. An entry that subverts the handler still cannot make the call.
#![allow(unsafe_code)]

use std::ffi::{c_char, c_int, c_void};
use std::os::fd::RawFd;
use std::sync::Mutex;
use std::sync::atomic::AtomicI32;
use std::sync::atomic::Ordering::Relaxed;

use nix::sys::signal::Signal;
use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

use super::crashes;
use crate::worker::journal::{LastWords};

const NO_LIBRARY: RawFd = -1;

/// The entry's library, until the loader has asked for it.
static LIBRARY: AtomicI32 = AtomicI32::new(NO_LIBRARY);

static RANDOMNESS: Mutex<Option<ChaCha8Rng>> = Mutex::new(None);

pub(super) fn install(library: Option<RawFd>) -> nix::Result<()> {
    LIBRARY.store(library.unwrap_or(NO_LIBRARY), Relaxed);
    crashes::handle(Signal::SIGSYS, on_trap)
}

/// Starts the stream from which requests for system randomness are answered.
pub fn seed_randomness(seed: [u8; 32]) {
    if let Ok(mut randomness) = RANDOMNESS.lock() {
        *randomness = Some(ChaCha8Rng::from_seed(seed));
    }
}

extern "C" fn on_trap(_: c_int, _: *mut libc::siginfo_t, state: *mut c_void) {
    // SAFETY: the kernel passes a valid context to a handler that is installed with SA_SIGINFO.
    let registers = unsafe { &mut (*state.cast::<libc::ucontext_t>()).uc_mcontext.gregs };
    let number = registers[libc::REG_RAX as usize];
    let arguments = [libc::REG_RDI, libc::REG_RSI, libc::REG_RDX, libc::REG_R10].map(|at| registers[at as usize]);
    // SAFETY: these are the arguments of a call that the entry made. If its pointers are bad, the
    // worker crashes, which is the entry's own fault.
    match unsafe { answer(number, arguments) } {
        Ok(result) => registers[libc::REG_RAX as usize] = result,
        Err(words) => crashes::die(words),
    }
}

/// # Safety
///
/// The arguments must be valid for the system call `number`.
unsafe fn answer(number: i64, [first, second, third, fourth]: [i64; 4]) -> Result<i64, LastWords> {
    let forbidden = Err(LastWords::Forbidden(number));
    let error = |code: c_int| Ok(-i64::from(code));
    // SAFETY: every pointer is used as the call itself would use it.
    unsafe {
        match number {
            // The loader's one request for a file is for the entry itself.
            libc::SYS_open | libc::SYS_openat => match LIBRARY.swap(NO_LIBRARY, Relaxed) {
                NO_LIBRARY => forbidden,
                library => Ok(library.into()),
            },
            // Some versions of glibc spell `fstat` so.
            libc::SYS_newfstatat
                if fourth as c_int & libc::AT_EMPTY_PATH != 0 && (second == 0 || *(second as *const c_char) == 0) =>
            {
                match libc::syscall(libc::SYS_fstat, first, third) {
                    0 => Ok(0),
                    _ => error(libc::EBADF),
                }
            }
            // Since 2.41 glibc keeps a generator of its own in such a page, which the seed would not
            // reach. Told that the kernel has none, it makes the system call.
            libc::SYS_mmap if fourth as c_int & libc::MAP_TYPE == libc::MAP_DROPPABLE => error(libc::EINVAL),
            libc::SYS_getrandom if second == 0 => Ok(0),
            libc::SYS_getrandom => match RANDOMNESS.try_lock().as_deref_mut() {
                Ok(Some(rng)) => {
                    rng.fill_bytes(std::slice::from_raw_parts_mut(first as *mut u8, second as usize));
                    Ok(second)
                }
                _ => forbidden,
            },
            // Pretending keeps these handlers in place and unblocked, so a verdict can name the call.
            libc::SYS_rt_sigprocmask | libc::SYS_rt_sigaction => {
                if third != 0 {
                    let old_bytes = if number == libc::SYS_rt_sigaction { 32 } else { 8 };
                    (third as *mut u8).write_bytes(0, old_bytes);
                }
                Ok(0)
            }
            // Rust asks for the folder to shorten a backtrace's paths.
            libc::SYS_getcwd => error(libc::ENOENT),
            // Libraries ask whether the output is a terminal before they colour it.
            libc::SYS_ioctl if matches!(u64::from(second as u32), libc::TCGETS | libc::TCGETS2 | libc::TIOCGWINSZ) => {
                error(libc::ENOTTY)
            }
            // glibc then tries `clone`, whose flags tell a thread from a process.
            libc::SYS_clone3 => error(libc::ENOSYS),
            libc::SYS_clone if first & i64::from(libc::CLONE_THREAD) != 0 => Err(LastWords::StartedThread),
            _ => forbidden,
        }
    }
}
