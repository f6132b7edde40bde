//! Finding the entry in repositories as students push them.

use joust_tests::{Ran, Scratch, assert_holds, column, utf16};
use serde_json::json;

use crate::projects::{add_fixtures, add_strategy, fixture, game, jar, strategy_source, tool};

const MAIN: &str = "s01/src/main/java/mineopoly_three";

/// The name of the class that plays.
#[track_caller]
pub fn player(scratch: &Scratch, entry: &str) -> String {
    let record = game(scratch, &format!("mineopoly {entry} random --size 10"));
    assert!(record["outcome"]["fault"].is_null(), "{record}");
    record["players"][0]["name"].as_str().unwrap().into()
}

#[track_caller]
pub fn refused(scratch: &Scratch, entry: &str, reason: &str) {
    scratch.joust(&format!("match mineopoly {entry} random")).refuses(reason);
}

#[test]
fn the_competitions_strategy_is_found_among_all_that_students_leave() {
    let scratch = Scratch::default();
    for name in ["competition.ExampleCompetitionStrategy", "strategy.Digger"] {
        add_strategy(&scratch, "s01/src/main/java", name, "");
    }
    let idle_imports = "import javafx.util.Pair; import javafx.scene.*; import com.sun.istack.NotNull;
        import jdk.nashorn.internal.ir.*; import static org.junit.Assert.*; import mineopoly_three.replay.*;
        import mineopoly_three.graphics.ImageManager; import mineopoly_three.game.GameEngine;
        import mineopoly_three.tiles.*; import mineopoly_three.competition.plans.Route;
        import static mineopoly_three.strategy.Sums.twice;";
    let members = "int steps = twice(new Route().length) + new Helper().one; Class<?> kind = CrackedTile.class;
        { if (mineopoly_three.util.DistanceUtil.getManhattanDistance(0, 0, 1, 2) != 3) throw new Error(); }";
    for (path, text) in [
        (
            "competition/Misnamed.java",
            &*strategy_source("competition.Digger", idle_imports, members),
        ),
        (
            "competition/Helpers.java",
            "package mineopoly_three.competition; class Helper { int one = 1; }",
        ),
        (
            "competition/plans/Route.java",
            "package mineopoly_three.competition.plans; public class Route { public int length; }",
        ),
        (
            "strategy/Sums.java",
            "package mineopoly_three.strategy; public class Sums { public static int twice(int n) { return 2 * n; } }",
        ),
        (
            "competition/BestStrategy.java",
            "package mineopoly_three.competition; /* class X implements MinePlayerStrategy */ class BestStrategy {}",
        ),
        (
            "competition/Notes.java",
            "package mineopoly_three.competition; class Notes { half a thought",
        ),
        (
            "competition/DiggerTest.java",
            "package mineopoly_three.competition; import org.junit.Test; class DiggerTest { @Test void digs() {} }",
        ),
        ("competition/Stale.class", "not even a class"),
        (
            "util/DistanceUtil.java",
            "package mineopoly_three.util; public class DistanceUtil { public static int getManhattanDistance(int a, int b, int c, int d) { return 0; } }",
        ),
        ("game/GameEngine.java", "package mineopoly_three.game; broken"),
    ] {
        scratch.write(format!("{MAIN}/{path}"), text);
    }
    add_strategy(&scratch, "s01/src/test/java", "competition.Mock", "");
    scratch.write("s01/junit.jar", "no entry");

    assert_eq!(player(&scratch, "s01"), "competition.Digger");
    let ran = scratch.joust("run mineopoly s01 random --rounds 1 --sizes 10 --json").exits(0);
    assert!(
        ran.err.contains("s01 plays the class mineopoly_three.competition.Digger"),
        "{}",
        ran.err
    );
    assert_eq!(ran.json()["rejected"], json!([]));
}

#[test]
fn sources_may_start_anywhere_that_editors_put_them() {
    let scratch = Scratch::default();
    for (entry, source_root) in [("a", "a/src"), ("b", "b/Mine opoly é/src/main/java"), ("c", "c")]
    {
        add_strategy(&scratch, source_root, "competition.ExampleCompetitionStrategy", "");
        add_strategy(&scratch, source_root, "strategy.Digger", "");
        assert_eq!(player(&scratch, entry), "strategy.Digger");
    }
}

#[test]
fn a_source_is_found_by_its_package_line() {
    let scratch = Scratch::default();
    let digger = strategy_source("competition.Digger", "", "");
    for (entry, helpers, path) in [
        ("flat", "Idle.java", "Digger-1.java"),
        ("rootless", "util/Idle.java", "competition/Digger.JAVA"),
        (
            "cased",
            "src/Mineopoly_three/util/Idle.java",
            "src/Mineopoly_three/Competition/Digger.java",
        ),
        ("deep", "a/b/c/d/e/f/helpers/Idle.java", "a/b/c/d/e/f/bots/Digger.java"),
        ("uploaded", "src/mineopoly_three/util/Idle.java", "Digger.java"),
    ] {
        scratch.write(format!("class/{entry}/{helpers}"), fixture("Idle"));
        scratch.write(format!("class/{entry}/{path}"), &digger);
        scratch.write(format!("class/{entry}/lib/junit.jar"), "no entry");
        assert_eq!(player(&scratch, &format!("class/{entry}")), "competition.Digger");
    }
    let run = scratch.json("run mineopoly class --rounds 1 --sizes 10");
    let ids = json!(["cased", "deep", "flat", "rootless", "uploaded"]);
    assert_eq!(column(&run["standings"], "entry"), ids);
}

#[test]
fn a_class_without_its_package_line_still_competes_from_its_folder() {
    let scratch = Scratch::default();
    add_strategy(&scratch, "s01/src/main/java", "strategy.Plain", "");
    let source = "public class Digger extends mineopoly_three.util.Idle {}";
    scratch.write(format!("{MAIN}/competition/Digger.java"), source);
    assert_eq!(player(&scratch, "s01"), "Digger");
}

#[test]
fn the_file_in_its_packages_folder_plays_and_not_a_stale_copy() {
    let scratch = Scratch::default();
    add_fixtures(&scratch, "s01/src/main/java", &["Idle"]);
    let version = |name: &str| {
        let members = "public String getName() { return new Plan().name; }";
        let source = strategy_source("competition.Digger", "", members);
        format!("{source} class Plan {{ Step first; String name = \"{name}\"; }} class Step {{}}")
    };
    scratch.write(format!("{MAIN}/competition/Digger.java"), version("new"));
    scratch.write(format!("{MAIN}/competition/Digger copy.java"), version("older"));
    scratch.write(format!("{MAIN}/strategy/Digger.java"), version("old"));
    scratch.write("s01/out/mineopoly_three/competition/Digger.java", version("built"));
    scratch.write("s01/Digger.java", version("new").replace('\n', "\r\n"));
    assert_eq!(player(&scratch, "s01"), "new");

    scratch.write("s01/Digger.java", version("uploaded"));
    refused(&scratch, "s01", "two versions of the class Digger, in Digger.java and src/main/");
}

#[test]
fn a_merge_conflict_lets_no_other_class_play() {
    let scratch = Scratch::default();
    let (compete, grade) = ("match mineopoly s01 random", "grade mineopoly s01 --games 1");
    for (broken, sound, line) in [
        ("competition/Digger", "strategy.Plain", compete),
        ("strategy/Plain", "competition.Digger", grade),
    ] {
        add_strategy(&scratch, "s01/src/main/java", sound, "");
        let [ours, theirs] = ["", "int depth;"]
            .map(|members| strategy_source(&broken.replace('/', "."), "", members));
        let conflict = format!("<<<<<<< HEAD\n{ours}=======\n{theirs}>>>>>>> main\n");
        scratch.write(format!("{MAIN}/{broken}.java"), conflict);
        let ran = scratch.joust(line);
        let error = format!("{broken}.java:1: error");
        let said = format!("{}{}", ran.out, ran.err);
        assert!(said.contains("it does not compile") && said.contains(&error), "{said}");
    }
}

#[test]
fn annotations_of_missing_libraries_are_ignored_unless_they_write_code() {
    let scratch = Scratch::default();
    add_fixtures(&scratch, "s01/src/main/java", &["Idle"]);
    let write = |imports, members| {
        let source = strategy_source("competition.Digger", imports, members);
        scratch.write(format!("{MAIN}/competition/Digger.java"), source);
    };
    write(
        "import org.jetbrains.annotations.NotNull; import javax.annotation.*; import java.util.List;",
        "@org.jetbrains.annotations.Contract(value = \"_ -> new\",\n pure = true)
        static @NotNull List<@NotNull String> of(@Nullable String @NotNull [] all) {
            @NotNull String first = all[0];
            return List.of(first);
        }",
    );
    assert_eq!(player(&scratch, "s01"), "competition.Digger");
    write("import lombok.EqualsAndHashCode;", "@EqualsAndHashCode static class Key {}");
    refused(&scratch, "s01", "package lombok does not exist");
    write("", "@Overide public String getName() { return null; }");
    refused(&scratch, "s01", "cannot find symbol: class Overide");
}

#[test]
fn another_encoding_is_refused_in_code_and_harmless_elsewhere() {
    let scratch = Scratch::default();
    add_fixtures(&scratch, "s01/src/main/java", &["Idle"]);
    let write = |name: &str, members, word: &[u8]| {
        let source = strategy_source(&format!("competition.{name}"), "", members);
        let parts: Vec<_> = source.split("WORD").map(str::as_bytes).collect();
        scratch.write(format!("{MAIN}/competition/{name}.java"), parts.join(word));
    };
    let (gbk, cyrillic) = (b"\xd7\xea\xca\xaf", b"\xe0\xeb\xec\xe0\xe7");
    for (members, word) in
        [("// WORD\nString gem = \"// WORD\";", &gbk[..]), ("\nint WORD;", cyrillic)]
    {
        write("Digger", members, word);
        refused(&scratch, "s01", "Digger.java:3 has letters in another encoding; save it as UTF-8");
    }
    write("Digger", "/* WORD */ String quote = \"\\\"\"; // WORD\n", gbk);
    let window = b"package mineopoly_three.competition; class Window { String title = \"\xe0\"; }";
    scratch.write(format!("{MAIN}/competition/Window.java"), window);
    assert_eq!(player(&scratch, "s01"), "competition.Digger");
}

#[test]
fn code_that_cannot_play_is_refused_for_its_true_cause() {
    let scratch = Scratch::default();
    let kotlin = "package mineopoly_three.competition\nclass Digger : mineopoly_three.util.Idle()";
    scratch.write("class/s01/src/Digger.kt", kotlin);
    scratch.write("class/s02/src/assignment2/Mine.java", "package assignment2; class Mine {}");
    scratch.write("tool/org/junit/Test.class", "");
    scratch.write("class/s02/junit.jar", "");
    Ran::from(tool(&scratch, "jar").args(["cf", "class/s02/junit.jar", "-C", "tool", "."]))
        .exits(0);
    add_strategy(&scratch, "class/s03/src", "strategy.Plain", "");
    scratch.write("class/s03/src/mineopoly_three/competition/Digger.kt", kotlin);

    let causes =
        ["src/Digger.kt is in Kotlin", "is in the package assignment2", "Digger.kt is in Kotlin"];
    let run = scratch.json("run mineopoly class random miner --rounds 1 --sizes 10");
    for (index, cause) in causes.into_iter().enumerate() {
        assert_holds(&run["rejected"][index]["reason"], cause);
    }
    refused(&scratch, "class/s02", causes[1]);
    let rows = scratch.joust("collect mineopoly class --out entries --json").json();
    assert_holds(&rows["entries"][1]["reason"], causes[1]);
}

#[test]
fn a_source_opens_however_it_was_saved() {
    let scratch = Scratch::default();
    let source = strategy_source("competition.Digger", "// café\r", "");
    let latin: Vec<u8> = source.chars().map(|letter| letter as u8).collect();
    let marked = format!("\u{feff}{source}");
    for bytes in [latin, utf16(&marked, u16::to_le_bytes), marked.into()] {
        add_fixtures(&scratch, "s01/src/main/java", &["Idle"]);
        scratch.write(format!("{MAIN}/competition/Digger.java"), bytes);
        assert_eq!(player(&scratch, "s01"), "competition.Digger");
    }
}

#[test]
fn of_several_the_user_names_one() {
    let scratch = Scratch::default();
    for name in ["competition.Old", "competition.New", "strategy.New"] {
        add_strategy(&scratch, "s01/src", name, "");
    }
    refused(&scratch, "s01", "(mineopoly_three.competition.New, mineopoly_three.competition.Old)");
    refused(&scratch, "s01:class=New", "several classes");
    refused(&scratch, "s01:class=Newer", "no class Newer that can play; it has mineopoly_three.");
    refused(&scratch, "miner:class=Old", "only an entry in Java");
    assert_eq!(player(&scratch, "s01:class=strategy.New"), "strategy.New");

    let line = "run mineopoly s01:class=Old s01:class=strategy.New --rounds 1 --sizes 10 --out run";
    let standings = scratch.json(line)["standings"].take();
    let mut ids = [0, 1].map(|row| standings[row]["entry"].as_str().unwrap());
    ids.sort_unstable();
    assert_eq!(ids, ["s01:class=Old", "s01:class=strategy.New"]);
    let log = joust_tests::json_lines(&scratch.read("run/games.jsonl"));
    assert_ne!(log[1]["entries"][0]["revision"], log[1]["entries"][1]["revision"]);
}

#[test]
fn no_other_class_plays_in_place_of_a_broken_one() {
    let scratch = Scratch::default();
    add_strategy(&scratch, "s01/src/main/java", "strategy.Plain", "");
    let path = format!("{MAIN}/competition/Digger.java");
    let whole = |imports, members| strategy_source("competition.Digger", imports, members);
    for (source, reason) in [
        (
            whole("", "int depth = missing;"),
            "competition/Digger.java:2: error: cannot find symbol: variable missing",
        ),
        (
            whole("import javafx.util.Pair;", "Pair<Long, Long> pair;"),
            "package javafx.util does not exist",
        ),
        (whole("", "").replace("public class", "public clas"), "competition/Digger.java:2: error"),
        (whole("", "").replace("extends", "extend"), "competition/Digger.java:2: error"),
        (whole("", "").replace(' ', "\u{a0}"), "competition/Digger.java:1: error"),
        (whole("", "Digger(int depth) {}"), "lacks the constructor Digger()"),
    ] {
        scratch.write(&path, source);
        refused(&scratch, "s01", reason);
    }
}

#[test]
fn another_game_is_refused_by_name() {
    let scratch = Scratch::default();
    for package in ["mineopoly", "mineopoly_two"] {
        let source = format!("package {package}.strategy; class Digger {{}}");
        scratch.write(format!("{package}-s01/src/{package}/strategy/Digger.java"), source);
        refused(
            &scratch,
            &format!("{package}-s01"),
            &format!("package {package}, which is an earlier game"),
        );
    }
    add_fixtures(&scratch, "s02/src", &["Searcher"]);
    refused(&scratch, "s02", "another game, musketeers");
    add_strategy(&scratch, "s03/src", "competition.ExampleCompetitionStrategy", "");
    refused(&scratch, "s03", "it has no class that can play");
}

#[test]
fn a_jar_plays_on_jousts_own_library() {
    let scratch = Scratch::default();
    for name in ["competition.ExampleCompetitionStrategy", "competition.Digger", "strategy.Plain"] {
        add_strategy(
            &scratch,
            "s01/src",
            name,
            "String text = \"a\" + size; Runnable idle = () -> {};",
        );
    }
    jar(&scratch, "s01", "jars/libby.jar");
    assert_eq!(player(&scratch, "jars/libby.jar"), "competition.Digger");
    assert_eq!(player(&scratch, "jars/libby.jar:class=Plain"), "strategy.Plain");
    scratch.joust("match musketeers jars/libby.jar random").refuses("another game, mineopoly");

    let whole = std::fs::read(scratch.path("jars/libby.jar")).unwrap();
    scratch.write("jars/cut.jar", &whole[..whole.len() / 2]);
    let run = scratch.json("run mineopoly jars miner --rounds 1 --sizes 10");
    assert_eq!(run["standings"][1]["entry"], "libby");
    assert_holds(&run["rejected"][0]["reason"], "no jar, or is damaged");
}
