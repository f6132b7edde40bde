//! A new entry in Java: a Maven project in the course's layout, with the library's sources.

use super::Kit;
use crate::worker::SERVICES_CLASS;

/// The file that holds the strategy.
pub fn source(kit: &Kit) -> &'static str {
    kit.game.java.as_ref().map_or("", |java| java.starter[0].0)
}

/// Each file's path in the entry's folder, with its text.
pub fn files(kit: &Kit) -> Vec<(String, String)> {
    let Some(java) = &kit.game.java else { return Vec::new() };
    let root_of =
        |path: &'static str| path.split(&format!("/{}/", java.package)).next().unwrap_or(path);
    let [sources, tests] = [0, 1].map(|index| root_of(java.starter[index].0));
    let pom = include_str!("templates/java/pom.xml")
        .replace("{{sources}}", sources)
        .replace("{{tests}}", tests);
    let own = [("pom.xml", pom.as_str()), (".gitignore", "/target\n")];
    let filled = java
        .starter
        .iter()
        .chain(&own)
        .map(|&(path, text)| (path.into(), text.replace("{{name}}", &kit.name)));
    let note =
        "// Joust plays with its own copy of this file, so a change here has no effect there.";
    let library = java
        .library
        .iter()
        .chain(SERVICES_CLASS)
        .map(|(path, text)| (format!("{sources}/{path}"), format!("{note}\n{text}")));
    filled.chain(library).collect()
}
