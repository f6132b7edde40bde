//! What a worker holds before it loads an entry, as `/proc` tells it.

use std::fs::File;
use std::io::Read;

use nix::unistd::{SysconfVar, sysconf};

use crate::os::Unprepared;

/// In bytes.
pub(super) struct OwnMemory {
    pub reserved: u64,
    pub resident: u64,
    pub writable: u64,
}

impl OwnMemory {
    pub fn read() -> Result<Self, Unprepared> {
        Self::parse().ok_or_else(|| Unprepared::Other("cannot read /proc/self/statm".into()))
    }

    fn parse() -> Option<Self> {
        let mut statm = [0; 128];
        let length = File::open("/proc/self/statm").ok()?.read(&mut statm).ok()?;
        let statm = str::from_utf8(&statm[..length]).ok()?;
        let bytes = |field| Some(statm.split(' ').nth(field)?.parse::<u64>().ok()? * page_bytes());
        Some(Self { reserved: bytes(0)?, resident: bytes(1)?, writable: bytes(5)? })
    }
}

/// The unit in which `/proc` counts memory.
pub(super) fn page_bytes() -> u64 {
    sysconf(SysconfVar::PAGE_SIZE).ok().flatten().unwrap_or(4096) as u64
}
