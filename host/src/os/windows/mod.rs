//! Windows, which has no sandbox. Only Wine has run this.

mod child;
mod clock;
mod compilers;
mod console;
mod facts;
mod files;
mod jail;
mod loader;
mod places;
mod shell;
mod signal;
mod spawner;

pub use self::child::{ProcessId, exit_now, limit};
pub use self::clock::{process_cpu_time, steady_time, thread_cpu_time};
pub use self::compilers::COMPILERS;
pub use self::console::take_stdout;
pub use self::facts::{forget_last_error, kernel, was_refused_memory};
pub use self::files::{
    has_room, is_full, is_machines_doing, lock_file, open_without_waiting, read_at, scratch_file,
    shrink, spare_folder, try_lock_file,
};
pub use self::jail::{is_under_lower_limits, reap_with_cpu, restrain, run_tool, was_killed};
pub use self::loader::{load_library, no_such_file};
pub use self::places::{cache_folder, config_folder, jvm_library, legal_name, path_of};
pub use self::shell::shell_word;
pub use self::signal::Signal;
pub use self::spawner::{Spawner, inherited};
