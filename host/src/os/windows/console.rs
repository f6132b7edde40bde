//! The standard streams.
#![allow(unsafe_code)]

use std::ffi::c_int;
use std::fs::File;
use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle, BorrowedHandle, IntoRawHandle};

use windows_sys::Win32::System::Console::{
    ENABLE_VIRTUAL_TERMINAL_PROCESSING, GetConsoleMode, STD_HANDLE, STD_OUTPUT_HANDLE,
    SetConsoleMode, SetConsoleOutputCP, SetStdHandle,
};

use super::facts::checked;

const UTF_8: u32 = 65001;

/// Takes over standard output. Whatever else prints there goes to standard error from now on.
pub fn take_stdout() -> io::Result<File> {
    let out = File::from(io::stdout().as_handle().try_clone_to_owned()?);
    redirect(STD_OUTPUT_HANDLE, 1, io::stderr().as_handle())?;
    let mut mode = 0;
    // SAFETY: the handle is open. A console that refuses either setting only looks worse.
    unsafe {
        if GetConsoleMode(out.as_raw_handle(), &raw mut mode) != 0 {
            SetConsoleMode(out.as_raw_handle(), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
            SetConsoleOutputCP(UTF_8);
        }
    }
    Ok(out)
}

/// Points a standard stream at `target`, both for Windows and for C, which knows it as `descriptor`.
pub(super) fn redirect(
    stream: STD_HANDLE,
    descriptor: c_int,
    target: BorrowedHandle,
) -> io::Result<()> {
    let copy = target.try_clone_to_owned()?.into_raw_handle();
    // SAFETY: C takes over the copy, and keeps it open for good. No Rust value owns a standard handle.
    unsafe {
        let opened = libc::open_osfhandle(copy as isize, 0);
        if opened < 0 || libc::dup2(opened, descriptor) < 0 {
            return Err(io::Error::other("cannot redirect a standard stream"));
        }
        checked(SetStdHandle(stream, copy))
    }
}
