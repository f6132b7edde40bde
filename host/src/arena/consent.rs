//! What stands in for a sandbox that is missing.

use std::fmt::Debug;

use crate::entry::Candidate;
use crate::model::HostError;

/// The user's say on who may be built and played without a sandbox.
pub trait Consent: Debug + Send + Sync {
    /// Fails unless they all may. Nothing of them has been built or loaded yet.
    fn check(&self, candidates: &[Candidate]) -> Result<(), HostError>;
}
