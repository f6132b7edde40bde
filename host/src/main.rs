//! The `joust` binary. It is also its own worker.

use std::process::ExitCode;

use joust::{languages, worker};

fn main() -> ExitCode {
    // A worker starts for every game, so it skips the command line's set-up.
    let first = std::env::args_os().nth(1);
    if first
        .is_some_and(|argument| argument.as_encoded_bytes() == worker::WORKER_ARGUMENT.to_bytes())
    {
        languages::serve();
    }
    joust::cli::main()
}
