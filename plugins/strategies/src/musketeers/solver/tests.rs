use joust_plugin_api::musketeers::{AgentRng, CellSet, Position, Side};
use joust_plugin_api::rand::seq::SliceRandom;
use joust_plugin_api::rand::{RngExt, SeedableRng};

use super::table::Table;
use super::{Search, Solver};
use crate::musketeers::perfect::EARLY_GUARDS;

fn random_position(guards: usize, to_move: Side, rng: &mut AgentRng) -> Position {
    let mut cells: Vec<_> = CellSet::ALL.iter().collect();
    cells.shuffle(rng);
    let mut cells = cells.into_iter();
    let musketeers = cells.by_ref().take(3).collect();
    Position::new(musketeers, cells.take(guards).collect(), to_move).unwrap()
}

/// The winner by the rules alone, except where `known` says.
fn minimax(position: &Position, known: &impl Fn(&Position) -> Option<Side>) -> Side {
    position.winner().or_else(|| known(position)).unwrap_or_else(|| {
        let side = position.to_move();
        let wins = position.successors().any(|(_, next)| minimax(&next, known) == side);
        if wins { side } else { side.opponent() }
    })
}

fn look_up(table: &Table, position: &Position) -> Option<Side> {
    (position.to_move() == Side::Guards)
        .then(|| table.guards_win(position.musketeers(), position.guards()))?
        .map(|guards_win| if guards_win { Side::Guards } else { Side::Musketeers })
}

#[test]
fn search_agrees_with_the_rules_even_when_it_forgets_or_is_interrupted() {
    let mut rng = AgentRng::seed_from_u64(1);
    let mut search = Search::new(0);
    for round in 0..4000 {
        let position = random_position(round / 2 % 7, Side::ALL[round % 2], &mut rng);
        let expected = minimax(&position, &|_| None);
        let hurried = search.winner_within(&position, search.nodes() + rng.random_range(0..10));
        assert_ne!(hurried, Some(expected.opponent()), "{position}");
        assert_eq!(search.winner_within(&position, u64::MAX), Some(expected), "{position}");
    }
}

#[test]
fn a_late_position_takes_few_nodes() {
    let mut rng = AgentRng::seed_from_u64(2);
    for round in 0..200 {
        let mut solver = Solver::default();
        solver.winning_moves(&random_position(8, Side::ALL[round % 2], &mut rng));
        assert!(solver.search.nodes() < 100_000, "{} nodes", solver.search.nodes());
    }
}

/// One test, because building the table is most of its time.
#[test]
fn the_table_agrees_with_search_and_gives_the_guards_every_early_position() {
    let table = Table::build(EARLY_GUARDS - 1);

    let mut rng = AgentRng::seed_from_u64(3);
    let mut search = Search::new(super::MEMO_BYTES);
    for guards in 0..EARLY_GUARDS {
        for _ in 0..if guards < 10 { 300 } else { 10 } {
            let position = random_position(guards, Side::Guards, &mut rng);
            let tabled = position.winner().or_else(|| look_up(&table, &position));
            assert_eq!(tabled, search.winner_within(&position, u64::MAX), "{position}");
        }
    }

    // If the guards win the last early positions, and the musketeers can never force the game to
    // end in their favour before those, then the guards win them all.
    let mut seen = vec![0_u64; 301 << 16];
    let mut pending = vec![Position::START];
    let mut visited = 0_u64;
    while let Some(position) = pending.pop() {
        visited += 1;
        if position.guards().len() == EARLY_GUARDS {
            let winner = minimax(&position, &|next| look_up(&table, next));
            assert_eq!(winner, Side::Guards, "{position}");
            continue;
        }
        for (_, next) in
            position.successors().filter(|(_, next)| next.winner() != Some(Side::Guards))
        {
            let mut replies =
                next.successors().filter(|(_, reply)| reply.winner().is_none()).peekable();
            assert!(replies.peek().is_some(), "the guards cannot go on from {next}");
            for (_, reply) in replies {
                let entry = table.entry(reply.musketeers(), reply.guards());
                let (word, bit) = (&mut seen[entry / 64], 1 << (entry % 64));
                if *word & bit == 0 {
                    *word |= bit;
                    pending.push(reply);
                }
            }
        }
    }
    assert!(visited > 100_000, "only {visited} positions");
    println!("{visited} early positions with the musketeers to move");
}
