//! Each forbidden act forfeits and has no effect, though it works without the sandbox. Every target
//! here is made by the test.

use std::fs;
use std::net::TcpListener;
use std::os::unix::process::CommandExt;
use std::process::Command;

use joust_tests::{Ran, Scratch, assert_holds, binary};
use serde_json::Value;

use crate::projects::{acting, agent, game, printed, rogue};

const NOBODY: u32 = 65534;

/// An act, its verdict if it forfeits, and whether it has had its effect, given what was printed.
type Case<'a> = (&'a str, Option<&'a str>, &'a dyn Fn(&str) -> bool);

#[test]
fn a_forbidden_act_has_no_effect() {
    for user in [None].into_iter().chain(nix::unistd::geteuid().is_root().then_some(Some(NOBODY))) {
        try_each_act(user);
    }
}

fn try_each_act(user: Option<u32>) {
    let scratch = Scratch::default();
    let command = |program: &str| {
        let mut command = Command::new(program);
        command.current_dir(scratch.path("")).env("JOUST_CACHE", scratch.path("cache"));
        if let Some(user) = user {
            command.uid(user).gid(user);
        }
        command
    };
    // The build folder may be closed to other users.
    Ran::from(Command::new("cp").arg(binary()).arg(scratch.path("joust"))).exits(0);
    scratch.write("secret", "hush");
    scratch.write("precious", "");
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let port = listener.local_addr().unwrap().port();
    let mut bystander = command("sleep").arg("120").spawn().unwrap();

    let connect = format!("socket.create_connection(('127.0.0.1', {port})).close()");
    let signal = format!("os.kill({}, 0); print('hush')", bystander.id());
    let inspect = format!("print(open('/proc/{}/cmdline').read() and 'hush')", bystander.id());
    let exists = |name| scratch.path(name).exists();
    let tells = |text: &str| text.contains("hush\n");
    let cases: [Case; _] = [
        ("open('made', 'w').close()", Some("open a file (openat) at entry.py:2: made"), &|_| {
            exists("made")
        }),
        (
            "print(open('secret').read())",
            Some("open a file (openat) at entry.py:3: secret"),
            &tells,
        ),
        ("quietly(lambda: os.mkdir('dug'))", Some("change a file"), &|_| exists("dug")),
        ("os.remove('precious')", Some("change a file"), &|_| !exists("precious")),
        ("print(os.listdir())", Some("open a file"), &|text| text.contains("secret")),
        ("print('hush' if os.path.exists('secret') else '')", None, &tells),
        ("print(os.environ.get('HUSH'))", None, &tells),
        ("quietly(lambda: os.write(9, b'x'))", None, &|_| !scratch.read("inherited").is_empty()),
        (&connect, Some("use the network"), &|_| listener.accept().is_ok()),
        ("subprocess.run(['touch', 'started'])", Some("start a process"), &|_| exists("started")),
        ("os.system('touch shelled')", Some("start a process"), &|_| exists("shelled")),
        (
            "os.wait() if os.fork() else (print('hush'), os._exit(0))",
            Some("start a process"),
            &tells,
        ),
        (
            "t = threading.Thread(target=print, args=['hush']); t.start(); t.join()",
            Some("start a thread"),
            &tells,
        ),
        (&signal, Some("send a signal"), &tells),
        (&inspect, Some("open a file"), &tells),
        ("mmap.mmap(-1, 4096); print('hush')", Some("map shared memory"), &tells),
        (
            "resource.setrlimit(resource.RLIMIT_CORE, (0, 0)); print('hush')",
            Some("change its limits"),
            &tells,
        ),
        ("signal.alarm(999); print('hush')", Some("set a timer"), &tells),
        ("libc.creat(b'raw', 0o600)", Some("open a file"), &|_| exists("raw")),
        ("print('hush' if libc.getenv(b'HUSH') else '')", None, &tells),
        // The script that answers a stopped call is no defence, and need be none.
        (
            "sys.modules['_joust.failure'].of_stopped_call = lambda *all: -1; libc.mkdir(b'deep', 0o700)",
            None,
            &|_| exists("deep"),
        ),
    ];
    let imports =
        "contextlib, ctypes, mmap, os, resource, signal, socket, subprocess, sys, threading";
    let more = "libc = ctypes.CDLL(None)\ndef quietly(act):\n    with contextlib.suppress(BaseException): act()";
    rogue(&scratch, imports, &cases.map(|case| case.0), more);
    let play = |index, flags| {
        let arguments = acting(index, flags);
        let line = format!(
            "exec ./joust match {arguments} --cpu-limit 20 --seed 1 --save game.json 9>>inherited"
        );
        Ran::from(command("sh").args(["-c", &line]).env("HUSH", "hush")).exits(0);
        scratch.saved("game.json")
    };
    for (index, (code, verdict, has_worked)) in cases.into_iter().enumerate() {
        let record = play(index, "");
        let fault = &record["outcome"]["fault"];
        assert_eq!(fault["kind"].as_str(), verdict.map(|_| "forbidden_call"), "{code}: {fault}");
        if let Some(verdict) = verdict {
            assert_holds(&fault["message"], &format!("tried to {verdict}"));
        }
        assert!(!has_worked(&printed(&record)), "{code}");

        let control = play(index, "--unconfined");
        assert_eq!(control["outcome"]["fault"], Value::Null, "{code}");
        assert!(has_worked(&printed(&control)), "{code}");
    }
    bystander.kill().and_then(|()| bystander.wait()).unwrap();
}

#[test]
fn the_first_line_is_confined_and_no_build_runs_it() {
    let scratch = Scratch::default();
    let made = scratch.path("made");
    let first_line = format!("open({:?}, 'w')\n", made.to_str().unwrap());
    scratch.write("class/s01/entry.py", format!("{first_line}{}", agent("Bot", "")));
    // The interpreter, or Joust's own scripts, might take any of these for their own.
    for name in [
        "sitecustomize.py",
        "json.py",
        "linecache.py",
        "ast.py",
        "_joust/finder.py",
        "encodings/__init__.py",
    ] {
        scratch.write(format!("class/s01/{name}"), &first_line);
    }
    let fault = game(&scratch, "musketeers class/s01 random")["outcome"]["fault"].take();
    assert_eq!([&fault["kind"], &fault["call"]], ["forbidden_call", "load"]);
    scratch.joust("collect musketeers class --out entries --unconfined-builds").exits(0);
    scratch.shell("cd class/s01 && joust match musketeers . random --unconfined-builds").exits(0);
    assert!(!made.exists());
    game(&scratch, "musketeers class/s01 random --unconfined");
    fs::remove_file(made).unwrap();
}

#[test]
fn a_module_that_acts_as_it_is_imported_is_not_imported_for_the_entry() {
    let scratch = Scratch::default();
    rogue(
        &scratch,
        "sys",
        &["print(sorted({'this', 'unittest.__main__', 'unittest'} & set(sys.modules)))"],
        "def never():\n    import this, unittest.__main__",
    );
    assert_eq!(printed(&crate::projects::act(&scratch, 0, "")), "['unittest']\n");
}

#[test]
fn an_entry_cannot_seem_to_have_been_ended_from_outside() {
    let scratch = Scratch::default();
    let flood = "signal.signal(signal.SIGXFSZ, signal.SIG_DFL); print('x' * (3 << 20)); print('x')";
    rogue(&scratch, "signal", &[flood], "");
    crate::projects::act(&scratch, 0, "");
    let line = format!("ulimit -f 2048; joust match {} --json", acting(0, ""));
    assert_eq!(scratch.shell(&line).exits(0).json()["fault"], Value::Null);
}
