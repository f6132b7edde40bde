//! The entry's fault, or the host's.

use super::{Fault, HostError, Unfit};

/// Why something that was tried for an entry failed.
///
/// It is no `Error`, so that `?` cannot turn an entry's failure into the command's.
#[derive(Debug)]
pub enum Blame<E, H = HostError> {
    /// The entry's own doing. It is recorded, and the command goes on.
    Entry(E),
    /// The machine's doing, or Joust's. It stops the command, and costs no entry anything.
    Host(H),
}

impl<E, H> Blame<E, H> {
    /// What the entry did. `?` passes on a failure of the host.
    pub fn of_entry(self) -> Result<E, H> {
        match self {
            Self::Entry(failure) => Ok(failure),
            Self::Host(error) => Err(error),
        }
    }

    /// The same blame, with the entry's failure in other terms.
    pub fn map_entry<F>(self, map: impl FnOnce(E) -> F) -> Blame<F, H> {
        match self {
            Self::Entry(failure) => Blame::Entry(map(failure)),
            Self::Host(error) => Blame::Host(error),
        }
    }
}

impl<E> From<HostError> for Blame<E> {
    fn from(error: HostError) -> Self {
        Self::Host(error)
    }
}

impl From<Unfit> for Blame<Unfit> {
    fn from(unfit: Unfit) -> Self {
        Self::Entry(unfit)
    }
}

impl From<HostError> for Box<Blame<Fault>> {
    fn from(error: HostError) -> Self {
        Self::new(Blame::Host(error))
    }
}

impl From<Fault> for Box<Blame<Fault>> {
    fn from(fault: Fault) -> Self {
        Self::new(Blame::Entry(fault))
    }
}
