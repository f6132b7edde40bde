//! What is kept of a game beside its result.

/// How much the host looks at, beyond what the game needs.
#[derive(Clone, Copy, Debug, Default)]
pub struct Capture {
    /// About how many bytes to keep of each entry's printing in each game.
    pub output_bytes: usize,
    /// Whether to keep what each entry draws.
    pub drawings: bool,
    /// The first turn whose printing and drawing are kept.
    pub output_from: u32,
    /// Whether to measure the most memory that each entry held.
    pub peak_memory: bool,
}
