//! What a student who writes Java is told.

use joust_tests::Scratch;

use crate::projects::add_strategy;

#[test]
fn a_part_of_a_project_leads_to_its_folder() {
    let scratch = Scratch::default();
    scratch.joust("new mineopoly digger --lang java").exits(0);
    let package = "digger/src/main/java/mineopoly_three/competition";
    let ran = scratch.joust(&format!("check mineopoly {package}/Strategy.java"));
    ran.exits(1).says("name the project's folder, digger\n");
    let ran = scratch.shell(&format!("cd {package}; joust match mineopoly . random --size 10"));
    assert!(ran.err.contains("name the project's folder, ../../../../..\n"), "{}", ran.err);
    let ran = scratch.joust("match mineopoly digger random --size 10").exits(0);
    assert!(!ran.err.contains("warning"), "{}", ran.err);
}

#[test]
fn code_that_compiles_only_at_home_gets_a_line_on_the_cause() {
    let scratch = Scratch::default();
    scratch.joust("new mineopoly digger --lang java").exits(0);
    let sources = "digger/src/main/java";
    std::fs::remove_dir_all(scratch.path(format!("{sources}/mineopoly_three/competition")))
        .unwrap();
    let view = format!("{sources}/mineopoly_three/strategy/PlayerBoardView.java");
    let added = "public int getSide() { return rows.length; } public Point getYourLocation()";
    scratch.write(&view, scratch.read(&view).replace("public Point getYourLocation()", added));
    let errors = |code: &[&str]| {
        let parameters =
            "mineopoly_three.strategy.PlayerBoardView view, java.util.List<String> list";
        let members = format!("void dig({parameters}) {{\n{} }}", code.join("\n"));
        add_strategy(&scratch, sources, "competition.Digger", &members);
        let ran = scratch.joust("check mineopoly digger").exits(1);
        ran.out
            .lines()
            .filter(|line| line.contains("error: "))
            .map(String::from)
            .collect::<Vec<_>>()
    };

    // No JDK has the last, so it stands for `getFirst` on each.
    let lines = errors(&[
        "view.getSide();",
        "com.google.common.collect.Lists.reverse(list);",
        "list.getNth();",
    ]);
    let causes = ["Joust uses its own PlayerBoardView", "and no other library", "This is JDK "];
    for (line, cause) in lines.iter().zip(causes) {
        assert!(line.contains(cause), "{line}");
    }
    assert_eq!(lines.len(), 3);

    let typos =
        errors(&["view.getSied();", "mineopoly_three.tools.Lists.reverse(list);", "dug();"]);
    assert!(typos.len() == 3 && !typos.iter().any(|line| line.contains(". ")), "{typos:?}");
}
