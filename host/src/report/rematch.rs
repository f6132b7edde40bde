//! How a saved game went when an entry played it again.

use std::fmt::{self, Display};

use super::game::{result_line, seated};
use crate::assessment::rematch::{Difference, Rematch};

impl Display for Rematch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let who = seated(&self.record, self.seat);
        match &self.first_difference {
            None => writeln!(f, "{who} plays exactly as it did in the saved game.")?,
            Some(Difference { turn, recorded, now }) => {
                let [recorded, now] =
                    [recorded, now].map(|deed| deed.as_deref().unwrap_or("a fault"));
                writeln!(
                    f,
                    "{who} first differs at turn {turn}: it was {recorded}, and is now {now}."
                )?;
            }
        }
        match &self.record.outcome.fault {
            Some(fault) if fault.seat != self.seat => {
                writeln!(
                    f,
                    "The opponent's recorded actions end, or stop fitting, at turn {}.",
                    fault.turn
                )
            }
            Some(fault) => {
                writeln!(f, "This time {}.\n    {fault}{}", result_line(&self.record), fault.trace)
            }
            None => writeln!(f, "Against the recorded actions, {}.", result_line(&self.record)),
        }
    }
}
