//! Makes sure that the `joust` in a zip will start on Gradescope's Ubuntu 22.04.

use std::fs;
use std::path::Path;

use object::Endianness;
use object::elf::{EM_X86_64, FileHeader64};
use object::read::elf::{FileHeader, ProgramHeader};

use super::settings::FORMAT;
use crate::support::files::{FileError, InFile};

const LOADER: &[u8] = b"/lib64/ld-linux-x86-64.so.2";
const NEWEST_GLIBC: [u32; 2] = [2, 35];
const LARGEST: u64 = 1 << 30;

/// The bytes of a Joust that runs there, or why this one does not.
pub fn read_program(path: &Path) -> Result<Vec<u8>, FileError> {
    let metadata = fs::metadata(path).in_file(path)?;
    if !metadata.is_file() || metadata.len() > LARGEST {
        return Err(FileError::new(path, "this is not a joust program"));
    }
    let bytes = fs::read(path).in_file(path)?;
    if let Err(why) = check(&bytes) {
        let cause = format!(
            "it would not start on Gradescope, which has x86-64 Ubuntu 22.04 with glibc 2.35: {why}. \
             Build Joust on Ubuntu 22.04 or Debian 12, for example in a container, and name that \
             program with --binary"
        );
        return Err(FileError::new(path, cause));
    }
    // The name of the settings' format is in every Joust that can read them.
    if !String::from_utf8_lossy(&bytes).contains(FORMAT.name) {
        return Err(FileError::new(path, "this is not a Joust that has `joust autograder`"));
    }
    Ok(bytes)
}

fn check(bytes: &[u8]) -> Result<(), String> {
    let damaged = |_| "it is cut short or damaged".to_owned();
    let header = FileHeader64::<Endianness>::parse(bytes).map_err(|_| "it is no Linux program")?;
    let endian = header.endian().map_err(damaged)?;
    if header.e_machine(endian) != EM_X86_64 {
        return Err("it is for another processor".into());
    }
    let segments = header.program_headers(endian, bytes).map_err(damaged)?;
    let loader = segments.iter().find_map(|segment| segment.interpreter(endian, bytes).ok()?);
    if loader != Some(LOADER) {
        return Err("it does not use the usual loader of glibc".into());
    }
    let sections = header.sections(endian, bytes).map_err(damaged)?;
    let needs = sections.gnu_verneed(endian, bytes).map_err(damaged)?;
    let (mut libraries, names) = needs.ok_or("it does not say which glibc it needs")?;
    let names = sections.strings(endian, bytes, names).map_err(damaged)?;
    while let Some((_, mut versions)) = libraries.next().map_err(damaged)? {
        while let Some(version) = versions.next().map_err(damaged)? {
            let version = String::from_utf8_lossy(version.name(endian, names).map_err(damaged)?);
            if is_too_new(&version) {
                return Err(format!("it needs {}", version.escape_debug()));
            }
        }
    }
    Ok(())
}

/// The versions without a number, such as `GLIBC_ABI_DT_RELR`, all came later.
fn is_too_new(version: &str) -> bool {
    let Some(numbers) = version.strip_prefix("GLIBC_") else { return false };
    let numbers: Result<Vec<u32>, _> = numbers.split('.').take(2).map(str::parse).collect();
    !numbers.is_ok_and(|numbers| numbers[..] <= NEWEST_GLIBC[..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_are_compared_by_their_numbers() {
        for old in ["GLIBC_2.2.5", "GLIBC_2.9", "GLIBC_2.35", "GCC_4.2.0"] {
            assert!(!is_too_new(old), "{old}");
        }
        for new in ["GLIBC_2.36", "GLIBC_2.100", "GLIBC_3.0", "GLIBC_ABI_DT_RELR"] {
            assert!(is_too_new(new), "{new}");
        }
    }
}
