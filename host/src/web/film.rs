//! The data of a replay page: every frame, action, printout and drawing of a game.

use serde::Serialize;

use crate::assessment::mistakes::{self, Mistake};
use crate::model::{
    Code, Drawing, FaultKind, HostError, Json, Participant, Printout, Record, Seat,
};
use crate::support::text::printable;

/// The room for one entry's printing. All that a worker keeps fits, unless escaping swells it.
const OUTPUT_BYTES: usize = 160_000;

/// What `viewer.js` calls a `Film`.
///
/// Frame `n` is the game after `n` complete turns. A forfeit adds a frame, the moment of failure.
#[derive(Serialize)]
pub(super) struct Film {
    turns: u32,
    forfeited: bool,
    seats: [&'static str; 2],
    scores: [i32; 2],
    reel: Json,
    /// The actions that occur, in words.
    words: Vec<String>,
    /// What each seat did from each frame on, as an index into `words`.
    actions: Vec<[Option<usize>; 2]>,
    output: [Output; 2],
    drawings: [Drawings; 2],
    mistakes: Option<Vec<Mistake>>,
}

impl Film {
    pub fn of(record: &Record) -> Result<Self, HostError> {
        let mut codes: Vec<Code> = record.actions.clone();
        codes.sort_unstable();
        codes.dedup();

        let mut playback = record.playback();
        let mut shown = Vec::new();
        let mut frames = vec![playback.game().frame(&mut shown)];
        let mut actions = vec![[None; 2]];
        while let Some(ply) = playback.next() {
            actions[ply.turn as usize][ply.seat] = codes.binary_search(&ply.code).ok();
            if playback.game().turns() > ply.turn {
                frames.push(playback.game().frame(&mut shown));
                actions.push([None; 2]);
            }
        }
        playback.game().check()?;
        let forfeited = record.outcome.fault.is_some();
        if forfeited {
            frames.push(record.game_at(None).frame(&mut shown));
        }
        Ok(Self {
            turns: playback.game().turns(),
            forfeited,
            seats: record.game().seats,
            scores: record.outcome.scores,
            reel: playback.game().reel(frames),
            words: codes.into_iter().map(|code| record.game().describe_action(code)).collect(),
            actions,
            output: record.players.each_ref().map(Output::of),
            drawings: Seat::BOTH.map(|seat| Drawings::of(record, seat)),
            mistakes: mistakes::of_game(record),
        })
    }
}

/// What the page holds of an entry's drawing.
#[derive(Serialize)]
struct Drawings {
    kept: Vec<Drawing>,
    gap: Option<[u32; 2]>,
    /// The turn of a call that never returned, and so never handed over what it drew.
    lost: Option<u32>,
}

impl Drawings {
    fn of(record: &Record, seat: Seat) -> Self {
        let player = &record.players[seat];
        let shown = |one: &Drawing| Drawing { note: for_a_page(&one.note), ..one.clone() };
        let returned = |kind| matches!(kind, FaultKind::Panic | FaultKind::IllegalMove);
        let fatal = record.outcome.fault_of(seat).filter(|fault| !returned(fault.kind));
        Self {
            kept: player.drawings.iter().map(shown).collect(),
            gap: player.drawing_gap,
            lost: fatal.map(|fault| fault.turn),
        }
    }
}

fn for_a_page(text: &str) -> String {
    printable(&text.replace("\r\n", "\n"))
}

/// What the page holds of an entry's printing.
#[derive(Serialize)]
struct Output {
    printouts: Vec<Printout>,
    /// The first and last turn of each stretch whose printing the page lacks.
    gaps: Vec<[u32; 2]>,
    /// Whether it lacks nothing else. Release 1 did not record its gaps.
    complete: bool,
}

impl Output {
    /// Takes printouts from both ends in turn, since the first and the last matter most.
    fn of(player: &Participant) -> Self {
        let mut rest = player.output.as_slice();
        let (mut printouts, mut latest) = (Vec::new(), Vec::new());
        let mut room = OUTPUT_BYTES;
        loop {
            let (split, taken) = if latest.len() == printouts.len() {
                (rest.split_last(), &mut latest)
            } else {
                (rest.split_first(), &mut printouts)
            };
            let Some((next, others)) = split else { break };
            let printout = Printout { text: for_a_page(&next.text), ..*next };
            let cost = script_json(&printout).map_or(usize::MAX, |json| json.len() + 1);
            let Some(left) = room.checked_sub(cost) else { break };
            (room, rest) = (left, others);
            taken.push(printout);
        }
        printouts.extend(latest.into_iter().rev());
        let mut gaps = player.gaps.clone();
        if let (Some(first), Some(last)) = (rest.first(), rest.last()) {
            gaps.push([first.turn, last.turn]);
        }
        let kept: usize = player.output.iter().map(|printout| printout.text.len()).sum();
        Self { printouts, gaps, complete: !player.gaps.is_empty() || kept as u64 >= player.printed }
    }
}

/// JSON that cannot end the script element that holds it, or open a comment there.
pub(super) fn script_json(value: &impl Serialize) -> serde_json::Result<String> {
    Ok(serde_json::to_string(value)?.replace('<', "\\u003c"))
}
