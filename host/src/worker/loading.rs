//! Finds a game's function table in a library.
#![allow(unsafe_code)]

use std::path::Path;

use abi_stable::library::{AbiHeaderRef, LibraryError, ROOT_MODULE_LOADER_NAME_WITH_NUL};
use joust_plugin_api::abi::{ABI_VERSION, Lifecycle, Table};
use libloading::os::unix::{Library, RTLD_LOCAL, RTLD_NOW};

use crate::games::Game;
use crate::model::Unfit;
use crate::support::text::Label;

/// Loads a library into this process, where its code can do whatever the host can.
pub fn load_trusted<G: Game>(path: &Path) -> Result<G::Table, Unfit> {
    // Without a slash, the loader would search the system's folders for the name.
    load::<G>(&std::path::absolute(path).map_err(Unfit::from)?, false)
}

/// Loads the library for good. Its constructors run.
pub(super) fn load<G: Game>(path: &Path, layout_checked: bool) -> Result<G::Table, Unfit> {
    let library = open(path)?;
    // SAFETY: abi_stable defines this symbol as a header, whose first bytes say whether it is one.
    let header =
        unsafe { library.get::<AbiHeaderRef>(ROOT_MODULE_LOADER_NAME_WITH_NUL.as_bytes()) };
    let table = match header {
        Ok(header) => rust_table::<G::Table>(*header, layout_checked),
        Err(_) => c_table::<G::Table>(library),
    }?;
    if G::is_playable(&table) { Ok(table) } else { Err(Unfit::CannotAct) }
}

/// Loads a library and never unloads it, so that its functions stay valid.
pub(super) fn open(path: &Path) -> Result<&'static Library, Unfit> {
    // SAFETY: this runs the library's constructors. A worker is confined by now, and the host
    // loads only what the user has vouched for.
    let library = unsafe { Library::open(Some(path), RTLD_NOW | RTLD_LOCAL) }.map_err(|error| {
        let own_name = format!("{}: ", path.display());
        Unfit::Unloadable(Label::new(&error.to_string().replace(&own_name, "")))
    })?;
    Ok(Box::leak(Box::new(library)))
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

fn c_table<T: Table>(library: &Library) -> Result<T, Unfit> {
    let symbol = format!("joust_{}_v{ABI_VERSION}", T::GAME);
    // SAFETY: the symbol's address is taken as a pointer, and nothing is read yet.
    let table =
        *unsafe { library.get::<*const T>(symbol.as_bytes()) }.map_err(|_| Unfit::NoEntry)?;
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
