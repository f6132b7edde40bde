//! A new entry in C or C++, with a Makefile.

use crate::build::template::{NAME, file};
use crate::build::{NewProject, Template};
use crate::model::GameRef;

/// The headers of the C interface, by name.
pub const HEADERS: [(&str, &str); 2] = [
    ("joust.h", include_str!("template/joust.h")),
    ("joust_abi.h", include_str!("template/joust_abi.h")),
];

pub const TEMPLATES: &[Template] = &[
    Template {
        names: &["c"],
        title: "C",
        help: "C11, with a Makefile",
        project: |game| project(game, "entry.c"),
        game: None,
        settle_in: |_| {},
        allows_entry_beside: false,
        has_simulator: false,
    },
    Template {
        names: &["cpp", "c++"],
        title: "C++",
        help: "C++20, with a Makefile",
        project: |game| project(game, "entry.cpp"),
        game: None,
        settle_in: |_| {},
        allows_entry_beside: false,
        has_simulator: false,
    },
];

fn project(game: GameRef, source: &str) -> Option<NewProject> {
    let starter = game.starter.as_ref()?;
    let own = [
        ("test.c", starter.c_test),
        ("Makefile", include_str!("template/Makefile")),
        (".gitignore", "/build\n*.so\n"),
    ];
    Some(NewProject {
        strategy: file(source, starter.c),
        others: own.into_iter().chain(HEADERS).map(|(path, text)| file(path, text)).collect(),
        artifact: format!("lib{NAME}.so"),
        commands: &["make", "make test"],
    })
}
