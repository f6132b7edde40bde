//! What a group of processes uses, as `/proc` tells it.

use std::time::Duration;
use std::{fs, io};

use nix::unistd::{Pid, getpgid};

use crate::os::ProcessId;
use crate::os::process::Usage;
use crate::os::system::memory::page_bytes;

/// `USER_HZ` is 100 on both processors.
const TICK: Duration = Duration::from_millis(10);

/// The sum over the group that `leader` leads. The filter lets no process leave it.
pub(in crate::os) fn usage_of_group(leader: ProcessId) -> Usage {
    let items = fs::read_dir("/proc").into_iter().flatten().flatten();
    let ids = items.filter_map(|item| item.file_name().to_str()?.parse().ok());
    let members = ids.filter(|&id| getpgid(Some(Pid::from_raw(id))) == Ok(leader.0));
    let mut usage = Usage::default();
    for stat in members.filter_map(|id| fs::read_to_string(format!("/proc/{id}/stat")).ok()) {
        // proc(5) numbers the fields from 1. The second is the name, which may hold anything.
        let fields: Vec<_> = stat.rsplit(") ").next().unwrap_or_default().split(' ').collect();
        let field = |number: usize| fields.get(number - 3).and_then(|text| text.parse().ok());
        usage.cpu += TICK * (14..=17).filter_map(field).sum::<u32>();
        usage.memory_bytes += page_bytes() * u64::from(field(24).unwrap_or(0));
        usage.processes += 1;
    }
    usage
}

/// How many processes the kernel has ended for want of memory, in the machine or in any cgroup.
pub(in crate::os) fn oom_kills() -> Option<u64> {
    let counts = fs::read_to_string("/proc/vmstat").ok()?;
    counts.lines().find_map(|line| line.strip_prefix("oom_kill "))?.parse().ok()
}

pub(super) fn threads_on_machine() -> io::Result<u64> {
    let load = fs::read_to_string("/proc/loadavg")?;
    let threads = load.split(['/', ' ']).nth(4).and_then(|count| count.parse().ok());
    threads.ok_or_else(|| io::Error::other("/proc/loadavg has no count of threads"))
}
