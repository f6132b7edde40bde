//! One game, with a person or an entry on each side.

use std::ops::ControlFlow;

use anyhow::{Context, Result};

use joust_plugin_api::musketeers::{Cell, IllegalMove, Move, Position, Side};
use joust_strategies::musketeers::Solver;

use super::board_file;
use super::command::{Command, HELP};
use super::dialogue::Dialogue;
use super::sides::{GAME, HUMAN, Sides};
use crate::arena::{Entry, FaultReport, Isolation, Rerun};
use crate::cli::outputs::Outputs;
use crate::entry::Source;
use crate::games::musketeers::{MusketeersMatch, move_code};
use crate::model::{Code, EntryId, Limits, Match, Outcome, Participant, Seat, Start};
use crate::os::shell_line;
use crate::referee::{Player, Players, Referee, Scripted};
use crate::support::text::{Label, counted};

type Seated<'a> = [Box<dyn Player + 'a>; 2];

/// A game in progress, and those who play it.
pub struct Table<'a> {
    start: Start,
    entries: &'a Sides<Entry>,
    limits: Limits,
    isolation: Isolation,
    outputs: Outputs,
    referee: Referee,
    players: Seated<'a>,
    dialogue: Dialogue<'a>,
    solver: Solver,
    /// The moves and undos that people made, with which a fault can be seen again.
    typed: Vec<String>,
}

impl<'a> Table<'a> {
    pub fn new(
        start: Start,
        entries: &'a Sides<Entry>,
        limits: Limits,
        isolation: Isolation,
        outputs: Outputs,
        dialogue: Dialogue<'a>,
    ) -> Self {
        let players = entries.each_ref().map(|entry| match entry {
            Some(entry) => entry.player(limits),
            None => Box::new(person(vec![])),
        });
        let (referee, solver) = (Referee::new(&start), Solver::default());
        Self {
            start,
            entries,
            limits,
            isolation,
            outputs,
            referee,
            players,
            dialogue,
            solver,
            typed: Vec::new(),
        }
    }

    /// Plays until the game is over or a person leaves.
    pub fn play(mut self) -> Result<Outcome> {
        self.introduce()?;
        self.referee.begin(&mut borrow(&mut self.players))?;
        self.draw()?;
        while let Some(seat) = self.referee.to_act() {
            if self.entries[seat].is_some() {
                self.entry_turn(seat)?;
            } else if self.human_turn(seat)?.is_break() {
                self.dialogue.say("The game was left unfinished.")?;
                return Ok(Outcome::of(&mut self.game()?, None));
            }
        }
        self.conclude()
    }

    fn game(&self) -> Result<MusketeersMatch> {
        self.referee.game().downcast().cloned().context("only Three Musketeers is played here")
    }

    fn introduce(&mut self) -> Result<()> {
        let [musketeers, guards] = Seat::BOTH.map(|seat| id(self.entries, seat));
        let has_entry = self.entries.iter().any(Option::is_some);
        let seed = if has_entry { format!(" Seed {}.", self.start.seed()) } else { String::new() };
        self.dialogue
            .say(format_args!("Musketeers (X): {musketeers}. Guards (O): {guards}.{seed}"))?;
        if self.entries.iter().any(Option::is_none) {
            self.dialogue.say("Type a move such as C3 C4, or undo, save, hint, help or quit.")?;
        }
        Ok(())
    }

    fn entry_turn(&mut self, seat: Seat) -> Result<()> {
        let moves_before = self.referee.actions().len();
        self.referee.step(seat, &mut *self.players[seat])?;
        if let Some(&code) = self.referee.actions().get(moves_before) {
            let chosen = GAME.describe_action(code);
            self.dialogue.say(format_args!("The {} play {chosen}.", team(self.entries, seat)))?;
            self.draw()?;
        }
        Ok(())
    }

    /// Deals with one line. It breaks if the person leaves.
    fn human_turn(&mut self, seat: Seat) -> Result<ControlFlow<()>> {
        let Some(line) = self.dialogue.ask(&format!("{}> ", GAME.seats[seat]))? else {
            return Ok(ControlFlow::Break(()));
        };
        let position = self.game()?.position();
        match Command::parse(&line) {
            Some(Command::Move(chosen)) => self.try_move(seat, chosen),
            Some(Command::Destinations(cell)) => self.dialogue.say(destinations(&position, cell)),
            Some(Command::Undo) => self.undo(seat),
            Some(Command::Save(file)) => self.save(&position, file),
            Some(Command::Hint) => self.hint(&position),
            Some(Command::Help) => self.dialogue.say(HELP),
            Some(Command::Quit) => return Ok(ControlFlow::Break(())),
            None => self.dialogue.say(format_args!(
                "\"{}\" is no move or command. Type two cells from A1 to E5, such as C3 C4, or help.",
                Label::name(&line)
            )),
        }
        .map(ControlFlow::Continue)
    }

    /// The referee would forfeit an illegal move, so a person's is checked first.
    fn try_move(&mut self, seat: Seat, chosen: Move) -> Result<()> {
        if let Err(why) = self.game()?.position().play(chosen) {
            return self.dialogue.say(format_args!("{chosen} is illegal: {why}."));
        }
        self.referee.step(seat, &mut person(vec![move_code(chosen)]))?;
        self.typed.push(chosen.to_string());
        self.draw()
    }

    fn undo(&mut self, seat: Seat) -> Result<()> {
        let count = if self.entries[seat.other()].is_some() { 2 } else { 1 };
        let actions = self.referee.actions();
        let Some(kept) = actions.len().checked_sub(count) else {
            return self.dialogue.say("There is nothing to undo.");
        };
        let undone = GAME.write_actions(&actions[kept..]).replace(' ', " and ");
        self.dialogue.say(format_args!("Took back {undone}."))?;
        self.referee.undo(count);
        self.typed.push("undo".into());
        // An entry must not pay for the moves that it has to make twice.
        self.referee.begin(&mut borrow(&mut self.players))?;
        self.draw()
    }

    fn save(&mut self, position: &Position, file: Option<&str>) -> Result<()> {
        if let Some(name) = file.filter(|name| board_file::would_replace(name, &self.outputs))
            && !self.dialogue.confirm(format_args!("{} exists. Replace it?", Label::new(name)))?
        {
            return self.dialogue.say("Not saved.");
        }
        let message = match board_file::save(position, file, &self.outputs) {
            Ok(path) => format!("Saved the board as {}", path.display()),
            Err(error) => format!("Not saved: {error}"),
        };
        self.dialogue.say(Label::new(&message))
    }

    fn hint(&mut self, position: &Position) -> Result<()> {
        self.dialogue.say("Thinking...")?;
        let Some(advice) = self.solver.advice(position) else { return Ok(()) };
        let winner = self.solver.winner(position);
        self.dialogue.say(if winner == position.to_move() {
            format!("Play {advice}: it keeps a win for the {winner}.")
        } else {
            format!("Try {advice}: the {winner} win under perfect play, but it tests them most.")
        })
    }

    fn draw(&mut self) -> Result<()> {
        self.dialogue.say(format_args!("\n{}", self.referee.game().draw()))
    }

    fn conclude(mut self) -> Result<Outcome> {
        let (game, again) = (self.game()?, self.command_to_reproduce());
        let outcome = self.referee.conclude(&mut borrow(&mut self.players), false)?.outcome;
        let Some(winner) = outcome.winner else { return Ok(outcome) };
        let (winner, moves) = (team(self.entries, winner), counted(game.turns(), "move"));
        self.dialogue.say(match &outcome.fault {
            None => format!(
                "The {winner} win after {moves}: {}.",
                game.describe_end().unwrap_or_default()
            ),
            Some(fault) => format!(
                "The {winner} win by forfeit after {moves}.\n    {}: {}",
                team(self.entries, fault.seat),
                FaultReport { fault: fault.clone(), seed: self.start.seed(), reproduce: again }
            ),
        })?;
        Ok(outcome)
    }

    /// `play` takes the flags of `match`, and the people's moves from a pipe.
    fn command_to_reproduce(&self) -> String {
        let human = Source::named(HUMAN);
        let sources = self.entries.each_ref().map(|entry| match entry {
            Some(entry) => &entry.profile.source,
            None => &human,
        });
        let rerun = Rerun::new(sources, self.limits, self.isolation);
        let command = rerun.at_the_terminal(&self.start);
        if self.typed.is_empty() {
            return command;
        }
        format!("printf '%s\\n' {} | {command}", shell_line(self.typed.iter().map(String::as_str)))
    }
}

fn person(moves: Vec<Code>) -> Scripted {
    Scripted::new(Participant::named(&EntryId::new(HUMAN)), moves, None)
}

fn borrow<'a>([first, second]: &'a mut Seated) -> Players<'a> {
    [&mut **first, &mut **second]
}

fn id(entries: &Sides<Entry>, seat: Seat) -> &str {
    entries[seat].as_ref().map_or(HUMAN, |entry| &entry.profile.entry)
}

/// A side with whoever plays it, as in `guards (greedy)`.
fn team(entries: &Sides<Entry>, seat: Seat) -> String {
    format!("{} ({})", Side::ALL[seat], id(entries, seat))
}

fn destinations(position: &Position, cell: Cell) -> String {
    if position.piece_at(cell) != Some(position.to_move()) {
        return format!("Choose another cell: {}.", IllegalMove::NoPiece(cell, position.to_move()));
    }
    let moves = position.legal_moves().filter(|legal| legal.from == cell);
    let mut cells: Vec<String> = moves.map(|legal| legal.to.to_string()).collect();
    cells.sort_unstable();
    if cells.is_empty() {
        format!("{cell} cannot move.")
    } else {
        format!("{cell} can go to {}.", cells.join(", "))
    }
}
