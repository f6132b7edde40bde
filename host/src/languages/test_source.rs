//! The source code around a test's statements, in each language.

use crate::model::{GameRef, Participant, SourceLanguage};

/// The entry, as a test names it.
#[derive(Debug)]
pub struct Subject {
    language: SourceLanguage,
    /// Its package or module, or nothing.
    home: String,
    /// Its type, class or function.
    pub name: String,
}

impl Subject {
    /// The one that played, if that was in this language, and otherwise the starter's.
    pub fn of(game: GameRef, played: &Participant, language: SourceLanguage) -> Self {
        // A replay may come from anyone, and this goes into code.
        let is_name =
            |class: &&str| class.chars().all(|c| c.is_alphanumeric() || "._$".contains(c));
        let class = played.class.as_deref().filter(is_name);
        let own = class.filter(|_| played.language == Some(language)).map(String::from);
        let whole = own.or_else(|| starter(game, language)).unwrap_or_else(|| "Strategy".into());
        let (home, name) = whole.rsplit_once('.').unwrap_or(("", &whole));
        Self { language, home: home.into(), name: name.replace('$', ".") }
    }

    /// A test called `test`, from a game's imports and statements. `origin` is one line.
    pub fn test(&self, test: &str, origin: &str, body: &str) -> String {
        let Self { home, name, .. } = self;
        let (imports, statements) = body.split_once("\n\n").unwrap_or(("", body));
        let test = test.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        // Java reads an escape even in a comment.
        let origin = origin.replace('\\', "/");
        match self.language {
            SourceLanguage::Rust => format!(
                "\n// {origin} `{name}` is your entry's type.\n#[test]\nfn {test}() {{\n{}}}\n",
                indented(body, 4)
            ),
            SourceLanguage::Java => {
                let package =
                    if home.is_empty() { String::new() } else { format!("package {home};\n\n") };
                format!(
                    "// {origin} Save this as ReplayTest.java, beside your other tests.\n{package}\
                     import static org.junit.Assert.*;\n\n{imports}\nimport org.junit.Test;\n\n\
                     public class ReplayTest {{\n\n    @Test\n    public void {test}() {{\n{}    }}\n}}\n",
                    indented(statements, 8)
                )
            }
            SourceLanguage::Python => {
                let subject = if home.is_empty() {
                    format!(
                        "import {name}\n\n{name} = [*filter(callable, vars({name}).values())][-1]"
                    )
                } else {
                    format!("from {home} import {name}")
                };
                format!(
                    "# {origin}\nimport unittest\n{imports}\n{subject}\n\n\n\
                     class Test_{test}(unittest.TestCase):\n    def test(self) -> None:\n{}",
                    indented(statements, 8)
                )
            }
        }
    }
}

/// What plays in the project that `joust new` writes.
fn starter(game: GameRef, language: SourceLanguage) -> Option<String> {
    match language {
        SourceLanguage::Rust => None,
        SourceLanguage::Java => {
            let kit = game.java.as_ref()?;
            let path = kit.starter[0].0.strip_suffix(".java")?;
            Some(path[path.find(kit.package)?..].replace('/', "."))
        }
        SourceLanguage::Python => {
            let kit = game.python.as_ref()?;
            let name = if kit.bases.is_empty() { "agent" } else { "Strategy" };
            Some(format!("{}.{name}", kit.starter[0].0.strip_suffix(".py")?))
        }
    }
}

fn indented(code: &str, spaces: usize) -> String {
    let line = |line: &str| format!("{:spaces$}{line}", "").trim_end().to_owned() + "\n";
    code.lines().map(line).collect()
}
