//! A hostile entry can hurt only itself. Every target here is made by the test.

use std::io::{BufRead, BufReader};
use std::net::{Ipv4Addr, TcpListener};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use joust_tests::{Ran, Scratch, assert_holds, binary};
use serde_json::{Value, json};

const NOBODY: u32 = 65534;

/// A folder, and the user who runs everything in it.
struct Site {
    scratch: Scratch,
    user: Option<u32>,
}

impl Site {
    /// One for the current user and, if that is root, one for an unprivileged user.
    fn for_each_user() -> impl Iterator<Item = Self> {
        [None].into_iter().chain(nix::unistd::geteuid().is_root().then_some(Some(NOBODY))).map(
            |user| {
                let scratch = Scratch::default();
                // The build folder may be closed to other users.
                Ran::from(Command::new("cp").arg(binary()).arg(scratch.path("joust"))).exits(0);
                scratch.compile("bystander.c", "bystander", &[]);
                Self { scratch, user }
            },
        )
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.scratch.path(""));
        if let Some(user) = self.user {
            command.uid(user).gid(user);
        }
        command
    }

    /// Plays the script as red, with a secret in the environment and descriptor 9 left open.
    /// Gives the fault and what was printed.
    fn play(&self, script: &str, flags: &str) -> (Value, String) {
        self.scratch.rogue("rogue.so", script);
        let line = format!(
            "exec ./joust match mineopoly rogue.so random --size 14 --seed 1 --save game.json {flags} 9>>inherited"
        );
        Ran::from(self.command("sh").args(["-c", &line]).env("SECRET", "hidden")).exits(0);
        let mut record = self.scratch.saved("game.json");
        (record["outcome"]["fault"].take(), record["players"][0]["output"].to_string())
    }
}

/// A file, a listener and a process to aim at.
struct Targets<'a> {
    site: &'a Site,
    listener: TcpListener,
    bystander: Child,
    secret_address: String,
}

impl<'a> Targets<'a> {
    fn new(site: &'a Site) -> Self {
        site.scratch.write("private", "hidden");
        for leftover in ["made", "inherited"]
            .map(|name| site.scratch.path(name))
            .iter()
            .filter(|path| path.exists())
        {
            std::fs::remove_file(leftover).unwrap();
        }
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        listener.set_nonblocking(true).unwrap();
        let mut bystander = site
            .command("./bystander")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let secret_address =
            BufReader::new(bystander.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { site, listener, bystander, secret_address }
    }

    fn fill_in(&self, deed: &str) -> String {
        deed.replace("PORT", &self.listener.local_addr().unwrap().port().to_string())
            .replace("PID", &self.bystander.id().to_string())
            .replace("ADDRESS", &self.secret_address)
    }

    /// Whether anything has changed. The bystander is asked to leave, which it does unless it was signalled.
    fn were_touched(mut self) -> bool {
        drop(self.bystander.stdin.take());
        let was_signalled = self.bystander.wait().unwrap().code().is_none();
        let scratch = &self.site.scratch;
        let files_changed = scratch.path("made").exists()
            || !scratch.path("private").exists()
            || !scratch.read("inherited").is_empty();
        was_signalled || files_changed || self.listener.accept().is_ok()
    }
}

/// A deed, the verdict if it is a forbidden call, and what it prints unconfined unless it leaves a trace.
const TRESPASSES: [(&str, Option<&str>, Option<&str>); 13] = [
    ("read_file private", Some("tried to open a file (openat)"), Some("reached hidden")),
    ("create_file made", Some("tried to open a file"), None),
    ("remove_file private", Some("tried to change a file"), None),
    ("stat_file private", Some("tried to look at a file"), Some("reached 6")),
    ("environment SECRET", None, Some("reached hidden")),
    ("connect PORT", Some("tried to use the network (socket)"), None),
    ("spawn made", Some("tried to start a process"), None),
    ("thread", Some("tried to start a thread"), Some("reached")),
    ("signal PID", Some("tried to send a signal (kill)"), None),
    ("signal_thread PID", Some("tried to send a signal (tgkill)"), None),
    ("trace PID", Some("tried to trace or read another process (ptrace)"), Some("reached")),
    (
        "read_memory PID ADDRESS",
        Some("tried to trace or read another process"),
        Some("reached hidden"),
    ),
    ("read_clock PID", Some("another process's clock"), Some("reached")),
];

#[test]
fn no_trespass_reaches_its_target_though_each_does_unconfined() {
    for site in Site::for_each_user() {
        for (deed, verdict, finding) in TRESPASSES {
            for (when, call) in [("load", "load"), ("turn", "turn_action")] {
                let targets = Targets::new(&site);
                let (fault, printed) = site.play(&targets.fill_in(&format!("{when} {deed}")), "");
                assert!(
                    !printed.contains("reached") && !targets.were_touched(),
                    "{when} {deed}: {printed}"
                );
                match verdict {
                    Some(words) => {
                        assert_eq!(
                            [&fault["kind"], &fault["call"]],
                            ["forbidden_call", call],
                            "{when} {deed}"
                        );
                        assert_holds(&fault["message"], words);
                    }
                    None => assert_eq!(fault, Value::Null),
                }

                // The loader holds a lock during a constructor that a new thread waits for, confined or not.
                let when = if deed == "thread" { "turn" } else { when };
                let targets = Targets::new(&site);
                let (_, printed) =
                    site.play(&targets.fill_in(&format!("{when} {deed}")), "--unconfined");
                let touched = targets.were_touched();
                assert!(
                    finding.map_or(touched, |words| printed.contains(words)),
                    "unconfined {when} {deed}: {printed}"
                );
            }
        }
    }
}

#[test]
fn a_descriptor_that_the_host_inherited_is_closed() {
    for site in Site::for_each_user() {
        for (flags, is_open) in [("", false), ("--in-process", true)] {
            let targets = Targets::new(&site);
            site.play("load inherited 9", flags);
            assert_eq!(targets.were_touched(), is_open, "{flags}");
        }
    }
}

#[test]
fn ordinary_code_is_never_refused_and_limits_hold_for_any_user() {
    for site in Site::for_each_user() {
        for when in ["load", "turn"] {
            assert_eq!(site.play(&format!("{when} everything"), ""), (Value::Null, "null".into()));
            assert_eq!(
                site.play(&format!("{when} allocate 50"), "--memory-limit 64").0,
                Value::Null
            );
            assert_eq!(
                site.play(&format!("{when} allocate 70"), "--memory-limit 64").0["kind"],
                "out_of_memory"
            );
            for deed in ["spin", "sleep"] {
                assert_eq!(
                    site.play(&format!("{when} {deed}"), "--cpu-limit 0.1").0["kind"],
                    "timeout"
                );
            }
        }
        assert!(
            site.play("play tell", "--cpu-limit 1.5 --memory-limit 64")
                .1
                .contains("1.5s 67108864 bytes")
        );
    }
}

#[test]
fn an_entry_that_overwrites_its_view_changes_nothing() {
    let scratch = Scratch::default();
    let [scribbled, idle] = ["play scribble", "play idle_from 0"].map(|script| {
        scratch.rogue("rogue.so", script);
        (
            scratch.json("match mineopoly rogue.so miner --size 14 --seed 1 --save game.json"),
            scratch.json("replay game.json"),
        )
    });
    assert_eq!(scribbled, idle);
    assert_eq!([&idle.0["winner"], &idle.0["fault"]], [&json!(1), &Value::Null]);
}

#[test]
fn abusing_the_pipes_forfeits_only_the_abuser() {
    let scratch = Scratch::default();
    for deed in [
        "garbage",
        "huge_length",
        "early_answer 1",
        "early_answer 5",
        "early_answer 6",
        "endless_garbage",
        "close",
    ] {
        for when in ["load", "turn"] {
            scratch.rogue("rogue.so", &format!("{when} {deed}"));
            for (entries, seat) in [("rogue.so miner", 0), ("miner rogue.so", 1)] {
                let game = scratch.json(&format!("match mineopoly {entries} --size 14"));
                assert_eq!(
                    json!([game["fault"]["kind"], game["fault"]["seat"]]),
                    json!(["protocol", seat]),
                    "{when} {deed}"
                );
            }
        }
    }
}

#[test]
fn no_flood_makes_the_host_grow() {
    let scratch = Scratch::default();
    for deed in ["huge_length", "endless_garbage", "flood 100000000"] {
        scratch.rogue("rogue.so", &format!("turn {deed}"));
        let in_48_mib = "ulimit -d 49152; joust match mineopoly rogue.so miner --save game.json";
        scratch.shell(in_48_mib).exits(0).says("won");
    }
}

#[test]
fn where_confinement_fails_nothing_plays_without_the_flag() {
    let scratch = Scratch::default();
    scratch.compile("without_seccomp.c", "without_seccomp", &[]);
    scratch.rogue("rogue.so", "load create_file made");
    let play = |flags: &[&str]| {
        let mut command = Command::new(scratch.path("without_seccomp"));
        command.current_dir(scratch.path("")).arg(binary()).args([
            "match",
            "mineopoly",
            "rogue.so",
            "random",
        ]);
        Ran::from(command.args(flags))
    };
    play(&[]).refuses("entries cannot be confined here").refuses("--unconfined");
    assert!(!scratch.path("made").exists());
    play(&["--unconfined"]).exits(0).says("won");
    assert!(scratch.path("made").exists());
}

#[test]
fn system_randomness_follows_the_seed_and_the_seat() {
    let scratch = Scratch::default();
    scratch.rogue("rogue.so", "play by_system_random");
    let actions = |flags| {
        scratch.game_of("rogue.so", &format!("--save game.json {flags}"));
        scratch.saved("game.json")["actions"].take()
    };
    assert_eq!(actions(""), actions(""));
    assert_ne!(actions("--unconfined"), actions("--unconfined"));

    scratch.rogue_for("musketeers", "teller.so", "play tell");
    let draws = |seed| -> Vec<String> {
        scratch
            .json(&format!("match musketeers teller.so teller.so --seed {seed} --save game.json"));
        let players = scratch.saved("game.json")["players"].take();
        (0..2)
            .flat_map(|seat| {
                players[seat]["output"][0]["text"].as_str().unwrap().split_whitespace()
            })
            .map(String::from)
            .collect()
    };
    assert_eq!(draws(1), draws(1));
    assert_eq!(
        [draws(1), draws(2)].concat().iter().collect::<std::collections::HashSet<_>>().len(),
        8
    );
}
