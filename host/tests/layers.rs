//! The host's modules use only those before them in the table of `docs/internals/architecture.md`.
#![expect(clippy::unwrap_used, reason = "a panic is how a test fails")]

use std::fs;
use std::path::{Path, PathBuf};

/// The table's modules, in order.
fn layers() -> Vec<String> {
    let manual = fs::read_to_string("../docs/internals/architecture.md").unwrap();
    let table = manual.split("## The host's layers").nth(1).unwrap().split("\n## ").next().unwrap();
    let first_cells = table.lines().filter_map(|line| line.strip_prefix("| `")?.split('|').next());
    first_cells.flat_map(|cell| cell.split(',')).map(|name| name.replace(['`', ' '], "")).collect()
}

fn sources(path: &Path) -> Vec<PathBuf> {
    if path.is_dir() {
        return fs::read_dir(path)
            .unwrap()
            .flat_map(|item| sources(&item.unwrap().path()))
            .collect();
    }
    if path.extension().is_some_and(|extension| extension == "rs") {
        vec![path.into()]
    } else {
        vec![]
    }
}

#[test]
fn every_import_runs_up_the_table() {
    let layers = layers();
    let place_of = |module: &str| layers.iter().position(|name| name == module);
    for path in sources("src".as_ref()) {
        let module = path.iter().nth(1).unwrap().to_str().unwrap();
        if matches!(module, "lib.rs" | "main.rs") {
            continue;
        }
        let own_place = place_of(module).unwrap_or_else(|| panic!("{module} is in no layer"));
        let text = fs::read_to_string(&path).unwrap();
        for rest in text.split("crate::").skip(1) {
            let used = rest.split(|c: char| !c.is_ascii_lowercase()).next().unwrap();
            let is_allowed = place_of(used).is_some_and(|place| place <= own_place);
            assert!(is_allowed, "{} uses crate::{}", path.display(), rest.lines().next().unwrap());
        }
    }
}

#[test]
fn only_os_makes_system_calls() {
    for path in sources("src".as_ref()).iter().filter(|path| !path.starts_with("src/os")) {
        let text = fs::read_to_string(path).unwrap();
        for name in [
            "libc::",
            " nix::",
            "windows_sys::",
            "libloading::",
            "std::os::",
            "(windows)",
            "(unix)",
        ] {
            assert!(!text.contains(name), "{} uses {name}", path.display());
        }
    }
}

/// Each line of code outside `games` with its file, but for comments and unit tests.
fn code_outside_games() -> Vec<(PathBuf, String)> {
    let mut lines = Vec::new();
    for path in sources("src".as_ref()).into_iter().filter(|path| !path.starts_with("src/games")) {
        let text = fs::read_to_string(&path).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines().map(str::trim);
        lines.extend(
            code.filter(|line| !line.starts_with("//")).map(|line| (path.clone(), line.into())),
        );
    }
    lines
}

/// Whether a line uses one of a game's traits as a bound, or implements it.
fn is_generic_over_a_game(line: &str) -> bool {
    let words: Vec<_> = line
        .split(|c: char| !c.is_alphanumeric() && !"_:+".contains(c))
        .filter(|word| !word.is_empty())
        .collect();
    // A type of the host's own may be called `Match` or `Table` too.
    let is_inherent_impl = line.starts_with("impl ") && words.len() == 2;
    !is_inherent_impl
        && words.array_windows().any(|&[before, word]| {
            let is_type_parameter = before.starts_with(char::is_uppercase) && before.ends_with(':');
            (is_type_parameter || before == "+" || before == "impl")
                && ["Game", "Match", "EntryTable", "Table"]
                    .contains(&word.rsplit(':').next().unwrap())
        })
}

#[test]
fn nothing_outside_games_is_generic_over_a_game() {
    for line in ["fn f<G: Game>()", "where M: Clone + model::Match,", "t: &impl EntryTable) {"] {
        assert!(is_generic_over_a_game(line), "{line}");
    }
    // These two turn a game's own types into values.
    let erasers = ["src/model/boundary.rs", "src/model/description.rs"].map(Path::new);
    for (path, line) in code_outside_games() {
        let is_allowed = erasers.contains(&&*path) || line.starts_with("pub fn downcast<");
        assert!(is_allowed || !is_generic_over_a_game(&line), "{}: {line}", path.display());
    }
}

#[test]
fn only_play_solve_and_their_flags_name_a_game() {
    let exempt = ["src/cli/play", "src/cli/solve.rs", "src/cli/position.rs"];
    for (path, line) in code_outside_games() {
        let is_example = line.starts_with("joust ") || line.contains("Example:\\n  joust ");
        // The frozen table of services takes its points in this type, whatever the game.
        let line = line.replace("abi::mineopoly::RawPoint", "").to_lowercase();
        if !is_example && !exempt.iter().any(|exempt| path.starts_with(exempt)) {
            let names_one = joust::games::all().iter().any(|game| line.contains(game.name));
            assert!(
                !names_one && !line.contains(".downcast()") && !line.contains(".downcast::<"),
                "{}: {line}",
                path.display()
            );
        }
    }
}

/// Whether a line of code has a language's name in an identifier, or one of its extensions as a
/// string. Messages may speak of any.
fn asks_for_a_language(line: &str) -> bool {
    const NAMES: [&str; 9] =
        ["cargo", "cpp", "jar", "java", "jdk", "jvm", "native", "python", "rust"];
    const EXTENSIONS: [&str; 9] = ["c", "cpp", "dll", "dylib", "jar", "java", "py", "rs", "so"];
    let is_extension = |text: &str| EXTENSIONS.contains(&text.trim_start_matches('.'));
    let has_name = |code: &str| {
        let spaced = code.chars().flat_map(|c| [c.is_uppercase().then_some(' '), Some(c)]);
        let spaced = spaced.flatten().collect::<String>().to_lowercase();
        spaced.split(|c: char| !c.is_alphanumeric()).any(|word| NAMES.contains(&word))
    };
    line.split('"').step_by(2).any(has_name) || line.split('"').skip(1).step_by(2).any(is_extension)
}

#[test]
fn only_the_runtimes_and_builders_ask_for_a_language() {
    for line in ["if is_jar(path) {", "Program::Java { .. } => {}", "has(path, &[\"so\"])"] {
        assert!(asks_for_a_language(line), "{line}");
    }
    assert!(!asks_for_a_language("let trusted = \"write it in Java\";"));
    let exempt = [
        "src/languages",
        "src/os",
        "src/build/unrecognised.rs",
        // What a game gives to each language, and what each says of a file that cannot play.
        "src/model",
        // Its report has a line for a library that only C++ needs.
        "src/cli/doctor.rs",
        // Words that an address may not end in.
        "src/web/paths.rs",
    ];
    let (mut found, mut is_in_text) = (Vec::new(), false);
    for (path, line) in code_outside_games() {
        // A message may go on over several lines.
        let line = if is_in_text { format!("\"{line}") } else { line };
        is_in_text = line.ends_with('\\') || (is_in_text && line.matches('"').count() == 1);
        if !exempt.iter().any(|exempt| path.starts_with(exempt)) && asks_for_a_language(&line) {
            found.push(format!("{}: {line}", path.display()));
        }
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}
