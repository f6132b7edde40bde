//! The move generator and the solver against the reference, and the strength of the agents.

use std::collections::HashSet;
use std::thread;

use joust_plugin_api::musketeers::{Agent, AgentRng, DEFAULT_BUDGET, Move, Position, Setup, Side};
use joust_plugin_api::rand::SeedableRng;
use joust_strategies::musketeers::{Greedy, Perfect, Random, Solver};
use serde_json::{Value, json};

/// Plays a game from `start`, and gives every position of it.
fn play(start: Position, mut agents: [&mut dyn Agent; 2], seed: u64) -> Vec<Position> {
    let mut rng = AgentRng::seed_from_u64(seed);
    for (agent, side) in agents.iter_mut().zip(Side::ALL) {
        agent.initialize(Setup::new(side, DEFAULT_BUDGET));
    }
    std::iter::successors(Some(start), |position| {
        position.winner().is_none().then(|| {
            let chosen = agents[position.to_move() as usize].choose_move(position, &mut rng);
            position.play(chosen).expect("a bundled agent plays legal moves")
        })
    })
    .collect()
}

/// Four random moves from the start.
fn opening(seed: u64) -> Position {
    play(Position::START, [&mut Random, &mut Random], seed)[4]
}

/// Games as their starts and seeds: the standard start, and then openings.
fn with_openings(games: u64) -> Vec<(Position, u64)> {
    (0..games).map(|seed| (if seed == 0 { Position::START } else { opening(seed) }, seed)).collect()
}

/// How many of `games` an `A` wins as `side` against a `B`. They are shared out between the cores.
fn wins<A: Agent + Default, B: Agent + Default>(side: Side, games: &[(Position, u64)]) -> usize {
    let wins_in = |share: &[(Position, u64)]| {
        let (mut agent, mut opponent) = (A::default(), B::default());
        let won = share.iter().filter(|&&(start, seed)| {
            let mut agents: [&mut dyn Agent; 2] = [&mut agent, &mut opponent];
            agents.rotate_left(side as usize);
            play(start, agents, seed).last().and_then(Position::winner) == Some(side)
        });
        won.count()
    };
    // Each thread may build a table of 151 MiB, so there are only a few.
    let shares = games.chunks(games.len().div_ceil(4));
    thread::scope(|scope| {
        let threads: Vec<_> = shares.map(|share| scope.spawn(move || wins_in(share))).collect();
        threads.into_iter().map(|thread| thread.join().expect("no agent panics")).sum()
    })
}

#[test]
fn greedy_beats_random() {
    let games: Vec<_> = (0..10_000).map(|seed| (Position::START, seed)).collect();
    let [musketeers, guards] = Side::ALL.map(|side| wins::<Greedy, Random>(side, &games));
    assert!(musketeers >= 9900 && guards >= 5500, "{musketeers} and {guards} of 10,000");
}

#[test]
fn perfect_always_wins_as_guards() {
    let mut games = with_openings(80);
    assert_eq!(wins::<Perfect, Random>(Side::Guards, &games), 80);

    // Neither of these two uses its generator, so an opening that comes up again is the same game.
    let mut seen = HashSet::new();
    games.retain(|&(start, _)| seen.insert(start));
    assert_eq!(wins::<Perfect, Greedy>(Side::Guards, &games), games.len());
}

#[test]
fn perfect_beats_random_as_musketeers() {
    assert_eq!(wins::<Perfect, Random>(Side::Musketeers, &with_openings(40)), 40);
}

#[test]
fn perfect_plays_the_same_game_again() {
    let mut perfect = Perfect::default();
    let [first, second] = [(); 2].map(|()| play(opening(1), [&mut perfect, &mut Random], 1));
    assert_eq!(first, second);
}

/// One test, because the solver builds its table once.
#[test]
fn the_solver_matches_the_reference_and_vouches_for_perfect() {
    let mut solver = Solver::default();
    let lines = include_str!("../data/musketeers/positions.jsonl").lines();
    assert_eq!(lines.clone().count(), 416);
    for line in lines {
        let reference: Value = serde_json::from_str(line).unwrap();
        let position: Position = reference["board"].as_str().unwrap().parse().unwrap();
        let mut moves: Vec<_> =
            solver.winning_moves(&position).iter().map(Move::to_string).collect();
        moves.sort();
        assert_eq!(solver.winner(&position).to_string(), reference["winner"], "{position}");
        assert_eq!(json!(moves), reference["winning_moves"], "{position}");
        check_advice(&mut solver, &position);
    }

    // Each game is asked about forwards, and then backwards as if it were undone.
    let mut rng = AgentRng::seed_from_u64(0);
    for seed in 0..10 {
        let game = play(opening(seed), [&mut Greedy, &mut Random], seed);
        for side in Side::ALL {
            let mut perfect = Perfect::default();
            let turns =
                game.iter().filter(|turn| turn.to_move() == side && turn.winner().is_none());
            for position in turns.clone().chain(turns.rev()) {
                let next = position.play(perfect.choose_move(position, &mut rng)).unwrap();
                assert_eq!(solver.winner(&next), solver.winner(position), "{position}");
            }
        }
    }
}

/// Advice keeps a win, or else leaves the smallest share of winning replies.
fn check_advice(solver: &mut Solver, position: &Position) {
    let Some(advice) = solver.advice(position) else {
        return assert!(position.winner().is_some(), "{position}");
    };
    let advised = position.play(advice).expect("advice is legal");
    assert_eq!(solver.winner(&advised), solver.winner(position), "{position}");
    if solver.winner(position) != position.to_move() {
        let mut sound_share = |next: &Position| match next.legal_moves().len() {
            0 => 1.0,
            replies => solver.winning_moves(next).len() as f64 / replies as f64,
        };
        let least = sound_share(&advised);
        assert!(position.successors().all(|(_, next)| sound_share(&next) >= least), "{position}");
    }
}

fn sequences(position: &Position, depth: u32) -> usize {
    match depth {
        1 => position.legal_moves().len(),
        _ => position.successors().map(|(_, next)| sequences(&next, depth - 1)).sum(),
    }
}

#[test]
fn move_counts_match_the_reference() {
    let reference: Value =
        serde_json::from_str(include_str!("../data/musketeers/perft.json")).unwrap();
    for (depth, count) in reference["perft"].as_object().unwrap() {
        assert_eq!(sequences(&Position::START, depth.parse().unwrap()), *count, "depth {depth}");
    }
}
