//! Clocks.
#![allow(unsafe_code)]

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use windows_sys::Win32::Foundation::{FILETIME, HANDLE};
use windows_sys::Win32::System::Threading::{
    GetCurrentProcess, GetCurrentThread, GetProcessTimes, GetThreadTimes,
};
use windows_sys::core::BOOL;

type Time = *mut FILETIME;
type GetTimes = unsafe extern "system" fn(HANDLE, Time, Time, Time, Time) -> BOOL;

/// What this process has used, in all its threads.
pub fn process_cpu_time() -> Duration {
    // SAFETY: the call has no preconditions.
    cpu_time_of(unsafe { GetCurrentProcess() })
}

/// What the calling thread has used.
pub fn thread_cpu_time() -> Duration {
    // SAFETY: the call has no preconditions.
    cpu_time(GetThreadTimes, unsafe { GetCurrentThread() })
}

/// What a process has used.
pub(super) fn cpu_time_of(process: HANDLE) -> Duration {
    cpu_time(GetProcessTimes, process)
}

fn cpu_time(get: GetTimes, handle: HANDLE) -> Duration {
    let mut times = [FILETIME::default(); 4];
    let [created, ended, kernel, user] = times.each_mut();
    // SAFETY: all four are writable, and stay zero if the handle is no good.
    unsafe { get(handle, created, ended, kernel, user) };
    let ticks =
        |time: &FILETIME| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
    Duration::from_nanos(100 * (ticks(kernel) + ticks(user)))
}

/// The time since this was first asked.
pub fn steady_time() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}
