//! The rules for entries in other languages, as one pure function from bytes to bytes.
//!
//! Students' projects hold the other end, so a layout must never change within a version. A request
//! is the version and the operation, a byte each, and then what the table says. A number is a
//! little-endian `u32`, of which -1 stands for none. A position is three: the musketeers' bits, the
//! guards' bits and the side to move. A node is five: the move that led to it, a position, and the winner.
//!
//! | Operation | Takes | Gives |
//! | --- | --- | --- |
//! | `SUCCESSORS` | A position | Its node, and one for each legal move |
//! | `PLAY` | A position and a move | A node |
//! | `PARSE` | A board file | A node |
//! | `OPENING` | The number of a game of `joust match --openings --seed 0` | A node |
//! | `GENERATOR` | A game's seed, as an `i64` | The 32 bytes that seed each side's generator |

use joust_plugin_api::musketeers::{CellSet, Position, Side};

use super::openings::opening;
use super::{MusketeersMatch, boundary, move_code, parse_position};
use crate::model::{Code, Match, Seat, Seed};

const VERSION: u8 = 1;

const SUCCESSORS: u8 = 0;
const PLAY: u8 = 1;
const PARSE: u8 = 2;
const OPENING: u8 = 3;
const GENERATOR: u8 = 4;

const NONE: u32 = u32::MAX;
const DAMAGED: &str = "this request to the simulator is damaged";

/// The answer to a request, or what is wrong with that. No request makes it panic.
pub(super) fn serve(request: &[u8]) -> Result<Vec<u8>, String> {
    let (&[version, operation], body) = request.split_first_chunk().ok_or(DAMAGED)?;
    if version != VERSION {
        return Err(format!(
            "this project has version {version} of the simulator, and this Joust has {VERSION}; \
             copy Joust's files from a project that `joust new` has just written"
        ));
    }
    let mut answer = Vec::with_capacity(512);
    match (operation, body.as_chunks()) {
        (SUCCESSORS, (&[musketeers, guards, side], [])) => {
            let position = read_position([musketeers, guards, side])?;
            write_node(NONE, position, &mut answer);
            for (legal, next) in position.successors() {
                write_node(move_code(legal), next, &mut answer);
            }
        }
        (PLAY, (&[musketeers, guards, side, code], [])) => {
            let position = read_position([musketeers, guards, side])?;
            let (mut game, code) =
                (MusketeersMatch::new(Seed(0), position), u32::from_le_bytes(code));
            game.act(code)?;
            write_node(code, game.position(), &mut answer);
        }
        (PARSE, _) => {
            write_node(NONE, parse_position(&String::from_utf8_lossy(body))?, &mut answer);
        }
        (OPENING, (&[nth], [])) => {
            write_node(NONE, opening(Seed(0), u32::from_le_bytes(nth) as usize), &mut answer);
        }
        (GENERATOR, _) => {
            let seed = Seed(i64::from_le_bytes(body.try_into().map_err(|_| DAMAGED)?));
            let game = MusketeersMatch::new(seed, Position::START);
            answer.extend(Seat::BOTH.into_iter().flat_map(|seat| game.generator_seed(seat)));
        }
        _ => return Err(DAMAGED.into()),
    }
    Ok(answer)
}

fn read_position(words: [[u8; 4]; 3]) -> Result<Position, String> {
    let [musketeers, guards, side] = words.map(u32::from_le_bytes);
    let side = *Side::ALL.get(side as usize).ok_or(DAMAGED)?;
    Position::new(CellSet::from_bits(musketeers), CellSet::from_bits(guards), side)
        .map_err(|why| why.to_string())
}

fn write_node(code: Code, position: Position, answer: &mut Vec<u8>) {
    answer.extend(code.to_le_bytes());
    boundary::write_view(position, answer);
    answer.extend(position.winner().map_or(NONE, |side| side as u32).to_le_bytes());
}
