//! The warm workers that wait for their entries' next bouts.
//!
//! Their number is bounded by the jobs and the machine, whatever the size of the class.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, Weak};

use super::child::WatchedChild;
use crate::model::Limits;
use crate::support::lock;

/// A worker that has grown past this is not kept. One with a real entry holds less than half.
const LARGEST_KEPT: u64 = 128 << 20;

/// The two that a job has just used are always kept.
const LEAST_FOR_A_JOB: usize = 2;
const MOST_FOR_A_JOB: usize = 16;

/// The pool may fill this fraction of the memory that is free.
const SHARE_OF_THE_MACHINE: u64 = 4;

/// Workers with the limits that they were started under, the least recently used first.
type Waiting = Mutex<Vec<(Limits, WatchedChild)>>;

/// One entry's workers in the pool. They end when this is dropped.
#[derive(Debug, Default)]
pub struct IdleWorkers(Arc<Waiting>);

#[derive(Debug, Default)]
pub struct Pool {
    capacity: usize,
    /// The owner of each worker, the least recently used first.
    owners: Mutex<VecDeque<Weak<Waiting>>>,
}

impl Pool {
    /// A pool for so many jobs, on a machine with so many bytes to spare.
    pub fn new(jobs: usize, free_bytes: u64) -> Self {
        let fitting = (free_bytes / SHARE_OF_THE_MACHINE / LARGEST_KEPT) as usize;
        let capacity = fitting.clamp(LEAST_FOR_A_JOB * jobs, MOST_FOR_A_JOB * jobs);
        Self { capacity, owners: Mutex::default() }
    }

    /// The most workers that it keeps.
    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// A worker of the entry's, which the calling thread then referees.
    pub fn take(&self, idle: &IdleWorkers, limits: Limits) -> Option<WatchedChild> {
        let mut owners = lock(&self.owners);
        let (held_to, worker) = lock(&idle.0).pop()?;
        let place = owners.iter().rposition(|owner| owner.as_ptr() == Arc::as_ptr(&idle.0))?;
        owners.remove(place);
        drop(owners);
        (held_to == limits).then_some(worker).inspect(WatchedChild::wake)
    }

    /// Keeps a worker that is between bouts. If the pool is full, the one that has waited longest ends.
    pub fn keep(&self, idle: &IdleWorkers, limits: Limits, worker: WatchedChild) {
        if worker.watched.observer.private_memory().is_none_or(|held| held > LARGEST_KEPT) {
            return;
        }
        worker.rest();
        let mut owners = lock(&self.owners);
        lock(&idle.0).push((limits, worker));
        owners.retain(|owner| owner.strong_count() > 0);
        owners.push_back(Arc::downgrade(&idle.0));
        let evicted = (owners.len() > self.capacity).then(|| evict(&mut owners));
        log::debug!("warm workers that wait: {}", owners.len());
        // Ending a process takes long, so no other job waits for that.
        drop(owners);
        drop(evicted);
    }

    /// Ends all its workers, and says whether there were any.
    pub fn clear(&self) -> bool {
        let mut owners = lock(&self.owners);
        let had_any = !owners.is_empty();
        while !owners.is_empty() {
            evict(&mut owners);
        }
        had_any
    }
}

fn evict(owners: &mut VecDeque<Weak<Waiting>>) -> Option<WatchedChild> {
    let owner = owners.pop_front()?.upgrade()?;
    let (_, worker) = lock(&owner).drain(..1).next()?;
    Some(worker)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn its_size_follows_the_jobs_and_the_machine() {
        let capacity = |jobs, gib: u64| Pool::new(jobs, gib << 30).capacity();
        assert_eq!([capacity(2, 1000), capacity(8, 1000)], [32, 128]);
        assert_eq!([capacity(8, 16), capacity(2, 4), capacity(2, 0)], [32, 8, 4]);
    }
}
