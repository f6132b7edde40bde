//! Spreads numbered tasks over threads, each of which stays on a core with its workers.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;

use crate::model::HostError;
use crate::os::CorePin;
use crate::support::lock;

/// How far the other threads may run ahead of a slow task, which bounds the results held. It is
/// more than a share can have, or a thread could wait for itself.
const MOST_AHEAD: usize = 1024;

/// Whether more tasks are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// Go on.
    Continue,
    /// Start no more.
    Stop,
}

impl Next {
    /// [`Self::Stop`] if `is_done`.
    pub fn stop_if(is_done: bool) -> Self {
        if is_done { Self::Stop } else { Self::Continue }
    }
}

/// Runs tasks `0..count` in any order, until one fails or says to stop. A thread takes on a share of
/// them at a time, and `length` says how many from a given one.
pub(super) fn for_each_share<E: Send + From<HostError>>(
    jobs: usize,
    count: usize,
    length: &(dyn Fn(usize) -> usize + Sync),
    task: &(dyn Fn(Range<usize>) -> Result<Next, E> + Sync),
) -> Result<(), E> {
    let next = AtomicUsize::new(0);
    let claim = || loop {
        let start = next.load(Relaxed);
        if start == count {
            return None;
        }
        let end = start + length(start).min(count - start);
        if next.compare_exchange(start, end, Relaxed, Relaxed).is_ok() {
            return Some(start..end);
        }
    };
    for_each_claim(jobs.min(count), &claim, task)
}

/// Has each of `jobs` threads run tasks for as long as it can `claim` one, until one fails or says to stop.
pub(super) fn for_each_claim<T, E: Send + From<HostError>>(
    jobs: usize,
    claim: &(dyn Fn() -> Option<T> + Sync),
    task: &(dyn Fn(T) -> Result<Next, E> + Sync),
) -> Result<(), E> {
    let is_stopped = AtomicBool::new(false);
    let stop = || is_stopped.store(true, Relaxed);
    let work = || {
        let _stop_the_others = OnPanic(stop);
        let mut pin = CorePin::default();
        while let Some(claimed) = claim().filter(|_| !is_stopped.load(Relaxed)) {
            pin.refresh();
            let result = task(claimed);
            if !matches!(result, Ok(Next::Continue)) {
                stop();
                return result.map(drop);
            }
        }
        Ok(())
    };
    thread::scope(|scope| {
        // An entry in this process may recurse as deep as it could in a worker.
        let spawn = |_| thread::Builder::new().stack_size(16 << 20).spawn_scoped(scope, work);
        let threads = (0..jobs).map(spawn).collect::<Result<Vec<_>, _>>();
        let threads = threads.map_err(|refusal| {
            stop();
            HostError::Machine(format!(
                "cannot start a thread for each job ({refusal}); lower --jobs"
            ))
        })?;
        threads.into_iter().try_for_each(|thread| {
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    })
}

/// Runs tasks `0..count`, and gives their results in that order.
pub fn map<T: Send, E: Send + From<HostError>>(
    jobs: usize,
    count: usize,
    task: &(dyn Fn(usize) -> Result<T, E> + Sync),
) -> Result<Vec<T>, E> {
    let results: Vec<_> = (0..count).map(|_| Mutex::new(None)).collect();
    for_each_share(jobs, count, &|_| 1, &|share| {
        *lock(&results[share.start]) = Some(task(share.start)?);
        Ok::<_, E>(Next::Continue)
    })?;
    Ok(results.iter().filter_map(|result| lock(result).take()).collect())
}

/// How a share hands in the result of one of its tasks.
pub(super) type HandIn<'a, T> = &'a (dyn Fn(usize, T) -> Next + Sync);

/// As [`for_each_share`], but `take` gets the results in the order of their tasks, so that what it
/// sees does not depend on `jobs`.
pub(super) fn shares_in_order<T: Send>(
    jobs: usize,
    count: usize,
    length: &(dyn Fn(usize) -> usize + Sync),
    task: impl Fn(Range<usize>, HandIn<T>) -> Result<Next, HostError> + Sync,
    take: impl FnMut(usize, T) -> Next + Send,
) -> Result<(), HostError> {
    let queue =
        Mutex::new(Queue { waiting: BTreeMap::new(), due: 0, stopped: false, sleepers: 0, take });
    let caught_up = Condvar::new();
    // The others would wait for ever for the results of a share that has failed.
    let stop = || {
        lock(&queue).stopped = true;
        caught_up.notify_all();
    };
    let hand_in = |index, result| {
        let mut queue = lock(&queue);
        while !queue.stopped && index > queue.due + MOST_AHEAD {
            queue.sleepers += 1;
            queue = caught_up.wait(queue).unwrap_or_else(PoisonError::into_inner);
            queue.sleepers -= 1;
        }
        let next = queue.add(index, result);
        queue.stopped |= next == Next::Stop;
        // Notifying is a system call even when nobody waits, and a game can take less than a hundred.
        if queue.sleepers > 0 {
            caught_up.notify_all();
        }
        next
    };
    for_each_share(jobs, count, length, &|share| {
        let _wake_the_others = OnPanic(stop);
        task(share, &hand_in).inspect_err(|_| stop())
    })
}

/// Calls its function if a panic drops it.
struct OnPanic<F: Fn()>(F);

impl<F: Fn()> Drop for OnPanic<F> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0();
        }
    }
}

struct Queue<T, F> {
    waiting: BTreeMap<usize, T>,
    due: usize,
    stopped: bool,
    sleepers: usize,
    take: F,
}

impl<T, F: FnMut(usize, T) -> Next> Queue<T, F> {
    fn add(&mut self, index: usize, result: T) -> Next {
        if self.stopped {
            return Next::Stop;
        }
        self.waiting.insert(index, result);
        while let Some(result) = self.waiting.remove(&self.due) {
            self.due += 1;
            if (self.take)(self.due - 1, result) == Next::Stop {
                return Next::Stop;
            }
        }
        Next::Continue
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn in_order<T: Send>(
        jobs: usize,
        count: usize,
        task: impl Fn(usize) -> Result<T, HostError> + Sync,
        take: impl FnMut(usize, T) -> Next + Send,
    ) -> Result<(), HostError> {
        let one =
            |share: Range<usize>, hand_in: HandIn<T>| Ok(hand_in(share.start, task(share.start)?));
        shares_in_order(jobs, count, &|_| 1, one, take)
    }

    #[test]
    fn a_map_keeps_the_order() {
        let squares = map(4, 500, &|index| Ok::<_, HostError>(index * index)).unwrap();
        assert_eq!(squares, (0..500).map(|index| index * index).collect::<Vec<_>>());
    }

    #[test]
    fn results_come_in_order_and_stop_when_told() {
        let mut seen = Vec::new();
        let take = |_, square| {
            seen.push(square);
            Next::stop_if(seen.len() == 5000)
        };
        in_order(4, 100_000, |index| Ok(index * index), take).unwrap();
        assert_eq!(seen, (0..5000).map(|index| index * index).collect::<Vec<_>>());
    }

    #[test]
    fn a_panic_ends_all_threads_even_those_that_wait() {
        for panics_in_task in [true, false] {
            let started = AtomicUsize::new(0);
            let task = |index| {
                started.fetch_add(1, Relaxed);
                while index == 0 && started.load(Relaxed) <= MOST_AHEAD + 1 {
                    thread::yield_now();
                }
                assert!(index > 0 || !panics_in_task, "a bug");
                Ok(())
            };
            let take = |_, ()| -> Next { panic!("a bug") };
            assert!(std::panic::catch_unwind(|| in_order(3, usize::MAX, task, take)).is_err());
        }
    }

    #[test]
    fn a_failed_task_stops_the_rest() {
        let task =
            |index| if index == 3 { Err(HostError::Unconfinable("no".into())) } else { Ok(()) };
        let result = in_order(3, usize::MAX, task, |_, ()| Next::Continue);
        assert!(matches!(result, Err(HostError::Unconfinable(_))));
    }
}
