//! Reads a shared library as the loader does: by its program headers, without running any of it.

use std::ffi::CStr;

use object::Endianness;
use object::elf::{self, FileHeader64};
use object::read::elf::{Dyn, FileHeader, ProgramHeader};

/// A file could point a million entries at one endless name, so a longer one is damage.
const LONGEST_NAME: usize = 256;

/// Why some bytes are no library for this machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NotLoadable {
    /// They are something else altogether.
    NotALibrary,
    /// They are cut short, or contradict themselves.
    Damaged,
    /// They are for this other system or processor.
    BuiltFor(&'static str),
}

/// What a library tells the loader.
#[derive(Debug)]
pub struct Linkage<'a> {
    /// The libraries that it depends on.
    pub needs: Vec<&'a str>,
    bytes: &'a [u8],
    strings: &'a [u8],
    /// Where its table of symbols starts.
    symbols: Option<usize>,
}

impl<'a> Linkage<'a> {
    /// Reads a library. It is `None` on macOS and Windows, where loading it is the only check.
    pub fn of(bytes: &'a [u8]) -> Result<Option<Self>, NotLoadable> {
        let on_macos = cfg!(target_vendor = "apple");
        match bytes {
            [0x7f, b'E', b'L', b'F', ..] if on_macos || cfg!(windows) => {
                Err(NotLoadable::BuiltFor("Linux"))
            }
            [0x7f, b'E', b'L', b'F', 1, ..] => Err(NotLoadable::BuiltFor("a 32-bit processor")),
            [0x7f, b'E', b'L', b'F', ..] => Self::of_elf(bytes).map(Some),
            [b'M', b'Z', ..] if cfg!(windows) => Ok(None),
            [b'M', b'Z', ..] => Err(NotLoadable::BuiltFor("Windows")),
            _ if on_macos => Ok(None),
            [0xcf | 0xce, 0xfa, 0xed, 0xfe, ..] | [0xca, 0xfe, 0xba, 0xbe, ..] => {
                Err(NotLoadable::BuiltFor("macOS"))
            }
            start if elf::ELFMAG.starts_with(start) => Err(NotLoadable::Damaged),
            _ => Err(NotLoadable::NotALibrary),
        }
    }

    /// The names of the symbols that it defines or uses. A name that is the end of another is
    /// stored, and so listed, only as that other.
    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        self.strings.split(|&byte| byte == 0).filter_map(|name| str::from_utf8(name).ok())
    }

    /// The library with a null pointer in place of a function that it imports, unless its table is odd.
    /// The symbol becomes a weak one whose name lacks its first letter, which nothing defines.
    ///
    /// There is no plainer way to stop a library from reading the clock. The vDSO answers without a
    /// system call, so seccomp never sees it. `RTLD_DEEPBIND` binds the name to libc's function and
    /// not to one of Joust's. And every Rust entry imports it, whether or not it ever asks the time.
    pub fn without_import(&self, function: &str) -> Option<Vec<u8>> {
        const SYMBOL_BYTES: usize = size_of::<elf::Sym64<Endianness>>();
        const WEAK_FUNCTION: u8 = 0x22;
        let mut bytes = self.bytes.to_vec();
        if !self.names().any(|name| name.ends_with(function)) {
            return Some(bytes);
        }
        let wanted = [function.as_bytes(), b"\0"].concat();
        // The table does not say how long it is, but imports come first.
        for symbol in bytes.get_mut(self.symbols?..)?.as_chunks_mut::<SYMBOL_BYTES>().0 {
            let name = u32::from_ne_bytes(*symbol.first_chunk()?);
            if self.strings.get(name as usize..)?.starts_with(&wanted) {
                symbol[..4].copy_from_slice(&(name + 1).to_ne_bytes());
                symbol[4] = WEAK_FUNCTION;
                return Some(bytes);
            }
        }
        None
    }

    fn of_elf(bytes: &'a [u8]) -> Result<Self, NotLoadable> {
        let header = FileHeader64::<Endianness>::parse(bytes).map_err(|_| NotLoadable::Damaged)?;
        let endian = header.endian().map_err(|_| NotLoadable::Damaged)?;
        let processor = match header.e_machine(endian) {
            elf::EM_X86_64 => "x86_64",
            elf::EM_AARCH64 => "aarch64",
            elf::EM_RISCV => "riscv64",
            elf::EM_PPC64 => "powerpc64",
            _ => "another architecture",
        };
        if processor != std::env::consts::ARCH {
            return Err(NotLoadable::BuiltFor(processor));
        }
        if header.e_type(endian) != elf::ET_DYN {
            return Err(NotLoadable::NotALibrary);
        }
        Self::of_segments(header, endian, bytes).ok_or(NotLoadable::Damaged)
    }

    fn of_segments(
        header: &FileHeader64<Endianness>,
        endian: Endianness,
        bytes: &'a [u8],
    ) -> Option<Self> {
        // The loader has no use for sections, but their table comes last, so it shows a short copy.
        let sections = u64::from(header.e_shnum(endian)) * u64::from(header.e_shentsize(endian));
        let segments = header.program_headers(endian, bytes).ok()?;
        if (sections > 0 && header.e_shoff(endian).checked_add(sections)? > bytes.len() as u64)
            || segments.iter().any(|segment| segment.data(endian, bytes).is_err())
        {
            return None;
        }
        let dynamic = segments.iter().find_map(|segment| segment.dynamic(endian, bytes).ok()?)?;
        let values = |tag| {
            let entries = dynamic.iter().take_while(|entry| entry.d_tag(endian) != elf::DT_NULL);
            entries.filter(move |entry| entry.d_tag(endian) == tag).map(|entry| entry.d_val(endian))
        };
        let (address, size) = (values(elf::DT_STRTAB).next()?, values(elf::DT_STRSZ).next()?);
        let loaded = |address, size| {
            let mut loaded =
                segments.iter().filter(|segment| segment.p_type(endian) == elf::PT_LOAD);
            loaded.find_map(|segment| segment.data_range(endian, bytes, address, size).ok()?)
        };
        let strings = loaded(address, size)?;
        let symbols = values(elf::DT_SYMTAB).next().and_then(|address| loaded(address, 1));
        let symbols = symbols.map(|table| table.as_ptr().addr() - bytes.as_ptr().addr());
        let name = |offset: u64| {
            let rest = strings.get(offset.try_into().ok()?..)?;
            CStr::from_bytes_until_nul(&rest[..rest.len().min(LONGEST_NAME)]).ok()?.to_str().ok()
        };
        Some(Self {
            needs: values(elf::DT_NEEDED).map(name).collect::<Option<_>>()?,
            bytes,
            strings,
            symbols,
        })
    }
}
