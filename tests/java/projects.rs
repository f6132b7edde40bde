//! Writes Java projects and jars, and plays them.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use joust_tests::{Ran, Scratch, binary, root};
use serde_json::Value;

/// The size of the board on which a [`rogue`] does its first act.
const SMALLEST: usize = 10;

/// Where Debian's package `junit4` puts its jar, unless `JUNIT` has another class path.
pub fn junit() -> String {
    let debian = "/usr/share/java/junit4.jar:/usr/share/java/hamcrest.jar";
    env::var("JUNIT").unwrap_or_else(|_| debian.into())
}

/// A program of the JDK, to be started in `scratch`.
pub fn tool(scratch: &Scratch, name: &str) -> Command {
    let bin = env::var_os("JAVA_HOME").map(|home| Path::new(&home).join("bin"));
    let mut command = Command::new(bin.unwrap_or_default().join(name));
    command.current_dir(scratch.path(""));
    command
}

/// Writes a test with this body into a project as `joust new` lays it out, and gives its class.
pub fn write_test(scratch: &Scratch, project: &str, imports: &str, body: &str) -> String {
    let source = format!(
        "package mineopoly_three.competition; {imports}
        public class OwnTest {{ @org.junit.Test public void test() {{ {body} }} }}"
    );
    scratch
        .write(format!("{project}/src/test/java/mineopoly_three/competition/OwnTest.java"), source);
    "mineopoly_three.competition.OwnTest".into()
}

/// Compiles a project with its tests, and runs those of one class, as Maven or an editor would.
#[track_caller]
pub fn unit_test(scratch: &Scratch, project: &str, class: &str) -> Ran {
    let mut javac = tool(scratch, "javac");
    javac.args(["-Xlint:all,-path", "-Werror", "-d", "classes", "-cp", &junit()]);
    Ran::from(javac.args(java_files(&scratch.path(project)))).exits(0);
    Ran::from(&mut junit_command(scratch, class))
}

/// JUnit, for a class that [`unit_test`] has compiled.
pub fn junit_command(scratch: &Scratch, class: &str) -> Command {
    let mut java = tool(scratch, "java");
    java.args(["-cp", &format!("classes:{}", junit()), "org.junit.runner.JUnitCore", class]);
    java.env("JOUST", binary());
    java
}

/// The Java files under a folder.
pub fn java_files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|item| item.unwrap().path());
    let found = paths.flat_map(|path| if path.is_dir() { java_files(&path) } else { vec![path] });
    found.filter(|path| path.extension().is_some_and(|extension| extension == "java")).collect()
}

/// The text of a fixture.
pub fn fixture(name: &str) -> String {
    fs::read_to_string(root().join(format!("tests/java/fixtures/{name}.java"))).unwrap()
}

/// Copies fixtures into their packages under a source root.
pub fn add_fixtures(scratch: &Scratch, source_root: &str, names: &[&str]) {
    for name in names {
        let text = fixture(name);
        let package = text["package ".len()..text.find(';').unwrap()].replace('.', "/");
        scratch.write(format!("{source_root}/{package}/{name}.java"), text);
    }
}

/// The source of a Mine-opoly strategy, which is named like `competition.Digger`.
pub fn strategy_source(name: &str, imports: &str, members: &str) -> String {
    let (package, class) = name.rsplit_once('.').unwrap();
    format!(
        "package mineopoly_three.{package}; {imports}\n\
         public class {class} extends mineopoly_three.util.Idle {{ {members} }}\n"
    )
}

/// Writes such a strategy under a source root.
pub fn add_strategy(scratch: &Scratch, source_root: &str, name: &str, members: &str) {
    add_fixtures(scratch, source_root, &["Idle"]);
    let path = format!("{source_root}/mineopoly_three/{}.java", name.replace('.', "/"));
    scratch.write(path, strategy_source(name, "", members));
}

/// Writes the project `rogue`. In its third turn it runs the act that the board's size picks, so
/// one build serves them all. Act `n` is on line `n + 3`.
pub fn rogue(scratch: &Scratch, acts: &[&str], more: &str) {
    let case =
        |(index, act)| format!("\ncase {}: if (size > 0) {{ {act} }} break;", SMALLEST + index);
    let cases: String = acts.iter().enumerate().map(case).collect();
    let members = format!(
        "void act() throws Throwable {{ switch (size) {{ {cases} }} }}
        int turn;
        @SuppressWarnings(\"unchecked\")
        static <T extends Throwable> void rethrow(Throwable thrown) throws T {{ throw (T) thrown; }}
        public TurnAction getTurnAction(PlayerBoardView view, Economy economy, int charge, boolean red) {{
            try {{ if (turn++ == 2) act(); }} catch (Throwable thrown) {{ rethrow(thrown); }}
            return null;
        }}
        {more}"
    );
    let imports = "import java.io.*; import java.nio.file.*; import java.util.*; \
        import mineopoly_three.action.*; import mineopoly_three.game.*; import mineopoly_three.strategy.*;";
    add_fixtures(scratch, "rogue/src", &["Idle"]);
    let source = strategy_source("competition.Rogue", imports, &members);
    scratch.write("rogue/src/mineopoly_three/competition/Rogue.java", source);
}

/// The record of the game in which the rogue does act `index`.
#[track_caller]
pub fn act(scratch: &Scratch, index: usize, flags: &str) -> Value {
    game(scratch, &format!("mineopoly rogue random --size {} {flags}", SMALLEST + index))
}

/// The record of `joust match` with these arguments.
#[track_caller]
pub fn game(scratch: &Scratch, arguments: &str) -> Value {
    let mut command = scratch.command(&format!("match {arguments} --save g.json"));
    Ran::from(command.env("HUSH", "the answers")).exits(0);
    scratch.saved("g.json")
}

/// The records of a match of several games, without their CPU times.
#[track_caller]
pub fn games(scratch: &Scratch, arguments: &str, count: usize) -> Vec<Value> {
    scratch.joust(&format!("match {arguments} --games {count} --save g.json")).exits(0);
    let record = |game| {
        let mut record = scratch.saved(&format!("g-{game}.json"));
        for seat in 0..2 {
            record["players"][seat]["cpu_us"].take();
        }
        record
    };
    (0..count).map(record).collect()
}

/// All that was kept of the first seat's printing.
pub fn printed(record: &Value) -> String {
    let turns = record["players"][0]["output"].as_array().into_iter().flatten();
    turns.map(|turn| turn["text"].as_str().unwrap()).collect()
}

/// Compiles a Mine-opoly project with its own copy of the library, as a student would, into a jar.
pub fn jar(scratch: &Scratch, project: &str, name: &str) {
    let library = java_files(&root().join("host/src/games/mineopoly/java/library"));
    let (sources, classes) = (java_files(&scratch.path(project)), format!("{project}/classes"));
    let services = ["Joust", "Engine"]
        .map(|class| root().join(format!("host/src/languages/java/harness/joust/{class}.java")));
    let mut javac = tool(scratch, "javac");
    Ran::from(javac.args(["-d", &classes]).args(services).args(library).args(sources)).exits(0);
    scratch.write(name, "");
    Ran::from(tool(scratch, "jar").args(["cf", name, "-C", &classes, "."])).exits(0);
}
