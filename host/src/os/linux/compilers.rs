//! The CPU time of a JVM's compilers, which have threads of their own. Those never end.

use std::fs;
use std::sync::OnceLock;
use std::time::Duration;

use nix::time::ClockId;
use nix::unistd::Pid;

static CLOCKS: OnceLock<Vec<ClockId>> = OnceLock::new();

/// The ids of those threads. An entry can name a thread as it likes, so none may have run yet.
pub(super) fn threads_of(jvm: Pid) -> Vec<i32> {
    let compiler = |thread: fs::DirEntry| {
        // The kernel keeps 15 letters of a name such as "C2 CompilerThread0".
        let name = fs::read_to_string(thread.path().join("comm")).ok()?;
        thread.file_name().to_str()?.parse().ok().filter(|_| name.contains(" CompilerThre"))
    };
    let threads = fs::read_dir(format!("/proc/{jvm}/task")).into_iter().flatten().flatten();
    threads.filter_map(compiler).collect()
}

/// Finds this process's own, which must be done before it is confined.
pub(super) fn find() {
    // That is how the kernel numbers the clock of a thread's time on a core.
    let clock = |id: i32| ClockId::from_raw(!id << 3 | 6);
    CLOCKS.get_or_init(|| threads_of(Pid::this()).into_iter().map(clock).collect());
}

/// What the compilers of this process's JVM have used.
pub fn compiling_time() -> Duration {
    let clocks = CLOCKS.get().into_iter().flatten();
    clocks.filter_map(|clock| clock.now().ok()).map(Duration::from).sum()
}
