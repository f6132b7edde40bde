//! A thread that lasts as long as the host.
//!
//! The kernel ends a worker with the thread that started it. So one that must outlive its job is started here.

use std::sync::{Mutex, mpsc};
use std::{io, thread};

use crate::support::lock;

type Task = Box<dyn FnOnce() + Send>;

static TASKS: Mutex<Option<mpsc::Sender<Task>>> = Mutex::new(None);

/// Runs `task` on that thread, and waits for it.
pub(super) fn run<T: Send + 'static>(
    task: impl FnOnce() -> io::Result<T> + Send + 'static,
) -> io::Result<T> {
    let (answer, answered) = mpsc::channel();
    // If the thread is gone, so is `answer`.
    tasks()?.send(Box::new(move || _ = answer.send(task()))).ok();
    answered.recv().map_err(io::Error::other)?
}

fn tasks() -> io::Result<mpsc::Sender<Task>> {
    let mut tasks = lock(&TASKS);
    if let Some(tasks) = &*tasks {
        return Ok(tasks.clone());
    }
    let (sender, receiver) = mpsc::channel::<Task>();
    thread::Builder::new()
        .name("keeper".into())
        .spawn(|| receiver.into_iter().for_each(|it| it()))?;
    Ok(tasks.insert(sender).clone())
}
