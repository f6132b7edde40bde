//! What the runtimes of Rust, C++ and C print before they give up.

use crate::model::{Fault, FaultKind};
use crate::os::{Ending, Signal};
use crate::worker::Death;

/// The fault, if the worker printed why it ended.
pub fn explain(death: &Death) -> Option<Fault> {
    if death.signal() == Some(Signal::ABORT) {
        return reason_for_abort(death);
    }
    // That is the loader, which makes room for thread-locals when they are first used.
    let has_exited = matches!((death.ending, death.noted.last_words), (Ending::Exited(_), None));
    (has_exited && death.printed.contains("memory for thread-local data"))
        .then(|| death.out_of_memory(" for its thread-local data"))
}

fn reason_for_abort(death: &Death) -> Option<Fault> {
    let line_after = |start: &str| death.printed.rsplit_once(start)?.1.lines().next();
    if line_after("memory allocation of ").is_some_and(|rest| rest.ends_with("bytes failed")) {
        return Some(death.out_of_memory(""));
    }
    if let Some(quoted) = line_after("terminate called after throwing an instance of ") {
        let class = quoted.trim_matches('\'');
        if class == "std::bad_alloc" {
            return Some(death.out_of_memory(""));
        }
        let what = line_after("what():").map(|what| format!(": {}", what.trim()));
        let message = format!(
            "threw a C++ exception and did not catch it: {class}{}",
            what.unwrap_or_default()
        );
        return Some(death.of_kind(FaultKind::Crash, &message));
    }
    // A panic that cannot unwind, as in a constructor or with `panic = "abort"`, only prints itdeath.
    if let Some((_, panic)) = death.printed.split_once(" panicked at ") {
        let mut lines = panic.lines();
        let (location, message) = (lines.next()?.trim_end_matches(':'), lines.next()?);
        return Some(Fault::panic(death.call(), message, location));
    }
    // C's `assert` starts its line with the program's name.
    let assertion = line_after("joust: ").filter(|line| line.contains("Assertion "))?;
    Some(death.of_kind(FaultKind::Crash, &format!("aborted ({}) at {assertion}", Signal::ABORT)))
}
