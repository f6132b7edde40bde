//! How an interpreter's handler answers the calls that its filter stops, as a table that it is sent.
//!
//! The interpreter makes calls of its own, and an entry must never lose for those. So, as in a JVM,
//! only an attempt at something that is plainly forbidden forfeits. Any other call gets an error.

use std::collections::BTreeMap;
use std::ffi::c_int;

use libc::{EAFNOSUPPORT, EINVAL, ENOENT, ENOSYS};
use serde::Serialize;
use serde_json::{Value, json};
use syscalls::Sysno;

use crate::os::system::answers::{self, SYSTEM_FILES, USER_DATABASES};
use crate::os::system::forbidden;
use crate::os::system::memory::STACK_BYTES;
use crate::os::system::processor::{self, call_name};

#[derive(Clone, Default, Serialize)]
struct Answer {
    /// An argument, a mask and a value. Unless they fit, the call forfeits.
    #[serde(skip_serializing_if = "Option::is_none")]
    only_if: Option<[i64; 3]>,
    /// What the call returns, which for an error is its code negated.
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<i64>,
    /// An argument, and the bytes to write where it points.
    #[serde(skip_serializing_if = "Option::is_none")]
    fill: Option<(usize, Vec<u8>)>,
    /// What only the worker can make up.
    #[serde(skip_serializing_if = "Option::is_none")]
    made_up: Option<&'static str>,
    /// The argument with a path. Unless the `files` have an error for that, the call forfeits.
    #[serde(skip_serializing_if = "Option::is_none")]
    opens: Option<usize>,
}

impl Answer {
    fn returning(result: i64) -> Self {
        Self { result: Some(result), ..Self::default() }
    }

    fn error(code: c_int) -> Self {
        Self::returning(-i64::from(code))
    }

    fn filling(argument: usize, bytes: &[u8]) -> Self {
        Self { fill: Some((argument, bytes.into())), ..Self::returning(0) }
    }

    fn only_if(self, argument: i64, value: c_int) -> Self {
        Self { only_if: Some([argument, u32::MAX.into(), value.into()]), ..self }
    }
}

/// All that an interpreter's script must know to seal its process.
pub fn interpreter_sandbox() -> Value {
    let numbers = 0..=i64::from(Sysno::last().id());
    let named = numbers.filter_map(|number| Some((number, call_name(number)?)));
    let answers: BTreeMap<_, _> =
        named.filter_map(|(number, name)| Some((number, answer(name)?))).collect();
    let (arguments, result) = processor::places_in_context();
    let databases = String::from_utf8_lossy(USER_DATABASES);
    let mut files: BTreeMap<_, _> = SYSTEM_FILES.iter().map(|&pattern| (pattern, ENOENT)).collect();
    files.insert(&databases, ENOSYS);
    json!({
        "clone": libc::SYS_clone,
        "clone_flags": libc::CLONE_PARENT | libc::SIGCHLD,
        "stack_bytes": STACK_BYTES,
        "arguments": arguments,
        "result": result,
        "answers": answers,
        "otherwise": Answer::error(ENOSYS),
        "files": files,
    })
}

/// Whether the stopped call with this first argument would have started a thread.
pub fn starts_thread(number: i64, first: i64) -> bool {
    number == libc::SYS_clone && first & i64::from(libc::CLONE_THREAD) != 0
}

/// It is `None` for a call that is merely not supported.
fn answer(name: &str) -> Option<Answer> {
    let made_up = |what| Answer { made_up: Some(what), ..Answer::default() };
    Some(match name {
        "open" => Answer { opens: Some(0), ..Answer::default() },
        "openat" => Answer { opens: Some(1), ..Answer::default() },
        // The library looks for files all the time, as it makes a path absolute or shows a warning.
        "stat" | "lstat" | "newfstatat" | "statx" | "statfs" | "access" | "faccessat"
        | "faccessat2" | "readlink" | "readlinkat" => Answer::error(ENOENT),
        "getrandom" => made_up("randomness"),
        "getcwd" => made_up("folder"),
        // Pretending keeps the handler of stopped calls in place and unblocked.
        "rt_sigaction" => Answer::filling(2, &[0; 32]),
        "rt_sigprocmask" => Answer::filling(2, &[0; 8]),
        "sched_getaffinity" => {
            Answer { result: Some(8), ..Answer::filling(2, &1_u64.to_ne_bytes()) }
        }
        "sched_getattr" | "sched_getparam" | "sched_getscheduler" => return None,
        "uname" => Answer::filling(0, &system_name()),
        "times" => Answer::filling(0, &[0; size_of::<libc::tms>()]),
        // These only cancel a timer, or read a limit.
        "alarm" => Answer::returning(0).only_if(0, 0),
        "prlimit64" => Answer::filling(3, &[0xff; 16]).only_if(2, 0),
        // As for a native worker, glibc's own generator and its name daemon are not there.
        "mmap" => Answer {
            only_if: Some([3, libc::MAP_TYPE.into(), libc::MAP_DROPPABLE.into()]),
            ..Answer::error(EINVAL)
        },
        "socket" => Answer::error(EAFNOSUPPORT).only_if(0, libc::AF_UNIX),
        _ => match answers::fixed(name) {
            Some(answers::Answer::Return(result)) => Answer::returning(result),
            _ => forbidden::intent(name).map(|_| Answer::default())?,
        },
    })
}

fn system_name() -> Vec<u8> {
    let fields = ["Linux", "joust", "6.0.0", "", std::env::consts::ARCH, ""];
    let width = size_of::<libc::utsname>() / fields.len();
    fields.map(|text| format!("{text:\0<width$}")).concat().into()
}
