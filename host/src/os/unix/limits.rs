//! The limits that a process inherits, and those that a worker is given instead.

use nix::sys::resource::{Resource, getrlimit, setrlimit};

/// The most descriptors that macOS grants, where the hard limit says that there is none.
const OPEN_MAX: u64 = 10_240;

/// Each job needs a dozen, and a snapshot that can keep one is cheaper to hand to a worker.
pub(in crate::os) fn allow_many_descriptors() {
    if let Ok((soft, hard)) = getrlimit(Resource::RLIMIT_NOFILE)
        && setrlimit(Resource::RLIMIT_NOFILE, hard, hard).is_err()
    {
        // If this fails too, running out of descriptors is a host error that says so.
        setrlimit(Resource::RLIMIT_NOFILE, soft.max(OPEN_MAX.min(hard)), hard).ok();
    }
}

/// Sets a limit for good, at `wanted` or as near to it as the inherited one allows, and gives it.
pub(in crate::os) fn set_near(resource: Resource, wanted: u64) -> nix::Result<u64> {
    if setrlimit(resource, wanted, wanted).is_ok() {
        return Ok(wanted);
    }
    let allowed = wanted.min(getrlimit(resource)?.1);
    setrlimit(resource, allowed, allowed).map(|()| allowed)
}
