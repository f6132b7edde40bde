//! Sleeps, and waits that have a time-out.
//!
//! On a busy machine a short sleep is mostly waiting for a core, which is free, so what it cost
//! would depend on the load. Instead the worker stays on its core, and the sleep costs exactly its
//! length in CPU time. Only a wait that would outlast the game is left to the kernel.

use std::ffi::c_int;
use std::time::Duration;

use libc::{EAGAIN, EINVAL, ENOSYS, ETIMEDOUT};

use super::answer::{Answer, Arguments, DONE, call, error};
use crate::os::system::crashes::worker;

/// # Safety
///
/// The arguments must be valid for the call.
pub(super) unsafe fn answer(name: &str, arguments: Arguments) -> Option<Answer> {
    let [first, second, third, _, fifth, _] = arguments;
    // SAFETY: the caller's promise.
    Some(unsafe {
        match name {
            "nanosleep" => sleep(time(first, NANOSECONDS)),
            "clock_nanosleep" if second as c_int & libc::TIMER_ABSTIME != 0 => {
                sleep(until(time(third, NANOSECONDS), first as c_int))
            }
            "clock_nanosleep" => sleep(time(third, NANOSECONDS)),
            "pause" | "rt_sigsuspend" => sleep(Some(Duration::MAX)),
            // Without descriptors, these are old ways to sleep.
            "poll" if second == 0 => sleep(Some(
                u64::try_from(third as c_int).map_or(Duration::MAX, Duration::from_millis),
            )),
            "ppoll" if second == 0 => sleep(time(third, NANOSECONDS)),
            "select" if first as c_int == 0 => sleep(time(fifth, MICROSECONDS)),
            "pselect6" if first as c_int == 0 => sleep(time(fifth, NANOSECONDS)),
            "poll" | "ppoll" | "select" | "pselect6" => error(EINVAL),
            "futex" => futex(arguments),
            _ => return None,
        }
    })
}

/// A clock's time, or zero if there is no such clock.
pub(super) fn now(clock: libc::clockid_t) -> Duration {
    let mut time = [0_i64; 2];
    // SAFETY: `time` has the layout of a `timespec`.
    unsafe { call(libc::SYS_clock_gettime, [clock.into(), (&raw mut time) as i64]) };
    Duration::new(time[0] as u64, time[1] as u32)
}

/// How many fractions make a second, in a `timespec` and in a `timeval`.
const NANOSECONDS: i64 = 1_000_000_000;
const MICROSECONDS: i64 = 1_000_000;

/// The time at `pointer`, if it is valid. No time means for ever.
unsafe fn time(pointer: i64, fractions: i64) -> Option<Duration> {
    if pointer == 0 {
        return Some(Duration::MAX);
    }
    // SAFETY: the caller passes seconds and their fractions.
    let [seconds, fraction] = unsafe { (pointer as *const [i64; 2]).read() };
    if seconds < 0 || !(0..fractions).contains(&fraction) {
        return None;
    }
    Some(Duration::new(seconds as u64, (fraction * (NANOSECONDS / fractions)) as u32))
}

fn until(deadline: Option<Duration>, clock: libc::clockid_t) -> Option<Duration> {
    Some(deadline?.saturating_sub(now(clock)))
}

fn sleep(time: Option<Duration>) -> Answer {
    let Some(time) = time else { return error(EINVAL) };
    if time > worker().time_limit {
        wait_for_ever();
    }
    worker().notes.nap(time);
    let end = now(libc::CLOCK_THREAD_CPUTIME_ID) + time;
    while now(libc::CLOCK_THREAD_CPUTIME_ID) < end {}
    DONE
}

fn wait_for_ever() -> ! {
    let (word, wait) = (0_u32, libc::FUTEX_WAIT | libc::FUTEX_PRIVATE_FLAG);
    loop {
        // SAFETY: the word outlives the call.
        unsafe { call(libc::SYS_futex, [(&raw const word) as i64, wait.into()]) };
    }
}

/// There is one thread, so nobody is waiting to be woken, and nobody will end a wait early.
unsafe fn futex([word, operation, expected, timeout, ..]: Arguments) -> Answer {
    let is_real_time = operation as c_int & libc::FUTEX_CLOCK_REALTIME != 0;
    let clock = if is_real_time { libc::CLOCK_REALTIME } else { libc::CLOCK_MONOTONIC };
    // SAFETY: the caller passes a word and, for a wait, a time or none.
    let time = unsafe {
        match operation as c_int & libc::FUTEX_CMD_MASK {
            libc::FUTEX_WAKE | libc::FUTEX_WAKE_BITSET => return DONE,
            libc::FUTEX_WAIT | libc::FUTEX_WAIT_BITSET
                if (word as *const u32).read() != expected as u32 =>
            {
                return error(EAGAIN);
            }
            libc::FUTEX_WAIT => time(timeout, NANOSECONDS),
            libc::FUTEX_WAIT_BITSET => until(time(timeout, NANOSECONDS), clock),
            _ => return error(ENOSYS),
        }
    };
    match sleep(time) {
        Answer::Return(0) => error(ETIMEDOUT),
        invalid => invalid,
    }
}
