//! An autograder that uses up its time.
#![cfg(target_arch = "x86_64")]

use joust_tests::assert_holds;
use joust_tests::gradescope::{results, submit, unpacked};

#[test]
fn a_slow_entry_is_told_so() {
    // A tenth of a second a game leaves no time for 100 of them.
    let dawdle = "if (view->turn == 0) usleep(100000);";
    for (flags, statement, text, enough) in [
        ("--games 100000000", "", "PROVISIONAL", 100),
        ("--games 100000000 --require-all-games", "", "faster", u32::MAX),
        ("--games 1000", dawdle, "nothing with fewer than 100 games", u32::MAX),
        ("--games 50", dawdle, "nothing with fewer than 50 games", u32::MAX),
    ] {
        let scratch =
            unpacked(&format!("mineopoly {flags} --pass-rate 0 --seed 1 --time-budget 3"));
        submit(&scratch, statement);
        // The build is then in the cache, and takes none of the budget.
        scratch.joust("match mineopoly submission random --size 10").exits(0);
        let results = results(&scratch, "", "too_slow");
        assert_holds(&results["output"], "TOO SLOW: your entry got through only");
        assert_holds(&results["output"], text);
        assert_holds(&results["tests"][0]["name"], "size 14 (only ");
        let mut score = 0.0;
        for part in results["tests"].as_array().unwrap() {
            let played = part["name"].as_str().unwrap().split(' ').nth(3).unwrap();
            let points = if played.parse::<u32>().unwrap() >= enough { 25.0 } else { 0.0 };
            assert_eq!(part["score"], points, "{part}");
            score += points;
        }
        assert_eq!([&results["score"], &results["leaderboard"][0]["value"]], [score; 2]);
    }
    let scratch = unpacked("mineopoly --time-budget 1 --cpu-limit 100");
    submit(&scratch, "for (;;) sleep(1);");
    assert_holds(&results(&scratch, "", "out_of_time")["output"], "too slow");
}
