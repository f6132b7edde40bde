//! C and C++: each source file at the top or under `src`, with the flags of the starter's Makefile.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::project::{self, Project, has_exact_extension};
use super::tools::{Lookup, Tool};
use super::workshop::{Step, Workshop};
use super::{Builder, Compiler, Language, Recipe, Sources, Stop};
use crate::model::{HostError, Unfit};
use crate::support::text::Label;

/// The headers of the C interface, by name.
pub const HEADERS: [(&str, &str); 2] = [
    ("joust.h", include_str!("../../kit/templates/c/joust.h")),
    ("joust_abi.h", include_str!("../../kit/templates/c/joust_abi.h")),
];

const CPP_EXTENSIONS: &[&str] = &["cpp", "cc", "cxx"];
/// How many files are searched for a sign of Joust.
const MOST_GLANCES: usize = 200;
const ARTIFACT: &str = "entry.so";
const COMMON: [&str; 8] =
    ["-O2", "-g", "-fPIC", "-fvisibility=hidden", "-I.", "-Iinclude", "-Isrc", "-I.joust"];
/// Under strict C11 glibc hides `strdup` and `M_PI`, which a Mac has, and an undeclared function's
/// pointer is cut to an `int`.
const C_STANDARD: &str = "-std=c11 -D_DEFAULT_SOURCE -Werror=implicit-function-declaration";
const CPP_STANDARD: &str = "-std=c++20";
/// A missing function is then the linker's error, with its line. Apple's linker needs no telling.
const LINKING: &[&str] = if cfg!(target_os = "macos") {
    &["-shared", "-lm"]
} else {
    &["-shared", "-lm", "-Wl,-z,defs"]
};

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
            let remedy = "install a C++ compiler (apt install g++, dnf install gcc-c++, or xcode-select --install)";
            self.cpp.get(|| Tool::find("c++", remedy))
        } else {
            self.c.get(find_cc)
        }
    }

    fn compile(&self, units: &[PathBuf], workshop: &mut Workshop) -> Result<(), Stop> {
        let step = |tool: &Tool, arguments| Step {
            program: tool.path.clone(),
            arguments,
            readable: tool.files(),
            ..Step::default()
        };
        let mut relative = OsString::from("-ffile-prefix-map=");
        relative.extend([workshop.source().as_os_str(), "=.".as_ref()]);
        let mut linking: Vec<OsString> = vec!["-o".into(), workshop.out().join(ARTIFACT).into()];
        for (index, unit) in units.iter().enumerate() {
            let object = workshop.out().join(format!("{index}.o"));
            let standard = if is_cpp(unit) { CPP_STANDARD } else { C_STANDARD };
            let mut arguments = COMMON.map(OsString::from).to_vec();
            arguments.extend(standard.split(' ').map(OsString::from));
            arguments.extend([relative.clone(), "-c".into(), unit.into()]);
            arguments.extend(["-o".into(), object.clone().into()]);
            workshop.run(step(self.compiler(is_cpp(unit))?, arguments))?;
            linking.push(object.into());
        }
        linking.extend(LINKING.iter().map(OsString::from));
        workshop.run(step(self.compiler(units.iter().any(|unit| is_cpp(unit)))?, linking))
    }
}

impl Language for C {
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

    fn recipe<'a>(&'a self, project: &Project, _: &Builder) -> Result<Recipe<'a>, Stop> {
        let is_compiled = |path: &&PathBuf| {
            let is_placed = path.iter().count() == 1 || path.starts_with("src");
            is_placed && is_unit(path) && !is_test(&project.root, path)
        };
        let units: Vec<_> = project.files.iter().filter(is_compiled).cloned().collect();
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
        let mut sources = Sources::read(&project.root, &units, &project.files)?;
        for (name, text) in HEADERS {
            let is_found = |path: &Path| {
                ["", "include", "src"].iter().any(|top| path == Path::new(top).join(name))
            };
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
            options: [&COMMON[..], &[C_STANDARD, CPP_STANDARD], LINKING].concat().join(" "),
            artifact: ARTIFACT,
            sample: match (has_c, has_cpp) {
                (_, false) => &[C_SAMPLE],
                (false, true) => &[CPP_SAMPLE],
                (true, true) => &[C_SAMPLE, CPP_SAMPLE],
            },
            compile: Box::new(move |workshop| self.compile(&units, workshop)),
        })
    }

    fn compilers(&self) -> Vec<Compiler> {
        let version = |for_cpp| self.compiler(for_cpp).map(|tool| tool.version.clone());
        vec![Compiler::new("C", version(false)), Compiler::new("C++", version(true))]
    }
}

/// The C compiler, which is also what links Rust.
pub fn find_cc() -> Result<Tool, String> {
    let remedy = "install a C compiler (apt install build-essential, dnf install gcc, or xcode-select --install)";
    Tool::find("cc", remedy)
}

fn is_cpp(path: &Path) -> bool {
    has_exact_extension(path, CPP_EXTENSIONS)
}

fn is_unit(path: &Path) -> bool {
    is_cpp(path) || has_exact_extension(path, &["c"])
}

/// The starter's `test.c`, or another program with "test" in its name.
fn is_test(root: &Path, path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    path == "test.c"
        || (name.contains("test") && project::glance(&root.join(path)).contains(" main("))
}
