//! The questions with which the course's game begins.

use std::iter;
use std::path::PathBuf;

use anyhow::Result;

use super::command::Command;
use super::dialogue::Dialogue;
use super::sides::{GAME, HUMAN, Sides};
use crate::model::Seat;

/// Asks for the opponent and the side. There is no answer if the person leaves first.
pub fn choose_sides(dialogue: &mut Dialogue) -> Result<Option<Sides<PathBuf>>> {
    let builtins = GAME.builtins.iter().map(|builtin| builtin.id);
    let opponents: Vec<&str> = iter::once(HUMAN).chain(builtins).collect();
    let opponent = match choose(dialogue, "Who is your opponent?", &opponents)? {
        None => return Ok(None),
        Some(0) => return Ok(Some([None, None])),
        Some(index) => opponents[index],
    };
    let side = choose(dialogue, "Which side do you take?", &GAME.seats)?;
    Ok(side.map(|side| Seat::BOTH[side].arrange(None, Some(opponent.into()))))
}

/// Asks until the answer is a choice's number, or its name or the start of that.
fn choose(dialogue: &mut Dialogue, question: &str, choices: &[&str]) -> Result<Option<usize>> {
    dialogue.say(question)?;
    for (number, choice) in (1..).zip(choices) {
        dialogue.say(format_args!("  {number}  {choice}"))?;
    }
    while let Some(answer) = dialogue.ask("> ")?.map(|answer| answer.to_lowercase()) {
        let chosen = (1..)
            .zip(choices)
            .position(|(number, name)| answer.parse() == Ok(number) || name.starts_with(&answer));
        if chosen.is_some() || Command::parse(&answer) == Some(Command::Quit) {
            return Ok(chosen);
        }
        dialogue
            .say(format_args!("Type a number from 1 to {}, a name, or quit.", choices.len()))?;
    }
    Ok(None)
}
