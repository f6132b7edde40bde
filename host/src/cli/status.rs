//! The exit status.

/// How a command that did its job came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done = 0,
    /// An entry failed `check` or `grade`.
    EntryFailed = 1,
    /// Someone is held, or could not be matched, and staff must act.
    Held = 3,
}

impl Status {
    pub fn held_if(needs_staff: bool) -> Self {
        if needs_staff { Self::Held } else { Self::Done }
    }
}
