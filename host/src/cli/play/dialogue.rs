//! Talking to whoever is at the keyboard, or to a pipe.

use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Read, Write};

use anyhow::{Context, Result};
use rustyline::error::ReadlineError;
use rustyline::{Behavior, Config, DefaultEditor};

use crate::cli::console::Console;
use crate::support::encoding;
use crate::support::text::Label;

/// In bytes. It has room for `save` and any path.
const LONGEST_LINE: usize = 8 << 10;

/// The lines that are said and typed. With `--json` they are shown on standard error.
pub struct Dialogue<'a> {
    console: &'a mut Console,
    editor: Option<DefaultEditor>,
}

enum Input {
    Line(String),
    NotText,
    TooLong,
    End,
}

impl<'a> Dialogue<'a> {
    pub fn new(console: &'a mut Console) -> Self {
        // The console has taken standard output, so the editor opens the terminal for itself.
        let config = Config::builder().behavior(Behavior::PreferTerm).auto_add_history(true);
        let editor = (console.is_terminal && io::stdin().is_terminal())
            .then(|| DefaultEditor::with_config(config.build()).ok())
            .flatten();
        Self { console, editor }
    }

    /// Shows a line at once.
    pub fn say(&mut self, text: impl Display) -> Result<()> {
        self.show(format_args!("{text}\n"))
    }

    /// The next line that holds any text, trimmed, or `None` at the end of input or on Ctrl-C.
    pub fn ask(&mut self, prompt: &str) -> Result<Option<String>> {
        loop {
            let input = match &mut self.editor {
                Some(editor) => edit_line(editor, prompt)?,
                None => self.read_plainly(prompt)?,
            };
            match input {
                Input::Line(line) => match line.trim() {
                    "" => {}
                    text => return Ok(Some(text.into())),
                },
                Input::NotText => self.say("That line is not UTF-8 text.")?,
                Input::TooLong => self.say("That line is too long.")?,
                Input::End => return Ok(None),
            }
        }
    }

    /// Whether the answer to `question` is yes. Anything else, or none, is a no.
    pub fn confirm(&mut self, question: impl Display) -> Result<bool> {
        let answer = self.ask(&format!("{question} (y/n) "))?.unwrap_or_default();
        Ok(matches!(answer.to_lowercase().as_str(), "y" | "yes"))
    }

    fn read_plainly(&mut self, prompt: &str) -> Result<Input> {
        self.show(prompt)?;
        let input = read_line(&mut io::stdin().lock()).context("cannot read standard input")?;
        // A terminal has shown the line already. One from a pipe is repeated, to make a transcript.
        match (&input, io::stdin().is_terminal()) {
            (Input::End, _) | (Input::NotText | Input::TooLong, false) => self.say("")?,
            (Input::Line(line), false) => self.say(Label::name(line))?,
            (_, true) => {}
        }
        Ok(input)
    }

    fn show(&mut self, text: impl Display) -> Result<()> {
        if self.console.json {
            return write!(anstream::stderr(), "{text}").context("cannot write to standard error");
        }
        self.console.print(text)?;
        self.console.flush()
    }
}

fn edit_line(editor: &mut DefaultEditor, prompt: &str) -> Result<Input> {
    match editor.readline(prompt) {
        Ok(line) => Ok(Input::Line(line)),
        Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(Input::End),
        Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
            Ok(Input::NotText)
        }
        Err(error) => Err(error).context("cannot read from the terminal"),
    }
}

fn read_line(reader: &mut impl BufRead) -> io::Result<Input> {
    let mut line = Vec::new();
    reader.take(LONGEST_LINE as u64).read_until(b'\n', &mut line)?;
    if line.is_empty() {
        Ok(Input::End)
    } else if line.len() == LONGEST_LINE && !line.ends_with(b"\n") {
        reader.skip_until(b'\n').map(|_| Input::TooLong)
    } else {
        Ok(encoding::decode(&line).map_or(Input::NotText, Input::Line))
    }
}
