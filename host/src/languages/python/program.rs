//! How the workers of an entry in Python start, and why one died.

use std::collections::BTreeSet;
use std::io;
use std::path::PathBuf;

use serde_json::json;

use super::harness::{Harness, VARIABLES};
use crate::model::{Fault, FaultKind, HostError, Trace};
use crate::os::{self, Child, Invocation, LastWords, Signal, Snapshot};
use crate::worker::{self, Death, Farewell, Introduction, Launch, Program, Source};

pub const NAME: &str = "python";

/// Every worker has these imported, so that entries which differ only in them share a fork server.
const ALWAYS_IMPORTED: [&str; 20] = [
    "__future__",
    "abc",
    "bisect",
    "collections",
    "contextlib",
    "copy",
    "dataclasses",
    "enum",
    "functools",
    "heapq",
    "itertools",
    "json",
    "math",
    "operator",
    "os",
    "random",
    "re",
    "sys",
    "time",
    "typing",
];

/// How `failure.py` begins a traceback.
const TRACEBACK: &str = "Traceback (most recent call last):";

// The kinds of farewell, as `line.py` numbers them.
const RAISED: u32 = 3;
const TOO_DEEP: u32 = 4;
const OUT_OF_MEMORY: u32 = 5;
const EXITED: u32 = 6;
const NO_ACTION: u32 = 7;
const STOPPED_CALL: u32 = 8;

#[derive(Debug)]
pub struct PythonProgram {
    /// The entry's own files.
    bundle: Snapshot,
    /// With the sandbox, it says nothing of this entry but its imports.
    invocation: Invocation,
    /// Until it is, its workers try the sandbox before they load it.
    is_admitted: bool,
}

impl PythonProgram {
    /// It is confined if it is given a `pack` to import from.
    pub fn new(
        harness: &Harness,
        pack: Option<PathBuf>,
        imports: &[String],
        bundle: &[u8],
    ) -> Result<Self, HostError> {
        let bundle = worker::snapshot(bundle)?;
        let named = imports.iter().map(String::as_str);
        let imports: BTreeSet<_> =
            named.take(200).filter(|it| it.len() < 100).chain(ALWAYS_IMPORTED).collect();
        let system = match pack {
            Some(pack) => {
                json!({ "pack": pack.to_string_lossy(), "sandbox": os::interpreter_sandbox() })
            }
            None => json!({ "bundle": bundle.path().to_string_lossy() }),
        };
        let invocation = Invocation {
            program: harness.python.executable.clone(),
            arguments: harness.arguments(
                "worker",
                json!({ "imports": imports, "system": system }),
                None,
            ),
            variables: &VARIABLES,
        };
        Ok(Self { bundle, invocation, is_admitted: false })
    }
}

impl Program for PythonProgram {
    fn source(&self) -> io::Result<Source> {
        Source::new(NAME, &!self.is_admitted, Some(&self.bundle))
    }

    fn spawn(&self, Launch { spawner, journal, confined, .. }: Launch) -> io::Result<Child> {
        if confined {
            spawner.fork_program(&self.invocation, journal, &self.bundle)
        } else {
            spawner.spawn_program(&self.invocation, journal, &self.bundle)
        }
    }

    fn admit(&mut self, _: &Introduction) -> Result<(), HostError> {
        self.is_admitted = true;
        Ok(())
    }

    fn is_relayed(&self) -> bool {
        true
    }

    /// The harness ends by printing a traceback. Its innermost calls come last.
    fn trace(&self, death: &Death, _: FaultKind) -> Trace {
        let parts = death.printed.rsplit_once(TRACEBACK);
        let lines =
            parts.unwrap_or_default().1.lines().filter(|line| line.starts_with("  File \""));
        let mut calls: Vec<_> = lines.map(str::trim_start).collect();
        calls.drain(..calls.len().saturating_sub(Trace::MOST_LINES));
        Trace::of(&calls.join("\n"))
    }

    fn is_own_report(&self, printed: &[u8]) -> bool {
        printed.starts_with(TRACEBACK.as_bytes())
    }

    fn explain(&self, death: &Death) -> Option<Fault> {
        if let Some(farewell) = &death.farewell {
            return Some(explain_farewell(death, farewell));
        }
        // The interpreter lists a hundred frames of a crash, and ends so if there are more.
        let is_deep = death.printed.lines().any(|line| line == "  ...");
        let has_overflowed = match death.signal()? {
            Signal::BAD_ADDRESS => is_deep,
            Signal::ABORT => death.printed.contains("stack overflow"),
            _ => false,
        };
        has_overflowed.then(|| {
            let message = "overflowed the interpreter's stack; look for endless recursion, and keep the recursion limit lower";
            death.of_kind(FaultKind::StackOverflow, message)
        })
    }
}

fn explain_farewell(death: &Death, Farewell { kind, number, text }: &Farewell) -> Fault {
    let mut texts = text.split('\0');
    let [place, first, second] = std::array::from_fn(|_| texts.next().unwrap_or_default());
    let before = |mark: &str, text: &str| {
        if text.is_empty() { String::new() } else { format!("{mark}{text}") }
    };
    let at = before(" at ", place);
    let (kind, message) = match *kind {
        RAISED => (FaultKind::Panic, format!("raised {first}{at}{}", before(": ", second))),
        TOO_DEEP => (
            FaultKind::StackOverflow,
            format!("raised RecursionError{at}; look for endless recursion"),
        ),
        OUT_OF_MEMORY => return death.out_of_memory(&at),
        EXITED => (FaultKind::Exit, format!("called sys.exit{at}; return from the call instead")),
        NO_ACTION => (FaultKind::IllegalMove, first.into()),
        STOPPED_CALL if os::starts_thread((*number).into(), second.parse().unwrap_or(0)) => (
            FaultKind::ForbiddenCall,
            format!("tried to start a thread{at}, and threads are not allowed"),
        ),
        STOPPED_CALL => {
            let call = os::describe_call((*number).into());
            (FaultKind::ForbiddenCall, format!("{call}{at}{}", before(": ", first)))
        }
        _ => return death.explain(LastWords::PipesBroken),
    };
    death.of_kind(kind, &message)
}
