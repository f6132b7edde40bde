//! The simulator as other languages reach it: as bytes.

use joust::games::simulate;
use joust_plugin_api::mineopoly::{Action, JavaRandom, Simulator};
use joust_tests::{Scratch, root};
use proptest::prelude::*;

use crate::seeded;

const NEW: u8 = 0;
const PARSE: u8 = 2;
const STEP: u8 = 3;
const TEXT: u8 = 9;

fn request(operation: u8, arguments: [i64; 3], body: &[u8]) -> Vec<u8> {
    let arguments = arguments.map(i64::to_le_bytes).concat();
    [b"mineopoly\n\x01", &[operation][..], &arguments, body].concat()
}

fn answer(request: &[u8]) -> Result<Vec<u8>, String> {
    let mut answer = simulate(request);
    if answer.pop() == Some(0) { Ok(answer) } else { Err(String::from_utf8(answer).unwrap()) }
}

fn call(operation: u8, arguments: [i64; 3], body: &[u8]) -> Vec<u8> {
    answer(&request(operation, arguments, body)).unwrap()
}

#[test]
fn a_game_loses_nothing_on_the_way() {
    for (size, seed) in [(10, -1), (15, 2)] {
        let (mut game, mut rng) = (Simulator::new(size, seed), JavaRandom::new(seed));
        let mut bytes = call(NEW, [size.into(), seed, 0], &[]);
        for _ in 0..2001 {
            let action = Action::ALL[rng.next_int(9) as usize];
            game.step(action);
            bytes = call(STEP, [action.code().into(), 0, 0], &bytes);
            if game.turn() % 50 == 0 {
                assert_eq!(call(TEXT, [0; 3], &bytes), game.to_string().as_bytes());
            }
        }
        assert_eq!(call(PARSE, [0; 3], game.to_string().as_bytes()), bytes);
    }
}

#[test]
fn a_refusal_names_its_cause() {
    let refusal = |request: &[u8]| answer(request).unwrap_err();
    assert_eq!(refusal(&request(NEW, [3, 0, 0], &[])), "a board's size must be 10 to 256, not 3");
    assert!(refusal(b"mineopoly\n\x02\0").contains("copy the folder `joust`"));
    assert!(refusal(b"musketeers\n\x02\0").contains("copy Joust's files"));
    assert!(refusal(&[&b"musketeers\n\x01\0"[..], &[0; 12]].concat()).contains("0 musketeers"));
    // This is all that an entry can reach during a game.
    let cheat = b"match\x001\0choice\x000\0perfect\0musketeers\x001\0\0\0\0";
    assert!(refusal(cheat).contains("only a unit test"));
    assert!(refusal(b"").contains("names no game"));
}

/// Students' projects hold the other end.
#[test]
fn the_released_conversation_gets_the_same_answers() {
    let scratch = Scratch::default();
    for prefix in ["musketeers-", ""] {
        let folder = root().join("tests/frozen/simulator");
        let read = |name| std::fs::read(folder.join(format!("{prefix}{name}.bin"))).unwrap();
        scratch.write("requests", read("requests"));
        scratch.shell("joust simulate < requests > answers").exits(0);
        assert_eq!(std::fs::read(scratch.path("answers")).unwrap(), read("answers"));
    }

    scratch.shell("head -c 50 requests | joust simulate > answers").refuses("cut short");
    scratch.shell("echo hello | joust simulate").refuses("no request");
}

proptest! {
    #![proptest_config(seeded(3000))]

    /// An entry in Python reaches this inside the host.
    #[test]
    fn a_damaged_request_is_answered_without_a_panic(
        operation in 0..12_u8,
        arguments in prop::array::uniform3(prop_oneof![-1..12_i64, any::<i64>()]),
        changes in prop::collection::vec((prop_oneof![0..184_usize, 0..684_usize], any::<u8>()), 0..3),
        cut in prop_oneof![4 => Just(0), 1 => 0..684_usize],
    ) {
        let mut body = call(NEW, [10, 1, 0], &[]);
        for (at, byte) in changes {
            body[at] = byte;
        }
        // From there on, a game is nearly a view.
        let start = if operation == 1 { 16 } else { 0 };
        if operation == 1 {
            body.drain(84..184);
        }
        body.truncate(body.len().saturating_sub(cut).max(start));
        if let (Ok(game), ..TEXT) = (answer(&request(operation, arguments, &body[start..])), operation) {
            prop_assert!(game.len() > 184);
            answer(&request(STEP, [4, 0, 0], &game)).ok();
        }
    }

    #[test]
    fn any_request_about_three_musketeers_is_answered_without_a_panic(
        operation in 0..6_u8,
        cells in prop::array::uniform3(0..32_u32),
        guards: u32,
        side in 0..3_u32,
        code in prop_oneof![0..626_u32, any::<u32>()],
        length in prop_oneof![Just(4), Just(8), Just(12), Just(16), 0..16_usize],
    ) {
        let musketeers = cells.into_iter().fold(0, |bits, cell| bits | 1 << cell);
        let body = [musketeers, guards & !musketeers, side, code].map(u32::to_le_bytes).concat();
        let request = [b"musketeers\n\x01", &[operation][..], &body[..length]].concat();
        if let Ok(nodes) = answer(&request) {
            prop_assert_eq!(nodes.len() % if operation == 4 { 64 } else { 20 }, 0);
        }
    }
}
