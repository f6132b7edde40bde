//! What goes wrong with the machine, the network or Joust's own copies is no student's zero.

use std::fs;

use joust_tests::{QUICK_COURSE, Ran, Scratch, files_in};

use super::*;

fn class_of(ids: &[&str]) -> (Scratch, Vec<String>) {
    let scratch = Scratch::default();
    scratch.write("roster.csv", format!("id\n{}\n", ids.join("\n")));
    let commits =
        ids.iter().map(|id| commit_entry(&scratch, &format!("repos/{id}"), 1, LONG_AGO)).collect();
    (scratch, commits)
}

#[test]
fn repositories_that_cannot_be_reached_are_held_unless_that_is_all_of_them() {
    let (scratch, commits) = class_of(&["s01", "s02", "s03"]);
    scratch.write("roster.csv", "id\ns01\ns02\ns03\ns04\n");
    let collect = |flags, first| Ran::from(&mut over_ssh(&scratch, flags, first));
    let outage = "echo 'Connection refused' >&2; exit 255";
    collect("", outage).refuses("no repository could be reached");
    assert!(!scratch.path("class/manifest.json").exists());
    let class = collect("", "").exits(0).json();
    assert_eq!(statuses(&class), "s01 built, s02 built, s03 built, s04 missing");
    assert_reason(&class, "s04", "does not exist");

    let trouble = r#"case $2 in *s01*) exec sleep 600;; *s03*) ;;
        *) echo "prompts: $GIT_TERMINAL_PROMPT $SSH_ASKPASS_REQUIRE" >&2; exit 1;; esac"#;
    let class = collect("--fetch-limit 3", trouble).exits(3).json();
    assert_eq!(statuses(&class), "s01 held, s02 held, s03 unchanged, s04 held");
    for ((id, cause), commit) in
        [("s01", "limit of 3 s"), ("s02", "prompts: 0 never")].into_iter().zip(commits)
    {
        assert_eq!(
            (&row(&class, id)["commit"], &row(&class, id)["unreachable"]),
            (&commit.into(), &true.into())
        );
        assert_reason(&class, id, cause);
    }
    assert_plays_as_collected(&scratch, &class);
    let graded = scratch.joust("grade mineopoly class --games 1 --csv grades.csv").exits(3);
    assert!(
        graded.out.find("s04 HELD").unwrap() < graded.out.find("s03").unwrap(),
        "{}",
        graded.out
    );
    assert!(scratch.read("grades.csv").contains("\"s04\",\"s04\",\"\",\"\","));

    // Wrong credentials make a server deny every repository.
    collect("", "echo 'ERROR: Repository not found.' >&2; exit 1").refuses("git's credentials");
    assert_eq!(
        statuses(&collect("", "").exits(0).json()),
        "s01 unchanged, s02 unchanged, s03 unchanged, s04 missing"
    );
}

#[test]
fn a_repository_that_the_disk_has_no_room_for_is_a_host_error() {
    let (scratch, _) = class_of(&["s01", "s02"]);
    scratch.shell("head -c 3000000 /dev/urandom > repos/s01/data").exits(0);
    commit(&scratch, "repos/s01", ("README", ""), LONG_AGO);
    scratch.write("ssh.sh", "exec sh -c \"git ${2#git-}\"\n");
    for line in [BY_URL, OVER_SSH] {
        let script =
            format!("export GIT_SSH_COMMAND='sh ssh.sh' GIT_SSH_VARIANT=simple; joust {line}");
        scratch.shell_on_small_disk("class", 2000, &script).refuses("No space left on device");
    }
}

#[test]
fn words_in_a_damaged_clone_fail_only_its_row() {
    let (scratch, _) = class_of(&["s01", "s02"]);
    scratch.write("repos/s01/.git/packed-refs", "x: No space left on device\n");
    for line in [BY_URL, "collect mineopoly repos --out clones"] {
        assert_eq!(statuses(&scratch.json(line)), "s01 failed, s02 built");
    }
}

#[test]
fn jousts_own_copies_are_made_again() {
    let (scratch, commits) = class_of(&["s01", "s02", "s03", "s04"]);
    let line = format!("{BY_URL} --deadline 2020-02-01");
    let before = scratch.json(&line);
    commit_entry(&scratch, "repos/s02", 2, LONG_AGO);
    let damage = "cd class; copies=.joust-collect/repositories; chmod -R u+w $copies
        rm -r $copies/s01/objects/pack; for pack in $copies/s02/objects/pack/*.pack; do echo lost > $pack; done
        echo lost > $copies/s03/HEAD; echo lost | tee $copies/s03/refs/seen/* s03/entry-* s04/entry-*; rm -r $copies/s04";
    scratch.shell(damage).exits(0);
    let class = scratch.json(&line);
    assert_eq!(column(&class["entries"], "commit"), json!(commits));
    assert_eq!(column(&class["entries"], "artifact"), column(&before["entries"], "artifact"));
    assert_plays_as_collected(&scratch, &class);

    // With the repository gone too, the entry is all that is left. Without that, nothing is known.
    scratch.shell("rm -rf class/.joust-collect repos/s01 repos/s02 class/s02").exits(0);
    assert_eq!(
        statuses(&held(&scratch, &line)),
        "s01 unchanged, s02 held, s03 unchanged, s04 unchanged"
    );
}

#[test]
fn a_missing_compiler_holds_those_who_need_it_unless_that_is_everyone() {
    let scratch = Scratch::default();
    scratch.write("in/s01/entry.c", entry(1));
    scratch.write(
        "in/s02/src/mineopoly_three/competition/A.java",
        "package mineopoly_three.competition; class A {}",
    );
    let without_jdk =
        |line: &str| Ran::from(scratch.command(line).env("JAVA_HOME", scratch.path("none")));
    without_jdk("collect mineopoly in --out class")
        .exits(3)
        .says("s02 is held")
        .says("install a JDK");
    without_jdk("grade mineopoly in --games 1").exits(3).says("s02 HELD");
    fs::remove_dir_all(scratch.path("in/s01")).unwrap();
    without_jdk("collect mineopoly in --out other").refuses("install a JDK");
    without_jdk("grade mineopoly in --games 1").refuses("install a JDK");
}

#[test]
fn a_new_compiler_is_named_and_breaks_nobodys_entry() {
    let scratch = Scratch::default();
    scratch.write("in/s01/entry.c", entry(1));
    scratch.write(
        "in/s02/entry.c",
        format!("#ifdef NEWEST\n#error no longer allowed\n#endif\n{}", entry(2)),
    );
    scratch
        .write("course.toml", format!("game = 'mineopoly'\n{QUICK_COURSE}[class]\nsources = 'in'"));
    scratch.json("course course.toml");
    let cc = scratch.shell("command -v cc").out;
    script(
        &scratch,
        "new/bin/cc",
        &format!("[ $1 = --version ] && exec echo cc 99; exec {} -DNEWEST \"$@\"", cc.trim()),
    );
    let night = scratch.shell("PATH=$PWD/new/bin:$PATH joust course course.toml").exits(3);
    assert!(!night.out.contains("new code"), "{}", night.out);
    night
        .says("s01: built again, since the compiler is now cc 99")
        .says("s02 is held: it was built with");
    assert_eq!(
        files_in(&scratch.path("course/class/s02")).len(),
        3,
        "its last entry with its sources, and the new log"
    );
}
