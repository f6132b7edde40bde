//! Joust's own classes in the cache.

use joust_tests::Scratch;

use crate::projects::add_strategy;

#[test]
fn a_damaged_runtime_is_made_again() {
    let scratch = Scratch::default();
    add_strategy(&scratch, "s01/src", "competition.Digger", "");
    let compiles_the_runtime = || {
        let line = "JOUST_CACHE=cache joust match mineopoly s01 random --size 10 --json -v";
        let ran = scratch.shell(line).exits(0);
        assert!(ran.json()["fault"].is_null(), "{}", ran.out);
        ran.err.contains("compiling the Java library")
    };
    assert!(compiles_the_runtime());
    for damage in
        ["rm mineopoly_three/game/Economy.class", "echo x | dd of=joust/Harness.class conv=notrunc"]
    {
        scratch.shell(&format!("cd cache/builds-v1/java-*/ && {damage}")).exits(0);
        assert!(compiles_the_runtime());
    }
    assert!(!compiles_the_runtime());
}
