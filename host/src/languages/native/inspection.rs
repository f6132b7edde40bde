//! What can be told about a library without running any of it.

use abi_stable::library::ROOT_MODULE_LOADER_NAME;
use joust_plugin_api::abi::ABI_VERSION;

use crate::model::Unfit;
use crate::os::SYSTEM_LIBRARIES;
use crate::os::elf::{Linkage, NotLoadable};
use crate::support::text::Label;

/// What a Rust entry would name if it kept state in the process rather than in itself, or told the
/// time other than as the standard library does.
const NOT_FOR_BOUTS: &str = "rand srand random srandom drand48 lrand48 srand48 setenv putenv setlocale \
    libstdc++.so.6 time clock times gettimeofday getrusage timespec_get";

/// A library that looks like an entry for the game.
#[derive(Debug)]
pub struct Library {
    /// The file's contents, read once.
    pub bytes: Vec<u8>,
    /// The system libraries that it depends on.
    pub needs: Vec<String>,
    /// Whether it uses `std::random_device`, which asks the processor and so ignores the seed.
    pub uses_random_device: bool,
    /// The copy that plays in bouts, if all of its state is its own. A Rust entry brings its own
    /// runtime, where C and C++ share libc's `rand` and a used heap.
    pub for_bouts: Option<Vec<u8>>,
}

impl Library {
    pub fn inspect(game: &str, bytes: Vec<u8>) -> Result<Self, Unfit> {
        let Some(linkage) = linkage_of(&bytes)? else {
            return Ok(Self {
                bytes,
                needs: Vec::new(),
                uses_random_device: false,
                for_bouts: None,
            });
        };
        check_exports(linkage.names(), game)?;
        let needs = system_libraries(&linkage.needs)?;
        let uses_random_device = linkage.names().any(|name| name.contains("random_device"));
        let keeps_to_itself = linkage.names().any(|name| name.ends_with(ROOT_MODULE_LOADER_NAME))
            && !NOT_FOR_BOUTS.split(' ').any(|shared| linkage.names().any(|name| name == shared));
        // In a bout the clock also runs for the other games, and for an opponent that hangs in one.
        // So this copy crashes instead of reading it, which breaks the bout.
        let for_bouts =
            if keeps_to_itself { linkage.without_import("clock_gettime") } else { None };
        Ok(Self { bytes, needs, uses_random_device, for_bouts })
    }
}

/// What a library names and needs, where this system's libraries can be read.
pub fn linkage_of(bytes: &[u8]) -> Result<Option<Linkage<'_>>, Unfit> {
    Linkage::of(bytes).map_err(|why| match why {
        NotLoadable::NotALibrary => Unfit::NotALibrary,
        NotLoadable::Damaged => Unfit::Damaged,
        NotLoadable::BuiltFor(system) => Unfit::OtherSystem(Label::new(system)),
    })
}

/// Each library that it needs, once, unless it needs one that entries may not load.
fn system_libraries(needed: &[&str]) -> Result<Vec<String>, Unfit> {
    let is_foreign =
        |name: &&&str| !SYSTEM_LIBRARIES.contains(name) && !name.starts_with("ld-linux");
    if let Some(name) = needed.iter().find(is_foreign) {
        return Err(match name.split('.').next().unwrap_or_default() {
            "libasan" | "libhwasan" | "liblsan" | "libtsan" | "libubsan" => Unfit::Sanitizer,
            "libgomp" | "libomp" => Unfit::OpenMp,
            "libc" => Unfit::OtherSystem(Label::new("a C library other than glibc")),
            _ => Unfit::Dependency(Label::name(name)),
        });
    }
    Ok(SYSTEM_LIBRARIES.into_iter().filter(|name| needed.contains(name)).map(Into::into).collect())
}

/// A C entry's symbol names its game and its version. A Rust entry's are checked once it is loaded.
fn check_exports<'a>(names: impl Iterator<Item = &'a str>, game: &str) -> Result<(), Unfit> {
    let mut nearest = Unfit::NoEntry;
    for name in names {
        if name.ends_with(ROOT_MODULE_LOADER_NAME) {
            return Ok(());
        }
        let table = name.rsplit_once("joust_").and_then(|(_, rest)| rest.rsplit_once("_v"));
        match table.and_then(|(its_game, version)| Some((its_game, version.parse().ok()?))) {
            None | Some(("services", _)) => {}
            Some((its_game, ABI_VERSION)) if its_game == game => return Ok(()),
            Some((its_game, version)) if its_game == game => nearest = Unfit::OtherAbi(version),
            Some((its_game, _)) => nearest = Unfit::OtherGame(Label::name(its_game)),
        }
    }
    Err(nearest)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;
    use crate::os;

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::with_cases(2000) })]

        /// The headers are at the start, and the dynamic table is near the end.
        #[test]
        fn no_bytes_panic_the_reader_of_libraries(
            changes in prop::collection::vec((-3000..1500_isize, any::<u8>()), 1..40),
            cut in prop::option::weighted(0.1, 0..5000_usize),
        ) {
            let mut bytes = os::sample_library().unwrap();
            for (at, byte) in changes {
                let at = at.rem_euclid(bytes.len() as isize) as usize;
                bytes[at] = byte;
            }
            bytes.truncate(cut.unwrap_or(usize::MAX));
            prop_assert!(Library::inspect("mineopoly", bytes).is_err(), "it exports no table");
        }
    }
}
