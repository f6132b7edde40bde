//! What a worker holds before it loads an entry, and what the machine has left, as `/proc` tells it.

use std::fs::{self, File};
use std::io::{self, Read};

use nix::unistd::{SysconfVar, sysconf};

use crate::os::Unprepared;

/// The most that a worker's stack may grow to.
pub(super) const STACK_BYTES: u64 = 16 << 20;

/// In bytes.
pub(super) struct OwnMemory {
    pub reserved: u64,
    pub resident: u64,
    pub writable: u64,
}

impl OwnMemory {
    pub fn read() -> Result<Self, Unprepared> {
        Self::of("self")
    }

    /// That of the process with this folder in `/proc`.
    pub fn of(process: &str) -> Result<Self, Unprepared> {
        let path = format!("/proc/{process}/statm");
        Self::parse(&path).ok_or_else(|| Unprepared::Other(format!("cannot read {path}")))
    }

    fn parse(path: &str) -> Option<Self> {
        let mut statm = [0; 128];
        let length = File::open(path).ok()?.read(&mut statm).ok()?;
        let statm = str::from_utf8(&statm[..length]).ok()?;
        let bytes = |field| Some(statm.split(' ').nth(field)?.parse::<u64>().ok()? * page_bytes());
        Some(Self { reserved: bytes(0)?, resident: bytes(1)?, writable: bytes(5)? })
    }
}

/// What the kernel can still grant, if it is set to refuse more than it has. Any other grants all,
/// and ends a process when it runs out.
pub fn uncommitted_memory() -> io::Result<Option<u64>> {
    const NEVER_OVERCOMMIT: &str = "2";
    match fs::read_to_string("/proc/sys/vm/overcommit_memory") {
        Ok(policy) if policy.trim() == NEVER_OVERCOMMIT => {}
        Err(error) if crate::os::is_machines_doing(&error) => return Err(error),
        _ => return Ok(None),
    }
    let table = fs::read_to_string("/proc/meminfo")?;
    let [limit, committed] = ["CommitLimit:", "Committed_AS:"].map(|name| bytes_in(&table, name));
    Ok(limit.zip(committed).map(|(limit, committed)| limit.saturating_sub(committed)))
}

/// The amount in a line of a table such as `/proc/meminfo`.
pub(super) fn bytes_in(table: &str, field: &str) -> Option<u64> {
    let kib =
        table.lines().find_map(|line| line.strip_prefix(field))?.trim().strip_suffix(" kB")?;
    Some(kib.parse::<u64>().ok()? << 10)
}

/// The unit in which `/proc` counts memory.
pub(super) fn page_bytes() -> u64 {
    sysconf(SysconfVar::PAGE_SIZE).ok().flatten().unwrap_or(4096) as u64
}
