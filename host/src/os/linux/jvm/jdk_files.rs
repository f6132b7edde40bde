//! The files of the JDK that its classes open when they are first used.
//!
//! They are opened for reading before the filter is installed. A later request for one is answered
//! with a copy of that descriptor, so dates, logging and the like cost nothing until they are used.
#![allow(unsafe_code)]

use std::ffi::{CStr, OsStr, c_char, c_int};
use std::fs::File;
use std::io;
use std::os::fd::{IntoRawFd, RawFd};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use libc::{EACCES, EINVAL, ENOENT, ENOSYS};

use crate::os::Library;
use crate::os::system::answers::{Answer, call, error};

/// Those that a JDK lacks are left out.
const OFFERED: &[&str] = &[
    // Resources, such as the formats of numbers.
    "lib/modules",
    "lib/libjimage.so",
    // Dates.
    "lib/tzdb.dat",
    "conf/logging.properties",
    // `SecureRandom`, `UUID` and `MessageDigest`.
    "conf/security/java.security",
    "/dev/random",
    "/dev/urandom",
    // `Color`, `Rectangle` and `Dimension`.
    "lib/libawt.so",
    "lib/libawt_headless.so",
    // A thread's CPU time.
    "lib/libmanagement.so",
    "lib/libmanagement_ext.so",
    "lib/libzip.so",
    // Classes from before Java 6.
    "lib/libverify.so",
    // With these, using the network gets as far as the call that names the fault.
    "lib/libnet.so",
    "lib/libnio.so",
    "lib/libextnet.so",
    "conf/net.properties",
];

/// Where the JVM and its loader look of their own accord, and can do without. The first is
/// what it is told is the user's home.
const ABSENT: &[&str] = &["/nonexistent", "/proc/self", "/proc/net", "/sys", "/etc/ld.so.cache"];

struct Offer {
    files: Vec<(PathBuf, RawFd)>,
    absent: Vec<PathBuf>,
}

static OFFER: OnceLock<Offer> = OnceLock::new();

pub(super) fn offer(jdk: &Path) -> io::Result<()> {
    // This one depends on a library from outside the JDK, which the loader could not find later.
    // SAFETY: it is the machine's own JDK.
    unsafe { Library::runtime(&jdk.join("lib/libzip.so")) }.ok();
    let mut files = Vec::new();
    for path in OFFERED.iter().map(|name| jdk.join(name)) {
        match File::open(&path) {
            Ok(file) => files.push((path, file.into_raw_fd())),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(error),
        }
    }
    let own = [jdk.into(), format!("/proc/{}", std::process::id()).into()];
    let absent = ABSENT.iter().map(PathBuf::from).chain(own).collect();
    OFFER.get_or_init(|| Offer { files, absent });
    Ok(())
}

/// What a call wants of a file.
#[derive(Clone, Copy)]
enum Request {
    Open { flags: c_int },
    Status(i64),
    Access { mode: c_int },
    Link,
}

/// Answers a call that is about these files, or about the folders on the way to them.
///
/// # Safety
///
/// The arguments must be valid for the call.
pub(super) unsafe fn answer(name: &str, [first, second, third, ..]: [i64; 6]) -> Option<Answer> {
    let (path, request) = match name {
        "open" => (first, Request::Open { flags: second as c_int }),
        "openat" => (second, Request::Open { flags: third as c_int }),
        "stat" | "lstat" => (first, Request::Status(second)),
        "newfstatat" => (second, Request::Status(third)),
        "access" => (first, Request::Access { mode: second as c_int }),
        "faccessat" | "faccessat2" => (second, Request::Access { mode: third as c_int }),
        "readlink" => (first, Request::Link),
        "readlinkat" => (second, Request::Link),
        // `java.nio` cannot start without a working folder.
        "getcwd" if second >= 2 => {
            // SAFETY: the caller passes a buffer of this length.
            unsafe { (first as *mut [u8; 2]).write(*b"/\0") };
            return Some(Answer::Return(2));
        }
        // glibc then tries `newfstatat`.
        "statx" => return Some(error(ENOSYS)),
        _ => return None,
    };
    let writing = libc::O_ACCMODE | libc::O_CREAT | libc::O_TRUNC;
    if matches!(request, Request::Open { flags } if flags & writing != 0) {
        return None;
    }
    // SAFETY: the caller passes a path or null.
    let path = if path == 0 { c"" } else { unsafe { CStr::from_ptr(path as *const c_char) } };
    let path = Path::new(OsStr::from_bytes(path.to_bytes()));
    let Offer { files, absent } = OFFER.get()?;
    // SAFETY: the caller passes a status to fill in, where the call has one.
    unsafe {
        if path.as_os_str().is_empty() {
            return matches!(request, Request::Status(_)).then(|| of_file(first, request));
        }
        if let Some((_, descriptor)) = files.iter().find(|(file, _)| file == path) {
            return Some(of_file((*descriptor).into(), request));
        }
        if files.iter().any(|(file, _)| file.starts_with(path)) {
            return of_folder(request);
        }
    }
    absent.iter().any(|start| path.starts_with(start)).then_some(error(ENOENT))
}

unsafe fn of_file(descriptor: i64, request: Request) -> Answer {
    // SAFETY: the caller passes a status to fill in. The other calls take only numbers.
    Answer::Return(unsafe {
        match request {
            Request::Open { .. } => {
                call(libc::SYS_lseek, [descriptor, 0, libc::SEEK_SET.into()]);
                call(libc::SYS_dup, [descriptor])
            }
            Request::Status(status) => call(libc::SYS_fstat, [descriptor, status]),
            Request::Access { mode } if mode & libc::W_OK != 0 => return error(EACCES),
            Request::Access { .. } => 0,
            Request::Link => return error(EINVAL),
        }
    })
}

/// Finding a file's real path asks whether each of its folders is a link.
unsafe fn of_folder(request: Request) -> Option<Answer> {
    match request {
        Request::Open { .. } => None,
        Request::Link => Some(error(EINVAL)),
        Request::Access { .. } => Some(Answer::Return(0)),
        Request::Status(status) => {
            let status = status as *mut libc::stat;
            // SAFETY: the caller passes such a structure, for which zeros are valid.
            unsafe {
                status.write_bytes(0, 1);
                (*status).st_mode = libc::S_IFDIR;
            }
            Some(Answer::Return(0))
        }
    }
}
