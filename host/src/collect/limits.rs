//! How large a submission may be.

/// In bytes, unpacked. It also bounds what one fetch brings.
pub(super) const LARGEST_SUBMISSION: u64 = 256 << 20;
/// Folders and links count too.
pub(super) const MOST_FILES: usize = 20_000;
pub(super) const DEEPEST: usize = 32;
pub(super) const MOST_NESTED_ZIPS: usize = 3;
