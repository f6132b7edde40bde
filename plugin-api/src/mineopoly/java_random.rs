use std::convert::Infallible;

use rand::TryRng;
use rand::rand_core::utils;

const MULTIPLIER: u64 = 0x5_DEEC_E66D;
const INCREMENT: u64 = 0xB;
const STATE_MASK: u64 = (1 << 48) - 1;

/// The generator that `java.util.Random` documents, so that a seed means what it does in the course.
///
/// It also implements the traits of [`rand`]. The default is seed 0, a placeholder until
/// [`initialize`](super::MinePlayerStrategy::initialize) hands over the game's.
///
/// ```
/// use joust_plugin_api::mineopoly::JavaRandom;
/// use joust_plugin_api::rand::RngExt;
///
/// let mut rng = JavaRandom::new(42);
/// assert_eq!(rng.next_int(8), 5);
/// assert!((10..20).contains(&rng.random_range(10..20)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JavaRandom {
    state: u64,
}

impl JavaRandom {
    /// Java's `new Random(seed)`.
    pub const fn new(seed: i64) -> Self {
        Self::from_state(seed as u64 ^ MULTIPLIER)
    }

    pub(crate) const fn from_state(state: u64) -> Self {
        Self { state: state & STATE_MASK }
    }

    /// The 48 bits that decide every later draw.
    pub const fn state(&self) -> u64 {
        self.state
    }

    /// Java's `nextInt(bound)`: uniform in `0..bound`.
    ///
    /// # Panics
    ///
    /// If `bound` is not positive.
    #[inline]
    pub fn next_int(&mut self, bound: i32) -> i32 {
        assert!(bound > 0, "the bound must be positive, not {bound}");
        if bound.count_ones() == 1 {
            return ((i64::from(bound) * i64::from(self.next_bits(31))) >> 31) as i32;
        }
        loop {
            let bits = self.next_bits(31) as i32;
            let value = bits % bound;
            // A draw from the last, incomplete run of `bound` values would bias the result.
            if (bits - value).checked_add(bound - 1).is_some() {
                return value;
            }
        }
    }

    /// Java's `nextFloat()`: uniform in `0.0..1.0`.
    #[inline]
    pub fn next_float(&mut self) -> f32 {
        self.next_bits(24) as f32 / (1 << 24) as f32
    }

    /// Java's `nextDouble()`: uniform in `0.0..1.0`.
    #[inline]
    pub fn next_double(&mut self) -> f64 {
        let high = i64::from(self.next_bits(26));
        let low = i64::from(self.next_bits(27));
        ((high << 27) + low) as f64 / (1_u64 << 53) as f64
    }

    #[inline]
    fn next_bits(&mut self, bits: u32) -> u32 {
        self.state = self.state.wrapping_mul(MULTIPLIER).wrapping_add(INCREMENT) & STATE_MASK;
        (self.state >> (48 - bits)) as u32
    }
}

impl Default for JavaRandom {
    fn default() -> Self {
        Self::new(0)
    }
}

impl TryRng for JavaRandom {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(self.next_bits(32))
    }

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_u64_via_u32(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        utils::fill_bytes_via_next_word(bytes, || self.try_next_u32())
    }
}
