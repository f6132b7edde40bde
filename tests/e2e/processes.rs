//! Workers and the host's fate: signals, suspension and load.

use std::fs;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use joust_tests::{Scratch, binary, json_lines};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::Value;

/// Polls for up to a minute. The bound only keeps a failing test from hanging.
pub fn wait_until<T>(mut found: impl FnMut() -> Option<T>) -> T {
    (0..30_000)
        .find_map(|_| {
            sleep(Duration::from_millis(2));
            found()
        })
        .expect("it never happened")
}

fn pid(child: &Child) -> Pid {
    Pid::from_raw(child.id() as i32)
}

/// The host's two workers, once its game is on.
pub fn workers_of(host: &Child) -> [Pid; 2] {
    wait_until(|| {
        let threads = fs::read_dir(format!("/proc/{}/task", host.id())).ok()?;
        let lists: String = threads
            .flatten()
            .filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok())
            .collect();
        let is_confined = |pid: &&str| {
            fs::read_to_string(format!("/proc/{pid}/status"))
                .is_ok_and(|status| status.contains("NoNewPrivs:\t1"))
        };
        lists
            .split_whitespace()
            .filter(is_confined)
            .map(|pid| Pid::from_raw(pid.parse().unwrap()))
            .collect::<Vec<_>>()
            .try_into()
            .ok()
    })
}

pub fn start(scratch: &Scratch, line: &str) -> Child {
    scratch.command(line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

pub fn faults(host: Child) -> Vec<Value> {
    let output = host.wait_with_output().unwrap();
    assert!(output.status.success(), "{output:?}");
    json_lines(&String::from_utf8_lossy(&output.stdout))
        .iter()
        .map(|game| game["fault"].clone())
        .collect()
}

#[test]
fn no_worker_outlives_its_host() {
    let scratch = Scratch::default();
    for (signal, deed) in
        [(Signal::SIGKILL, "spin"), (Signal::SIGKILL, "sleep"), (Signal::SIGINT, "spin")]
    {
        scratch.rogue("rogue.so", &format!("initialize {deed}"));
        // A shell may have started the tests with SIGINT ignored, which a terminal's user never has.
        let mut command = Command::new("env");
        command.current_dir(scratch.path("")).arg("--default-signal=INT").arg(binary());
        let mut host = command
            .args("match mineopoly random rogue.so --cpu-limit 1000".split(' '))
            .spawn()
            .unwrap();
        let workers = workers_of(&host);
        kill(pid(&host), signal).unwrap();
        host.wait().unwrap();
        let is_gone = |worker: &Pid| {
            fs::read_to_string(format!("/proc/{worker}/stat"))
                .map_or(true, |stat| stat.contains(") Z "))
        };
        wait_until(|| workers.iter().all(is_gone).then_some(()));
    }
}

#[test]
fn a_worker_killed_from_outside_costs_no_entry_a_game() {
    let scratch = Scratch::default();
    scratch.rogue("rogue.so", "initialize sleep");
    let host = start(&scratch, "match mineopoly random rogue.so --cpu-limit 1000");
    for worker in workers_of(&host) {
        kill(worker, Signal::SIGKILL).ok();
    }
    let output = host.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));

    // Without the sandbox, the entry itself can stand in for the kernel.
    scratch.c_entry("c.so", &["-DTURN=raise(SIGKILL);"]);
    scratch.joust("match mineopoly c.so random --unconfined").refuses("out of memory");
}

#[test]
fn a_suspension_longer_than_the_limit_times_nobody_out() {
    let scratch = Scratch::default();
    scratch.rogue("rogue.so", "always think 300");
    for also_workers in [false, true] {
        let host = start(
            &scratch,
            "match mineopoly rogue.so random --size 32 --seed 1 --games 3 --keep-state --cpu-limit 0.6 --json",
        );
        let stopped: Vec<Pid> =
            workers_of(&host).into_iter().filter(|_| also_workers).chain([pid(&host)]).collect();
        for signal in [Signal::SIGSTOP, Signal::SIGCONT] {
            for &process in &stopped {
                kill(process, signal).unwrap();
            }
            sleep(Duration::from_millis(if signal == Signal::SIGSTOP { 1000 } else { 0 }));
        }
        assert_eq!(faults(host), [Value::Null, Value::Null, Value::Null]);
    }
}

#[test]
fn a_loaded_machine_times_nobody_out() {
    let scratch = Scratch::default();
    scratch.rogue("rogue.so", "always think 300");
    let jobs = 16 * std::thread::available_parallelism().unwrap().get().min(8);
    let line = format!(
        "match mineopoly rogue.so random --size 14 --seed 1 --games {jobs} --jobs {jobs} --cpu-limit 0.2 --json"
    );
    assert_eq!(faults(start(&scratch, &line)), vec![Value::Null; jobs]);
}
