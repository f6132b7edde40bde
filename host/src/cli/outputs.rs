//! Checks the files that a command will write, before it does any work.

use std::path::{self, Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::Args;

use crate::entry::Parameters;
use crate::entry::manifest::{self, Manifest};
use crate::games::versioned::Format;
use crate::languages::{is_artifact, is_code};
use crate::report::csv::{self, Dialect};
use crate::store::{RunLog, replay_file};
use crate::support::files::{self, FileError};
use crate::web;

/// The files that a command reads, or has claimed for writing, and the folders that it will make.
#[derive(Default)]
pub struct Outputs {
    inputs: Vec<PathBuf>,
    claimed: Vec<PathBuf>,
    new_folders: Vec<PathBuf>,
}

impl Outputs {
    /// For a command that reads these files, of which an entry may have parameters.
    pub fn sparing<'a>(inputs: impl IntoIterator<Item = &'a Path>) -> Self {
        let file = |input: &Path| Parameters::split(input).map_or(input.into(), |(file, _)| file);
        Self { inputs: inputs.into_iter().map(file).collect(), ..Self::default() }
    }

    /// Notes a folder that will be there by the time that files are written.
    pub fn will_make(&mut self, folder: &Path) {
        self.new_folders.extend(path::absolute(folder));
    }

    /// Notes the folder in which a run will be stored.
    pub fn will_store_run(&mut self, folder: &Path) {
        self.will_make(folder);
        self.claimed.extend(RunLog::files_in(folder));
    }

    /// Notes a file that a store of the command's keeps.
    pub fn will_store(&mut self, path: PathBuf) {
        self.claimed.push(path);
    }

    /// Fails unless the file can be written, and nothing would be lost by that.
    pub fn claim(&mut self, path: &Path) -> Result<()> {
        self.check_harmless(path)?;
        let absolute = path::absolute(path)?;
        ensure!(
            !self.new_folders.contains(&absolute),
            "{}: cannot write it: it is a folder",
            path.display()
        );
        let folder = absolute.parent().map(Path::to_owned).unwrap_or_default();
        if folder.exists() || !self.new_folders.iter().any(|new| new.starts_with(&folder)) {
            files::check_writable(path)?;
        }
        self.claimed.push(path.into());
        Ok(())
    }

    /// Fails if writing the file would destroy an input, something stored or another output, or if
    /// what is in its place cannot be replaced.
    pub fn check_harmless(&self, path: &Path) -> Result<()> {
        let is_among =
            |others: &[PathBuf]| others.iter().any(|other| files::are_one_file(path, other));
        let name = path.display();
        ensure!(!RunLog::is_at(path), "{name}: a run is stored in this file; write to another");
        ensure!(
            !(path.ends_with(manifest::FILE_NAME) && Manifest::marks(&path.with_file_name(""))),
            "{name}: this is the manifest of a collection; write to another file"
        );
        ensure!(
            !(path.exists() && is_among(&self.inputs)),
            "{name}: this command reads that file, and would destroy it; write to another"
        );
        ensure!(
            !is_among(&self.claimed),
            "{name}: this command writes something else to that file; choose another"
        );
        if let Some(what) = worth_keeping(path) {
            bail!("{name}: this is {what}, and the command would destroy it; write to another");
        }
        if path.symlink_metadata().is_ok() {
            files::check_writable(path)?;
        }
        Ok(())
    }
}

/// What the file is, if it is of a kind that no output takes the place of.
fn worth_keeping(path: &Path) -> Option<String> {
    let path = dunce::canonicalize(path).ok().filter(|path| path.is_file())?;
    if is_artifact(&path) {
        Some("a compiled entry".into())
    } else if is_code(&path) || files::has_extension(&path, &["toml"]) || path.ends_with("Makefile")
    {
        Some("a source file".into())
    } else if web::is_site_page(&path) {
        Some("a page of a site".into())
    } else {
        let format = Format::name_at(&path).filter(|name| name != replay_file::FORMAT.name)?;
        Some(format!("a {format} file"))
    }
}

/// The flags of every command that can write its table as CSV.
#[derive(Debug, Args)]
pub struct CsvOptions {
    /// Also write the results as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write --csv so that Excel keeps accents, and every digit of ids and seeds
    #[arg(long, requires = "csv")]
    excel: bool,
}

impl CsvOptions {
    /// The file, if one was asked for.
    pub fn path(&self) -> Option<&Path> {
        self.csv.as_deref()
    }

    /// Fails if the file could not be written, or should not be.
    pub fn claim(&self, outputs: &mut Outputs) -> Result<()> {
        let Some(path) = &self.csv else { return Ok(()) };
        outputs.claim(path)
    }

    /// Writes the file, if that was asked for.
    pub fn save(&self, rows: impl FnOnce() -> Vec<Vec<String>>) -> Result<(), FileError> {
        let Some(path) = &self.csv else { return Ok(()) };
        csv::save(path, rows(), self.dialect())
    }

    /// Who the file is for.
    pub fn dialect(&self) -> Dialect {
        if self.excel { Dialect::Excel } else { Dialect::Plain }
    }
}
