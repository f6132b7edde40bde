//! Git obeys no student, asks nothing, and ends in time.

use std::fs;
use std::os::unix::fs::symlink;
use std::process::Stdio;
use std::time::Duration;

use joust_tests::{Ran, Scratch};

use super::*;

#[test]
fn a_hostile_clone_runs_nothing_and_borrows_nothing() {
    let scratch = Scratch::default();
    scratch.write("roster.csv", "id\ns01\ns02\ns03\n");
    let trap =
        script(&scratch, "trap", &format!("touch {}; cat", scratch.path("sprung").display()));
    scratch.write("repos/s01/.gitattributes", "* filter=x export-ignore\n");
    let own = commit_entry(&scratch, "repos/s01", 1, LONG_AGO);
    git(&scratch, "repos/s01", &format!("update-index --add --cacheinfo 160000,{own},module"));
    git(&scratch, "repos/s01", "commit --quiet --message=module");
    for key in [
        "core.fsmonitor",
        "core.sshCommand",
        "core.alternateRefsCommand",
        "filter.x.smudge",
        "uploadpack.packObjectsHook",
    ] {
        git(&scratch, "repos/s01", &format!("config {key} {trap}"));
    }
    for hook in ["post-checkout", "reference-transaction"] {
        script(&scratch, &format!("repos/s01/.git/hooks/{hook}"), &trap);
    }
    scratch.write("repos/s02/.git/HEAD", format!("{own}\n"));
    scratch.write("repos/s02/.git/objects/info/alternates", "../../../s01/.git/objects\n");
    fs::create_dir(scratch.path("repos/s02/.git/refs")).unwrap();
    scratch.write("repos/s03/README", "");
    symlink("../s01/.git", scratch.path("repos/s03/.git")).unwrap();

    for line in [BY_URL, "collect mineopoly repos --out clones"] {
        let class = scratch.joust(&format!("{line} --json")).json();
        assert_eq!(row(&class, "s01")["status"], "built");
        assert!(row(&class, "s01")["notes"][0].as_str().unwrap().contains("submodule"));
        assert!(["s02", "s03"].iter().all(|id| row(&class, id)["artifact"].is_null()), "{class}");
    }
    assert!(!scratch.path("sprung").exists());

    // Git itself does fall for both.
    assert_eq!(git(&scratch, "repos/s02", "cat-file -t HEAD"), "commit");
    git(&scratch, "repos/s01", "branch other");
    assert!(scratch.path("sprung").exists());
}

#[test]
fn a_rosters_text_is_never_an_option_a_transport_or_a_way_out() {
    let scratch = Scratch::default();
    commit_entry(&scratch, "private", 1, LONG_AGO);
    scratch.write(
        "roster.csv",
        "id\n../private\n--upload-pack=touch sprung\next::sh -c touch% sprung\nmanifest.json\n",
    );
    for (pattern, folder) in [("repos/{id}", "repos/manifest.json"), ("{id}", "manifest.json")] {
        commit_entry(&scratch, folder, 1, LONG_AGO);
        let class = held(&scratch, &BY_URL.replace("repos/{id}", pattern));
        for id in ["../private", "--upload-pack=touch sprung", "ext::sh -c touch% sprung"] {
            assert_reason(&class, id, "cannot be part of a repository's address");
        }
    }
    assert!(!scratch.path("sprung").exists());
    assert_eq!(
        fs::read_dir(scratch.path("class")).unwrap().count(),
        6,
        "a folder for each, and Joust's own two"
    );
    scratch
        .joust(&BY_URL.replace("{id}", "{user}"))
        .refuses("the roster has no column user; it has id");
}

#[test]
fn the_default_branch_is_taken_unless_another_is_named() {
    let scratch = Scratch::default();
    scratch.write("roster.csv", "id\ns01\ns02\ns03\n");
    let trunk = commit_entry(&scratch, "repos/s01", 1, LONG_AGO);
    git(&scratch, "repos/s01", "checkout --quiet -b master");
    let master = commit_entry(&scratch, "repos/s01", 2, LONG_AGO);
    git(&scratch, "repos/s01", "checkout --quiet trunk");
    for id in ["s02", "s03"] {
        git(
            &scratch,
            "repos",
            &format!("init --quiet --bare --initial-branch=never-pushed {id}.git"),
        );
    }
    git(&scratch, "repos/s01", "push --quiet ../s02.git trunk");

    let class = scratch.json(BY_URL);
    assert_eq!(["s01", "s02"].map(|id| &row(&class, id)["commit"]), [&trunk; 2]);
    assert_reason(&class, "s03", "no commits");
    let class = scratch.json(&format!("{BY_URL} --branch master"));
    assert_eq!(row(&class, "s01")["commit"], master);
    assert_reason(&class, "s02", "no branch master");
    let mistyped = held(&scratch, &format!("{BY_URL} --branch mastre"));
    assert_eq!(statuses(&mistyped), "s01 held, s02 held, s03 missing");
}

#[test]
fn a_branch_with_newer_work_is_named() {
    let scratch = Scratch::default();
    scratch.write("roster.csv", "id\ns01\ns02\n");
    for (id, last_date) in [("s01", "2020-01-02T12:00:00Z"), ("s02", "2020-01-04T12:00:00Z")] {
        let folder = format!("repos/{id}");
        commit_entry(&scratch, &folder, 1, LONG_AGO);
        git(&scratch, &folder, "checkout --quiet -b master");
        commit_entry(&scratch, &folder, 2, "2020-01-03T12:00:00Z");
        git(&scratch, &folder, "checkout --quiet trunk");
        commit(&scratch, &folder, ("README", "notes"), last_date);
    }
    assert_eq!(column(&scratch.json(BY_URL)["entries"], "newer_branch"), json!(["master", null]));
    scratch.joust(BY_URL).says("the branch master has newer work");
    scratch.json(&format!("run mineopoly class {SHORT_RUN} --out results"));
    scratch.json("report results --feedback feedback");
    assert!(scratch.read("feedback/s01/index.html").contains("master"));
}

/// Git can make a reftable only since 2.45, so the older ones are shown to hold its owner instead.
#[test]
fn a_clone_in_any_of_gits_formats_is_held_to_the_deadline() {
    let scratch = Scratch::default();
    let in_time = |id: &str| {
        let commit = commit_entry(&scratch, &format!("in/{id}"), 1, LONG_AGO);
        commit_entry(&scratch, &format!("in/{id}"), 2, "2020-03-01T12:00:00Z");
        commit
    };
    git(&scratch, "", "init --quiet --object-format=sha256 in/sha256");
    let mut expected = json!({"sha256": in_time("sha256"), "reftable": null});
    if scratch.shell("git init --quiet --ref-format=reftable in/reftable").status == Some(0) {
        expected["reftable"] = in_time("reftable").into();
    } else {
        in_time("reftable");
        scratch.write("in/reftable/.git/config", "[extensions]\nrefStorage = reftable\n");
    }
    let class =
        scratch.joust("collect mineopoly in --out class --deadline 2020-02-01 --json").json();
    for (id, commit) in expected.as_object().unwrap() {
        let status = if commit.is_null() { "held" } else { "built" };
        assert_eq!(
            [&row(&class, id)["commit"], &row(&class, id)["status"]],
            [commit, &json!(status)]
        );
    }
}

#[test]
fn an_interrupted_collection_leaves_the_earlier_one_whole() {
    let scratch = Scratch::default();
    scratch.write("roster.csv", "id\ns01\ns02\n");
    for id in ["s01", "s02"] {
        commit_entry(&scratch, &format!("repos/{id}"), 1, LONG_AGO);
    }
    let before = Ran::from(&mut over_ssh(&scratch, "", "")).exits(0).json();
    commit_entry(&scratch, "repos/s01", 2, LONG_AGO);

    let wait = "case $2 in *s02*) touch waiting; exec cat 3>&1 >/dev/null;; esac";
    let mut joust = over_ssh(&scratch, "", wait).stdout(Stdio::null()).spawn().unwrap();
    while !scratch.path("waiting").exists() {
        assert_eq!(joust.try_wait().unwrap(), None);
        std::thread::sleep(Duration::from_millis(10));
    }
    scratch.joust(BY_URL).refuses("another joust is collecting");
    joust.kill().and_then(|()| joust.wait()).unwrap();
    assert_plays_as_collected(&scratch, &before);

    // This one stops when the first entry is built and in the folder already.
    scratch.write("roster.csv", "id\ns01\ns02\ns03\n");
    commit_entry(&scratch, "repos/s03", 3, LONG_AGO);
    scratch.write("class/s03", "in the way");
    Ran::from(&mut over_ssh(&scratch, "--jobs 1", "")).refuses("cannot make this folder");
    assert_plays_as_collected(&scratch, &before);

    fs::remove_file(scratch.path("class/s03")).unwrap();
    assert_eq!(
        statuses(&Ran::from(&mut over_ssh(&scratch, "", "")).exits(0).json()),
        "s01 built, s02 unchanged, s03 built"
    );
}
