//! The two tutorials in Java.

use joust_tests::tutorial::{Tutorials, replace_items, with_few_games};

use crate::projects::junit;

/// A field's or a method's name.
fn name(member: &str) -> &str {
    let mut lines = member.lines().map(str::trim);
    let first = lines.find(|line| !line.starts_with(['/', '*', '@'])).unwrap();
    first.split(['(', '=', ';']).next().unwrap().split_whitespace().last().unwrap()
}

/// Only members have empty lines between them.
fn paste(source: &str, code: &str) -> String {
    let (top, body) = source.split_once("MinePlayerStrategy {\n\n").unwrap();
    let old = body.trim_end().strip_suffix('}').unwrap().trim_end().split("\n\n").collect();
    let new: Vec<_> = code.trim_end().split("\n\n").collect();
    format!("{top}MinePlayerStrategy {{\n\n{}\n}}\n", replace_items(old, &new, name).join("\n\n"))
}

/// Maven would need the network.
fn adapt(command: &str) -> String {
    if command != "mvn test" {
        return with_few_games(command);
    }
    let (junit, tools) = (junit(), "${JAVA_HOME:+$JAVA_HOME/bin/}");
    format!(
        "{tools}javac -d target -cp {junit} $(find src -name '*.java')
        {tools}java -cp target:{junit} org.junit.runner.JUnitCore mineopoly_three.competition.StrategyTest"
    )
}

#[test]
fn the_tutorials_lead_to_an_entry_that_passes_and_then_beats_miner() {
    let source = "src/main/java/mineopoly_three/competition/Strategy.java";
    let shown =
        Tutorials { page: "tutorial-java", source, paste, adapt: &adapt }.assert_they_work();
    assert_eq!(shown.iter().filter(|(_, out)| out.contains("OK (1 test)")).count(), 2);
    // Looking ahead does not keep it out of a warm JVM.
    assert_eq!(shown.iter().filter(|(_, out)| out.contains("yes, it is plain")).count(), 3);
}
