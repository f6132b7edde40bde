use std::time::Duration;

/// What an entry may use in one game. Using more forfeits the game.
///
/// ```
/// use joust_plugin_api::Budget;
/// use std::time::Duration;
///
/// let budget = Budget::new(Duration::from_secs(2), 512 << 20);
/// assert_eq!(budget.cpu_time / 1000, Duration::from_millis(2));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Budget {
    /// CPU time for all calls together, loading included. Time spent asleep counts too.
    pub cpu_time: Duration,
    /// Memory in bytes, for the heap, the stack and the library itself.
    pub memory_bytes: u64,
}

impl Budget {
    /// A budget of the given size.
    pub const fn new(cpu_time: Duration, memory_bytes: u64) -> Self {
        Self { cpu_time, memory_bytes }
    }
}
