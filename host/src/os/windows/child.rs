//! A process that has been started, and ending it.
#![allow(unsafe_code)]

use std::os::windows::io::{AsRawHandle, HandleOrNull, IntoRawHandle, OwnedHandle, RawHandle};
use std::{io, ptr};

use windows_sys::Win32::Foundation::{CloseHandle, WAIT_OBJECT_0, WAIT_TIMEOUT};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation,
    SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::Threading::{
    GetCurrentProcess, GetExitCodeProcess, INFINITE, TerminateProcess, WaitForSingleObject,
};

use super::Signal;
use super::facts::checked;
use crate::os::{Confinement, Ending};

/// A child, in a job that holds whatever it starts and that ends with the host. Once it is reaped,
/// its handles may be another's.
#[derive(Clone, Copy, Debug)]
pub struct ProcessId {
    pub(super) process: RawHandle,
    job: RawHandle,
}

// SAFETY: any thread may use a handle.
unsafe impl Send for ProcessId {}
// SAFETY: the same.
unsafe impl Sync for ProcessId {}

impl ProcessId {
    pub(in crate::os) fn of(mut child: std::process::Child) -> io::Result<Self> {
        match job_for(&child) {
            Ok(job) => Ok(Self { process: child.into_raw_handle(), job: job.into_raw_handle() }),
            Err(error) => child.kill().and(Err(error)),
        }
    }

    /// Ends a worker. There is no way to ask it.
    pub fn ask_to_end(self) {
        self.kill();
    }

    /// Ends it, and whatever it has started.
    pub fn kill(self) {
        // SAFETY: the handle is open until the process is reaped.
        unsafe { TerminateJobObject(self.job, Signal::KILL.0 as u32) };
    }

    /// Waits until it has ended, and leaves it unreaped.
    pub fn wait_for_exit(self) -> io::Result<()> {
        self.ends_within(INFINITE).map(drop)
    }

    /// Whether it has ended. It stays unreaped.
    pub(in crate::os) fn has_ended(self) -> io::Result<bool> {
        self.ends_within(0)
    }

    pub(super) fn ends_within(self, milliseconds: u32) -> io::Result<bool> {
        // SAFETY: the handle is open until the process is reaped.
        match unsafe { WaitForSingleObject(self.process, milliseconds) } {
            WAIT_OBJECT_0 => Ok(true),
            WAIT_TIMEOUT => Ok(false),
            _ => Err(io::Error::last_os_error()),
        }
    }

    /// Waits until it has ended, and says how.
    pub fn reap(self) -> io::Result<Ending> {
        let code = self.reap_code()?;
        Ok(Signal::of_exit(code).map_or(Ending::Exited(code as i32), Ending::Signaled))
    }

    pub(super) fn reap_code(self) -> io::Result<u32> {
        self.wait_for_exit()?;
        let mut code = 0;
        // SAFETY: both handles are open, and nothing uses them after this.
        unsafe {
            checked(GetExitCodeProcess(self.process, &raw mut code))?;
            CloseHandle(self.process);
            CloseHandle(self.job);
        }
        Ok(code)
    }
}

fn job_for(child: &std::process::Child) -> io::Result<OwnedHandle> {
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    let (kind, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
    // SAFETY: the new handle is ours alone, and the limits are of the kind and size that are given.
    unsafe {
        let job = HandleOrNull::from_raw_handle(CreateJobObjectW(ptr::null(), ptr::null()));
        let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
        let handle = job.as_raw_handle();
        checked(SetInformationJobObject(handle, kind, (&raw const limits).cast(), size))?;
        checked(AssignProcessToJobObject(handle, child.as_raw_handle()))?;
        Ok(job)
    }
}

/// No limit is set here, and the worker's job already ends it with its host.
#[expect(clippy::unnecessary_wraps, reason = "as on a Unix")]
pub fn limit(_: &Confinement) -> io::Result<()> {
    Ok(())
}

/// Ends the process without running destructors or exit handlers.
pub fn exit_now(status: i32) -> ! {
    loop {
        // SAFETY: the call has no preconditions, and does not return.
        unsafe { TerminateProcess(GetCurrentProcess(), status as u32) };
    }
}
