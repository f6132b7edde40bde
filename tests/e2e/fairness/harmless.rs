//! What libc and std do behind an ordinary function never forfeits a game.

use joust_tests::Scratch;
use serde_json::Value;

#[test]
fn the_page_that_newer_glibc_asks_for_is_declined() {
    let scratch = Scratch::default();
    let droppable = "mmap(0, 4096, PROT_READ | PROT_WRITE, 0x08 | MAP_ANONYMOUS, -1, 0)";
    let turn = format!("-DTURN=return {droppable} == MAP_FAILED && errno == EINVAL ? 8 : 9;");
    scratch.c_entry("c.so", &[&turn, "-include", "sys/mman.h", "-include", "errno.h"]);
    assert_eq!(scratch.game_of("c.so", "")["fault"], Value::Null);
}
