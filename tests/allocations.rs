//! What must allocate nothing. This is a binary of its own because it replaces the allocator.

use joust::arena::Entry;
use joust::games::mineopoly::Mineopoly;
use joust::model::{Game, Seed};
use joust::referee::Referee;
use joust_plugin_api::musketeers::Position;

#[test]
fn no_turn_of_mineopoly_allocates() {
    let entries = ["miner", "random"].map(|id| Entry::house(&Mineopoly, id).unwrap());
    for seed in 0..20 {
        let [mut red, mut blue] =
            entries.each_ref().map(|entry| entry.player(Mineopoly.description().limits));
        let mut players = [&mut *red as _, &mut *blue as _];
        let mut referee = Referee::new(&Mineopoly::start(Seed(seed), 14).unwrap());
        let set_up = allocation_counter::measure(|| referee.begin(&mut players).unwrap());
        let turns = allocation_counter::measure(|| {
            while let Some(seat) = referee.to_act() {
                referee.step(seat, players[seat]).unwrap();
            }
        });
        assert_eq!((set_up.count_total > 0, turns.count_total), (true, 0));
    }
}

#[test]
fn move_generation_allocates_nothing() {
    let counted = allocation_counter::measure(|| {
        let replies = Position::START.successors().flat_map(|(_, next)| next.successors());
        assert_eq!(replies.map(|(_, next)| next.legal_moves().count()).sum::<usize>(), 132);
    });
    assert_eq!(counted.count_total, 0);
}
