//! Follows a language's two tutorials: types their commands, and pastes their code.

use std::fs;

use crate::manual::blocks;
use crate::{Workstation, root};

/// What is particular to one language's tutorials.
pub struct Tutorials<'a> {
    /// The first page's name, without `.md`. The second's has `-winning` too.
    pub page: &'a str,
    /// The file that holds the strategy, in the entry's folder.
    pub source: &'a str,
    /// Gives that file's text with a block of code where the page says to put it.
    pub paste: fn(&str, &str) -> String,
    /// Gives the line to type for a command of the page, which may ask for fewer games.
    pub adapt: &'a dyn Fn(&str) -> String,
}

/// Each command that was typed, with its output.
type Shown = Vec<(String, String)>;

impl Tutorials<'_> {
    /// Asserts that they lead to an entry which passes, and then beats `miner`.
    pub fn assert_they_work(&self) -> Shown {
        let workstation = Workstation::default();
        let mut shown = self.follow(&workstation, self.page, ".");
        assert!(outputs(&shown, "--output").all(|out| out.contains("charge 0,")), "{shown:#?}");
        assert_eq!(verdicts(&shown), ["digger is stronger than first."]);
        let grades = outputs(&shown, "grade").map(|out| out.matches("25 of 25").count());
        assert_eq!(grades.collect::<Vec<_>>(), [0, 3, 4], "{shown:#?}");

        let winning = self.follow(&workstation, &format!("{}-winning", self.page), "digger");
        let expected = [
            "digger is weaker than miner.",
            "digger:haste=55 is stronger than digger:haste=0.",
            "digger is stronger than miner.",
        ];
        assert_eq!(verdicts(&winning), expected);
        let page = workstation.home.read("digger/game.html");
        assert!(page.contains(r#""ink":"yellow""#) && page.contains(r#""ink":"green""#));
        shown.extend(winning);
        shown
    }

    fn follow(&self, workstation: &Workstation, page: &str, folder: &str) -> Shown {
        let text = fs::read_to_string(root().join(format!("docs/students/{page}.md"))).unwrap();
        let (mut folder, mut shown) = (folder, Vec::new());
        for (language, block) in blocks(&text) {
            if language != "sh" {
                self.edit(workstation, block);
                continue;
            }
            for line in block.lines() {
                if let Some(next) = line.strip_prefix("cd ") {
                    folder = next;
                    continue;
                }
                let (command, status) =
                    line.strip_suffix("# fails").map_or((line, 0), |line| (line, 1));
                let ran = workstation.shell(folder, &(self.adapt)(command.trim())).exits(status);
                for warning in ["warning: unused", "never read"] {
                    assert!(!ran.err.contains(warning), "{}", ran.err);
                }
                shown.push((command.into(), ran.out));
            }
        }
        shown
    }

    /// A block that starts with a path, as a comment, is all of that file.
    fn edit(&self, Workstation { home }: &Workstation, code: &str) {
        let heading: Vec<_> = code.lines().next().unwrap().split(' ').collect();
        if let ["//" | "#", path] = heading[..] {
            return home.write(format!("digger/{path}"), code);
        }
        let path = format!("digger/{}", self.source);
        home.write(&path, (self.paste)(&home.read(&path), code));
    }
}

fn outputs<'a>(shown: &'a Shown, word: &'a str) -> impl Iterator<Item = &'a str> {
    shown.iter().filter(move |(command, _)| command.contains(word)).map(|(_, out)| out.as_str())
}

fn verdicts(shown: &Shown) -> Vec<&str> {
    outputs(shown, "compare").filter_map(|out| out.lines().next()).collect()
}

/// A command with a fixed seed, few games, and time to spare on a busy machine.
pub fn with_few_games(command: &str) -> String {
    let more = match command.split(' ').nth(1) {
        Some("grade") => "--seed 1 --cpu-limit 20",
        Some("compare") => "--seed 1 --cpu-limit 20 --sizes 20,26 --margin 100",
        Some("check" | "match") => "--cpu-limit 20",
        _ => "",
    };
    format!(
        "{} {more}",
        command
            .replace("--games 100", "--games 2")
            .replace("--games 20", "--games 4")
            .replace("--games 10", "--games 1")
    )
}

/// `old` with each of the `new` items in place of the one that has its name. One that has none goes
/// before the next that has, or else after the last.
pub fn replace_items<'a>(
    mut old: Vec<&'a str>,
    new: &[&'a str],
    name: fn(&str) -> &str,
) -> Vec<&'a str> {
    let place = |old: &[&str], item| old.iter().position(|other| name(other) == name(item));
    let mut next = new.iter().find_map(|item| place(&old, item)).expect("it replaces something");
    for &item in new {
        if let Some(index) = place(&old, item) {
            old[index] = item;
            next = index + 1;
        } else {
            old.insert(next, item);
            next += 1;
        }
    }
    old
}
