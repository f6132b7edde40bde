//! How staff have settled one student's case.

use serde::{Deserialize, Serialize};

use crate::support::decimal::Decimal;
use crate::support::text::Label;

/// What a `[[decision]]` of the course file says about a student or a team.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Decision {
    /// Why, in words that the student gets to read.
    pub reason: Label,
    /// The start of the hash of the commit that counts, whenever it came.
    pub commit: Option<Label>,
    /// The folder or file of the submission that holds the work.
    pub project: Option<Label>,
    /// The Java class that competes.
    pub class: Option<Label>,
    /// The Java class that is graded.
    pub graded_class: Option<Label>,
    /// The score, in place of what the test would give.
    pub score: Option<Decimal>,
}
