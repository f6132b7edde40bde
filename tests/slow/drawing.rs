//! Two entries that draw without end, for a whole game.

use joust_tests::Scratch;

#[test]
fn a_game_with_endless_drawing_still_opens() {
    let scratch = Scratch::default();
    scratch.rogue("rogue.so", "play draw_endlessly");
    let line = "match mineopoly rogue.so rogue.so --size 20 --cpu-limit 60 --seed 1 --save g.json";
    scratch.joust(line).exits(0);
    let player = scratch.saved("g.json")["players"][0].take();
    let drawings = player["drawings"].as_array().unwrap();
    assert!(
        drawings.iter().all(|drawing| drawing["cut"] == true) && (20..80).contains(&drawings.len())
    );
    assert_eq!(drawings[0]["paths"].as_array().unwrap().len(), 50);
    assert_eq!(drawings[0]["marks"][0]["tiles"].as_str().unwrap().split(' ').count(), 1950);
    assert_eq!(drawings[0]["note"].as_str().unwrap().len(), 499);
    assert!(scratch.read("g.json").len() < 2_300_000);
    scratch.joust("replay g.json").exits(0);
}
