//! C and C++: each source file at the top or under `src`, with the flags of the starter's Makefile.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

use super::template::{HEADERS, TEMPLATES};
use crate::build::project::{self, has_exact_extension};
use crate::build::tools::{Lookup, Tool};
use crate::build::{
    BuildEnv, BuildSettings, Compiler, Language, Project, Recipe, Sources, Step, Template, lexer,
};
use crate::languages::native;
use crate::model::{Blame, GameRef, HostError, Unfit};
use crate::os::COMPILERS;
use crate::support::text::Label;

const CPP_EXTENSIONS: &[&str] = &["cpp", "cc", "cxx"];
/// How many files are searched for a sign of Joust.
const MOST_GLANCES: usize = 200;
/// This leaves room in a reason's one line for the list of files.
const LONGEST_LINK_SUMMARY: usize = 250;
/// Where `#include` looks, after the folder of the file that has it.
const INCLUDE_FOLDERS: [&str; 3] = ["", "include", "src"];
const ARTIFACT: &str = "entry.so";
const COMMON: [&str; 8] =
    ["-O2", "-g", "-fPIC", "-fvisibility=hidden", "-I.", "-Iinclude", "-Isrc", "-I.joust"];
/// Under strict C11 glibc hides `strdup` and `M_PI`, which a Mac has, and an undeclared function's
/// pointer is cut to an `int`.
const C_STANDARD: &str = "-std=c11 -D_DEFAULT_SOURCE -Werror=implicit-function-declaration";
const CPP_STANDARD: &str = "-std=c++20";

const C_SAMPLE: (&str, &str) = ("entry.c", include_str!("samples/entry.c"));
const CPP_SAMPLE: (&str, &str) = ("plus.cpp", include_str!("samples/plus.cpp"));

#[derive(Debug, Default)]
pub struct C {
    c: Lookup<Tool>,
    cpp: Lookup<Tool>,
}

impl C {
    fn compiler(&self, for_cpp: bool) -> Result<&Tool, HostError> {
        if for_cpp {
            self.cpp.get(|| Tool::find(COMPILERS.cpp.name, COMPILERS.cpp.remedy))
        } else {
            self.c.get(find_cc)
        }
    }

    /// The files to compile one by one, and all that they read.
    fn units(&self, project: &Project) -> Result<(Vec<PathBuf>, Sources), Blame<Unfit>> {
        let read = |units: &[PathBuf]| Sources::read(&project.root, units, &project.files);
        let placed = project.files.iter().filter(|path| is_placed(path)).cloned();
        let (mut tests, mut units): (Vec<_>, Vec<_>) =
            placed.partition(|path| is_test(&project.root, path));
        let mut sources = read(&units)?;
        if !self.defines_entry(&sources) {
            // An entry called `fastest.c` may have a `main` for trying it out.
            tests.retain(|path| !is_named_test(path));
            units.append(&mut tests);
            sources = read(&units)?;
        }
        let is_compiled = |(path, _): &(&Path, &[u8])| units.iter().any(|unit| unit == path);
        let included: BTreeSet<_> = sources
            .iter()
            .filter(is_compiled)
            .flat_map(|(path, bytes)| always_included(path, bytes, &project.files))
            .collect();
        if !units.iter().all(|unit| included.contains(unit)) {
            units.retain(|unit| !included.contains(unit));
        }
        Ok((units, sources))
    }

    fn compile(
        &self,
        units: &[PathBuf],
        left_out: &[PathBuf],
        env: &mut BuildEnv,
    ) -> Result<(), Blame<Unfit>> {
        let step = |tool: &Tool, arguments| Step {
            program: tool.path.clone(),
            arguments,
            readable: tool.files(),
            ..Step::default()
        };
        let mut relative = OsString::from("-ffile-prefix-map=");
        relative.extend([env.source().as_os_str(), "=.".as_ref()]);
        let mut linking: Vec<OsString> = vec!["-o".into(), env.out().join(ARTIFACT).into()];
        for (index, unit) in units.iter().enumerate() {
            let object = env.out().join(format!("{index}.o"));
            let standard = if is_cpp(unit) { CPP_STANDARD } else { C_STANDARD };
            let mut arguments = COMMON.map(OsString::from).to_vec();
            arguments.extend(standard.split(' ').map(OsString::from));
            arguments.extend([relative.clone(), "-c".into(), unit.into()]);
            arguments.extend(["-o".into(), object.clone().into()]);
            env.run(step(self.compiler(is_cpp(unit))?, arguments))?;
            linking.push(object.into());
        }
        linking.extend(COMPILERS.linking.iter().map(OsString::from));
        let linker = self.compiler(units.iter().any(|unit| is_cpp(unit)))?;
        env.run(step(linker, linking)).map_err(|blame| match blame {
            Blame::Entry(Unfit::DoesNotCompile { summary, errors }) => {
                let compiled = what_was_compiled(units, left_out);
                env.note(&compiled);
                let summary = Label::at_most(LONGEST_LINK_SUMMARY, &summary);
                let summary = Label::new(&format!("{summary}. {compiled}"));
                Unfit::DoesNotCompile { summary, errors: format!("{errors}\n\n{compiled}") }.into()
            }
            other => other,
        })
    }
}

impl Language for C {
    fn extensions(&self) -> &'static [&'static str] {
        &["c", "cc", "cpp", "cxx"]
    }

    fn header_extensions(&self) -> &'static [&'static str] {
        &["h", "hh", "hpp", "hxx", "inc"]
    }

    fn templates(&self) -> &'static [Template] {
        TEMPLATES
    }

    fn why_no_project(&self, _: GameRef, _: &Path) -> String {
        "is no .c or .cpp file that includes joust.h; start from `joust new`".into()
    }

    /// A stray C file among a class's folders does not make them one project.
    fn is_project(&self, folder: &Path) -> bool {
        let inner = ["src", "include"].map(|name| folder.join(name));
        let folders = inner.iter().filter(|inner| !inner.is_symlink()).map(PathBuf::as_path);
        let files: Vec<_> = folders.chain([folder]).flat_map(project::files_in).collect();
        let is_code = |path: &&PathBuf| is_unit(path) || has_exact_extension(path, &["h", "hpp"]);
        files.iter().any(|path| is_unit(path))
            && files
                .iter()
                .filter(is_code)
                .take(MOST_GLANCES)
                .any(|path| project::glance(path).contains("joust"))
    }

    fn own_code(&self, root: &Path, files: &BTreeSet<PathBuf>) -> Result<Sources, Blame<Unfit>> {
        Sources::read(root, files.iter().filter(|path| is_placed(path)), files)
    }

    /// A test only refers to the table, and `joust.h` only declares it.
    fn defines_entry(&self, code: &Sources) -> bool {
        code.iter().any(|(_, bytes)| {
            let code = lexer::code_of(&String::from_utf8_lossy(bytes));
            let is_table = |word: &&str| word.starts_with("joust_") && word.ends_with("_v1");
            code.lines().any(|line| {
                let rest = lexer::words(line).find(is_table).and_then(|name| line.split_once(name));
                rest.is_some_and(|(_, rest)| {
                    matches!(rest.trim().chars().next(), None | Some('=' | '{'))
                })
            })
        })
    }

    fn recipe<'a>(
        &'a self,
        project: &Project,
        _: &BuildSettings,
    ) -> Result<Recipe<'a>, Blame<Unfit>> {
        let (units, mut sources) = self.units(project)?;
        if units.is_empty() {
            return Err(Unfit::NoProject.into());
        }
        // The compiler would take such a name for an option, or for a file of options.
        let is_odd = |path: &&PathBuf| {
            path.iter().any(|name| matches!(name.as_encoded_bytes(), [b'-' | b'@', ..]))
        };
        if let Some(path) = units.iter().find(is_odd) {
            return Err(Unfit::OddFileName(Label::of_path(path)).into());
        }
        let is_read = |path: &PathBuf| sources.iter().any(|(read, _)| read == path);
        let unread = project
            .files
            .iter()
            .filter(|path| is_unit(path) && *path != "test.c" && !is_read(path));
        let left_out: Vec<_> = unread.cloned().collect();
        for (name, text) in HEADERS {
            let is_found =
                |path: &Path| INCLUDE_FOLDERS.iter().any(|top| path == Path::new(top).join(name));
            if !sources.iter().any(|(path, _)| is_found(path)) {
                // No hidden file of the project is ever copied, so this folder is free.
                sources.add(Path::new(".joust").join(name), text.into());
            }
        }

        let has_c = units.iter().any(|unit| !is_cpp(unit));
        let has_cpp = units.iter().any(|unit| is_cpp(unit));
        let mut versions = Vec::new();
        if has_c {
            versions.push(self.compiler(false)?.version.as_str());
        }
        if has_cpp {
            versions.push(&self.compiler(true)?.version);
        }
        Ok(Recipe {
            sources,
            toolchain: format!("{} for {}", versions.join(" and "), std::env::consts::ARCH),
            options: [&COMMON[..], &[C_STANDARD, CPP_STANDARD], COMPILERS.linking]
                .concat()
                .join(" "),
            artifact: ARTIFACT,
            is_whole: native::is_whole,
            sample: match (has_c, has_cpp) {
                (_, false) => &[C_SAMPLE],
                (false, true) => &[CPP_SAMPLE],
                (true, true) => &[C_SAMPLE, CPP_SAMPLE],
            },
            compile: Box::new(move |env| self.compile(&units, &left_out, env)),
        })
    }

    fn compilers(&self) -> Vec<Compiler> {
        let version = |for_cpp| self.compiler(for_cpp).map(|tool| tool.version.clone());
        vec![Compiler::new("C", version(false)), Compiler::new("C++", version(true))]
    }
}

/// The C compiler, which is also what links Rust.
pub fn find_cc() -> Result<Tool, String> {
    Tool::find(COMPILERS.c.name, COMPILERS.c.remedy)
}

fn is_cpp(path: &Path) -> bool {
    has_exact_extension(path, CPP_EXTENSIONS)
}

fn is_unit(path: &Path) -> bool {
    is_cpp(path) || has_exact_extension(path, &["c"])
}

fn is_placed(path: &Path) -> bool {
    is_unit(path) && (path.iter().count() == 1 || path.starts_with("src"))
}

/// Whether "test" is a word of the file's name, as it is not in `fastest.c`.
fn is_named_test(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.split(|letter: char| !letter.is_ascii_lowercase()).any(|word| word.starts_with("test"))
}

/// The starter's `test.c`, or another program with "test" in its name. A file that is named as a
/// test need only speak of a `main`.
fn is_test(root: &Path, path: &Path) -> bool {
    let has_main = || {
        let text = project::glance(&root.join(path));
        if is_named_test(path) { text } else { lexer::code_of(&text) }.contains(" main(")
    };
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    path == "test.c" || (name.contains("test") && has_main())
}

/// The project's files that the one at `path` includes outside any `#if`.
fn always_included(path: &Path, bytes: &[u8], files: &BTreeSet<PathBuf>) -> Vec<PathBuf> {
    let text = String::from_utf8_lossy(bytes);
    let (mut included, mut depth) = (Vec::new(), 0_usize);
    for (line, code) in text.lines().zip(lexer::code_of(&text).lines()) {
        let directive = code.split_once('#').and_then(|(_, rest)| lexer::words(rest).next());
        match (directive, line.split('"').nth(1)) {
            (Some("if" | "ifdef" | "ifndef"), _) => depth += 1,
            (Some("endif"), _) => depth = depth.saturating_sub(1),
            (Some("include"), Some(name)) if depth == 0 => {
                let folders = path.parent().into_iter().chain(INCLUDE_FOLDERS.map(Path::new));
                let mut paths = folders.map(|folder| without_dots(&folder.join(name)));
                included.extend(paths.find(|path| files.contains(path)));
            }
            _ => {}
        }
    }
    included
}

fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if plain.pop() => {}
            part => plain.push(part),
        }
    }
    plain
}

/// What a linker's error lacks: that a function's file may not have been compiled at all.
fn what_was_compiled(units: &[PathBuf], left_out: &[PathBuf]) -> String {
    let list = |paths: &[PathBuf]| {
        let names: Vec<_> = paths.iter().map(|path| path.to_string_lossy()).collect();
        Label::new(&names.join(", "))
    };
    if left_out.is_empty() {
        return format!("Joust compiled {}", list(units));
    }
    format!(
        "Joust compiled {}, and not {}: a source belongs at the top or under src, and has no main",
        list(units),
        list(left_out)
    )
}
