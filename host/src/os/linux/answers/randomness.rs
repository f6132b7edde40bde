//! The seeded streams that stand for the system's randomness, one for each of a worker's games.

use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

use super::answer::{Answer, DONE};

/// Most entries never ask, and a worker's first generator costs a query of the processor, which is
/// slow in a virtual machine. So it is made when it is needed.
struct Stream {
    seed: [u8; 32],
    generator: Option<ChaCha8Rng>,
}

static STREAMS: Mutex<Vec<Option<Stream>>> = Mutex::new(Vec::new());
static GAME: AtomicUsize = AtomicUsize::new(0);

/// Says which of the worker's games the next calls are for. It starts at 0.
#[inline]
pub fn switch_game(game: usize) {
    GAME.store(game, Relaxed);
}

/// Starts the current game's stream.
pub fn seed_randomness(seed: [u8; 32]) {
    let game = GAME.load(Relaxed);
    if let Ok(mut streams) = STREAMS.lock() {
        let length = streams.len().max(game + 1);
        streams.resize_with(length, || None);
        streams[game] = Some(Stream { seed, generator: None });
    }
}

/// # Safety
///
/// `buffer` must have room for `length` bytes.
pub(super) unsafe fn fill(buffer: *mut u8, length: usize) -> Answer {
    if length == 0 {
        return DONE;
    }
    let Ok(mut streams) = STREAMS.try_lock() else { return Answer::Forbidden };
    let Some(Some(stream)) = streams.get_mut(GAME.load(Relaxed)) else { return Answer::Forbidden };
    let generator = stream.generator.get_or_insert_with(|| ChaCha8Rng::from_seed(stream.seed));
    // SAFETY: the caller's promise.
    generator.fill_bytes(unsafe { std::slice::from_raw_parts_mut(buffer, length) });
    Answer::Return(length as i64)
}
