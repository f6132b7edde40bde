//! Calls with which a process asks about itself. They get the same answers on every machine.

use std::ffi::{c_char, c_int};

use libc::{EINVAL, ENOSYS};

use super::answer::{Answer, Arguments, DONE, call, error};
use crate::os::system::crashes::worker;

/// The user and the group that a worker is told that it has.
pub const NOBODY: u32 = 65534;

/// The size of the kernel's set of signals, and of its `sigaction`.
const SIGNAL_SET_BYTES: usize = 8;
const SIGNAL_ACTION_BYTES: usize = 32;

/// # Safety
///
/// The arguments must be valid for the call.
pub(super) unsafe fn answer(name: &str, arguments: Arguments) -> Option<Answer> {
    let [first, second, third, fourth, ..] = arguments;
    let is_own = |id: i64| worker().is(id as c_int);
    // SAFETY: the caller's promise.
    Some(unsafe {
        match name {
            // Pretending keeps the worker's handlers in place and unblocked, so they can name a fault.
            "rt_sigaction" => zeroed(third, SIGNAL_ACTION_BYTES),
            "rt_sigprocmask" => zeroed(third, SIGNAL_SET_BYTES),
            "rt_sigpending" => zeroed(first, SIGNAL_SET_BYTES),
            "sigaltstack" => zeroed(second, size_of::<libc::stack_t>()),
            // These only cancel a timer, and it has none.
            "alarm" if first as c_int == 0 => DONE,
            "setitimer" if second == 0 || (second as *const [i64; 4]).read()[2..] == [0, 0] => {
                zeroed(third, size_of::<libc::itimerval>())
            }
            // Signal 0 only asks whether the process exists.
            "kill" if first as c_int == worker().id && second == 0 => DONE,
            "tgkill" if is_own(first) && is_own(second) && third == 0 => DONE,

            "getresuid" | "getresgid" => {
                for id in [first, second, third] {
                    (id as *mut u32).write(NOBODY);
                }
                DONE
            }
            "getpgid" | "getsid" if is_own(first) => Answer::Return(1),
            "uname" => name_the_system(first as *mut libc::utsname),
            "times" => times(first as *mut libc::tms),
            "getrlimit" => limit(first, second),
            "prlimit64" if is_own(first) && third == 0 => limit(second, fourth),

            "sched_getaffinity" if is_own(first) => one_processor(third, second as u32 as usize),
            "sched_getscheduler" if is_own(first) => Answer::Return(libc::SCHED_OTHER.into()),
            "sched_getparam" if is_own(first) => zeroed(second, size_of::<libc::sched_param>()),
            "sched_getattr" | "sched_rr_get_interval" if is_own(first) => error(ENOSYS),
            // The kernel's 20 is a niceness of 0.
            "getpriority" if is_own(second) => Answer::Return(20),
            "prctl" => match first as c_int {
                libc::PR_GET_NAME => zeroed(second, 16),
                libc::PR_SET_NAME | libc::PR_SET_VMA => DONE,
                libc::PR_GET_DUMPABLE | libc::PR_GET_TIMERSLACK | PR_GET_AUXV => error(EINVAL),
                _ => return None,
            },

            "clock_gettime" => clock(libc::SYS_clock_gettime, first as c_int, second)?,
            "clock_getres" => clock(libc::SYS_clock_getres, first as c_int, second)?,
            _ => return None,
        }
    })
}

const PR_GET_AUXV: c_int = 0x4155_5856;

unsafe fn zeroed(pointer: i64, length: usize) -> Answer {
    if pointer != 0 {
        // SAFETY: the caller passes a buffer of this length.
        unsafe { (pointer as *mut u8).write_bytes(0, length) };
    }
    DONE
}

unsafe fn one_processor(set: i64, length: usize) -> Answer {
    const WORD: usize = size_of::<u64>();
    if length < WORD {
        return error(EINVAL);
    }
    // SAFETY: the caller passes a buffer of this length. libc clears what lies past the answer.
    unsafe { (set as *mut u64).write_unaligned(1) };
    Answer::Return(WORD as i64)
}

unsafe fn name_the_system(name: *mut libc::utsname) -> Answer {
    // SAFETY: the caller passes such a structure, for which zeros are valid.
    let name = unsafe {
        name.write_bytes(0, 1);
        &mut *name
    };
    for (field, text) in [
        (&mut name.sysname, "Linux"),
        (&mut name.nodename, "joust"),
        (&mut name.release, "6.0.0"),
        (&mut name.machine, std::env::consts::ARCH),
    ] {
        for (place, byte) in field.iter_mut().zip(text.bytes()) {
            *place = byte as c_char;
        }
    }
    DONE
}

/// All CPU time counts as the user's, in the kernel's hundredths of a second.
unsafe fn times(used: *mut libc::tms) -> Answer {
    let ticks = |clock| (super::waiting::now(clock).as_millis() / 10) as libc::clock_t;
    if !used.is_null() {
        let tms_utime = ticks(libc::CLOCK_PROCESS_CPUTIME_ID);
        // SAFETY: the caller passes such a structure.
        unsafe { used.write(libc::tms { tms_utime, tms_stime: 0, tms_cutime: 0, tms_cstime: 0 }) };
    }
    Answer::Return(ticks(libc::CLOCK_MONOTONIC))
}

/// The documented limits, and not whatever else the worker inherited.
unsafe fn limit(resource: i64, limit: i64) -> Answer {
    let most = match resource as u32 {
        libc::RLIMIT_STACK => super::super::memory::STACK_BYTES,
        libc::RLIMIT_AS | libc::RLIMIT_DATA => worker().memory_limit,
        libc::RLIMIT_NOFILE => 1024,
        _ => libc::RLIM_INFINITY,
    };
    if limit != 0 {
        // SAFETY: the caller passes a soft and a hard limit to fill in.
        unsafe { (limit as *mut [u64; 2]).write([most; 2]) };
    }
    DONE
}

/// A clock that the filter does not know. A negative one is the CPU time of the process that its
/// upper bits name, which is forbidden unless that is this one.
unsafe fn clock(number: libc::c_long, clock: c_int, time: i64) -> Option<Answer> {
    if clock >= 0 {
        return Some(error(EINVAL));
    }
    if !worker().is(!(clock >> 3)) {
        return None;
    }
    // SAFETY: the caller passes a time to fill in.
    Some(Answer::Return(unsafe { call(number, [libc::CLOCK_PROCESS_CPUTIME_ID.into(), time]) }))
}
