//! What stands in for a sandbox that is missing.

use std::fmt::Debug;
use std::sync::Arc;

use crate::entry::Candidate;
use crate::model::HostError;

/// The user's say on who may be built and played without a sandbox.
pub trait Consent: Debug + Send + Sync {
    /// Fails unless they all may. Nothing of them has been built or loaded yet.
    fn check(&self, candidates: &[Candidate]) -> Result<(), HostError>;
}

/// Leave to do without sandboxes that the command asked for, and that this machine lacks.
#[derive(Clone, Debug)]
pub struct Waiver {
    /// Whether games do without.
    pub games: bool,
    /// Whether builds do.
    pub builds: bool,
    /// Whom to ask about each entry.
    pub consent: Arc<dyn Consent>,
}
