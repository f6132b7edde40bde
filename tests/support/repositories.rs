//! Students' git repositories, made to order.

use std::fs;
use std::process::Command;

use crate::{Ran, Scratch, root};

/// A date before every deadline.
pub const LONG_AGO: &str = "2020-01-01T12:00:00Z";

/// The source of an entry that always takes this action.
pub fn entry(action: u32) -> String {
    let rest = fs::read_to_string(root().join("tests/c/entry.c")).unwrap();
    format!("#pragma GCC visibility push(default)\n#define TURN return {action};\n{rest}")
}

/// Runs git in `folder`, at the time `date`.
pub fn git_at(scratch: &Scratch, folder: &str, date: &str, line: &str) -> String {
    let mut git = Command::new("git");
    git.current_dir(scratch.path(folder))
        .args(["-c", "user.name=s", "-c", "user.email=s@example.edu"])
        .args(line.split(' '))
        .envs([("GIT_CONFIG_GLOBAL", "/dev/null"), ("GIT_COMMITTER_DATE", date)])
        .env_remove("GIT_DIR")
        .env_remove("GIT_INDEX_FILE");
    Ran::from(&mut git).exits(0).out.trim().into()
}

/// The same, long ago.
pub fn git(scratch: &Scratch, folder: &str, line: &str) -> String {
    git_at(scratch, folder, LONG_AGO, line)
}

/// Commits one more file to a repository, which is made if need be, and gives the commit.
pub fn commit(scratch: &Scratch, folder: &str, (file, text): (&str, &str), date: &str) -> String {
    scratch.write(format!("{folder}/{file}"), text);
    git(scratch, folder, "init --quiet --initial-branch=trunk --template=");
    git(scratch, folder, "add --all");
    git_at(scratch, folder, date, "commit --quiet --message=work");
    git(scratch, folder, "rev-parse HEAD")
}

/// Commits an [`entry`].
pub fn commit_entry(scratch: &Scratch, folder: &str, action: u32, date: &str) -> String {
    commit(scratch, folder, ("entry.c", &entry(action)), date)
}

/// The source of an [`entry`] that crashes on boards of size 20.
pub fn shaky_entry(action: u32) -> String {
    let view =
        "static int size; static void start(void *self, void *setup, int *view) { size = *view; }";
    entry(action)
        .replacen(
            "#define TURN",
            &format!("#define BESIDE {view}\n#define TURN assert(size != 20);"),
            1,
        )
        .replace(".turn_action =", ".initialize = start, .turn_action =")
}

/// An entry whose moves depend on the board, and on `stride`.
pub fn wanderer(stride: u32) -> String {
    format!(
        r#"#include "joust.h"
static uint32_t act(void *own, const JoustView *view, const JoustCell *cells) {{
    JoustPoint at = {{view->turn * {stride} % view->size, view->turn / 3 % view->size}};
    return joust_is_ore(joust_cell(view, cells, at)) ? JOUST_ACTION_MINE : joust_step_toward(view, at);
}}
const JoustMineopolyTable joust_mineopoly_v1 = {{
    .lifecycle = JOUST_LIFECYCLE(JoustMineopolyTable, NULL, NULL, NULL), .turn_action = act}};"#
    )
}

/// A copy of that, with another comment and other names.
pub fn disguised(stride: u32) -> String {
    format!(
        "// All my own work\n{}",
        wanderer(stride).replace("act(", "mine(").replace("= act", "= mine")
    )
}
