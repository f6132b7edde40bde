//! What a worker holds before it loads an entry, and what the machine has left, as `/proc` tells it.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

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

/// What the machine can spare without swapping, or less if this process's control groups allow less.
pub fn free_memory() -> Option<u64> {
    let available = bytes_in(&fs::read_to_string("/proc/meminfo").ok()?, "MemAvailable:");
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let granted = groups.lines().filter_map(|line| group_limit("/sys/fs/cgroup".as_ref(), line));
    granted.chain(available).chain(uncommitted_memory().ok()?).min()
}

/// The lowest limit on the group in a line of `/proc/self/cgroup`, or on a group above it.
fn group_limit(root: &Path, line: &str) -> Option<u64> {
    let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
    let (root, file) = match controllers {
        "" => (root.into(), "memory.max"),
        "memory" => (root.join("memory"), "memory.limit_in_bytes"),
        _ => return None,
    };
    let limit = |group| fs::read_to_string(root.join(group).join(file)).ok()?.trim().parse().ok();
    Path::new(group).ancestors().filter_map(limit).min()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_group_is_held_to_the_limits_above_it() {
        let root = tempfile::tempdir().unwrap();
        let limits = [
            ("job/memory.max", "4096\n"),
            ("job/step/memory.max", "max\n"),
            ("memory/memory.limit_in_bytes", "512\n"),
        ];
        for (name, limit) in limits {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, limit).unwrap();
        }
        let lines = ["0::/job/step", "4:memory:/docker/1", "0::/", "3:cpu:/job"];
        assert_eq!(
            lines.map(|line| group_limit(root.path(), line)),
            [Some(4096), Some(512), None, None]
        );
    }
}
