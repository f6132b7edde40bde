//! A new entry in Java: a Maven project in the course's layout, with the library's sources.

use super::library::{SERVICE_CLASSES, sources_in};
use crate::build::template::{NAME, file};
use crate::build::{NewProject, Template};
use crate::model::GameRef;

pub const TEMPLATE: Template = Template {
    names: &["java"],
    title: "Java",
    help: "Java 17, with a pom.xml",
    project,
    game: None,
    settle_in: |_| {},
    allows_entry_beside: true,
    has_simulator: true,
};

const NOTE: &str =
    "// Joust plays with its own copy of this file, so a change here has no effect there.";

fn project(game: GameRef) -> Option<NewProject> {
    let java = game.java.as_ref()?;
    let [strategy, test] = java.starter;
    let root_of =
        |path: &'static str| path.split(&format!("/{}/", java.package)).next().unwrap_or(path);
    let sources = root_of(strategy.0);
    let pom = include_str!("template/pom.xml")
        .replace("{{sources}}", sources)
        .replace("{{tests}}", root_of(test.0));
    let own = [file(test.0, test.1), file("pom.xml", pom), file(".gitignore", "/target\n")];
    let library = sources_in(java.library).into_iter().chain(SERVICE_CLASSES);
    let library =
        library.map(|(path, text)| (format!("{sources}/{path}"), format!("{NOTE}\n{text}")));
    Some(NewProject {
        strategy: file(strategy.0, strategy.1),
        others: own.into_iter().chain(library).collect(),
        artifact: format!("target/{NAME}.jar"),
        commands: &["mvn package", "mvn test"],
    })
}
