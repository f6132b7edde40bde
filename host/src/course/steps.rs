//! The commands that a course file stands for.
//!
//! A stored run keeps whatever a command leaves out. So every setting is spelt out here, and taking
//! a key out of the file brings its default back.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use super::Marking;
use super::file::{CourseFile, Gradebook, Results, Text};
use crate::entry::Candidate;
use crate::games::Game;
use crate::model::Seed;
use crate::store::Settings;
use crate::support::text::shell_line;

/// One command line, without `joust`.
#[derive(Debug)]
pub struct Step {
    /// The command.
    pub name: &'static str,
    flags: Vec<String>,
    arguments: Vec<String>,
}

/// The commands of one night, in their order. Their paths start from the course file's folder.
#[derive(Debug)]
pub struct Steps {
    /// The competition's name.
    pub title: String,
    /// The folder that holds all that is stored.
    pub out: PathBuf,
    /// The folder of the run.
    pub results: PathBuf,
    /// The public site.
    pub site: PathBuf,
    /// The students' private folders.
    pub feedback: PathBuf,
    /// `joust collect`.
    pub collect: Step,
    /// `joust grade`, unless the course has no grades.
    pub grade: Option<Step>,
    /// `joust run`.
    pub run: Step,
    /// `joust report`.
    pub report: Step,
    /// `joust gradebook`, for each column.
    pub gradebooks: Vec<Step>,
    seed: Option<Seed>,
    settings: Settings,
}

impl Steps {
    /// The steps, or what is wrong with the file that only its game can tell.
    pub fn of<G: Game>(file: &CourseFile) -> Result<Self, String> {
        let seed = file.competition.seed.as_ref().map(Text::seed).transpose()?;
        let title = file.title.clone().unwrap_or_else(|| G::TITLE.into());
        let site = file.publish.site.clone().unwrap_or_else(|| file.inside("site"));
        let feedback = file.publish.feedback.clone().unwrap_or_else(|| file.inside("feedback"));
        file.check_places(&site, &feedback)?;
        file.check_staff::<G>()?;
        let settings = Settings {
            seed: seed.unwrap_or(Seed(0)),
            sizes: file.sizes::<G>()?,
            limits: file.game_limits(),
            shard: None,
        };
        let grade = file.is_graded().then(|| file.grade::<G>()).transpose()?;
        let report = Step::new("report", [file.inside("results")])
            .with("csv", file.inside("standings.csv"))
            .with("html", &site)
            .when(file.publish.anonymous, "anonymous")
            .with("feedback", &feedback)
            .each("grades", grade.as_ref().map(|_| file.inside("grades")));
        Ok(Self {
            collect: file.collect()?,
            grade,
            run: file.run(&title, &settings.sizes),
            report,
            gradebooks: file
                .gradebooks
                .iter()
                .map(|it| file.gradebook(it))
                .collect::<Result<_, _>>()?,
            title,
            out: file.out.clone().into(),
            results: file.inside("results").into(),
            site: site.into(),
            feedback: feedback.into(),
            seed,
            settings,
        })
    }

    /// Every step, in order.
    pub fn all(&self) -> impl Iterator<Item = &Step> {
        let first = [&self.collect].into_iter().chain(&self.grade);
        first.chain([&self.run, &self.report]).chain(&self.gradebooks)
    }

    /// The first setting that keeps the run from going on where a stored one ended, then and now.
    pub(super) fn break_with(&self, stored: &Settings) -> Option<[String; 2]> {
        let seed = self.seed.unwrap_or(stored.seed);
        stored.difference(&Settings { seed, ..self.settings.clone() })
    }
}

impl CourseFile {
    pub(super) fn inside(&self, name: &str) -> String {
        Path::new(&self.out).join(name).to_string_lossy().into()
    }

    fn is_graded(&self) -> bool {
        self.grades.enabled != Some(false)
    }

    fn sizes<G: Game>(&self) -> Result<Vec<i32>, String> {
        let given = &self.competition.sizes.0;
        G::checked_sizes(if given.is_empty() { G::SIZES } else { given })
            .map_err(|why| format!("sizes: {why}"))
    }

    fn check_staff<G: Game>(&self) -> Result<(), String> {
        let staff: Vec<PathBuf> = self.competition.staff.0.iter().map(Into::into).collect();
        if self.competition.gauntlet && staff.is_empty() {
            return Err("a gauntlet needs staff to play against".into());
        }
        Candidate::all::<G>(&staff).map(drop).map_err(|why| format!("staff: {why}"))
    }

    /// A command that builds entries and loads them.
    fn step(&self, name: &'static str, arguments: &[String], out: &str) -> Step {
        let (keys, limits) = (&self.limits, self.game_limits());
        Step::new(name, [self.game.to_string()].into_iter().chain(arguments.iter().cloned()))
            .with("out", self.inside(out))
            .with("cpu-limit", keys.cpu_limit.unwrap_or(limits.cpu().as_secs_f64()))
            .with("memory-limit", limits.memory_mib)
            .each("build-limit", keys.build_limit)
            .each("crates", &keys.crates)
            .each("jobs", keys.jobs)
    }

    fn collect(&self) -> Result<Step, String> {
        let class = &self.class;
        if class.url.is_none() && class.sources.0.is_empty() {
            return Err("say where the submissions are, with url or sources under [class]".into());
        }
        if class.roster.is_none() && (class.url.is_some() || class.id_column.is_some()) {
            return Err("url and id_column need a roster under [class]".into());
        }
        Ok(self
            .step("collect", &class.sources.0, "class")
            .each("roster", &class.roster)
            .each("id-column", &class.id_column)
            .each("url", &class.url)
            .each("branch", &class.branch)
            .each("deadline", &class.deadline)
            .each("fetch-limit", self.limits.fetch_limit))
    }

    fn grade<G: Game>(&self) -> Result<Step, String> {
        let Marking { games, seed, policy, .. } = self.marking::<G>()?;
        let mut step = self
            .step("grade", &[self.inside("class")], "grades")
            .each("bout-size", self.limits.bout_size)
            .with("csv", self.inside("grades.csv"))
            .with("games", games)
            .each("seed", seed);
        step.flags.extend(policy.flags::<G>());
        Ok(step)
    }

    fn run(&self, title: &str, sizes: &[i32]) -> Step {
        let competition = &self.competition;
        let (staff, [least, most]) = (&competition.staff.0, competition.extra_credit);
        let sizes: Vec<_> = sizes.iter().map(ToString::to_string).collect();
        self.step("run", &[self.inside("class")], "results")
            .each("bout-size", self.limits.bout_size)
            .each("seed", &competition.seed)
            .each("sizes", (!sizes.is_empty()).then(|| sizes.join(",")))
            .each("staff", staff)
            .when(staff.is_empty(), "no-staff")
            .when(competition.gauntlet, "gauntlet")
            .when(!competition.gauntlet, "round-robin")
            .when(competition.no_printing, "no-printing")
            .when(!competition.no_printing, "allow-printing")
            .when(true, "reinstate")
            .each("disqualify", &competition.disqualify.0)
            .with("rounds", competition.rounds)
            .with("title", title)
            .with("hall-of-fame", competition.hall_of_fame)
            .with("extra-credit", format!("{least},{most}"))
    }

    fn gradebook(&self, book: &Gradebook) -> Result<Step, String> {
        let from = match book.from {
            Results::Grades if self.is_graded() => "grades.csv",
            Results::Grades => return Err(format!("{} needs grades, which are off", book.file)),
            Results::Standings => "standings.csv",
        };
        Ok(Step::new("gradebook", [book.file.clone()])
            .with("from", self.inside(from))
            .with("column", &book.column)
            .with("out", &book.out)
            .with("roster", self.inside("class"))
            .each("value", &book.value)
            .each("match", &book.key))
    }
}

impl Step {
    fn new(name: &'static str, arguments: impl IntoIterator<Item = String>) -> Self {
        // A path that starts with a dash would be taken for a flag.
        let as_path = |it: String| if it.starts_with('-') { format!("./{it}") } else { it };
        Self { name, flags: Vec::new(), arguments: arguments.into_iter().map(as_path).collect() }
    }

    fn with(mut self, flag: &str, value: impl Display) -> Self {
        let value = value.to_string();
        if value.starts_with('-') {
            self.flags.push(format!("--{flag}={value}"));
        } else {
            self.flags.extend([format!("--{flag}"), value]);
        }
        self
    }

    fn each(self, flag: &str, values: impl IntoIterator<Item = impl Display>) -> Self {
        values.into_iter().fold(self, |step, value| step.with(flag, value))
    }

    fn when(mut self, is_on: bool, flag: &str) -> Self {
        self.flags.extend(is_on.then(|| format!("--{flag}")));
        self
    }

    /// The command line's words, from `joust` on.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        let rest = self.arguments.iter().chain(&self.flags).map(String::as_str);
        ["joust", self.name].into_iter().chain(rest)
    }

    /// The same as a line for a shell.
    pub fn line(&self) -> String {
        shell_line(self.words())
    }
}
