//! The command lines that do what a night does, for `--dry-run` to print.

use std::fmt::Display;
use std::path::Path;

use super::file::{CourseFile, Gradebook, Results};
use super::plan::CoursePlan;
use crate::collect::without_credentials;
use crate::web::Naming;

/// The words of one command.
struct Line(Vec<String>);

/// The words of each command, in order. Their paths start from the course file's folder.
pub fn commands(file: &CourseFile, plan: &CoursePlan) -> Vec<Vec<String>> {
    let (places, class, competition, keys) =
        (&plan.places, &file.class, &file.competition, &file.limits);
    let building = |name: &str, arguments: &[&Path], out: &Path| {
        Line::new(name, [&*file.game].iter().chain(arguments))
            .with("out", out.display())
            .with("cpu-limit", plan.limits.cpu().as_secs_f64())
            .with("memory-limit", plan.limits.memory_mib)
            .each("build-limit", keys.build_limit)
            .each("crates", &keys.crates)
            .each("packages", &keys.packages)
            .each("jobs", keys.jobs)
    };
    let sources: Vec<_> = class.sources.0.iter().map(Path::new).collect();
    let own_name = places.file.file_name().filter(|_| !file.decisions.is_empty());
    let collect = building("collect", &sources, &places.class)
        .each("earlier", &class.earlier.0)
        .each("starter", &class.starter.0)
        .each("roster", &class.roster)
        .each("id-column", &class.id_column)
        .each("url", class.url.as_deref().map(without_credentials))
        .each("branch", &class.branch)
        .each("deadline", &class.deadline)
        .each("late-days", file.late.days)
        .each("percent-per-day", file.late.percent_per_day)
        .each("decisions", own_name.map(|name| name.display()))
        .each("fetch-limit", keys.fetch_limit);

    let grade = plan.grade.as_ref().map(|grade| {
        let line = building("grade", &[&places.class], &places.grades)
            .each("bout-size", keys.bout_size)
            .with("csv", places.csv(Results::Grades).display())
            .each("games", grade.games)
            .each("seed", grade.seed);
        match &grade.policy {
            Some(policy) if !policy.is_own() => {
                let amendments = policy.as_amendments(plan.game).into_iter();
                amendments.fold(line, |line, (setting, values)| {
                    let values: Vec<_> = values.iter().map(ToString::to_string).collect();
                    line.with(&setting.flag(), values.join(","))
                })
            }
            _ => line.each("course", places.file.file_name().map(|name| name.display())),
        }
    });

    let sizes: Vec<_> = plan.run.sizes.iter().flatten().map(ToString::to_string).collect();
    let run = building("run", &[&places.class], &places.results)
        .each("bout-size", keys.bout_size)
        .each("seed", plan.run.seed)
        .each("sizes", (!sizes.is_empty()).then(|| sizes.join(",")))
        .each("staff", &competition.staff.0)
        .flag(competition.staff.0.is_empty().then_some("no-staff"))
        .flag(Some(if competition.gauntlet { "gauntlet" } else { "round-robin" }))
        .flag(Some(if competition.no_printing { "no-printing" } else { "allow-printing" }))
        .flag(Some("reinstate"))
        .each("disqualify", &plan.run.disqualify)
        .with("rounds", competition.rounds)
        .with("title", &plan.title)
        .with("hall-of-fame", competition.hall_of_fame)
        .each("extra-credit", plan.run.extra_credit);

    let report = Line::new("report", [&places.results])
        .each("rules", plan.game.path().map(Path::display))
        .with("csv", places.csv(Results::Standings).display())
        .with("html", places.site.display())
        .flag(Some(if plan.publish.naming == Naming::Names { "named" } else { "anonymous" }))
        .with("feedback", places.feedback.display())
        .each("grades", plan.publish.grades.as_deref().map(Path::display));

    let gradebook = |book: &Gradebook| {
        Line::new("gradebook", [&book.file])
            .with("from", places.csv(book.from).display())
            .with("column", &book.column)
            .with("out", &book.out)
            .with("roster", places.class.display())
            .each("value", &book.value)
            .each("match", &book.key)
            .flag(book.replace.then_some("replace"))
    };
    let lines = [collect].into_iter().chain(grade).chain([run, report]);
    lines.chain(plan.gradebooks.iter().map(gradebook)).map(|Line(words)| words).collect()
}

impl Line {
    fn new(name: &str, arguments: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let arguments = arguments.into_iter().map(|path| path.as_ref().display().to_string());
        // A path that starts with a dash would be taken for a flag.
        let arguments =
            arguments.map(|it| if it.starts_with('-') { format!("./{it}") } else { it });
        Self(["joust".into(), name.into()].into_iter().chain(arguments).collect())
    }

    fn with(mut self, flag: &str, value: impl Display) -> Self {
        let value = value.to_string();
        if value.starts_with('-') {
            self.0.push(format!("--{flag}={value}"));
        } else {
            self.0.extend([format!("--{flag}"), value]);
        }
        self
    }

    fn each(self, flag: &str, values: impl IntoIterator<Item = impl Display>) -> Self {
        values.into_iter().fold(self, |line, value| line.with(flag, value))
    }

    fn flag(mut self, flag: Option<&str>) -> Self {
        self.0.extend(flag.map(|flag| format!("--{flag}")));
        self
    }
}
