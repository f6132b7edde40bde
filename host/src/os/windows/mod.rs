//! Windows, which has no sandbox. Only Wine has run this.

mod child;
mod clock;
mod console;
mod facts;
mod files;
mod jail;
mod loader;
mod places;
mod shell;
mod signal;

pub use self::child::{ProcessId, Spawner, exit_now, inherited, limit};
pub use self::clock::{process_cpu_time, steady_time, thread_cpu_time};
pub use self::console::take_stdout;
pub use self::facts::{forget_last_error, kernel, was_refused_memory};
pub use self::files::{
    has_room, is_full, is_machines_doing, lock_file, open_without_waiting, read_at, scratch_file,
    shrink, spare_folder, try_lock_file,
};
pub use self::jail::{is_under_lower_limits, reap_with_cpu, restrain, run_tool, was_killed};
pub use self::loader::{WHY_NO_LINKER, load_library, no_such_file};
pub use self::places::{cache_folder, config_folder, jvm_library, path_of};
pub use self::shell::shell_word;
pub use self::signal::Signal;
