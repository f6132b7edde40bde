//! What a user can choose about an arena, beside the limits of its games.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;

use super::{Arena, Isolation, Waiver};
use crate::build::BuildSettings;
use crate::model::{GameRef, HostError, Limits};
use crate::os::{self, JailKind};
use crate::worker::Capture;

/// How entries are built and played. None of it decides a game.
#[derive(Clone, Debug)]
pub struct ArenaSettings {
    /// How far entries are kept from the host.
    pub isolation: Isolation,
    /// How many games or builds run at once, unless it is one for each core.
    pub jobs: Option<u16>,
    /// The most games that share a worker, unless it is the usual number.
    pub bout_size: Option<u16>,
    /// How projects are built.
    pub builds: BuildSettings,
    /// What is left out although no flag said so.
    pub waiver: Option<Waiver>,
}

impl ArenaSettings {
    /// What `jobs` may be.
    pub const JOBS: RangeInclusive<i64> = 1..=1024;
    /// What `bout_size` may be.
    pub const BOUT_SIZES: RangeInclusive<i64> = 1..=Arena::LARGEST_BOUT_SIZE as i64;

    /// An arena with these settings.
    pub fn arena(
        &self,
        game: GameRef,
        limits: Limits,
        capture: Capture,
    ) -> Result<Arena, HostError> {
        if self.isolation == Isolation::Unconfined {
            log::warn!("entries are not confined: they can do whatever you can");
        }
        let (mut isolation, mut builds) = (self.isolation, self.builds.clone());
        if self.waiver.as_ref().is_some_and(|waiver| waiver.games) {
            isolation = Isolation::Unconfined;
        }
        // Where there is no sandbox of any kind, as on macOS, one flag is enough.
        let is_implied = os::WHY_UNCONFINABLE.is_some() && isolation != Isolation::Confined;
        if is_implied || self.waiver.as_ref().is_some_and(|waiver| waiver.builds) {
            builds.jail = JailKind::None;
        }
        let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let mut arena = Arena::new(
            game,
            limits,
            isolation,
            capture,
            self.jobs.map_or_else(cores, usize::from),
        )?;
        arena.waiver.clone_from(&self.waiver);
        let bout_size = self.bout_size.map_or(Arena::USUAL_BOUT_SIZE, usize::from);
        Ok(arena.building(builds).with_bout_size(bout_size))
    }
}
