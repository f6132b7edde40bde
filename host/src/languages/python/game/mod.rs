//! A course's own game as a Python class. It is the staff's, so it runs unconfined, with their packages.
//!
//! Each thread that has matches in progress borrows one interpreter for all of them.

mod server;

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::{Rc, Weak};
use std::sync::{Arc, Mutex};

use serde::Serialize;
use serde::de::DeserializeOwned;

use self::server::Server;
use super::interpreter::Interpreter;
use crate::games::loaded::{self, Bug, Rules, State};
use crate::model::{GameRef, HostError, Revision, Seat};
use crate::support::files::{self, FileError, InFile};
use crate::support::lock;
use crate::support::text::printable;

/// The game's file in a project's folder.
pub const SOURCE: &str = "game.py";

thread_local! {
    /// The interpreters that this thread has borrowed, at most one for each game.
    static LOANS: RefCell<Vec<Weak<Loan>>> = const { RefCell::new(Vec::new()) };
}

/// The game in this file or folder, unless that is not in Python.
pub fn open(named: &Path) -> Result<Option<GameRef>, HostError> {
    let Some(file) = file_of(named) else { return Ok(None) };
    let text = files::read_text(&file)?;
    // A student's entry that is named in its place must not run.
    let is_the_class =
        |line: &str| line.starts_with("class Game:") || line.starts_with("class Game(");
    if !text.lines().any(is_the_class) {
        let cause =
            "this is no game, since it has no `class Game`. If it is an entry, name its game first";
        return Err(FileError::new(&file, cause).into());
    }
    let revision = Revision::of_file(text.as_bytes());
    let (python, path) =
        (Interpreter::get()?, files::resolved(&file).to_string_lossy().into_owned());
    let (server, facts) =
        Server::start(python, &path, &text).map_err(|Bug(what)| printable(&what)).in_file(&file)?;
    let pool = Pool { python, path, text, idle: vec![server].into() };
    Ok(Some(
        loaded::add(&facts, revision, named, Box::new(PythonRules(pool.into()))).in_file(&file)?,
    ))
}

fn file_of(named: &Path) -> Option<PathBuf> {
    if !named.is_dir() {
        return files::has_extension(named, &["py"]).then(|| named.into());
    }
    // A game in Rust may keep a module of this name for its entries.
    Some(named.join(SOURCE)).filter(|file| file.is_file() && !named.join("Cargo.toml").exists())
}

/// One game's interpreters. Each runs the text that was hashed, whatever has become of the file.
struct Pool {
    python: &'static Interpreter,
    path: String,
    text: String,
    idle: Mutex<Vec<Server>>,
}

struct PythonRules(Arc<Pool>);

/// An interpreter that one thread has, until the last of its matches is dropped.
struct Loan {
    pool: Arc<Pool>,
    /// It is taken only to be given back.
    server: RefCell<Option<Server>>,
    /// Whether each of the interpreter's slots holds a match in progress.
    slots: RefCell<Vec<bool>>,
}

struct PythonState {
    loan: Rc<Loan>,
    slot: usize,
}

impl PythonRules {
    fn loan(&self) -> Result<Rc<Loan>, Bug> {
        LOANS.with_borrow_mut(|loans| {
            loans.retain(|loan| loan.strong_count() > 0);
            let mut open = loans.iter().filter_map(Weak::upgrade);
            if let Some(loan) = open.find(|loan| Arc::ptr_eq(&loan.pool, &self.0)) {
                return Ok(loan);
            }
            let Pool { python, path, text, idle } = &*self.0;
            let idle = lock(idle).pop();
            let server = idle.map_or_else(|| Ok(Server::start(python, path, text)?.0), Ok)?;
            let (pool, server) = (Arc::clone(&self.0), Some(server).into());
            let loan = Rc::new(Loan { pool, server, slots: RefCell::default() });
            loans.push(Rc::downgrade(&loan));
            Ok(loan)
        })
    }
}

impl Rules for PythonRules {
    fn start(&self, seed: u64, size: Option<i32>) -> Result<Box<dyn State>, Bug> {
        let loan = self.loan()?;
        let state = PythonState { slot: loan.take_slot(), loan };
        state.json("start", (seed, size))?;
        Ok(Box::new(state))
    }

    fn describe_action(&self, action: u32) -> Result<Option<String>, Bug> {
        parsed(&self.loan()?.call("describe_action", 0, action)?)
    }
}

impl Loan {
    fn take_slot(&self) -> usize {
        let mut slots = self.slots.borrow_mut();
        let slot = slots.iter().position(|is_taken| !is_taken).unwrap_or(slots.len());
        if slot == slots.len() {
            slots.push(false);
        }
        slots[slot] = true;
        slot
    }

    fn call(&self, call: &str, slot: usize, argument: impl Serialize) -> Result<String, Bug> {
        let mut server = self.server.borrow_mut();
        server
            .as_mut()
            .ok_or_else(|| Bug("its interpreter is gone".into()))?
            .call(call, slot, argument)
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        lock(&self.pool.idle).extend(self.server.take().filter(Server::is_alive));
    }
}

impl PythonState {
    fn json(&self, call: &str, argument: impl Serialize) -> Result<String, Bug> {
        self.loan.call(call, self.slot, argument)
    }
}

impl State for PythonState {
    fn to_act(&self) -> Result<Option<i64>, Bug> {
        parsed(&self.json("to_act", ())?)
    }

    fn legal_actions(&self) -> Result<Vec<i64>, Bug> {
        parsed(&self.json("legal_actions", ())?)
    }

    fn act(&mut self, action: u32) -> Result<(), Bug> {
        self.json("act", action).map(drop)
    }

    fn view(&self, seat: Seat) -> Result<String, Bug> {
        self.json("view", seat)
    }

    fn configuration(&self) -> Result<String, Bug> {
        self.json("configuration", ())
    }

    fn scores(&self) -> Result<[i64; 2], Bug> {
        parsed(&self.json("scores", ())?)
    }

    fn picture(&self, seat: Option<Seat>) -> Result<Option<String>, Bug> {
        Ok(Some(self.json("picture", seat)?).filter(|json| json != "null"))
    }
}

impl Drop for PythonState {
    fn drop(&mut self) {
        self.loan.slots.borrow_mut()[self.slot] = false;
    }
}

fn parsed<T: DeserializeOwned>(json: &str) -> Result<T, Bug> {
    serde_json::from_str(json).map_err(|error| Bug(format!("its answer cannot be used: {error}")))
}
