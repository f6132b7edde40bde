//! Takes out what a public site must not show: printing, and the folders of people's machines.

use crate::games::Game;
use crate::model::Record;
use crate::support::text::Label;

const SEPARATORS: [char; 2] = ['/', '\\'];

/// The game without its printing, and without folders in its fault.
pub fn public<G: Game>(mut record: Record<G>) -> Record<G> {
    for player in &mut record.players {
        (player.printed, player.output, player.gaps) = (0, Vec::new(), Vec::new());
    }
    if let Some(fault) = &mut record.outcome.fault {
        fault.message = without_folders(&fault.message);
    }
    record
}

/// A message with each path cut down to its file name.
///
/// Folder names can hold spaces, so a cut runs to the last separator of its clause. That may take
/// the words between two paths with it.
pub fn without_folders(message: &str) -> Label {
    let clauses = message.split_inclusive(": ").map(|clause| {
        match (path_start(clause), clause.rfind(SEPARATORS)) {
            (Some(start), Some(last)) => format!("{}…{}", &clause[..start], &clause[last..]),
            _ => clause.to_owned(),
        }
    });
    Label::new(&clauses.collect::<String>())
}

/// Where the first word starts that has a separator and is neither a fraction nor a closing tag.
fn path_start(clause: &str) -> Option<usize> {
    let mut start = 0;
    for word in clause.split_inclusive([' ', '"', '`', '(']) {
        if word.replace("</", "").contains(SEPARATORS) && word.contains(char::is_alphabetic) {
            return Some(start);
        }
        start += word.len();
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_keep_only_their_file_names() {
        for (message, public) in [
            ("panicked at /home/a/src/lib.rs:7:1: oh", "panicked at …/lib.rs:7:1: oh"),
            ("panicked at cs/a b (2)/é.rs:7:1: oh", "panicked at …/é.rs:7:1: oh"),
            (r#"at C:\Users\a\x.rs:1: no "~/a/map""#, r#"at …\x.rs:1: no "…/map""#),
            ("it does not load (/srv/a/libx.so: bad)", "it does not load (…/libx.so: bad)"),
            ("it depends on ../a/libm.so, which", "it depends on …/libm.so, which"),
        ] {
            assert_eq!(&*without_folders(message), public);
        }
    }

    #[test]
    fn other_slashes_stay() {
        let message = "only 3/4 of <b>a</b> fit: 1 / 0";
        assert_eq!(&*without_folders(message), message);
    }
}
