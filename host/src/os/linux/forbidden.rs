//! Forbidden system calls in plain words.

use super::processor::call_name;

/// What an entry was up to, by how the call's name starts. The first match counts.
const INTENTS: &[(&str, &[&str])] = &[
    ("open a file", &["open", "creat"]),
    (
        "look at a file",
        &["stat", "lstat", "newfstatat", "access", "faccessat", "readlink", "getdents"],
    ),
    (
        "change a file or folder",
        &[
            "mkdir",
            "rmdir",
            "unlink",
            "rename",
            "link",
            "symlink",
            "chmod",
            "fchmod",
            "chown",
            "fchown",
            "truncate",
            "ftruncate",
            "fallocate",
            "mknod",
            "utime",
            "chdir",
            "memfd",
        ],
    ),
    // Starting a program begins with a pipe or a socket pair to hear whether that worked.
    ("start a process", &["clone", "fork", "vfork", "exec", "pipe", "socketpair", "wait"]),
    (
        "use the network",
        &["socket", "connect", "bind", "listen", "accept", "sendto", "sendm", "recv"],
    ),
    (
        "send a signal",
        &["kill", "tkill", "tgkill", "rt_sigqueueinfo", "rt_tgsigqueueinfo", "pidfd_send_signal"],
    ),
    ("trace or read another process", &["ptrace", "process_", "pidfd", "kcmp", "perf_event_open"]),
    ("map shared memory", &["mmap", "shm"]),
    ("read another process's clock", &["clock_get"]),
    ("change its limits", &["prlimit", "setrlimit", "prctl", "seccomp", "sched_", "setpriority"]),
    ("set a timer", &["alarm", "setitimer", "timer"]),
];

/// What the entry tried to do, with the call's name.
pub fn describe_call(number: i64) -> String {
    let Some(name) = call_name(number) else {
        return format!("made a forbidden system call (number {number})");
    };
    match intent(name) {
        Some(intent) => format!("tried to {intent} ({name})"),
        None => format!("made a forbidden system call ({name})"),
    }
}

/// What the call of this name is for, if it is plainly for something forbidden.
pub(super) fn intent(name: &str) -> Option<&'static str> {
    let fits = |starts: &[&str]| starts.iter().any(|start| name.starts_with(start));
    INTENTS.iter().find(|(_, starts)| fits(starts)).map(|&(intent, _)| intent)
}
