//! Linux, macOS and their kin.

pub(super) mod child;
mod clock;
mod compilers;
pub(super) mod descriptors;
mod facts;
mod inherited;
mod jail;
mod keeper;
pub(super) mod limits;
mod loader;
mod places;
mod program;
mod room;
mod shell;
mod signal;
mod spawner;
mod tool;

pub use self::child::{ProcessId, exit_now};
pub use self::clock::{process_cpu_time, steady_time, thread_cpu_time};
pub use self::compilers::COMPILERS;
pub use self::descriptors::{
    is_machines_doing, lock_file, open_without_waiting, read_at, shrink, take_stdout, try_lock_file,
};
pub use self::facts::{forget_last_error, kernel, was_refused_memory};
pub use self::inherited::inherited;
pub use self::jail::{is_under_lower_limits, reap_with_cpu, restrain, was_killed};
pub use self::loader::{load_library, no_such_file};
pub use self::places::{cache_folder, config_folder, jvm_library, legal_name, path_of};
pub use self::room::{has_room, is_full, spare_folder};
pub use self::shell::shell_word;
pub use self::signal::Signal;
pub use self::spawner::Spawner;
pub use self::tool::run_tool;
