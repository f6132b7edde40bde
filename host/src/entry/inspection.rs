//! What can be told about a library without running any of it.

use std::ffi::CStr;
use std::fs::{self, File};
use std::io::Read;
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use abi_stable::library::ROOT_MODULE_LOADER_NAME;
use joust_plugin_api::abi::{ABI_VERSION, Table};
use object::read::elf::{Dyn, ElfFile64, FileHeader, ProgramHeader, SectionHeader, Sym};
use object::{Endianness, Object, ObjectKind, elf};

use crate::games::Game;
use crate::model::{Revision, Unfit};
use crate::os::SYSTEM_LIBRARIES;
use crate::support::digest::Digest;
use crate::support::text::Label;

/// The size in bytes beyond which a library is rejected.
pub const LARGEST_LIBRARY: u64 = 64 << 20;

/// A library that looks like an entry for the game.
#[derive(Debug)]
pub struct Library {
    /// The file's contents, read once.
    pub bytes: Vec<u8>,
    /// The system libraries that it depends on.
    pub needs: Vec<String>,
}

impl Library {
    /// Reads and checks the file. Whoever put a link in a folder could point it at a rival's entry,
    /// so one is followed only if `follow_link`.
    pub fn read<G: Game>(path: &Path, follow_link: bool) -> Result<Self, Unfit> {
        let bytes = read_regular_file(path, follow_link)?;
        let needs = match bytes.as_slice() {
            [0x7f, b'E', b'L', b'F', ..] if cfg!(target_vendor = "apple") => {
                Err(other_system("Linux"))
            }
            [0x7f, b'E', b'L', b'F', ..] => inspect_elf(&bytes, G::Table::GAME),
            // There, loading it in a worker is the only check.
            _ if cfg!(target_vendor = "apple") => Ok(Vec::new()),
            [0xcf | 0xce, 0xfa, 0xed, 0xfe, ..] | [0xca, 0xfe, 0xba, 0xbe, ..] => {
                Err(other_system("macOS"))
            }
            [b'M', b'Z', ..] => Err(other_system("Windows")),
            start if elf::ELFMAG.starts_with(start) => Err(Unfit::Damaged),
            _ => Err(Unfit::NotALibrary),
        }?;
        Ok(Self { bytes, needs })
    }

    /// The hash by which a run knows whether the entry has changed.
    pub fn revision(&self) -> Revision {
        Revision::new(&Digest::of([&self.bytes]).hex(32))
    }
}

fn other_system(name: &str) -> Unfit {
    Unfit::OtherSystem(Label::new(name))
}

fn read_regular_file(path: &Path, follow_link: bool) -> Result<Vec<u8>, Unfit> {
    if !follow_link && fs::symlink_metadata(path)?.is_symlink() {
        return Err(Unfit::Link);
    }
    if !fs::metadata(path)?.is_file() {
        return Err(Unfit::NotAFile);
    }
    // The flags hold even if the file has been swapped for a pipe or a link since.
    let flags = libc::O_NONBLOCK | if follow_link { 0 } else { libc::O_NOFOLLOW };
    let file = File::options().read(true).custom_flags(flags).open(path)?;
    let mut bytes = Vec::new();
    if file.metadata()?.len() > LARGEST_LIBRARY
        || file.take(LARGEST_LIBRARY + 1).read_to_end(&mut bytes)? as u64 > LARGEST_LIBRARY
    {
        return Err(Unfit::TooLarge(LARGEST_LIBRARY >> 20));
    }
    Ok(bytes)
}

/// Gives the libraries that it needs.
fn inspect_elf(bytes: &[u8], game: &str) -> Result<Vec<String>, Unfit> {
    check_architecture(bytes)?;
    let file = ElfFile64::<Endianness>::parse(bytes).map_err(|_| Unfit::Damaged)?;
    let endian = file.endian();
    if file.kind() != ObjectKind::Dynamic {
        return Err(Unfit::NotALibrary);
    }
    if file.elf_program_headers().iter().any(|segment| segment.data(endian, bytes).is_err()) {
        return Err(Unfit::Damaged);
    }
    let sections = file.elf_section_table();
    let (dynamic, strings) =
        sections.dynamic(endian, bytes).ok().flatten().ok_or(Unfit::Damaged)?;
    let strings = sections
        .section(strings)
        .and_then(|section| section.data(endian, bytes))
        .map_err(|_| Unfit::Damaged)?;
    let defined =
        file.elf_dynamic_symbol_table().iter().filter(|symbol| !symbol.is_undefined(endian));
    check_exports(
        defined.filter_map(|symbol| short_string(strings, symbol.st_name(endian).into())),
        game,
    )?;

    let mut needs = Vec::new();
    for needed in dynamic.iter().filter(|entry| entry.d_tag(endian) == elf::DT_NEEDED) {
        let name = short_string(strings, needed.d_val(endian)).ok_or(Unfit::Damaged)?.to_owned();
        if name.starts_with("ld-linux") || needs.contains(&name) {
            continue;
        }
        if !SYSTEM_LIBRARIES.contains(&name.as_str()) {
            return Err(Unfit::Dependency(Label::name(&name)));
        }
        needs.push(name);
    }
    Ok(needs)
}

/// The string at `offset` of a table. A file could point a million symbols at one endless name, so a long one is none.
fn short_string(strings: &[u8], offset: u64) -> Option<&str> {
    let rest = strings.get(offset.try_into().ok()?..)?;
    CStr::from_bytes_until_nul(&rest[..rest.len().min(256)]).ok()?.to_str().ok()
}

fn check_architecture(bytes: &[u8]) -> Result<(), Unfit> {
    const CLASS: usize = 4;
    if bytes.get(CLASS) == Some(&1) {
        return Err(other_system("a 32-bit processor"));
    }
    let header = elf::FileHeader64::<Endianness>::parse(bytes).map_err(|_| Unfit::Damaged)?;
    let architecture = match header.e_machine(header.endian().map_err(|_| Unfit::Damaged)?) {
        elf::EM_X86_64 => "x86_64",
        elf::EM_AARCH64 => "aarch64",
        elf::EM_RISCV => "riscv64",
        elf::EM_PPC64 => "powerpc64",
        _ => "another architecture",
    };
    if architecture == std::env::consts::ARCH { Ok(()) } else { Err(other_system(architecture)) }
}

/// A C entry's symbol names its game and its version. A Rust entry's are checked once it is loaded.
fn check_exports<'a>(symbols: impl Iterator<Item = &'a str>, game: &str) -> Result<(), Unfit> {
    let mut nearest = Unfit::NoEntry;
    for symbol in symbols {
        let table = symbol.strip_prefix("joust_").and_then(|rest| rest.rsplit_once("_v"));
        match table.and_then(|(named, version)| Some((named, version.parse().ok()?))) {
            None if symbol == ROOT_MODULE_LOADER_NAME => return Ok(()),
            None => {}
            Some((named, ABI_VERSION)) if named == game => return Ok(()),
            Some((named, version)) if named == game => nearest = Unfit::OtherAbi(version),
            Some((named, _)) => nearest = Unfit::OtherGame(Label::name(named)),
        }
    }
    Err(nearest)
}
