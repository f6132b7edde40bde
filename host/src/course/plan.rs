//! What a course file asks of every night, checked before the first step.
//!
//! A stored run keeps whatever it is not told. So every setting is spelt out here, and taking a key
//! out of the file brings its default back.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use jiff::civil::Time;

use super::decisions;
use super::file::{CourseFile, Gradebook, Results, Text};
use super::marking::{Marking, within};
use super::places::Places;
use super::timetable::Times;
use crate::arena::ArenaSettings;
use crate::assessment::grading::GradeOptions;
use crate::collect::{CollectOptions, FETCH_LIMITS, USUAL_FETCH_LIMIT};
use crate::entry::{Candidate, LatePolicy};
use crate::model::{GameRef, Limits};
use crate::store::{Credit, MOST_ROUNDS};
use crate::tournament::{EntryFilter, RunOptions};
use crate::web::{Naming, PublishOptions};

const USUAL_INTERVAL_SECONDS: u32 = 300;
const USUAL_COMPETITION_TIME: Time = Time::constant(3, 0, 0, 0);

/// The settings of each step. Its paths start from the course file's folder.
#[derive(Debug)]
pub struct CoursePlan {
    pub(super) game: GameRef,
    pub(super) title: String,
    pub(super) places: Places,
    pub(super) limits: Limits,
    pub(super) arena: ArenaSettings,
    pub(super) collect: CollectOptions,
    /// Without the entries, and `None` in a course without grades.
    pub(super) grade: Option<GradeOptions>,
    /// Without the entries.
    pub(super) run: RunOptions,
    pub(super) publish: PublishOptions,
    /// The site's address, if the students have private links into it.
    pub(super) site_url: Option<String>,
    pub(super) gradebooks: Vec<Gradebook>,
    /// Without the deadlines, some of which are in the roster.
    pub(super) times: Times,
}

impl CoursePlan {
    /// The plan, or which key is wrong. `usual` has what the file need not say.
    pub fn of(file: &CourseFile, game: GameRef, usual: ArenaSettings) -> Result<Self, String> {
        let (places, marking) = (Places::of(file)?, Marking::of(file, game, Path::new(""))?);
        let title = file.title.clone().unwrap_or_else(|| game.title.into());
        let is_graded = file.grades.enabled != Some(false);
        if let Some(book) =
            file.gradebooks.iter().find(|book| book.from == Results::Grades && !is_graded)
        {
            return Err(format!("{} needs grades, which are off", book.file));
        }
        let grade = is_graded
            .then(|| GradeOptions { out: Some(places.grades.clone()), ..marking.options() });
        let publish = PublishOptions {
            site: Some(places.site.clone()),
            feedback: Some(places.feedback.clone()),
            grades: is_graded.then(|| places.grades.clone()),
            csv: Some(places.csv(Results::Standings)),
            naming: if file.publish.anonymous == Some(false) {
                Naming::Names
            } else {
                Naming::Aliases
            },
            ..PublishOptions::default()
        };
        Ok(Self {
            game,
            limits: marking.limits,
            arena: arena(file, &marking, usual)?,
            run: run(file, game, &places, &title, marking.limits)?,
            collect: collect(file, &places)?,
            site_url: site_url(file)?,
            times: times(file)?,
            gradebooks: file.gradebooks.clone(),
            grade,
            publish,
            title,
            places,
        })
    }

    /// The filled gradebooks that a night writes.
    pub fn gradebooks_written(&self) -> impl Iterator<Item = &Path> {
        self.gradebooks.iter().map(|book| book.out.as_ref())
    }
}

fn arena(
    file: &CourseFile,
    marking: &Marking,
    mut settings: ArenaSettings,
) -> Result<ArenaSettings, String> {
    let keys = &file.limits;
    settings.jobs = within("jobs", keys.jobs, ArenaSettings::JOBS)?.map(|jobs| jobs as u16);
    settings.bout_size =
        within("bout_size", keys.bout_size, ArenaSettings::BOUT_SIZES)?.map(|size| size as u16);
    if let Some(ms) = marking.build_ms {
        settings.builds.time = Duration::from_millis(ms.into());
    }
    settings.builds.crates = marking.crates.clone().or(settings.builds.crates);
    settings.builds.packages = marking.packages.clone().or(settings.builds.packages);
    Ok(settings)
}

fn collect(file: &CourseFile, places: &Places) -> Result<CollectOptions, String> {
    let class = &file.class;
    if class.url.is_none() && class.sources.0.is_empty() {
        return Err("say where the submissions are, with url or sources under [class]".into());
    }
    if class.roster.is_none() && (class.url.is_some() || class.id_column.is_some()) {
        return Err("url and id_column need a roster under [class]".into());
    }
    let deadline = class.deadline.as_ref().map(|Text(time)| time.parse());
    let fetch_limit = within("fetch_limit", file.limits.fetch_limit, FETCH_LIMITS)?;
    Ok(CollectOptions {
        sources: class.sources.0.iter().map(Into::into).collect(),
        earlier: class.earlier.0.iter().map(Into::into).collect(),
        starters: class.starter.0.iter().map(Into::into).collect(),
        out: places.class.clone(),
        roster: class.roster.as_ref().map(Into::into),
        id_column: class.id_column.clone(),
        url: class.url.clone(),
        branch: class.branch.clone(),
        deadline: deadline.transpose().map_err(|why| format!("deadline: {why}"))?,
        late: Some(late(file)?),
        decisions: Some(decisions::checked(&file.decisions)?),
        fetch_limit: fetch_limit
            .map_or(USUAL_FETCH_LIMIT, |seconds| Duration::from_secs(seconds.into())),
    })
}

fn late(file: &CourseFile) -> Result<LatePolicy, String> {
    let policy = match (file.late.days, file.late.percent_per_day) {
        (None, Some(_)) => Err("say how many days work may be late".into()),
        (Some(1..), _) if file.grades.enabled == Some(false) => {
            Err("late work is only graded, and grades are off".into())
        }
        (days, percent) => LatePolicy::new(days.unwrap_or(0), percent),
    };
    policy.map_err(|why| format!("days and percent_per_day under [late]: {why}"))
}

fn site_url(file: &CourseFile) -> Result<Option<String>, String> {
    let is_plain = |url: &&str| {
        let rest = url.strip_prefix("https://").or(url.strip_prefix("http://"));
        let is_odd = |c: char| c.is_whitespace() || c.is_control() || "?#".contains(c);
        let is_page = url.rsplit_once('.').is_some_and(|(_, ending)| ending == "html");
        rest.is_some_and(|rest| !rest.is_empty() && !rest.contains(is_odd) && !is_page)
    };
    let advice = "private_links needs the address of the site's folder under [publish], such as \
        url = \"https://example.edu/cup\"";
    let url = || file.publish.url.as_deref().filter(is_plain).map(String::from).ok_or(advice);
    Ok(file.publish.private_links.then(url).transpose()?)
}

fn times(file: &CourseFile) -> Result<Times, String> {
    let seconds = within("interval", file.watch.interval, 1..=86_400)?;
    let competition = file.watch.competition_at.as_ref().map(|Text(time)| {
        format!("{time:0>5}")
            .parse()
            .ok()
            .filter(|_| time.contains(':'))
            .ok_or("competition_at: write a time like \"03:00\"")
    });
    Ok(Times {
        interval: Duration::from_secs(seconds.unwrap_or(USUAL_INTERVAL_SECONDS).into()),
        competition: competition.transpose()?.unwrap_or(USUAL_COMPETITION_TIME),
        deadlines: BTreeSet::new(),
    })
}

fn run(
    file: &CourseFile,
    game: GameRef,
    places: &Places,
    title: &str,
    limits: Limits,
) -> Result<RunOptions, String> {
    let competition = &file.competition;
    let staff: Vec<PathBuf> = competition.staff.0.iter().map(Into::into).collect();
    if competition.gauntlet && staff.is_empty() {
        return Err("a gauntlet needs staff to play against".into());
    }
    let sizes = if competition.sizes.0.is_empty() { game.sizes } else { &competition.sizes.0 };
    let [least, most] = competition.extra_credit;
    Ok(RunOptions {
        entries: Vec::new(),
        staff: Some(Candidate::all(game, &staff).map_err(|why| format!("staff: {why}"))?),
        gauntlet: Some(competition.gauntlet),
        out: Some(places.results.clone()),
        seed: competition.seed.as_ref().map(Text::seed).transpose()?,
        sizes: Some(game.checked_sizes(sizes).map_err(|why| format!("sizes: {why}"))?),
        cpu_ms: Some(limits.cpu_ms),
        memory_mib: Some(limits.memory_mib),
        shard: None,
        rounds: within("rounds", Some(competition.rounds), 1..=MOST_ROUNDS.into())?,
        no_printing: Some(competition.no_printing),
        reinstate: EntryFilter::Everyone,
        disqualify: competition.disqualify.0.iter().map(ToString::to_string).collect(),
        replay_forfeits: EntryFilter::Nobody,
        title: Some(title.into()),
        hall_of_fame: Some(competition.hall_of_fame),
        extra_credit: Some(
            Credit { least, most }.checked().map_err(|why| format!("extra_credit: {why}"))?,
        ),
    })
}
