//! What a Java source says of itself, read without a compiler.

use std::path::Path;

use crate::build::lexer;
use crate::games;
use crate::model::JavaKit;

/// A source's package, imports and parents.
#[derive(Debug, Default)]
pub struct Header {
    /// Empty if it has no package line.
    pub package: String,
    imports: Vec<String>,
    /// The simple names that its classes extend or implement.
    parents: Vec<String>,
}

/// The root packages of all courses, of this year and earlier ones.
pub fn course_packages() -> impl Iterator<Item = &'static str> {
    kits().flat_map(|kit| kit.earlier_packages.iter().copied().chain([kit.package]))
}

fn kits() -> impl Iterator<Item = &'static JavaKit> {
    games::kinds().filter_map(|game| game.java.as_ref())
}

impl Header {
    /// Reads a text, which need not compile.
    pub fn of(text: &str) -> Self {
        let (code, mut header) = (lexer::code_of(text), Self::default());
        for statement in code.split([';', '{']) {
            let mut words = lexer::words(statement).filter(|&word| word != "static");
            while let Some(word) = words.next() {
                match word {
                    "package" if header.package.is_empty() => header.package.extend(words.next()),
                    "import" => header.imports.extend(words.next().map(String::from)),
                    "extends" | "implements" => {
                        let names = words.by_ref().filter_map(|name| name.rsplit('.').next());
                        header.parents.extend(names.map(String::from));
                    }
                    _ => {}
                }
            }
        }
        header
    }

    /// The root package of the course that it is written for: the one that it is in, or else imports.
    pub fn course(&self) -> Option<&'static str> {
        let mut roots = [&self.package]
            .into_iter()
            .chain(&self.imports)
            .filter_map(|name| name.split('.').next());
        roots.find_map(|root| course_packages().find(|&package| package == root))
    }

    /// Whether its package ends with these folders, however they are cased.
    pub fn fits(&self, folders: &Path) -> bool {
        let dotted: String =
            folders.iter().flat_map(|name| [".".into(), name.to_string_lossy()]).collect();
        format!(".{}", self.package).to_lowercase().ends_with(&dotted.to_lowercase())
    }

    /// Whether the file at `path` has a player of its author's own, outside a test.
    pub fn defines_entry(&self, path: &Path) -> bool {
        let is_own = |kit: &JavaKit| {
            self.parents.iter().any(|parent| kit.bases.contains(&parent.as_str()))
                && !kit.players.iter().any(|player| path.file_stem() == Some(player.as_ref()))
        };
        let is_test = |name: &String| name.starts_with("org.junit.") && name.ends_with("Test");
        kits().any(is_own) && !self.imports.iter().any(is_test)
    }
}
