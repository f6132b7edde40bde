//! The flags that several commands share.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, anyhow};
use clap::builder::BoolishValueParser;
use clap::{Args, Command, FromArgMatches, value_parser};

use super::consent::arena_for_own_entries;
use crate::arena::{Arena, ArenaSettings, Entry, Isolation};
use crate::build::{BuildSettings, USUAL_BUILD_TIME};
use crate::course::Marking;
use crate::entry::{Candidate, Origin};
use crate::model::{GameRef, Limits, Seed};
use crate::os::JailKind;
use crate::tournament::EntryFilter;
use crate::worker::Capture;

/// What a flag such as `--regrade [ID]` holds when it has no id.
pub const EVERYONE: &str = "";

/// A game asks for the name again, so an entry that hangs as it loads need not cost its limit twice.
const PATIENCE_BEFORE_A_GAME: Duration = Duration::from_millis(250);

/// The flags of every command that plays games.
#[derive(Debug, Args)]
#[command(next_help_heading = "Playing")]
pub struct PlayOptions {
    /// Any whole number; the same seed gives the same games [default: random, and shown]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    pub seed: Option<Seed>,
    /// How many games to play at once [default: all usable cores]
    #[arg(long, short, value_name = "N", value_parser = value_parser!(u16).range(ArenaSettings::JOBS))]
    jobs: Option<u16>,
    /// The most games that share a worker; 1 is a fresh process for each [default: 128]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(ArenaSettings::BOUT_SIZES))]
    bout_size: Option<u16>,
    #[command(flatten)]
    pub limits: LimitOptions,
    /// Play without the sandbox, still one process per entry; only for entries that you trust
    #[arg(long, env = "JOUST_UNCONFINED", hide_env_values = true, value_parser = BoolishValueParser::new())]
    unconfined: bool,
    #[command(flatten)]
    build: BuildOptions,
}

/// The flags of a command that builds entries and tries them, and leaves the games to others.
#[derive(Debug, Args)]
#[command(next_help_heading = "Trying each entry")]
pub struct TrialOptions {
    /// How many entries to build and try at once [default: all usable cores]
    #[arg(long, short, value_name = "N", value_parser = value_parser!(u16).range(ArenaSettings::JOBS))]
    jobs: Option<u16>,
    #[command(flatten)]
    limits: LimitOptions,
    /// Load entries without the sandbox; only for entries that you trust
    #[arg(long, env = "JOUST_UNCONFINED", hide_env_values = true, value_parser = BoolishValueParser::new())]
    unconfined: bool,
    #[command(flatten)]
    build: BuildOptions,
}

impl TrialOptions {
    /// How projects are built.
    pub fn builds(&self) -> BuildSettings {
        self.build.settings()
    }

    /// An arena as a command that plays would have it.
    pub fn arena(self, game: GameRef) -> Result<Arena> {
        let Self { jobs, limits, unconfined, build } = self;
        let play = PlayOptions { seed: None, bout_size: None, jobs, limits, unconfined, build };
        play.class_arena(game, game.limits)
    }
}

/// The flags of every command that builds projects.
#[derive(Debug, Args)]
#[command(next_help_heading = "Building")]
struct BuildOptions {
    /// More crates that Rust projects may use, as a [dependencies] table in a TOML file
    #[arg(long, value_name = "FILE", env = "JOUST_CRATES", hide_env_values = true)]
    crates: Option<PathBuf>,
    /// More packages than numpy that Python entries may import, as in a requirements.txt
    #[arg(long, value_name = "FILE", env = "JOUST_PACKAGES", hide_env_values = true)]
    packages: Option<PathBuf>,
    /// CPU time for building one project [default: 60]
    #[arg(long, value_name = "SECONDS", env = "JOUST_BUILD_LIMIT", hide_env_values = true, value_parser = milliseconds)]
    build_limit: Option<u32>,
    /// Run compilers without their sandbox; only for projects that you trust
    #[arg(long, env = "JOUST_UNCONFINED_BUILDS", hide_env_values = true, value_parser = BoolishValueParser::new())]
    unconfined_builds: bool,
    /// Sources are always built, so this is only accepted
    #[arg(long = "from-source", hide = true)]
    _from_source: bool,
}

impl BuildOptions {
    fn settings(&self) -> BuildSettings {
        BuildSettings {
            jail: if self.unconfined_builds { JailKind::None } else { JailKind::Landlock },
            time: self.build_limit.map_or(USUAL_BUILD_TIME, |ms| Duration::from_millis(ms.into())),
            crates: self.crates.clone(),
            packages: self.packages.clone(),
            cache: None,
        }
    }
}

/// The flags that change an entry's limits.
#[derive(Debug, Args)]
pub struct LimitOptions {
    /// CPU time per entry per game [default: 2 for mineopoly, 10 for musketeers]
    #[arg(long, value_name = "SECONDS", value_parser = milliseconds)]
    pub cpu_limit: Option<u32>,
    /// Memory per entry per game [default: 512]
    #[arg(long, value_name = "MIB", value_parser = value_parser!(u32).range(Limits::MEMORY_MIB))]
    pub memory_limit: Option<u32>,
}

impl LimitOptions {
    /// The limits that were given, and `usual` for the others.
    pub fn or(&self, usual: Limits) -> Limits {
        Limits {
            cpu_ms: self.cpu_limit.unwrap_or(usual.cpu_ms),
            memory_mib: self.memory_limit.unwrap_or(usual.memory_mib),
        }
    }
}

/// The flag of the commands that authors run on their own code.
#[derive(Clone, Copy, Debug, Default, Args)]
#[command(next_help_heading = "Playing")]
pub struct Trust {
    /// Run entries inside the host, for a debugger or for speed; no sandbox and no limits
    #[arg(long)]
    pub in_process: bool,
}

impl PlayOptions {
    /// The seed that was given, or a random one.
    pub fn seed(&self) -> Seed {
        self.seed.unwrap_or_else(Seed::random)
    }

    /// Builds projects as a course does, where no flag says otherwise.
    pub fn build_as(&mut self, marking: &Marking) {
        let BuildOptions { crates, build_limit, .. } = &mut self.build;
        *crates = crates.take().or_else(|| marking.crates.clone());
        *build_limit = build_limit.or(marking.build_ms);
    }

    /// Says that --jobs and --bout-size do nothing, if they were given.
    pub fn warn_of_jobs(&self, since: &str) {
        if self.jobs.is_some() {
            log::warn!("--jobs has no effect, since {since}");
        }
        self.warn_of_bout_size(since);
    }

    fn warn_of_bout_size(&self, since: &str) {
        if self.bout_size.is_some_and(|size| size > 1) {
            log::warn!("--bout-size has no effect, since {since}");
        }
    }

    /// How projects are built.
    pub fn builds(&self) -> BuildSettings {
        self.build.settings()
    }

    /// Whether a limit was given.
    pub fn sets_limits(&self) -> bool {
        self.limits.cpu_limit.is_some() || self.limits.memory_limit.is_some()
    }

    /// Where entries play, unless they are trusted.
    pub fn isolation(&self) -> Isolation {
        if self.unconfined { Isolation::Unconfined } else { Isolation::Confined }
    }

    /// An arena with the limits that were given, and `usual` for the others.
    pub fn arena(
        &self,
        game: GameRef,
        usual: Limits,
        trust: Trust,
        capture: Capture,
    ) -> Result<Arena> {
        let isolation = if trust.in_process { Isolation::InProcess } else { self.isolation() };
        if trust.in_process && self.sets_limits() {
            log::warn!(
                "with --in-process, entries are told of --cpu-limit and --memory-limit, but not held to them"
            );
        }
        if isolation != Isolation::Confined {
            self.warn_of_bout_size("games share a worker only in the sandbox");
        }
        let settings = ArenaSettings { isolation, ..self.settings() };
        let open = |settings: &ArenaSettings| settings.arena(game, self.limits.or(usual), capture);
        Ok(arena_for_own_entries(settings, open)?)
    }

    /// The same for a command that is only ever about a class, which no trust in one entry is enough for.
    pub fn class_arena(&self, game: GameRef, usual: Limits) -> Result<Arena> {
        Ok(self.settings().arena(game, self.limits.or(usual), Capture::default())?)
    }

    fn settings(&self) -> ArenaSettings {
        let (isolation, builds) = (self.isolation(), self.build.settings());
        ArenaSettings {
            isolation,
            jobs: self.jobs,
            bout_size: self.bout_size,
            builds,
            waiver: None,
        }
    }
}

/// What the environment's variables say, for a command that has none of their flags.
pub fn settings_from_environment() -> Result<ArenaSettings> {
    let no_flags =
        PlayOptions::augment_args(Command::new("joust")).try_get_matches_from(["joust"])?;
    Ok(PlayOptions::from_arg_matches(&no_flags)?.settings())
}

/// Those whom a flag such as `--regrade [ID]` names.
pub fn entry_filter(ids: &[String]) -> EntryFilter {
    match ids {
        [] => EntryFilter::Nobody,
        _ if ids.iter().any(|id| id == EVERYONE) => EntryFilter::Everyone,
        _ => EntryFilter::These(ids.into()),
    }
}

fn milliseconds(seconds: &str) -> Result<u32, &'static str> {
    Limits::milliseconds(seconds.parse().unwrap_or(f64::NAN))
}

/// The boards that a series of games is played on.
#[derive(Debug, Args)]
pub struct SizeOptions {
    /// The board sizes; in Mine-opoly each is 10 to 256 [default: the game's, there 14,20,26,32]
    #[arg(long, value_name = "N,N", value_delimiter = ',')]
    sizes: Vec<i32>,
}

impl SizeOptions {
    /// The sizes that were given, if any, each once and smallest first.
    pub fn chosen(&self, game: GameRef) -> Result<Option<Vec<i32>>> {
        let sizes = game.checked_sizes(&self.sizes).map_err(anyhow::Error::msg)?;
        Ok(if sizes.is_empty() { None } else { Some(sizes) })
    }
}

/// Admits entries that a command cannot do without, so that one that is unfit is an error.
pub fn admit_each<const N: usize>(arena: &Arena, arguments: [&Path; N]) -> Result<[Entry; N]> {
    let mut entries = Vec::new();
    for (candidate, argument) in Candidate::each(arena.game(), arguments)?.iter().zip(arguments) {
        match arena.admit(candidate, PATIENCE_BEFORE_A_GAME) {
            Ok(entry) => entries.push(entry),
            Err(blame) => anyhow::bail!("{}: {}", argument.display(), blame.of_entry()?.in_full()),
        }
    }
    entries.try_into().map_err(|_| anyhow!("an entry went missing"))
}

/// Everything that the arguments name, which must be something.
pub fn candidates(game: GameRef, arguments: &[PathBuf]) -> Result<Vec<Candidate>> {
    let candidates = Candidate::all(game, arguments)?;
    let named: Vec<_> = arguments.iter().map(|path| path.to_string_lossy()).collect();
    anyhow::ensure!(
        candidates.iter().any(|candidate| !matches!(candidate.origin, Origin::Empty(_))),
        "{}: no plugin library (a .so file) is there, and no project",
        named.join(", ")
    );
    Ok(candidates)
}
