//! Finds a game's function table in a library.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::path::Path;
use std::ptr::NonNull;

use abi_stable::library::{AbiHeaderRef, LibraryError, ROOT_MODULE_LOADER_NAME};
use joust_plugin_api::abi::{ABI_VERSION, Lifecycle, Table};

use super::services;
use crate::model::{Boundary, Unfit};
use crate::os::{self, Library};
use crate::support::text::Label;

/// Loads a library into the host, where its code can do whatever the host can.
pub fn load_trusted<G: Boundary>(path: &Path) -> Result<G::Table, Unfit> {
    // Without a slash, the loader would search the system's folders for the name.
    let path = std::path::absolute(path).map_err(|error| Unfit::unreadable(&error))?;
    // SAFETY: the user has vouched for it, by asking that it plays in this process.
    table::<G>(unsafe { Library::open(&path) }.map_err(|why| explain(&why))?, false)
}

/// Loads a library into a worker that has been prepared.
pub(super) fn load_in_worker<G: Boundary>(
    path: &Path,
    layout_checked: bool,
) -> Result<G::Table, Unfit> {
    // SAFETY: whatever the library does to this process harms only its own entry.
    let library = unsafe { Library::open(path) }.map_err(|why| explain(&why))?;
    library.watch_streams();
    let table = table::<G>(library, layout_checked)?;
    if let Some(flush) = table.lifecycle().flush {
        // SAFETY: the function takes nothing, and its library is never unloaded.
        unsafe { os::flush_with(flush) };
    }
    Ok(table)
}

fn table<G: Boundary>(library: Library, layout_checked: bool) -> Result<G::Table, Unfit> {
    let table = match library.symbol(ROOT_MODULE_LOADER_NAME) {
        Some(header) => {
            // SAFETY: abi_stable defines this symbol as a header, whose first bytes say whether it
            // is one, and this type as a pointer to that.
            let header = unsafe { std::mem::transmute::<NonNull<c_void>, AbiHeaderRef>(header) };
            rust_table::<G::Table>(header, layout_checked)?
        }
        None => c_table::<G::Table>(library)?,
    };
    if !G::is_playable(&table) {
        return Err(Unfit::CannotAct);
    }
    services::connect(library);
    Ok(table)
}

/// What the loader's message means for an entry's author.
fn explain(message: &str) -> Unfit {
    let between = |start, end| Some(message.split_once(start)?.1.split(end).next()?.trim());
    let says = |words| message.contains(words);
    if let Some(version) = between("version `", '\'').filter(|_| says("not found")) {
        Unfit::NewerSystem(Label::name(version))
    } else if let Some(symbol) = between("undefined symbol: ", ',') {
        let sanitizers = ["__asan_", "__hwasan_", "__msan_", "__tsan_", "__ubsan_"];
        if sanitizers.iter().any(|prefix| symbol.starts_with(prefix)) {
            return Unfit::Sanitizer;
        }
        Unfit::Undefined(Label::at_most(200, symbol))
    } else if says("static TLS") {
        Unfit::StaticTls
    } else if says("failed to map segment") || says("cannot map zero-fill pages") {
        Unfit::NoRoom
    } else if says("executable stack") {
        Unfit::ExecutableStack
    } else if says("position-independent executable") {
        Unfit::NotALibrary
    } else {
        Unfit::Unloadable(Label::new(message))
    }
}

fn rust_table<T: Table>(header: AbiHeaderRef, layout_checked: bool) -> Result<T, Unfit> {
    let mismatch =
        |error: LibraryError| Unfit::OtherLayout(error.to_string().chars().take(600).collect());
    let header = header.upgrade().map_err(mismatch)?;
    let game = header.root_mod_consts().name();
    if game.as_str() != T::GAME {
        return Err(Unfit::OtherGame(Label::name(&game)));
    }
    match header.version_strings().parsed() {
        Ok(version) if version.major != ABI_VERSION => Err(Unfit::OtherAbi(version.major)),
        _ if layout_checked => {
            // SAFETY: the same bytes passed the check when the entry was admitted.
            unsafe { header.init_root_module_with_unchecked_layout::<T::Root>() }
                .map(Into::into)
                .map_err(mismatch)
        }
        _ => header.init_root_module::<T::Root>().map(Into::into).map_err(mismatch),
    }
}

fn c_table<T: Table>(library: Library) -> Result<T, Unfit> {
    let symbol = format!("joust_{}_v{ABI_VERSION}", T::GAME);
    let table = library.symbol(&symbol).ok_or(Unfit::NoEntry)?.cast::<T>();
    // SAFETY: every version of every table starts with these two fields.
    let [version, size] = unsafe { table.cast::<[u32; 2]>().read_unaligned() };
    const { assert!(std::mem::offset_of!(Lifecycle, size) == 4) };
    if version != ABI_VERSION {
        return Err(Unfit::OtherAbi(version));
    }
    if size as usize != size_of::<T>() {
        return Err(Unfit::OtherLayout(format!(
            "its table has {size} bytes, not {}",
            size_of::<T>()
        )));
    }
    // SAFETY: the entry says that a whole table of this version is there, and any bits are a valid one.
    Ok(unsafe { table.read_unaligned() })
}
