//! How a game reaches an entry: a table of functions, and where a library keeps it.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::fmt::Debug;
use std::ptr::NonNull;

use abi_stable::library::{AbiHeaderRef, LibraryError, ROOT_MODULE_LOADER_NAME};
use joust_plugin_api::Budget;
use joust_plugin_api::abi::{self, ABI_VERSION, Lifecycle, Table};

use super::{Match, Notice, Seat, Unfit};
use crate::os::Library;
use crate::support::text::Label;

/// An entry's functions. They last as long as the process, since no library is ever unloaded.
pub type TableRef = &'static dyn EntryTable;

/// The calls into an entry. A `view` is what [`Match::write_view`] wrote,
/// and a call gives `None` if it cannot read that.
pub trait EntryTable: Debug + Sync + 'static {
    /// The functions that all games share.
    fn lifecycle(&self) -> &Lifecycle;

    /// Whether it has every function that the game cannot do without.
    fn can_act(&self) -> bool;

    /// Starts a game.
    fn begin(
        &self,
        entry: &mut EntryState,
        seat: Seat,
        seed: [u8; 32],
        budget: Budget,
        view: &[u8],
    ) -> Option<()>;

    /// Asks for an action.
    fn act(&self, entry: &mut EntryState, view: &[u8]) -> Option<u32>;

    /// The same inside the host, where a table may take the view straight from its game's match.
    fn act_in_host(&self, entry: &mut EntryState, game: &dyn Match, seat: Seat) -> Option<u32> {
        self.act(entry, &game.whole_view(seat))
    }

    /// Delivers a notice.
    fn notify(&self, _entry: &mut EntryState, _notice: Notice) {}

    /// Ends a game.
    fn end(&self, entry: &mut EntryState, seat: Seat, scores: [i32; 2]);
}

/// What an [`Instance`](super::Instance) hands to each call of its own table.
#[derive(Debug)]
pub struct EntryState {
    pub(super) handle: *mut abi::Instance,
    /// Where a game that sends only changes keeps the whole view.
    pub mirror: Vec<u8>,
}

impl EntryState {
    /// The first argument of the table's functions.
    pub fn handle(&self) -> *mut abi::Instance {
        self.handle
    }
}

/// The kind of table that a game's entries export. Several games may share one.
#[derive(Clone, Copy)]
pub struct Boundary {
    /// A C entry exports it as `joust_NAME_v1`.
    pub name: &'static str,
    /// Finds it in a library. The flag says that the same bytes have passed the layout check.
    pub find: fn(Library, bool) -> Result<TableRef, Unfit>,
}

impl Boundary {
    /// That of one of the API's tables, which an entry exports from Rust or from C.
    pub fn of<T: Table + EntryTable>() -> Self {
        Self { name: T::GAME, find: find::<T> }
    }
}

fn find<T: Table + EntryTable>(library: Library, layout_checked: bool) -> Result<TableRef, Unfit> {
    let table: T = match library.symbol(ROOT_MODULE_LOADER_NAME) {
        Some(_) => rust_table(library, layout_checked)?,
        // SAFETY: that is what `Table` promises, and all its fields are numbers or optional functions.
        None => unsafe { c_table(library, T::GAME) }?,
    };
    Ok(Box::leak(Box::new(table)))
}

/// The table that a library exports in a root module, once its layout has been checked.
pub fn rust_table<T: Table>(library: Library, layout_checked: bool) -> Result<T, Unfit> {
    let header = library.symbol(ROOT_MODULE_LOADER_NAME).ok_or(Unfit::NoEntry)?;
    // SAFETY: abi_stable defines this symbol as a header, whose first bytes say whether it is one,
    // and this type as a pointer to that.
    let header = unsafe { std::mem::transmute::<NonNull<c_void>, AbiHeaderRef>(header) };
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

/// The table that a library exports as `joust_NAME_v1`.
///
/// # Safety
///
/// `T` must be `#[repr(C)]` and start with a [`Lifecycle`], and any bits must be a valid one.
pub unsafe fn c_table<T: Copy>(library: Library, name: &str) -> Result<T, Unfit> {
    let symbol = format!("joust_{name}_v{ABI_VERSION}");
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
