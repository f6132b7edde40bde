//! All that differs between systems, behind one set of names.
//!
//! `linux` is for the one system on which confinement has been tested. Every other gets `portable`,
//! which cannot confine. `--cfg joust_portable` selects it anywhere, so that it can be tested.

mod unix;

cfg_select! {
    all(target_os = "linux", target_arch = "x86_64", target_env = "gnu", not(joust_portable)) => {
        mod linux;
        use linux as current;
    }
    _ => {
        mod portable;
        use portable as current;
    }
}

pub use current::{CorePin, Snapshot};
pub(crate) use current::{
    Observer, WHY_UNCONFINABLE, describe_call, own_executable, prepare, scratch_file,
    seed_randomness,
};
pub(crate) use unix::{exit_now, inherited, wait_for_exit};

/// The only libraries that an entry may depend on. A worker loads them before it is confined.
pub const SYSTEM_LIBRARIES: [&str; 8] = [
    "libc.so.6",
    "libm.so.6",
    "libgcc_s.so.1",
    "libstdc++.so.6",
    // Parts of glibc that older versions keep in files of their own.
    "libpthread.so.0",
    "libdl.so.2",
    "librt.so.1",
    "libutil.so.1",
];
