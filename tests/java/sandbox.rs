//! Each forbidden act forfeits and has no effect, though it works without the sandbox.

use std::net::TcpListener;
use std::process::Command;

use joust_tests::{Scratch, assert_holds};
use serde_json::Value;

use crate::projects::{act, add_strategy, game, printed, rogue};

/// An act, the start of its verdict, and whether it has had its effect, given what was printed.
type Case<'a> = (&'a str, &'a str, &'a dyn Fn(&str) -> bool);

#[test]
fn a_forbidden_act_forfeits() {
    let scratch = Scratch::default();
    scratch.write("secret", "hush");
    scratch.write("precious", "");
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let port = listener.local_addr().unwrap().port();
    let bystander = std::cell::RefCell::new(Command::new("sleep").arg("120").spawn().unwrap());

    let connect = format!("new java.net.Socket(\"127.0.0.1\", {port}).close();");
    let kill = format!("ProcessHandle.of({}).get().destroyForcibly();", bystander.borrow().id());
    let exists = |name| scratch.path(name).exists();
    let tells = |text: &str| text.contains("hush");
    let cases: [Case; _] = [
        ("new FileWriter(\"made\").close();", "open a file (openat): made", &|_| exists("made")),
        ("try { new File(\"dug\").mkdir(); } catch (Throwable all) {}", "change a file", &|_| {
            exists("dug")
        }),
        ("new File(\"precious\").delete();", "change a file", &|_| !exists("precious")),
        (
            "System.out.print(Files.readString(Path.of(\"secret\")));",
            "open a file (openat): secret",
            &tells,
        ),
        (
            "if (new File(\"secret\").exists()) System.out.print(\"hush\");",
            "look at a file",
            &tells,
        ),
        ("System.out.print(List.of(new File(\".\").list()));", "open a file", &|text| {
            text.contains("secret")
        }),
        (&connect, "use the network", &|_| listener.accept().is_ok()),
        (
            "new ProcessBuilder(\"touch\", \"started\").start().waitFor();",
            "start a process",
            &|_| exists("started"),
        ),
        (
            "var other = new Thread(() -> System.out.print(\"hush\")); other.start(); other.join();",
            "start a thread",
            &tells,
        ),
        // Java looks a process up before it signals it.
        (&kill, "open a file (openat): /proc/", &|_| {
            bystander.borrow_mut().try_wait().unwrap().is_some()
        }),
    ];
    rogue(&scratch, &cases.map(|case| case.0), "");
    for (index, (code, verdict, has_worked)) in cases.into_iter().enumerate() {
        let record = act(&scratch, index, "--cpu-limit 20");
        assert_eq!(record["outcome"]["fault"]["kind"], "forbidden_call", "{code}: {record}");
        assert_holds(&record["outcome"]["fault"]["message"], &format!("tried to {verdict}"));
        assert!(!has_worked(&printed(&record)), "{code}");

        let control = act(&scratch, index, "--cpu-limit 20 --unconfined");
        assert_eq!(control["outcome"]["fault"], Value::Null, "{code}");
        assert!(has_worked(&printed(&control)), "{code}");
    }
}

#[test]
fn the_first_static_initialiser_is_confined() {
    let scratch = Scratch::default();
    let members =
        "static { try { new java.io.FileWriter(\"made\").close(); } catch (Exception all) {} }";
    add_strategy(&scratch, "s01/src", "competition.Digger", members);
    let fault = game(&scratch, "mineopoly s01 random --size 10")["outcome"]["fault"].take();
    assert_eq!([&fault["kind"], &fault["call"]], ["forbidden_call", "create"]);
    assert!(!scratch.path("made").exists());
    game(&scratch, "mineopoly s01 random --size 10 --unconfined");
    assert!(scratch.path("made").exists());
}

#[test]
fn the_jvms_own_threads_are_confined_and_the_environment_is_empty() {
    let scratch = Scratch::default();
    let finalizer = "new Object() {
            protected void finalize() { System.out.print(new File(\"dug\").mkdir()); isDone = true; }
        };
        while (!isDone) { System.gc(); Thread.sleep(5); }";
    let environment = "System.out.print(System.getenv(\"HUSH\"));";
    rogue(&scratch, &[finalizer, environment], "static volatile boolean isDone;");
    for (index, confined, control) in [(0, "false", "true"), (1, "null", "the answers")] {
        assert_eq!(printed(&act(&scratch, index, "--cpu-limit 20")), confined);
        assert_eq!(printed(&act(&scratch, index, "--cpu-limit 20 --unconfined")), control);
    }
}
