//! SHA-256 digests. Stored ids are cut from these, so they never change.

use sha2::{Digest as _, Sha256};

/// The SHA-256 of some bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Digest([u8; 32]);

impl Digest {
    /// The digest of `parts`, one after another with nothing between them.
    pub fn of<P: AsRef<[u8]>>(parts: impl IntoIterator<Item = P>) -> Self {
        Self(parts.into_iter().fold(Sha256::new(), Sha256::chain_update).finalize().into())
    }

    /// Its first `N` bytes.
    pub fn first<const N: usize>(self) -> [u8; N] {
        std::array::from_fn(|index| self.0[index])
    }

    /// Its first `digits` hexadecimal digits, of which it has 64.
    pub fn hex(self, digits: usize) -> String {
        let nibbles = self.0.into_iter().flat_map(|byte| [byte >> 4, byte & 15]);
        nibbles
            .take(digits)
            .map(|nibble| b"0123456789abcdef"[usize::from(nibble)] as char)
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_are_joined() {
        assert_eq!(Digest::of(["a", "bc"]).hex(16), "ba7816bf8f01cfea");
        assert_eq!(Digest::of(["abc"]).first(), [0xba, 0x78]);
    }
}
