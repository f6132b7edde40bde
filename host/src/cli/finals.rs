use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, value_parser};

use super::console::{self, Console};
use super::game_argument::RulesOption;
use super::options::PlayOptions;
use crate::entry::Candidate;
use crate::model::Seed;
use crate::report::finals::FinalsReport;
use crate::store::finals::{Draw, FinalsFolder};
use crate::store::{KeptCode, RunLog};
use crate::support::text::counted;
use crate::tournament::finals::{self, DrawOptions, Field, Knockout};
use crate::tournament::{Results, Schedule};
use crate::web::{self, Outlet};

/// The part of --out that may be published.
const PAGES: &str = "bracket";

/// Play a knockout among the best of a stored run
#[derive(Debug, Args)]
#[command(
    after_help = "\
Examples:
  joust finals results --out finals     then show finals/bracket/index.html
  joust finals results --out finals --top 16 --named",
    mut_arg("cpu_limit", |flag| flag.help("CPU time per entry per game [default: the run's]")),
    mut_arg("memory_limit", |flag| flag.help("Memory per entry per game [default: the run's]"))
)]
pub struct Finals {
    /// The run's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Store the games and the bracket here, and resume the finals that are here
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The lowest rank that takes part [default: the Hall of Fame's]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(2..))]
    top: Option<u16>,
    /// How many starts a match has on each size, each from both seats [default: enough for 8 games]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=100))]
    rounds: Option<u32>,
    /// Show ids and self-chosen names in the bracket, where a class otherwise has the site's aliases
    #[arg(long, conflicts_with = "anonymous")]
    named: bool,
    /// Show aliases even if the run has only built-ins and staff
    #[arg(long)]
    anonymous: bool,
    /// Where the run's entries are now, if they have moved and it has no copies; repeatable
    #[arg(long, value_name = "ENTRY|FOLDER")]
    entries: Vec<PathBuf>,
    #[command(flatten)]
    rules: RulesOption,
    #[command(flatten)]
    play: PlayOptions,
}

impl Finals {
    pub fn execute(&self, console: &mut Console) -> Result<()> {
        self.rules.load_for(&self.folder, &self.play.builds())?;
        let log = RunLog::open(&self.folder)?;
        let game = log.header.game();
        game.check_loaded()?;
        let results = Results::open(&log)?;
        let moved = self.moved(&log)?;
        let pages = self.out.join(PAGES);
        web::check_room_for_site(&pages)?;
        web::keep_out_of_sites(&self.out, "the finals' ids, paths and printing")?;
        Outlet::Site(&pages).check_contents()?;
        let folder = FinalsFolder::lock(game, &self.out)?;
        let stored = folder.draw()?;
        let draw = finals::draw(&log, &results, self.options(&results.schedule, stored.as_ref()))?;
        let mut knockout = Knockout::new(&draw, stored.as_ref(), &folder)?;
        self.warn_of_size(&draw);
        let roster = &results.schedule.roster;
        for (id, _) in roster.all_held() {
            log::warn!("{id} is held, so the ranks that these finals rest on may still move");
        }
        let aliases = super::report::naming(self.named, self.anonymous).aliases(&log)?;
        let kept = KeptCode::of(log.folder());

        let bar = console::progress_bar(0);
        console::restart(&bar, draw.finalists.len() - 1, "matches");
        let admit = |wanted: &[usize]| -> Result<Field> {
            let arena = self.play.class_arena(game, draw.limits)?;
            Ok(Field::admit(arena, &draw.finalists, wanted, &kept, &moved)?)
        };
        let bracket = knockout.play(&admit, |matches| bar.inc(matches as u64))?;
        drop(bar);

        let page = pages.join(web::INDEX);
        let report = FinalsReport::new(&draw, &bracket, &folder, &page, knockout.played);
        web::write_bracket(game, &pages, &draw, bracket, roster, aliases.as_ref())?;
        console.show(&report)
    }

    /// The flags that were given, then what is stored, then the defaults.
    fn options(&self, run: &Schedule, stored: Option<&Draw>) -> DrawOptions {
        let limits = stored.map_or(run.settings.limits, |draw| draw.limits);
        let top = stored.map_or(run.roster.policy.hall_of_fame.max(2), |draw| draw.top);
        DrawOptions {
            top: self.top.map_or(top, usize::from),
            rounds: self.rounds.or(stored.map(|draw| draw.rounds)),
            seed: self.play.seed.or(stored.map(|draw| draw.seed)).unwrap_or_else(Seed::random),
            limits: self.play.limits.or(limits),
        }
    }

    /// What --entries names, under the ids that it had in the run.
    fn moved(&self, log: &RunLog) -> Result<Vec<Candidate>> {
        let mut moved = Candidate::all(log.header.game(), &self.entries)?;
        Candidate::keep_ids(&mut moved, &log.known_entries);
        let is_known = |new: &Candidate| log.known_entries.iter().any(|old| old.entry == new.id);
        ensure!(
            self.entries.is_empty() || moved.iter().any(is_known),
            "--entries names none of the run's entries; `joust report` lists their ids"
        );
        Ok(moved)
    }

    fn warn_of_size(&self, draw: &Draw) {
        let (finalists, top) = (draw.finalists.len(), draw.top);
        if let Some(last) = draw.finalists.get(top) {
            log::warn!(
                "{finalists} entries take part, not {top}, since some share rank {}",
                last.rank
            );
        } else if finalists < top && self.top.is_some() {
            log::warn!("the run ranks only {}, and all take part", counted(finalists, "entry"));
        }
    }
}
