//! What every answer is made of.
#![allow(unsafe_code)]

use std::ffi::c_int;

/// What becomes of a trapped call.
#[derive(Clone, Copy)]
pub enum Answer {
    /// The entry plays on with this result, which for an error is its code negated.
    Return(i64),
    Forbidden,
    NoThreads,
    Exit(c_int),
}

pub const DONE: Answer = Answer::Return(0);

pub const fn error(code: c_int) -> Answer {
    Answer::Return(-(code as i64))
}

pub type Arguments = [i64; 6];

/// Makes a call that the filter allows.
pub unsafe fn call<const N: usize>(number: libc::c_long, given: [i64; N]) -> i64 {
    let argument = |index| given.get(index).map_or(0, |&value| value as usize);
    let [first, second, third, fourth] = std::array::from_fn(argument);
    // SAFETY: the caller passes valid arguments.
    unsafe { syscalls::raw::syscall4(number as usize, first, second, third, fourth) as i64 }
}
