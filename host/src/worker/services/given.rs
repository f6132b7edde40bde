//! The parameters that the user gave an entry, and which of them it has read.

use std::ffi::CString;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

use super::ServiceEvents;
use crate::model::{EntryId, HostError};

/// Keys with their values.
pub type Values = Vec<(String, CString)>;

/// An entry's parameters, for as long as a command has the entry. Only then is it known which of
/// them the entry never read, so dropping this warns of those.
#[derive(Debug)]
pub struct GivenParameters {
    entry: EntryId,
    pub(in crate::worker) values: Arc<Values>,
    keys_read: AtomicU32,
    has_played: AtomicBool,
    /// Whether a worker has died, and taken with it what its last call read.
    has_lost_events: AtomicBool,
}

impl GivenParameters {
    /// The most that one entry can be given.
    pub const MOST: usize = u32::BITS as usize;

    /// Those of `entry`. There may be none.
    pub fn new<'a>(entry: &EntryId, pairs: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let value =
            |(key, value): (&str, &str)| (key.into(), CString::new(value).unwrap_or_default());
        let values = Arc::new(pairs.into_iter().take(Self::MOST).map(value).collect());
        let (keys_read, has_played, has_lost_events) = Default::default();
        Self { entry: entry.clone(), values, keys_read, has_played, has_lost_events }
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    /// Notes what the entry has read, and fails if it has refused a value.
    pub(in crate::worker) fn record(&self, events: &ServiceEvents) -> Result<(), HostError> {
        self.note_read(events.keys_read);
        if let Some((index, reason)) = &events.refusal
            && let Some((key, value)) = self.values.get(*index)
        {
            let (entry, key, reason) = (self.entry.clone(), key.clone(), reason.clone());
            return Err(HostError::Parameter {
                entry,
                key,
                value: value.to_string_lossy().into(),
                reason,
            });
        }
        Ok(())
    }

    pub(in crate::worker) fn note_read(&self, keys: u32) {
        if keys != 0 {
            self.keys_read.fetch_or(keys, Relaxed);
        }
    }

    pub(in crate::worker) fn note_lost_events(&self) {
        self.has_lost_events.store(true, Relaxed);
    }

    pub(super) fn note_game(&self) {
        if !self.is_empty() {
            self.has_played.store(true, Relaxed);
        }
    }
}

impl Drop for GivenParameters {
    fn drop(&mut self) {
        if !self.has_played.load(Relaxed) || self.has_lost_events.load(Relaxed) {
            return;
        }
        for (index, (key, _)) in self.values.iter().enumerate() {
            if self.keys_read.load(Relaxed) >> index & 1 == 0 {
                log::warn!(
                    "{} never read the parameter {key}, so that changed nothing",
                    self.entry
                );
            }
        }
    }
}
