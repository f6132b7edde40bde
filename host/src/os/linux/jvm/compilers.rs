//! The CPU time of a JVM's compilers, which have threads of their own.

use std::fs;
use std::sync::OnceLock;
use std::time::Duration;

use nix::time::ClockId;

static CLOCKS: OnceLock<Vec<ClockId>> = OnceLock::new();

/// Finds those threads, which must be done before the worker is confined. They never end.
pub(super) fn find() {
    let clock = |thread: fs::DirEntry| {
        // The kernel keeps 15 letters of a name such as "C2 CompilerThread0".
        let name = fs::read_to_string(thread.path().join("comm")).ok()?;
        let id: i32 = thread.file_name().to_str()?.parse().ok()?;
        // That is how the kernel numbers the clock of a thread's time on a core.
        name.contains(" CompilerThre").then(|| ClockId::from_raw(!id << 3 | 6))
    };
    let threads = fs::read_dir("/proc/self/task").into_iter().flatten().flatten();
    CLOCKS.get_or_init(|| threads.filter_map(clock).collect());
}

/// What the compilers of this process's JVM have used.
pub fn compiling_time() -> Duration {
    let clocks = CLOCKS.get().into_iter().flatten();
    clocks.filter_map(|clock| clock.now().ok()).map(Duration::from).sum()
}
