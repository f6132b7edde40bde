//! Calls about files and descriptors. No file is ever opened or looked at.

use std::ffi::{CStr, c_char, c_int};
use std::os::fd::RawFd;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::AtomicI32;
use std::sync::atomic::Ordering::Relaxed;

use libc::{EAFNOSUPPORT, EBADF, EINVAL, ENOENT, ENOSYS};

use super::answer::{Answer, Arguments, DONE, call, error};
use crate::os::SYSTEM_LIBRARIES;
use crate::os::system::crashes::worker;
use crate::os::system::snapshot;
use crate::os::unix::child;
use crate::support::lock;

/// Files that libc and std read of their own accord, and can do without. A `*` stands for anything.
pub const SYSTEM_FILES: &[&str] = &[
    // The time zone, which is then UTC.
    "/etc/localtime",
    "/etc/timezone",
    "/etc/sysconfig/clock",
    "/usr/share/zoneinfo*",
    // Locales and character sets, which are then the built-in ones.
    "/usr/lib*/locale/*",
    "/usr/share/locale*",
    "/usr/lib*/gconv/*",
    "/lib*/gconv/*",
    // The machine's size, which is then one processor.
    "/sys/devices/system/cpu*",
    "/sys/fs/cgroup/*",
    "/sys/kernel/mm/*",
    "/proc/cpuinfo",
    "/proc/loadavg",
    "/proc/meminfo",
    "/proc/stat",
    "/proc/sys/kernel/ngroups_max",
    "/proc/sys/kernel/rtsig-max",
    "/proc/sys/vm/overcommit_memory",
    "/usr/lib*/getconf/*",
    // Its id, which `gethostid` then tries to make from its address.
    "/etc/hostid",
    "/etc/host.conf",
    "/etc/resolv.conf",
    // The process itself.
    "/proc/self/auxv",
    "/proc/self/cgroup",
    "/proc/self/exe",
    "/proc/self/loginuid",
    "/proc/self/maps",
    "/proc/self/mountinfo",
    // Its code, in which a backtrace looks for names. So it does in the system's libraries.
    "/usr/lib/debug*",
    "*/ld-linux-*",
    "linux-vdso.so.1",
    "/proc/self/fd/5/*",
];

/// If this is merely missing, glibc goes on to the password file. Any other error ends the look-up.
pub const USER_DATABASES: &[u8] = b"/etc/nsswitch.conf";

const NO_LIBRARY: RawFd = -1;

/// A descriptor of the entry's library for each copy that is yet to be loaded.
static COPIES: Mutex<Vec<RawFd>> = Mutex::new(Vec::new());

/// The one that the loader is about to ask for.
static LIBRARY: AtomicI32 = AtomicI32::new(NO_LIBRARY);

pub fn offer_copies(descriptors: Vec<RawFd>) {
    *lock(&COPIES) = descriptors;
}

/// The name under which the loader finds one more copy of `library`, with statics of its own. The
/// loader tells libraries apart by name and inode, so each copy's are made from its descriptor.
pub fn next_copy(library: &Path) -> PathBuf {
    let Some(descriptor) = lock(&COPIES).pop() else { return library.into() };
    LIBRARY.store(descriptor, Relaxed);
    library.join(descriptor.to_string())
}

/// # Safety
///
/// The arguments must be valid for the call.
pub(super) unsafe fn answer(name: &str, arguments: Arguments) -> Option<Answer> {
    let [first, second, third, ..] = arguments;
    // SAFETY: the caller's promise.
    Some(unsafe {
        match name {
            "open" => open(path(first), second as c_int),
            "openat" => open(path(second), third as c_int),
            "fstat" => describe(first as RawFd, second as *mut libc::stat),
            // Some versions of glibc spell that so, and Rust tries `statx` before it.
            "newfstatat" if path(second).is_empty() => {
                describe(first as RawFd, third as *mut libc::stat)
            }
            "statx" if path(second).is_empty() => error(ENOSYS),
            "stat" | "lstat" | "access" | "readlink" | "statfs" => look_at(path(first)),
            "newfstatat" | "statx" | "faccessat" | "faccessat2" | "readlinkat" => {
                look_at(path(second))
            }
            "writev" => write_each(first, second as *const libc::iovec, third as c_int),
            "fcntl" => match second as c_int {
                _ if !(0..=2).contains(&(first as c_int)) => error(EBADF),
                libc::F_GETFL => Answer::Return(libc::O_RDWR.into()),
                libc::F_SETFL | libc::F_GETFD | libc::F_SETFD => DONE,
                _ => error(EINVAL),
            },
            // This is how glibc asks a daemon for the user's name and home, before it tries the files.
            "socket"
                if first as c_int == libc::AF_UNIX
                    && second as c_int
                        == libc::SOCK_STREAM | libc::SOCK_CLOEXEC | libc::SOCK_NONBLOCK =>
            {
                error(EAFNOSUPPORT)
            }
            _ => return None,
        }
    })
}

unsafe fn path<'a>(pointer: i64) -> &'a [u8] {
    if pointer == 0 {
        return &[];
    }
    // SAFETY: the caller passes the path of a call.
    unsafe { CStr::from_ptr(pointer as *const c_char) }.to_bytes()
}

/// A copy of the library looks like a file of its own, and any other descriptor like a pipe.
unsafe fn describe(descriptor: RawFd, status: *mut libc::stat) -> Answer {
    // SAFETY: the caller passes such a structure, for which zeros are valid.
    let status = unsafe {
        status.write_bytes(0, 1);
        &mut *status
    };
    status.st_mode = if descriptor > child::LIBRARY { libc::S_IFREG } else { libc::S_IFIFO };
    status.st_ino = descriptor as u64;
    DONE
}

fn open(path: &[u8], flags: c_int) -> Answer {
    if flags & (libc::O_ACCMODE | libc::O_CREAT | libc::O_TRUNC) != libc::O_RDONLY {
        return forbidden(path);
    }
    if path.starts_with(snapshot::PATH.as_bytes()) && LIBRARY.load(Relaxed) != NO_LIBRARY {
        return Answer::Return(LIBRARY.swap(NO_LIBRARY, Relaxed).into());
    }
    look_at(path)
}

fn look_at(path: &[u8]) -> Answer {
    let file_name = path.rsplit(|&byte| byte == b'/').next();
    if path == USER_DATABASES {
        error(ENOSYS)
    } else if path.is_empty()
        || SYSTEM_FILES.iter().any(|pattern| matches(pattern.as_bytes(), path))
        || SYSTEM_LIBRARIES.iter().any(|library| Some(library.as_bytes()) == file_name)
    {
        error(ENOENT)
    } else {
        forbidden(path)
    }
}

fn forbidden(path: &[u8]) -> Answer {
    worker().notes.path(path);
    Answer::Forbidden
}

fn matches(pattern: &[u8], path: &[u8]) -> bool {
    let Some(star) = pattern.iter().position(|&byte| byte == b'*') else { return pattern == path };
    let Some(rest) = path.strip_prefix(&pattern[..star]) else { return false };
    (0..=rest.len()).any(|skipped| matches(&pattern[star + 1..], &rest[skipped..]))
}

/// `writev` as plain writes, which are the only ones that a full journal can drop.
unsafe fn write_each(descriptor: i64, parts: *const libc::iovec, count: c_int) -> Answer {
    let mut total = 0;
    for index in 0..count.max(0) as usize {
        // SAFETY: the caller passes this many parts, and each is a readable buffer.
        let (written, length) = unsafe {
            let libc::iovec { iov_base, iov_len } = parts.add(index).read();
            (call(libc::SYS_write, [descriptor, iov_base as i64, iov_len as i64]), iov_len as i64)
        };
        if written < 0 && total == 0 {
            return Answer::Return(written);
        }
        total += written.max(0);
        if written < length {
            break;
        }
    }
    Answer::Return(total)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_star_stands_for_anything() {
        let pattern = b"/usr/lib*/gconv/*";
        assert!(matches(pattern, b"/usr/lib64/gconv/modules"));
        assert!(matches(pattern, b"/usr/lib/x86_64-linux-gnu/gconv/"));
        assert!(!matches(pattern, b"/home/usr/lib/gconv/x"));
        assert!(!matches(b"/proc/stat", b"/proc/status"));
    }
}
