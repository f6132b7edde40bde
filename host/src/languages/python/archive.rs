//! A built entry: a zip of the student's files, with their bytecode and a manifest under `.joust`.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read, Write};

use serde::{Deserialize, Serialize};
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipArchive, ZipWriter};

use crate::build::LARGEST_ARTIFACT;
use crate::languages::Purpose;
use crate::model::Unfit;
use crate::support::text::Label;

const MANIFEST: &str = ".joust/manifest.json";
const BYTECODE: &str = ".joust/bytecode/";
const VERSION: u32 = 1;
const MOST_FILES: usize = 20_000;

/// Files by their paths, with `/` between the parts.
pub type Files = BTreeMap<String, Vec<u8>>;

#[derive(Debug, Serialize, Deserialize)]
pub struct Manifest {
    version: u32,
    /// The game's base classes when it was built, which tell one game's entries from another's.
    pub bases: Vec<String>,
    /// The major and minor version of the Python whose bytecode it has.
    pub python: [u32; 2],
    competition: Choice,
    assignment: Choice,
}

/// What plays for one purpose.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choice {
    pub file: String,
    /// A class or a function of that file, or nothing for the last that it defines.
    pub member: String,
    /// The modules of the library that the entry names.
    pub imports: Vec<String>,
}

impl Manifest {
    pub fn new(bases: &[&str], python: [u32; 2], [competition, assignment]: [Choice; 2]) -> Self {
        let bases = bases.iter().map(ToString::to_string).collect();
        Self { version: VERSION, bases, python, competition, assignment }
    }

    pub fn choice(&self, purpose: Purpose) -> &Choice {
        match purpose {
            Purpose::Competition => &self.competition,
            Purpose::Assignment => &self.assignment,
        }
    }
}

#[derive(Debug, Default)]
pub struct Archive {
    /// One that a student made has none.
    pub manifest: Option<Manifest>,
    pub files: Files,
    pub bytecode: Files,
}

impl Archive {
    pub fn read(bytes: &[u8]) -> Result<Self, Unfit> {
        let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(|_| Unfit::Damaged)?;
        let too_much = |limit: String| Unfit::HugeProject(Label::new(&limit));
        if zip.len() > MOST_FILES {
            return Err(too_much(format!("{MOST_FILES} files")));
        }
        let (mut archive, mut room) = (Self::default(), 2 * LARGEST_ARTIFACT);
        for index in 0..zip.len() {
            let mut file = zip.by_index(index).map_err(|_| Unfit::Damaged)?;
            let path = file.name().map_err(|_| Unfit::Damaged)?.to_string();
            let mut contents = Vec::new();
            (&mut file).take(room + 1).read_to_end(&mut contents).map_err(|_| Unfit::Damaged)?;
            room = room.checked_sub(contents.len() as u64).ok_or_else(|| {
                too_much(format!("{} MiB, unpacked", (2 * LARGEST_ARTIFACT) >> 20))
            })?;
            if path == MANIFEST {
                archive.manifest = Some(manifest(&contents)?);
            } else if let Some(source) = path.strip_prefix(BYTECODE) {
                archive.bytecode.insert(source.into(), contents);
            } else if path.split('/').all(is_plain_name) {
                archive.files.insert(path, contents);
            }
        }
        Ok(archive)
    }

    /// The same files always give the same bytes.
    pub fn write(&self) -> io::Result<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let options = SimpleFileOptions::default().last_modified_time(DateTime::default());
        let manifest = serde_json::to_vec_pretty(&self.manifest)?;
        let own = self.files.iter().map(|(path, contents)| (path.clone(), contents));
        let bytecode = self.bytecode.iter().map(|(path, code)| (format!("{BYTECODE}{path}"), code));
        for (path, contents) in own.chain(bytecode).chain([(MANIFEST.into(), &manifest)]) {
            zip.start_file(path, options)?;
            zip.write_all(contents)?;
        }
        Ok(zip.finish()?.into_inner())
    }

    /// What `own_files.py` reads: for each file its lengths, path, contents and bytecode. What plays
    /// comes first, as a file without a path.
    pub fn bundle(&self, choice: &Choice) -> Vec<u8> {
        let code_of = |path| self.bytecode.get(path).map_or(&[][..], Vec::as_slice);
        let files = self.files.iter().map(|(path, text)| [path.as_bytes(), text, code_of(path)]);
        let mut bundle = Vec::new();
        for parts in
            [[&[], choice.file.as_bytes(), choice.member.as_bytes()]].into_iter().chain(files)
        {
            bundle.extend(parts.map(|part| (part.len() as u32).to_le_bytes()).as_flattened());
            bundle.extend(parts.concat());
        }
        bundle
    }
}

/// Whether a part of a path leads neither out of its folder nor into a hidden one, on any system.
fn is_plain_name(name: &str) -> bool {
    (1..=255).contains(&name.len()) && !name.starts_with('.') && !name.contains(['\\', ':', '\0'])
}

fn manifest(json: &[u8]) -> Result<Manifest, Unfit> {
    #[derive(Deserialize)]
    struct Stamp {
        version: u32,
    }
    let Stamp { version } = serde_json::from_slice(json).map_err(|_| Unfit::Damaged)?;
    if version > VERSION {
        let why = "it was built by a newer Joust; use that, or hand in the source";
        return Err(Unfit::Refused(Label::new(why)));
    }
    serde_json::from_slice(json).map_err(|_| Unfit::Damaged)
}
