//! Where Joust cannot tell which Java was meant, nothing plays in its place.

use std::fs;

use joust::build::{BuildSettings, NamedClasses};
use joust::games::mineopoly::Mineopoly;
use joust::languages::java::BuiltJar;
use joust::languages::{self, Purpose};
use joust::model::Unfit;
use joust_tests::{Scratch, root};

use crate::layouts::{player, refused};
use crate::projects::{add_fixtures, add_strategy, fixture};

/// The classes of `s01` that compete and are graded, when staff have named these.
fn chosen(scratch: &Scratch, named: [Option<&str>; 2]) -> [Result<String, Unfit>; 2] {
    let settings = BuildSettings { cache: Some(scratch.path("cache")), ..BuildSettings::default() };
    let [competition, assignment] = named.map(|name| name.map(String::from));
    let named = NamedClasses { competition, assignment };
    let build =
        languages::builder(settings).build_classes(&Mineopoly, &scratch.path("s01"), &named);
    match build.unwrap().artifact {
        Ok(path) => classes_in(&fs::read(path).unwrap()),
        Err(unfit) => [Err(unfit.clone()), Err(unfit)],
    }
}

fn classes_in(jar: &[u8]) -> [Result<String, Unfit>; 2] {
    let jar = BuiltJar::open(&Mineopoly, jar).unwrap().unwrap();
    [Purpose::Competition, Purpose::Assignment]
        .map(|purpose| Ok(jar.class_for(purpose)?.replace("mineopoly_three.", "")))
}

#[track_caller]
fn assert_doubt(choice: &Result<String, Unfit>, parts: &[&str]) {
    let unfit = choice.as_ref().unwrap_err();
    assert!(
        unfit.is_doubt() && parts.iter().all(|part| unfit.to_string().contains(part)),
        "{unfit:?}"
    );
}

#[test]
fn several_classes_are_a_doubt_that_a_name_for_each_purpose_settles() {
    let scratch = Scratch::default();
    for name in ["competition.Cheese", "strategy.Custom", "strategy.Draft"] {
        add_strategy(&scratch, "s01/src", name, "");
    }
    let [competes, graded] = chosen(&scratch, [None, None]);
    assert_eq!(competes.unwrap(), "competition.Cheese");
    assert_doubt(
        &graded,
        &["strategy.Custom", "strategy.Draft", "`class`", "`graded_class`", ":class="],
    );
    let settled = chosen(&scratch, [None, Some("Custom")]).map(Result::unwrap);
    assert_eq!(settled, ["competition.Cheese", "strategy.Custom"]);
    // A slip in a decision is not the student's.
    assert_doubt(&chosen(&scratch, [None, Some("Costum")])[1], &["no class Costum"]);

    add_strategy(&scratch, "s01/src", "competition.Cheese", "broken");
    assert_doubt(&chosen(&scratch, [None, None])[1], &["strategy.Custom"]);

    // Without a class for the competition, the graded one competes.
    fs::remove_dir_all(scratch.path("s01/src/mineopoly_three/competition")).unwrap();
    let settled = chosen(&scratch, [None, Some("Draft")]).map(Result::unwrap);
    assert_eq!(settled, ["strategy.Draft"; 2]);

    scratch.write("s01/src/mineopoly_three/competition/Cheese.java", "version https://git-lfs");
    assert_doubt(&chosen(&scratch, [None, Some("Draft")])[0], &["Cheese holds no Java"]);
}

#[test]
fn several_classes_are_a_doubt_even_if_none_compiles() {
    let scratch = Scratch::default();
    for name in ["competition.Human", "competition.Window"] {
        add_strategy(&scratch, "s01/src", name, "");
    }
    let conflict = format!("<<<<<<< HEAD\n{}", fixture("Idle"));
    scratch.write("s01/src/mineopoly_three/util/Idle.java", conflict);
    refused(&scratch, "s01", "several classes that could be the entry");
    refused(&scratch, "s01:class=Human", "util/Idle.java:1: error");
}

#[test]
fn the_frozen_jar_keeps_its_doubt_and_its_resource() {
    let scratch = Scratch::default();
    let jar = fs::read(root().join("tests/frozen/java-2/reader.jar")).unwrap();
    assert_doubt(&classes_in(&jar)[1], &["strategy.First", "strategy.Second"]);
    scratch.write("reader.jar", jar);
    assert_eq!(player(&scratch, "reader.jar"), "from a resource");
}

#[test]
fn only_another_entry_below_a_project_is_a_doubt() {
    let scratch = Scratch::default();
    scratch.joust("new mineopoly s01 --lang java").exits(0);
    scratch.shell("cp -r s01 copy; mv copy s01/copy; cp -r s01/src/main/java s01/api").exits(0);
    fs::remove_dir_all(scratch.path("s01/api/mineopoly_three/competition")).unwrap();
    scratch.write(
        "s01/api/mineopoly_three/util/More.java",
        "package mineopoly_three.util; class More {}",
    );
    for aside in ["build/src", "out", "test"] {
        add_strategy(&scratch, &format!("s01/{aside}"), "competition.Other", "");
    }
    assert_eq!(player(&scratch, "s01"), "s01");

    add_fixtures(&scratch, "s01/mineopoly-main/src", &["Idle", "Miner"]);
    refused(&scratch, "s01", "more than one project, . and mineopoly-main");
}
