//! Running entries: each in a confined process of its own or, by choice, in this one.
//! A runtime takes part through a [`Program`] in the host and a [`Guest`] in the worker.
//!
//! | Side | Modules |
//! | --- | --- |
//! | host | `launcher` starts a `program`'s `process`, `remote` plays through it, `solo` or shared in `lockstep`, `watchdog` times its `child`, `journal` and `transcript` keep its printing, `diagnosis` explains its death |
//! | host | `sharing` says which faults must be confirmed alone, and `history` shows a fresh worker the game |
//! | host | `relay` stands in for the worker's side, where a worker is another program |
//! | host | `pool` keeps warm workers between their bouts |
//! | worker | `serve` answers requests, with a `slot` for each game, and `warm` does so for bout after bout |
//! | either | `session` calls an entry, `services` answers its own calls, and `local` does so inside the host |
//! | both | `wire` is what they say, and `self_test` shows that an honest entry could play |

mod capture;
mod child;
mod diagnosis;
mod history;
mod journal;
mod launcher;
mod local;
mod lockstep;
mod pool;
mod process;
mod program;
mod relay;
mod remote;
mod self_test;
mod serve;
mod services;
mod session;
mod sharing;
mod slot;
mod solo;
mod transcript;
mod warm;
mod watchdog;
mod wire;

pub use self::capture::Capture;
pub use self::diagnosis::Death;
pub use self::launcher::{Launcher, WorkerSpec};
pub use self::local::Local;
pub use self::lockstep::SharedWorker;
pub use self::pool::IdleWorkers;
pub use self::program::{Introduction, Launch, Program, Reuse, snapshot};
pub use self::relay::Farewell;
pub use self::remote::Remote;
pub use self::self_test::Finding;
pub use self::serve::{Worker, serve};
pub use self::services::{GivenParameters, connect as connect_services, serve_encoded};
pub use self::sharing::Precedents;
pub use self::slot::Guest;
pub use self::warm::WarmGuest;
pub use self::wire::{Source, WORKER_ARGUMENT};
