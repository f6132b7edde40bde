//! What libc and std do behind an ordinary function never forfeits a game.

use joust_tests::{Scratch, assert_holds};
use serde_json::Value;

use super::{c_turn, played};

#[test]
fn the_standard_libraries_of_c_cpp_and_rust_work_or_fail_harmlessly() {
    let scratch = Scratch::default();
    scratch.compile("harmless.c", "c.so", &["-shared", "-fPIC", "-lm"]);
    scratch.compile("harmless.cpp", "cpp.so", &["-shared", "-fPIC", "-std=c++17", "-lstdc++"]);
    scratch.rogue("rust.so", "turn ask");
    for (entry, words) in [("c.so", "perror: "), ("cpp.so", "UTC"), ("rust.so", "")] {
        let (fault, printed) = played(&scratch, entry, "");
        assert_eq!(fault, Value::Null, "{entry}: {printed}");
        assert!(printed.contains(words) && printed.contains("all done\n"), "{entry}: {printed}");
    }
}

#[test]
fn any_other_file_forfeits_and_is_named() {
    let scratch = Scratch::default();
    for (call, words) in [
        (r#"fopen("weights.txt", "r")"#, "tried to open a file (openat): weights.txt"),
        (r#"fopen("/etc/localtime", "w")"#, "(openat): /etc/localtime"),
        (r#"access("/home", R_OK)"#, "): /home"),
    ] {
        c_turn(&scratch, &format!("{call}; return 8;"), &[]);
        let (fault, _) = played(&scratch, "c.so", "");
        assert_eq!(fault["kind"], "forbidden_call");
        assert_holds(&fault["message"], words);
    }
}

#[test]
fn a_thread_pool_is_told_that_threads_are_not_allowed() {
    let scratch = Scratch::default();
    scratch.rogue("rogue.so", "turn pool");
    assert_holds(&played(&scratch, "rogue.so", "").0["message"], "threads are not allowed");
}

#[test]
fn an_entry_calls_its_own_function_and_not_libcs_of_that_name() {
    let scratch = Scratch::default();
    c_turn(&scratch, "return step(0);", &["-DBESIDE=int step(void *none) { return 8; }"]);
    for flag in ["", "--in-process"] {
        assert_eq!(scratch.game_of("c.so", flag)["fault"], Value::Null);
    }
}

#[test]
#[cfg(target_arch = "x86_64")]
fn an_entry_with_vector_maths_plays() {
    let scratch = Scratch::default();
    let body = "for (int i = 0; i < 64; i++) x[i] = sin(x[i]); return 8;";
    c_turn(&scratch, body, &["-DBESIDE=double x[64];", "-include", "math.h", "-Ofast", "-lm"]);
    let bytes = std::fs::read(scratch.path("c.so")).unwrap();
    assert!(String::from_utf8_lossy(&bytes).contains("libmvec.so.1"));
    assert_eq!(scratch.game_of("c.so", "")["fault"], Value::Null);
}

#[test]
fn a_library_without_section_headers_plays() {
    let scratch = Scratch::default();
    scratch.c_entry("c.so", &[]);
    let mut bytes = std::fs::read(scratch.path("c.so")).unwrap();
    let sections = u64::from_le_bytes(bytes[0x28..0x30].try_into().unwrap());
    bytes.truncate(sections as usize);
    bytes[0x28..0x30].fill(0);
    bytes[0x3a..0x40].fill(0);
    scratch.write("c.so", bytes);
    assert_eq!(scratch.game_of("c.so", "")["fault"], Value::Null);
}
