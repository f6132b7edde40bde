//! Git obeys no student, asks nothing, and ends in time. A script stands in for `ssh`.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Stdio;
use std::time::Duration;

use joust_tests::{Ran, Scratch};

use super::*;

const OVER_SSH: &str =
    "collect mineopoly --roster roster.csv --url server.invalid:repos/{id} --out class --json";

fn script(scratch: &Scratch, name: &str, body: &str) -> String {
    scratch.write(name, format!("#!/bin/sh\n{body}\n"));
    fs::set_permissions(scratch.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    scratch.path(name).display().to_string()
}

/// `joust`, for which `ssh` does `first` and then serves the repository from this machine.
fn over_ssh(scratch: &Scratch, flags: &str, first: &str) -> Command {
    scratch.write("ssh.sh", format!("{first}\nexec sh -c \"git ${{2#git-}}\"\n"));
    let mut command = scratch.command(&format!("{OVER_SSH} {flags}"));
    command.env("GIT_SSH_COMMAND", "sh ssh.sh").env("GIT_SSH_VARIANT", "simple");
    command
}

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
        let class = scratch.json(line);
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
    fs::create_dir(scratch.path("repos")).unwrap();
    for pattern in ["repos/{id}", "{id}"] {
        let class = scratch.json(&BY_URL.replace("repos/{id}", pattern));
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
}

#[test]
fn a_repository_that_fails_or_hangs_keeps_its_entry() {
    let scratch = Scratch::default();
    scratch.write("roster.csv", "id\ns01\ns02\n");
    let commits =
        ["s01", "s02"].map(|id| commit_entry(&scratch, &format!("repos/{id}"), 1, LONG_AGO));
    assert_eq!(
        statuses(&Ran::from(&mut over_ssh(&scratch, "", "")).exits(0).json()),
        "s01 built, s02 built"
    );

    let trouble = r#"case $2 in *s01*) exec sleep 600;; esac
        echo "prompts: $GIT_TERMINAL_PROMPT $SSH_ASKPASS_REQUIRE" >&2; exit 1"#;
    let class = Ran::from(&mut over_ssh(&scratch, "--fetch-limit 2", trouble)).exits(0).json();
    assert_eq!(statuses(&class), "s01 unchanged, s02 unchanged");
    for ((id, cause), commit) in
        [("s01", "limit of 2 s"), ("s02", "prompts: 0 never")].into_iter().zip(commits)
    {
        let row = row(&class, id);
        assert_eq!((&row["commit"], &row["unreachable"]), (&commit.into(), &true.into()));
        assert!(row["notes"][0].as_str().unwrap().contains(cause), "{row}");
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
