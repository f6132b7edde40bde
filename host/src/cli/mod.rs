//! The command line: one module per command, and the only place that prints.

mod autograde;
mod autograder;
mod check;
mod collect;
mod compare;
mod consent;
mod console;
mod course;
mod doctor;
mod finals;
mod game_argument;
mod games;
mod grade;
mod gradebook;
mod matches;
mod merge;
mod new;
mod new_game;
mod options;
mod outputs;
mod planning;
mod play;
mod position;
mod replay;
mod report;
mod run;
mod saving;
mod simulate;
mod solve;
mod status;
mod trust;
mod watch;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{ArgAction, CommandFactory, Parser, Subcommand};
use log::LevelFilter;

use self::console::Console;
use self::status::Status;
use crate::support::text;

/// A competition host for game-playing programs: Mine-opoly, Three Musketeers, or a course's own game
#[derive(Debug, Parser)]
#[command(
    name = "joust",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  joust run mineopoly                  the built-ins play each other
  joust new mineopoly digger           start an entry of your own
  joust run mineopoly submissions --out results"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print only JSON on standard output
    #[arg(long, global = true, display_order = 100)]
    json: bool,
    /// Log more on standard error; twice for debugging
    #[arg(short, long, global = true, action = ArgAction::Count, display_order = 100)]
    verbose: u8,
}

#[derive(Debug, Subcommand)]
enum Command {
    Run(run::Run),
    Collect(collect::Collect),
    Course(course::Course),
    Match(matches::Match),
    Check(check::Check),
    Grade(grade::Grading),
    Compare(compare::Compare),
    Replay(replay::Replay),
    Games(games::Games),
    Report(report::Report),
    Gradebook(gradebook::Gradebook),
    Merge(merge::Merge),
    Finals(finals::Finals),
    Autograder(autograder::Autograder),
    Autograde(autograde::Autograde),
    Play(play::Play),
    Solve(solve::Solve),
    Simulate(simulate::Simulate),
    New(new::New),
    NewGame(new_game::NewGame),
    Trust(trust::TrustEntries),
    Doctor(doctor::Doctor),
    /// Print a shell's completion script
    #[command(
        after_help = "Example:\n  joust completions bash > ~/.local/share/bash-completion/completions/joust"
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

const BAD_INPUT_OR_HOST_FAILURE: u8 = 2;

/// Runs the command that the arguments name.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    start_logging(cli.verbose, &cli.command);
    let outcome = Console::new(cli.json).and_then(|mut console| {
        let status = cli.command.execute(&mut console)?;
        console.flush().map(|()| status)
    });
    match outcome {
        Ok(status) => ExitCode::from(status as u8),
        // The reader, such as `head`, has seen enough.
        Err(error)
            if error
                .downcast_ref()
                .is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            console::note(&format!("error: {error:#}"));
            ExitCode::from(BAD_INPUT_OR_HOST_FAILURE)
        }
    }
}

/// The whole command line, for whoever checks or documents it.
pub fn command() -> clap::Command {
    Cli::command()
}

impl Command {
    fn execute(self, console: &mut Console) -> Result<Status> {
        console.outlives_reader = match &self {
            Self::Games(_) | Self::Replay(_) | Self::Play(_) => false,
            Self::Match(command) => command.saves(),
            _ => true,
        };
        match self {
            Self::Run(command) => command.execute(console)?,
            Self::Collect(command) => return command.execute(console),
            Self::Course(command) => return command.execute(console),
            Self::Match(command) => command.execute(console)?,
            Self::Check(command) => return command.execute(console),
            Self::Grade(command) => return command.execute(console),
            Self::Compare(command) => command.execute(console)?,
            Self::Replay(command) => command.execute(console)?,
            Self::Games(command) => command.execute(console)?,
            Self::Report(command) => command.execute(console)?,
            Self::Gradebook(command) => return command.execute(console),
            Self::Merge(command) => command.execute(console)?,
            Self::Finals(command) => command.execute(console)?,
            Self::Autograder(command) => command.execute(console)?,
            Self::Autograde(command) => command.execute()?,
            Self::Play(command) => command.execute(console)?,
            Self::Solve(command) => command.execute(console)?,
            Self::Simulate(_) => simulate::Simulate::execute(console)?,
            Self::New(command) => command.execute(console)?,
            Self::NewGame(command) => command.execute(console)?,
            Self::Trust(command) => command.execute(console)?,
            Self::Doctor(command) => command.execute(console)?,
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "joust", &mut script);
                console.print(String::from_utf8(script)?)?;
            }
        }
        Ok(Status::Done)
    }
}

fn start_logging(verbosity: u8, command: &Command) {
    let level = match verbosity {
        0 => LevelFilter::Warn,
        1 => LevelFilter::Info,
        _ => LevelFilter::Debug,
    };
    // A course would say of each student, at each step of each night, which class plays.
    let notes = if matches!(command, Command::Course(_)) { level } else { LevelFilter::Info };
    env_logger::Builder::new()
        .filter_level(level)
        .filter_module(crate::support::NOTES, notes)
        .parse_default_env()
        .format(|out, record| {
            let level = if record.level() == log::Level::Warn {
                "warning".into()
            } else {
                record.level().as_str().to_lowercase()
            };
            writeln!(out, "{level}: {}", text::printable(&record.args().to_string()))
        })
        .init();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_has_an_example() {
        Cli::command().debug_assert();
        for command in Cli::command().get_subcommands() {
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            assert!(
                help.contains(&format!("joust {}", command.get_name())),
                "{}",
                command.get_name()
            );
        }
    }
}
