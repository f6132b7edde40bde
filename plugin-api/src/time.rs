use std::cell::Cell;
use std::time::{Duration, Instant};

use crate::abi::services;
use crate::mineopoly::rules::DEFAULT_BUDGET;

thread_local! {
    static FIRST_ASKED: Cell<Option<Instant>> = const { Cell::new(None) };
}

/// The CPU time that you have left for this game. Asking costs about a microsecond.
///
/// An entry that goes by it does not play the same game twice. In a unit test, it counts down from
/// two seconds once it is first asked, and again in each [`Simulator::play`](crate::mineopoly::Simulator::play).
///
/// ```
/// use joust_plugin_api::time_left;
///
/// // Spend a thousandth of what is left on this turn.
/// let stop_at = time_left().mul_f64(0.999);
/// while time_left() > stop_at {
///     // Search a little further.
/// }
/// ```
pub fn time_left() -> Duration {
    if let Some(host) = services::host() {
        return Duration::from_micros((host.micros_left)());
    }
    let first_asked = FIRST_ASKED.get().unwrap_or_else(Instant::now);
    FIRST_ASKED.set(Some(first_asked));
    DEFAULT_BUDGET.cpu_time.saturating_sub(first_asked.elapsed())
}

pub(crate) fn restart_outside_joust() {
    FIRST_ASKED.set(None);
}
